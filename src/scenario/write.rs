//! From a run to TOML.

use std::sync::Arc;

use super::{
    FORMAT, Scenario,
    cells::{Drawn, position_of},
    file::{
        At, DragTable, FillTable, FillWith, Generation, Now, PaintTable, PlaceTable, ScenarioFile,
        StampTable,
    },
};
use crate::{
    history::{Event, Series},
    sim::{Action, Cell, Cells, Fill, Point, Rect, Snapshot, Start},
};

const MOST_COUNTS: usize = 400;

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

pub fn at_table(event: &Event) -> At {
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
        Action::Paint {
            path,
            radius,
            state,
        } => {
            at.paint = Some(PaintTable {
                path,
                radius,
                with: state,
            })
        }
        Action::Fill { area, fill } => at.fill = Some(fill_table(area, fill)),
        Action::Stamp {
            pattern,
            at: origin,
        } => {
            let position = position_of(&pattern, origin);
            at.stamp = Some(StampTable {
                position,
                cells: Some(Drawn(pattern)),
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
        .step_by(series.samples().len() / MOST_COUNTS + 1);
    Now {
        generation: Generation(snapshot.generation),
        seed: snapshot.seed,
        hash: format!("{:016x}", snapshot.cells.hash()),
        revolutions: snapshot.revolutions.clone(),
        strikes: snapshot.strikes.clone(),
        position: position_of(&snapshot.cells, Point::default()),
        cells: Drawn(Arc::new(snapshot.cells.clone())),
        counts: samples
            .map(|sample| [sample.generation, sample.census.blue, sample.census.red])
            .collect(),
        ..Now::changing(snapshot.settings.into())
    }
}

/// Every setting is spelled out, so that the file does not depend on any preset.
pub fn to_toml(scenario: &Scenario) -> anyhow::Result<String> {
    let recording = &scenario.recording;
    let (opening, direction) = (recording.script.opening(), &recording.direction);
    let mut at: Vec<_> = recording.script.events().map(at_table).collect();
    at.extend(direction.captions.iter().map(|(&generation, text)| At {
        caption: Some(text.clone()),
        ..at_generation(generation)
    }));
    at.extend(direction.shots.iter().map(|(&generation, &shot)| At {
        camera: Some(shot),
        ..at_generation(generation)
    }));
    at.sort_by_key(|at| at.generation.map(|generation| generation.0));
    let mut file = ScenarioFile {
        format: Some(FORMAT),
        title: scenario.title.clone(),
        description: scenario.description.clone(),
        seed: Some(opening.seed),
        revolutions: Some(opening.revolutions.clone()),
        start: (opening.generation > 0).then_some(Generation(opening.generation)),
        end: Some(Generation(recording.end)),
        speed: direction.speed,
        zones: direction.zones.clone(),
        at,
        now: recording
            .now
            .as_ref()
            .map(|snapshot| now_table(snapshot, &recording.series)),
        ..ScenarioFile::changing(opening.settings.into())
    };
    match &opening.start {
        Start::Empty => {}
        Start::Soup(soup) => {
            (file.density, file.blue_share) = (Some(soup.density), Some(soup.blue_share))
        }
        Start::Cells { pattern, at } => {
            (file.position, file.cells) = (
                Some(position_of(pattern, *at)),
                Some(Drawn(pattern.clone())),
            )
        }
    }
    let text = toml::to_string(&file)?;
    anyhow::ensure!(
        text.len() as u64 <= crate::formats::TEXT_LIMIT,
        "the save would pass the limit of 256 MiB of text"
    );
    Ok(text)
}
