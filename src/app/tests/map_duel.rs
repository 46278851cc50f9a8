use super::{driver::Driver, overlay_driver::OverlayDriver};
use crate::{
    app::{
        command::{
            DuelCommand, GameCommand, HistoryCommand, LinkCommand, MapDuelCommand, Opponent,
            PlaybackCommand, RunCommand, SelectionCommand,
        },
        mode::Mode,
        modes::{
            campaign::Stars,
            duel::Players,
            game::{self, Happened},
            map_duel::{Sideline, ladder},
        },
        tools::Clipboard,
    },
    game::{
        Game, Side, Skill, Turn,
        map_duel::{Card, Map, MapDuel, News, Record, Setup, TURNS},
        tides::Date,
    },
    link::Document,
    platform::Venue,
    sim::{Cell, Cells, Seed},
};

fn game(driver: &Driver) -> &MapDuel {
    driver.table::<MapDuel>()
}

fn moves(driver: &Driver) -> usize {
    driver.table::<MapDuel>().referee.moves().len()
}

/// Plays the first card of the hand on the side's own home or land, and watches it run.
fn play(driver: &mut Driver, side: Side) {
    let before = moves(driver);
    let own = if side == Side::Blue {
        Cell::Blue
    } else {
        Cell::Red
    };
    let area = driver.world().settings().soup_area();
    let at = area
        .points()
        .find(|&cell| driver.world().cell(cell) == own)
        .unwrap_or(area.centre());
    driver.click(at.x, at.y);
    assert_eq!(moves(driver), before + 1);
    driver.pass(2.0);
}

fn link_of(driver: &mut Driver) -> String {
    driver.send(LinkCommand::Share);
    driver.get::<Clipboard>().0.clone().unwrap()
}

/// Opens a link, and watches its moves land.
fn receive(driver: &mut Driver, link: &str) {
    driver.send(SelectionCommand::Paste(link.to_owned()));
    driver.pass(14.0);
    if game(driver).is_between_games() {
        begin_next_game(driver);
        driver.pass(7.0);
    }
}

/// The result of a game waits for as long as the player likes.
fn begin_next_game(driver: &mut Driver) {
    let generation = driver.world().generation();
    driver.pass(4.0);
    assert_eq!(driver.world().generation(), generation);
    driver.send(PlaybackCommand::Play);
    driver.pass(1.5);
    assert!(!game(driver).is_between_games());
}

#[test]
fn two_friends_play_a_whole_match_by_link_with_a_reload_after_every_turn() {
    let homes = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let [mut mover, mut waiter] =
        [0, 1].map(|side| Driver::at(Venue::Page, "", Some(homes[side].path())));
    mover.send(MapDuelCommand::NewMatch(&Map::all()[0], Opponent::ByLink));
    let mut side = Side::Blue;
    while game(&mover).turn() != Turn::Over {
        while game(&mover).turn() == Turn::Awaiting(side) {
            play(&mut mover, side);
            if game(&mover).turn() == Turn::Running {
                mover.pass(3.0);
            }
            if game(&mover).is_between_games() {
                begin_next_game(&mut mover);
            }
        }
        let link = link_of(&mut mover);
        assert_eq!(link.starts_with("I challenge you"), moves(&mover) == 1);
        assert!(link.len() < 500, "{link}");
        mover = mover.reloaded(homes[usize::from(side == Side::Red)].path());
        receive(&mut waiter, &link);
        assert_eq!(waiter.world().hash(), mover.world().hash());
        side = side.other();
        assert_eq!(game(&waiter).seat(), Some(side));
        (mover, waiter) = (waiter, mover);
    }
    assert!(moves(&mover) >= 16 && game(&mover).verdict() == game(&waiter).verdict());
    assert_eq!([mover.shelf().len(), waiter.shelf().len()], [1, 1]);
}

#[test]
fn matches_wait_on_the_shelf_and_a_link_that_changes_the_past_is_refused() {
    let home = tempfile::tempdir().unwrap();
    let link = |seed: u64, moves: &str| {
        let record = Record::parse(&format!(
            "[duel]\nmap = 'crossroads'\nseed = {seed}\nmoves = '{moves}'"
        ));
        Document::Duel(record.unwrap().into())
            .code()
            .unwrap()
            .to_string()
    };
    let mut driver = Driver::with("", Some(home.path()));
    receive(&mut driver, &link(0, "Strike 14,31"));
    let first = driver.world().snapshot();
    receive(&mut driver, &link(2, "Strike 12,28"));
    assert!(driver.world().snapshot() != first);
    let waiting: Vec<_> = driver
        .shelf()
        .into_iter()
        .map(|label| label.summary.progress)
        .collect();
    assert_eq!(waiting, ["Game 1: your move"; 2]);

    driver.send(SelectionCommand::Paste(link(0, "Strike 14,30")));
    assert!(driver.was_told("move 1 differs") && driver.world().snapshot() == first);
}

