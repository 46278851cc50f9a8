use std::fs;

use bevy::prelude::*;

use super::driver::{Driver, EMPTY};
use crate::{
    app::{
        board::MarkSprite,
        command::{
            EditCommand, HistoryCommand, OutcomeCommand, Pane, PaneCommand, PlaybackCommand,
            PointerCommand, Pressing, RunCommand, SelectionCommand, Tool, ToolCommand,
        },
        events::WorldEvent,
        modes::preset_world,
        simulation::{Canvas, Playback},
        studio::Studio,
    },
    paint::{Layer, Spot},
    platform::dialog::Purpose,
    sim::{Action, Cell, Cells, NAMED_RULES, Point, Preset, Rect, Settings, Tally},
    testing::{drawn, recording},
};

const MAZE: &str = include_str!("../../../assets/demos/maze.toml");

#[derive(Resource, Default)]
struct Heard(Vec<WorldEvent>);

#[test]
fn the_chain_gives_the_same_board_as_run_and_tells_what_happens() {
    let script = "[[at]]\ngeneration = 20\npolarization = 0.1\ndrag = { to = [50, 20] }";
    let mut driver = Driver::with(script, None);
    let listen = |mut events: MessageReader<WorldEvent>, mut heard: ResMut<Heard>| {
        heard.0.extend(events.read().cloned())
    };
    driver
        .app
        .init_resource::<Heard>()
        .add_systems(Last, listen);
    driver.send(PlaybackCommand::Play);
    driver.pass(5.04);

    let mut replay = recording(script).replay(0).unwrap();
    for _ in 0..50 {
        replay.step(Tally::Skip).unwrap();
    }
    assert_eq!(
        (driver.world().generation(), driver.world().hash()),
        (50, replay.world().hash())
    );
    let heard = &driver.get::<Heard>().0;
    assert_eq!(
        heard
            .iter()
            .filter(|event| **event == WorldEvent::Stepped)
            .count(),
        50
    );
    assert!(heard.contains(&WorldEvent::Acted(Action::Drag {
        index: 0,
        to: Point::new(50, 20)
    })));
}

#[test]
fn render_sync_hands_the_new_board_to_the_canvas_on_the_fixed_timestep() {
    let mut driver = Driver::with("", None);
    let check = |canvas: Res<Canvas>, grid: Res<crate::app::simulation::Grid>| {
        assert!(canvas.reading().unwrap().moment == *grid.replay().moment());
    };
    driver.app.add_systems(Update, check);
    driver.run(3);
    assert_eq!(driver.world().generation(), 3);
}

#[test]
fn every_ring_zone_and_caption_is_an_entity_with_a_sprite() {
    let mut driver = Driver::with(
        "zones = [{ area = [1, 1, 9, 9] }]\n[[at]]\ngeneration = 0\ncaption = 'Hi'",
        None,
    );
    let layers = |driver: &mut Driver| {
        let mut marks = driver
            .app
            .world_mut()
            .query_filtered::<&MarkSprite, With<Sprite>>();
        let mut layers: Vec<_> = marks
            .iter(driver.app.world())
            .map(|mark| mark.layer)
            .collect();
        layers.sort();
        layers
    };
    // The zone, the ring and its three comets.
    let expected = [vec![Layer::Rings; 5], vec![Layer::Captions]].concat();
    assert_eq!(layers(&mut driver), expected);
    driver.open(EMPTY);
    assert_eq!(layers(&mut driver), []);
}

#[test]
fn a_drag_during_play_leaves_an_unbroken_trail() {
    let mut driver = Driver::with("", None);
    let start = Spot::middle_of(Point::new(5, 40));
    driver.gesture([
        PlaybackCommand::Play.into(),
        PointerCommand::Press(start, Pressing::Plain).into(),
        PointerCommand::MoveTo(Point::new(65, 40)).into(),
        PointerCommand::Release.into(),
    ]);
    driver.run(1);
    assert!(
        Rect::new(5, 30, 61, 21)
            .points()
            .all(|at| driver.world().cell(at) != Cell::Dead)
    );
}

#[test]
fn a_restart_keeps_the_captions_camera_moves_and_zones() {
    let mut driver = Driver::with(EMPTY, None);
    driver.open(&format!("zones = [{{ area = [1, 1, 9, 9] }}]\n{MAZE}"));
    let direction = driver.grid().direction.clone();
    assert!(!direction.captions.is_empty() && !direction.zones.is_empty());
    for restart in [RunCommand::Restart, RunCommand::RestartWithNewSeed] {
        driver.run(5);
        driver.send(restart);
        assert_eq!(
            (driver.world().generation(), &driver.grid().direction),
            (0, &direction)
        );
    }
}

