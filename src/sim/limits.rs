//! How large things may be. `docs/limits.md` lists these for users.

/// The longest side of a finite world.
pub const SIDE: u32 = 32_768;
/// How far from the origin anything may be placed. A camera in `f64` still tells cells apart there.
pub const REACH: i64 = 1_000_000_000_000_000;
/// The largest revolution or brush.
pub const STRENGTH: u32 = 10_000;
/// Revolutions in the list, and strikes in one generation.
pub const REVOLUTIONS: usize = 256;
/// The length in cells of one stroke, or of the trail that a revolution sweeps in one generation.
pub const STROKE: u64 = 200_000;
/// The last generation that a file or flag may name.
pub const GENERATION: u64 = 1_000_000_000_000_000_000;
/// Tiles of the infinite plane that fit in 1 GiB, with their bookkeeping.
pub const TILES: usize = (1 << 30) / 2240;
