//! Apgcodes, such as `xq4_153`: strips five rows high, with a base-32 digit a column.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Family, Line, Notes, PatternFile, ReadError, collect::Collector, states::Numbering};
use crate::sim::{Pattern, Point};

const STRIP_HEIGHT: i64 = 5;
/// Enough for 256 states.
const MAX_LAYERS: usize = 10;
const MAX_LAYERED_LETTERS: usize = 100_000;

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
    let mut file = PatternFile::default();
    if let Some(rule) = parts.next().filter(|rule| !rule.is_empty()) {
        file.set_rule(line.with(rule))?;
    }
    read_code(line.with(code), file)
}

/// Reads text that is an apgcode and nothing else.
pub fn read_apgcode(text: &str) -> Result<PatternFile, ReadError> {
    read_code(Line { number: 1, text }, PatternFile::default())
}

/// Gives `mark` each cell of one layer.
fn read_strips(
    strips: Line<'_>,
    mut mark: impl FnMut(Point) -> Result<(), ReadError>,
) -> Result<(), ReadError> {
    let mut top = Point::default();
    let mut letters = strips.text.chars();
    while let Some(letter) = letters.next() {
        match letter.to_ascii_lowercase() {
            'w' => top.x += 2,
            'x' => top.x += 3,
            'y' => {
                let gap = letters.next().and_then(|gap| gap.to_digit(36));
                top.x += 4 + i64::from(gap.ok_or_else(|| strips.unexpected(letter))?);
            }
            'z' => top = Point::new(0, top.y + STRIP_HEIGHT),
            _ => {
                let column = letter
                    .to_digit(32)
                    .ok_or_else(|| strips.unexpected(letter))?;
                for row in (0..STRIP_HEIGHT).filter(|row| column >> row & 1 == 1) {
                    mark(top + Point::new(0, row))?;
                }
                top.x += 1;
            }
        }
    }
    Ok(())
}

/// Under a rule of many states, a code has a layer for each bit of lifelib's numbers for them.
fn read_layers(layers: Line<'_>, family: Family) -> Result<Arc<Pattern>, ReadError> {
    if !matches!(family, Family::Generations { .. }) {
        return Err(layers.error(
            "the apgcode has layers, which need a Generations rule after it, as in xq1_3_03/g3b2s",
        ));
    }
    if layers.text.len() > MAX_LAYERED_LETTERS || layers.text.split('_').count() > MAX_LAYERS {
        return Err(layers.error(format_args!(
            "the apgcode passes the limit of {MAX_LAYERS} layers and {MAX_LAYERED_LETTERS} letters"
        )));
    }
    let mut numbers = FxHashMap::<Point, usize>::default();
    for (bit, strips) in layers.text.split('_').enumerate() {
        read_strips(layers.with(strips), |at| {
            *numbers.entry(at).or_default() |= 1 << bit;
            Ok(())
        })?;
    }
    Collector::gather(|cells| {
        numbers.iter().try_for_each(|(&at, &number)| {
            let state = Numbering::Lifelib.state(family, number, layers)?;
            cells.add(layers, state.run(at, 1))
        })
    })
}

/// `file` has the rule, if one was named.
fn read_code(line: Line<'_>, file: PatternFile) -> Result<PatternFile, ReadError> {
    let strips = line.with(line.text.split_once('_').unwrap_or_default().1);
    let cells = if strips.text.is_empty() {
        return Err(line.error("the apgcode has no cells after its '_'"));
    } else if strips.text.contains('_') {
        read_layers(strips, file.family)?
    } else {
        Collector::gather(|cells| read_strips(strips, |at| cells.add_cell(line, at)))?
    };
    Ok(PatternFile {
        cells,
        notes: Notes::named(line.text),
        ..file
    })
}
