//! Edges as text: in words, and as the suffix that Golly puts on a rule.

use std::{fmt, str::FromStr};

use super::{Edges, Seam};
use crate::sim::{BadValue, Size, limits, serde_as_text, whole_number};

const SIDEWAYS: &str = "-sideways";

impl Edges {
    /// The name of its kind.
    pub fn word(self) -> &'static str {
        match self {
            Self::Dead => "dead",
            Self::Wrap | Self::Shifted(..) => "wrap",
            Self::Infinite => "infinite",
            Self::Klein(_) | Self::ShiftedKlein(_) => "klein",
            Self::CrossSurface => "cross-surface",
            Self::Sphere => "sphere",
            Self::Tube(_) => "tube",
            Self::Strip(_) => "strip",
        }
    }

    /// A torus with a shift, which may be none.
    pub fn shifted(seam: Seam, shift: i32) -> Self {
        if shift == 0 {
            Self::Wrap
        } else {
            Self::Shifted(seam, shift)
        }
    }
}

impl fmt::Display for Edges {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sideways = if self.seam() == Some(Seam::LeftAndRight) {
            SIDEWAYS
        } else {
            ""
        };
        let shift = match self {
            Self::Shifted(_, shift) => format!("{shift:+}"),
            Self::ShiftedKlein(_) => "+1".to_owned(),
            _ => String::new(),
        };
        f.pad(&format!("{}{sideways}{shift}", self.word()))
    }
}

impl FromStr for Edges {
    type Err = BadValue;

    fn from_str(text: &str) -> Result<Self, BadValue> {
        let text = text.trim().to_lowercase();
        let read = |&kind: &Self| {
            let rest = text.strip_prefix(kind.word())?;
            let (shift, seam) = match rest.strip_prefix(SIDEWAYS) {
                Some(shift) => (shift, Seam::LeftAndRight),
                None => (rest, Seam::TopAndBottom),
            };
            match (kind, shift) {
                (_, "") if rest.is_empty() || kind.seam().is_some() && kind.word() != "wrap" => {
                    Some(kind.with_seam(seam))
                }
                (Self::Klein(_), "+1") => Some(Self::ShiftedKlein(seam)),
                (Self::Wrap, _) if shift.starts_with(['+', '-']) => {
                    Some(Self::shifted(seam, shift.parse().ok()?))
                }
                _ => None,
            }
        };
        Self::KINDS.iter().find_map(read).ok_or_else(|| {
            BadValue::expected("one of: dead, wrap, infinite, klein, cross-surface, sphere, tube, strip, or a shift such as wrap+5")
        })
    }
}

serde_as_text!(Edges);

/// The world that a rule's suffix names. An endless one is given a square size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BoundedGrid {
    pub size: Size,
    pub edges: Edges,
}

/// What a suffix says of two opposite edges, as in `30*+1`.
#[derive(Clone, Copy, Default)]
struct Side {
    /// It is 0 if they have no end.
    length: u32,
    is_twisted: bool,
    shift: i32,
}

fn unknown_grid() -> BadValue {
    BadValue::expected(
        "one of Golly's grids, such as :T30,20 :P30,20 :T30+5,20 :T0,20 :K30*,20 :C30,20 or :S30",
    )
}

impl Side {
    fn read(text: &str) -> Result<Self, BadValue> {
        let rest = text.trim_start_matches(|letter: char| letter.is_ascii_digit());
        if text.is_empty() {
            return Ok(Self::default());
        }
        if rest.len() == text.len() {
            return Err(unknown_grid());
        }
        let shift = match rest.strip_prefix('*').unwrap_or(rest) {
            "" => 0,
            shift if shift.starts_with(['+', '-']) => shift.parse().map_err(|_| unknown_grid())?,
            _ => return Err(unknown_grid()),
        };
        Ok(Self {
            length: whole_number(&text[..text.len() - rest.len()], 0..=limits::SIDE)?,
            is_twisted: rest.starts_with('*'),
            shift,
        })
    }

    fn is_plain(self) -> bool {
        !self.is_twisted && self.shift == 0
    }
}

