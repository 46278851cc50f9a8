//! How large things may be. `docs/limits.md` lists these for users.

use super::{Rows, Rule};

/// The longest side of a finite world.
pub const SIDE: u32 = 32_768;
/// How far from the origin anything may be placed. A camera in `f64` still tells cells apart there.
pub const REACH: i64 = 1_000_000_000_000_000;
/// How far from the origin a leap may take cells.
pub const ROAMING: i64 = 1 << 51;
/// How far from its origin a stored cell may lie.
pub const SPAN: i64 = 2 * ROAMING;
/// The most cells on a board. A save's numbers are signed, and this leaves room for what actions add.
pub const POPULATION: u64 = 9_000_000_000_000_000_000;
/// The memory of a board, as tiles or as a tree with all that HashLife remembers.
pub const BOARD_BYTES: usize = 1 << 30;
/// The longest reach of a rule, as in Golly.
pub const RANGE: u16 = 500;
/// The largest revolution or brush.
pub const STRENGTH: u32 = 10_000;
/// Revolutions in the list, and strikes in one generation.
pub const REVOLUTIONS: usize = 256;
/// The grounds that a world can define for itself.
pub const GROUNDS: usize = 64;
/// Tiles of ground, counted once for each ground that lies in them.
pub const GROUND_MASKS: usize = BOARD_BYTES / (2 * size_of::<Rows>());
/// The length in cells of one stroke, or of the trail that a revolution sweeps in one generation.
pub const STROKE: u64 = 200_000;
/// The last generation of any run. Saves of format 1 could run on from 10^18, and they must still open.
pub const GENERATION: u64 = 2_000_000_000_000_000_000;
/// Tiles of the infinite plane that fit in 1 GiB, with their bookkeeping.
pub const TILES: usize = BOARD_BYTES / TILE_BYTES;
const TILE_BYTES: usize = 2240;

/// The same under a rule, whose dying cells may need more planes for this generation and the next.
pub fn tiles_under(rule: Rule) -> usize {
    BOARD_BYTES / (TILE_BYTES + 2 * rule.age_planes() * size_of::<Rows>())
}
