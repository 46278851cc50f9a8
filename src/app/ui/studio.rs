//! Filming: the track of what the player saw, and exports that run in the background.

use std::{
    fs,
    ops::Range,
    path::PathBuf,
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    },
    thread::{self, JoinHandle},
};

use anyhow::Context;

use super::{Play, home::unused_path, toasts::Offer};
use crate::{
    paint::{Camera, Spot},
    sim::Rect,
    storage,
    video::{self, Beat, Clip, Container, Film, Take},
    words::tell,
};

pub const LAST_SECONDS: f64 = 10.0;
/// The track keeps a little more, for the warm-up.
const SPARE_SECONDS: f64 = 3.0;

pub struct Export {
    pub path: PathBuf,
    frames: u64,
    done: Arc<AtomicU64>,
    is_cancelled: Arc<AtomicBool>,
    thread: JoinHandle<anyhow::Result<()>>,
}

impl Export {
    pub fn progress(&self) -> f32 {
        self.done.load(Relaxed) as f32 / self.frames as f32
    }

    pub fn cancel(&self) {
        self.is_cancelled.store(true, Relaxed);
    }
}

#[derive(Default)]
pub struct Studio {
    pub is_open: bool,
    /// A stretch of the timeline.
    pub marked: Option<Range<u64>>,
    /// When the live recording began.
    pub recording_since: Option<f64>,
    pub exports: Vec<Export>,
    /// The generation of a caption that was just added, and whose field is to take the keys.
    pub new_caption: Option<u64>,
    /// That of the caption being typed. All its letters are one step of undo.
    pub typed_caption: Option<u64>,
    take: Take,
}

impl Studio {
    pub fn is_busy(&self) -> bool {
        self.recording_since.is_some() || !self.exports.is_empty()
    }
}

impl Play<'_> {
    /// The camera, and how much a clip must show. Where the whole world is in view, the margins around it may go.
    fn framing_for_clips(&self) -> (Camera, Spot) {
        let (camera, viewport) = (self.view.camera, self.view.viewport);
        let whole = Spot {
            x: viewport.width.into(),
            y: viewport.height.into(),
        };
        let Some(Rect { width, height, .. }) = self.session.world().settings().area() else {
            return (camera, whole);
        };
        let needed =
            |centre: f64, side: i64| 2.06 * camera.scale * centre.max(side as f64 - centre);
        (
            camera,
            Spot {
                x: needed(camera.centre.x, width).clamp(1.0, whole.x),
                y: needed(camera.centre.y, height).clamp(1.0, whole.y),
            },
        )
    }

    /// Notes what this frame shows, and takes in the exports that have ended.
    pub(super) fn keep_filming(&mut self) {
        let ((camera, extent), seconds) = (self.framing_for_clips(), self.now);
        let (moment, speed) = (
            self.session.replay().moment().clone(),
            self.transport.fade_speed(),
        );
        let clicked = self.view.click.is_some_and(|(_, when)| when == seconds);
        let beat = Beat {
            seconds,
            moment,
            speed,
            camera,
            extent,
            pointer: self.view.pointer,
            aim: self.view.aim,
            clicked,
        };
        let studio = &mut self.studio;
        studio.take.push(beat);
        studio.take.forget_before(
            studio
                .recording_since
                .unwrap_or(seconds)
                .min(seconds - LAST_SECONDS)
                - SPARE_SECONDS,
        );
        let ended: Vec<_> = studio
            .exports
            .extract_if(.., |export| export.thread.is_finished())
            .collect();
        ended
            .into_iter()
            .for_each(|export| self.take_in_export(export));
    }

    fn take_in_export(
        &mut self,
        Export {
            path,
            is_cancelled,
            thread,
            ..
        }: Export,
    ) {
        let result = thread
            .join()
            .unwrap_or_else(|_| Err(anyhow::anyhow!("the export of {} failed", path.display())));
        if is_cancelled.load(Relaxed) {
            // There is nothing to remove if it was cancelled before its first frame.
            if path.is_dir() {
                fs::remove_dir_all(&path)
            } else {
                fs::remove_file(&path)
            }
            .ok();
            self.toasts.tell("The export was cancelled.");
        } else if self.toasts.report(result).is_some() {
            self.toasts.offer(
                format_args!("Saved {}", path.display()),
                Offer::CopyPath(path.clone()),
            );
        }
    }

    pub(super) fn clips_folder(&self) -> PathBuf {
        let folder = self
            .preferences
            .clips
            .folder
            .clone()
            .or(self.home.as_ref().map(|home| home.clips.clone()));
        folder.or(std::env::current_dir().ok()).unwrap_or_default()
    }

    /// A path for a new file, which replaces nothing.
    pub(super) fn new_output(&mut self, stem: &str, extension: &str) -> Option<PathBuf> {
        let folder = self.clips_folder();
        self.toasts
            .report(fs::create_dir_all(&folder).with_context(|| storage::cannot_write(&folder)))?;
        let stem = format!("{stem}-{}", self.session.world().seed());
        Some(unused_path(&folder, &stem, extension, |path| {
            self.studio.exports.iter().any(|export| export.path == path)
        }))
    }

    pub(super) fn export(&mut self, clip: Clip, container: Container) {
        let Some(path) = self.new_output("uprising", container.extension()) else {
            return;
        };
        let (session, style) = (
            &self.session,
            self.preferences
                .clips
                .style(container, self.preferences.look),
        );
        let film = Film::new(
            session.replay().clone(),
            session.direction.clone(),
            session.series().clone(),
            clip,
            style,
        );
        let (frames, done, is_cancelled) = (
            film.frames(),
            Arc::<AtomicU64>::default(),
            Arc::<AtomicBool>::default(),
        );
        let shared = (path.clone(), done.clone(), is_cancelled.clone());
        let thread = thread::spawn(move || {
            let (path, done, is_cancelled) = shared;
            video::export(film, container, &path, |frames| {
                done.store(frames, Relaxed);
                !is_cancelled.load(Relaxed)
            })
        });
        self.studio.exports.push(Export {
            path,
            frames,
            done,
            is_cancelled,
            thread,
        });
    }

    fn export_since(&mut self, from: f64, container: Container) {
        let take = self.studio.take.clone();
        self.export(
            Clip::Live {
                from: from.max(take.first_second().unwrap_or(from)),
                to: self.now,
                take,
            },
            container,
        );
    }

    pub(super) fn toggle_recording(&mut self) {
        match self.studio.recording_since.take() {
            Some(from) => self.export_since(from, self.preferences.clips.container),
            None => self.studio.recording_since = Some(self.now),
        }
    }

    pub(super) fn save_last_seconds(&mut self) {
        self.export_since(self.now - LAST_SECONDS, self.preferences.clips.container);
    }

    pub(super) fn save_picture(&mut self) {
        self.export_since(self.now, Container::Png);
    }

    /// Ends a recording, and waits for every export.
    pub(super) fn finish_clips(&mut self) {
        if self.studio.recording_since.is_some() {
            self.toggle_recording();
        }
        for export in std::mem::take(&mut self.studio.exports) {
            tell(format_args!("Finishing {}", export.path.display()));
            self.take_in_export(export);
        }
    }
}
