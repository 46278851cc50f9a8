//! Playing a level in the window.

mod aiming;
mod hurry;
mod stars;
mod trail;

use std::sync::Arc;

pub use aiming::{Drawing, Stop};
use bevy::prelude::*;
use hurry::{Hurry, hurry};
pub use stars::Stars;
pub use trail::Trail;

use super::game::{self, GameMode, Happened, Manner, Proposal, Refereeing, Table};
use crate::{
    app::{
        command::{
            AddHandler, EditCommand, LevelCommand, PlaybackCommand, PointerCommand, ShelfCommand,
        },
        dispatch::{self, Denial, Requests},
        frame::{Frame, Stage},
        mode::Mode,
        runs::{self, Labels},
        simulation::{Canvas, Generation, Grid, Judge, Playback},
        tools::resized,
    },
    game::{
        Attempt, AttemptNews, ChosenLevel, Game, LevelOrigin, Logged, Playthrough, Referee, Side,
        Verdict,
    },
    history::{Recording, Replay},
    scenario::{
        LevelMove, Scenario,
        level::{Level, Lines},
    },
    shelf::Summary,
    sim::{Action, Point, Revolution, Settings},
};

pub(super) const LEVEL_SPEED: f64 = 14.0;
/// Changes of settings that lie at most so many generations apart are one drag of a slider.
const GENERATIONS_IN_A_DRAG: u64 = 3;

/// What the player has set beside a level. It stays through a retry, but for the move in hand.
#[derive(Resource)]
pub struct LevelControls {
    pub strength: u32,
    pub shows_hint: bool,
    /// The place among the level's lines of those that were last taken in hand.
    chosen_lines: Option<usize>,
    level: Arc<Level>,
}

impl LevelControls {
    /// With none, the strikes are in hand. What is used up gives way to what is left.
    pub fn in_hand(&self, attempt: &Attempt, board: &Replay) -> Option<usize> {
        let lines = &attempt.rules().lines;
        let is_left = |&place: &usize| {
            lines
                .get(place)
                .is_some_and(|lines| attempt.lines_left(lines, board) > 0)
        };
        let any = || {
            (0..lines.len())
                .find(is_left)
                .filter(|_| attempt.strikes_left(board) == 0)
        };
        self.chosen_lines.filter(is_left).or_else(any)
    }

    fn lines_in_hand(&self, world: &World) -> Option<Lines> {
        let attempt: &Attempt = world.resource::<Table<Attempt>>();
        Some(attempt.rules().lines[self.in_hand(attempt, world.resource::<Grid>().replay())?])
    }

    fn strongest(&self) -> u32 {
        self.level
            .rules
            .strikes
            .map_or(0, |strikes| strikes.strength)
    }
}

pub fn stars_text(earned: u8) -> String {
    (0..3)
        .map(|star| if star < earned { '★' } else { '☆' })
        .collect()
}

pub fn plugin(app: &mut App) {
    let here = || in_state(Mode::CAMPAIGN);
    game::add_game::<Attempt>(app);
    app.add_plugins(stars::plugin)
        .init_resource::<Drawing>()
        .init_resource::<Trail>()
        .add_observer(aiming::draw.run_if(here()))
        .add_systems(
            Generation,
            (hurry, trail::follow)
                .in_set(Judge)
                .after(Refereeing)
                .run_if(here()),
        )
        .add_systems(
            Frame,
            (
                hurry,
                play_after_last_move,
                stars::keep,
                aiming::show_ghost,
                trail::follow,
            )
                .chain()
                .in_set(Stage::Conduct)
                .after(Refereeing)
                .run_if(here()),
        )
        .add_handler(handle_level)
        .add_observer(resize.run_if(here()));
}

fn proposal(action: Action) -> Proposal<Attempt> {
    Proposal {
        player: Side::Blue,
        made: LevelMove(action),
    }
}

impl GameMode for Attempt {
    const MODE: Mode = Mode::CAMPAIGN;
    const MANNER: Manner = Manner::Puzzle;
    const OLD_FILE_STEM: Option<&'static str> = Some("attempt");

    fn speed(&self) -> f64 {
        LEVEL_SPEED
    }

    fn shelf_summary(&self) -> Summary {
        let verdict = self.standing().verdict;
        Summary {
            title: self.chosen.name(),
            progress: match verdict {
                Verdict::Open => "Under way".to_owned(),
                Verdict::Won(_) => stars_text(verdict.stars()),
                Verdict::Broken(_) | Verdict::OutOfTime => "Lost".to_owned(),
            },
            is_finished: verdict != Verdict::Open,
        }
    }

    fn new_setup(world: &mut World) -> ChosenLevel {
        ChosenLevel::of_campaign(Stars::reloaded(world).next_level())
    }

    fn setup_again(world: &mut World) -> ChosenLevel {
        world.resource::<Table<Self>>().setup()
    }

    fn move_at(&self, world: &World, cell: Point) -> Result<Proposal<Self>, Denial> {
        if world
            .resource::<LevelControls>()
            .lines_in_hand(world)
            .is_some()
        {
            return Err(Denial::Quiet);
        }
        let no_strikes = || match self.rules().lines[..] {
            [] => Denial::because("This level has no strikes. Use the controls beside the board."),
            _ => Denial::because("You have no moves left. Take one back, or retry."),
        };
        let strikes = self.rules().strikes.ok_or_else(no_strikes)?;
        let strength = world.resource::<LevelControls>().strength;
        Ok(proposal(Action::Strike(strikes.at(cell, strength))))
    }

