//! Holds a clip to a size in bytes: it is written again, more coarsely and then smaller, until it fits.

use std::path::Path;

use anyhow::{bail, ensure};
use bytesize::ByteSize;

use super::{
    Container, Film,
    h264::{FINEST, STEPS_A_HALVING},
    writing::{Allowance, TooLarge, export, write_frames},
};
use crate::{history::MaxSize, jobs::Control, paint::Viewport, platform::files};

/// Past this, fewer pixels look better than coarser ones.
const COARSEST_CLEAN: u8 = 38;
/// For a picture that can shrink no more.
const COARSEST: u8 = 44;
/// In pixels.
const LEAST_SHORT_SIDE: f64 = 240.0;
const LEAST_GIF_FPS: u64 = 10;
/// Each new try aims this much under the limit, since a clip is not equally busy throughout.
const MARGIN: f64 = 1.1;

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

#[derive(Clone, Copy, PartialEq)]
struct Thrift {
    quantiser: u8,
    /// A GIF keeps one of so many frames.
    stride: u64,
    /// Of the picture's sides.
    scale: f64,
}

impl Thrift {
    /// What should come out `excess` times smaller. With nothing left to give up, it stays the same.
    fn tightened(self, excess: f64, container: Container, fps: u32, least_scale: f64) -> Self {
        let raised = |most: u8| {
            let steps = (STEPS_A_HALVING * excess.log2()).ceil().clamp(1.0, 31.0) as u8;
            Self {
                quantiser: (self.quantiser + steps).min(most),
                ..self
            }
        };
        let is_mp4 = container == Container::Mp4;
        if is_mp4 && self.quantiser < COARSEST_CLEAN {
            raised(COARSEST_CLEAN)
        } else if !is_mp4 && u64::from(fps) / (self.stride + 1) >= LEAST_GIF_FPS {
            Self {
                stride: self.stride + 1,
                ..self
            }
        } else if self.scale > least_scale {
            // Bytes fall more slowly than pixels do: every cell is still there.
            let scale = self.scale * excess.powf(-1.0 / 1.5).min(0.92);
            Self {
                scale: scale.max(least_scale),
                ..self
            }
        } else if is_mp4 {
            raised(COARSEST)
        } else {
            self
        }
    }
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
    let mut thrift = Thrift {
        quantiser: FINEST,
        stride: 1,
        scale: 1.0,
    };
    loop {
        let viewport = if thrift.scale < 1.0 {
            container.viewport(scaled(wanted, thrift.scale))?
        } else {
            wanted
        };
        let is_last = thrift.tightened(2.0, container, film.style().fps, least_scale) == thrift;
        let allowance = Allowance {
            bytes: limit.size.0,
            quantiser: thrift.quantiser,
            stride: thrift.stride,
            hopeless: if is_last { f64::INFINITY } else { 1.4 },
        };
        let written = write_frames(
            film.retake(viewport),
            container,
            path,
            allowance,
            control,
            &mut progress,
        );
        let expected = match written.await {
            Ok(()) => {
                return Ok((viewport != wanted)
                    .then(|| format!("it is {viewport}, to fit in {}", limit.size)));
            }
            Err(error) => error.downcast::<TooLarge>()?.0,
        };
        if is_last {
            let mut remedies = vec!["shorten it"];
            remedies
                .extend((limit.resolution == Resolution::Fixed).then_some("lower its resolution"));
            remedies.extend((container == Container::Gif).then_some("make an MP4"));
            remedies.extend(film.has_sound().then_some("leave out the sound"));
            bail!(
                "the clip cannot fit in {}: at {viewport} it needs about {}; {}",
                limit.size,
                ByteSize(expected as u64).display().si(),
                remedies.join(", or ")
            );
        }
        thrift = thrift.tightened(
            MARGIN * expected / limit.size.0 as f64,
            container,
            film.style().fps,
            least_scale,
        );
    }
}
