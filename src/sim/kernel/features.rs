//! What can be said of a cell's neighbours however they are turned or mirrored, in few operations.
//!
//! The four at its sides lie in one of six ways, and so do the four at its corners. Where that leaves two or three
//! arrangements, they differ in whether the two lots lean the same way.

use super::adder::Bits;

pub const COUNT: usize = 23;
/// The features that every cell has, that a live one has, and that a dead one has.
pub const OF_CELL_ITSELF: [usize; 3] = [0, 1, 2];

/// How four cells lie, which are two opposite pairs.
struct Four<B> {
    /// Whether just one of the first pair lives, and of the second.
    lopsided: [B; 2],
    none: B,
    one: B,
    two_adjacent: B,
    two_opposite: B,
    three: B,
    all: B,
    odd: B,
}

impl<B: Bits> Four<B> {
    #[inline(always)]
    fn of([a, b]: [B; 2], [c, d]: [B; 2]) -> Self {
        let lopsided = [a ^ b, c ^ d];
        let odd = lopsided[0] ^ lopsided[1];
        let has_pair = a & b | c & d;
        let all = a & b & (c & d);
        Self {
            lopsided,
            none: (lopsided[0] | lopsided[1] | has_pair) ^ u64::MAX,
            one: odd.without(has_pair),
            two_adjacent: lopsided[0] & lopsided[1],
            two_opposite: has_pair.without(odd | all),
            three: odd & has_pair,
            all,
            odd,
        }
    }
}

#[inline(always)]
fn choose<B: Bits>(condition: B, then: B, otherwise: B) -> B {
    otherwise ^ condition & (then ^ otherwise)
}

/// The nine cells are in reading order. The last six features mean something only together with some of the others.
#[inline(always)]
pub fn of<B: Bits>(
    [
        north_west,
        north,
        north_east,
        west,
        alive,
        east,
        south_west,
        south,
        south_east,
    ]: [B; 9],
) -> [B; COUNT] {
    let sides = Four::of([north, south], [east, west]);
    let corners = Four::of([north_east, south_west], [south_east, north_west]);
    let corner_between = choose(
        north,
        choose(east, north_east, north_west),
        choose(east, south_east, south_west),
    );
    let side_between = choose(
        north_east,
        choose(south_east, east, north),
        choose(south_east, south, west),
    );
    let corners_lean_across = corners.lopsided[0] ^ north ^ east;
    let sides_lean_across = sides.lopsided[0] ^ north_east ^ south_east;
    let lean_apart = choose(sides.lopsided[0], north, east)
        ^ choose(corners.lopsided[0], north_east, south_east)
        ^ sides.lopsided[0] & corners.lopsided[1];
    [
        alive.cleared() ^ u64::MAX,
        alive,
        alive ^ u64::MAX,
        sides.none,
        sides.one,
        sides.two_adjacent,
        sides.two_opposite,
        sides.three,
        sides.all,
        sides.odd,
        corners.none,
        corners.one,
        corners.two_adjacent,
        corners.two_opposite,
        corners.three,
        corners.all,
        corners.odd,
        sides.two_adjacent & corner_between,
        sides.two_adjacent & corners_lean_across,
        corners.two_adjacent & side_between,
        corners.two_adjacent & sides_lean_across,
        sides.one & lean_apart,
        sides.three & lean_apart,
    ]
}
