//! Finished clips with a beginning and an end. Each is made of ordinary blocks, which can be edited afterwards.

mod arena;
mod battle;
mod clearance;
mod commentary;
mod comparison;
mod fight;
mod fireworks;
mod highlights;
mod looping;
mod reveal;
mod spirals;

use std::ops::Range;

use commentary::Call;
pub use reveal::Hidden;

use super::{Pacing, Stretch};
use crate::{
    history::{
        ClipPlan, Direction, Entrance, Fit, Layer, Length, Lettering, Loudness, Pause, Recording,
        Replay, Script, Share, Speed, TextSize, Tint, Track, Words,
    },
    jobs::Control,
    paint::{VERDICT, Viewport},
    sim::{Seed, Size, limits, named_values},
};

const QUESTION_SECONDS: f64 = 2.4;
/// On the last board, under the answer.
const ANSWER_SECONDS: f64 = 3.0;
/// Blocks are timed in seconds, so the rate of frames hardly matters.
const ANY_FPS: u32 = 30;
/// A board whose shape is within this factor of the frame's fills it. Any other is shown whole.
const NEARLY_SAME_SHAPE: f64 = 1.35;

named_values! {
    pub enum Template {
        Battle = "battle",
        Reveal = "reveal",
        Comparison = "comparison",
        Loop = "loop",
        Highlights = "highlights",
    }
}

/// Which world a template is played in. Highlights always take the one that is given.
#[derive(Clone, Copy)]
pub enum Stage {
    /// One that is made for it. With no size, it has the frame's shape.
    Own {
        size: Option<Size>,
    },
    Given,
}

/// How a run came about. A game has a result of its own, which is not who has more cells.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Played {
    Freely,
    Game,
    Tides,
}

/// What is asked of a template, besides what the run's own plan says.
#[derive(Clone)]
pub struct Brief {
    pub viewport: Viewport,
    pub stage: Stage,
    /// With none, a battle looks for a good one.
    pub seed: Option<Seed>,
    /// The seed that is tried first, where none is given.
    pub first_guess: Seed,
    pub from: Option<u64>,
    pub generations: Option<u64>,
    /// In place of the template's own question.
    pub title: Option<String>,
    pub hidden: Option<Hidden>,
    pub played: Played,
}

impl Brief {
    pub fn new(viewport: Viewport) -> Self {
        Self {
            viewport,
            stage: Stage::Own { size: None },
            seed: None,
            first_guess: Seed::random(),
            from: None,
            generations: None,
            title: None,
            hidden: None,
            played: Played::Freely,
        }
    }

    /// Of a world that fills the frame, with so many cells along its shorter side.
    fn own_size(&self, short: u32) -> Size {
        if let Stage::Own { size: Some(size) } = self.stage {
            return size;
        }
        let Viewport { width, height } = self.viewport;
        let side = |pixels: u32| (short * pixels).div_ceil(width.min(height)).min(4 * short);
        Size {
            width: side(width),
            height: side(height),
        }
    }
}

pub struct Made {
    pub recording: Recording,
    /// Why it is not all that the template promises.
    pub warning: Option<String>,
}

