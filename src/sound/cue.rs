//! The happenings that have a sound of their own.

use crate::sim::{Action, BuiltInGround, Cover, Fill, GroundName, Point, Revolution, Texture};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cue {
    Strike(Revolution),
    /// A lasting revolution is put down.
    Place(Point),
    Drag(Point),
    Draw(Point),
    /// Ground is laid.
    Lay(Point, Material),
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

/// What a ground sounds like as it is laid.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Material {
    Stone,
    Grit,
    Water,
    Glass,
    Earth,
}

impl Material {
    fn of(ground: GroundName) -> Self {
        match BuiltInGround::named(ground).map(|known| known.ground.texture) {
            Some(Texture::Bricks | Texture::Windows | Texture::Corridors) => Self::Stone,
            Some(Texture::Cord | Texture::Grains | Texture::Stars | Texture::Zigzags) => Self::Grit,
            Some(Texture::Arrows | Texture::Waves | Texture::Squares | Texture::Rings) => {
                Self::Water
            }
            Some(Texture::Frost | Texture::Lines) => Self::Glass,
            _ => Self::Earth,
        }
    }
}

/// Where the hand that drew it came to rest.
fn end_of(cover: &Cover) -> Option<Point> {
    match cover {
        Cover::Stroke { path, .. } => path.last().copied(),
        _ => Some(cover.bounds()?.centre()),
    }
}

impl Cue {
    pub fn of(action: &Action) -> Option<Self> {
        Some(match action {
            Action::Strike(revolution) => Self::Strike(*revolution),
            Action::Place { revolution, .. } => Self::Place(revolution.centre()),
            Action::Drag { to, .. } => Self::Drag(*to),
            Action::Patrol(patrol) => Self::Place(patrol.route.cell_after(0)),
            Action::Paint { cover, .. } => Self::Draw(end_of(cover)?),
            Action::Lay(lay) => Self::Lay(end_of(&lay.cover)?, Material::of(lay.ground)),
            Action::Fill { area, fill } => match fill {
                Fill::Recolour(_) | Fill::Swap => Self::Wash(area.centre()),
                Fill::Solid(_) | Fill::Soup(..) => Self::Stamp(area.centre()),
            },
            Action::Stamp { at, .. } => Self::Stamp(*at),
            Action::Clear => Self::Clear,
            Action::Set(_)
            | Action::Reseed(_)
            | Action::Define { .. }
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
            | Self::Lay(at, _)
            | Self::Stamp(at)
            | Self::Wash(at)
            | Self::RaidWarning(at) => Some(at),
            _ => None,
        }
    }
}
