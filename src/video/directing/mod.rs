//! The automatic director. It makes the same camera and speed blocks that a person would, so they can be edited.

mod moments;
mod survey;

use std::{collections::BTreeMap, ops::Range};

pub use moments::{Moment, cut_to_best};
use rustc_hash::FxHashSet;
pub use survey::Happening;
use survey::{Beat, Survey};

use super::{Pacing, Stretch};
use crate::{
    history::{Direction, Fit, Pause, Replay, Role, Shot, SpeedFactor, Timing, Track, Words},
    jobs::Control,
    paint::{Camera, Split, Spot, Viewport},
    sim::Rect,
};

/// A beat is shown for so many seconds of the run, from so many before it, and at this share of the speed.
const BEAT_SECONDS: f64 = 1.6;
const LEAD_IN_SECONDS: f64 = 0.45;
const SLOW: f64 = 0.6;
/// Of the clip's length.
const MOST_IN_BEATS: f64 = 0.55;
/// What lies between the beats is judged in pieces of at least so many seconds of the run, and in at most so many.
const PIECE_SECONDS: f64 = 3.0;
const MAX_PIECES: u64 = 12;
const READING_SECONDS: f64 = 4.0;
/// Blocks are timed in seconds, so the rate of frames hardly matters.
const ANY_FPS: u32 = 30;
const REST: Pause = Pause::clamped(1.2);
/// The camera comes no closer than this many times the wide view, and shows so many times a strike's width.
const CLOSEST: f64 = 2.2;
const ROOM: f64 = 1.9;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Interest {
    Lively,
    /// It stirs, but gets nowhere.
    Level,
    Still,
}

impl Interest {
    fn speed(self) -> f64 {
        match self {
            Self::Lively => 1.0,
            Self::Level => 2.5,
            Self::Still => 10.0,
        }
    }
}

struct Piece {
    generations: Range<u64>,
    interest: Interest,
}

struct Shoot {
    survey: Survey,
    stretch: Range<u64>,
    /// Generations a second: the clip's own, or less if it is to be drawn out.
    speed: f64,
    beats: Vec<Beat>,
    board: Option<Rect>,
    viewport: Viewport,
    fit: Fit,
}

fn length(generations: &Range<u64>) -> f64 {
    (generations.end - generations.start) as f64
}

impl Shoot {
    /// Runs through the generations, and finds their beats.
    async fn scout(
        replay: &Replay,
        direction: &Direction,
        generations: Range<u64>,
        speed: f64,
        viewport: Viewport,
        control: &Control,
    ) -> anyhow::Result<Self> {
        let survey = Survey::of(replay.clone(), generations.clone(), control).await?;
        let span = (BEAT_SECONDS * speed) as u64;
        let events = replay
            .script()
            .events()
            .filter(|event| generations.contains(&event.generation));
        let mut beats: Vec<Beat> = events.map(|event| survey.beat_of(event, span)).collect();
        beats.extend(survey.turning_points());
        let viewport = match &direction.clip.compare {
            Some(comparison) => Split::of(viewport, comparison.count(), replay.world()).pane,
            None => {
                let board = replay.script().opening().settings.area();
                direction.clip.board_viewport(board, viewport)
            }
        };
        Ok(Self {
            survey,
            stretch: generations,
            speed,
            beats,
            board: replay.world().settings().area(),
            viewport,
            fit: direction.clip.fit,
        })
    }

    fn generations_in(&self, seconds: f64) -> u64 {
        ((seconds * self.speed).round() as u64).max(1)
    }

    fn span_of(&self, beat: &Beat) -> Range<u64> {
        let start = beat
            .generation
            .saturating_sub(self.generations_in(LEAD_IN_SECONDS));
        start.max(self.stretch.start)
            ..(start + self.generations_in(BEAT_SECONDS)).min(self.stretch.end)
    }

    /// Leaves out an opening with nothing on the board, and an end in which nothing stirs.
    fn trim(&mut self) {
        let notes = &self.survey.notes;
        let filled = notes.iter().find(|note| note.census.population() > 0);
        let first_beat = self.beats.iter().map(|beat| self.span_of(beat).start).min();
        let start = filled.map_or(self.stretch.start, |note| note.generation);
        let stirring = notes
            .iter()
            .filter(|note| note.turnover > 0)
            .map(|note| note.generation);
        let last = stirring
            .chain(self.beats.iter().map(|beat| beat.generation))
            .max();
        let end = last.map_or(self.stretch.end, |last| {
            last + self.generations_in(BEAT_SECONDS)
        });
        let kept = start.min(first_beat.unwrap_or(start))..end.min(self.stretch.end);
        if !kept.is_empty() {
            self.stretch = kept;
        }
    }

