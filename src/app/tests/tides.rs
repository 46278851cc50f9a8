use std::{fs, path::Path};

use bevy_egui::egui::{Key, Modifiers, vec2};

use super::{driver::Driver, overlay_driver::OverlayDriver};
use crate::{
    app::{
        command::{
            Command, Draw, EditCommand, GameCommand, HistoryCommand, LinkCommand, PlaybackCommand,
            RunCommand, SelectionCommand, ShelfCommand, TidesCommand,
        },
        mode::Mode,
        modes::{game, tides::Records},
        recording::usual_style,
        runs,
        simulation::Playback,
        tools::Clipboard,
    },
    game::{
        Game, Playthrough, Side,
        tides::{
            Date, Light, Move, Options, Pace, Player, Record, Rules, Setup, Shape, Status, Tides,
        },
    },
    jobs::{Control, block_on},
    link::{self, Code},
    platform::{Venue, dialog::Purpose},
    scenario::demos,
    sim::{Cells, Point, Seed},
    video::Container,
};

fn tides(driver: &Driver) -> &Tides {
    driver.table::<Tides>()
}

fn record(driver: &Driver) -> Record {
    driver.table::<Tides>().referee.record()
}

/// A second into the game of this seed, with one strike made.
fn under_way(seed: u64, home: Option<&Path>) -> Driver {
    let options = Options::free(Seed::new(seed), Shape::Wide, Pace::Normal);
    let mut driver = Driver::with("", home);
    game::begin::<Tides>(driver.app.world_mut(), options.into());
    driver.send(PlaybackCommand::Play);
    driver.pass(1.0);
    driver.click(110, 30);
    driver
}

/// Takes the first boon and the first work of each dawn, and makes no other move.
fn play_to_the_end(driver: &mut Driver) {
    for _ in 0..120 {
        driver.pass(1.0);
        if tides(driver).is_over() {
            // The result takes no clicks at first.
            return driver.pass(1.0);
        }
        driver.send(TidesCommand::TakeOffer(0));
    }
    panic!("the game goes on");
}

#[test]
fn a_game_waits_at_dawn_and_ends_in_a_save_that_verifies() {
    let home = tempfile::tempdir().unwrap();
    let mut driver = under_way(1, Some(home.path()));
    driver.pass(20.0);
    assert!(matches!(tides(&driver).status(), Status::Choosing(_)));
    let dawn = driver.world().snapshot();
    driver.send(PlaybackCommand::Play);
    driver.click(110, 30);
    driver.pass(1.0);
    assert!(driver.world().snapshot() == dawn);

    play_to_the_end(&mut driver);
    let score = tides(&driver).score();
    assert_eq!(driver.get::<Records>().bests.at(Pace::Normal), Some(score));
    driver.send(GameCommand::SaveGame);
    let save = fs::read_to_string(home.path().join("clips/tides-1.toml")).unwrap();
    let verified = Playthrough::of_scenario(&demos::built_in(&save)).unwrap();
    assert_eq!(verified.game().score(), score);
    assert_eq!(verified.world().hash(), driver.world().hash());

    driver.send(RunCommand::Restart);
    driver.pass(1.0);
    assert!(driver.is_playing() && (1..=13).contains(&tides(&driver).generation()));
}

#[test]
fn the_day_waits_after_its_boon_until_a_work_is_built_by_its_key_or_a_press_near_its_site() {
    for by_board in [false, true] {
        let options = Options::free(Seed::new(1), Shape::Wide, Pace::Normal);
        let mut driver = Driver::with("", None);
        game::begin::<Tides>(driver.app.world_mut(), Setup::new(Rules::newest(), options));
        driver.send(PlaybackCommand::Play);
        driver.pass(20.0);
        // A double click takes the boon alone.
        driver.send(TidesCommand::TakeOffer(1));
        driver.send(TidesCommand::TakeOffer(1));
        driver.pass(1.0);
        // Nor does a stray click pass over the choice.
        let game = tides(&driver);
        let room = |cell: &Point| {
            game.sites()
                .iter()
                .map(|site| site.at.moves_to(*cell))
                .min()
        };
        let stray = game.area().points().max_by_key(room).unwrap();
        driver.click(stray.x, stray.y);
        driver.pass(1.0);
        assert!(tides(&driver).is_time_to_build() && !driver.is_playing());

        let site = tides(&driver).sites()[1];
        if by_board {
            driver.click(site.at.x, site.area().bottom());
        } else {
            driver.send(TidesCommand::TakeOffer(1));
        }
        driver.pass(0.5);
        assert!(tides(&driver).works() == [site] && driver.is_playing());
    }
}

