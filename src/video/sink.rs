//! What each kind of file does with a film's frames.

use std::path::Path;

use anyhow::{Context, bail};

use super::{Container, yuv::Planes};
use crate::{
    jobs::{Cancelled, Control},
    paint::Frame,
    platform::files::{self, Output},
    sound::Stereo,
};

/// A whole file, which has yet to take its name.
pub struct Closed {
    pub output: Output,
    pub bytes: u64,
}

/// Whether more frames are to come.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Supply {
    Going,
    Ended,
}

/// A frame in the form that its file takes. The painter makes it, since the encoder is the busier of the two.
pub enum Picture {
    Rgb(Frame),
    Yuv(Planes),
}

impl Picture {
    pub fn of(frame: Frame, container: Container) -> Self {
        match container {
            Container::Mp4 => Self::Yuv(Planes::of(&frame)),
            _ => Self::Rgb(frame),
        }
    }

    pub fn into_frame(self) -> Frame {
        match self {
            Self::Rgb(frame) => frame,
            Self::Yuv(_) => unreachable!("only an MP4 is given planes"),
        }
    }

    pub fn into_planes(self) -> Planes {
        match self {
            Self::Rgb(frame) => Planes::of(&frame),
            Self::Yuv(planes) => planes,
        }
    }
}

pub trait Sink: Send {
    fn push(&mut self, picture: Picture) -> anyhow::Result<()>;

    fn push_sound(&mut self, _samples: &[Stereo]) -> anyhow::Result<()> {
        bail!("this format holds no sound")
    }

    /// Whether an encoder that works by itself must be waited for.
    fn is_behind(&mut self, _supply: Supply) -> anyhow::Result<bool> {
        Ok(false)
    }

    /// So far.
    fn bytes(&mut self) -> u64 {
        0
    }

    /// Makes the file playable, however few frames there were. A folder has none.
    fn close(self: Box<Self>) -> anyhow::Result<Option<Closed>> {
        Ok(None)
    }
}

/// A clip that was cut short is kept only where it replaces nothing.
pub fn commit(output: Output, path: &Path, control: &Control) -> anyhow::Result<()> {
    if control.is_cancelled() && files::would_replace(path) {
        return Err(Cancelled.into());
    }
    output.commit().with_context(|| files::cannot_write(path))
}
