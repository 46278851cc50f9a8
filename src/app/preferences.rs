//! What the player has chosen, and is remembered.

use std::{fmt, ops::RangeInclusive, path::PathBuf, str::FromStr};

use bevy::prelude::Resource;
use serde::{Deserialize, Serialize};

use crate::{
    history::{DEFAULT_BUDGET, MaxSize},
    paint::{Layer, Look, Viewport},
    sim::{BadValue, named_values, serde_as_text},
    sound::{Mix, SoundSet, Volume},
    video::{Container, Style},
};

const ZOOMS: RangeInclusive<f32> = 0.75..=3.0;

/// Missing keys take their defaults, so an older file always opens.
#[derive(Resource, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    pub window_size: [u32; 2],
    /// The overlay's scale.
    zoom: f32,
    /// The memory for keyframes.
    history_mib: u16,
    /// The first run's prompts that have been followed or skipped.
    pub lessons_done: Vec<Lesson>,
    pub look: Look,
    pub sound: SoundOptions,
    pub clips: ClipOptions,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            window_size: [1240, 760],
            zoom: 1.0,
            history_mib: (DEFAULT_BUDGET >> 20) as u16,
            lessons_done: Vec::new(),
            look: Look::default(),
            sound: SoundOptions::default(),
            clips: ClipOptions::default(),
        }
    }
}

impl Preferences {
    pub fn history_budget(&self) -> usize {
        usize::from(self.history_mib).saturating_mul(1 << 20)
    }

    pub fn zoom(&self) -> f32 {
        // Unlike `clamp`, this also mends a file that says `nan`.
        self.zoom.max(*ZOOMS.start()).min(*ZOOMS.end())
    }

    pub fn set_zoom(&mut self, zoom: f32) {
        self.zoom = ((zoom * 20.0).round() / 20.0).clamp(*ZOOMS.start(), *ZOOMS.end());
    }

    /// Takes the choices of a backup, but not those that suit only the machine on which it was made.
    pub fn take_over(&mut self, restored: Self) {
        self.look = restored.look;
        self.sound = restored.sound;
        self.clips = ClipOptions {
            folder: self.clips.folder.take(),
            ..restored.clips
        };
        for lesson in restored.lessons_done {
            self.finish(lesson);
        }
    }

    pub fn finish(&mut self, lesson: Lesson) {
        if !self.lessons_done.contains(&lesson) {
            self.lessons_done.push(lesson);
        }
    }

    /// A clip keeps the player's balance of music and effects, at the loudness that videos have.
    pub fn clip_mix(&self, container: Container) -> Option<Mix> {
        let mix = self.sound.mix().turned_up();
        mix.filter(|_| container.can_hold_sound())
    }

    pub fn clip_style(&self, container: Container) -> Style {
        Style {
            viewport: container
                .viewport(self.clips.resolution.0)
                .unwrap_or(Resolution::FULL_HD.0),
            fps: container.usual_fps(),
            look: self.look,
            layers: self.clips.layers.clone(),
        }
    }
}

named_values! {
    /// Only the first is still taught. With all of them done, the story is not offered either.
    pub enum Lesson {
        MoveRevolution = "move-revolution",
        LowerPolarization = "lower-polarization",
        WatchSides = "watch-sides",
        OpenGallery = "open-gallery",
    }
}

/// The size of a clip's frames. It is stored by its name, where it has one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Resolution(pub Viewport);

impl Resolution {
    pub const HD: Self = Self::of(1280, 720);
    const FULL_HD: Self = Self::of(1920, 1080);
    const NAMED: [(&str, Self); 5] = [
        ("720p", Self::HD),
        ("1080p", Self::FULL_HD),
        ("4K", Self::of(3840, 2160)),
        ("square", Self::of(1080, 1080)),
        ("vertical", Self::of(1080, 1920)),
    ];

    const fn of(width: u32, height: u32) -> Self {
        Self(Viewport { width, height })
    }
}

impl FromStr for Resolution {
    type Err = BadValue;

    fn from_str(text: &str) -> Result<Self, BadValue> {
        match Self::NAMED
            .iter()
            .find(|(name, _)| name.eq_ignore_ascii_case(text.trim()))
        {
            Some(&(_, named)) => Ok(named),
            None => text.parse().map(Self),
        }
    }
}

impl fmt::Display for Resolution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match Self::NAMED.iter().find(|(_, named)| named == self) {
            Some((name, _)) => f.write_str(name),
            None => self.0.fmt(f),
        }
    }
}

serde_as_text!(Resolution);

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct SoundOptions {
    pub muted: bool,
    pub set: SoundSet,
    pub music: Volume,
    pub effects: Volume,
}

impl Default for SoundOptions {
    /// Quiet, since nobody has asked for sound yet.
    fn default() -> Self {
        Self {
            muted: false,
            set: Mix::default().set,
            music: 50.into(),
            effects: 50.into(),
        }
    }
}

impl SoundOptions {
    pub fn mix(self) -> Mix {
        let unless_muted = |volume| if self.muted { Volume::OFF } else { volume };
        Mix {
            set: self.set,
            music: unless_muted(self.music),
            effects: unless_muted(self.effects),
        }
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ClipOptions {
    pub container: Container,
    pub resolution: Resolution,
    pub max_size: Option<MaxSize>,
    pub layers: Vec<Layer>,
    pub folder: Option<PathBuf>,
}

impl Default for ClipOptions {
    fn default() -> Self {
        Self {
            container: Container::Mp4,
            resolution: Resolution::FULL_HD,
            max_size: None,
            layers: vec![Layer::Rings, Layer::Pointer, Layer::Captions],
            folder: None,
        }
    }
}
