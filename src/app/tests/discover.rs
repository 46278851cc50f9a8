//! The gallery, the search and the first run.

use bevy_egui::egui::{Event, Key, Modifiers, Rect, vec2};
use egui_kittest::kittest::Queryable;

use super::{
    driver::{Driver, EMPTY, MODES},
    inspection,
    overlay_driver::OverlayDriver,
};
use crate::{
    app::{
        activity::Activity,
        command::{
            Command, EditCommand, Pane, PaneCommand, PreferenceCommand, RevolutionCommand,
            RunCommand, SandboxCommand, Tool,
        },
        first_run::{FirstRun, Welcome},
        mode::Mode,
        panes::Panes,
        preferences::Preferences,
        simulation::Playback,
        tools::Tools,
        ui::{
            discover::choices,
            menu::{self, Page},
            overlay::Overlay,
        },
    },
    paint::Look,
    scenario::{demos, worlds},
};

fn welcome(driver: &Driver) -> Option<Welcome> {
    driver.get::<FirstRun>().welcome
}

fn is_open(overlay: &mut OverlayDriver, pane: Pane) -> bool {
    overlay.driver().get::<Panes>().is_open(pane)
}

fn title(overlay: &mut OverlayDriver) -> Option<&str> {
    overlay.driver().grid().notes.name.as_deref()
}

fn search(overlay: &mut OverlayDriver, text: &str) {
    overlay.key(Modifiers::COMMAND, Key::K);
    overlay.type_text(text);
}

#[test]
fn each_welcome_goes_once_it_is_followed_and_stays_gone_in_the_next_run() {
    let home = tempfile::tempdir().unwrap();
    let mut driver = Driver::with("", Some(home.path()));
    assert_eq!(welcome(&driver), Some(Welcome::MoveRevolution));
    driver.click(11, 12);
    drop(driver);

    let mut driver = Driver::with("", Some(home.path()));
    assert_eq!(welcome(&driver), Some(Welcome::ReadStory));
    driver.send(PaneCommand::Toggle(Pane::Story));
    driver.send(PaneCommand::Escape);
    assert_eq!(welcome(&driver), None);
    drop(driver);
    assert_eq!(welcome(&Driver::with("", Some(home.path()))), None);
}

#[test]
fn a_welcome_waits_while_it_makes_no_sense() {
    let mut driver = Driver::with(EMPTY, None);
    assert_eq!(welcome(&driver), Some(Welcome::ReadStory));
    driver.open("[[at]]\ngeneration = 50\nclear = true");
    assert_eq!(welcome(&driver), None);
    driver.open("preset = 'article'");
    for command in [
        Command::from(PaneCommand::Toggle(Pane::Overlay)),
        RunCommand::SwitchTo(Mode::DUEL).into(),
    ] {
        assert_eq!(welcome(&driver), Some(Welcome::MoveRevolution));
        driver.send(command);
        assert_eq!(welcome(&driver), None);
        driver.gesture([
            PaneCommand::Escape.into(),
            RunCommand::SwitchTo(Mode::SANDBOX).into(),
        ]);
    }
}

#[test]
fn skip_ends_the_prompts_for_good_and_is_no_click_on_the_board() {
    let home = tempfile::tempdir().unwrap();
    let mut overlay = OverlayDriver::with("", Some(home.path()));
    assert!(overlay.says("Click to move the revolution"));
    overlay.click("Skip");
    assert!(!overlay.says("Click to move the revolution"));
    assert_eq!(overlay.centres(), [(30, 30)]);
    drop(overlay);
    assert_eq!(welcome(&Driver::with("", Some(home.path()))), None);
}

