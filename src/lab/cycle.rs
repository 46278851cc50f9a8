//! Finds repeats by fingerprint, and proves them on the cells.

use std::{collections::VecDeque, hash::BuildHasher};

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::Outcome;
use crate::sim::{
    Cell, Cells, Counts, EvenBirth, Pattern, Point, Probability, Rule, Seam, Settings, TILE,
    Unpersuaded, World,
};

/// How many generations are remembered, and so the longest period that is found.
const MAX_PERIOD: usize = 1 << 16;

#[derive(Clone, Copy)]
struct Fingerprint {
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
                for (index, plane) in tile.planes().enumerate() {
                    let part = (u128::from(plane[row]) << shift >> (64 * half)) as u64;
                    // The ages of the dying are a part of the shape.
                    let weight = weight.rotate_left(7 * index.saturating_sub(1) as u32);
                    let sum = &mut sums[usize::from(index == 1)];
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

/// Only where the world has no end, and with no revolution to hold it in place, can a repeat be a moved one.
fn corner(world: &World) -> Point {
    let settings = world.settings();
    let can_move = settings.area().is_none() && active(world).next().is_none();
    match (
        can_move.then(|| world.bounds()).flatten(),
        settings.edges.seam(),
    ) {
        (None, _) => Point::default(),
        (Some(bounds), None) => bounds.top_left(),
        (Some(bounds), Some(Seam::TopAndBottom)) => Point::new(bounds.x, 0),
        (Some(bounds), Some(Seam::LeftAndRight)) => Point::new(0, bounds.y),
    }
}

impl Fingerprint {
    fn of(world: &World) -> Self {
        let corner = corner(world);
        let [shape, sides] = digests(world, corner);
        let phase = |key, placed: &crate::sim::Placed| {
            FxBuildHasher.hash_one((
                key,
                world.generation() % u64::from(placed.revolution.every.get()),
                placed
                    .walk
                    .as_ref()
                    .map(|walk| walk.progress_at(world.generation())),
            ))
        };
        let parity = if world.settings().alternates() {
            world.generation() % 2
        } else {
            0
        };
        let key = active(world).fold(shape ^ parity, phase);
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
            && placed
                .walk
                .as_ref()
                .is_none_or(|walk| walk.route.progress(period) == 0)
            && period.is_multiple_of(placed.revolution.every.get().into())
    })
}

/// Whether chance has a part in the next step.
pub fn leaves_sides_to_chance(world: &World) -> bool {
    let is_open = |chance: Probability| ![0, Probability::CERTAIN].contains(&chance.threshold());
    let can_be_even = |settings: &Settings| {
        let census = world.census();
        settings.rule.birth.contains(0) || census.blue > 0 && census.red > 0
    };
    world.settings_in_force().any(|settings| {
        is_open(settings.polarization) || settings.draws_births() && can_be_even(&settings)
    }) || active(world).any(|placed| is_open(placed.revolution.blue_share))
}

/// With no chance at work, a board that comes back whole does so for ever.
fn repeats_with_sides(world: &World, period: u64) -> bool {
    let mut later = world.clone();
    (0..period).all(|_| !leaves_sides_to_chance(&later) && later.step().is_ok())
        && cells_from_corner(&later) == cells_from_corner(world)
}

/// How many of a cell's colourings must persuade it, for it to survive in a copy of the world.
#[derive(Clone, Copy)]
enum Colourings {
    All,
    Any,
}

/// The same settings with nothing left to the sides.
fn blind_to_sides(settings: Settings, needed: Colourings) -> Settings {
    let survives = |all: u8| {
        let mut persuaded = (0..=all).map(|blue| {
            settings.ignores_sides()
                || settings.persuasion.contains(blue)
                || settings.persuasion.contains(all - blue)
        });
        match needed {
            Colourings::All => persuaded.all(|is| is),
            Colourings::Any => persuaded.any(|is| is),
        }
    };
    let survival: Vec<u8> = (0..=8)
        .filter(|&all| settings.rule.survival.contains(all) && survives(all))
        .collect();
    Settings {
        rule: Rule {
            survival: Counts::of(&survival),
            ..settings.rule
        },
        unpersuaded: Unpersuaded::Stays,
        even_birth: EvenBirth::Blue,
        polarization: Probability::NEVER,
        ..settings
    }
}

/// Runs two copies: in one, every cell that some colouring would kill dies; in the other, only those that all would.
/// If both come back together, no colouring can alter who lives.
fn repeats_whatever_the_sides(world: &World, period: u64) -> bool {
    // With a longer reach, nearly any crowd has a colouring that persuades nobody.
    if world.settings().rule.reach().is_some() && !world.settings().ignores_sides() {
        return false;
    }
    let copy = |needed| world.amended(|settings| blind_to_sides(settings, needed));
    let (Ok(mut worst), Ok(mut best)) = (copy(Colourings::All), copy(Colourings::Any)) else {
        return false;
    };
    // They began each step alike, so one's living cells are among the other's, and equal counts mean equal cells.
    // A stream may carry off a cell that would else be dying, so the dying are counted too.
    let counts = |world: &World| -> [u64; 2] {
        [
            world.tiles().map(|(_, tile)| tile.living().count()).sum(),
            world.census().population(),
        ]
    };
    for _ in 0..period {
        if worst.step().is_err() || best.step().is_err() || counts(&worst) != counts(&best) {
            return false;
        }
    }
    cells_from_corner(&worst).on_side(Cell::Blue) == cells_from_corner(world).on_side(Cell::Blue)
}

/// The last time that a key was seen.
struct Sighting {
    generation: u64,
    /// Whether a proof has already failed for the key.
    has_failed: bool,
}

#[derive(Default)]
pub struct Cycles {
    fingerprints: VecDeque<Fingerprint>,
    /// One for each of a fingerprint's keys.
    seen: [FxHashMap<u64, Sighting>; 2],
}

impl Cycles {
    /// Takes the next generation, and returns an outcome if the run provably repeats from here.
    pub fn observe(&mut self, world: &World) -> Option<Outcome> {
        if world.is_vast() {
            *self = Self::default();
            return None;
        }
        let fingerprint = Fingerprint::of(world);
        let now = world.generation();
        if self.fingerprints.len() == MAX_PERIOD {
            self.fingerprints.drain(..MAX_PERIOD / 8);
            let remembered = self.fingerprints.len() as u64;
            for seen in &mut self.seen {
                seen.retain(|_, last| now - last.generation <= remembered);
            }
        }
        self.fingerprints.push_back(fingerprint);
        let proofs = [repeats_whatever_the_sides, repeats_with_sides];
        let in_use = if leaves_sides_to_chance(world) { 1 } else { 2 };
        for (index, proves) in proofs.into_iter().enumerate().take(in_use) {
            let key = fingerprint.keys[index];
            let last = self.seen[index].entry(key).or_insert(Sighting {
                generation: now,
                has_failed: false,
            });
            let period = now - last.generation;
            last.generation = now;
            if period > 0 && !last.has_failed && revolutions_repeat(world, period) {
                if proves(world, period) {
                    return Some(self.describe(period as usize, now));
                }
                last.has_failed = true;
            }
        }
        None
    }

    /// The shape may repeat sooner, and from earlier on, than the whole state does.
    fn describe(&self, full_period: usize, now: u64) -> Outcome {
        let back =
            |generations: usize| self.fingerprints[self.fingerprints.len() - 1 - generations];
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
        let repeats = (1..self.fingerprints.len() - period)
            .take_while(|&ago| repeats_at(ago, period))
            .count();
        Outcome::Repeats {
            since: now - (repeats + period) as u64,
            period: period as u64,
            displacement: back(0).corner - back(period).corner,
        }
    }
}
