//! A sandbox world as the shelf stores it: a save, and the steps of undo and redo that lead away from it.

use serde::{Deserialize, Serialize};

use crate::{
    history::{Direction, Edits, Recording, Script, Series, Version},
    scenario::{self, Moves, Scenario},
    sim::{Cells, Start},
};

/// The steps that lie beyond so much text, each way, are not stored. A plain action takes next to none.
const MAX_STEP_BYTES: usize = 2 << 20;
/// About what a move takes as text.
const BYTES_A_MOVE: usize = 100;

/// A version of the run, by how it differs from its neighbour on the way to the save.
#[derive(Serialize, Deserialize)]
struct Step {
    generation: u64,
    end: u64,
    built_at: Option<u64>,
    /// So many of its first events are its neighbour's.
    shared: usize,
    /// A scenario, if it has another first board.
    opening: Option<String>,
    /// A scenario, if it has other captions or camera moves.
    direction: Option<String>,
    /// The rest of its events.
    moves: Moves,
}

#[derive(Serialize, Deserialize)]
pub struct StoredWorld {
    built_at: Option<u64>,
    is_script: bool,
    save: String,
    /// In each list the nearest step comes first.
    undo: Vec<Step>,
    redo: Vec<Step>,
}

/// What a step is told apart from.
struct Neighbour {
    script: Script,
    direction: Direction,
    series: Series,
}

impl Neighbour {
    fn of(recording: &Recording) -> Self {
        Self {
            script: recording.script.clone(),
            direction: recording.direction.clone(),
            series: recording.series.clone(),
        }
    }
}

fn steps_to(versions: &[Version], save: &Recording) -> anyhow::Result<Vec<Step>> {
    let mut neighbour = Neighbour::of(save);
    let mut steps = Vec::new();
    let mut bytes = 0;
    for version in versions.iter().rev() {
        let script = Script::up_to(&version.end);
        let shared = script.events_shared_with(&neighbour.script);
        let has_own_opening = !version.end.has_same_opening(&neighbour.script.moment(0));
        if has_own_opening && let Start::Cells { pattern, .. } = &script.opening().start {
            bytes += pattern.bytes();
        }
        bytes += BYTES_A_MOVE * (script.events().len() - shared);
        if bytes > MAX_STEP_BYTES {
            break;
        }
        let bare = || Recording::from(Script::new(script.opening().clone(), []));
        let opening = has_own_opening.then(|| scenario::to_toml(&bare().into()));
        let has_own_direction = version.direction != neighbour.direction;
        let direction = has_own_direction.then(|| scenario::direction_to_toml(&version.direction));
        steps.push(Step {
            generation: version.generation,
            end: version.end.generation,
            built_at: version.built_at,
            shared,
            opening: opening.transpose()?,
            direction: direction.transpose()?,
            moves: script.events().skip(shared).collect(),
        });
        neighbour.script = script;
        neighbour.direction = version.direction.clone();
    }
    Ok(steps)
}

fn versions_at(steps: Vec<Step>, save: &Recording) -> anyhow::Result<Vec<Version>> {
    let mut neighbour = Neighbour::of(save);
    let mut versions = Vec::new();
    for step in steps {
        if let Some(text) = step.opening {
            neighbour.script = scenario::from_toml(&text)?.recording.script;
            neighbour.series = Series::default();
        }
        if let Some(text) = step.direction {
            neighbour.direction = scenario::direction_from_toml(&text)?;
        }
        let script = neighbour.script.branch(step.shared, step.moves.events()?);
        // The counts are not stored for each step, and hold only up to where the two runs part.
        let partings = [&script, &neighbour.script].map(|script| script.event(step.shared));
        let parting = partings
            .into_iter()
            .flatten()
            .map(|event| event.generation)
            .min();
        let samples = neighbour.series.between(0, parting.unwrap_or(step.end));
        neighbour.series = samples.iter().copied().collect();
        versions.push(Version {
            end: script.moment(step.end),
            generation: step.generation,
            built_at: step.built_at,
            series: neighbour.series.clone(),
            direction: neighbour.direction.clone(),
        });
        neighbour.script = script;
    }
    versions.reverse();
    Ok(versions)
}

impl StoredWorld {
    pub fn new(scenario: &Scenario, edits: &Edits) -> anyhow::Result<Self> {
        Ok(Self {
            built_at: edits.built_at,
            is_script: edits.is_script,
            save: scenario::to_toml(scenario)?,
            undo: steps_to(&edits.undo, &scenario.recording)?,
            redo: steps_to(&edits.redo, &scenario.recording)?,
        })
    }

    pub fn open(self) -> anyhow::Result<(Scenario, Edits)> {
        let mut scenario = scenario::from_toml(&self.save)?;
        // The player heard them when the world was first opened.
        scenario.warnings.clear();
        let edits = Edits {
            built_at: self.built_at,
            is_script: self.is_script,
            undo: versions_at(self.undo, &scenario.recording)?,
            redo: versions_at(self.redo, &scenario.recording)?,
        };
        Ok((scenario, edits))
    }
}
