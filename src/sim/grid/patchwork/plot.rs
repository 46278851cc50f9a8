//! The grounds that lie in one tile, and the phases of that tile.

use std::sync::Arc;

use super::sight::Surroundings;
use crate::sim::{
    Fixed, Ground, Heading, Masks, Rect, Rows, Settings, TILE, Tally, Terrain, Tile, TileKey,
    TileRef, Vectors,
    kernel::{Draws, ITSELF, LifeStep, Scratch, Sides, draw_sides},
    tile::{Span, TileMut},
};

/// A ground, made ready to be stepped.
pub struct Law {
    settings: Settings,
    fixed: Option<Fixed>,
    pub flow: Option<Heading>,
    vectors: Vectors,
    life: LifeStep,
}

/// The laws in use. They are kept from one stroke of a brush to the next, since some take long to make.
#[derive(Clone)]
pub struct Laws {
    vectors: Vectors,
    known: Vec<Arc<Law>>,
}

/// Each patch of a terrain with its law.
pub struct Survey<'a> {
    open: Arc<Law>,
    patches: Vec<(Arc<Law>, &'a Masks)>,
}

impl Laws {
    pub fn new(vectors: Vectors) -> Self {
        Self {
            vectors,
            known: Vec::new(),
        }
    }

    pub fn survey<'a>(&mut self, terrain: &'a Terrain, world: &Settings) -> Survey<'a> {
        let earlier = std::mem::take(&mut self.known);
        let mut law_of = |ground: Ground, towards: Heading| {
            let settings = ground.settings_in(world);
            let flow = (ground.flows && ground.fixed.is_none()).then_some(towards);
            let is_same = |law: &&Arc<Law>| {
                (law.settings, law.fixed, law.flow) == (settings, ground.fixed, flow)
            };
            let law = earlier.iter().find(is_same).cloned().unwrap_or_else(|| {
                Arc::new(Law {
                    settings,
                    fixed: ground.fixed,
                    flow,
                    vectors: self.vectors,
                    life: LifeStep::new(self.vectors, &settings, Sides::Two),
                })
            });
            self.known.push(law.clone());
            law
        };
        Survey {
            open: law_of(Ground::default(), Heading::default()),
            patches: terrain
                .patches()
                .map(|(laid, ground, masks)| (law_of(ground, laid.towards), masks))
                .collect(),
        }
    }
}

impl Survey<'_> {
    pub fn plot(&self, key: TileKey, world: Rect) -> Plot {
        let mut open = key.mask(world);
        let mut parts = Vec::new();
        for (law, masks) in &self.patches {
            if let Some(mask) = masks.get(&key) {
                open = open.without(mask);
                parts.push(Part::new(law, mask));
            }
        }
        if !open.is_clear() {
            parts.push(Part::new(&self.open, &Arc::new(open)));
        }
        Plot { key, parts }
    }
}

/// The cells of a tile that are under one law.
#[derive(Clone)]
pub struct Part {
    pub law: Arc<Law>,
    /// There is none if it is the whole tile.
    mask: Option<Arc<Rows>>,
    rows: Span,
}

impl Part {
    fn new(law: &Arc<Law>, mask: &Arc<Rows>) -> Self {
        let used_rows = (0..)
            .zip(mask.iter())
            .map(|(row, &cells)| u64::from(cells != 0) << row);
        Self {
            law: law.clone(),
            mask: (**mask != Rows::FULL).then(|| mask.clone()),
            rows: Span::around(used_rows.sum()),
        }
    }

    pub fn mask(&self) -> &Rows {
        self.mask.as_deref().unwrap_or(&Rows::FULL)
    }

    /// Its own cells of `next` are right, and the others rubbish.
    fn step(
        &self,
        key: TileKey,
        around: &Surroundings<'_>,
        draws: Draws,
        next: &mut Tile,
        scratch: &mut Scratch,
    ) {
        let Law { settings, life, .. } = &*self.law;
        if around.is_lifeless && !settings.rule.birth.contains(0) {
            next.alive = Rows::ZERO;
            next.red = Rows::ZERO;
        } else {
            life.step_living(&around.living, self.rows, next, scratch);
            if settings.draws_births()
                && let Some(born) = life.even_births(&around.living, &next.alive, self.mask())
            {
                draw_sides(draws, key, &born, &mut next.red);
            }
        }
        if settings.rule.decay > 0 {
            life.add_dying(around.present, &around.living[ITSELF].alive, next);
        }
    }

