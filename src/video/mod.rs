//! Clips: frames painted from the board, and written as MP4, GIF or PNG, and their sound. No GPU, display or other program is needed.

mod aac;
mod clip;
mod film;
mod gif;
mod gif_palette;
mod listener;
mod mp4;
mod rate;
#[cfg(test)]
mod sound_tests;
mod soundtrack;
mod spool;
#[cfg(test)]
mod tests;
mod wav;
mod yuv;

use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
pub use clip::{Clip, LiveFrame, Stretch, Take};
pub use film::{Film, Style};
pub use listener::CueAt;

use crate::{
    jobs::{Cancelled, Control, Feed},
    paint::{Frame, Viewport},
    platform::files,
    sim::named_values,
    sound::{Stereo, Timed},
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
        /// The sound alone.
        Wav = "wav",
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
        Ok(match files::extension(path).as_str() {
            _ if path == Path::new("-") => bail!("expected the name of a file or a folder"),
            _ if path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator) => {
                Self::Frames
            }
            "mp4" => Self::Mp4,
            "gif" => Self::Gif,
            "png" => Self::Png,
            "wav" => Self::Wav,
            "" => Self::Frames,
            _ => bail!("expected a name that ends in .mp4, .gif, .png or .wav, or a folder"),
        })
    }

    pub fn can_hold_sound(self) -> bool {
        matches!(self, Self::Mp4 | Self::Wav)
    }

    /// The size at which frames are painted. H.264 needs even sides of 16 or more, so those are rounded up.
    pub fn viewport(self, wanted: Viewport) -> anyhow::Result<Viewport> {
        if self != Self::Mp4 {
            return Ok(wanted);
        }
        let width = wanted.width.max(16).next_multiple_of(2);
        let height = wanted.height.max(16).next_multiple_of(2);
        ensure!(
            width.max(height) <= 3840 && width.min(height) <= 2160,
            "the resolution {wanted} passes MP4's limit of 3840x2160, either way up"
        );
        Ok(Viewport { width, height })
    }
}

trait Sink: Send {
    fn push(&mut self, frame: &Frame) -> anyhow::Result<()>;

    fn push_sound(&mut self, _samples: &[Stereo]) -> anyhow::Result<()> {
        bail!("this format holds no sound")
    }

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
        files::create_folder(folder)?;
        let sequence = Self {
            folder: folder.to_owned(),
            written: 0,
        };
        // A shorter clip would leave the end of the old one behind it.
        ensure!(
            !files::exists(&sequence.next_path()),
            "it already holds frames; choose another folder"
        );
        files::check_writable(&sequence.next_path())?;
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

fn open_sink(container: Container, path: &Path, film: &Film) -> anyhow::Result<Box<dyn Sink>> {
    Ok(match container {
        Container::Mp4 => Box::new(mp4::Mp4::create(path, film)?),
        Container::Gif => Box::new(gif::Gif::create(path, film.style())?),
        Container::Png | Container::Frames => Box::new(PngSequence::create(path)?),
        Container::Wav => bail!("a WAV holds no pictures"),
    })
}

/// A frame, and what was heard since the one before.
struct Filmed {
    frame: Frame,
    sounds: Vec<Timed>,
}

/// Writes a film, and tells `progress` how many frames are done. Cancelled part way, it leaves a file that plays.
/// After a failure or a kill, a file of that name is as it was.
pub async fn export(
    mut film: Film,
    container: Container,
    path: &Path,
    control: &Control,
    mut progress: impl FnMut(u64),
) -> anyhow::Result<()> {
    if container == Container::Png {
        files::check_writable(path)?;
        return film.last_frame(control).await?.save_png(path);
    }
    if container == Container::Wav {
        return wav::export(film, path, control, progress).await;
    }
    let frames = film.frames();
    ensure!(
        frames <= MAX_FRAMES,
        "{frames} frames pass the limit of {MAX_FRAMES}: raise the speed or shorten the clip"
    );
    let cannot_write = || files::cannot_write(path);
    let mut sink = open_sink(container, path, &film).with_context(cannot_write)?;
    let mut soundtrack = film.soundtrack();
    film.warm_up(control).await?;

    // One worker paints while this job encodes.
    let mut film = Some(film);
    let mut painted = Feed::start(control, 1, 2, |outlet| {
        let mut film = film.take().expect("there is one worker");
        async move {
            for index in 0..frames as i64 {
                let frame = film.frame(index, &outlet.control).await?;
                let sounds = film.take_sounds();
                outlet.send(Filmed { frame, sounds }).await?;
            }
            Ok(())
        }
    });
    for done in 0..frames {
        let Filmed { frame, sounds } = match painted.next().await {
            Err(error) if error.is::<Cancelled>() && done > 0 => break,
            filmed => filmed?.context("the film ended early")?,
        };
        sink.push(&frame).with_context(cannot_write)?;
        if let Some(soundtrack) = &mut soundtrack {
            sink.push_sound(&soundtrack.add_frame(sounds))
                .with_context(cannot_write)?;
        }
        progress(done + 1);
        if control.is_cancelled() {
            break;
        }
    }
    if let Some(soundtrack) = soundtrack {
        sink.push_sound(&soundtrack.finish())
            .with_context(cannot_write)?;
    }
    sink.finish().with_context(cannot_write)
}
