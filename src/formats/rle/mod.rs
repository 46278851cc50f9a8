//! Run-length encoded patterns: two-state, two-colour, and those of Generations, History and Super rules.

mod cells;
mod header;
mod write;

pub(super) use cells::{Alphabet, read as read_runs};
use header::Header;
pub use write::{to_rle, write_world};

use super::{
    Line, PatternFile, ReadError, collect::Collector, life_lists, paste, states::Numbering,
};
use crate::{
    sim::{BoundedGrid, Cells, Edges, Point, Rect, RuleSpec, Seam, limits, whole_number},
    words::quoted,
};

/// So many places that could be the header are looked at.
const MAX_HEADERS: usize = 16;

fn header_among<'a>(text: &str, lines: impl Iterator<Item = Line<'a>>) -> Option<Line<'a>> {
    let mut starts = lines.flat_map(header::starts_in).take(MAX_HEADERS);
    starts.find(|&start| header::leads_to_cells(text, start))
}

/// Where the header begins, if there is one.
pub fn find_header(text: &str) -> Option<Line<'_>> {
    let uncommented = Line::filled(text).filter(|line| !line.is_comment());
    header_among(text, uncommented.clone()).or_else(|| {
        let mut plain = uncommented
            .filter(|line| !paste::is_prose(line.text))
            .peekable();
        if plain.peek().is_none() {
            // A paste that lost its line breaks makes the whole file part of its first comment.
            let closed = Line::filled(text).filter(|line| line.text.ends_with('!'));
            return header_among(text, closed);
        }
        // The reader will say what is wrong with it.
        plain.flat_map(header::starts_in).next()
    })
}

/// Where the runs begin in text with no header, if it has a `$` or a closing `!`. Prose before them is passed over.
pub fn find_runs(text: &str) -> Option<Line<'_>> {
    let is_run = |letter: char| letter.is_ascii_digit() || "abxyoABXYO.*$!".contains(letter);
    let mut lines =
        Line::filled(text).filter(|line| !line.is_comment() && !paste::is_prose(line.text));
    let first = lines.clone().next()?;
    if !lines.any(|line| line.text.contains(['$', '!'])) {
        return None;
    }
    // The runs may also follow a few words on their own line.
    let words = first.text.split_whitespace();
    let runs = words
        .clone()
        .find(|word| word.contains('$') && word.chars().all(is_run));
    let at = runs.map_or(0, |runs| paste::offset_in(first.text, runs));
    if paste::is_prose(&first.text[..at]) {
        return Some(first.with(&first.text[at..]));
    }
    Some(first)
}

/// Reads the rest of `#CXRLE Pos=-3,4 Gen=100`.
fn read_extension(line: Line<'_>, text: &str, file: &mut PatternFile) -> Result<(), ReadError> {
    let text = text.to_lowercase().replace(super::line::is_blank, "");
    let value = |key: &str| {
        let (_, rest) = text.split_once(key)?;
        rest.split(|letter: char| letter.is_alphabetic() || letter == '#')
            .next()
    };
    let bad = |key, text, why| line.error(format_args!("{key} is {}: {why}", quoted(text)));
    if let Some(text) = value("pos=") {
        file.position = Some(text.parse().map_err(|why| bad("Pos", text, why))?);
    }
    if let Some(text) = value("gen=") {
        file.generation = whole_number(&text.replace(',', ""), 0..=limits::GENERATION)
            .map_err(|why| bad("Gen", text, why))?;
    }
    Ok(())
}

/// Reads the lines around the cells, and returns the rule that they name.
fn read_comments<'a>(
    lines: impl Iterator<Item = Line<'a>>,
    file: &mut PatternFile,
) -> Result<Option<Line<'a>>, ReadError> {
    let mut rule = None;
    for line in lines {
        let tagged = line.after_tag("#R");
        let position = tagged.or(line.after_tag("#P")).and_then(life_lists::pair);
        // `#R` is a position, a rule, or the start of a comment such as "R pentomino".
        let named = tagged.filter(|text| {
            line.text.starts_with("#r") || text.contains('/') || text.parse::<RuleSpec>().is_ok()
        });
        if let Some(rest) = line.after("#CXRLE") {
            read_extension(line, rest, file)?;
        } else if position.is_some() {
            file.position = position;
        } else if let Some(name) = named {
            rule = Some(line.with(name));
        } else if line.is_comment() {
            file.notes.take(line);
        }
    }
    Ok(rule)
}

pub fn read_with_header(text: &str, start: Line<'_>) -> Result<PatternFile, ReadError> {
    let header = Header::read(text, start)?;
    let mut file = read(text, paste::offset_in(text, start.text), &header)?;
    file.position = file.position.or(place_on_grid(&file));
    Ok(file)
}

