//! Run-length encoded patterns: two-state, two-colour and LifeHistory.

use std::io::{self, Write};

use super::{Line, PatternFile, ReadError, collect::Collector};
use crate::{
    sim::{Cell, Cells, Point, Rect, Rule, Run, World, limits, whole_number},
    words::quoted,
};

const COLUMNS: usize = 70;

pub fn is_header(line: Line<'_>) -> bool {
    line.after("x").is_some_and(|rest| rest.starts_with('='))
}

/// Whether a character tells RLE from a grid of dots.
pub fn only_in_rle(letter: char) -> bool {
    letter.is_ascii_digit() || matches!(letter, '$' | '!' | 'b' | 'B' | 'A')
}

/// What the letters of a file mean.
#[derive(Clone, Copy, PartialEq)]
enum Alphabet {
    TwoState,
    /// `A` is blue and `B` is red. A small `b` is dead beside `o`, and otherwise a `B` that lost its case.
    TwoColour {
        small_b: Cell,
    },
    History,
}

impl Alphabet {
    fn of(letters: impl Iterator<Item = char>, rule_name: &str) -> Self {
        let mut seen = [false; 128];
        letters
            .filter(char::is_ascii)
            .for_each(|letter| seen[letter as usize] = true);
        let has = |any: &str| any.bytes().any(|letter| seen[usize::from(letter)]);
        let two_colour = rule_name == "immigration";
        if rule_name == "lifehistory" {
            Self::History
        } else if has("Aa")
            || has("B") && (has(".") || !has("Oo") || two_colour && !has("O"))
            || two_colour && !has("Oo")
        {
            Self::TwoColour {
                small_b: if has("oOAB") { Cell::Dead } else { Cell::Red },
            }
        } else {
            Self::TwoState
        }
    }

    fn state(self, letter: char) -> Option<Cell> {
        match (self, letter.to_ascii_uppercase()) {
            (_, '.') | (Self::TwoState, 'B') | (Self::History, 'B' | 'D' | 'F') => Some(Cell::Dead),
            (_, 'O' | 'A' | 'X' | 'Y' | '*') | (Self::History, 'C' | 'E') => Some(Cell::Blue),
            (Self::TwoColour { small_b }, 'B') if letter == 'b' => Some(small_b),
            (Self::TwoColour { .. }, 'B') => Some(Cell::Red),
            _ => None,
        }
    }
}

/// Reads `x = 3, y = 3, rule = B3/S23`, and returns the rule's text.
fn read_header(line: Line<'_>, file: &mut PatternFile) -> Option<String> {
    let rule_at = line.text.to_ascii_lowercase().find("rule");
    let (sizes, rule) = line.text.split_at(rule_at.unwrap_or(line.text.len()));
    let mut numbers = sizes
        .split(|letter: char| !letter.is_ascii_digit())
        .filter_map(|digits| digits.parse().ok());
    file.frame = numbers
        .next()
        .zip(numbers.next())
        .and_then(|(width, height)| Rect::try_from([0, 0, width, height]).ok());
    let rule = rule
        .get("rule".len()..)?
        .split('#')
        .next()?
        .trim_matches(|letter: char| letter.is_whitespace() || "=,\"".contains(letter));
    (!rule.is_empty()).then(|| rule.to_owned())
}