#[test]
fn a_game_under_way_cannot_be_rewound_edited_or_hurried() {
    let mut driver = under_way(1, None);
    let board = driver.world().snapshot();
    for command in [
        Command::from(HistoryCommand::GoToStart),
        HistoryCommand::Seek(3).into(),
        HistoryCommand::Undo.into(),
        EditCommand::ClearBoard.into(),
        PlaybackCommand::Step.into(),
        PlaybackCommand::SetSpeed(1.0).into(),
        RunCommand::Restart.into(),
    ] {
        driver.send(command);
        assert!(driver.world().snapshot() == board);
    }
    assert_eq!(driver.get::<Playback>().speed(), Pace::Normal.speed());
}

#[test]
fn losing_focus_pauses_and_the_click_that_goes_on_spends_no_charge() {
    let mut driver = under_way(1, None);
    let before = record(&driver);
    driver.send(PlaybackCommand::LookAway);
    driver.pass(1.0);
    driver.click(110, 30);
    assert!(driver.is_playing());
    assert_eq!(record(&driver), before);
}

#[test]
fn a_game_that_was_ever_slow_is_scored_as_slow() {
    let mut driver = under_way(1, None);
    driver.send(TidesCommand::SetPace(Pace::Slow));
    driver.send(TidesCommand::SetPace(Pace::Normal));
    assert_eq!(driver.get::<Playback>().speed(), Pace::Slow.speed());
    play_to_the_end(&mut driver);
    let bests = &driver.get::<Records>().bests;
    assert_eq!(bests.at(Pace::Slow), Some(tides(&driver).score()));
    assert_eq!(bests.at(Pace::Normal), None);
}

#[test]
fn two_windows_keep_their_games_through_closing_and_each_others_bests() {
    let home = tempfile::tempdir().unwrap();
    let reopened = || {
        let mut driver = Driver::with("", Some(home.path()));
        driver.send(RunCommand::SwitchTo(Mode::TIDES));
        driver
    };
    let windows = [1, 2].map(|seed| under_way(seed, Some(home.path())));
    let left = windows.map(|driver| {
        let left = driver.world().snapshot();
        driver.end_abruptly();
        left
    });
    let mut windows = [reopened(), reopened()];
    let ids: Vec<_> = windows[0]
        .shelf()
        .iter()
        .rev()
        .map(|label| label.id)
        .collect();
    for ((driver, left), id) in windows.iter_mut().zip(left).zip(ids) {
        driver.send(ShelfCommand::OpenRun(id));
        assert!(driver.world().snapshot() == left && !driver.is_playing());
    }
    windows[1].send(TidesCommand::SetPace(Pace::Slow));
    for driver in &mut windows {
        driver.send(PlaybackCommand::Play);
        play_to_the_end(driver);
    }
    let scores = windows.map(|driver| Some(tides(&driver).score()));
    let driver = reopened();
    let bests = &driver.get::<Records>().bests;
    assert_eq!([bests.at(Pace::Normal), bests.at(Pace::Slow)], scores);
    assert_eq!(tides(&driver).generation(), 0);
}

#[test]
fn a_tall_window_plays_the_daily_game_on_a_tall_board_by_keyboard() {
    let mut overlay = OverlayDriver::sized(vec2(390.0, 844.0), "", None);
    overlay.driver().send(TidesCommand::NewGame(Draw::Daily));
    overlay.settle();
    let options = tides(overlay.driver()).options();
    assert_eq!(options.shape, Shape::Tall);
    assert_eq!(options.daily.map(Date::seed), Some(options.seed));
    overlay.key(Modifiers::NONE, Key::Space);
    overlay.driver().pass(0.5);
    overlay.key(Modifiers::NONE, Key::ArrowDown);
    overlay.key(Modifiers::NONE, Key::Enter);
    assert_eq!(record(overlay.driver()).moves.len(), 1);
}

