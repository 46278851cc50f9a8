//! A link's fragment: `up=`, the format's version, a dot, and the run in Base64.

use std::{
    fmt,
    io::{Read, Write},
};

use anyhow::{Context, anyhow, ensure};
use base64::{
    Engine, alphabet,
    engine::{GeneralPurpose, general_purpose::NO_PAD},
};
use flate2::{Compression, bufread::GzDecoder, write::GzEncoder};
use integer_encoding::VarIntReader;

use super::columns::{self, TooMuchText};
use crate::words::grouped;

pub const PREFIX: &str = "up=";
const VERSION: &str = "1";
/// Every browser takes an address of this length.
pub const MAX_LETTERS: usize = 30_000;
const MAX_TEXT: usize = 8 << 20;
/// Other words may follow a code, and so its letters may end anywhere.
const BASE64: GeneralPurpose = GeneralPurpose::new(
    &alphabet::URL_SAFE,
    NO_PAD.with_decode_allow_trailing_bits(true),
);

pub fn is_base64(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || letter == '-' || letter == '_'
}

#[derive(Debug, thiserror::Error)]
#[error("the run is too long for a link, which holds up to {} characters", grouped(MAX_LETTERS as u64))]
pub struct TooLong;

/// What a code holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Contents {
    /// A scenario with no `[now]`.
    pub text: String,
    /// The generation to show. Without one, the scenario opens at its start.
    pub moment: Option<u64>,
}

/// The gzip stream of a code.
struct Stream {
    packed: Vec<u8>,
    unpacked: Vec<u8>,
}

impl Stream {
    /// Reads as far as the stream's own end, and checks its checksum.
    fn read(letters: &str) -> anyhow::Result<Self> {
        // One letter past a group of four holds no whole byte.
        let spare = usize::from(letters.len() % 4 == 1);
        let mut packed = BASE64.decode(&letters[..letters.len() - spare])?;
        let mut unread = &packed[..];
        let mut unpacked = Vec::new();
        GzDecoder::new(&mut unread)
            .take(MAX_TEXT as u64 + 1)
            .read_to_end(&mut unpacked)?;
        ensure!(unpacked.len() <= MAX_TEXT, TooMuchText);
        packed.truncate(packed.len() - unread.len());
        Ok(Self { packed, unpacked })
    }
}

/// All that follows the prefix. It has not been checked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Code(String);

impl Code {
    /// `text` is a version, a dot, and letters of Base64.
    pub(super) fn unchecked(text: String) -> Self {
        Self(text)
    }

    /// Without the letters that follow its stream. There is none if the stream is damaged.
    pub(super) fn up_to_its_end(&self) -> Option<Self> {
        let letters = self.0.strip_prefix(VERSION)?.strip_prefix('.')?;
        Some(Self::of_stream(&Stream::read(letters).ok()?.packed))
    }

    fn of_stream(packed: &[u8]) -> Self {
        Self(format!("{VERSION}.{}", BASE64.encode(packed)))
    }

    pub fn pack(contents: &Contents) -> anyhow::Result<Self> {
        ensure!(contents.text.len() <= MAX_TEXT, TooLong);
        let mut bytes = Vec::new();
        columns::put(
            &mut bytes,
            contents.moment.map_or(0, |generation| generation + 1),
        );
        columns::pack(&contents.text, &mut bytes);
        // Not zlib, whose weaker checksum lets some altered links through.
        let mut packer = GzEncoder::new(Vec::new(), Compression::best());
        packer.write_all(&bytes)?;
        let code = Self::of_stream(&packer.finish()?);
        ensure!(
            bytes.len() <= MAX_TEXT && code.0.len() <= MAX_LETTERS,
            TooLong
        );
        Ok(code)
    }

    pub fn unpack(&self) -> anyhow::Result<Contents> {
        const DAMAGED: &str = "it was cut short or altered; ask for it again";
        ensure!(
            self.0.len() <= MAX_LETTERS,
            "it passes the limit of {} characters",
            grouped(MAX_LETTERS as u64)
        );
        let (version, letters) = self.0.split_once('.').context(DAMAGED)?;
        let is_newer = version.parse::<u32>().is_ok_and(|version| version > 1);
        ensure!(
            !is_newer,
            "it is from a newer version of Uprising; this one reads up to format {VERSION}"
        );
        ensure!(version == VERSION, DAMAGED);
        Self::decode(letters).map_err(|why| {
            if why.is::<TooMuchText>() {
                anyhow!(
                    "it unpacks to more than the limit of {} MiB",
                    MAX_TEXT >> 20
                )
            } else {
                anyhow!(DAMAGED)
            }
        })
    }

    fn decode(letters: &str) -> anyhow::Result<Contents> {
        let bytes = Stream::read(letters)?.unpacked;
        let mut rest = &bytes[..];
        let moment = rest.read_varint::<u64>()?.checked_sub(1);
        let text = columns::unpack(rest, MAX_TEXT)?;
        Ok(Contents { text, moment })
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{PREFIX}{}", self.0)
    }
}