#[test]
fn a_card_of_the_gallery_plays_its_world_in_the_sandbox_from_any_mode() {
    for mode in MODES {
        let mut overlay = OverlayDriver::with("", None);
        overlay.driver().send(RunCommand::SwitchTo(mode));
        overlay.key(Modifiers::NONE, Key::G);
        assert!(overlay.driver().get::<Activity>().is_busy());
        overlay.click("Duelling guns");
        assert_eq!(title(&mut overlay), Some("Duelling guns"));
        assert_eq!(overlay.driver().mode(), Mode::SANDBOX);
        assert!(overlay.driver().get::<Playback>().is_playing());
        assert!(!is_open(&mut overlay, Pane::Gallery));
        assert_eq!(overlay.centres(), [(64, 36)]);
    }
}

#[test]
fn a_click_moves_the_revolution_of_the_world_that_was_just_opened() {
    let mut driver = Driver::with("", None);
    driver.send(RevolutionCommand::Add);
    driver.send(SandboxCommand::OpenWorld(
        worlds::find("territories").unwrap(),
    ));
    driver.click(10, 10);
    assert_eq!(driver.centres(), [(10, 10), (92, 36)]);
}

#[test]
fn the_gallery_fits_the_width_of_every_window_and_a_large_one_shows_it_all() {
    for size in [
        vec2(360.0, 640.0),
        vec2(1280.0, 720.0),
        vec2(1920.0, 1080.0),
        vec2(3840.0, 2160.0),
    ] {
        let mut overlay = OverlayDriver::with("", None);
        // Lighting so large a board in every frame would take most of the test's time.
        let mut preferences = overlay.driver().get::<Preferences>().clone();
        preferences.look = Look::flat();
        overlay
            .driver()
            .send(PreferenceCommand::SetPreferences(preferences));
        overlay.harness.set_size(size);
        overlay.settle();
        overlay.key(Modifiers::NONE, Key::G);
        overlay.settle();
        let window = overlay.harness.ctx.content_rect();
        let rect_of = |label| -> Rect { overlay.harness.get_by_label(label).rect() };
        assert!(window.contains_rect(rect_of("Close the gallery")), "{size}");
        for entry in worlds::all() {
            let card = rect_of(entry.title());
            assert!(
                card.left() > window.left() && card.right() < window.right(),
                "{size}"
            );
            assert!(size.x < 1920.0 || window.contains_rect(card), "{size}");
        }
    }
}

#[test]
fn the_search_finds_commands_worlds_and_modes_and_the_arrows_pick_among_them() {
    let mut overlay = OverlayDriver::with("", None);
    search(&mut overlay, "one GENERATION forward");
    overlay.key(Modifiers::NONE, Key::Enter);
    overlay.driver().pass(0.2);
    assert_eq!(overlay.world().generation(), 1);
    assert!(!is_open(&mut overlay, Pane::Search));
    assert!(!overlay.driver().get::<Playback>().is_playing());

    search(&mut overlay, "coral");
    overlay.key(Modifiers::NONE, Key::Enter);
    assert_eq!(title(&mut overlay), Some("Coral"));

    // The mode is an exact match, and the world comes after it.
    search(&mut overlay, "duel");
    overlay.key(Modifiers::NONE, Key::ArrowDown);
    overlay.key(Modifiers::NONE, Key::Enter);
    assert_eq!(title(&mut overlay), Some("Duelling guns"));
    search(&mut overlay, "duel");
    overlay.key(Modifiers::NONE, Key::Enter);
    assert_eq!(overlay.driver().mode(), Mode::MAP_DUEL);

    search(&mut overlay, "kill every cell");
    assert!(overlay.says("Nothing by that name"));
}

