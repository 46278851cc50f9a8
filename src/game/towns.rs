//! How a built-in level is shown: its country, and its towns, each with its building and its sign.

use super::{ChosenLevel, campaign::Chapter};
use crate::{
    history::{Tint, Zone},
    paint::{Art, Country, Landmark, Landscape, Life, Mark, Marker, Scene},
    scenario::{Scenario, level::Goal},
    sim::{Counts, GroundName, Point, Rect},
};

/// In cells. A goal of this area is open land, on which plants grow.
const WIDE_GOAL: i128 = 600;

/// A town whose sign names no building has one of these.
const SPARE_BUILDINGS: [Art; 7] = [
    Art::Village,
    Art::Church,
    Art::Mill,
    Art::Market,
    Art::Farm,
    Art::Fort,
    Art::Hall,
];

#[derive(Clone)]
pub struct Town {
    pub area: Rect,
    pub art: Art,
    /// It may be empty.
    pub sign: String,
}

impl Town {
    /// Of the level at this place in the campaign.
    pub fn all_of(scenario: &Scenario, place: usize) -> Vec<Self> {
        let lays = scenario.recording.script.opening().ground.lays.iter();
        let areas = lays
            .filter(|lay| lay.ground == GroundName::known("town"))
            .filter_map(|lay| lay.cover.bounds());
        let town = |(area, &spare): (Rect, &Art)| {
            let mut zones = scenario.recording.direction.zones.iter();
            let signed = zones.find(|zone| zone.area == area && !zone.label.is_empty());
            let sign = signed.map(|zone| zone.label.clone()).unwrap_or_default();
            Self {
                area,
                art: sign.parse().unwrap_or(spare),
                sign,
            }
        };
        let spares = SPARE_BUILDINGS.iter().cycle().skip(place);
        areas.zip(spares).map(town).collect()
    }
}

impl ChosenLevel {
    /// Another author's level is shown as it was made, so it has none.
    pub fn towns(&self) -> Vec<Town> {
        self.place()
            .map(|place| Town::all_of(&self.scenario, place))
            .unwrap_or_default()
    }

    /// Only a built-in level has one.
    pub fn country(&self) -> Option<Country> {
        let place = self.place()?;
        let Some(landscape) = Chapter::of(place).0.landscape else {
            return Some(Country::new(Landscape::Night, Life::Sparks, place as u64));
        };
        let open_ground = self.scenario.recording.script.opening().settings.rule;
        let life = if open_ground.birth == Counts::of(&[]) {
            Life::Sparks
        } else {
            Life::Realms
        };
        let rules = &self.level.rules;
        let goals = rules.goals.iter().filter_map(|goal| goal.zone);
        let clearings = goals
            .filter(|zone| zone.area() < WIDE_GOAL)
            .chain(rules.strikes.and_then(|strikes| strikes.zone))
            .chain(rules.lanterns().map(Point::with_neighbours))
            .map(|zone| zone.grown(1));
        Some(Country {
            clearings: clearings.collect(),
            ..Country::new(landscape, life, place as u64)
        })
    }

    pub fn is_about_town(&self, goal: &Goal) -> bool {
        self.towns().iter().any(|town| goal.zone == Some(town.area))
    }
}

/// Where strikes could be made, until the last was.
#[derive(Clone, Copy)]
pub struct SpentZone {
    pub area: Rect,
    pub generation: u64,
}

/// The window draws its own towns in the place of their frames, and a clip gets their buildings.
pub struct Signs {
    pub towns: Vec<Town>,
    pub won_at: Option<u64>,
    pub spent_zone: Option<SpentZone>,
    pub country: Option<Country>,
    /// What the country turns into with the win, if anything.
    pub risen: Option<Country>,
}

impl Signs {
    fn is_won(&self, generation: u64) -> bool {
        self.won_at.is_some_and(|won_at| generation >= won_at)
    }
}

impl Marker for Signs {
    fn mark(&self, scene: &mut Scene, generation: f64, _: f64) {
        let generation = generation as u64;
        let risen = self.risen.as_ref().filter(|_| self.is_won(generation));
        let spent = self
            .spent_zone
            .filter(|spent| generation > spent.generation);
        let is_gone = |zone: &Zone| {
            risen.is_some()
                || spent.is_some_and(|spent| spent.area == zone.area)
                || self.towns.iter().any(|town| town.area == zone.area)
        };
        scene.retain(|mark| !matches!(mark, Mark::Zone(zone) if is_gone(zone)));
        if let Some(country) = risen.or(self.country.as_ref()) {
            scene.set_in(country.clone());
        }
    }

    fn mark_clip(&self, scene: &mut Scene, generation: u64) {
        let tint = if self.is_won(generation) {
            Tint::Blue
        } else {
            Tint::Gold
        };
        for &Town { art, area, .. } in &self.towns {
            scene.add(Mark::Landmark(Landmark { art, area, tint }));
        }
    }
}
