use super::{bout::TURN_LENGTH, *};
use crate::{
    game::{Playthrough, Skill},
    jobs::{Control, block_on},
    link::{Code, Document},
    scenario::{self, demos},
    sim::{Cell, Cells, Point, Rect},
};

fn setup(map: &'static Map, seed: u64) -> Setup {
    Setup {
        map,
        seed: Seed::new(seed),
        seat: None,
    }
}

fn played(map: &'static Map, seed: u64, skills: [Skill; 2]) -> Playthrough<MapDuel> {
    Playthrough::of_skills(setup(map, seed), skills[0], skills[1]).unwrap()
}

#[test]
fn every_map_is_the_same_for_both_sides_and_stays_so_if_nobody_moves() {
    assert!(Map::all().len() >= 5);
    for map in Map::all() {
        let mut world = World::open(&map.opening(Seed::new(7), 0)).unwrap();
        (0..100).for_each(|_| world.step().unwrap());
        for cell in BOARD.points() {
            let twin = match world.cell(BOARD.bottom_right() - cell) {
                Cell::Blue => Cell::Red,
                Cell::Red => Cell::Blue,
                other => other,
            };
            assert_eq!(world.cell(cell), twin, "{} at {cell:?}", map.name);
        }
        let points = Points::on(&world, &map.places);
        assert!(points.blue == points.red && points.blue > 0, "{}", map.name);
    }
}

#[test]
fn thinking_beats_chance_on_every_map_from_either_side() {
    for map in Map::all() {
        let winners = [
            [Skill::Normal, Skill::Random],
            [Skill::Random, Skill::Normal],
        ]
        .map(|skills| played(map, 1, skills).game().leader());
        assert_eq!(winners, [Some(Side::Blue), Some(Side::Red)], "{}", map.name);
    }
}

#[test]
fn a_move_needs_its_turn_its_card_and_land_nearby() {
    let mut played = Playthrough::<MapDuel>::begin(setup(&Map::all()[0], 0)).unwrap();
    let home = played.game().map().home_of(Side::Blue);
    let check = |played: &Playthrough<MapDuel>, side, card, at| {
        played
            .game()
            .check(played.replay(), side, &Play { card, at })
    };
    assert_eq!(
        check(&played, Side::Red, Card::Rally, home),
        Err(Refusal::OutOfTurn)
    );
    assert_eq!(
        check(&played, Side::Blue, Card::Rally, Point::new(63, 0)),
        Err(Refusal::OffTheBoard)
    );
    assert_eq!(
        check(&played, Side::Blue, Card::Rally, Point::new(40, 31)),
        Err(Refusal::OutOfReach)
    );

    let mut rally = |side| {
        let at = played.game().map().home_of(side);
        played
            .make(
                side,
                Play {
                    card: Card::Rally,
                    at,
                },
            )
            .unwrap();
        (0..TURN_LENGTH).for_each(|_| drop(played.step().unwrap()));
    };
    rally(Side::Blue);
    rally(Side::Red);
    assert_eq!(
        check(&played, Side::Red, Card::Rally, home),
        Err(Refusal::NotInHand)
    );
}

#[test]
fn the_forecast_of_a_move_is_what_then_happens() {
    let whole = played(&Map::all()[2], 3, [Skill::Easy; 2]);
    let mut again = Playthrough::<MapDuel>::begin(whole.game().setup()).unwrap();
    for logged in &whole.referee().moves()[..TURNS] {
        let bout = again.game().bout.clone();
        let forecast = bout.forecast(again.world(), Some((logged.player, logged.made)), 1);
        again.make(logged.player, logged.made).unwrap();
        (0..TURN_LENGTH).for_each(|_| drop(again.step().unwrap()));
        assert_eq!(forecast.world.hash(), again.world().hash());
        assert_eq!(
            bout.points.blue + forecast.points.blue,
            again.game().bout.points.blue
        );
    }
}

