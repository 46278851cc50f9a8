use std::fs;

use bevy_egui::egui::{Key, LayerId, Modifiers, TouchPhase, vec2};

use super::{
    driver::{Driver, EMPTY, level_named, start_level},
    overlay_driver::OverlayDriver,
};
use crate::{
    app::{
        board::View,
        command::{
            Handout, HistoryCommand, LinkCommand, PaneCommand, PlaybackCommand, RunCommand,
            SelectionCommand, ShelfCommand, ViewCommand,
        },
        mode::Mode,
        panes::Panes,
        sharing::Sharing,
        simulation::Playback,
        tools::Clipboard,
        ui::projection::Projection,
    },
    formats,
    game::{Attempt, tides::Tides},
    link,
    paint::Spot,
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
    assert!(code.starts_with("up=1.") && sender.was_told("Copied a code"));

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
    driver.send(start_level("flag"));
    driver.click(20, 20);
    driver.pass(0.5);
    let level = driver.world().snapshot();
    driver.gesture([
        RunCommand::SwitchTo(Mode::TIDES).into(),
        PlaybackCommand::Play.into(),
    ]);
    driver.click(20, 20);
    driver.pass(1.0);
    let game = driver.world().snapshot();

    paste_link_to(level_named("two-flags"), &mut driver);
    assert_eq!(
        driver.table::<Attempt>().chosen.scenario.title,
        level_named("two-flags").title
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
        overlay.touch(0, phase, centre - spread * aside);
        overlay.touch(1, phase, centre + spread * aside);
    }
    overlay.settle();
    assert_eq!(overlay.centres(), centres);
    assert!((overlay.harness.state().get::<View>().camera.scale / scale - 2.0).abs() < 0.05);
    assert!(overlay.position((20, 40)).distance(goal) < 3.0);

    overlay.touch(0, TouchPhase::Start, goal);
    overlay.touch(0, TouchPhase::End, goal);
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

#[test]
fn a_link_opens_on_the_senders_view_clear_of_the_controls() {
    let mut sender = OverlayDriver::with("size = '200x200'", None);
    let at = Spot { x: 500.0, y: 400.0 };
    sender.send(ViewCommand::Zoom { factor: 6.0, at });
    let seen = sender.driver().get::<View>().chosen_area().unwrap();
    assert!(seen.width < 50);
    sender.driver().send(LinkCommand::Share);
    let link = sender.driver().get::<Clipboard>().0.clone().unwrap();

    let mut phone = OverlayDriver::by_finger(vec2(390.0, 844.0), "", None);
    phone.send(SelectionCommand::Paste(link));
    let shown = Projection::of(phone.harness.state().get()).rect_of(seen);
    assert!(
        shown.width() > 370.0
            && phone
                .harness
                .ctx
                .content_rect()
                .expand(1.0)
                .contains_rect(shown)
    );
    for corner in [shown.shrink(2.0).min, shown.shrink(2.0).max] {
        assert!(
            phone
                .harness
                .ctx
                .layer_id_at(corner)
                .is_none_or(|layer| layer == LayerId::background())
        );
    }
    // It belongs to the link, and not to the run.
    assert_eq!(phone.driver().grid().direction.view, None);
}

#[test]
fn the_share_sheet_offers_the_link_its_frame_and_its_qr_code_and_warns_of_a_long_one() {
    let mut overlay = OverlayDriver::with(EMPTY, None);
    overlay
        .driver()
        .app
        .world_mut()
        .resource_mut::<Sharing>()
        .site = "https://example.org/?a=\"b\"".parse().ok();
    overlay.click("Share");
    assert!(overlay.says("QR code") && !overlay.says("Discord"));
    overlay.driver().send(LinkCommand::Copy(Handout::Embed));
    let frame = overlay.driver().get::<Clipboard>().0.clone().unwrap();
    assert!(
        frame.starts_with("<iframe src=\"https://example.org/?a=&quot;b&quot;&amp;embed#up=1."),
        "{frame}"
    );
    overlay.click("Copy the link");
    assert!(overlay.says("Copied a link"));

    let soup = demos::built_in("seed = 1\nsize = '130x130'\ndensity = 0.5")
        .recording
        .replay(0)
        .unwrap();
    let cells = formats::to_rle(&soup.world().to_pattern(), None);
    overlay.send(PaneCommand::Escape);
    overlay
        .driver()
        .open("seed = 1\nsize = '140x140'\nrevolutions = []");
    overlay.send(SelectionCommand::Paste(cells));
    overlay.driver().click(70, 70);
    overlay.click("Share");
    assert!(overlay.says("Discord takes 2,000") && overlay.says("too long for a QR code"));
}

#[test]
fn a_paste_answers_and_offers_the_patterns_own_rule() {
    let mut driver = Driver::with(EMPTY, None);
    driver.send(SelectionCommand::Paste(
        "x = 3, y = 1, rule = B3/S23\n3o!".to_owned(),
    ));
    assert!(driver.was_told("Pasted 3 cells") && !driver.was_told("made for"));
    driver.send(SelectionCommand::Paste(
        "x = 3, y = 1, rule = B36/S23\n3o!".to_owned(),
    ));
    assert!(driver.was_told("made for B36/S23"));
    driver.accept_offer();
    assert_eq!(driver.world().settings().rule.to_string(), "B36/S23");
    driver.send(SelectionCommand::CopyText("A result".to_owned()));
    assert!(driver.was_told("Copied to the clipboard"));
}

#[test]
fn no_letter_takes_an_embeds_reader_from_the_run() {
    let mut overlay = OverlayDriver::with("", None);
    *overlay.driver() = Driver::at(Venue::Embed, "", None);
    for key in [Key::V, Key::G, Key::O, Key::L] {
        overlay.key(Modifiers::NONE, key);
        assert!(overlay.driver().get::<Panes>().shows_only_overlay());
    }
}
