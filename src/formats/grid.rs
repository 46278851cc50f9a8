//! Patterns drawn a row a line: `.cells` files, grids typed in any two symbols, and tables from a spreadsheet.

use super::{
    Line, Notes, PatternFile, ReadError,
    collect::Collector,
    life_lists::{self, FIELD_MARKS},
    paste,
    symbols::{self, Symbols},
};
use crate::{
    sim::{Cell, Point, Run, limits},
    words::quoted,
};

/// What a blank cell is read as, where blanks are cells.
const BLANK: char = ' ';

/// How a line divides into cells.
#[derive(Clone, Copy, PartialEq)]
enum RowLayout {
    /// A symbol a cell. Spaces only set them apart.
    Symbols,
    /// A character a cell, and a space is a dead one.
    Spaces,
    /// Fields between separators, and an empty one is dead.
    Fields(char),
    /// Numbers with decimals, between spaces.
    Numbers,
    /// Symbols with repeat counts, as dblife writes them.
    Counts,
}

impl RowLayout {
    fn of<'a>(rows: impl Iterator<Item = Line<'a>> + Clone) -> Self {
        let any = |test: &dyn Fn(char) -> bool| rows.clone().any(|row| row.text.contains(test));
        let separator = [';', ',', '|']
            .into_iter()
            .find(|&separator| any(&|letter| letter == separator));
        let has_inner_tabs = rows.clone().any(|row| row.text.trim().contains('\t'));
        let is_number = |word: &str| word.starts_with("0.0") || word.starts_with("1.0");
        let has_numbers = rows
            .clone()
            .all(|row| row.text.split_whitespace().all(is_number));
        if let Some(separator) = separator {
            Self::Fields(separator)
        } else if has_numbers {
            Self::Numbers
        } else if any(&|letter| ('2'..='9').contains(&letter)) && any(&symbols::is_countable) {
            Self::Counts
        } else if any(&symbols::is_dead) {
            Self::Symbols
        } else if has_inner_tabs {
            Self::Fields('\t')
        } else {
            Self::Spaces
        }
    }

    /// Visits each symbol of a row, with how many cells it stands for.
    fn visit(
        self,
        row: Line<'_>,
        mut visitor: impl FnMut(char, i64) -> Result<(), ReadError>,
    ) -> Result<(), ReadError> {
        match self {
            Self::Symbols => {
                for symbol in row.text.trim().trim_matches(FIELD_MARKS).chars() {
                    if !symbol.is_whitespace() {
                        visitor(symbol, 1)?;
                    }
                }
            }
            Self::Spaces => {
                for symbol in row.text.trim_end().chars() {
                    visitor(if symbol == '\t' { BLANK } else { symbol }, 1)?;
                }
            }
            Self::Fields(separator) => {
                for field in row.text.split(separator) {
                    visitor(symbol_of(field, row)?, 1)?;
                }
            }
            Self::Numbers => {
                for word in row.text.split_whitespace() {
                    visitor(symbol_of(word, row)?, 1)?;
                }
            }
            Self::Counts => {
                let mut rest = row.text.trim();
                while !rest.is_empty() {
                    let after = rest.trim_start_matches(|letter: char| letter.is_ascii_digit());
                    let count = repeat_count(&rest[..rest.len() - after.len()], row)?;
                    let symbol = after.chars().next().filter(|symbol| *symbol != BLANK);
                    let symbol = symbol.ok_or_else(|| row.error("a count has no cell after it"))?;
                    visitor(symbol, count)?;
                    rest = &after[symbol.len_utf8()..];
                }
            }
        }
        Ok(())
    }
}

fn repeat_count(digits: &str, row: Line<'_>) -> Result<i64, ReadError> {
    if digits.is_empty() {
        return Ok(1);
    }
    crate::sim::whole_number(digits, 1..=limits::SPAN).map_err(|why| row.error(why))
}

/// A spreadsheet may spell a cell as a number with decimals, or as a truth value.
fn symbol_of(field: &str, row: Line<'_>) -> Result<char, ReadError> {
    let field =
        field.trim_matches(|letter: char| letter.is_whitespace() || FIELD_MARKS.contains(&letter));
    let mut letters = field.chars();
    let first = letters.next().unwrap_or(BLANK);
    if letters.next().is_none() {
        return Ok(first);
    }
    // Digits alone, as in `001`, are more likely cells than a number.
    let number: Option<f64> = if field.contains(['.', ',', 'e', 'E']) {
        field.replace(',', ".").parse().ok()
    } else {
        None
    };
    if number == Some(0.0) || field.eq_ignore_ascii_case("false") {
        Ok('0')
    } else if number == Some(1.0) || field.eq_ignore_ascii_case("true") {
        Ok('1')
    } else {
        Err(row.error(format_args!("{} is not a cell", quoted(field))))
    }
}

/// Whether `#` is the live symbol, and so does not begin a comment by itself.
fn is_drawn_in_hashes(text: &str) -> bool {
    let mut has_hashes = false;
    for line in Line::filled(text) {
        if is_row_of_hashes(line) {
            has_hashes |= line.text.contains('#');
        } else if !line.is_comment() && !is_aside(line) {
            return false;
        }
    }
    has_hashes
}

fn is_row_of_hashes(line: Line<'_>) -> bool {
    line.text.chars().all(|letter| {
        letter == '#'
            || letter.is_whitespace()
            || ",;|\"".contains(letter)
            || symbols::is_dead(letter)
    })
}