#[test]
fn the_computer_answers_and_a_match_under_way_cannot_be_rewound_or_shared() {
    let mut driver = Driver::with("", None);
    driver.send(RunCommand::SwitchTo(Mode::MAP_DUEL));
    driver.send(DuelCommand::SetPlayer(Side::Red, Some(Skill::Easy)));
    let rally = game(&driver)
        .bout
        .hand_of(Side::Blue)
        .iter()
        .position(|&card| card == Card::Rally);
    driver.send(MapDuelCommand::Pick(rally.unwrap()));
    play(&mut driver, Side::Blue);
    driver.pass(10.0);
    assert_eq!(
        (moves(&driver), game(&driver).bout.plays()[0].card),
        (3, Card::Rally)
    );

    let board = driver.world().snapshot();
    driver.gesture([
        HistoryCommand::GoToStart.into(),
        HistoryCommand::Undo.into(),
        GameCommand::TakeBackMove.into(),
        RunCommand::Restart.into(),
        LinkCommand::Share.into(),
    ]);
    assert!(driver.world().snapshot() == board && driver.get::<Clipboard>().0.is_none());
}

#[test]
fn the_winner_of_a_game_can_make_the_computer_play_hard() {
    let mut overlay = OverlayDriver::with("", None);
    overlay.send(RunCommand::SwitchTo(Mode::MAP_DUEL));
    overlay.send(DuelCommand::SetPlayer(Side::Blue, Some(Skill::Normal)));
    overlay.send(DuelCommand::SetPlayer(Side::Red, Some(Skill::Random)));
    let driver = overlay.driver();
    let setup = Setup {
        map: &Map::all()[0],
        seed: Seed::new(0),
        seat: None,
    };
    game::begin::<MapDuel>(driver.app.world_mut(), setup);
    // The computer stands in for the player until the last move is made.
    while moves(driver) < TURNS {
        driver.pass(0.5);
    }
    driver.send(DuelCommand::SetPlayer(Side::Blue, None));
    driver.pass(5.0);
    overlay.settle();
    overlay.click("Make the computer play hard");
    let players: &Players = overlay.driver().get();
    assert_eq!(players.skill(Side::Red), Some(Skill::Hard));
}

#[test]
fn a_match_won_against_the_computer_earns_a_star_that_is_kept_and_offers_the_next_map() {
    let home = tempfile::tempdir().unwrap();
    let [first, second] = [0, 1].map(|place| &Map::all()[place]);
    let mut overlay = OverlayDriver::with("", Some(home.path()));
    overlay.send(RunCommand::SwitchTo(Mode::MAP_DUEL));
    overlay.send(DuelCommand::SetPlayer(Side::Blue, Some(Skill::Hard)));
    overlay.send(DuelCommand::SetPlayer(Side::Red, Some(Skill::Easy)));
    let driver = overlay.driver();
    let setup = Setup {
        map: first,
        seed: Seed::new(0),
        seat: None,
    };
    game::begin::<MapDuel>(driver.app.world_mut(), setup);
    // The computer stands in for the player until the last move is made.
    while moves(driver) < 2 * TURNS {
        driver.pass(0.5);
    }
    driver.send(DuelCommand::SetPlayer(Side::Blue, None));
    driver.pass(8.0);
    overlay.settle();
    assert!(overlay.says("You win, 2 to 0"));
    overlay.click(&format!("Next: Brand on {}", second.title));
    let driver = overlay.driver();
    assert!(game(driver).map() == second && game(driver).outcomes.is_empty());

    let later = Driver::with("", Some(home.path()));
    let stars = |map: &Map| later.get::<Stars>().progress.stars(&map.stars_name());
    assert_eq!([first, second].map(stars), [1, 0]);
}

#[test]
fn the_lobby_begins_a_match_on_a_map_with_the_rival_that_was_chosen() {
    let map = &Map::all()[2];
    for (rival, skill, seat) in [
        ("Morrow, hard", Some(Skill::Hard), None),
        ("Someone beside you", None, None),
        ("A friend, by link", Some(Skill::Easy), Some(Side::Blue)),
    ] {
        let mut overlay = OverlayDriver::with("", None);
        overlay.send(RunCommand::SwitchTo(Mode::MAP_DUEL));
        overlay.send(DuelCommand::SetPlayer(Side::Red, Some(Skill::Easy)));
        for label in ["Maps", rival, &map.title] {
            overlay.click(label);
        }
        let driver = overlay.driver();
        assert!(game(driver).map() == map && game(driver).seat() == seat);
        assert_eq!(driver.get::<Players>().skill(Side::Red), skill);
    }
}

