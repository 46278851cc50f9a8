//! The game that a mode has open.

use bevy::prelude::*;

use super::mode::GameMode;
use crate::{
    app::{
        activity::Activity,
        events::{PlayCue, WorldEvent},
        runs::Keeper,
        simulation::{Grid, Playback},
        staging::RunStaging,
    },
    game::{Effects, Game, Logged, Referee, Turn},
};

/// In real time, a card takes no clicks for this long, so that one meant for the board chooses nothing.
const SECONDS_TO_NOTICE: f64 = 0.6;

/// A game as it stood before a move was taken back.
pub(super) struct TakenBack<G: Game> {
    pub moves: Vec<Logged<G::Move>>,
    pub generation: u64,
}

/// It waits, with its run, while another mode has the board. It stands for the game as far as that has been played,
/// wherever the board has been rewound to.
#[derive(Resource)]
pub struct Table<G: Game> {
    pub referee: Referee<G>,
    pub shows_result: bool,
    pub(super) taken_back: Vec<TakenBack<G>>,
    was_at_end: bool,
    /// When the game last stopped for a move, or ended.
    stopped_at: f64,
}

impl<G: Game> std::ops::Deref for Table<G> {
    type Target = G;

    fn deref(&self) -> &G {
        self.referee.game()
    }
}

/// News of a game, for its mode to show.
#[derive(Message, Deref)]
pub struct Happened<G: Game>(pub G::News);

impl<G: Game> Table<G> {
    pub(super) fn new(referee: Referee<G>) -> Self {
        Self {
            referee,
            shows_result: false,
            taken_back: Vec::new(),
            was_at_end: false,
            stopped_at: f64::NEG_INFINITY,
        }
    }

    pub fn is_over(&self) -> bool {
        self.turn() == Turn::Over
    }

    pub fn has_just_stopped(&self, now: f64) -> bool {
        now < self.stopped_at + SECONDS_TO_NOTICE
    }

    /// The board never passes the game.
    pub(super) fn limit(&self) -> Option<u64> {
        (self.turn() != Turn::Running).then_some(self.referee.generation())
    }
}

/// Tells the rest of the window what the referee has just done.
pub(super) fn announce<G: GameMode>(world: &mut World, effects: Effects<G::News>) {
    let now = world.resource::<Time<Real>>().elapsed_secs_f64();
    let mut table = world.resource_mut::<Table<G>>();
    let limit = table.limit();
    if limit.is_some() && !effects.news.is_empty() {
        table.stopped_at = now;
    }
    if table.is_over() && !effects.news.is_empty() {
        world.resource_mut::<Keeper>().note_change(G::MODE);
    }
    world.resource_mut::<Playback>().limit = limit;
    world.write_message_batch(effects.actions.into_iter().map(WorldEvent::Acted));
    for news in effects.news {
        let cue = G::sound(world, &news);
        world.write_message_batch(cue.map(PlayCue));
        world.write_message(Happened::<G>(news));
    }
}

pub(super) fn follow_board<G: GameMode>(world: &mut World) {
    let table = world.resource::<Table<G>>();
    let staging = crate::game::saves::Staging {
        marker: table.marker(),
        cues: table.referee.cues(|news| G::sound(world, news)),
    };
    let is_at_end =
        table.is_over() && world.resource::<Grid>().cursor() >= table.referee.generation();
    let time = world.resource::<Time<Real>>();
    // The frame after this shows the card's buttons as ready.
    let is_about_to_be_ready =
        table.has_just_stopped(time.elapsed_secs_f64() - time.delta_secs_f64());
    if is_about_to_be_ready || is_at_end != table.was_at_end {
        world.resource_mut::<Activity>().keep_awake();
    }
    world.resource_mut::<RunStaging>().0 = staging;
    let mut table = world.resource_mut::<Table<G>>();
    if std::mem::replace(&mut table.was_at_end, is_at_end) != is_at_end {
        table.shows_result = is_at_end;
    }
}
