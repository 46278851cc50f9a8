//! Birth and survival rules, in all their spellings.

use std::{fmt, str::FromStr};

use super::{BadValue, Edges, Size, limits, serde_as_text, whole_number};

/// A set of neighbour counts, from 0 to 8.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts(pub(super) u16);

impl Counts {
    pub(crate) const NONE: Self = Self(0);

    pub(crate) const fn of(counts: &[u8]) -> Self {
        match counts {
            [] => Self::NONE,
            [first, rest @ ..] => Self(1 << *first | Self::of(rest).0),
        }
    }

    pub(crate) const fn contains(self, count: u8) -> bool {
        self.0 >> count & 1 == 1
    }

    pub(crate) fn toggled(self, count: u8) -> Self {
        Self(self.0 ^ 1 << count)
    }

    /// The counts that are at most `most`.
    pub(crate) fn up_to(self, most: u8) -> Self {
        Self(self.0 & ((2 << most) - 1))
    }

    fn from_digits(digits: &str) -> Option<Self> {
        digits.chars().try_fold(Self::NONE, |counts, digit| {
            Some(Self(counts.0 | 1 << digit.to_digit(9)?))
        })
    }

    fn digits(self) -> String {
        (0..=8)
            .filter(|&count| self.contains(count))
            .map(|count| char::from(b'0' + count))
            .collect()
    }
}

impl FromStr for Counts {
    type Err = BadValue;

    fn from_str(text: &str) -> Result<Self, BadValue> {
        let text = text.trim();
        if text.eq_ignore_ascii_case("none") {
            return Ok(Self::NONE);
        }
        match Self::from_digits(text) {
            Some(counts) if !text.is_empty() => Ok(counts),
            _ => Err(BadValue::expected("digits from 0 to 8 such as 23, or none")),
        }
    }
}

impl fmt::Display for Counts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self == Self::NONE {
            f.write_str("none")
        } else {
            f.write_str(&self.digits())
        }
    }
}

/// Which cells count as neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Neighbourhood {
    /// All eight.
    Moore,
    /// The four that share a side.
    VonNeumann,
    /// All but the north-east and south-west ones, as in Golly.
    Hexagonal,
}

impl Neighbourhood {
    pub fn size(self) -> u8 {
        match self {
            Self::Moore => 8,
            Self::VonNeumann => 4,
            Self::Hexagonal => 6,
        }
    }
}

/// The neighbour counts at which a dead cell is born and a live one survives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rule {
    pub(crate) birth: Counts,
    pub(crate) survival: Counts,
    pub(crate) neighbourhood: Neighbourhood,
}

/// Well-known rules: a name, the rule, and what it does.
pub const NAMED_RULES: &[(&str, Rule, &str)] = &[
    ("Life", Rule::LIFE, "Conway's rule"),
    (
        "Article",
        Rule::ARTICLE,
        "Life that also survives four neighbours",
    ),
    (
        "HighLife",
        Rule::moore(&[3, 6], &[2, 3]),
        "Like Life, with a small replicator",
    ),
    (
        "Day & Night",
        Rule::moore(&[3, 6, 7, 8], &[3, 4, 6, 7, 8]),
        "Dead and live cells behave alike",
    ),
    (
        "Seeds",
        Rule::moore(&[2], &[]),
        "Nothing survives, and nearly everything explodes",
    ),
    (
        "Maze",
        Rule::moore(&[3], &[1, 2, 3, 4, 5]),
        "Grows corridors",
    ),
    (
        "Mazectric",
        Rule::moore(&[3], &[1, 2, 3, 4]),
        "Grows longer, straighter corridors",
    ),
    (
        "Coral",
        Rule::moore(&[3], &[4, 5, 6, 7, 8]),
        "Grows slowly into a reef",
    ),
    (
        "Life without Death",
        Rule::moore(&[3], &[0, 1, 2, 3, 4, 5, 6, 7, 8]),
        "Cells never die, and ladders shoot out",
    ),
    (
        "Replicator",
        Rule::moore(&[1, 3, 5, 7], &[1, 3, 5, 7]),
        "Every pattern copies itself",
    ),
    (
        "Diamoeba",
        Rule::moore(&[3, 5, 6, 7, 8], &[5, 6, 7, 8]),
        "Diamonds with restless edges",
    ),
    (
        "2x2",
        Rule::moore(&[3, 6], &[1, 2, 5]),
        "Patterns made of blocks stay made of blocks",
    ),
    (
        "Morley",
        Rule::moore(&[3, 6, 8], &[2, 4, 5]),
        "Rich in slow spaceships",
    ),
    (
        "Anneal",
        Rule::moore(&[4, 6, 7, 8], &[3, 5, 6, 7, 8]),
        "Regions smooth their borders",
    ),
    (
        "34 Life",
        Rule::moore(&[3, 4], &[3, 4]),
        "Many small oscillators; large patterns explode",
    ),
];

