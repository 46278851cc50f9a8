//! Bit-sliced arithmetic: each bit position of a word is a cell with a small number of its own.

use std::ops::{BitAnd, BitOr, BitXor, Shl, Shr};

use crate::sim::Counts;

/// A word, or a vector of words.
pub trait Bits:
    Copy
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + BitAnd<u64, Output = Self>
    + BitXor<u64, Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    #[inline(always)]
    fn without(self, other: Self) -> Self {
        self & (other ^ u64::MAX)
    }

    #[inline(always)]
    fn cleared(self) -> Self {
        self.without(self)
    }
}

impl<T> Bits for T where
    T: Copy
        + BitAnd<Output = T>
        + BitOr<Output = T>
        + BitXor<Output = T>
        + BitAnd<u64, Output = T>
        + BitXor<u64, Output = T>
        + Shl<u32, Output = T>
        + Shr<u32, Output = T>
{
}

/// A number from 0 to 3, low bit first.
pub type Pair<B> = [B; 2];

#[inline(always)]
pub fn half_add<B: Bits>(a: B, b: B) -> Pair<B> {
    [a ^ b, a & b]
}

#[inline(always)]
pub fn full_add<B: Bits>(a: B, b: B, c: B) -> Pair<B> {
    let partial = a ^ b;
    [partial ^ c, a & b | partial & c]
}

#[inline(always)]
pub fn exactly_one<B: Bits>([a, b, c, d]: [B; 4]) -> B {
    (a ^ b ^ (c ^ d)).without(a & b | c & d)
}

/// A number from 0 to 8, low bit first.
#[derive(Clone, Copy)]
pub struct SlicedCount<B>(pub [B; 4]);

impl<B: Bits> SlicedCount<B> {
    #[inline(always)]
    pub fn sum(a: Pair<B>, b: Pair<B>, c: Pair<B>) -> Self {
        let [ones, carry] = full_add(a[0], b[0], c[0]);
        let [twos, fours] = full_add(a[1], b[1], c[1]);
        let [twos, carry] = half_add(twos, carry);
        let [fours, eights] = half_add(fours, carry);
        Self([ones, twos, fours, eights])
    }

    /// `other` is never the larger.
    #[inline(always)]
    pub fn minus(self, other: Self) -> Self {
        let [a0, a1, a2, a3] = self.0;
        let [b0, b1, b2, b3] = other.0;
        let borrow1 = b0.without(a0);
        let borrow2 = b1.without(a1) | borrow1.without(a1 ^ b1);
        Self([
            a0 ^ b0,
            a1 ^ b1 ^ borrow1,
            a2 ^ b2 ^ borrow2,
            a3.without(b0 | b1 | b2 | b3),
        ])
    }

    #[inline(always)]
    pub fn exceeds(self, other: Self) -> B {
        let mut greater = self.0[0].without(other.0[0]);
        for bit in 1..4 {
            greater = self.0[bit].without(other.0[bit])
                | greater.without(other.0[bit].without(self.0[bit]));
        }
        greater
    }

    #[inline(always)]
    pub fn is_in(self, set: &CountSet) -> B {
        let [ones, twos, fours, eights] = self.0;
        let terms = &set.0;
        let low = (ones & terms[1] ^ terms[0]) ^ twos & (ones & terms[3] ^ terms[2]);
        let high = (ones & terms[5] ^ terms[4]) ^ twos & (ones & terms[7] ^ terms[6]);
        low ^ fours & high ^ eights & terms[8]
    }
}

/// A set of counts as a polynomial in the bits of a count, so that a test has no branches.
///
/// Each coefficient is all ones or all zeros. For a constant set the compiler drops the unused terms.
#[derive(Clone, Copy)]
pub struct CountSet([u64; 9]);

impl CountSet {
    pub const fn new(counts: Counts) -> Self {
        let mut terms = [0; 9];
        let mut term = 0;
        while term < 9 {
            let mut count = 0;
            while count < 9 {
                if count & term == count && counts.contains(count as u8) {
                    terms[term] ^= u64::MAX;
                }
                count += 1;
            }
            term += 1;
        }
        Self(terms)
    }
}

/// A whole rule as a function of a cell and its count, in fewer operations than two `CountSet`s take.
///
/// It is a polynomial in the cell and the count's fours. Each coefficient is one of the sixteen functions of the
/// count's ones and twos, and those are cheaper to work out all together and pick from than one by one.
#[derive(Clone, Copy)]
pub struct RuleTable {
    /// For the terms 1, fours, alive, and fours and alive: which function, and all ones to invert it.
    terms: [(u8, u64); 4],
    /// All ones if a count of 8 is not like one of 0: for a dead cell, and whether a live one differs in that.
    pub eights: [u64; 2],
}

impl RuleTable {
    pub const fn new(birth: Counts, survival: Counts) -> Self {
        const fn term(table: u16) -> (u8, u64) {
            let inverted = table & 1;
            (
                (((table ^ (15 * inverted)) & 15) >> 1) as u8,
                (inverted as u64).wrapping_neg(),
            )
        }
        const fn eight(counts: u16) -> u64 {
            ((counts ^ counts >> 8) as u64 & 1).wrapping_neg()
        }
        let dead = birth.0;
        let differs = birth.0 ^ survival.0;
        let terms = [
            term(dead),
            term(dead ^ dead >> 4),
            term(differs),
            term(differs ^ differs >> 4),
        ];
        Self {
            terms,
            eights: [eight(dead), eight(differs)],
        }
    }

    #[inline(always)]
    pub fn lives<B: Bits>(
        &self,
        alive: B,
        SlicedCount([ones, twos, fours, eights]): SlicedCount<B>,
    ) -> B {
        // Bit n of an index says whether the function holds at a count of n + 1.
        let functions = [
            ones.cleared(),
            ones.without(twos),
            twos.without(ones),
            ones ^ twos,
            ones & twos,
            ones,
            twos,
            ones | twos,
        ];
        let [a, b, c, d] = self.terms;
        let dead = functions[a.0 as usize & 7] ^ a.1;
        let dead_fours = functions[b.0 as usize & 7] ^ b.1;
        let differs = functions[c.0 as usize & 7] ^ c.1;
        let differs_fours = functions[d.0 as usize & 7] ^ d.1;
        let dead = dead ^ fours & dead_fours ^ eights & self.eights[0];
        dead ^ alive & (differs ^ fours & differs_fours ^ eights & self.eights[1])
    }
}
