//! What makes a built-in level look like a map: its chapter's landscape, edges on its roads, and houses in its towns.

use bevy_egui::egui::{Align2, Color32, Painter, StrokeKind, vec2};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::{
    app::ui::{
        fonts, icons, overlay::Overlay, projection::Projection, region::Shading, theme::colour,
    },
    game::{
        Attempt,
        campaign::{Chapter, Landscape},
        lines,
    },
    scenario::level::{Count, Goal},
    sim::{GroundName, Point, Rect},
};

// In cells.
const PLOT: i64 = 5;
/// Around a plant, which keeps it off the roads.
const CLEARING: i64 = 2;
/// One plot in so many has a plant.
const RARITY: u64 = 3;
/// A town whose goal has no such name takes one of the first three.
const TOWNS: [(&str, &str); 8] = [
    ("Village", icons::HOUSE_LINE),
    ("Church", icons::CHURCH),
    ("Fort", icons::CASTLE_TURRET),
    ("Mill", icons::WINDMILL),
    ("Farm", icons::BARN),
    ("Port", icons::ANCHOR),
    ("Hall", icons::BANK),
    ("Capital", icons::CROWN),
];
const POWDER: Color32 = Color32::from_rgb(240, 140, 70);
const ROADS: [(&str, Color32); 2] = [
    ("fuse", Color32::from_rgb(235, 190, 105)),
    ("river", Color32::from_rgb(90, 205, 215)),
];

struct Flora {
    tint: Color32,
    glyphs: [&'static str; 3],
}

impl Flora {
    fn of(landscape: Landscape) -> Self {
        use icons::{
            CACTUS, FLOWER_TULIP, GRAINS, MOUNTAINS, PLANT, SNOWFLAKE, TREE, TREE_EVERGREEN,
        };
        let ([red, green, blue], glyphs) = match landscape {
            Landscape::Meadow => ([110, 200, 110], [TREE, PLANT, FLOWER_TULIP]),
            Landscape::Farmland => ([175, 195, 80], [GRAINS, GRAINS, TREE]),
            Landscape::Crags => ([150, 160, 200], [MOUNTAINS, MOUNTAINS, TREE_EVERGREEN]),
            Landscape::Desert => ([215, 160, 110], [CACTUS, CACTUS, MOUNTAINS]),
            Landscape::Marsh => ([70, 195, 175], [GRAINS, PLANT, PLANT]),
            Landscape::Woods => ([70, 175, 110], [TREE_EVERGREEN, TREE_EVERGREEN, TREE]),
            Landscape::Snow => ([170, 210, 235], [TREE_EVERGREEN, SNOWFLAKE, MOUNTAINS]),
            Landscape::Moor => ([180, 135, 225], [PLANT, TREE, MOUNTAINS]),
            Landscape::Orchard => ([235, 160, 190], [TREE, FLOWER_TULIP, TREE]),
            Landscape::Badlands => ([225, 130, 120], [MOUNTAINS, CACTUS, MOUNTAINS]),
        };
        Self {
            tint: Color32::from_rgb(red, green, blue),
            glyphs,
        }
    }

