//! A part of a board with its ground: what a selection carries, the clipboard holds, and a player keeps as a stamp.

use std::sync::Arc;

use anyhow::ensure;
use base64::{Engine, prelude::BASE64_STANDARD};
use serde::{Deserialize, Serialize};

use super::{
    cells::{Drawn, Spelling, origin_for, position_of},
    ground::{GroundTables, LayTable, groundwork, lays_within_limit},
};
use crate::{
    formats,
    sim::{
        Action, Cells, Edges, Error, GroundName, Groundwork, Lay, Opening, Pattern, Point, Rect,
        Rule, Turn, World, limits,
    },
};

/// Other programs take this line of an RLE for a comment.
const MARK: &str = "#C uprising-piece ";

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "PieceTable", into = "PieceTable")]
pub struct Piece {
    pub cells: Arc<Pattern>,
    /// It defines only the grounds that it has. Its covers are areas and shapes.
    pub ground: Groundwork,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct PieceTable {
    position: Point,
    cells: Drawn,
    #[serde(default, skip_serializing_if = "GroundTables::is_empty")]
    grounds: GroundTables,
    #[serde(
        default,
        skip_serializing_if = "Vec::is_empty",
        deserialize_with = "lays_within_limit"
    )]
    lay: Vec<LayTable>,
}

impl From<Piece> for PieceTable {
    fn from(piece: Piece) -> Self {
        Self {
            position: position_of(&piece.cells, Point::default()),
            cells: Drawn::new(piece.cells, Spelling::Plain),
            lay: LayTable::all_of(&piece.ground, Spelling::Plain),
            grounds: piece.ground.defined,
        }
    }
}

impl TryFrom<PieceTable> for Piece {
    type Error = anyhow::Error;

    fn try_from(table: PieceTable) -> anyhow::Result<Self> {
        let cells = &table.cells.cells;
        let piece = Self {
            cells: Arc::new(cells.placed(origin_for(cells, table.position))?),
            ground: groundwork(&table.grounds, &table.lay)?,
        };
        for lay in &piece.ground.lays {
            lay.cover.check()?;
            let area = lay.cover.bounds().unwrap_or(Opening::SOUP_ON_PLANE);
            ensure!(
                area.width.max(area.height) <= limits::SIDE.into(),
                "its ground passes the limit of {} cells a side",
                limits::SIDE
            );
        }
        Ok(piece)
    }
}

impl From<Arc<Pattern>> for Piece {
    fn from(cells: Arc<Pattern>) -> Self {
        Self {
            cells,
            ground: Groundwork::default(),
        }
    }
}

impl Piece {
    /// What lies in `area`, or with none on the whole board, where it is.
    pub fn of(world: &World, area: Option<Rect>) -> Self {
        let (cells, mut ground) = match area {
            Some(area) => (
                world.cropped(area),
                world.terrain().cropped(area).groundwork(),
            ),
            None => (world.to_pattern(), world.terrain().groundwork()),
        };
        let lays = &ground.lays;
        ground
            .defined
            .retain(|name, _| lays.iter().any(|lay| lay.ground == *name));
        Self {
            cells: Arc::new(cells),
            ground,
        }
    }

    pub fn has_ground(&self) -> bool {
        !self.ground.lays.is_empty()
    }

    pub fn bounds(&self) -> Option<Rect> {
        let of_ground = self.ground.lays.iter().filter_map(|lay| lay.cover.bounds());
        of_ground.chain(self.cells.bounds()).reduce(Rect::union)
    }

    /// Turns it within `frame`, whose top left stays where it is. A stream turns with it.
    pub fn turned(&self, turn: Turn, frame: Rect) -> Result<Self, Error> {
        let turned = |lay: &Lay| {
            Ok(Lay {
                ground: lay.ground,
                towards: lay.towards.turned(turn),
                cover: lay.cover.turned(turn, frame)?,
            })
        };
        Ok(Self {
            cells: Arc::new(self.cells.turned(turn, frame)?),
            ground: Groundwork {
                defined: self.ground.defined.clone(),
                lays: self
                    .ground
                    .lays
                    .iter()
                    .map(turned)
                    .collect::<Result<_, Error>>()?,
            },
        })
    }

    /// What puts it on a board, moved by so much. A ground of its own joins the world's, with a number if its name is taken.
    pub fn actions(&self, world: &World, by: Point) -> Result<Vec<Action>, Error> {
        if self.has_ground() && world.settings().area().is_none() {
            return Err(Error::GroundNeedsEdges);
        }
        // What does not fit is refused before anything is laid.
        let settings = world.settings();
        if let Some(pattern) = self.bounds().map(|bounds| bounds.moved(by))
            && self.has_ground()
            && settings.edges != Edges::Wrap
            && settings.clip(pattern) != Some(pattern)
        {
            return Err(Error::DoesNotFit {
                pattern,
                world: settings.size,
            });
        }
        world.fitted(&self.cells, by)?;
        let mut actions = Vec::new();
        let mut lays: Vec<Lay> = self
            .ground
            .lays
            .iter()
            .map(|lay| lay.carried(by, settings))
            .collect();
        let known = world.terrain().defined();
        for (&own_name, &ground) in &self.ground.defined {
            let suits = |name: &GroundName| {
                known.get(name).is_none_or(|other| *other == ground)
                    && (*name == own_name || !self.ground.defined.contains_key(name))
            };
            let name = own_name.numbered().find(suits).unwrap_or(own_name);
            if !known.contains_key(&name) {
                actions.push(Action::Define { name, ground });
            }
            for lay in lays.iter_mut().filter(|lay| lay.ground == own_name) {
                lay.ground = name;
            }
        }
        actions.extend(lays.into_iter().map(Action::Lay));
        if self.cells.tile_count() > 0 {
            actions.push(Action::Stamp {
                pattern: self.cells.clone(),
                at: by,
            });
        }
        Ok(actions)
    }

    /// RLE that any program reads. With ground, a comment in it holds the whole piece.
    pub fn to_text(&self, rule: Rule) -> anyhow::Result<String> {
        let rle = formats::to_rle(&Pattern::clone(&self.cells).expired(rule.decay), Some(rule));
        if !self.has_ground() {
            return Ok(rle);
        }
        Ok(format!(
            "{MARK}{}\n{rle}",
            BASE64_STANDARD.encode(toml::to_string(self)?)
        ))
    }

    /// There is none if the text holds no ground.
    pub fn in_text(text: &str) -> Option<anyhow::Result<Self>> {
        let letters = text.trim_start().strip_prefix(MARK)?.lines().next()?;
        let read = || {
            let text = String::from_utf8(BASE64_STANDARD.decode(letters.trim())?)?;
            super::outline::Tally::default()
                .add_table(toml::de::DeTable::parse(&text)?.get_ref())?;
            super::table_of(&text)
        };
        Some(anyhow::Context::context(read(), "its ground is damaged"))
    }
}