#[test]
fn a_lost_game_that_is_tried_again_by_its_hints_ends_as_promised_and_both_are_kept() {
    let home = tempfile::tempdir().unwrap();
    let mut driver = Driver::at(Venue::Page, "", Some(home.path()));
    driver.send(RunCommand::SwitchTo(Mode::MAP_DUEL));
    driver.send(DuelCommand::SetPlayer(Side::Blue, Some(Skill::Random)));
    driver.send(DuelCommand::SetPlayer(Side::Red, Some(Skill::Normal)));
    let setup = Setup {
        map: &Map::all()[0],
        seed: Seed::new(0),
        seat: None,
    };
    game::begin::<MapDuel>(driver.app.world_mut(), setup);
    // The computer stands in for the player until the last move is made.
    while moves(&driver) < 2 * TURNS {
        driver.send(MapDuelCommand::RetryTurn);
        driver.pass(0.5);
    }
    driver.send(DuelCommand::SetPlayer(Side::Blue, None));
    driver.pass(8.0);
    assert_eq!(game(&driver).games_won_by(Side::Red), 2);
    let better = driver.get::<Sideline>().review.better_move.unwrap();

    driver.send(MapDuelCommand::RetryTurn);
    driver.pass(1.0);
    let kept = TURNS + better.turn - 1;
    assert!(moves(&driver) == kept && game(&driver).turn() == Turn::Awaiting(Side::Blue));
    // A click near each hint is enough, since its card is picked.
    for _ in 0..60 {
        let hint = driver.get::<Sideline>().review.next_in_line(game(&driver));
        if let Some(hint) = hint.filter(|_| game(&driver).turn() == Turn::Awaiting(Side::Blue)) {
            driver.click(hint.at.x, (hint.at.y - 2).abs());
        }
        driver.pass(0.5);
    }
    assert_eq!(game(&driver).outcomes[1].points, better.points);
    assert_eq!(driver.reloaded(home.path()).shelf().len(), 2);
}

#[test]
fn a_game_can_be_skipped_only_once_its_winner_is_sure() {
    let mut driver = Driver::with("", None);
    driver.send(RunCommand::SwitchTo(Mode::MAP_DUEL));
    driver.send(DuelCommand::SetPlayer(Side::Red, None));
    let setup = Setup {
        map: &Map::all()[0],
        seed: Seed::new(0),
        seat: None,
    };
    game::begin::<MapDuel>(driver.app.world_mut(), setup);
    driver.send(MapDuelCommand::FinishGame);
    driver.pass(3.0);
    assert_eq!(moves(&driver), 0);

    driver.send(DuelCommand::SetPlayer(Side::Blue, Some(Skill::Hard)));
    driver.send(DuelCommand::SetPlayer(Side::Red, Some(Skill::Random)));
    while moves(&driver) < TURNS - 1 {
        driver.pass(0.25);
    }
    driver.send(DuelCommand::SetPlayer(Side::Blue, None));
    driver.pass(4.0);
    assert_eq!(moves(&driver), TURNS - 1);
    driver.send(MapDuelCommand::FinishGame);
    driver.pass(4.0);
    assert_eq!(game(&driver).games_won_by(Side::Blue), 1);
}

#[test]
fn a_daily_duel_that_is_won_begins_a_streak_that_is_kept() {
    let home = tempfile::tempdir().unwrap();
    let today = Date::today();
    let streak = || {
        let later = Driver::with("", Some(home.path()));
        ladder::streak(&later.get::<Stars>().progress, today)
    };
    let mut driver = Driver::with("", Some(home.path()));
    driver.send(MapDuelCommand::PlayDaily);
    driver.pass(0.1);
    assert!(game(&driver).setup() == Setup::daily(today));
    assert_eq!(
        driver.get::<Players>().skill(Side::Red),
        Some(Skill::Normal)
    );
    assert_eq!(streak(), 0);

    // Which moves win depends on the date, so the win is only announced.
    let win = Happened::<MapDuel>(News::MatchOver(Some(Side::Blue)));
    driver.app.world_mut().write_message(win);
    driver.pass(0.1);
    assert_eq!(streak(), 1);
}

#[test]
fn a_daily_duel_that_is_won_after_midnight_counts_for_its_own_date_and_an_older_one_does_not() {
    for (days_late, streak) in [(1, 1), (2, 0)] {
        let date = Date::today().and_earlier().nth(days_late).unwrap();
        let mut driver = Driver::with("", None);
        driver.send(MapDuelCommand::PlayDaily);
        game::begin::<MapDuel>(driver.app.world_mut(), Setup::daily(date));
        driver.pass(0.1);
        let win = Happened::<MapDuel>(News::MatchOver(Some(Side::Blue)));
        driver.app.world_mut().write_message(win);
        driver.pass(0.1);
        let progress = &driver.get::<Stars>().progress;
        assert_eq!(ladder::streak(progress, date), streak);
    }
}
