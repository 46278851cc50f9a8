//! A clip's sound alone, as 16-bit stereo. Nothing is painted.

use std::{
    io::{BufWriter, Seek, Write},
    path::Path,
};

use anyhow::{Context, ensure};
use hound::{SampleFormat, WavSpec, WavWriter};

use super::{Film, sink::commit};
use crate::{
    jobs::{Cancelled, Control},
    platform::files::{self, Spool},
    sound::{RATE, Stereo},
};

const FORMAT: WavSpec = WavSpec {
    channels: 2,
    sample_rate: RATE,
    bits_per_sample: 16,
    sample_format: SampleFormat::Int,
};
/// The format counts its bytes in 32 bits.
const MAX_HOURS: u64 = 6;

pub async fn export(
    mut film: Film,
    path: &Path,
    control: &Control,
    mut progress: impl FnMut(u64),
) -> anyhow::Result<()> {
    ensure!(
        film.frames() <= MAX_HOURS * 3600 * u64::from(film.style().fps),
        "the sound passes WAV's limit of {MAX_HOURS} hours: raise the speed or shorten the clip"
    );
    let mut soundtrack = film
        .soundtrack(control)
        .await?
        .context("the film has no sound")?;
    let cannot_write = || files::cannot_write(path);
    let mut spool = Spool::create(path).with_context(cannot_write)?;
    let mut wav =
        WavWriter::new(BufWriter::new(&mut spool.file), FORMAT).with_context(cannot_write)?;
    for index in -film.warm_up_frames()..film.frames() as i64 {
        match film.pass(index, control).await {
            Err(error) if error.is::<Cancelled>() && index > 0 => break,
            passed => passed?,
        }
        if index >= 0 {
            write(&mut wav, &soundtrack.add_frame(film.take_sounds()))
                .with_context(cannot_write)?;
            progress(index as u64 + 1);
        }
    }
    write(&mut wav, &soundtrack.finish()).with_context(cannot_write)?;
    wav.finalize().with_context(cannot_write)?;
    commit(
        spool.into_output().with_context(cannot_write)?,
        path,
        control,
    )
}

fn write(wav: &mut WavWriter<impl Write + Seek>, samples: &[Stereo]) -> hound::Result<()> {
    let samples = samples.as_flattened();
    let mut writer = wav.get_i16_writer(samples.len() as u32);
    for sample in samples {
        writer.write_sample((sample * f32::from(i16::MAX)).round() as i16);
    }
    writer.flush()
}
