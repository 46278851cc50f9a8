//! Random commands, across the modes, with exits and reloads between them. Nothing that was acted in may be lost.

use std::{collections::BTreeMap, fs, path::Path};

use proptest::{prelude::*, sample::Index};

use super::driver::{Driver, MODES, start_level};
use crate::{
    app::{
        command::{
            Command, DraftCommand, Draw, DuelCommand, EditCommand, GameCommand, HistoryCommand,
            Ink, LabCommand, Lane, LevelCommand, LinkCommand, MapDuelCommand, Opponent, Pane,
            PaneCommand, PlaybackCommand, PointerCommand, Pressing, RunCommand, SandboxCommand,
            ShelfCommand, StudioCommand, StudyPlan, TidesCommand, Tool, ToolCommand,
        },
        mode::Mode,
        modes::{editor::Workbench, lab::Lab},
        runs::{self, Keeper},
        toasts::{Toasts, Tone},
    },
    game::{Attempt, LevelOrigin, map_duel::Map},
    history::Role,
    link,
    paint::Spot,
    platform::{Venue, dialog::Purpose},
    scenario::{self, demos},
    shelf::RunId,
    sim::{Cells, GroundName, Point},
    testing::seeded,
};

const WORLD: &str = "size = '40x40'\ndensity = 0.3";

#[derive(Clone, Debug)]
enum Deed {
    /// One of `commands`.
    Send(Index),
    Drag(Point, Point),
    Watch,
    AddTitle,
    OpenFromShelf(Index),
    Save,
    Reload,
    Exit,
}

fn commands() -> Vec<Command> {
    let world = || demos::built_in(&format!("seed = 5\n{WORLD}"));
    let mut commands = vec![
        Command::from(RunCommand::Open(world().into())),
        LinkCommand::OpenLink(link::code_of(&world()).unwrap()).into(),
        RunCommand::Restart.into(),
        RunCommand::RestartWithNewSeed.into(),
        HistoryCommand::Undo.into(),
        HistoryCommand::Redo.into(),
        HistoryCommand::StepBack.into(),
        HistoryCommand::GoToStart.into(),
        EditCommand::ClearBoard.into(),
        ToolCommand::Choose(Tool::Brush).into(),
        ToolCommand::Choose(Tool::Route).into(),
        ToolCommand::Pick(Ink::Ground(GroundName::known("powder"))).into(),
        SandboxCommand::NewWorld.into(),
        GameCommand::TakeBackMove.into(),
        LevelCommand::StartLevel(0).into(),
        start_level("two-flags").into(),
        start_level("switchboard").into(),
        MapDuelCommand::NewMatch(&Map::all()[1], Opponent::ByLink).into(),
        DuelCommand::NewMatch.into(),
        TidesCommand::NewGame(Draw::Daily).into(),
        DraftCommand::MakeLevel.into(),
        DraftCommand::TryLevel.into(),
        LabCommand::StartStudy.into(),
        ShelfCommand::Resume.into(),
    ];
    commands.extend(MODES.map(|mode| RunCommand::SwitchTo(mode).into()));
    commands
}

fn deed() -> impl Strategy<Value = Deed> {
    let point = || (0..40i64, 0..40i64).prop_map(|(x, y)| Point::new(x, y));
    prop_oneof![
        12 => any::<Index>().prop_map(Deed::Send),
        8 => (point(), point()).prop_map(|(from, to)| Deed::Drag(from, to)),
        4 => Just(Deed::Watch),
        1 => Just(Deed::AddTitle),
        2 => any::<Index>().prop_map(Deed::OpenFromShelf),
        2 => Just(Deed::Save),
        1 => Just(Deed::Reload),
        1 => Just(Deed::Exit),
    ]
}

/// What must be the same when a run is opened again.
fn likeness(driver: &Driver, mode: Mode) -> String {
    let grid = runs::grid_of(driver.app.world(), mode);
    let board = grid.world();
    let more = match mode {
        Mode::LAB => return format!("{:?}", driver.get::<Lab>().study.as_ref().unwrap().rows),
        Mode::EDITOR => format!("{:?}", driver.get::<Workbench>().draft.goals),
        _ => format!("{:?}", grid.direction.titles),
    };
    format!(
        "{} {} {:x} {more}",
        board.seed(),
        board.generation(),
        board.hash()
    )
}

