//! Rules that give the outcome of each picture of nine cells: MAP rules, Wolfram's, and the stand-ins for B0 on the plane.

use std::fmt;

use base64::{
    Engine, alphabet,
    engine::{GeneralPurpose, general_purpose::NO_PAD},
};

use super::{Arrangement, Counts, Form, Neighbourhood, Rule};
use crate::sim::BadValue;

/// A picture has a bit for each cell: bit 8 is the top left one, and bit 0 the bottom right.
const PICTURES: u16 = 512;
const ALL_NINE: u16 = PICTURES - 1;
const ITSELF: u16 = 1 << 4;
const BASE64: GeneralPurpose = GeneralPurpose::new(
    &alphabet::STANDARD,
    NO_PAD.with_decode_allow_trailing_bits(true),
);
/// The letters after `MAP`, for each neighbourhood.
const LENGTHS: [(Neighbourhood, usize); 3] = [
    (Neighbourhood::Moore, 86),
    (Neighbourhood::Hexagonal, 22),
    (Neighbourhood::VonNeumann, 6),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Spelling {
    Map(Neighbourhood),
    Wolfram(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Map {
    /// A bit for each picture, from the top bit of the first byte.
    outcomes: [u8; PICTURES as usize / 8],
    spelling: Spelling,
}

fn bit(bytes: &[u8], index: u16) -> bool {
    bytes[usize::from(index / 8)] << (index % 8) & 0x80 != 0
}

fn set_bit(bytes: &mut [u8], index: u16) {
    bytes[usize::from(index / 8)] |= 0x80 >> (index % 8);
}

/// The cells of a picture that a neighbourhood sees.
fn seen_by(neighbourhood: Neighbourhood) -> u16 {
    match neighbourhood {
        Neighbourhood::Moore => ALL_NINE,
        Neighbourhood::Hexagonal => 0b110_111_011,
        Neighbourhood::VonNeumann => 0b010_111_010,
    }
}

/// Those cells alone, as a number.
fn index_of(picture: u16, neighbourhood: Neighbourhood) -> u16 {
    let seen = (0..9)
        .rev()
        .filter(|cell| seen_by(neighbourhood) >> cell & 1 == 1);
    seen.fold(0, |index, cell| index << 1 | picture >> cell & 1)
}

impl Rule {
    /// Its counts are those at which any picture gives life. Sides are decided by all eight neighbours.
    fn of_outcomes(spelling: Spelling, lives: impl Fn(u16) -> bool) -> Self {
        let mut map = Map {
            outcomes: [0; _],
            spelling,
        };
        let mut rule = Self::BARREN;
        for picture in (0..PICTURES).filter(|&picture| lives(picture)) {
            set_bit(&mut map.outcomes, picture);
            let counts = if picture & ITSELF == 0 {
                &mut rule.birth
            } else {
                &mut rule.survival
            };
            counts.0 |= Counts::of(&[(picture & !ITSELF).count_ones() as u8]).0;
        }
        Self {
            form: Form::Map(map),
            ..rule
        }
    }

    /// Whether the middle cell of a picture lives in the next generation. It is not for a rule of a longer reach.
    pub(crate) fn lives_in(&self, picture: u16) -> bool {
        let (counts, exceptions) = match picture & ITSELF {
            0 => (self.birth, self.birth_exceptions),
            _ => (self.survival, self.survival_exceptions),
        };
        let neighbours = picture & !ITSELF & seen_by(self.neighbourhood);
        let is_like = |one: Arrangement| one.orientations().any(|turned| turned == neighbours);
        counts.contains(neighbours.count_ones() as u8)
            && match &self.form {
                Form::Map(map) => bit(&map.outcomes, picture),
                _ => !exceptions.members().any(is_like),
            }
    }

    /// Under B0, the endless background comes to life. Unless it then survives, it does so in every other generation.
    pub(crate) fn blinks(&self) -> bool {
        self.birth.contains(0) && !self.lives_in(ALL_NINE)
    }

    /// What a B0 rule does to a board that shows the cells which differ from the background, as Golly's does.
    pub(crate) fn against_background(&self, generation: u64) -> Self {
        Self::of_outcomes(Spelling::Map(Neighbourhood::Moore), |picture| {
            match self.blinks() {
                true if generation.is_multiple_of(2) => !self.lives_in(picture),
                true => self.lives_in(picture ^ ALL_NINE),
                false => !self.lives_in(picture ^ ALL_NINE),
            }
        })
    }

    /// Reads `W30`, or `MAP` and its letters, whose case matters. There is none if it is not meant as either.
    pub(super) fn spelled_as_map(text: &str) -> Option<Result<Self, BadValue>> {
        if let Some(number) = text
            .strip_prefix(['w', 'W'])
            .and_then(|number| number.parse().ok())
        {
            return Some(Self::of_wolfram(number));
        }
        let (name, letters) = text.split_at_checked(3)?;
        (name.eq_ignore_ascii_case("map") && letters.len() >= 6).then(|| {
            let mut readings = LENGTHS.into_iter();
            readings.find_map(|(neighbourhood, length)| Self::of_letters(letters, neighbourhood, length)).ok_or_else(|| {
                BadValue::expected("86, 22 or 6 letters of Base64 after MAP, and perhaps /STATES within the limit of 256")
            })
        })
    }

    /// As in Golly, each row is born of the one above it, and nothing dies.
    fn of_wolfram(number: u32) -> Result<Self, BadValue> {
        let number = u8::try_from(number)
            .ok()
            .filter(|number| number.is_multiple_of(2));
        let number =
            number.ok_or_else(|| BadValue::expected("an even number from 0 to 254 after W"))?;
        Ok(Self::of_outcomes(Spelling::Wolfram(number), |picture| {
            picture & ITSELF != 0 || number >> (picture >> 6) & 1 == 1
        }))
    }

    fn of_letters(text: &str, neighbourhood: Neighbourhood, length: usize) -> Option<Self> {
        let (letters, rest) = text.split_at_checked(length)?;
        let states: u16 = match rest.trim_start_matches('=') {
            "" => 2,
            rest => rest
                .strip_prefix('/')?
                .trim_start_matches(['C', 'c'])
                .parse()
                .ok()?,
        };
        let decay = u8::try_from(states.checked_sub(2)?)
            .ok()
            .filter(|&decay| decay <= Self::LONGEST_DECAY)?;
        let bytes = BASE64.decode(letters).ok()?;
        let lives = |picture| bit(&bytes, index_of(picture, neighbourhood));
        Some(Self {
            decay,
            ..Self::of_outcomes(Spelling::Map(neighbourhood), lives)
        })
    }
}

pub(super) fn spell(map: &Map, decay: u8, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let neighbourhood = match map.spelling {
        Spelling::Wolfram(number) if decay == 0 => return write!(f, "W{number}"),
        Spelling::Wolfram(_) => Neighbourhood::Moore,
        Spelling::Map(neighbourhood) => neighbourhood,
    };
    let mut bytes = vec![0; (2 << neighbourhood.size()) / 8];
    for picture in (0..PICTURES).filter(|&picture| bit(&map.outcomes, picture)) {
        set_bit(&mut bytes, index_of(picture, neighbourhood));
    }
    write!(f, "MAP{}", BASE64.encode(bytes))?;
    match u16::from(decay) {
        0 => Ok(()),
        decay => write!(f, "/{}", decay + 2),
    }
}