#[test]
fn a_match_is_the_best_of_three_names_a_move_of_each_winner_and_its_save_replays() {
    let mut lengths = Vec::new();
    for seed in 0..8 {
        let played = played(&Map::all()[seed as usize % 5], seed, [Skill::Easy; 2]);
        let game = played.game();
        lengths.push(game.outcomes.len());
        assert_eq!(game.games_won_by(game.leader().unwrap()), GAMES_TO_WIN);
        for (outcome, moves) in game
            .outcomes
            .iter()
            .zip(played.referee().moves().chunks(TURNS))
        {
            let Some(decider) = outcome.decider else {
                continue;
            };
            let logged = &moves[decider.turn - 1];
            assert_eq!(
                (logged.player, logged.made, logged.generation),
                (decider.side, decider.play, decider.generation)
            );
        }
        assert!(
            game.outcomes
                .iter()
                .any(|outcome| outcome.decider.is_some())
        );
        let save = demos::built_in(&scenario::to_toml(&game.save(played.recording())).unwrap());
        let saved = Recording {
            now: None,
            ..save.recording
        };
        let mut replay = saved.replay(0).unwrap();
        replay.seek(saved.end, || true).unwrap();
        assert_eq!(replay.world().hash(), played.world().hash());

        let link = Document::Duel(Record::of(played.referee()).into())
            .code()
            .unwrap()
            .to_string();
        assert!(
            link.len() < 420,
            "with a site's address it must stay under 500: {link}"
        );
    }
    assert!(lengths.contains(&2) && lengths.contains(&3), "{lengths:?}");
}

fn record(moves: &str) -> anyhow::Result<Record> {
    Record::parse(&format!(
        "[duel]\nmap = 'crossroads'\nseed = 0\nmoves = '{moves}'"
    ))
}

#[test]
fn a_link_may_add_the_friends_moves_and_nothing_else() {
    const FIRST: &str = "Strike 14,31";
    const ANSWER: &str = "Strike 48,31 Rally 40,31";
    // Red's copy stands before blue's move, and then sees it land.
    let sent = record(FIRST).unwrap();
    let copy = sent.first_copy().unwrap();
    assert!(copy.game().seat() == Some(Side::Red) && copy.referee().moves().is_empty());
    let count = |record: &Record, copy: &Playthrough<MapDuel>| {
        record
            .news_for(copy.referee())
            .map_err(|why| why.to_string())
            .map(|news| match news {
                LinkNews::Moves(plays) => plays.len(),
                LinkNews::Nothing => 0,
            })
    };
    assert_eq!(count(&sent, &copy), Ok(1));
    let answered = record(&format!("{FIRST} {ANSWER}")).unwrap();
    assert!(
        count(&answered, &copy)
            .unwrap_err()
            .contains("a move of yours")
    );

    let blues = answered.first_copy().unwrap();
    assert_eq!(blues.game().seat(), Some(Side::Blue));
    assert_eq!(
        (count(&answered, &blues), count(&sent, &blues)),
        (Ok(2), Ok(0))
    );
    let altered = record(&format!("Strike 14,30 {ANSWER}")).unwrap();
    assert!(
        count(&altered, &blues)
            .unwrap_err()
            .contains("move 1 differs")
    );
}

#[test]
fn a_record_that_cannot_have_been_played_names_its_fault() {
    for (moves, words) in [
        ("Strike 60,31", "move 1: "),
        ("Strike 14,31 Strike 99,31", "move 2: "),
        ("Strike", "such as Strike 12,30"),
        ("Nuke 1,1", "Strike"),
        (&"Strike 14,31 ".repeat(100_000), "up to 24 moves"),
    ] {
        let why = format!("{:#}", record(moves).err().unwrap());
        assert!(why.contains(words) && why.len() < 400, "{why:.400}");
    }
}

/// If this fails, the links that people have sent no longer open on the same match.
#[test]
fn a_released_link_gives_the_same_match() {
    let mut cards = std::collections::BTreeSet::new();
    let links = include_str!("../../../tests/saves/duels-1.tsv");
    for line in links.lines() {
        let (hash, link) = line.split_once('\t').unwrap();
        let Some(Ok(Document::Duel(record))) = Document::of_link(&Code::find(link).unwrap()) else {
            panic!("{link}")
        };
        let played = record.played().unwrap();
        assert_eq!(played.world().hash().to_string(), hash);
        cards.extend(
            played
                .referee()
                .moves()
                .iter()
                .map(|logged| logged.made.card),
        );
    }
    assert_eq!(
        (links.lines().count(), cards.len()),
        (Map::all().len(), Card::ALL.len())
    );
}

