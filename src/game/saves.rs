//! What the rest of the program needs of a save that holds a game, whichever game that is.

use std::sync::Arc;

use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::{
    Game, Playthrough,
    tides::{Record, Tides},
};
use crate::{paint::Marker, scenario::Scenario, video::CueAt};

/// What a game adds to the picture and the sound of its run.
#[derive(Clone, Default)]
pub struct Staging {
    pub marker: Option<Arc<dyn Marker>>,
    pub cues: Vec<CueAt>,
}

/// It is empty for a plain run, and for a game that flags have changed, which its marks would no longer fit.
pub fn staging_of(scenario: &Scenario) -> Staging {
    let Ok(played) = Playthrough::of_scenario(scenario) else {
        return Staging::default();
    };
    Staging {
        marker: played.game().marker(),
        cues: played.referee().cues(Tides::cue),
    }
}

/// The text of a scenario with the game's moves alone, if all the rest of this one follows from them.
pub fn in_brief(scenario: &Scenario) -> anyhow::Result<Option<String>> {
    #[derive(Serialize)]
    struct GameOnly<'a> {
        tides: &'a Record,
    }
    match scenario.tides.as_deref() {
        Some(tides) if Playthrough::of_scenario(scenario).is_ok() => {
            Ok(Some(toml::to_string(&GameOnly { tides })?))
        }
        _ => Ok(None),
    }
}

/// The whole save, if this scenario is a game in brief.
pub fn in_full(scenario: &Scenario) -> anyhow::Result<Option<Scenario>> {
    let played = scenario.tides.as_deref().map(Playthrough::of_record);
    Ok(played.transpose()?.map(|played| played.scenario()))
}

/// Before there was a shelf, each game kept the one that was under way in this table of a file of its own.
pub(super) fn unfinished_in<T: DeserializeOwned>(text: &str) -> anyhow::Result<Option<T>> {
    #[derive(Deserialize)]
    struct OldFile<T> {
        unfinished: Option<T>,
    }
    Ok(crate::scenario::table_of::<OldFile<T>>(text)?.unfinished)
}
