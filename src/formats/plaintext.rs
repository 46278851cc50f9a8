//! `.cells` files: a character a cell.

use std::io::Write;

use super::{Line, PatternFile, ReadError, collect::Collector, text::TEXT_LIMIT};
use crate::sim::{Cells, Point, Rect, World};

pub fn read(text: &str) -> Result<PatternFile, ReadError> {
    let rows = Line::all(text).filter(|line| !line.text.starts_with(['!', '#']));
    let cells = Collector::gather(|cells| {
        (0..)
            .zip(rows.clone())
            .try_for_each(|(y, line)| cells.add_row(line, Point::new(0, y)))
    })?;
    let name = Line::all(text)
        .find_map(|line| line.after("!Name:"))
        .map(str::to_owned);
    Ok(PatternFile {
        cells,
        name,
        ..PatternFile::default()
    })
}

pub fn write(world: &World, out: &mut dyn Write) -> anyhow::Result<()> {
    let bounds = world.bounds().unwrap_or(Rect::new(0, 0, 1, 1));
    anyhow::ensure!(
        bounds.area() + i128::from(bounds.height) < i128::from(TEXT_LIMIT) - 100,
        "{}x{} cells as plaintext would pass the limit of 256 MiB: use .rle",
        bounds.width,
        bounds.height
    );
    writeln!(out, "!Generation {}", world.generation())?;
    for y in bounds.y..bounds.bottom() {
        writeln!(
            out,
            "{}",
            world.row_text(bounds, y).replace(['B', 'R'], "O")
        )?;
    }
    Ok(())
}
