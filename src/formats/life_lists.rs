//! The two `.lif` formats: Life 1.05, a list of blocks, and Life 1.06, a list of cells.

use std::io::{self, Write};

use super::{Line, PatternFile, ReadError, collect::Collector};
use crate::{
    sim::{Cells, Point, World, limits},
    words::quoted,
};

pub fn pair(text: &str) -> Option<Point> {
    let mut numbers = text
        .split(|letter: char| letter.is_whitespace() || letter == ',')
        .filter(|word| !word.is_empty());
    let point = Point::new(numbers.next()?.parse().ok()?, numbers.next()?.parse().ok()?);
    point
        .within_reach()
        .ok()
        .filter(|_| numbers.next().is_none())
}

pub fn is_pair(line: Line<'_>) -> bool {
    pair(line.text).is_some()
}

fn read_pair(line: Line<'_>, text: &str) -> Result<Point, ReadError> {
    let expected = "expected two whole numbers within the limit of";
    pair(text).ok_or_else(|| {
        line.error(format_args!(
            "{expected} {}, not {}",
            limits::REACH,
            quoted(text)
        ))
    })
}

fn with_rule(
    text: &str,
    read: impl Fn(&mut Collector) -> Result<(), ReadError>,
) -> Result<PatternFile, ReadError> {
    let rule = Line::all(text)
        .find_map(|line| Some(line.rule(line.after("#R")?)))
        .transpose()?;
    Ok(PatternFile {
        cells: Collector::gather(read)?,
        rule,
        position: Some(Point::default()),
        ..PatternFile::default()
    })
}

pub fn read_105(text: &str) -> Result<PatternFile, ReadError> {
    with_rule(text, |cells| {
        let mut start = Point::default();
        for line in Line::all(text).filter(|line| !line.text.is_empty()) {
            match line.after("#P") {
                Some("") => start = Point::default(),
                Some(position) => start = read_pair(line, position)?,
                None if line.text.starts_with('#') => {}
                None => {
                    cells.add_row(line, start)?;
                    start.y += 1;
                }
            }
        }
        Ok(())
    })
}

pub fn read_106(text: &str) -> Result<PatternFile, ReadError> {
    let pairs = Line::all(text).filter(|line| !line.text.is_empty() && !line.text.starts_with('#'));
    with_rule(text, |cells| {
        pairs
            .clone()
            .try_for_each(|line| cells.add_cell(line, read_pair(line, line.text)?))
    })
}

pub fn write_106(world: &World, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "#Life 1.06")?;
    world.try_for_each_run(|run| {
        let Point { x, y } = run.start - world.centre();
        (x..x + run.length).try_for_each(|x| writeln!(out, "{x} {y}"))
    })
}
