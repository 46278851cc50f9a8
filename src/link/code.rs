//! A link's fragment: `up=`, the format's version, a dot, and the run in Base64.

use std::{
    fmt,
    io::{Read, Write},
};

use anyhow::{Context, anyhow, ensure};
use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use flate2::{Compression, read::GzDecoder, write::GzEncoder};
use integer_encoding::VarIntReader;

use super::columns::{self, TooMuchText};
use crate::words::grouped;

const PREFIX: &str = "up=";
const VERSION: &str = "1";
/// Every browser takes an address of this length.
pub const MAX_LETTERS: usize = 30_000;
const MAX_TEXT: usize = 8 << 20;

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

/// All that follows the prefix. It has not been checked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Code(String);

impl Code {
    /// The code in a link or a bare fragment. Brackets or a full stop around it do no harm.
    pub fn in_word(word: &str) -> Option<Self> {
        let fragment = word.split_once('#').map_or(word, |(_, fragment)| fragment);
        let rest = fragment
            .trim_start_matches(['<', '(', '"', '\'', '`'])
            .strip_prefix(PREFIX)?;
        let code = rest.trim_end_matches(|letter: char| {
            letter.is_ascii_punctuation() && !"-_".contains(letter)
        });
        Some(Self(code.to_owned()))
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
        let code = format!(
            "{VERSION}.{}",
            BASE64_URL_SAFE_NO_PAD.encode(packer.finish()?)
        );
        ensure!(
            bytes.len() <= MAX_TEXT && code.len() <= MAX_LETTERS,
            TooLong
        );
        Ok(Self(code))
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
        let packed = BASE64_URL_SAFE_NO_PAD.decode(letters)?;
        let mut bytes = Vec::new();
        GzDecoder::new(&packed[..])
            .take(MAX_TEXT as u64 + 1)
            .read_to_end(&mut bytes)?;
        ensure!(bytes.len() <= MAX_TEXT, TooMuchText);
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
