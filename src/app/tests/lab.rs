use std::fs;

use super::driver::Driver;
use crate::{
    app::{
        command::{
            EditCommand, LabCommand, PlaybackCommand, RunCommand, SelectionCommand, StudyFile,
            StudyPlan,
        },
        mode::Mode,
        modes::lab::{Lab, Study},
        simulation::Outcomes,
    },
    lab::{Ending, Question},
    library,
    sim::{Action, Cells, Point},
};

#[test]
fn a_study_loads_any_of_its_runs_and_exports_them() {
    let home = tempfile::tempdir().unwrap();
    let mut driver = Driver::with("size = '30x30'\ndensity = 0.3", Some(home.path()));
    let plan = StudyPlan {
        repeats: 2,
        generations: 40,
        ..driver.get::<Lab>().plan.clone()
    };
    driver.gesture([
        RunCommand::SwitchTo(Mode::LAB).into(),
        LabCommand::PlanStudy(plan).into(),
        LabCommand::StartStudy.into(),
    ]);
    let rows = driver.get::<Lab>().study.as_ref().unwrap().rows.clone();
    assert_eq!(rows.len(), 22);

    driver.send(LabCommand::LoadRun(rows[15]));
    driver.pass(1.0);
    let board = driver.world();
    assert_eq!(
        (board.seed(), board.generation(), board.census()),
        (rows[15].seed, 40, rows[15].census)
    );
    assert_eq!(driver.mode(), Mode::SANDBOX);
    driver.accept_offer();

    driver.send(LabCommand::ExportStudy(StudyFile::Csv));
    let path = home
        .path()
        .join(format!("clips/sweep-{}.csv", rows[0].seed));
    assert_eq!(fs::read_to_string(path).unwrap().lines().count(), 23);
}

fn study(driver: &Driver) -> &Study {
    driver.get::<Lab>().study.as_ref().unwrap()
}

fn ask(driver: &mut Driver, command: LabCommand) {
    driver.gesture([RunCommand::SwitchTo(Mode::LAB).into(), command.into()]);
}

#[test]
fn ask_your_own_sweeps_what_was_drawn_even_while_the_world_ran() {
    for motion in [PlaybackCommand::Pause, PlaybackCommand::Play] {
        let mut driver = Driver::with("size = '30x30'\ndensity = 0.4\nrevolutions = []", None);
        driver.run(5);
        driver.send(EditCommand::ClearBoard);
        driver.run(5);
        let block = Action::Stamp {
            pattern: library::find("block").unwrap().cells,
            at: Point::new(9, 9),
        };
        driver.gesture([motion.into(), EditCommand::Act(block).into()]);
        ask(&mut driver, LabCommand::AskOwn);
        let rows = &study(&driver).rows;
        assert!(rows.len() == 220 && rows.iter().all(|row| row.census.population() == 4));
    }
}

#[test]
fn a_run_is_marked_extinct_where_it_died_and_its_handout_runs_the_sweep_again() {
    let home = tempfile::tempdir().unwrap();
    let mut driver = Driver::with("", Some(home.path()));
    ask(
        &mut driver,
        LabCommand::Ask(Question::find("dies-out").unwrap()),
    );
    let rows = study(&driver).rows.clone();
    driver.send(LabCommand::ExportStudy(StudyFile::Handout));
    let early = rows
        .iter()
        .find(|row| row.ending == Ending::Extinct && row.settled_at < Some(40));
    driver.send(LabCommand::LoadRun(*early.unwrap()));
    assert_eq!(driver.world().generation(), 60);
    assert_eq!(
        driver.get::<Outcomes>().settled_at,
        early.unwrap().settled_at
    );

    let page = home
        .path()
        .join("clips/does-polarization-wipe-out-a-colony.html");
    let page = fs::read_to_string(page).unwrap();
    let code = page
        .split("<code>")
        .nth(1)
        .unwrap()
        .split('<')
        .next()
        .unwrap();
    let mut pupil = Driver::with("", None);
    pupil.send(SelectionCommand::Paste(code.to_owned()));
    assert!(pupil.mode() == Mode::LAB && study(&pupil).rows == rows);
}

#[test]
fn the_board_waits_behind_the_lab_and_an_edit_brings_it_back() {
    let mut driver = Driver::with("density = 0.3", None);
    driver.gesture([
        PlaybackCommand::Play.into(),
        RunCommand::SwitchTo(Mode::LAB).into(),
    ]);
    driver.pass(1.0);
    assert_eq!(driver.world().generation(), 0);
    driver.send(EditCommand::ClearBoard);
    assert_eq!(
        (driver.mode(), driver.world().census().population()),
        (Mode::SANDBOX, 0)
    );
}
