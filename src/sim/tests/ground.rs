//! Ground against the oracle, and what each built-in one is for.

use std::num::NonZeroU8;

use proptest::{prelude::*, sample::select};
use rustc_hash::FxHashSet;

use super::{agreement::assert_agrees, strategies::*, *};
use crate::testing::seeded;

fn any_ground() -> impl Strategy<Value = Ground> {
    let with_richer_rule = settings().prop_flat_map(|plain| {
        richer_rule(plain.rule).prop_map(move |rule| Settings { rule, ..plain })
    });
    let fixed = prop::option::weighted(0.2, select(Fixed::ALL));
    (
        prop_oneof![settings(), with_richer_rule],
        fixed,
        prop::bool::weighted(0.35),
        any::<u8>(),
    )
        .prop_map(|(own, fixed, flows, kept)| {
            let keeps = |setting: u8| kept >> setting & 1 == 1;
            Ground {
                rule: (keeps(0) || keeps(1)).then_some(own.rule),
                persuasion: keeps(2).then_some(own.persuasion),
                tie: keeps(3).then_some(own.tie),
                unpersuaded: keeps(4).then_some(own.unpersuaded),
                even_birth: keeps(5).then_some(own.even_birth),
                polarization: keeps(6).then_some(own.polarization),
                fixed,
                flows,
                ..Ground::default()
            }
        })
}

/// Large and small areas that overlap, of built-in grounds and of four others.
fn groundwork() -> impl Strategy<Value = Groundwork> {
    let own = ["a", "b", "c", "d"].map(GroundName::known);
    let name = prop_oneof![4 => select(own.to_vec()), 2 => select(Terrain::default().names()), 1 => Just(GroundName::open())];
    let side = || prop_oneof![1..8i64, 1..200i64];
    let area = (-20..90i64, -20..90i64, side(), side())
        .prop_map(|(x, y, width, height)| Rect::new(x, y, width, height));
    let lay = (name, select(Heading::ALL), area).prop_map(|(ground, towards, area)| Lay {
        ground,
        towards,
        cover: Cover::Area(area),
    });
    (
        prop::array::uniform4(any_ground().boxed()),
        prop::collection::vec(lay, 1..9),
    )
        .prop_map(move |(grounds, lays)| Groundwork {
            defined: own.into_iter().zip(grounds).collect(),
            lays,
        })
}

fn finite_opening() -> impl Strategy<Value = Opening> {
    let on_any_grid = opening_on_any_grid().prop_map(|(opening, _)| opening);
    let finite = on_any_grid.prop_filter("ground needs edges", |opening| {
        opening.settings.area().is_some()
    });
    prop_oneof![richer_opening(150, 60), opening(150, 60), finite].boxed()
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn ground_matches_the_oracle_on_every_grid_and_vector_level(opening in finite_opening(), ground in groundwork()) {
        assert_agrees(&Opening { ground, ..opening.clone() }, opening.settings.size.rect(), 6);
    }

    /// Laying, redefining and resizing all mend the grid in place, where a restored world builds it afresh.
    #[test]
    fn a_world_whose_ground_changes_goes_on_as_its_snapshot_does(
        opening in finite_opening(),
        first in groundwork().boxed(),
        second in groundwork().boxed(),
        later in settings(),
    ) {
        let mut world = World::open(&opening).unwrap();
        let others = [Action::Set(Change { size: None, edges: None, ..later.into() }), Action::Set(later.into())];
        for action in first.into_actions().chain(others).chain(second.into_actions()) {
            world.apply(&action).unwrap();
            let snapshot = world.snapshot();
            prop_assert_eq!(snapshot.check(), Ok(()));
            let mut restored = World::restore(&snapshot);
            run(&mut world, 2);
            run(&mut restored, 2);
            prop_assert!(world.to_pattern() == restored.to_pattern(), "after {:?}", action);
        }
    }
}

fn blank(width: u32, height: u32) -> World {
    let mut opening = Preset::Immigration.opening(Seed::new(1));
    opening.settings.size = Size { width, height };
    opening.settings.edges = Edges::Dead;
    opening.start = Start::Empty;
    World::open(&opening).unwrap()
}

fn lay(world: &mut World, name: &'static str, area: Rect) {
    world
        .apply(&Action::Lay(Lay::new(
            GroundName::known(name),
            Cover::Area(area),
        )))
        .unwrap();
}

fn paint(world: &mut World, area: Rect, state: Cell) {
    world
        .apply(&Action::Paint {
            cover: Cover::Area(area),
            state,
        })
        .unwrap();
}

/// The article's world, all of one ground, three seconds after one strike.
fn struck(name: GroundName, seed: u64, start: Start) -> World {
    let mut opening = Preset::Article.opening(Seed::new(seed));
    opening.revolutions[0].once = true;
    opening.start = start;
    opening.ground.lays = vec![Lay::new(name, Cover::Area(opening.settings.size.rect()))];
    let mut world = World::open(&opening).unwrap();
    run(&mut world, 30);
    world
}

