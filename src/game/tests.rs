use super::{
    duel::{Side, Turn},
    *,
};
use crate::{
    history::Session,
    scenario::{Recipe, Source, demos},
    sim::{Action, Cells, Change, Point, Probability, Seed, Tally},
};

#[test]
fn every_level_rewards_understanding_and_not_luck() {
    assert!(campaign::levels().len() >= 12);
    for (index, entry) in campaign::levels().iter().enumerate() {
        let level = entry.scenario.level.as_ref().unwrap();
        let report = Report::of(&entry.scenario.recording, level, 200).unwrap();
        let is_fair = (index < campaign::TUTORIAL || report.random < 0.1)
            && (level.rules.exact || report.nudged > 0.6);
        assert!(
            report.is_sound() && is_fair && !level.rules.hint.is_empty(),
            "{}: {report}",
            entry.name
        );
    }
}

const LEVEL: &str = "seed = 1
preset = 'conway'
size = '20x20'
pattern = 'block'
position = [2, 2]
[level]
deadline = 20
strikes = { count = 1, strength = 2, zone = [0, 0, 10, 20] }
stars = [{ by = 6 }, { strength = 0 }]
goals = [{ text = 'Clear it', at_most = 0, hold = 3 }]";

fn step(session: &mut Session, generations: u64) {
    for _ in 0..generations {
        session.life_step(Tally::Skip).unwrap();
        session.revolt();
        session.end_generation().unwrap();
    }
}

#[test]
fn the_referee_follows_rewinds_undo_and_generations_that_it_did_not_see() {
    let scenario = demos::built_in(&LEVEL.replace("'block'", "'tub'"));
    let mut session = Session::new(scenario.recording, 0).unwrap();
    let mut referee = Referee::new(scenario.level.unwrap());
    let mut verdict = |session: &mut Session| {
        session.go_on_seeking(|| true).unwrap();
        let standing = referee.standing(session.replay()).unwrap();
        (standing.generation, standing.verdict)
    };
    step(&mut session, 30);
    assert_eq!(verdict(&mut session), (20, Verdict::OutOfTime));
    session.seek(5);
    assert_eq!(verdict(&mut session), (5, Verdict::Open));
    session
        .act(Action::Strike(crate::sim::Revolution::new(
            Point::new(3, 2),
            0,
        )))
        .unwrap();
    step(&mut session, 12);
    assert_eq!(verdict(&mut session), (10, Verdict::Won([false, true])));
    session.undo();
    session.seek(25);
    assert_eq!(verdict(&mut session), (20, Verdict::OutOfTime));
}

#[test]
fn a_level_allows_only_its_own_moves() {
    let level = demos::built_in(LEVEL).level.unwrap();
    let rules = &level.rules;
    let strike = level.rules.strikes.unwrap().at(Point::new(5, 5), 2);
    assert_eq!(
        rules.allows(&Action::Strike(strike), Spent::default()),
        Ok(())
    );
    assert!(
        rules
            .allows(
                &Action::Strike(strike),
                Spent {
                    strikes: 1,
                    ..Spent::default()
                }
            )
            .is_err()
    );
    for action in [
        Action::Strike(strike.at(Point::new(10, 5))),
        Action::Strike(crate::sim::Revolution {
            strength: 3,
            ..strike
        }),
        Action::Set(Change {
            polarization: Some(Probability::HALF),
            ..Change::default()
        }),
        Action::Clear,
    ] {
        assert!(
            rules.allows(&action, Spent::default()).is_err(),
            "{action:?}"
        );
    }
}

#[test]
fn a_level_that_cannot_be_played_says_why() {
    for (from, to, words) in [
        ("deadline = 20", "deadline = 99999", "limit"),
        (
            "at_most = 0,",
            "",
            "goal number 1: give `at_least` or `at_most`",
        ),
        ("hold = 3", "hold = 30", "past the deadline"),
        ("hold = 3", "hlod = 3", "nearest known one is 'hold'"),
        ("count = 1", "count = 0", "no move"),
        ("seed = 1", "", "needs a `seed`"),
        (
            "[level]",
            "[[at]]\ngeneration = 1\nclear = true\n[level]",
            "only captions",
        ),
    ] {
        let source = Source::parse(&LEVEL.replace(from, to)).map_err(anyhow::Error::from);
        let why = format!(
            "{:#}",
            source
                .and_then(|source| Recipe::default().compose(&source))
                .err()
                .unwrap()
        );
        assert!(why.contains(words), "{why}");
    }
}

/// If this fails, the progress that people have made no longer opens whole.
#[test]
fn stored_progress_keeps_its_best_and_the_levels_it_does_not_know() {
    let mut progress: campaign::Progress = toml::from_str("[stars]\nspark = 3\nlater = 2").unwrap();
    progress.record("spark", 1);
    assert_eq!(
        (
            toml::to_string(&progress).unwrap().as_str(),
            progress.next_level()
        ),
        ("[stars]\nlater = 2\nspark = 3\n", 1)
    );
}

/// Blue's wins, red's wins and the draws.
fn score(matches: u64, play: impl Fn(Seed) -> crate::history::Replay) -> [usize; 3] {
    let endings: Vec<_> = (0..matches)
        .map(|seed| Turn::of(play(Seed::new(seed)).world()))
        .collect();
    [Some(Side::Blue), Some(Side::Red), None].map(|winner| {
        endings
            .iter()
            .filter(|&&end| end == Turn::Over(winner))
            .count()
    })
}

#[test]
fn a_duel_starts_mirrored_and_is_fair() {
    let world = crate::sim::World::open(&duel::opening(Seed::new(5))).unwrap();
    for y in 0..64 {
        let row = world.row_text(duel::BOARD, y);
        assert_eq!(
            row.chars().rev().collect::<String>(),
            row.replace('B', "r").replace('R', "B").to_uppercase()
        );
    }
    let [blue, red, draws] = score(1000, |seed| {
        duel::play(seed, Skill::Random, Skill::Random).unwrap()
    });
    assert!(
        blue.abs_diff(red) < 100 && draws < 100,
        "{blue} {red} {draws}"
    );
}

#[test]
fn each_skill_beats_the_one_below_and_repeats_itself() {
    for pair in Skill::ALL.windows(2) {
        let [_, stronger, _] = score(12, |seed| duel::play(seed, pair[0], pair[1]).unwrap());
        assert!(stronger >= 9, "{pair:?}: {stronger}");
    }
    let play = || duel::play(Seed::new(3), Skill::Normal, Skill::Easy).unwrap();
    let first = play();
    let second = play();
    assert_eq!(first.world().hash(), second.world().hash());
    assert_eq!(first.script().events().len() as u64, 2 * duel::ROUNDS);
}

#[test]
fn copying_the_rival_does_not_force_a_draw() {
    let copying = |seed| {
        let mut last = Point::new(0, 0);
        let choose = |world: &crate::sim::World, side| {
            assert!(
                world
                    .strikes()
                    .iter()
                    .all(|placed| !duel::may_strike(world, placed.revolution.centre()))
            );
            let mirrored = Point::new(63 - last.x, last.y);
            last = match side {
                Side::Blue => Skill::Easy.choose(world, side),
                Side::Red if duel::may_strike(world, mirrored) => mirrored,
                Side::Red => Skill::Random.choose(world, side),
            };
            last
        };
        duel::play_with(seed, choose).unwrap()
    };
    let [blue, red, draws] = score(100, copying);
    assert!(blue > red && draws < 10, "{blue} {red} {draws}");
}
