//! A battle's score: the sides' names, a bar of their shares, and the time that is left.

use std::cmp::Ordering;

use super::{
    Colours, Patch, Spot, Viewport,
    camera::{is_upright, safe_area, unit_of},
    hud::card,
    text::{Text, Type},
};
use crate::{
    history::{Sides, Tint, Words},
    sim::{Cell, Cells, Census, Point, Rect, World},
    words::grouped,
};

/// In words, it stands for who is ahead and by how much.
pub const VERDICT: &str = "{verdict}";
// In units of the frame.
const HEIGHT: f64 = 128.0;
const WIDEST: f64 = 800.0;
const PADDING: f64 = 16.0;
const BAR_HEIGHT: f64 = 52.0;
const CLOCK_WIDTH: f64 = 130.0;
/// From so many seconds on, the clock is large.
const LAST_SECONDS: u64 = 3;

#[derive(Clone, Debug, PartialEq)]
pub struct Scoreboard {
    pub sides: Sides,
    pub census: Census,
    /// There are none in a clip that has no finale.
    pub seconds_left: Option<u64>,
}

/// Blue's and red's. They make a hundred, and only a side that is gone has 0.
pub fn percentages(census: Census) -> [u64; 2] {
    match (census.blue, census.red) {
        (0, 0) => [0, 0],
        (0, _) => [0, 100],
        (_, 0) => [100, 0],
        (blue, _) => {
            let blue =
                ((100.0 * blue as f64 / census.population() as f64).round() as u64).clamp(1, 99);
            [blue, 100 - blue]
        }
    }
}

/// Who is ahead and by how much, and that side's colour. No verb is used, since a name can be one or many.
fn verdict(sides: &Sides, census: Census) -> (String, Tint) {
    let (winner, tint) = match census.blue.cmp(&census.red) {
        Ordering::Greater => (Cell::Blue, Tint::Blue),
        Ordering::Less => (Cell::Red, Tint::Red),
        Ordering::Equal if census.blue == 0 => return ("Nobody is left".to_owned(), Tint::Plain),
        Ordering::Equal => return ("A draw".to_owned(), Tint::Plain),
    };
    let [blue, red] = percentages(census);
    let score = if blue == red {
        format!(
            "{} to {}",
            grouped(census.blue.max(census.red)),
            grouped(census.blue.min(census.red))
        )
    } else {
        format!("{}% to {}%", blue.max(red), blue.min(red))
    };
    (format!("Winner: {}\n{score}", sides.name_of(winner)), tint)
}

/// Words as they are shown over this board, so that a card stays true when the sides or the run are changed.
pub fn filled_in(words: &Words, sides: &Sides, world: &World) -> Words {
    let mut lettering = words.lettering;
    let parts: Vec<String> = words
        .text
        .split(VERDICT)
        .map(|part| sides.named_in(part))
        .collect();
    let mut joint = String::new();
    if parts.len() > 1 {
        let (text, tint) = verdict(sides, world.census());
        joint = text;
        lettering.tint.get_or_insert(tint);
    }
    Words {
        text: parts.join(&joint),
        lettering,
    }
}

fn unit(viewport: Viewport) -> f64 {
    unit_of(viewport).max(0.35)
}

/// One line, set smaller if it would be wider than `room`.
fn fitted(text: &str, size: f64, room: f64) -> Text {
    let set = |size| Text::wrapped(text, Type::bold(size), None);
    let full = set(size);
    if full.width > room {
        set(size * room / full.width)
    } else {
        full
    }
}

impl Scoreboard {
    pub fn area(viewport: Viewport) -> Rect {
        let unit = unit(viewport);
        let width = (WIDEST * unit).min(0.9 * f64::from(viewport.width)) as i64;
        let margin = if is_upright(viewport) {
            0.0
        } else {
            22.0 * unit
        };
        Rect::new(
            (i64::from(viewport.width) - width) / 2,
            safe_area(viewport).y + margin as i64,
            width.max(1),
            (HEIGHT * unit) as i64,
        )
    }

    pub(super) fn draw(&self, patch: &mut Patch, colours: Colours) {
        let unit = unit(patch.viewport());
        let area = Self::area(patch.viewport());
        let corner = Spot::corner_of(area.top_left());
        card(
            patch,
            colours,
            corner,
            area.width as f64,
            area.height as f64,
        );
        let left = corner.x + PADDING * unit;
        let right = area.right() as f64 - PADDING * unit;
        let bar_top = area.bottom() as f64 - (PADDING + BAR_HEIGHT) * unit;
        let centred = |text: &Text, x: f64| Spot {
            x,
            y: (corner.y + bar_top - text.height) / 2.0,
        };

        let room = (right - left - CLOCK_WIDTH * unit) / 2.0;
        let [blue, red] =
            [Cell::Blue, Cell::Red].map(|side| fitted(self.sides.name_of(side), 46.0 * unit, room));
        blue.draw(patch, centred(&blue, left), colours.blue);
        red.draw(patch, centred(&red, right - red.width), colours.red);
        if let Some(seconds) = self.seconds_left {
            let (words, size, ink) = match seconds {
                0 => ("Final".to_owned(), 34.0, colours.ink),
                1..=LAST_SECONDS => (seconds.to_string(), 54.0, colours.ink),
                _ => (
                    format!("{}:{:02}", seconds / 60, seconds % 60),
                    34.0,
                    colours.panel.towards(colours.ink, 0.75),
                ),
            };
            let clock = fitted(&words, size * unit, 0.8 * CLOCK_WIDTH * unit);
            clock.draw(
                patch,
                centred(&clock, (left + right - clock.width) / 2.0),
                ink,
            );
        }
        let bar = Rect::new(
            left as i64,
            bar_top as i64,
            ((right - left) as i64).max(1),
            (BAR_HEIGHT * unit) as i64,
        );
        self.draw_bar(patch, colours, bar, unit);
    }

    fn draw_bar(&self, patch: &mut Patch, colours: Colours, bar: Rect, unit: f64) {
        let population = self.census.population();
        if population == 0 {
            return;
        }
        let front = bar.x as f64 + bar.width as f64 * self.census.blue as f64 / population as f64;
        for point in bar.points() {
            let from_front = point.x as f64 + 0.5 - front;
            let side = if from_front < 0.0 {
                colours.blue
            } else {
                colours.red
            };
            patch.blend(
                point,
                side,
                (from_front.abs() - 1.5 * unit).clamp(0.0, 1.0) as f32,
            );
        }
        // The half-way mark.
        let mark = Rect::new(
            0,
            0,
            (3.0 * unit).ceil() as i64,
            bar.height + (10.0 * unit) as i64,
        );
        for point in mark.moved(bar.centre() - mark.centre()).points() {
            patch.blend(point, colours.ink, 1.0);
        }
        let [blue, red] = percentages(self.census)
            .map(|percent| Text::wrapped(&format!("{percent}%"), Type::bold(46.0 * unit), None));
        let Spot { x: left, y: top } = Spot::corner_of(bar.top_left());
        let right = Spot::corner_of(bar.bottom_right() + Point::new(1, 1)).x;
        let inset = 10.0 * unit;
        let y = top + (bar.height as f64 - blue.height) / 2.0;
        // A figure is shown only where its own side has room for it.
        if left + inset + blue.width < front {
            blue.draw(patch, Spot { x: left + inset, y }, colours.panel);
        }
        let x = right - inset - red.width;
        if x > front {
            red.draw(patch, Spot { x, y }, colours.panel);
        }
    }
}
