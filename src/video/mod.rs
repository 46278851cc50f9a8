//! Clips: frames painted from the board, and written as MP4, GIF or PNG. No GPU, display or other program is needed.

mod film;
mod gif;
mod mp4;
mod rate;
mod take;
#[cfg(test)]
mod tests;
mod yuv;

use std::{
    fs,
    path::{Path, PathBuf},
    sync::mpsc,
    thread,
};

use anyhow::{Context, bail, ensure};
pub use film::{Clip, Film, Layer, Style};
pub use take::{Beat, Take};

use crate::{
    paint::{Frame, Viewport},
    sim::named_values,
    storage,
};

/// The longest side of a GIF or PNG.
pub const LONGEST_SIDE: u32 = 8192;
pub const MAX_FPS: u32 = 240;
/// Nearly ten hours at 30 frames a second.
const MAX_FRAMES: u64 = 1_000_000;

named_values! {
    pub enum Container {
        Mp4 = "mp4",
        Gif = "gif",
        /// The last frame.
        Png = "png",
        /// A folder of numbered PNG files.
        Frames = "frames",
    }
}

impl Container {
    pub fn extension(self) -> &'static str {
        if self == Self::Frames {
            ""
        } else {
            self.word()
        }
    }

    pub fn of(path: &Path) -> anyhow::Result<Self> {
        Ok(match storage::extension(path).as_str() {
            _ if path == Path::new("-") => bail!("expected the name of a file or a folder"),
            _ if path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator) => {
                Self::Frames
            }
            "mp4" => Self::Mp4,
            "gif" => Self::Gif,
            "png" => Self::Png,
            "" => Self::Frames,
            _ => bail!("expected a name that ends in .mp4, .gif or .png, or a folder"),
        })
    }

    /// The size at which frames are painted. H.264 needs even sides of 16 or more, so those are rounded up.
    pub fn viewport(self, wanted: Viewport) -> anyhow::Result<Viewport> {
        if self != Self::Mp4 {
            return Ok(wanted);
        }
        let [width, height] =
            [wanted.width, wanted.height].map(|side| side.max(16).next_multiple_of(2));
        ensure!(
            width.max(height) <= 3840 && width.min(height) <= 2160,
            "the resolution {wanted} passes MP4's limit of 3840x2160, either way up"
        );
        Ok(Viewport { width, height })
    }
}

trait Sink {
    fn push(&mut self, frame: &Frame) -> anyhow::Result<()>;

    /// Leaves a playable file, however few frames there were.
    fn finish(self: Box<Self>) -> anyhow::Result<()> {
        Ok(())
    }
}

struct PngSequence {
    folder: PathBuf,
    written: u64,
}

impl PngSequence {
    fn create(folder: &Path) -> anyhow::Result<Self> {
        fs::create_dir_all(folder)?;
        let sequence = Self {
            folder: folder.to_owned(),
            written: 0,
        };
        // A shorter clip would leave the end of the old one behind it.
        ensure!(
            !sequence.next_path().exists(),
            "it already holds frames; choose another folder"
        );
        storage::check_writable(&sequence.next_path())?;
        Ok(sequence)
    }

    fn next_path(&self) -> PathBuf {
        self.folder.join(format!("{:06}.png", self.written))
    }
}

impl Sink for PngSequence {
    fn push(&mut self, frame: &Frame) -> anyhow::Result<()> {
        frame.save_png(&self.next_path())?;
        self.written += 1;
        Ok(())
    }
}

/// Writes a film. `go_on` hears how many frames are done, and can cut the film short; the file still plays.
/// After a failure or a kill, a file of that name is as it was.
pub fn export(
    mut film: Film,
    container: Container,
    path: &Path,
    mut go_on: impl FnMut(u64) -> bool,
) -> anyhow::Result<()> {
    if container == Container::Png {
        storage::check_writable(path)?;
        return film.last_frame(|| go_on(0))?.save_png(path);
    }
    let (frames, style) = (film.frames(), film.style().clone());
    ensure!(
        frames <= MAX_FRAMES,
        "{frames} frames pass the limit of {MAX_FRAMES}: raise the speed or shorten the clip"
    );
    let open = || -> anyhow::Result<Box<dyn Sink>> {
        Ok(match container {
            Container::Mp4 => Box::new(mp4::Mp4::create(path, &style, frames)?),
            Container::Gif => Box::new(gif::Gif::create(path, &style)?),
            Container::Png | Container::Frames => Box::new(PngSequence::create(path)?),
        })
    };
    let mut sink = open().with_context(|| storage::cannot_write(path))?;
    film.warm_up(|| go_on(0))?;
    thread::scope(|scope| {
        // One thread paints while this one encodes.
        let (painted, to_encode) = mpsc::sync_channel(2);
        scope.spawn(move || {
            (0..frames as i64).try_for_each(|index| painted.send(film.frame(index)).ok())
        });
        for (done, frame) in (1..).zip(to_encode) {
            sink.push(&frame?)
                .with_context(|| storage::cannot_write(path))?;
            if !go_on(done) {
                break;
            }
        }
        anyhow::Ok(())
    })?;
    sink.finish().with_context(|| storage::cannot_write(path))
}
