//! The studio: the clip that is being shaped from the run on the board.

mod blocks;
mod preview;
mod reels;
mod templates;

use std::{ops::Range, sync::Arc};

use bevy::{ecs::system::SystemState, prelude::*};
pub use blocks::{blocks_of, move_block};
pub use preview::Preview;
pub use reels::Reels;

use super::{
    activity::Activity,
    command::{
        AddHandler, Command, Pane, PaneCommand, Picked, PlaybackCommand, Song, StudioCommand,
        StudioPage,
    },
    dispatch::{self, AddRule, Denial, Requests},
    events::WorldEvent,
    files::Outputs,
    frame::{Frame, Stage},
    mode::Mode,
    panes::Panes,
    preferences::Preferences,
    recording::{Export, Subject, usual_style},
    simulation::{Grid, Playback},
    toasts::Toasts,
};
use crate::{
    history::{ClipPlan, Direction, Fit, Length, Speed},
    jobs::Job,
    paint::Viewport,
    sim::limits,
    stencil::{Bitmap, Logo},
    video::{self, Clip, Container, Pacing, Played, Stretch, Style, Template},
};

const UNDO_STEPS: usize = 200;
/// A sandbox that has hardly run yet offers so many seconds of what is to come.
const LEAST_SECONDS: f64 = 5.0;
/// The director fits a longer run to this, unless a length has been chosen.
const DIRECTED_LENGTH: Length = Length::clamped(30.0);

/// It is there while the studio is open.
#[derive(Resource)]
pub struct Studio {
    /// Its plan has every choice made. The grid gets it at the first edit or export.
    pub direction: Direction,
    /// The generations that there are to choose from.
    pub run: Range<u64>,
    pub pacing: Pacing,
    /// In seconds of the clip.
    pub playhead: f64,
    pub is_playing: bool,
    pub picked: Option<Picked>,
    pub page: StudioPage,
    /// Of letters that no font has, or of the sides' colours.
    pub warning: Option<String>,
    /// It is not stored with the run.
    pub song: Option<Song>,
    /// What a reveal is to hide, in place of words.
    pub hidden_picture: Option<Arc<Bitmap>>,
    /// A sandbox can run on past its end, and can give way to a template's own run. A game cannot.
    pub played: Played,
    making: Option<templates::Making>,
    undo: Vec<Direction>,
    redo: Vec<Direction>,
    is_editing: bool,
    /// Whether the grid has its step of undo for this visit.
    has_stored: bool,
    directing: Option<Job<Direction>>,
}

/// A clip that opened on a nearly empty board would lose its viewers.
fn first_worth_showing(grid: &Grid) -> Option<u64> {
    // What came before the player's drawing is the world that they cleared away.
    if grid.edits.built_at.is_some() {
        return grid.edits.built_at;
    }
    let samples = grid.series().samples();
    let peak = samples
        .iter()
        .map(|sample| sample.census.population())
        .max()?;
    let filled = samples
        .iter()
        .find(|sample| 4 * sample.census.population() >= peak)?;
    let first_action = grid
        .replay()
        .script()
        .event(0)
        .map(|event| event.generation);
    Some(filled.generation.min(first_action.unwrap_or(u64::MAX)))
}

fn warning_about(direction: &Direction) -> Option<String> {
    video::missing_letters(direction).or_else(|| direction.sides.warning())
}

fn stretch_of(plan: &ClipPlan, run: &Range<u64>) -> Stretch {
    Stretch {
        from: run.start,
        to: run.end,
        speed: 1.0,
        rest: 0.0,
    }
    .as_planned(plan)
}

fn pacing_of(direction: &Direction, run: &Range<u64>) -> Pacing {
    let fps = direction.clip.fps.unwrap_or(Container::Mp4.usual_fps());
    Pacing::new(stretch_of(&direction.clip, run), direction, fps)
}

