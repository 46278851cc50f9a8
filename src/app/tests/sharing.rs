use std::fs;

use bevy_egui::egui::{
    Event, Modifiers, PointerButton, Pos2, TouchDeviceId, TouchId, TouchPhase, vec2,
};

use super::{
    driver::{Driver, EMPTY},
    overlay_driver::OverlayDriver,
};
use crate::{
    app::{
        board::View,
        command::{
            HistoryCommand, LevelCommand, LinkCommand, PlaybackCommand, RunCommand,
            SelectionCommand, ShelfCommand,
        },
        mode::Mode,
        sharing::Sharing,
        simulation::Playback,
        tools::Clipboard,
    },
    game::{Attempt, campaign, tides::Tides},
    link,
    platform::{Venue, dialog::Purpose},
    scenario::{Scenario, demos},
    sim::Cells,
};

fn share(driver: &mut Driver) -> String {
    driver.send(LinkCommand::Share);
    driver.get::<Clipboard>().0.clone().unwrap()
}

fn paste_link_to(scenario: &Scenario, driver: &mut Driver) {
    driver.send(SelectionCommand::Paste(
        link::code_of(scenario).unwrap().to_string(),
    ));
}

#[test]
fn a_pasted_link_opens_the_senders_moment_and_the_receivers_own_run_is_kept() {
    let mut sender = Driver::with("", None);
    sender.click(11, 12);
    sender.run(30);
    sender.send(HistoryCommand::Seek(20));
    let code = share(&mut sender);
    assert!(code.starts_with("up=1.") && sender.was_told("no site's address"));

    let home = tempfile::tempdir().unwrap();
    let mut receiver = Driver::with("seed = 9", Some(home.path()));
    receiver.click(50, 51);
    receiver.run(5);
    let own = receiver.world().snapshot();
    receiver.send(SelectionCommand::Paste(format!(
        "Look at this:\nhttps://example.org/#{code}."
    )));
    assert!(receiver.world().snapshot() == sender.world().snapshot());
    assert!(receiver.grid().end() == 30 && !receiver.get::<Playback>().is_playing());

    receiver.click(33, 34);
    receiver.pass(8.0);
    assert_ne!(share(&mut receiver), code);
    receiver.send(ShelfCommand::LeaveSharedRun);
    assert!(receiver.world().snapshot() == own);

    let mut second_tab = Driver::with("", Some(home.path()));
    second_tab.send(SelectionCommand::Paste(code));
    second_tab.send(ShelfCommand::LeaveSharedRun);
    assert!(second_tab.world().snapshot() == own);
}

#[test]
fn a_shared_level_or_game_leaves_the_ones_under_way_stored() {
    let home = tempfile::tempdir().unwrap();
    let mut driver = Driver::with("", Some(home.path()));
    driver.send(LevelCommand::StartLevel(3));
    driver.click(20, 20);
    driver.pass(0.5);
    let level = driver.world().snapshot();
    driver.gesture([
        RunCommand::SwitchTo(Mode::TIDES).into(),
        PlaybackCommand::Play.into(),
    ]);
    driver.pass(1.0);
    let game = driver.world().snapshot();

    paste_link_to(&campaign::levels()[6].scenario, &mut driver);
    assert_eq!(
        driver.table::<Attempt>().chosen.scenario.title,
        campaign::levels()[6].scenario.title
    );
    paste_link_to(
        &demos::built_in(include_str!("../../../tests/saves/tides-1.toml")),
        &mut driver,
    );
    assert_eq!(driver.table::<Tides>().score(), 7854);
    driver.end_abruptly();

    let mut driver = Driver::with("", Some(home.path()));
    for (mode, left) in [(Mode::CAMPAIGN, level), (Mode::TIDES, game)] {
        driver.send(RunCommand::SwitchTo(mode));
        assert!(driver.world().snapshot() == left, "{mode}");
    }
}

#[test]
fn a_link_in_a_patterns_comment_is_not_followed() {
    let mut driver = Driver::with(EMPTY, None);
    driver.send(SelectionCommand::Paste(
        "#C https://example.org/#up=1.AAAA\nx = 3, y = 1\n3o!".to_owned(),
    ));
    driver.click(9, 9);
    assert_eq!(driver.world().census().population(), 3);
}

