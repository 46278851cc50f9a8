//! `uprising patterns`: the library and the glossary.

use std::io::{self, Write};

use super::WrongUsage;
use crate::{
    library::{self, Category, Entry},
    sim::Cells,
    words::{nearest, quoted},
};

#[derive(clap::Args)]
pub struct Arguments {
    /// A pattern, an apgcode, a term, or a word to search for
    word: Option<String>,
}

fn list<'a>(out: &mut impl Write, entries: impl Iterator<Item = &'a Entry>) -> io::Result<()> {
    for entry in entries {
        writeln!(out, "  {:<24}{}", entry.name, entry.behaviour)?;
    }
    Ok(())
}

fn draw(out: &mut impl Write, cells: &impl Cells) -> io::Result<()> {
    let Some(bounds) = cells.bounds() else {
        return Ok(());
    };
    for y in bounds.y..bounds.bottom() {
        writeln!(out, "  {}", cells.row_text(bounds, y))?;
    }
    Ok(())
}

pub fn main(arguments: &Arguments) -> anyhow::Result<()> {
    let out = &mut io::stdout().lock();
    let patterns = library::patterns();
    let terms = library::glossary();
    let Some(word) = &arguments.word else {
        for &category in Category::ALL {
            writeln!(out, "{category}")?;
            list(
                out,
                patterns.iter().filter(|entry| entry.category == category),
            )?;
        }
        let names: Vec<_> = terms.iter().map(|term| term.name.as_str()).collect();
        writeln!(out, "terms\n  {}", names.join(", "))?;
        return Ok(());
    };
    let name = library::spelled_as_name(word);
    let mentions = |term: &&library::Term| library::spelled_as_name(&term.meaning).contains(&name);
    if let Some(entry) = patterns.iter().find(|entry| entry.name == name) {
        writeln!(
            out,
            "{}: {}, {}\n{}",
            entry.name, entry.category, entry.behaviour, entry.description
        )?;
        if let Some(found) = &entry.found {
            writeln!(out, "Found by {found}.")?;
        }
        draw(out, &*entry.file().cells)?;
    } else if let Some(term) = terms
        .iter()
        .find(|term| term.name == name || format!("{}s", term.name) == name)
    {
        writeln!(out, "{}: {}", term.name, term.meaning)?;
        list(
            out,
            patterns
                .iter()
                .filter(|entry| entry.category.word() == term.name),
        )?;
    } else if let Ok(file) = library::find(word) {
        draw(out, &*file.cells)?;
    } else if patterns.iter().any(|entry| entry.matches(word))
        || terms.iter().any(|term| mentions(&term))
    {
        for term in terms.iter().filter(mentions) {
            writeln!(out, "{}: {}", term.name, term.meaning)?;
        }
        list(out, patterns.iter().filter(|entry| entry.matches(word)))?;
    } else {
        let names = patterns
            .iter()
            .map(|entry| entry.name.as_str())
            .chain(terms.iter().map(|term| term.name.as_str()));
        return Err(WrongUsage(format!(
            "no pattern or term is called {}; the nearest is '{}'",
            quoted(word),
            nearest(&name, names).unwrap_or_default()
        ))
        .into());
    }
    Ok(())
}
