//! `uprising tides`: games by computer players, and the check of a saved game.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, ensure};
use rayon::prelude::*;
use serde::Serialize;

use super::{Threads, WrongUsage, progress_bar, report_seed};
use crate::{
    export,
    game::{
        Playthrough,
        tides::{
            Boon, Date, Options, Pace, Player, Rules, Setup, Shape, Summary,
            trial::{self, Worth},
        },
    },
    platform::files,
    scenario::Recipe,
    sim::{BadValue, Seed, whole_number},
};

const MAX_GAMES: u32 = 100_000;

fn rules_of(text: &str) -> Result<&'static Rules, BadValue> {
    let version = text.trim().parse().ok();
    version
        .and_then(Rules::of_version)
        .ok_or_else(|| BadValue::expected("1 or 2"))
}

#[derive(clap::Args)]
pub struct Arguments {
    /// Recompute the score of a saved game, and refuse one that cannot have been played
    #[arg(long, value_name = "FILE", conflicts_with_all = ["player", "games", "seed", "shape", "save", "boons", "rules"])]
    verify: Option<PathBuf>,
    /// The version of the rules. 2 has maps, works and a last night, and is what the window plays
    #[arg(long, value_name = "1|2", default_value = "1", value_parser = rules_of)]
    rules: &'static Rules,
    /// Who plays
    #[arg(
        long,
        value_name = "none|random|greedy|casual|planner",
        default_value = "planner"
    )]
    player: Player,
    /// How many games to play
    #[arg(long, value_name = "N", default_value_t = 1, allow_negative_numbers = true, value_parser = |text: &str| whole_number(text, 1..=MAX_GAMES))]
    games: u32,
    /// The seed of the first game; each further one adds 1 [default: drawn and reported]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    seed: Option<Seed>,
    /// Which way up the board lies
    #[arg(long, value_name = "wide|tall", default_value = "wide")]
    shape: Shape,
    /// Save the first game, to watch or record
    #[arg(long, value_name = "F.toml")]
    save: Option<PathBuf>,
    /// Pick boons at random, and print what each was worth
    #[arg(long, conflicts_with = "save")]
    boons: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    threads: Threads,
}

#[derive(Serialize)]
struct Verified {
    score: u64,
    seconds: u64,
    nights: usize,
    finished: bool,
    seed: Seed,
    pace: Pace,
    daily: Option<Date>,
}

#[derive(Serialize)]
struct Medians {
    player: Player,
    games: u32,
    seed: Seed,
    median_seconds: f64,
    median_score: f64,
    shortest_seconds: u64,
    longest_seconds: u64,
    /// Rules 1 have no way to win.
    #[serde(skip_serializing_if = "Option::is_none")]
    wins: Option<usize>,
}

fn verify(path: &Path, arguments: &Arguments) -> anyhow::Result<String> {
    let source = super::link::open(path)?.source;
    let played = Recipe::default()
        .compose(&source)
        .and_then(|scenario| Ok(Playthrough::of_scenario(&scenario)?))
        .with_context(|| super::link::name_of(path))?;
    let game = played.game();
    let summary = game.summary();
    if arguments.json {
        return Ok(serde_json::to_string(&Verified {
            score: summary.score,
            seconds: summary.seconds,
            nights: summary.nights(),
            finished: game.is_over(),
            seed: summary.options.seed,
            pace: summary.options.pace,
            daily: summary.options.daily,
        })?);
    }
    let state = if game.is_over() {
        "finished"
    } else {
        "under way"
    };
    Ok(format!(
        "{}, seed {}, {state}\nscore    {}\nseconds  {}\nnights   {}\npace     {}",
        summary.title(),
        summary.options.seed,
        summary.score,
        summary.seconds,
        summary.nights(),
        summary.options.pace
    ))
}

impl Arguments {
    fn options(&self, seed: Seed) -> Setup {
        Setup::new(self.rules, Options::free(seed, self.shape, Pace::Normal))
    }

    fn play_all<T: Send>(&self, first: Seed, play: impl Fn(Setup) -> T + Sync) -> Vec<T> {
        let bar = progress_bar(self.games.into(), "games");
        let play_one = |number: u32| {
            let result = play(self.options(first.plus(number.into())));
            bar.inc(1);
            result
        };
        (0..self.games).into_par_iter().map(play_one).collect()
    }
}

fn sorted(games: &[Summary], measure: fn(&Summary) -> u64) -> Vec<u64> {
    let mut values: Vec<_> = games.iter().map(measure).collect();
    values.sort_unstable();
    values
}

fn median(sorted: &[u64]) -> f64 {
    (sorted[(sorted.len() - 1) / 2] + sorted[sorted.len() / 2]) as f64 / 2.0
}

fn measure_player(first: Seed, arguments: &Arguments) -> anyhow::Result<String> {
    let player = arguments.player;
    if let Some(path) = &arguments.save {
        ensure!(
            files::extension(path) == "toml",
            WrongUsage::of_path("--save", path, "expected a name that ends in .toml")
        );
        export::write_save(path, &player.play(arguments.options(first)).scenario())?;
    }
    let games = arguments.play_all(first, |options| player.play(options).game().summary());
    let seconds = sorted(&games, |game| game.seconds);
    let medians = Medians {
        player,
        games: arguments.games,
        seed: first,
        median_seconds: median(&seconds),
        median_score: median(&sorted(&games, |game| game.score)),
        shortest_seconds: seconds[0],
        longest_seconds: seconds[seconds.len() - 1],
        wins: arguments
            .rules
            .last_night
            .as_ref()
            .map(|_| games.iter().filter(|game| game.is_won).count()),
    };
    if arguments.json {
        return Ok(serde_json::to_string(&medians)?);
    }
    let wins = medians
        .wins
        .map(|wins| format!("\nwins              {wins}"))
        .unwrap_or_default();
    Ok(format!(
        "median_seconds    {}\nmedian_score      {}\nshortest_seconds  {}\nlongest_seconds   {}{wins}",
        medians.median_seconds,
        medians.median_score,
        medians.shortest_seconds,
        medians.longest_seconds
    ))
}

fn measure_boons(first: Seed, arguments: &Arguments) -> anyhow::Result<String> {
    let picks = arguments
        .play_all(first, |options| trial::picks(arguments.player, options))
        .concat();
    let worths: Vec<_> = Boon::ALL
        .iter()
        .filter_map(|&boon| Worth::of(boon, &picks))
        .collect();
    ensure!(
        !worths.is_empty(),
        "too few games to compare any boon: raise --games"
    );
    if arguments.json {
        return Ok(serde_json::to_string(&worths)?);
    }
    let mut lines = vec!["boon         offers    gain  error  better".to_owned()];
    lines.extend(worths.iter().map(|worth| {
        format!(
            "{:<12} {:>6} {:>+7.0} {:>6.0} {:>6.0}%",
            worth.boon,
            worth.offers,
            worth.gain,
            worth.error,
            100.0 * worth.better
        )
    }));
    Ok(lines.join("\n"))
}

pub fn main(arguments: &Arguments) -> anyhow::Result<()> {
    arguments.threads.start()?;
    let text = if let Some(path) = &arguments.verify {
        verify(path, arguments)?
    } else {
        let first = arguments.seed.unwrap_or_else(Seed::random);
        report_seed(arguments.seed.is_none().then_some(first));
        if arguments.boons {
            measure_boons(first, arguments)?
        } else {
            measure_player(first, arguments)?
        }
    };
    Ok(writeln!(io::stdout(), "{text}")?)
}
