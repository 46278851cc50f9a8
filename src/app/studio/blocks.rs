//! The blocks of the studio's lanes, whatever they hold.

use std::{collections::BTreeMap, ops::Range};

use super::Studio;
use crate::{
    app::command::{Lane, Picked},
    history::{
        Block, Direction, Lettering, Part, Pause, Role, Shot, SpeedFactor, Timing, Track, Words,
    },
    paint::{self, Camera, Lens},
};

const NEW_BLOCK_SECONDS: f64 = 3.0;
const MOVE_SECONDS: f64 = 0.8;
const NEW_ZOOM: f64 = 1.8;
const NEW_FADE: Pause = Pause::clamped(0.3);
const NEW_SPEED: Timing = Timing::Speed(SpeedFactor::clamped(0.5));

/// Each with a few words on what it holds.
pub fn blocks_of(direction: &Direction, lane: Lane) -> Vec<Block<String>> {
    fn named<T: Part>(track: &BTreeMap<u64, T>, name: impl Fn(&T) -> String) -> Vec<Block<String>> {
        let blocks = track.blocks().into_iter();
        blocks
            .map(|block| Block {
                generations: block.generations,
                part: name(block.part),
            })
            .collect()
    }
    match lane {
        Lane::Words(role) => named(direction.words(role), |words| {
            direction
                .sides
                .named_in(&words.text)
                .replace(paint::VERDICT, "The winner")
                .replace('\n', " ")
        }),
        Lane::Camera => named(&direction.shots, |shot| {
            if shot.follow { "Follow" } else { "View" }.to_owned()
        }),
        Lane::Speed => named(&direction.speeds, |timing| match timing {
            Timing::Speed(factor) => format!("{}×", factor.get()),
            Timing::Hold(_) => "Hold".to_owned(),
            Timing::Cut => "Cut".to_owned(),
        }),
    }
}

/// To other generations, or with none off the timeline.
pub fn move_block(direction: &mut Direction, block: Picked, to: Option<Range<u64>>) {
    fn carry<T: Part>(track: &mut BTreeMap<u64, T>, from: u64, to: Option<Range<u64>>) {
        if let (Some(part), Some(to)) = (track.lift(from), to) {
            track.lay(to, part);
        }
    }
    match block.lane {
        Lane::Words(role) => carry(direction.words_mut(role), block.generation, to),
        Lane::Camera => carry(&mut direction.shots, block.generation, to),
        Lane::Speed => carry(&mut direction.speeds, block.generation, to),
    }
}

impl Studio {
    /// From the playhead, or from the start for a clip's first title. One that would be cut short begins earlier.
    pub fn new_span(&self, lane: Lane) -> Range<u64> {
        let pacing = &self.pacing;
        let opens_clip =
            lane == Lane::Words(Role::Title) && blocks_of(&self.direction, lane).is_empty();
        let second = self.playhead.min(pacing.seconds() - NEW_BLOCK_SECONDS);
        let second = if opens_clip && pacing.is_reversed {
            (pacing.second_of(pacing.to) - NEW_BLOCK_SECONDS).max(0.0)
        } else if opens_clip || self.direction.clip.is_loop {
            0.0
        } else {
            second.max(0.0)
        };
        let start = pacing
            .position_at(second)
            .generation
            .clamp(pacing.from, pacing.to);
        let end = pacing.position_at(second + NEW_BLOCK_SECONDS).generation;
        start..if end >= pacing.to {
            pacing.to + 1
        } else {
            end.max(start + 1)
        }
    }

    /// `lens` is the preview's.
    pub(super) fn add_block(&mut self, lane: Lane, lens: Option<Lens>) {
        let span = self.new_span(lane);
        let mut direction = self.direction.clone();
        match lane {
            Lane::Words(role) => {
                let lettering = Lettering {
                    fade: NEW_FADE,
                    ..Lettering::default()
                };
                let words = Words {
                    text: lane.name().to_owned(),
                    lettering,
                };
                direction.words_mut(role).lay(span.clone(), words);
            }
            Lane::Camera => {
                let Some(Lens {
                    camera, viewport, ..
                }) = lens
                else {
                    return;
                };
                let closer = Camera {
                    scale: NEW_ZOOM * camera.scale,
                    ..camera
                };
                let over = (MOVE_SECONDS * self.pacing.speed_at(span.start)).ceil() as u32;
                let shot = Shot {
                    area: Some(closer.area_in(viewport)),
                    follow: false,
                    over,
                };
                direction.shots.lay(span.clone(), shot);
            }
            Lane::Speed => direction.speeds.lay(span.clone(), NEW_SPEED),
        }
        self.edit_once(direction);
        self.picked = Some(Picked {
            lane,
            generation: span.start,
        });
        // Where its fade or its move is over.
        let middle = (self.pacing.second_of(span.start) + self.pacing.second_of(span.end)) / 2.0;
        self.scrub(middle);
    }

    pub(super) fn remove_picked(&mut self) {
        let mut direction = self.direction.clone();
        if let Some(picked) = self.picked.take() {
            move_block(&mut direction, picked, None);
            self.edit_once(direction);
        }
    }
}
