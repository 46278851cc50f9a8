//! A game under way, and what can be seen of it.

mod aiming;
mod moves;
mod setup;
mod time;

use std::sync::Arc;

use aiming::Companion;
pub use setup::Setup;

use super::{
    Boon, Boons, Camp, Charges, Effects, Happening, Light, MapKind, Move, Options, Period, Raid,
    RaidKind, Refusal, Ring, Rival, Stride, Work, WorkKind,
    marks::Marks,
    raids::Planned,
    rules::{Landscape, Rules, SECOND},
};
use crate::{
    game::{Game, Side, Turn},
    history::{Recording, Replay, Script},
    paint::{Landmark, Marker},
    sim::{Cells, Census, Point, Rect, Settings},
    sound::Cue,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Running,
    /// It is dawn. The board must wait until one of these is taken.
    Choosing([Boon; 3]),
    Over,
}

/// What a night has cost, and what the day before it brought.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct NightReport {
    /// Blue's, as it began.
    pub dusk_percent: u64,
    /// Of the board.
    pub flood_percent: i64,
    pub rings_landed: u32,
    pub surges: u32,
    /// The warlord or the great raid, if it was broken.
    pub fallen: Option<RaidKind>,
    /// The boon that saved the game.
    pub rescue: Option<Boon>,
    /// The points that its dusk gave.
    pub harvest: u64,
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
    status: Status,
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
    /// The rings that have been broken since one landed.
    streak: u32,
    /// The first generation after the latest surge.
    surge_end: u64,
    /// Those of today that still stand.
    camps: Vec<Camp>,
    beacons: Vec<Point>,
    reversal: Reversal,
    /// Whether the player has been told of the danger since blue was last well clear of it.
    is_in_danger: bool,
    /// Blue's percentage at the end of each night.
    dawn_percents: Vec<u64>,
    /// The generation of the last move, if that was a strike.
    struck_at: Option<u64>,
    /// Where something can be built today. There are none once it has been.
    sites: Vec<Work>,
    works: Vec<Work>,
    /// Those that blue held at the last full second.
    works_held: Vec<WorkKind>,
    /// The others of that second.
    works_overrun: Vec<Work>,
    latest_night: NightReport,
    /// One for each second, from 0.
    strides: Vec<Stride>,
    rival: Option<Arc<Rival>>,
    pub(super) marks: Arc<Marks>,
}

impl Game for Tides {
    type Setup = Setup;
    type Move = Move;
    type News = Happening;
    type Refusal = Refusal;

    fn opening(setup: &Setup) -> Recording {
        Script::new(setup.rules.board.opening(setup.options), []).into()
    }

    fn new(
        Setup {
            rules,
            options,
            rival,
        }: Setup,
        board: &Replay,
    ) -> Self {
        let world = board.world();
        let mut boons = Boons::default();
        options
            .calling
            .iter()
            .for_each(|calling| boons.add(calling.boon()));
        let mut game = Self {
            rules,
            options,
            generation: 0,
            status: Status::Running,
            period: Period::day(1, 0, rules, &boons),
            settings: *world.settings(),
            census: world.census(),
            score: 0,
            charges: Charges::full(rules.strikes.charges - u32::from(options.calling.is_some())),
            boons,
            plan: Vec::new(),
            raids: Vec::new(),
            rings_broken: 0,
            streak: 0,
            surge_end: 0,
            camps: Vec::new(),
            beacons: Vec::new(),
            reversal: Reversal::Unused,
            is_in_danger: false,
            dawn_percents: Vec::new(),
            struck_at: None,
            sites: Vec::new(),
            works: Vec::new(),
            works_held: Vec::new(),
            works_overrun: Vec::new(),
            latest_night: NightReport::default(),
            strides: Vec::new(),
            rival,
            marks: Arc::default(),
        };
        Arc::make_mut(&mut game.marks).country = game.map().map(|map| map.country(options.seed));
        game.note_stride();
        game.update_marks();
        game
    }

    fn setup(&self) -> Setup {
        Setup {
            rules: self.rules,
            options: self.options,
            rival: self.rival.clone(),
        }
    }

    fn turn(&self) -> Turn {
        match self.status {
            Status::Running => Turn::Running,
            Status::Choosing(_) => Turn::Awaiting(Side::Blue),
            Status::Over => Turn::Over,
        }
    }

