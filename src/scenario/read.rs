//! From text to a scenario's tables.

use std::sync::Arc;

use anyhow::ensure;
use serde::Deserialize;

use super::{
    FORMAT,
    cells::origin_for,
    file::{At, Now, ScenarioFile},
    ground::groundwork,
    outline,
    sections::Sections,
    timeline::Timeline,
    values::{self, ValueError},
};
use crate::{
    formats::ReadError,
    history::{Sample, Series},
    sim::{Cells, Census, Point, Preset, Snapshot, Terrain},
};

/// A scenario as it was read. Its `[[at]]` tables have gone into the timeline.
pub struct Parsed {
    pub file: ScenarioFile,
    pub timeline: Timeline,
}

/// Whether the first line that is no comment opens a table or sets a key. An RLE header's `x`, a spreadsheet's
/// `sep`, and the tags of macrocell and of forums are none.
pub fn looks_like_scenario(text: &str) -> bool {
    let mut lines = text.lines().map(str::trim);
    let Some(line) = lines.find(|line| !line.is_empty() && !line.starts_with('#')) else {
        return false;
    };
    let line = line.chars().take(100).collect::<String>().to_lowercase();
    if let Some(header) = line.strip_prefix('[') {
        let name = header.trim_start_matches(['[', ' ']);
        return [
            "at",
            "clip",
            "level",
            "tides",
            "now",
            "zones",
            "revolutions",
            "grounds",
            "lay",
            "patrols",
        ]
        .iter()
        .any(|table| name.starts_with(table));
    }
    let Some((key, _)) = line.split_once('=') else {
        return false;
    };
    let key = key.trim();
    let is_key_letter = |letter: char| letter.is_ascii_alphabetic() || "_-\"".contains(letter);
    key.len() > 1 && key != "sep" && key.chars().all(is_key_letter)
}

/// The version comes first: a newer file may have keys that this program does not know.
fn check_version(table: &toml::de::DeTable<'_>) -> Result<(), ValueError> {
    let mut entries = table.iter();
    let Some((_, format)) = entries.find(|(key, _)| key.get_ref().eq_ignore_ascii_case("format"))
    else {
        return Ok(());
    };
    match values::integer(format.get_ref()) {
        Some(1..=FORMAT) => Ok(()),
        Some(2..) => Err(ValueError::at(
            Some(format.span()),
            format_args!(
                "the file is from a newer version of Uprising; this one reads up to format {FORMAT}"
            ),
        )),
        _ => Err(values::expected(format, FORMAT)),
    }
}

fn count_outlines(
    table: &toml::de::DeTable<'_>,
    outlines: &mut outline::Tally,
) -> Result<(), ValueError> {
    outlines
        .add_table(table)
        .map_err(|why| ValueError::at(None, why))
}

fn parse_outside_tables(
    text: &str,
    outlines: &mut outline::Tally,
) -> Result<ScenarioFile, ValueError> {
    let table = values::parse(text)?;
    check_version(table.get_ref())?;
    count_outlines(table.get_ref(), outlines)?;
    values::deserialize(table)
}

fn parse_at_table(text: &str, outlines: &mut outline::Tally) -> Result<Vec<At>, ValueError> {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct AtTables {
        at: Vec<At>,
    }
    let table = values::parse(text)?;
    count_outlines(table.get_ref(), outlines)?;
    let section: AtTables = values::deserialize(table)?;
    Ok(section.at)
}

pub fn parse(text: &str) -> Result<Parsed, ReadError> {
    if text
        .lines()
        .map(str::trim)
        .all(|line| line.is_empty() || line.starts_with('#'))
    {
        return Err(ReadError::new("there is no scenario in it: it is empty"));
    }
    let mut outlines = outline::Tally::default();
    let sections = Sections::of(text)?;
    let mut file = parse_outside_tables(&sections.rest, &mut outlines)
        .map_err(|error| sections.place_error(text, error.located(&sections.rest)))?;
    let mut timeline = Timeline::starting_at(file.start.unwrap_or_default().0);
    let mut add = |tables: Vec<At>| -> Result<(), ReadError> {
        for table in tables {
            timeline
                .add(table)
                .map_err(|why| ReadError::new(format_args!("{why:#}")))?;
        }
        Ok(())
    };
    add(std::mem::take(&mut file.at))?;
    for range in sections.at_tables {
        let section = &text[range.clone()];
        add(parse_at_table(section, &mut outlines).map_err(|error| {
            let lines_before = text[..range.start].matches('\n').count();
            error.located(section).moved_down(lines_before)
        })?)?;
    }
    Ok(Parsed { file, timeline })
}

impl Now {
    pub fn snapshot(&self) -> anyhow::Result<Snapshot> {
        let [x, y] = self.position;
        let position = Point::new(x, y).within_span()?;
        let settings = Preset::Article.settings().changed(&self.change());
        let terrain = Terrain::of(&groundwork(&self.grounds, &self.lay)?, &settings)?;
        let snapshot = Snapshot {
            settings,
            terrain: Arc::new(terrain),
            seed: self.seed,
            generation: self.generation.0,
            revolutions: self.revolutions.clone(),
            strikes: self.strikes.clone(),
            cells: self
                .cells
                .cells
                .placed(origin_for(&self.cells.cells, position))?,
        };
        snapshot.check()?;
        let intact = u64::from_str_radix(&self.hash, 16) == Ok(snapshot.cells.hash());
        ensure!(
            intact,
            "its cells do not match its hash; delete the table to replay the run from its start"
        );
        Ok(snapshot)
    }

    pub fn series(&self) -> Series {
        let sample = |&[generation, blue, red]: &[u64; 3]| Sample {
            generation,
            census: Census { blue, red },
            changes: None,
            segregation: None,
        };
        self.counts.iter().map(sample).collect()
    }
}