    fn copy(&self, from: &Tile, to: &mut Tile) {
        let mask = self.mask();
        self.law.vectors.run(
            #[inline(always)]
            || {
                merge(&mut to.alive, &from.alive, mask);
                merge(&mut to.red, &from.red, mask);
                for (to, from) in to
                    .ages
                    .iter_mut()
                    .zip(&from.ages[..self.law.settings.rule.age_planes()])
                {
                    merge(to, from, mask);
                }
            },
        );
    }
}

#[inline(always)]
fn merge(to: &mut Rows, from: &Rows, mask: &Rows) {
    for row in 0..TILE {
        to[row] ^= (to[row] ^ from[row]) & mask[row];
    }
}

#[derive(Clone)]
pub struct Plot {
    pub key: TileKey,
    /// Together they are all of the tile that lies in the world.
    pub parts: Vec<Part>,
}

impl Plot {
    pub fn empty(key: TileKey) -> Self {
        Self {
            key,
            parts: Vec::new(),
        }
    }

    pub fn is_in_world(&self) -> bool {
        !self.parts.is_empty()
    }

    pub fn age_planes(&self) -> usize {
        let planes = self
            .parts
            .iter()
            .map(|part| part.law.settings.rule.age_planes());
        planes.max().unwrap_or(0)
    }

    /// Whether each cell takes as long to die in both.
    pub fn ages_alike(&self, other: &Self) -> bool {
        let is_alike = |(own, others): (&Part, &Part)| {
            own.law.settings.rule.decay == others.law.settings.rule.decay && own.mask == others.mask
        };
        self.parts.len() == other.parts.len() && self.parts.iter().zip(&other.parts).all(is_alike)
    }

    /// Clears the cells that have been dying for longer than their ground allows.
    pub fn expire(&self, tile: &mut TileMut<'_>) {
        for part in &self.parts {
            tile.expire(part.mask(), part.law.settings.rule.decay);
        }
    }

    /// Gives the cells of walls and springs their state.
    pub fn pin(&self, tile: &mut TileMut<'_>) {
        for part in &self.parts {
            if let Some(state) = part.law.fixed.and_then(Fixed::state) {
                tile.set_all(part.mask(), state);
            }
        }
    }

    #[inline(always)]
    pub fn unfixed(&self, cells: &Rows) -> Rows {
        let fixed = self.parts.iter().filter(|part| part.law.fixed.is_some());
        fixed.fold(*cells, |cells, part| cells.without(part.mask()))
    }

    /// Writes its life step over `next`. `aside` has planes for any age.
    pub fn step(
        &self,
        around: &Surroundings<'_>,
        draws: Draws,
        next: &mut Tile,
        aside: &mut Tile,
        scratch: &mut Scratch,
    ) {
        let has_birth_from_nothing = |part: &Part| part.law.settings.rule.birth.contains(0);
        if around.is_lifeless
            && around.present.alive.is_clear()
            && next.alive.is_clear()
            && !self.parts.iter().any(has_birth_from_nothing)
        {
            return;
        }
        for part in &self.parts {
            if part.law.fixed.is_some() {
                part.copy(around.present, next);
            } else if part.mask.is_none() {
                part.step(self.key, around, draws, next, scratch);
            } else {
                part.step(self.key, around, draws, aside, scratch);
                part.copy(aside, next);
            }
        }
    }

    /// Gives the number of flips, or 0 if they are not to be counted.
    pub fn polarize(&self, draws: Draws, tile: &mut Tile, tally: Tally) -> u64 {
        let mut flips = 0;
        for part in &self.parts {
            let chance = part.law.settings.polarization;
            if chance.threshold() == 0 {
                continue;
            }
            flips += part.law.vectors.run(
                #[inline(always)]
                || {
                    let ages = &tile.ages[..part.law.settings.rule.age_planes()];
                    let among = TileRef {
                        ages,
                        ..tile.view()
                    }
                    .living()
                    .and(part.mask());
                    let before = (tally == Tally::Count).then_some(tile.red);
                    draws.toggle(self.key, chance, &among, part.rows.end, &mut tile.red);
                    before.map_or(0, |before| {
                        before
                            .without(&tile.red)
                            .or(&tile.red.without(&before))
                            .count()
                    })
                },
            );
        }
        flips
    }
}
