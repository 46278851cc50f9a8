//! Everything that can be done to a world between generations.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{
    Cell, Cells, Change, Cover, Edges, Error, Ground, GroundName, Lay, Patrol, Pattern, Placed,
    Point, Probability, Rect, Revolution, Rows, Run, Seed, TILE, TileKey, Walk, World, brush,
    grid::Grid,
    kernel::{Draws, Phase},
    limits,
    tile::TileMut,
};

/// Random cells.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Soup {
    pub density: Probability,
    pub blue_share: Probability,
}

/// What to do to every cell of a rectangle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fill {
    Solid(Cell),
    /// Live cells take this state.
    Recolour(Cell),
    /// Live cells switch sides.
    Swap,
    Soup(Soup, Seed),
}

/// Mouse, keys, sliders, scripts and the computer player all act through these.
#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    /// Changes settings. A smaller world keeps the cells that fit.
    Set(Change),
    /// Changes the draws to come.
    Reseed(Seed),
    /// Replaces the whole list of revolutions.
    Revolutions(Vec<Revolution>),
    /// Replaces one revolution, or adds one when `index` is the length of the list.
    Place {
        index: usize,
        revolution: Revolution,
    },
    /// Carries a revolution to a new centre. It next acts on everything that it swept on the way.
    Drag {
        index: usize,
        to: Point,
    },
    Remove {
        index: usize,
    },
    /// A revolution that acts in the next generation, after those in the list, and is then gone, unless it `lasts`.
    Strike(Revolution),
    /// Sets a revolution walking. It stops when it is placed elsewhere, or dragged.
    Patrol(Patrol),
    /// Gives a state to every cell that it covers.
    Paint {
        cover: Cover,
        state: Cell,
    },
    /// Adds a ground of the world's own, or changes one wherever it lies.
    Define {
        name: GroundName,
        ground: Ground,
    },
    Lay(Lay),
    Fill {
        area: Rect,
        fill: Fill,
    },
    /// Adds the live cells of a pattern, with its origin at `at`.
    Stamp {
        pattern: Arc<Pattern>,
        at: Point,
    },
    /// Moves all cells, ground and revolutions.
    Shift(Point),
    /// Kills every cell. The ground stays.
    Clear,
}

impl Action {
    /// Whether it draws or moves cells at once, as a revolution does not.
    pub fn changes_cells(&self) -> bool {
        matches!(
            self,
            Self::Paint { .. }
                | Self::Fill { .. }
                | Self::Stamp { .. }
                | Self::Shift(_)
                | Self::Clear
        )
    }

    pub fn changes_ground(&self) -> bool {
        matches!(self, Self::Define { .. } | Self::Lay(_))
    }

    /// Whether it changes the lasting revolutions.
    pub fn changes_revolutions(&self) -> bool {
        matches!(
            self,
            Self::Revolutions(_)
                | Self::Place { .. }
                | Self::Drag { .. }
                | Self::Remove { .. }
                | Self::Patrol(_)
        )
    }
}

impl World {
    /// Applies an action, or leaves the world as it was.
    pub(crate) fn apply(&mut self, action: &Action) -> Result<(), Error> {
        let now = self.generation;
        self.pilot.forget_laps();
        match action {
            Action::Set(change) => {
                self.change_settings(self.settings.changed(change).checked()?)?
            }
            Action::Reseed(seed) => self.seed = *seed,
            Action::Revolutions(list) => {
                check_count(list.len())?;
                self.revolutions = list
                    .iter()
                    .map(|one| Ok(Placed::new(one.checked()?, now)))
                    .collect::<Result<_, Error>>()?;
            }
            Action::Place { index, revolution } => {
                let placed = Placed::new(revolution.checked()?, now);
                if *index == self.revolutions.len() {
                    check_count(index + 1)?;
                    self.revolutions.push(placed);
                } else {
                    let old = self.placed_mut(*index)?;
                    let has_stayed = old.revolution.centre() == revolution.centre();
                    let walk = old.walk.take().filter(|_| has_stayed);
                    *old = placed;
                    old.walk = walk;
                }
            }
            Action::Drag { index, to } => self.placed_mut(*index)?.drag(*to, now)?,
            Action::Remove { index } => {
                self.placed_mut(*index)?;
                self.revolutions.remove(*index);
            }
            Action::Strike(revolution) => {
                check_count(self.strikes.len() + 1)?;
                self.strikes.push(Placed::new(revolution.checked()?, now));
            }
            Action::Patrol(Patrol { index, route }) => {
                let placed = self.placed_mut(*index)?;
                *placed = Placed::new(placed.revolution, now);
                placed.walk = Some(Walk {
                    since: now,
                    route: route.clone(),
                });
                placed.walk_on(now);
            }
            Action::Paint { cover, state } => self.paint(cover, *state)?,
            Action::Define { name, ground } => self.define(*name, *ground)?,
            Action::Lay(lay) => self.lay(lay)?,
            Action::Fill { area, fill } => self.fill(*area, *fill)?,
            Action::Stamp { pattern, at } => self.stamp(pattern, *at)?,
            Action::Shift(by) => self.shift(by.within_reach()?)?,
            Action::Clear => self.replace_cells(&Pattern::default()),
        }
        Ok(())
    }

    fn placed_mut(&mut self, index: usize) -> Result<&mut Placed, Error> {
        self.revolutions
            .get_mut(index)
            .ok_or(Error::NoSuchRevolution(index))
    }

