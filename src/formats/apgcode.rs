//! Apgcodes, such as `xq4_153`: strips five rows high, with a base-32 digit a column.

use super::{Line, PatternFile, ReadError, collect::Collector};
use crate::sim::Point;

pub fn looks_like_apgcode(text: &str) -> bool {
    let Some((kind, _)) = text.split_once('_') else {
        return false;
    };
    let period = ["xs", "xp", "xq"].iter().find_map(|prefix| {
        Line {
            number: 1,
            text: kind,
        }
        .after(prefix)
    });
    period.is_some_and(|period| period.parse::<u64>().is_ok())
}

pub fn read(line: Line<'_>) -> Result<PatternFile, ReadError> {
    let code = line.text.split_once('_').unwrap_or_default().1;
    let cells = Collector::gather(|cells| {
        let (mut top, mut letters) = (Point::default(), code.chars());
        while let Some(letter) = letters.next() {
            match letter.to_ascii_lowercase() {
                'w' => top.x += 2,
                'x' => top.x += 3,
                'y' => {
                    top.x += 4 + i64::from(
                        letters
                            .next()
                            .and_then(|gap| gap.to_digit(36))
                            .ok_or_else(|| line.unexpected(letter))?,
                    )
                }
                'z' => top = Point::new(0, top.y + 5),
                _ => {
                    let column = letter.to_digit(32).ok_or_else(|| line.unexpected(letter))?;
                    (0..5)
                        .filter(|row| column >> row & 1 == 1)
                        .try_for_each(|row| cells.add_cell(line, top + Point::new(0, row)))?;
                    top.x += 1;
                }
            }
        }
        Ok(())
    })?;
    Ok(PatternFile {
        cells,
        name: Some(line.text.to_owned()),
        ..PatternFile::default()
    })
}
