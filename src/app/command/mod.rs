//! Everything that a player can ask for. Panels, keys and the pointer send these, and change nothing themselves.

mod drawing;
mod effect;
mod groups;
mod handler;
mod help;
mod lists;
mod shortcut;
mod terms;

use bevy::prelude::World;
pub use drawing::{Cutting, Ink, Interior, Symmetry};
pub use effect::Effect;
pub use groups::*;
pub use handler::AddHandler;
pub use shortcut::{Keys, Shortcut};
pub use terms::{
    Beside, BoardPlace, ChartView, Draw, Framing, Handout, Lane, Nudge, Pane, Picked, Posture,
    Pressing, Region, Rising, Showing, StudyFile, StudyPlan, Tool, ToolOptions, ZoneOf,
};

use crate::link::Document;

macro_rules! commands {
    ($($name:ident($group:ident),)+) => {
        /// A command of any group. `help` has its label and shortcuts, and `effect` says where it is allowed.
        #[derive(Clone)]
        pub enum Command {
            $($name($group),)+
        }

        $(impl From<$group> for Command {
            fn from(command: $group) -> Self {
                Self::$name(command)
            }
        })+

        impl Command {
            pub fn help(&self) -> help::Help {
                match self {
                    $(Self::$name(command) => command.help(),)+
                }
            }

            /// Hands it to its handler, and then to whoever observes its group.
            pub(super) fn deliver(self, world: &mut World) {
                match self {
                    $(Self::$name(command) => handler::deliver(world, command),)+
                }
            }

            #[cfg(test)]
            pub fn groups_without_handler(world: &World) -> Vec<&'static str> {
                let groups = [$((stringify!($group), handler::is_handled::<$group>(world)),)+];
                groups.into_iter().filter(|(_, is_handled)| !is_handled).map(|(name, _)| name).collect()
            }
        }
    };
}

commands! {
    Playback(PlaybackCommand),
    Outcome(OutcomeCommand),
    History(HistoryCommand),
    Run(RunCommand),
    Sandbox(SandboxCommand),
    Edit(EditCommand),
    Compare(CompareCommand),
    View(ViewCommand),
    Pointer(PointerCommand),
    Tool(ToolCommand),
    Ground(GroundCommand),
    Stencil(StencilCommand),
    Stamp(StampCommand),
    Revolution(RevolutionCommand),
    Selection(SelectionCommand),
    File(FileCommand),
    Link(LinkCommand),
    Clip(ClipCommand),
    Chart(ChartCommand),
    Shelf(ShelfCommand),
    Game(GameCommand),
    Level(LevelCommand),
    Draft(DraftCommand),
    Duel(DuelCommand),
    MapDuel(MapDuelCommand),
    Tides(TidesCommand),
    Lab(LabCommand),
    Pane(PaneCommand),
    Preference(PreferenceCommand),
    Toast(ToastCommand),
    Studio(StudioCommand),
    Story(StoryCommand),
}

impl From<Document> for Command {
    fn from(document: Document) -> Self {
        match document {
            Document::Story(story) => StoryCommand::Open(story).into(),
            Document::Duel(record) => MapDuelCommand::Receive(record).into(),
            Document::Experiment(experiment) => LabCommand::Open(experiment).into(),
        }
    }
}
