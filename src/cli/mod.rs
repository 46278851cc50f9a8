//! The command line: a file a command.

mod duel;
mod figure;
mod grounds;
mod interrupt;
mod levels;
mod link;
mod look;
mod patterns;
mod play;
mod record;
mod run;
mod stories;
mod sweep;
mod terminal;
mod tides;
mod watch;
mod worlds;

use std::{
    fmt::Display,
    io::{self, Write},
    path::{Path, PathBuf},
    process::ExitCode,
};

use anyhow::Context;
use clap::{
    CommandFactory, Parser,
    error::{ContextKind, ErrorKind},
};
use indicatif::{ProgressBar, ProgressStyle};
use link::{Given, Opened};

use crate::{
    platform::files,
    scenario::{self, Recipe, Scenario},
    sim::{Algorithm, BadValue, Seed, limits, whole_number},
    words::{nearest, quoted, tell},
};

const EXAMPLES: &str = "Examples:
  uprising                                   play the article's world
  uprising --world coral                     play a world of the gallery
  uprising --pattern gosper-glider-gun       play classic Life
  uprising --text HI --lay city              watch a word being taken
  uprising run --pattern acorn -g 5206       print a summary
  uprising watch --preset conway --size 10x10 --edges wrap -g 20
  uprising record -g 100 --out demo.mp4      ten seconds of video
  uprising sweep --vary polarization=0:0.5:0.05 -g 500 --plot curve.png
  uprising sweep --question dies-out         does polarization wipe out a colony?
  uprising duel --blue hard --red normal --matches 100
  uprising tides --verify game.toml          recompute the score of a game";

/// A Game of Life sandbox with two sides, polarization and revolutions. With no command, it opens the window.
#[derive(Parser)]
#[command(name = "uprising", version, args_conflicts_with_subcommands = true, after_help = EXAMPLES)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    world: WorldArguments,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Run with no window, and print a summary
    Run(run::Arguments),
    /// Animate in the terminal; click to move the revolution
    Watch(watch::Arguments),
    /// Render a video or a picture, with no window and no GPU
    Record(Box<record::Arguments>),
    /// Run an experiment: vary settings, repeat, and sum up
    Sweep(sweep::Arguments),
    /// Print a link that opens a run, a level, a game or a story
    Link(link::Arguments),
    /// List the gallery's worlds
    Worlds(worlds::Arguments),
    /// List the grounds that can be laid under cells
    Grounds(grounds::Arguments),
    /// List or explain the built-in patterns and terms
    Patterns(patterns::Arguments),
    /// List the campaign's levels, or check levels
    Levels(levels::Arguments),
    /// List the stories, or check stories
    Stories(stories::Arguments),
    /// Play matches between computer players
    Duel(duel::Arguments),
    /// Play games of Tides with computer players, or check a saved game
    Tides(tides::Arguments),
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

/// The file and the flags that say which world, the same on every command.
#[derive(clap::Args)]
struct WorldArguments {
    /// A pattern, a scenario, a link, or - for standard input
    file: Option<PathBuf>,
    /// A world of the gallery, in place of a file; `uprising worlds` lists them
    #[arg(long = "world", value_name = "NAME", conflicts_with = "file", help_heading = "World", value_parser = scenario::worlds::find)]
    from_gallery: Option<&'static scenario::worlds::Entry>,
    #[command(flatten)]
    recipe: Recipe,
    /// Leap by HashLife where that is faster, never, or wherever it can. The boards are the same [default: auto]
    #[arg(long, value_name = "auto|tiles|hashlife", help_heading = "World")]
    algorithm: Option<Algorithm>,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    figure: figure::FigureArguments,
}

#[derive(clap::Args)]
struct Threads {
    /// How many threads to use [default: one a core]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = |text: &str| whole_number(text, 1..=1024u16))]
    threads: Option<u16>,
}

