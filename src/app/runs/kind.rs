//! What a mode says of its runs, so that they can be kept, opened, saved and shared like any other.

use std::sync::Arc;

use anyhow::{Context, ensure};
use bevy::prelude::*;
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::place::Place;
use crate::{
    app::mode::Mode,
    link::Document,
    scenario::{self, Scenario},
    shelf::{FORMAT, Summary},
    sim::Snapshot,
    words::quoted,
};

/// Which board a captured run holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum BoardCopy {
    Fresh,
    /// Any that is at hand. A run is captured like this after every change, so it must not copy a large board.
    AtHand,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Seeding {
    Same,
    New,
}

/// A run of one mode, apart from the window: it can be written on another thread, or after the window has gone.
pub trait ModeRun: Sized + Send + Sync + 'static {
    const MODE: Mode;
    /// The extension of the file that it is downloaded as.
    const EXTENSION: &'static str = "toml";
    /// How the names of the files began in which such a run was kept before there was a shelf.
    const OLD_FILE_STEM: Option<&'static str> = None;
    /// What the shelf stores. It is a promise to players, like any file format.
    type Stored: Serialize + DeserializeOwned;

    /// The mode's open run.
    fn capture(world: &World, board: BoardCopy) -> Self;

    /// Makes it the mode's open run. After an error nothing has changed.
    fn open(&self, world: &mut World) -> anyhow::Result<()>;

    fn summary(&self) -> Summary;

    /// The board to make its picture from.
    fn board(&self) -> Option<Arc<Snapshot>>;

    fn to_stored(&self) -> anyhow::Result<Self::Stored>;

    fn from_stored(stored: Self::Stored, place: Place) -> anyhow::Result<Self>;

    fn to_file(&self) -> anyhow::Result<String>;

    /// What a link to it holds, or why it cannot be shared.
    fn to_link(&self) -> anyhow::Result<Scenario>;

    /// What a link holds in place of that, for a run that is no world.
    fn to_document(&self) -> Option<Document> {
        None
    }

    /// Opens a run for a tab that has none to go on with.
    fn begin(_world: &mut World) {}

    fn restart(_world: &mut World, _seeding: Seeding) {}

    /// The run that a file or a link is, if it is one of this mode.
    fn of_scenario(_scenario: &Scenario) -> Option<anyhow::Result<Self>> {
        None
    }

    fn of_old_file(_text: &str) -> anyhow::Result<Option<Self>> {
        Ok(None)
    }

    /// Whether the mode's tab comes back to the open run.
    fn is_worth_returning_to(_world: &World) -> bool {
        true
    }

    /// A run that is only a part of another mode's is not kept by itself.
    fn kept_by(&self) -> Mode {
        Self::MODE
    }

    /// Takes the name that the player has given it on the shelf.
    fn take_name(&mut self, _name: &str) {}
}

/// A `ModeRun` of any mode.
pub trait AnyRun: Send + Sync {
    fn mode(&self) -> Mode;
    fn kept_by(&self) -> Mode;
    fn extension(&self) -> &'static str;
    fn open(&self, world: &mut World) -> anyhow::Result<()>;
    fn summary(&self) -> Summary;
    fn board(&self) -> Option<Arc<Snapshot>>;
    fn to_text(&self, place: Place) -> anyhow::Result<String>;
    fn to_file(&self) -> anyhow::Result<String>;
    fn to_link(&self) -> anyhow::Result<Scenario>;
    fn to_document(&self) -> Option<Document>;
}

#[derive(Serialize, Deserialize)]
struct RunFile<Stored> {
    format: u32,
    place: Place,
    run: Stored,
}

impl<Run: ModeRun> AnyRun for Run {
    fn mode(&self) -> Mode {
        Run::MODE
    }

    fn kept_by(&self) -> Mode {
        ModeRun::kept_by(self)
    }

