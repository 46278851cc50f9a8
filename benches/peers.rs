//! Runs this program and its peers side by side, checks that they agree, and prints ratios.
//!
//! `docs/performance.md` has the method and the figures.

use std::{
    cell::RefCell,
    collections::HashMap,
    fs,
    path::{Path, PathBuf},
    process::{Command, Stdio},
    thread,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};
use clap::Parser;

const UPRISING: &str = env!("CARGO_BIN_EXE_uprising");
const TORUS: &str = "--size 4096x4096 --edges wrap --density 0.5";
const TORUS_CELLS: f64 = 4096.0 * 4096.0;
const ARTICLE_CELLS: f64 = 70.0 * 70.0;

#[derive(Parser)]
struct Arguments {
    /// Golly's command-line program
    #[arg(long, default_value = "bgolly")]
    bgolly: PathBuf,
    /// The `lifealgo` program of rokicki/lifealg, with its `avx23` algorithm
    #[arg(long)]
    lifealg: Option<PathBuf>,
    /// A program that runs the article's world a byte a cell
    #[arg(long)]
    baseline: Option<PathBuf>,
    /// Each time is the least of so many rounds
    #[arg(long, default_value_t = 8)]
    rounds: u32,
    /// Cargo passes this to every benchmark.
    #[arg(long, hide = true)]
    bench: bool,
}

struct Bench {
    folder: tempfile::TempDir,
    /// The quickest run so far of each command.
    best: RefCell<HashMap<String, Timed>>,
}

#[derive(Clone)]
struct Timed {
    seconds: f64,
    output: String,
}

/// The number that follows the last `words` in `output`.
fn number_after(output: &str, words: &str) -> Result<f64> {
    let word = output
        .rsplit_once(words)
        .and_then(|(_, rest)| rest.split_whitespace().next());
    word.and_then(|word| word.replace(',', "").parse().ok())
        .with_context(|| format!("no '{words}' in: {output}"))
}

impl Timed {
    fn number_after(&self, words: &str) -> Result<f64> {
        number_after(&self.output, words)
    }
}

impl Bench {
    fn command(&self, program: impl AsRef<Path>, arguments: &str) -> Command {
        let program = program.as_ref();
        let mut command = Command::new(fs::canonicalize(program).unwrap_or(program.to_owned()));
        command
            .current_dir(&self.folder)
            .args(arguments.split_whitespace());
        command
    }

    fn once(&self, program: impl AsRef<Path>, arguments: &str) -> Result<Timed> {
        let mut command = self.command(program, arguments);
        let start = Instant::now();
        let output = command
            .output()
            .with_context(|| format!("cannot run {command:?}"))?;
        ensure!(
            output.status.success(),
            "{command:?}: {}: {}",
            output.status,
            String::from_utf8_lossy(&output.stderr)
        );
        Ok(Timed {
            seconds: start.elapsed().as_secs_f64(),
            output: String::from_utf8(output.stdout)?,
        })
    }

    fn best(&self, program: impl AsRef<Path>, arguments: &str) -> Result<Timed> {
        let timed = self.once(&program, arguments)?;
        let mut best = self.best.borrow_mut();
        let best = best
            .entry(format!("{} {arguments}", program.as_ref().display()))
            .or_insert(timed.clone());
        best.seconds = best.seconds.min(timed.seconds);
        Ok(best.clone())
    }

    /// The time that the generations take, without that of starting up. `{}` in `arguments` stands for their number.
    fn stepping(
        &self,
        program: impl AsRef<Path>,
        arguments: &str,
        generations: u64,
    ) -> Result<Timed> {
        let run = |count: u64| self.best(&program, &arguments.replace("{}", &count.to_string()));
        let start = run(1)?;
        let whole = run(generations + 1)?;
        Ok(Timed {
            seconds: whole.seconds - start.seconds,
            ..whole
        })
    }

    fn ours(&self, world: &str, generations: u64, threads: u32) -> Result<Timed> {
        self.stepping(
            UPRISING,
            &format!("run {world} --seed 1 --algorithm tiles --threads {threads} -g {{}}"),
            generations,
        )
    }

    /// Cells a second, on one thread.
    fn rate(&self, world: &str, cells: f64, generations: u64) -> Result<f64> {
        Ok(cells * generations as f64 / self.ours(world, generations, 1)?.seconds)
    }

