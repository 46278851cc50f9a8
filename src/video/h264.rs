//! What holds for H.264, whichever encoder makes it.

use crate::paint::Viewport;

/// The coarsest whose pictures are as true as those of libx264's default, by `benches/video.rs`.
pub const USUAL_QUANTISER: u8 = 25;
/// So many steps of the quantiser about halve the size of a board's picture.
pub const STEPS_A_HALVING: f64 = 7.0;

/// Bits a second. Phone feeds take 25 million, and YouTube asks 45 for 4K.
pub fn max_bitrate(viewport: Viewport) -> f64 {
    if macroblocks(viewport) <= 8192 {
        20e6
    } else {
        45e6
    }
}

fn macroblocks(viewport: Viewport) -> u32 {
    viewport.width.div_ceil(16) * viewport.height.div_ceil(16)
}

/// The lowest H.264 level, times ten, that allows this size and rate. Below 4.1 the limits on bits are too tight.
pub fn level(viewport: Viewport, fps: u32) -> u8 {
    struct Limits {
        level: u8,
        a_second: u32,
        a_frame: u32,
    }
    let limits = |level, a_second, a_frame| Limits {
        level,
        a_second,
        a_frame,
    };
    let levels = [
        limits(41, 245_760, 8192),
        limits(42, 522_240, 8704),
        limits(50, 589_824, 22_080),
        limits(51, 983_040, 36_864),
        limits(52, 2_073_600, 36_864),
        limits(60, 4_177_920, 139_264),
    ];
    let size = macroblocks(viewport);
    let lowest = levels
        .iter()
        .find(|one| size <= one.a_frame && size * fps <= one.a_second);
    lowest.map_or(61, |one| one.level)
}

/// One frame of the stream, in Annex B.
pub struct Encoded {
    pub bytes: Vec<u8>,
    pub is_keyframe: bool,
}
