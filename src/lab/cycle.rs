//! Finds repeats by fingerprint, and proves them on the cells.

use std::{collections::VecDeque, hash::BuildHasher};

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::Outcome;
use crate::sim::{
    Action, Cell, Cells, Change, Counts, Pattern, Point, Probability, Rule, TILE, Unpersuaded,
    World,
};

/// How many generations are remembered, and so the longest period that is found.
const MEMORY: usize = 1 << 16;

#[derive(Clone, Copy)]
struct Print {
    /// Which cells live, counted from `corner`.
    shape: u64,
    corner: Point,
    /// The shape and the revolutions' phases; and those with the sides as well.
    keys: [u64; 2],
}

/// Digests of the live and the red cells that do not depend on how the board lies across tiles.
fn digests(world: &World, corner: Point) -> [u64; 2] {
    let mut sums = [0u128; 2];
    for (key, tile) in world.tiles() {
        let offset = key.rect().top_left() - corner;
        let column = offset.x.div_euclid(TILE as i64);
        let shift = offset.x.rem_euclid(TILE as i64);
        for row in (0..TILE).filter(|&row| tile.alive[row] != 0) {
            for half in 0..=i64::from(shift > 0) {
                // The sum is linear in the cells, so the two parts of a word that straddles tiles add up.
                let place = ((column + half) as u64)
                    .wrapping_mul(0x9e37_79b9_7f4a_7c15)
                    .wrapping_add((offset.y + row as i64 + 1) as u64);
                let weight = [0xbf58_476d_1ce4_e5b9, 0x94d0_49bb_1331_11eb]
                    .iter()
                    .fold(place, |mixed, &odd| (mixed ^ mixed >> 29).wrapping_mul(odd));
                for (sum, word) in sums.iter_mut().zip([tile.alive[row], tile.red[row]]) {
                    let part = (u128::from(word) << shift >> (64 * half)) as u64;
                    *sum = sum.wrapping_add(u128::from(part) * u128::from(weight | 1));
                }
            }
        }
    }
    sums.map(|sum| (sum ^ sum >> 64) as u64)
}

fn active(world: &World) -> impl Iterator<Item = &crate::sim::Placed> {
    world
        .revolutions()
        .iter()
        .chain(world.strikes())
        .filter(|placed| placed.acts_after(world.generation()))
}

/// Only on the plane, and with no revolution to hold it in place, can a repeat be a moved one.
fn corner(world: &World) -> Point {
    let can_move = world.settings().area().is_none() && active(world).next().is_none();
    can_move
        .then(|| world.bounds())
        .flatten()
        .map(|bounds| bounds.top_left())
        .unwrap_or_default()
}

impl Print {
    fn of(world: &World) -> Self {
        let corner = corner(world);
        let [shape, sides] = digests(world, corner);
        let phase = |key, placed: &crate::sim::Placed| {
            FxBuildHasher.hash_one((
                key,
                world.generation() % u64::from(placed.revolution.every.get()),
            ))
        };
        let key = active(world).fold(shape, phase);
        Self {
            shape,
            corner,
            keys: [key, FxBuildHasher.hash_one((key, sides))],
        }
    }
}

fn cells_from_corner(world: &World) -> Pattern {
    world.to_pattern().moved(Point::default() - corner(world))
}

/// Whether the revolutions do the same in every stretch of `period` generations from now on.
fn revolutions_repeat(world: &World, period: u64) -> bool {
    active(world).all(|placed| {
        placed.revolution.lifetime().is_none()
            && placed.trail.is_empty()
            && period.is_multiple_of(placed.revolution.every.get().into())
    })
}

pub fn leaves_sides_to_chance(world: &World) -> bool {
    let is_open = |chance: Probability| ![0, Probability::CERTAIN].contains(&chance.threshold());
    is_open(world.settings().polarization)
        || active(world).any(|placed| is_open(placed.revolution.blue_share))
}

/// With no chance at work, a board that comes back whole does so for ever.
fn repeats_with_sides(world: &World, period: u64) -> bool {
    let mut later = world.clone();
    !leaves_sides_to_chance(world)
        && (0..period).all(|_| later.step().is_ok())
        && cells_from_corner(&later) == cells_from_corner(world)
}

