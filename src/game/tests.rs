use super::{duel::Duel, *};
use crate::{
    history::Event,
    scenario::{LevelMove, Recipe, Scenario, Source, demos, level::Challenge},
    sim::{Action, Cells, Change, Point, Probability, Rect, Seed},
};

fn chosen(scenario: &Scenario) -> ChosenLevel {
    ChosenLevel::new(LevelOrigin::File, scenario.clone()).unwrap()
}

#[test]
fn every_level_rewards_understanding_and_not_luck() {
    let (_, tutorial) = campaign::Chapter::of(0);
    assert!(campaign::road().len() >= 24);
    for (place, entry) in campaign::levels().iter().enumerate() {
        let level = entry.scenario.level.as_ref().unwrap();
        let report = Report::of(&entry.scenario, 200).unwrap();
        let is_fair = if tutorial.contains(&place) {
            true
        } else if campaign::road().contains(&place) {
            // A rate near the limit needs the full count of `levels --verify`.
            let is_rare =
                report.random < 0.03 || Report::of(&entry.scenario, 1000).unwrap().random < 0.05;
            !report.is_obvious && is_rare && report.nudged >= 0.6
        } else {
            // The side chapter has a tutorial of its own, of three levels.
            (campaign::number_of(place) <= 3 || report.random < 0.1)
                && (level.rules.exact || report.nudged > 0.6)
        };
        assert!(
            report.is_sound() && is_fair && !level.rules.hint.is_empty(),
            "{}: {report}",
            entry.name
        );
    }
}

#[test]
fn no_challenge_of_the_campaign_allows_all_that_could_be_spent() {
    for entry in &campaign::levels()[campaign::road()] {
        let rules = &entry.scenario.level.as_ref().unwrap().rules;
        let length: u32 = rules
            .lines
            .iter()
            .map(|lines| lines.count * lines.length)
            .sum();
        let strength = rules
            .strikes
            .map_or(0, |strikes| strikes.count * strikes.strength);
        for challenge in rules.stars {
            let is_free = match challenge {
                Challenge::Length(most) => most >= length.into(),
                Challenge::Strength(most) => most >= strength.into(),
                _ => false,
            };
            assert!(!is_free, "{}: {challenge}", entry.name);
        }
    }
}

#[test]
fn a_level_that_a_blind_click_on_its_goal_wins_is_called_obvious() {
    let is_obvious = |goal: &str| {
        let level = format!(
            "seed = 1\nsize = '40x20'\ndensity = 0\nrevolutions = []\n[level]\ndeadline = 3\n\
             strikes = {{ count = 1, strength = 2, zone = [0, 0, 10, 20] }}\n\
             stars = [{{ by = 6 }}, {{ strength = 2 }}]\n\
             goals = [{{ text = 'Reach it', at_least = 1, zone = {goal} }}]"
        );
        Report::of(&demos::built_in(&level), 1).unwrap().is_obvious
    };
    assert!(is_obvious("[1, 1, 3, 3]") && !is_obvious("[30, 1, 3, 3]"));
}

