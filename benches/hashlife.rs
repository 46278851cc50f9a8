//! Runs Golly's HashLife or Larger than Life patterns here and in `bgolly`, checks that the populations agree, and prints ratios.
//!
//! `docs/performance.md` has the method and the figures.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
    time::Instant,
};

use anyhow::{Context, Result, ensure};
use clap::{Parser, ValueEnum};

/// One has a rule table, and Golly's time for the other would dwarf the rest.
const LEFT_OUT: [&str; 2] = ["wolfram22.mc", "unlimited-novelty.mc"];

#[derive(Clone, Copy, ValueEnum)]
enum Family {
    Hashlife,
    /// Every generation is stepped, even of a board that repeats.
    LargerThanLife,
}

impl Family {
    fn folder(self) -> PathBuf {
        Path::new("/usr/share/golly/Patterns").join(match self {
            Self::Hashlife => "HashLife",
            Self::LargerThanLife => "Larger-than-Life",
        })
    }

    /// Enough that starting up counts for little.
    fn generations(self, name: &str) -> u64 {
        match self {
            Self::Hashlife => 1 << 20,
            Self::LargerThanLife if name.starts_with("R500") => 100,
            Self::LargerThanLife if name.starts_with("R100") => 1_000,
            Self::LargerThanLife => 20_000,
        }
    }

    /// Our algorithm's name, and Golly's.
    fn algorithms(self) -> [&'static str; 2] {
        match self {
            Self::Hashlife => ["auto", "HashLife"],
            Self::LargerThanLife => ["tiles", "Larger than Life"],
        }
    }
}

#[derive(Parser)]
struct Arguments {
    /// Golly's folder of these patterns [default: where Debian puts it]
    #[arg(long)]
    patterns: Option<PathBuf>,
    #[arg(long, value_enum, default_value_t = Family::Hashlife)]
    family: Family,
    /// Each time is the least of so many rounds
    #[arg(long, default_value_t = 3)]
    rounds: u32,
    /// Cargo passes this to every benchmark.
    #[arg(long, hide = true)]
    bench: bool,
}

#[derive(Clone, Copy)]
struct Run {
    seconds: f64,
    megabytes: f64,
    population: u64,
}

/// The population follows the last `label` in the output. GNU time tells the peak memory.
fn run(program: &str, flags: &[&str], file: &Path, label: &str) -> Result<Run> {
    let mut command = Command::new("time");
    command.args(["-f", "%M", program]).args(flags).arg(file);
    let start = Instant::now();
    let output = command.output().context("cannot run GNU time")?;
    let seconds = start.elapsed().as_secs_f64();
    let messages = String::from_utf8(output.stderr)?;
    ensure!(output.status.success(), "{command:?}: {messages}");
    let text = String::from_utf8(output.stdout)?.replace(',', "");
    let population = text
        .rsplit_once(label)
        .and_then(|(_, rest)| rest.split_whitespace().next());
    Ok(Run {
        seconds,
        megabytes: messages.lines().last().unwrap_or_default().parse::<f64>()? * 1024.0 / 1e6,
        population: population
            .with_context(|| format!("no population in: {text}"))?
            .parse()?,
    })
}

fn quickest(runs: Vec<Run>) -> Result<Run> {
    runs.into_iter()
        .min_by(|a, b| a.seconds.total_cmp(&b.seconds))
        .context("there must be a round")
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    let family = arguments.family;
    let folder = arguments.patterns.unwrap_or_else(|| family.folder());
    let [our_algorithm, their_algorithm] = family.algorithms();
    let mut names = Vec::new();
    for entry in fs::read_dir(&folder).context("cannot list Golly's patterns")? {
        names.push(entry?.file_name().to_string_lossy().into_owned());
    }
    names.retain(|name| {
        (name.contains(".mc") || matches!(family, Family::LargerThanLife))
            && !LEFT_OUT.contains(&name.as_str())
    });
    names.sort();
    println!(
        "| file | Uprising | Golly | speed | Uprising | Golly | memory |\n|---|---|---|---|---|---|---|"
    );
    let mut product = 1.0;
    for name in &names {
        let file = folder.join(name);
        let generations = &family.generations(name).to_string();
        let mut ours = Vec::new();
        let mut theirs = Vec::new();
        for _ in 0..arguments.rounds {
            ours.push(run(
                env!("CARGO_BIN_EXE_uprising"),
                &[
                    "run",
                    "--threads",
                    "1",
                    "--algorithm",
                    our_algorithm,
                    "-g",
                    generations,
                ],
                &file,
                "population",
            )?);
            theirs.push(run(
                "bgolly",
                &["-a", their_algorithm, "-m", generations, "-i", generations],
                &file,
                ":",
            )?);
        }
        let ours = quickest(ours)?;
        let theirs = quickest(theirs)?;
        ensure!(
            ours.population == theirs.population,
            "{name}: the populations differ"
        );
        let speed = theirs.seconds / ours.seconds;
        product *= speed;
        println!(
            "| {name} | {:.2} s | {:.2} s | {speed:.1}x | {:.0} MB | {:.0} MB | {:.2}x |",
            ours.seconds,
            theirs.seconds,
            ours.megabytes,
            theirs.megabytes,
            ours.megabytes / theirs.megabytes
        );
    }
    println!(
        "\nGeometric mean of the speeds: {:.2}x",
        product.powf(1.0 / names.len() as f64)
    );
    Ok(())
}
