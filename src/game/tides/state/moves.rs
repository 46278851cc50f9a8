//! What the player's moves do to a game.

use std::num::NonZeroU32;

use super::{Companion, Status, Tides};
use crate::{
    game::tides::{
        Boon, Effects, Happening, Pace, Period, Raid, RaidKind, Ring, Work,
        board::{WideView, blue_disc, covers},
        draws::{Draws, Purpose},
        rules::{BeaconSite, WHOLE_CHARGE},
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
        let score_before = self.score;
        let is_at_target =
            self.hits_ring(&strike) || self.camps.iter().any(|camp| covers(&strike, camp.at));
        let mut hits = self.hit_rings(strike, world, &mut effects);
        self.raze_camps(strike, &mut effects);
        for Companion { boon, disc } in self.companions(centre) {
            effects.help(boon, disc);
            hits += self.hit_rings(disc, world, &mut effects);
            self.raze_camps(disc, &mut effects);
        }
        if hits > 0 {
            self.gain(self.refund(), &mut effects);
        }
        if self.score > score_before {
            effects
                .news
                .push(Happening::Prize(self.score - score_before));
        }
        match site {
            Some(work) => self.build(work, world, &mut effects),
            None if is_at_target
                && self.rules.boons.beacon_site == BeaconSite::NextStrikeAtLand => {}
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
        self.pitch_camps(world);
        effects.news.push(Happening::BoonTaken(boon));
        effects
    }

    pub(super) fn retire(&mut self) -> Effects {
        self.status = Status::Over;
        let mut effects = Effects::default();
        effects.news.push(Happening::Retired);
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
        if self.is_building_day() {
            let board = WideView {
                world,
                shape: self.options.shape,
            };
            let mut draws = Draws::new(self.options.seed, Purpose::Sites, day.into());
            self.sites = Work::sites(board, self.shore(), &self.works, &mut draws);
        }
    }

    fn pitch_camps(&mut self, world: &World) {
        let Some(rules) = &self.rules.camps else {
            return;
        };
        let board = WideView {
            world,
            shape: self.options.shape,
        };
        let night = self.period.next(self.rules, &self.boons);
        let taken = self
            .sites
            .iter()
            .chain(&self.works)
            .map(|work| work.at)
            .collect();
        self.camps = rules.pitch(&self.rules.raids, night, board, taken, self.options.seed);
    }

    fn raze_camps(&mut self, strike: Revolution, effects: &mut Effects) {
        for camp in self.camps.extract_if(.., |camp| covers(&strike, camp.at)) {
            self.score += self.rules.prizes.as_ref().map_or(0, |prizes| prizes.camp);
            effects.news.push(Happening::CampRazed(camp.at));
        }
    }

    fn reward_for_breaking(&mut self, kind: RaidKind, effects: &mut Effects) {
        self.rings_broken += 1;
        self.streak += 1;
        if let Some(surge) = &self.rules.surge
            && self.streak.is_multiple_of(surge.rings)
        {
            // The tide of this generation is set already.
            self.surge_end = self.surge_end.max(self.generation + 1) + surge.time;
            self.latest_night.surges += 1;
            effects.news.push(Happening::Surged);
        }
        let Some(prizes) = &self.rules.prizes else {
            return;
        };
        self.score += prizes.ring * u64::from(self.streak());
        if kind.is_great() {
            self.latest_night.fallen = Some(kind);
            self.score += prizes.great_raid;
            self.gain(self.charges.most() * WHOLE_CHARGE, effects);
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
            index: self.beacons.len(),
            revolution: disc,
        });
        effects.news.push(Happening::Helped {
            boon: Boon::Beacon,
            disc,
        });
        self.beacons.push(centre);
    }

    /// Tells how many it hit.
    fn hit_rings(&mut self, strike: Revolution, world: &World, effects: &mut Effects) -> u32 {
        let board = WideView {
            world,
            shape: self.options.shape,
        };
        let leap = self
            .rules
            .last_night
            .as_ref()
            .map_or(0, |last| last.warlord_leap);
        let is_spared = |ring: &&Ring| !ring.is_hit_by(&strike);
        let spared: Vec<Ring> = self.rings().filter(is_spared).copied().collect();
        let mut broken = Vec::new();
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
                    broken.push(kind);
                    return false;
                };
                effects.news.push(Happening::RaidWeakened { kind, disc });
                *ring = if kind == RaidKind::Warlord {
                    let mut draws = Draws::new(self.options.seed, Purpose::Leap, self.generation);
                    rest.leapt(leap, &spared, board, &mut draws)
                } else {
                    rest
                };
                true
            });
        }
        self.raids.retain(|raid| !raid.rings.is_empty());
        for kind in broken {
            self.reward_for_breaking(kind, effects);
        }
        hits
    }
}