impl Rule {
    pub(crate) const LIFE: Self = Self::moore(&[3], &[2, 3]);
    pub(crate) const ARTICLE: Self = Self::moore(&[3], &[2, 3, 4]);

    const fn moore(birth: &[u8], survival: &[u8]) -> Self {
        Self {
            birth: Counts::of(birth),
            survival: Counts::of(survival),
            neighbourhood: Neighbourhood::Moore,
        }
    }

    fn named(text: &str) -> Option<Self> {
        let letters = |text: &str| {
            text.to_lowercase()
                .replace('&', "and")
                .replace(|c: char| !c.is_alphanumeric(), "")
        };
        let name = letters(text);
        if ["conway", "conwayslife", "immigration"].contains(&name.as_str()) {
            return Some(Self::LIFE);
        }
        NAMED_RULES
            .iter()
            .find(|(known, ..)| letters(known) == name)
            .map(|&(_, rule, _)| rule)
    }

    /// `text` is in lower case, with no spaces.
    fn spelled(text: &str) -> Option<Self> {
        let (text, neighbourhood) = match (text.strip_suffix('v'), text.strip_suffix('h')) {
            (Some(rest), _) => (rest, Neighbourhood::VonNeumann),
            (_, Some(rest)) => (rest, Neighbourhood::Hexagonal),
            _ => (text, Neighbourhood::Moore),
        };
        let (first, second) = match text.split_once(['/', '_']) {
            Some(halves) => halves,
            None if text.starts_with(['b', 's']) => {
                text.split_at(text[1..].find(['b', 's']).map_or(text.len(), |at| at + 1))
            }
            None => return None,
        };
        let (birth, survival) = if first.starts_with('b') || second.starts_with('s') {
            (first, second)
        } else {
            (second, first)
        };
        let counts = |text: &str, letter| {
            Counts::from_digits(text.strip_prefix(letter).unwrap_or(text))
                .filter(|&counts| counts == counts.up_to(neighbourhood.size()))
        };
        Some(Self {
            birth: counts(birth, 'b')?,
            survival: counts(survival, 's')?,
            neighbourhood,
        })
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let suffix = match self.neighbourhood {
            Neighbourhood::Moore => "",
            Neighbourhood::VonNeumann => "V",
            Neighbourhood::Hexagonal => "H",
        };
        write!(
            f,
            "B{}/S{}{suffix}",
            self.birth.digits(),
            self.survival.digits()
        )
    }
}

/// The finite world that a rule's suffix names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BoundedGrid {
    pub size: Size,
    pub edges: Edges,
}

/// A rule as files spell it, which may also name a finite grid: `B3/S23:T30,20`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RuleSpec {
    pub(crate) rule: Rule,
    pub(crate) grid: Option<BoundedGrid>,
}

impl From<Rule> for RuleSpec {
    fn from(rule: Rule) -> Self {
        Self { rule, grid: None }
    }
}

