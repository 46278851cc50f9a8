//! Reads a PNG or a JPEG.

use std::io::Cursor;

use anyhow::{Context, ensure};
use zune_jpeg::{
    JpegDecoder,
    zune_core::{colorspace::ColorSpace, options::DecoderOptions},
};

use super::bitmap::{Bitmap, Pixel, fitted};
use crate::words::grouped;

const PNG_SIGNATURE: &[u8] = b"\x89PNG\r\n\x1a\n";
const JPEG_SIGNATURE: &[u8] = &[0xff, 0xd8, 0xff];
const MAX_MEGAPIXELS: u64 = 120;
/// That of a JPEG. Resizing counts pixels in floats, which are exact well past it.
const MAX_SIDE: u16 = u16::MAX;
/// A picture is kept no larger than this. Few worlds could show more.
const LONGEST_SIDE: usize = 1200;

pub fn is_picture(bytes: &[u8]) -> bool {
    bytes.starts_with(PNG_SIGNATURE) || bytes.starts_with(JPEG_SIGNATURE)
}

/// Upright, and no larger than a stencil needs.
pub fn read_picture(bytes: &[u8]) -> anyhow::Result<Bitmap> {
    ensure!(
        is_picture(bytes),
        "expected a picture, saved as PNG or JPEG"
    );
    if bytes.starts_with(PNG_SIGNATURE) {
        read_png(bytes)
    } else {
        read_jpeg(bytes)
    }
}

fn check_size([width, height]: [usize; 2]) -> anyhow::Result<()> {
    ensure!(width > 0 && height > 0, "the picture is empty");
    ensure!(
        width.max(height) <= MAX_SIDE.into(),
        "a picture of {width}x{height} pixels passes the limit of {} a side",
        grouped(u64::from(MAX_SIDE))
    );
    ensure!(
        width as u64 * height as u64 <= MAX_MEGAPIXELS * 1_000_000,
        "a picture of {width}x{height} pixels passes the limit of {MAX_MEGAPIXELS} megapixels"
    );
    Ok(())
}

/// Where there is no memory for it, as may be in a browser, it fails and the program goes on.
fn buffer(length: Option<usize>) -> anyhow::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let length = length.filter(|&length| bytes.try_reserve_exact(length).is_ok());
    bytes.resize(
        length.context("there is not enough memory for the picture")?,
        0,
    );
    Ok(bytes)
}

fn read_png(bytes: &[u8]) -> anyhow::Result<Bitmap> {
    const DAMAGED: &str = "the PNG is damaged";
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    let header = decoder.read_header_info().context(DAMAGED)?;
    check_size([header.width as usize, header.height as usize])?;
    let mut reader = decoder.read_info().context(DAMAGED)?;
    let mut samples = buffer(reader.output_buffer_size())?;
    let frame = reader.next_frame(&mut samples).context(DAMAGED)?;
    let size = [frame.width as usize, frame.height as usize];
    let bitmap = match frame.color_type.samples() {
        1 => shrunk(size, &samples, |[grey]| [grey, grey, grey, u8::MAX]),
        2 => shrunk(size, &samples, |[grey, opacity]| {
            [grey, grey, grey, opacity]
        }),
        3 => shrunk(size, &samples, opaque),
        _ => shrunk(size, &samples, |pixel| pixel),
    };
    Ok(bitmap.upright(orientation(reader.info().exif_metadata.as_deref())))
}

fn read_jpeg(bytes: &[u8]) -> anyhow::Result<Bitmap> {
    let damaged = |why: zune_jpeg::errors::DecodeErrors| {
        anyhow::anyhow!("the JPEG is damaged: {}", why.to_string().trim())
    };
    let options = DecoderOptions::default()
        .jpeg_set_out_colorspace(ColorSpace::RGB)
        .set_max_width(MAX_SIDE.into())
        .set_max_height(MAX_SIDE.into());
    let mut decoder = JpegDecoder::new_with_options(Cursor::new(bytes), options);
    decoder.decode_headers().map_err(damaged)?;
    let size = decoder.dimensions().unwrap_or_default().into();
    check_size(size)?;
    let mut samples = buffer(decoder.output_buffer_size())?;
    decoder.decode_into(&mut samples).map_err(damaged)?;
    let exif = decoder.exif().map(Vec::as_slice);
    Ok(shrunk(size, &samples, opaque).upright(orientation(exif)))
}

fn opaque([red, green, blue]: [u8; 3]) -> [u8; 4] {
    [red, green, blue, u8::MAX]
}

/// Exif that cannot be read leaves the picture as it is stored, as viewers do.
fn orientation(exif: Option<&[u8]>) -> u32 {
    let read = |exif: &[u8]| {
        let fields = exif::Reader::new()
            .continue_on_error(true)
            .read_raw(exif.to_vec())
            .or_else(|error| error.distill_partial_result(drop))
            .ok()?;
        fields
            .get_field(exif::Tag::Orientation, exif::In::PRIMARY)?
            .value
            .get_uint(0)
    };
    exif.and_then(read).unwrap_or(1)
}

fn shrunk<const SAMPLES: usize>(
    size: [usize; 2],
    samples: &[u8],
    to_rgba: impl Fn([u8; SAMPLES]) -> [u8; 4],
) -> Bitmap {
    let pixels = samples.as_chunks().0;
    let pixel = |x: usize, y: usize| -> Pixel {
        let [red, green, blue, opacity] =
            to_rgba(pixels[y * size[0] + x]).map(|level| f32::from(level) / 255.0);
        [red * opacity, green * opacity, blue * opacity, opacity]
    };
    let [width, height] = fitted(size, size.map(|side| side.min(LONGEST_SIDE)));
    Bitmap {
        width,
        height,
        pixels: Bitmap::resized_rows(size, [width, height], pixel)
            .flatten()
            .collect(),
    }
}

impl Bitmap {
    /// From red, green, blue and opacity, a byte each, as a clipboard holds a picture.
    pub fn of_rgba(size: [usize; 2], bytes: &[u8]) -> anyhow::Result<Self> {
        check_size(size)?;
        ensure!(
            bytes.len() == 4 * size[0] * size[1],
            "the picture is damaged"
        );
        Ok(shrunk(size, bytes, |pixel| pixel))
    }
}
