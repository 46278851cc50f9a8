//! Clips: frames painted from the board, and written as MP4, GIF or PNG, and their sound. No GPU, display or other program is needed.

mod aac;
#[cfg(not(browser))]
mod cabac;
mod clip;
mod cycle;
mod directing;
mod film;
mod fitting;
mod frames;
mod gif;
mod gif_palette;
mod h264;
mod listener;
mod mp4;
mod pacing;
mod priming;
#[cfg_attr(browser, path = "web_codecs.rs")]
mod rate;
mod recent;
mod sink;
mod sites;
#[cfg(test)]
mod sound_tests;
mod soundtrack;
#[cfg(test)]
mod studio_tests;
#[cfg(test)]
mod template_tests;
mod templates;
#[cfg(test)]
mod tests;
mod wav;
mod writing;
mod yuv;

use std::path::Path;

use anyhow::{bail, ensure};
pub use clip::{Clip, LiveFrame, Take};
pub use directing::direct;
pub use film::{Film, PreviewFrame, Style};
pub use fitting::{Limit, Resolution, export_within};
pub use listener::CueAt;
pub use pacing::{Pacing, Stretch};
pub use sites::Site;
pub use templates::{Brief, Hidden, Made, Played, Stage, Template};

use crate::{
    history::{Direction, Role},
    paint::{self, Viewport},
    platform::files,
    sim::named_values,
};

/// The longest side of a GIF or PNG.
pub const LONGEST_SIDE: u32 = 8192;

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

    /// For a clip that names no rate of its own.
    pub fn usual_fps(self) -> u32 {
        if self == Self::Gif { 20 } else { 30 }
    }

    pub fn can_be_held_to_size(self) -> bool {
        matches!(self, Self::Mp4 | Self::Gif)
    }

    pub fn can_hold_sound(self) -> bool {
        matches!(self, Self::Mp4 | Self::Wav)
    }

    /// The size at which frames are painted. H.264 needs even sides of 16 or more, so those are rounded up.
    pub fn viewport(self, wanted: Viewport) -> anyhow::Result<Viewport> {
        if self != Self::Mp4 {
            ensure!(
                wanted.width.max(wanted.height) <= LONGEST_SIDE,
                "the resolution {wanted} passes the limit of {LONGEST_SIDE} a side"
            );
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

/// A warning, if some letters of the titles and captions would be drawn as boxes.
pub fn missing_letters(direction: &Direction) -> Option<String> {
    const MOST_NAMED: usize = 6;
    let all = Role::ALL
        .iter()
        .flat_map(|&role| direction.words(role).values());
    let mut missing: Vec<char> = all
        .flat_map(|words| paint::missing_letters(&words.text))
        .collect();
    missing.extend(paint::missing_letters(&direction.sides.to_string()));
    missing.sort_unstable();
    missing.dedup();
    let name = |&letter: &char| format!("U+{:04X}", u32::from(letter));
    let names: Vec<String> = missing.iter().take(MOST_NAMED).map(name).collect();
    let more = if missing.len() > MOST_NAMED {
        " and more"
    } else {
        ""
    };
    (!names.is_empty()).then(|| {
        format!(
            "no font on this system has a glyph for {}{more}, so the text will show boxes there",
            names.join(", ")
        )
    })
}
