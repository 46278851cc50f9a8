//! From a run to TOML.

use std::sync::Arc;

use anyhow::ensure;
use serde::Serialize;

use super::{
    FORMAT, Scenario,
    cells::{Drawn, Spelling, position_of},
    file::{
        At, DragTable, FillTable, FillWith, Generation, Now, PlaceTable, ScenarioFile, StampTable,
    },
    ground::{LayTable, PaintTable, PatrolTable},
    outline,
    sections::MAX_AT_TABLES,
};
use crate::{
    formats::TEXT_LIMIT,
    history::{Direction, Event, Lettering, Recording, Series, Sides, Timing, Words},
    sim::{Action, Cell, Cells, Change, EvenBirth, Fill, Point, Rect, Settings, Snapshot, Start},
};

const MAX_COUNTS: usize = 400;

fn fill_table(area: Rect, fill: Fill) -> FillTable {
    let plain = |with| FillTable {
        area,
        with,
        density: None,
        blue_share: None,
        seed: None,
    };
    match fill {
        Fill::Solid(Cell::Dead) | Fill::Recolour(Cell::Dead) => plain(FillWith::Dead),
        Fill::Solid(Cell::Blue) => plain(FillWith::Blue),
        Fill::Solid(Cell::Red) => plain(FillWith::Red),
        Fill::Recolour(Cell::Blue) => plain(FillWith::TurnBlue),
        Fill::Recolour(Cell::Red) => plain(FillWith::TurnRed),
        Fill::Swap => plain(FillWith::Swap),
        Fill::Soup(soup, seed) => FillTable {
            density: Some(soup.density),
            blue_share: Some(soup.blue_share),
            seed: Some(seed),
            ..plain(FillWith::Soup)
        },
    }
}

fn at_generation(generation: u64) -> At {
    At {
        generation: Some(Generation(generation)),
        ..At::default()
    }
}

pub(super) fn at_table(event: &Event) -> At {
    spelled_at_table(event, Spelling::Plain)
}

/// The usual even birth is left out, so that a run that needs nothing new opens in every release.
fn spelled_out(settings: Settings) -> Change {
    Change {
        even_birth: Some(settings.even_birth).filter(|&side| side != EvenBirth::Blue),
        ..settings.into()
    }
}

fn spelled_at_table(event: &Event, spelling: Spelling) -> At {
    let mut at = at_generation(event.generation);
    match event.action.clone() {
        Action::Set(change) => {
            at = At {
                generation: at.generation,
                ..At::changing(change)
            }
        }
        Action::Reseed(seed) => at.seed = Some(seed),
        Action::Revolutions(list) => at.revolutions = Some(list),
        Action::Place { index, revolution } => at.place = Some(PlaceTable { index, revolution }),
        Action::Drag { index, to } => at.drag = Some(DragTable { index, to }),
        Action::Remove { index } => at.remove = Some(index),
        Action::Strike(revolution) => at.strike = Some(revolution),
        Action::Patrol(patrol) => at.patrol = Some(PatrolTable::of(&patrol)),
        Action::Paint { cover, state } => at.paint = Some(PaintTable::of(&cover, state, spelling)),
        Action::Define { name, ground } => at.grounds = [(name, ground)].into(),
        Action::Lay(lay) => at.lay = Some(LayTable::of(&lay, spelling)),
        Action::Fill { area, fill } => at.fill = Some(fill_table(area, fill)),
        Action::Stamp {
            pattern,
            at: origin,
        } => {
            let position = position_of(&pattern, origin);
            at.stamp = Some(StampTable {
                position,
                cells: Some(Drawn::new(pattern, spelling)),
                pattern: None,
                side: None,
                flip: None,
                turns: None,
            });
        }
        Action::Shift(by) => at.shift = Some(by),
        Action::Clear => at.clear = Some(true),
    }
    at
}

fn now_table(snapshot: &Snapshot, series: &Series) -> Now {
    let samples = series
        .samples()
        .iter()
        .step_by(series.samples().len() / MAX_COUNTS + 1);
    let ground = snapshot.terrain.groundwork();
    Now {
        generation: Generation(snapshot.generation),
        seed: snapshot.seed,
        hash: format!("{:016x}", snapshot.cells.hash()),
        revolutions: snapshot.revolutions.clone(),
        strikes: snapshot.strikes.clone(),
        position: position_of(&snapshot.cells, Point::default()).into(),
        cells: Drawn::new(Arc::new(snapshot.cells.clone()), Spelling::Plain),
        lay: LayTable::all_of(&ground, Spelling::Plain),
        grounds: ground.defined,
        counts: samples
            .map(|sample| [sample.generation, sample.census.blue, sample.census.red])
            .collect(),
        ..Now::changing(spelled_out(snapshot.settings))
    }
}

fn direction_tables(direction: &Direction) -> Vec<At> {
    let lettered = |generation, words: &Words| At {
        lettering: Some(words.lettering).filter(|&lettering| lettering != Lettering::default()),
        ..at_generation(generation)
    };
    let titles = direction.titles.iter().map(|(&generation, words)| At {
        title: Some(words.text.clone()),
        ..lettered(generation, words)
    });
    let captions = direction.captions.iter().map(|(&generation, words)| At {
        caption: Some(words.text.clone()),
        ..lettered(generation, words)
    });
    let shots = direction.shots.iter().map(|(&generation, &shot)| At {
        camera: Some(shot),
        ..at_generation(generation)
    });
    let speeds = direction.speeds.iter().map(|(&generation, &timing)| {
        let mut table = at_generation(generation);
        match timing {
            Timing::Speed(factor) => table.speed_factor = Some(factor),
            Timing::Hold(seconds) => table.hold = Some(seconds),
            Timing::Cut => table.cut = Some(true),
        }
        table
    });
    titles.chain(captions).chain(shots).chain(speeds).collect()
}

