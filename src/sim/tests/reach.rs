//! Rules of a longer reach give the oracle's board.

use proptest::{prelude::*, sample::select};

use super::{agreement::assert_agrees, strategies::*, *};
use crate::testing::{seeded, world};

/// Its bands are drawn as shares of the cells in range, round those that keep a soup busy.
fn rule(ranges: impl Strategy<Value = u16>) -> impl Strategy<Value = Rule> {
    let band = || {
        (
            prop_oneof![1 => Just(0.0), 1 => 0.0..0.05, 6 => 0.05..0.5],
            0.0..0.5,
        )
    };
    let decay = prop_oneof![4 => Just(0), 2 => 1..5u8, 1 => Just(Rule::LONGEST_DECAY)];
    (
        ranges,
        select(Outline::ALL),
        any::<bool>(),
        [band(), band()],
        decay,
    )
        .prop_map(|(range, outline, counts_itself, bands, decay)| {
            let none = Band { least: 0, most: 0 };
            let reach = Reach {
                range,
                outline,
                counts_itself,
                survival: none,
                birth: none,
            };
            let count = |share: f64| (share * f64::from(reach.size())) as u32;
            let [survival, birth] = bands.map(|(least, width)| Band {
                least: count(least),
                most: count(least + width),
            });
            Rule::of_reach(
                Reach {
                    survival,
                    birth,
                    ..reach
                },
                decay,
            )
        })
}

fn finite(mut opening: Opening, rule: Rule, longest_side: u32) -> Opening {
    let settings = &mut opening.settings;
    let least = if settings.edges == Edges::Wrap {
        2 * u32::from(rule.range())
    } else {
        1
    };
    settings.rule = rule;
    settings.size.width = settings.size.width.min(longest_side).max(least);
    settings.size.height = settings.size.height.min(longest_side).max(least);
    opening
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn finite_worlds_match_the_oracle(opening in opening(100, 30), rule in rule(1..6u16)) {
        let opening = finite(opening, rule, 140);
        assert_agrees(&opening, opening.settings.size.rect(), 4);
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn the_plane_matches_the_oracle(mut opening in opening(60, 12), rule in rule(1..5u16)) {
        prop_assume!(!rule.birth.contains(0));
        opening.settings = Settings { rule, edges: Edges::Infinite, ..opening.settings };
        assert_agrees(&opening, Rect::new(-90, -90, 180, 180), 4);
    }

    /// These need the wider counts.
    #[test]
    fn long_ranges_match_the_oracle(opening in opening(20, 9), rule in rule(select(&[39, 50, 130][..]))) {
        let mut opening = opening;
        opening.settings.edges = Edges::Dead;
        // The world is far smaller than the range, so the bands are brought within what it holds.
        let reach = rule.reach().unwrap();
        let shrunk = |Band { least, most }| Band { least: least * 200 / reach.size(), most: most * 200 / reach.size() };
        let rule = Rule::of_reach(Reach { birth: shrunk(reach.birth), survival: shrunk(reach.survival), ..reach }, rule.decay);
        let opening = finite(opening, rule, 14);
        assert_agrees(&opening, opening.settings.size.rect(), 2);
    }
}

#[test]
fn a_count_past_sixteen_bits_is_exact() {
    // Only the cells whose whole square of 301 lies within the block have all 90,601 in range.
    let mut block =
        world("preset = 'conway'\nsize = '310x305'\ndensity = 1\nrule = 'R150,M1,S90601,B1'");
    run(&mut block, 1);
    assert_eq!(
        (block.bounds(), block.census().population()),
        (Some(Rect::new(150, 150, 10, 5)), 50)
    );
}

#[test]
fn threads_change_nothing() {
    let hashes = [1, 3].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let mut soup = world("size = '500x400'\nedges = 'wrap'\ndensity = 0.4\nrule = 'Bugs'\neven_birth = 'fair'\nunpersuaded = 'stays'");
        pool.install(|| run(&mut soup, 12));
        assert!(soup.census().red > 1000);
        soup.hash()
    });
    assert_eq!(hashes[0], hashes[1]);
}

#[test]
fn life_spelled_with_a_range_is_life_and_the_rule_can_change_in_mid_run() {
    let mut worlds = [(); 2].map(|()| world("preset = 'immigration'"));
    for rule in ["R1,C0,M0,S2..3,B3..3,NM", "B3/S23", "1,3,3,3,4"] {
        let change = Change {
            rule: Some(rule.parse().unwrap()),
            ..Change::default()
        };
        worlds[0].apply(&Action::Set(change)).unwrap();
        worlds.iter_mut().for_each(|world| run(world, 60));
        assert_eq!(worlds[0].hash(), worlds[1].hash(), "{rule}");
    }
}

#[test]
fn ground_and_twisted_edges_are_refused_and_change_nothing() {
    let reach = |range| {
        Action::Set(Change {
            reach: Some(range),
            ..Change::default()
        })
    };
    let wall = Action::Lay(Lay::new(
        GroundName::known("wall"),
        Cover::Area(Rect::new(0, 0, 5, 5)),
    ));
    for (scenario, action, error) in [
        (
            "lay = [{ ground = 'wall', area = [0, 0, 5, 5] }]",
            reach(3),
            Error::ReachOverGround,
        ),
        ("rule = 'Bugs'", wall, Error::ReachOverGround),
        ("edges = 'klein'", reach(3), Error::ReachNeedsPlainEdges),
        ("edges = 'wrap'", reach(36), Error::TorusTooSmall(36)),
    ] {
        let mut world = world(scenario);
        let before = world.snapshot();
        assert_eq!(world.apply(&action), Err(error));
        assert!(world.snapshot() == before);
    }
}
