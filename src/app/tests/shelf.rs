//! What a player can do in "My worlds".

use std::{fs, path::Path};

use bevy_egui::egui::{Key, Modifiers, vec2};
use egui_kittest::kittest::Queryable;

use super::{
    driver::{Driver, EMPTY, start_level},
    overlay_driver::OverlayDriver,
};
use crate::{
    app::{
        command::{
            Handout, LabCommand, LinkCommand, Pane, PaneCommand, PlaybackCommand,
            PreferenceCommand, RunCommand, SelectionCommand, ShelfCommand, StudyPlan,
        },
        mode::Mode,
        modes::{campaign::Stars, lab::Lab},
        preferences::Preferences,
        shelf::Pictures,
        tools::Clipboard,
    },
    platform::dialog::Purpose,
    scenario,
    shelf::{Label, RunId},
    sim::Cells,
};

fn names(driver: &mut Driver) -> Vec<String> {
    driver
        .shelf()
        .iter()
        .map(|label| label.name().to_owned())
        .collect()
}

fn only_file_in(folder: &Path) -> std::path::PathBuf {
    let [file] = &fs::read_dir(folder).unwrap().collect::<Vec<_>>()[..] else {
        panic!("there is not just one file")
    };
    file.as_ref().unwrap().path()
}

#[test]
fn a_run_is_renamed_copied_shared_downloaded_deleted_and_put_back_by_its_card() {
    let home = tempfile::tempdir().unwrap();
    let mut overlay = OverlayDriver::with("title = 'First'", Some(home.path()));
    overlay.drag(&[(11, 12)]);
    overlay.run(6);
    let board = overlay.world().snapshot();
    overlay.driver().open(EMPTY);
    overlay.click("My worlds");
    assert!(overlay.says("First"));
    let id = overlay.driver().get::<crate::app::runs::Labels>()[0].id;
    assert!(
        overlay
            .driver()
            .get::<Pictures>()
            .of(id)
            .unwrap()
            .frame
            .is_some()
    );

    overlay.click("More for First");
    overlay.click("Rename");
    overlay.type_text("  ../<b>Mine</b> ");
    overlay.key(Modifiers::NONE, Key::Enter);
    let more = "More for ../<b>Mine</b>";
    for action in ["Download", "Make a copy", "Delete"] {
        overlay.click(more);
        overlay.click(action);
    }
    let file = only_file_in(&home.path().join("clips"));
    assert!(file.ends_with("b-mine-b.toml"));
    let downloaded = scenario::from_toml(&fs::read_to_string(file).unwrap()).unwrap();
    assert_eq!(downloaded.title.unwrap(), "../<b>Mine</b>");
    assert!(*downloaded.recording.now.unwrap() == board);
    assert!(overlay.harness.query_by_label(more).is_none());

    overlay.click("Undo the deletion");
    overlay.click("../<b>Mine</b>");
    assert!(overlay.world().snapshot() == board && !overlay.says("Close my worlds"));
    assert_eq!(
        names(overlay.driver()),
        ["Copy of ../<b>Mine</b>", "../<b>Mine</b>"]
    );

    overlay.driver().send(ShelfCommand::ShareRun(id));
    overlay.driver().send(LinkCommand::Copy(Handout::Link));
    let mut friend = Driver::with(EMPTY, None);
    friend.send(SelectionCommand::Paste(
        overlay.driver().get::<Clipboard>().0.clone().unwrap(),
    ));
    assert!(friend.world().snapshot() == board);
}

#[test]
fn a_run_that_is_deleted_on_the_board_stays_deleted_until_it_is_acted_in() {
    let home = tempfile::tempdir().unwrap();
    let mut driver = Driver::with("", Some(home.path()));
    driver.click(11, 12);
    let id = driver.shelf()[0].id;
    driver.gesture([
        ShelfCommand::DeleteRun(id).into(),
        PlaybackCommand::Play.into(),
    ]);
    driver.pass(3.0);
    assert_eq!(driver.shelf(), []);
    driver.click(20, 20);
    assert_eq!(driver.shelf().len(), 1);
}

#[test]
fn the_results_of_a_sweep_come_back_with_their_plan() {
    let home = tempfile::tempdir().unwrap();
    let mut driver = Driver::with("size = '20x20'", Some(home.path()));
    let plan = StudyPlan {
        repeats: 3,
        generations: 9,
        ..driver.get::<Lab>().plan.clone()
    };
    driver.gesture([
        RunCommand::SwitchTo(Mode::LAB).into(),
        LabCommand::PlanStudy(plan.clone()).into(),
        LabCommand::StartStudy.into(),
    ]);
    let rows = driver.get::<Lab>().study.as_ref().unwrap().rows.clone();
    driver.end_abruptly();

    let mut driver = Driver::with("", Some(home.path()));
    driver.accept_offer();
    let lab = driver.get::<Lab>();
    assert!(driver.mode() == Mode::LAB && lab.plan == plan);
    assert_eq!((&lab.study.as_ref().unwrap().rows, rows.len()), (&rows, 33));
    driver.send(LabCommand::LoadRun(rows[20]));
    assert_eq!(driver.world().census(), rows[20].census);
}