impl Studio {
    fn open(grid: &Grid, speed: f64, preferences: &Preferences, mode: Mode) -> Self {
        let mut direction = grid.direction.clone();
        let has_words = !direction.captions.is_empty() || !direction.titles.is_empty();
        let is_untouched = !has_words && direction.clip.is_empty() && direction.shots.is_empty();
        let plan = &mut direction.clip;
        let usual = usual_style(grid, mode, preferences, preferences.clips.container);
        if plan.resolution.is_none() {
            plan.from = plan
                .from
                .or(first_worth_showing(grid).filter(|_| !has_words));
            plan.max_size = plan.max_size.or(preferences.clips.max_size);
            if usual.viewport.height > usual.viewport.width {
                plan.fit = Fit::Fill;
            }
        }
        plan.resolution.get_or_insert(usual.viewport);
        plan.fps.get_or_insert(usual.fps);
        plan.look.get_or_insert(usual.look);
        plan.show.get_or_insert(usual.layers);
        let speed = plan.speed.get_or_insert(Speed::clamped(speed)).get();
        let mut run = grid.start()..grid.end();
        if mode.is_free_play() {
            // The run may have been restarted since the clip was trimmed.
            let least = plan.from.unwrap_or(run.start) + (LEAST_SECONDS * speed).ceil() as u64;
            // A save that went past the limit would not open again.
            run.end = run
                .end
                .max(plan.to.unwrap_or(least))
                .min(limits::GENERATION);
            if run.end > grid.end() {
                plan.to = Some(run.end);
            }
        }
        for end in [&mut plan.from, &mut plan.to].into_iter().flatten() {
            *end = (*end).clamp(run.start, run.end);
        }
        Self {
            pacing: pacing_of(&direction, &run),
            warning: warning_about(&direction),
            page: if is_untouched && mode.is_free_play() {
                StudioPage::Templates
            } else {
                StudioPage::Timeline
            },
            song: None,
            hidden_picture: None,
            played: match mode.run_owner() {
                Mode::SANDBOX => Played::Freely,
                Mode::TIDES => Played::Tides,
                _ => Played::Game,
            },
            making: None,
            direction,
            run,
            playhead: 0.0,
            is_playing: true,
            picked: None,
            undo: Vec::new(),
            redo: Vec::new(),
            is_editing: false,
            has_stored: false,
            directing: None,
        }
    }

    pub fn viewport(&self) -> Viewport {
        self.direction
            .clip
            .resolution
            .expect("the studio makes every choice")
    }

    /// No screen shows the preview larger than full HD.
    pub fn preview_viewport(&self) -> Viewport {
        let Viewport { width, height } = self.viewport();
        let times = width.max(height).div_ceil(1920);
        Viewport {
            width: width.div_ceil(times),
            height: height.div_ceil(times),
        }
    }

    /// The one at the playhead.
    pub fn frame(&self) -> i64 {
        self.pacing.frame_at(self.playhead)
    }

    pub fn generation(&self) -> u64 {
        self.pacing
            .position_in(self.frame())
            .generation
            .clamp(self.pacing.from, self.pacing.to)
    }

