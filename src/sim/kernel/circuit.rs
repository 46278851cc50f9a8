//! A non-totalistic rule as a short sum, modulo 2, of products of features, so that it too runs on vectors.

use std::sync::LazyLock;

use fearless_simd::{Simd, SimdBase};

use super::{diagram::Diagram, features, load, store};
use crate::sim::{Arrangement, Arrangements, Form, Rows, Rule, TILE, tile::Span};

/// A tile's features. There is room for more than there are, so that an index needs no check.
pub struct Features([Rows; features::COUNT.next_power_of_two()]);

impl Features {
    pub const NONE: Self = Self([Rows::ZERO; _]);

    #[inline(always)]
    fn set<S: Simd>(&mut self, row: usize, values: &[S::u64s]) {
        for (plane, &value) in self.0.iter_mut().zip(values) {
            store::<S>(value, &mut plane.0, row);
        }
    }

    #[inline(always)]
    pub(super) fn get<S: Simd>(&self, simd: S, feature: u8, row: usize) -> S::u64s {
        load(simd, &self.0[usize::from(feature) % self.0.len()].0, row)
    }
}

/// A set of cases: a bit for each arrangement round a dead cell, and from bit 64 on round a live one.
type Cases = u128;
/// A sum of some of the terms of the basis, a bit each.
type Sum = u128;

/// Two features of the neighbours, and one of the cell.
#[derive(Clone, Copy)]
struct Term {
    pair: [usize; 2],
    own: usize,
}

/// Every term that is blind to turns and mirror images, with its cases. Those with the fewest come first.
fn isotropic_terms() -> Vec<(Term, Cases)> {
    let in_orientation = |orientation: usize| {
        let with_cell = |cell: usize| {
            let pictures = Arrangement::all().filter_map(|one| one.orientations().nth(orientation));
            (0..)
                .zip(pictures)
                .map(|(lane, picture)| u64::from(picture >> (8 - cell) & 1) << lane)
                .sum()
        };
        features::of::<u64>(std::array::from_fn(with_cell))
    };
    let orientations: [_; 8] = std::array::from_fn(in_orientation);
    let of_neighbours = || {
        [0].into_iter()
            .chain(features::OF_CELL_ITSELF.len()..features::COUNT)
    };
    let lanes = (1 << Arrangement::all().count()) - 1;
    let mut terms = Vec::new();
    for pair in of_neighbours().flat_map(|a| {
        of_neighbours()
            .filter(move |&b| a <= b)
            .map(move |b| [a, b])
    }) {
        let holds =
            orientations.map(|features| Cases::from(features[pair[0]] & features[pair[1]] & lanes));
        if holds == [holds[0]; 8] {
            let cases = [holds[0] << 64 | holds[0], holds[0] << 64, holds[0]];
            terms.extend(features::OF_CELL_ITSELF.map(|own| (Term { pair, own }, cases[own])));
        }
    }
    terms.sort_by_key(|(_, cases)| cases.count_ones());
    terms
}

/// The terms, and a basis among them in which each set of cases is exactly one sum.
#[derive(Default)]
struct Algebra {
    terms: Vec<(Term, Sum)>,
    /// For Gaussian elimination: none has the lowest case of an earlier one.
    pivots: Vec<(Cases, Sum)>,
}

static ALGEBRA: LazyLock<Algebra> = LazyLock::new(|| {
    let mut algebra = Algebra::default();
    for (term, cases) in isotropic_terms() {
        let (rest, mut sum) = algebra.reduce(cases);
        if rest != 0 {
            let own_bit = 1 << algebra.pivots.len();
            algebra.pivots.push((rest, sum ^ own_bit));
            sum = own_bit;
        }
        algebra.terms.push((term, sum));
    }
    algebra
});

impl Algebra {
    /// The cases that the basis so far cannot account for, and the sum that gives the others.
    fn reduce(&self, mut cases: Cases) -> (Cases, Sum) {
        let mut sum = 0;
        for &(pivot, its_sum) in &self.pivots {
            if cases >> pivot.trailing_zeros() & 1 == 1 {
                cases ^= pivot;
                sum ^= its_sum;
            }
        }
        (cases, sum)
    }
}

