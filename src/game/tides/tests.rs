use std::sync::Arc;

use super::{record::Flaw, rules::SECOND, trial::Pick, *};
use crate::{
    game::{Foul, Game, Logged, Playthrough, Side},
    history::{Event, Script, Session},
    scenario::{self, Scenario, demos, tides::TimedMove},
    sim::{Action, Cells, Point, Probability, Rect, Seed, Tally, World},
    sound::Cue,
};

fn options(seed: u64) -> Options {
    Options::free(Seed::new(seed), Shape::Wide, Pace::Normal)
}

fn reopened(scenario: &Scenario) -> Scenario {
    demos::built_in(&scenario::to_toml(scenario).unwrap())
}

/// Steps with no move until the game is as wanted, and gives all that happened.
fn wait_until(
    played: &mut Playthrough<Tides>,
    is_there: impl Fn(&Tides) -> bool,
) -> Vec<Happening> {
    let mut happenings = Vec::new();
    while !is_there(played.game()) {
        assert_eq!(played.game().status(), Status::Running);
        happenings.extend(played.step().unwrap().news);
    }
    happenings
}

/// The game as it stood after so many moves.
fn after_moves(record: &Record, count: usize) -> Playthrough<Tides> {
    let mut played = Playthrough::of_options(record.options());
    for timed in &record.moves[..count] {
        wait_until(&mut played, |game| game.generation() == timed.generation);
        drop(played.make(Side::Blue, timed.made).unwrap());
    }
    played
}

#[test]
fn the_first_raid_is_warned_of_early_and_lands_where_its_ring_was() {
    for seed in 0..20 {
        let mut played = Playthrough::of_options(options(seed));
        wait_until(&mut played, |game| game.rings().next().is_some());
        let ring = *played.game().rings().next().unwrap();
        assert!(ring.lands_at - played.game().generation() >= 2 * SECOND);
        assert!(ring.lands_at < 10 * SECOND);
        let red_inside = |world: &World| {
            let centre = ring.disc.centre();
            world
                .cropped(Rect::spanning(centre, centre).grown(3))
                .census()
                .red
        };
        wait_until(&mut played, |game| game.generation() == ring.lands_at);
        assert_eq!(red_inside(played.world()), 0, "{seed}");
        played.step().unwrap();
        assert!(red_inside(played.world()) > 0, "{seed}");
    }
}

#[test]
fn a_strike_on_a_ring_breaks_the_raid_and_gives_back_part_of_the_charge() {
    let mut played = Playthrough::of_options(options(1));
    wait_until(&mut played, |game| game.rings().next().is_some());
    let ring = *played.game().rings().next().unwrap();
    let reach = i64::from(played.game().aim(Point::default()).strength);
    let towards_middle = if ring.disc.x < 64 { 1 } else { -1 };
    let off_by =
        |cells: i64| Move::Strike(ring.disc.centre() + Point::new(towards_middle * cells, 0));
    let mut missed = played.clone();
    drop(missed.make(Side::Blue, off_by(reach + 1)).unwrap());
    drop(played.make(Side::Blue, off_by(reach)).unwrap());
    assert!(played.game().charges().progress() > missed.game().charges().progress());

    let landing = Happening::RaidLanded {
        kind: RaidKind::Landing,
        disc: ring.disc,
    };
    let is_past = |game: &Tides| game.generation() > ring.lands_at;
    assert!(wait_until(&mut missed, is_past).contains(&landing));
    assert!(!wait_until(&mut played, is_past).contains(&landing));
}