impl Template {
    pub fn title(self) -> &'static str {
        match self {
            Self::Battle => "Battle",
            Self::Reveal => "Reveal",
            Self::Comparison => "Comparison",
            Self::Loop => "Loop",
            Self::Highlights => "Highlights",
        }
    }

    /// Whether it plays a new run, and not the one that it is given.
    pub fn makes_run(self) -> bool {
        matches!(self, Self::Battle | Self::Reveal)
    }

    /// Takes out all that a template decides. The frame, the look, the logo and the sides stay.
    pub fn clear(self, direction: &mut Direction) {
        let plan = std::mem::take(&mut direction.clip);
        direction.clip = ClipPlan {
            resolution: plan.resolution,
            fps: plan.fps,
            // Highlights end on the whole board.
            fit: if self == Self::Highlights {
                Fit::Whole
            } else {
                plan.fit
            },
            look: plan.look,
            logo: plan.logo,
            max_size: plan.max_size,
            compare: plan.compare.filter(|_| self == Self::Comparison),
            ..ClipPlan::default()
        };
        direction.titles.clear();
        // A run's own captions tell its highlights best. Those beside a finale are an earlier template's.
        if self != Self::Highlights || plan.finale.is_some() {
            direction.captions.clear();
        }
        direction.shots.clear();
        direction.speeds.clear();
    }

    /// The run must have been cleared. What its plan has been told since, such as a duration, is kept.
    pub async fn make(
        self,
        recording: Recording,
        brief: &Brief,
        control: &Control,
    ) -> anyhow::Result<Made> {
        let mut draft = Draft {
            recording,
            brief,
            warning: None,
        };
        draft.plan().loudness.get_or_insert(Loudness::OF_FEEDS);
        match self {
            Self::Battle => battle::make(&mut draft, control).await?,
            Self::Reveal => reveal::make(&mut draft)?,
            Self::Comparison => comparison::make(&mut draft, control).await?,
            Self::Loop => looping::make(&mut draft, control).await?,
            Self::Highlights => highlights::make(&mut draft, control).await?,
        }
        Ok(Made {
            recording: draft.recording,
            warning: draft.warning,
        })
    }
}

/// A clip in the making.
struct Draft<'a> {
    recording: Recording,
    brief: &'a Brief,
    warning: Option<String>,
}

fn lettered(text: String, entrance: Entrance, size: f64) -> Words {
    let lettering = Lettering {
        entrance,
        size: TextSize::clamped(size),
        fade: Pause::clamped(0.12),
        ..Lettering::default()
    };
    Words { text, lettering }
}

async fn seek(replay: &mut Replay, generation: u64, control: &Control) -> anyhow::Result<()> {
    while !replay.seek(generation, || control.has_time())? {
        control.rest().await?;
    }
    Ok(())
}

