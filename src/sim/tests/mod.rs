//! The fast model against a plain one, and against figures known from elsewhere.

mod agreement;
mod draws;
mod fates;
mod ground;
mod leaps;
mod maps;
mod oracle;
mod reach;
mod reference;
mod strategies;

use std::sync::Arc;

use super::*;

/// Cells drawn as rows of `.`, `B` and `R`, joined by `/`.
fn picture(rows: &str) -> Arc<Pattern> {
    let mut pattern = Pattern::default();
    for (y, row) in (0..).zip(rows.split('/')) {
        for (x, letter) in (0..).zip(row.chars()).filter(|&(_, letter)| letter != '.') {
            pattern.add_cell(
                Point::new(x, y),
                if letter == 'R' { Cell::Red } else { Cell::Blue },
            );
        }
    }
    Arc::new(pattern)
}

fn on_the_plane(rows: &str) -> World {
    let start = Start::Cells {
        pattern: picture(rows),
        at: Point::default(),
    };
    World::open(&Opening {
        start,
        ..Preset::Conway.opening(Seed::new(0))
    })
    .unwrap()
}

fn run(world: &mut World, generations: u64) {
    for _ in 0..generations {
        world.step().unwrap();
    }
}
