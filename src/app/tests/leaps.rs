//! Deep time in the window.

use super::driver::Driver;
use crate::{
    app::{
        command::{
            EditCommand, HistoryCommand, Pane, PaneCommand, PlaybackCommand, SelectionCommand,
        },
        simulation::Playback,
        studio::Studio,
    },
    sim::{Action, Cells, Point, Probability, Revolution, Settings},
    testing::recording,
};

const GUN: &str = "pattern = 'gosper-glider-gun'";

fn hash_of_gun_at(generation: u64) -> u64 {
    let mut replay = recording(GUN).replay(0).unwrap();
    assert_eq!(replay.seek(generation, || true), Ok(true));
    replay.world().hash()
}

#[test]
fn the_speed_goes_on_in_powers_of_two_only_where_nothing_is_left_to_chance() {
    for (world, expected) in [(GUN, [16_384.0, 32_768.0]), ("", [f64::INFINITY; 2])] {
        let mut driver = Driver::with(world, None);
        driver.send(PlaybackCommand::SetSpeed(10_000.0));
        for speed in expected {
            driver.send(PlaybackCommand::Faster);
            assert_eq!(driver.get::<Playback>().speed(), speed);
        }
        driver.send(PlaybackCommand::SetSpeed(f64::INFINITY));
        driver.send(PlaybackCommand::Slower);
        assert_eq!(driver.get::<Playback>().speed(), 10_000.0);
    }
}

#[test]
fn a_run_of_billions_of_generations_is_rewound_struck_and_reopened() {
    let mut driver = Driver::with(GUN, None);
    driver.send(PlaybackCommand::SetSpeed(2f64.powi(34)));
    driver.send(PlaybackCommand::Play);
    for _ in 0..100 {
        if driver.world().generation() < 1 << 33 {
            driver.pass(0.5);
        }
    }
    driver.send(PlaybackCommand::Pause);
    let end = driver.world().generation();
    assert!(end >= 1 << 33 && driver.world().is_vast());
    assert_eq!(
        (driver.world().hash(), driver.grid().census()),
        (hash_of_gun_at(end), driver.world().census())
    );

    let earlier = end / 3 + 1;
    driver.send(HistoryCommand::Seek(earlier));
    assert_eq!(
        (driver.world().generation(), driver.world().hash()),
        (earlier, hash_of_gun_at(earlier))
    );

    driver.send(EditCommand::Act(Action::Strike(Revolution::new(
        Point::default(),
        9,
    ))));
    driver.run(3);
    assert!(driver.world().census().red > 0);
    driver.send(SelectionCommand::Copy);
    assert!(driver.was_told("too large for the clipboard"));
    driver.send(EditCommand::ChangeSettings(Settings {
        polarization: Probability::HALF,
        ..*driver.world().settings()
    }));
    assert!(driver.was_told("too large for polarization"));

    let save = crate::scenario::to_toml(&driver.grid().recording().into()).unwrap();
    assert!(Driver::with(&save, None).world().snapshot() == driver.world().snapshot());
}

#[test]
fn the_studio_plans_a_clip_that_can_be_saved_at_the_highest_speed() {
    let mut driver = Driver::with(GUN, None);
    driver.send(PlaybackCommand::SetSpeed(2f64.powi(59)));
    driver.send(PaneCommand::Toggle(Pane::Studio));
    let plan = &driver.get::<Studio>().direction.clip;
    assert_eq!(plan.to, Some(crate::sim::limits::GENERATION));
    plan.check(0).unwrap();
}