/// `text` is in lower case, with no spaces. Both sides 0 is Golly's spelling of the infinite plane.
fn parse_grid(text: &str) -> Result<Option<BoundedGrid>, BadValue> {
    let unsupported = || {
        BadValue::expected(
            "a grid such as :T30,20 (a torus) or :P30,20 (dead edges), finite both ways",
        )
    };
    let (edges, sides) = match text.split_at_checked(1) {
        Some(("t", sides)) => (Edges::Wrap, sides),
        Some(("p", sides)) => (Edges::Dead, sides),
        _ => return Err(unsupported()),
    };
    let (width, height) = sides.split_once(',').unwrap_or((sides, sides));
    let side = |text: &str| {
        if !text.bytes().all(|byte| byte.is_ascii_digit()) {
            return Err(unsupported());
        }
        whole_number(text, 0..=limits::SIDE)
    };
    match (side(width)?, side(height)?) {
        (0, 0) => Ok(None),
        (0, _) | (_, 0) => Err(unsupported()),
        (width, height) => Ok(Some(BoundedGrid {
            size: Size { width, height },
            edges,
        })),
    }
}

impl FromStr for RuleSpec {
    type Err = BadValue;

    fn from_str(text: &str) -> Result<Self, BadValue> {
        let text: String = text.to_lowercase().split_whitespace().collect();
        let (rule, suffix) = match text.split_once(':') {
            Some((rule, suffix)) => (rule, Some(suffix)),
            None => (text.as_str(), None),
        };
        // History and Super rules only add marks to the cells of a two-state rule.
        let unmarked = rule.strip_suffix("history").or(rule.strip_suffix("super"));
        let rule = unmarked.unwrap_or(rule);
        let rule = Rule::spelled(rule)
            .or_else(|| Rule::named(rule))
            .ok_or_else(|| {
                BadValue::expected("a two-state rule such as B3/S23, 23/3, B2/S34H or HighLife")
            })?;
        let grid = match suffix {
            Some(suffix) => parse_grid(suffix)?,
            None => None,
        };
        Ok(Self { rule, grid })
    }
}

impl fmt::Display for RuleSpec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.rule.fmt(f)?;
        let Some(BoundedGrid { size, edges }) = self.grid else {
            return Ok(());
        };
        let shape = if edges == Edges::Wrap { 'T' } else { 'P' };
        write!(f, ":{shape}{},{}", size.width, size.height)
    }
}

serde_as_text!(Counts, RuleSpec);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_gives_the_same_rule() {
        for (spellings, expected) in [
            (
                &[
                    "B3/S23",
                    "23/3",
                    "S23/B3",
                    "b3s23",
                    "s23b3",
                    "Life",
                    " b3 / s23 ",
                    "B3_S23",
                    "LifeHistory",
                    "LifeSuper",
                    "B3/S23History",
                    "B3/S23:T0,0",
                ][..],
                "B3/S23",
            ),
            (&["B234", "B234/S", "/234"], "B234/S"),
            (&["day and night", "Day & Night"], "B3678/S34678"),
            (&["B2/S34H", "34/2h"], "B2/S34H"),
            (&["b13/s012v"], "B13/S012V"),
            (&["Life:t30,20"], "B3/S23:T30,20"),
            (&["23/3:P7"], "B3/S23:P7,7"),
        ] {
            for spelling in spellings {
                assert_eq!(
                    spelling
                        .parse::<RuleSpec>()
                        .map(|rule| rule.to_string())
                        .as_deref(),
                    Ok(expected),
                    "{spelling}"
                );
            }
        }
    }

    #[test]
    fn what_cannot_be_run_is_refused() {
        for text in [
            "",
            "23",
            "B9/S",
            "345/3/6",
            "B2-a/S12",
            "WireWorld",
            "B5/S2V",
            "B7/SH",
            "B3/B3",
            "é",
            "bé",
            "B3/S23:K30,20",
            "B3/S23:T0,68",
            "B3/S23:T30+1,20",
            "B3/S23:",
            "B3/S23:T",
            "B3/S23:T99999,2",
            "R5,C0,M1,S34..58,B34..45,NM",
        ] {
            assert!(text.parse::<RuleSpec>().is_err(), "{text}");
        }
    }
}