/// Words around the cells: prose, a table's heading, or a spreadsheet's `sep=;`.
fn is_aside(line: Line<'_>) -> bool {
    let is_truth_values = ["true", "false"].iter().any(|word| {
        line.with(line.text.trim_start_matches([' ', '"', '[']))
            .after(word)
            .is_some()
    });
    line.trimmed().after("sep=").is_some()
        || paste::is_prose(line.text) && !is_truth_values && !line.is_table_row()
}

/// The lines that hold cells. Words may stand before and after them, but not between.
#[derive(Clone, Copy)]
pub struct Body<'a> {
    text: &'a str,
    first: usize,
    last: usize,
    has_hash_cells: bool,
    first_aside: Option<Line<'a>>,
}

impl<'a> Body<'a> {
    pub fn find(text: &'a str) -> Result<Self, ReadError> {
        let mut body = Self {
            text,
            first: 0,
            last: 0,
            has_hash_cells: is_drawn_in_hashes(text),
            first_aside: None,
        };
        let mut aside_after_cells: Option<Line<'_>> = None;
        for line in Line::untrimmed(text).filter(|line| !line.text.trim().is_empty()) {
            let is_comment = body.is_comment(line);
            if is_comment && !body.has_hash_cells {
                continue;
            }
            if is_comment || is_aside(line) {
                if !is_comment {
                    body.first_aside.get_or_insert(line);
                }
                if body.first > 0 {
                    aside_after_cells.get_or_insert(line);
                }
            } else if let Some(aside) = aside_after_cells {
                let words = quoted(aside.text);
                return Err(aside.error(format_args!("{words} stands between rows of cells")));
            } else {
                body.last = line.number;
                if body.first == 0 {
                    body.first = line.number;
                }
            }
        }
        match body.first_aside {
            _ if body.first > 0 => Ok(body),
            Some(line) => Err(line.error(format_args!(
                "there is no pattern in it: expected RLE or rows of cells, not {}",
                quoted(line.text)
            ))),
            None => Err(ReadError::new("there is no pattern in it, only comments")),
        }
    }

    fn is_comment(self, line: Line<'_>) -> bool {
        line.is_comment() && !(self.has_hash_cells && is_row_of_hashes(line))
    }

    /// The rows, empty ones too.
    pub fn rows(self) -> impl Iterator<Item = Line<'a>> + Clone {
        Line::untrimmed(self.text)
            .take(self.last)
            .skip(self.first - 1)
            .filter(move |&line| !self.is_comment(line))
    }

    /// The file around the cells: its notes, and a warning of what was skipped.
    pub fn file(self) -> PatternFile {
        let mut notes = Notes::default();
        for line in Line::all(self.text).filter(|&line| self.is_comment(line)) {
            if line.after("!Generation ").is_none() {
                notes.take(line);
            }
        }
        PatternFile {
            notes,
            warnings: Vec::from_iter(self.first_aside.map(paste::prose_warning)),
            ..PatternFile::default()
        }
    }

    /// Whether the rows are coordinates. Two columns of 0 and 1 are, unless one of them comes twice.
    pub fn is_list_of_cells(self) -> bool {
        let mut rows = self.rows().filter(|row| !row.text.trim().is_empty());
        let mut seen = Vec::new();
        let mut has_repeats = false;
        for row in rows.by_ref() {
            let Some(point) = life_lists::pair(row.text) else {
                return false;
            };
            if !(0..=1).contains(&point.x) || !(0..=1).contains(&point.y) {
                return true;
            }
            if seen.contains(&point) {
                has_repeats = true;
            } else {
                seen.push(point);
            }
        }
        !has_repeats
    }
}

/// Spaces beside a dead symbol could be cells or spacing. Only as spacing do they leave all rows equally long.
fn check_spacing<'a>(rows: impl Iterator<Item = Line<'a>> + Clone) -> Result<(), ReadError> {
    let Some(spaced) = rows
        .clone()
        .find(|row| row.text.trim().contains([' ', '\t']))
    else {
        return Ok(());
    };
    let width = |row: Line<'_>| {
        let symbols = row.text.trim().trim_matches(FIELD_MARKS).chars();
        symbols.filter(|letter| !letter.is_whitespace()).count()
    };
    let expected = width(spaced);
    if rows.map(width).all(|width| width == expected || width == 0) {
        return Ok(());
    }
    Err(spaced.error("cannot tell whether the spaces are dead cells: use one symbol for those"))
}

pub fn read(body: Body<'_>) -> Result<PatternFile, ReadError> {
    let layout = RowLayout::of(body.rows());
    let mut symbols = Symbols::default();
    for row in body.rows() {
        layout.visit(row, |symbol, _| {
            if symbol != BLANK {
                symbols.note(symbol, row);
            }
            Ok(())
        })?;
    }
    let legend = symbols.legend()?;
    if layout == RowLayout::Symbols {
        check_spacing(body.rows())?;
    }
    let cells = Collector::gather(|cells| {
        // An empty row of a table still has its separators, so an empty line is none.
        let is_table = matches!(layout, RowLayout::Fields(separator) if separator != '\t');
        let rows = body
            .rows()
            .filter(|row| !(is_table && row.text.trim().is_empty()));
        for (y, row) in (0..).zip(rows) {
            let mut start = Point::new(0, y);
            layout.visit(row, |symbol, length| {
                let state = legend.cell(symbol);
                if state != Cell::Dead {
                    cells.add(row, Run::living(start, length, state))?;
                }
                start.x = start.x.saturating_add(length);
                Ok(())
            })?;
        }
        Ok(())
    })?;
    Ok(PatternFile {
        cells,
        ..body.file()
    })
}
