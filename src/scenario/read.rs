//! From TOML to a scenario's parts, with errors that name the line and the key.

use std::sync::Arc;

use anyhow::{Context, bail, ensure};
use toml::{
    Spanned,
    de::{DeTable, DeValue},
};

use super::{
    FORMAT,
    cells::origin_for,
    file::{At, FillTable, FillWith, Now, ScenarioFile, StampTable},
};
use crate::{
    formats::ReadError,
    history::{Direction, Event, Sample, Series},
    sim::{Action, Cell, Cells, Census, Fill, Pattern, Preset, Probability, Snapshot, Soup, Turn},
    words::{nearest, quoted},
};

/// Whether the first line that is no comment opens a table or sets a key, other than an RLE header's `x`.
pub fn looks_like_scenario(text: &str) -> bool {
    let Some(line) = text
        .lines()
        .map(str::trim)
        .find(|line| !line.is_empty() && !line.starts_with('#'))
    else {
        return false;
    };
    let is_key = |key: &str| {
        key.len() > 1
            && key
                .chars()
                .all(|letter| letter.is_ascii_alphabetic() || "_-\"".contains(letter))
    };
    line.starts_with('[') && !line.to_lowercase().starts_with("[m2]")
        || line
            .split_once('=')
            .is_some_and(|(key, _)| is_key(key.trim()))
}

/// Keys are read in any letter case, and with hyphens as flags have them.
fn normalise_keys(table: &mut DeTable<'_>) -> Result<(), std::ops::Range<usize>> {
    fn normalise_value(value: &mut DeValue<'_>) -> Result<(), std::ops::Range<usize>> {
        match value {
            DeValue::Table(table) => normalise_keys(table),
            DeValue::Array(items) => items
                .iter_mut()
                .try_for_each(|item| normalise_value(item.get_mut())),
            _ => Ok(()),
        }
    }
    for (key, mut value) in std::mem::take(table) {
        normalise_value(value.get_mut())?;
        let name = key.get_ref().to_lowercase().replace('-', "_");
        if table
            .insert(Spanned::new(key.span(), name.into()), value)
            .is_some()
        {
            return Err(key.span());
        }
    }
    Ok(())
}

fn error_at(text: &str, span: Option<std::ops::Range<usize>>, message: &str) -> ReadError {
    let Some(before) = span.and_then(|span| text.get(..span.start)) else {
        return ReadError::new(message);
    };
    let line = text[before.rfind('\n').map_or(0, |end| end + 1)..]
        .lines()
        .next()
        .unwrap_or_default();
    let cause = match message.strip_prefix("unknown field ") {
        Some(rest) => {
            let mut names = rest.split('`').skip(1).step_by(2);
            let unknown = names.next().unwrap_or_default();
            format!(
                "unknown key {}; the nearest known one is '{}'",
                quoted(unknown),
                nearest(unknown, names).unwrap_or_default()
            )
        }
        None => {
            let is_lone_table =
                line.trim_start().starts_with('[') && !line.trim_start().starts_with("[[");
            let plain = [
                (
                    "a sequence",
                    if is_lone_table {
                        "a list of tables, each in double brackets"
                    } else {
                        "a list"
                    },
                ),
                ("u32", "a whole number from 0"),
                ("u64", "a whole number from 0"),
                ("usize", "a whole number from 0"),
                ("i64", "a whole number"),
                ("f64", "a number"),
            ];
            let message = plain
                .iter()
                .fold(message.to_owned(), |message, (rust, words)| {
                    message.replace(&format!("expected {rust}"), &format!("expected {words}"))
                });
            format!(
                "{}: {}",
                quoted(line),
                message
                    .trim()
                    .replace('\n', "; ")
                    .replace("missing field", "missing key")
            )
        }
    };
    ReadError::at(before.matches('\n').count() + 1, cause)
}

pub fn parse(text: &str) -> Result<ScenarioFile, ReadError> {
    let explain = |error: toml::de::Error| error_at(text, error.span(), error.message());
    let mut table = DeTable::parse(text).map_err(explain)?;
    if table.get_ref().is_empty() {
        return Err(ReadError::new("there is no scenario in it: it is empty"));
    }
    normalise_keys(table.get_mut())
        .map_err(|span| error_at(text, Some(span), "the key is given twice"))?;
    // The version comes first: a newer file may have keys that this program does not know.
    if let Some(format) = table.get_ref().get("format") {
        let version = format
            .get_ref()
            .as_integer()
            .and_then(|number| i64::from_str_radix(number.as_str(), number.radix()).ok());
        let complaint = match version {
            Some(1..=FORMAT) => None,
            Some(2..) => Some(format!(
                "the file is from a newer version of Uprising; this one reads up to format {FORMAT}"
            )),
            _ => Some(format!("expected {FORMAT}")),
        };
        complaint.map_or(Ok(()), |complaint| {
            Err(error_at(text, Some(format.span()), &complaint))
        })?;
    }
    serde::Deserialize::deserialize(toml::de::Deserializer::from(table)).map_err(explain)
}

