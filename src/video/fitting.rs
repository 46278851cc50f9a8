//! Holds a clip to a size in bytes: it is written again, more coarsely or smaller, until it fits and wastes little.

use std::path::Path;

use anyhow::{anyhow, ensure};
use bytesize::ByteSize;

use super::{
    Container, Film,
    h264::USUAL_QUANTISER,
    sink::{Closed, commit},
    writing::{Allowance, TooLarge, export, write_frames},
};
use crate::{history::MaxSize, jobs::Control, paint::Viewport, platform::files};

/// Past this, fewer pixels look better than coarser ones.
const COARSEST_CLEAN: u8 = 38;
/// For a picture that can shrink no more.
const COARSEST: u8 = 44;
/// In pixels.
const LEAST_SHORT_SIDE: f64 = 240.0;
const LEAST_GIF_FPS: u32 = 10;
/// Each rung of the ladder leaves about this share of the bytes.
const RUNG: f64 = 0.9;
/// Bytes fall more slowly than pixels do, since every cell is still there.
const SCALE_A_RUNG: f64 = 0.94;
/// A clip that uses this share of its limit is not tried again.
const FULL_ENOUGH: f64 = 0.8;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Resolution {
    Fixed,
    MayShrink,
}

#[derive(Clone, Copy)]
pub struct Limit {
    pub size: MaxSize,
    pub resolution: Resolution,
}

/// One way to write a clip.
#[derive(Clone, Copy)]
struct Rung {
    quantiser: u8,
    /// The frames a second that a GIF keeps.
    kept_fps: u32,
    /// Of the picture's sides.
    scale: f64,
}

impl Rung {
    /// The next smaller, if anything is left to give up.
    fn below(self, container: Container, least_scale: f64) -> Option<Self> {
        let coarser = Self {
            quantiser: self.quantiser + 1,
            ..self
        };
        let is_mp4 = container == Container::Mp4;
        if is_mp4 && self.quantiser < COARSEST_CLEAN {
            Some(coarser)
        } else if !is_mp4 && self.kept_fps > LEAST_GIF_FPS {
            let kept_fps = (self.kept_fps * 5 / 6).max(LEAST_GIF_FPS);
            Some(Self { kept_fps, ..self })
        } else if self.scale > least_scale {
            let scale = (self.scale * SCALE_A_RUNG).max(least_scale);
            Some(Self { scale, ..self })
        } else {
            (is_mp4 && self.quantiser < COARSEST).then_some(coarser)
        }
    }
}

/// A clip that fits, and has yet to take its name.
struct Fitting {
    rung: usize,
    viewport: Viewport,
    file: Closed,
}

/// How many rungs down, or if negative up, a clip of `bytes` should come just under the limit.
fn rungs_to(limit: MaxSize, bytes: f64) -> isize {
    ((limit.0 as f64 / bytes).log(RUNG) + 0.3).ceil() as isize
}

fn scaled(viewport: Viewport, scale: f64) -> Viewport {
    let side =
        |length: u32| ((f64::from(length) * scale / 2.0).round() as u32 * 2).clamp(1, length);
    Viewport {
        width: side(viewport.width),
        height: side(viewport.height),
    }
}

/// As `export`, though `progress` can begin again. If the picture had to shrink, it gives a warning that says so.
pub async fn export_within(
    film: Film,
    container: Container,
    path: &Path,
    limit: Option<Limit>,
    control: &Control,
    mut progress: impl FnMut(u64),
) -> anyhow::Result<Option<String>> {
    let Some(limit) = limit else {
        return export(film, container, path, control, progress)
            .await
            .map(|()| None);
    };
    ensure!(
        container.can_be_held_to_size() && !files::is_special(path),
        "only an MP4 or a GIF in an ordinary file can be held to a size"
    );
    let wanted = film.style().viewport;
    let least_scale = match limit.resolution {
        Resolution::Fixed => 1.0,
        Resolution::MayShrink => LEAST_SHORT_SIDE / f64::from(wanted.width.min(wanted.height)),
    };
    let top = Rung {
        quantiser: USUAL_QUANTISER,
        kept_fps: film.style().fps,
        scale: 1.0,
    };
    let ladder: Vec<Rung> =
        std::iter::successors(Some(top), |rung| rung.below(container, least_scale)).collect();
    // A clip is not equally busy throughout, so a try that was given up only says where to look.
    let mut untried = 0..ladder.len();
    let mut best: Option<Fitting> = None;
    let mut index = 0;
    while !untried.is_empty() && (best.is_none() || !control.is_cancelled()) {
        index = index.clamp(untried.start, untried.end - 1);
        let rung = ladder[index];
        let viewport = if rung.scale < 1.0 {
            container.viewport(scaled(wanted, rung.scale))?
        } else {
            wanted
        };
        // The last is written whole, to say what the clip needs.
        let is_last = index + 1 == ladder.len();
        let allowance = Allowance {
            bytes: if is_last { u64::MAX } else { limit.size.0 },
            quantiser: rung.quantiser,
            kept_fps: rung.kept_fps,
        };
        let retake = film.retake(viewport);
        match write_frames(retake, container, path, allowance, control, &mut progress).await {
            Ok(file) => {
                let file = file.expect("an MP4 or a GIF is one file");
                if file.bytes > limit.size.0 {
                    return Err(refusal(&film, container, limit, viewport, file.bytes));
                }
                let bytes = file.bytes as f64;
                let is_full = bytes >= FULL_ENOUGH * limit.size.0 as f64;
                untried.end = if is_full { untried.start } else { index };
                best = Some(Fitting {
                    rung: index,
                    viewport,
                    file,
                });
                index = index.saturating_add_signed(rungs_to(limit.size, bytes));
            }
            Err(error) => {
                let TooLarge(expected) = error.downcast()?;
                untried.start = index + 1;
                index = match &best {
                    Some(best) => index.midpoint(best.rung),
                    None => index.saturating_add_signed(rungs_to(limit.size, expected)),
                };
            }
        }
    }
    let Fitting { viewport, file, .. } = best.expect("the last rung fits or is refused");
    commit(file.output, path, control)?;
    Ok((viewport != wanted).then(|| format!("it is {viewport}, to fit in {}", limit.size)))
}

fn refusal(
    film: &Film,
    container: Container,
    limit: Limit,
    viewport: Viewport,
    bytes: u64,
) -> anyhow::Error {
    let mut remedies = vec!["shorten it"];
    remedies.extend((limit.resolution == Resolution::Fixed).then_some("lower its resolution"));
    remedies.extend((container == Container::Gif).then_some("make an MP4"));
    remedies.extend(film.has_sound().then_some("leave out the sound"));
    anyhow!(
        "the clip cannot fit in {}: at {viewport} it needs about {}; {}",
        limit.size,
        ByteSize(bytes).display().si(),
        remedies.join(", or ")
    )
}
