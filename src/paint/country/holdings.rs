//! Whose land each cell lies in, and the colour that this gives it.

use std::ops::Range;

use super::plane::Plane;
use crate::{
    paint::{Colours, Rgb, field::Field, levels::index},
    sim::{Point, Rect},
};

/// The holding of land that is nobody's. Blue's is more, and red's less.
pub const NEUTRAL: u8 = 128;
/// So that a few cells in empty land hold none of it. On a crowded board a thin patch is only chance, and this counts less.
const EMPTINESS: f32 = 0.3;
const LEAST_EMPTINESS: f32 = 0.05;
/// The shares of living cells from which a board begins to be crowded, and at which it is.
const CROWDING: Range<f32> = 0.25..0.4;
/// The leads at which a side's border begins, and at which it gives way to its land.
const BORDER: f32 = 0.17;
const INLAND: f32 = 0.36;
/// The share of a side's colour in its land.
const STAIN: f32 = 0.84;

/// For each cell of the board, row by row. It follows the levels that are shown, so it fades as the cells do.
pub fn of(field: &Field, board: Rect) -> Vec<u8> {
    let area = field.area.filter(|_| field.zoom == 0);
    let cells = field.cells();
    let [blue, red] = [&cells.blue, &cells.red].map(|levels| {
        let level = |cell: Point| match area {
            Some(area) if area.contains(cell) => f32::from(levels[index(area, cell)]) / 255.0,
            _ => 0.0,
        };
        Plane::of(board, level).blurred(0.25, 3)
    });
    let density = blue.values().iter().chain(red.values()).sum::<f32>() / board.area() as f32;
    let crowding = ((density - CROWDING.start) / (CROWDING.end - CROWDING.start)).clamp(0.0, 1.0);
    let emptiness = EMPTINESS + (LEAST_EMPTINESS - EMPTINESS) * crowding;
    let holding = |(blue, red): (&f32, &f32)| {
        let lead = (blue - red) / (blue + red + emptiness);
        (f32::from(NEUTRAL) + 127.0 * lead + 0.5) as u8
    };
    blue.values()
        .iter()
        .zip(red.values())
        .map(holding)
        .collect()
}

/// For each holding, a colour and how much of it covers the land.
pub fn stains(colours: Colours) -> Vec<[u8; 4]> {
    let stain = |holding: u8| {
        let lead = (f32::from(holding) - f32::from(NEUTRAL)) / 127.0;
        let side = if lead > 0.0 {
            colours.blue
        } else {
            colours.red
        };
        let past = |from: f32, width: f32| ((lead.abs() - from) / width + 0.5).clamp(0.0, 1.0);
        let (border, inland) = (past(BORDER, 0.05), past(INLAND, 0.06));
        let land = side.towards(colours.dead, 0.08 + 0.2 * past(0.52, 0.3));
        let [red, green, blue] = side.towards(Rgb::WHITE, 0.42).towards(land, inland).0;
        let cover = border * (0.95 + (STAIN - 0.95) * inland);
        [red, green, blue, (255.0 * cover) as u8]
    };
    (0..=u8::MAX).map(stain).collect()
}