    pub fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.redo.is_empty()
    }

    pub fn is_editing(&self) -> bool {
        self.is_editing
    }

    pub fn is_directing(&self) -> bool {
        self.directing.is_some()
    }

    fn scrub(&mut self, second: f64) {
        self.playhead = second.clamp(0.0, self.pacing.seconds());
        self.is_playing = false;
    }

    /// The playhead stays on its generation.
    fn replace(&mut self, direction: Direction) -> Direction {
        // Their results would undo this.
        self.directing = None;
        self.making = None;
        let generation = self.generation();
        if self.played == Played::Freely {
            self.run.end = self.run.end.max(direction.clip.to.unwrap_or(0));
        }
        self.pacing = pacing_of(&direction, &self.run);
        if self.generation() != generation {
            self.playhead = self.pacing.second_of(generation);
        }
        self.playhead = self.playhead.clamp(0.0, self.pacing.seconds());
        self.warning = warning_about(&direction);
        std::mem::replace(&mut self.direction, direction)
    }

    fn edit(&mut self, direction: Direction) {
        let before = self.replace(direction);
        if !std::mem::replace(&mut self.is_editing, true) {
            self.undo.push(before);
            self.undo
                .drain(..self.undo.len().saturating_sub(UNDO_STEPS));
        }
        self.redo.clear();
    }

    /// As a step of its own.
    fn edit_once(&mut self, direction: Direction) {
        self.is_editing = false;
        self.edit(direction);
        self.is_editing = false;
    }

    fn step_back(&mut self) {
        if let Some(earlier) = self.undo.pop() {
            let undone = self.replace(earlier);
            self.redo.push(undone);
        }
        self.is_editing = false;
    }

    fn step_forward(&mut self) {
        if let Some(later) = self.redo.pop() {
            let before = self.replace(later);
            self.undo.push(before);
        }
    }

    /// All that was done in one visit is one step of the run's own undo.
    fn store(&mut self, grid: &mut Grid, toasts: &mut Toasts) {
        if std::mem::replace(&mut self.has_stored, true) {
            grid.redirect(self.direction.clone());
        } else {
            grid.end_gesture();
            toasts.report(grid.direct(self.direction.clone()));
            grid.end_gesture();
        }
    }

    fn clip(&self) -> Clip {
        Clip::Timeline(stretch_of(&self.direction.clip, &self.run))
    }

    /// The same for the preview and the export.
    fn export(&self, subject: &Subject, outputs: &Outputs) -> Export {
        let mut export = Export::new(subject, outputs, outputs.preferences.clips.container);
        let plan = &self.direction.clip;
        export.style = Style {
            viewport: self.viewport(),
            fps: self.pacing.fps,
            look: plan.look.unwrap_or_default(),
            layers: plan.show.clone().unwrap_or_default(),
        };
        export.direction = self.direction.clone();
        export.music = self.song.as_ref().map(|song| song.music.clone());
        export
    }

    /// From its first frame.
    fn play_anew(&mut self) {
        self.page = StudioPage::Timeline;
        self.picked = None;
        self.playhead = if self.pacing.is_reversed {
            self.pacing.second_of(self.pacing.to)
        } else {
            0.0
        };
        self.is_playing = true;
    }

    fn take_picture(&mut self, picture: Arc<Bitmap>) -> anyhow::Result<()> {
        if self.page == StudioPage::Brief(Template::Reveal) {
            self.hidden_picture = Some(picture);
        } else {
            let mut direction = self.direction.clone();
            direction.clip.logo = Some(Logo::of(&picture)?);
            self.edit_once(direction);
        }
        Ok(())
    }

    fn begin_directing(&mut self, grid: &Grid, outputs: &Outputs) {
        let mut direction = self.direction.clone();
        let stretch = stretch_of(&direction.clip, &self.run);
        if (stretch.to - stretch.from) as f64 / stretch.speed > DIRECTED_LENGTH.get() {
            direction.clip.duration.get_or_insert(DIRECTED_LENGTH);
        }
        direction.clip.is_loop = false;
        let replay = grid.replay().clone();
        let viewport = self.viewport();
        self.directing = Some(Job::start(outputs.host.runner, |control| async move {
            video::direct(replay, direction, stretch, viewport, &control).await
        }));
    }
}

/// Where the preview moves on, and gives its sounds.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Previewing;

pub fn plugin(app: &mut App) {
    let while_open = (
        collect_direction,
        templates::collect,
        reels::film,
        preview::show,
    )
        .chain()
        .run_if(resource_exists::<Studio>);
    app.init_resource::<Preview>()
        .init_resource::<Reels>()
        .add_systems(
            Frame,
            (
                follow_pane.in_set(Stage::Seek),
                while_open.in_set(Stage::Follow).in_set(Previewing),
            ),
        )
        .add_observer(trim_on_opening)
        .add_rule(needs_studio)
        .add_handler(handle_studio);
}

fn needs_studio(world: &World, command: &Command) -> Result<(), Denial> {
    Denial::unless(!matches!(command, Command::Studio(_)) || world.contains_resource::<Studio>())
}

/// The generations that the studio is about to open on.
#[derive(Resource)]
struct Marked(Range<u64>);

/// The music of a studio that is about to open again, on a template's own run.
#[derive(Resource)]
struct Carried(Song);

fn trim_on_opening(command: On<PaneCommand>, mut commands: Commands) {
    if let PaneCommand::OpenStudioOn(generations) = &*command {
        commands.insert_resource(Marked(generations.clone()));
    }
}

