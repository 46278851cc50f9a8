//! Holds H.264 to a bitrate. OpenH264's own control needs to skip frames, and fails on a very noisy one, so each
//! half second is encoded at one quantiser, and again at a coarser one if it came out too large.

use anyhow::{Context, ensure};
use openh264::{
    OpenH264API,
    encoder::{
        BitRate, Complexity, Encoder, EncoderConfig, FrameRate, FrameType, IntraFramePeriod,
        QpRange, RateControlMode, VuiConfig,
    },
};

use super::{
    cabac,
    h264::{Encoded, STEPS_A_HALVING, max_bitrate},
    sink::Supply,
    yuv::Planes,
};
use crate::paint::Viewport;

/// Past this cells would smear, so pictures are held for several frames instead.
const COARSEST_SHARP: u8 = 42;
const COARSEST: u8 = 51;
/// A change of quality needs a keyframe, so a finer one is tried no sooner than this after the last.
const LEAST_SECONDS_BETWEEN_KEYFRAMES: u32 = 2;
/// About as in libx264.
const MOST_SECONDS_BETWEEN_KEYFRAMES: u32 = 8;
/// The frames that wait to be encoded take no more than this.
const MAX_WAITING_BYTES: usize = 48 << 20;
/// The share of the bitrate that is kept for the first keyframe.
const HEAD_START: f64 = 0.1;

#[derive(Clone, Copy, PartialEq)]
struct Quality {
    quantiser: u8,
    /// For how many frames each picture stays.
    hold: usize,
}

impl Quality {
    /// What should come out `factor` times smaller, if anything is left to give up.
    fn coarser(self, factor: f64, longest_hold: usize) -> Option<Self> {
        let steps = (STEPS_A_HALVING * factor.log2()).ceil().clamp(1.0, 16.0) as u8;
        let raised = |most: u8| Self {
            quantiser: (self.quantiser + steps).min(most),
            ..self
        };
        if self.quantiser < COARSEST_SHARP {
            Some(raised(COARSEST_SHARP))
        } else if self.hold < longest_hold {
            let hold = (self.hold as f64 * factor).ceil() as usize;
            let hold = hold.clamp(self.hold + 1, longest_hold);
            Some(Self { hold, ..self })
        } else if self.quantiser < COARSEST {
            Some(raised(COARSEST))
        } else {
            None
        }
    }

    /// What should come out no more than `factor` times larger.
    fn finer(self, factor: f64, finest: u8) -> Self {
        if self.hold > 1 {
            let hold = (self.hold as f64 / factor.max(1.0)).ceil().max(1.0) as usize;
            return Self { hold, ..self };
        }
        let steps = (0.7 * STEPS_A_HALVING * factor.log2()).clamp(0.0, 31.0) as u8;
        Self {
            quantiser: self.quantiser.saturating_sub(steps).max(finest),
            hold: 1,
        }
    }
}

pub struct RateControl {
    viewport: Viewport,
    fps: u32,
    finest: u8,
    quality: Quality,
    /// There is none when the next frame must begin a new sequence.
    encoder: Option<Encoder>,
    /// The pictures of the half second under way, and what they have come to so far.
    pictures: Vec<Planes>,
    attempt: anyhow::Result<Vec<Encoded>>,
    /// Frames since the last keyframe, with that one, and the bits that they took.
    frames_in_group: u32,
    bits_in_group: f64,
    /// Bits that earlier frames left unspent.
    saved: f64,
}

impl RateControl {
    pub fn new(viewport: Viewport, fps: u32, frames: u64, finest: u8) -> anyhow::Result<Self> {
        let seconds = (frames as f64 / f64::from(fps)).max(1.0);
        let bitrate = max_bitrate(viewport);
        Ok(Self {
            viewport,
            fps,
            finest,
            quality: Quality {
                quantiser: finest,
                hold: 1,
            },
            encoder: None,
            pictures: Vec::new(),
            attempt: Ok(Vec::new()),
            frames_in_group: 0,
            bits_in_group: 0.0,
            saved: bitrate * (HEAD_START * seconds).min(0.5),
        })
    }

    /// It encodes as it is given frames, so nobody need wait for it.
    pub fn is_behind(&mut self, _: Supply) -> anyhow::Result<bool> {
        Ok(false)
    }

