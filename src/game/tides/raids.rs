//! Red's raids: which a night brings, and where each falls.

use std::num::NonZeroU32;

use super::{
    Period,
    board::{DIRECTIONS, WideView, covers, heading},
    draws::{Draws, Purpose},
    rules::{KindRules, LastNight, RaidRules, SECOND, Target},
};
use crate::sim::{Cell, Point, Probability, Rect, Revolution, Seed, named_values};

/// From the middle of a volley to each of its rings. One well-aimed strike reaches all three.
const VOLLEY_SPREAD: i64 = 6;
/// A warlord leaps no nearer than this to the board's edge.
const LEAP_MARGIN: i64 = 12;
const MARCH_RINGS: i64 = 4;
const MARCH_STRIDE: i64 = 11;
/// Generations from one ring of a march to the next.
const MARCH_BEAT: u64 = 5;
const SIEGE_EVERY: NonZeroU32 = NonZeroU32::new(SECOND as u32 / 2).unwrap();

named_values! {
    pub enum RaidKind {
        Landing = "Landing",
        Volley = "Volley",
        March = "March",
        Siege = "Siege",
        Giant = "Giant",
        Ambush = "Ambush",
        Warlord = "Warlord",
        Great = "The great raid",
    }
}

impl RaidKind {
    pub fn is_great(self) -> bool {
        matches!(self, Self::Warlord | Self::Great)
    }

    /// What a player needs to know of it, in a line that fits a phone with its name.
    pub fn line(self) -> &'static str {
        match self {
            Self::Landing => "Strike the ring before it fills.",
            Self::Volley => "Strike between the three rings.",
            Self::March => "One strike can break two rings.",
            Self::Siege => "Break it, or it lasts until dawn.",
            Self::Giant => "It takes two strikes to break.",
            Self::Warlord => "Strike him three times. He leaps.",
            Self::Great => "Strike it four times.",
            Self::Ambush => "It comes with little warning.",
        }
    }
}

/// One disc of a raid, which has been warned of and has yet to land.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ring {
    pub disc: Revolution,
    pub warned_at: u64,
    /// The last generation on whose board it can be struck is the one before this.
    pub lands_at: u64,
    target: Target,
}

impl Ring {
    pub fn is_hit_by(&self, strike: &Revolution) -> bool {
        covers(strike, self.disc.centre())
            || self.target == Target::Whole && covers(&self.disc, strike.centre())
    }

    pub(super) fn overlaps(&self, other: &Self) -> bool {
        let both = Revolution {
            strength: self.disc.strength + other.disc.strength,
            ..self.disc
        };
        other.is_hit_by(&both)
    }

    /// The same, so many cells away in some direction that keeps it on the board, and on the fewest of the `others`.
    pub(super) fn leapt(
        self,
        cells: i64,
        others: &[Self],
        board: WideView<'_>,
        draws: &mut Draws,
    ) -> Self {
        let from = board.shape.orient(self.disc.centre());
        let room = board.area().grown(-LEAP_MARGIN);
        let first = draws.index(DIRECTIONS);
        (first..first + DIRECTIONS)
            .map(|direction| from + heading(direction, cells))
            .filter(|&place| room.contains(place))
            .map(|place| Self {
                disc: self.disc.at(board.shape.orient(place)),
                ..self
            })
            .min_by_key(|leapt| others.iter().filter(|ring| ring.overlaps(leapt)).count())
            .unwrap_or(self)
    }