    /// Only Linux tells a process's peak memory this way.
    fn peak_bytes(&self, world: &str) -> Result<Option<f64>> {
        let mut child = self
            .command(UPRISING, &format!("run {world} --seed 1 -g 20"))
            .stdout(Stdio::null())
            .spawn()?;
        let mut peak = None;
        while child.try_wait()?.is_none() {
            let output =
                fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
            if let Ok(kib) = number_after(&output, "VmHWM:") {
                peak = Some(kib);
            }
            thread::sleep(Duration::from_millis(5));
        }
        Ok(peak.map(|kib| kib * 1024.0))
    }
}

fn row(work: &str, ours: String, against: &str, ratio: Option<f64>) -> String {
    let ratio = ratio.map_or("not given".to_owned(), |ratio| format!("{ratio:.2}x"));
    format!("| {work} | {ours} | {against} | {ratio} |\n")
}

fn giga(rate: f64) -> String {
    format!("{:.1} G cells/s", rate / 1e9)
}

fn agree(work: &str, ours: &Timed, theirs: f64) -> Result<()> {
    let ours = ours.number_after("population")?;
    ensure!(
        ours == theirs,
        "{work}: the populations differ: {ours} here, {theirs} in the peer"
    );
    Ok(())
}

fn lifealg_rate(bench: &Bench, lifealg: &Path) -> Result<f64> {
    // It has no torus, so agreement is checked on a soup that cannot reach its edges.
    bench.once(UPRISING, "run --preset conway --seed 1 -g 0 --out soup.rle")?;
    let theirs = bench
        .once(lifealg, "-w 4096 -h 4096 -f soup.rle -i 500 -m 500 avx23")?
        .number_after("Final pop is")?;
    agree(
        "lifealg",
        &bench.once(UPRISING, "run soup.rle -g 500")?,
        theirs,
    )?;
    Ok(TORUS_CELLS * 2000.0
        / bench
            .stepping(lifealg, "-w 4096 -h 4096 -r -i {} -m 1 avx23", 2000)?
            .seconds)
}

fn baseline_rate(bench: &Bench, baseline: &Path) -> Result<f64> {
    let theirs = bench.best(baseline, "0.3 10 0 500 100")?;
    let sweep = bench.once(UPRISING, "sweep --repeats 100 -g 500 --seed 1")?;
    let ours = sweep.number_after("\n 100 ")?;
    let mean = theirs.number_after("mean population")?;
    // Their draws differ. Runs spread by 145, so two means of 100 differ by 21, and this is four times that.
    ensure!(
        (ours - mean).abs() < 82.0,
        "the mean populations differ: {ours} here, {mean} in the baseline"
    );
    Ok(ARTICLE_CELLS * 500.0 * 100.0 / theirs.seconds)
}