#[test]
fn a_backup_restores_everything_and_replaces_nothing() {
    let home = tempfile::tempdir().unwrap();
    fs::write(home.path().join("progress.toml"), "[stars]\nspark = 3\n").unwrap();
    let mut driver = Driver::with("title = 'First'", Some(home.path()));
    driver.click(11, 12);
    driver.run(5);
    let backed_up = driver.world().snapshot();
    driver.gesture([
        PreferenceCommand::ToggleMute.into(),
        start_level("spark").into(),
    ]);
    driver.click(5, 5);
    driver.send(ShelfCommand::BackUp);
    let backup = only_file_in(&home.path().join("clips"));

    let elsewhere = tempfile::tempdir().unwrap();
    fs::write(
        elsewhere.path().join("progress.toml"),
        "[stars]\nspark = 1\nshield = 2\n",
    )
    .unwrap();
    let mut other = Driver::with("", Some(elsewhere.path()));
    other.choose_file(Purpose::Open, &backup);
    assert_eq!(other.shelf(), driver.shelf());
    let stars = &other.get::<Stars>().progress;
    assert_eq!((stars.stars("spark"), stars.stars("shield")), (3, 2));
    assert!(other.get::<Preferences>().sound.muted);

    let first = other.shelf()[1].id;
    other.send(ShelfCommand::OpenRun(first));
    assert!(other.world().snapshot() == backed_up);
    other.click(40, 40);
    for _ in 0..2 {
        other.choose_file(Purpose::Open, &backup);
        assert_eq!(names(&mut other), ["First", "1. A spark", "First"]);
    }
    assert_eq!(other.centres(), [(40, 40)]);
}

#[test]
fn a_backup_that_is_damaged_or_newer_is_refused_by_name() {
    let home = tempfile::tempdir().unwrap();
    let path = home.path().join("backup.json");
    let run = |id: &str| {
        format!(r#"{{"uprising_backup": 1, "files": {{}}, "runs": [{{"id": "{id}"}}]}}"#)
    };
    for (text, words) in [
        (
            r#"{"uprising_backup": 2, "new": []}"#.to_owned(),
            "from a newer version",
        ),
        (
            r#"{ "uprising_backup": 1, "runs": ["#.to_owned(),
            "the backup is damaged",
        ),
        (run("../../elsewhere"), "16 hexadecimal digits"),
    ] {
        fs::write(&path, text).unwrap();
        let mut driver = Driver::with("", Some(home.path()));
        driver.choose_file(Purpose::Open, &path);
        assert!(
            driver.was_told(words) && driver.was_told("backup.json"),
            "{words}"
        );
        assert_eq!(driver.shelf(), []);
    }
}

/// A shelf with one run, and that run's label.
fn with_one_run(home: &Path) -> Label {
    let mut driver = Driver::with("", Some(home));
    driver.send(RunCommand::SwitchTo(Mode::CAMPAIGN));
    driver.click(5, 35);
    driver.shelf().remove(0)
}

#[test]
fn a_run_that_cannot_be_read_is_named_and_left_as_it_is() {
    for (part, text, words) in [
        ("runs", "format = 1\n[place", "cannot open “1. First light”"),
        (
            "labels",
            "format = 2\nshape = 'new'",
            "from a newer version",
        ),
        ("labels", "\u{0}", "is left as it is"),
    ] {
        let home = tempfile::tempdir().unwrap();
        let label = with_one_run(home.path());
        let path = home.path().join(format!("shelf/{part}/{}.toml", label.id));
        fs::write(&path, text).unwrap();
        let mut driver = Driver::with("", Some(home.path()));
        let was_told_at_start = driver.was_told(words);
        driver.send(RunCommand::SwitchTo(Mode::CAMPAIGN));
        assert!(was_told_at_start || driver.was_told(words), "{words}");
        assert_eq!(driver.mode(), Mode::CAMPAIGN);
        driver.click(9, 39);
        drop(driver);
        assert_eq!(fs::read_to_string(path).unwrap(), text);
    }
}

#[test]
fn a_shelf_of_a_thousand_runs_reads_no_run_and_only_the_pictures_in_view() {
    let home = tempfile::tempdir().unwrap();
    let first = with_one_run(home.path()).id;
    let shelf = home.path().join("shelf");
    let ids: Vec<_> = (1..1000).map(|_| RunId::random()).collect();
    // The runs themselves are missing, so reading one would bring a message.
    for id in &ids {
        fs::copy(
            shelf.join(format!("labels/{first}.toml")),
            shelf.join(format!("labels/{id}.toml")),
        )
        .unwrap();
    }
    for size in [vec2(360.0, 640.0), vec2(1920.0, 1080.0)] {
        let mut overlay = OverlayDriver::sized(size, "", Some(home.path()));
        overlay.driver().send(PaneCommand::Toggle(Pane::Shelf));
        overlay.settle();
        let cards = overlay.harness.query_all_by_label("1. First light").count();
        let driver = overlay.driver();
        let read = ids
            .iter()
            .filter(|&&id| driver.get::<Pictures>().of(id).is_some())
            .count();
        assert!(
            (4..=40).contains(&cards) && (1..=cards).contains(&read),
            "{cards} {read}"
        );
        assert!(driver.shelf().len() == 1000 && !driver.was_told("missing"));
    }
}