    /// The best that fit in a clip of so many seconds with room between them, in order.
    fn chosen_beats(&self, seconds: f64) -> Vec<Beat> {
        let count = ((MOST_IN_BEATS * seconds * SLOW / BEAT_SECONDS) as usize).max(1);
        let apart = 2 * self.generations_in(BEAT_SECONDS);
        let mut best_first = self.beats.clone();
        best_first.sort_by(|one, other| other.worth.total_cmp(&one.worth));
        // Each part of the run gets its best one before any gets a second.
        let part_of = |beat: &Beat| {
            (count as f64 * length(&(self.stretch.start..beat.generation.max(self.stretch.start)))
                / length(&self.stretch)) as u64
        };
        let mut parts = FxHashSet::default();
        let (firsts, others): (Vec<Beat>, Vec<Beat>) = best_first
            .into_iter()
            .partition(|beat| parts.insert(part_of(beat)));
        let mut chosen: Vec<Beat> = Vec::new();
        for beat in firsts.into_iter().chain(others) {
            let is_clear = |other: &Beat| other.generation.abs_diff(beat.generation) >= apart;
            if chosen.len() < count
                && chosen.iter().all(is_clear)
                && !self.span_of(&beat).is_empty()
            {
                chosen.push(beat);
            }
        }
        chosen.sort_by_key(|beat| beat.generation);
        chosen
    }

    fn interest(&self, generations: &Range<u64>) -> Interest {
        let is_acted_on = self
            .beats
            .iter()
            .any(|beat| generations.contains(&beat.generation));
        if is_acted_on || self.survey.swing(generations) > 0.04 {
            Interest::Lively
        } else if self
            .survey
            .during(generations)
            .iter()
            .all(|note| note.turnover == 0)
        {
            Interest::Still
        } else {
            Interest::Level
        }
    }

    /// What lies between the beats.
    fn pieces(&self, chosen: &[Beat]) -> Vec<Piece> {
        let starts = std::iter::once(self.stretch.start)
            .chain(chosen.iter().map(|beat| self.span_of(beat).end));
        let ends = chosen
            .iter()
            .map(|beat| self.span_of(beat).start)
            .chain([self.stretch.end]);
        let usual = self
            .generations_in(PIECE_SECONDS)
            .max((self.stretch.end - self.stretch.start) / MAX_PIECES);
        let mut pieces: Vec<Piece> = Vec::new();
        for (start, end) in starts.zip(ends).filter(|(start, end)| start < end) {
            let step = (end - start).div_ceil(((end - start) / usual).max(1));
            for first in (start..end).step_by(step as usize) {
                let generations = first..(first + step).min(end);
                pieces.push(Piece {
                    interest: self.interest(&generations),
                    generations,
                });
            }
        }
        pieces
    }

    fn life_during(&self, generations: &Range<u64>) -> Option<Rect> {
        let bounds = self
            .survey
            .during(generations)
            .iter()
            .filter_map(|note| note.bounds);
        bounds.reduce(Rect::union)
    }

    fn kept_on_board(&self, camera: Camera) -> Camera {
        match self.board {
            Some(board) if self.fit == Fit::Fill => camera.kept_within(board, self.viewport),
            _ => camera,
        }
    }

    /// Where things are done in these generations, or else where revolutions are at work.
    fn hot_spots(&self, generations: &Range<u64>) -> Vec<Rect> {
        let acted = self
            .beats
            .iter()
            .filter(|beat| generations.contains(&beat.generation));
        let places: Vec<Rect> = acted.filter_map(|beat| beat.place).collect();
        if !places.is_empty() {
            return places;
        }
        let notes = self.survey.during(generations);
        notes[notes.len() / 2].discs.clone()
    }

    /// All that lives, or as much of it as fills the frame. Hot spots that one frame cannot hold take their `turn`.
    fn wide_view(&self, generations: &Range<u64>, turn: usize) -> Option<Camera> {
        let life = self.life_during(generations)?;
        let mut camera = Camera::framing(
            life.grown((life.width.max(life.height) / 10).max(6)),
            self.viewport,
        );
        let Some(board) = self.board else {
            return Some(camera);
        };
        if self.fit == Fit::Whole {
            let whole = Camera::framing(board, self.viewport);
            return Some(if camera.scale > 1.25 * whole.scale {
                camera
            } else {
                whole
            });
        }
        let spots = self.hot_spots(generations);
        let filling = self.kept_on_board(camera);
        if let Some(all) = spots.iter().copied().reduce(Rect::union)
            && filling.scale > camera.scale
        {
            let do_all_fit = Camera::framing(all, self.viewport).scale >= filling.scale;
            let shown = if do_all_fit {
                all
            } else {
                spots[turn % spots.len()]
            };
            camera.centre = Spot::middle_of(shown.centre());
        }
        Some(self.kept_on_board(camera))
    }

    fn close_view(&self, beat: &Beat) -> Option<Camera> {
        let wide = self.wide_view(&self.span_of(beat), 0);
        let Some(place) = beat.place else {
            return wide;
        };
        let mut camera = Camera::framing(place, self.viewport);
        let snug = camera.scale;
        camera.scale /= ROOM;
        if let Some(wide) = wide {
            let least = snug.clamp(wide.scale, 1.25 * wide.scale);
            camera.scale = camera.scale.clamp(least, CLOSEST * wide.scale);
        }
        Some(self.board.map_or(camera, |board| {
            // Even with bars beside the board, a close view wastes none of the frame if it can.
            let within = camera.kept_within(board, self.viewport);
            if self.fit == Fit::Fill || within.scale == camera.scale {
                within
            } else {
                camera
            }
        }))
    }