    fn paint(&mut self, cover: &Cover, state: Cell) -> Result<(), Error> {
        cover.check()?;
        self.grid.check_room(cover.most_tiles(&self.settings))?;
        if state == Cell::Red {
            self.expect_red();
        }
        for (key, mask) in cover.footprint(&self.settings).tiles() {
            self.grid
                .edit(key, |mut tile| tile.set_all(mask.alive, state));
        }
        Ok(())
    }

    pub(super) fn fill(&mut self, area: Rect, fill: Fill) -> Result<(), Error> {
        let Some(area) = self.settings.clip(area) else {
            return Ok(());
        };
        let makes_cells = matches!(fill, Fill::Solid(Cell::Blue | Cell::Red) | Fill::Soup(..));
        if makes_cells {
            let tiles = TileKey::extent(area).area();
            self.grid
                .check_room(tiles.try_into().unwrap_or(usize::MAX))?;
        }
        let makes_red = match fill {
            Fill::Solid(state) | Fill::Recolour(state) => state == Cell::Red,
            Fill::Swap => true,
            Fill::Soup(soup, _) => soup.blue_share != Probability::ALWAYS,
        };
        if makes_red {
            self.expect_red();
        }
        let vectors = self.vectors;
        let generation = self.generation;
        let fill_tile = |key: TileKey, mut tile: TileMut<'_>, mask: &Rows| match fill {
            Fill::Solid(state) => tile.set_all(mask, state),
            Fill::Recolour(side) => tile.recolour(mask, side),
            Fill::Swap => {
                for row in 0..TILE {
                    tile.red[row] ^= mask[row] & tile.alive[row];
                }
            }
            Fill::Soup(soup, seed) => {
                let mut born = Rows::ZERO;
                let draws = |phase| Draws::new(vectors, seed, generation, phase);
                draws(Phase::SoupLife).toggle(key, soup.density, mask, TILE, &mut born);
                for row in 0..TILE {
                    tile.set(row, mask[row], Cell::Dead);
                    tile.set(row, born[row], Cell::Red);
                }
                draws(Phase::SoupSide).toggle(key, soup.blue_share, &born, TILE, tile.red);
            }
        };
        let mut keys = Vec::new();
        match &mut self.grid {
            _ if makes_cells => keys.extend(TileKey::covering(area)),
            // Only a soup depends on where a tile lies.
            Grid::Tree(leaper) => leaper.edit_area(area, &|tile, mask| {
                fill_tile(TileKey::of(area.top_left()), tile, mask)
            }),
            grid => grid.visit(area, |key, _| keys.push(key)),
        }
        for key in keys {
            self.grid
                .edit(key, |tile| fill_tile(key, tile, &key.mask(area)));
        }
        Ok(())
    }

    /// The pattern as it would lie in this world. A plain torus carries an overhang round; nothing is ever cropped.
    pub(crate) fn fitted(&self, pattern: &Pattern, at: Point) -> Result<Pattern, Error> {
        let expired = (pattern.age_planes() > 0).then(|| {
            pattern
                .clone()
                .expired(self.terrain.slowest_rule(&self.settings).decay)
        });
        let pattern = expired.as_ref().unwrap_or(pattern);
        let Some(bounds) = pattern.bounds() else {
            return Ok(Pattern::default());
        };
        let bounds = bounds.moved(at.within_reach()?);
        bounds.top_left().within_reach()?;
        bounds.bottom_right().within_reach()?;
        match self.settings.region() {
            Some(world) if !world.encloses(bounds) => {
                if self.settings.edges != Edges::Wrap
                    || bounds.width > world.width
                    || bounds.height > world.height
                {
                    return Err(Error::DoesNotFit {
                        pattern: bounds,
                        world: self.settings.size,
                    });
                }
                let mut wrapped = Pattern::default();
                pattern.for_each_run(|run| {
                    let start = run.start + at;
                    brush::add_within(&self.settings, &mut wrapped, Run { start, ..run });
                });
                Ok(wrapped)
            }
            _ if pattern.tree().is_some() => pattern.placed(at),
            _ => {
                self.grid.check_room(pattern.keys_when_moved(at).len())?;
                Ok(pattern.moved(at))
            }
        }
    }

    pub(super) fn stamp(&mut self, pattern: &Pattern, at: Point) -> Result<(), Error> {
        let fitted = self.fitted(pattern, at)?;
        self.add_cells(&fitted)
    }

    fn shift(&mut self, by: Point) -> Result<(), Error> {
        let moved = |list: &[Placed]| {
            list.iter()
                .map(|placed| placed.moved(by))
                .collect::<Result<_, _>>()
        };
        let revolutions = moved(&self.revolutions)?;
        let strikes = moved(&self.strikes)?;
        let cells = self.fitted(&self.grid.to_pattern(), by)?;
        if self.terrain.is_bare() {
            self.replace_cells(&cells);
        } else {
            self.shift_ground_under(cells, by)?;
        }
        self.revolutions = revolutions;
        self.strikes = strikes;
        Ok(())
    }
}

pub(super) fn check_count(revolutions: usize) -> Result<(), Error> {
    if revolutions > limits::REVOLUTIONS {
        Err(Error::TooManyRevolutions)
    } else {
        Ok(())
    }
}
