//! `uprising sweep`: an experiment.

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, ensure};

use super::{
    WorldArguments, WrongUsage, generations, interrupt, link::Given, progress_bar,
    run::GENERATIONS_UNTIL_STABLE, tell, warn,
};
use crate::{
    formats,
    jobs::{Control, block_on},
    lab::{
        Axis, Ending, Experiment, Finding, Question, Row, Summary, Sweep, answer,
        plot::Plot,
        table::{self, SeedOrigin},
    },
    link::Document,
    platform::files::{self, Stream},
    scenario::Source,
    sim::{Seed, whole_number},
};

const GENERATIONS: u64 = 500;

#[derive(clap::Args)]
pub struct Arguments {
    /// One of the Lab's questions, which gives the world, the range and the measure. Other flags beat it. Names: dies-out,
    /// settles, who-wins, revolution-size, walls
    #[arg(long, value_name = "NAME", value_parser = Question::find)]
    question: Option<&'static Question>,
    /// A setting and its values; repeat it for several. Names: polarization, strength, density, size, edges, rule,
    /// reach, persuasion, tie, unpersuaded, even-birth, preset, pattern
    #[arg(long, value_name = "NAME=FROM:TO:STEP|NAME=A,B,C")]
    vary: Vec<Axis>,
    /// Runs at each point. The first has the seed, and each further one adds 1 [default: 1]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = |text: &str| whole_number(text, 1..=10_000_000u64))]
    repeats: Option<u64>,
    /// Generations in each run [default: 500; with --until-stable, 100000]
    #[arg(short, long, value_name = "N", allow_negative_numbers = true, value_parser = generations)]
    generations: Option<u64>,
    /// End a run when it is extinct, still, periodic or steady
    #[arg(long)]
    until_stable: bool,
    /// Write a row for each run
    #[arg(long, value_name = "F.csv")]
    out: Option<PathBuf>,
    /// Keep the rows that --out already holds, and go on after them
    #[arg(long, requires = "out")]
    resume: bool,
    /// Draw a curve for one varied setting, or a heat map for two
    #[arg(long, value_name = "F.png|F.svg")]
    plot: Option<PathBuf>,
    /// What to plot: population, blue, red, blue-share, extinct, settled or settled-at [default: population]
    #[arg(long, value_name = "NAME")]
    measure: Option<Finding>,
    #[command(flatten)]
    world: WorldArguments,
}

fn earlier_rows(
    sweep: &mut Sweep,
    path: &Path,
    seed_origin: SeedOrigin,
) -> anyhow::Result<Vec<Row>> {
    match fs::read(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Vec::new()),
        bytes => table::resume(sweep, &formats::decode(bytes?)?, seed_origin),
    }
}

/// Begins the file with its header and `rows`, and opens it for more.
fn open_rows(sweep: &Sweep, rows: &[Row], path: &Path) -> anyhow::Result<csv::Writer<Stream>> {
    let mut start = Vec::new();
    table::write_all(sweep, rows, &mut start)?;
    Ok(csv::Writer::from_writer(Stream::create(path, &start)?))
}

fn write_table(
    out: &mut impl Write,
    sweep: &Sweep,
    points: &[Summary],
    measure: Finding,
) -> io::Result<()> {
    let mut findings = vec![Finding::Population, Finding::BlueShare];
    if sweep.until_stable {
        findings.push(Finding::SettledAt);
    }
    if !findings.contains(&measure) && measure != Finding::Extinct {
        findings.push(measure);
    }
    let names = sweep
        .axes
        .iter()
        .map(|axis| axis.varied.word())
        .chain(["runs"]);
    let names = names
        .chain(findings.iter().map(|finding| finding.word()))
        .chain(Ending::ALL.iter().map(|ending| ending.word()));
    let mut lines: Vec<Vec<String>> = vec![names.map(str::to_owned).collect()];
    for (point, summary) in points
        .iter()
        .enumerate()
        .filter(|(_, summary)| summary.runs > 0)
    {
        let values = sweep
            .values_at(point)
            .into_iter()
            .map(str::to_owned)
            .chain([summary.runs.to_string()]);
        let means = findings.iter().map(|&finding| {
            summary
                .estimate(finding)
                .map_or("-".to_owned(), |mean| mean.text(finding))
        });
        let shares = Ending::ALL
            .iter()
            .map(|&ending| format!("{:.0}%", 100.0 * summary.share(ending)));
        lines.push(values.chain(means).chain(shares).collect());
    }
    let width = |column: usize| {
        lines
            .iter()
            .map(|line| line[column].chars().count())
            .max()
            .unwrap_or(0)
    };
    let widths: Vec<_> = (0..lines[0].len()).map(width).collect();
    lines.iter().try_for_each(|line| {
        let cells: Vec<_> = line
            .iter()
            .zip(&widths)
            .map(|(cell, &width)| format!("{cell:>width$}"))
            .collect();
        writeln!(out, "{}", cells.join("  "))
    })
}

/// A sweep, and what is to be told of it.
struct Plan {
    sweep: Sweep,
    measure: Finding,
    given_seed: Option<Seed>,
    /// There is one where a question or a link was given.
    question: Option<String>,
}