    fn shot(&self, view: Option<Camera>, over: f64) -> Shot {
        let area = view.map(|camera| camera.area_in(self.viewport));
        let shows_all = |area: &Rect| {
            self.board
                .is_some_and(|board| area.grown(1).encloses(board))
        };
        Shot {
            area: area.filter(|area| !shows_all(area)),
            follow: false,
            over: over.max(1.0) as u32,
        }
    }

    /// `clip_speed` is what the factors multiply.
    fn lay_blocks(&self, direction: &mut Direction, clip_speed: f64) {
        let seconds = direction
            .clip
            .duration
            .map(|duration| duration.get() - REST.get());
        let chosen = self.chosen_beats(seconds.unwrap_or(length(&self.stretch) / self.speed));
        let pieces = self.pieces(&chosen);
        let in_beats: f64 = chosen
            .iter()
            .map(|beat| length(&self.span_of(beat)) / (SLOW * self.speed))
            .sum();
        let between: f64 = pieces
            .iter()
            .map(|piece| length(&piece.generations) / (piece.interest.speed() * self.speed))
            .sum();
        let hurry = seconds.map_or(1.0, |seconds| {
            (between / (seconds - in_beats).max(0.3 * in_beats + 0.01)).max(1.0)
        });
        let factor = |speed: f64| {
            Timing::Speed(SpeedFactor::clamped(
                (speed / clip_speed * 100.0).round() / 100.0,
            ))
        };
        direction.speeds.clear();
        direction.clip.drop_ramps();
        direction.shots.clear();
        for (
            turn,
            Piece {
                generations,
                interest,
            },
        ) in pieces.into_iter().enumerate()
        {
            let speed = interest.speed() * hurry * self.speed;
            let over = (1.2 * speed).min(0.8 * length(&generations));
            direction.shots.insert(
                generations.start,
                self.shot(self.wide_view(&generations, turn), over),
            );
            direction.speeds.insert(generations.start, factor(speed));
        }
        for beat in &chosen {
            let span = self.span_of(beat);
            direction.shots.insert(
                span.start,
                self.shot(self.close_view(beat), LEAD_IN_SECONDS * self.speed),
            );
            direction.speeds.lay(span, factor(SLOW * self.speed));
        }
        if let Some(mut opening) = direction.shots.first_entry() {
            opening.get_mut().over = 0;
        }
        let mut last_area = None;
        direction
            .shots
            .retain(|_, shot| std::mem::replace(&mut last_area, shot.area) != shot.area);
        let mut last_factor = Timing::USUAL;
        direction
            .speeds
            .retain(|_, factor| std::mem::replace(&mut last_factor, *factor) != *factor);
    }
}

/// Frames the action of a stretch, moves in on its strikes, slows for its turning points and hurries through the
/// rest. It replaces the camera and speed blocks, and may trim both ends.
pub async fn direct(
    replay: Replay,
    mut direction: Direction,
    stretch: Stretch,
    viewport: Viewport,
    control: &Control,
) -> anyhow::Result<Direction> {
    let generations = stretch.from..stretch.to;
    let drawn_out = direction
        .clip
        .duration
        .map(|duration| length(&generations).max(1.0) / duration.get());
    let speed = stretch.speed.min(drawn_out.unwrap_or(f64::INFINITY));
    let mut shoot =
        Shoot::scout(&replay, &direction, generations, speed, viewport, control).await?;
    let before = Pacing::new(stretch, &direction, ANY_FPS);
    shoot.trim();
    shoot.lay_blocks(&mut direction, stretch.speed);
    direction.clip.from = Some(shoot.stretch.start);
    direction.clip.to = Some(shoot.stretch.end);
    direction.clip.rest = REST;
    let after = Pacing::new(stretch.as_planned(&direction.clip), &direction, ANY_FPS);
    for role in Role::ALL {
        keep_readable(direction.words_mut(role), &before, &after);
    }
    Ok(direction)
}

/// Words that are now hurried through, or trimmed away with the opening, stay for as long as they can take to read.
fn keep_readable(track: &mut BTreeMap<u64, Words>, before: &Pacing, after: &Pacing) {
    let spans: Vec<Range<u64>> = track
        .blocks()
        .into_iter()
        .map(|block| block.generations)
        .collect();
    for (index, span) in spans.iter().enumerate() {
        let seconds = before.second_of(span.end.min(before.to))
            - before.second_of(span.start.max(before.from));
        let shown_from = after.second_of(span.start.max(after.from));
        let wanted = after
            .position_at(shown_from + seconds.min(READING_SECONDS))
            .generation;
        let end = wanted.min(spans.get(index + 1).map_or(u64::MAX, |next| next.start));
        if seconds > 0.0
            && end > span.end
            && let Some(words) = track.lift(span.start)
        {
            track.lay(span.start..end, words);
        }
    }
}
