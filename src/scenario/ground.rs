//! The tables that lay ground, paint cells, and set a revolution walking.

use std::{collections::BTreeMap, fmt, num::NonZeroU8};

use anyhow::{Context, bail, ensure};
use serde::{
    Deserialize, Deserializer, Serialize,
    de::{self, SeqAccess, Visitor},
};

use super::cells::{Drawn, Spelling, origin_for, position_of};
use crate::{
    history::Script,
    sim::{
        Action, Cell, Cells, Cover, Ground, GroundName, Groundwork, Heading, Lay, Patrol, Point,
        Rect, Route, Terrain, limits,
    },
};

/// Declares a table that also has the keys of a cover. Serde's `flatten` would lose the lines of errors.
macro_rules! table_with_cover {
    (pub struct $name:ident { $($before:tt)* } .. { $($after:tt)* }) => {
        #[derive(Clone, Serialize, Deserialize)]
        #[serde(deny_unknown_fields)]
        pub struct $name {
            $($before)*
            area: Option<Rect>,
            path: Option<Vec<Point>>,
            radius: Option<u32>,
            position: Option<Point>,
            #[serde(alias = "cells")]
            shape: Option<Drawn>,
            $($after)*
        }

        impl $name {
            fn cover(&self) -> anyhow::Result<Cover> {
                let Self { area, path, radius, position, shape, .. } = self.clone();
                CoverKeys { area, path, radius, position, shape }.into_cover()
            }
        }
    };
}

#[derive(Default)]
struct CoverKeys {
    area: Option<Rect>,
    path: Option<Vec<Point>>,
    radius: Option<u32>,
    position: Option<Point>,
    shape: Option<Drawn>,
}

impl CoverKeys {
    fn of(cover: &Cover, spelling: Spelling) -> Self {
        let mut keys = Self::default();
        match cover {
            Cover::Area(area) => keys.area = Some(*area),
            Cover::Stroke { path, radius } => {
                keys.path = Some(path.clone());
                keys.radius = Some(*radius);
            }
            Cover::Shape { cells, at } => {
                keys.position = Some(position_of(cells, *at));
                keys.shape = Some(Drawn::new(cells.clone(), spelling));
            }
        }
        keys
    }

    fn into_cover(self) -> anyhow::Result<Cover> {
        ensure!(
            self.radius.is_none() || self.path.is_some(),
            "`radius` needs a `path`"
        );
        ensure!(
            self.position.is_none() || self.shape.is_some(),
            "`position` needs a `shape`"
        );
        Ok(match (self.area, self.path, self.shape) {
            (Some(area), None, None) => Cover::Area(area),
            (None, Some(path), None) => Cover::Stroke {
                path,
                radius: self.radius.unwrap_or(0),
            },
            (None, None, Some(Drawn { cells, .. })) => Cover::Shape {
                at: origin_for(
                    &cells,
                    self.position.context("a `shape` needs a `position`")?,
                ),
                cells,
            },
            _ => bail!("expected exactly one of `area`, `path` and `shape`"),
        })
    }
}

table_with_cover! {
    pub struct PaintTable {} .. {
        with: Cell,
    }
}

impl PaintTable {
    pub fn of(cover: &Cover, with: Cell, spelling: Spelling) -> Self {
        let CoverKeys {
            area,
            path,
            radius,
            position,
            shape,
        } = CoverKeys::of(cover, spelling);
        Self {
            area,
            path,
            radius,
            position,
            shape,
            with,
        }
    }

    pub fn action(&self) -> anyhow::Result<Action> {
        Ok(Action::Paint {
            cover: self.cover().context("paint")?,
            state: self.with,
        })
    }
}

table_with_cover! {
    pub struct LayTable {
        ground: GroundName,
        towards: Option<Heading>,
    } .. {}
}

impl LayTable {
    pub fn of(lay: &Lay, spelling: Spelling) -> Self {
        let CoverKeys {
            area,
            path,
            radius,
            position,
            shape,
        } = CoverKeys::of(&lay.cover, spelling);
        Self {
            ground: lay.ground,
            towards: Some(lay.towards).filter(|&towards| towards != Heading::default()),
            area,
            path,
            radius,
            position,
            shape,
        }
    }

