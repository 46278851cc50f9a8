//! Edits, moves and turns of a tree, in time that follows its distinct squares and not its cells.

use rustc_hash::FxHashMap;

use super::{
    Id, LEAF_LEVEL, Quarters, Root, TILE_LEVEL, Tree, quarter_offset,
    store::{Sixteen, Store},
};
use crate::sim::{Error, Point, Rect, Rows, Tile, TileKey, TileRef, Turn, tile::TileMut};

/// Some of a board's cells.
#[derive(Clone, Copy)]
pub enum Part {
    Inside(Rect),
    Outside(Rect),
}

/// What has been worked out already, by what it was made from.
type Known<K> = FxHashMap<K, Id>;

/// The level of the smallest root that holds a place.
fn level_for(place: Point) -> u32 {
    let reach = place.x.max(!place.x).max(place.y).max(!place.y);
    i64::BITS - reach.leading_zeros() + 1
}

impl Store {
    pub fn edit_tile<R>(
        &mut self,
        root: &mut Root,
        key: TileKey,
        edit: impl FnOnce(TileMut<'_>) -> R,
    ) -> R {
        *root = self.grown(*root, level_for(key.rect().top_left()));
        let place = key.rect().top_left() - root.rect().top_left();
        let quarter_in =
            |level: u32| (place.x >> (level - 1) & 1 | (place.y >> (level - 1) & 1) << 1) as usize;
        let levels = TILE_LEVEL + 1..=root.level;
        let mut path = Vec::new();
        let mut id = root.id;
        for level in levels.clone().rev() {
            path.push(self.quarters(id));
            id = self.quarters(id)[quarter_in(level)];
        }
        let mut tile = self.tile(id);
        let result = edit(tile.view_mut());
        id = self.add_tile(tile.view());
        for (level, mut quarters) in levels.zip(path.into_iter().rev()) {
            quarters[quarter_in(level)] = id;
            id = self.join(quarters);
        }
        root.id = id;
        result
    }

    /// `edit` is given each distinct tile that has cells, with those of its places that are in the part.
    pub fn edited(&mut self, root: Root, part: Part, edit: &dyn Fn(TileMut<'_>, &Rows)) -> Root {
        let (Part::Inside(area) | Part::Outside(area)) = part;
        let mut editor = AreaEditor {
            store: self,
            part,
            edit,
            known: Known::default(),
        };
        let id = editor.edited(
            root.id,
            root.level,
            Some(area.moved(Point::default() - root.rect().top_left())),
        );
        Root { id, ..root }
    }

    pub fn overlaid(&mut self, under: Root, over: Root) -> Result<Root, Error> {
        let under = self.grown(under, over.level);
        let over = self.grown(over, under.level);
        let id = self.overlaid_square([under.id, over.id], under.level, &mut Known::default())?;
        Ok(Root { id, ..under })
    }

    fn overlaid_square(
        &mut self,
        pair @ [under, over]: [Id; 2],
        level: u32,
        known: &mut Known<[Id; 2]>,
    ) -> Result<Id, Error> {
        match (pair, known.get(&pair)) {
            ([Id::EMPTY, only] | [only, Id::EMPTY], _) | (_, Some(&only)) => return Ok(only),
            _ => self.check_room()?,
        }
        let id = if level == TILE_LEVEL {
            let mut tile = self.tile(under);
            tile.view_mut().overlay(self.tile(over).view());
            self.add_tile(tile.view())
        } else {
            self.join_each(|store, quarter| {
                store.overlaid_square(pair.map(|id| store.quarters(id)[quarter]), level - 1, known)
            })?
        };
        known.insert(pair, id);
        Ok(id)
    }

    fn join_each(
        &mut self,
        mut quarter: impl FnMut(&mut Self, usize) -> Result<Id, Error>,
    ) -> Result<Id, Error> {
        let quarters = [
            quarter(self, 0)?,
            quarter(self, 1)?,
            quarter(self, 2)?,
            quarter(self, 3)?,
        ];
        Ok(self.join(quarters))
    }

    fn moved(&mut self, root: Root, by: Point) -> Result<Root, Error> {
        // With room to spare, it may as well be moved round a torus.
        let root = self.grown(root, root.level.max(level_for(by)) + 1);
        let id = self.window(
            [root.id; 4],
            root.level,
            Point::default() - by,
            &mut Known::default(),
        )?;
        Ok(Root { id, ..root })
    }

    /// The square of their own level that lies in four, as far in as the low bits of `offset` say.
    fn window(
        &mut self,
        four: Quarters,
        level: u32,
        offset: Point,
        known: &mut Known<Quarters>,
    ) -> Result<Id, Error> {
        let within = Point::new(offset.x & ((1 << level) - 1), offset.y & ((1 << level) - 1));
        if four == [Id::EMPTY; 4] || within == Point::default() {
            return Ok(four[0]);
        }
        if let Some(&id) = known.get(&four) {
            return Ok(id);
        }
        self.check_room()?;
        let id = if level == LEAF_LEVEL {
            let mut tile = self.blank_tile();
            self.fill_tile(four, &mut tile);
            self.leaf_from(tile.view(), within)
        } else {
            let parts = Sixteen::of(self, four);
            let column = (within.x >> (level - 1)) as usize;
            let row = (within.y >> (level - 1)) as usize;
            self.join_each(|store, quarter| {
                store.window(
                    parts.four_at(column + quarter % 2, row + quarter / 2),
                    level - 1,
                    offset,
                    known,
                )
            })?
        };
        known.insert(four, id);
        Ok(id)
    }

    /// About its own middle.
    fn turned(&mut self, id: Id, level: u32, turn: Turn, known: &mut Known<Id>) -> Id {
        if let Some(&turned) = known.get(&id) {
            return turned;
        }
        let turned = if level == TILE_LEVEL {
            self.add_tile(turned_tile(self.tile(id).view(), turn).view())
        } else {
            let mut quarters = [Id::EMPTY; 4];
            for (index, quarter) in self.quarters(id).into_iter().enumerate() {
                let place = turn.of(quarter_offset(index, 1), Rect::new(0, 0, 2, 2));
                quarters[(place.x + 2 * place.y) as usize] =
                    self.turned(quarter, level - 1, turn, known);
            }
            self.join(quarters)
        };
        known.insert(id, turned);
        turned
    }
}

fn turned_tile(tile: TileRef<'_>, turn: Turn) -> Tile {
    let frame = TileKey::of(Point::default()).rect();
    let mut turned = Tile::with_age_planes(tile.ages.len());
    for (old, new) in tile.planes().zip(turned.planes_mut()) {
        for (y, &row) in (0..).zip(old.iter()) {
            for x in crate::sim::tile::set_bits(row) {
                let place = turn.of(Point::new(x.into(), y), frame);
                new[place.y as usize] |= 1 << place.x;
            }
        }
    }
    turned
}

struct AreaEditor<'a> {
    store: &'a mut Store,
    part: Part,
    edit: &'a dyn Fn(TileMut<'_>, &Rows),
    known: Known<(Id, Option<Rect>)>,
}