impl Threads {
    fn start(&self) -> anyhow::Result<()> {
        let Some(threads) = self.threads else {
            return Ok(());
        };
        rayon::ThreadPoolBuilder::new()
            .num_threads(threads.into())
            .build_global()
            .context("cannot start the threads")
    }
}

impl WorldArguments {
    fn open_any(&self) -> anyhow::Result<Given> {
        self.threads.start()?;
        if let Some(algorithm) = self.algorithm {
            algorithm.choose();
        }
        match (&self.file, self.from_gallery) {
            (Some(path), _) => link::open_any(path),
            (None, Some(entry)) => Ok(Given::World(Box::new(Opened {
                source: entry.source.clone(),
                ..Opened::default()
            }))),
            (None, None) => Ok(Given::World(Box::default())),
        }
    }

    /// Whether writing to `path` would replace the file that is read.
    fn reads(&self, path: &Path) -> bool {
        match self.file.as_deref() {
            Some(file) if file == Path::new("-") => files::is_standard_input(path),
            Some(file) => files::is_same_file(file, path),
            None => false,
        }
    }

    /// Refuses an output that would take the place of the input, or of the command's `other` output.
    fn check_apart(&self, flag: &str, path: &Path, other: Option<&Path>) -> Result<(), WrongUsage> {
        let picture = self.figure.picture.as_deref();
        let why = if path == Path::new("-") {
            "expected the name of a file"
        } else if self.reads(path)
            || picture.is_some_and(|picture| files::is_same_file(picture, path))
        {
            "it would replace the file that is read"
        } else if !files::is_special(path)
            && other.is_some_and(|other| files::is_same_file(other, path))
        {
            "another output has that name"
        } else {
            return Ok(());
        };
        Err(WrongUsage::of_path(flag, path, why))
    }

    /// Names the file in an error that may be its fault.
    fn blame<T>(&self, result: Result<T, impl Into<anyhow::Error>>) -> anyhow::Result<T> {
        result.map_err(|error| match &self.file {
            Some(path) => error.into().context(link::name_of(path)),
            None => error.into(),
        })
    }

    /// The flags, with their words or picture read.
    fn recipe(&self) -> anyhow::Result<Recipe> {
        Ok(Recipe {
            figure: self.figure.read()?,
            ..self.recipe.clone()
        })
    }

    fn scenario(&self) -> anyhow::Result<Scenario> {
        self.scenario_of(self.blame(self.open_any()?.into_world())?)
    }

    fn scenario_of(&self, Opened { source, owner }: Opened) -> anyhow::Result<Scenario> {
        let scenario = Scenario {
            owner,
            ..self.blame(self.recipe()?.compose(&source))?
        };
        for warning in &scenario.warnings {
            warn(warning);
        }
        let settings = scenario.recording.script.opening().settings;
        if self.algorithm == Some(Algorithm::HashLife) && !settings.suits_tree() {
            warn(
                "HashLife needs infinite edges and no polarization, so this world is stepped as tiles",
            );
        }
        Ok(scenario)
    }
}

/// Says which seed was drawn, for a command whose output does not.
fn report_seed(drawn: Option<Seed>) {
    if let Some(seed) = drawn {
        tell(format_args!("seed {seed}"));
    }
}

fn warn(message: impl Display) {
    tell(format_args!("warning: {message}"));
}

fn generations(text: &str) -> Result<u64, BadValue> {
    whole_number(text, 0..=limits::GENERATION)
}

/// Flags that make no sense together. Like clap's own errors, it ends the program with status 2.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct WrongUsage(String);

impl WrongUsage {
    fn of_path(flag: &str, path: &Path, why: impl Display) -> Self {
        Self(format!(
            "invalid value '{}' for '{flag}': {why}",
            path.display()
        ))
    }
}

/// Shown only on a terminal.
fn progress_bar(length: u64, unit: &str) -> ProgressBar {
    let template = format!("{{wide_bar}} {{human_pos}}/{{human_len}} {unit}, {{eta}} left");
    let bar = ProgressBar::new(length).with_finish(indicatif::ProgressFinish::AndClear);
    bar.with_style(ProgressStyle::with_template(&template).expect("the template is valid"))
}