fn is_in_trial(driver: &Driver) -> bool {
    driver.mode() == Mode::CAMPAIGN && driver.table::<Attempt>().chosen.origin == LevelOrigin::Draft
}

fn start(home: &Path) -> Driver {
    Driver::at(Venue::Page, WORLD, Some(home))
}

fn act(mut driver: Driver, deed: Deed, home: &Path) -> Driver {
    match deed {
        Deed::Send(index) => {
            let plan = StudyPlan {
                repeats: 1,
                generations: 2,
                ..driver.get::<Lab>().plan.clone()
            };
            driver.app.world_mut().resource_mut::<Lab>().plan = plan;
            driver.send(index.get(&commands()).clone());
        }
        Deed::Drag(from, to) => {
            let actions_made = |driver: &Driver| driver.grid().replay().moment().applied();
            let before = actions_made(&driver);
            let press = PointerCommand::Press(Spot::middle_of(from), Pressing::Plain);
            driver.gesture([
                press.into(),
                PointerCommand::MoveTo(to).into(),
                PointerCommand::Release.into(),
            ]);
            let is_kept = driver.get::<Keeper>().is_kept(driver.mode().run_owner());
            assert!(is_kept || actions_made(&driver) == before || is_in_trial(&driver));
        }
        Deed::Watch => {
            driver.send(PlaybackCommand::Play);
            driver.pass(0.4);
        }
        Deed::AddTitle => {
            driver.send(PaneCommand::Toggle(Pane::Studio));
            driver.gesture([
                StudioCommand::Add(Lane::Words(Role::Title)).into(),
                PaneCommand::Close(Pane::Studio).into(),
            ]);
        }
        Deed::OpenFromShelf(index) => {
            let labels = driver.shelf();
            if !labels.is_empty() {
                driver.send(ShelfCommand::OpenRun(index.get(&labels).id));
            }
        }
        Deed::Save => {
            let path = home.join("save.toml");
            driver.choose_file(Purpose::Save, &path);
            if let Ok(text) = fs::read_to_string(&path) {
                let reopened = scenario::from_toml(&text)
                    .unwrap()
                    .recording
                    .replay(0)
                    .unwrap();
                let is_level = driver.mode() == Mode::EDITOR || is_in_trial(&driver);
                assert!(is_level || reopened.world().snapshot() == driver.world().snapshot());
                fs::remove_file(path).unwrap();
            }
        }
        Deed::Reload => {
            let mode = driver.mode();
            let board = likeness(&driver, mode.run_owner());
            driver = driver.reloaded(home);
            assert_eq!(
                (driver.mode(), likeness(&driver, mode.run_owner())),
                (mode, board)
            );
        }
        Deed::Exit => {
            driver.end_abruptly();
            driver = start(home);
        }
    }
    driver
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn every_run_that_was_acted_in_stays_on_the_shelf_and_opens_as_it_was_left(deeds in prop::collection::vec(deed(), 40)) {
        let home = tempfile::tempdir().unwrap();
        let mut driver = start(home.path());
        let mut acted_in: BTreeMap<RunId, (Mode, String)> = BTreeMap::new();
        for deed in deeds {
            driver = act(driver, deed, home.path());
            let keeper = driver.get::<Keeper>();
            for entry in keeper.open_entries().filter(|entry| keeper.is_kept(entry.mode)) {
                // A run that waits behind another after a reload is replayed only when it is shown.
                if !runs::grid_of(driver.app.world(), entry.mode).is_seeking() {
                    acted_in.insert(entry.id, (entry.mode, likeness(&driver, entry.mode)));
                }
            }
            let failure = driver.get::<Toasts>().all().iter().find(|toast| matches!(toast.tone, Tone::Error) && toast.text.contains("cannot open"));
            prop_assert_eq!(failure.map(|toast| &toast.text), None);
        }
        driver.end_abruptly();

        let mut driver = start(home.path());
        prop_assert_eq!(driver.shelf().len(), acted_in.len());
        for (id, (mode, left)) in acted_in {
            driver.send(ShelfCommand::OpenRun(id));
            prop_assert_eq!((driver.mode(), likeness(&driver, mode)), (mode, left));
        }
    }
}
