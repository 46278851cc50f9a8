//! Leaps and trees give the boards that single steps and tiles do.

use proptest::{prelude::*, sample::select};

use super::{oracle::Oracle, strategies::*, *};
use crate::{
    sim::grid::Grid,
    testing::{seeded, world},
};

fn certain_opening() -> impl Strategy<Value = Opening> {
    prop_oneof![2 => opening(30, 12), 1 => richer_opening(30, 12)].prop_map(|mut opening| {
        opening.settings = Settings {
            polarization: Probability::NEVER,
            even_birth: EvenBirth::Blue,
            ..for_the_plane(opening.settings)
        };
        opening
    })
}

fn leaping(world: &World) -> World {
    world.clone().with_algorithm(Algorithm::HashLife)
}

fn advance_to(world: &mut World, generation: u64) -> Result<(), Error> {
    while world.generation() < generation {
        world.advance(generation - world.generation(), &mut || true)?;
    }
    Ok(())
}

/// Blocks, 64 cells apart, that fill a square of 2^`level` cells.
fn field_of_blocks(level: u32) -> Arc<Pattern> {
    let mut builder = TreeBuilder::new(1);
    let block = picture("BB/BB");
    let mut id = builder
        .tile(block.tile(TileKey::of(Point::default())).unwrap())
        .unwrap();
    for _ in TILE_LEVEL..level {
        id = builder.join([id; 4]).unwrap();
    }
    Arc::new(builder.finish(id, level).unwrap().into())
}

fn vast_world() -> World {
    let start = Start::Cells {
        pattern: field_of_blocks(30),
        at: Point::new(3, 5),
    };
    World::open(&Opening {
        start,
        ..Preset::Immigration.opening(Seed::new(1))
    })
    .unwrap()
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn hashlife_matches_the_oracle_on_every_vector_level(opening in certain_opening(), generations in 1..36u64) {
        let mut oracle = Oracle::new(&opening, Rect::new(-80, -80, 160, 160));
        (0..=generations).for_each(|_| oracle.step());
        for vectors in Vectors::all() {
            let mut world = leaping(&World::open_on(&opening, vectors).unwrap());
            advance_to(&mut world, generations).unwrap();
            world.life_step(Tally::Count).unwrap();
            world.revolt();
            prop_assert!(world.tree().is_some() && world.to_pattern() == oracle.to_pattern(), "{vectors:?}");
            prop_assert_eq!(world.changes(), Some(oracle.changes));
        }
    }

    #[test]
    fn long_leaps_match_tiles_through_actions(
        opening in certain_opening(),
        later in certain_opening(),
        strike in revolution(70, 12),
        by in (-300..300i64, -300..300i64),
        fill in select(&[Fill::Swap, Fill::Solid(Cell::Dead), Fill::Recolour(Cell::Red), Fill::Solid(Cell::Blue)][..]),
    ) {
        let first = World::open(&Opening { revolutions: Vec::new(), ..opening }).unwrap();
        let by = Point::new(by.0, by.1);
        let stamp = Arc::new(Pattern::from(Tree::of_cells(&World::open(&later).unwrap())));
        let mut worlds = [Algorithm::Tiles, Algorithm::HashLife, Algorithm::Auto].map(|algorithm| first.clone().with_algorithm(algorithm));
        for (generation, action) in [
            (130, Action::Strike(strike)),
            (150, Action::Fill { area: Rect::new(-70, -9, 100, 140), fill }),
            (161, Action::Shift(by)),
            (170, Action::Set(later.settings.into())),
            (171, Action::Stamp { pattern: stamp, at: by }),
            (200, Action::Set(Change { polarization: Some(Probability::HALF), ..Change::default() })),
            (202, Action::Clear),
        ] {
            let mut seen = Vec::new();
            for world in &mut worlds {
                advance_to(world, generation).unwrap();
                seen.push((world.hash(), world.census(), world.bounds(), world.strikes().to_vec()));
                world.apply(&action).unwrap();
            }
            prop_assert!(seen[1] == seen[0] && seen[2] == seen[0], "generation {generation}");
        }
    }

    #[test]
    fn a_tree_is_moved_turned_cropped_and_packed_as_its_tiles_are(
        opening in certain_opening(),
        by in (-5000..5000i64, -200..200i64),
        turn in select(&[Turn::Clockwise, Turn::LeftRight, Turn::UpDown][..]),
    ) {
        let mut world = World::open(&opening).unwrap();
        run(&mut world, 9);
        let by = Point::new(by.0, by.1);
        let tiles = world.to_pattern().moved(by);
        let tree = Pattern::from(Tree::of_cells(&world)).placed(by).unwrap();
        let area = Rect::new(-20, -35, 70, 41).moved(by);
        prop_assert_eq!((tree.hash(), tree.bounds(), tree.tile_count()), (tiles.hash(), tiles.bounds(), tiles.tile_count()));
        prop_assert_eq!(tree.cropped(area).hash(), tiles.cropped(area).hash());
        prop_assert_eq!(tree.turned(turn, area).unwrap().hash(), tiles.turned(turn, area).unwrap().hash());
        prop_assert_eq!(tree.clone().on_side(Cell::Red).hash(), tiles.clone().on_side(Cell::Red).hash());
        let packed = tree.tree().unwrap().to_bytes();
        prop_assert!(Pattern::from(Tree::read(&mut &*packed).unwrap()) == tiles);
        prop_assert!(Tree::read(&mut &packed[..packed.len() - 1]).is_err());
    }
}

