//! From bytes to text, however the file was saved.

use std::io::{self, Read};

use flate2::read::MultiGzDecoder;

use super::ReadError;

pub const TEXT_LIMIT: u64 = 256 << 20;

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
        Err(too_long())
    } else {
        Ok(bytes)
    }
}

/// Unpacks gzip, decodes UTF-8, UTF-16 or Latin-1, and makes all line ends alike.
pub fn decode(mut bytes: Vec<u8>) -> Result<String, ReadError> {
    if bytes.starts_with(&[0x1f, 0x8b]) {
        // Measure first, so that a small file cannot make the program take a lot of memory.
        let length = io::copy(
            &mut MultiGzDecoder::new(&*bytes).take(TEXT_LIMIT + 1),
            &mut io::sink(),
        )
        .map_err(|why| ReadError::new(format_args!("the gzip data is damaged: {why}")))?;
        bytes = read_limited(MultiGzDecoder::new(&*bytes), Some(length))?;
    }
    let utf16 = |unit: fn([u8; 2]) -> u16| {
        String::from_utf16_lossy(
            &bytes
                .as_chunks()
                .0
                .iter()
                .map(|&pair| unit(pair))
                .collect::<Vec<_>>(),
        )
    };
    let mut text = match bytes[..] {
        [0xff, 0xfe, ..] | [1..=255, 0, ..] => utf16(u16::from_le_bytes),
        [0xfe, 0xff, ..] | [0, 1..=255, ..] => utf16(u16::from_be_bytes),
        _ => String::from_utf8(bytes).unwrap_or_else(|error| {
            let latin1 = |bytes: &[u8]| bytes.iter().copied().map(char::from).collect::<String>();
            error
                .as_bytes()
                .utf8_chunks()
                .map(|chunk| chunk.valid().to_owned() + &latin1(chunk.invalid()))
                .collect()
        }),
    };
    if text.contains(['\r', '\u{feff}', '\u{1a}']) {
        text = text
            .replace("\r\r\n", "\n")
            .replace("\r\n", "\n")
            .replace('\r', "\n")
            .replace(['\u{feff}', '\u{1a}'], "");
    }
    // Text copied from a web page or a word processor has no-break spaces.
    if text.contains('\u{a0}') {
        text = text.replace('\u{a0}', " ");
    }
    if text.contains('\0') {
        Err(ReadError::new(
            "it is not text: expected a pattern or a scenario",
        ))
    } else {
        Ok(text)
    }
}