    fn check(&self, _: &Replay, _: Side, made: &Move) -> Result<(), Refusal> {
        match (made, self.status) {
            (&Move::Strike(centre), _) => self.may_strike(centre),
            (_, Status::Over) => Err(Refusal::Over),
            (Move::Retire, _) if self.may_retire() => Ok(()),
            (Move::Retire, _) => Err(Refusal::NotWon),
            (Move::Take(boon), Status::Choosing(offer)) if offer.contains(boon) => Ok(()),
            (Move::Take(_), _) => Err(Refusal::NotOffered),
        }
    }

    fn apply(&mut self, board: &Replay, _: Side, made: &Move) -> Effects {
        let effects = match *made {
            Move::Strike(centre) => self.strike(centre, board.world()),
            Move::Take(boon) => self.take_boon(boon, board.world()),
            Move::Retire => self.retire(),
        };
        self.update_marks();
        effects
    }

    fn react(&mut self, board: &Replay) -> Effects {
        let effects = self.after_generation(board.world());
        if self.generation.is_multiple_of(SECOND) {
            self.note_stride();
        }
        self.update_marks();
        effects
    }

    fn marker(&self) -> Option<Arc<dyn Marker>> {
        Some(self.marks.clone())
    }

    fn cue(happening: &Happening) -> Option<Cue> {
        happening.cue()
    }
}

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

    pub fn status(&self) -> Status {
        self.status
    }

    pub fn has_begun(&self) -> bool {
        self.generation > 0
    }

    pub fn is_over(&self) -> bool {
        self.status == Status::Over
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

    /// The strip at red's end of the board that a wave turns red at dusk. It widens with each dawn.
    pub fn shore(&self) -> Rect {
        self.shore_in(self.period)
    }

    /// The shore as it would be if blue had no lead.
    pub fn widest_shore(&self) -> Rect {
        self.shore_in(Period {
            held_back: 0,
            ..self.period
        })
    }

    fn shore_in(&self, period: Period) -> Rect {
        let depths = 0..period.shore_depth(self.rules);
        self.rules.board.strip(depths, self.options.shape)
    }

    /// By day blue holds all the land and all its charges, and there is nothing to strike or to build.
    pub fn is_idle(&self) -> bool {
        const ALL_LAND: u64 = 99;
        self.status == Status::Running
            && self.period.light == Light::Day
            && self.blue_percent() >= ALL_LAND
            && self.charges.ready() == self.charges.most()
            && self.raids.is_empty()
            && self.plan.is_empty()
            && self.camps.is_empty()
            && self.sites.is_empty()
    }

    /// Whether land that blue holds at dusk makes the shore narrower.
    pub fn has_dyke(&self) -> bool {
        self.rules.tide.dyke > 0
    }

    /// The percentage of the board that the wave of this day's dusk takes.
    pub fn flood_percent(&self) -> i64 {
        100 * self.period.shore_depth(self.rules) / i64::from(self.rules.board.length)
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

    /// Those that have been warned of, and have yet to land.
    pub fn rings(&self) -> impl Iterator<Item = &Ring> {
        self.raids.iter().flat_map(|raid| &raid.rings)
    }

    /// The same, by raid.
    pub fn raids(&self) -> &[Raid] {
        &self.raids
    }

    pub fn hits_to_break(&self, ring: &Ring) -> u32 {
        ring.disc.strength.div_ceil(self.rules.strikes.damage)
    }

    /// Of the living, from 0 to 1.
    pub fn blue_share(&self) -> f32 {
        self.census.blue as f32 / self.census.population().max(1) as f32
    }

    pub fn losing_share(&self) -> f32 {
        (self.rules.losing_percent + self.risen_percent()) as f32 / 100.0
    }

    pub fn is_in_danger(&self) -> bool {
        self.is_in_danger
    }

    pub fn map(&self) -> Option<MapKind> {
        (self.rules.board.landscape == Landscape::Mapped).then(|| MapKind::of(self.options.seed))
    }

    /// The points that the land would give, if it were dusk now.
    pub fn harvest(&self) -> u64 {
        let rate = self
            .rules
            .prizes
            .as_ref()
            .map_or(0, |prizes| prizes.harvest);
        rate * self.blue_percent().saturating_sub(50)
    }

    pub fn camps(&self) -> &[Camp] {
        &self.camps
    }

    /// What the last ring's points were multiplied by, unless one has landed since.
    pub fn streak(&self) -> u32 {
        let longest = self
            .rules
            .prizes
            .as_ref()
            .map_or(0, |prizes| prizes.longest_streak);
        self.streak.min(longest)
    }

    /// The rings that count towards the next surge.
    pub fn rings_towards_surge(&self) -> u32 {
        let surge = self.rules.surge.as_ref();
        surge.map_or(0, |surge| self.streak % surge.rings)
    }

    pub fn is_surging(&self) -> bool {
        self.generation < self.surge_end
    }

    /// Whether this day's boon is followed by sites.
    pub fn is_building_day(&self) -> bool {
        let works = self.rules.works.as_ref();
        works.is_some_and(|works| self.period.number.is_multiple_of(works.every))
    }

    pub fn sites(&self) -> &[Work] {
        &self.sites
    }

    /// The night that is under way, or else the last one.
    pub fn latest_night(&self) -> NightReport {
        self.latest_night
    }

    pub(super) fn is_overrun(&self, work: &Work) -> bool {
        self.works_overrun.contains(work)
    }

    /// It is a day that has not run yet.
    pub fn is_at_dawn(&self) -> bool {
        self.period.light == Light::Day && self.generation == self.period.start
    }

    pub fn is_time_to_build(&self) -> bool {
        !self.sites.is_empty() && self.is_at_dawn()
    }

    pub fn works(&self) -> &[Work] {
        &self.works
    }

    pub fn last_night(&self) -> Option<u32> {
        self.rules.last_night.as_ref().map(|last| last.number)
    }

    /// The great raid of this day's night, or else the kind of raid that first comes in it.
    pub fn new_raid_tonight(&self) -> Option<RaidKind> {
        let night = self.period.number;
        let last_night = self.rules.last_night.as_ref();
        let great = last_night.and_then(|last| last.great_raid_of(night));
        let mut kinds = self.rules.raids.kinds.iter();
        let debut = kinds.find(|kind| kind.first_night == night);
        great.or(debut).map(|rules| rules.kind)
    }

    /// The land that was then marked for the wave. There is none by night.
    pub fn shore_at(&self, generation: u64) -> Option<Rect> {
        self.marks.shore_at(generation)
    }

    /// The works and camps that stood then.
    pub fn landmarks_at(&self, generation: u64) -> impl Iterator<Item = Landmark> {
        self.marks.landmarks_at(generation)
    }

    /// The day or night and the score, as they were then.
    pub fn headline_at(&self, generation: u64) -> Option<&str> {
        self.marks.headline_at(generation)
    }

    pub fn is_won(&self) -> bool {
        self.last_night()
            .is_some_and(|last| self.dawn_percents.len() >= last as usize)
    }

    /// It stands at the dawn after the last night.
    pub fn has_just_won(&self) -> bool {
        self.last_night() == Some(self.period.number - 1) && self.is_at_dawn()
    }

    pub fn may_retire(&self) -> bool {
        self.is_won() && matches!(self.status, Status::Choosing(_))
    }

    pub(super) fn beacons(&self) -> &[Point] {
        &self.beacons
    }

    pub fn rival(&self) -> Option<&Rival> {
        self.rival.as_deref()
    }

    pub(super) fn strides(&self) -> &[Stride] {
        &self.strides
    }

    fn note_stride(&mut self) {
        self.strides.push(Stride {
            score: self.score,
            blue_percent: self.blue_percent(),
        });
    }

    fn count_held(&self, kind: WorkKind) -> u32 {
        self.works_held.iter().filter(|&&held| held == kind).count() as u32
    }

    pub fn rules(&self) -> &'static Rules {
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

    fn gain(&mut self, parts: u32, effects: &mut Effects) {
        let before = self.charges.ready();
        self.charges.gain(parts);
        if self.charges.ready() > before {
            effects.news.push(Happening::ChargeReturned);
        }
    }

    /// How far the lines of danger and of losing have risen since the last night.
    fn risen_percent(&self) -> u64 {
        self.rules.last_night.as_ref().map_or(0, |last| {
            u64::from(self.period.number.saturating_sub(last.number + 1)) * last.rising_percent
        })
    }

    fn blue_percent(&self) -> u64 {
        100 * self.census.blue / self.census.population().max(1)
    }
}