#[test]
fn a_tall_game_gives_upright_pictures_and_clips() {
    for shape in [Shape::Wide, Shape::Tall] {
        let mut driver = Driver::with("", None);
        let mut played = Playthrough::of_options(Options::free(Seed::new(1), shape, Pace::Normal));
        played.step().unwrap();
        driver.send(RunCommand::Open(played.scenario().into()));
        let style = usual_style(driver.get(), driver.mode(), driver.get(), Container::Mp4);
        assert_eq!(
            style.viewport.height > style.viewport.width,
            shape == Shape::Tall
        );
    }
}

#[test]
fn opening_a_save_keeps_the_game_under_way_and_a_second_try_sets_no_best() {
    let home = tempfile::tempdir().unwrap();
    let path = home.path().join("early.toml");
    let mut driver = under_way(1, Some(home.path()));
    driver.choose_file(Purpose::Save, &path);
    driver.pass(1.0);
    let own = driver.world().snapshot();
    let id = driver.shelf()[0].id;

    driver.choose_file(Purpose::Open, &path);
    assert!(driver.world().generation() < own.generation);
    driver.send(PlaybackCommand::Play);
    play_to_the_end(&mut driver);
    driver.send(ShelfCommand::CopyRun(id));
    let copy = driver
        .shelf()
        .into_iter()
        .find(|label| label.name() == "Copy of Tides")
        .unwrap();
    driver.send(ShelfCommand::OpenRun(copy.id));
    driver.send(PlaybackCommand::Play);
    play_to_the_end(&mut driver);
    assert_eq!(driver.get::<Records>().bests.at(Pace::Normal), None);

    driver.send(ShelfCommand::OpenRun(id));
    assert!(driver.world().snapshot() == own);
    driver.send(PlaybackCommand::Play);
    play_to_the_end(&mut driver);
    assert_eq!(
        driver.get::<Records>().bests.at(Pace::Normal),
        Some(tides(&driver).score())
    );
}

#[test]
fn a_game_joins_the_history_and_its_link_is_a_race_that_outlasts_a_reload() {
    let homes = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let mut friend = Driver::with("", Some(homes[0].path()));
    friend.gesture([
        RunCommand::SwitchTo(Mode::TIDES).into(),
        PlaybackCommand::Play.into(),
    ]);
    play_to_the_end(&mut friend);
    let score = tides(&friend).score();
    friend.send(LinkCommand::Share);
    let link = friend.get::<Clipboard>().0.clone().unwrap();
    let mut next_window = Driver::with("", Some(homes[0].path()));
    next_window.send(RunCommand::SwitchTo(Mode::TIDES));
    let history = &next_window.get::<Records>().history;
    assert_eq!(
        (history.games.len(), history.bests.at(Pace::Normal)),
        (1, Some(score))
    );

    let mut racer = Driver::at(Venue::Page, "", Some(homes[1].path()));
    racer.send(SelectionCommand::Paste(link));
    racer.gesture([TidesCommand::Race.into()]);
    racer.send(PlaybackCommand::Play);
    racer.pass(3.0);
    let mut racer = racer.reloaded(homes[1].path());
    assert_eq!(tides(&racer).rival().unwrap().summary.score, score);
    racer.send(PlaybackCommand::Play);
    play_to_the_end(&mut racer);
    assert_eq!(tides(&racer).score(), score);
    assert_eq!(racer.get::<Records>().history.games, []);
}

#[test]
fn on_a_phone_the_board_keeps_its_place_through_a_pause_a_dawn_and_its_work() {
    let mut overlay = OverlayDriver::sized(vec2(390.0, 844.0), "", None);
    let options = Options::free(Seed::new(1), Shape::Tall, Pace::Normal);
    let world = overlay.driver().app.world_mut();
    game::begin::<Tides>(world, Setup::new(Rules::newest(), options));
    overlay.send(PlaybackCommand::Play);
    overlay.driver().pass(1.0);
    overlay.settle();
    let in_play = overlay.board();

    overlay.send(PlaybackCommand::Pause);
    assert_eq!(overlay.board(), in_play);
    overlay.send(PlaybackCommand::Play);
    overlay.driver().pass(20.0);
    overlay.settle();
    assert_eq!(overlay.board(), in_play);
    let Status::Choosing([boon, ..]) = tides(overlay.driver()).status() else {
        panic!("it is dawn")
    };
    overlay.click(boon.name());
    assert!(tides(overlay.driver()).is_time_to_build());
    assert_eq!(overlay.board(), in_play);
}

