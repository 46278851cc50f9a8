//! A cell's fate is held to the oracle.

use proptest::prelude::*;

use super::{oracle::Oracle, strategies::opening_on_any_grid};
use crate::{sim::*, testing::seeded};

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_fate_counts_the_oracles_neighbours_and_foretells_its_next_cell((opening, area) in opening_on_any_grid()) {
        let mut world = World::open(&opening).unwrap();
        let mut oracle = Oracle::new(&opening, area);
        world.step().unwrap();
        oracle.step();
        let corner = opening.settings.soup_area().top_left();
        let fates = world.fates_in(Rect::new(corner.x, corner.y, 12, 12));
        prop_assert!(!fates.is_empty());
        for fate in &fates {
            for side in [Cell::Blue, Cell::Red] {
                let count = oracle.neighbours(fate.cell).filter(|&cell| cell == side).count();
                prop_assert_eq!(fate.neighbours_of(side) as usize, count, "{:?}", fate);
            }
        }
        oracle.step();
        for fate in &fates {
            prop_assert_eq!(fate.after_revolution, oracle.cell(fate.cell), "{:?}", fate);
        }
    }
}
