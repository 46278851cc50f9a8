//! Larger than Life: rules under which a cell counts all who live within some range of it.

use std::fmt;

use super::{Counts, Form, Neighbourhood, Rule};
use crate::sim::{BadValue, limits, named_values, whole_number};

named_values! {
    /// The cells that are in range.
    pub enum Outline {
        Square = "square",
        Diamond = "diamond",
        Round = "round",
    }
}

/// The counts from one to another, with both.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Band {
    pub least: u32,
    pub most: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reach {
    pub range: u16,
    pub outline: Outline,
    /// Whether a living cell is among those that it counts.
    pub counts_itself: bool,
    pub survival: Band,
    pub birth: Band,
}

impl Outline {
    fn letter(self) -> char {
        match self {
            Self::Square => 'M',
            Self::Diamond => 'N',
            Self::Round => 'C',
        }
    }
}

impl Band {
    const fn only(count: u32) -> Self {
        Self {
            least: count,
            most: count,
        }
    }

    pub fn contains(self, count: u32) -> bool {
        (self.least..=self.most).contains(&count)
    }

    fn raised(self, by: u32) -> Self {
        Self {
            least: self.least + by,
            most: self.most + by,
        }
    }

    /// The longest unbroken run of these counts.
    fn among(counts: Counts) -> Option<Self> {
        let run_from = |least: u8| {
            let most = (least..=8)
                .take_while(|&count| counts.contains(count))
                .last()?;
            Some(Self {
                least: least.into(),
                most: most.into(),
            })
        };
        (0..=8)
            .rev()
            .filter_map(run_from)
            .max_by_key(|band| band.most - band.least)
    }

    fn counts(self) -> Counts {
        let counts: Vec<u8> = (0..=8)
            .filter(|&count| self.contains(count.into()))
            .collect();
        Counts::of(&counts)
    }

    /// The same shares of another number of cells. A count stands for all that rounds to it, and only 0 gives 0.
    fn scaled(self, from: u32, to: u32) -> Self {
        let scale = |edge: f64| edge * f64::from(to) / f64::from(from);
        let least = (scale(f64::from(self.least) - 0.5).ceil() as u32).clamp(self.least.min(1), to);
        let most = (scale(f64::from(self.most) + 0.5).floor() as u32).clamp(least, to);
        Self { least, most }
    }

    /// As `34..58`, `34-58` or `34`.
    fn read(text: &str, size: u32) -> Result<Self, BadValue> {
        let (least, most) = text
            .split_once("..")
            .or(text.split_once('-'))
            .unwrap_or((text, text));
        let least = whole_number(least, 0..=size)?;
        Ok(Self {
            least,
            most: whole_number(most, least..=size)?,
        })
    }
}

impl fmt::Display for Band {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}..{}", self.least, self.most)
    }
}

impl Reach {
    /// How far to each side it counts, in the row that lies so far below the cell.
    pub fn half_width(self, down: i64) -> i64 {
        let range = i64::from(self.range);
        match self.outline {
            Outline::Square => range,
            Outline::Diamond => range - down.abs(),
            // All that is nearer than the range and a half.
            Outline::Round => (range * range + range - down * down).isqrt(),
        }
    }

    /// How many cells are in range, with the cell itself.
    pub fn size(self) -> u32 {
        let range = i64::from(self.range);
        (-range..=range)
            .map(|down| 2 * self.half_width(down) as u32 + 1)
            .sum()
    }

    /// The band of survival, for a count that takes in the cell itself.
    pub fn survival_with_itself(self) -> Band {
        self.survival.raised(u32::from(!self.counts_itself))
    }

    /// The same shares of another range or outline.
    pub fn scaled(self, range: u16, outline: Outline) -> Self {
        let mut scaled = Self {
            range,
            outline,
            counts_itself: true,
            ..self
        };
        scaled.survival = self
            .survival_with_itself()
            .scaled(self.size(), scaled.size());
        scaled.birth = self.birth.scaled(self.size(), scaled.size());
        scaled
    }
}

impl Rule {
    pub(crate) fn of_reach(reach: Reach, decay: u8) -> Self {
        // Others ask these counts only whether there are births at all, even ones, and ones from nothing.
        let birth = if reach.birth.least == 0 {
            &[0, 2][..]
        } else {
            &[2]
        };
        Self {
            form: Form::Reach(reach),
            decay,
            ..Self::moore(birth, &[])
        }
    }

    pub(crate) fn reach(&self) -> Option<Reach> {
        match self.form {
            Form::Reach(reach) => Some(reach),
            Form::Counted | Form::Map(_) => None,
        }
    }

