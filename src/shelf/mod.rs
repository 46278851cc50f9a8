//! The shelf, which keeps every run that a player has acted in. `docs/shelf.md` gives its format. No Bevy.

pub mod backup;
mod label;
mod stored_world;

use std::collections::BTreeMap;

use anyhow::Context;
pub use label::{Label, Origin, RunId, Summary};
pub use stored_world::StoredWorld;

use crate::{
    jobs::Control,
    platform::store::{Change, Commit, Contents, Guard, Store},
};

/// The newest version of the shelf's files.
pub const FORMAT: u32 = 1;

/// A run is three files, so that the shelf can be listed without reading any run.
#[derive(Clone, Copy)]
enum Part {
    Text,
    Picture,
    Label,
}

impl Part {
    const ALL: [Self; 3] = [Self::Text, Self::Picture, Self::Label];

    fn folder(self) -> &'static str {
        match self {
            Self::Text => "runs",
            Self::Picture => "pictures",
            Self::Label => "labels",
        }
    }

    fn name(self, id: RunId) -> String {
        let extension = match self {
            Self::Text | Self::Label => "toml",
            Self::Picture => "png",
        };
        format!("{}/{id}.{extension}", self.folder())
    }

    fn change(self, id: RunId, bytes: Option<Vec<u8>>) -> Change {
        Change {
            name: self.name(id),
            bytes,
        }
    }
}

/// All that is stored of one run.
#[derive(Clone)]
pub struct StoredRun {
    pub label: Label,
    /// Only the run's own mode can read it.
    pub text: String,
    /// A PNG file. A save without one leaves the picture as it was.
    pub picture: Option<Vec<u8>>,
}

impl StoredRun {
    /// The same run under another identity.
    pub fn copied(mut self, id: RunId) -> Self {
        self.label.id = id;
        self.label.origin = Origin::Copy;
        self
    }

    /// The label comes last, so that a run is listed only once it is whole.
    fn changes(&mut self) -> anyhow::Result<Vec<Change>> {
        let id = self.label.id;
        let mut changes = vec![Part::Text.change(id, Some(self.text.clone().into_bytes()))];
        changes.extend(
            self.picture
                .clone()
                .map(|png| Part::Picture.change(id, Some(png))),
        );
        changes.push(Part::Label.change(id, Some(self.label.write()?)));
        Ok(changes)
    }

    fn out_of(contents: &mut Contents, label: Label) -> anyhow::Result<Self> {
        let text = contents.remove(&Part::Text.name(label.id));
        Ok(Self {
            text: crate::formats::decode(text.context("its file is missing")?)?,
            picture: contents.remove(&Part::Picture.name(label.id)),
            label,
        })
    }
}

/// What is on the shelf, the latest first.
#[derive(Default)]
pub struct Listing {
    pub labels: Vec<Label>,
    /// Why some labels could not be read. Their files are left as they are.
    pub faults: Vec<String>,
}

/// What to do when another window has changed or deleted a run since this one last saw it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum IfOvertaken {
    SaveCopy,
    /// For a run that this window has only watched.
    GiveWay,
}

#[derive(Clone)]
pub struct Shelf(pub Store);

fn guard_of(id: RunId, known: Option<&Label>) -> Option<Guard> {
    Some(Guard {
        name: Part::Label.name(id),
        bytes: known.map(|label| label.as_stored().to_vec()),
    })
}

impl Shelf {
    pub async fn list(&self, control: &Control) -> anyhow::Result<Listing> {
        let mut listing = Listing::default();
        for (name, bytes) in self.0.read_folder(Part::Label.folder()).await? {
            control.rest().await?;
            let stem = name.split(['/', '.']).nth(1).unwrap_or_default();
            let Some(id) = stem.parse().ok().filter(|&id| Part::Label.name(id) == name) else {
                continue;
            };
            match Label::read(id, bytes) {
                Ok(label) => listing.labels.push(label),
                Err(why) => listing
                    .faults
                    .push(format!("{name} on the shelf is left as it is: {why:#}")),
            }
        }
        listing
            .labels
            .sort_by_key(|label| std::cmp::Reverse(label.changed));
        Ok(listing)
    }

    async fn label(&self, id: RunId) -> anyhow::Result<Option<Label>> {
        let found = self.0.read(vec![Part::Label.name(id)]).await?;
        found
            .into_values()
            .next()
            .map(|bytes| Label::read(id, bytes))
            .transpose()
    }

