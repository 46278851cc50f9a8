//! Exports clips, has ffmpeg's libx264 encode the same frames, and prints time, size, likeness and memory.
//!
//! `docs/performance.md` has the method and the figures.

use std::{fs, path::Path, process::Command};

use anyhow::{Context, Result, ensure};

const UPRISING: &str = env!("CARGO_BIN_EXE_uprising");
const WORLDS: [&str; 2] = ["--seed 1", "--world islands --seed 1"];
const CLIP_SECONDS: f64 = 10.0;
const ROUNDS: usize = 3;

struct Run {
    seconds: f64,
    peak_megabytes: f64,
    messages: String,
}

/// Under GNU `time`, which knows the peak memory.
fn run(folder: &Path, program: &str, arguments: &str) -> Result<Run> {
    let output = Command::new("time")
        .current_dir(folder)
        .args(["--format", "%e %M", "--output", "usage", program])
        .args(arguments.split_whitespace())
        .output()
        .context("cannot run GNU time")?;
    let messages = String::from_utf8(output.stderr)?;
    ensure!(output.status.success(), "{program} {arguments}: {messages}");
    let usage = fs::read_to_string(folder.join("usage"))?;
    let (seconds, kibibytes) = usage.trim().split_once(' ').context("no usage")?;
    Ok(Run {
        seconds: seconds.parse()?,
        peak_megabytes: kibibytes.parse::<f64>()? * 1024.0 / 1e6,
        messages,
    })
}

fn quickest(folder: &Path, program: &str, arguments: &str) -> Result<f64> {
    (0..ROUNDS).try_fold(f64::INFINITY, |least, _| {
        Ok(least.min(run(folder, program, arguments)?.seconds))
    })
}

struct Encoded {
    seconds: f64,
    megabytes: f64,
    ssim: f64,
}

impl Encoded {
    /// The command writes `clip.mp4`, which is judged against `frames.y4m`.
    fn by(folder: &Path, program: &str, arguments: &str) -> Result<Self> {
        let seconds = quickest(folder, program, arguments)?;
        // By number: the two files count time differently.
        let paired = "[0]settb=1/30,setpts=N[a];[1]settb=1/30,setpts=N[b];[a][b]ssim";
        let arguments = format!("-i clip.mp4 -i frames.y4m -lavfi {paired} -f null -");
        let messages = run(folder, "ffmpeg", &arguments)?.messages;
        let ssim = messages
            .rsplit_once("All:")
            .and_then(|(_, rest)| rest.split_whitespace().next())
            .context("ffmpeg gave no SSIM")?;
        Ok(Self {
            seconds,
            megabytes: fs::metadata(folder.join("clip.mp4"))?.len() as f64 / 1e6,
            ssim: ssim.parse()?,
        })
    }

    fn print(&self, name: &str, ours: &Self) {
        println!(
            "| {name} | {:.1} s, {:.2}x | {:.1} MB, {:.2}x | {:.4} |",
            self.seconds,
            self.seconds / ours.seconds,
            self.megabytes,
            self.megabytes / ours.megabytes,
            self.ssim
        );
    }
}

fn beside_x264(world: &str) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let folder = folder.path();
    let record = format!("record {world} --from 100 -g 100 --speed 10");
    run(folder, UPRISING, &format!("{record} --out frames/"))?;
    let convert = "-framerate 30 -pattern_type glob -i frames/*.png \
                   -vf scale=out_color_matrix=bt709:flags=area -pix_fmt yuv420p frames.y4m";
    run(folder, "ffmpeg", convert)?;

    let ours = Encoded::by(folder, UPRISING, &format!("{record} --out clip.mp4"))?;
    ours.print(&format!("`record {world}`"), &ours);
    let same_rate = format!("-b:v {:.0}", ours.megabytes * 8e6 / CLIP_SECONDS);
    for (name, rate) in [("as it comes", ""), ("at our bit rate", &same_rate)] {
        let encode = format!("-y -i frames.y4m -c:v libx264 -preset veryfast {rate} clip.mp4");
        Encoded::by(folder, "ffmpeg", &encode)?.print(&format!("libx264 {name}"), &ours);
    }
    Ok(())
}

fn by_length() -> Result<()> {
    let folder = tempfile::tempdir()?;
    for (seconds, flags) in [(10, ""), (60, ""), (60, "--sound")] {
        let record = format!("record --seed 1 -g {} {flags} --out clip.mp4", 10 * seconds);
        let taken = run(folder.path(), UPRISING, &record)?;
        println!(
            "| {seconds} s {flags} | {:.1} s | {:.2}x | {:.0} MB |",
            taken.seconds,
            f64::from(seconds) / taken.seconds,
            taken.peak_megabytes
        );
    }
    Ok(())
}

fn main() -> Result<()> {
    println!("| encoder | takes | size | SSIM |\n|---|---|---|---|");
    WORLDS.into_iter().try_for_each(beside_x264)?;
    println!("\n| clip | takes | of real time | peak memory |\n|---|---|---|---|");
    by_length()
}
