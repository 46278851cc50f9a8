//! MAP rules, Wolfram's, and B0 on the plane.

use base64::{Engine, engine::general_purpose::STANDARD_NO_PAD};
use proptest::prelude::*;

use super::{agreement::assert_agrees, strategies::*, *};
use crate::testing::{seeded, world};

fn map_rule() -> impl Strategy<Value = Rule> {
    prop::collection::vec(any::<u8>(), 64).prop_map(|table| {
        format!("MAP{}", STANDARD_NO_PAD.encode(table))
            .parse()
            .unwrap()
    })
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn map_rules_match_the_oracle(mut opening in opening(60, 20), rule in map_rule(), decay in 0..3u8) {
        opening.settings.rule = Rule { decay, ..rule };
        opening.settings.size.height = opening.settings.size.height.min(130);
        assert_agrees(&opening, opening.settings.size.rect(), 4);
    }

    /// A torus runs the rule literally, and is too large here for anything to come round.
    #[test]
    fn the_plane_shows_the_cells_that_differ_from_the_background(rule in prop_oneof![map_rule(), one_plane_rule()]) {
        let speck = Start::Cells { pattern: picture("B.BB/.BB./BB.B"), at: Point::new(62, 62) };
        let [mut plane, mut torus] = [Edges::Infinite, Edges::Wrap].map(|edges| {
            let mut opening = Preset::Conway.opening(Seed::new(1));
            opening.settings = Settings { rule, edges, size: Size { width: 100, height: 100 }, ..opening.settings };
            World::open(&Opening { start: speck.clone(), ..opening }).unwrap()
        });
        // A background that survives has always been alive.
        if rule.birth.contains(0) && !rule.blinks() {
            let cover = Cover::of(torus.to_pattern());
            torus.apply(&Action::Paint { cover: Cover::Area(Rect::new(0, 0, 100, 100)), state: Cell::Blue }).unwrap();
            torus.apply(&Action::Paint { cover, state: Cell::Dead }).unwrap();
        }
        for _ in 0..9 {
            run(&mut plane, 1);
            run(&mut torus, 1);
            let background = torus.cell(Point::default());
            for cell in Rect::new(45, 45, 40, 40).points() {
                prop_assert_eq!(plane.cell(cell) != Cell::Dead, torus.cell(cell) != background);
            }
        }
    }
}

#[test]
fn a_map_of_fewer_neighbours_is_the_rule_that_it_spells() {
    for (map, rule) in [
        (
            "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA",
            "B3/S23",
        ),
        ("MAPFgFoF2gXgH5oF4B+gH4A6A", "B2/S34H"),
        ("MAPb56eaA", "B13/S012V"),
    ] {
        let [by_map, by_counts] = [map, rule].map(|rule| {
            let mut soup = world(&format!("preset = 'conway'\nrule = '{rule}'"));
            soup.advance(64, &mut || true).unwrap();
            let left = 64 - soup.generation();
            run(&mut soup, left);
            soup.hash()
        });
        assert_eq!(by_map, by_counts, "{rule}");
    }
}

#[test]
fn wolframs_rule_30_grows_its_triangle_downwards() {
    let mut seed = world("preset = 'conway'\nrule = 'W30'\ncells = 'B'\nposition = [3, 0]");
    run(&mut seed, 3);
    assert!(seed.to_pattern() == *picture("...B/..BBB/.BB..B/BB.BBBB"));
}