impl AreaEditor<'_> {
    /// `area` is counted from the square's own top left.
    fn edited(&mut self, id: Id, level: u32, area: Option<Rect>) -> Id {
        let square = Rect::new(0, 0, 1 << level, 1 << level);
        let area = area.and_then(|area| area.intersection(square));
        let is_left_alone = match self.part {
            Part::Inside(_) => area.is_none(),
            Part::Outside(_) => area == Some(square),
        };
        if id == Id::EMPTY || is_left_alone {
            return id;
        }
        if let Some(&edited) = self.known.get(&(id, area)) {
            return edited;
        }
        let edited = if level == TILE_LEVEL {
            let mut mask = area.map_or(Rows::ZERO, |area| TileKey::of(Point::default()).mask(area));
            if matches!(self.part, Part::Outside(_)) {
                mask = Rows(mask.map(|row| !row));
            }
            let mut tile = self.store.tile(id);
            (self.edit)(tile.view_mut(), &mask);
            self.store.add_tile(tile.view())
        } else {
            let mut quarters = self.store.quarters(id);
            for (index, quarter) in quarters.iter_mut().enumerate() {
                let area =
                    area.map(|area| area.moved(Point::default() - quarter_offset(index, level)));
                *quarter = self.edited(*quarter, level - 1, area);
            }
            self.store.join(quarters)
        };
        self.known.insert((id, area), edited);
        edited
    }
}

impl Tree {
    fn reshaped(&self, planes: usize, reshape: impl FnOnce(&mut Store, Root) -> Root) -> Self {
        let mut store = Store::new(planes);
        let root = store.thaw(self);
        let root = reshape(&mut store, root);
        let root = store.shrunk(root);
        store.freeze(root)
    }

    /// `edit` is given each distinct tile that has cells, with those of its places that are in the part.
    pub(in crate::sim) fn edited(&self, part: Part, edit: &dyn Fn(TileMut<'_>, &Rows)) -> Self {
        self.reshaped(self.planes().max(2), |store, root| {
            store.edited(root, part, edit)
        })
    }

    /// A move changes which cells share a square, so the tree can grow past its limit.
    pub(in crate::sim) fn moved(&self, by: Point) -> Result<Self, Error> {
        if by == Point::default() {
            return Ok(self.clone());
        }
        let mut store = Store::new(self.planes());
        let root = store.thaw(self);
        let root = store.moved(root, by)?;
        let root = store.shrunk(root);
        Ok(store.freeze(root))
    }

    /// About the corner between cells -1,-1 and 0,0.
    pub(in crate::sim) fn turned(&self, turn: Turn) -> Self {
        self.reshaped(self.planes(), |store, root| Root {
            id: store.turned(root.id, root.level, turn, &mut Known::default()),
            ..root
        })
    }
}
