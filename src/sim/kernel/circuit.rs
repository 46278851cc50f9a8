//! A non-totalistic rule as a short sum, modulo 2, of products of features, so that it too runs on vectors.

use std::sync::LazyLock;

use fearless_simd::{Simd, SimdBase};

use super::{features, load, store, vector_starts};
use crate::sim::{Arrangement, Arrangements, Rows, Rule, tile::Span};

/// A tile's features. There is room for more than there are, so that an index needs no check.
pub type Features = [Rows; features::COUNT.next_power_of_two()];
/// So many vectors share the work of looking up a term.
const BLOCK: usize = 8;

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

/// For each feature of the cell itself, the pairs that it multiplies.
#[derive(Clone)]
pub struct Circuit([Vec<[u8; 2]>; 3]);

impl Circuit {
    pub fn new(rule: Rule) -> Self {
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

    /// Which cells of some rows live by the rule, in the tile that starts at row `top`. `nine_cells` gives a vector's.
    #[inline(always)]
    pub fn run<S: Simd>(
        &self,
        simd: S,
        rows: Span,
        top: usize,
        nine_cells: impl Fn(usize) -> [S::u64s; 9],
        features: &mut Features,
        lives: &mut Rows,
    ) {
        for row in vector_starts::<S>(rows, top) {
            let found = features::of(nine_cells(row));
            for (plane, &feature) in features.iter_mut().zip(&found) {
                store::<S>(feature, &mut plane.0, row);
            }
        }
        let length = BLOCK * S::u64s::LEN;
        let none = S::u64s::splat(simd, 0);
        let plane = |feature: u8| &features[usize::from(feature) % features.len()].0;
        for first in (0..lives.len())
            .step_by(length)
            .filter(|first| top + first < rows.end && rows.start < top + first + length)
        {
            let row = |vector: usize| first + vector * S::u64s::LEN;
            lives[first..][..length].fill(0);
            for (own, pairs) in (0..).zip(&self.0) {
                let mut sums = [none; BLOCK];
                for &[a, b] in pairs {
                    for (vector, sum) in sums.iter_mut().enumerate() {
                        *sum ^=
                            load(simd, plane(a), row(vector)) & load(simd, plane(b), row(vector));
                    }
                }
                for (vector, &sum) in sums.iter().enumerate() {
                    let so_far = load(simd, &lives.0, row(vector));
                    store::<S>(
                        so_far ^ sum & load(simd, plane(own), row(vector)),
                        &mut lives.0,
                        row(vector),
                    );
                }
            }
        }
    }
}
