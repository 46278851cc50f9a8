//! What a video says in words and figures: the counts, the chart and labels.

use tiny_skia::{LineCap, LineJoin, PathBuilder, Stroke};

use super::{
    Colours, Patch, Spot,
    camera::safe_area,
    text::{Text, Type},
};
use crate::{
    history::Sample,
    sim::{Census, Rect},
    words::grouped,
};

const MARGIN: f64 = 20.0;
const CARD_WIDTH: f64 = 200.0;
const PADDING: f64 = 12.0;
/// Of a side's count. The generation has a longer label, and room for five fewer.
const LETTERS_THAT_FIT: f64 = 11.0;
const DIGIT_WIDTH: f64 = 11.0;

/// Text never shrinks below what can be read, even in a small GIF.
fn unit(patch: &Patch) -> f64 {
    patch.unit().max(0.7)
}

/// Where the cards along the top begin.
fn top(patch: &Patch) -> f64 {
    safe_area(patch.viewport()).y as f64 + MARGIN * unit(patch)
}

pub fn card(patch: &mut Patch, colours: Colours, at: Spot, width: f64, height: f64) {
    let radius = 8.0 * unit(patch);
    let beyond_middle = |pixel: i64, start: f64, length: f64| {
        let from_centre = (pixel as f64 + 0.5 - start - length / 2.0).abs();
        (from_centre - length / 2.0 + radius).max(0.0)
    };
    let area = Rect::new(
        at.x as i64,
        at.y as i64,
        width as i64 + 1,
        height as i64 + 1,
    );
    patch.cover(area);
    for point in area.points() {
        let dx = beyond_middle(point.x, at.x, width);
        let dy = beyond_middle(point.y, at.y, height);
        let cover = (radius + 0.5 - (dx * dx + dy * dy).sqrt()).clamp(0.0, 1.0);
        patch.blend(point, colours.panel, 0.97 * cover as f32);
    }
}

/// The generation and each side's count, at the top left.
pub fn counts(patch: &mut Patch, colours: Colours, sample: &Sample) {
    let unit = unit(patch);
    let size = 19.0 * unit;
    let line_height = 25.0 * unit;
    let corner = Spot {
        x: MARGIN * unit,
        y: top(patch),
    };
    // It widens a digit at a time, so that it does not tremble with their shapes.
    let letters = |number: u64| grouped(number).len() as f64;
    let longest =
        (letters(sample.generation) + 5.0).max(letters(sample.census.blue.max(sample.census.red)));
    let width = CARD_WIDTH + DIGIT_WIDTH * (longest - LETTERS_THAT_FIT).max(0.0);
    card(
        patch,
        colours,
        corner,
        width * unit,
        3.0 * line_height + 1.5 * PADDING * unit,
    );
    let left = (MARGIN + PADDING) * unit;
    let right = (MARGIN + width - PADDING) * unit;
    let mut y = corner.y + PADDING * unit;
    for (label, number, colour) in [
        ("Generation", sample.generation, colours.ink),
        ("Blue", sample.census.blue, colours.blue),
        ("Red", sample.census.red, colours.red),
    ] {
        let number = Text::line(&grouped(number), size);
        Text::line(label, size).draw(patch, Spot { x: left, y }, colour);
        number.draw(
            patch,
            Spot {
                x: right - number.width,
                y,
            },
            colour,
        );
        y += line_height;
    }
}

/// Each side's count over time, at the top right.
pub fn chart(patch: &mut Patch, colours: Colours, samples: &[Sample]) {
    let unit = unit(patch);
    let padding = PADDING * unit;
    let width = CARD_WIDTH * unit;
    let height = 93.0 * unit;
    let at = Spot {
        x: f64::from(patch.viewport().width) - MARGIN * unit - width,
        y: top(patch),
    };
    card(patch, colours, at, width, height);
    let title = Spot {
        x: at.x + padding,
        y: at.y + 6.0 * unit,
    };
    Text::line("Population", 14.0 * unit).draw(patch, title, colours.ink);
    let [first, .., last] = samples else { return };
    let counts = samples
        .iter()
        .map(|sample| sample.census.blue.max(sample.census.red));
    let most = counts.max().unwrap_or(0).max(1);
    let stroke = Stroke {
        width: 1.6 * unit as f32,
        line_cap: LineCap::Round,
        line_join: LineJoin::Round,
        ..Stroke::default()
    };
    let mut curve = |colour, count: fn(Census) -> u64| {
        let mut path = PathBuilder::new();
        for sample in samples {
            let along = (sample.generation - first.generation) as f64
                / (last.generation - first.generation) as f64;
            let up = count(sample.census) as f64 / most as f64;
            let x = (at.x + padding + along * (width - 2.0 * padding)) as f32;
            let y = (at.y + height - padding - up * (height - 3.2 * padding)) as f32;
            if path.is_empty() {
                path.move_to(x, y);
            } else {
                path.line_to(x, y);
            }
        }
        if let Some(path) = path.finish() {
            patch.stroke(&path, &stroke, colour, 1.0);
        }
    };
    curve(colours.red, |census| census.red);
    curve(colours.blue, |census| census.blue);
}

/// One line, centred at the top.
pub fn headline(patch: &mut Patch, colours: Colours, text: &str) {
    let unit = unit(patch);
    let text = Text::line(text, 24.0 * unit);
    let width = text.width;
    let start = Spot {
        x: (f64::from(patch.viewport().width) - width) / 2.0,
        y: top(patch) + 7.0 * unit,
    };
    let corner = Spot {
        x: start.x - 1.5 * PADDING * unit,
        y: top(patch),
    };
    card(
        patch,
        colours,
        corner,
        width + 3.0 * PADDING * unit,
        38.0 * unit,
    );
    text.draw(patch, start, colours.ink);
}

/// What names a pane of a comparison.
#[derive(Clone, Debug, PartialEq)]
pub struct Label {
    pub text: String,
    pub census: Census,
    /// So many pixels at the pane's top may be covered.
    pub top: f64,
    /// That of the whole frame.
    pub unit: f64,
}

/// At the top of a pane, over a bar that shows how the sides stand.
pub fn label(patch: &mut Patch, colours: Colours, label: &Label) {
    let unit = label.unit.max(0.55);
    let pane = f64::from(patch.viewport().width);
    let padding = PADDING * unit;
    let text = Text::wrapped(
        &label.text,
        Type::bold(28.0 * unit),
        Some(pane - 4.0 * padding),
    );
    let width = text.width + 3.0 * padding;
    let corner = Spot {
        x: (pane - width) / 2.0,
        y: label.top + padding,
    };
    card(patch, colours, corner, width, text.height + 2.0 * padding);
    let start = Spot {
        x: corner.x + 1.5 * padding,
        y: corner.y + 0.5 * padding,
    };
    text.draw(patch, start, colours.ink);
    let bar = Rect::new(
        start.x as i64,
        (start.y + text.height + 0.35 * padding) as i64,
        text.width as i64,
        (5.0 * unit) as i64,
    );
    let population = label.census.population();
    let blue_to =
        bar.x + (bar.width as f64 * label.census.blue as f64 / population.max(1) as f64) as i64;
    for point in bar.points().filter(|_| population > 0) {
        let side = if point.x < blue_to {
            colours.blue
        } else {
            colours.red
        };
        patch.blend(point, side, 1.0);
    }
}
