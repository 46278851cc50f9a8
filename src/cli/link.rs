//! `uprising link`: a file as a link, and a link where any command takes a file.

use std::{
    io::{self, Write},
    path::Path,
    thread,
    time::{Duration, Instant},
};

use anyhow::{Context, bail, ensure};

use super::{WorldArguments, progress_bar, report_seed};
use crate::{
    game::{Game, Turn},
    jobs::Job,
    link::{self, Code, Document, Input, Site, TooLong},
    platform::{Runner, files},
    scenario::{self, Owner, Scenario, Source},
};

/// A replay that ends sooner shows no progress.
const QUIET_TIME: Duration = Duration::from_millis(200);
const POLLING_TIME: Duration = Duration::from_millis(2);

#[derive(clap::Args)]
pub struct Arguments {
    /// The address of the site that opens it [default: the published site; while there is none, only the code is printed]
    #[arg(long, value_name = "URL")]
    base: Option<Site>,
    #[command(flatten)]
    world: WorldArguments,
}

pub fn main(arguments: &Arguments) -> anyhow::Result<()> {
    let (code, drawn_seed) = match arguments.world.open_any()? {
        Given::Document(document) => (document.code(), None),
        Given::World(opened) => {
            let scenario = arguments.world.scenario_of(*opened)?;
            arguments.world.blame(scenario.recording.replay(0))?;
            (link::code_of(&scenario), scenario.drawn_seed)
        }
    };
    let code = code.map_err(|error| {
        if error.is::<TooLong>() {
            anyhow::anyhow!("{error}: share the file instead")
        } else {
            error
        }
    });
    let code = arguments.world.blame(code)?;
    report_seed(drawn_seed);
    match arguments.base.clone().or_else(Site::published) {
        Some(site) => writeln!(io::stdout(), "{}", site.link_to(&code))?,
        None => writeln!(io::stdout(), "{code}")?,
    }
    Ok(())
}

/// A file that happens to have such a name is still a file.
fn code_in(file: &Path) -> Option<Code> {
    Code::find(file.to_str()?).filter(|_| !files::exists(file))
}

/// Replays a link, and shows the progress of a replay that lasts.
fn replay(code: Code) -> anyhow::Result<Scenario> {
    let mut job = Job::start(Runner::Threads, |control| async move {
        link::open(&code, &control).await
    });
    let start = Instant::now();
    let mut bar = None;
    loop {
        if let Some(shared) = job.poll() {
            return shared;
        }
        if start.elapsed() >= QUIET_TIME {
            let control = job.control();
            let bar = bar.get_or_insert_with(|| progress_bar(0, "generations of the link"));
            bar.set_length(control.expected());
            bar.set_position(control.done());
        }
        thread::sleep(POLLING_TIME);
    }
}

/// What a command's file turned out to be.
#[derive(Default)]
pub struct Opened {
    pub source: Source,
    pub owner: Owner,
}

pub enum Given {
    World(Box<Opened>),
    Document(Document),
}

impl Given {
    pub fn into_world(self) -> anyhow::Result<Opened> {
        match self {
            Self::World(opened) => Ok(*opened),
            Self::Document(Document::Story(_)) => {
                bail!(
                    "it is a story, and no world. The window opens it, and `uprising stories` checks it"
                )
            }
            Self::Document(Document::Duel(record)) => {
                let played = record.played()?;
                ensure!(
                    played.game().turn() == Turn::Over,
                    "it is a duel that is still under way. The window opens it"
                );
                Ok(Opened {
                    source: Source::parse(&scenario::to_toml(
                        &played.game().save(played.recording()),
                    )?)?,
                    owner: Owner::Sender,
                })
            }
            Self::Document(Document::Experiment(_)) => {
                bail!("it is a sweep, and no world. The window and `uprising sweep` run it")
            }
        }
    }
}

/// A link to a run, in the place of a file or inside one, is read as the save that it stands for.
pub fn open_any(file: &Path) -> anyhow::Result<Given> {
    let input = match code_in(file) {
        Some(code) => Input::Link(code),
        None => Input::open(file)?,
    };
    Ok(match input {
        Input::Source(source) => Given::World(Box::new(Opened {
            source,
            owner: Owner::Player,
        })),
        Input::Document(document) => Given::Document(document),
        Input::Link(code) => match Document::of_link(&code) {
            Some(document) => Given::Document(document?),
            None => Given::World(Box::new(Opened {
                source: Source::parse(&scenario::to_toml(&replay(code)?)?)?,
                owner: Owner::Sender,
            })),
        },
    })
}

pub fn open(file: &Path) -> anyhow::Result<Opened> {
    open_any(file)?.into_world().with_context(|| name_of(file))
}

/// What messages call a file or a link.
pub fn name_of(file: &Path) -> String {
    match code_in(file) {
        Some(_) => "the link".to_owned(),
        None => scenario::name_of(file),
    }
}