    fn extension(&self) -> &'static str {
        Run::EXTENSION
    }

    fn open(&self, world: &mut World) -> anyhow::Result<()> {
        ModeRun::open(self, world)
    }

    fn summary(&self) -> Summary {
        ModeRun::summary(self)
    }

    fn board(&self) -> Option<Arc<Snapshot>> {
        ModeRun::board(self)
    }

    fn to_document(&self) -> Option<Document> {
        ModeRun::to_document(self)
    }

    fn to_text(&self, place: Place) -> anyhow::Result<String> {
        let run = self.to_stored()?;
        Ok(toml::to_string(&RunFile {
            format: FORMAT,
            place,
            run,
        })?)
    }

    fn to_file(&self) -> anyhow::Result<String> {
        ModeRun::to_file(self)
    }

    fn to_link(&self) -> anyhow::Result<Scenario> {
        ModeRun::to_link(self)
    }
}

/// A run that has been read, and where it was left.
pub struct PlacedRun {
    pub run: Arc<dyn AnyRun>,
    pub place: Place,
}

type SharedRun = Arc<dyn AnyRun>;

/// What a mode's `ModeRun` can do before there is one.
#[derive(Clone, Copy)]
pub struct Kind {
    pub mode: Mode,
    pub old_file_stem: Option<&'static str>,
    pub capture: fn(&World, BoardCopy, Option<&str>) -> Arc<dyn AnyRun>,
    /// It takes the text that the shelf stores, and the name that the player has given.
    pub read: fn(&str, Option<&str>) -> anyhow::Result<PlacedRun>,
    pub of_old_file: fn(&str) -> anyhow::Result<Option<SharedRun>>,
    of_scenario: fn(&Scenario) -> Option<anyhow::Result<SharedRun>>,
    pub begin: fn(&mut World),
    pub restart: fn(&mut World, Seeding),
    pub is_worth_returning_to: fn(&World) -> bool,
}

fn named<Run: ModeRun>(mut run: Run, name: Option<&str>) -> Arc<dyn AnyRun> {
    if let Some(name) = name {
        run.take_name(name);
    }
    Arc::new(run)
}

fn read<Run: ModeRun>(text: &str, name: Option<&str>) -> anyhow::Result<PlacedRun> {
    let RunFile { format, place, run } = scenario::table_of(text)?;
    ensure!(format <= FORMAT, "it is from a newer version of Uprising");
    Ok(PlacedRun {
        run: named(Run::from_stored(run, place)?, name),
        place,
    })
}

#[derive(Resource, Clone, Default)]
pub struct Kinds(Vec<Kind>);

impl Kinds {
    pub fn all(&self) -> &[Kind] {
        &self.0
    }

    pub fn of(&self, mode: Mode) -> Kind {
        self.named(mode.word)
            .expect("every mode adds its kind of run")
    }

    /// By the word that the shelf stores.
    pub fn named(&self, word: &str) -> anyhow::Result<Kind> {
        let kind = self.0.iter().find(|kind| kind.mode.word == word);
        kind.copied()
            .with_context(|| format!("this version of Uprising has no mode {}", quoted(word)))
    }

    /// The sandbox comes first and takes any scenario. So it also takes a game with a flaw, which is then given too.
    pub fn run_of(&self, scenario: &Scenario) -> (Arc<dyn AnyRun>, Option<anyhow::Error>) {
        let mut flaw = None;
        for found in self
            .0
            .iter()
            .rev()
            .filter_map(|kind| (kind.of_scenario)(scenario))
        {
            match found {
                Ok(run) => return (run, flaw),
                Err(why) => flaw = Some(why),
            }
        }
        unreachable!("the sandbox takes any scenario")
    }
}

pub trait AddKind {
    fn add_kind<Run: ModeRun>(&mut self) -> &mut Self;
}

impl AddKind for App {
    fn add_kind<Run: ModeRun>(&mut self) -> &mut Self {
        self.world_mut().resource_mut::<Kinds>().0.push(Kind {
            mode: Run::MODE,
            old_file_stem: Run::OLD_FILE_STEM,
            capture: |world, board, name| named(Run::capture(world, board), name),
            read: read::<Run>,
            of_old_file: |text| Ok(Run::of_old_file(text)?.map(|run| named(run, None))),
            of_scenario: |scenario| Some(Run::of_scenario(scenario)?.map(|run| named(run, None))),
            begin: Run::begin,
            restart: Run::restart,
            is_worth_returning_to: Run::is_worth_returning_to,
        });
        self
    }
}
