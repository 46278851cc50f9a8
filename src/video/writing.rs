//! Paints a film and writes it, the two at once.

use std::path::Path;

use anyhow::{Context, ensure};

use super::{
    Container, Film,
    frames::PngSequence,
    gif::Gif,
    h264::USUAL_QUANTISER,
    mp4::Mp4,
    sink::{Closed, Picture, Sink, Supply, commit},
    wav,
};
use crate::{
    jobs::{Cancelled, Control, Feed},
    platform::files::{self},
    sound::Timed,
};

/// Nearly ten hours at 30 frames a second.
const MAX_FRAMES: u64 = 1_000_000;

/// What an export that is held to a size may spend.
#[derive(Clone, Copy)]
pub struct Allowance {
    pub bytes: u64,
    /// The finest of H.264's.
    pub quantiser: u8,
    /// The most frames a second that a GIF keeps.
    pub kept_fps: u32,
}

/// The file would have about so many bytes.
#[derive(Debug, thiserror::Error)]
#[error("it is too large")]
pub struct TooLarge(pub f64);

impl Allowance {
    const ANY: Self = Self {
        bytes: u64::MAX,
        quantiser: USUAL_QUANTISER,
        kept_fps: u32::MAX,
    };

    /// With `share` of the frames written.
    fn check(self, bytes: u64, share: f64) -> Result<(), TooLarge> {
        if bytes > self.bytes {
            Err(TooLarge(bytes as f64 / share))
        } else {
            Ok(())
        }
    }
}

/// A frame, and what was heard since the one before.
struct Filmed {
    picture: Picture,
    sounds: Vec<Timed>,
}

/// Writes a film, and tells `progress` how many frames are done. After a failure, a kill or a cancel, a file of that
/// name is as it was. If there was none, a cancel leaves one that plays.
pub async fn export(
    mut film: Film,
    container: Container,
    path: &Path,
    control: &Control,
    progress: impl FnMut(u64),
) -> anyhow::Result<()> {
    match container {
        Container::Png => {
            files::check_writable(path)?;
            film.last_frame(control).await?.save_png(path)
        }
        Container::Wav => wav::export(film, path, control, progress).await,
        _ => match write_frames(film, container, path, Allowance::ANY, control, progress).await? {
            Some(file) => commit(file.output, path, control),
            None => Ok(()),
        },
    }
}

/// Gives the file, which has yet to take its name. A folder of frames has none.
pub async fn write_frames(
    mut film: Film,
    container: Container,
    path: &Path,
    allowance: Allowance,
    control: &Control,
    mut progress: impl FnMut(u64),
) -> anyhow::Result<Option<Closed>> {
    let frames = film.frames();
    ensure!(
        frames <= MAX_FRAMES,
        "{frames} frames pass the limit of {MAX_FRAMES}: raise the speed or shorten the clip"
    );
    let cannot_write = || files::cannot_write(path);
    let mut sink: Box<dyn Sink> = match container {
        Container::Mp4 => {
            Box::new(Mp4::create(path, &film, allowance.quantiser).with_context(cannot_write)?)
        }
        Container::Gif => {
            Box::new(Gif::create(path, &film, allowance.kept_fps).with_context(cannot_write)?)
        }
        _ => Box::new(PngSequence::create(path).with_context(cannot_write)?),
    };
    let mut soundtrack = film.soundtrack(control).await?;
    film.warm_up(control).await?;

    // One worker paints while this job encodes.
    let mut film = Some(film);
    let mut painted = Feed::start(control, 1, 2, |outlet| {
        let mut film = film.take().expect("there is one worker");
        async move {
            for index in 0..frames as i64 {
                let picture = Picture::of(film.frame(index, &outlet.control).await?, container);
                let sounds = film.take_sounds();
                outlet.send(Filmed { picture, sounds }).await?;
            }
            Ok(())
        }
    });
    for done in 1..=frames {
        let Filmed { picture, sounds } = match painted.next().await {
            Err(error) if error.is::<Cancelled>() && done > 1 => break,
            filmed => filmed?.context("the film ended early")?,
        };
        sink.push(picture).with_context(cannot_write)?;
        while sink.is_behind(Supply::Going).with_context(cannot_write)? {
            control.skip_frame().await?;
        }
        if let Some(soundtrack) = &mut soundtrack {
            sink.push_sound(&soundtrack.add_frame(sounds))
                .with_context(cannot_write)?;
        }
        allowance.check(sink.bytes(), done as f64 / frames as f64)?;
        progress(done);
        if control.is_cancelled() {
            break;
        }
    }
    if let Some(soundtrack) = soundtrack {
        sink.push_sound(&soundtrack.finish())
            .with_context(cannot_write)?;
    }
    while sink.is_behind(Supply::Ended).with_context(cannot_write)? {
        control.skip_frame().await?;
    }
    let file = sink.close().with_context(cannot_write)?;
    if let Some(file) = &file {
        allowance.check(file.bytes, 1.0)?;
    }
    Ok(file)
}
