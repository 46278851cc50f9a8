//! Playing a level: what it allows, the referee's word, and the progress that is kept.

use bevy::prelude::*;

use crate::{
    app::{
        activity::Activity,
        board::Pointer,
        command::{Command, Effect},
        dispatch::{AddRule, Refusal, Requests},
        events::WorldEvent,
        frame::{Frame, Stage},
        mode::Mode,
        persistence::{Host, Stored},
        runs::Runs,
        simulation::{Generation, Grid, Judge, Playback},
        toasts::Toasts,
        tools::resized,
    },
    game::{
        Referee, Spent, Standing, Verdict,
        campaign::{self, Progress},
    },
    scenario::{Scenario, level::Rules},
    sim::{Action, Point, Revolution},
};

const LEVEL_SPEED: f64 = 14.0;

/// The stars that have been won.
#[derive(Resource)]
pub struct Stars {
    pub progress: Progress,
    file: Stored,
}

impl Stars {
    /// Another window may have added to the file.
    fn reload(&mut self, toasts: &mut Toasts) {
        let stored: Progress = self.file.load(toasts);
        self.progress.merge(&stored);
    }
}

/// The level under way. It waits, with its run, while another mode has the board.
#[derive(Resource)]
pub struct Attempt {
    /// In the campaign, unless it is a player's own level.
    pub place: Option<usize>,
    pub scenario: Scenario,
    pub standing: Standing,
    pub strength: u32,
    pub shows_hint: bool,
    pub shows_result: bool,
    referee: Referee,
}

impl Attempt {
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
    let file = app.world().resource::<Host>().stored("progress.toml");
    let mut stars = Stars {
        progress: Progress::default(),
        file,
    };
    stars.reload(&mut app.world_mut().resource_mut::<Toasts>());
    let here = || in_state(Mode::Campaign);
    app.insert_resource(stars)
        .add_mode_rule(Mode::Campaign, allows)
        .add_systems(Generation, judge.in_set(Judge).run_if(here()))
        .add_systems(
            Frame,
            ((judge, aim).chain().run_if(here()), keep_stars)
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
    mut runs: Runs,
    mut commands: Commands,
) {
    let numbered = |place: usize| (&campaign::levels()[place].scenario, Some(place));
    let (scenario, place) = match &*command {
        Command::SwitchTo(Mode::Campaign) if runs.mode() != Mode::Campaign => {
            stars.reload(&mut runs.toasts);
            if attempt.is_some_and(|attempt| attempt.standing.verdict.stars() == 0) {
                runs.resume(Mode::Campaign);
                return;
            }
            numbered(stars.progress.next_level())
        }
        Command::StartLevel(place) => numbered(*place),
        Command::Open(scenario) => (&**scenario, None),
        _ => return,
    };
    let Some(level) = scenario.level.clone() else {
        return;
    };
    if runs.begin_game(Mode::Campaign, scenario, LEVEL_SPEED) {
        commands.insert_resource(Attempt {
            place,
            scenario: scenario.clone(),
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
            place: attempt.place,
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

fn keep_stars(
    mut events: MessageReader<WorldEvent>,
    mut won: ResMut<Stars>,
    mut toasts: ResMut<Toasts>,
) {
    for event in events.read() {
        if let &WorldEvent::LevelEnded {
            place: Some(place),
            stars: stars @ 1..,
        } = event
        {
            let won = &mut *won;
            won.reload(&mut toasts);
            won.progress.record(campaign::levels()[place].name, stars);
            toasts.report(won.file.save(&won.progress));
        }
    }
}