#[test]
fn a_day_with_nothing_left_to_do_passes_quickly_and_its_night_does_not() {
    let is_idle = |seed: u64| {
        let options = Options::free(Seed::new(seed), Shape::Wide, Pace::Normal);
        let whole = Player::Casual.play(Setup::new(Rules::newest(), options));
        let mut again = Playthrough::of_options(whole.game().setup());
        for logged in whole.referee().moves() {
            while again.game().generation() < logged.generation {
                again.step().unwrap();
                let game = again.game();
                if game.is_idle() && game.generation() + 10 < game.period().end() {
                    return Some(again);
                }
            }
            again.make(Side::Blue, logged.made).unwrap();
        }
        None
    };
    let idle = (0..40).find_map(is_idle).unwrap();
    let mut driver = Driver::with("", None);
    runs::open(driver.app.world_mut(), &game::GameRun::from(idle));
    driver.pass(1.0);
    assert!(driver.get::<Playback>().haste > 1.0);
    let game = tides(&driver);
    let usual_seconds =
        (game.period().end() - game.generation()) as f64 / game.options().pace.speed();
    driver.send(PlaybackCommand::Play);
    driver.pass(usual_seconds + 0.2);
    assert_eq!(tides(&driver).period().light, Light::Night);
    assert_eq!(driver.get::<Playback>().haste, 1.0);
}

#[test]
fn a_game_that_was_begun_upright_turns_to_fill_a_wide_window() {
    let mut overlay = OverlayDriver::sized(vec2(500.0, 900.0), "", None);
    overlay.send(RunCommand::SwitchTo(Mode::TIDES));
    overlay.send(PlaybackCommand::Play);
    overlay.driver().pass(1.0);
    assert!(overlay.board().aspect_ratio() < 1.0);
    overlay.harness.set_size(vec2(1280.0, 800.0));
    overlay.settle();
    overlay.settle();
    assert_eq!(tides(overlay.driver()).options().shape, Shape::Tall);
    assert!(overlay.board().aspect_ratio() > 1.0 && overlay.board().width() > 900.0);
}

#[test]
fn a_win_can_be_claimed_and_is_then_a_result_that_can_be_raced() {
    let code = Code::find(include_str!("../../../tests/saves/tides-2.link")).unwrap();
    let save = block_on(link::open(&code, &Control::unstoppable())).unwrap();
    let whole = Playthrough::of_scenario(&save).unwrap();
    let mut won = Playthrough::of_options(whole.game().setup());
    for logged in whole.referee().moves() {
        while won.game().generation() < logged.generation {
            won.step().unwrap();
        }
        if won.game().has_just_won() {
            break;
        }
        assert!(won.make(Side::Blue, Move::Retire).is_err());
        won.make(Side::Blue, logged.made).unwrap();
    }
    let score = won.game().score();

    let home = tempfile::tempdir().unwrap();
    let mut overlay = OverlayDriver::with("", Some(home.path()));
    runs::open(overlay.driver().app.world_mut(), &game::GameRun::from(won));
    overlay.driver().pass(1.0);
    overlay.settle();
    overlay.click("Claim the victory");
    overlay.driver().pass(1.0);
    overlay.settle();
    assert!(overlay.says("Race a friend") && overlay.says("The tide has turned"));

    overlay.send(GameCommand::SaveGame);
    let name = format!("clips/tides-{}.toml", whole.game().options().seed);
    let save = demos::built_in(&fs::read_to_string(home.path().join(name)).unwrap());
    let verified = Playthrough::of_scenario(&save).unwrap();
    assert!(verified.game().is_over() && verified.game().is_won());
    let race = Playthrough::of_options(Setup::race(verified.referee().record()).unwrap());
    assert_eq!(race.game().rival().unwrap().summary.score, score);
}