impl FillTable {
    fn action(&self) -> Action {
        let fill = match self.with {
            FillWith::Dead => Fill::Solid(Cell::Dead),
            FillWith::Blue => Fill::Solid(Cell::Blue),
            FillWith::Red => Fill::Solid(Cell::Red),
            FillWith::TurnBlue => Fill::Recolour(Cell::Blue),
            FillWith::TurnRed => Fill::Recolour(Cell::Red),
            FillWith::Swap => Fill::Swap,
            FillWith::Soup => {
                let [density, blue_share] = [self.density, self.blue_share]
                    .map(|chance| chance.unwrap_or(Probability::HALF));
                Fill::Soup(
                    Soup {
                        density,
                        blue_share,
                    },
                    self.seed.unwrap_or_default(),
                )
            }
        };
        Action::Fill {
            area: self.area,
            fill,
        }
    }
}

impl StampTable {
    fn action(&self) -> anyhow::Result<Action> {
        let mut pattern = match (&self.pattern, &self.cells) {
            (Some(named), None) => named.0.cells.clone(),
            (None, Some(drawn)) => drawn.0.clone(),
            _ => bail!("a stamp needs either `pattern` or `cells`"),
        };
        let flip = self.flip.unwrap_or(false).then_some(Turn::LeftRight);
        for turn in flip
            .into_iter()
            .chain((0..self.turns.unwrap_or(0) % 4).map(|_| Turn::Clockwise))
        {
            pattern = Arc::new(
                pattern
                    .bounds()
                    .map(|frame| pattern.turned(turn, frame))
                    .unwrap_or_default(),
            );
        }
        if let Some(side) = self.side {
            ensure!(
                side != Cell::Dead,
                "a stamp's `side` is 'dead': expected blue or red"
            );
            pattern = Arc::new(Pattern::clone(&pattern).on_side(side));
        }
        Ok(Action::Stamp {
            at: origin_for(&pattern, self.position),
            pattern,
        })
    }
}

impl At {
    fn actions(&self) -> anyhow::Result<impl Iterator<Item = Action>> {
        let actions = [
            self.shift.map(Action::Shift),
            Some(self.change())
                .filter(|change| !change.is_empty())
                .map(Action::Set),
            self.seed.map(Action::Reseed),
            self.clear.unwrap_or(false).then_some(Action::Clear),
            self.fill.as_ref().map(FillTable::action),
            self.paint.clone().map(|paint| Action::Paint {
                path: paint.path,
                radius: paint.radius,
                state: paint.with,
            }),
            self.stamp.as_ref().map(StampTable::action).transpose()?,
            self.revolutions.clone().map(Action::Revolutions),
            self.place.as_ref().map(|place| Action::Place {
                index: place.index,
                revolution: place.revolution,
            }),
            self.drag.as_ref().map(|drag| Action::Drag {
                index: drag.index,
                to: drag.to,
            }),
            self.remove.map(|index| Action::Remove { index }),
            self.strike.map(Action::Strike),
        ];
        Ok(actions.into_iter().flatten())
    }
}

/// The events of `[[at]]` tables, in order. Their captions and camera moves go to `direction`.
pub fn events(tables: &[At], start: u64, direction: &mut Direction) -> anyhow::Result<Vec<Event>> {
    let mut events = Vec::new();
    for (number, at) in (1..).zip(tables) {
        let mut read = || {
            let generation = at.generation.context("missing key `generation`")?.0;
            ensure!(
                generation >= start,
                "generation {generation} lies before the start, {start}"
            );
            events.extend(at.actions()?.map(|action| Event { generation, action }));
            direction
                .captions
                .extend(at.caption.clone().map(|caption| (generation, caption)));
            direction
                .shots
                .extend(at.camera.map(|shot| (generation, shot)));
            Ok(())
        };
        read().with_context(|| format!("[[at]] number {number}"))?;
    }
    events.sort_by_key(|event| event.generation);
    Ok(events)
}

impl Now {
    pub fn snapshot(&self) -> anyhow::Result<Snapshot> {
        let snapshot = Snapshot {
            settings: Preset::Article.settings().changed(&self.change()),
            seed: self.seed,
            generation: self.generation.0,
            revolutions: self.revolutions.clone(),
            strikes: self.strikes.clone(),
            cells: self.cells.0.moved(origin_for(&self.cells.0, self.position)),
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
