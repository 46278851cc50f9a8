//! What lies beyond the edges of a world.

mod spelling;

pub use spelling::BoundedGrid;

use super::{Point, Rect, Size, limits};

/// Two opposite edges.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Seam {
    TopAndBottom,
    LeftAndRight,
}

impl Seam {
    /// Swaps across and down if need be, so that these edges can be thought of as the top and the bottom.
    fn upright(self, point: Point) -> Point {
        match self {
            Self::TopAndBottom => point,
            Self::LeftAndRight => Point::new(point.y, point.x),
        }
    }

    /// The length of each of the two edges.
    pub fn length(self, size: Size) -> u32 {
        match self {
            Self::TopAndBottom => size.width,
            Self::LeftAndRight => size.height,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Edges {
    /// Cells that never live.
    Dead,
    /// The opposite edge: the world is a torus.
    Wrap,
    /// More world, without end.
    Infinite,
    /// A torus on which whatever leaves by the bottom, or the right, comes back so many cells further along.
    Shifted(Seam, i32),
    /// A torus with one seam twisted.
    Klein(Seam),
    /// The same, with a shift of one cell in the twist.
    ShiftedKlein(Seam),
    /// Both seams are twisted.
    CrossSurface,
    /// The top is joined to the left, and the bottom to the right.
    Sphere,
    /// These two edges are joined, and there are no others.
    Tube(Seam),
    /// These two edges are dead, and there are no others.
    Strip(Seam),
}

impl Edges {
    /// One of each kind.
    pub const KINDS: &[Self] = &[
        Self::Dead,
        Self::Wrap,
        Self::Infinite,
        Self::Shifted(Seam::TopAndBottom, 1),
        Self::Klein(Seam::TopAndBottom),
        Self::CrossSurface,
        Self::Sphere,
        Self::Tube(Seam::TopAndBottom),
        Self::Strip(Seam::TopAndBottom),
    ];

    pub fn is_finite(self) -> bool {
        !matches!(self, Self::Infinite | Self::Tube(_) | Self::Strip(_))
    }

    /// Whether cells can cross from one edge to another.
    pub fn are_joined(self) -> bool {
        !matches!(self, Self::Dead | Self::Infinite | Self::Strip(_))
    }

    /// The edges that are treated apart from the other two.
    pub fn seam(self) -> Option<Seam> {
        match self {
            Self::Shifted(seam, _)
            | Self::Klein(seam)
            | Self::ShiftedKlein(seam)
            | Self::Tube(seam)
            | Self::Strip(seam) => Some(seam),
            _ => None,
        }
    }

    pub fn with_seam(self, seam: Seam) -> Self {
        match self {
            Self::Shifted(_, shift) => Self::Shifted(seam, shift),
            Self::Klein(_) => Self::Klein(seam),
            Self::ShiftedKlein(_) => Self::ShiftedKlein(seam),
            Self::Tube(_) => Self::Tube(seam),
            Self::Strip(_) => Self::Strip(seam),
            other => other,
        }
    }

    /// All the cells that there are, unless that is the whole plane.
    pub(super) fn region(self, size: Size) -> Option<Rect> {
        let world = size.rect();
        match self {
            Self::Infinite => None,
            Self::Tube(Seam::TopAndBottom) | Self::Strip(Seam::TopAndBottom) => {
                Some(Rect::new(-limits::SPAN, 0, 2 * limits::SPAN, world.height))
            }
            Self::Tube(Seam::LeftAndRight) | Self::Strip(Seam::LeftAndRight) => {
                Some(Rect::new(0, -limits::SPAN, world.width, 2 * limits::SPAN))
            }
            _ => Some(world),
        }
    }

    /// The cell that lies at a place just beyond the edges, if they are joined.
    pub(super) fn cell_beyond(self, size: Size, place: Point) -> Option<Point> {
        let seam = self.seam().unwrap_or(Seam::TopAndBottom);
        let Point { x, y } = seam.upright(place);
        let Point {
            x: width,
            y: height,
        } = seam.upright(size.rect().bottom_right() + Point::new(1, 1));
        let across = x.div_euclid(width);
        let down = y.div_euclid(height);
        let twisted = |along: i64, crossings: i64| if crossings == 0 { along } else { -1 - along };
        let cell = match self {
            Self::Dead | Self::Infinite | Self::Strip(_) => return None,
            Self::Tube(_) => return Some(seam.upright(Point::new(x, y.rem_euclid(height)))),
            Self::Wrap => Point::new(x, y),
            Self::Shifted(_, shift) => Point::new(x + down * i64::from(shift), y),
            Self::Klein(_) => Point::new(twisted(x, down), y),
            // As Golly runs it: its help draws the shift the other way. On an odd length it has none.
            Self::ShiftedKlein(_) => Point::new(twisted(x, down) - down.abs() * (1 - width % 2), y),
            Self::CrossSurface => Point::new(twisted(x, down), twisted(y, across)),
            Self::Sphere => {
                let nearest = Point::new(x.clamp(0, width - 1), y.clamp(0, height - 1));
                if across != 0 && down != 0 {
                    nearest
                } else {
                    Point::new(nearest.y, nearest.x)
                }
            }
        };
        Some(seam.upright(Point::new(
            cell.x.rem_euclid(width),
            cell.y.rem_euclid(height),
        )))
    }
}
