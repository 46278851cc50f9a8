//! Cuts a run down to its best moments.

use std::ops::Range;

use super::{Beat, Happening, Shoot, survey::Note};
use crate::{
    history::{Direction, Fit, Replay, Shot, Timing, Track},
    jobs::Control,
    paint::{Camera, Viewport},
    sim::{Cell, Census},
    video::Stretch,
};

const MOMENT_SECONDS: f64 = 2.9;
/// Of a moment, before what happens in it.
const LEAD_IN: f64 = 0.3;
/// Of the last moment.
const DRAWING_BACK: f64 = 0.6;
/// A fight is decided once the loser has less than this share of the living. Its end is then shown more briefly.
const BEATEN: f64 = 0.4;
const DECIDED_ENDING: f64 = 0.45;
/// In cells, around the place of an action on the plane.
const LEAST_MARGIN: i64 = 20;
/// A strike is worth showing for the share of the living that its side is then seen to gain.
const WORTH_OF_SHARE: f64 = 10.0;
/// A run with few actions is searched for changes in so many parts, at most.
const MAX_PARTS: u64 = 200;

pub struct Moment {
    pub generations: Range<u64>,
    /// The first and the last moment are there for the run's two ends, and may have none.
    pub happening: Option<Happening>,
    /// When it happens.
    pub at: u64,
    /// Until when it is the latest news: the next strike by another side, or the moment's end.
    pub until: u64,
    /// The counts as it begins, and as it ends.
    pub before: Census,
    pub after: Census,
}

fn share_of(side: Cell, census: Census) -> f64 {
    let own = if side == Cell::Red {
        census.red
    } else {
        census.blue
    };
    own as f64 / census.population().max(1) as f64
}

impl Moment {
    /// A side's share of the living as it begins.
    pub fn standing_of(&self, side: Cell) -> f64 {
        share_of(side, self.before)
    }

    /// What that share grows by until it ends.
    pub fn gain_of(&self, side: Cell) -> f64 {
        share_of(side, self.after) - self.standing_of(side)
    }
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

    /// The moment of so many generations that shows one of them.
    fn around(&self, generation: u64, length: u64) -> Range<u64> {
        let first = generation
            .saturating_sub((LEAD_IN * length as f64) as u64)
            .max(self.stretch.start);
        first..first + length
    }

    fn moment(&self, generations: Range<u64>, beat: Option<&Beat>) -> Moment {
        let notes = self.survey.during(&generations);
        let at = beat.map_or(generations.start, |beat| beat.generation);
        let side = beat.and_then(|beat| beat.happening.side());
        let answers = self.beats.iter().filter(|other| {
            other.generation > at
                && side
                    .zip(other.happening.side())
                    .is_some_and(|(own, other)| own != other)
        });
        Moment {
            happening: beat.map(|beat| beat.happening),
            at,
            until: answers
                .map(|answer| answer.generation)
                .fold(generations.end, u64::min),
            before: notes[0].census,
            after: notes[notes.len() - 1].census,
            generations,
        }
    }

    /// Whether the lead has changed hands, and the loser stays far behind for all of the last so many generations.
    fn is_decided_for(&self, length: u64) -> bool {
        let Range { start, end } = self.stretch;
        let notes = self
            .survey
            .during(&(end.saturating_sub(length).max(start)..end));
        self.last_turn().is_some_and(|(_, winner)| {
            let is_far_ahead = |note: &Note| 1.0 - share_of(winner, note.census) < BEATEN;
            notes.iter().all(is_far_ahead)
        })
    }

    /// The last change of the lead, and the side that took it.
    fn last_turn(&self) -> Option<(Beat, Cell)> {
        let mut beats = self.beats.iter().rev();
        beats.find_map(|beat| match beat.happening {
            Happening::TakesLead(winner) => Some((*beat, winner)),
            _ => None,
        })
    }

    /// The share of the living that a side gains in a beat's moment.
    fn gain_in(&self, beat: &Beat, side: Cell, length: u64) -> f64 {
        let notes = self.survey.during(&self.around(beat.generation, length));
        share_of(side, notes[notes.len() - 1].census) - share_of(side, notes[0].census)
    }

