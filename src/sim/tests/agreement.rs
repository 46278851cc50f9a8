//! Every fast path gives the oracle's board.

use proptest::prelude::*;

use super::{oracle::Oracle, strategies::*, *};
use crate::{sim::kernel::Vectors, testing::seeded};

pub fn assert_agrees(opening: &Opening, area: Rect, generations: u64) {
    let mut oracle = Oracle::new(opening, area);
    let mut worlds: Vec<_> = Vectors::all()
        .into_iter()
        .map(|vectors| World::open_on(opening, vectors).unwrap())
        .collect();
    for generation in 1..=generations {
        oracle.step();
        let expected = oracle.to_pattern();
        for world in &mut worlds {
            world.life_step(Tally::Count).unwrap();
            world.polarize();
            world.revolt();
            assert!(
                world.to_pattern() == expected,
                "generation {generation} differs on {:?}",
                world.vectors
            );
            assert_eq!(world.changes(), Some(oracle.changes));
        }
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn finite_worlds_match_the_oracle_on_every_vector_level(opening in opening(150, 100)) {
        assert_agrees(&opening, opening.settings.size.rect(), 5);
    }
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn the_plane_matches_the_oracle_on_every_vector_level(opening in opening(50, 20)) {
        assert_agrees(&Opening { settings: for_the_plane(opening.settings), ..opening }, Rect::new(-80, -80, 160, 160), 8);
    }

    /// Sparse, so that a tile often has neighbours in only a row or a corner.
    #[test]
    fn one_colour_on_the_plane_matches_the_oracle_where_tiles_meet(
        rule in one_plane_rule(),
        specks in prop::collection::vec((-3..3i64, -3..3i64, -70..70i64, 0..3u8), 1..60),
    ) {
        let mut pattern = Pattern::default();
        for (x, y, along, border) in specks {
            let point = match border {
                0 => Point::new(x, y),
                1 => Point::new(x, along),
                _ => Point::new(along, y),
            };
            pattern.add_cell(point, Cell::Blue);
        }
        let plain = Preset::Conway.opening(Seed::new(1));
        let settings = for_the_plane(Settings { rule, ..plain.settings });
        let start = Start::Cells { pattern: pattern.into(), at: Point::default() };
        let opening = Opening { settings, start, ..plain };
        assert_agrees(&opening, Rect::new(-80, -80, 160, 160), 8);
    }

    /// Long enough for tiles to fall asleep, be freed and be woken by an action.
    #[test]
    fn the_plane_matches_a_finite_world_too_large_to_touch(
        opening in opening(50, 20),
        later in settings(),
        strike in revolution(70, 12),
        calm in any::<bool>(),
    ) {
        let middle = Point::new(256, 256);
        let Start::Soup(soup) = opening.start else { unreachable!() };
        let first = if calm { Preset::Immigration.settings() } else { for_the_plane(opening.settings) };
        let size = Size { width: 512, height: 512 };
        let revolutions: Vec<_> = opening.revolutions.iter().map(|one| one.at(one.centre() + middle)).collect();
        let mut worlds = [Edges::Infinite, Edges::Dead].map(|edges| {
            let settings = Settings { edges, size, ..first };
            World::open(&Opening { settings, revolutions: revolutions.clone(), start: Start::Empty, ..opening.clone() }).unwrap()
        });
        for generation in 0..160 {
            for world in &mut worlds {
                let action = match generation {
                    0 => Some(Action::Fill { area: Rect::new(240, 240, 30, 30), fill: Fill::Soup(soup, opening.seed) }),
                    90 => Some(Action::Strike(strike.at(strike.centre() + middle))),
                    110 => Some(Action::Set(Change { size: None, edges: None, ..for_the_plane(later).into() })),
                    130 => Some(Action::Fill { area: Rect::new(200, 200, 57, 100), fill: Fill::Solid(Cell::Dead) }),
                    _ => None,
                };
                if let Some(action) = action {
                    world.apply(&action).unwrap();
                }
                world.step().unwrap();
            }
            prop_assert_eq!(worlds[0].hash(), worlds[1].hash(), "generation {}", generation + 1);
        }
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn non_totalistic_and_generations_rules_match_the_oracle(opening in richer_opening(150, 60)) {
        assert_agrees(&opening, opening.settings.size.rect(), 7);
    }

    #[test]
    fn every_grid_matches_the_oracle((opening, reached) in opening_on_any_grid()) {
        assert_agrees(&opening, reached, 5);
    }
}

#[test]
fn the_thread_count_changes_nothing() {
    for edges in [
        Edges::Dead,
        Edges::Wrap,
        Edges::Infinite,
        Edges::Klein(Seam::LeftAndRight),
    ] {
        let hash_on = |threads| {
            rayon::ThreadPoolBuilder::new()
                .num_threads(threads)
                .build()
                .unwrap()
                .install(|| {
                    let mut opening = Preset::Article.opening(Seed::new(5));
                    opening.settings = Settings {
                        size: Size {
                            width: 2101,
                            height: 2203,
                        },
                        edges,
                        ..opening.settings
                    };
                    let mut world = World::open(&opening).unwrap();
                    let fill = Fill::Soup(Preset::Article.soup(Probability::HALF), Seed::new(6));
                    world
                        .apply(&Action::Fill {
                            area: opening.settings.size.rect(),
                            fill,
                        })
                        .unwrap();
                    run(&mut world, 6);
                    world.hash()
                })
        };
        assert_eq!([hash_on(2), hash_on(5)], [hash_on(1); 2], "{edges}");
    }
}

#[test]
fn one_colour_on_threads_matches_a_finite_world_too_large_to_touch() {
    let threads = rayon::ThreadPoolBuilder::new()
        .num_threads(3)
        .build()
        .unwrap();
    for rule in ["B3/S23", "B36/S23", "B3/S2-i34q"] {
        let hash_with = |edges| {
            let mut opening = Preset::Conway.opening(Seed::new(5));
            opening.start = Start::Empty;
            opening.settings.rule = rule.parse::<RuleSpec>().unwrap().rule;
            opening.settings.edges = edges;
            opening.settings.size = Size {
                width: 1700,
                height: 1700,
            };
            let mut world = World::open(&opening).unwrap();
            let area = Rect::new(50, 50, 1600, 1600);
            let fill = Fill::Soup(Preset::Conway.soup(Probability::HALF), Seed::new(6));
            world.apply(&Action::Fill { area, fill }).unwrap();
            run(&mut world, 6);
            world.hash()
        };
        assert_eq!(
            threads.install(|| hash_with(Edges::Infinite)),
            hash_with(Edges::Dead),
            "{rule}"
        );
    }
}

#[test]
fn a_dragged_revolution_sweeps_an_unbroken_band_once() {
    let mut opening = Preset::Article.opening(Seed::new(1));
    opening.revolutions = vec![Revolution::new(Point::new(5, 10), 2)];
    let mut world = World::open(&opening).unwrap();
    for to in [Point::new(60, 10), Point::new(30, 10)] {
        world.apply(&Action::Drag { index: 0, to }).unwrap();
    }
    run(&mut world, 1);
    assert_eq!(world.bounds(), Some(Rect::new(3, 8, 60, 5)));
    assert!(
        Rect::new(5, 8, 56, 5)
            .points()
            .all(|at| world.cell(at) != Cell::Dead)
    );
    assert!(world.revolutions()[0].trail.is_empty());
}

#[test]
fn resizing_keeps_the_cells_that_fit() {
    let mut world = World::open(&Opening {
        start: Start::Soup(Preset::Article.soup(Probability::HALF)),
        ..Preset::Article.opening(Seed::new(2))
    })
    .unwrap();
    let size = Size {
        width: 33,
        height: 200,
    };
    let kept = world.cropped(size.rect());
    world
        .apply(&Action::Set(Change {
            size: Some(size),
            ..Change::default()
        }))
        .unwrap();
    assert!(!kept.is_empty() && world.to_pattern() == kept);
}

#[test]
fn a_stamp_wraps_round_a_torus_and_is_refused_by_a_dead_edge() {
    let mut world = World::open(&Preset::Article.opening(Seed::new(2))).unwrap();
    let stamp = Action::Stamp {
        pattern: picture("BR"),
        at: Point::new(69, 0),
    };
    assert!(matches!(world.apply(&stamp), Err(Error::DoesNotFit { .. })));
    world
        .apply(&Action::Set(Change {
            edges: Some(Edges::Wrap),
            ..Change::default()
        }))
        .unwrap();
    world.apply(&stamp).unwrap();
    assert_eq!(
        [world.cell(Point::new(69, 0)), world.cell(Point::new(0, 0))],
        [Cell::Blue, Cell::Red]
    );
}

#[test]
fn the_plane_frees_what_a_glider_leaves_and_skips_what_cannot_change() {
    let mut world = on_the_plane(".B./..B/BBB");
    for x in 0..100 {
        world
            .apply(&Action::Stamp {
                pattern: picture("BBB"),
                at: Point::new(64 * x + 30, -100),
            })
            .unwrap();
    }
    run(&mut world, 10_000);
    let grid::Grid::Plane(plane) = &world.grid else {
        unreachable!()
    };
    assert!(
        plane.active_tiles() <= 4 && plane.tile_count() <= 107,
        "{} of {}",
        plane.active_tiles(),
        plane.tile_count()
    );
    assert_eq!(world.census().population(), 305);
}

#[test]
fn the_board_limit_refuses_before_anything_changes() {
    let mut world = on_the_plane("BB/BB");
    let flood = Action::Fill {
        area: Rect::new(0, 0, 100_000, 100_000),
        fill: Fill::Solid(Cell::Blue),
    };
    assert_eq!(world.apply(&flood), Err(Error::BoardLimit));
    let far_apart =
        (0..6).map(|index| Revolution::new(Point::new(index * 30_000, 0), limits::STRENGTH));
    world
        .apply(&Action::Revolutions(far_apart.collect()))
        .unwrap();
    assert_eq!(world.step(), Err(Error::BoardLimit));
    assert_eq!((world.generation(), world.census().population()), (0, 4));
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn segregation_matches_a_count_of_every_pair(
        (opening, reached) in prop_oneof![opening(50, 20).prop_map(|opening| (opening.clone(), opening.settings.size.rect())), opening_on_any_grid()],
    ) {
        let mut oracle = Oracle::new(&opening, reached);
        let mut world = World::open(&opening).unwrap();
        oracle.step();
        world.step().unwrap();
        let live = oracle.area.points().filter(|&at| oracle.cell(at) != Cell::Dead);
        let pairs = live.flat_map(|at| oracle.neighbours(at).map(move |other| (at, other))).filter(|&(_, other)| other != Cell::Dead);
        let alike: Vec<_> = pairs.map(|(at, other)| f64::from(oracle.cell(at) == other)).collect();
        let measured = world.segregation();
        prop_assert_eq!(measured.is_none(), alike.is_empty());
        prop_assert!(measured.is_none_or(|share| (share - alike.iter().sum::<f64>() / alike.len() as f64).abs() < 1e-9));
    }
}

#[test]
fn a_lasting_strike_is_clipped_by_edges_that_come_after_it() {
    for &edges in Edges::KINDS {
        let mut world = on_the_plane("");
        let lasts = std::num::NonZeroU32::new(9);
        world
            .apply(&Action::Strike(Revolution {
                lasts,
                ..Revolution::new(Point::default(), 5)
            }))
            .unwrap();
        run(&mut world, 2);
        world
            .apply(&Action::Set(Change {
                edges: Some(edges),
                ..Change::default()
            }))
            .unwrap();
        let mut restored = World::restore(&world.snapshot());
        run(&mut world, 3);
        run(&mut restored, 3);
        assert_eq!(
            (world.hash(), world.snapshot().check()),
            (restored.hash(), Ok(())),
            "{edges}"
        );
    }
}