    /// The same `seed` always gives the same plants.
    fn paint(&self, painter: &Painter, overlay: &Overlay, attempt: &Attempt, seed: u64) {
        let world = overlay.grid().world();
        let board = world.settings().soup_area();
        let projection = Projection::of(overlay.get());
        let is_open = |cell: Point| board.contains(cell) && world.terrain().at(cell).is_none();
        let wash = Shading {
            fill: self.tint.gamma_multiply(0.16),
            border: Color32::TRANSPARENT,
        };
        // It reaches past the board and under the towns, so that their corners stay square.
        let is_washed = |&cell: &Point| {
            let ground = world.terrain().name_at(cell);
            ground.is_none_or(|ground| ground == GroundName::known("town"))
        };
        let washed = board.grown(CLEARING).points().filter(is_washed);
        let on_board = painter.with_clip_rect(projection.rect_of(board));
        wash.paint(&on_board, projection, &washed.collect());

        let goals = attempt.rules().goals.iter().filter_map(|goal| goal.zone);
        let strikes = attempt.rules().strikes.and_then(|strikes| strikes.zone);
        let zones: Vec<Rect> = goals
            .chain(strikes)
            .chain(attempt.rules().lanterns().map(Point::with_neighbours))
            .map(|zone| zone.grown(CLEARING))
            .collect();
        for plot in Rect::new(0, 0, board.width / PLOT, board.height / PLOT).points() {
            let [luck, kind, across, down, ..] =
                xxh3_64_with_seed(&[plot.x as u8, plot.y as u8], seed).to_le_bytes();
            let within = |draw: u8| 1 + i64::from(draw) % (PLOT - 2);
            let cell = Point::new(PLOT * plot.x + within(across), PLOT * plot.y + within(down));
            let clearing = Rect::spanning(cell, cell).grown(CLEARING);
            if u64::from(luck).is_multiple_of(RARITY)
                && clearing.points().all(is_open)
                && !zones.iter().any(|zone| zone.contains(cell))
            {
                let room = projection.rect_of(clearing);
                painter.text(
                    room.center(),
                    Align2::CENTER_CENTER,
                    self.glyphs[usize::from(kind) % self.glyphs.len()],
                    fonts::icons((0.55 * room.width()).clamp(8.0, 48.0).round()),
                    self.tint.gamma_multiply(0.55),
                );
            }
        }
    }
}

/// The finale is won, and blue spreads over the map.
pub fn has_risen(overlay: &Overlay, attempt: &Attempt) -> bool {
    let standing = attempt.standing_at(overlay.grid().world().generation());
    attempt.chosen.is_finale() && standing.verdict.stars() > 0
}

/// A level is won before its last town has filled, so that is shown whole.
fn is_taken(overlay: &Overlay, attempt: &Attempt, town: Rect) -> bool {
    let standing = attempt.standing_at(overlay.grid().world().generation());
    let is_to_take = |goal: &Goal| {
        goal.zone == Some(town) && goal.count == Count::Blue && goal.at_least.is_some()
    };
    standing.verdict.stars() > 0
        && !attempt.chosen.is_finale()
        && attempt.rules().goals.iter().any(is_to_take)
}

pub fn tint_of(landscape: Landscape) -> Color32 {
    Flora::of(landscape).tint
}

/// Each town has the picture of its name. Those with none differ, beginning from `first`.
fn houses(painter: &Painter, overlay: &Overlay, attempt: &Attempt, first: usize) {
    let backdrop = colour(overlay.colours().backdrop);
    let lays = &overlay.grid().replay().script().opening().ground.lays;
    let towns = lays
        .iter()
        .filter(|lay| lay.ground == GroundName::known("town"));
    let spares = TOWNS[..3].iter().cycle().skip(first);
    for (area, spare) in towns.filter_map(|town| town.cover.bounds()).zip(spares) {
        let zones = &attempt.chosen.scenario.recording.direction.zones;
        let is_its = |name: &str| {
            zones
                .iter()
                .any(|zone| zone.area == area && zone.label == name)
        };
        let (_, glyph) = TOWNS.iter().find(|(name, _)| is_its(name)).unwrap_or(spare);
        let town = Projection::of(overlay.get()).rect_of(area);
        let size = (0.56 * town.size().min_elem()).clamp(8.0, 96.0).round();
        // It keeps a town in sight once all round it is blue.
        if has_risen(overlay, attempt) {
            let gold = colour(overlay.colours().accent);
            painter.rect(
                town,
                6.0,
                backdrop.gamma_multiply(0.85),
                (2.0, gold),
                StrokeKind::Outside,
            );
        }
        if is_taken(overlay, attempt, area) {
            let colours = overlay.colours();
            let fill = colour(colours.blue.towards(colours.panel, 0.3));
            painter.rect(
                town,
                4.0,
                fill,
                (2.0, colour(colours.ink)),
                StrokeKind::Outside,
            );
        }
        painter.text(
            town.center_bottom() - vec2(0.0, 0.12 * size),
            Align2::CENTER_BOTTOM,
            glyph,
            fonts::icons(size),
            colour(overlay.colours().ink).gamma_multiply(0.85),
        );
    }
}

pub fn show(painter: &Painter, overlay: &Overlay, attempt: &Attempt) {
    let Some(place) = attempt.chosen.place() else {
        return;
    };
    let Some(landscape) = Chapter::of(place).0.landscape else {
        return;
    };
    if !has_risen(overlay, attempt) {
        Flora::of(landscape).paint(painter, overlay, attempt, place as u64);
    }
    Shading::stone(overlay).paint_with_kerb(painter, overlay, &[GroundName::known("wall")]);
    let edge = |ink: Color32| Shading {
        fill: Color32::TRANSPARENT,
        border: ink.gamma_multiply(0.7),
    };
    let field = Shading {
        fill: POWDER.gamma_multiply(0.1),
        ..edge(POWDER)
    };
    field.paint_ground(painter, overlay, GroundName::known("powder"));
    for (ground, ink) in ROADS {
        // A road goes on through its doors.
        let door = (ground == "fuse").then(lines::turncoat);
        let grounds: Vec<_> = door
            .into_iter()
            .chain([GroundName::known(ground)])
            .collect();
        edge(ink).paint_with_kerb(painter, overlay, &grounds);
    }
    houses(painter, overlay, attempt, place);
}
