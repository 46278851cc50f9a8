//! The numbers of the game. A save names its version of them, so a released version never changes: add another.
//!
//! Times are in generations.

use super::{Boon, Pace, RaidKind};
use crate::sim::{Counts, Probability, Rule};

/// A second of game time.
pub const SECOND: u64 = 12;
/// A tide's pull is in how many of so many generations it wins the ties.
pub const FULL_PULL: u64 = 96;
/// Charges return in parts, of which a whole one has so many.
pub const WHOLE_CHARGE: u32 = 360;

impl Pace {
    /// Generations in a second of real time.
    pub fn speed(self) -> f64 {
        match self {
            Self::Normal => SECOND as f64,
            Self::Slow => 8.0,
        }
    }
}

#[derive(Debug)]
pub struct Rules {
    pub version: u32,
    pub board: BoardRules,
    pub tide: TideRules,
    pub strikes: StrikeRules,
    pub raids: RaidRules,
    pub boons: BoonRules,
    pub works: Option<WorkRules>,
    pub camps: Option<CampRules>,
    /// Without them, only land gives points.
    pub prizes: Option<Prizes>,
    pub surge: Option<SurgeRules>,
    /// Without it, a game cannot be won.
    pub last_night: Option<LastNight>,
    /// Blue's percentage of the living below which the game is lost.
    pub losing_percent: u64,
    pub danger_percent: u64,
}

/// What can be built by day.
#[derive(Debug)]
pub struct WorkRules {
    /// There are sites on each day whose number is a multiple of this.
    pub every: u32,
    pub fort_radius: u32,
    /// What a well adds to the return of charges.
    pub well_percent: u32,
    pub market_points: u64,
}

#[derive(Debug)]
pub struct CampRules {
    pub first_day: u32,
    pub at_first: u32,
    pub days_for_another: u32,
    pub most: u32,
}

/// In points.
#[derive(Debug)]
pub struct Prizes {
    /// It is multiplied by the streak: the rings that have been broken since one landed.
    pub ring: u64,
    pub longest_streak: u32,
    pub camp: u64,
    /// For each percent that blue holds above a half at dusk.
    pub harvest: u64,
    /// For a warlord or the great raid. Its fall also fills the charges.
    pub great_raid: u64,
}

/// A streak turns the tide for a moment, so that a night which is played well wins land back.
#[derive(Debug)]
pub struct SurgeRules {
    /// One begins whenever the streak reaches a multiple of this.
    pub rings: u32,
    /// For how long blue wins every tie.
    pub time: u64,
}

#[derive(Debug)]
pub struct LastNight {
    pub number: u32,
    /// Each comes once, on its first night. The last is that of the last night.
    pub great_raids: [KindRules; 3],
    /// The percentage of its usual budget that a night with a great raid has for others.
    pub escort_percent: u32,
    /// How many cells its wave reaches beyond the usual shore.
    pub flood: i64,
    /// A warlord leaps so many cells after each hit.
    pub warlord_leap: i64,
    /// For living through it.
    pub points: u64,
    /// What each later day adds to the losing percentage, so that every game ends.
    pub rising_percent: u64,
}

impl LastNight {
    pub fn great_raid_of(&self, night: u32) -> Option<&KindRules> {
        self.great_raids
            .iter()
            .find(|raid| raid.first_night == night)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Landscape {
    Bare,
    /// The seed gives its ground.
    Mapped,
}

#[derive(Debug)]
pub struct BoardRules {
    pub landscape: Landscape,
    pub length: u32,
    pub breadth: u32,
    pub rule: Rule,
    pub persuasion: Counts,
    /// How much of the length is blue at first.
    pub blue_length: i64,
    /// How far the first front wanders to either side.
    pub bays: i64,
    /// For how long the first soup runs unseen.
    pub settling: u64,
}

#[derive(Debug)]
pub struct TideRules {
    pub first_day: u64,
    /// The second day. Each further one is shorter by `day_decline`, down to the shortest.
    pub day: u64,
    pub day_decline: u64,
    pub shortest_day: u64,
    pub night: u64,
    /// What each night adds to the length of the one before.
    pub night_growth: u64,
    pub day_pull: u64,
    pub night_pull: u64,
    /// What each night adds to the pull of the one before.
    pub night_pull_growth: u64,
    /// How many cells at red's end of the board turn red at dusk, so that there is always a front.
    pub shore: i64,
    /// What each night adds.
    pub shore_growth: i64,
    /// How many cells at blue's end no wave reaches.
    pub refuge: i64,
    /// For each ten percent that blue holds above a half at dusk, the wave stops so many cells sooner.
    pub dyke: i64,
    /// The cells that the wave crosses in a generation.
    pub wave_speed: i64,
}

#[derive(Debug)]
pub struct StrikeRules {
    pub strength: u32,
    pub charges: u32,
    /// The parts of a charge that return in a generation.
    pub recharge: u32,
    /// The parts that a strike earns back if it hits a ring.
    pub refund: u32,
    /// What a hit takes off the strength of a ring.
    pub damage: u32,
}

/// Where a strike must fall to hit a ring.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    /// So that it covers the ring's middle.
    Middle,
    /// There, or anywhere within the ring.
    Whole,
}

/// What a raid does if it finds no place that is clear of other rings and of the shore.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WithoutRoom {
    Comes,
    /// It tries again so much later, and stays away once the night is too short. So a small land draws fewer raids.
    /// A great raid never waits.
    Waits(u64),
}