    /// All that could be shown, with the best first. The last change of the lead comes before any other, and then
    /// the moment in which the winner pulls away most. All else that follows that turn comes last, since the result
    /// is then no longer open.
    fn ranked_beats(&self, length: u64) -> Vec<Beat> {
        let mut beats = [self.beats.clone(), self.drifts(length)].concat();
        for beat in &mut beats {
            if let Happening::Strike(Some(side)) = beat.happening {
                beat.worth += WORTH_OF_SHARE * self.gain_in(beat, side, length);
            }
        }
        beats.sort_by(|one, other| other.worth.total_cmp(&one.worth));
        let Some((turn, winner)) = self.last_turn() else {
            return beats;
        };
        let (open, settled): (Vec<Beat>, Vec<Beat>) = beats
            .into_iter()
            .partition(|beat| beat.generation <= turn.generation);
        let clear_of_both = turn.generation + length..self.stretch.end.saturating_sub(length);
        let gain = |beat: &&Beat| self.gain_in(beat, winner, length);
        let pulling_away = settled
            .iter()
            .filter(|beat| {
                clear_of_both.contains(&beat.generation)
                    && beat.happening.side().is_none_or(|side| side == winner)
            })
            .max_by(|one, other| gain(one).total_cmp(&gain(other)))
            .copied();
        [vec![turn], Vec::from_iter(pulling_away), open, settled].concat()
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

/// Lays camera blocks and cuts that leave so many `seconds` of a stretch, and gives what is left, in order: its
/// opening, its best moments and its end.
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
    // However the end is framed, the moments before it leave none of the frame empty.
    shoot.fit = Fit::Fill;
    shoot.trim();
    // A caption at the very end is the run's result.
    if direction.captions.contains_key(&stretch.to) {
        shoot.stretch.end = stretch.to;
    }
    let Range { start, end } = shoot.stretch;
    let count = ((seconds / MOMENT_SECONDS).round() as u64).max(2);
    let ending_share = if shoot.is_decided_for(shoot.generations_in(MOMENT_SECONDS)) {
        DECIDED_ENDING
    } else {
        1.0
    };
    let length = shoot
        .generations_in(seconds / ((count - 1) as f64 + ending_share))
        .min((end - start) / count)
        .max(1);
    let ending_length = (ending_share * length as f64).ceil() as u64;
    let ending = end.saturating_sub(ending_length).max(start)..end;
    let opening = start..(start + length).min(ending.start);
    let between = opening.end..ending.start;
    // A moment that would reach into either end moves out of its way.
    let around = |generation| {
        let first = shoot
            .around(generation, length)
            .start
            .min(between.end.saturating_sub(length))
            .max(between.start);
        first..first + length
    };
    let mut chosen: Vec<Beat> = Vec::new();
    for beat in shoot.ranked_beats(length) {
        let span = around(beat.generation);
        let is_apart = |other: &Beat| around(other.generation).start.abs_diff(span.start) >= length;
        if (chosen.len() as u64) < count - 2
            && between.contains(&beat.generation)
            && span.end <= between.end
            && chosen.iter().all(is_apart)
        {
            chosen.push(beat);
        }
    }
    chosen.sort_by_key(|beat| beat.generation);

    let mut moments = Vec::new();
    let middle = chosen
        .iter()
        .map(|beat| (around(beat.generation), Some(beat)));
    for (turn, (generations, beat)) in [(opening, None)].into_iter().chain(middle).enumerate() {
        let shot = shoot.shot(shoot.view_of(beat, &generations, turn), 0.0);
        direction
            .shots
            .insert(generations.start, Shot { over: 0, ..shot });
        moments.push(shoot.moment(generations, beat));
    }
    // A result is about the whole board, so the camera draws back to show it.
    let last_shot = match shoot.board {
        Some(_) => Shot {
            over: (DRAWING_BACK * ending_length as f64) as u32,
            ..Shot::default()
        },
        None => Shot {
            over: 0,
            ..shoot.shot(shoot.view_of(None, &ending, 0), 0.0)
        },
    };
    direction.shots.insert(ending.start, last_shot);
    let last = shoot
        .beats
        .iter()
        .filter(|beat| ending.contains(&beat.generation));
    let last = last.max_by(|one, other| one.worth.total_cmp(&other.worth));
    moments.push(shoot.moment(ending.clone(), last));
    for pair in moments.windows(2) {
        let gap = pair[0].generations.end..pair[1].generations.start;
        if !gap.is_empty() {
            direction.speeds.lay(gap, Timing::Cut);
        }
    }
    Ok(moments)
}
