//! A game under way: what each generation and each move does to it.

use std::num::NonZeroU32;

use super::{
    Boon, Boons, Charges, Light, Move, Options, Pace, Period, Raid, RaidKind, Record, Ring,
    board::{DIRECTIONS, WideView, blue_disc, heading},
    draws::{Draws, Purpose},
    raids::Planned,
    rules::{Rules, SECOND, WHOLE_CHARGE},
};
use crate::{
    scenario::tides::TimedMove,
    sim::{Action, Cell, Cells, Census, Point, Probability, Rect, Revolution, Settings, World},
};

/// Generations from one ally's landing to the next.
const ALLY_BEAT: u64 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Running,
    /// It is dawn. The board must wait until one of these is taken.
    Choosing([Boon; 3]),
    Over,
}

/// What is worth showing, or sounding.
#[derive(Clone, Debug, PartialEq)]
pub enum Happening {
    Dawn {
        day: u32,
    },
    Dusk {
        night: u32,
    },
    RaidWarned(Raid),
    RaidLanded {
        kind: RaidKind,
        disc: Revolution,
    },
    /// A strike hit this ring, and nothing of it will land.
    RaidBroken {
        kind: RaidKind,
        disc: Revolution,
    },
    /// A strike hit this ring, and left a smaller one.
    RaidWeakened {
        kind: RaidKind,
        disc: Revolution,
    },
    /// The player's own.
    Struck(Revolution),
    /// A blue disc that a boon brought: a spark, a beacon, an ally or a turncoat.
    Helped {
        boon: Boon,
        disc: Revolution,
    },
    ChargeReturned,
    BoonTaken(Boon),
    /// Blue's share has fallen near to the losing one.
    Endangered,
    /// In the next generation every cell switches sides.
    Reversed,
    GameOver,
}

/// The game's answer to a generation or a move. The actions must be applied at once, in order.
#[derive(Debug, Default, PartialEq)]
#[must_use]
pub struct Effects {
    pub actions: Vec<Action>,
    pub happenings: Vec<Happening>,
}

impl Effects {
    fn help(&mut self, boon: Boon, disc: Revolution) {
        self.actions.push(Action::Strike(disc));
        self.happenings.push(Happening::Helped { boon, disc });
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("No charge is ready.")]
    NoCharge,
    #[error("Only one strike can fall in a generation.")]
    TooSoon,
    #[error("Strike on the board.")]
    OffTheBoard,
    #[error("Choose a boon first.")]
    BoonFirst,
    #[error("That boon is not on offer.")]
    NotOffered,
    #[error("The game is over.")]
    Over,
}

/// The board was stepped past a choice, or a generation was not shown to the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the board is at generation {board}, but the game waits at {game}")]
pub struct OutOfStep {
    board: u64,
    game: u64,
}

/// How far the boon of that name has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Reversal {
    Unused,
    Due,
    Spent,
}

#[derive(Clone, Debug)]
pub struct Tides {
    rules: &'static Rules,
    options: Options,
    generation: u64,
    stage: Stage,
    period: Period,
    /// Those that the board has been given.
    settings: Settings,
    census: Census,
    score: u64,
    charges: Charges,
    boons: Boons,
    /// The raids of the coming night that are still secret.
    plan: Vec<Planned>,
    raids: Vec<Raid>,
    rings_broken: u32,
    beacons_placed: u32,
    reversal: Reversal,
    /// Whether the player has been told of the danger since blue was last well clear of it.
    is_in_danger: bool,
    /// Blue's percentage at the end of each night.
    dawn_percents: Vec<u64>,
    moves: Vec<TimedMove>,
}

/// What can be seen of the game.
impl Tides {
    pub fn options(&self) -> Options {
        self.options
    }

    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// Of game time, which a slower pace does not stretch.
    pub fn seconds(&self) -> u64 {
        self.generation / SECOND
    }

    pub fn stage(&self) -> Stage {
        self.stage
    }

    pub fn is_over(&self) -> bool {
        self.stage == Stage::Over
    }

    pub fn period(&self) -> Period {
        self.period
    }

    /// How much of the day or night has passed, from 0 to 1.
    pub fn period_progress(&self) -> f32 {
        (self.generation - self.period.start) as f32 / self.period.length as f32
    }

    pub fn area(&self) -> Rect {
        self.settings.size.rect()
    }

    pub fn score(&self) -> u64 {
        self.score
    }

    pub fn charges(&self) -> Charges {
        self.charges
    }

    pub fn boons(&self) -> &Boons {
        &self.boons
    }

    /// Whether a boon that works once has done so.
    pub fn is_spent(&self, boon: Boon) -> bool {
        boon == Boon::Reversal && self.reversal != Reversal::Unused
    }

    /// Those that have been warned of, with their rings that have yet to land.
    pub fn raids(&self) -> &[Raid] {
        &self.raids
    }

    pub fn rings(&self) -> impl Iterator<Item = &Ring> {
        self.raids.iter().flat_map(|raid| &raid.rings)
    }