    fn move_for(world: &World, edit: &EditCommand) -> Option<Proposal<Self>> {
        let settings = world.resource::<Grid>().world().settings();
        let change_to =
            |new: Settings| Some(settings.change_to(&new)).filter(|change| !change.is_empty());
        Some(proposal(match edit {
            EditCommand::Act(action) => action.clone(),
            &EditCommand::ChangeSettings(new) => Action::Set(change_to(new)?),
            &EditCommand::PickRule(rule) => Action::Set(change_to(Settings { rule, ..*settings })?),
            EditCommand::ClearBoard | EditCommand::UseClassicSettings(_) => return None,
        }))
    }

    fn disc(&self, proposal: &Proposal<Self>) -> Option<Revolution> {
        match proposal.made.0 {
            Action::Strike(strike) => Some(strike),
            _ => None,
        }
    }

    /// While it plays, a strike must fall at once.
    fn holds_taps(&self, world: &World) -> bool {
        !world.resource::<Playback>().is_playing()
    }

    /// A link holds the level, and not the attempt.
    fn link(referee: &Referee<Self>, _: Recording) -> anyhow::Result<Scenario> {
        Ok(Scenario::clone(&referee.game().chosen.scenario))
    }

    fn of_scenario(scenario: &Scenario) -> Option<anyhow::Result<Playthrough<Self>>> {
        let chosen = ChosenLevel::new(LevelOrigin::File, scenario.clone()).ok()?;
        Some(Playthrough::begin(chosen).map_err(anyhow::Error::from))
    }

    fn of_old_file(text: &str) -> anyhow::Result<Option<Playthrough<Self>>> {
        Playthrough::of_old_attempt(text)
    }

    fn result_caption(&self) -> Option<String> {
        let title = self.chosen.scenario.title.as_deref().unwrap_or("The level");
        let stars = self.standing().verdict.stars();
        (stars > 0).then(|| format!("{title}: won with {stars} of 3 stars"))
    }

    fn on_open(world: &mut World) {
        let level = world.resource::<Table<Self>>().chosen.level.clone();
        let is_retry = world
            .get_resource::<LevelControls>()
            .is_some_and(|controls| Arc::ptr_eq(&controls.level, &level));
        if is_retry {
            world.resource_mut::<LevelControls>().chosen_lines = None;
        } else {
            let mut controls = LevelControls {
                strength: 0,
                shows_hint: false,
                chosen_lines: None,
                level,
            };
            controls.strength = controls.strongest();
            world.insert_resource(controls);
        }
        world.insert_resource(Hurry::default());
        world.insert_resource(Drawing::default());
        world.insert_resource(Trail::default());
        world.resource_mut::<Canvas>().forget();
    }

    fn is_settled(&self) -> bool {
        self.standing().verdict.stars() > 0
    }

    fn kept_by(&self) -> Mode {
        match self.chosen.origin {
            LevelOrigin::Draft => Mode::EDITOR,
            LevelOrigin::Campaign(_) | LevelOrigin::File => Mode::CAMPAIGN,
        }
    }

    fn moves_in_last_step(moves: &[Logged<LevelMove>]) -> usize {
        let is_setting = |logged: &Logged<LevelMove>| matches!(logged.made.0, Action::Set(_));
        let is_one_drag = |pair: &&[Logged<LevelMove>]| {
            pair.iter().all(is_setting)
                && pair[1].generation - pair[0].generation <= GENERATIONS_IN_A_DRAG
        };
        1 + moves.windows(2).rev().take_while(is_one_drag).count()
    }

    fn still_stands(&self, board: &Replay, earlier: &LevelMove, next: &LevelMove) -> bool {
        let is_spent = |made: &LevelMove| !matches!(made.0, Action::Set(_));
        !(is_spent(earlier) && is_spent(next) && self.has_strikes_back(board))
    }
}

fn handle_level(In(command): In<LevelCommand>, world: &mut World) {
    match command {
        LevelCommand::StartLevel(place) => start_level(world, place),
        LevelCommand::TakeInHand(place) => {
            world.resource_mut::<LevelControls>().chosen_lines = place
        }
        LevelCommand::SkipToEnd => {
            world.resource_mut::<Hurry>().is_skipping = true;
            dispatch::send(world, PlaybackCommand::Play);
        }
        LevelCommand::ToggleHint => world.resource_mut::<LevelControls>().shows_hint ^= true,
        LevelCommand::SetStrength(strength) => {
            let mut controls = world.resource_mut::<LevelControls>();
            controls.strength = strength.min(controls.strongest());
        }
    }
}

/// It goes on with the last attempt at that level, if that is still under way.
fn start_level(world: &mut World, place: usize) {
    let chosen = ChosenLevel::of_campaign(place);
    let open = world
        .get_resource::<Table<Attempt>>()
        .filter(|table| table.chosen.place() == Some(place));
    let name = chosen.name();
    let latest = world
        .resource::<Labels>()
        .of_mode(Mode::CAMPAIGN)
        .find(|label| label.summary.title == name);
    match (open, latest) {
        (Some(table), _) if !table.is_over() => runs::show(world, Mode::CAMPAIGN),
        (None, Some(label)) if !label.summary.is_finished => {
            let go_on = ShelfCommand::OpenRun(label.id);
            dispatch::send(world, go_on);
        }
        _ => game::begin::<Attempt>(world, chosen),
    }
}

fn resize(command: On<PointerCommand>, mut controls: ResMut<LevelControls>) {
    if let PointerCommand::Resize(notches) = *command {
        controls.strength = resized(controls.strength, notches).min(controls.strongest());
    }
}

fn play_after_last_move(
    mut happened: MessageReader<Happened<Attempt>>,
    mut requests: ResMut<Requests>,
) {
    for _ in happened
        .read()
        .filter(|news| news.0 == AttemptNews::LastMoveSpent)
    {
        requests.send(PlaybackCommand::Play);
    }
}
