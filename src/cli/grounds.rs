//! `uprising grounds`: the built-in grounds.

use std::io::{self, Write};

use serde::Serialize;

use crate::sim::{BUILT_IN_GROUNDS, Ground, GroundName};

#[derive(clap::Args)]
pub struct Arguments {
    /// Print a JSON array, with each ground's name, description and settings
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Listed {
    name: GroundName,
    description: &'static str,
    settings: Ground,
}

pub fn main(arguments: &Arguments) -> anyhow::Result<()> {
    let out = &mut io::stdout().lock();
    let listed = BUILT_IN_GROUNDS.iter().map(|known| Listed {
        name: known.name,
        description: &known.description,
        settings: known.ground,
    });
    if arguments.json {
        let json = serde_json::to_string(&listed.collect::<Vec<_>>())?;
        return Ok(writeln!(out, "{json}")?);
    }
    for ground in listed {
        writeln!(out, "{:<14}{}", ground.name, ground.description)?;
    }
    Ok(())
}
