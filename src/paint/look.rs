//! Colours and the other choices of appearance.

use serde::{Deserialize, Serialize};

use crate::sim::named_values;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rgb(pub [u8; 3]);

impl Rgb {
    const fn hex(value: u32) -> Self {
        let [_, red, green, blue] = value.to_be_bytes();
        Self([red, green, blue])
    }

    /// The colour that lies `share` of the way to `other`.
    pub fn towards(self, other: Self, share: f32) -> Self {
        Self(std::array::from_fn(|channel| {
            let from = f32::from(self.0[channel]);
            let to = f32::from(other.0[channel]);
            (from + (to - from) * share + 0.5) as u8
        }))
    }

    pub fn opaque(self) -> [u8; 4] {
        let [red, green, blue] = self.0;
        [red, green, blue, u8::MAX]
    }

    pub fn of_pixel([red, green, blue, _]: [u8; 4]) -> Self {
        Self([red, green, blue])
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colours {
    /// Beyond the edge of the world.
    pub backdrop: Rgb,
    pub gap: Rgb,
    pub dead: Rgb,
    pub blue: Rgb,
    pub red: Rgb,
    /// Revolutions, and whatever else asks for attention.
    pub accent: Rgb,
    pub ink: Rgb,
    pub panel: Rgb,
}

impl Colours {
    /// A cell that is so much blue and so much red, each from 0 to 1.
    pub fn cell(&self, blue: f32, red: f32) -> Rgb {
        let life = blue + red;
        if life == 0.0 {
            self.dead
        } else {
            self.dead
                .towards(self.blue.towards(self.red, red / life), life.min(1.0))
        }
    }
}

named_values! {
    #[derive(Default)]
    pub enum Palette {
        #[default]
        Night = "night",
        /// Blue and orange, which all common kinds of colour blindness tell apart.
        ColourBlind = "colour-blind",
        Paper = "paper",
    }
}

impl Palette {
    /// In each palette the two sides are about equally bright, so that a change of sides is not a flash.
    pub fn colours(self) -> Colours {
        let [backdrop, gap, dead, blue, red, accent, ink, panel] = match self {
            Self::Night => [
                0x07090f, 0x0c101a, 0x121826, 0x4aa8ff, 0xff6473, 0xffd166, 0xe6ebf5, 0x11151f,
            ],
            Self::ColourBlind => [
                0x07090f, 0x0c101a, 0x121826, 0x50aeff, 0xe69500, 0xffffff, 0xe6ebf5, 0x11151f,
            ],
            Self::Paper => [
                0xdedbd3, 0xefece4, 0xfaf8f2, 0x1c68cf, 0xc44850, 0x8a5a00, 0x22252c, 0xf1efe9,
            ],
        }
        .map(Rgb::hex);
        Colours {
            backdrop,
            gap,
            dead,
            blue,
            red,
            accent,
            ink,
            panel,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::Args)]
#[serde(default)]
#[command(next_help_heading = "Look")]
pub struct Look {
    /// The colours
    #[arg(long, default_value_t, value_name = "night|colour-blind|paper")]
    pub palette: Palette,
    /// Dead cells glow for a while
    #[arg(long)]
    pub trails: bool,
    /// Red cells are round and blue ones square
    #[arg(long)]
    pub shapes: bool,
    /// Cells change so slowly that no rule can make them flash
    #[arg(long)]
    pub calm: bool,
    /// Do not dim a restless board, even though it may then flash
    #[arg(long, conflicts_with = "calm")]
    pub flicker: bool,
}

impl Look {
    pub fn colours(&self) -> Colours {
        self.palette.colours()
    }
}
