//! What each generation does to a game.

use super::{NightReport, Reversal, Status, Tides};
use crate::{
    game::tides::{
        Boon, Effects, Happening, Light, Period, Raid, Work, WorkKind,
        board::{WideView, blue_disc},
        draws::{Draws, Purpose},
        raids::Planned,
        rules::{SECOND, WHOLE_CHARGE, WithoutRoom},
    },
    sim::{Action, Cell, Cells, Probability, Settings, Tie, World},
};

/// Generations from one ally's landing to the next.
const ALLY_BEAT: u64 = 3;

impl Tides {
    pub(super) fn after_generation(&mut self, world: &World) -> Effects {
        let mut effects = Effects::default();
        self.generation += 1;
        self.census = world.census();
        if self.generation.is_multiple_of(SECOND) {
            let (held, overrun): (Vec<Work>, _) =
                self.works.iter().partition(|work| work.is_held(world));
            self.works_held = held.iter().map(|work| work.kind).collect();
            self.works_overrun = overrun;
            let market = self
                .rules
                .works
                .as_ref()
                .map_or(0, |works| works.market_points);
            self.score +=
                self.blue_percent() + u64::from(self.count_held(WorkKind::Market)) * market;
            self.period.hold_wave_back(self.blue_percent(), self.rules);
        }
        self.judge(&mut effects);
        if self.is_over() {
            return effects;
        }
        if self.is_in_danger && self.generation.is_multiple_of(SECOND) {
            effects.news.push(Happening::Heartbeat);
        }
        let haste = self.boons.rank(Boon::Haste) * self.rules.boons.haste_recharge;
        let recharge = self.rules.strikes.recharge;
        let well_percent = self
            .rules
            .works
            .as_ref()
            .map_or(0, |works| works.well_percent);
        let wells = self.count_held(WorkKind::Well) * (recharge * well_percent).div_ceil(100);
        self.gain(recharge + haste + wells, &mut effects);
        if self.generation == self.period.end() {
            self.turn_period(&mut effects);
        }
        if self.status == Status::Running {
            self.set_tide(&mut effects);
        }
        let wave = self
            .period
            .wave(self.generation, self.rules, self.options.shape);
        effects.actions.extend(wave);
        let board = WideView {
            world,
            shape: self.options.shape,
        };
        self.land_allies(board, &mut effects);
        self.plan_night();
        self.warn_of_raids(board, &mut effects);
        self.land_raids(&mut effects);
        effects
    }

    fn draws(&self, purpose: Purpose, occasion: u64) -> Draws {
        Draws::new(self.options.seed, purpose, occasion)
    }

    fn judge(&mut self, effects: &mut Effects) {
        /// So that a share which hovers at the line raises one alarm.
        const CLEAR_OF_DANGER: u64 = 4;

        let percent = self.blue_percent().saturating_sub(self.risen_percent());
        let is_beaten = percent < self.rules.losing_percent;
        let is_saved = self.reversal == Reversal::Unused && self.boons.rank(Boon::Reversal) > 0;
        if is_beaten && !is_saved {
            self.status = Status::Over;
            self.raids.clear();
            effects.news.push(Happening::GameOver);
        } else if is_beaten {
            self.reversal = Reversal::Due;
            self.latest_night.rescue = Some(Boon::Reversal);
            effects.news.push(Happening::Reversed);
        } else if percent < self.rules.danger_percent && !self.is_in_danger {
            self.is_in_danger = true;
            effects.news.push(Happening::Endangered);
        } else if percent >= self.rules.danger_percent + CLEAR_OF_DANGER {
            self.is_in_danger = false;
        }
    }

    fn turn_period(&mut self, effects: &mut Effects) {
        self.period = self.period.next(self.rules, &self.boons);
        let number = self.period.number;
        match self.period.light {
            Light::Day => {
                let mut draws = self.draws(Purpose::Offer, number.into());
                self.status = Status::Choosing(self.boons.offer(&self.rules.boons, &mut draws));
                self.dawn_percents.push(self.blue_percent());
                match &self.rules.last_night {
                    Some(last) if number == last.number + 1 => {
                        self.score += last.points;
                        self.is_in_danger = false;
                        effects.news.push(Happening::Won);
                    }
                    _ => effects.news.push(Happening::Dawn { day: number }),
                }
            }
            Light::Night => {
                self.sites.clear();
                self.plan.extend(self.camps.drain(..).map(|camp| camp.raid));
                self.latest_night = NightReport {
                    dusk_percent: self.blue_percent(),
                    flood_percent: self.flood_percent(),
                    harvest: self.harvest(),
                    ..NightReport::default()
                };
                self.score += self.latest_night.harvest;
                effects.news.push(Happening::Dusk { night: number });
                let reserves = self.boons.rank(Boon::Reserves) * self.rules.boons.reserves_charges;
                self.gain(reserves * WHOLE_CHARGE, effects);
            }
        }
    }