#[test]
fn a_line_is_counted_measured_and_stopped_by_a_spring() {
    let level = ChosenLevel::of_campaign(campaign::place_of("gap").unwrap());
    let fuse = level.level.rules.lines[0];
    let mut played = Playthrough::<Attempt>::begin(level).unwrap();
    let longest = fuse.towards(played.world(), Point::new(20, 2), Point::new(60, 2));
    assert_eq!(
        longest,
        Some(fuse.between(Point::new(20, 2), Point::new(34, 2)))
    );

    let from_spring = fuse.dragged(played.world(), Point::new(6, 24), Point::new(6, 34));
    assert_eq!(
        from_spring,
        Some(fuse.between(Point::new(6, 28), Point::new(6, 34)))
    );

    let mut lay = |from: (i64, i64), to: (i64, i64)| {
        let line = fuse.between(Point::new(from.0, from.1), Point::new(to.0, to.1));
        played.make(Side::Blue, LevelMove(line)).is_ok()
    };
    assert!(!lay((20, 2), (35, 2)), "too long");
    assert!(!lay((6, 20), (6, 30)), "across the spring");
    assert!(!lay((60, 2), (66, 2)), "off the board");
    assert!(lay((20, 2), (34, 2)));
    assert!(!lay((20, 4), (24, 4)), "none is left");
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

#[test]
fn an_attempt_knows_its_standing_at_every_generation_and_stops_at_its_verdict() {
    let level = chosen(&demos::built_in(&LEVEL.replace("'block'", "'tub'")));
    let verdict = |standing: &Standing| (standing.generation, standing.verdict);
    let idle = Playthrough::<Attempt>::resume(level.clone(), &[], 30).unwrap();
    assert_eq!(verdict(idle.game().standing()), (20, Verdict::OutOfTime));
    assert_eq!(verdict(idle.game().standing_at(5)), (5, Verdict::Open));
    assert_eq!(idle.world().generation(), 20);

    let strike = Event {
        generation: 5,
        action: Action::Strike(crate::sim::Revolution::new(Point::new(3, 2), 0)),
    };
    let mut struck = Playthrough::<Attempt>::resume(level, &[strike.clone().into()], 17).unwrap();
    assert_eq!(
        verdict(struck.game().standing()),
        (10, Verdict::Won([false, true]))
    );
    let late = struck
        .make(Side::Blue, LevelMove(strike.action))
        .unwrap_err();
    assert!(late.to_string().contains("This attempt is over"));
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
        ("[stars]\nlater = 2\nspark = 3\n", 0)
    );
    progress.record(campaign::levels()[0].name, 1);
    assert_eq!(progress.next_level(), 1);
}

/// Blue's wins, red's wins and the draws.
fn score(matches: u64, play: impl Fn(Seed) -> Playthrough<Duel>) -> [usize; 3] {
    let endings: Vec<_> = (0..matches)
        .map(|seed| play(Seed::new(seed)).game().score.unwrap().winner())
        .collect();
    [Some(Side::Blue), Some(Side::Red), None]
        .map(|winner| endings.iter().filter(|&&end| end == winner).count())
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
        Playthrough::of_computers(seed, Skill::Random, Skill::Random).unwrap()
    });
    assert!(
        blue.abs_diff(red) < 100 && draws < 100,
        "{blue} {red} {draws}"
    );
}

#[test]
fn each_skill_beats_the_one_below_and_repeats_itself() {
    for pair in Skill::ALL.windows(2) {
        let [_, stronger, _] = score(12, |seed| {
            Playthrough::of_computers(seed, pair[0], pair[1]).unwrap()
        });
        assert!(stronger >= 9, "{pair:?}: {stronger}");
    }
    let play = || Playthrough::of_computers(Seed::new(3), Skill::Normal, Skill::Easy).unwrap();
    let first = play();
    let second = play();
    assert_eq!(first.world().hash(), second.world().hash());
    assert_eq!(
        first.replay().script().events().len() as u64,
        2 * duel::ROUNDS
    );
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
        Playthrough::of_match(seed, choose).unwrap()
    };
    let [blue, red, draws] = score(100, copying);
    assert!(blue > red && draws < 10, "{blue} {red} {draws}");
}

fn campaign_level(name: &str) -> &'static Scenario {
    let entry = campaign::levels().iter().find(|entry| entry.name == name);
    &entry.unwrap().scenario
}

fn polarize_at(generation: u64, chance: f64) -> Event {
    let change = Change {
        polarization: Some(Probability::clamped(chance)),
        ..Change::default()
    };
    Event {
        generation,
        action: Action::Set(change),
    }
}

#[test]
fn no_single_drag_wins_the_third_level_with_three_stars() {
    let scenario = campaign_level("discord");
    let level = chosen(scenario);
    let mut best = 0;
    for generation in 0..10 {
        for percent in 0..=100 {
            let drag = [polarize_at(generation, f64::from(percent) / 100.0)];
            best = verify::play(&level, &drag).unwrap().stars().max(best);
        }
    }
    assert_eq!(best, 2);
}

/// The outlook on each generation's board, after its moves, and the verdict.
fn outlooks(scenario: &Scenario, moves: &[Event]) -> (Vec<Outlook>, Verdict) {
    let mut played = Playthrough::<Attempt>::begin(chosen(scenario)).unwrap();
    played
        .schedule(moves.iter().cloned().map(Logged::from))
        .unwrap();
    let mut foresight = Foresight::default();
    let mut seen = Vec::new();
    while played.game().turn() != Turn::Over {
        let attempt = played.game();
        seen.push(foresight.outlook(attempt.rules(), played.replay(), attempt.standing()));
        played.step().unwrap();
    }
    (seen, played.game().standing().verdict)
}

