//! A small picture for the corner of a clip. It is stored with the run, as a PNG.

use std::{fmt, io::Cursor, str::FromStr, sync::Arc};

use anyhow::ensure;
use base64::{Engine, prelude::BASE64_STANDARD};

use super::{Bitmap, bitmap::fitted, read_picture};
use crate::sim::{BadValue, serde_as_text};

const PREFIX: &str = "png:";
/// In pixels.
const LARGEST: [usize; 2] = [384, 192];

#[derive(Clone, Debug)]
pub struct Logo {
    png: Arc<[u8]>,
    bitmap: Arc<Bitmap>,
}

impl PartialEq for Logo {
    fn eq(&self, other: &Self) -> bool {
        self.png == other.png
    }
}

fn resized(bitmap: &Bitmap, room: [usize; 2]) -> Bitmap {
    let size = [bitmap.width, bitmap.height];
    let [width, height] = fitted(size, room);
    let rows = Bitmap::resized_rows(size, [width, height], |x, y| {
        bitmap.pixels[y * bitmap.width + x]
    });
    Bitmap {
        width,
        height,
        pixels: rows.flatten().collect(),
    }
}

impl Logo {
    pub fn of(picture: &Bitmap) -> anyhow::Result<Self> {
        let small = resized(
            picture,
            [
                picture.width.min(LARGEST[0]),
                picture.height.min(LARGEST[1]),
            ],
        );
        let straightened = |&[red, green, blue, opacity]: &[f32; 4]| {
            [red / opacity, green / opacity, blue / opacity, opacity]
                .map(|level| (255.0 * level).round() as u8)
        };
        let samples: Vec<u8> = small.pixels.iter().flat_map(straightened).collect();
        let mut png = Vec::new();
        let mut encoder = png::Encoder::new(&mut png, small.width as u32, small.height as u32);
        encoder.set_color(png::ColorType::Rgba);
        encoder.write_header()?.write_image_data(&samples)?;
        Self::of_png(png)
    }

    fn of_png(png: Vec<u8>) -> anyhow::Result<Self> {
        let (width, height) = png::Decoder::new(Cursor::new(&png))
            .read_header_info()?
            .size();
        let [most_across, most_down] = LARGEST;
        ensure!(
            width as usize <= most_across && height as usize <= most_down,
            "it passes the limit of {most_across}x{most_down} pixels"
        );
        Ok(Self {
            bitmap: Arc::new(read_picture(&png)?),
            png: png.into(),
        })
    }

    /// Its width and height, as large as fits in `room`.
    pub fn size_in(&self, room: [usize; 2]) -> [usize; 2] {
        fitted([self.bitmap.width, self.bitmap.height], room)
    }

    pub fn fitted_in(&self, room: [usize; 2]) -> Bitmap {
        resized(&self.bitmap, room)
    }
}

impl FromStr for Logo {
    type Err = BadValue;

    fn from_str(text: &str) -> Result<Self, BadValue> {
        let letters = text.trim().strip_prefix(PREFIX);
        let letters =
            letters.ok_or_else(|| BadValue::expected("`png:` and then a PNG in Base64"))?;
        let read = || Self::of_png(BASE64_STANDARD.decode(letters)?);
        read().map_err(|why: anyhow::Error| BadValue(format!("the logo cannot be read: {why:#}")))
    }
}

impl fmt::Display for Logo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{PREFIX}{}", BASE64_STANDARD.encode(&self.png))
    }
}

serde_as_text!(Logo);