    fn plan_night(&mut self) {
        let raids = &self.rules.raids;
        let is_due = self.generation + raids.longest_warning() == self.period.end();
        if self.period.light == Light::Day && is_due {
            let night = self.period.next(self.rules, &self.boons);
            self.plan = raids.plan(
                night,
                self.blue_percent(),
                self.rules.last_night.as_ref(),
                self.options.seed,
            );
        }
    }

    /// The settings under which the board of `generation` is stepped, as far as they are known now.
    pub(in crate::game::tides) fn tide(&self, period: Period, generation: u64) -> Settings {
        let slack = self.rules.board.settings(self.options.shape);
        let mut settings = period.tide(generation, slack, self.rules, &self.boons);
        if generation < self.surge_end {
            settings.tie = Tie::Blue;
        }
        settings
    }

    pub(super) fn set_tide(&mut self, effects: &mut Effects) {
        let mut wanted = self.tide(self.period, self.generation);
        if self.reversal == Reversal::Due {
            self.reversal = Reversal::Spent;
            wanted.polarization = Probability::ALWAYS;
        }
        if wanted != self.settings {
            let change = self.settings.change_to(&wanted);
            effects.actions.push(Action::Set(change));
            self.settings = wanted;
        }
    }

    fn land_allies(&self, board: WideView<'_>, effects: &mut Effects) {
        let rules = &self.rules.boons;
        let allies = u64::from(self.boons.rank(Boon::Allies) * rules.allies);
        let age = self.generation - self.period.start;
        let is_due = age.is_multiple_of(ALLY_BEAT) && (1..=allies).contains(&(age / ALLY_BEAT));
        if self.period.light == Light::Day && is_due {
            let mut draws = self.draws(Purpose::Ally, self.generation);
            let place = board.place_among(Cell::Red, rules.ally_strength.into(), &mut draws);
            let disc = blue_disc(board.shape.orient(place), rules.ally_strength);
            effects.help(Boon::Allies, disc);
        }
    }

    fn warn_of_raids(&mut self, board: WideView<'_>, effects: &mut Effects) {
        let seed = self.options.seed;
        let turncoats = self.boons.rank(Boon::Turncoats) * self.rules.boons.turncoats;
        let shore = self.shore();
        let is_due = |planned: &mut Planned| planned.warned_at() <= self.generation;
        let rules = &self.rules.raids;
        let mut waiting = Vec::new();
        for planned in self.plan.extract_if(.., is_due) {
            // The first raid of a night never turns, since it may be there to show a new kind.
            if (1..=turncoats).contains(&planned.index) {
                let turned = planned.aimed(Cell::Red, board, seed).take(1);
                for ring in turned.flat_map(|raid| raid.rings) {
                    let disc = blue_disc(ring.disc.centre(), ring.disc.strength);
                    effects.help(Boon::Turncoats, disc);
                }
            } else {
                let raid = planned
                    .aimed(Cell::Blue, board, seed)
                    .take(rules.places_tried as usize)
                    .min_by_key(|raid| raid.crowding(&self.raids, shore))
                    .expect("some places are tried");
                if let WithoutRoom::Waits(delay) = rules.without_room
                    && !raid.kind.is_great()
                    && raid.crowding(&self.raids, shore) > 0
                {
                    waiting.extend(planned.put_off(delay, rules));
                } else {
                    effects.news.push(Happening::RaidWarned(raid.clone()));
                    self.raids.push(raid);
                }
            }
        }
        self.plan.extend(waiting);
    }

    fn land_raids(&mut self, effects: &mut Effects) {
        for Raid { kind, rings } in &mut self.raids {
            for ring in rings.extract_if(.., |ring| ring.lands_at <= self.generation) {
                self.latest_night.rings_landed += 1;
                self.streak = 0;
                effects.actions.push(Action::Strike(ring.disc));
                effects.news.push(Happening::RaidLanded {
                    kind: *kind,
                    disc: ring.disc,
                });
            }
        }
        self.raids.retain(|raid| !raid.rings.is_empty());
    }
}
