//! Plays the studio's clip. Its frames are those of the film that an export would write, painted by a job.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::Studio;
use crate::{
    app::{
        activity::Activity,
        board::{Screen, View},
        command::Showing,
        files::Outputs,
        recording::Subject,
    },
    history::{Direction, Role},
    jobs::Job,
    paint::Lens,
    sim::Rect,
    sound::{Mix, Timed},
    video::{Film, PreviewFrame},
};

/// A frame, and the film to ask for the next.
struct Painted {
    film: Film,
    preview_frame: PreviewFrame,
}

/// What a film was made from.
#[derive(PartialEq)]
struct Source {
    direction: Direction,
    mix: Option<Mix>,
    /// Of the place that shows it, in pixels.
    width: u32,
}

#[derive(Resource, Default)]
pub struct Preview {
    /// That of the frame on the screen.
    pub lens: Option<Lens>,
    /// The pixels of its title and its caption.
    pub words: Vec<(Role, Rect)>,
    /// The length of the film's loop, once that has been found.
    pub loop_seconds: Option<f64>,
    /// Why there is no picture.
    pub failure: Option<String>,
    /// What is to be heard, by the seconds since the window opened.
    pub sounds: Vec<Timed>,
    source: Option<Source>,
    film: Option<Film>,
    painting: Option<Job<Painted>>,
    frame: i64,
    /// A loop has no place on the timeline, so it keeps a time of its own.
    looped_for: f64,
}

#[derive(SystemParam)]
pub struct Setting<'w> {
    subject: Subject<'w>,
    outputs: Outputs<'w>,
    view: Res<'w, View>,
    time: Res<'w, Time<Real>>,
}

impl Preview {
    fn collect(&mut self, studio: &Studio, screen: &mut Screen, now: f64) {
        match Job::take_result(&mut self.painting) {
            Some(Ok(Painted {
                film,
                preview_frame,
            })) => {
                let pacing = film.pacing();
                let frame_began = pacing.second_shown_by(self.frame % pacing.frames as i64 - 1);
                let from_now = |timed: Timed| Timed {
                    seconds: now + timed.seconds - frame_began,
                    ..timed
                };
                if studio.is_playing {
                    self.sounds
                        .extend(preview_frame.sounds.into_iter().map(from_now));
                }
                self.loop_seconds = studio.direction.clip.is_loop.then(|| pacing.seconds());
                self.lens = Some(preview_frame.lens);
                self.words = preview_frame.words;
                self.film = Some(film);
                self.failure = None;
                screen.0 = Some(preview_frame.frame);
            }
            Some(Err(error)) => self.failure = Some(format!("{error:#}")),
            None => {}
        }
    }

    fn play_on(&mut self, studio: &mut Studio, seconds: f64) -> i64 {
        if studio.direction.clip.is_loop {
            self.looped_for += seconds;
            return (self.looped_for * f64::from(studio.pacing.fps)) as i64;
        }
        if seconds > 0.0 {
            let step = if studio.pacing.is_reversed {
                -seconds
            } else {
                seconds
            };
            studio.playhead = (studio.playhead + step).rem_euclid(studio.pacing.seconds());
        }
        studio.frame()
    }
}

pub fn show(
    mut studio: ResMut<Studio>,
    mut preview: ResMut<Preview>,
    mut screen: ResMut<Screen>,
    mut activity: ResMut<Activity>,
    setting: Setting,
) {
    let Setting {
        subject,
        outputs,
        view,
        time,
    } = setting;
    let Showing::Preview(region) = view.place.showing else {
        activity.keep_awake();
        return;
    };
    let was_painting = preview.painting.is_some();
    preview.collect(&studio, &mut screen, time.elapsed_secs_f64());
    let is_running = studio.is_playing && preview.failure.is_none();
    let frame = preview.play_on(
        &mut studio,
        if is_running {
            time.delta_secs_f64().min(0.25)
        } else {
            0.0
        },
    );
    if is_running || was_painting {
        activity.keep_awake();
    }
    let source = Source {
        direction: studio.direction.clone(),
        mix: outputs
            .preferences
            .clip_mix(outputs.preferences.clips.container),
        width: region.size.width,
    };
    let is_current = preview.source.as_ref() == Some(&source);
    let is_searching = preview
        .source
        .as_ref()
        .is_some_and(|last| last.direction.clip.is_loop);
    // Under a drag every frame brings an edit, so a picture is finished first. A search for a loop can be long.
    if preview.painting.is_some() && (is_current || !is_searching) {
        return;
    }
    let new = if is_current {
        if preview.frame == frame || preview.film.is_none() {
            return;
        }
        None
    } else {
        let mut export = studio.export(&subject, &outputs);

        // Only an export mixes it in.
        export.music = None;
        export.style.viewport = studio.preview_viewport();
        Some(export.into_film(studio.clip()))
    };
    let prepared = preview.film.take();
    let budget = outputs.preferences.history_budget();
    preview.frame = frame;
    preview.source = Some(source);
    preview.painting = Some(Job::start(outputs.host.runner, |control| async move {
        let mut film = match new {
            Some(film) => film.prepared(budget, &control).await?,
            None => prepared.expect("a current film is kept"),
        };
        let mut preview_frame = film
            .preview_frame(frame % film.frames() as i64, &control)
            .await?;
        // The graphics card smooths well only down to half.
        while preview_frame.frame.viewport().width >= 2 * region.size.width.max(1)
            && preview_frame.frame.viewport().height > 1
        {
            preview_frame.frame = preview_frame.frame.halved();
        }
        Ok(Painted {
            film,
            preview_frame,
        })
    }));
    activity.keep_awake();
}