/// How a rule that minds where the neighbours lie is worked out.
#[derive(Clone)]
pub enum Circuit {
    Isotropic(Products),
    /// Its features are the nine cells themselves.
    Map(Diagram),
}

impl Circuit {
    pub fn new(rule: Rule) -> Self {
        match rule.form {
            Form::Map(_) => Self::Map(Diagram::new(&rule)),
            _ => Self::Isotropic(Products::new(rule)),
        }
    }

    /// Notes the features of the vector that starts at `row`, from each cell and its eight neighbours in reading order.
    #[inline(always)]
    pub fn prepare<S: Simd>(&self, features: &mut Features, row: usize, nine_cells: [S::u64s; 9]) {
        match self {
            Self::Isotropic(_) => features.set::<S>(row, &features::of(nine_cells)),
            Self::Map(_) => features.set::<S>(row, &nine_cells),
        }
    }

    /// Which cells of some rows live by the rule. Other rows may be left with rubbish.
    #[inline(always)]
    pub fn run<S: Simd>(&self, simd: S, rows: Span, features: &Features, lives: &mut Rows) {
        match self {
            Self::Isotropic(products) => products.run(simd, rows, features, lives),
            Self::Map(diagram) => diagram.run(simd, rows, features, lives),
        }
    }
}

/// For each feature of the cell itself, the pairs that it multiplies.
#[derive(Clone)]
pub struct Products([Vec<[u8; 2]>; 3]);

impl Products {
    fn new(rule: Rule) -> Self {
        let cases = |set: Arrangements| -> Cases {
            (0..)
                .zip(Arrangement::all())
                .map(|(lane, one)| Cases::from(set.contains(one)) << lane)
                .sum()
        };
        let (rest, mut sum) = ALGEBRA.reduce(cases(rule.survivals()) << 64 | cases(rule.births()));
        assert_eq!(rest, 0, "the features tell all arrangements apart");
        let mut circuit = Self(Default::default());
        // A term of the basis shortens what is left by one, and others may do better.
        while sum != 0 {
            let best = ALGEBRA
                .terms
                .iter()
                .min_by_key(|(_, own)| (sum ^ own).count_ones());
            let &(Term { pair, own }, its_sum) = best.expect("there are terms");
            circuit.0[own].push(pair.map(|feature| feature as u8));
            sum ^= its_sum;
        }
        circuit
    }

    #[inline(always)]
    fn run<S: Simd>(&self, simd: S, rows: Span, features: &Features, lives: &mut Rows) {
        let length = S::u64s::LEN;
        let mut row = rows.start / length * length;
        while row < rows.end {
            if rows.end - row > 4 * length {
                self.run_block::<S, 8>(simd, row, features, lives);
                row += 8 * length;
            } else if rows.end - row > 2 * length {
                self.run_block::<S, 4>(simd, row, features, lives);
                break;
            } else {
                self.run_block::<S, 2>(simd, row, features, lives);
                break;
            }
        }
    }

    /// The vectors of a block share the work of looking up each term.
    #[inline(always)]
    fn run_block<S: Simd, const VECTORS: usize>(
        &self,
        simd: S,
        first: usize,
        features: &Features,
        lives: &mut Rows,
    ) {
        let first = first.min(TILE - VECTORS * S::u64s::LEN);
        let row = |vector: usize| first + vector * S::u64s::LEN;
        lives[first..row(VECTORS)].fill(0);
        for (own, pairs) in (0..).zip(&self.0) {
            let mut sums = [S::u64s::splat(simd, 0); VECTORS];
            for &[a, b] in pairs {
                for (vector, sum) in sums.iter_mut().enumerate() {
                    *sum ^= features.get(simd, a, row(vector)) & features.get(simd, b, row(vector));
                }
            }
            for (vector, &sum) in sums.iter().enumerate() {
                let so_far = load(simd, &lives.0, row(vector));
                let own = features.get(simd, own, row(vector));
                store::<S>(so_far ^ sum & own, &mut lives.0, row(vector));
            }
        }
    }
}
