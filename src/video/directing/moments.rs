//! Cuts a run down to its best moments.

use std::ops::Range;

use super::{Beat, Happening, Shoot};
use crate::{
    history::{Direction, Replay, Timing, Track},
    jobs::Control,
    paint::{Camera, Viewport},
    video::Stretch,
};

const MOMENT_SECONDS: f64 = 2.8;
/// Of a moment, before what happens in it.
const LEAD_IN: f64 = 0.3;
/// In cells, around the place of an action on the plane.
const LEAST_MARGIN: i64 = 20;
/// A run with few actions is searched for changes in so many parts, at most.
const MAX_PARTS: u64 = 200;

pub struct Moment {
    pub generations: Range<u64>,
    /// The last moment is there for the run's end, and may have none.
    pub happening: Option<Happening>,
    /// When it happens.
    pub at: u64,
}

impl Shoot {
    /// On the plane, what flies off would draw a wide view far from where things were done.
    fn view_of(
        &self,
        beat: Option<&Beat>,
        generations: &Range<u64>,
        turn: usize,
    ) -> Option<Camera> {
        let places = || {
            self.beats
                .iter()
                .filter_map(|beat| Some((beat.generation, beat.place?)))
        };
        let nearest = places().min_by_key(|(generation, _)| generation.abs_diff(generations.start));
        match (self.board, nearest, beat) {
            (None, Some((_, place)), _) => Some(Camera::framing(
                place.grown(place.width.max(place.height).max(LEAST_MARGIN)),
                self.viewport,
            )),
            (_, _, Some(beat)) if beat.place.is_some() => self.close_view(beat),
            _ => self.wide_view(generations, turn),
        }
    }

    /// Where the counts move by themselves. Any action or turning point is worth more.
    fn drifts(&self, length: u64) -> Vec<Beat> {
        let Range { start, end } = self.stretch;
        let drift = |first: u64| {
            let part = first..first + length;
            Beat {
                generation: first + (LEAD_IN * length as f64) as u64,
                place: None,
                worth: self.survey.swing(&part).min(0.45),
                happening: Happening::Drift,
            }
        };
        (start..end)
            .step_by(length.max((end - start) / MAX_PARTS) as usize)
            .map(drift)
            .collect()
    }
}

/// Lays camera blocks and cuts that leave so many `seconds` of a stretch, and gives what is left, in order.
pub async fn cut_to_best(
    replay: &Replay,
    direction: &mut Direction,
    stretch: Stretch,
    seconds: f64,
    viewport: Viewport,
    control: &Control,
) -> anyhow::Result<Vec<Moment>> {
    let mut shoot = Shoot::scout(
        replay,
        direction,
        stretch.from..stretch.to,
        stretch.speed,
        viewport,
        control,
    )
    .await?;
    shoot.trim();
    // A caption at the very end is the run's result.
    if direction.captions.contains_key(&stretch.to) {
        shoot.stretch.end = stretch.to;
    }
    let Range { start, end } = shoot.stretch;
    let count = ((seconds / MOMENT_SECONDS).round() as u64).max(2);
    let length = shoot
        .generations_in(seconds / count as f64)
        .min((end - start) / count)
        .max(1);
    let around = |generation: u64| {
        let first = generation
            .saturating_sub((LEAD_IN * length as f64) as u64)
            .max(start);
        first..first + length
    };
    let ending = end.saturating_sub(length).max(start)..end;
    let mut beats = [shoot.beats.clone(), shoot.drifts(length)].concat();
    beats.sort_by(|one, other| other.worth.total_cmp(&one.worth));
    let mut chosen: Vec<Beat> = Vec::new();
    for &beat in &beats {
        let span = around(beat.generation);
        let is_apart = |other: &Beat| around(other.generation).start.abs_diff(span.start) >= length;
        if (chosen.len() as u64) < count - 1
            && span.end <= ending.start
            && chosen.iter().all(is_apart)
        {
            chosen.push(beat);
        }
    }
    chosen.sort_by_key(|beat| beat.generation);

    let mut moments = Vec::new();
    for (turn, beat) in chosen.iter().enumerate() {
        let generations = around(beat.generation);
        let view = shoot.view_of(Some(beat), &generations, turn);
        direction
            .shots
            .insert(generations.start, shoot.shot(view, 0.0));
        moments.push(Moment {
            generations,
            happening: Some(beat.happening),
            at: beat.generation,
        });
    }
    direction.shots.insert(
        ending.start,
        shoot.shot(shoot.view_of(None, &ending, 0), 0.0),
    );
    direction.shots.values_mut().for_each(|shot| shot.over = 0);
    let last = shoot
        .beats
        .iter()
        .filter(|beat| ending.contains(&beat.generation));
    let last = last.max_by(|one, other| one.worth.total_cmp(&other.worth));
    moments.push(Moment {
        happening: last.map(|beat| beat.happening),
        at: last.map_or(ending.start, |beat| beat.generation),
        generations: ending,
    });
    for pair in moments.windows(2) {
        let gap = pair[0].generations.end..pair[1].generations.start;
        if !gap.is_empty() {
            direction.speeds.lay(gap, Timing::Cut);
        }
    }
    Ok(moments)
}