#[test]
fn moves_against_the_rules_are_refused_and_change_nothing() {
    let mut played = Playthrough::of_options(options(2));
    let strike = Move::Strike(Point::new(100, 30));
    let refusal = |played: &mut Playthrough<Tides>, chosen| {
        let before = played.referee().record();
        let Err(Foul::Refused { why: refusal, .. }) = played.make(Side::Blue, chosen) else {
            panic!("the move is refused")
        };
        assert_eq!(played.referee().record(), before);
        refusal
    };
    assert_eq!(
        refusal(&mut played, Move::Strike(Point::new(128, 0))),
        Refusal::OffTheBoard
    );
    assert_eq!(
        refusal(&mut played, Move::Take(Boon::Reach)),
        Refusal::NotOffered
    );
    drop(played.make(Side::Blue, strike).unwrap());
    assert_eq!(refusal(&mut played, strike), Refusal::TooSoon);
    for _ in 1..played.game().charges().most() {
        played.step().unwrap();
        drop(played.make(Side::Blue, strike).unwrap());
    }
    played.step().unwrap();
    assert_eq!(refusal(&mut played, strike), Refusal::NoCharge);
    let happenings = wait_until(&mut played, |game| game.charges().ready() == 1);
    assert_eq!(happenings, [Happening::ChargeReturned]);

    wait_until(&mut played, |game| game.status() != Status::Running);
    let Status::Choosing(offer) = played.game().status() else {
        panic!("the first night is survived")
    };
    let other = *Boon::ALL.iter().find(|boon| !offer.contains(boon)).unwrap();
    assert_eq!(refusal(&mut played, strike), Refusal::BoonFirst);
    assert_eq!(refusal(&mut played, Move::Take(other)), Refusal::NotOffered);
    let mut past_dawn = played.replay().clone();
    past_dawn.step(Tally::Skip).unwrap();
    let ruling = played.referee().clone().follow(&mut past_dawn);
    assert!(matches!(ruling, Err(Foul::OutOfStep { .. })));

    assert_eq!(
        refusal(&mut Player::None.play(options(2)), strike),
        Refusal::Over
    );
}

#[test]
fn a_game_played_on_a_session_as_the_window_does_is_a_true_save() {
    let record = Player::Casual.play(options(3)).referee().record();
    let start = Playthrough::of_options(options(3));
    let mut session = Session::new(start.scenario().recording, 1 << 20).unwrap();
    let mut referee = start.referee().clone();
    for &TimedMove { generation, made } in &record.moves {
        referee
            .schedule(Logged {
                generation,
                player: Side::Blue,
                made,
            })
            .unwrap();
    }
    referee.follow(&mut session).unwrap();
    while !referee.game().is_over() {
        session.life_step(Tally::Count).unwrap();
        session.polarize();
        session.revolt();
        session.end_generation().unwrap();
        referee.follow(&mut session).unwrap();
        assert_eq!(referee.follow(&mut session), Ok(Effects::default()));
    }
    // The player may look back before saving.
    session.seek(500);
    session.go_on_seeking(|| true).unwrap();
    let save = reopened(&referee.save(session.recording()));
    assert_eq!(
        Playthrough::of_scenario(&save).unwrap().referee().record(),
        record
    );
}

#[test]
fn a_game_under_way_resumes_as_it_was_after_any_move() {
    let record = Player::Casual.play(options(4)).referee().record();
    let is_dawn = |&count: &usize| matches!(record.moves[count].made, Move::Take(_));
    let dawn = (0..record.moves.len()).find(is_dawn).unwrap();
    let mut at_dawn = after_moves(&record, dawn);
    wait_until(&mut at_dawn, |game| game.status() != Status::Running);
    let after_others = [0, dawn + 1, 40, 90].map(|count| after_moves(&record, count));
    for left in after_others.into_iter().chain([at_dawn]) {
        let resumed = Playthrough::of_scenario(&reopened(&left.scenario())).unwrap();
        assert_eq!(
            format!("{:?}", resumed.game()),
            format!("{:?}", left.game())
        );
        assert!(resumed.world().snapshot() == left.world().snapshot());
    }
}

#[test]
fn the_tall_game_is_the_wide_one_turned_on_its_side() {
    let mut compared = 0;
    for seed in 0..8 {
        let wide = Player::Greedy.play(options(seed));
        // Polarization draws by the place, so from there on the two differ by luck.
        if wide.game().boons().rank(Boon::Unrest) > 0 {
            continue;
        }
        let mut record = wide.referee().record();
        record.shape = Shape::Tall;
        for timed in &mut record.moves {
            if let Move::Strike(centre) = &mut timed.made {
                *centre = Shape::Tall.orient(*centre);
            }
        }
        let tall = Playthrough::of_record(&record).unwrap();
        assert!(tall.game().is_over() && tall.game().area().height == 128);
        for point in wide.game().area().points() {
            assert_eq!(
                wide.world().cell(point),
                tall.world().cell(Shape::Tall.orient(point))
            );
        }
        compared += 1;
    }
    assert!(compared >= 4);
}

/// What becomes of the saved game when its record is changed.
fn flaw_of(save: &Scenario, forge: impl FnOnce(&mut Record)) -> Flaw {
    let mut forged = save.clone();
    forge(Arc::make_mut(forged.tides.as_mut().unwrap()));
    Playthrough::of_scenario(&forged).err().unwrap()
}

