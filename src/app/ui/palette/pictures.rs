//! A tiny world for each ink, which shows what it does.

use std::sync::Arc;

use bevy_egui::{
    egui,
    egui::{Context, TextureHandle, TextureOptions},
};
use rustc_hash::FxHashMap;

use crate::{
    app::{
        command::Ink,
        tools::Tools,
        ui::{memory, overlay::Overlay, widgets},
    },
    history::Look,
    paint::{Camera, Compositor, Pace, Scene, Viewport},
    sim::{
        Cell, Counts, Cover, Edges, Fixed, Ground, Lay, Opening, Pattern, Point, Preset, Rect,
        Seed, Size, Start, World,
    },
};

const BOARD: Size = Size {
    width: 12,
    height: 8,
};
pub const ASPECT: f32 = BOARD.width as f32 / BOARD.height as f32;
const PIXELS_A_CELL: u32 = 10;
/// Three times a second is as often as a cell may flash.
const SECONDS_A_GENERATION: f64 = 1.0 / 6.0;
/// Then it begins again, so that the bare ground is seen too.
const GENERATIONS: u64 = 18;
/// What a picture that does not move shows.
const STILL_GENERATION: u64 = 3;
const MOST_PICTURES_A_FRAME: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Motion {
    Live,
    Still,
}

/// All that a picture follows from.
#[derive(Clone, Copy, PartialEq)]
struct Sitting {
    ground: Option<Ground>,
    look: Look,
    generation: u64,
}

#[derive(Clone)]
struct Picture {
    sitting: Sitting,
    texture: TextureHandle,
}

#[derive(Clone, Default)]
struct Pictures {
    by_ink: FxHashMap<(Ink, Motion), Picture>,
    pass: u64,
    painted_in_pass: usize,
}

fn cells(rows: &str) -> Pattern {
    let mut cells = Pattern::default();
    for (y, row) in (0..).zip(rows.split('/')) {
        let state = |letter| match letter {
            'B' => Cell::Blue,
            'R' => Cell::Red,
            _ => Cell::Dead,
        };
        cells.add_row(y, &row.chars().map(state).collect::<Vec<_>>());
    }
    cells
}

fn sample(ink: Ink, ground: Option<Ground>) -> Opening {
    let mut opening = Preset::Immigration.opening(Seed::default());
    opening.settings.size = BOARD;
    opening.settings.edges = Edges::Wrap;
    let mut start = match ink {
        Ink::Blue => cells("//.....B/....BBB/....B.B"),
        Ink::Red => cells("//.....R/....RRR/....R.R"),
        Ink::Eraser | Ink::Ground(_) => Pattern::default(),
    };
    if let (Ink::Ground(name), Some(ground)) = (ink, ground) {
        let is_spring = matches!(ground.fixed, Some(Fixed::Blue | Fixed::Red));
        let area = if is_spring {
            Rect::new(4, 2, 4, 4)
        } else {
            BOARD.rect()
        };
        if !is_spring {
            start = cells("//.BB/BB.B/.RRR/.R.R");
            // Under a ground with no rule of its own, cells stay, so that its polarization can be seen.
            opening.settings.rule.birth = Counts::NONE;
            opening.settings.rule.survival = Counts::of(&[0, 1, 2, 3, 4, 5, 6, 7, 8]);
        }
        if !ground.flows {
            opening.settings.edges = Edges::Dead;
        }
        opening.ground.defined.insert(name, ground);
        opening.ground.lays.push(Lay::new(name, Cover::Area(area)));
    }
    opening.start = Start::Cells {
        pattern: Arc::new(start),
        at: Point::default(),
    };
    opening
}

fn paint(ink: Ink, sitting: Sitting) -> Option<egui::ColorImage> {
    let mut world = World::open(&sample(ink, sitting.ground)).ok()?;
    (0..sitting.generation)
        .try_for_each(|_| world.step())
        .ok()?;
    let viewport = Viewport {
        width: BOARD.width * PIXELS_A_CELL,
        height: BOARD.height * PIXELS_A_CELL,
    };
    let scene = Scene::new(
        &world,
        Camera::filling(BOARD.rect(), viewport),
        viewport,
        sitting.look,
    );
    Some(widgets::image(&Compositor::default().compose(
        &world,
        &scene,
        Pace::INSTANT,
    )))
}

/// Only a few are painted in each frame, so one may be a little late.
pub fn texture(
    context: &Context,
    overlay: &Overlay,
    ink: Ink,
    motion: Motion,
) -> Option<TextureHandle> {
    let look = overlay.look();
    let is_moving = motion == Motion::Live && !look.calm && !look.reduced_motion;
    let sitting = Sitting {
        ground: match ink {
            Ink::Ground(name) => overlay
                .get::<Tools>()
                .find_ground(overlay.grid().world(), name),
            _ => None,
        },
        look,
        generation: if is_moving {
            (overlay.now() / SECONDS_A_GENERATION) as u64 % GENERATIONS
        } else {
            STILL_GENERATION
        },
    };
    memory::remembering(context, "inks", |pictures: &mut Pictures| {
        if std::mem::replace(&mut pictures.pass, context.cumulative_pass_nr()) != pictures.pass {
            pictures.painted_in_pass = 0;
        }
        let known = pictures.by_ink.get(&(ink, motion));
        let is_stale = known.is_none_or(|picture| picture.sitting != sitting);
        // On a slow machine every picture is stale in every frame, and those at the end must still get their turn.
        let lag = known.map_or(GENERATIONS, |picture| {
            (sitting.generation + GENERATIONS - picture.sitting.generation) % GENERATIONS
        });
        if is_stale && (pictures.painted_in_pass < MOST_PICTURES_A_FRAME || lag > 2) {
            pictures.painted_in_pass += 1;
            let texture = context.load_texture("ink", paint(ink, sitting)?, TextureOptions::LINEAR);
            pictures
                .by_ink
                .insert((ink, motion), Picture { sitting, texture });
        } else if is_stale {
            context.request_repaint();
        }
        Some(pictures.by_ink.get(&(ink, motion))?.texture.clone())
    })
}
