//! Any rule of nine cells as a binary decision diagram, so that it too runs on vectors.

use fearless_simd::{Simd, SimdBase};

use super::{adder::Bits, circuit::Features, store, vector_starts};
use crate::sim::{Rows, Rule, tile::Span};

/// The place of a value: 0 is dead, 1 is alive, and the decisions follow. Nine cells never need more than 141 of those.
type Value = u8;
const CONSTANTS: usize = 2;

#[derive(Clone, Copy, PartialEq, Eq)]
struct Decision {
    /// In reading order.
    cell: u8,
    if_dead: Value,
    if_alive: Value,
}

#[derive(Clone)]
pub struct Diagram {
    /// Each uses only those before it.
    decisions: Vec<Decision>,
    outcome: Value,
}

impl Diagram {
    pub fn new(rule: &Rule) -> Self {
        let mut diagram = Self {
            decisions: Vec::new(),
            outcome: 0,
        };
        diagram.outcome = diagram.decide(rule, 0, 0);
        diagram
    }

    /// The value for all pictures that begin with `picture`, which holds the cells before this one.
    fn decide(&mut self, rule: &Rule, cell: u8, picture: u16) -> Value {
        if cell == 9 {
            return rule.lives_in(picture).into();
        }
        let [if_dead, if_alive] =
            [0, 1].map(|state| self.decide(rule, cell + 1, picture << 1 | state));
        if if_dead == if_alive {
            return if_dead;
        }
        let decision = Decision {
            cell,
            if_dead,
            if_alive,
        };
        let place = self
            .decisions
            .iter()
            .position(|&known| known == decision)
            .unwrap_or_else(|| {
                self.decisions.push(decision);
                self.decisions.len() - 1
            });
        (CONSTANTS + place) as Value
    }

    #[inline(always)]
    pub fn run<S: Simd>(&self, simd: S, rows: Span, cells: &Features, lives: &mut Rows) {
        let mut values = [S::u64s::splat(simd, 0); 1 << Value::BITS];
        values[1] = S::u64s::splat(simd, u64::MAX);
        for row in vector_starts::<S>(rows, 0) {
            for (place, decision) in (CONSTANTS..).zip(&self.decisions) {
                let cell = cells.get(simd, decision.cell, row);
                values[place] = values[usize::from(decision.if_alive)] & cell
                    | values[usize::from(decision.if_dead)].without(cell);
            }
            store::<S>(values[usize::from(self.outcome)], &mut lives.0, row);
        }
    }
}
