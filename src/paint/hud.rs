//! What a video says in words and figures: the counts, the chart and captions.

use tiny_skia::{LineCap, LineJoin, PathBuilder, Stroke, Transform};

use super::{Frame, Look, Spot};
use crate::{history::Sample, sim::Census, words::grouped};

const MARGIN: f64 = 20.0;
const CARD_WIDTH: f64 = 200.0;
const PADDING: f64 = 12.0;
const MAX_CAPTION_LINES: usize = 6;

/// Text never shrinks below what can be read, even in a small GIF.
fn unit(frame: &Frame) -> f64 {
    frame.unit().max(0.7)
}

pub(super) fn card(frame: &mut Frame, look: &Look, at: Spot, width: f64, height: f64) {
    let radius = 8.0 * unit(frame);
    let inner = [
        at.x + radius,
        at.y + radius,
        width - 2.0 * radius,
        height - 2.0 * radius,
    ]
    .map(|length| length as f32);
    for point in crate::sim::Rect::new(
        at.x as i64,
        at.y as i64,
        width as i64 + 1,
        height as i64 + 1,
    )
    .points()
    {
        let beyond = |place: i64, start: f32, length: f32| {
            (start - place as f32 - 0.5)
                .max(place as f32 + 0.5 - start - length)
                .max(0.0)
        };
        let (dx, dy) = (
            beyond(point.x, inner[0], inner[2]),
            beyond(point.y, inner[1], inner[3]),
        );
        let cover = (radius as f32 + 0.5 - (dx * dx + dy * dy).sqrt()).clamp(0.0, 1.0);
        frame.blend(point.x, point.y, look.colours().panel, 0.9 * cover);
    }
}

/// The generation and each side's count, at the top left.
pub fn counts(frame: &mut Frame, look: &Look, generation: u64, census: Census) {
    let (unit, colours) = (unit(frame), look.colours());
    let (size, line) = (19.0 * unit, 25.0 * unit);
    card(
        frame,
        look,
        Spot {
            x: MARGIN * unit,
            y: MARGIN * unit,
        },
        CARD_WIDTH * unit,
        3.0 * line + 1.5 * PADDING * unit,
    );
    let rows = [
        ("Generation", generation, colours.ink),
        ("Blue", census.blue, colours.blue),
        ("Red", census.red, colours.red),
    ];
    for (row, (label, number, colour)) in (0..).zip(rows) {
        let (y, number) = (
            (MARGIN + PADDING) * unit + f64::from(row) * line,
            grouped(number),
        );
        frame.text(
            label,
            Spot {
                x: (MARGIN + PADDING) * unit,
                y,
            },
            size,
            colour,
        );
        frame.text(
            &number,
            Spot {
                x: (MARGIN + CARD_WIDTH - PADDING) * unit - Frame::text_width(&number, size),
                y,
            },
            size,
            colour,
        );
    }
}

/// Each side's count over time, at the top right.
pub fn chart(frame: &mut Frame, look: &Look, samples: &[Sample]) {
    let (unit, colours) = (unit(frame), look.colours());
    let (width, height) = (CARD_WIDTH * unit, 93.0 * unit);
    let at = Spot {
        x: f64::from(frame.viewport().width) - MARGIN * unit - width,
        y: MARGIN * unit,
    };
    card(frame, look, at, width, height);
    frame.text(
        "Population",
        Spot {
            x: at.x + PADDING * unit,
            y: at.y + 6.0 * unit,
        },
        14.0 * unit,
        colours.ink,
    );
    let [first, .., last] = samples else { return };
    let most = samples
        .iter()
        .map(|sample| sample.census.blue.max(sample.census.red))
        .max()
        .unwrap_or(0)
        .max(1);
    for colour in [colours.red, colours.blue] {
        let count = |census: Census| {
            if colour == colours.red {
                census.red
            } else {
                census.blue
            }
        };
        let mut path = PathBuilder::new();
        for sample in samples {
            let along = (sample.generation - first.generation) as f64
                / (last.generation - first.generation) as f64;
            let x = at.x + PADDING * unit + along * (width - 2.0 * PADDING * unit);
            let y = at.y + height
                - PADDING * unit
                - count(sample.census) as f64 / most as f64 * (height - 3.2 * PADDING * unit);
            if path.is_empty() {
                path.move_to(x as f32, y as f32)
            } else {
                path.line_to(x as f32, y as f32)
            }
        }
        let Some(path) = path.finish() else { continue };
        let stroke = Stroke {
            width: 1.6 * unit as f32,
            line_cap: LineCap::Round,
            line_join: LineJoin::Round,
            ..Stroke::default()
        };
        frame.draw(colour, 1.0, |pixmap, paint| {
            pixmap.stroke_path(&path, paint, &stroke, Transform::identity(), None)
        });
    }
}

/// A caption, centred at the bottom and wrapped to fit.
pub fn caption(frame: &mut Frame, look: &Look, text: &str) {
    let (unit, viewport) = (unit(frame), frame.viewport());
    let (size, line_height) = (27.0 * unit, 34.0 * unit);
    let room = f64::from(viewport.width) - 2.0 * (MARGIN + PADDING) * unit;
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace().take(200) {
        match lines.last_mut() {
            Some(line) if Frame::text_width(&format!("{line} {word}"), size) <= room => {
                *line += &format!(" {word}")
            }
            _ => lines.push(word.chars().take(80).collect()),
        }
    }
    lines.truncate(MAX_CAPTION_LINES);
    let Some(widest) = lines
        .iter()
        .map(|line| Frame::text_width(line, size))
        .reduce(f64::max)
    else {
        return;
    };
    let (width, height) = (
        widest + 3.0 * PADDING * unit,
        lines.len() as f64 * line_height + PADDING * unit,
    );
    let (middle, top) = (
        f64::from(viewport.width) / 2.0,
        f64::from(viewport.height) - 1.5 * MARGIN * unit - height,
    );
    card(
        frame,
        look,
        Spot {
            x: middle - width / 2.0,
            y: top,
        },
        width,
        height,
    );
    for (row, line) in (0..).zip(&lines) {
        let at = Spot {
            x: middle - Frame::text_width(line, size) / 2.0,
            y: top + 9.0 * unit + f64::from(row) * line_height,
        };
        frame.text(line, at, size, look.colours().ink);
    }
}
