//! Which ground lies where, and the grounds that a world defines for itself.

use std::{collections::BTreeMap, sync::Arc};

use rustc_hash::FxHashMap;

use super::{BUILT_IN_GROUNDS, BuiltInGround, Ground, GroundName, Heading};
use crate::{
    sim::{
        Action, Cells, Cover, Error, Pattern, Point, Rect, Rows, Rule, Settings, Tile, TileKey,
        TileRef, limits, tile::within_tile,
    },
    words::nearest,
};

/// Puts a ground under some cells, in the place of what was there.
#[derive(Clone, Debug, PartialEq)]
pub struct Lay {
    pub ground: GroundName,
    /// It matters only to a ground that flows.
    pub towards: Heading,
    pub cover: Cover,
}

/// All that it takes to make a terrain.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Groundwork {
    pub defined: BTreeMap<GroundName, Ground>,
    pub lays: Vec<Lay>,
}

impl Groundwork {
    pub fn into_actions(self) -> impl Iterator<Item = Action> {
        let definitions = self
            .defined
            .into_iter()
            .map(|(name, ground)| Action::Define { name, ground });
        definitions.chain(self.lays.into_iter().map(Action::Lay))
    }
}

/// A ground as it lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Laid {
    pub name: GroundName,
    pub towards: Heading,
}

/// The cells that one ground lies under. No mask is empty. Keyframes and the grid share them.
pub type Masks = FxHashMap<TileKey, Arc<Rows>>;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Terrain {
    /// These beat the built-in grounds, so a name that a later release builds in never changes a file.
    defined: BTreeMap<GroundName, Ground>,
    laid: BTreeMap<Laid, Masks>,
}

impl Terrain {
    pub fn of(work: &Groundwork, settings: &Settings) -> Result<Self, Error> {
        let mut terrain = Self::default();
        for (&name, &ground) in &work.defined {
            terrain.define(name, ground, settings)?;
        }
        for lay in &work.lays {
            terrain.lay(lay, settings)?;
        }
        Ok(terrain)
    }

    /// Whether no ground is laid.
    pub fn is_bare(&self) -> bool {
        self.laid.is_empty()
    }

    pub fn defined(&self) -> &BTreeMap<GroundName, Ground> {
        &self.defined
    }

    pub fn find(&self, name: GroundName) -> Result<Ground, Error> {
        let built_in = || BuiltInGround::named(name).map(|known| &known.ground);
        let found = self.defined.get(&name).or_else(built_in);
        found.copied().ok_or_else(|| {
            let names = self.names();
            let likely = nearest(name.as_str(), names.iter().map(GroundName::as_str));
            Error::NoSuchGround {
                name: name.to_string(),
                nearest: likely.unwrap_or_default().to_owned(),
            }
        })
    }

    /// The built-in grounds, and then its own.
    pub fn names(&self) -> Vec<GroundName> {
        let built_in = BUILT_IN_GROUNDS.iter().map(|known| known.name);
        built_in
            .filter(|name| !self.defined.contains_key(name))
            .chain(self.defined.keys().copied())
            .collect()
    }

    /// Each ground that lies anywhere, and where.
    pub fn patches(&self) -> impl Iterator<Item = (Laid, Ground, &Masks)> {
        self.laid.iter().map(|(&laid, masks)| {
            let ground = self.find(laid.name).expect("only a known ground is laid");
            (laid, ground, masks)
        })
    }

    pub fn at(&self, cell: Point) -> Option<Laid> {
        let has_cell = |mask: &Arc<Rows>| mask[within_tile(cell.y)] >> within_tile(cell.x) & 1 == 1;
        let mut patches = self.laid.iter();
        let (&laid, _) =
            patches.find(|(_, masks)| masks.get(&TileKey::of(cell)).is_some_and(has_cell))?;
        Some(laid)
    }

    pub fn name_at(&self, cell: Point) -> Option<GroundName> {
        self.at(cell).map(|laid| laid.name)
    }

    /// Open ground has nothing of its own.
    pub fn ground_at(&self, cell: Point) -> Ground {
        let ground = self.at(cell).and_then(|laid| self.find(laid.name).ok());
        ground.unwrap_or_default()
    }

    /// The world's own settings, and those of each ground that is laid.
    pub fn settings_in_force(&self, world: &Settings) -> impl Iterator<Item = Settings> {
        let of_grounds = self
            .patches()
            .map(|(_, ground, _)| ground.settings_in(world));
        std::iter::once(*world).chain(of_grounds)
    }

    /// The rule under which a cell takes longest to die.
    pub fn slowest_rule(&self, world: &Settings) -> Rule {
        let rules = self.settings_in_force(world).map(|settings| settings.rule);
        rules.max_by_key(|rule| rule.decay).unwrap_or(world.rule)
    }

    /// Whether a world with these settings can hold it.
    pub(in crate::sim) fn check(&self, settings: &Settings) -> Result<(), Error> {
        self.patches()
            .try_for_each(|(_, ground, _)| check_holds(settings, &ground))
    }

