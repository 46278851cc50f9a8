//! Clips: the take of what the player saw, live recording, and the exports of both.

mod order;

use std::collections::VecDeque;

use bevy::prelude::*;
pub use order::{Order, usual_style};

use super::{
    activity::Activity,
    board::{Pointer, Shown},
    command::Command,
    events::PlayCue,
    files::Outputs,
    frame::{Frame, Stage},
    simulation::{Grid, Playback},
};
use crate::{
    game::tides::Playthrough,
    history::Moment,
    paint::{Lens, Spot},
    sim,
    sound::{Cue, Timed},
    video::{Clip, Container, CueAt, LiveFrame, Stretch, Take},
};

const LAST_SECONDS: f64 = 10.0;
/// The take keeps a little more, for the warm-up.
const SPARE_SECONDS: f64 = 3.0;
/// A clip of a game stays on its last board for this long.
const RESULT_SECONDS: f64 = 2.0;
/// Enough for a heartbeat that lasts half an hour.
const MAX_CUES: usize = 4096;

struct Live {
    since: f64,
    /// As things stood when it began.
    order: Order,
}

/// A cue that a plugin played, and the board that it was played on.
struct Played {
    cue: Cue,
    moment: Moment,
}

#[derive(Resource, Default)]
pub struct Recorder {
    live: Option<Live>,
    take: Take,
    /// Of every run and branch. The oldest first.
    played: VecDeque<Played>,
}

impl Recorder {
    /// The second at which the live recording began.
    pub fn recording_since(&self) -> Option<f64> {
        self.live.as_ref().map(|live| live.since)
    }

    pub fn note_sound(&mut self, timed: Timed) {
        self.take.push_sound(timed);
    }

    /// Those that were played on the way that this run has taken.
    pub fn cues_of(&self, grid: &Grid) -> Vec<CueAt> {
        // A game of Tides may have been begun in an earlier window.
        if let Some(Ok(game)) = grid.tides.as_deref().map(Playthrough::of_record) {
            return game.cues();
        }
        let replay = grid.replay();
        self.played
            .iter()
            .filter(|played| replay.script().leads_through(&played.moment))
            .map(|played| CueAt {
                generation: played.moment.generation,
                cue: played.cue,
            })
            .collect()
    }
}

/// However the program ends, a recording under way is finished.
impl Drop for Recorder {
    fn drop(&mut self) {
        if let Some(Live { since, order }) = self.live.take() {
            order.export_last(self.take.since(since));
        }
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Recorder>()
        .add_systems(Frame, (note_cues, note_frame).in_set(Stage::Present))
        .add_observer(obey);
}

fn obey(
    command: On<Command>,
    mut recorder: ResMut<Recorder>,
    mut outputs: Outputs,
    grid: Res<Grid>,
    playback: Res<Playback>,
    time: Res<Time<Real>>,
) {
    let now = time.elapsed_secs_f64();
    let container = outputs.preferences.clips.container;
    let order = |container| Order::new(&grid, &outputs, container);
    let speed = playback.clip_speed();
    let (mut order, clip) = match &*command {
        Command::ToggleRecording => match recorder.live.take() {
            Some(live) => (order(container), recorder.take.since(live.since)),
            None => {
                recorder.live = Some(Live {
                    since: now,
                    order: order(container),
                });
                return;
            }
        },
        Command::SaveLastSeconds => (order(container), recorder.take.since(now - LAST_SECONDS)),
        Command::SavePicture => (order(Container::Png), recorder.take.since(now)),
        Command::ExportStretch(generations) => {
            let stretch = Stretch {
                from: generations.start,
                to: generations.end,
                speed,
                rest: 0.0,
            };
            (order(container), Clip::Timeline(stretch))
        }
        Command::ExportGame { end, caption } => {
            let mut order = order(container);
            if let Some(caption) = caption {
                order
                    .direction
                    .captions
                    .insert(*end, caption.clone().into());
            }
            (
                order,
                Clip::Timeline(Stretch {
                    from: 0,
                    to: *end,
                    speed,
                    rest: RESULT_SECONDS,
                }),
            )
        }
        _ => return,
    };
    order.cues = recorder.cues_of(&grid);
    order.export(clip, &mut outputs);
}

fn note_cues(mut recorder: ResMut<Recorder>, mut cues: MessageReader<PlayCue>, grid: Res<Grid>) {
    for &PlayCue(cue) in cues.read() {
        if recorder.played.len() == MAX_CUES {
            recorder.played.pop_front();
        }
        let moment = grid.replay().moment().clone();
        recorder.played.push_back(Played { cue, moment });
    }
}

/// How much a clip must show: all of a world that is all in view, and otherwise a square, so that a clip of any shape is
/// as close as the window was.
fn extent(world: &sim::World, lens: Lens) -> Spot {
    let whole = Spot {
        x: lens.viewport.width.into(),
        y: lens.viewport.height.into(),
    };
    let needed =
        |centre: f64, side: i64| 2.06 * lens.camera.scale * centre.max(side as f64 - centre);
    let side = whole.x.min(whole.y);
    match world.settings().area() {
        Some(area) if lens.camera.cells_in(lens.viewport).encloses(area) => Spot {
            x: needed(lens.camera.centre.x, area.width).clamp(1.0, whole.x),
            y: needed(lens.camera.centre.y, area.height).clamp(1.0, whole.y),
        },
        _ => Spot { x: side, y: side },
    }
}

fn note_frame(
    mut recorder: ResMut<Recorder>,
    mut activity: ResMut<Activity>,
    grid: Res<Grid>,
    shown: Res<Shown>,
    pointer: Res<Pointer>,
    playback: Res<Playback>,
    time: Res<Time<Real>>,
) {
    let seconds = time.elapsed_secs_f64();
    recorder.take.push(LiveFrame {
        seconds,
        moment: grid.replay().moment().clone(),
        speed: playback.fade_speed(),
        scene: shown.0.clone(),
        pointer: pointer.at,
        extent: extent(grid.world(), shown.lens),
    });
    let mut needed_from = seconds - LAST_SECONDS;
    if let Some(since) = recorder.recording_since() {
        needed_from = needed_from.min(since);
        activity.keep_awake();
    }
    recorder.take.forget_before(needed_from - SPARE_SECONDS);
}