/// Runs two copies: in one, every cell that some colouring would kill dies; in the other, only those that all would.
/// If both come back together, no colouring can alter who lives.
fn repeats_whatever_the_sides(world: &World, period: u64) -> bool {
    let settings = world.settings();
    let persuaded = |all: u8| {
        (0..=all).map(move |blue| {
            settings.ignores_sides()
                || settings.persuasion.contains(blue)
                || settings.persuasion.contains(all - blue)
        })
    };
    let copy = |survives: &dyn Fn(u8) -> bool| {
        let survival: Vec<u8> = (0..=8)
            .filter(|&all| settings.rule.survival.contains(all) && survives(all))
            .collect();
        let rule = Some(
            Rule {
                survival: Counts::of(&survival),
                ..settings.rule
            }
            .into(),
        );
        let mut copy = world.clone();
        copy.apply(&Action::Set(Change {
            rule,
            unpersuaded: Some(Unpersuaded::Stays),
            polarization: Some(Probability::NEVER),
            ..Change::default()
        }))
        .ok()?;
        Some(copy)
    };
    let (Some(mut worst), Some(mut best)) = (
        copy(&|all| persuaded(all).all(|is| is)),
        copy(&|all| persuaded(all).any(|is| is)),
    ) else {
        return false;
    };
    // They began each step alike, so one's cells are among the other's, and equal counts mean equal cells.
    let agree = (0..period).all(|_| {
        worst.step().and(best.step()).is_ok()
            && worst.census().population() == best.census().population()
    });
    agree
        && cells_from_corner(&worst).on_side(Cell::Blue)
            == cells_from_corner(world).on_side(Cell::Blue)
}

#[derive(Default)]
pub struct Cycles {
    prints: VecDeque<Print>,
    /// The last generation at which each key was seen, and whether a proof has already failed for it.
    seen: [FxHashMap<u64, (u64, bool)>; 2],
}

impl Cycles {
    /// Takes the next generation, and returns an outcome if the run provably repeats from here.
    pub fn observe(&mut self, world: &World) -> Option<Outcome> {
        let print = Print::of(world);
        let now = world.generation();
        if self.prints.len() == MEMORY {
            self.prints.drain(..MEMORY / 8);
            self.seen.iter_mut().for_each(|seen| {
                seen.retain(|_, (when, _)| now - *when <= self.prints.len() as u64)
            });
        }
        self.prints.push_back(print);
        let proofs = [repeats_whatever_the_sides, repeats_with_sides];
        let in_use = if leaves_sides_to_chance(world) { 1 } else { 2 };
        for ((seen, key), proves) in self
            .seen
            .iter_mut()
            .zip(print.keys)
            .zip(proofs)
            .take(in_use)
        {
            let (when, has_failed) = seen.entry(key).or_insert((now, false));
            let period = now - std::mem::replace(when, now);
            if period > 0 && !*has_failed && revolutions_repeat(world, period) {
                if proves(world, period) {
                    return Some(self.describe(period as usize, now));
                }
                *has_failed = true;
            }
        }
        None
    }

    /// The shape may repeat sooner, and from earlier on, than the whole state does.
    fn describe(&self, full_period: usize, now: u64) -> Outcome {
        let back = |generations: usize| self.prints[self.prints.len() - 1 - generations];
        let repeats_at = |ago: usize, period: usize| {
            back(ago).shape == back(ago + period).shape
                && back(ago).corner - back(ago + period).corner
                    == back(0).corner - back(period).corner
        };
        let is_period = |&period: &usize| {
            full_period.is_multiple_of(period)
                && (0..=full_period - period).all(|ago| repeats_at(ago, period))
        };
        let period = (1..full_period).find(is_period).unwrap_or(full_period);
        let repeats = (1..self.prints.len() - period)
            .take_while(|&ago| repeats_at(ago, period))
            .count();
        Outcome::Repeats {
            since: now - (repeats + period) as u64,
            period: period as u64,
            displacement: back(0).corner - back(period).corner,
        }
    }
}
