//! The random draws are fair and show no pattern.

use super::*;
use crate::sim::kernel::{Draws, Phase, Vectors};

const TILES: i64 = 400;
const CELLS: f64 = (TILES * 4096) as f64;

/// The picks among all cells of a row of tiles.
fn picks(seed: u64, generation: u64, phase: Phase, tile_row: i64, chance: f64) -> Vec<u64> {
    let draws = Draws::new(Vectors::best(), Seed::new(seed), generation, phase);
    let of_tile = |column| {
        let mut picked = Rows::ZERO;
        draws.toggle(
            TileKey {
                column,
                row: tile_row,
            },
            Probability::clamped(chance),
            &Rows([u64::MAX; TILE]),
            TILE,
            &mut picked,
        );
        picked.0
    };
    (-TILES / 2..TILES / 2).flat_map(of_tile).collect()
}

fn assert_share(words: impl Iterator<Item = u64>, chance: f64, what: &str) {
    let count: u32 = words.map(u64::count_ones).sum();
    let deviations = (f64::from(count) - CELLS * chance) / (CELLS * chance * (1.0 - chance)).sqrt();
    assert!(
        deviations.abs() < 4.5,
        "{what}: {deviations:.1} standard deviations off"
    );
}

#[test]
fn cells_are_picked_as_often_as_asked() {
    for chance in [1.0 / 4096.0, 0.01, 0.1, 0.3, 0.5, 0.75, 0.999] {
        assert_share(
            picks(1, 1, Phase::Polarization, 0, chance).into_iter(),
            chance,
            &format!("chance {chance}"),
        );
    }
}

#[test]
fn no_pick_tells_anything_about_another() {
    for chance in [0.5, 0.3] {
        let base = picks(7, 100, Phase::Polarization, 0, chance);
        let assert_independent = |other: Vec<u64>, what: &str| {
            assert_share(
                base.iter().zip(other).map(|(a, b)| a ^ b),
                2.0 * chance * (1.0 - chance),
                what,
            );
        };
        for columns in 1..32 {
            assert_independent(
                base.iter().map(|word| word.rotate_left(columns)).collect(),
                &format!("{columns} columns apart"),
            );
        }
        for (rows, columns) in
            (1..=128).flat_map(|rows| [0, 1, 15, 32].map(|columns| (rows, columns)))
        {
            let shifted = base
                .iter()
                .cycle()
                .skip(rows)
                .take(base.len())
                .map(|word| word.rotate_left(columns));
            assert_independent(
                shifted.collect(),
                &format!("{rows} rows and {columns} columns apart"),
            );
        }
        for step in 1..=16 {
            assert_independent(
                picks(7, 100 + step, Phase::Polarization, 0, chance),
                "a later generation",
            );
            assert_independent(
                picks(7 + step, 100, Phase::Polarization, 0, chance),
                "another seed",
            );
            assert_independent(
                picks(7, 100, Phase::Polarization, step as i64, chance),
                "a lower tile",
            );
        }
        assert_independent(picks(7, 100, Phase::Revolution, 0, chance), "another phase");
    }
}