fn follow_pane(world: &mut World, events: &mut SystemState<MessageReader<WorldEvent>>) {
    let mut events = events.get_mut(world).expect("the messages are registered");
    let is_other_run = WorldEvent::has_run_changed(&mut events);
    let is_wanted = world.resource::<Panes>().is_open(Pane::Studio);
    let is_open = world.contains_resource::<Studio>();
    if is_open && (is_other_run || !is_wanted) {
        let old = world.remove_resource::<Studio>();
        world.insert_resource(Preview::default());
        world.insert_resource(Reels::default());
        let is_returning =
            world.remove_resource::<templates::Returning>().is_some() && is_other_run;
        if is_returning
            && let Some(Studio {
                song: Some(song), ..
            }) = old
        {
            world.insert_resource(Carried(song));
        }
        let pane = if is_returning {
            PaneCommand::Open
        } else {
            PaneCommand::Close
        };
        world.resource_mut::<Requests>().send(pane(Pane::Studio));
    } else if is_wanted && !is_open {
        dispatch::send(world, PlaybackCommand::Pause);
        let speed = world.resource::<Playback>().clip_speed();
        let mode = *world.resource::<State<Mode>>().get();
        let mut studio = Studio::open(world.resource(), speed, world.resource(), mode);
        if let Some(Marked(generations)) = world.remove_resource() {
            let mut direction = studio.direction.clone();
            direction.clip.from = Some(generations.start);
            direction.clip.to = Some(generations.end);
            studio.replace(direction);
            studio.play_anew();
        }
        studio.song = world.remove_resource().map(|Carried(song)| song);
        world.insert_resource(studio);
    }
}

fn handle_studio(
    In(command): In<StudioCommand>,
    mut studio: ResMut<Studio>,
    mut subject: Subject,
    mut outputs: Outputs,
    mut toasts: ResMut<Toasts>,
    preview: Res<Preview>,
) {
    let studio = &mut *studio;
    let before = studio.direction.clone();
    match command {
        StudioCommand::Edit(direction) => studio.edit(*direction),
        StudioCommand::EndEdit => studio.is_editing = false,
        StudioCommand::Undo => studio.step_back(),
        StudioCommand::Redo => studio.step_forward(),
        StudioCommand::TogglePlay => studio.is_playing ^= true,
        StudioCommand::Scrub(second) => studio.scrub(second),
        StudioCommand::Nudge(frames) => {
            let fps = f64::from(studio.pacing.fps);
            let frame = (studio.playhead * fps)
                .floor()
                .min(studio.pacing.frames as f64 - 1.0);
            studio.scrub((frame + frames as f64 + 0.5) / fps)
        }
        StudioCommand::Pick(picked) => studio.picked = picked,
        StudioCommand::Add(lane) => studio.add_block(lane, preview.lens),
        StudioCommand::RemovePicked => studio.remove_picked(),
        StudioCommand::Direct => studio.begin_directing(&subject.grid, &outputs),
        StudioCommand::Show(page) => {
            studio.page = page;
            studio.picked = None;
            studio.making = None;
            studio.hidden_picture = None;
        }
        StudioCommand::MakeFromTemplate(order) => {
            studio.begin_making(order, &subject.grid, outputs.host.runner)
        }
        StudioCommand::TakePicture(picture) => drop(toasts.report(studio.take_picture(picture))),
        StudioCommand::TakeMusic(song) => studio.song = song,
        StudioCommand::Export => {
            let mut export = studio.export(&subject, &outputs);
            if let Some(viewport) = toasts.report(export.container.viewport(export.style.viewport))
            {
                export.style.viewport = viewport;
                export.begin(studio.clip(), &mut outputs);
                studio.is_playing = false;
                studio.store(&mut subject.grid, &mut toasts);
            }
        }
    }
    if studio.picked.is_some() {
        studio.page = StudioPage::Timeline;
    }
    if studio.direction != before {
        studio.store(&mut subject.grid, &mut toasts);
    }
}

fn collect_direction(
    mut studio: ResMut<Studio>,
    mut grid: ResMut<Grid>,
    mut toasts: ResMut<Toasts>,
    mut activity: ResMut<Activity>,
) {
    if studio.is_directing() {
        activity.keep_awake();
    }
    if let Some(direction) =
        Job::take_result(&mut studio.directing).and_then(|made| toasts.report(made))
    {
        studio.edit_once(direction);
        studio.store(&mut grid, &mut toasts);
        studio.play_anew();
    }
}
