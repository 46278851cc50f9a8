//! How large things may be. `docs/limits.md` lists these for users.

/// The longest side of a finite world.
pub const SIDE: u32 = 32_768;
/// How far from the origin anything may be placed. A camera in `f64` still tells cells apart there.
pub const REACH: i64 = 1_000_000_000_000_000;
/// How far from its origin a stored cell may lie: across the whole reach, and as far again as cells can ever move.
pub const SPAN: i64 = 4 * REACH;
/// The largest revolution or brush.
pub const STRENGTH: u32 = 10_000;
/// Revolutions in the list, and strikes in one generation.
pub const REVOLUTIONS: usize = 256;
/// The length in cells of one stroke, or of the trail that a revolution sweeps in one generation.
pub const STROKE: u64 = 200_000;
/// The last generation of any run. Saves of format 1 could run on from 10^18, and they must still open.
pub const GENERATION: u64 = 2_000_000_000_000_000_000;
/// Tiles of the infinite plane that fit in 1 GiB, with their bookkeeping.
pub const TILES: usize = (1 << 30) / 2240;
