//! Writes RLE: in two states for one colour, with `A` and `B` for two, and with a letter for each age under a Generations rule.

use std::io::{self, Write};

use crate::{
    formats::{
        Family, Notes,
        notes::GOLLY_TAGS,
        states::{CAPITALS, State},
    },
    sim::{Cells, Point, Rect, Rule, RuleSpec, World},
};

const COLUMNS: usize = 70;

/// Writes runs, and breaks the lines between them.
struct Runs<'a> {
    out: &'a mut dyn Write,
    column: usize,
}

impl Runs<'_> {
    fn write(&mut self, count: i64, letter: &str) -> io::Result<()> {
        let run = match count {
            0 => return Ok(()),
            1 => letter.to_owned(),
            _ => format!("{count}{letter}"),
        };
        if self.column + run.len() > COLUMNS {
            self.column = 0;
            writeln!(self.out)?;
        }
        self.column += run.len();
        self.out.write_all(run.as_bytes())
    }
}

fn letters_of(state: u8) -> String {
    let Some(index) = state.checked_sub(1) else {
        return ".".to_owned();
    };
    let capital = char::from(b'A' + index % CAPITALS as u8);
    match index / CAPITALS as u8 {
        0 => capital.to_string(),
        round => format!("{}{capital}", char::from(b'p' + round - 1)),
    }
}

fn write_cells(cells: &impl Cells, rule: Option<RuleSpec>, out: &mut dyn Write) -> io::Result<()> {
    let bounds = cells.bounds().unwrap_or(Rect::new(0, 0, 0, 0));
    let family = Family::for_writing(rule.map(|spec| spec.rule), cells.census().red);
    write!(out, "x = {}, y = {}", bounds.width, bounds.height)?;
    match rule {
        Some(rule) => writeln!(out, ", rule = {}", family.spell(rule))?,
        None => writeln!(out)?,
    }
    let letters: Vec<String> = match family {
        Family::Plain => vec!["b".to_owned(), "o".to_owned()],
        _ => (0..=u8::MAX).map(letters_of).collect(),
    };
    let mut runs = Runs { out, column: 0 };
    let mut next = bounds.top_left();
    cells.try_for_each_run(|run| {
        if run.start.y > next.y {
            runs.write(run.start.y - next.y, "$")?;
            next.x = bounds.x;
        }
        runs.write(run.start.x - next.x, &letters[0])?;
        next = run.start + Point::new(run.length, 0);
        runs.write(
            run.length,
            &letters[family.number(State {
                cell: run.state,
                age: run.age,
            })],
        )
    })?;
    runs.write(1, "!")?;
    writeln!(out)
}

pub fn write_world(world: &World, notes: &Notes, out: &mut dyn Write) -> io::Result<()> {
    let corner = world.bounds().map_or(world.centre(), Rect::top_left);
    let Point { x, y } = corner - world.centre();
    // Golly looks for this in the first line only.
    write!(out, "#CXRLE Pos={x},{y}")?;
    if world.generation() > 0 {
        write!(out, " Gen={}", world.generation())?;
    }
    writeln!(out)?;
    notes.write(&GOLLY_TAGS, out)?;
    write_cells(world, Some(world.settings().rule_spec()), out)
}

/// Some cells, without their position.
pub fn to_rle(cells: &impl Cells, rule: Option<Rule>) -> String {
    let mut text = Vec::new();
    write_cells(cells, rule.map(RuleSpec::from), &mut text).expect("memory takes any write");
    String::from_utf8(text).expect("RLE is ASCII")
}
