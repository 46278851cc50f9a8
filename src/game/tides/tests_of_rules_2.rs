use std::collections::BTreeSet;

use super::*;
use crate::{
    game::{Game, Playthrough, Side},
    jobs::{Control, block_on},
    link::{self, Code},
    scenario::{self, demos},
    sim::{Point, Rect, Seed, Tie},
};

fn setup(seed: u64, shape: Shape) -> Setup {
    Setup::new(
        Rules::newest(),
        Options::free(Seed::new(seed), shape, Pace::Normal),
    )
}

fn walls(played: &Playthrough<Tides>, shape: Shape) -> Vec<bool> {
    let is_wall = |cell| {
        played
            .world()
            .terrain()
            .ground_at(shape.orient(cell))
            .fixed
            .is_some()
    };
    Rect::new(0, 0, 128, 72).points().map(is_wall).collect()
}

#[test]
fn every_seed_has_a_map_of_its_own_which_is_the_same_upright() {
    let mut kinds = BTreeSet::new();
    let mut seen = BTreeSet::new();
    for seed in 0..24 {
        let [wide, tall] = [Shape::Wide, Shape::Tall]
            .map(|shape| walls(&Playthrough::of_options(setup(seed, shape)), shape));
        assert!(wide == tall, "{seed}");
        let kind = MapKind::of(Seed::new(seed));
        kinds.insert(kind.word());
        assert!(kind == MapKind::Highlands || seen.insert(wide), "{seed}");
    }
    assert_eq!(kinds.len(), MapKind::ALL.len());
}

/// Stands on the morning of the second day, with its sites on offer.
fn on_second_day(seed: u64) -> Playthrough<Tides> {
    let mut played = Playthrough::of_options(setup(seed, Shape::Wide));
    while played.game().status() == Status::Running {
        played.step().unwrap();
    }
    let Status::Choosing(offer) = played.game().status() else {
        panic!("nobody loses in the first night")
    };
    played.make(Side::Blue, Move::Take(offer[0])).unwrap();
    played
}

#[test]
fn a_strike_on_one_of_the_days_sites_builds_that_work_alone_for_no_charge() {
    for place in 0..WorkKind::ALL.len() {
        let mut played = on_second_day(1);
        let site = played.game().sites()[place];
        let ground = |played: &Playthrough<Tides>| played.world().terrain().ground_at(site.at).tie;
        let (before, charges) = (ground(&played), played.game().charges());
        played.make(Side::Blue, Move::Strike(site.at)).unwrap();
        assert!(played.game().works() == [site] && played.game().sites().is_empty());
        assert_eq!(played.game().charges(), charges);
        assert_eq!(ground(&played) != before, site.kind == WorkKind::Fort);
    }
}

#[test]
fn skill_tells_and_only_skill_wins() {
    let games = |player: Player| {
        let mut games: Vec<_> = (1..=15)
            .map(|seed| player.play(setup(seed, Shape::Wide)).game().summary())
            .collect();
        games.sort_by_key(|game| game.score);
        games
    };
    let [random, greedy] = [Player::Random, Player::Greedy].map(games);
    assert!(greedy[7].score >= 2 * random[7].score);
    assert!(!greedy.iter().any(|game| game.is_won));
}

/// If this fails, saves of rules 2 no longer replay.
#[test]
fn a_won_game_goes_on_after_its_last_night_and_its_save_keeps_its_score() {
    let code = Code::find(include_str!("../../../tests/saves/tides-2.link")).unwrap();
    let save = block_on(link::open(&code, &Control::unstoppable())).unwrap();
    let save = demos::built_in(&scenario::to_toml(&save).unwrap());
    let played = Playthrough::of_scenario(&save).unwrap();
    let game = played.game();
    assert!(game.is_won() && game.is_over() && !game.works().is_empty());
    assert!(game.summary().nights() >= game.last_night().unwrap() as usize);
    assert_eq!(game.score(), 53696);

    let mut again = Playthrough::of_options(game.setup());
    let mut great_raids = Vec::new();
    let mut leaps = 0;
    for logged in played.referee().moves() {
        while again.game().generation() < logged.generation {
            let is_great = |news: &Happening| matches!(news, Happening::RaidWarned(raid) if [RaidKind::Warlord, RaidKind::Great].contains(&raid.kind));
            if again.step().unwrap().news.iter().any(is_great) {
                great_raids.push(again.game().period().number);
            }
        }
        let warlord = |game: &Tides| {
            let raid = game
                .raids()
                .iter()
                .find(|raid| raid.kind == RaidKind::Warlord);
            raid.map(|raid| raid.rings[0].disc)
        };
        let before = warlord(again.game());
        again.make(Side::Blue, logged.made).unwrap();
        if let (Some(before), Some(after)) = (before, warlord(again.game())) {
            assert_eq!(
                after.strength < before.strength,
                after.centre() != before.centre()
            );
            leaps += usize::from(after.centre() != before.centre());
        }
    }
    assert!(leaps > 0);
    assert_eq!(great_raids, [6, 9, game.last_night().unwrap()]);
}

