//! What is settled before a game begins.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::game::tides::{Options, Record, Rival, Rules};

/// The options of a game, and the version of the rules that it is played by.
#[derive(Clone, Serialize, Deserialize)]
#[serde(try_from = "StoredSetup", into = "StoredSetup")]
pub struct Setup {
    pub(super) rules: &'static Rules,
    pub options: Options,
    pub(super) rival: Option<Arc<Rival>>,
}

#[derive(Serialize, Deserialize)]
struct StoredSetup {
    rules: u32,
    options: Options,
    rival: Option<Record>,
}

impl Setup {
    pub fn new(rules: &'static Rules, options: Options) -> Self {
        Self {
            rules,
            options,
            rival: None,
        }
    }

    /// The very game that a friend has played.
    pub fn race(record: Record) -> anyhow::Result<Self> {
        let stored = StoredSetup {
            rules: record.rules,
            options: record.options(),
            rival: Some(record),
        };
        stored.try_into()
    }
}

impl From<Options> for Setup {
    fn from(options: Options) -> Self {
        Self::new(Rules::first(), options)
    }
}

impl From<Setup> for StoredSetup {
    fn from(
        Setup {
            rules,
            options,
            rival,
        }: Setup,
    ) -> Self {
        Self {
            rules: rules.version,
            options,
            rival: rival.map(|rival| rival.record.clone()),
        }
    }
}

impl TryFrom<StoredSetup> for Setup {
    type Error = anyhow::Error;

    fn try_from(
        StoredSetup {
            rules,
            options,
            rival,
        }: StoredSetup,
    ) -> anyhow::Result<Self> {
        let rules = Rules::of_version(rules).ok_or_else(|| {
            anyhow::anyhow!("it was played by rules that this version does not know")
        })?;
        let rival = rival.map(Rival::of).transpose()?.map(Arc::new);
        Ok(Self {
            rules,
            options,
            rival,
        })
    }
}
