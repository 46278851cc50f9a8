//! The life step of one tile, in two passes: sums along each row, then sums down each column and the rule.

use fearless_simd::{Simd, dispatch};

use super::{
    Vectors,
    adder::{Bits, Count, CountSet, Fates, Pair, full_add, half_add},
    load, store, vector_starts,
};
use crate::sim::{Counts, Neighbourhood, Rows, Rule, Settings, TILE, Tie, Unpersuaded, tile::TileMut};

/// One bit plane of a tile and of what borders it. Each array runs west, centre, east.
pub struct Halo<'a> {
    pub above: [u64; 3],
    pub beside: [&'a Rows; 3],
    pub below: [u64; 3],
}

/// Where row 0 lies in a scratch column: one aligned vector in, to leave room for the row above.
const TOP: usize = 8;

/// The first pass over one plane. For eight neighbours it holds the two bits of each three-cell sum;
/// for the other neighbourhoods, each cell's west neighbour, its east neighbour and itself.
#[repr(align(64))]
struct RowSums([[u64; TILE + 2 * TOP]; 3]);

/// Working memory, kept between tiles so that it is cleared only once.
pub struct Scratch {
    alive: RowSums,
    red: RowSums,
}

impl Default for Scratch {
    fn default() -> Self {
        Self { alive: RowSums([[0; _]; _]), red: RowSums([[0; _]; _]) }
    }
}

/// What depends on neighbour counts. The common cases are constants, for the compiler to specialise.
#[derive(Clone, Copy)]
struct Logic {
    fates: Fates,
    persuasion: CountSet,
    /// All ones for the hexagonal neighbourhood.
    diagonal: u64,
    is_life: bool,
    born_of_three: bool,
    persuades: bool,
}

impl Logic {
    const LIFE: Self = Self::new(Rule::LIFE, Counts::NONE);
    const ARTICLE: Self = Self::new(Rule::ARTICLE, Counts::of(&[2, 3]));

    const fn new(rule: Rule, persuasion: Counts) -> Self {
        let born_of_three = rule.birth.0 == Rule::LIFE.birth.0;
        Self {
            fates: Fates::new(rule.birth, rule.survival),
            persuasion: CountSet::new(persuasion),
            diagonal: all_if(matches!(rule.neighbourhood, Neighbourhood::Hexagonal)),
            is_life: born_of_three && rule.survival.0 == Rule::LIFE.survival.0,
            born_of_three,
            persuades: persuasion.0 != 0,
        }
    }

    #[inline(always)]
    fn lives<B: Bits>(&self, alive: B, neighbours: Count<B>) -> B {
        let [ones, twos, fours, _] = neighbours.0;
        if self.is_life { (ones | alive) & twos.without(fours) } else { self.fates.lives(alive, neighbours) }
    }
}

const fn all_if(condition: bool) -> u64 {
    if condition { u64::MAX } else { 0 }
}

/// The settings for ties and the unpersuaded, each as all ones or all zeros.
#[derive(Clone, Copy)]
struct Loyalty {
    tie_is_red: u64,
    tie_stays: u64,
    unpersuaded_stays: u64,
}

impl Loyalty {
    const CLASSIC: Self = Self { tie_is_red: 0, tie_stays: 0, unpersuaded_stays: u64::MAX };
}

/// Which compiled copy of the step runs.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Path {
    Life,
    OneSide,
    OneSideFewNeighbours,
    Immigration,
    Article,
    TwoSides,
    TwoSidesFewNeighbours,
}

/// The life step, prepared for some settings.
#[derive(Clone)]
pub struct LifeStep {
    vectors: Vectors,
    path: Path,
    logic: Logic,
    loyalty: Loyalty,
}