#[test]
fn a_rival_who_is_copied_move_for_move_is_level_at_every_second() {
    let friend = Player::Casual.play(setup(3, Shape::Wide));
    let text = scenario::to_toml(&friend.scenario()).unwrap();
    let record = Playthrough::of_scenario(&demos::built_in(&text))
        .unwrap()
        .referee()
        .record();
    let mut racer = Playthrough::of_options(Setup::race(record).unwrap());
    for logged in friend.referee().moves() {
        while racer.game().generation() < logged.generation {
            racer.step().unwrap();
            let game = racer.game();
            if game.generation().is_multiple_of(rules::SECOND) {
                assert_eq!(
                    game.rival().unwrap().at(game.generation()).unwrap().score,
                    game.score()
                );
            }
        }
        racer.make(Side::Blue, logged.made).unwrap();
    }
    assert!(racer.game().seconds() > 60);
    assert_eq!(
        racer.game().rival().unwrap().summary.score,
        friend.game().score()
    );
}

fn daily_game(date: &str, nights: usize) -> (Summary, Date) {
    let date = date.parse().unwrap();
    let game = Summary {
        options: Options::daily(date, Shape::Wide, Pace::Normal),
        score: 1000 * nights as u64,
        seconds: 60,
        rings_broken: 0,
        is_won: false,
        works: Vec::new(),
        dawn_percents: vec![50; nights],
    };
    (game, date)
}

#[test]
fn a_streak_outlasts_a_morning_and_two_windows_but_not_a_missed_day() {
    let mut windows = [History::default(), History::default()];
    for (window, date) in [(0, "2027-02-26"), (0, "2027-02-28"), (1, "2027-03-01")] {
        let (game, today) = daily_game(date, 1);
        windows[window].record(&game, today);
    }
    let [mut history, other] = windows;
    history.merge(&other);
    let streaks = ["2027-03-01", "2027-03-02", "2027-03-03"]
        .map(|today| history.streak(today.parse().unwrap()));
    assert_eq!((streaks, history.games.len()), ([2, 2, 0], 3));
}

/// If this fails, the histories that people have no longer open whole.
#[test]
fn a_calling_is_earned_once_and_is_stored() {
    let mut history = History::default();
    let earned = [2, 3, 4].map(|nights| {
        let (game, today) = daily_game("2027-01-31", nights);
        history.record(&game, today).callings
    });
    assert_eq!(earned, [vec![], vec![Calling::Herald], vec![]]);
    let stored = include_str!("../../../tests/saves/tides-history-1.toml");
    assert_eq!(toml::to_string(&history).unwrap(), stored);
    assert_eq!(toml::from_str(stored), Ok(history));
}

#[test]
fn a_maps_stars_come_from_older_games_and_outlast_them() {
    let game = |seed: u64, nights: usize| {
        format!(
            "[[games]]\ndate = '2026-01-01'\nseed = {seed}\nmap = 'Lakes'\nscore = 1\nnights = {nights}\nwon = false\n"
        )
    };
    let mut history = History::default();
    history.merge(&toml::from_str(&game(0, 9)).unwrap());
    let later: String = (1..=100).map(|seed| game(seed, 4)).collect();
    history.merge(&toml::from_str(&later).unwrap());
    assert!(history.games.iter().all(|game| game.nights == 4));
    let stored = toml::to_string(&history).unwrap();
    assert!(stored.contains("[stars]\nLakes = 2\n"), "{stored}");
    let mut reopened = History::default();
    reopened.merge(&toml::from_str(&stored).unwrap());
    assert_eq!(
        [MapKind::Lakes, MapKind::Passes].map(|map| reopened.stars_on(map)),
        [2, 0]
    );
    for &map in MapKind::ALL {
        assert_eq!(MapKind::of(map.seed_from(Seed::new(7))), map);
    }
}

#[test]
fn a_game_under_way_keeps_its_stars_and_callings_and_is_no_past_game() {
    let (mut game, _) = daily_game("2027-01-31", 5);
    game.dawn_percents = vec![70; 5];
    let mut history = History::default();
    assert_eq!(
        history.note_feats(&game),
        [Calling::Herald, Calling::Warden]
    );
    assert_eq!(history.stars_on(MapKind::of(game.options.seed)), 1);
    assert!(history.note_feats(&game).is_empty() && history.games.is_empty());
}