    pub async fn read(&self, id: RunId) -> anyhow::Result<StoredRun> {
        let mut contents = self
            .0
            .read(Part::ALL.map(|part| part.name(id)).into())
            .await?;
        let label = contents.remove(&Part::Label.name(id));
        let label = Label::read(id, label.context("it has been deleted in another window")?)?;
        StoredRun::out_of(&mut contents, label)
    }

    /// Every run that can be read, and why the others cannot.
    pub async fn read_all(
        &self,
        control: &Control,
    ) -> anyhow::Result<(Vec<StoredRun>, Vec<String>)> {
        let Listing { labels, mut faults } = self.list(control).await?;
        let mut contents = self.0.read_folder(Part::Text.folder()).await?;
        contents.append(&mut self.0.read_folder(Part::Picture.folder()).await?);
        let mut runs = Vec::new();
        for label in labels {
            let name = label.name().to_owned();
            match StoredRun::out_of(&mut contents, label) {
                Ok(run) => runs.push(run),
                Err(why) => faults.push(format!("{name} is left out: {why:#}")),
            }
        }
        Ok((runs, faults))
    }

    /// The PNG files of those runs that have one.
    pub async fn pictures(&self, ids: &[RunId]) -> anyhow::Result<BTreeMap<RunId, Vec<u8>>> {
        let names = ids.iter().map(|&id| Part::Picture.name(id));
        let mut contents = self.0.read(names.collect()).await?;
        let picture = |&id: &RunId| Some((id, contents.remove(&Part::Picture.name(id))?));
        Ok(ids.iter().filter_map(picture).collect())
    }

    /// Stores a run over the version of it that is `known` to this window, and never over another. Gives its label as it was
    /// stored, which has a new identity if it had to be a copy.
    pub async fn save(
        &self,
        mut run: StoredRun,
        mut known: Option<Label>,
        if_overtaken: IfOvertaken,
    ) -> anyhow::Result<Option<Label>> {
        loop {
            let id = run.label.id;
            if self
                .0
                .commit(guard_of(id, known.as_ref()), run.changes()?)
                .await?
                == Commit::Made
            {
                return Ok(Some(run.label));
            }
            // A label that cannot be read is another version's, and so another run.
            let found = self.label(id).await.ok().flatten();
            match (found, known.take()) {
                (Some(found), Some(known_before)) if found.revision == known_before.revision => {
                    run.label.given_name.clone_from(&found.given_name);
                    known = Some(found);
                }
                _ if if_overtaken == IfOvertaken::GiveWay => return Ok(None),
                _ => {
                    if run.picture.is_none() {
                        run.picture = self.pictures(&[id]).await?.remove(&id);
                    }
                    run = run.copied(RunId::random());
                }
            }
        }
    }

    /// Adds the runs that are not there yet, and tells how many those were. One that is there in another version is
    /// added as a copy, so nothing is replaced, and adding the same runs again changes nothing.
    pub async fn add(&self, runs: Vec<StoredRun>) -> anyhow::Result<usize> {
        let labels = self.0.read_folder(Part::Label.folder()).await?;
        let mut changes = Vec::new();
        let mut added = 0;
        for mut run in runs {
            let Label { id, revision, .. } = run.label;
            if let Some(bytes) = labels.get(&Part::Label.name(id)) {
                let is_same =
                    Label::read(id, bytes.clone()).is_ok_and(|found| found.revision == revision);
                if is_same || labels.contains_key(&Part::Label.name(revision)) {
                    continue;
                }
                run = run.copied(revision);
            }
            changes.extend(run.changes()?);
            added += 1;
        }
        if added > 0 {
            self.0.commit(None, changes).await?;
        }
        Ok(added)
    }

    pub async fn rename(&self, id: RunId, name: &str) -> anyhow::Result<Label> {
        loop {
            let mut label = self
                .label(id)
                .await?
                .context("it has been deleted in another window")?;
            let guard = guard_of(id, Some(&label));
            label.rename(name);
            let change = Part::Label.change(id, Some(label.write()?));
            if self.0.commit(guard, vec![change]).await? == Commit::Made {
                return Ok(label);
            }
        }
    }

    /// Gives what was deleted, for `add` to put back. There is nothing to give of a run that could not be read.
    pub async fn delete(&self, id: RunId) -> anyhow::Result<Option<StoredRun>> {
        loop {
            let run = self.read(id).await.ok();
            let guard = run.as_ref().and_then(|run| guard_of(id, Some(&run.label)));
            let changes = Part::ALL.iter().rev().map(|part| part.change(id, None));
            if self.0.commit(guard, changes.collect()).await? == Commit::Made {
                return Ok(run);
            }
        }
    }
}
