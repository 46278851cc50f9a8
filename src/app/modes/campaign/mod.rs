//! Playing a level: what it allows, and the referee's word.

mod hurry;
mod records;

use bevy::prelude::*;
use hurry::{Hurry, hurry};
use records::Bookmark;
pub use records::Stars;

use crate::{
    app::{
        activity::Activity,
        board::Pointer,
        command::{Command, Effect},
        dispatch::{AddRule, Refusal, Requests},
        events::WorldEvent,
        frame::{Frame, Stage},
        mode::Mode,
        runs::Runs,
        simulation::{Generation, Grid, Judge, Playback},
        tools::resized,
    },
    game::{Referee, Spent, Standing, Verdict, campaign},
    scenario::{Scenario, level::Rules},
    sim::{Action, Point, Revolution},
};

pub(super) const LEVEL_SPEED: f64 = 14.0;

/// Where a level comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// With its place there.
    Campaign(usize),
    File,
    /// Its author is trying it.
    Draft,
}

/// The level under way. It waits, with its run, while another mode has the board.
#[derive(Resource)]
pub struct Attempt {
    pub origin: Origin,
    pub scenario: Scenario,
    pub standing: Standing,
    pub strength: u32,
    pub shows_hint: bool,
    pub shows_result: bool,
    referee: Referee,
    hurry: Hurry,
}

impl Attempt {
    pub fn place(&self) -> Option<usize> {
        match self.origin {
            Origin::Campaign(place) => Some(place),
            Origin::File | Origin::Draft => None,
        }
    }

    pub fn is_trial(&self) -> bool {
        self.origin == Origin::Draft
    }

    pub fn rules(&self) -> &Rules {
        &self.referee.level.rules
    }

    pub fn is_decided(&self) -> bool {
        self.standing.verdict != Verdict::Open
    }

    pub fn strikes_left(&self, grid: &Grid) -> u32 {
        let count = self.rules().strikes.map_or(0, |strikes| strikes.count);
        count.saturating_sub(Spent::of(grid.replay()).strikes)
    }

    fn strike_at(&self, cell: Point) -> Option<Revolution> {
        Some(self.rules().strikes?.at(cell, self.strength))
    }

    fn allows(&self, action: &Action, grid: &Grid) -> Result<(), Refusal> {
        if self.is_decided() {
            return Err(Refusal::because("This attempt is over. Rewind, or retry."));
        }
        self.rules()
            .allows(action, Spent::of(grid.replay()))
            .map_err(Refusal::because)
    }
}

pub fn plugin(app: &mut App) {
    let here = || in_state(Mode::Campaign);
    app.add_plugins(records::plugin)
        .add_mode_rule(Mode::Campaign, allows)
        .add_systems(
            Generation,
            (judge, hurry).chain().in_set(Judge).run_if(here()),
        )
        .add_systems(
            Frame,
            (
                (judge, hurry, aim, records::keep_attempt)
                    .chain()
                    .run_if(here()),
                records::keep_stars,
            )
                .chain()
                .in_set(Stage::Follow),
        )
        .add_observer(enter)
        .add_observer(obey.run_if(here()));
}

/// A level allows its own strikes and settings, and any rewinding.
fn allows(world: &World, command: &Command) -> Result<(), Refusal> {
    let attempt = world.resource::<Attempt>();
    let grid = world.resource::<Grid>();
    match command {
        Command::Act(action) => attempt.allows(action, grid),
        Command::ChangeSettings(new) => {
            attempt.allows(&Action::Set(grid.world().settings().change_to(new)), grid)
        }
        Command::Press(at, _) => match attempt.strike_at(at.cell()) {
            Some(strike) => attempt.allows(&Action::Strike(strike), grid),
            None => Err(Refusal::because(
                "This level has no strikes. Use the controls beside the board.",
            )),
        },
        Command::Hold(_) => Err(Refusal::because("This level does not allow that.")),
        _ if command.effect() == Effect::Edits => Err(Refusal::Quiet),
        _ => Ok(()),
    }
}

