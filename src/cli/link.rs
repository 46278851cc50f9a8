//! `uprising link`: a file as a link, and a link where any command takes a file.

use std::{
    io::{self, Write},
    path::Path,
};

use super::{WorldArguments, report_seed};
use crate::{
    jobs::{Control, block_on},
    link::{self, Code, Site, TooLong},
    platform::files,
    scenario::{self, Source},
};

#[derive(clap::Args)]
pub struct Arguments {
    /// The address of the site that opens it [default: the published site; while there is none, only the code is printed]
    #[arg(long, value_name = "URL")]
    base: Option<Site>,
    #[command(flatten)]
    world: WorldArguments,
}

pub fn main(arguments: &Arguments) -> anyhow::Result<()> {
    let scenario = arguments.world.scenario()?;
    arguments.world.blame(scenario.recording.replay(0))?;
    let code = link::code_of(&scenario).map_err(|error| {
        if error.is::<TooLong>() {
            anyhow::anyhow!("{error}: share the file instead")
        } else {
            error
        }
    });
    let code = arguments.world.blame(code)?;
    report_seed(scenario.drawn_seed);
    match arguments.base.clone().or_else(Site::published) {
        Some(site) => writeln!(io::stdout(), "{}", site.link_to(&code))?,
        None => writeln!(io::stdout(), "{code}")?,
    }
    Ok(())
}

/// A file that happens to have such a name is still a file.
pub fn code_in(file: &Path) -> Option<Code> {
    Code::in_word(file.to_str()?.trim()).filter(|_| !files::exists(file))
}

/// A link is read as the save that it stands for.
pub fn open(file: &Path) -> anyhow::Result<Source> {
    let Some(code) = code_in(file) else {
        return Source::open(file);
    };
    let shared = block_on(link::open(&code, &Control::unstoppable()))?;
    Ok(Source::parse(&scenario::to_toml(&shared)?)?)
}

/// What messages call a file or a link.
pub fn name_of(file: &Path) -> String {
    match code_in(file) {
        Some(_) => "the link".to_owned(),
        None => scenario::name_of(file),
    }
}
