//! From bytes to text.

use std::io::{self, Read};

use flate2::read::MultiGzDecoder;

use super::ReadError;
use crate::stencil;

pub const TEXT_LIMIT: u64 = 256 << 20;

const GZIP_SIGNATURE: &[u8] = &[0x1f, 0x8b];
const ZIP_SIGNATURE: &[u8] = b"PK\x03\x04";

fn too_long() -> ReadError {
    ReadError::new("the text passes the limit of 256 MiB")
}

/// Reads all of a source, unless it is too long. Give its `length` where that is known.
pub fn read_limited(source: impl Read, length: Option<u64>) -> Result<Vec<u8>, ReadError> {
    if length.is_some_and(|length| length > TEXT_LIMIT) {
        return Err(too_long());
    }
    let mut bytes = Vec::with_capacity(length.unwrap_or(0) as usize);
    source
        .take(TEXT_LIMIT + 1)
        .read_to_end(&mut bytes)
        .map_err(ReadError::new)?;
    if bytes.len() as u64 > TEXT_LIMIT {
        return Err(too_long());
    }
    Ok(bytes)
}

fn unpack_gzip(bytes: &[u8]) -> Result<Vec<u8>, ReadError> {
    // Measure first, so that a small file cannot make the program take a lot of memory.
    let mut limited = MultiGzDecoder::new(bytes).take(TEXT_LIMIT + 1);
    let length = io::copy(&mut limited, &mut io::sink())
        .map_err(|why| ReadError::new(format_args!("the gzip data is damaged: {why}")))?;
    read_limited(MultiGzDecoder::new(bytes), Some(length))
}

/// The text of a file, which may be gzipped, with all its line ends alike.
pub fn decode(mut bytes: Vec<u8>) -> Result<String, ReadError> {
    if bytes.starts_with(ZIP_SIGNATURE) {
        return Err(ReadError::new(
            "it is a zip archive: unpack it, and open the file inside",
        ));
    }
    if stencil::is_picture(&bytes) {
        return Err(ReadError::new(
            "it is not text but a picture: give it to --picture",
        ));
    }
    if bytes.starts_with(GZIP_SIGNATURE) {
        bytes = unpack_gzip(&bytes)?;
    }
    let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
    if text.contains('\0') {
        return Err(ReadError::new(
            "it is not text: expected a pattern or a scenario, saved as UTF-8",
        ));
    }
    if !text.contains('\r') {
        return Ok(text.into_owned());
    }
    Ok(text
        .replace("\r\r\n", "\n")
        .replace("\r\n", "\n")
        .replace('\r', "\n"))
}