#[test]
fn no_key_in_the_search_is_a_shortcut_not_even_the_first_or_the_last() {
    let mut overlay = OverlayDriver::with("", None);
    overlay.key(Modifiers::NONE, Key::Num3);
    let press = |key, modifiers| Event::Key {
        key,
        physical_key: None,
        pressed: true,
        repeat: false,
        modifiers,
    };
    for event in [
        press(Key::K, Modifiers::COMMAND),
        press(Key::Num2, Modifiers::NONE),
    ] {
        overlay.harness.input_mut().events.push(event);
        overlay.harness.step();
    }
    for key in [Key::Space, Key::Tab, Key::H, Key::G, Key::ArrowRight] {
        overlay.key(Modifiers::NONE, key);
    }
    assert!(is_open(&mut overlay, Pane::Search));
    overlay.key(Modifiers::NONE, Key::Escape);
    assert!(overlay.driver().get::<Panes>().shows_only_overlay());
    assert_eq!(overlay.driver().get::<Tools>().tool, Tool::Brush);
    assert!(!overlay.driver().get::<Playback>().is_playing());
    overlay.driver().pass(0.2);
    assert_eq!(overlay.world().generation(), 0);
    overlay.key(Modifiers::NONE, Key::ArrowRight);
    overlay.driver().pass(0.2);
    assert_eq!(overlay.world().generation(), 1);
}

#[test]
fn the_searchs_own_shortcut_closes_it_again() {
    let mut overlay = OverlayDriver::with("", None);
    search(&mut overlay, "st");
    assert!(is_open(&mut overlay, Pane::Search));
    overlay.key(Modifiers::COMMAND, Key::K);
    assert!(!is_open(&mut overlay, Pane::Search));
}

#[test]
fn all_that_the_search_offers_has_a_label_and_a_tooltip() {
    for help in Command::searchable().iter().map(Command::help) {
        assert!(!help.label.is_empty() && !help.tooltip.is_empty());
    }
}

/// The labels of what the search lists for a search, from the top.
fn found(overlay: &mut OverlayDriver, words: &str) -> Vec<String> {
    let choices = choices::found(&Overlay::new(overlay.driver().app.world()), words);
    choices.into_iter().map(|choice| choice.label).collect()
}

#[test]
fn the_search_finds_every_label_of_the_settings_and_the_menu() {
    let home = tempfile::tempdir().unwrap();
    let mut overlay = OverlayDriver::sized(vec2(1280.0, 3200.0), "", Some(home.path()));
    overlay.hold_still();
    overlay.click("Skip");
    overlay.click("Rules and world");
    while let Some(section) = inspection::folded_sections(&overlay).first() {
        overlay.click(section);
    }
    let mut labels = inspection::words(&overlay);
    overlay.click("Menu");
    for page in Page::ALL {
        menu::turn_to(&overlay.harness.ctx, page);
        overlay.settle();
        labels.extend(inspection::words(&overlay));
    }
    overlay.send(EditCommand::ClearBoard);
    // What is left out is a value, a shortcut, a sentence or the logo.
    let is_label = |text: &str| {
        text.len() > 3
            && !text.contains(|letter: char| letter.is_ascii_digit() || "+(.".contains(letter))
            && !["rising", "Sandbox", "Redo", "File"].contains(&text)
    };
    let labels: Vec<_> = labels
        .into_iter()
        .map(|words| words.text)
        .filter(|text| is_label(text))
        .collect();
    assert!(labels.len() > 80);
    let lost: Vec<_> = labels
        .iter()
        .filter(|label| found(&mut overlay, label).is_empty())
        .collect();
    assert!(lost.is_empty(), "{lost:?}");
}

#[test]
fn the_search_puts_the_likely_meaning_first_and_leads_to_it() {
    let mut overlay = OverlayDriver::with("", None);
    let extinction = demos::all()
        .find(|(name, _)| *name == "extinction")
        .unwrap()
        .1;
    for (words, first) in [
        ("extinction", extinction.title.as_deref().unwrap()),
        ("colour", "Colour-blind safe"),
        ("fill", "Fill with soup"),
        ("paste", "Paste"),
        ("glider", "glider"),
    ] {
        assert_eq!(found(&mut overlay, words)[0], first);
    }
    for (words, shown) in [("edges", "cross-surface"), ("colour", "Reduced motion")] {
        search(&mut overlay, words);
        overlay.key(Modifiers::NONE, Key::Enter);
        assert!(overlay.says(shown), "{words}");
    }
}