#[test]
fn two_callings_are_earned_across_maps_and_not_by_playing_one_again() {
    let mut history = History::default();
    let mut hold = |map: usize, nights: usize| {
        let (mut game, _) = daily_game("2027-01-31", nights);
        game.options.seed = MapKind::ALL[map].seed_from(Seed::new(1));
        let earned = history.note_feats(&game);
        [Calling::Marshal, Calling::Mason].map(|calling| earned.contains(&calling))
    };
    assert_eq!([hold(0, 12), hold(0, 12), hold(1, 5)], [[false; 2]; 3]);
    assert_eq!(hold(2, 12), [true, false]);
    assert_eq!(hold(3, 5), [false, true]);
}

#[test]
fn a_lead_at_dusk_holds_the_wave_back_and_one_by_night_does_not() {
    let [rules_1, rules_2] = [1, 2].map(|version| Rules::of_version(version).unwrap());
    let depth = |rules: &Rules, at_dusk: u64, by_night: u64| {
        let boons = Boons::default();
        let mut day = Period::day(6, 0, rules, &boons);
        day.hold_wave_back(at_dusk, rules);
        let mut night = day.next(rules, &boons);
        night.hold_wave_back(by_night, rules);
        night.shore_depth(rules)
    };
    let whole = depth(rules_2, 50, 50);
    assert_eq!(depth(rules_2, 80, 50), whole - 3 * rules_2.tide.dyke);
    assert_eq!(depth(rules_2, 30, 90), whole);
    assert_eq!(depth(rules_1, 80, 50), depth(rules_1, 50, 50));
}

#[test]
fn few_raids_land_on_other_rings_or_on_the_shore() {
    let (mut rings, mut crowded) = (0, 0);
    for seed in 0..3 {
        let whole = Player::Casual.play(setup(seed, Shape::Wide));
        let mut again = Playthrough::of_options(whole.game().setup());
        for logged in whole.referee().moves() {
            while again.game().generation() < logged.generation {
                let news = again.step().unwrap().news;
                let is_warning = |news: &Happening| matches!(news, Happening::RaidWarned(_));
                if news.iter().any(is_warning) {
                    let (newest, others) = again.game().raids().split_last().unwrap();
                    rings += newest.rings.len();
                    crowded += newest.crowding(others, again.game().shore());
                }
            }
            again.make(Side::Blue, logged.made).unwrap();
        }
    }
    assert!(rings > 100 && crowded * 10 < rings, "{crowded} of {rings}");
}

#[test]
fn a_strike_at_a_ring_that_lies_on_a_site_builds_nothing() {
    let mut seen = 0;
    for seed in 0..30 {
        let mut played = on_second_day(seed);
        while played.game().rings().next().is_none() {
            played.step().unwrap();
        }
        let game = played.game();
        let hits_ring = |&cell: &_| game.rings().any(|ring| ring.is_hit_by(&game.aim(cell)));
        let cells = game.sites().iter().flat_map(|site| site.area().points());
        if let Some(cell) = cells.filter(hits_ring).last() {
            played.make(Side::Blue, Move::Strike(cell)).unwrap();
            assert!(played.game().works().is_empty() && played.game().rings_broken() > 0);
            seen += 1;
        }
    }
    assert!(seen > 0);
}

#[test]
fn a_nights_report_has_its_dusk_and_counts_only_its_own_rings() {
    let mut played = on_second_day(1);
    let first = played.game().latest_night();
    assert!(first.rings_landed > 0);
    while played.game().period().light == Light::Day {
        played.step().unwrap();
    }
    let game = played.game();
    let night = game.latest_night();
    assert_eq!(night.dusk_percent, (100.0 * game.blue_share()) as u64);
    assert_eq!(
        night.flood_percent,
        100 * game.shore().width / game.area().width
    );
    assert_eq!(night.rings_landed, 0);
    assert_eq!(night.harvest, 10 * night.dusk_percent.saturating_sub(50));
}

/// The raids that are warned of until the next dawn.
fn raids_until_dawn(played: &mut Playthrough<Tides>) -> usize {
    let mut raids = 0;
    while played.game().status() == Status::Running {
        let is_warning = |news: &&Happening| matches!(news, Happening::RaidWarned(_));
        raids += played
            .step()
            .unwrap()
            .news
            .iter()
            .filter(is_warning)
            .count();
    }
    raids
}

#[test]
fn a_camp_that_is_struck_pays_its_prize_and_sends_no_raid() {
    let [mut spared, mut struck] = [1, 1].map(on_second_day);
    let (camps, score) = (struck.game().camps().to_vec(), struck.game().score());
    struck.make(Side::Blue, Move::Strike(camps[0].at)).unwrap();
    assert_eq!(struck.game().camps().len(), camps.len() - 1);
    assert_eq!(struck.game().score(), score + 100);
    assert_eq!(
        raids_until_dawn(&mut struck) + 1,
        raids_until_dawn(&mut spared)
    );
}

