//! What `[[at]]` tables mean: events, and how the run is shown.

use std::sync::Arc;

use anyhow::{Context, bail, ensure};

use super::{
    cells::origin_for,
    file::{At, FillTable, FillWith, StampTable},
    ground::{LayTable, PaintTable, PatrolTable},
};
use crate::{
    history::{Direction, Event, Role, Timing, Words},
    sim::{Action, Cell, Cells, Cover, Fill, Lay, Pattern, Probability, Soup, Turn, limits},
};

/// Room for twice the tiles of the largest board, which keeps two generations of each.
const MAX_STAMPED_BYTES: u64 = 2 * limits::TILES as u64 * Pattern::TILE_BYTES as u64;

/// The tables of a scenario, taken in one at a time.
#[derive(Clone, Default)]
pub struct Timeline {
    start: u64,
    tables: usize,
    stamped_bytes: u64,
    events: Vec<Event>,
    pub direction: Direction,
    /// The last generation that any table names.
    pub end: u64,
}

impl Timeline {
    pub fn starting_at(start: u64) -> Self {
        Self {
            start,
            ..Self::default()
        }
    }

    pub fn add(&mut self, table: At) -> anyhow::Result<()> {
        self.tables += 1;
        let number = self.tables;
        self.take_table(table)
            .with_context(|| format!("[[at]] number {number}"))
    }

    fn take_table(&mut self, table: At) -> anyhow::Result<()> {
        let generation = table.generation.context("missing key `generation`")?.0;
        let start = self.start;
        ensure!(
            generation >= start,
            "generation {generation} lies before the start, {start}"
        );
        self.end = self.end.max(generation);
        for action in table.actions()? {
            if let Action::Stamp { pattern, .. }
            | Action::Paint {
                cover: Cover::Shape { cells: pattern, .. },
                ..
            }
            | Action::Lay(Lay {
                cover: Cover::Shape { cells: pattern, .. },
                ..
            }) = &action
            {
                self.stamped_bytes += pattern.bytes() as u64;
                ensure!(
                    self.stamped_bytes <= MAX_STAMPED_BYTES,
                    "the stamps together pass the limit of 1 GiB"
                );
            }
            self.events.push(Event { generation, action });
        }
        ensure!(
            table.lettering.is_none() || table.title.is_some() || table.caption.is_some(),
            "`lettering` needs a `title` or a `caption`"
        );
        let lettering = table.lettering.unwrap_or_default();
        for (role, text) in [(Role::Title, table.title), (Role::Caption, table.caption)] {
            if let Some(text) = text {
                self.direction
                    .words_mut(role)
                    .insert(generation, Words { text, lettering });
            }
        }
        let timing = match (table.speed_factor, table.hold, table.cut) {
            (None, None, None) => None,
            (Some(factor), None, None) => Some(Timing::Speed(factor)),
            (None, Some(seconds), None) => Some(Timing::Hold(seconds)),
            (None, None, Some(true)) => Some(Timing::Cut),
            (None, None, Some(false)) => Some(Timing::USUAL),
            _ => bail!("expected only one of `speed_factor`, `hold` and `cut`"),
        };
        self.direction
            .speeds
            .extend(timing.map(|timing| (generation, timing)));
        if let Some(shot) = table.camera {
            self.direction.shots.insert(generation, shot);
        }
        Ok(())
    }

    /// By generation, and within one in the order of the file.
    pub fn events(&self) -> Vec<Event> {
        let mut events = self.events.clone();
        events.sort_by_key(|event| event.generation);
        events
    }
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
                let soup = Soup {
                    density: self.density.unwrap_or(Probability::HALF),
                    blue_share: self.blue_share.unwrap_or(Probability::HALF),
                };
                Fill::Soup(soup, self.seed.unwrap_or_default())
            }
        };
        Action::Fill {
            area: self.area,
            fill,
        }
    }
}

fn turned(pattern: &Pattern, turn: Turn) -> Result<Pattern, crate::sim::Error> {
    match pattern.bounds() {
        Some(frame) => pattern.turned(turn, frame),
        None => Ok(Pattern::default()),
    }
}

impl StampTable {
    fn action(&self) -> anyhow::Result<Action> {
        let mut pattern = match (&self.pattern, &self.cells) {
            (Some(named), None) => named.0.cells.clone(),
            (None, Some(drawn)) => drawn.cells.clone(),
            _ => bail!("a stamp needs either `pattern` or `cells`"),
        };
        if self.flip == Some(true) {
            pattern = Arc::new(turned(&pattern, Turn::LeftRight)?);
        }
        for _ in 0..self.turns.unwrap_or(0) % 4 {
            pattern = Arc::new(turned(&pattern, Turn::Clockwise)?);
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
    pub(super) fn actions(&self) -> anyhow::Result<impl Iterator<Item = Action>> {
        let before_grounds = [
            self.shift.map(Action::Shift),
            Some(self.change())
                .filter(|change| !change.is_empty())
                .map(Action::Set),
            self.seed.map(Action::Reseed),
            self.clear.unwrap_or(false).then_some(Action::Clear),
        ];
        let definitions = self
            .grounds
            .iter()
            .map(|(&name, &ground)| Action::Define { name, ground });
        let after_grounds = [
            self.lay
                .as_ref()
                .map(LayTable::lay)
                .transpose()?
                .map(Action::Lay),
            self.fill.as_ref().map(FillTable::action),
            self.paint.as_ref().map(PaintTable::action).transpose()?,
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
            self.patrol
                .as_ref()
                .map(PatrolTable::patrol)
                .transpose()?
                .map(Action::Patrol),
            self.remove.map(|index| Action::Remove { index }),
            self.strike.map(Action::Strike),
        ];
        let before_grounds = before_grounds.into_iter().flatten();
        Ok(before_grounds
            .chain(definitions)
            .chain(after_grounds.into_iter().flatten()))
    }
}
