//! What a move that is being aimed would change in the next moments.

use bevy::prelude::*;

use crate::sim::{self, Action, Cell, Cells, Pattern, Point, Rect, Seed};

/// On a larger board, two copies could not be run within a frame.
const MAX_CELLS: i128 = 160 * 120;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Change {
    /// It would be alive on this side, where else it would not.
    Gained(Cell),
    /// It would be empty, where else it would live.
    Lost,
}

#[derive(Clone, Copy)]
pub struct Speck {
    pub cell: Point,
    pub change: Change,
    /// When it first differs, from 0 for at once to 1 for the last moment that is looked at.
    pub lateness: f32,
}

#[derive(Resource, Default)]
pub struct Ghost {
    pub specks: Vec<Speck>,
    /// The actions and the generation that it was worked out for.
    subject: Option<(Vec<Action>, u64)>,
}

fn specks_of(
    world: &sim::World,
    area: Rect,
    actions: &[Action],
    generations: u64,
) -> Result<Vec<Speck>, sim::Error> {
    // Draws of its own, or it would give away those to come.
    let mut unaided = world.reseeded(Seed::default());
    let mut aided = unaided.clone();
    actions.iter().try_for_each(|action| aided.apply(action))?;
    let mut seen = Pattern::default();
    let mut specks = Vec::new();
    for generation in 0..generations {
        unaided.step()?;
        aided.step()?;
        for cell in area.points() {
            let next = aided.living_cell(cell);
            if next != unaided.living_cell(cell) && seen.cell(cell) == Cell::Dead {
                seen.add_cell(cell, Cell::Blue);
                specks.push(Speck {
                    cell,
                    change: if next == Cell::Dead {
                        Change::Lost
                    } else {
                        Change::Gained(next)
                    },
                    lateness: generation as f32 / generations as f32,
                });
            }
        }
    }
    Ok(specks)
}

impl Ghost {
    /// With no actions there is none.
    pub fn show(&mut self, world: &sim::World, actions: Vec<Action>, generations: u64) {
        let area = world
            .settings()
            .area()
            .filter(|area| area.area() <= MAX_CELLS && !actions.is_empty());
        let subject = area.map(|_| (actions, world.generation()));
        if subject != self.subject {
            let work_out = |(area, (actions, _)): (Rect, &(Vec<Action>, u64))| {
                specks_of(world, area, actions, generations).ok()
            };
            self.specks = area
                .zip(subject.as_ref())
                .and_then(work_out)
                .unwrap_or_default();
            self.subject = subject;
        }
    }
}