/// Golly centres a pattern on a bounded grid by the size in its header, true or not. With no size, or too large a one,
/// it uses the grid's top left corner. There is no such place if the cells would not fit there.
fn place_on_grid(file: &PatternFile) -> Option<Point> {
    let BoundedGrid { size, edges } = file.rule?.grid?;
    let grid = Rect::new(0, 0, size.width.into(), size.height.into());
    let bounds = file.cells.bounds()?;
    let fits = |frame: &Rect| match edges {
        Edges::Tube(Seam::TopAndBottom) | Edges::Strip(Seam::TopAndBottom) => {
            frame.height <= grid.height
        }
        Edges::Tube(Seam::LeftAndRight) | Edges::Strip(Seam::LeftAndRight) => {
            frame.width <= grid.width
        }
        _ => grid.encloses(*frame),
    };
    let claimed = file.frame.filter(|frame| frame.area() > 0 && fits(frame));
    // A true size needs no place of its own: any pattern is centred by it.
    if claimed.is_some_and(|frame| frame.encloses(bounds)) {
        return None;
    }
    let position = Point::default() - claimed.unwrap_or(grid).centre();
    let corner = position + grid.centre() + bounds.top_left();
    grid.encloses(Rect::new(corner.x, corner.y, bounds.width, bounds.height))
        .then_some(position)
}

pub fn read_bare(text: &str, start: Line<'_>) -> Result<PatternFile, ReadError> {
    let at = paste::offset_in(text, start.text);
    let no_header = Header {
        frame: None,
        rule: None,
        end: at,
    };
    let mut file = read(text, at, &no_header)?;
    if let Some(skipped) = Line::filled(&text[..at]).find(|line| !line.is_comment()) {
        file.warnings.push(paste::prose_warning(skipped));
    }
    Ok(file)
}

/// The header lies from `start` to its end. What stands before it, and after the closing `!`, is comment.
fn read(text: &str, start: usize, header: &Header<'_>) -> Result<PatternFile, ReadError> {
    let (before, rest) = text.split_at(header.end);
    let lines_before = before.matches('\n').count();
    let lines = Line::all(rest).map(|line| Line {
        number: line.number + lines_before,
        ..line
    });
    let is_comment = |line: &Line<'_>| line.text.starts_with('#');
    let closing = lines
        .clone()
        .find(|line| !is_comment(line) && line.text.contains('!'));
    let last = closing.map_or(usize::MAX, |line| line.number);
    let inside = lines.take_while(move |line| line.number <= last);

    let mut file = PatternFile {
        frame: header.frame,
        ..PatternFile::default()
    };
    let comments = Line::all(&text[..start]).chain(inside.clone().filter(is_comment));
    let commented_rule = read_comments(comments, &mut file)?;
    if let Some(rule) = header.rule.or(commented_rule) {
        file.set_rule(rule)?;
    }

    if file.family.is_numbered() && Numbering::of(text) == Numbering::Lifelib {
        return Err(ReadError::new(
            "its states are numbered in lifelib's own way: save it with Golly's numbering, or as a macrocell file",
        ));
    }

    let runs = inside
        .map(|line| line.with(line.text.split(['!', '#']).next().unwrap_or_default()))
        .filter(|line| !line.text.is_empty());
    let alphabet = Alphabet::of(runs.clone().flat_map(|line| line.text.chars()), file.family);
    file.cells = Collector::gather(|found| read_runs(runs.clone(), alphabet, found))?;
    check_rows(&file, runs)?;

    match closing {
        Some(line) => {
            let (_, after) = text[paste::offset_in(text, line.text)..]
                .split_once('!')
                .unwrap_or_default();
            read_ending(after, &mut file);
        }
        None => check_length(&mut file)?,
    }
    Ok(file)
}

/// Refuses several rows that have no `$` between them, which would be read as one.
fn check_rows<'a>(
    file: &PatternFile,
    mut runs: impl Iterator<Item = Line<'a>> + Clone,
) -> Result<(), ReadError> {
    if runs.clone().any(|line| line.text.contains('$')) {
        return Ok(());
    }
    let width = file.cells.bounds().map_or(0, Rect::right);
    let has_more_rows = match file.frame {
        Some(frame) => frame.height > 1 && width > frame.width,
        None => runs.clone().count() > 1 && runs.clone().all(|line| line.text.len() < 60),
    };
    match runs.next() {
        Some(first) if has_more_rows => Err(first.error("the rows have no '$' between them")),
        _ => Ok(()),
    }
}

/// A missing `!` alone is ordinary. With rows missing too, the end of the file was probably lost.
fn check_length(file: &mut PatternFile) -> Result<(), ReadError> {
    let Some(frame) = file.frame else {
        return Ok(());
    };
    let Some(bounds) = file.cells.bounds() else {
        return Err(ReadError::new(
            "the pattern is cut short: no cells follow its header",
        ));
    };
    if bounds.bottom() < frame.height {
        file.warnings.push(format!(
            "the pattern may be cut short: it has no closing '!', and {} of its {} rows",
            bounds.bottom(),
            frame.height
        ));
    }
    Ok(())
}

fn read_ending(after: &str, file: &mut PatternFile) {
    if find_header(after).is_some() {
        let warning = "it holds more than one pattern, and the first was opened";
        file.warnings.push(warning.to_owned());
        return;
    }
    for line in Line::filled(after) {
        file.notes.take(line);
    }
}
