use super::*;
use crate::sim::{
    Action, Cell, Cells, Cover, GroundName, Lay, Point, Preset, Rect, Revolution, Seed, Tally,
};

fn article(budget: usize) -> Session {
    Session::new(
        Script::new(Preset::Article.opening(Seed::new(3)), []).into(),
        budget,
    )
    .unwrap()
}

/// Plays on, and returns the hash of each new board.
fn play(session: &mut Session, generations: u64) -> Vec<u64> {
    let step = |_| {
        session.life_step(Tally::Count).unwrap();
        session.polarize();
        session.revolt();
        session.end_generation().unwrap();
        session.world().hash()
    };
    (0..generations).map(step).collect()
}

fn arrive(session: &mut Session) -> u64 {
    session.go_on_seeking(|| true).unwrap();
    session.world().hash()
}

fn hash_at(session: &mut Session, generation: u64) -> u64 {
    session.seek(generation);
    arrive(session)
}

fn strike(x: i64) -> Action {
    Action::Strike(Revolution::new(Point::new(x, 50), 7))
}

#[test]
fn any_generation_comes_back_within_a_small_memory_budget() {
    let budget = 20_000;
    let mut session = article(budget);
    let mut hashes = vec![session.world().hash()];
    for x in 0..10 {
        session.act(strike(x * 7)).unwrap();
        hashes.extend(play(&mut session, 2000));
    }
    assert!((1..=budget).contains(&session.replay().keyframe_bytes()));
    assert!(session.series().samples().len() <= 2048);
    for generation in [19_999, 0, 20_000, 4097, 4096, 1, 12_345] {
        assert_eq!(
            hash_at(&mut session, generation),
            hashes[generation as usize],
            "{generation}"
        );
    }
    assert_eq!(play(&mut session, 3000), hashes[12_346..15_346]);
}

#[test]
fn a_seek_replays_from_a_nearby_keyframe_and_can_be_done_in_slices() {
    let mut session = article(DEFAULT_BUDGET);
    let hashes = play(&mut session, 20_000);
    session.seek(19_000);
    let mut slices = 0;
    while session.is_seeking() {
        let mut steps = 0..100;
        session.go_on_seeking(|| steps.next().is_some()).unwrap();
        slices += 1;
    }
    assert!((2..=21).contains(&slices), "{slices}");
    assert_eq!(session.world().hash(), hashes[18_999]);
}

#[test]
fn acting_in_the_past_starts_a_new_future_and_undo_brings_back_the_old() {
    let mut session = article(DEFAULT_BUDGET);
    let old = play(&mut session, 5000);
    hash_at(&mut session, 40);
    session.act(strike(10)).unwrap();
    assert_eq!(session.end(), 40);
    let new = play(&mut session, 4460);
    assert_ne!(new[4459], old[4499]);
    let abandoned = session.replay().moment().clone();

    session.undo();
    assert_eq!((arrive(&mut session), session.end()), (old[39], 5000));
    assert_eq!(hash_at(&mut session, 4500), old[4499]);
    let mut camera = session.replay().clone();
    camera.visit(&abandoned, || true).unwrap();
    assert_eq!(camera.world().hash(), new[4459]);

    session.redo();
    assert_eq!((arrive(&mut session), session.end()), (new[4459], 4500));
}

#[test]
fn one_gesture_is_one_step_of_undo_and_so_is_opening_a_file() {
    let mut session = article(DEFAULT_BUDGET);
    let before = *play(&mut session, 10).last().unwrap();
    for x in 0..5 {
        session
            .act(Action::Paint {
                cover: Cover::Stroke {
                    path: vec![Point::new(x, 0)],
                    radius: 0,
                },
                state: Cell::Red,
            })
            .unwrap();
        play(&mut session, 1);
    }
    let painted = session.world().hash();
    session.end_gesture();
    session
        .open(Script::new(Preset::Conway.opening(Seed::new(1)), []).into())
        .unwrap();
    session.undo();
    assert_eq!(arrive(&mut session), painted);
    session.undo();
    assert_eq!(arrive(&mut session), before);
    assert!(!session.can_undo());
}

#[test]
fn a_refused_action_leaves_no_trace() {
    let mut session = article(DEFAULT_BUDGET);
    assert!(session.act(Action::Remove { index: 5 }).is_err());
    assert!(!session.can_undo() && session.replay().script().events().len() == 0);
}

#[test]
fn a_very_long_log_is_freed_without_overflowing_the_stack() {
    let events = (0..300_000).map(|generation| Event {
        generation,
        action: Action::Clear,
    });
    let last = Script::new(Preset::Article.opening(Seed::new(0)), events).moment(u64::MAX);
    assert_eq!(last.applied(), 300_000);
}

