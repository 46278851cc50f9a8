//! Runs through a stretch, and notes what a director needs to know of it.

use std::ops::Range;

use crate::{
    history::{Event, Replay},
    jobs::Control,
    sim::{Action, Cell, Cells, Census, Lay, Point, Probability, Rect, Tally},
};

/// However long the stretch.
const MAX_NOTES: u64 = 1000;
/// A side leads once it has this share of the living.
const LEAD: f64 = 0.56;

pub struct Note {
    pub generation: u64,
    pub census: Census,
    pub bounds: Option<Rect>,
    /// The cells that were born or died on the way to the next generation.
    pub turnover: u64,
    /// Around each revolution that is at work.
    pub discs: Vec<Rect>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Happening {
    /// With the side that it raises, unless it raises both.
    Strike(Option<Cell>),
    /// Any other action.
    Move,
    TakesLead(Cell),
    Falls(Cell),
    AllDie,
    /// The counts change, with nothing done.
    Drift,
}

impl Happening {
    /// The side that it is good news for.
    pub fn side(self) -> Option<Cell> {
        match self {
            Self::Strike(side) => side,
            Self::TakesLead(side) => Some(side),
            Self::Move | Self::Falls(_) | Self::AllDie | Self::Drift => None,
        }
    }
}

/// Something worth slowing down for.
#[derive(Clone, Copy)]
pub struct Beat {
    pub generation: u64,
    /// The cells to move in on.
    pub place: Option<Rect>,
    pub worth: f64,
    pub happening: Happening,
}

pub struct Survey {
    pub notes: Vec<Note>,
    /// The most that ever lived, and at least 1.
    pub peak: f64,
}

fn around(centre: Point, radius: u32) -> Rect {
    Rect::spanning(centre, centre).grown(radius.into())
}

/// The cells that an action strikes, if it is one to watch from close by.
fn place_of(action: &Action) -> Option<Rect> {
    match action {
        Action::Strike(revolution) | Action::Place { revolution, .. } => {
            Some(around(revolution.centre(), revolution.strength))
        }
        Action::Drag { to, .. } => Some(around(*to, 8)),
        Action::Paint { cover, .. } | Action::Lay(Lay { cover, .. }) => cover.bounds(),
        Action::Fill { area, .. } => Some(*area),
        Action::Stamp { pattern, at } => Some(pattern.bounds()?.moved(*at)),
        _ => None,
    }
}

impl Survey {
    pub async fn of(
        mut replay: Replay,
        stretch: Range<u64>,
        control: &Control,
    ) -> anyhow::Result<Self> {
        let step = (stretch.end - stretch.start).div_ceil(MAX_NOTES).max(1);
        let mut notes = Vec::new();
        for generation in (stretch.start..=stretch.end).step_by(step as usize) {
            control.rest().await?;
            while !replay.seek(generation, || control.has_time())? {
                control.rest().await?;
            }
            let census = replay.world().census();
            let bounds = replay.world().bounds();
            let at_work = replay
                .world()
                .revolutions()
                .iter()
                .filter(|placed| placed.acts_after(generation));
            let discs = at_work
                .map(|placed| around(placed.revolution.centre(), placed.revolution.strength))
                .collect();
            // An action that fails changes nothing.
            replay.step(Tally::Count).ok();
            let changes = replay.world().changes().unwrap_or_default();
            notes.push(Note {
                generation,
                census,
                bounds,
                turnover: changes.births + changes.deaths,
                discs,
            });
        }
        let peak = notes.iter().map(|note| note.census.population()).max();
        Ok(Self {
            peak: peak.unwrap_or(0).max(1) as f64,
            notes,
        })
    }

    /// At least one.
    pub fn during(&self, generations: &Range<u64>) -> &[Note] {
        let place = |generation| {
            self.notes
                .partition_point(|note| note.generation <= generation)
                .max(1)
        };
        &self.notes[place(generations.start) - 1..place(generations.end)]
    }

    /// How far the two sides' counts move, as a share of the peak. Each half is averaged, so that noise counts for little.
    pub fn swing(&self, generations: &Range<u64>) -> f64 {
        let notes = self.during(generations);
        let (early, late) = notes.split_at(notes.len() / 2);
        let moved = |count: fn(&Note) -> u64| {
            let mean =
                |half: &[Note]| half.iter().map(count).sum::<u64>() as f64 / half.len() as f64;
            (mean(late) - mean(early)).abs()
        };
        if early.is_empty() {
            return 0.0;
        }
        (moved(|note| note.census.blue) + moved(|note| note.census.red)) / self.peak
    }

    /// An action is worth more, the more changes in the `span` generations around it.
    pub fn beat_of(&self, event: &Event, span: u64) -> Beat {
        let Event { generation, action } = event;
        let base = match action {
            Action::Strike(_) => 1.0,
            Action::Stamp { .. } | Action::Fill { .. } | Action::Set(_) | Action::Clear => 0.7,
            _ => 0.5,
        };
        Beat {
            generation: *generation,
            place: place_of(action),
            happening: match action {
                Action::Strike(revolution) => Happening::Strike(match revolution.blue_share {
                    Probability::ALWAYS => Some(Cell::Blue),
                    Probability::NEVER => Some(Cell::Red),
                    _ => None,
                }),
                _ => Happening::Move,
            },
            worth: base + 4.0 * self.swing(&(generation.saturating_sub(span)..generation + span)),
        }
    }

    /// Where the lead changes hands, and where a side or all of life dies out.
    pub fn turning_points(&self) -> Vec<Beat> {
        let mut beats = Vec::new();
        let mut leader = None;
        let mut ahead_since = 0;
        for pair in self.notes.windows(2) {
            let [before, now] = [pair[0].census, pair[1].census];
            let population = now.population() as f64;
            let blue = now.blue as f64 / population;
            let is_decided = population > 0.2 * self.peak && blue.max(1.0 - blue) > LEAD;
            let ahead = now.blue.cmp(&now.red);
            if ahead != before.blue.cmp(&before.red) {
                ahead_since = pair[1].generation;
            }
            let is_overtaken =
                is_decided && leader.replace(ahead).is_some_and(|last| last != ahead);
            let has_fallen = before.blue > 0 && now.blue == 0 || before.red > 0 && now.red == 0;
            let [stronger, weaker] = if ahead.is_gt() {
                [Cell::Blue, Cell::Red]
            } else {
                [Cell::Red, Cell::Blue]
            };
            let (happening, worth) = match () {
                () if has_fallen && now.population() == 0 => (Happening::AllDie, 2.5),
                () if has_fallen => (Happening::Falls(weaker), 1.6),
                () if is_overtaken => (Happening::TakesLead(stronger), 1.2),
                () => continue,
            };
            beats.push(Beat {
                generation: if has_fallen {
                    pair[1].generation
                } else {
                    ahead_since
                },
                place: None,
                worth,
                happening,
            });
        }
        beats
    }
}