/// The `[[at]]` tables in order. Within a generation the events come first.
fn at_tables(recording: &Recording, spelling: Spelling) -> impl Iterator<Item = At> {
    let generation_of = |table: &At| table.generation.unwrap_or_default().0;
    let mut directions: Vec<At> = direction_tables(&recording.direction);
    directions.sort_by_key(generation_of);
    let mut directions = directions.into_iter().peekable();
    let mut events = recording.script.events().peekable();
    std::iter::from_fn(move || {
        let next_direction = directions.peek().map_or(u64::MAX, generation_of);
        match events.next_if(|event| event.generation <= next_direction) {
            Some(event) => Some(spelled_at_table(event, spelling)),
            None => directions.next(),
        }
    })
}

/// The format has no key for an author, so the description names them.
fn description(scenario: &Scenario) -> Option<String> {
    match (&scenario.author, &scenario.description) {
        (Some(author), Some(text)) => Some(format!("Author: {author}\n{text}")),
        (Some(author), None) => Some(format!("Author: {author}")),
        (None, text) => text.clone(),
    }
}

fn opening_keys(scenario: &Scenario, spelling: Spelling) -> ScenarioFile {
    let recording = &scenario.recording;
    let opening = recording.script.opening();
    let mut file = ScenarioFile {
        format: Some(FORMAT),
        title: scenario.title.clone(),
        description: description(scenario),
        seed: Some(opening.seed),
        revolutions: Some(opening.revolutions.clone()),
        patrols: opening.patrols.iter().map(PatrolTable::of).collect(),
        grounds: opening.ground.defined.clone(),
        lay: LayTable::all_of(&opening.ground, spelling),
        upright: recording.direction.is_upright.then_some(true),
        sides: Some(recording.direction.sides.clone()).filter(|sides| *sides != Sides::default()),
        start: (opening.generation > 0).then_some(Generation(opening.generation)),
        end: Some(Generation(recording.end)),
        speed: recording.direction.speed,
        view: recording.direction.view,
        zones: recording.direction.zones.clone(),
        clip: recording.direction.clip.clone(),
        // A run that has gone on past its game is a plain save.
        tides: scenario
            .tides
            .as_deref()
            .filter(|game| game.generation == recording.end)
            .cloned(),
        ..ScenarioFile::changing(spelled_out(opening.settings))
    };
    // A save of an attempt at a level is a plain save.
    if let Some(level) = &scenario.level
        && recording.now.is_none()
        && recording.script.events().len() == 0
    {
        let marked = level.rules.zones();
        file.zones.retain(|zone| !marked.contains(zone));
        file.end = None;
        file.level = Some(level.rules.clone());
    }
    match &opening.start {
        Start::Empty => {}
        Start::Soup(soup) => {
            file.density = Some(soup.density);
            file.blue_share = Some(soup.blue_share);
        }
        Start::Cells { pattern, at } => {
            file.position = Some(position_of(pattern, *at));
            file.cells = Some(Drawn::new(pattern.clone(), spelling));
        }
    }
    file
}

/// A table that is written by itself, so that a long run is never in memory as TOML all at once.
#[derive(Serialize)]
#[serde(untagged)]
enum Section {
    At { at: [Box<At>; 1] },
    Now { now: Box<Now> },
}

/// Every setting is spelled out, so that the file does not depend on any preset.
pub fn to_toml(scenario: &Scenario) -> anyhow::Result<String> {
    spelled(scenario, Spelling::Plain)
}

/// The same, as short as it can be, for a link.
pub fn to_brief_toml(scenario: &Scenario) -> anyhow::Result<String> {
    let text = spelled(scenario, Spelling::Brief)?;
    if outline::Tally::default().add_text(&text).is_ok() {
        Ok(text)
    } else {
        to_toml(scenario)
    }
}

fn spelled(scenario: &Scenario, spelling: Spelling) -> anyhow::Result<String> {
    let recording = &scenario.recording;
    let direction = &recording.direction;
    let tables = recording.script.events().len()
        + direction.titles.len()
        + direction.captions.len()
        + direction.shots.len()
        + direction.speeds.len();
    ensure!(
        tables <= MAX_AT_TABLES,
        "the save would pass the limit of {MAX_AT_TABLES} [[at]] tables"
    );
    let at = at_tables(recording, spelling).map(|table| Section::At {
        at: [Box::new(table)],
    });
    let now = recording.now.iter().map(|snapshot| Section::Now {
        now: Box::new(now_table(snapshot, &recording.series)),
    });
    let mut text = toml::to_string(&opening_keys(scenario, spelling))?;
    for section in at.chain(now) {
        text.push('\n');
        text.push_str(&toml::to_string(&section)?);
        ensure!(
            text.len() as u64 <= TEXT_LIMIT,
            "the save would pass the limit of 256 MiB of text"
        );
    }
    Ok(text)
}