    /// Of the living, from 0 to 1.
    pub fn blue_share(&self) -> f32 {
        self.census.blue as f32 / self.census.population().max(1) as f32
    }

    pub fn losing_share(&self) -> f32 {
        self.rules.losing_percent as f32 / 100.0
    }

    pub fn is_in_danger(&self) -> bool {
        self.is_in_danger
    }

    /// The strike that a click on this cell would make, whether or not one is allowed now.
    pub fn aim(&self, centre: Point) -> Revolution {
        let boons = &self.rules.boons;
        let reach = self.boons.rank(Boon::Reach) * boons.reach_strength;
        let mut strike = blue_disc(centre, self.rules.strikes.strength + reach);
        let echoes = self.boons.rank(Boon::Echo);
        if echoes > 0 {
            strike.every = NonZeroU32::new(boons.echo_delay).unwrap_or(NonZeroU32::MIN);
            strike.lasts = NonZeroU32::new(echoes * boons.echo_delay + 1);
        }
        strike
    }

    /// Whether the next strike leaves a beacon.
    pub fn has_beacon_to_place(&self) -> bool {
        self.beacons_placed < self.boons.rank(Boon::Beacon)
    }

    pub fn may_strike(&self, centre: Point) -> Result<(), Refusal> {
        let has_struck = self.moves.last().is_some_and(|last| {
            last.generation == self.generation && matches!(last.made, Move::Strike(_))
        });
        match self.stage {
            Stage::Over => Err(Refusal::Over),
            Stage::Choosing(_) => Err(Refusal::BoonFirst),
            Stage::Running if !self.area().contains(centre) => Err(Refusal::OffTheBoard),
            Stage::Running if self.charges.ready() == 0 => Err(Refusal::NoCharge),
            Stage::Running if has_struck => Err(Refusal::TooSoon),
            Stage::Running => Ok(()),
        }
    }

    pub fn record(&self) -> Record {
        Record {
            rules: self.rules.version,
            seed: self.options.seed,
            shape: self.options.shape,
            pace: self.options.pace,
            daily: self.options.daily,
            generation: self.generation,
            score: self.score,
            moves: self.moves.clone(),
        }
    }

    pub(super) fn rules(&self) -> &'static Rules {
        self.rules
    }

    /// The parts of a charge that a strike earns back by hitting a ring.
    pub(super) fn refund(&self) -> u32 {
        self.rules.strikes.refund + self.boons.rank(Boon::Riposte) * self.rules.boons.riposte_refund
    }

    pub(super) fn rings_broken(&self) -> u32 {
        self.rings_broken
    }

    pub(super) fn dawn_percents(&self) -> &[u64] {
        &self.dawn_percents
    }

    fn blue_percent(&self) -> u64 {
        100 * self.census.blue / self.census.population().max(1)
    }
}