impl Draft<'_> {
    fn direction(&mut self) -> &mut Direction {
        &mut self.recording.direction
    }

    fn plan(&mut self) -> &mut ClipPlan {
        &mut self.recording.direction.clip
    }

    fn start(&self) -> u64 {
        self.recording.script.opening().generation
    }

    /// The world's own, or more where that would be dull to watch.
    fn speed_of_at_least(&self, least: f64) -> f64 {
        self.recording.direction.speed.unwrap_or(least).max(least)
    }

    /// Settles the length, the rest and the speed where nobody has, and gives the seconds for which the world runs.
    fn time(&mut self, seconds: f64, rest: f64, speed: f64) -> f64 {
        let asked = self.brief.generations;
        let plan = self.plan();
        let seconds = asked
            .zip(plan.speed)
            .map_or(seconds, |(generations, speed)| {
                generations as f64 / speed.get() + rest
            });
        let whole = plan.duration.get_or_insert(Length::clamped(seconds)).get();
        plan.rest = Pause::clamped(rest.min(whole / 4.0));
        plan.speed.get_or_insert(Speed::clamped(speed));
        whole - plan.rest.get()
    }

    /// So many as were asked for, or as run in so many seconds.
    fn generations_in(&mut self, seconds: f64) -> u64 {
        let run = (seconds * self.stretch().speed).round() as u64;
        self.brief.generations.unwrap_or(run).max(1)
    }

    /// Shows so many generations from one on, with these layers unless others were asked for.
    fn show(&mut self, from: u64, generations: u64, layers: &[Layer]) {
        let board = self.recording.script.opening().settings.area();
        let whole = self.brief.viewport;
        let plan = self.plan();
        let frame = plan.board_viewport(board, whole);
        plan.from = Some(from);
        plan.to = Some(from.saturating_add(generations).min(limits::GENERATION));
        plan.show.get_or_insert_with(|| layers.to_vec());
        if let Some(board) = board {
            let stretch = board.width as f64 * f64::from(frame.height)
                / (board.height as f64 * f64::from(frame.width));
            if stretch.max(1.0 / stretch) < NEARLY_SAME_SHAPE {
                plan.fit = Fit::Fill;
            }
        }
    }

    fn stretch(&self) -> Stretch {
        Stretch::of_plan(&self.recording.direction.clip)
    }

    /// The generations that are shown for so many seconds from one on.
    fn span(&self, first: u64, seconds: f64) -> Range<u64> {
        let pacing = Pacing::new(self.stretch(), &self.recording.direction, ANY_FPS);
        let seconds = seconds.min(pacing.seconds() / 4.0);
        let end = pacing
            .position_at(pacing.second_of(first) + seconds)
            .generation;
        first..end.min(pacing.to).max(first + 1)
    }

    /// Large words in the middle of the frame. An upright one has less room across.
    fn card(&self, text: String, entrance: Entrance, size: f64) -> Words {
        let Viewport { width, height } = self.brief.viewport;
        let mut words = lettered(
            text,
            entrance,
            if height > width { 0.84 * size } else { size },
        );
        // On the plane, the little that lives is in the middle itself.
        let is_finite = self.recording.script.opening().settings.area().is_some();
        words.lettering.place =
            Some([0.5, if is_finite { 0.48 } else { 0.22 }].map(Share::clamped));
        words
    }

    /// Played backwards a clip has no question to answer, and no lead to call.
    fn tells_story(&self) -> bool {
        !self.recording.direction.clip.is_reversed
    }

    /// Opens the clip with its question. It is there whole from the first frame, which stands for the clip.
    fn ask(&mut self, question: String) {
        self.ask_at(question, None);
    }

    /// With no place, it stands where a card usually does.
    fn ask_at(&mut self, question: String, place: Option<[Share; 2]>) {
        let Some(text) = self
            .brief
            .title
            .clone()
            .or(self.tells_story().then_some(question))
        else {
            return;
        };
        let Stretch { from, to, .. } = self.stretch();
        let mut span = self.span(from, QUESTION_SECONDS);
        if !self.tells_story() {
            span = to.saturating_sub(span.end - span.start)..u64::MAX;
        }
        let mut words = self.card(text, Entrance::Still, 1.35);
        words.lettering.place = place.or(words.lettering.place);
        self.direction().titles.lay(span, words);
    }

    /// An answer that names who is ahead.
    fn verdict(&self) -> Words {
        self.card(VERDICT.to_owned(), Entrance::Pop, 1.35)
    }

    /// An answer in words of its own.
    fn finding(&self, text: String, size: f64) -> Words {
        let mut words = self.card(text, Entrance::Pop, size);
        words.lettering.tint = Some(Tint::Gold);
        words
    }

    /// Ends it with the answer, on the last board. It is gone for whoever plays on from there.
    fn answer(&mut self, words: Words) {
        self.answer_from(self.stretch().to, words);
    }

    /// The world runs on under the answer, from this generation to the last.
    fn answer_from(&mut self, first: u64, words: Words) {
        if !self.tells_story() {
            return;
        }
        let to = self.stretch().to;
        self.direction().titles.lay(first..to + 1, words);
        self.plan().finale = Some(first);
    }

    /// Calls out what happens at a generation.
    fn call(&mut self, generations: Range<u64>, Call { text, tint }: Call) {
        if self.tells_story() {
            let mut words = lettered(text, Entrance::Slide, 1.7);
            words.lettering.tint = Some(tint);
            self.direction().captions.lay(generations, words);
        }
    }

    /// Puts another run in the place of the one that was given.
    fn play_instead(&mut self, script: Script, end: u64) {
        let direction = std::mem::take(self.direction());
        self.recording = Recording {
            direction,
            end,
            ..script.into()
        };
    }
}
