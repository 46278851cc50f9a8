//! `uprising stories`: the stories, and the check that plays them.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::{Context, bail, ensure};

use super::link::{self, Given};
use crate::{
    link::Document,
    story::{Rehearsal, Story},
    words::printable,
};

const READINGS: u64 = 40;

#[derive(clap::Args)]
pub struct Arguments {
    /// Story files or links to use, in place of the built-in story
    files: Vec<PathBuf>,
    /// Play each to its end as a reader would, with many seeds, and say how often each page's finding holds
    #[arg(long)]
    verify: bool,
}

fn read(path: &Path) -> anyhow::Result<Arc<Story>> {
    match link::open_any(path)? {
        Given::Document(Document::Story(story)) => Ok(story),
        _ => bail!(
            "{}: it is no story, since it has no {} table",
            link::name_of(path),
            Story::HEADING
        ),
    }
}

fn write_report(out: &mut impl Write, story: &Story, rehearsal: &Rehearsal) -> io::Result<()> {
    for (number, (page, report)) in (1..).zip(story.pages.iter().zip(&rehearsal.pages)) {
        let mut line = format!("{number:>4}  {}: {} words", page.title, report.words);
        if report.has_findings {
            line += &format!(
                ", as meant in {} of {} readings",
                report.as_meant, rehearsal.readings
            );
        }
        if let Some(example) = &report.example {
            line += &format!("\n      {example}");
        }
        writeln!(out, "{}", printable(&line))?;
    }
    Ok(())
}

pub fn main(arguments: &Arguments) -> anyhow::Result<()> {
    let mut stories = Vec::new();
    for path in &arguments.files {
        stories.push((link::name_of(path), read(path)?));
    }
    if stories.is_empty() {
        stories.push(("article".to_owned(), Story::built_in()));
    }
    let mut out = io::stdout().lock();
    let mut faults = Vec::new();
    for (name, story) in stories {
        let pages = story.pages.len();
        let plural = if pages == 1 { "" } else { "s" };
        writeln!(
            out,
            "{}",
            printable(&format!("{name}  {}  ({pages} page{plural})", story.title))
        )?;
        if arguments.verify {
            let rehearsal = Rehearsal::of(&story, READINGS).context(name.clone())?;
            write_report(&mut out, &story, &rehearsal)?;
            faults.extend(
                rehearsal
                    .faults()
                    .iter()
                    .map(|fault| format!("{name}: {fault}")),
            );
        }
    }
    ensure!(faults.is_empty(), "{}", faults.join("; "));
    Ok(())
}