/// Runs everything once more, and gives the table of the best times so far.
fn round(bench: &Bench, arguments: &Arguments) -> Result<String> {
    let Arguments {
        bgolly,
        lifealg,
        baseline,
        ..
    } = arguments;
    let mut table = "| work | Uprising | against | ratio |\n|---|---|---|---|\n".to_owned();
    let peer = lifealg
        .as_ref()
        .map(|lifealg| lifealg_rate(bench, lifealg))
        .transpose()?;
    let conway = bench.rate(&format!("--preset conway {TORUS}"), TORUS_CELLS, 2000)?;
    table += &row(
        "B3/S23, 4096x4096",
        giga(conway),
        "lifealg `avx23`",
        peer.map(|peer| conway / peer),
    );
    for (work, flags) in [
        ("B36/S23", "--preset conway --rule B36/S23"),
        ("B35678/S5678", "--preset conway --rule B35678/S5678"),
        ("B2/S34H", "--preset conway --rule B2/S34H"),
        ("`immigration`", "--preset immigration"),
    ] {
        let rate = bench.rate(&format!("{flags} {TORUS}"), TORUS_CELLS, 2000)?;
        table += &row(
            &format!("{work}, 4096x4096"),
            giga(rate),
            "our B3/S23",
            Some(rate / conway),
        );
    }
    // Long enough to dwarf the time to start up, which varies much on so large a board.
    let vast = bench.rate(
        "--preset conway --size 16384x16384 --edges wrap",
        16.0 * TORUS_CELLS,
        1000,
    )?;
    table += &row(
        "B3/S23, 16384x16384",
        giga(vast),
        "our 4096x4096",
        Some(vast / conway),
    );

    let peer = baseline
        .as_ref()
        .map(|baseline| baseline_rate(bench, baseline))
        .transpose()?;
    let large = bench.rate(TORUS, TORUS_CELLS, 500)?;
    let small = bench.rate("", ARTICLE_CELLS, 500_000)?;
    table += &row(
        "`article`, 4096x4096",
        giga(large),
        "a byte a cell",
        peer.map(|peer| large / peer),
    );
    table += &row(
        "`article`, 70x70",
        giga(small),
        "a byte a cell",
        peer.map(|peer| small / peer),
    );
    let two = TORUS_CELLS * 500.0 / bench.ours(TORUS, 500, 2)?.seconds;
    table += &row(
        "`article`, 4096x4096, two threads",
        giga(two),
        "one thread",
        Some(two / large),
    );
    let sweep = "sweep --vary polarization=0:0.5:0.025 --repeats 100 -g 500 --seed 1 --threads";
    let one = bench.best(UPRISING, &format!("{sweep} 1"))?;
    let two = bench.best(UPRISING, &format!("{sweep} 2"))?;
    let work = "a sweep of 2,100 runs, two threads";
    table += &row(
        work,
        format!("{:.2} s", two.seconds),
        "one thread",
        Some(one.seconds / two.seconds),
    );

    for (pattern, generations) in [("gosper-glider-gun", 50_000), ("acorn", 100_000)] {
        bench.once(
            UPRISING,
            &format!("run --pattern {pattern} -g 0 --out pattern.rle"),
        )?;
        let ours = bench.ours("pattern.rle", generations, 1)?;
        let theirs = bench.stepping(bgolly, "-a QuickLife -m {} -i {} pattern.rle", generations)?;
        agree(pattern, &ours, theirs.number_after(":")?)?;
        let work = format!("`{pattern}` to {generations}, on the plane");
        table += &row(
            &work,
            format!("{:.3} s", ours.seconds),
            "`bgolly` QuickLife",
            Some(theirs.seconds / ours.seconds),
        );
    }
    // Neither rule lets a soup come to rest.
    for (rule, algorithm, generations) in [
        ("B3-jn5ek7e/S2n34anqwyz5-jr67", "QuickLife", 1000),
        ("345/2/4", "Generations", 100),
    ] {
        let soup = format!(
            "--preset conway --rule {rule} --size 1024x1024 --edges wrap --density 0.3 --seed 1"
        );
        let [torus, plane] = ["torus", "plane"].map(|grid| format!("{algorithm}-{grid}.rle"));
        bench.once(UPRISING, &format!("run {soup} -g 0 --out {torus}"))?;
        bench.once(
            UPRISING,
            &format!("run {torus} --edges infinite -g 0 --out {plane}"),
        )?;
        for (file, grid) in [(torus, "a torus"), (plane, "the plane")] {
            let ours = bench.ours(&file, generations, 1)?;
            let theirs = bench.stepping(
                bgolly,
                &format!("-a {algorithm} -m {{}} -i {{}} {file}"),
                generations,
            )?;
            agree(rule, &ours, theirs.number_after(":")?)?;
            table += &row(
                &format!("{rule}, a 1024x1024 soup on {grid}, to {generations}"),
                format!("{:.3} s", ours.seconds),
                &format!("`bgolly` {algorithm}"),
                Some(theirs.seconds / ours.seconds),
            );
        }
    }
    Ok(table)
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    let bench = Bench {
        folder: tempfile::tempdir()?,
        best: RefCell::default(),
    };
    // Whole rounds, not repeats of one command, so that a slow spell of the machine cannot fall on one side of a ratio.
    for done in 1..arguments.rounds {
        round(&bench, &arguments)?;
        eprintln!("round {done} of {}", arguments.rounds);
    }
    print!("{}", round(&bench, &arguments)?);
    if let Some(bytes) = bench.peak_bytes("--size 16384x16384 --density 0.5")? {
        println!(
            "\nPeak memory of `article` at 16384x16384: {:.2} bytes a cell.",
            bytes / (16.0 * TORUS_CELLS)
        );
    }
    Ok(())
}
