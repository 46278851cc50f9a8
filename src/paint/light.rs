//! Between sRGB and linear light, in which a graphics card blends.

use std::sync::LazyLock;

const STEPS: usize = 4096;

pub struct Gamma {
    to_linear: [f32; 256],
    to_srgb: [u8; STEPS],
}

pub static GAMMA: LazyLock<Gamma> = LazyLock::new(|| Gamma {
    to_linear: std::array::from_fn(|level| match level as f32 / 255.0 {
        value @ ..=0.04045 => value / 12.92,
        value => ((value + 0.055) / 1.055).powf(2.4),
    }),
    to_srgb: std::array::from_fn(|step| {
        let value = match step as f32 / (STEPS - 1) as f32 {
            light @ ..=0.003_130_8 => 12.92 * light,
            light => 1.055 * light.powf(1.0 / 2.4) - 0.055,
        };
        (255.0 * value + 0.5) as u8
    }),
});

impl Gamma {
    #[inline]
    pub fn linear(&self, level: u8) -> f32 {
        self.to_linear[usize::from(level)]
    }

    #[inline]
    pub fn srgb(&self, light: f32) -> u8 {
        self.to_srgb[((light * (STEPS - 1) as f32 + 0.5) as usize).min(STEPS - 1)]
    }
}