impl LifeStep {
    /// A board with no red on it, where none can arise, is stepped without its red plane.
    pub fn new(vectors: Vectors, settings: &Settings, has_red: bool) -> Self {
        let Settings { mut rule, persuasion, tie, unpersuaded, .. } = *settings;
        let stays = unpersuaded == Unpersuaded::Stays;
        let two_sides = has_red || persuasion.contains(0);
        if !two_sides && !stays {
            rule.survival.0 &= persuasion.0;
        }
        let moore = rule.neighbourhood == Neighbourhood::Moore;
        let path = match two_sides {
            false if rule == Rule::LIFE => Path::Life,
            false if moore => Path::OneSide,
            false => Path::OneSideFewNeighbours,
            true if rule == Rule::LIFE && persuasion == Counts::NONE && stays => Path::Immigration,
            true if rule == Rule::ARTICLE && persuasion == Counts::of(&[2, 3]) => Path::Article,
            true if moore => Path::TwoSides,
            true => Path::TwoSidesFewNeighbours,
        };
        let loyalty = Loyalty {
            tie_is_red: all_if(tie == Tie::Red),
            tie_stays: all_if(tie == Tie::Stays),
            unpersuaded_stays: all_if(stays),
        };
        Self { vectors, path, logic: Logic::new(rule, persuasion), loyalty }
    }

    pub fn has_two_sides(&self) -> bool {
        !matches!(self.path, Path::Life | Path::OneSide | Path::OneSideFewNeighbours)
    }

    /// Steps the first `rows` rows. Rows past them, up to a whole vector, may be left with rubbish.
    #[inline(always)]
    pub fn step<'a>(
        &self,
        alive: &Halo<'_>,
        red: impl FnOnce() -> Halo<'a>,
        rows: usize,
        next: TileMut<'_>,
        scratch: &mut Scratch,
    ) {
        if self.has_two_sides() {
            self.step_two_sides([alive, &red()], rows, next, scratch);
        } else {
            self.step_one_side(alive, rows, next.alive, &mut scratch.alive);
        }
    }

    fn step_one_side(&self, alive: &Halo<'_>, rows: usize, next: &mut Rows, sums: &mut RowSums) {
        let (level, logic) = (self.vectors.0, &self.logic);
        match self.path {
            Path::Life => dispatch!(level, simd => one_side::<_, true>(simd, &Logic::LIFE, alive, rows, next, sums)),
            Path::OneSide => dispatch!(level, simd => one_side::<_, true>(simd, logic, alive, rows, next, sums)),
            _ => dispatch!(level, simd => one_side::<_, false>(simd, logic, alive, rows, next, sums)),
        }
    }

    fn step_two_sides(&self, planes: [&Halo<'_>; 2], rows: usize, next: TileMut<'_>, scratch: &mut Scratch) {
        let (level, logic, loyalty) = (self.vectors.0, &self.logic, self.loyalty);
        match self.path {
            Path::Immigration => {
                dispatch!(level, simd => two_sides::<_, true>(simd, &Logic::LIFE, Loyalty::CLASSIC, planes, rows, next, scratch))
            }
            Path::Article => {
                dispatch!(level, simd => two_sides::<_, true>(simd, &Logic::ARTICLE, loyalty, planes, rows, next, scratch))
            }
            Path::TwoSides => {
                dispatch!(level, simd => two_sides::<_, true>(simd, logic, loyalty, planes, rows, next, scratch))
            }
            _ => dispatch!(level, simd => two_sides::<_, false>(simd, logic, loyalty, planes, rows, next, scratch)),
        }
    }
}

#[inline(always)]
fn along_row<B: Bits, const MOORE: bool>([west, centre, east]: [B; 3]) -> Pair<B> {
    let (west, east) = (centre << 1 | west >> 63, centre >> 1 | east << 63);
    if MOORE { full_add(west, east, centre) } else { [west, east] }
}

