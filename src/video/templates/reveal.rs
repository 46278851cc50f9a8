//! Chaos that shrinks on to a name or a logo, which then holds among fireworks. It is a real run: the chaos lives on a ground, which is
//! taken away from the outside in.

use std::sync::Arc;

use anyhow::Context;

use super::{Draft, Stage, arena, clearance::Clearance, fireworks};
use crate::{
    history::{Event, Layer, Script},
    paint,
    scenario::Figure,
    sim::{
        Action, Cell, Cells, Counts, Cover, Edges, Ground, GroundName, Groundwork, Lay, Pattern,
        Point, Probability, Settings, Size, Texture, Unpersuaded,
    },
    stencil::Tracing,
};

const SECONDS: f64 = 10.0;
/// Any faster, and the chaos would be dimmed to keep it from flashing.
const SPEED: f64 = 10.0;
/// Along the frame's shorter side.
const CELLS: u32 = 108;
const FINE_CELLS: u32 = 180;
/// A figure that would be thinner than so many cells takes the fine ones.
const LEAST_CELLS: u32 = 30;
/// Each cell's distance from the figure is kept in memory.
const MAX_CELLS: i128 = 1 << 22;
/// Of the world's sides. In an upright frame, a feed's buttons cover the right edge.
const SHARE: f64 = 0.86;
const UPRIGHT_SHARE: f64 = 0.82;
// Of the clip.
const SHRINKS_FROM: f64 = 0.05;
const SOLID_FROM: f64 = 0.56;
const MAX_STEPS: u64 = 60;

#[derive(Clone)]
pub enum Hidden {
    Words(String),
    Picture(Figure),
}

/// What is taken away in each step. It goes fast at first, and slowly once the shape can be guessed.
fn rings(clearance: &Clearance, steps: u64) -> Vec<Pattern> {
    let cells = || clearance.area().points();
    let eased = |cell: Point| clearance.at(cell).powf(0.45);
    let farthest = cells().map(eased).fold(2.0, f64::max);
    let mut rings = vec![Pattern::default(); steps as usize];
    for cell in cells().filter(|&cell| clearance.at(cell) > 0.0) {
        // The cells beside the shape go in the last step.
        let share = (farthest - eased(cell)) / (farthest - 1.0);
        rings[(share * (steps - 1) as f64) as usize].add_cell(cell, Cell::Blue);
    }
    rings
}

fn figure_of(hidden: &Hidden, frame: Size) -> anyhow::Result<Figure> {
    let is_upright = frame.height > frame.width;
    let share = if is_upright { UPRIGHT_SHARE } else { SHARE };
    Ok(match hidden {
        Hidden::Picture(figure) => Figure {
            share,
            ..figure.clone()
        },
        Hidden::Words(words) => {
            let stacked = words.split_whitespace().collect::<Vec<_>>().join("\n");
            let words = if is_upright { &stacked } else { words };
            Figure {
                stencil: Arc::new(paint::lettering(words)?),
                tracing: Tracing::default(),
                share,
                ground: None,
            }
        }
    })
}

/// All of it lives. Its sides shift, unless the picture has given them.
fn solid(world: Settings, figure: &Figure) -> Ground {
    let shifts = !figure.tracing.takes_sides;
    let settings = Settings {
        rule: "B012345678/S012345678".parse().expect("it is a rule"),
        persuasion: if shifts {
            Counts::of(&[3, 6, 7, 8])
        } else {
            Counts::of(&[])
        },
        polarization: if shifts {
            "0.016".parse().expect("it is a chance")
        } else {
            Probability::NEVER
        },
        unpersuaded: Unpersuaded::Stays,
        ..arena::settings(world.size)
    };
    Ground {
        texture: Texture::Stars,
        ..Ground::default()
    }
    .ruled_by(&settings)
}

pub fn make(draft: &mut Draft<'_>) -> anyhow::Result<()> {
    let brief = draft.brief;
    let hidden = brief
        .hidden
        .as_ref()
        .context("a reveal needs words or a picture")?;
    let figure = figure_of(hidden, brief.viewport)?;
    let coarse = figure.stencil.size_in(brief.own_size(CELLS));
    let is_fine =
        matches!(hidden, Hidden::Picture(_)) || coarse.width.min(coarse.height) < LEAST_CELLS;
    let own = arena::settings(brief.own_size(if is_fine { FINE_CELLS } else { CELLS }));
    let given = draft.recording.script.opening().settings;
    let chaos = match brief.stage {
        Stage::Given if given.area().is_some() => given,
        Stage::Given => Settings {
            size: own.size,
            edges: own.edges,
            ..given
        },
        Stage::Own { .. } => own,
    };
    let size = chaos.size;
    anyhow::ensure!(
        size.rect().area() <= MAX_CELLS,
        "a reveal's world passes the limit of 2048x2048 cells"
    );
    let world = Settings {
        rule: fireworks::SKY_RULE.parse().expect("it is a rule"),
        edges: Edges::Dead,
        ..chaos
    };
    let shape = figure.cells_in(&world)?;

    let seconds = draft.time(SECONDS, 0.0, SPEED);
    let generations = draft.generations_in(seconds);
    let [first, last] = [SHRINKS_FROM, SOLID_FROM]
        .map(|share| arena::FIRST_SHOWN + (share * generations as f64) as u64);
    let steps = (last - first).clamp(1, MAX_STEPS);
    let [chaos_name, solid_name] = ["chaos", "revealed"].map(GroundName::known);
    let seed = brief.seed.unwrap_or(brief.first_guess);
    let clearance = Clearance::around(&shape, size);
    let mut opening = arena::soup(world, seed);
    opening.ground = Groundwork {
        defined: [
            (
                chaos_name,
                Ground {
                    texture: Texture::Stars,
                    ..Ground::default()
                }
                .ruled_by(&chaos),
            ),
            (solid_name, solid(world, &figure)),
        ]
        .into(),
        lays: vec![Lay::new(chaos_name, Cover::Area(size.rect()))],
    };
    let mut events = Vec::new();
    for (step, ring) in (0..)
        .zip(rings(&clearance, steps))
        .filter(|(_, ring)| ring.tile_count() > 0)
    {
        events.push(Event {
            generation: first + (last - first) * step / steps,
            action: Action::Lay(Lay::new(GroundName::open(), Cover::of(ring))),
        });
    }
    let solid = Action::Lay(Lay::new(
        solid_name,
        Cover::of(shape.clone().on_side(Cell::Blue)),
    ));
    let own_sides = figure.tracing.takes_sides.then(|| Action::Stamp {
        pattern: Arc::new(shape),
        at: Point::default(),
    });
    events.extend([solid].into_iter().chain(own_sides).map(|action| Event {
        generation: last,
        action,
    }));
    let end = arena::FIRST_SHOWN + generations;
    events.extend(fireworks::events(&clearance, last..end, seed));

    draft.play_instead(Script::new(opening, events), end);
    draft.direction().is_upright = true;
    draft.direction().zones.clear();
    draft.show(arena::FIRST_SHOWN, generations, &[Layer::Captions]);
    draft.plan().finale = Some(last);
    draft.ask("What is\nhiding here?".to_owned());
    Ok(())
}
