//! What a video says in words and figures: the counts, the chart and labels.

use tiny_skia::{LineCap, LineJoin, PathBuilder, Stroke};

use super::{
    Colours, Patch, Spot, Viewport,
    camera::{safe_area, unit_of},
    text::{Text, Type},
};
use crate::{
    history::{Sample, Sides},
    sim::{Cell, Census, Rect},
    words::grouped,
};

const MARGIN: f64 = 20.0;
const CARD_WIDTH: f64 = 200.0;
const LINE_HEIGHT: f64 = 25.0;
const PADDING: f64 = 12.0;
/// Of a side's count. The generation has a longer label, and room for five fewer.
const LETTERS_THAT_FIT: f64 = 11.0;
const DIGIT_WIDTH: f64 = 11.0;

/// Text never shrinks below what can be read, even in a small GIF.
fn unit(viewport: Viewport) -> f64 {
    unit_of(viewport).max(0.7)
}

/// Where a card lies, in pixels.
#[derive(Clone, Copy)]
pub struct Place {
    pub corner: Spot,
    pub size: Spot,
}

impl Place {
    /// A card along the top of a frame.
    fn at_top(viewport: Viewport, x: f64, size: Spot) -> Self {
        let y = safe_area(viewport).y as f64 + MARGIN * unit(viewport);
        Self {
            corner: Spot { x, y },
            size,
        }
    }

    pub fn area(self) -> Rect {
        Rect::spanning(self.corner.cell(), self.corner.cell() + self.size.cell())
    }

    fn draw(self, patch: &mut Patch, colours: Colours) {
        card(patch, colours, self.corner, self.size.x, self.size.y);
    }
}

pub fn card(patch: &mut Patch, colours: Colours, at: Spot, width: f64, height: f64) {
    let radius = 8.0 * unit(patch.viewport());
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

pub fn counts_place(viewport: Viewport, sample: &Sample, sides: &Sides) -> Place {
    let unit = unit(viewport);
    // It widens a digit at a time, so that it does not tremble with their shapes.
    let letters = |number: u64| grouped(number).len() as f64;
    let name = [Cell::Blue, Cell::Red]
        .map(|side| sides.name_of(side).chars().count())
        .into_iter()
        .fold(4, usize::max);
    let longest = (letters(sample.generation) + 5.0)
        .max(letters(sample.census.blue.max(sample.census.red)) + (name - 4) as f64);
    let size = Spot {
        x: (CARD_WIDTH + DIGIT_WIDTH * (longest - LETTERS_THAT_FIT).max(0.0)) * unit,
        y: (3.0 * LINE_HEIGHT + 1.5 * PADDING) * unit,
    };
    Place::at_top(viewport, MARGIN * unit, size)
}

/// The generation and each side's count, at the top left.
pub fn counts(patch: &mut Patch, colours: Colours, sample: &Sample, sides: &Sides) {
    let unit = unit(patch.viewport());
    let size = 19.0 * unit;
    let place = counts_place(patch.viewport(), sample, sides);
    place.draw(patch, colours);
    let left = place.corner.x + PADDING * unit;
    let right = place.corner.x + place.size.x - PADDING * unit;
    let mut y = place.corner.y + PADDING * unit;
    for (label, number, colour) in [
        ("Generation", sample.generation, colours.ink),
        (sides.name_of(Cell::Blue), sample.census.blue, colours.blue),
        (sides.name_of(Cell::Red), sample.census.red, colours.red),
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
        y += LINE_HEIGHT * unit;
    }
}

pub fn chart_place(viewport: Viewport) -> Place {
    let unit = unit(viewport);
    let size = Spot {
        x: CARD_WIDTH * unit,
        y: 93.0 * unit,
    };
    Place::at_top(
        viewport,
        f64::from(viewport.width) - MARGIN * unit - size.x,
        size,
    )
}

/// Each side's count over time, at the top right.
pub fn chart(patch: &mut Patch, colours: Colours, samples: &[Sample]) {
    let unit = unit(patch.viewport());
    let padding = PADDING * unit;
    let place = chart_place(patch.viewport());
    place.draw(patch, colours);
    let at = place.corner;
    let Spot {
        x: width,
        y: height,
    } = place.size;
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

fn headline_text(viewport: Viewport, text: &str) -> Text {
    Text::line(text, 24.0 * unit(viewport))
}

pub fn headline_place(viewport: Viewport, text: &str) -> Place {
    let unit = unit(viewport);
    let size = Spot {
        x: headline_text(viewport, text).width + 3.0 * PADDING * unit,
        y: 38.0 * unit,
    };
    Place::at_top(viewport, (f64::from(viewport.width) - size.x) / 2.0, size)
}

/// One line, centred at the top.
pub fn headline(patch: &mut Patch, colours: Colours, text: &str) {
    let viewport = patch.viewport();
    let place = headline_place(viewport, text);
    place.draw(patch, colours);
    let start = Spot {
        x: place.corner.x + 1.5 * PADDING * unit(viewport),
        y: place.corner.y + 7.0 * unit(viewport),
    };
    headline_text(viewport, text).draw(patch, start, colours.ink);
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

impl Label {
    fn unit(&self) -> f64 {
        self.unit.max(0.55)
    }

    fn set(&self, pane: Viewport) -> Text {
        let room = f64::from(pane.width) - 4.0 * PADDING * self.unit();
        Text::wrapped(&self.text, Type::bold(40.0 * self.unit()), Some(room))
    }

    pub fn place(&self, pane: Viewport) -> Place {
        let padding = PADDING * self.unit();
        let text = self.set(pane);
        let size = Spot {
            x: text.width + 3.0 * padding,
            y: text.height + 2.0 * padding,
        };
        let corner = Spot {
            x: (f64::from(pane.width) - size.x) / 2.0,
            y: self.top + padding,
        };
        Place { corner, size }
    }
}

/// At the top of a pane, over a bar that shows how the sides stand.
pub fn label(patch: &mut Patch, colours: Colours, label: &Label) {
    let unit = label.unit();
    let padding = PADDING * unit;
    let text = label.set(patch.viewport());
    let place = label.place(patch.viewport());
    place.draw(patch, colours);
    let corner = place.corner;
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
