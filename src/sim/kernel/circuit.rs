//! A non-totalistic rule as a polynomial in the nine cells, so that it too runs on vectors with no branch.

use super::adder::Bits;
use crate::sim::Rule;

/// The cell itself, among the nine.
const MIDDLE: usize = 4;

/// For each product of the last seven cells, which of the sixteen functions of the first two multiplies it.
#[derive(Clone)]
pub struct Circuit([u8; 128]);

impl Circuit {
    pub fn new(rule: Rule) -> Self {
        let mut terms = [0u8; 512];
        for (own, condition) in [(0, rule.births()), (1 << MIDDLE, rule.survivals())] {
            for picture in condition.members().flat_map(|one| one.orientations()) {
                terms[usize::from(picture) | own] = 1;
            }
        }
        // From the truth table to the coefficients.
        for cell in 0..9 {
            for term in (0..512).filter(|term| term >> cell & 1 == 1) {
                terms[term] ^= terms[term ^ 1 << cell];
            }
        }
        Self(std::array::from_fn(|product| {
            (0..4).map(|term| terms[4 * product + term] << term).sum()
        }))
    }

    /// The cells are in reading order.
    #[inline(always)]
    pub fn lives<B: Bits>(&self, cells: [B; 9]) -> B {
        let none = cells[0].cleared();
        let mut functions = [none; 16];
        for (digit, term) in [none ^ u64::MAX, cells[0], cells[1], cells[0] & cells[1]]
            .into_iter()
            .enumerate()
        {
            for lower in 0..1 << digit {
                functions[lower | 1 << digit] = functions[lower] ^ term;
            }
        }
        let mut sums = [none; 8];
        for (sum, picks) in sums.iter_mut().zip(self.0.as_chunks::<16>().0) {
            let mut terms = [none; 16];
            for (term, &pick) in terms.iter_mut().zip(picks) {
                *term = functions[usize::from(pick) & 15];
            }
            let [low, high] = [&terms[..8], &terms[8..]];
            *sum = polynomial(low, &cells[2..5]) ^ cells[5] & polynomial(high, &cells[2..5]);
        }
        polynomial(&sums, &cells[6..])
    }
}

/// Of three cells, with eight coefficients.
#[inline(always)]
fn polynomial<B: Bits>(terms: &[B], cells: &[B]) -> B {
    let low = terms[0] ^ cells[0] & terms[1] ^ cells[1] & (terms[2] ^ cells[0] & terms[3]);
    let high = terms[4] ^ cells[0] & terms[5] ^ cells[1] & (terms[6] ^ cells[0] & terms[7]);
    low ^ cells[2] & high
}
