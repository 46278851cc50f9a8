//! One file that holds the whole shelf, with the stars, the best scores and the preferences. It is JSON under gzip.

use std::{collections::BTreeMap, io::Write};

use anyhow::{Context, ensure};
use base64::{Engine, prelude::BASE64_STANDARD};
use flate2::{Compression, write::GzEncoder};
use serde::{Deserialize, Serialize};

use super::{FORMAT, Label, RunId, StoredRun};
use crate::formats::TEXT_LIMIT;

pub const EXTENSION: &str = "json.gz";
const FIRST_KEY: &str = "\"uprising_backup\"";

pub struct Backup {
    pub runs: Vec<StoredRun>,
    /// The texts of the small files beside the shelf, by their names.
    pub files: BTreeMap<String, String>,
}

#[derive(Serialize, Deserialize)]
struct BackupTable {
    /// The version of the format.
    uprising_backup: u32,
    files: BTreeMap<String, String>,
    runs: Vec<RunTable>,
}

#[derive(Serialize, Deserialize)]
struct RunTable {
    id: RunId,
    label: Label,
    text: String,
    /// A PNG file in Base64.
    picture: Option<String>,
}

pub fn is_backup(text: &str) -> bool {
    let inside = text.trim_start().strip_prefix('{');
    inside.is_some_and(|inside| inside.trim_start().starts_with(FIRST_KEY))
}

impl Backup {
    pub fn write(self, out: impl Write) -> anyhow::Result<()> {
        let table_of = |run: StoredRun| RunTable {
            id: run.label.id,
            label: run.label,
            text: run.text,
            picture: run.picture.map(|png| BASE64_STANDARD.encode(png)),
        };
        let json = serde_json::to_vec(&BackupTable {
            uprising_backup: FORMAT,
            files: self.files,
            runs: self.runs.into_iter().map(table_of).collect(),
        })?;
        ensure!(
            json.len() as u64 <= TEXT_LIMIT,
            "a backup would pass the limit of 256 MiB of text: download the largest runs, and delete them from the shelf"
        );
        let mut packer = GzEncoder::new(out, Compression::fast());
        packer.write_all(&json)?;
        packer.finish()?;
        Ok(())
    }

    pub fn read(text: &str) -> anyhow::Result<Self> {
        #[derive(Deserialize)]
        struct Version {
            uprising_backup: u32,
        }
        let damaged = "the backup is damaged";
        let version: Version = serde_json::from_str(text).context(damaged)?;
        ensure!(
            version.uprising_backup <= FORMAT,
            "the backup is from a newer version of Uprising"
        );
        let table: BackupTable = serde_json::from_str(text).context(damaged)?;
        let run_of = |mut run: RunTable| {
            run.label.id = run.id;
            anyhow::Ok(StoredRun {
                label: run.label,
                text: run.text,
                picture: run
                    .picture
                    .map(|text| BASE64_STANDARD.decode(text))
                    .transpose()?,
            })
        };
        let runs: anyhow::Result<_> = table.runs.into_iter().map(run_of).collect();
        Ok(Self {
            runs: runs.context(damaged)?,
            files: table.files,
        })
    }
}