#[test]
fn the_built_in_grounds_run_as_they_were_released() {
    let hashes = |name: GroundName| {
        let starts = [
            Start::Empty,
            Start::Soup(Preset::Article.soup(Probability::HALF)),
        ];
        let [struck_alone, in_soup] = starts.map(|start| struck(name, 1, start).hash());
        format!("{name}	{struck_alone:016x}	{in_soup:016x}")
    };
    let hashes: Vec<String> = BUILT_IN_GROUNDS
        .iter()
        .map(|known| hashes(known.name))
        .collect();
    assert_eq!(
        hashes.join("\n"),
        include_str!("../../../tests/saves/grounds-1.tsv").trim()
    );
}

#[test]
fn each_ground_with_a_rule_of_its_own_catches_from_one_strike_and_is_unlike_the_others() {
    let with_rules: Vec<_> = BUILT_IN_GROUNDS
        .iter()
        .filter(|known| known.ground.rule.is_some())
        .collect();
    for seed in 0..10 {
        let worlds: Vec<World> = with_rules
            .iter()
            .map(|known| struck(known.name, seed, Start::Empty))
            .collect();
        for (index, world) in worlds.iter().enumerate() {
            let name = with_rules[index].name;
            assert!(world.census().population() > 0, "{name}, seed {seed}");
            assert!(
                worlds[..index]
                    .iter()
                    .all(|other| other.hash() != world.hash()),
                "{name}, seed {seed}"
            );
        }
    }
    let textures: FxHashSet<Texture> = BUILT_IN_GROUNDS
        .iter()
        .map(|known| known.ground.texture)
        .collect();
    assert_eq!(textures.len(), BUILT_IN_GROUNDS.len());
}

#[test]
fn a_fuse_lights_the_quick_grounds_and_through_powder_it_lights_them_all() {
    let lit = |name: GroundName, fuse_width: i64, has_powder: bool| {
        let mut world = blank(90, 41);
        lay(&mut world, "wall", Rect::new(0, 0, 30, 41));
        world
            .apply(&Action::Lay(Lay::new(
                name,
                Cover::Area(Rect::new(30, 0, 60, 41)),
            )))
            .unwrap();
        lay(&mut world, "fuse", Rect::new(0, 20, 33, fuse_width));
        if has_powder {
            lay(&mut world, "powder", Rect::new(28, 15, 8, 11));
        }
        paint(&mut world, Rect::new(0, 20, 1, fuse_width), Cell::Red);
        run(&mut world, 50);
        world.cropped(Rect::new(38, 0, 52, 41)).census()
    };
    for known in BUILT_IN_GROUNDS.iter() {
        let Some(rule) = known.ground.rule else {
            continue;
        };
        let mut results = vec![lit(known.name, 1, true)];
        results.extend(rule.birth.contains(1).then(|| lit(known.name, 1, false)));
        results.extend(rule.birth.contains(2).then(|| lit(known.name, 3, false)));
        for census in results {
            assert!(census.red > 4 * census.blue, "{}: {census:?}", known.name);
        }
    }
}

#[test]
fn walls_springs_and_ice_hold_against_strikes_and_only_ice_takes_a_drawing() {
    let mut world = blank(4, 1);
    for (x, name) in (0..).zip(["wall", "blue-spring", "red-spring", "ice"]) {
        lay(&mut world, name, Rect::new(x, 0, 1, 1));
    }
    let area = world.settings().size.rect();
    assert_eq!(world.row_text(area, 0), ".BR.");
    paint(&mut world, area, Cell::Red);
    world
        .apply(&Action::Strike(Revolution::new(Point::default(), 9)))
        .unwrap();
    run(&mut world, 3);
    assert_eq!(world.row_text(area, 0), ".BRR");
    world.apply(&Action::Clear).unwrap();
    assert_eq!(world.row_text(area, 0), ".BR.");
    lay(&mut world, "open", area);
    assert!(matches!(world.grid, grid::Grid::Finite(_)));
    assert_eq!(world.row_text(area, 0), ".BR.");
}

#[test]
fn fair_births_give_each_side_half_where_blue_would_have_all() {
    let blue_share = |even_birth| {
        let mut world = blank(3000, 3);
        let rule = "B2/S".parse().ok();
        world
            .apply(&Action::Set(Change {
                rule,
                even_birth: Some(even_birth),
                ..Change::default()
            }))
            .unwrap();
        for x in (1..2990).step_by(5) {
            world
                .apply(&Action::Stamp {
                    pattern: picture("BR"),
                    at: Point::new(x, 1),
                })
                .unwrap();
        }
        run(&mut world, 1);
        world.census().blue as f64 / world.census().population() as f64
    };
    assert_eq!(blue_share(EvenBirth::Blue), 1.0);
    assert!((blue_share(EvenBirth::Fair) - 0.5).abs() < 0.03);
}

