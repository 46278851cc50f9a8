//! Who held each place, as a match went on, for its board and its clips.

use std::sync::Arc;

use super::{Bout, Points, maps};
use crate::{
    game::Side,
    history::Tint,
    paint::{Country, Mark, Marker, Place, Scene},
};

#[derive(Clone)]
struct Standing {
    from: u64,
    places: Arc<[maps::Place]>,
    holders: Vec<Option<Side>>,
    points: Points,
}

#[derive(Clone)]
pub struct Marks {
    country: Country,
    /// There is at least one.
    standings: Vec<Standing>,
}

impl Marks {
    pub fn new(country: Country, bout: &Bout) -> Self {
        let mut marks = Self {
            country,
            standings: Vec::new(),
        };
        marks.note(0, bout);
        marks
    }

    pub fn note(&mut self, generation: u64, bout: &Bout) {
        self.standings.push(Standing {
            from: generation,
            places: bout.places.clone(),
            holders: bout.holders.clone(),
            points: bout.points,
        });
    }

    pub fn shows(&self, bout: &Bout) -> bool {
        let latest = self.at(u64::MAX);
        latest.places == bout.places
            && latest.holders == bout.holders
            && latest.points == bout.points
    }

    pub fn points_at(&self, generation: u64) -> Points {
        self.at(generation).points
    }

    fn at(&self, generation: u64) -> &Standing {
        &self.standings[self
            .standings
            .partition_point(|standing| standing.from <= generation)
            - 1]
    }
}

impl Marker for Marks {
    fn mark(&self, scene: &mut Scene, generation: f64, _: f64) {
        let Standing {
            places, holders, ..
        } = self.at(generation as u64);
        scene.set_in(self.country.clone());
        for (place, holder) in places.iter().zip(holders) {
            scene.add(Mark::Place(Place {
                area: place.area(),
                art: place.building,
                worth: place.worth,
                tint: match holder {
                    Some(Side::Blue) => Tint::Blue,
                    Some(Side::Red) => Tint::Red,
                    None => Tint::Gold,
                },
            }));
        }
    }

    fn mark_clip(&self, scene: &mut Scene, generation: u64) {
        let Points { blue, red } = self.at(generation).points;
        scene.add(Mark::Headline(format!("Blue {blue}  ·  Red {red}")));
    }
}