    pub(in crate::sim) fn define(
        &mut self,
        name: GroundName,
        ground: Ground,
        settings: &Settings,
    ) -> Result<(), Error> {
        if name == GroundName::open() {
            return Err(Error::OpenIsNoGround);
        }
        if self.defined.len() == limits::GROUNDS && !self.defined.contains_key(&name) {
            return Err(Error::TooManyGrounds);
        }
        if self.laid.keys().any(|laid| laid.name == name) {
            check_holds(settings, &ground)?;
        }
        self.defined.insert(name, ground);
        Ok(())
    }

    /// Gives the tiles that it has changed. When it fails, there are none.
    pub(in crate::sim) fn lay(
        &mut self,
        lay: &Lay,
        settings: &Settings,
    ) -> Result<Vec<TileKey>, Error> {
        lay.cover.check()?;
        let laid = if lay.ground == GroundName::open() {
            None
        } else {
            let ground = self.find(lay.ground)?;
            check_holds(settings, &ground)?;
            let towards = if ground.flows {
                lay.towards
            } else {
                Heading::default()
            };
            Some(Laid {
                name: lay.ground,
                towards,
            })
        };
        if laid.is_none() && self.is_bare() {
            return Ok(Vec::new());
        }
        let cells = lay.cover.footprint(settings);
        let masks: usize = self.laid.values().map(Masks::len).sum();
        if laid.is_some() && masks + cells.tile_count() > limits::GROUND_MASKS {
            return Err(Error::BoardLimit);
        }
        for (key, covered) in cells.tiles() {
            for masks in self.laid.values_mut() {
                take_away(masks, key, covered.alive);
            }
            if let Some(laid) = laid {
                let masks = self.laid.entry(laid).or_default();
                let mask = masks.entry(key).or_insert_with(|| Arc::new(Rows::ZERO));
                *mask = Arc::new(mask.or(covered.alive));
            }
        }
        self.laid.retain(|_, masks| !masks.is_empty());
        Ok(cells.tiles().map(|(key, _)| key).collect())
    }

    /// The ground that lies in `area`.
    pub fn cropped(&self, area: Rect) -> Self {
        let mut cropped = self.clone();
        for masks in cropped.laid.values_mut() {
            let keys: Vec<TileKey> = masks.keys().copied().collect();
            for key in keys {
                take_away(masks, key, &Rows::FULL.without(&key.mask(area)));
            }
        }
        cropped.laid.retain(|_, masks| !masks.is_empty());
        cropped
    }

    /// The cells of a world that have no ground.
    pub fn open_part(&self, settings: &Settings) -> Cover {
        let whole = Cover::Area(settings.size.rect()).footprint(settings);
        let open = |(key, tile): (TileKey, TileRef<'_>)| {
            let masks = self.laid.values().filter_map(|masks| masks.get(&key));
            let alive = masks.fold(*tile.alive, |open, mask| open.without(mask));
            (!alive.is_clear()).then_some((
                key,
                Tile {
                    alive,
                    ..Tile::EMPTY
                },
            ))
        };
        Cover::of(whole.tiles().filter_map(open).collect())
    }

    /// One lay for each patch.
    pub fn groundwork(&self) -> Groundwork {
        let lay = |(laid, masks): (&Laid, &Masks)| {
            let tile = |mask: &Rows| Tile {
                alive: *mask,
                ..Tile::EMPTY
            };
            let cells: Pattern = masks.iter().map(|(&key, mask)| (key, tile(mask))).collect();
            Lay {
                ground: laid.name,
                towards: laid.towards,
                cover: Cover::of(cells),
            }
        };
        Groundwork {
            defined: self.defined.clone(),
            lays: self.laid.iter().map(lay).collect(),
        }
    }
}

fn take_away(masks: &mut Masks, key: TileKey, cells: &Rows) {
    let Some(mask) = masks.get_mut(&key) else {
        return;
    };
    let rest = mask.without(cells);
    if rest.is_clear() {
        masks.remove(&key);
    } else if rest != **mask {
        *mask = Arc::new(rest);
    }
}

fn check_holds(world: &Settings, ground: &Ground) -> Result<(), Error> {
    if world.area().is_none() {
        return Err(Error::GroundNeedsEdges);
    }
    if world
        .rule
        .reach()
        .or(ground.settings_in(world).rule.reach())
        .is_some()
    {
        return Err(Error::ReachOverGround);
    }
    ground.settings_in(world).checked().map(drop)
}

impl Lay {
    pub fn new(ground: GroundName, cover: Cover) -> Self {
        Self {
            ground,
            towards: Heading::default(),
            cover,
        }
    }

    pub fn carried(&self, by: Point, settings: &Settings) -> Self {
        Self {
            cover: self.cover.carried(by, settings),
            ..*self
        }
    }
}
