//! Apgcodes, such as `xq4_153`: strips five rows high, with a base-32 digit a column.

use super::{Line, Notes, PatternFile, ReadError, collect::Collector};
use crate::sim::Point;

const STRIP_HEIGHT: i64 = 5;

pub fn looks_like_apgcode(text: &str) -> bool {
    let Some((kind, _)) = text.split_once('_') else {
        return false;
    };
    let Some((prefix, period)) = kind.split_at_checked(2) else {
        return false;
    };
    let is_known = ["xs", "xp", "xq"].contains(&prefix.to_lowercase().as_str());
    is_known && period.parse::<u64>().is_ok()
}

/// Whether a line is an apgcode, alone or as a part of a web address.
pub fn is_in(line: Line<'_>) -> bool {
    line.text.split('/').any(looks_like_apgcode)
}

/// In an address, the part after the code is the rule.
pub fn read(line: Line<'_>) -> Result<PatternFile, ReadError> {
    let path = line.text.split(['?', '#']).next().unwrap_or_default();
    let mut parts = path.split('/').skip_while(|part| !looks_like_apgcode(part));
    let code = parts.next().unwrap_or_default();
    let rule = parts.next().filter(|rule| !rule.is_empty());
    Ok(PatternFile {
        rule: rule.map(|rule| line.rule(rule)).transpose()?,
        ..read_code(line.with(code))?
    })
}

/// Reads text that is an apgcode and nothing else.
pub fn read_apgcode(text: &str) -> Result<PatternFile, ReadError> {
    read_code(Line { number: 1, text })
}

fn read_code(line: Line<'_>) -> Result<PatternFile, ReadError> {
    let strips = line.text.split_once('_').unwrap_or_default().1;
    if strips.is_empty() {
        return Err(line.error("the apgcode has no cells after its '_'"));
    }
    let cells = Collector::gather(|cells| {
        let mut top = Point::default();
        let mut letters = strips.chars();
        while let Some(letter) = letters.next() {
            match letter.to_ascii_lowercase() {
                'w' => top.x += 2,
                'x' => top.x += 3,
                'y' => {
                    let gap = letters.next().and_then(|gap| gap.to_digit(36));
                    top.x += 4 + i64::from(gap.ok_or_else(|| line.unexpected(letter))?);
                }
                'z' => top = Point::new(0, top.y + STRIP_HEIGHT),
                _ => {
                    let column = letter.to_digit(32).ok_or_else(|| line.unexpected(letter))?;
                    for row in (0..STRIP_HEIGHT).filter(|row| column >> row & 1 == 1) {
                        cells.add_cell(line, top + Point::new(0, row))?;
                    }
                    top.x += 1;
                }
            }
        }
        Ok(())
    })?;
    Ok(PatternFile {
        cells,
        notes: Notes::named(line.text),
        ..PatternFile::default()
    })
}
