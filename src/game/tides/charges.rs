//! The strikes that a player has in hand.

use super::rules::WHOLE_CHARGE;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Charges {
    parts: u32,
    most: u32,
}

impl Charges {
    pub(super) fn full(most: u32) -> Self {
        Self {
            parts: most * WHOLE_CHARGE,
            most,
        }
    }

    pub fn ready(self) -> u32 {
        self.parts / WHOLE_CHARGE
    }

    pub fn most(self) -> u32 {
        self.most
    }

    /// How far the next one has come, from 0 to 1.
    pub fn progress(self) -> f32 {
        (self.parts % WHOLE_CHARGE) as f32 / WHOLE_CHARGE as f32
    }

    pub(super) fn gain(&mut self, parts: u32) {
        self.parts = (self.parts + parts).min(self.most * WHOLE_CHARGE);
    }

    /// One must be ready.
    pub(super) fn spend(&mut self) {
        self.parts -= WHOLE_CHARGE;
    }

    /// Makes room for more, and fills that room.
    pub(super) fn add(&mut self, charges: u32) {
        self.most += charges;
        self.gain(charges * WHOLE_CHARGE);
    }
}