/// The player's moves.
impl Tides {
    pub fn strike(&mut self, centre: Point) -> Result<Effects, Refusal> {
        self.may_strike(centre)?;
        self.note(Move::Strike(centre));
        self.charges.spend();
        let strike = self.aim(centre);
        let mut effects = Effects::default();
        effects.actions.push(Action::Strike(strike));
        effects.happenings.push(Happening::Struck(strike));
        self.throw_sparks(strike, &mut effects);
        self.place_beacon(centre, &mut effects);
        self.hit_rings(strike, &mut effects);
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
        self.stage = Stage::Running;
        self.begin_day(self.period.number);
        let mut effects = Effects::default();
        effects.happenings.push(Happening::BoonTaken(boon));
        self.set_tide(&mut effects);
        Ok(effects)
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

    fn throw_sparks(&self, strike: Revolution, effects: &mut Effects) {
        let rules = &self.rules.boons;
        let sparks = self.boons.rank(Boon::Sparks) as usize;
        let first = self
            .draws(Purpose::Sparks, self.generation)
            .index(DIRECTIONS);
        for spark in 0..sparks {
            let direction = first + spark * DIRECTIONS / sparks;
            let step = heading(direction, (strike.strength + rules.spark_gap).into());
            let centre = strike.centre() + self.options.shape.orient(step);
            effects.help(Boon::Sparks, blue_disc(centre, rules.spark_strength));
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
        effects.happenings.push(Happening::Helped {
            boon: Boon::Beacon,
            disc,
        });
        self.beacons_placed += 1;
    }

    fn hit_rings(&mut self, strike: Revolution, effects: &mut Effects) {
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
        if hits > 0 {
            self.gain(self.refund(), effects);
        }
    }
}

/// The passing of time.
impl Tides {
    /// A game at generation 0, on its first board.
    pub(super) fn new(rules: &'static Rules, options: Options, world: &World) -> Self {
        let boons = Boons::default();
        let mut game = Self {
            rules,
            options,
            generation: 0,
            stage: Stage::Running,
            period: Period::day(1, 0, rules, &boons),
            settings: *world.settings(),
            census: world.census(),
            score: 0,
            charges: Charges::full(rules.strikes.charges),
            boons,
            plan: Vec::new(),
            raids: Vec::new(),
            rings_broken: 0,
            beacons_placed: 0,
            reversal: Reversal::Unused,
            is_in_danger: false,
            dawn_percents: Vec::new(),
            moves: Vec::new(),
        };
        game.begin_day(1);
        game
    }

    /// Shows the game the board after a generation. A board that it has seen, or any after its end, changes nothing.
    pub fn after_generation(&mut self, world: &World) -> Result<Effects, OutOfStep> {
        let mut effects = Effects::default();
        if self.is_over() || world.generation() == self.generation {
            return Ok(effects);
        }
        if self.stage != Stage::Running || world.generation() != self.generation + 1 {
            return Err(OutOfStep {
                board: world.generation(),
                game: self.generation,
            });
        }
        self.generation += 1;
        self.census = world.census();
        if self.generation.is_multiple_of(SECOND) {
            self.score += self.blue_percent();
        }
        self.judge(&mut effects);
        if self.is_over() {
            return Ok(effects);
        }
        let haste = self.boons.rank(Boon::Haste) * self.rules.boons.haste_recharge;
        self.gain(self.rules.strikes.recharge + haste, &mut effects);
        if self.generation == self.period.end() {
            self.turn_period(&mut effects);
        }
        if self.stage == Stage::Running {
            self.set_tide(&mut effects);
        }
        let board = WideView {
            world,
            shape: self.options.shape,
        };
        self.land_allies(board, &mut effects);
        self.warn_of_raids(board, &mut effects);
        self.land_raids(&mut effects);
        Ok(effects)
    }

    fn draws(&self, purpose: Purpose, occasion: u64) -> Draws {
        Draws::new(self.options.seed, purpose, occasion)
    }

    fn gain(&mut self, parts: u32, effects: &mut Effects) {
        let before = self.charges.ready();
        self.charges.gain(parts);
        if self.charges.ready() > before {
            effects.happenings.push(Happening::ChargeReturned);
        }
    }

    fn judge(&mut self, effects: &mut Effects) {
        /// So that a share which hovers at the line raises one alarm.
        const CLEAR_OF_DANGER: u64 = 4;

        let percent = self.blue_percent();
        let is_beaten = percent < self.rules.losing_percent;
        let is_saved = self.reversal == Reversal::Unused && self.boons.rank(Boon::Reversal) > 0;
        if is_beaten && !is_saved || self.generation == self.rules.last_generation {
            self.stage = Stage::Over;
            self.raids.clear();
            effects.happenings.push(Happening::GameOver);
        } else if is_beaten {
            self.reversal = Reversal::Due;
            effects.happenings.push(Happening::Reversed);
        } else if percent < self.rules.danger_percent && !self.is_in_danger {
            self.is_in_danger = true;
            effects.happenings.push(Happening::Endangered);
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
                self.stage = Stage::Choosing(self.boons.offer(&self.rules.boons, &mut draws));
                self.dawn_percents.push(self.blue_percent());
                effects.happenings.push(Happening::Dawn { day: number });
            }
            Light::Night => {
                effects.happenings.push(Happening::Dusk { night: number });
                self.gain(self.boons.rank(Boon::Reserves) * WHOLE_CHARGE, effects);
            }
        }
    }

    /// Only now is the day's length known, and with it the times of the night's raids.
    fn begin_day(&mut self, number: u32) {
        self.period = Period::day(number, self.generation, self.rules, &self.boons);
        let night = self.period.next(self.rules, &self.boons);
        self.plan = self.rules.raids.plan(night, self.options.seed);
    }

    fn set_tide(&mut self, effects: &mut Effects) {
        let slack = self.rules.board.settings(self.options.shape);
        let mut wanted = self
            .period
            .tide(self.generation, slack, self.rules, &self.boons);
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
        let among = self.rules.boons.turncoat_among;
        let turncoats = self.boons.rank(Boon::Turncoats);
        let is_due = |planned: &mut Planned| planned.warned_at() <= self.generation;
        for planned in self.plan.extract_if(.., is_due) {
            // The first raid of a night never turns, since it may be there to show a new kind.
            if (planned.index + 1) * turncoats / among > planned.index * turncoats / among {
                for ring in planned.aimed(Cell::Red, board, seed).rings {
                    let disc = blue_disc(ring.disc.centre(), ring.disc.strength);
                    effects.help(Boon::Turncoats, disc);
                }
            } else {
                let raid = planned.aimed(Cell::Blue, board, seed);
                effects.happenings.push(Happening::RaidWarned(raid.clone()));
                self.raids.push(raid);
            }
        }
    }

    fn land_raids(&mut self, effects: &mut Effects) {
        for Raid { kind, rings } in &mut self.raids {
            for ring in rings.extract_if(.., |ring| ring.lands_at <= self.generation) {
                effects.actions.push(Action::Strike(ring.disc));
                effects.happenings.push(Happening::RaidLanded {
                    kind: *kind,
                    disc: ring.disc,
                });
            }
        }
        self.raids.retain(|raid| !raid.rings.is_empty());
    }
}