    /// Takes a frame, and returns those that are done.
    pub fn push(&mut self, planes: Planes) -> anyhow::Result<Vec<Encoded>> {
        let seconds_in_group = self.frames_in_group / self.fps;
        if self.pictures.is_empty() && seconds_in_group >= LEAST_SECONDS_BETWEEN_KEYFRAMES {
            let room = self.bits_for(self.frames_in_group as usize) / self.bits_in_group;
            let finer = self.quality.finer(room, self.finest);
            if finer != self.quality || seconds_in_group >= MOST_SECONDS_BETWEEN_KEYFRAMES {
                self.restart(finer);
            }
        }
        let batch = (self.fps as usize)
            .div_ceil(2)
            .min(MAX_WAITING_BYTES / planes.bytes());
        self.pictures.push(planes);
        if self.pictures.len() >= batch {
            return self.flush();
        }
        // Encoding at once lets the next frame be painted meanwhile.
        let hold = self.quality.hold;
        self.encode_up_to(self.pictures.len() / hold * hold);
        Ok(Vec::new())
    }

    fn restart(&mut self, quality: Quality) {
        self.quality = quality;
        self.encoder = None;
        self.attempt = Ok(Vec::new());
    }

    fn bits_for(&self, frames: usize) -> f64 {
        (1.0 - HEAD_START) * max_bitrate(self.viewport) * frames as f64 / f64::from(self.fps)
    }

    /// Encodes the frames that wait.
    pub fn flush(&mut self) -> anyhow::Result<Vec<Encoded>> {
        let count = self.pictures.len();
        if count == 0 {
            return Ok(Vec::new());
        }
        let earned = self.bits_for(count);
        // Half of the savings stay, for the keyframe of a coarser start.
        let allowed = earned + self.saved / 2.0;
        loop {
            self.encode_up_to(count);
            let excess = match &self.attempt {
                Ok(frames) if bits(frames) <= allowed => break,
                Ok(frames) => 1.1 * bits(frames) / allowed,
                Err(_) => 2.0,
            };
            let Some(coarser) = self.quality.coarser(excess, count) else {
                break;
            };
            self.restart(coarser);
        }
        self.pictures.clear();
        let frames = std::mem::replace(&mut self.attempt, Ok(Vec::new()))?;
        if frames[0].is_keyframe {
            self.frames_in_group = 0;
            self.bits_in_group = 0.0;
        }
        self.frames_in_group += frames.len() as u32;
        self.bits_in_group += bits(&frames);
        self.saved = (self.saved + earned - bits(&frames)).min(max_bitrate(self.viewport) / 2.0);
        Ok(frames)
    }

    fn new_encoder(&self, first: &Planes) -> anyhow::Result<Encoder> {
        let quantiser = self.quality.quantiser;
        let config = EncoderConfig::new()
            .rate_control_mode(RateControlMode::Bufferbased)
            .bitrate(BitRate::from_bps(max_bitrate(self.viewport) as u32))
            .qp(QpRange::new(quantiser, quantiser))
            .complexity(Complexity::High)
            .skip_frames(false)
            .scene_change_detect(false)
            .adaptive_quantization(false)
            .background_detection(false)
            .max_frame_rate(FrameRate::from_hz(self.fps as f32))
            .intra_frame_period(IntraFramePeriod::auto())
            .vui(VuiConfig::bt709());
        let mut encoder = Encoder::with_api_config(OpenH264API::from_source(), config)?;
        cabac::turn_on(&mut encoder, first)?;
        // Two keyframes in a row must have different numbers, and every new encoder begins with the same one.
        if self.frames_in_group == 1 {
            encoder.encode(&first.slices())?;
            encoder.force_intra_frame();
        }
        Ok(encoder)
    }

    fn encode_up_to(&mut self, count: usize) {
        let Ok(frames) = &mut self.attempt else {
            return;
        };
        let mut frames = std::mem::take(frames);
        self.attempt = self.encode(&mut frames, count).map(|()| frames);
    }

    fn encode(&mut self, frames: &mut Vec<Encoded>, count: usize) -> anyhow::Result<()> {
        let mut encoder = match self.encoder.take() {
            Some(encoder) => encoder,
            None => self.new_encoder(&self.pictures[0])?,
        };
        for index in frames.len()..count {
            // The last of a held stretch, so that the clip still ends on its last board.
            let held = (index + 1).next_multiple_of(self.quality.hold).min(count) - 1;
            let picture = &self.pictures[held];
            let stream = encoder
                .encode(&picture.slices())
                .context("a frame cannot be encoded")?;
            let bytes = stream.to_vec();
            // Every level asks that a frame be compressed at least by half. Headers aside, for the tiniest frames.
            ensure!(
                bytes.len() <= picture.bytes() / 2 + 200,
                "a frame is too noisy to be encoded"
            );
            frames.push(Encoded {
                bytes,
                is_keyframe: stream.frame_type() == FrameType::IDR,
            });
        }
        self.encoder = Some(encoder);
        Ok(())
    }
}

fn bits(frames: &[Encoded]) -> f64 {
    frames
        .iter()
        .map(|frame| 8.0 * frame.bytes.len() as f64)
        .sum()
}