impl Arguments {
    /// The flags, over a question or a shared sweep if there is one.
    fn plan(&self) -> anyhow::Result<Plan> {
        let world = &self.world;
        let (source, shared) = match world.open_any()? {
            Given::Document(Document::Experiment(shared)) => (Source::Nothing, Some(shared)),
            given => (world.blame(given.into_world())?.source, None),
        };
        let experiment = shared
            .as_deref()
            .or(self.question.map(|question| &question.sweep));
        let asked = world.blame(experiment.map(Experiment::sweep).transpose())?;
        let recipe = world.recipe()?;
        let source = match (source, &asked) {
            (Source::Nothing, Some(asked)) => asked.source.clone(),
            (source, _) => source,
        };
        let mut axes = self.vary.clone();
        if let (true, Some(asked)) = (axes.is_empty(), &asked) {
            axes = asked.axes.clone();
            axes.retain(|axis| !axis.varied.is_set_by(&recipe));
        }
        let given_seed = recipe
            .seed
            .or(shared.as_ref().map(|shared| shared.seed))
            .or(source.seed());
        let usual_generations = match &asked {
            Some(asked) => asked.generations,
            None if self.until_stable => GENERATIONS_UNTIL_STABLE,
            None => GENERATIONS,
        };
        let measure = self
            .measure
            .or(experiment.map(|asked| asked.measure))
            .unwrap_or_default();
        let is_as_asked = asked.as_ref().is_some_and(|asked| asked.axes == axes);
        Ok(Plan {
            question: experiment
                .filter(|_| is_as_asked)
                .map(|asked| asked.question_for(measure)),
            sweep: Sweep {
                source,
                recipe,
                axes,
                repeats: self
                    .repeats
                    .or(asked.map(|asked| asked.repeats))
                    .unwrap_or(1),
                seed: given_seed.unwrap_or_else(Seed::random),
                generations: self.generations.unwrap_or(usual_generations),
                until_stable: self.until_stable,
            },
            measure,
            given_seed,
        })
    }
}

pub fn main(arguments: &Arguments) -> anyhow::Result<()> {
    let world = &arguments.world;
    if let Some(path) = &arguments.plot {
        Plot::check_name(path).map_err(|why| WrongUsage::of_path("--plot", path, why))?;
        world.check_apart("--plot", path, None)?;
    }
    if let Some(path) = &arguments.out {
        world.check_apart("--out", path, arguments.plot.as_deref())?;
    }
    let Plan {
        mut sweep,
        measure,
        given_seed,
        question,
    } = arguments.plan()?;
    if let Some(path) = &arguments.plot {
        ensure!(
            (1..=2).contains(&sweep.axes.len()),
            WrongUsage("--plot needs one or two of --vary".to_owned())
        );
        files::check_writable(path)?;
    }
    sweep
        .check()
        .map_err(|why| WrongUsage(format!("{why:#}")))?
        .iter()
        .for_each(warn);
    let seed_origin = if given_seed.is_some() {
        SeedOrigin::Given
    } else {
        SeedOrigin::Drawn
    };
    let earlier = match &arguments.out {
        Some(path) if arguments.resume && !files::is_special(path) => {
            earlier_rows(&mut sweep, path, seed_origin)
                .with_context(|| format!("cannot resume {}", path.display()))?
        }
        _ => Vec::new(),
    };
    if given_seed.is_none() {
        tell(format_args!("seed {}", sweep.seed));
    }
    let open = |path| anyhow::Ok((path, open_rows(&sweep, &earlier, path)?));
    let mut out = arguments.out.as_deref().map(open).transpose()?;
    let mut points = vec![Summary::default(); sweep.points() as usize];
    for row in &earlier {
        points[row.point].add(row);
    }

    let bar = progress_bar(sweep.runs(), "runs");
    let control = Control::until(interrupt::catch());
    bar.set_position(earlier.len() as u64);
    let take = |row: Row| {
        if let Some((path, out)) = &mut out {
            table::write_row(&sweep, &row, out)?;
            out.flush().with_context(|| files::cannot_write(path))?;
            if !out.get_ref().has_reader() && arguments.plot.is_none() {
                return Err(io::Error::from(io::ErrorKind::BrokenPipe).into());
            }
        }
        points[row.point].add(&row);
        bar.inc(1);
        Ok(())
    };
    block_on(sweep.run(
        earlier.len() as u64,
        rayon::current_num_threads(),
        &control,
        take,
    ))?;
    drop(bar);

    if let Some(path) = &arguments.plot {
        Plot::Sweep {
            sweep: &sweep,
            points: &points,
            finding: measure,
        }
        .write(path)?;
    }
    write_table(&mut io::stdout().lock(), &sweep, &points, measure)?;
    if let Some(question) = question
        && let Some(answer) = answer(&sweep, &points, measure)
    {
        tell(format_args!("{question}\n{answer}"));
    }
    let done: u64 = points.iter().map(|point| point.runs).sum();
    let advice = if out.is_some() {
        "; go on with --resume"
    } else {
        ""
    };
    ensure!(
        done == sweep.runs(),
        "interrupted after {done} of {} runs{advice}",
        sweep.runs()
    );
    Ok(())
}
