use std::fs;

use super::driver::Driver;
use crate::{
    app::{
        command::{LabCommand, RunCommand, StudyFile, StudyPlan},
        mode::Mode,
        modes::lab::Lab,
    },
    sim::Cells,
};

#[test]
fn a_study_runs_beside_play_loads_any_of_its_runs_and_exports_them() {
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
    assert_eq!(rows.len(), 42);

    driver.send(LabCommand::LoadRun(rows[30]));
    driver.pass(1.0);
    let board = driver.world();
    assert_eq!(
        (board.seed(), board.generation(), board.census()),
        (rows[30].seed, 40, rows[30].census)
    );
    assert_eq!(driver.mode(), Mode::LAB);

    driver.send(LabCommand::ExportStudy(StudyFile::Csv));
    let path = home
        .path()
        .join(format!("clips/sweep-{}.csv", rows[0].seed));
    assert_eq!(fs::read_to_string(path).unwrap().lines().count(), 43);
}
