//! Writes `.cells` files: a character a cell.

use std::io::Write;

use super::{Notes, notes::Tags, text::TEXT_LIMIT};
use crate::sim::{Cells, Rect, World};

const TAGS: Tags = Tags {
    name: "!Name: ",
    author: "!Author: ",
    comment: "! ",
};

pub fn write(world: &World, notes: &Notes, out: &mut dyn Write) -> anyhow::Result<()> {
    let bounds = world.bounds().unwrap_or(Rect::new(0, 0, 1, 1));
    anyhow::ensure!(
        bounds.area() + i128::from(bounds.height) < i128::from(TEXT_LIMIT) - 100,
        "{}x{} cells as plaintext would pass the limit of 256 MiB: use .rle",
        bounds.width,
        bounds.height
    );
    writeln!(out, "!Generation {}", world.generation())?;
    notes.write(&TAGS, out)?;
    for y in bounds.y..bounds.bottom() {
        let row = world.row_text(bounds, y).replace(['B', 'R'], "O");
        writeln!(out, "{row}")?;
    }
    Ok(())
}