fn first_strike(scenario: &Scenario, centre: Point, strength: u32) -> Event {
    let strikes = scenario.level.as_ref().unwrap().rules.strikes.unwrap();
    Event {
        generation: 0,
        action: Action::Strike(strikes.at(centre, strength)),
    }
}

fn first(outlook: Outlook, seen: &[Outlook]) -> Option<usize> {
    seen.iter().position(|&one| one == outlook)
}

#[test]
fn the_second_level_is_still_once_its_gliders_wreck_has_burnt_out() {
    let shield = campaign_level("shield");
    let (seen, verdict) = outlooks(shield, &shield.level.as_ref().unwrap().solution);
    assert_eq!(verdict.stars(), 3);
    assert_eq!(first(Outlook::Decided, &seen), Some(0));
    let still = first(Outlook::Still, &seen).unwrap();
    // The wreck ends as a blinker at generation 57, which one period proves.
    assert_eq!(still, 59);
    assert!(seen[still..].iter().all(|&one| one == Outlook::Still));

    let (seen, _) = outlooks(shield, &[]);
    assert!(seen.iter().all(|&one| one == Outlook::Open));
}

#[test]
fn the_fourth_level_is_hurried_once_it_is_lost() {
    let flag = campaign_level("flag");
    let (seen, verdict) = outlooks(flag, &[first_strike(flag, Point::new(20, 20), 0)]);
    assert_eq!(verdict, Verdict::OutOfTime);
    assert_eq!(first(Outlook::Open, &seen), None);
    assert_eq!(first(Outlook::Still, &seen), Some(2));

    // A strike reaches column 43, and the flag begins 21 columns on.
    let (seen, _) = outlooks(flag, &[]);
    assert_eq!(first(Outlook::Still, &seen), Some(86 - 20));
}

#[test]
fn a_move_that_is_left_counts_only_while_it_could_help() {
    let level = |pattern: &str, moves: &str, goal: &str| {
        let text = format!(
            "seed = 1\npreset = 'article'\nrevolutions = []\npolarization = 0\n{pattern}\n\
             [level]\ndeadline = 30\n{moves}\nstars = [{{ by = 9 }}, {{ strength = 9 }}]\n\
             goals = [{{ text = '', {goal} }}]"
        );
        first(Outlook::Still, &outlooks(&demos::built_in(&text), &[]).0)
    };
    let slider = "settings = ['polarization']";
    let strike = "strikes = { count = 1, strength = 3 }";
    let block = "pattern = 'block'";
    assert_eq!(level(block, slider, "at_most = 0"), Some(1));
    assert_eq!(level(block, slider, "count = 'red', at_least = 1"), None);
    assert_eq!(level("pattern = 'beehive'", slider, "at_most = 0"), None);
    assert_eq!(level(block, "settings = ['rule']", "at_most = 0"), None);
    assert_eq!(level(block, strike, "at_most = 0"), None);
    assert_eq!(level(block, strike, "at_most = 0, hold = 10"), Some(21));
    assert_eq!(level(block, strike, "at_least = 4, keep = true"), Some(1));
    assert_eq!(level("", slider, "at_least = 1"), Some(0));
    assert_eq!(level("", strike, "at_least = 1"), None);
}

#[test]
fn no_later_move_betters_an_attempt_that_was_called_decided() {
    use rand::SeedableRng;

    let mut tried = 0;
    for entry in campaign::levels() {
        let scenario = &entry.scenario;
        let level = scenario.level.as_ref().unwrap();
        let field = verify::field(&scenario.recording, level).unwrap();
        let first = scenario.recording.replay(0).unwrap();
        let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(1);
        for attempt in 0..12 {
            let mut moves = verify::random_moves(level, first.world(), field, 10, &mut random);
            moves.truncate(attempt % 4);
            // A wall that is drawn at random can lie in the way of a later line.
            if verify::play(&chosen(scenario), &moves).is_err() {
                continue;
            }
            let (seen, verdict) = outlooks(scenario, &moves);
            let last_move = moves.last().map_or(0, |event| event.generation as usize);
            let Some(called) = (last_move..seen.len()).find(|&at| seen[at] != Outlook::Open) else {
                continue;
            };
            for _ in 0..10 {
                let mut later = verify::random_moves(level, first.world(), field, 5, &mut random);
                later.truncate(1);
                later
                    .iter_mut()
                    .for_each(|event| event.generation += called as u64);
                if let Ok(other) = verify::play(&chosen(scenario), &[moves.clone(), later].concat())
                {
                    assert!(other.stars() <= verdict.stars(), "{}", entry.name);
                    tried += 1;
                }
            }
        }
    }
    assert!(tried > 100, "{tried}");
}

