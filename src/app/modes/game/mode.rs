//! What the window must know of a game, beyond its rules.

use bevy::prelude::*;

use crate::{
    app::{
        command::{Command, EditCommand},
        dispatch::Denial,
        mode::Mode,
        toasts::Toasts,
    },
    game::{Game, Logged, Playthrough, Referee, Side, Turn},
    history::{Recording, Replay},
    link::Document,
    scenario::Scenario,
    shelf::Summary,
    sim::{Point, Revolution},
    sound::Cue,
};

/// How time works in a game.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Manner {
    /// It can be rewound, and its moves taken back.
    Puzzle,
    /// It cannot be rewound until it is over, since that would show the draws to come.
    Turns,
    /// Nor can it be stepped or slowed, and it pauses when the player looks away.
    RealTime,
}

/// A move that has yet to be checked.
pub struct Proposal<G: Game> {
    pub player: Side,
    pub made: G::Move,
}

pub trait GameMode: Game {
    const MODE: Mode;
    const MANNER: Manner;
    /// How the names of the files began in which such a game was kept before there was a shelf.
    const OLD_FILE_STEM: Option<&'static str> = None;

    /// In generations a second, unless the run has its own.
    fn speed(&self) -> f64;

    /// What the shelf says of it.
    fn shelf_summary(&self) -> Summary;

    /// The game that its tab begins.
    fn new_setup(world: &mut World) -> Self::Setup;

    /// What a click on this cell would do.
    fn move_at(&self, world: &World, cell: Point) -> Result<Proposal<Self>, Denial>;

    /// The ring that shows such a move under the pointer.
    fn disc(&self, proposal: &Proposal<Self>) -> Option<Revolution>;

    /// Whether a finger's first tap only shows a move, and a second one makes it.
    fn holds_taps(&self, _world: &World) -> bool {
        false
    }

    /// In real time, a press that ends a pause makes no move, unless it is on such a cell.
    fn takes_move_in_pause(&self, _cell: Point) -> bool {
        false
    }

    /// Whether it offers a choice, which a stray press on the board must not pass over.
    fn offers_choice(&self) -> bool {
        false
    }

    /// What a link to it holds now, if that is no run.
    fn document(_referee: &Referee<Self>) -> Option<Document> {
        None
    }

    /// The game that Restart begins.
    fn setup_again(world: &mut World) -> Self::Setup {
        Self::new_setup(world)
    }

    /// The game as a save, or why it cannot be saved now. `recording` is the run of its board.
    fn save(referee: &Referee<Self>, recording: Recording) -> anyhow::Result<Scenario> {
        let title = Some(referee.game().shelf_summary().title);
        Ok(Scenario {
            title,
            ..recording.into()
        })
    }

    /// What a link to it holds. Before the end, that would give away its seed.
    fn link(referee: &Referee<Self>, recording: Recording) -> anyhow::Result<Scenario> {
        anyhow::ensure!(
            referee.game().turn() == Turn::Over,
            "A game can be shared once it is over."
        );
        Self::save(referee, recording)
    }

    fn of_scenario(_scenario: &Scenario) -> Option<anyhow::Result<Playthrough<Self>>> {
        None
    }

    fn of_old_file(_text: &str) -> anyhow::Result<Option<Playthrough<Self>>> {
        Ok(None)
    }

    /// Its own rules, which are asked after those that follow from its manner.
    fn allows(&self, _world: &World, _command: &Command) -> Result<(), Denial> {
        Ok(())
    }

    /// The move that an edit stands for. Every other edit is denied.
    fn move_for(_world: &World, _edit: &EditCommand) -> Option<Proposal<Self>> {
        None
    }

    fn tell_refusal(world: &mut World, why: Self::Refusal) {
        world.resource_mut::<Toasts>().tell(why);
    }

    /// How a piece of news sounds to whoever is at this window.
    fn sound(_world: &World, news: &Self::News) -> Option<Cue> {
        Self::cue(news)
    }

    /// The last words of a clip of the whole game.
    fn result_caption(&self) -> Option<String> {
        None
    }

    /// Is called when a game of this mode has been put on the board.
    fn on_open(_world: &mut World) {}

    /// Whether it is done with for good. Its tab then moves on, and a move in its past begins another run.
    fn is_settled(&self) -> bool {
        false
    }

    /// A game that is only a part of another mode's run is not kept by itself.
    fn kept_by(&self) -> Mode {
        Self::MODE
    }

    /// How many of these moves, counted from the last, are taken back together.
    fn moves_in_last_step(_moves: &[Logged<Self::Move>]) -> usize {
        1
    }

    /// Whether a move that was made by this rewound board still stands, when `next` is made on it.
    fn still_stands(&self, _board: &Replay, _earlier: &Self::Move, _next: &Self::Move) -> bool {
        true
    }
}
