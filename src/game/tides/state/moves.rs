//! What the player's moves do to a game.

use std::num::NonZeroU32;

use super::{Companion, Status, Tides};
use crate::{
    game::tides::{
        Boon, Effects, Happening, Pace, Period, Raid, Work,
        board::{WideView, blue_disc},
        draws::{Draws, Purpose},
    },
    sim::{Action, Point, Revolution, World},
};

impl Tides {
    pub(super) fn strike(&mut self, centre: Point, world: &World) -> Effects {
        self.struck_at = Some(self.generation);
        let site = self.site_at(centre);
        if site.is_none() {
            self.charges.spend();
        }
        let strike = self.aim(centre);
        let mut effects = Effects::default();
        effects.actions.push(Action::Strike(strike));
        effects.news.push(Happening::Struck(strike));
        let mut hits = self.hit_rings(strike, &mut effects);
        for Companion { boon, disc } in self.companions(centre) {
            effects.help(boon, disc);
            hits += self.hit_rings(disc, &mut effects);
        }
        if hits > 0 {
            self.gain(self.refund(), &mut effects);
        }
        match site {
            Some(work) => self.build(work, world, &mut effects),
            None => self.place_beacon(centre, &mut effects),
        }
        effects
    }

    pub(super) fn take_boon(&mut self, boon: Boon, world: &World) -> Effects {
        self.boons.add(boon);
        if boon == Boon::Reserves {
            self.charges.add(self.rules.boons.reserves_charges);
        }
        let mut effects = self.begin_day();
        self.offer_sites(world);
        effects.news.push(Happening::BoonTaken(boon));
        effects
    }

    /// Ends the wait at dawn.
    pub(in crate::game::tides) fn begin_day(&mut self) -> Effects {
        self.status = Status::Running;
        // A boon may have lengthened the day.
        self.period = Period::day(self.period.number, self.generation, self.rules, &self.boons);
        let mut effects = Effects::default();
        self.set_tide(&mut effects);
        effects
    }

    /// Marks the game as slow, for good.
    pub(in crate::game::tides) fn slow_down(&mut self) {
        if !self.is_over() {
            self.options.pace = Pace::Slow;
        }
    }

    fn offer_sites(&mut self, world: &World) {
        let day = self.period.number;
        if self
            .rules
            .works
            .as_ref()
            .is_some_and(|works| day >= works.first_day)
        {
            let board = WideView {
                world,
                shape: self.options.shape,
            };
            let mut draws = Draws::new(self.options.seed, Purpose::Sites, day.into());
            self.sites = Work::sites(board, self.shore(), &self.works, &mut draws);
        }
    }

    /// The day's other sites go.
    fn build(&mut self, work: Work, world: &World, effects: &mut Effects) {
        if let Some(rules) = &self.rules.works {
            self.sites.clear();
            self.works.push(work);
            effects.actions.extend(work.action(world, rules));
            effects.news.push(Happening::Built(work));
        }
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
        effects.news.push(Happening::Helped {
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
                    effects.news.push(Happening::RaidBroken { kind, disc });
                    self.rings_broken += 1;
                    return false;
                };
                effects.news.push(Happening::RaidWeakened { kind, disc });
                *ring = rest;
                true
            });
        }
        self.raids.retain(|raid| !raid.rings.is_empty());
        hits
    }
}