#[test]
fn every_levels_solution_is_stored_and_resumed_on_the_same_board() {
    #[derive(serde::Serialize, serde::Deserialize)]
    struct Stored {
        level: ChosenLevel,
        moves: Vec<Logged<LevelMove>>,
    }
    for (place, entry) in campaign::levels().iter().enumerate() {
        for level in [ChosenLevel::of_campaign(place), chosen(&entry.scenario)] {
            let moves: Vec<_> = level
                .level
                .solution
                .iter()
                .cloned()
                .map(Logged::from)
                .collect();
            let origin = level.origin;
            let played = Playthrough::<Attempt>::resume(level.clone(), &moves, u64::MAX).unwrap();
            let stored: Stored =
                toml::from_str(&toml::to_string(&Stored { level, moves }).unwrap()).unwrap();
            let resumed =
                Playthrough::<Attempt>::resume(stored.level, &stored.moves, u64::MAX).unwrap();
            assert!(resumed.world().snapshot() == played.world().snapshot());
            assert_eq!(
                resumed.game().standing().verdict.stars(),
                3,
                "{}",
                entry.name
            );
            assert_eq!(resumed.game().chosen.origin, origin);
        }
    }
}

/// If this fails, the attempts that people have left no longer open.
#[test]
fn a_stored_attempt_keeps_no_move_that_its_level_forbids() {
    let stored = "[unfinished]
generation = 50
moves = [
  { generation = 2, strike = { x = 30, y = 10, strength = 1 } },
  { generation = 7, strike = { x = 9, y = 9, strength = 1 } },
]
[unfinished.level]
campaign = 'shield'";
    let resume = Playthrough::of_old_attempt;
    let recording = resume(stored).unwrap().unwrap().recording();
    assert_eq!(recording.script.events().len(), 1);
    assert_eq!(recording.end, 7);
    let why = resume(&stored.replace("shield", "later")).err().unwrap();
    assert_eq!(why.to_string(), "there is no level 'later'");
}

#[test]
fn blue_spreads_over_the_land_once_the_finale_is_won_and_the_stars_stay() {
    let finale = ChosenLevel::of_campaign(campaign::road().end - 1);
    let control = crate::jobs::Control::unstoppable();
    let played = verify::play_out(&finale, &finale.level.solution, &control);
    let played = crate::jobs::block_on(played).unwrap();
    let world = played.world();
    assert_eq!(world.census().red, 0);
    let board = world.settings().soup_area();
    for corner in Rect::new(0, 0, board.width / 8, board.height / 8).points() {
        let part = Rect::new(8 * corner.x, 8 * corner.y, 8, 8);
        assert!(world.cropped(part).census().blue > 32, "{part:?}");
    }
    assert_eq!(played.game().standing().verdict.stars(), 3);
}

#[test]
fn the_valves_village_falls_to_red_if_nothing_is_done_as_its_story_says() {
    let valve = ChosenLevel::of_campaign(campaign::place_of("valve").unwrap());
    let Verdict::Broken(goal) = verify::play(&valve, &[]).unwrap() else {
        panic!("red got nowhere");
    };
    assert!(valve.level.rules.goals[goal].text.contains("village"));
}

#[test]
fn a_lantern_gives_its_star_only_if_blue_has_been_there() {
    let level = ChosenLevel::of_campaign(campaign::place_of("three-birds").unwrap());
    let fuse = level.level.rules.lines[0];
    let verdicts = [22, 26].map(|foot| {
        let action = fuse.between(Point::new(12, 6), Point::new(12, foot));
        let moves = [Event {
            generation: 0,
            action,
        }];
        verify::play(&level, &moves).unwrap()
    });
    assert_eq!(
        verdicts,
        [false, true].map(|is_lit| Verdict::Won([true, is_lit]))
    );
}
