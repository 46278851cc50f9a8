//! Frames as the encoder takes them.

#[cfg(not(browser))]
use openh264::formats::YUVSlices;

use crate::{paint::Frame, sim::Vectors};

/// A frame as limited-range BT.709, which is what the file is tagged as. The encoder's own conversion is BT.601.
pub struct Planes {
    width: usize,
    luma: Vec<u8>,
    blue: Vec<u8>,
    red: Vec<u8>,
}

impl Planes {
    pub fn of(frame: &Frame) -> Self {
        let width = frame.viewport().width as usize;
        let area = frame.pixels().len();
        let mut planes = Self {
            width,
            luma: vec![0; area],
            blue: vec![0; area / 4],
            red: vec![0; area / 4],
        };
        Vectors::best().run(
            #[inline(always)]
            || planes.convert(frame.pixels(), width),
        );
        planes
    }

    pub fn bytes(&self) -> usize {
        self.luma.len() + self.blue.len() + self.red.len()
    }

    #[cfg(browser)]
    pub fn joined(&self) -> Vec<u8> {
        [&self.luma[..], &self.blue, &self.red].concat()
    }

    #[cfg(not(browser))]
    pub fn slices(&self) -> YUVSlices<'_> {
        let width = self.width;
        YUVSlices::new(
            (&self.luma, &self.blue, &self.red),
            (width, self.luma.len() / width),
            (width, width / 2, width / 2),
        )
    }

    #[inline(always)]
    fn convert(&mut self, pixels: &[[u8; 4]], width: usize) {
        // Weights of red, green and blue, times 2^14.
        let weigh =
            |[r, g, b]: [i32; 3], [red, green, blue]: [i32; 3]| r * red + g * green + b * blue;
        let channels = |pixel: [u8; 4]| {
            [0, 8, 16].map(|shift| (u32::from_le_bytes(pixel) >> shift & 0xff) as i32)
        };
        for (luma, &pixel) in self.luma.iter_mut().zip(pixels) {
            *luma = (16 + ((weigh(channels(pixel), [2991, 10064, 1016]) + (1 << 13)) >> 14)) as u8;
        }
        let chroma = self
            .blue
            .chunks_mut(width / 2)
            .zip(self.red.chunks_mut(width / 2));
        for (lines, (blues, reds)) in pixels.chunks(2 * width).zip(chroma) {
            let upper = lines[..width].as_chunks::<2>().0;
            let lower = lines[width..].as_chunks::<2>().0;
            for ((upper, lower), (blue, red)) in
                upper.iter().zip(lower).zip(blues.iter_mut().zip(reds))
            {
                let a = channels(upper[0]);
                let b = channels(upper[1]);
                let c = channels(lower[0]);
                let d = channels(lower[1]);
                let sum = std::array::from_fn(|channel| {
                    a[channel] + b[channel] + c[channel] + d[channel]
                });
                *blue = (128 + ((weigh(sum, [-1649, -5547, 7196]) + (1 << 15)) >> 16)) as u8;
                *red = (128 + ((weigh(sum, [7196, -6536, -660]) + (1 << 15)) >> 16)) as u8;
            }
        }
    }
}
