//! `uprising duel`: matches between computer players.

use std::{
    io::{self, Write},
    path::PathBuf,
};

use anyhow::ensure;
use rayon::prelude::*;
use serde::Serialize;

use super::{Threads, WrongUsage, progress_bar, tell};
use crate::{
    export,
    game::{
        Playthrough, Side, Skill,
        map_duel::{Map, Setup},
    },
    history::Series,
    platform::files,
    sim::{BadValue, Seed, whole_number},
};

const MAX_MATCHES: u32 = 1_000_000;

#[derive(Clone, Copy)]
enum MapChoice {
    List,
    Map(&'static Map),
}

impl MapChoice {
    fn parse(text: &str) -> Result<Self, BadValue> {
        if text.trim().eq_ignore_ascii_case("list") {
            Ok(Self::List)
        } else {
            Map::find(text).map(Self::Map)
        }
    }
}

#[derive(clap::Args)]
pub struct Arguments {
    /// Play the best of three on this map, as the window does; `list` names them [default: the classic duel]
    #[arg(long, value_name = "NAME", value_parser = MapChoice::parse)]
    map: Option<MapChoice>,
    /// Who plays blue, and places first in the first round
    #[arg(long, value_name = "random|easy|normal|hard", default_value = "normal")]
    blue: Skill,
    /// Who plays red, and places first in the last round
    #[arg(long, value_name = "random|easy|normal|hard", default_value = "normal")]
    red: Skill,
    /// How many matches to play
    #[arg(long, value_name = "N", default_value_t = 1, allow_negative_numbers = true, value_parser = |text: &str| whole_number(text, 1..=MAX_MATCHES))]
    matches: u32,
    /// The seed of the first match; each further one adds 1 [default: drawn and reported]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    seed: Option<Seed>,
    /// Print the wins and draws as one JSON object
    #[arg(long)]
    json: bool,
    /// Save the first match, to watch or record
    #[arg(long, value_name = "F.toml")]
    out: Option<PathBuf>,
    #[command(flatten)]
    threads: Threads,
}

#[derive(Serialize)]
struct Score {
    blue: usize,
    red: usize,
    draws: usize,
}

fn list_maps() -> anyhow::Result<()> {
    for Map { name, about, .. } in Map::all() {
        writeln!(io::stdout(), "{name:<11} {about}")?;
    }
    Ok(())
}

pub fn main(arguments: &Arguments) -> anyhow::Result<()> {
    let &Arguments {
        blue,
        red,
        matches,
        seed,
        json,
        ..
    } = arguments;
    let map = match arguments.map {
        Some(MapChoice::List) => return list_maps(),
        Some(MapChoice::Map(map)) => Some(map),
        None => None,
    };
    let on_map = |map, seed| {
        Playthrough::of_skills(
            Setup {
                map,
                seed,
                seat: None,
            },
            blue,
            red,
        )
    };
    arguments.threads.start()?;
    let first = seed.unwrap_or_else(Seed::random);
    if seed.is_none() {
        tell(format_args!("seed {first}"));
    }
    if let Some(path) = &arguments.out {
        let usage = format!(
            "invalid value '{}' for '--out': expected a name that ends in .toml",
            path.display()
        );
        ensure!(files::extension(path) == "toml", WrongUsage(usage));
        let mut save = match map {
            Some(map) => on_map(map, first).map(|played| played.game().save(played.recording()))?,
            None => Playthrough::of_computers(first, blue, red)
                .map(|played| played.game().save(played.recording()))?,
        };
        save.recording.series = Series::default();
        export::write_save(path, &save)?;
    }
    let bar = progress_bar(matches.into(), "matches");
    let ending = |number: u32| {
        bar.inc(1);
        let seed = first.plus(number.into());
        Ok(match map {
            Some(map) => on_map(map, seed)?.game().leader(),
            None => Playthrough::of_computers(seed, blue, red)?
                .game()
                .score
                .and_then(|score| score.winner()),
        })
    };
    let endings = (0..matches)
        .into_par_iter()
        .map(ending)
        .collect::<anyhow::Result<Vec<_>>>()?;
    bar.finish_and_clear();
    let count = |winner| endings.iter().filter(|&&ending| ending == winner).count();
    let score = Score {
        blue: count(Some(Side::Blue)),
        red: count(Some(Side::Red)),
        draws: count(None),
    };
    let text = if json {
        serde_json::to_string(&score)?
    } else {
        format!(
            "blue   {:>7}  {blue}\nred    {:>7}  {red}\ndraws  {:>7}",
            score.blue, score.red, score.draws
        )
    };
    Ok(writeln!(io::stdout(), "{text}")?)
}
