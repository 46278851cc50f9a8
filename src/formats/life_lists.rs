//! The two `.lif` formats: Life 1.05, a list of blocks, and Life 1.06, a list of cells.

use std::io::{self, Write};

use super::{Line, PatternFile, ReadError, collect::Collector, grid::Body, line::is_blank};
use crate::{
    sim::{Cells, Point, World, limits},
    words::quoted,
};

/// What programs and spreadsheets put around a row or a field.
pub const FIELD_MARKS: [char; 6] = ['[', ']', '{', '}', '"', '\''];

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter| {
        is_blank(letter) || ",;|()".contains(letter) || FIELD_MARKS.contains(&letter)
    })
    .filter(|word| !word.is_empty())
}

/// A spreadsheet may spell a whole number as `3.0` or `3E+00`.
fn coordinate(word: &str) -> Option<i64> {
    let number: f64 = word.parse().ok()?;
    let is_spelled_out = word
        .trim_start_matches('-')
        .starts_with(|letter: char| letter.is_ascii_digit() || letter == '+');
    (is_spelled_out && !word.ends_with('.') && number.fract() == 0.0).then_some(number as i64)
}

pub fn pair(text: &str) -> Option<Point> {
    let mut words = words(text);
    let x = coordinate(words.next()?)?;
    let y = coordinate(words.next()?)?;
    if words.next().is_some() {
        return None;
    }
    Point::new(x, y).within_reach().ok()
}

fn read_pair(line: Line<'_>, text: &str) -> Result<Point, ReadError> {
    pair(text).ok_or_else(|| {
        line.error(format_args!(
            "expected two whole numbers within the limit of {}, not {}",
            limits::REACH,
            quoted(text)
        ))
    })
}

/// The rule and the notes, from the lines that begin with `#`.
fn read_comments(text: &str) -> Result<PatternFile, ReadError> {
    let mut file = PatternFile {
        position: Some(Point::default()),
        ..PatternFile::default()
    };
    let mut list_place: Option<Point> = None;
    for line in Line::all(text).filter(|line| line.is_comment()) {
        // XLife begins a list of cells with `#R`, alone or with the list's place.
        let place = line.after("#R").and_then(|text| match text {
            "" => Some(Point::default()),
            _ => pair(text),
        });
        if let Some(place) = place {
            if *list_place.get_or_insert(place) != place {
                return Err(
                    line.error("it holds XLife's lists in several places: join them into one")
                );
            }
            file.position = Some(place);
        } else if let Some(rule) = line.after("#R") {
            file.rule = file.rule.or(Some(line.rule(rule)?));
        } else if line.after("#P").is_none() && version(line).is_none() {
            file.notes.take(line);
        }
    }
    Ok(file)
}

/// The number in `#Life 1.05`.
pub fn version(line: Line<'_>) -> Option<&str> {
    line.with(line.after("#")?).after("life")
}

pub fn read_105(text: &str) -> Result<PatternFile, ReadError> {
    let file = read_comments(text)?;
    let cells = Collector::gather(|cells| {
        let mut start = Point::default();
        for line in Line::filled(text) {
            match line.after("#P") {
                Some("") => start = Point::default(),
                Some(position) => start = read_pair(line, position)?,
                None if line.is_comment() => {}
                None => {
                    add_row(cells, line, start)?;
                    start.y += 1;
                }
            }
        }
        Ok(())
    })?;
    Ok(PatternFile { cells, ..file })
}

fn add_row(cells: &mut Collector, row: Line<'_>, start: Point) -> Result<(), ReadError> {
    for (x, letter) in (start.x..).zip(row.text.chars()) {
        match letter {
            '.' => {}
            'O' | 'o' | '*' | 'X' | 'x' => cells.add_cell(row, Point::new(x, start.y))?,
            _ => return Err(row.unexpected(letter)),
        }
    }
    Ok(())
}

/// Which coordinate comes first in a row.
#[derive(Clone, Copy, PartialEq)]
enum Order {
    ColumnFirst,
    RowFirst,
}

/// The order that a heading such as `x,y` or `row,col` gives.
fn heading(line: Line<'_>) -> Option<Order> {
    let text = line.text.to_lowercase();
    let names: Vec<&str> = words(&text).take(3).collect();
    let is_column = |name: &str| name == "x" || name.starts_with("col");
    let is_row = |name: &str| name == "y" || name == "row";
    match names[..] {
        [first, second] if is_column(first) && is_row(second) => Some(Order::ColumnFirst),
        [first, second] if is_row(first) && is_column(second) => Some(Order::RowFirst),
        _ => None,
    }
}

pub fn is_heading(line: Line<'_>) -> bool {
    heading(line).is_some()
}

fn read_pairs<'a>(
    text: &str,
    rows: impl Iterator<Item = Line<'a>> + Clone,
    order: Order,
) -> Result<PatternFile, ReadError> {
    let file = read_comments(text)?;
    let rows = rows.filter(|row| !row.is_comment() && words(row.text).next().is_some());
    let cells = Collector::gather(|cells| {
        for row in rows.clone() {
            let Point { x, y } = read_pair(row, row.text)?;
            match order {
                Order::ColumnFirst => cells.add_cell(row, Point::new(x, y))?,
                Order::RowFirst => cells.add_cell(row, Point::new(y, x))?,
            }
        }
        Ok(())
    })?;
    Ok(PatternFile { cells, ..file })
}

pub fn read_106(text: &str) -> Result<PatternFile, ReadError> {
    read_pairs(text, Line::all(text), Order::ColumnFirst)
}

/// Coordinates under a heading that names them.
pub fn read_table(text: &str, heading_line: Line<'_>) -> Result<PatternFile, ReadError> {
    let rows = Line::all(text).skip(heading_line.number);
    if rows.clone().all(|row| row.text.is_empty()) {
        return Err(heading_line.error("there are no cells under the heading"));
    }
    let order = heading(heading_line).unwrap_or(Order::ColumnFirst);
    read_pairs(text, rows, order)
}

/// Coordinates with nothing to announce them.
pub fn read_bare(text: &str, body: Body<'_>) -> Result<PatternFile, ReadError> {
    Ok(PatternFile {
        warnings: body.file().warnings,
        ..read_pairs(text, body.rows(), Order::ColumnFirst)?
    })
}

pub fn write_106(world: &World, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "#Life 1.06")?;
    world.try_for_each_run(|run| {
        let Point { x, y } = run.start - world.centre();
        for x in x..x + run.length {
            writeln!(out, "{x} {y}")?;
        }
        Ok(())
    })
}