/// Reads the rest of `#CXRLE Pos=-3,4 Gen=100`.
fn read_extension(line: Line<'_>, text: &str, file: &mut PatternFile) -> Result<(), ReadError> {
    let text: String = text.to_lowercase().split_whitespace().collect();
    let value = |key: &str| {
        text.split_once(key)
            .and_then(|(_, rest)| rest.split(char::is_alphabetic).next())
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

pub fn read(text: &str) -> Result<PatternFile, ReadError> {
    // Whatever stands before the header, such as a forum post's first lines, is a comment.
    let header = Line::all(text)
        .find(|&line| is_header(line))
        .map_or(0, |line| line.number);
    let is_body = |line: &Line<'_>| line.number > header && !line.text.starts_with('#');
    let last = Line::all(text)
        .filter(is_body)
        .find(|line| line.text.contains('!'));
    let lines = Line::all(text).take(last.map_or(usize::MAX, |line| line.number));

    let (mut file, mut rule) = (
        PatternFile {
            is_unclosed: last.is_none(),
            ..PatternFile::default()
        },
        None,
    );
    for line in lines.clone() {
        if line.number == header {
            rule = read_header(line, &mut file)
                .map(|text| (line, text))
                .or(rule);
        } else if let Some(rest) = line.after("#CXRLE") {
            read_extension(line, rest, &mut file)?;
        } else if let Some(name) = line.after("#N ") {
            file.name = Some(name.to_owned());
        } else if let Some(rest) = line.after("#R ").or(line.after("#P ")) {
            match super::life_lists::pair(rest) {
                Some(position) => file.position = Some(position),
                None if line.after("#R").is_some() => rule = Some((line, rest.to_owned())),
                None => {}
            }
        }
    }
    file.rule = rule
        .as_ref()
        .map(|(line, text)| line.rule(text))
        .transpose()?;
    let rule_name = rule
        .and_then(|(_, text)| Some(text.split(':').next()?.trim().to_lowercase()))
        .unwrap_or_default();
    file.is_immigration = rule_name == "immigration";

    let body = lines.filter(is_body).map(|line| Line {
        text: line.text.split(['!', '#']).next().unwrap_or_default(),
        ..line
    });
    let alphabet = Alphabet::of(body.clone().flat_map(|line| line.text.chars()), &rule_name);
    file.cells = Collector::gather(|cells| read_body(body.clone(), alphabet, cells))?;
    Ok(file)
}

fn read_body<'a>(
    body: impl Iterator<Item = Line<'a>>,
    alphabet: Alphabet,
    cells: &mut Collector,
) -> Result<(), ReadError> {
    let (mut start, mut count) = (Point::default(), None::<i64>);
    for line in body {
        for letter in line.text.chars().filter(|letter| !letter.is_whitespace()) {
            if let Some(digit) = letter.to_digit(10) {
                let number = count.unwrap_or(0) * 10 + i64::from(digit);
                if number > 2 * limits::REACH {
                    return Err(line.error(format_args!(
                        "a count passes the limit of {}",
                        2 * limits::REACH
                    )));
                }
                count = Some(number);
                continue;
            }
            let length = count.take().unwrap_or(1).max(1);
            if letter == '$' {
                start = Point::new(0, start.y.saturating_add(length));
                continue;
            }
            let state = alphabet
                .state(letter)
                .ok_or_else(|| line.unexpected(letter))?;
            if state != Cell::Dead {
                cells.add(
                    line,
                    Run {
                        start,
                        length,
                        state,
                    },
                )?;
            }
            start.x = start.x.saturating_add(length);
        }
    }
    Ok(())
}

fn write_cells(cells: &impl Cells, rule: Option<&str>, out: &mut dyn Write) -> io::Result<()> {
    let bounds = cells.bounds().unwrap_or(Rect::new(0, 0, 0, 0));
    let rule = rule
        .map(|rule| format!(", rule = {rule}"))
        .unwrap_or_default();
    writeln!(out, "x = {}, y = {}{rule}", bounds.width, bounds.height)?;
    let (dead, blue) = if cells.census().red > 0 {
        ('.', 'A')
    } else {
        ('b', 'o')
    };
    let mut column = 0;
    let mut token = |count: i64, letter: char| {
        let token = match count {
            0 => return Ok(()),
            1 => letter.to_string(),
            _ => format!("{count}{letter}"),
        };
        if column + token.len() > COLUMNS {
            column = 0;
            writeln!(out)?;
        }
        column += token.len();
        out.write_all(token.as_bytes())
    };
    let mut next = bounds.top_left();
    cells.try_for_each_run(|run| {
        token(run.start.y - next.y, '$')?;
        token(
            run.start.x
                - if run.start.y == next.y {
                    next.x
                } else {
                    bounds.x
                },
            dead,
        )?;
        next = run.start + Point::new(run.length, 0);
        token(run.length, if run.state == Cell::Red { 'B' } else { blue })
    })?;
    token(1, '!')?;
    writeln!(out)
}

/// Golly knows Life with two colours by a name of its own.
fn rule_text(rule: crate::sim::RuleSpec, cells: &impl Cells) -> String {
    let text = rule.to_string();
    if rule.rule == Rule::LIFE && cells.census().red > 0 {
        text.replace("B3/S23", "Immigration")
    } else {
        text
    }
}

pub fn write_world(world: &World, out: &mut dyn Write) -> io::Result<()> {
    let position = world.bounds().map_or(Point::default(), |bounds| {
        bounds.top_left() - world.centre()
    });
    let generation = if world.generation() > 0 {
        format!(" Gen={}", world.generation())
    } else {
        String::new()
    };
    writeln!(out, "#CXRLE Pos={},{}{generation}", position.x, position.y)?;
    write_cells(
        world,
        Some(&rule_text(world.settings().rule_spec(), world)),
        out,
    )
}

/// Some cells, without their position.
pub fn to_rle(cells: &impl Cells, rule: Option<Rule>) -> String {
    let mut text = Vec::new();
    write_cells(
        cells,
        rule.map(|rule| rule_text(rule.into(), cells)).as_deref(),
        &mut text,
    )
    .expect("memory takes any write");
    String::from_utf8(text).expect("RLE is ASCII")
}