#[derive(Debug)]
pub struct RaidRules {
    /// What the raids of the first night may cost, and what each further night adds.
    pub budget: u32,
    pub budget_growth: u32,
    /// Night `n + 1` also adds the square of `n`, in so many hundredths.
    pub budget_curve: u32,
    /// For each so many percent that blue holds above a half as the night is planned, the budget is 1 more.
    pub fury_percent: Option<u32>,
    /// So many places are tried for each raid, to keep it clear of other rings and of the shore.
    pub places_tried: u32,
    pub without_room: WithoutRoom,
    /// No raid begins to land in this last part of a night.
    pub lull: u64,
    pub kinds: [KindRules; 6],
}

#[derive(Clone, Copy, Debug)]
pub struct KindRules {
    pub kind: RaidKind,
    pub first_night: u32,
    pub cost: u32,
    pub strength: u32,
    pub warning: u64,
    pub target: Target,
}

impl KindRules {
    const fn widened(self, strength: u32) -> Self {
        Self {
            strength,
            target: Target::Whole,
            ..self
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BeaconSite {
    NextStrike,
    /// One that hits a ring or a camp was not aimed for a beacon.
    NextStrikeAtLand,
}

/// What one rank of each boon gives.
#[derive(Debug)]
pub struct BoonRules {
    /// What offers are drawn from.
    pub deck: [Boon; 14],
    pub most_ranks: u32,
    pub reach_strength: u32,
    pub haste_recharge: u32,
    pub reserves_charges: u32,
    pub echo_strength: u32,
    /// What the second rank adds.
    pub echo_growth: u32,
    pub spark_strength: u32,
    /// Between the rim of a strike and the centres of its sparks.
    pub spark_gap: u32,
    pub beacon_strength: u32,
    pub beacon_every: u32,
    pub beacon_site: BeaconSite,
    pub allies: u32,
    pub ally_strength: u32,
    pub unrest_polarization: Probability,
    /// For how long after the burst blue wins every tie.
    pub unrest_surge: u64,
    pub conviction_persuasion: Counts,
    pub conviction_time: u64,
    pub spring_tide_pull: u64,
    pub midsummer_time: u64,
    pub riposte_refund: u32,
    /// How many raids of a night turn.
    pub turncoats: u32,
}

const VERSION_1: Rules = Rules {
    version: 1,
    board: BoardRules {
        landscape: Landscape::Bare,
        length: 128,
        breadth: 72,
        rule: Rule {
            birth: Counts::of(&[3, 5]),
            survival: Counts::of(&[2, 4, 5, 6]),
            ..Rule::LIFE
        },
        persuasion: Counts::of(&[2, 3, 4, 5, 6, 7, 8]),
        blue_length: 76,
        bays: 14,
        settling: 60,
    },
    tide: TideRules {
        first_day: 84,
        day: 102,
        day_decline: 2,
        shortest_day: 60,
        night: 104,
        night_growth: 4,
        day_pull: 14,
        night_pull: 19,
        night_pull_growth: 2,
        shore: 4,
        shore_growth: 4,
        refuge: 0,
        dyke: 0,
        wave_speed: 3,
    },
    strikes: StrikeRules {
        strength: 8,
        charges: 5,
        recharge: 16,
        refund: 150,
        damage: 6,
    },
    raids: RaidRules {
        budget: 10,
        budget_growth: 1,
        budget_curve: 35,
        fury_percent: Some(6),
        places_tried: 1,
        without_room: WithoutRoom::Comes,
        lull: 24,
        kinds: [
            KindRules {
                kind: RaidKind::Landing,
                first_night: 1,
                cost: 2,
                strength: 6,
                warning: 30,
                target: Target::Middle,
            },
            KindRules {
                kind: RaidKind::Volley,
                first_night: 2,
                cost: 3,
                strength: 4,
                warning: 30,
                target: Target::Middle,
            },
            KindRules {
                kind: RaidKind::March,
                first_night: 3,
                cost: 5,
                strength: 5,
                warning: 30,
                target: Target::Middle,
            },
            KindRules {
                kind: RaidKind::Siege,
                first_night: 4,
                cost: 3,
                strength: 6,
                warning: 36,
                target: Target::Middle,
            },
            KindRules {
                kind: RaidKind::Giant,
                first_night: 5,
                cost: 5,
                strength: 12,
                warning: 42,
                target: Target::Middle,
            },
            KindRules {
                kind: RaidKind::Ambush,
                first_night: 7,
                cost: 3,
                strength: 6,
                warning: 14,
                target: Target::Middle,
            },
        ],
    },
    boons: BoonRules {
        deck: [
            Boon::Reach,
            Boon::Haste,
            Boon::Reserves,
            Boon::Echo,
            Boon::Sparks,
            Boon::Beacon,
            Boon::Allies,
            Boon::Unrest,
            Boon::Conviction,
            Boon::SpringTide,
            Boon::Midsummer,
            Boon::Riposte,
            Boon::Turncoats,
            Boon::Reversal,
        ],
        most_ranks: 2,
        reach_strength: 1,
        haste_recharge: 3,
        reserves_charges: 2,
        echo_strength: 5,
        echo_growth: 2,
        spark_strength: 5,
        spark_gap: 5,
        beacon_strength: 12,
        beacon_every: 12,
        beacon_site: BeaconSite::NextStrike,
        allies: 5,
        ally_strength: 7,
        unrest_polarization: Probability::clamped(0.05),
        unrest_surge: 3,
        conviction_persuasion: Counts::of(&[3, 4, 5, 6, 7, 8]),
        conviction_time: 20,
        spring_tide_pull: 6,
        midsummer_time: 14,
        riposte_refund: 55,
        turncoats: 1,
    },
    works: None,
    camps: None,
    prizes: None,
    surge: None,
    last_night: None,
    losing_percent: 20,
    danger_percent: 32,
};

const WARLORD: KindRules = KindRules {
    kind: RaidKind::Warlord,
    first_night: 6,
    cost: 0,
    strength: 26,
    warning: 72,
    target: Target::Whole,
};

const VERSION_2: Rules = Rules {
    version: 2,
    board: BoardRules {
        landscape: Landscape::Mapped,
        ..VERSION_1.board
    },
    tide: TideRules {
        day_pull: 8,
        night_pull: 8,
        night_pull_growth: 8,
        shore_growth: 8,
        refuge: 14,
        dyke: 3,
        ..VERSION_1.tide
    },
    strikes: StrikeRules {
        damage: 10,
        ..VERSION_1.strikes
    },
    // Few and wide, so that each one can be read, and matters.
    raids: RaidRules {
        budget: 5,
        budget_curve: 20,
        fury_percent: None,
        places_tried: 10,
        without_room: WithoutRoom::Waits(4),
        kinds: [
            VERSION_1.raids.kinds[0].widened(10),
            VERSION_1.raids.kinds[1].widened(6),
            VERSION_1.raids.kinds[2].widened(7),
            VERSION_1.raids.kinds[3].widened(9),
            VERSION_1.raids.kinds[4].widened(17),
            VERSION_1.raids.kinds[5].widened(9),
        ],
        ..VERSION_1.raids
    },
    boons: BoonRules {
        haste_recharge: 4,
        allies: 4,
        beacon_site: BeaconSite::NextStrikeAtLand,
        conviction_time: 36,
        spring_tide_pull: 4,
        midsummer_time: 24,
        ..VERSION_1.boons
    },
    works: Some(WorkRules {
        every: 2,
        fort_radius: 10,
        well_percent: 18,
        market_points: 50,
    }),
    camps: Some(CampRules {
        first_day: 2,
        at_first: 2,
        days_for_another: 3,
        most: 3,
    }),
    prizes: Some(Prizes {
        ring: 20,
        longest_streak: 5,
        camp: 100,
        harvest: 10,
        great_raid: 500,
    }),
    surge: Some(SurgeRules { rings: 5, time: 18 }),
    last_night: Some(LastNight {
        number: 12,
        great_raids: [
            WARLORD,
            KindRules {
                first_night: 9,
                ..WARLORD
            },
            KindRules {
                kind: RaidKind::Great,
                first_night: 12,
                strength: 35,
                ..WARLORD
            },
        ],
        escort_percent: 60,
        flood: 38,
        warlord_leap: 24,
        points: 2000,
        rising_percent: 2,
    }),
    ..VERSION_1
};

impl Rules {
    /// What the command line plays by, unless it is told otherwise.
    pub fn first() -> &'static Self {
        &VERSION_1
    }

    /// What new games in the window are played by.
    pub fn newest() -> &'static Self {
        &VERSION_2
    }

    pub fn of_version(version: u32) -> Option<&'static Self> {
        [Self::first(), Self::newest()]
            .into_iter()
            .find(|rules| rules.version == version)
    }
}