#[test]
fn a_forecast_shows_the_land_and_the_place_that_a_raid_takes_and_nothing_for_ice_in_a_far_corner() {
    let played = Playthrough::<MapDuel>::begin(setup(&Map::all()[0], 0)).unwrap();
    let game = played.game();
    let shift = |card, at| {
        let [with, without] = [Some((Side::Blue, Play { card, at })), None]
            .map(|play| game.bout.forecast(played.world(), play, 1).world);
        Shift::between(&with, &without, Side::Blue)
    };
    let middle = game.map().places[0];
    let raid = shift(Card::Raid, middle.at);
    let play = Play {
        card: Card::Raid,
        at: middle.at,
    };
    let forecast = game
        .bout
        .forecast(played.world(), Some((Side::Blue, play)), 1);
    let taken: Vec<_> = forecast.by_place.iter().map(|points| points.blue).collect();
    assert_eq!(taken, [middle.worth, 0, 0, 0, 0]);
    assert!(
        raid.lost.is_empty()
            && middle
                .area()
                .points()
                .all(|cell| raid.gained.contains(&cell))
    );
    assert!(
        raid.gained
            .iter()
            .all(|&cell| middle.area().grown(10).contains(cell))
    );
    assert!(shift(Card::Freeze, Point::new(31, 0)) == Shift::default());
}

/// The first board of a game, after these moves on blue's home.
fn after_moves_on_home(moves: &[(Side, Card)]) -> World {
    let map = &Map::all()[0];
    let at = map.home_of(Side::Blue);
    let mut world = World::open(&map.opening(Seed::new(1), 0)).unwrap();
    for &(side, card) in moves {
        for action in (Play { card, at }).actions(&world, side) {
            world.apply(&action).unwrap();
        }
        world.step().unwrap();
    }
    world
}

#[test]
fn a_blast_ends_the_rivals_works_and_spares_its_own_side() {
    let at = Map::all()[0].home_of(Side::Blue);
    for card in [Card::Rally, Card::Spring, Card::Freeze] {
        let works_after = Side::ALL.iter().map(|&blaster| {
            let world = after_moves_on_home(&[(Side::Blue, card), (blaster, Card::Blast)]);
            Play { card, at }.is_at_work(&world, Side::Blue)
        });
        let is_a_sides_own = card != Card::Freeze;
        assert_eq!(Vec::from_iter(works_after), [is_a_sides_own, false]);
    }
    let middle = Rect::spanning(at, at).grown(4);
    let living = [Side::Blue, Side::Red].map(|side| {
        let world = after_moves_on_home(&[(side, Card::Blast)]);
        world.cropped(middle).census().blue > 0
    });
    assert_eq!(living, [true, false]);
}

#[test]
fn ice_keeps_its_cells_through_a_strike() {
    let at = Map::all()[0].home_of(Side::Blue);
    let middle = |moves: &[(Side, Card)]| {
        let world = after_moves_on_home(moves);
        Vec::from_iter(at.with_neighbours().points().map(|cell| world.cell(cell)))
    };
    let [freeze, strike] = [(Side::Blue, Card::Freeze), (Side::Red, Card::Strike)];
    assert_eq!(middle(&[freeze, strike]), middle(&[]));
    assert_ne!(middle(&[strike]), middle(&[]));
}

#[test]
fn the_prize_lies_elsewhere_in_each_game_and_is_fair_to_both_sides() {
    for map in Map::all() {
        let mut prizes = Vec::new();
        for places in (0..MOST_GAMES).map(|game| map.places_in(game)) {
            for place in &places {
                let at = BOARD.bottom_right() - place.at;
                assert!(
                    places.contains(&maps::Place { at, ..*place }),
                    "{}",
                    map.name
                );
            }
            let prize = places.iter().max_by_key(|place| place.worth).unwrap().at;
            assert!(!prizes.contains(&prize), "{}", map.name);
            prizes.push(prize);
        }
        assert_eq!(map.places_in(0), map.places);
    }
}