impl BoundedGrid {
    /// `text` is in lower case, with no spaces. Both sides 0, or no size at all, is Golly's spelling of the infinite plane.
    pub fn read(text: &str) -> Result<Option<Self>, BadValue> {
        if ["", "t", "p", "k", "c", "s"].contains(&text) {
            return Ok(None);
        }
        let (kind, sides) = text.split_at_checked(1).ok_or_else(unknown_grid)?;
        let (width, height) = sides.split_once(',').unwrap_or((sides, ""));
        let width = Side::read(width)?;
        let height = match height {
            "" => Side {
                length: width.length,
                ..Side::default()
            },
            _ => Side::read(height)?,
        };
        let longer = width.length.max(height.length);
        let is_endless = width.length == 0 || height.length == 0;
        let (seam, own, other) = if width.is_plain() && width.length > 0 {
            (Seam::LeftAndRight, height, width)
        } else {
            (Seam::TopAndBottom, width, height)
        };
        let edges = match kind {
            _ if !other.is_plain() => return Err(unknown_grid()),
            "t" | "p" if own.is_plain() && longer == 0 => return Ok(None),
            "t" if own.is_plain() && is_endless => Edges::Tube(seam),
            "p" if own.is_plain() && is_endless => Edges::Strip(seam),
            _ if is_endless => return Err(unknown_grid()),
            "p" if own.is_plain() => Edges::Dead,
            "t" if !own.is_twisted => Edges::shifted(seam, own.shift % own.length as i32),
            "k" if own.shift % own.length as i32 != 0 && own.length.is_multiple_of(2) => {
                Edges::ShiftedKlein(seam)
            }
            "k" => Edges::Klein(seam),
            "c" if own.is_plain() => Edges::CrossSurface,
            "s" if own.is_plain() && width.length == height.length => Edges::Sphere,
            _ => return Err(unknown_grid()),
        };
        let length = |side: Side| if is_endless { longer } else { side.length };
        let size = Size {
            width: length(width),
            height: length(height),
        };
        Ok(Some(Self { size, edges }))
    }
}

impl fmt::Display for BoundedGrid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Size { width, height } = self.size;
        let seam = self.edges.seam().unwrap_or(Seam::TopAndBottom);
        let length = seam.length(self.size);
        let (kind, own) = match self.edges {
            Edges::Infinite => return f.write_str("P0,0"),
            Edges::Sphere => return write!(f, "S{width}"),
            Edges::Dead => ('P', length.to_string()),
            Edges::Wrap => ('T', length.to_string()),
            Edges::CrossSurface => ('C', length.to_string()),
            Edges::Shifted(_, shift) => ('T', format!("{length}{shift:+}")),
            Edges::Klein(_) => ('K', format!("{length}*")),
            Edges::ShiftedKlein(_) => ('K', format!("{length}*+1")),
            Edges::Tube(_) => ('T', "0".to_owned()),
            Edges::Strip(_) => ('P', "0".to_owned()),
        };
        match seam {
            Seam::TopAndBottom => write!(f, "{kind}{own},{height}"),
            Seam::LeftAndRight => write!(f, "{kind}{width},{own}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_and_suffixes_name_the_same_edges() {
        for (word, suffix) in [
            ("dead", "P6,4"),
            ("wrap", "T6,4"),
            ("wrap+5", "T6+5,4"),
            ("wrap-sideways-2", "T6,4-2"),
            ("klein", "K6*,4"),
            ("klein-sideways+1", "K6,4*+1"),
            ("cross-surface", "C6,4"),
            ("sphere", "S6"),
            ("tube", "T0,4"),
            ("strip-sideways", "P6,0"),
        ] {
            let grid = BoundedGrid::read(&suffix.to_lowercase()).unwrap().unwrap();
            assert_eq!(word.to_uppercase().parse(), Ok(grid.edges));
            assert_eq!([grid.edges.to_string(), grid.to_string()], [word, suffix]);
        }
        for word in [
            "",
            "wrap5",
            "wrap-sideways",
            "dead-sideways",
            "klein+2",
            "tube+1",
        ] {
            assert!(word.parse::<Edges>().is_err(), "{word}");
        }
    }
}
