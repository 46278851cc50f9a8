//! What a video says in words and figures: the counts, the chart and captions.

use tiny_skia::{LineCap, LineJoin, PathBuilder, Stroke};

use super::{Colours, Patch, Spot, patch::text_width};
use crate::{
    history::Sample,
    sim::{Census, Rect},
    words::grouped,
};

const MARGIN: f64 = 20.0;
const CARD_WIDTH: f64 = 200.0;
const PADDING: f64 = 12.0;
const MAX_CAPTION_LINES: usize = 6;

/// Text never shrinks below what can be read, even in a small GIF.
fn unit(patch: &Patch) -> f64 {
    patch.unit().max(0.7)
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
        y: MARGIN * unit,
    };
    card(
        patch,
        colours,
        corner,
        CARD_WIDTH * unit,
        3.0 * line_height + 1.5 * PADDING * unit,
    );
    let left = (MARGIN + PADDING) * unit;
    let right = (MARGIN + CARD_WIDTH - PADDING) * unit;
    let mut y = (MARGIN + PADDING) * unit;
    for (label, number, colour) in [
        ("Generation", sample.generation, colours.ink),
        ("Blue", sample.census.blue, colours.blue),
        ("Red", sample.census.red, colours.red),
    ] {
        let number = grouped(number);
        let x = right - text_width(&number, size);
        patch.text(label, Spot { x: left, y }, size, colour);
        patch.text(&number, Spot { x, y }, size, colour);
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
        y: MARGIN * unit,
    };
    card(patch, colours, at, width, height);
    let title = Spot {
        x: at.x + padding,
        y: at.y + 6.0 * unit,
    };
    patch.text("Population", title, 14.0 * unit, colours.ink);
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
    let size = 24.0 * unit;
    let width = text_width(text, size);
    let start = Spot {
        x: (f64::from(patch.viewport().width) - width) / 2.0,
        y: (MARGIN + 7.0) * unit,
    };
    let corner = Spot {
        x: start.x - 1.5 * PADDING * unit,
        y: MARGIN * unit,
    };
    card(
        patch,
        colours,
        corner,
        width + 3.0 * PADDING * unit,
        38.0 * unit,
    );
    patch.text(text, start, size, colours.ink);
}

fn wrapped(text: &str, size: f64, room: f64) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace().take(200) {
        match lines.last_mut() {
            Some(line) if text_width(&format!("{line} {word}"), size) <= room => {
                *line += &format!(" {word}")
            }
            _ => lines.push(word.chars().take(80).collect()),
        }
    }
    lines.truncate(MAX_CAPTION_LINES);
    lines
}

/// A caption, centred at the bottom and wrapped to fit.
pub fn caption(patch: &mut Patch, colours: Colours, text: &str, covered_foot: u32) {
    let unit = unit(patch);
    let viewport = patch.viewport();
    let size = 27.0 * unit;
    let line_height = 34.0 * unit;
    let lines = wrapped(
        text,
        size,
        f64::from(viewport.width) - 2.0 * (MARGIN + PADDING) * unit,
    );
    let Some(widest) = lines
        .iter()
        .map(|line| text_width(line, size))
        .reduce(f64::max)
    else {
        return;
    };
    let width = widest + 3.0 * PADDING * unit;
    let height = lines.len() as f64 * line_height + PADDING * unit;
    let middle = f64::from(viewport.width) / 2.0;
    let top = f64::from(viewport.height) - (1.5 * MARGIN * unit).max(covered_foot.into()) - height;
    card(
        patch,
        colours,
        Spot {
            x: middle - width / 2.0,
            y: top,
        },
        width,
        height,
    );
    let mut y = top + 9.0 * unit;
    for line in &lines {
        let x = middle - text_width(line, size) / 2.0;
        patch.text(line, Spot { x, y }, size, colours.ink);
        y += line_height;
    }
}