#[test]
fn the_three_games_of_a_match_have_three_hands() {
    let hands = (0..MOST_GAMES).map(|game| Card::hand(Seed::new(5), game));
    let hands: std::collections::BTreeSet<_> = hands.collect();
    assert_eq!(hands.len(), MOST_GAMES);
    assert!(hands.iter().all(|hand| hand.len() == TURNS / 2 + 1));
}

#[test]
fn the_deciding_move_is_the_last_that_changed_who_would_win() {
    let mut late_turns = 0;
    for seed in 0..6 {
        let whole = played(&Map::all()[0], seed, [Skill::Easy; 2]);
        let outcome = whole.game().outcomes[0];
        let (Some(winner), Some(decider)) = (outcome.winner, outcome.decider) else {
            continue;
        };
        let would_win_after = |count: usize| {
            let moves = &whole.referee().moves()[..count];
            let so_far = Playthrough::<MapDuel>::resume(
                whole.game().setup(),
                moves,
                TURN_LENGTH * count as u64,
            )
            .unwrap();
            let bout = &so_far.game().bout;
            let rest = bout.forecast(so_far.world(), None, bout.scorings_left());
            bout.points.lead_of(winner) + rest.points.lead_of(winner) > 0
        };
        assert!(!would_win_after(decider.turn - 1) && (decider.turn..=TURNS).all(would_win_after));
        late_turns += usize::from(decider.turn > 2);
    }
    assert!(late_turns > 0);
}

#[test]
fn the_losers_better_move_gives_its_points_when_the_game_is_played_again_with_it() {
    let whole = played(&Map::all()[0], 2, [Skill::Easy; 2]);
    let (last, loser) = (&whole.game().bout, whole.game().leader().unwrap().other());
    let found = block_on(last.better_move(loser, &Control::unstoppable()));
    let better = found.unwrap().unwrap();
    assert!(better.points.lead_of(loser) > last.points.lead_of(loser));

    let mut moves = whole.referee().moves().to_vec();
    let replaced = moves.len() - TURNS + better.turn - 1;
    assert_eq!(moves[replaced].player, loser);
    moves[replaced].made = better.play;
    let end = last.last_generation();
    let again = Playthrough::<MapDuel>::resume(whole.game().setup(), &moves, end).unwrap();
    assert_eq!(again.game().bout.points, better.points);
}

#[test]
fn a_games_course_adds_up_to_its_forecast_and_holds_all_through_the_turn() {
    let mut played = Playthrough::<MapDuel>::begin(setup(&Map::all()[0], 0)).unwrap();
    let play = Play {
        card: Card::Strike,
        at: played.game().map().home_of(Side::Blue) + Point::new(12, 0),
    };
    let (bout, aim) = (&played.game().bout, Some((Side::Blue, play)));
    let course = bout.course(played.world(), aim);
    assert_eq!(course.len(), TURNS);
    assert_ne!(course, bout.course(played.world(), None));
    let sum = (course.iter()).fold(Points::default(), |sum, &takings| sum + takings);
    assert_eq!(sum, bout.forecast(played.world(), aim, TURNS).points);
    played.make(Side::Blue, play).unwrap();
    for _ in 0..TURN_LENGTH {
        played.step().unwrap();
        let bout = &played.game().bout;
        let to_come = bout.course(played.world(), None);
        assert_eq!([bout.takings.as_slice(), &to_come].concat(), course);
    }
}

#[test]
fn a_blast_is_no_sides_first_move_in_a_game() {
    assert!(record("Blast 55,31").is_err());
    assert!(record("Strike 14,31 Blast 8,31").is_err());
    assert!(record("Strike 14,31 Strike 48,31 Blast 8,31 Blast 55,31").is_ok());
}