#[test]
fn ground_and_a_world_with_no_end_refuse_each_other_and_nothing_changes() {
    let wall = Action::Lay(Lay::new(
        GroundName::known("wall"),
        Cover::Area(Rect::new(0, 0, 5, 5)),
    ));
    let mut plane = on_the_plane("BB/BB");
    assert_eq!(plane.apply(&wall), Err(Error::GroundNeedsEdges));
    assert_eq!(plane.census().population(), 4);
    let mut finite = blank(9, 9);
    finite.apply(&wall).unwrap();
    let before = finite.snapshot();
    let endless = Change {
        edges: Some(Edges::Tube(Seam::TopAndBottom)),
        ..Change::default()
    };
    assert_eq!(
        finite.apply(&Action::Set(endless)),
        Err(Error::GroundNeedsEdges)
    );
    assert!(finite.snapshot() == before);
}

#[test]
fn the_thread_count_changes_nothing_on_ground() {
    let hash_on = |threads| {
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap();
        pool.install(|| {
            let mut world = blank(1601, 1503);
            let fill = Fill::Soup(Preset::Article.soup(Probability::HALF), Seed::new(6));
            world
                .apply(&Action::Fill {
                    area: world.settings().size.rect(),
                    fill,
                })
                .unwrap();
            for (known, x) in BUILT_IN_GROUNDS.iter().zip((0..).step_by(100)) {
                lay(
                    &mut world,
                    known.name.as_str(),
                    Rect::new(x, x / 2, 90, 900),
                );
            }
            run(&mut world, 6);
            world.hash()
        })
    };
    assert_eq!([hash_on(2), hash_on(5)], [hash_on(1); 2]);
}

#[test]
fn laps_are_leapt_on_ground_only_where_nothing_is_left_to_chance() {
    let mut world = blank(40, 9);
    world
        .apply(&Action::Set(Change {
            edges: Some(Edges::Wrap),
            ..Change::default()
        }))
        .unwrap();
    lay(&mut world, "stream", Rect::new(0, 0, 40, 9));
    paint(&mut world, Rect::new(3, 3, 2, 2), Cell::Red);
    let mut stepped = world.clone();
    run(&mut stepped, 1_000_000_007 % 40);
    while world.generation() < 1_000_000_007 {
        world
            .advance(1_000_000_007 - world.generation(), &mut || true)
            .unwrap();
    }
    assert_eq!(world.hash(), stepped.hash());
    for name in ["storm", "fuse"] {
        let mut chancy = world.clone();
        lay(&mut chancy, name, Rect::new(0, 0, 1, 1));
        assert!(!chancy.can_leap(), "{name}");
    }
}

#[test]
fn a_revolution_walks_there_and_back_or_round_until_it_is_moved() {
    let walked = |path: &[[i64; 2]], pace| {
        let mut world = blank(20, 20);
        let route = Route::new(
            path.iter().map(|&[x, y]| Point::new(x, y)).collect(),
            NonZeroU8::new(pace).unwrap(),
        )
        .unwrap();
        world
            .apply(&Action::Revolutions(vec![Revolution::new(
                Point::new(9, 9),
                0,
            )]))
            .unwrap();
        world
            .apply(&Action::Patrol(Patrol { index: 0, route }))
            .unwrap();
        let centres: Vec<[i64; 2]> = (0..5)
            .map(|_| {
                run(&mut world, 1);
                assert_eq!(
                    world.bounds().map(Rect::top_left),
                    Some(world.revolutions()[0].revolution.centre())
                );
                world.revolutions()[0].revolution.centre().into()
            })
            .collect();
        (world, centres)
    };
    assert_eq!(
        walked(&[[0, 0], [4, 0]], 2).1,
        [[2, 0], [4, 0], [2, 0], [0, 0], [2, 0]]
    );
    let (mut world, round) = walked(&[[0, 0], [1, 0], [1, 1], [0, 0]], 1);
    assert_eq!(round, [[1, 0], [1, 1], [0, 0], [1, 0], [1, 1]]);
    let stronger = Revolution::new(Point::new(1, 1), 3);
    world
        .apply(&Action::Place {
            index: 0,
            revolution: stronger,
        })
        .unwrap();
    assert_eq!(world.patrols().len(), 1);
    world
        .apply(&Action::Place {
            index: 0,
            revolution: stronger.at(Point::new(5, 5)),
        })
        .unwrap();
    assert_eq!(world.patrols(), []);
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn a_route_passes_the_cells_of_its_stroke_in_order(corners in prop::collection::vec([0..6_i64, 0..6_i64], 1..6)) {
        let path: Vec<Point> = corners.iter().map(|&[x, y]| Point::new(3 * x, y)).collect();
        let mut lap = cells_along(&path);
        let route = Route::new(path, NonZeroU8::MIN);
        prop_assert_eq!(route.is_ok(), lap.len() > 1);
        if lap.first() != lap.last() {
            lap.extend(lap.clone().into_iter().rev().skip(1));
        }
        lap.pop();
        for (generation, &cell) in (0..).zip(lap.iter().chain(&lap)) {
            prop_assert_eq!(route.as_ref().unwrap().cell_after(generation), cell);
        }
    }
}