#[test]
fn a_gun_runs_for_a_trillion_generations() {
    let mut gun = world("pattern = 'gosper-glider-gun'");
    advance_to(&mut gun, 1_200_000_000_000).unwrap();
    assert_eq!(gun.census().population(), 36 + 5 * 1_200_000_000_000 / 30);
    assert!(gun.is_vast());
}

#[test]
fn interruptions_and_garbage_collection_change_nothing_and_memory_stays_bound() {
    const BUDGET: usize = 400_000;
    let mut stepped = world("preset = 'immigration'");
    let mut leapt = leaping(&stepped);
    run(&mut stepped, 4096);
    advance_to(&mut leapt, 2).unwrap();
    let mut interruptions = 0;
    while leapt.generation() < 4096 {
        let Grid::Tree(leaper) = &mut leapt.grid else {
            unreachable!()
        };
        assert!(leaper.bytes() < 2 * BUDGET, "{}", leaper.bytes());
        leaper.set_budget(BUDGET);
        let leap = leapt
            .leap(4096 - leapt.generation(), &mut || false)
            .unwrap();
        interruptions += u32::from(leap == Leap::Interrupted);
    }
    assert!(interruptions > 10, "{interruptions}");
    assert_eq!(leapt.hash(), stepped.hash());
}

#[test]
fn a_leap_stops_on_the_last_generation_before_a_limit() {
    let mut glider = world("pattern = 'glider'");
    assert_eq!(
        advance_to(&mut glider, limits::GENERATION),
        Err(Error::RoamingLimit)
    );
    assert_eq!(
        glider.bounds().map(|bounds| bounds.x.min(bounds.y)),
        Some(-limits::ROAMING)
    );

    let mut flood = leaping(&world(
        "preset = 'conway'\nrule = 'B12345678/S012345678'\ncells = 'o!'",
    ));
    assert_eq!(advance_to(&mut flood, 1 << 40), Err(Error::PopulationLimit));
    assert_eq!(
        (flood.generation(), flood.census().population()),
        (1_499_999_999, 2_999_999_999u64.pow(2))
    );

    let mut blinker = world("pattern = 'blinker'");
    assert_eq!(
        advance_to(&mut blinker, u64::MAX),
        Err(Error::GenerationLimit)
    );
    assert_eq!(blinker.generation(), limits::GENERATION);
}

