//! H.264 from the browser's own encoder, which works beside the page and holds its bitrate itself.

use anyhow::ensure;

use super::{
    h264::{self, Encoded, STEPS_A_HALVING, USUAL_QUANTISER},
    sink::Supply,
    yuv::Planes,
};
use crate::{paint::Viewport, platform::page};

/// It is enough for a busy board. A browser's encoder spends what it is given.
const BITS_A_PIXEL: f64 = 0.25;

pub struct RateControl {
    encoder: u32,
    /// Frames that have gone in, and not come out.
    owed: usize,
}

impl RateControl {
    /// A coarser `quantiser` becomes a lower bitrate.
    pub fn new(viewport: Viewport, fps: u32, _frames: u64, quantiser: u8) -> anyhow::Result<Self> {
        let Viewport { width, height } = viewport;
        let ample = BITS_A_PIXEL * f64::from(width * height) * f64::from(fps);
        let halvings = f64::from(quantiser - USUAL_QUANTISER) / STEPS_A_HALVING;
        let bitrate = ample.min(h264::max_bitrate(viewport)) / halvings.exp2();
        let encoder = page::open_encoder(width, height, fps, bitrate, h264::level(viewport, fps));
        Ok(Self {
            encoder: encoder.map_err(page::failure)?,
            owed: 0,
        })
    }

    pub fn is_behind(&mut self, supply: Supply) -> anyhow::Result<bool> {
        if supply == Supply::Ended {
            page::end_frames(self.encoder).map_err(page::failure)?;
        }
        Ok(page::is_encoder_behind(self.encoder).map_err(page::failure)?)
    }

    fn take_done(&mut self) -> Vec<Encoded> {
        let chunks = std::iter::from_fn(|| page::take_chunk(self.encoder));
        let done: Vec<Encoded> = chunks
            .map(|chunk| Encoded {
                bytes: chunk.bytes(),
                is_keyframe: chunk.is_keyframe(),
            })
            .collect();
        self.owed = self.owed.saturating_sub(done.len());
        done
    }

    /// Takes a frame, and returns those that are done.
    pub fn push(&mut self, planes: Planes) -> anyhow::Result<Vec<Encoded>> {
        page::encode_frame(self.encoder, &planes.joined()).map_err(page::failure)?;
        self.owed += 1;
        Ok(self.take_done())
    }

    pub fn flush(&mut self) -> anyhow::Result<Vec<Encoded>> {
        let done = self.take_done();
        ensure!(
            self.owed == 0,
            "the browser's encoder dropped {} frames",
            self.owed
        );
        Ok(done)
    }
}

impl Drop for RateControl {
    fn drop(&mut self) {
        page::close_encoder(self.encoder);
    }
}
