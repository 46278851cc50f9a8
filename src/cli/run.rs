//! `uprising run`: generations with no window.

use std::{
    fs::File,
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, ensure};
use serde::Serialize;

use super::{WorldArguments, WrongUsage, generations, report_seed, warn};
use crate::{
    export::{self, Target},
    formats::TEXT_LIMIT,
    history::{Recording, Sample},
    lab::{self, Outcome, Watcher},
    paint::Look,
    scenario::Scenario,
    sim::{Cells, Point, Rect, Seed, World},
    storage,
};

/// Where `--until-stable` gives up, unless `-g` says.
pub const PATIENCE: u64 = 100_000;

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
    /// Write the last board: .rle, .cells, .lif, .png, or .toml for a save
    #[arg(long, value_name = "F")]
    out: Option<PathBuf>,
    /// Stop when the world is extinct, still, periodic or steady, or at -g [default there: 100000]
    #[arg(long)]
    until_stable: bool,
    #[command(flatten)]
    world: WorldArguments,
}

#[derive(Serialize)]
struct Summary {
    generation: u64,
    population: u64,
    blue: u64,
    red: u64,
    seed: Seed,
    bounds: Option<Rect>,
    hash: String,
    #[serde(flatten)]
    ending: Option<Ending>,
}

#[derive(Serialize)]
struct Ending {
    outcome: lab::Ending,
    settled_at: Option<u64>,
    period: Option<u64>,
    displacement: Option<Point>,
}

pub fn write_summary(
    out: &mut impl Write,
    world: &World,
    outcome: Option<Outcome>,
    as_json: bool,
) -> anyhow::Result<()> {
    let (census, bounds) = (world.census(), world.bounds());
    let ending = outcome.map(|outcome| Ending {
        outcome: outcome.ending(),
        settled_at: outcome.settled_at(),
        period: outcome.period(),
        displacement: outcome.displacement(),
    });
    let (generation, population, seed, hash) = (
        world.generation(),
        census.population(),
        world.seed(),
        format!("{:016x}", world.hash()),
    );
    if as_json {
        let summary = Summary {
            generation,
            population,
            blue: census.blue,
            red: census.red,
            seed,
            bounds,
            hash,
            ending,
        };
        return Ok(writeln!(out, "{}", serde_json::to_string(&summary)?)?);
    }
    let bounds = bounds.map_or("none".to_owned(), |bounds| {
        format!(
            "{}x{} at {},{}",
            bounds.width, bounds.height, bounds.x, bounds.y
        )
    });
    writeln!(
        out,
        "generation  {generation}\npopulation  {population}\nblue        {}\nred         {}",
        census.blue, census.red
    )?;
    writeln!(
        out,
        "seed        {seed}\nbounds      {bounds}\nhash        {hash}"
    )?;
    Ok(outcome.map_or(Ok(()), |outcome| writeln!(out, "outcome     {outcome}"))?)
}

/// All of a finite world, or the bounds of an infinite one.
pub fn write_board(out: &mut impl Write, world: &World) -> anyhow::Result<()> {
    let Some(area) = world.settings().area().or_else(|| world.bounds()) else {
        return Ok(());
    };
    let fits = world.settings().area().is_some() || area.area() <= TEXT_LIMIT.into();
    ensure!(
        fits,
        "printing {}x{} cells would pass the limit of 256 MiB of text: use --out with .rle",
        area.width,
        area.height
    );
    Ok((area.y..area.bottom()).try_for_each(|y| writeln!(out, "{}", world.row_text(area, y)))?)
}

struct Stats<'a> {
    path: &'a Path,
    writer: BufWriter<File>,
}

impl<'a> Stats<'a> {
    fn create(path: &'a Path) -> anyhow::Result<Self> {
        let mut stats = Self {
            path,
            writer: BufWriter::new(
                File::create(path).with_context(|| storage::cannot_write(path))?,
            ),
        };
        stats.write(|out| writeln!(out, "{}", Sample::CSV_HEADER))?;
        Ok(stats)
    }

    fn write(
        &mut self,
        write: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>,
    ) -> anyhow::Result<()> {
        write(&mut self.writer).with_context(|| storage::cannot_write(self.path))
    }
}

pub fn main(arguments: &Arguments) -> anyhow::Result<()> {
    let target =
        |path: &Path| Target::of(path).map_err(|why| WrongUsage::of_path("--out", path, why));
    let target = arguments.out.as_deref().map(target).transpose()?;
    arguments
        .out
        .as_deref()
        .map_or(Ok(()), storage::check_folder)?;
    arguments.world.check_csv(
        "--stats",
        arguments.stats.as_deref(),
        arguments.out.as_deref(),
    )?;
    let scenario = arguments.world.scenario()?;
    if let Some(path) = arguments
        .out
        .as_deref()
        .filter(|_| scenario.level.is_some() && target == Some(Target::Save))
    {
        let why = "a save does not hold the [level] table";
        ensure!(
            !arguments.world.reads(path),
            WrongUsage::of_path(
                "--out",
                path,
                format_args!("{why}, so it must not replace the level")
            )
        );
        warn(why);
    }
    let mut replay = arguments.world.blame(scenario.recording.replay(0))?;
    let mut stats = arguments.stats.as_deref().map(Stats::create).transpose()?;
    let mut watcher = arguments.until_stable.then(Watcher::default);
    let mut series = scenario.recording.series.clone();

    let count = arguments.generations.unwrap_or(PATIENCE);
    let mut stepped = Ok(());
    for done in 0..=count {
        if let Some(stats) = &mut stats {
            stats.write(|out| writeln!(out, "{}", Sample::in_full(replay.world()).csv_row()))?;
        }
        if target == Some(Target::Save) && done.is_multiple_of(count / 400 + 1) {
            series.record(Sample::of(replay.world()));
        }
        if watcher
            .as_mut()
            .is_some_and(|watcher| watcher.observe(&replay) != Outcome::Running)
            || done == count
        {
            break;
        }
        stepped = replay.step(stats.is_some());
        if stepped.is_err() {
            break;
        }
    }
    stats.map_or(Ok(()), |mut stats| stats.write(BufWriter::flush))?;

    // A run that stops at a limit still hands over the board that it reached.
    let world = replay.world();
    if let (Some(path), Some(target)) = (&arguments.out, target) {
        let save = || Scenario {
            recording: Recording {
                series,
                ..scenario.recording.clone()
            }
            .played_to(world),
            ..scenario.clone()
        };
        export::write(target, path, world, &Look::default(), save)?
            .inspect(|warning| warn(warning));
    }
    arguments
        .world
        .blame(stepped.with_context(|| format!("at generation {}", world.generation())))?;
    let mut out = BufWriter::new(io::stdout().lock());
    if arguments.print {
        report_seed(scenario.drawn_seed);
        write_board(&mut out, world)?;
    } else {
        write_summary(
            &mut out,
            world,
            watcher.map(|watcher| watcher.outcome()),
            arguments.json,
        )?;
    }
    Ok(out.flush()?)
}
