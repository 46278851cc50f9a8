//! `uprising run`: generations with no window.

use std::{
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, anyhow, ensure};
use serde::Serialize;

use super::{WorldArguments, WrongUsage, generations, interrupt, report_seed, warn};
use crate::{
    export::{self, Target},
    formats::TEXT_LIMIT,
    history::{Sample, Series},
    lab::{self, Outcome, Watcher},
    paint::Look,
    platform::files::{self, Stream},
    sim::{Cells, Point, Rect, Seed, Tally, World},
};

/// Where `--until-stable` gives up, unless `-g` says.
pub const GENERATIONS_UNTIL_STABLE: u64 = 100_000;
/// About so many counts go into a save, for its chart.
const SAMPLES_SAVED: u64 = 400;

#[derive(clap::Args)]
pub struct Arguments {
    /// How many generations to run, from the one that the file holds; 0 converts a file
    #[arg(short, long, value_name = "N", allow_negative_numbers = true, value_parser = generations, required_unless_present = "until_stable")]
    generations: Option<u64>,
    /// Print the summary as one JSON object
    #[arg(long, conflicts_with = "print")]
    json: bool,
    /// Print the board instead of the summary, in . B and R
    #[arg(long)]
    print: bool,
    /// Write a row of counts for each generation
    #[arg(long, value_name = "F.csv")]
    stats: Option<PathBuf>,
    /// Write the last board: .rle, .mc, .cells, .lif, .png, or .toml for a save
    #[arg(long, value_name = "F")]
    out: Option<PathBuf>,
    /// Stop when the world is extinct, still, periodic or steady, or at -g [default there: 100000]
    #[arg(long)]
    until_stable: bool,
    #[command(flatten)]
    world: WorldArguments,
}

#[derive(Serialize)]
struct JsonSummary {
    generation: u64,
    population: u64,
    blue: u64,
    red: u64,
    seed: Seed,
    bounds: Option<Rect>,
    hash: Option<String>,
    #[serde(flatten)]
    ending: Option<JsonOutcome>,
}

#[derive(Serialize)]
struct JsonOutcome {
    outcome: lab::Ending,
    settled_at: Option<u64>,
    period: Option<u64>,
    displacement: Option<Point>,
}

/// The hash is defined on every tile, so a vast board has none.
fn hash_text(world: &World) -> Option<String> {
    (!world.is_vast()).then(|| format!("{:016x}", world.hash()))
}

fn write_json(out: &mut impl Write, world: &World, outcome: Option<Outcome>) -> anyhow::Result<()> {
    let census = world.census();
    let summary = JsonSummary {
        generation: world.generation(),
        population: census.population(),
        blue: census.blue,
        red: census.red,
        seed: world.seed(),
        bounds: world.bounds(),
        hash: hash_text(world),
        ending: outcome.map(|outcome| JsonOutcome {
            outcome: outcome.ending(),
            settled_at: outcome.settled_at(),
            period: outcome.period(),
            displacement: outcome.displacement(),
        }),
    };
    writeln!(out, "{}", serde_json::to_string(&summary)?)?;
    Ok(())
}

fn write_summary(out: &mut impl Write, world: &World, outcome: Option<Outcome>) -> io::Result<()> {
    let census = world.census();
    let bounds = match world.bounds() {
        Some(area) => format!("{}x{} at {},{}", area.width, area.height, area.x, area.y),
        None => "none".to_owned(),
    };
    writeln!(out, "generation  {}", world.generation())?;
    writeln!(out, "population  {}", census.population())?;
    writeln!(out, "blue        {}", census.blue)?;
    writeln!(out, "red         {}", census.red)?;
    writeln!(out, "seed        {}", world.seed())?;
    writeln!(out, "bounds      {bounds}")?;
    writeln!(
        out,
        "hash        {}",
        hash_text(world).as_deref().unwrap_or("null")
    )?;
    if let Some(outcome) = outcome {
        writeln!(out, "outcome     {outcome}")?;
    }
    Ok(())
}

/// All of a finite world, or the bounds of an infinite one.
pub fn write_board(out: &mut impl Write, world: &World) -> anyhow::Result<()> {
    let Some(area) = world.settings().area().or_else(|| world.bounds()) else {
        return Ok(());
    };
    let fits = world.settings().area().is_some() || area.area() <= TEXT_LIMIT.into();
    ensure!(
        fits,
        "printing {}x{} cells would pass the limit of 256 MiB of text: use --out with .{}",
        area.width,
        area.height,
        if world.is_vast() { "mc" } else { "rle" }
    );
    for y in area.y..area.bottom() {
        writeln!(out, "{}", world.row_text(area, y))?;
    }
    Ok(())
}

struct Stats<'a> {
    path: &'a Path,
    writer: BufWriter<Stream>,
}

