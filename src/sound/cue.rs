//! The happenings that have a sound of their own.

use crate::sim::{Action, Fill, Point, Revolution};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cue {
    Strike(Revolution),
    /// A lasting revolution is put down.
    Place(Point),
    Drag(Point),
    Draw(Point),
    Stamp(Point),
    /// Live cells are given another side, as by the wave at dusk.
    Wash(Point),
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
            Action::Fill { area, fill } => match fill {
                Fill::Recolour(_) | Fill::Swap => Self::Wash(area.centre()),
                Fill::Solid(_) | Fill::Soup(..) => Self::Stamp(area.centre()),
            },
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
            | Self::Wash(at)
            | Self::RaidWarning(at) => Some(at),
            _ => None,
        }
    }
}
