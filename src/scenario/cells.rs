//! Cells inside a scenario: by name, as the text of a pattern file, or packed when there are many.

use std::{
    fmt,
    io::{BufReader, Cursor, Read, Write},
    str::FromStr,
    sync::Arc,
};

use base64::{Engine, prelude::BASE64_STANDARD};
use flate2::{Compression, read::ZlibDecoder, write::ZlibEncoder};

use super::outline;
use crate::{
    formats::{self, PatternFile},
    library,
    sim::{
        BadValue, Cells, Error, Pattern, Point, Rows, TILE, Tile, TileKey, Tree, limits,
        serde_as_text,
    },
};

const PACKED: &str = "packed:";
const TREE: &str = "tree:";
const LONGEST_PLAIN_IN_BRIEF: usize = 200;
const MAX_TILES_AS_RLE: usize = 16;
/// A board that is a tree already is stored as one from this size on.
const LEAST_TILES_AS_TREE: usize = 16_384;

/// A built-in pattern or an apgcode.
#[derive(Clone, Debug)]
pub struct Named(pub PatternFile);

impl FromStr for Named {
    type Err = BadValue;

    fn from_str(name: &str) -> Result<Self, BadValue> {
        library::find(name).map(Self)
    }
}

impl fmt::Display for Named {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0.notes.name.as_deref().unwrap_or_default())
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Spelling {
    /// A few cells are RLE, which people and other programs can read.
    #[default]
    Plain,
    /// Larger shapes are outlines, which are shorter.
    Brief,
}

/// Cells that are spelled out. Their position is given beside them.
#[derive(Clone, Default)]
pub struct Drawn {
    pub cells: Arc<Pattern>,
    spelling: Spelling,
}

impl Drawn {
    pub fn new(cells: Arc<Pattern>, spelling: Spelling) -> Self {
        Self { cells, spelling }
    }

    fn plain_text(&self) -> std::io::Result<String> {
        let cells = &*self.cells;
        // Only a tree holds both sides and ages.
        if cells.age_planes() > 0
            || cells.tree().is_some() && cells.tile_count() >= LEAST_TILES_AS_TREE
        {
            let packed = pack_tree(&Tree::of_cells(cells))?;
            return Ok(format!("{TREE}{}", BASE64_STANDARD.encode(packed)));
        }
        if cells.tile_count() <= MAX_TILES_AS_RLE {
            return Ok(formats::to_rle(cells, None));
        }
        Ok(format!("{PACKED}{}", BASE64_STANDARD.encode(pack(cells)?)))
    }
}

impl FromStr for Drawn {
    type Err = BadValue;

    fn from_str(text: &str) -> Result<Self, BadValue> {
        let cells = if let Some(packed) = text.trim().strip_prefix(TREE) {
            Arc::new(Tree::read(&mut unpacker(packed)?).map_err(damaged)?.into())
        } else if let Some(packed) = text.trim().strip_prefix(PACKED) {
            Arc::new(unpack(packed)?)
        } else if text.trim().starts_with(outline::PREFIX) {
            Arc::new(outline::read(text.trim())?)
        } else {
            formats::read(&formats::paste::plain(text))
                .map_err(|error| BadValue(error.cause))?
                .cells
        };
        Ok(Self::new(cells, Spelling::Plain))
    }
}

impl fmt::Display for Drawn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let plain = self.plain_text().map_err(|_| fmt::Error)?;
        let may_shrink = self.spelling == Spelling::Brief && plain.len() > LONGEST_PLAIN_IN_BRIEF;
        let outline = may_shrink.then(|| outline::spell(&self.cells)).flatten();
        // A link's own packing shrinks RLE by about half, and an outline hardly at all.
        f.write_str(
            &outline
                .filter(|outline| 2 * outline.len() < plain.len())
                .unwrap_or(plain),
        )
    }
}

serde_as_text!(Named, Drawn);

/// Little-endian words under zlib: the number of tiles, and then each tile's column, row, live plane and red plane.
fn pack(pattern: &Pattern) -> std::io::Result<Vec<u8>> {
    let mut out = ZlibEncoder::new(Vec::new(), Compression::fast());
    out.write_all(&(pattern.tile_count() as u64).to_le_bytes())?;
    for (key, tile) in pattern.sorted_tiles() {
        out.write_all([key.column, key.row].map(i64::to_le_bytes).as_flattened())?;
        out.write_all(
            [tile.alive, tile.red]
                .map(|plane| plane.map(u64::to_le_bytes))
                .as_flattened()
                .as_flattened(),
        )?;
    }
    out.finish()
}

fn pack_tree(tree: &Tree) -> std::io::Result<Vec<u8>> {
    let mut out = ZlibEncoder::new(Vec::new(), Compression::fast());
    out.write_all(&tree.to_bytes())?;
    out.finish()
}

fn damaged(why: impl fmt::Display) -> BadValue {
    BadValue(format!("the packed cells are damaged: {why}"))
}

fn unpacker(text: &str) -> Result<impl Read, BadValue> {
    let bytes = BASE64_STANDARD.decode(text.split_whitespace().collect::<String>());
    Ok(BufReader::new(ZlibDecoder::new(Cursor::new(
        bytes.map_err(damaged)?,
    ))))
}

fn unpack(text: &str) -> Result<Pattern, BadValue> {
    fn words<const N: usize>(source: &mut impl Read) -> Result<[u64; N], BadValue> {
        let mut bytes = [[0; 8]; N];
        source
            .read_exact(bytes.as_flattened_mut())
            .map_err(damaged)?;
        Ok(bytes.map(u64::from_le_bytes))
    }
    let mut source = unpacker(text)?;
    let [count] = words(&mut source)?;
    if count > limits::TILES as u64 {
        return Err(BadValue(Error::BoardLimit.to_string()));
    }
    let read_tile = |_| {
        let [column, row] = words(&mut source)?.map(u64::cast_signed);
        Point::new(
            column.saturating_mul(TILE as i64),
            row.saturating_mul(TILE as i64),
        )
        .within_span()
        .map_err(damaged)?;
        let alive: [u64; TILE] = words(&mut source)?;
        let red: [u64; TILE] = words(&mut source)?;
        Ok((
            TileKey { column, row },
            Tile {
                red: Rows(std::array::from_fn(|row| red[row] & alive[row])),
                alive: Rows(alive),
                ages: Vec::new(),
            },
        ))
    };
    (0..count).map(read_tile).collect()
}

/// Where a pattern's origin must go for the top left of its live cells to lie at `position`.
pub fn origin_for(pattern: &Pattern, position: Point) -> Point {
    position - position_of(pattern, Point::default())
}

/// The top left of a pattern's live cells, when its origin lies at `origin`.
pub fn position_of(pattern: &Pattern, origin: Point) -> Point {
    origin
        + pattern
            .bounds()
            .map(|bounds| bounds.top_left())
            .unwrap_or_default()
}
