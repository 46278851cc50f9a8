//! What the player's moves do to a game.

use std::num::NonZeroU32;

use super::{Companion, Stage, Tides};
use crate::{
    game::tides::{Boon, Effects, Happening, Move, Pace, Period, Raid, Refusal, board::blue_disc},
    scenario::tides::TimedMove,
    sim::{Action, Point, Revolution},
};

impl Tides {
    pub fn strike(&mut self, centre: Point) -> Result<Effects, Refusal> {
        self.may_strike(centre)?;
        self.note(Move::Strike(centre));
        self.charges.spend();
        let strike = self.aim(centre);
        let mut effects = Effects::default();
        effects.actions.push(Action::Strike(strike));
        effects.happenings.push(Happening::Struck(strike));
        let mut hits = self.hit_rings(strike, &mut effects);
        for Companion { boon, disc } in self.companions(centre) {
            effects.help(boon, disc);
            hits += self.hit_rings(disc, &mut effects);
        }
        if hits > 0 {
            self.gain(self.refund(), &mut effects);
        }
        self.place_beacon(centre, &mut effects);
        Ok(effects)
    }

    pub fn take_boon(&mut self, boon: Boon) -> Result<Effects, Refusal> {
        match self.stage {
            Stage::Over => return Err(Refusal::Over),
            Stage::Choosing(offer) if offer.contains(&boon) => {}
            _ => return Err(Refusal::NotOffered),
        }
        self.note(Move::Take(boon));
        self.boons.add(boon);
        if boon == Boon::Reserves {
            self.charges.add(self.rules.boons.reserves_charges);
        }
        let mut effects = self.begin_day();
        effects.happenings.push(Happening::BoonTaken(boon));
        Ok(effects)
    }

    /// Ends the wait at dawn.
    pub(in crate::game::tides) fn begin_day(&mut self) -> Effects {
        self.stage = Stage::Running;
        // A boon may have lengthened the day.
        self.period = Period::day(self.period.number, self.generation, self.rules, &self.boons);
        let mut effects = Effects::default();
        self.set_tide(&mut effects);
        effects
    }

    /// Marks the game as slow, for good.
    pub fn slow_down(&mut self) {
        if !self.is_over() {
            self.options.pace = Pace::Slow;
        }
    }

    fn note(&mut self, made: Move) {
        self.moves.push(TimedMove {
            generation: self.generation,
            made,
        });
    }

    fn place_beacon(&mut self, centre: Point, effects: &mut Effects) {
        if !self.has_beacon_to_place() {
            return;
        }
        let rules = &self.rules.boons;
        let disc = Revolution {
            every: NonZeroU32::new(rules.beacon_every).unwrap_or(NonZeroU32::MIN),
            ..blue_disc(centre, rules.beacon_strength)
        };
        effects.actions.push(Action::Place {
            index: self.beacons_placed as usize,
            revolution: disc,
        });
        effects.happenings.push(Happening::Helped {
            boon: Boon::Beacon,
            disc,
        });
        self.beacons_placed += 1;
    }

    /// Tells how many it hit.
    fn hit_rings(&mut self, strike: Revolution, effects: &mut Effects) -> u32 {
        let mut hits = 0;
        for Raid { kind, rings } in &mut self.raids {
            let kind = *kind;
            rings.retain_mut(|ring| {
                if !ring.is_hit_by(&strike) {
                    return true;
                }
                hits += 1;
                let disc = ring.disc;
                let Some(rest) = ring.weakened(self.rules.strikes.damage) else {
                    effects
                        .happenings
                        .push(Happening::RaidBroken { kind, disc });
                    self.rings_broken += 1;
                    return false;
                };
                effects
                    .happenings
                    .push(Happening::RaidWeakened { kind, disc });
                *ring = rest;
                true
            });
        }
        self.raids.retain(|raid| !raid.rings.is_empty());
        hits
    }
}
