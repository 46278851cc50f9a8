//! Words as a stencil, in the typefaces that titles are set in.

use anyhow::{bail, ensure};

use super::{Rgb, Spot, Text, text::Type};
use crate::{
    sim::Rect,
    stencil::{Bitmap, Stencil},
    words::quoted,
};

/// More would not be legible in cells.
pub const MAX_LETTERS: usize = 200;
/// In pixels: the height of a line, and the most that all the words may take each way.
const LINE: f64 = 600.0;
const LONGEST_SIDE: f64 = 2400.0;

pub fn lettering(words: &str) -> anyhow::Result<Stencil> {
    ensure!(
        words.chars().count() <= MAX_LETTERS,
        "the words pass the limit of {MAX_LETTERS} letters"
    );
    let words = words.replace(|letter: char| letter.is_control() && letter != '\n', " ");
    let missing: String = super::missing_letters(&words).into_iter().collect();
    ensure!(
        missing.is_empty(),
        "no typeface here has {}",
        quoted(&missing)
    );
    let set = |size| Text::wrapped(&words, Type::bold(size), None);
    let large = set(LINE);
    let size = LINE * (LONGEST_SIDE / large.width.max(large.height)).min(1.0);
    let text = set(size);
    // Accents and flourishes reach past the lines.
    let margin = size / 2.0;
    let mut bitmap = Bitmap::clear(
        (text.width + 2.0 * margin) as usize,
        (text.height + 2.0 * margin) as usize,
    );
    let frame = Rect::new(0, 0, bitmap.width as i64, bitmap.height as i64);
    text.trace(
        Spot {
            x: margin,
            y: margin,
        },
        Rgb::WHITE,
        |at, _, cover| {
            if frame.contains(at) {
                let pixel = &mut bitmap.pixels[(at.y * frame.width + at.x) as usize];
                *pixel = [pixel[3].max(cover); 4];
            }
        },
    );
    let Some(letters) = bitmap.trimmed() else {
        bail!("the words have no letter to draw");
    };
    Ok(Stencil::of_outline(letters))
}