    /// What a hit leaves of it.
    pub(super) fn weakened(self, damage: u32) -> Option<Self> {
        let strength = self.disc.strength.saturating_sub(damage);
        (strength > 0).then_some(Self {
            disc: Revolution {
                strength,
                ..self.disc
            },
            ..self
        })
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Raid {
    pub kind: RaidKind,
    pub rings: Vec<Ring>,
}

impl Raid {
    /// How many of its rings lie on those of other raids, or on land that floods anyway.
    pub(super) fn crowding(&self, others: &[Self], shore: Rect) -> usize {
        let is_crowded = |ring: &&Ring| {
            let mut others = others.iter().flat_map(|raid| &raid.rings);
            shore.contains(ring.disc.centre()) || others.any(|other| other.overlaps(ring))
        };
        self.rings.iter().filter(is_crowded).count()
    }
}

/// A raid that the player knows nothing of yet.
#[derive(Clone, Copy, Debug)]
pub struct Planned {
    pub rules: &'static KindRules,
    pub lands_at: u64,
    /// Its place in its night, from 0.
    pub index: u32,
    night: Period,
}

impl RaidRules {
    fn budget_of(&self, night: u32, blue_percent: u64) -> u32 {
        let earlier = night - 1;
        let growth = earlier * self.budget_growth + earlier * earlier * self.budget_curve / 100;
        let lead = (blue_percent as u32).saturating_sub(50);
        self.budget + growth + self.fury_percent.map_or(0, |percent| lead / percent)
    }

    /// Spends the night's budget. A kind that is new on this night comes first.
    fn kinds_of(
        &'static self,
        night: u32,
        mut budget: u32,
        draws: &mut Draws,
    ) -> Vec<&'static KindRules> {
        let mut debut = self.kinds.iter().find(|kind| kind.first_night == night);
        let mut kinds = Vec::new();
        loop {
            let open: Vec<_> = self
                .kinds
                .iter()
                .filter(|kind| kind.first_night <= night && kind.cost <= budget)
                .collect();
            if open.is_empty() {
                return kinds;
            }
            let kind = debut
                .take()
                .unwrap_or_else(|| open[draws.index(open.len())]);
            budget = budget.saturating_sub(kind.cost);
            kinds.push(kind);
        }
    }

    /// One more raid, of any kind that has come before. It is warned of after dusk.
    pub(super) fn plan_one(&'static self, night: Period, index: u32, draws: &mut Draws) -> Planned {
        let known: Vec<_> = self
            .kinds
            .iter()
            .filter(|kind| kind.first_night <= night.number)
            .collect();
        let rules = known[draws.index(known.len())];
        let time = night.length - self.lull - rules.warning;
        Planned {
            rules,
            lands_at: night.start + rules.warning + draws.below(time),
            index,
            night,
        }
    }

    /// A night is planned so long before it begins.
    pub(super) fn longest_warning(&self) -> u64 {
        self.kinds
            .iter()
            .map(|kind| kind.warning)
            .max()
            .unwrap_or(0)
    }

    /// Each raid lands at some time in its own equal part of the night.
    pub(super) fn plan(
        &'static self,
        night: Period,
        blue_percent: u64,
        last_night: Option<&'static LastNight>,
        seed: Seed,
    ) -> Vec<Planned> {
        let mut draws = Draws::new(seed, Purpose::Night, night.number.into());
        let percent = last_night
            .filter(|last| last.great_raid_of(night.number).is_some())
            .map_or(100, |last| last.escort_percent);
        let budget = self.budget_of(night.number, blue_percent) * percent / 100;
        let kinds = self.kinds_of(night.number, budget, &mut draws);
        let count = kinds.len() as u64;
        let time = night.length - self.lull;
        let planned = |(index, rules)| Planned {
            rules,
            lands_at: night.start + (u64::from(index) * time + draws.below(time)) / count,
            index,
            night,
        };
        // Its index is past those that can turn.
        let great = last_night
            .and_then(|last| last.great_raid_of(night.number))
            .map(|rules| Planned {
                rules,
                lands_at: night.start + rules.warning,
                index: u16::MAX.into(),
                night,
            });
        (0..).zip(kinds).map(planned).chain(great).collect()
    }
}

impl Planned {
    pub fn warned_at(&self) -> u64 {
        self.lands_at - self.rules.warning
    }

    /// The same so much later, unless it would then land in the night's lull.
    pub(super) fn put_off(self, delay: u64, rules: &RaidRules) -> Option<Self> {
        let lands_at = self.lands_at + delay;
        (lands_at < self.night.end() - rules.lull).then_some(Self { lands_at, ..self })
    }

    /// The raid at one place after another, each in the land of `target` as that lies now.
    pub fn aimed(
        self,
        target: Cell,
        board: WideView<'_>,
        seed: Seed,
    ) -> impl Iterator<Item = Raid> {
        let occasion = u64::from(self.night.number) << 32 | u64::from(self.index);
        let mut draws = Draws::new(seed, Purpose::Raid, occasion);
        std::iter::repeat_with(move || self.placed(target, board, &mut draws))
    }

    fn placed(&self, target: Cell, board: WideView<'_>, draws: &mut Draws) -> Raid {
        let KindRules { kind, strength, .. } = *self.rules;
        let direction = draws.index(DIRECTIONS);
        let margin = match kind {
            RaidKind::Volley => VOLLEY_SPREAD + i64::from(strength),
            _ => strength.into(),
        };
        let middle = board.place_among(target, margin, draws);
        let ring = |centre: Point| Ring {
            disc: Revolution {
                blue_share: Probability::NEVER,
                ..Revolution::new(board.shape.orient(centre), strength)
            },
            warned_at: self.warned_at(),
            lands_at: self.lands_at,
            target: self.rules.target,
        };
        let rings = match kind {
            RaidKind::Landing
            | RaidKind::Giant
            | RaidKind::Ambush
            | RaidKind::Warlord
            | RaidKind::Great => {
                vec![ring(middle)]
            }
            RaidKind::Volley => (0..3)
                .map(|third| heading(direction + third * DIRECTIONS / 3, VOLLEY_SPREAD))
                .map(|step| ring(middle + step))
                .collect(),
            RaidKind::March => {
                let along = |direction, steps| middle + heading(direction, steps * MARCH_STRIDE);
                let direction = (direction..direction + DIRECTIONS)
                    .find(|&turn| board.area().contains(along(turn, MARCH_RINGS)))
                    .expect("the board is longer than a march");
                (0..MARCH_RINGS)
                    .map(|step| Ring {
                        lands_at: self.lands_at + step as u64 * MARCH_BEAT,
                        ..ring(along(direction, step))
                    })
                    .collect()
            }
            RaidKind::Siege => {
                let mut siege = ring(middle);
                siege.disc.every = SIEGE_EVERY;
                siege.disc.lasts = NonZeroU32::new((self.night.end() - self.lands_at) as u32);
                vec![siege]
            }
        };
        Raid { kind, rings }
    }
}
