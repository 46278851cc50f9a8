//! `uprising worlds`: the gallery.

use std::io::{self, Write};

use serde::Serialize;

use crate::scenario::worlds;

#[derive(clap::Args)]
pub struct Arguments {
    /// Print a JSON array, with each world's name, title and description
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Listed {
    name: &'static str,
    title: &'static str,
    description: &'static str,
}

pub fn main(arguments: &Arguments) -> anyhow::Result<()> {
    let out = &mut io::stdout().lock();
    let listed = worlds::all().iter().map(|entry| Listed {
        name: entry.name,
        title: entry.title(),
        description: entry.description(),
    });
    if arguments.json {
        let json = serde_json::to_string(&listed.collect::<Vec<_>>())?;
        return Ok(writeln!(out, "{json}")?);
    }
    for world in listed {
        writeln!(
            out,
            "{:<14}{:<15}{}",
            world.name, world.title, world.description
        )?;
    }
    Ok(())
}