#[test]
fn a_forged_record_is_refused() {
    let played = Player::Greedy.play(options(5));
    let save = played.scenario();
    let real = played.game().score();
    let end = played.game().generation();
    let claimed = real + 1;
    assert_eq!(
        flaw_of(&save, |record| record.score = claimed),
        Flaw::ForgedScore { claimed, real }
    );
    assert_eq!(
        flaw_of(&save, |record| record.generation = u64::MAX),
        Flaw::PastTheEnd(end)
    );
    assert_eq!(
        flaw_of(&save, |record| record.rules = 3),
        Flaw::UnknownRules(3)
    );
    assert_eq!(
        flaw_of(&save, |record| record.daily = "2027-01-31".parse().ok()),
        Flaw::NotTheDaily
    );
    assert!(matches!(
        flaw_of(&save, |record| record.moves.swap(0, 1)),
        Flaw::MisplacedMove { number: 2, .. }
    ));
    let sixth = TimedMove {
        generation: 5,
        made: Move::Strike(Point::new(100, 30)),
    };
    assert_eq!(
        flaw_of(&save, |record| record.moves.insert(5, sixth)),
        Flaw::ImpossibleMove {
            number: 6,
            generation: 5,
            why: Refusal::NoCharge
        }
    );
    let drop_boons = |record: &mut Record| {
        record
            .moves
            .retain(|timed| matches!(timed.made, Move::Strike(_)))
    };
    assert!(matches!(
        flaw_of(&save, drop_boons),
        Flaw::ImpossibleMove {
            why: Refusal::BoonFirst,
            ..
        } | Flaw::NoBoon(_)
    ));
}

#[test]
fn a_save_that_shows_another_run_than_its_moves_give_is_refused() {
    let save = Player::Greedy.play(options(5)).scenario();
    let other = Player::Greedy.play(options(6)).scenario().recording;
    let script = &save.recording.script;
    let flaw = |forge: &dyn Fn(&mut crate::history::Recording)| {
        let mut forged = save.clone();
        forge(&mut forged.recording);
        Playthrough::of_scenario(&forged).err()
    };
    assert_eq!(flaw(&|run| run.now = None), None);
    assert_eq!(
        flaw(&|run| run.now = other.now.clone()),
        Some(Flaw::OtherBoard)
    );
    assert_eq!(
        flaw(&|run| run.script = other.script.clone()),
        Some(Flaw::OtherOpening)
    );

    let is_raid = |event: &&Event| matches!(event.action, Action::Strike(disc) if disc.blue_share == Probability::NEVER);
    let raid = script.events().find(is_raid).unwrap();
    let others = script.events().filter(|&event| event != raid).cloned();
    let spared = Script::new(script.opening().clone(), others);
    assert_eq!(
        flaw(&|run| run.script = spared.clone()),
        Some(Flaw::OtherTimeline(raid.generation))
    );
}

#[test]
fn every_boon_changes_the_game_and_every_kind_of_raid_comes() {
    let mut unseen_boons = Boon::ALL.to_vec();
    let mut unseen_raids = RaidKind::ALL.to_vec();
    for seed in 0..12 {
        let record = Player::Casual.play(options(seed)).referee().record();
        let mut played = Playthrough::of_options(options(seed));
        for timed in &record.moves {
            for happening in wait_until(&mut played, |game| game.generation() == timed.generation) {
                if let Happening::RaidWarned(raid) = happening {
                    let area = played.game().area();
                    assert!(
                        raid.rings
                            .iter()
                            .all(|ring| area.contains(ring.disc.centre()))
                    );
                    unseen_raids.retain(|&kind| kind != raid.kind);
                }
            }
            if let Status::Choosing(offer) = played.game().status()
                && offer.iter().any(|boon| unseen_boons.contains(boon))
                && played.game().period().number <= 3
            {
                let [a, b, c] = offer;
                assert!(a != b && b != c && a != c);
                let without = course_with(played.clone(), None);
                unseen_boons.retain(|&boon| {
                    !offer.contains(&boon) || course_with(played.clone(), Some(boon)) == without
                });
            }
            drop(played.make(Side::Blue, timed.made).unwrap());
        }
    }
    assert_eq!(unseen_boons, []);
    assert_eq!(
        unseen_raids,
        [RaidKind::Warlord, RaidKind::Great],
        "those are of rules 2"
    );
}