#[test]
fn a_strike_spreads_in_a_vast_board_as_in_a_part_of_it() {
    let mut vast = vast_world();
    let part = Rect::new(-640, -640, 1280, 1280);
    let mut small = World::restore(&Snapshot {
        cells: vast.cropped(part),
        ..vast.snapshot()
    })
    .with_algorithm(Algorithm::Tiles);
    let outside = vast.census().population() - small.census().population();
    for world in [&mut vast, &mut small] {
        world
            .apply(&Action::Strike(Revolution::new(Point::new(9, 9), 30)))
            .unwrap();
        advance_to(world, 500).unwrap();
    }
    assert!(small.census().red > 0 && vast.cropped(part) == small.to_pattern());
    assert_eq!(
        vast.census().population(),
        outside + small.census().population()
    );
}

#[test]
fn what_needs_every_cell_is_refused_by_a_vast_board_which_stays_as_it_was() {
    let mut vast = vast_world();
    let before = vast.snapshot();
    for change in [
        Change {
            polarization: Some(Probability::HALF),
            ..Change::default()
        },
        Change {
            edges: Some(Edges::Tube(Seam::TopAndBottom)),
            ..Change::default()
        },
    ] {
        assert!(matches!(
            vast.apply(&Action::Set(change)),
            Err(Error::Vast(_))
        ));
    }
    assert!(vast.snapshot() == before);
    assert_eq!(
        vast.with_algorithm(Algorithm::Tiles).step(),
        Err(Error::Vast("--algorithm tiles"))
    );
}

#[test]
fn a_finite_world_skips_the_laps_of_its_cycle() {
    // A glider is back after four times the side.
    let first = world("pattern = 'glider'\nsize = '37x37'\nedges = 'wrap'");
    let mut stepped = first.clone();
    run(&mut stepped, 1_000_000_000_000 % (4 * 37));
    let mut leapt = first;
    advance_to(&mut leapt, 1_000_000_000_000).unwrap();
    assert_eq!(leapt.hash(), stepped.hash());
}

#[test]
fn a_ship_of_a_longer_reach_skips_laps_and_lands_where_steps_take_it() {
    let jitterbug = "b4o$o4bo$o4b2o$2o2b3o$7o$b4o$b4o$b4o!";
    let first = world(&format!(
        "preset = 'conway'\nrule = 'R4,C0,M1,S24..38,B22..31,NM'\ncells = '{jitterbug}'"
    ));
    let mut stepped = first.clone();
    run(&mut stepped, 3_007);
    let mut leapt = first;
    advance_to(&mut leapt, 3_007).unwrap();
    assert_eq!(leapt.hash(), stepped.hash());

    // It goes four cells in forty generations.
    advance_to(&mut leapt, 3_007 + 1_000_000_000_000).unwrap();
    let expected = stepped.to_pattern().moved(Point::new(100_000_000_000, 0));
    assert_eq!(leapt.hash(), expected.hash());
    assert!(advance_to(&mut leapt, 1 << 58).is_err());
}

#[test]
fn many_states_lower_the_size_at_which_a_tree_is_never_spelled_out() {
    let mut opening = Preset::Conway.opening(Seed::new(1));
    opening.settings.rule.decay = Rule::LONGEST_DECAY;
    opening.start = Start::Cells {
        pattern: field_of_blocks(15),
        at: Point::default(),
    };
    let mut world = World::open(&opening).unwrap();
    assert!(!world.is_vast());
    let polarize = Action::Set(Change {
        polarization: Some(Probability::HALF),
        ..Change::default()
    });
    assert_eq!(world.apply(&polarize), Err(Error::Vast("polarization")));
    let snapshot = world.snapshot();
    let mut on_tiles = world.with_algorithm(Algorithm::Tiles);
    on_tiles.replace_cells(&snapshot.cells);
    assert_eq!(on_tiles.step(), Err(Error::Vast("--algorithm tiles")));
}
