//! A colour, and the set of them that a look has.

use super::light::GAMMA;
use crate::history::Tint;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rgb(pub [u8; 3]);

impl Rgb {
    pub const WHITE: Self = Self([u8::MAX; 3]);

    pub(super) const fn hex(value: u32) -> Self {
        let [_, red, green, blue] = value.to_be_bytes();
        Self([red, green, blue])
    }

    /// The colour that lies `share` of the way to `other`.
    #[inline]
    pub fn towards(self, other: Self, share: f32) -> Self {
        let mixed = |channel: usize| {
            let from = f32::from(self.0[channel]);
            let to = f32::from(other.0[channel]);
            (from + (to - from) * share + 0.5) as u8
        };
        Self([mixed(0), mixed(1), mixed(2)])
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
    /// In the order of the fields.
    pub(super) fn from_hex(values: [u32; 8]) -> Self {
        let [backdrop, gap, dead, blue, red, accent, ink, panel] = values.map(Rgb::hex);
        Self {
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

    pub(super) fn of_tint(&self, tint: Tint) -> Rgb {
        match tint {
            Tint::Gold => self.accent,
            Tint::Blue => self.blue,
            Tint::Red => self.red,
            Tint::Plain => self.ink,
        }
    }

    /// A cell that is changing sides. It is mixed in linear light, since a dip on the way would be a flash.
    pub(super) fn between_sides(&self, redness: f32) -> Rgb {
        Rgb(std::array::from_fn(|channel| {
            let [blue, red] = [self.blue, self.red].map(|side| GAMMA.linear(side.0[channel]));
            GAMMA.srgb(blue + (red - blue) * redness)
        }))
    }

    /// A cell that is so much blue and so much red, each from 0 to 1.
    pub fn cell(&self, blue: f32, red: f32) -> Rgb {
        let life = blue + red;
        if life == 0.0 {
            self.dead
        } else {
            self.dead
                .towards(self.between_sides(red / life), life.min(1.0))
        }
    }
}