/// The boards and charges of a game from dawn to its end, when the player strikes the first ring of each night and
/// gains nothing but `boon`.
fn course_with(mut played: Playthrough<Tides>, mut boon: Option<Boon>) -> Vec<(u64, Charges)> {
    let mut course = Vec::new();
    let mut struck_in = 0;
    while !played.game().is_over() {
        if matches!(played.game().status(), Status::Choosing(_)) {
            match boon.take() {
                Some(boon) => drop(played.make(Side::Blue, Move::Take(boon)).unwrap()),
                None => {
                    for action in played.referee.game.begin_day().actions {
                        played.replay.act(action).unwrap();
                    }
                }
            }
        }
        let number = played.game().period().number;
        let first_ring = played.game().rings().next().map(|ring| ring.disc.centre());
        if let Some(centre) = first_ring.filter(|_| struck_in < number) {
            struck_in = number;
            played.make(Side::Blue, Move::Strike(centre)).ok();
        }
        played.step().unwrap();
        course.push((played.world().hash(), played.game().charges()));
    }
    course
}

#[test]
fn the_shore_turns_red_at_dusk_and_widens() {
    let record = Player::Greedy.play(options(1)).referee().record();
    let is_early = |timed: &&TimedMove| timed.generation < 20 * SECOND;
    let mut played = after_moves(&record, record.moves.iter().filter(is_early).count());
    let first = Playthrough::of_options(options(1)).game().shore();
    let shore = played.game().shore();
    assert!(shore.encloses(first) && shore.width > first.width);
    wait_until(&mut played, |game| {
        game.generation() + 1 == game.period().end()
    });
    assert_eq!(played.game().marks.shores.last().unwrap().area, shore);
    let mut recoloured = Vec::new();
    for _ in 0..SECOND {
        for action in played.step().unwrap().actions {
            if let Action::Fill { area, .. } = action {
                assert_eq!(played.world().cropped(area).census().blue, 0);
                recoloured.push(area);
            }
        }
    }
    assert!(recoloured.len() > 1, "it comes as a wave");
    assert_eq!(recoloured.into_iter().reduce(Rect::union), Some(shore));
}

/// The manual's figures come from 200 games.
#[test]
fn skill_tells() {
    let median = |player: Player, games: u64| {
        let mut summaries: Vec<_> = (1..=games)
            .map(|seed| player.play(options(seed)).game().summary())
            .collect();
        summaries.sort_by_key(|summary| summary.score);
        summaries.swap_remove(summaries.len() / 2)
    };
    let random = median(Player::Random, 15);
    let greedy = median(Player::Greedy, 15);
    let planner = median(Player::Planner, 3);
    assert!(median(Player::None, 15).seconds <= 75 && random.seconds <= 75);
    assert!((120..=300).contains(&median(Player::Casual, 15).seconds));
    assert!((180..=480).contains(&planner.seconds));
    assert!(greedy.score >= 2 * random.score && planner.score >= 2 * greedy.score);
}

#[test]
fn the_trial_finds_a_boon_that_is_always_best_and_is_not_misled_by_the_day() {
    let offer = [Boon::Reach, Boon::Haste, Boon::Echo];
    let mut picks = Vec::new();
    for game in 0..60 {
        let taken = offer[game % 3];
        let bonus = if taken == Boon::Reach { 500 } else { 0 };
        let mut pick = |day, taken, points_after| {
            picks.push(Pick {
                day,
                offer,
                taken,
                points_after,
            })
        };
        pick(2, taken, 9000 + bonus);
        // Haste is mostly taken late, when few points are left to anyone.
        pick(9, if game < 3 { Boon::Echo } else { Boon::Haste }, 100);
    }
    let worth = |boon| trial::Worth::of(boon, &picks);
    let reach = worth(Boon::Reach).unwrap();
    assert!((reach.gain - 500.0).abs() < 1e-6 && reach.better == 1.0);
    assert!((-250.0..-200.0).contains(&worth(Boon::Haste).unwrap().gain));
    assert_eq!(worth(Boon::Beacon), None);
}

fn summary(options: Options, score: u64) -> Summary {
    Summary {
        options,
        score,
        seconds: 187,
        rings_broken: 0,
        is_won: false,
        works: Vec::new(),
        dawn_percents: vec![70, 61, 59, 40, 39, 80, 80, 80, 80, 80],
    }
}