fn enter(
    command: On<Command>,
    attempt: Option<Res<Attempt>>,
    mut stars: ResMut<Stars>,
    bookmark: Res<Bookmark>,
    mut runs: Runs,
    mut commands: Commands,
) {
    let numbered = |place: usize| {
        (
            campaign::levels()[place].scenario.clone(),
            Origin::Campaign(place),
        )
    };
    let mut left_off = None;
    let (scenario, origin) = match &*command {
        Command::SwitchTo(Mode::Campaign) if runs.mode() != Mode::Campaign => {
            stars.reload(&mut runs.toasts);
            if attempt
                .is_some_and(|attempt| !attempt.is_trial() && attempt.standing.verdict.stars() == 0)
            {
                runs.resume(Mode::Campaign);
                return;
            }
            match bookmark.resume(&mut runs.toasts) {
                Some(resumed) => {
                    left_off = Some(resumed.recording);
                    (
                        resumed.level,
                        resumed.place.map_or(Origin::File, Origin::Campaign),
                    )
                }
                None => numbered(stars.progress.next_level()),
            }
        }
        Command::StartLevel(place) => numbered(*place),
        Command::Open(scenario) => (Scenario::clone(scenario), Origin::File),
        Command::PlayDraft(scenario) => (Scenario::clone(scenario), Origin::Draft),
        _ => return,
    };
    let Some(level) = scenario.level.clone() else {
        return;
    };
    let run = Scenario {
        recording: left_off.unwrap_or_else(|| scenario.recording.clone()),
        ..scenario.clone()
    };
    if runs.begin_game(Mode::Campaign, &run, LEVEL_SPEED) {
        commands.insert_resource(Attempt {
            origin,
            scenario,
            hurry: Hurry::default(),
            standing: Standing::default(),
            strength: level.rules.strikes.map_or(0, |strikes| strikes.strength),
            shows_hint: false,
            shows_result: false,
            referee: Referee::new(level),
        });
    }
}

fn obey(
    command: On<Command>,
    mut attempt: ResMut<Attempt>,
    mut runs: Runs,
    mut requests: ResMut<Requests>,
) {
    let strongest = attempt
        .rules()
        .strikes
        .map_or(0, |strikes| strikes.strength);
    match *command {
        Command::Press(at, _) => {
            if let Some(strike) = attempt.strike_at(at.cell()) {
                requests.send(Command::Act(Action::Strike(strike)));
            }
            if attempt.strikes_left(&runs.grid) == 1 && !runs.grid.is_seeking() {
                requests.send(Command::Play);
            }
        }
        Command::Resize(notches) => {
            attempt.strength = resized(attempt.strength, notches).min(strongest)
        }
        Command::SetStrength(strength) => attempt.strength = strength.min(strongest),
        Command::ToggleHint => attempt.shows_hint = !attempt.shows_hint,
        Command::CloseResult => attempt.shows_result = false,
        // The strength, the hint, the speed and the view stay as they are.
        Command::Restart | Command::RestartWithNewSeed => {
            runs.grid.about.speed = Some(runs.playback.speed());
            runs.toasts
                .report(runs.grid.open(attempt.scenario.recording.clone()));
            runs.playback.pause();
            runs.events.write(WorldEvent::Restarted);
        }
        Command::TakeBackMove if runs.grid.replay().moment().applied() > 0 => {
            requests.send(Command::Undo)
        }
        Command::TakeBackMove => requests.send(Command::GoToStart),
        Command::ExportWin => {
            let title = attempt.scenario.title.as_deref().unwrap_or("The level");
            let stars = attempt.standing.verdict.stars();
            requests.send(Command::ExportGame {
                end: attempt.standing.generation,
                caption: Some(format!("{title}: won with {stars} of 3 stars")),
            });
        }
        _ => {}
    }
}

fn judge(
    grid: Res<Grid>,
    mut attempt: ResMut<Attempt>,
    mut playback: ResMut<Playback>,
    mut activity: ResMut<Activity>,
    mut events: MessageWriter<WorldEvent>,
) {
    if grid.is_seeking() {
        return;
    }
    let Ok(standing) = attempt.referee.standing(grid.replay()) else {
        return;
    };
    let verdict = standing.verdict;
    let is_news = verdict != attempt.standing.verdict;
    attempt.standing = standing;
    if !is_news {
        return;
    }
    activity.keep_awake();
    attempt.shows_result = attempt.is_decided();
    if attempt.is_decided() {
        playback.pause();
        events.write(WorldEvent::LevelEnded {
            place: attempt.place(),
            stars: verdict.stars(),
        });
    }
}

fn aim(mut pointer: ResMut<Pointer>, attempt: Res<Attempt>, grid: Res<Grid>) {
    let strike = pointer
        .aimed_cell()
        .and_then(|cell| attempt.strike_at(cell));
    pointer.aim = strike.filter(|&strike| attempt.allows(&Action::Strike(strike), &grid).is_ok());
}
