//! One save of one run, as a job does it.

use std::sync::Arc;

use super::{kind::AnyRun, place::Place};
use crate::{
    paint::{self, Look, Viewport},
    platform::clock::Instant,
    shelf::{IfOvertaken, Label, Origin, RunId, Shelf, StoredRun},
    sim,
};

/// The size of a run's picture on the shelf.
pub const PICTURE: Viewport = Viewport {
    width: 288,
    height: 216,
};

/// A run as the shelf stores it. With a look, it has a picture too.
pub fn stored(
    run: &dyn AnyRun,
    place: Place,
    id: RunId,
    origin: Origin,
    look: Option<Look>,
) -> anyhow::Result<StoredRun> {
    let mut picture = None;
    if let (Some(board), Some(look)) = (run.board(), look) {
        let frame = paint::cover(&sim::World::restore(&board), PICTURE, &look);
        frame.write_png(picture.insert(Vec::new()))?;
    }
    Ok(StoredRun {
        label: Label::new(id, run.mode().word, origin, run.summary()),
        text: run.to_text(place)?,
        picture,
    })
}

pub struct ShelfSave {
    pub shelf: Shelf,
    pub id: RunId,
    pub origin: Origin,
    pub known: Option<Label>,
    pub if_overtaken: IfOvertaken,
    /// There is one when a new picture is due.
    pub look: Option<Look>,
}

pub struct Save {
    pub run: Arc<dyn AnyRun>,
    pub place: Place,
    /// A run that was only looked at does not go on the shelf. Its text is for the tab's bookmark.
    pub on_shelf: Option<ShelfSave>,
}

pub enum Written {
    OnShelf(Label),
    /// Another window has the run now.
    GaveWay,
    Text(String),
}

pub struct Saved {
    pub written: Written,
    /// What it took of the processor. Waiting for the disk or the browser holds nothing up.
    pub seconds: f64,
}

impl Save {
    pub async fn make(self) -> anyhow::Result<Saved> {
        let start = Instant::now();
        let Some(to) = self.on_shelf else {
            return Ok(Saved {
                written: Written::Text(self.run.to_text(self.place)?),
                seconds: start.elapsed().as_secs_f64(),
            });
        };
        let mut run = stored(self.run.as_ref(), self.place, to.id, to.origin, to.look)?;
        run.label.given_name = to.known.as_ref().and_then(|label| label.given_name.clone());
        let seconds = start.elapsed().as_secs_f64();
        let label = to.shelf.save(run, to.known, to.if_overtaken).await?;
        Ok(Saved {
            written: label.map_or(Written::GaveWay, Written::OnShelf),
            seconds,
        })
    }
}