/// If this fails, the bests that people have set no longer open whole.
#[test]
fn two_windows_keep_each_others_bests() {
    let date: Date = "2027-01-31".parse().unwrap();
    let mut first = Bests::default();
    let mut second = Bests::default();
    let daily = |pace| Options::daily(date, Shape::Wide, pace);
    assert!(first.record(&summary(options(1), 900)).of_all_time);
    assert_eq!(
        first.record(&summary(daily(Pace::Normal), 500)),
        NewBests {
            of_all_time: false,
            of_the_day: true
        }
    );
    assert_eq!(
        first.record(&summary(daily(Pace::Normal), 500)),
        NewBests::default()
    );
    second.record(&summary(daily(Pace::Normal), 400));
    second.record(&summary(daily(Pace::Slow), 1200));
    second.merge(&first);
    let stored =
        "[best]\nnormal = 900\nslow = 1200\n\n[daily.2027-01-31]\nnormal = 500\nslow = 1200\n";
    assert_eq!(toml::to_string(&second).unwrap(), stored);
    assert_eq!(toml::from_str(stored), Ok(second.clone()));
    assert_eq!(second.at(Pace::Slow), Some(1200));
    assert_eq!(second.at(Pace::Normal), Some(900));
    assert_eq!(second.daily(date, Pace::Normal), Some(500));
}

#[test]
fn a_daily_result_names_its_date_and_its_pace() {
    let daily = Options::daily("2027-01-31".parse().unwrap(), Shape::Tall, Pace::Slow);
    assert_eq!(daily.seed, Seed::new(20_270_131));
    assert_eq!(
        summary(daily, 12_345).share_text(),
        "Uprising Tides 2027-01-31\n12,345 points, 10 nights, 3:07 (slow)\n🟦🟦🟪🟪🟧🟦🟦🟦🟦🟦\n🟥"
    );
    let today = Playthrough::of_options(Options::daily(Date::today(), Shape::Wide, Pace::Normal));
    let mut game = today.referee().clone();
    game.slow_down();
    let resumed = Playthrough::of_record(&game.record()).unwrap();
    assert_eq!(resumed.game().options().pace, Pace::Slow);
}

#[test]
fn the_highlight_holds_the_comeback() {
    use crate::{history::Sample, sim::Census};

    let mut recording = Playthrough::of_options(options(1)).scenario().recording;
    recording.end = 100;
    assert_eq!(highlight(&recording), 0..=100);
    let blue_at = |generation: u64| match generation {
        1000..1100 => 25 + (generation - 1000) / 2,
        1900.. => 75 - (generation - 1900) / 2,
        1100.. => 75,
        _ => 25,
    };
    let sample = |generation| Sample {
        generation,
        census: Census {
            blue: blue_at(generation),
            red: 100 - blue_at(generation),
        },
        changes: None,
        segregation: None,
    };
    recording.end = 2000;
    recording.series = (0..=2000).map(sample).collect();
    let shown = highlight(&recording);
    assert!(shown.contains(&1000) && shown.contains(&1100), "{shown:?}");
    assert_eq!(shown.end() - shown.start(), 18 * SECOND);
}

#[test]
fn a_game_is_heard_where_it_is_seen() {
    let played = Player::Greedy.play(options(1));
    let cues = played.referee().cues(Tides::cue);
    let marks = &played.game().marks;
    let end = played.game().generation();
    let times_of = |wanted: Cue| -> Vec<_> {
        let found = cues.iter().filter(|at| at.cue == wanted);
        found.map(|at| at.generation).collect()
    };
    let nights = || marks.nights.iter();
    let dusks: Vec<_> = nights().map(|night| night.start).collect();
    let dawns: Vec<_> = nights()
        .map(|night| night.end)
        .filter(|&dawn| dawn < end)
        .collect();
    assert!(!dawns.is_empty());
    assert_eq!(times_of(Cue::Dusk), dusks);
    assert_eq!(times_of(Cue::Dawn), dawns);
    assert_eq!(times_of(Cue::BoonTaken), dawns);
    assert_eq!(times_of(Cue::Loss), [end]);
    let first = &marks.warnings[0];
    let warned = times_of(Cue::RaidWarning(first.disc.centre()));
    assert_eq!(warned.first(), Some(&first.shown.start));
}