#[test]
fn a_streak_multiplies_a_rings_prize_until_one_lands() {
    let mut played = Playthrough::of_options(setup(1, Shape::Wide));
    let mut prizes = Vec::new();
    while prizes.len() < 2 {
        played.step().unwrap();
        let target = played.game().rings().next().map(|ring| ring.disc.centre());
        if let Some(at) = target {
            let before = played.game().score();
            played.make(Side::Blue, Move::Strike(at)).unwrap();
            prizes.push(played.game().score() - before);
        }
    }
    assert_eq!(prizes, [20, 40]);
    while played.game().latest_night().rings_landed == 0 {
        assert_eq!(played.game().streak(), 2);
        if let Status::Choosing([boon, ..]) = played.game().status() {
            played.make(Side::Blue, Move::Take(boon)).unwrap();
        }
        played.step().unwrap();
    }
    assert_eq!(played.game().streak(), 0);
}

#[test]
fn a_beacon_waits_for_a_strike_that_is_not_aimed_at_a_ring() {
    let mut setup = setup(1, Shape::Wide);
    setup.options.calling = Some(Calling::Keeper);
    let mut played = Playthrough::of_options(setup);
    while played.game().rings().next().is_none() {
        played.step().unwrap();
    }
    let ring = played.game().rings().next().unwrap().disc.centre();
    played.make(Side::Blue, Move::Strike(ring)).unwrap();
    assert!(played.game().has_beacon_to_place());
    played.step().unwrap();
    played
        .make(Side::Blue, Move::Strike(Point::new(127, 0)))
        .unwrap();
    assert!(!played.game().has_beacon_to_place());
}

#[test]
fn a_strike_just_inside_a_wide_ring_breaks_it_and_one_just_outside_does_not() {
    let broken_from = |beyond_rim: i64| {
        let mut played = Playthrough::of_options(setup(1, Shape::Wide));
        while played.game().rings().next().is_none() {
            played.step().unwrap();
        }
        let disc = played.game().rings().next().unwrap().disc;
        assert!(disc.strength > played.game().aim(disc.centre()).strength);
        let at = disc.centre() + Point::new(i64::from(disc.strength) + beyond_rim, 0);
        played.make(Side::Blue, Move::Strike(at)).unwrap();
        played.game().rings_broken()
    };
    assert_eq!([0, 1].map(broken_from), [1, 0]);
}

#[test]
fn each_fifth_ring_of_a_streak_gives_blue_every_tie_for_a_moment_and_land_by_night() {
    let mut played = Playthrough::of_options(setup(1, Shape::Wide));
    while !played.game().is_surging() {
        assert!(played.game().rings_broken() < 5);
        if let Status::Choosing([boon, ..]) = played.game().status() {
            played.make(Side::Blue, Move::Take(boon)).unwrap();
        }
        played.step().unwrap();
        let game = played.game();
        let target = game.rings().next().map(|ring| ring.disc.centre());
        if let Some(at) = target.filter(|_| game.period().light == Light::Night) {
            played.make(Side::Blue, Move::Strike(at)).unwrap();
        }
    }
    assert_eq!(played.game().latest_night().surges, 1);
    let before = played.game().blue_share();
    for _ in 0..Rules::newest().surge.as_ref().unwrap().time {
        played.step().unwrap();
        assert_eq!(played.world().settings().tie, Tie::Blue);
    }
    played.step().unwrap();
    assert_ne!(played.world().settings().tie, Tie::Blue);
    assert!(played.game().blue_share() > before + 0.03);
}

#[test]
fn a_raid_waits_for_room_unless_it_is_great_and_lands_before_dawn() {
    let whole = Player::Casual.play(setup(4, Shape::Wide));
    assert!(whole.game().summary().nights() >= 9);
    let mut again = Playthrough::of_options(whole.game().setup());
    for logged in whole.referee().moves() {
        while again.game().generation() < logged.generation {
            let news = again.step().unwrap().news;
            let game = again.game();
            let is_warning = |news: &&Happening| matches!(news, Happening::RaidWarned(_));
            let older = game.raids().len() - news.iter().filter(is_warning).count();
            for (place, raid) in game.raids().iter().enumerate().skip(older) {
                let crowding = raid.crowding(&game.raids()[..place], game.shore());
                assert!(crowding == 0 || raid.kind.is_great());
            }
            assert!(game.status() == Status::Running || game.raids().is_empty());
        }
        again.make(Side::Blue, logged.made).unwrap();
    }
}

#[test]
fn no_wave_reaches_the_refuge_which_rules_1_do_not_have() {
    let dry = [1, 2].map(|version| {
        let rules = Rules::of_version(version).unwrap();
        128 - Period::day(40, 0, rules, &Boons::default()).shore_depth(rules)
    });
    assert_eq!(dry, [0, 14]);
}
