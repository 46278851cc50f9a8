//! What carries over from one game of rules 2 to the next: the games, the bests, the streak, the callings, and each
//! map's stars.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::{Bests, Boon, Calling, Date, MapKind, NewBests, Summary, WorkKind};
use crate::sim::Seed;

const MOST_GAMES: usize = 100;
const NIGHTS_FOR_HERALD: usize = 3;
const RINGS_FOR_DUELLIST: u32 = 25;
const MAPS_FOR_MARSHAL: usize = 2;
const SHARE_FOR_WARDEN: u64 = 65;
const DAWNS_FOR_WARDEN: usize = 5;
const MAPS_FOR_MASON: usize = 4;
/// A kind of map gives a star for holding through each of these. The last is a win.
pub const NIGHTS_FOR_STARS: [usize; 3] = [5, 8, 12];

pub fn stars_for(nights: usize) -> u8 {
    let passed = NIGHTS_FOR_STARS.iter().filter(|&&least| nights >= least);
    passed.count() as u8
}

impl Calling {
    pub fn name(self) -> &'static str {
        match self {
            Self::Herald => "Herald",
            Self::Keeper => "Keeper",
            Self::Duellist => "Duellist",
            Self::Gambler => "Gambler",
            Self::Warden => "Warden",
            Self::Marshal => "Marshal",
            Self::Mason => "Mason",
            Self::Sovereign => "Sovereign",
        }
    }

    /// It begins with this, and with one charge fewer.
    pub fn boon(self) -> Boon {
        match self {
            Self::Herald => Boon::Allies,
            Self::Keeper => Boon::Beacon,
            Self::Duellist => Boon::Riposte,
            Self::Gambler => Boon::Reversal,
            Self::Warden => Boon::Conviction,
            Self::Marshal => Boon::Sparks,
            Self::Mason => Boon::SpringTide,
            Self::Sovereign => Boon::Reach,
        }
    }

    /// What unlocks it.
    pub fn feat(self) -> String {
        match self {
            Self::Herald => format!("Hold through {NIGHTS_FOR_HERALD} nights"),
            Self::Keeper => "Build all three works in one game".to_owned(),
            Self::Duellist => format!("Break {RINGS_FOR_DUELLIST} rings in one game"),
            Self::Gambler => "Win a game".to_owned(),
            Self::Warden => {
                format!("Hold {SHARE_FOR_WARDEN}% at {DAWNS_FOR_WARDEN} dawns of one game")
            }
            Self::Marshal => format!("Win on {MAPS_FOR_MARSHAL} maps"),
            Self::Mason => format!("Earn a star on {MAPS_FOR_MASON} maps"),
            Self::Sovereign => "Win a game without a well".to_owned(),
        }
    }

    /// `stars` are those of each map, with this game's.
    fn is_earned_by(self, game: &Summary, stars: &BTreeMap<MapKind, u8>) -> bool {
        let maps_with = |least: u8| stars.values().filter(|&&won| won >= least).count();
        match self {
            Self::Herald => game.nights() >= NIGHTS_FOR_HERALD,
            Self::Keeper => WorkKind::ALL.iter().all(|kind| game.works.contains(kind)),
            Self::Duellist => game.rings_broken >= RINGS_FOR_DUELLIST,
            Self::Gambler => game.is_won,
            Self::Warden => {
                let dawns = game.dawn_percents.iter();
                dawns.filter(|&&share| share >= SHARE_FOR_WARDEN).count() >= DAWNS_FOR_WARDEN
            }
            Self::Marshal => maps_with(3) >= MAPS_FOR_MARSHAL,
            Self::Mason => maps_with(1) >= MAPS_FOR_MASON,
            Self::Sovereign => game.is_won && !game.works.contains(&WorkKind::Well),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PastGame {
    pub date: Date,
    pub seed: Seed,
    pub map: MapKind,
    pub score: u64,
    pub nights: usize,
    pub won: bool,
}

/// What a game has added.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Gains {
    pub bests: NewBests,
    pub callings: Vec<Calling>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct History {
    pub callings: BTreeSet<Calling>,
    pub bests: Bests,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    stars: BTreeMap<MapKind, u8>,
    /// The latest is the last.
    pub games: Vec<PastGame>,
}

impl History {
    pub fn stars_on(&self, map: MapKind) -> u8 {
        self.stars.get(&map).map_or(0, |&stars| stars.min(3))
    }

    fn award(&mut self, map: MapKind, stars: u8) {
        if stars > self.stars_on(map) {
            self.stars.insert(map, stars);
        }
    }

    /// A game is recorded when it is won, and again when it ends. Of one seed and day, the best stays.
    fn add(&mut self, game: PastGame) {
        self.award(game.map, stars_for(game.nights));
        let is_same = |other: &&mut PastGame| (other.date, other.seed) == (game.date, game.seed);
        match self.games.iter_mut().find(is_same) {
            Some(known) if known.score < game.score => *known = game,
            Some(_) => {}
            None => self.games.push(game),
        }
        self.games.sort_by_key(|game| game.date);
        self.games
            .drain(..self.games.len().saturating_sub(MOST_GAMES));
    }

    pub fn record(&mut self, game: &Summary, today: Date) -> Gains {
        self.add(PastGame {
            date: today,
            seed: game.options.seed,
            map: MapKind::of(game.options.seed),
            score: game.score,
            nights: game.nights(),
            won: game.is_won,
        });
        Gains {
            callings: self.note_feats(game),
            bests: self.bests.record(game),
        }
    }

    /// Keeps the stars and the callings of a game, which may still be under way. It gives the new callings.
    pub fn note_feats(&mut self, game: &Summary) -> Vec<Calling> {
        self.award(MapKind::of(game.options.seed), stars_for(game.nights()));
        let all = Calling::ALL.iter().copied();
        all.filter(|calling| {
            calling.is_earned_by(game, &self.stars) && self.callings.insert(*calling)
        })
        .collect()
    }

    pub fn merge(&mut self, other: &Self) {
        self.callings.extend(&other.callings);
        self.bests.merge(&other.bests);
        other
            .stars
            .iter()
            .for_each(|(&map, &stars)| self.award(map, stars));
        other.games.iter().for_each(|&game| self.add(game));
    }

    /// For how many days in a row the daily game has been played. Today's may be still to come.
    pub fn streak(&self, today: Date) -> usize {
        today.streak(|day| self.bests.has_daily(day))
    }
}