    /// How far away a cell can have a neighbour.
    pub(crate) fn range(&self) -> u16 {
        self.reach().map_or(1, |reach| reach.range)
    }

    /// Of a rule with gaps in its counts, the longest runs are taken.
    fn nearest_reach(&self) -> Reach {
        let is_diamond = self.neighbourhood == Neighbourhood::VonNeumann;
        // No dead cell counts all of its cells, and no living one counts none.
        let never_born = Band::only(if is_diamond { 5 } else { 9 });
        self.reach().unwrap_or_else(|| Reach {
            range: 1,
            outline: if is_diamond {
                Outline::Diamond
            } else {
                Outline::Square
            },
            counts_itself: true,
            survival: Band::among(self.survival).map_or(Band::only(0), |band| band.raised(1)),
            birth: Band::among(self.birth).unwrap_or(never_born),
        })
    }

    /// The rule that asks for the same shares of life in another range.
    pub(crate) fn with_range(self, range: u16) -> Self {
        if range == self.range() {
            return self;
        }
        let own = self.nearest_reach();
        let scaled = own.scaled(range, own.outline);
        if range > 1 {
            return Self::of_reach(scaled, self.decay);
        }
        let neighbourhood = match scaled.outline {
            Outline::Diamond => Neighbourhood::VonNeumann,
            Outline::Square | Outline::Round => Neighbourhood::Moore,
        };
        let Band { least, most } = scaled.survival;
        let survival = Band {
            least: least.saturating_sub(1),
            most: most.saturating_sub(1),
        };
        Self {
            birth: scaled.birth.counts().up_to(neighbourhood.size()),
            survival: if most == 0 {
                Counts::NONE
            } else {
                survival.counts()
            },
            neighbourhood,
            decay: self.decay,
            ..Self::LIFE
        }
    }

    /// Reads Golly's spelling, in which `C`, `M` and `N` may be left out, or Kellie Evans's five numbers.
    /// `text` is in lower case, with no spaces. There is none if it is not meant as such a rule.
    pub(super) fn spelled_with_range(text: &str) -> Option<Result<Self, BadValue>> {
        let is_number = |part: &str| part.parse::<u32>().is_ok();
        match text.splitn(8, ',').collect::<Vec<_>>()[..] {
            [range, b0, b1, s0, s1] if is_number(range) => Some(Self::of_parts(
                range,
                &["m1", &format!("s{s0}..{s1}"), &format!("b{b0}..{b1}")],
            )),
            [first, ref parts @ ..] if !parts.is_empty() => {
                let range = first.strip_prefix('r').filter(|range| is_number(range))?;
                Some(Self::of_parts(range, parts))
            }
            _ => None,
        }
    }

    fn of_parts(range: &str, parts: &[&str]) -> Result<Self, BadValue> {
        let unknown =
            || BadValue::expected("one band each of S and B, as in R5,C0,M1,S34..58,B34..45,NM");
        let within = |letter: char| move |why: BadValue| BadValue(format!("its {letter}: {why}"));
        let part = |letter: char| parts.iter().find_map(|part| part.strip_prefix(letter));
        if "cmsbn".chars().filter_map(part).count() != parts.len() {
            return Err(unknown());
        }
        let letter = part('n').unwrap_or("m").to_uppercase();
        let outline = Outline::ALL
            .iter()
            .find(|outline| letter == outline.letter().to_string());
        let mut reach = Reach {
            range: whole_number(range, 1..=limits::RANGE).map_err(within('R'))?,
            outline: *outline
                .ok_or_else(|| BadValue::expected("NM, NN or NC for its neighbourhood"))?,
            counts_itself: whole_number(part('m').unwrap_or("0"), 0..=1).map_err(within('M'))? == 1,
            survival: Band::only(0),
            birth: Band::only(0),
        };
        reach.survival =
            Band::read(part('s').ok_or_else(unknown)?, reach.size()).map_err(within('S'))?;
        reach.birth =
            Band::read(part('b').ok_or_else(unknown)?, reach.size()).map_err(within('B'))?;
        let most_states = u16::from(Self::LONGEST_DECAY) + 2;
        let states =
            whole_number(part('c').unwrap_or("0"), 0..=most_states).map_err(within('C'))?;
        Ok(Self::of_reach(reach, states.saturating_sub(2) as u8))
    }
}

pub(super) fn spell(reach: Reach, decay: u8, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let Reach {
        range,
        outline,
        counts_itself,
        survival,
        birth,
    } = reach;
    let states = if decay == 0 { 0 } else { u16::from(decay) + 2 };
    write!(
        f,
        "R{range},C{states},M{},S{survival},B{birth},N{}",
        u8::from(counts_itself),
        outline.letter()
    )
}
