//! What a game shows on the board besides its cells: the raids to come, the night, and danger.

use std::ops::Range;

use crate::{
    history::{Tint, Zone},
    paint::{Country, Landmark, Mark, Marker, Scene, Sky},
    sim::{Rect, Revolution},
};

/// Dusk and dawn take so many generations.
const TWILIGHT: f64 = 14.0;
/// About a second of a game, which is well under any rate that could flash.
const HEARTBEAT: f64 = 12.0;
/// A clip can hurry a game. The alarm then stops beating and, past so many generations a second, the sky stays plain.
const MOST_BEATS_A_SECOND: f64 = 2.0;
const FASTEST_SKY: f64 = 240.0;

/// A disc that is about to be struck.
#[derive(Clone, Debug, PartialEq)]
pub struct Warning {
    pub disc: Revolution,
    /// From its first showing to its landing.
    pub countdown: Range<u64>,
    /// It can be broken before it lands.
    pub shown: Range<u64>,
}

/// Land that the next night will take.
#[derive(Clone, Debug, PartialEq)]
pub struct Shore {
    pub area: Rect,
    pub shown: Range<u64>,
}

impl Shore {
    pub const LABEL: &str = "Floods red at dusk";
}

/// A line for the corner of a clip, which stands until the next.
#[derive(Clone, Debug, PartialEq)]
pub struct Headline {
    pub generation: u64,
    pub text: String,
}

/// A camp, a beacon, or a work for as long as one side holds it.
#[derive(Clone, Debug, PartialEq)]
pub struct Plot {
    pub landmark: Landmark,
    pub shown: Range<u64>,
}

/// All of a game so far, by generation.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Marks {
    /// Only a game with a map has one.
    pub country: Option<Country>,
    pub warnings: Vec<Warning>,
    pub shores: Vec<Shore>,
    pub nights: Vec<Range<u64>>,
    pub dangers: Vec<Range<u64>>,
    pub headlines: Vec<Headline>,
    pub plots: Vec<Plot>,
}

/// How far into any of `spans` a moment is, with twilight at both ends.
fn depth(spans: &[Range<u64>], generation: f64) -> f32 {
    let since = |moment: u64| ((generation - moment as f64) / TWILIGHT + 0.5).clamp(0.0, 1.0);
    let depths = spans.iter().map(|span| since(span.start) - since(span.end));
    depths.fold(0.0, f64::max) as f32
}

impl Marker for Marks {
    fn mark(&self, scene: &mut Scene, generation: f64, speed: f64) {
        let night = depth(&self.nights, generation);
        let pulse =
            if scene.lens.look.has_moving_effects() && speed <= MOST_BEATS_A_SECOND * HEARTBEAT {
                0.75 + 0.25 * (generation / HEARTBEAT * std::f64::consts::TAU).sin() as f32
            } else {
                0.75
            };
        if speed <= FASTEST_SKY {
            scene.sky = Sky {
                sun: 1.0 - night,
                night,
                alarm: pulse * depth(&self.dangers, generation),
                ..Sky::default()
            };
        }
        scene.sky.shade = Sky::GAME_SHADE;
        if let Some(country) = &self.country {
            scene.set_in(country.clone());
        }
        let is_shown = |warning: &&Warning| warning.shown.contains(&(generation as u64));
        for Warning {
            disc, countdown, ..
        } in self.warnings.iter().filter(is_shown)
        {
            let length = (countdown.end - countdown.start) as f64;
            scene.add(Mark::Warning {
                revolution: *disc,
                progress: ((generation - countdown.start as f64) / length).min(1.0),
            });
        }
    }

    fn mark_clip(&self, scene: &mut Scene, generation: u64) {
        for landmark in self.landmarks_at(generation) {
            scene.add(Mark::Landmark(landmark));
        }
        if let Some(area) = self.shore_at(generation) {
            scene.add(Mark::Zone(Zone {
                area,
                label: Shore::LABEL.to_owned(),
                tint: Tint::Red,
            }));
        }
        if let Some(line) = self.headline_at(generation) {
            scene.add(Mark::Headline(line.to_owned()));
        }
    }
}

impl Marks {
    pub fn landmarks_at(&self, generation: u64) -> impl Iterator<Item = Landmark> {
        let standing = self
            .plots
            .iter()
            .filter(move |plot| plot.shown.contains(&generation));
        standing.map(|plot| plot.landmark)
    }

    pub fn shore_at(&self, generation: u64) -> Option<Rect> {
        let is_shown = |shore: &&Shore| shore.shown.contains(&generation);
        Some(self.shores.iter().find(is_shown)?.area)
    }

    pub fn headline_at(&self, generation: u64) -> Option<&str> {
        let past = self
            .headlines
            .partition_point(|line| line.generation <= generation);
        Some(&self.headlines[..past].last()?.text)
    }
}
