//! The loop's own world: a blue and a red spiral, which repeat exactly. Each curls up from the loose end of a wave.

use super::arena;
use crate::{
    history::{Event, Script},
    sim::{
        Action, Cell, Counts, Cover, Edges, EvenBirth, Opening, Point, Probability, Rect, Seed,
        Settings, Size, Start, Unpersuaded,
    },
};

/// Along the shorter side.
pub const CELLS: u32 = 108;
/// At 30 frames a second, a front then moves in every other frame, and is never caught half grown.
pub const SPEED: f64 = 15.0;
/// Nine of their turns.
pub const SECONDS: f64 = 9.6;
/// Its spirals are round, and their cores stay in place.
const RULE: &str = "R3,C8,M1,S9..13,B7..37,NC";
/// How far a wave reaches in from its edge, as a share of the longer side.
const WAVE_LENGTH: f64 = 0.28;
const WAVE_WIDTH: i64 = 4;
/// A bar sends a wave to either side. One of them is wiped out at this generation.
const WIPED_AT: u64 = 3;

pub fn script(size: Size, seed: Seed) -> Script {
    let long = i64::from(size.width.max(size.height));
    let middle = i64::from(size.width.min(size.height)) / 2;
    // These are blue's, on a wide board.
    let bar = Rect::new(
        0,
        middle - WAVE_WIDTH,
        (WAVE_LENGTH * long as f64).ceil() as i64,
        WAVE_WIDTH,
    );
    let wiped = Rect::new(
        0,
        middle - WAVE_WIDTH / 2,
        (long / 2).max(1),
        middle + WAVE_WIDTH / 2,
    );

    let paint = |generation, area: Rect, side, state| {
        let place = |cell: Point| {
            let cell = if size.height > size.width {
                Point::new(cell.y, cell.x)
            } else {
                cell
            };
            if side == Cell::Red {
                size.rect().bottom_right() - cell
            } else {
                cell
            }
        };
        let cover = Cover::Area(Rect::spanning(
            place(area.top_left()),
            place(area.bottom_right()),
        ));
        Event {
            generation,
            action: Action::Paint { cover, state },
        }
    };
    let sides = [Cell::Blue, Cell::Red];
    let bars = sides.map(|side| paint(0, bar, side, side));
    let wipes = sides.map(|side| paint(WIPED_AT, wiped, side, Cell::Dead));
    let settings = Settings {
        rule: RULE.parse().expect("it is a rule"),
        edges: Edges::Dead,
        persuasion: Counts::NONE,
        unpersuaded: Unpersuaded::Stays,
        even_birth: EvenBirth::Blue,
        polarization: Probability::NEVER,
        ..arena::settings(size)
    };
    let opening = Opening {
        start: Start::Empty,
        ..arena::soup(settings, seed)
    };
    Script::new(opening, bars.into_iter().chain(wipes))
}
