//! `uprising levels`: the campaign's levels, and the checks on them.

use std::{
    io::{self, Write},
    path::PathBuf,
};

use anyhow::{Context, ensure};

use crate::{
    game::{Report, campaign},
    scenario::Recipe,
    words::printable,
};

const ATTEMPTS: u64 = 1000;

#[derive(clap::Args)]
pub struct Arguments {
    /// Level files to use, in place of the campaign's
    files: Vec<PathBuf>,
    /// Replay each solution, and measure how often idle, random and slightly wrong play win
    #[arg(long)]
    verify: bool,
}

pub fn main(arguments: &Arguments) -> anyhow::Result<()> {
    let mut levels = Vec::new();
    for path in &arguments.files {
        let name = super::link::name_of(path);
        let source = super::link::open(path)?.source;
        let scenario = Recipe::default().compose(&source).context(name.clone())?;
        levels.push((name, scenario));
    }
    if levels.is_empty() {
        for entry in campaign::levels() {
            levels.push((entry.name.to_owned(), entry.scenario.clone()));
        }
    }
    let width = levels.iter().map(|(name, _)| name.len()).max().unwrap_or(0);
    let mut unsound = Vec::new();
    for (number, (name, scenario)) in (1..).zip(&levels) {
        let level = scenario
            .level
            .as_ref()
            .with_context(|| format!("{name}: it has no [level] table"))?;
        let about = if arguments.verify {
            let report = Report::of(scenario, ATTEMPTS).context(name.clone())?;
            if !report.is_sound() {
                unsound.push(name.as_str());
            }
            let exact = if level.rules.exact { " (exact)" } else { "" };
            format!("{report}{exact}")
        } else {
            level
                .rules
                .goals
                .iter()
                .map(|goal| goal.text.as_str())
                .collect::<Vec<_>>()
                .join("; ")
        };
        writeln!(
            io::stdout(),
            "{}",
            printable(&format!("{number:>2}  {name:<width$}  {about}"))
        )?;
    }
    ensure!(
        unsound.is_empty(),
        "the solution must win three stars, and idling must lose: {}",
        unsound.join(", ")
    );
    Ok(())
}