#[test]
fn an_embed_has_a_few_controls_and_shares_with_its_site() {
    let mut overlay = OverlayDriver::with("", None);
    *overlay.driver() = Driver::at(Venue::Embed, "", None);
    overlay
        .driver()
        .app
        .world_mut()
        .resource_mut::<Sharing>()
        .site = "https://example.org/up/".parse().ok();
    overlay.settle();
    assert!(
        overlay.says("Open in full") && overlay.says("Polarization") && !overlay.says("Campaign")
    );
    overlay.drag(&[(11, 12)]);
    assert_eq!(overlay.centres(), [(11, 12)]);
    assert!(share(overlay.driver()).starts_with("https://example.org/up/#up=1."));
}

/// As the engine reports it: the first finger is also the pointer.
fn touch(overlay: &mut OverlayDriver, finger: u64, phase: TouchPhase, pos: Pos2) {
    let events = &mut overlay.harness.input_mut().events;
    events.push(Event::Touch {
        device_id: TouchDeviceId(0),
        id: TouchId(finger),
        phase,
        pos,
        force: None,
    });
    if finger == 0 {
        events.push(Event::PointerMoved(pos));
        events.extend((phase != TouchPhase::Move).then_some(Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed: phase == TouchPhase::Start,
            modifiers: Modifiers::NONE,
        }));
    }
    overlay.harness.step();
}

#[test]
fn two_fingers_zoom_and_pan_without_acting_and_one_acts() {
    let mut overlay = OverlayDriver::with("", None);
    let centres = overlay.centres();
    let scale = overlay.harness.state().get::<View>().camera.scale;
    let middle = overlay.position((20, 40));
    let aside = vec2(30.0, 0.0);
    let goal = middle + vec2(0.0, 50.0);
    for (phase, centre, spread) in [
        (TouchPhase::Start, middle, 1.0),
        (TouchPhase::Move, middle, 1.0),
        (TouchPhase::Move, goal, 2.0),
        (TouchPhase::End, goal, 2.0),
    ] {
        touch(&mut overlay, 0, phase, centre - spread * aside);
        touch(&mut overlay, 1, phase, centre + spread * aside);
    }
    overlay.settle();
    assert_eq!(overlay.centres(), centres);
    assert!((overlay.harness.state().get::<View>().camera.scale / scale - 2.0).abs() < 0.05);
    assert!(overlay.position((20, 40)).distance(goal) < 3.0);

    touch(&mut overlay, 0, TouchPhase::Start, goal);
    touch(&mut overlay, 0, TouchPhase::End, goal);
    overlay.settle();
    assert_eq!(overlay.centres(), [(20, 40)]);
}

#[test]
fn a_file_that_holds_a_link_opens_as_the_link() {
    let mut sender = Driver::with("", None);
    sender.run(12);
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("run.url");
    let shortcut = format!(
        "[InternetShortcut]\r\nURL=https://example.org/#{}\r\n",
        share(&mut sender)
    );
    fs::write(&path, shortcut).unwrap();
    let mut receiver = Driver::with("seed = 9", None);
    receiver.choose_file(Purpose::Open, &path);
    assert!(receiver.world().snapshot() == sender.world().snapshot());
    assert!(receiver.was_told("A shared run"));
}

#[test]
fn a_run_is_not_shared_while_it_holds_an_action_that_failed() {
    let mut driver = Driver::with(
        include_str!("../../../tests/reported/stamp-outside.toml"),
        None,
    );
    driver.send(HistoryCommand::Seek(5));
    driver.send(LinkCommand::Share);
    assert!(driver.was_told("would not open: at generation 5"));
    assert_eq!(driver.get::<Clipboard>().0, None);

    driver.send(HistoryCommand::Seek(2));
    driver.click(11, 12);
    assert!(share(&mut driver).starts_with("up=1."));
}

#[test]
fn restart_in_an_embed_plays_the_authors_run_again_whatever_the_reader_did() {
    let mut author = Driver::with("", None);
    author.run(5);
    author.click(11, 12);
    author.run(10);
    let mut reader = Driver::at(Venue::Embed, "seed = 9", None);
    reader.send(SelectionCommand::Paste(share(&mut author)));
    reader.click(50, 51);
    reader.send(RunCommand::Restart);
    assert_eq!(reader.world().generation(), 0);
    reader.send(PlaybackCommand::Pause);
    reader.run(15);
    assert!(reader.world().snapshot() == author.world().snapshot());
}
