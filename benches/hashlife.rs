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

/// A Larger than Life pattern runs for so long in Golly, so that starting up counts for little.
const LEAST_SECONDS: f64 = 0.5;

#[derive(Clone, Copy, ValueEnum)]
enum Family {
    Hashlife,
    LargerThanLife,
}

impl Family {
    fn folder(self) -> PathBuf {
        Path::new("/usr/share/golly/Patterns").join(match self {
            Self::Hashlife => "HashLife",
            Self::LargerThanLife => "Larger-than-Life",
        })
    }

    fn generations(self, file: &Path) -> Result<u64> {
        let mut generations = match self {
            Self::Hashlife => return Ok(1 << 20),
            Self::LargerThanLife => 25,
        };
        while self.run_golly(file, generations)?.seconds < LEAST_SECONDS {
            generations *= 2;
        }
        Ok(generations)
    }

    fn run_golly(self, file: &Path, generations: u64) -> Result<Run> {
        let algorithm = self.gollys_algorithm();
        let generations = &generations.to_string();
        let flags = ["-a", algorithm, "-m", generations, "-i", generations];
        run("bgolly", &flags, file, ":")
    }

    fn gollys_algorithm(self) -> &'static str {
        match self {
            Self::Hashlife => "HashLife",
            Self::LargerThanLife => "Larger than Life",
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
    /// Handed to `uprising run`. With `tiles`, every generation is stepped, even of a board that repeats
    #[arg(long, default_value = "auto")]
    algorithm: String,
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
        let generations = family.generations(&file)?;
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
                    &arguments.algorithm,
                    "-g",
                    &generations.to_string(),
                ],
                &file,
                "population",
            )?);
            theirs.push(family.run_golly(&file, generations)?);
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