#[inline(always)]
fn sum_rows<S: Simd, const MOORE: bool>(simd: S, halo: &Halo<'_>, rows: usize, RowSums(sums): &mut RowSums) {
    for (at, words) in [(TOP - 1, halo.above), (TOP + TILE, halo.below)] {
        [sums[0][at], sums[1][at]] = along_row::<_, MOORE>(words);
        if !MOORE {
            sums[2][at] = words[1];
        }
    }
    let [west, centre, east] = halo.beside;
    for row in vector_starts::<S>(rows + 1) {
        let words = [load(simd, &west.0, row), load(simd, &centre.0, row), load(simd, &east.0, row)];
        let [first, second] = along_row::<_, MOORE>(words);
        store::<S>(first, &mut sums[0], TOP + row);
        store::<S>(second, &mut sums[1], TOP + row);
        if !MOORE {
            store::<S>(words[1], &mut sums[2], TOP + row);
        }
    }
}

#[inline(always)]
fn neighbours<S: Simd, const MOORE: bool>(
    simd: S,
    logic: &Logic,
    RowSums(sums): &RowSums,
    row: usize,
    centre: S::u64s,
) -> Count<S::u64s> {
    let (above, level, below) = (TOP + row - 1, TOP + row, TOP + row + 1);
    let [first, second] = [load(simd, &sums[0], level), load(simd, &sums[1], level)];
    if MOORE {
        let beside = [first ^ centre, second.without(centre.without(first))];
        Count::sum(
            [load(simd, &sums[0], above), load(simd, &sums[1], above)],
            beside,
            [load(simd, &sums[0], below), load(simd, &sums[1], below)],
        )
    } else {
        let north = half_add(load(simd, &sums[0], above) & logic.diagonal, load(simd, &sums[2], above));
        let south = half_add(load(simd, &sums[1], below) & logic.diagonal, load(simd, &sums[2], below));
        let Count([ones, twos, fours, _]) = Count::sum(north, half_add(first, second), south);
        Count([ones, twos, fours, ones & 0])
    }
}

#[inline(always)]
fn one_side<S: Simd, const MOORE: bool>(
    simd: S,
    logic: &Logic,
    halo: &Halo<'_>,
    rows: usize,
    next: &mut Rows,
    sums: &mut RowSums,
) {
    sum_rows::<S, MOORE>(simd, halo, rows, sums);
    for row in vector_starts::<S>(rows) {
        let alive = load(simd, &halo.beside[1].0, row);
        store::<S>(logic.lives(alive, neighbours::<S, MOORE>(simd, logic, sums, row, alive)), &mut next.0, row);
    }
}

#[inline(always)]
fn two_sides<S: Simd, const MOORE: bool>(
    simd: S,
    logic: &Logic,
    loyalty: Loyalty,
    [alive_halo, red_halo]: [&Halo<'_>; 2],
    rows: usize,
    next: TileMut<'_>,
    scratch: &mut Scratch,
) {
    sum_rows::<S, MOORE>(simd, alive_halo, rows, &mut scratch.alive);
    sum_rows::<S, MOORE>(simd, red_halo, rows, &mut scratch.red);
    for row in vector_starts::<S>(rows) {
        let (alive, red) = (load(simd, &alive_halo.beside[1].0, row), load(simd, &red_halo.beside[1].0, row));
        let all = neighbours::<S, MOORE>(simd, logic, &scratch.alive, row, alive);
        // Without persuasion, sides matter only to the newborn, and a dead cell adds nothing to its own sum.
        let own = if logic.persuades { red } else { red & 0 };
        let reds = neighbours::<S, MOORE>(simd, logic, &scratch.red, row, own);
        let blues = all.minus(reds);

        let (by_blue, by_red) = (blues.is_in(&logic.persuasion), reds.is_in(&logic.persuasion));
        let persuaded = by_blue | by_red;
        let abandoned = alive.without(persuaded) & !loyalty.unpersuaded_stays;
        let lives = logic.lives(alive, all).without(abandoned);

        let tie_goes_red = red & loyalty.tie_stays ^ loyalty.tie_is_red;
        let survives_red = by_red.without(by_blue.without(tie_goes_red)) | red.without(persuaded);
        let born_red = if logic.born_of_three { reds.0[1] } else { reds.exceeds(blues) };
        store::<S>(lives, &mut next.alive.0, row);
        store::<S>(lives & (alive & survives_red | born_red.without(alive)), &mut next.red.0, row);
    }
}
