//! Clips: the take of what the player saw, live recording, and the exports of both.

mod export;

use bevy::prelude::*;
pub use export::{Export, Subject, usual_style};

use super::{
    activity::Activity,
    board::{Pointer, Shown},
    command::{AddHandler, ClipCommand},
    files::Outputs,
    frame::{Frame, Stage},
    simulation::{Grid, Playback},
};
use crate::{
    paint::{Lens, Spot},
    sim,
    sound::Timed,
    video::{Clip, Container, LiveFrame, Stretch, Take},
};

const LAST_SECONDS: f64 = 10.0;
/// The take keeps a little more, for the warm-up.
const SPARE_SECONDS: f64 = 3.0;
/// A clip of a game stays on its last board for this long.
const RESULT_SECONDS: f64 = 2.0;

struct Live {
    since: f64,
    /// As things stood when it began.
    export: Export,
}

#[derive(Resource, Default)]
pub struct Recorder {
    live: Option<Live>,
    take: Take,
}

impl Recorder {
    /// The second at which the live recording began.
    pub fn recording_since(&self) -> Option<f64> {
        self.live.as_ref().map(|live| live.since)
    }

    pub fn note_sound(&mut self, timed: Timed) {
        self.take.push_sound(timed);
    }
}

/// However the program ends, a recording under way is finished.
impl Drop for Recorder {
    fn drop(&mut self) {
        if let Some(Live { since, export }) = self.live.take() {
            export.finish_now(self.take.since(since));
        }
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Recorder>()
        .add_systems(Frame, note_frame.in_set(Stage::Present))
        .add_handler(handle_clips);
}

fn handle_clips(
    In(command): In<ClipCommand>,
    mut recorder: ResMut<Recorder>,
    mut outputs: Outputs,
    subject: Subject,
    playback: Res<Playback>,
    time: Res<Time<Real>>,
) {
    let now = time.elapsed_secs_f64();
    let container = outputs.preferences.clips.container;
    let export = |container| Export::new(&subject, &outputs, container);
    let speed = playback.clip_speed();
    let (export, clip) = match &command {
        ClipCommand::ToggleRecording => match recorder.live.take() {
            Some(live) => (export(container), recorder.take.since(live.since)),
            None => {
                recorder.live = Some(Live {
                    since: now,
                    export: export(container),
                });
                return;
            }
        },
        ClipCommand::SaveLastSeconds => {
            (export(container), recorder.take.since(now - LAST_SECONDS))
        }
        ClipCommand::SavePicture => (export(Container::Png), recorder.take.since(now)),
        ClipCommand::ExportStretch(generations) => {
            let stretch = Stretch {
                from: generations.start,
                to: generations.end,
                speed,
                rest: 0.0,
            };
            (export(container), Clip::Timeline(stretch))
        }
        ClipCommand::ExportToResult { end, caption } => {
            let mut export = export(container);
            if let Some(caption) = caption {
                export
                    .direction
                    .captions
                    .insert(*end, caption.clone().into());
            }
            (
                export,
                Clip::Timeline(Stretch {
                    from: 0,
                    to: *end,
                    speed,
                    rest: RESULT_SECONDS,
                }),
            )
        }
    };
    export.begin(clip, &mut outputs);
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
