//! The colours of each look.

use super::{Colours, Look, Palette, Rgb, Theme, theme::Lighting};

impl Palette {
    /// As the flat theme has them.
    pub fn colours(self) -> Colours {
        self.applied_to(Theme::Flat)
    }

    fn applied_to(self, theme: Theme) -> Colours {
        match self {
            Self::Night => theme.colours(),
            Self::ColourBlind => Colours {
                blue: Rgb::hex(0x50aeff),
                red: Rgb::hex(0xe69500),
                accent: Rgb::WHITE,
                ..theme.colours()
            },
            Self::Paper => Colours::from_hex([
                0xdedbd3, 0xefece4, 0xfaf8f2, 0x1c68cf, 0xc44850, 0x8a5a00, 0x22252c, 0xf1efe9,
            ]),
        }
    }
}

impl Look {
    /// For exact work, and for pictures too small to hold any light.
    pub fn flat() -> Self {
        Self {
            theme: Theme::Flat,
            ..Self::default()
        }
    }

    pub fn colours(&self) -> Colours {
        let usual = self.palette.applied_to(self.theme);
        let [blue, red] = self.side_colours.map(|own| own.map(|own| Rgb(own.0)));
        Colours {
            blue: blue.unwrap_or(usual.blue),
            red: red.unwrap_or(usual.red),
            ..usual
        }
    }

    pub fn is_light(&self) -> bool {
        self.palette == Palette::Paper
    }

    pub fn is_flat(&self) -> bool {
        self.lighting().is_none()
    }

    pub(super) fn lighting(&self) -> Option<Lighting> {
        if self.is_light() {
            None
        } else {
            self.theme.lighting()
        }
    }

    pub fn has_moving_effects(&self) -> bool {
        !(self.is_flat() || self.reduced_motion || self.calm)
    }
}