#[test]
fn a_run_comes_back_from_the_shelf_with_its_own_title_and_speed() {
    let home = tempfile::tempdir().unwrap();
    let mut driver = Driver::with("", Some(home.path()));
    driver.send(RunCommand::Open(
        preset_world(Preset::Conway, "Conway").into(),
    ));
    driver.click(5, 5);
    driver.send(PlaybackCommand::SetSpeed(60.0));
    driver.open("title = 'Maze'\nspeed = 7");
    let about = |driver: &Driver| {
        (
            driver.grid().notes.name.clone().unwrap(),
            driver.get::<Playback>().speed(),
        )
    };
    assert_eq!(about(&driver), ("Maze".to_owned(), 7.0));
    driver.accept_offer();
    assert_eq!(about(&driver), ("Conway".to_owned(), 60.0));

    // The speed is no part of undo.
    driver.gesture([
        PlaybackCommand::SetSpeed(30.0).into(),
        HistoryCommand::Undo.into(),
    ]);
    assert_eq!(about(&driver), ("Conway".to_owned(), 30.0));
    assert_eq!(driver.centres(), []);
}

#[test]
fn restart_returns_to_what_was_drawn_before_play_with_the_settings_as_they_are_now() {
    let mut driver = Driver::with("preset = 'conway'\nsize = '70x70'", None);
    driver.run(9);
    driver.send(EditCommand::ClearBoard);
    driver.send(SelectionCommand::Paste("b2o$2o$bo!".to_owned()));
    driver.click(30, 30);
    let drawing = driver.world().hash();
    driver.send(PlaybackCommand::Play);
    driver.pass(1.0);
    driver.click(5, 5);
    let settings = Settings {
        rule: NAMED_RULES[1].rule,
        ..*driver.world().settings()
    };
    driver.gesture([
        EditCommand::ChangeSettings(settings).into(),
        PlaybackCommand::Pause.into(),
    ]);
    let played = driver.world().snapshot();

    for restart in [RunCommand::Restart, RunCommand::RestartWithNewSeed] {
        driver.send(restart);
        assert_eq!((driver.world().hash(), driver.grid().end()), (drawing, 9));
        assert!(*driver.world().settings() == settings);
        driver.run(4);
    }
    assert_ne!(driver.world().seed(), played.seed);
    driver.gesture([HistoryCommand::Undo.into(), HistoryCommand::Undo.into()]);
    assert!(driver.world().snapshot() == played);

    driver.send(PaneCommand::Toggle(Pane::Studio));
    assert_eq!(driver.get::<Studio>().pacing.from, 9);
}

#[test]
fn the_offer_to_undo_a_resize_goes_when_undo_would_take_back_something_else() {
    let mut driver = Driver::with("density = 0.5", None);
    let smaller = Settings {
        size: "40x40".parse().unwrap(),
        ..*driver.world().settings()
    };
    driver.send(EditCommand::ChangeSettings(smaller));
    driver.run(2);
    assert!(driver.was_told("did not fit"));
    driver.send(SelectionCommand::Paste("3o!".to_owned()));
    driver.click(5, 5);
    assert!(!driver.was_told("did not fit"));
}

#[test]
fn pasted_text_becomes_a_stamp_and_a_bad_file_leaves_the_board_alone() {
    let mut driver = Driver::with(EMPTY, None);
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("bad.rle");
    driver.send(SelectionCommand::Paste(
        "```\r\nx = 2, y = 1\r\nAB!\r\n```".to_owned(),
    ));
    driver.click(5, 5);
    fs::write(&path, "x = 1, y = 1\n?!").unwrap();
    driver.choose_file(Purpose::Open, &path);
    assert!(driver.was_told("bad.rle: line 2: unexpected character '?'"));
    assert_eq!(drawn(driver.world()), "BR");

    fs::write(&path, "x = 1, y = 1\no!").unwrap();
    driver.choose_file(Purpose::Open, &path);
    assert!(drawn(driver.world()) == "B" && !driver.was_told("unexpected character"));
}

#[test]
fn a_pause_shows_the_true_counts_though_a_fast_run_skipped_them() {
    let mut driver = Driver::with("", None);
    driver.gesture([
        PlaybackCommand::SetSpeed(3000.0).into(),
        PlaybackCommand::Play.into(),
    ]);
    driver.pass(0.04);
    assert_ne!(driver.grid().census(), driver.world().census());
    driver.send(PlaybackCommand::Pause);
    assert_eq!(driver.grid().census(), driver.world().census());
}

#[test]
fn on_request_play_pauses_when_the_world_dies_out() {
    let mut driver = Driver::with("pattern = 'diehard'", None);
    driver.gesture([
        ToolCommand::Choose(Tool::Brush).into(),
        OutcomeCommand::TogglePauseWhenSettled.into(),
        PlaybackCommand::SetSpeed(300.0).into(),
        PlaybackCommand::Play.into(),
    ]);
    driver.pass(2.0);
    assert_eq!(driver.world().generation(), 130);
}