proptest::proptest! {
    #![proptest_config(crate::testing::seeded(200))]

    #[test]
    fn blocks_laid_and_lifted_show_what_a_plain_row_does(
        edits in proptest::collection::vec((0..30u64, 1..12u64, proptest::bool::ANY), 1..12),
    ) {
        let mut track = std::collections::BTreeMap::<u64, Words>::new();
        let mut row: [Option<String>; 45] = std::array::from_fn(|_| None);
        for (number, (start, length, is_lifted)) in edits.into_iter().enumerate() {
            let (generations, text) = match track.block_at(start) {
                Some(block) if is_lifted => (block.generations, None),
                _ => (start..start + length, Some(number.to_string())),
            };
            match &text {
                Some(text) => track.lay(generations.clone(), text.clone().into()),
                None => drop(track.lift(start)),
            }
            row[generations.start as usize..generations.end as usize].fill(text);
            for (generation, text) in (0..).zip(&row) {
                assert_eq!(track.block_at(generation).map(|block| &block.part.text), text.as_ref());
            }
        }
    }
}

fn twin_hashes(twins: &mut [Twin], session: &Session) -> Vec<u64> {
    let hash = |twin: &mut Twin| {
        assert!(twin.keep_up(session.replay(), || true).unwrap());
        twin.world().hash()
    };
    twins.iter_mut().map(hash).collect()
}

#[test]
fn each_twin_is_the_run_that_its_value_would_give_through_actions_and_undo() {
    let alone = |polarization: &str, strike: &str, generation| {
        let text =
            format!("seed = 3\npolarization = {polarization}\n[[at]]\ngeneration = 20\n{strike}");
        let mut replay = crate::testing::recording(&text).replay(0).unwrap();
        replay.seek(generation, || true).unwrap();
        replay.world().hash()
    };
    let expected = |strike, generation| ["0", "0.1"].map(|value| alone(value, strike, generation));
    let mut session = article(DEFAULT_BUDGET);
    let comparison: Comparison = "polarization=0,0.1".parse().unwrap();
    let mut twins = comparison
        .twins(session.replay().script(), DEFAULT_BUDGET)
        .unwrap();
    play(&mut session, 20);
    assert_eq!(twin_hashes(&mut twins, &session), expected("", 20));

    let strike = "strike = { x = 50, y = 50, strength = 12 }";
    session
        .act(Action::Strike(Revolution::new(Point::new(50, 50), 12)))
        .unwrap();
    // The compared setting holds, whatever is set.
    let change = crate::sim::Change {
        polarization: "0.9".parse().ok(),
        ..Default::default()
    };
    session.act(Action::Set(change)).unwrap();
    play(&mut session, 10);
    assert_eq!(twin_hashes(&mut twins, &session), expected(strike, 30));

    session.undo();
    arrive(&mut session);
    play(&mut session, 15);
    assert_eq!(twin_hashes(&mut twins, &session), expected("", 35));
}

#[test]
fn every_example_of_a_comparison_gives_two_different_worlds_and_is_stored_as_it_is() {
    let mut session = article(0);
    play(&mut session, 400);
    session
        .act(Action::Strike(Revolution::new(Point::new(2, 2), 12)))
        .unwrap();
    play(&mut session, 3);
    for &compared in Compared::ALL {
        let comparison = compared.example();
        assert_eq!(comparison.to_string().parse(), Ok(comparison.clone()));
        let mut twins = comparison.twins(session.replay().script(), 0).unwrap();
        let hashes = twin_hashes(&mut twins, &session);
        assert_ne!(hashes[0], hashes[1], "{compared}");
    }
}

#[test]
fn cutting_back_leaves_a_burning_fuse_as_it_was_and_keeps_the_newest_ground() {
    let text = "size = '30x5'\nrule = 'B/S'\nrevolutions = []\ncells = 'o!'\nposition = [0, 0]\n\
                lay = [{ ground = 'fuse', area = [0, 0, 30, 1] }, { ground = 'ice', area = [0, 2, 9, 1] }]";
    let mut session =
        Session::new(crate::scenario::from_toml(text).unwrap().recording, 1 << 20).unwrap();
    let hashes = play(&mut session, 18);
    for (name, y) in [("wall", 4), ("open", 2)] {
        let lay = Lay::new(GroundName::known(name), Cover::Area(Rect::new(0, y, 9, 1)));
        session.act(Action::Lay(lay)).unwrap();
    }
    let terrain = session.world().terrain().clone();
    session.cut_back_to(10, None).unwrap();
    assert_eq!(arrive(&mut session), hashes[9]);
    assert_eq!(play(&mut session, 8), hashes[10..]);
    assert!(*session.world().terrain() == terrain);
}