impl<'a> Stats<'a> {
    fn create(path: &'a Path) -> anyhow::Result<Self> {
        let header = format!("{}\n", Sample::CSV_HEADER);
        let writer = BufWriter::new(Stream::create(path, header.as_bytes())?);
        Ok(Self { path, writer })
    }

    fn add(&mut self, world: &World) -> anyhow::Result<()> {
        writeln!(self.writer, "{}", Sample::in_full(world).csv_row())
            .with_context(|| files::cannot_write(self.path))
    }

    fn finish(mut self) -> anyhow::Result<()> {
        self.writer
            .flush()
            .with_context(|| files::cannot_write(self.path))
    }
}

/// Where the last board goes.
#[derive(Clone, Copy)]
struct Out<'a> {
    path: &'a Path,
    target: Target,
}

impl Arguments {
    /// Finds what is wrong with the outputs before any work is done.
    fn check_outputs(&self) -> anyhow::Result<Option<Out<'_>>> {
        if let Some(path) = &self.stats {
            self.world
                .check_apart("--stats", path, self.out.as_deref())?;
        }
        let Some(path) = self.out.as_deref() else {
            return Ok(None);
        };
        let target = Target::of(path).map_err(|why| WrongUsage::of_path("--out", path, why))?;
        files::check_writable(path)?;
        Ok(Some(Out { path, target }))
    }

    fn check_level(&self, out: Out<'_>) -> Result<(), WrongUsage> {
        if self.world.reads(out.path) {
            let why = "a save does not hold the [level] table, so it must not replace the level";
            return Err(WrongUsage::of_path("--out", out.path, why));
        }
        if out.target == Target::Save {
            warn("a save does not hold the [level] table");
        }
        Ok(())
    }
}

pub fn main(arguments: &Arguments) -> anyhow::Result<()> {
    let out = arguments.check_outputs()?;
    let mut scenario = arguments.world.scenario()?;
    if let Some(out) = out
        && scenario.level.is_some()
    {
        arguments.check_level(out)?;
    }
    let mut replay = arguments.world.blame(scenario.recording.replay(0))?;
    if arguments.until_stable {
        arguments
            .world
            .blame(replay.world().check_not_vast("--until-stable"))?;
    }
    let is_interrupted = interrupt::catch();
    let mut stats = arguments.stats.as_deref().map(Stats::create).transpose()?;
    let mut watcher = arguments.until_stable.then(Watcher::default);
    let is_saved = out.is_some_and(|out| out.target == Target::Save);

    let count = arguments.generations.unwrap_or(GENERATIONS_UNTIL_STABLE);
    let tally = if stats.is_some() {
        Tally::Count
    } else {
        Tally::Skip
    };
    let first = replay.world().generation();
    let spacing = Series::spacing(replay.world(), count, SAMPLES_SAVED);
    let mut stepped = Ok(());
    loop {
        let done = replay.world().generation() - first;
        if let Some(stats) = &mut stats {
            stats.add(replay.world())?;
            if out.is_none() && !stats.writer.get_ref().has_reader() {
                return Ok(());
            }
        }
        if is_saved && done.is_multiple_of(spacing) {
            scenario.recording.series.record(Sample::of(replay.world()));
        }
        let has_settled = watcher
            .as_mut()
            .is_some_and(|watcher| watcher.observe(&replay) != Outcome::Running);
        if has_settled || done == count {
            break;
        }
        if is_interrupted() {
            let generation = replay.world().generation();
            let kept = out.map(|out| format!("; {} holds it", out.path.display()));
            stepped = Err(anyhow!(
                "interrupted at generation {generation}{}",
                kept.unwrap_or_default()
            ));
            break;
        }
        let result = if stats.is_some() || watcher.is_some() {
            replay.step(tally)
        } else {
            let next_stop = if is_saved {
                (done + 1).next_multiple_of(spacing).min(count)
            } else {
                count
            };
            replay.advance(first + next_stop, &mut || !is_interrupted())
        };
        if let Err(error) = result {
            let place = format!("at generation {}", replay.world().generation());
            stepped = arguments.world.blame(Err(error).context(place));
            break;
        }
    }

    // A run that is interrupted, or stops at a limit, still hands over the board that it reached.
    let world = replay.world();
    let drawn_seed = scenario.drawn_seed;
    let flushed = match stats {
        Some(stats) => stats.finish(),
        None => Ok(()),
    };
    if let Some(Out { path, target }) = out {
        for warning in export::write(target, path, world, scenario, &Look::flat())? {
            warn(warning);
        }
    }
    flushed?;
    stepped?;
    let mut stdout = BufWriter::new(io::stdout().lock());
    let outcome = watcher.map(|watcher| watcher.outcome());
    if arguments.print {
        report_seed(drawn_seed);
        write_board(&mut stdout, world)?;
    } else if arguments.json {
        write_json(&mut stdout, world, outcome)?;
    } else {
        write_summary(&mut stdout, world, outcome)?;
    }
    Ok(stdout.flush()?)
}
