//! The maker's own music, from a WAV or an MP3.

use std::{io::Cursor, ops::Range, sync::Arc};

use anyhow::{Context, ensure};
use rubato::{
    Async, FixedAsync, Resampler, SincInterpolationParameters, WindowFunction,
    audioadapter_buffers::direct::InterleavedSlice,
};
use symphonia::core::{
    codecs::audio::AudioDecoderOptions,
    formats::{FormatOptions, TrackType, probe::Hint},
    io::{MediaSourceStream, MediaSourceStreamOptions},
    meta::MetadataOptions,
};

use super::{Block, RATE, Stereo, loudness::gain_to};

/// No more of a file is kept.
const MAX_SECONDS: usize = 300;
const RATES: std::ops::RangeInclusive<u32> = 4000..=192_000;
/// In LUFS. The effects stand out from music this loud.
const LOUDNESS: f64 = -19.0;
const FADE_IN_SECONDS: f64 = 0.4;
const FADE_OUT_SECONDS: f64 = 1.5;

/// It is never empty.
#[derive(Clone)]
pub struct Music(Arc<[Stereo]>);

struct Decoded {
    samples: Vec<Stereo>,
    rate: u32,
}

fn decode(bytes: Vec<u8>) -> anyhow::Result<Decoded> {
    const UNKNOWN: &str = "expected music, saved as WAV or MP3";
    let source = MediaSourceStream::new(
        Box::new(Cursor::new(bytes)),
        MediaSourceStreamOptions::default(),
    );
    let mut file = symphonia::default::get_probe()
        .probe(
            &Hint::new(),
            source,
            FormatOptions::default(),
            MetadataOptions::default(),
        )
        .ok()
        .context(UNKNOWN)?;
    let track = file.default_track(TrackType::Audio);
    let codec = track
        .and_then(|track| track.codec_params.as_ref()?.audio())
        .context(UNKNOWN)?;
    let rate = codec.sample_rate.filter(|rate| RATES.contains(rate));
    let rate = rate.context("expected from 4,000 to 192,000 samples a second")?;
    let mut decoder = symphonia::default::get_codecs()
        .make_audio_decoder(codec, &AudioDecoderOptions::default())
        .context("its encoding is not known: save it as plain WAV or as MP3")?;
    let mut samples: Vec<Stereo> = Vec::new();
    let mut interleaved: Vec<f32> = Vec::new();
    // As players do, it plays a file that is cut short, and skips a packet that is damaged.
    while samples.len() < MAX_SECONDS * rate as usize
        && let Ok(Some(packet)) = file.next_packet()
    {
        let Ok(decoded) = decoder.decode(&packet) else {
            continue;
        };
        decoded.copy_to_vec_interleaved(&mut interleaved);
        let ears = |frame: &[f32]| [frame[0], frame[1 % frame.len()]];
        let audible = |sample: f32| if sample.is_finite() { sample } else { 0.0 };
        let frames = interleaved.chunks(decoded.spec().channels().count().max(1));
        samples.extend(frames.map(|frame| ears(frame).map(audible)));
    }
    Ok(Decoded { samples, rate })
}

fn resampled(Decoded { samples, rate }: Decoded) -> anyhow::Result<Vec<Stereo>> {
    if rate == RATE {
        return Ok(samples);
    }
    let filter = SincInterpolationParameters::new(64, WindowFunction::Blackman2);
    let ratio = f64::from(RATE) / f64::from(rate);
    let mut resampler = Async::<f32>::new_sinc(ratio, 1.0, &filter, 1024, 2, FixedAsync::Input)?;
    let input = InterleavedSlice::new(samples.as_flattened(), 2, samples.len())?;
    let output = resampler
        .process_all(&input, samples.len(), None)?
        .take_data();
    Ok(output.as_chunks().0.to_vec())
}

impl Music {
    /// By the first bytes of a WAV, of an MP3's tags, or of its first frame.
    pub fn is_in(bytes: &[u8]) -> bool {
        matches!(
            bytes,
            [b'I', b'D', b'3', 2..=4, ..] | [0xff, 0xe2 | 0xe3 | 0xf2 | 0xf3 | 0xfa | 0xfb, ..]
        ) || bytes.get(8..12) == Some(b"WAVE")
    }

    pub fn read(bytes: Vec<u8>) -> anyhow::Result<Self> {
        let decoded = decode(bytes)?;
        ensure!(!decoded.samples.is_empty(), "there is no sound in it");
        let mut samples = resampled(decoded)?;
        let gain = gain_to(LOUDNESS, &samples);
        samples
            .as_flattened_mut()
            .iter_mut()
            .for_each(|sample| *sample *= gain);
        Ok(Self(samples.into()))
    }
}

/// Music that is played for some seconds of a synthesizer's clock, and begins again if it is too short.
pub struct Backing {
    pub music: Music,
    pub seconds: Range<f64>,
}

impl Backing {
    pub(super) fn add_to(&self, block: &mut Block, now: f64) {
        let Range { start, end } = self.seconds;
        let first = ((now - start) * f64::from(RATE)).round() as i64;
        for (stereo, index) in block
            .iter_mut()
            .zip(first..)
            .filter(|&(_, index)| index >= 0)
        {
            let played = index as f64 / f64::from(RATE);
            let fade = (played / FADE_IN_SECONDS).min((end - start - played) / FADE_OUT_SECONDS);
            let own = self.music.0[index as usize % self.music.0.len()];
            for (sample, own) in stereo.iter_mut().zip(own) {
                *sample += own * fade.clamp(0.0, 1.0) as f32;
            }
        }
    }
}
