//! Writes RLE: in two states for one colour, and with `A` and `B` for two.

use std::io::{self, Write};

use crate::{
    formats::{Notes, notes::Tags},
    sim::{Cell, Cells, Point, Rect, Rule, RuleSpec, World},
};

const COLUMNS: usize = 70;
const TAGS: Tags = Tags {
    name: "#N ",
    author: "#O ",
    comment: "#C ",
};

/// Writes runs, and breaks the lines between them.
struct Runs<'a> {
    out: &'a mut dyn Write,
    column: usize,
}

impl Runs<'_> {
    fn write(&mut self, count: i64, letter: char) -> io::Result<()> {
        let run = match count {
            0 => return Ok(()),
            1 => letter.to_string(),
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

fn write_cells(cells: &impl Cells, rule: Option<RuleSpec>, out: &mut dyn Write) -> io::Result<()> {
    let bounds = cells.bounds().unwrap_or(Rect::new(0, 0, 0, 0));
    let has_red = cells.census().red > 0;
    write!(out, "x = {}, y = {}", bounds.width, bounds.height)?;
    match rule {
        // Life with two colours goes by a name of its own.
        Some(rule) if has_red && rule.rule == Rule::LIFE => {
            let name = rule.to_string().replace("B3/S23", "Immigration");
            writeln!(out, ", rule = {name}")?;
        }
        Some(rule) => writeln!(out, ", rule = {rule}")?,
        None => writeln!(out)?,
    }
    let dead = if has_red { '.' } else { 'b' };
    let blue = if has_red { 'A' } else { 'o' };
    let mut runs = Runs { out, column: 0 };
    let mut next = bounds.top_left();
    cells.try_for_each_run(|run| {
        if run.start.y > next.y {
            runs.write(run.start.y - next.y, '$')?;
            next.x = bounds.x;
        }
        runs.write(run.start.x - next.x, dead)?;
        next = run.start + Point::new(run.length, 0);
        runs.write(run.length, if run.state == Cell::Red { 'B' } else { blue })
    })?;
    runs.write(1, '!')?;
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
    notes.write(&TAGS, out)?;
    write_cells(world, Some(world.settings().rule_spec()), out)
}

/// Some cells, without their position.
pub fn to_rle(cells: &impl Cells, rule: Option<Rule>) -> String {
    let mut text = Vec::new();
    write_cells(cells, rule.map(RuleSpec::from), &mut text).expect("memory takes any write");
    String::from_utf8(text).expect("RLE is ASCII")
}
