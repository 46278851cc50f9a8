//! The happenings that have a sound of their own.

use crate::sim::{Action, Point, Revolution};

#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(dead_code, reason = "no mode yet has days, raids or charges")]
pub enum Cue {
    Strike(Revolution),
    /// A lasting revolution is put down.
    Place(Point),
    Drag(Point),
    Draw(Point),
    Stamp(Point),
    Clear,
    Rewind,
    Win,
    Loss,
    Tie,
    Dawn,
    Dusk,
    /// With the place where the raid will land.
    RaidWarning(Point),
    ChargeReturned,
    BoonTaken,
    /// One beat of a heart. Send it for as long as the danger lasts, up to three times a second.
    Danger,
    /// There is no charge left.
    Refused,
}

impl Cue {
    pub fn of(action: &Action) -> Option<Self> {
        Some(match action {
            Action::Strike(revolution) => Self::Strike(*revolution),
            Action::Place { revolution, .. } => Self::Place(revolution.centre()),
            Action::Drag { to, .. } => Self::Drag(*to),
            Action::Paint { path, .. } => Self::Draw(*path.last()?),
            Action::Fill { area, .. } => Self::Stamp(area.centre()),
            Action::Stamp { at, .. } => Self::Stamp(*at),
            Action::Clear => Self::Clear,
            Action::Set(_)
            | Action::Reseed(_)
            | Action::Revolutions(_)
            | Action::Remove { .. }
            | Action::Shift(_) => return None,
        })
    }

    pub(super) fn place(self) -> Option<Point> {
        match self {
            Self::Strike(revolution) => Some(revolution.centre()),
            Self::Place(at)
            | Self::Drag(at)
            | Self::Draw(at)
            | Self::Stamp(at)
            | Self::RaidWarning(at) => Some(at),
            _ => None,
        }
    }
}
