//! The levels that ship inside the program, and a player's progress through them.

use std::{collections::BTreeMap, ops::Range, sync::LazyLock};

use serde::{Deserialize, Serialize};

use crate::{
    paint::Landscape,
    scenario::{Scenario, demos},
};

macro_rules! levels {
    ($($name:literal),+) => { &[$(($name, include_str!(concat!("../../assets/levels/", $name, ".toml")))),+] };
}

pub struct Chapter {
    pub title: &'static str,
    pub landscape: Option<Landscape>,
    /// Each level's name and text. Progress is stored under the names, so they never change.
    files: &'static [(&'static str, &'static str)],
}

/// The first is the tutorial. The last is a side chapter, which the campaign's road does not lead through.
pub const CHAPTERS: [Chapter; 11] = [
    Chapter {
        title: "Sparks",
        landscape: Some(Landscape::Meadow),
        files: levels!("first-light", "two-towns", "race", "head-on"),
    },
    Chapter {
        title: "Fuses",
        landscape: Some(Landscape::Farmland),
        files: levels!("gap", "three-birds", "short-cut", "live-wire"),
    },
    Chapter {
        title: "Walls",
        landscape: Some(Landscape::Crags),
        files: levels!("bottleneck", "side-by-side", "right-of-way", "switchboard"),
    },
    Chapter {
        title: "Powder",
        landscape: Some(Landscape::Desert),
        files: levels!("keg", "backfire", "midpoint", "keep-it-dry"),
    },
    Chapter {
        title: "Streams",
        landscape: Some(Landscape::Marsh),
        files: levels!("downstream", "headwaters", "dam", "ferry"),
    },
    Chapter {
        title: "Wild land",
        landscape: Some(Landscape::Woods),
        files: levels!("breakout", "pass", "lions-share", "back-door"),
    },
    Chapter {
        title: "Timing",
        landscape: Some(Landscape::Snow),
        files: levels!("patience", "door", "detour", "valve"),
    },
    Chapter {
        title: "Turncoats",
        landscape: Some(Landscape::Moor),
        files: levels!("change-of-heart", "double-agent", "carousel", "crossing"),
    },
    Chapter {
        title: "Stratagems",
        landscape: Some(Landscape::Orchard),
        files: levels!("doors", "flame", "siding", "labyrinth"),
    },
    Chapter {
        title: "The uprising",
        landscape: Some(Landscape::Badlands),
        files: levels!("last-gate", "uprising", "no-blue"),
    },
    Chapter {
        title: "Side chapter: open ground",
        landscape: None,
        files: levels!(
            "spark",
            "shield",
            "discord",
            "flag",
            "ceasefire",
            "calm",
            "two-flags",
            "pincer",
            "turncoat",
            "claim",
            "stubborn",
            "butterfly",
            "coup",
            "crossfire"
        ),
    },
];

impl Chapter {
    /// Each, with the places of its levels.
    pub fn all() -> impl Iterator<Item = (&'static Self, Range<usize>)> {
        let mut next = 0;
        CHAPTERS.iter().map(move |chapter| {
            next += chapter.files.len();
            (chapter, next - chapter.files.len()..next)
        })
    }

    pub fn of(place: usize) -> (&'static Self, Range<usize>) {
        Self::all()
            .find(|(_, places)| places.contains(&place))
            .expect("every level has a chapter")
    }
}

/// The places of all levels but the side chapter's.
pub fn road() -> Range<usize> {
    0..Chapter::of(levels().len() - 1).1.start
}

/// The side chapter counts from 1 again.
pub fn number_of(place: usize) -> usize {
    1 + place.checked_sub(road().end).unwrap_or(place)
}

/// With its number.
pub fn title_of(place: usize) -> String {
    let BuiltInLevel { name, scenario } = &levels()[place];
    let title = scenario.title.as_deref().unwrap_or(name);
    format!("{}. {title}", number_of(place))
}

pub struct BuiltInLevel {
    pub name: &'static str,
    pub scenario: Scenario,
}

/// In the order of play.
pub fn levels() -> &'static [BuiltInLevel] {
    static READ: LazyLock<Vec<BuiltInLevel>> = LazyLock::new(|| {
        CHAPTERS
            .iter()
            .flat_map(|chapter| chapter.files)
            .map(|&(name, text)| BuiltInLevel {
                name,
                scenario: demos::built_in(text),
            })
            .collect()
    });
    &READ
}

pub fn place_of(name: &str) -> Option<usize> {
    levels().iter().position(|entry| entry.name == name)
}

/// The most stars that each level has been won with. Levels that this version does not know are kept.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    stars: BTreeMap<String, u8>,
}

impl Progress {
    pub fn stars(&self, name: &str) -> u8 {
        self.stars.get(name).map_or(0, |&stars| stars.min(3))
    }

    /// Of the levels at these places.
    pub fn stars_in(&self, places: Range<usize>) -> usize {
        let stars = |level: &BuiltInLevel| usize::from(self.stars(level.name));
        levels()[places].iter().map(stars).sum()
    }

    pub fn record(&mut self, name: &str, stars: u8) {
        let best = self.stars.entry(name.to_owned()).or_default();
        *best = stars.max(*best);
    }

    pub fn merge(&mut self, other: &Self) {
        for (name, &stars) in &other.stars {
            self.record(name, stars);
        }
    }

    /// The first level that has not been won, or else the first with a star still to earn.
    pub fn next_level(&self) -> usize {
        let first_below = |stars| {
            levels()
                .iter()
                .position(|entry| self.stars(entry.name) < stars)
        };
        first_below(1).or(first_below(3)).unwrap_or(0)
    }
}
