//! Hands the stale tiles of the plane to the kernel: all of them on one thread, or a share on each.

use super::links::{Links, Slot};
use crate::sim::{
    Rect, Rows,
    kernel::{Around, Batch, Difference, SparseTile, Update},
};

/// What the stale tiles of one generation are stepped from.
#[derive(Clone, Copy)]
pub struct Stepper<'a> {
    pub present: &'a [SparseTile],
    pub region: Option<Rect>,
    pub parity: usize,
}

impl Stepper<'_> {
    #[inline(always)]
    fn step(
        &self,
        update: &mut impl Update,
        links: &Links,
        slot: Slot,
        next: &mut SparseTile,
    ) -> Difference {
        let around = Around {
            tiles: self.present,
            slots: links.around(slot),
        };
        let rows = links.stale_rows(slot, self.parity);
        let mask;
        let mut kept = &Rows::FULL;
        if let Some(region) = self.region
            && let Some(key) = links.key(slot)
            && !region.encloses(key.rect())
        {
            mask = key.mask(region);
            kept = &mask;
        }
        let difference = update.update(around, rows, kept, &mut next.tile);
        next.note(difference);
        difference
    }
}

/// Every stale tile, for one thread.
pub struct Listed<'a> {
    pub stepper: Stepper<'a>,
    pub stale: &'a [Slot],
    pub links: &'a mut Links,
    pub next: &'a mut [SparseTile],
}

impl Batch for Listed<'_> {
    #[inline(always)]
    fn step(self, mut update: impl Update) {
        for &slot in self.stale {
            let next = &mut self.next[slot as usize];
            let difference = self.stepper.step(&mut update, self.links, slot, next);
            self.links.note_step(slot, self.stepper.parity, difference);
        }
    }
}

/// One thread's share of the slots.
pub struct Share<'a> {
    pub stepper: Stepper<'a>,
    pub first: Slot,
    pub links: &'a Links,
    pub next: &'a mut [SparseTile],
    pub differences: &'a mut Vec<(Slot, Difference)>,
}

impl Batch for Share<'_> {
    #[inline(always)]
    fn step(self, mut update: impl Update) {
        for (slot, next) in (self.first..).zip(self.next) {
            if self.links.is_stale(slot, self.stepper.parity) {
                self.differences
                    .push((slot, self.stepper.step(&mut update, self.links, slot, next)));
            }
        }
    }
}
