//! The names and colours that a player has given the two sides.

use std::{fmt, str::FromStr};

use crate::{
    sim::{BadValue, Cell, serde_as_text},
    words::quoted,
};

pub const MAX_NAME_LETTERS: usize = 24;
/// About that of every theme's own blue and red.
pub(super) const USUAL_LUMINANCE: f64 = 0.33;
/// WCAG counts a change of so much as half a flash, and a red that has this share of its light as saturated.
const FLASHING_STEP: f64 = 0.1;
const SATURATED_RED: f64 = 0.8;
/// The flash limits are tested up to this luminance.
const BRIGHTEST: f64 = 0.53;
const DARKEST: f64 = 0.05;

/// In sRGB.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SideColour(pub [u8; 3]);

impl SideColour {
    fn light(self) -> [f64; 3] {
        self.0.map(|level| match f64::from(level) / 255.0 {
            low @ ..=0.04045 => low / 12.92,
            high => ((high + 0.055) / 1.055).powf(2.4),
        })
    }

    pub fn luminance(self) -> f64 {
        let [red, green, blue] = self.light();
        0.2126 * red + 0.7152 * green + 0.0722 * blue
    }

    fn is_saturated_red(self) -> bool {
        let [red, green, blue] = self.light();
        red > SATURATED_RED * (red + green + blue)
    }
}

impl FromStr for SideColour {
    type Err = BadValue;

    fn from_str(text: &str) -> Result<Self, BadValue> {
        let digits = text.trim().trim_start_matches('#').chars();
        let digits: Option<Vec<u8>> = digits
            .map(|digit| Some(digit.to_digit(16)? as u8))
            .collect();
        match digits.as_deref() {
            Some(&[red, green, blue]) => Ok(Self([red, green, blue].map(|digit| 17 * digit))),
            Some(long) if long.len() == 6 => {
                Ok(Self([0, 2, 4].map(|at| 16 * long[at] + long[at + 1])))
            }
            _ => Err(BadValue(format!(
                "{}: expected a colour such as #ffb000",
                quoted(text)
            ))),
        }
    }
}

/// What it leaves out is as usual.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Side {
    name: String,
    pub colour: Option<SideColour>,
}

impl Side {
    pub fn given_name(&self) -> &str {
        &self.name
    }

    /// It keeps what a name can hold.
    pub fn rename(&mut self, name: &str) {
        let letters = name
            .chars()
            .filter(|&letter| !letter.is_control() && !",=".contains(letter));
        self.name = letters.take(MAX_NAME_LETTERS).collect();
    }
}

impl FromStr for Side {
    type Err = BadValue;

    fn from_str(text: &str) -> Result<Self, BadValue> {
        let (name, colour) = match text.split_once('=') {
            Some((name, colour)) => (name.trim(), Some(colour.parse()?)),
            None => (text.trim(), None),
        };
        let mut side = Self {
            colour,
            ..Self::default()
        };
        side.rename(name);
        if side.name != name {
            return Err(BadValue(format!(
                "{}: expected a name of up to {MAX_NAME_LETTERS} letters, on one line",
                quoted(name)
            )));
        }
        Ok(side)
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)?;
        match self.colour {
            Some(SideColour([red, green, blue])) => write!(f, "=#{red:02x}{green:02x}{blue:02x}"),
            None => Ok(()),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sides {
    pub blue: Side,
    pub red: Side,
}

impl Sides {
    /// Any side but red is blue.
    pub fn name_of(&self, side: Cell) -> &str {
        let (given, usual) = match side {
            Cell::Red => (&self.red, "Red"),
            _ => (&self.blue, "Blue"),
        };
        Some(given.name.trim())
            .filter(|name| !name.is_empty())
            .unwrap_or(usual)
    }

    /// What stands for a side's name in a title or a caption.
    pub fn placeholder(side: Cell) -> &'static str {
        if side == Cell::Red { "{red}" } else { "{blue}" }
    }

    /// With the names in the place of what stands for them. A name is never read as one of those itself.
    pub fn named_in(&self, text: &str) -> String {
        let with_red =
            |part: &str| part.replace(Self::placeholder(Cell::Red), self.name_of(Cell::Red));
        let parts: Vec<String> = text
            .split(Self::placeholder(Cell::Blue))
            .map(with_red)
            .collect();
        parts.join(self.name_of(Cell::Blue))
    }

    /// Blue's, and then red's.
    pub fn colours(&self) -> [Option<SideColour>; 2] {
        [self.blue.colour, self.red.colour]
    }

    /// What the player should know of these colours.
    pub fn warning(&self) -> Option<String> {
        let [blue, red] = self
            .colours()
            .map(|colour| colour.map_or(USUAL_LUMINANCE, SideColour::luminance));
        let cause = if (blue - red).abs() >= FLASHING_STEP {
            "one side's colour is much brighter than the other's"
        } else if self
            .colours()
            .into_iter()
            .flatten()
            .any(SideColour::is_saturated_red)
        {
            "one side's colour is a pure red"
        } else if blue.max(red) > BRIGHTEST {
            "the sides' colours are very bright"
        } else if blue.min(red) < DARKEST {
            return Some("the sides' colours are too dark to be seen well".to_owned());
        } else {
            return None;
        };
        Some(format!(
            "{cause}, so a busy board may flash beyond the safe limits"
        ))
    }
}

impl FromStr for Sides {
    type Err = BadValue;

    fn from_str(text: &str) -> Result<Self, BadValue> {
        match text.split(',').collect::<Vec<_>>()[..] {
            [blue, red] => Ok(Self {
                blue: blue.parse()?,
                red: red.parse()?,
            }),
            _ => Err(BadValue::expected(
                "two sides, such as Cats=#ffb000,Dogs=#00c8ff",
            )),
        }
    }
}

impl fmt::Display for Sides {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.blue, self.red)
    }
}

serde_as_text!(Sides);