    pub fn all_of(work: &Groundwork, spelling: Spelling) -> Vec<Self> {
        work.lays
            .iter()
            .map(|lay| Self::of(lay, spelling))
            .collect()
    }

    pub fn lay(&self) -> anyhow::Result<Lay> {
        Ok(Lay {
            ground: self.ground,
            towards: self.towards.unwrap_or_default(),
            cover: self.cover().context("lay")?,
        })
    }
}

/// Reads a list of lays, and stops as soon as their shapes pass the limit: a few letters can spell a vast one.
pub fn lays_within_limit<'de, D: Deserializer<'de>>(source: D) -> Result<Vec<LayTable>, D::Error> {
    struct Lays;

    impl<'de> Visitor<'de> for Lays {
        type Value = Vec<LayTable>;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("a list")
        }

        fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Self::Value, A::Error> {
            let mut lays = Vec::new();
            let mut tiles = 0;
            while let Some(lay) = list.next_element::<LayTable>()? {
                tiles += lay
                    .shape
                    .as_ref()
                    .map_or(0, |shape| shape.cells.tile_count());
                if tiles > limits::GROUND_MASKS {
                    return Err(de::Error::custom(
                        "its shapes together pass the limit on ground",
                    ));
                }
                lays.push(lay);
            }
            Ok(lays)
        }
    }

    source.deserialize_seq(Lays)
}

pub type GroundTables = BTreeMap<GroundName, Ground>;

pub fn groundwork(defined: &GroundTables, lays: &[LayTable]) -> anyhow::Result<Groundwork> {
    Ok(Groundwork {
        defined: defined.clone(),
        lays: lays.iter().map(LayTable::lay).collect::<Result<_, _>>()?,
    })
}

/// Finds a name that means nothing now, and not when the run has come to it.
pub fn check_names(script: &Script) -> anyhow::Result<()> {
    let opening = script.opening();
    let mut known = Groundwork {
        defined: opening.ground.defined.clone(),
        lays: Vec::new(),
    };
    let mut terrain = Terrain::of(&known, &opening.settings)?;
    for event in script.events() {
        let place = || format!("at generation {}", event.generation);
        match &event.action {
            Action::Define { name, ground } if known.defined.insert(*name, *ground).is_none() => {
                terrain = Terrain::of(&known, &opening.settings).with_context(place)?;
            }
            Action::Lay(lay) if lay.ground != GroundName::open() => {
                terrain.find(lay.ground).with_context(place)?;
            }
            _ => {}
        }
    }
    Ok(())
}

/// A level's script holds only its player's moves, so ground that is laid before the first step joins its opening.
pub fn with_first_ground_in_opening(script: &Script) -> Script {
    let mut opening = script.opening().clone();
    let mut events = Vec::new();
    for event in script.events() {
        match &event.action {
            Action::Lay(lay) if event.generation == opening.generation => {
                opening.ground.lays.push(lay.clone())
            }
            Action::Define { name, ground } if event.generation == opening.generation => {
                opening.ground.defined.insert(*name, *ground);
            }
            _ => events.push(event.clone()),
        }
    }
    Script::new(opening, events)
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PatrolTable {
    #[serde(default)]
    index: usize,
    path: Vec<Point>,
    pace: Option<u8>,
}

impl PatrolTable {
    pub fn of(Patrol { index, route }: &Patrol) -> Self {
        Self {
            index: *index,
            path: route.path().to_vec(),
            pace: Some(route.pace.get()),
        }
    }

    pub fn patrol(&self) -> anyhow::Result<Patrol> {
        let pace = NonZeroU8::new(self.pace.unwrap_or(1))
            .context("a patrol's `pace` is 0: expected 1 to 255")?;
        Ok(Patrol {
            index: self.index,
            route: Route::new(self.path.clone(), pace)?,
        })
    }
}