/// A mistyped command is taken for a file, because the window needs no command.
fn check_for_mistyped_command(file: Option<&Path>) -> Result<(), WrongUsage> {
    let word = file.filter(|path| !path.exists()).and_then(Path::to_str);
    let Some(word) = word.filter(|word| word.chars().all(char::is_alphabetic)) else {
        return Ok(());
    };
    let program = Arguments::command();
    let likely =
        nearest(word, program.get_subcommands().map(clap::Command::get_name)).unwrap_or_default();
    Err(WrongUsage(format!(
        "'{word}' is neither a file nor a command; the nearest command is '{likely}'"
    )))
}

fn dispatch(arguments: Arguments) -> anyhow::Result<()> {
    match arguments.command {
        None => {
            check_for_mistyped_command(arguments.world.file.as_deref())?;
            play::main(arguments.world)
        }
        Some(Command::Run(arguments)) => run::main(&arguments),
        Some(Command::Watch(arguments)) => watch::main(&arguments),
        Some(Command::Record(arguments)) => record::main(&arguments),
        Some(Command::Patterns(arguments)) => patterns::main(&arguments),
        Some(Command::Link(arguments)) => link::main(&arguments),
        Some(Command::Worlds(arguments)) => worlds::main(&arguments),
        Some(Command::Grounds(arguments)) => grounds::main(&arguments),
        Some(Command::Sweep(arguments)) => sweep::main(&arguments),
        Some(Command::Levels(arguments)) => levels::main(&arguments),
        Some(Command::Stories(arguments)) => stories::main(&arguments),
        Some(Command::Duel(arguments)) => duel::main(&arguments),
        Some(Command::Tides(arguments)) => tides::main(&arguments),
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "uprising", &mut script);
            Ok(io::stdout().write_all(&script)?)
        }
    }
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error
        .chain()
        .filter_map(|cause| cause.downcast_ref::<io::Error>())
        .any(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}

/// A bad value in one line, as the commands' own checks put it.
fn bad_value(error: &clap::Error) -> Option<WrongUsage> {
    if error.kind() != ErrorKind::ValueValidation {
        return None;
    }
    let flag = error.get(ContextKind::InvalidArg)?;
    let value = error.get(ContextKind::InvalidValue)?;
    let why = std::error::Error::source(error)?;
    Some(WrongUsage(format!(
        "invalid value '{value}' for '{flag}': {why}"
    )))
}

fn parse_arguments() -> Result<Arguments, WrongUsage> {
    let error = match Arguments::try_parse() {
        Ok(arguments) => return Ok(arguments),
        Err(error) => error,
    };
    if let Some(usage) = bad_value(&error) {
        return Err(usage);
    }
    // clap would echo an escape code just as it came.
    let mut words = std::env::args_os().map(|word| word.to_string_lossy().into_owned());
    match words.find(|word| word.contains(char::is_control)) {
        Some(word) if error.use_stderr() => Err(WrongUsage(format!(
            "{} has a control character",
            quoted(&word)
        ))),
        _ => error.exit(),
    }
}

/// Runs the `uprising` program with this process's arguments.
pub fn main() -> ExitCode {
    let result = match parse_arguments() {
        Ok(arguments) => dispatch(arguments),
        Err(usage) => Err(usage.into()),
    };
    match result {
        Err(error) if !is_closed_pipe(&error) => {
            tell(format_args!("error: {error:#}"));
            ExitCode::from(if error.is::<WrongUsage>() { 2 } else { 1 })
        }
        _ => ExitCode::SUCCESS,
    }
}

/// For the window's tests, which hold its exports to those of a command.
#[cfg(all(test, feature = "window"))]
pub(crate) fn run_with(words: &[&str]) -> anyhow::Result<()> {
    dispatch(Arguments::try_parse_from(["uprising"].iter().chain(words))?)
}
