//! Making a level: its draft, the zones that are drawn on its board, and the check that follows every edit.

mod run;
mod workbench;

use std::sync::Arc;

use bevy::prelude::*;
use run::DraftRun;
pub use workbench::Workbench;

use super::game::{self, Happened, Refereeing, Table};
use crate::{
    app::{
        activity::Activity,
        board::Pointer,
        command::{AddHandler, Command, DraftCommand, Effect, PointerCommand, RunCommand},
        dispatch::{AddRule, Denial},
        files,
        frame::{Frame, Stage},
        mode::Mode,
        persistence::Host,
        runs::{self, AddKind, BoardCopy, Keeper, Labels, ModeRun},
        simulation::Grid,
        toasts::{self, Toasts},
    },
    game::{
        Attempt, AttemptNews, ChosenLevel, LevelOrigin, Verdict,
        authoring::{Draft, Problem, Review},
    },
    jobs::Job,
    sim::Rect,
    words::file_stem,
};

pub fn plugin(app: &mut App) {
    let here = || in_state(Mode::EDITOR);
    let follow = (
        note_win.run_if(in_state(Mode::CAMPAIGN)),
        check,
        show_zones.run_if(here()),
    );
    app.add_kind::<DraftRun>()
        .add_rule(has_draft)
        .add_mode_rule(Mode::EDITOR, allows)
        .add_systems(
            Frame,
            follow
                .chain()
                .in_set(Stage::Conduct)
                .after(Refereeing)
                .run_if(resource_exists::<Workbench>),
        )
        .add_handler(handle_draft)
        .add_observer(draw_zone.run_if(here()));
}

fn has_draft(world: &World, command: &Command) -> Result<(), Denial> {
    let bench = world.get_resource::<Workbench>();
    Denial::unless(match command {
        Command::Run(RunCommand::SwitchTo(Mode::EDITOR)) => {
            bench.is_some()
                || world
                    .resource::<Labels>()
                    .of_mode(Mode::EDITOR)
                    .next()
                    .is_some()
        }
        Command::Draft(DraftCommand::TryLevel) => bench.is_some_and(Workbench::is_worth_trying),
        Command::Draft(DraftCommand::SaveLevel) => bench
            .is_some_and(|bench| matches!(bench.review, Review::Finished) && !bench.is_checking()),
        _ => true,
    })
}

/// The board can be played and rewound, to see what comes of it with no move.
fn allows(_: &World, command: &Command) -> Result<(), Denial> {
    match command.effect() {
        Effect::Edits => Err(Denial::because(
            "A level's cells are drawn in the sandbox, before it is made.",
        )),
        Effect::Undoes | Effect::OfSandbox | Effect::OfGame => Err(Denial::Quiet),
        Effect::None
        | Effect::Paces
        | Effect::MovesCamera
        | Effect::Rewinds
        | Effect::Restarts
        | Effect::OfMode(_) => Ok(()),
    }
}

fn handle_draft(In(command): In<DraftCommand>, world: &mut World) {
    match command {
        DraftCommand::MakeLevel => {
            let draft = Draft::of(world.resource::<Grid>().world());
            if draft.problems().contains(&Problem::TooLarge) {
                world.resource_mut::<Toasts>().complain(Problem::TooLarge);
            } else {
                runs::open_with_way_back(world, &DraftRun::new(draft));
            }
        }
        DraftCommand::EditDraft(draft) => {
            let mut bench = world.resource_mut::<Workbench>();
            bench.draft = *draft;
            bench.is_check_due = true;
            world.resource_mut::<Keeper>().note_change(Mode::EDITOR);
        }
        DraftCommand::DrawZone(zone) => world.resource_mut::<Workbench>().drawing = zone,
        DraftCommand::TryLevel => {
            let level = world
                .resource::<Workbench>()
                .draft
                .playable()
                .map_err(anyhow::Error::from);
            let chosen = level.and_then(|level| ChosenLevel::new(LevelOrigin::Draft, level));
            if let Some(chosen) = toasts::report(world, chosen) {
                game::begin::<Attempt>(world, chosen);
            }
        }
        DraftCommand::SaveLevel => {
            let run = DraftRun::capture(world, BoardCopy::AtHand);
            let stem = file_stem(&format!("level {}", run.draft.title));
            files::write_run(world, &stem, Arc::new(run));
        }
    }
}

fn draw_zone(
    command: On<PointerCommand>,
    mut bench: ResMut<Workbench>,
    mut keeper: ResMut<Keeper>,
    grid: Res<Grid>,
) {
    match (&*command, bench.drag_from) {
        (PointerCommand::Press(at, _), _) => bench.drag_from = Some(at.cell()),
        // A click that goes nowhere leaves the zone as it is.
        (&PointerCommand::MoveTo(cell), Some(from)) if cell != from => {
            if let Some(zone) = grid.world().settings().clip(Rect::spanning(from, cell)) {
                bench.draw(zone);
                keeper.note_change(Mode::EDITOR);
            }
        }
        (PointerCommand::Release, _) => bench.drag_from = None,
        _ => {}
    }
}

fn note_win(
    mut happened: MessageReader<Happened<Attempt>>,
    attempt: Res<Table<Attempt>>,
    grid: Res<Grid>,
    mut bench: ResMut<Workbench>,
    mut keeper: ResMut<Keeper>,
) {
    for Happened(news) in happened.read() {
        if attempt.chosen.origin == LevelOrigin::Draft
            && matches!(news, AttemptNews::Ended(Verdict::Won(_)))
        {
            bench.last_win = Some(grid.replay().script().clone());
            bench.is_check_due = true;
            keeper.note_change(Mode::EDITOR);
        }
    }
}

fn check(
    mut bench: ResMut<Workbench>,
    host: Res<Host>,
    mut toasts: ResMut<Toasts>,
    mut activity: ResMut<Activity>,
) {
    if bench.is_checking() {
        activity.keep_awake();
    }
    if bench.is_check_due && bench.drag_from.is_none() {
        bench.is_check_due = false;
        let draft = bench.draft.clone();
        let won = bench.last_win.clone();
        bench.checking = Some(Job::start(host.runner, |control| async move {
            Ok(draft.review(won.as_ref(), &control).await?)
        }));
    }
    if let Some(review) =
        Job::take_result(&mut bench.checking).and_then(|result| toasts.report(result))
    {
        bench.review = review;
    }
}

fn show_zones(bench: Res<Workbench>, mut grid: ResMut<Grid>, mut pointer: ResMut<Pointer>) {
    grid.direction.zones = bench.draft.zones();
    pointer.aim = None;
}
