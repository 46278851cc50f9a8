//! Which cells are in view, and where on the screen.

use crate::sim::{Cells, Opening, Point, Rect, World, limits};

/// The width and height of a picture, in pixels.
pub type Viewport = crate::sim::Size;

/// A length that grows with the picture: 1 at 720 pixels.
pub(super) fn unit_of(viewport: Viewport) -> f64 {
    f64::from(viewport.width.min(viewport.height)) / 720.0
}

/// The part of a frame that nothing of a phone's feed covers: not its tabs, its buttons or its own caption.
pub fn safe_area(viewport: Viewport) -> Rect {
    if !is_upright(viewport) {
        return viewport.rect();
    }
    let Rect { width, height, .. } = viewport.rect();
    Rect::new(0, height * 11 / 100, width * 88 / 100, height * 67 / 100)
}

pub(super) fn is_upright(viewport: Viewport) -> bool {
    3 * viewport.width <= 2 * viewport.height
}

/// A place with fractions: in the world, cell 0,0 reaches from 0,0 to 1,1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Spot {
    pub x: f64,
    pub y: f64,
}

impl Spot {
    pub fn corner_of(cell: Point) -> Self {
        Self {
            x: cell.x as f64,
            y: cell.y as f64,
        }
    }

    pub fn middle_of(cell: Point) -> Self {
        Self {
            x: cell.x as f64 + 0.5,
            y: cell.y as f64 + 0.5,
        }
    }

    pub fn cell(self) -> Point {
        let coordinate = |value: f64| (value.floor() as i64).clamp(-limits::REACH, limits::REACH);
        Point::new(coordinate(self.x), coordinate(self.y))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    pub centre: Spot,
    /// Pixels a cell.
    pub scale: f64,
}

impl Camera {
    /// A framed area takes this share of the picture, which leaves a thin margin.
    pub const FRAMED_SHARE: f64 = 0.985;
    const MIN_SCALE: f64 = 1e-13;
    const MAX_SCALE: f64 = 256.0;
    /// The plane is never framed closer than this many cells across.
    const MIN_FRAME: i64 = 24;

    /// The closest view of all of `area`.
    pub fn framing(area: Rect, viewport: Viewport) -> Self {
        let scale = (f64::from(viewport.width) / area.width as f64)
            .min(f64::from(viewport.height) / area.height as f64);
        let centre = Spot {
            x: area.x as f64 + area.width as f64 / 2.0,
            y: area.y as f64 + area.height as f64 / 2.0,
        };
        Self {
            centre,
            scale: (scale * Self::FRAMED_SHARE).clamp(Self::MIN_SCALE, Self::MAX_SCALE),
        }
    }

    /// The widest view that shows nothing but `area`.
    pub fn filling(area: Rect, viewport: Viewport) -> Self {
        let scale = (f64::from(viewport.width) / area.width as f64)
            .max(f64::from(viewport.height) / area.height as f64);
        let whole_pixels = if scale >= 6.0 { scale.ceil() } else { scale };
        Self {
            scale: whole_pixels.clamp(Self::MIN_SCALE, Self::MAX_SCALE),
            ..Self::framing(area, viewport)
        }
    }

    /// The nearest view that shows nothing beyond `area`.
    pub fn kept_within(self, area: Rect, viewport: Viewport) -> Self {
        let scale = self.scale.max(Self::filling(area, viewport).scale);
        let kept = |centre: f64, start: i64, cells: i64, pixels: u32| {
            let half = (f64::from(pixels) / scale).min(cells as f64) / 2.0;
            centre
                .max(start as f64 + half)
                .min((start + cells) as f64 - half)
        };
        let centre = Spot {
            x: kept(self.centre.x, area.x, area.width, viewport.width),
            y: kept(self.centre.y, area.y, area.height, viewport.height),
        };
        Self { centre, scale }
    }

    /// The whole cells that are nearest to what it shows.
    pub fn area_in(self, viewport: Viewport) -> Rect {
        let cells = |pixels: u32| (f64::from(pixels) / self.scale).round().max(1.0);
        let size = Spot {
            x: cells(viewport.width),
            y: cells(viewport.height),
        };
        let corner = Spot {
            x: self.centre.x - size.x / 2.0 + 0.5,
            y: self.centre.y - size.y / 2.0 + 0.5,
        };
        let far = Spot {
            x: corner.x + size.x - 1.0,
            y: corner.y + size.y - 1.0,
        };
        Rect::spanning(corner.cell(), far.cell())
    }

    /// Backs off to a whole number of pixels a cell, so that all cells are the same size.
    pub fn snapped(self) -> Self {
        Self {
            scale: if self.scale >= 3.0 {
                self.scale.floor()
            } else {
                self.scale
            },
            ..self
        }
    }

    /// The live cells and the revolutions, with room around them.
    pub fn around_life(world: &World) -> Rect {
        let discs = world.revolutions().iter().map(|placed| {
            Rect::spanning(placed.revolution.centre(), placed.revolution.centre())
                .grown(placed.revolution.strength.into())
        });
        let life = discs
            .chain(world.bounds())
            .reduce(Rect::union)
            .or(world.settings().area())
            .unwrap_or(Opening::SOUP_ON_PLANE);
        life.grown(Self::margin_around(life))
    }

    /// In cells.
    pub(super) fn margin_around(life: Rect) -> i64 {
        let side = life.width.max(life.height);
        (side / 8).max((Self::MIN_FRAME - side) / 2).max(2)
    }

    /// The nearest view that shows all of `area`, or nothing but `area` where that is too large.
    pub(super) fn moved_to_show(self, area: Rect, viewport: Viewport) -> Self {
        let moved = |centre: f64, start: i64, cells: i64, pixels: u32| {
            let middle = start as f64 + cells as f64 / 2.0;
            let slack = (f64::from(pixels) / self.scale - cells as f64).abs() / 2.0;
            centre.clamp(middle - slack, middle + slack)
        };
        let centre = Spot {
            x: moved(self.centre.x, area.x, area.width, viewport.width),
            y: moved(self.centre.y, area.y, area.height, viewport.height),
        };
        Self { centre, ..self }
    }

    /// All of a finite world, or all that lives on the plane.
    pub fn showing(world: &World, viewport: Viewport) -> Self {
        Self::framing(
            world
                .settings()
                .area()
                .unwrap_or_else(|| Self::around_life(world)),
            viewport,
        )
        .snapped()
    }

    pub fn to_pixels(self, spot: Spot, viewport: Viewport) -> Spot {
        Spot {
            x: (spot.x - self.centre.x) * self.scale + f64::from(viewport.width) / 2.0,
            y: (spot.y - self.centre.y) * self.scale + f64::from(viewport.height) / 2.0,
        }
    }

    pub fn to_world(self, pixel: Spot, viewport: Viewport) -> Spot {
        Spot {
            x: (pixel.x - f64::from(viewport.width) / 2.0) / self.scale + self.centre.x,
            y: (pixel.y - f64::from(viewport.height) / 2.0) / self.scale + self.centre.y,
        }
    }

    pub fn cells_in(self, viewport: Viewport) -> Rect {
        let far = Spot {
            x: viewport.width.into(),
            y: viewport.height.into(),
        };
        Rect::spanning(
            self.to_world(Spot::default(), viewport).cell(),
            self.to_world(far, viewport).cell(),
        )
    }

    /// A camera from stored numbers, unless they are beyond what panning and zooming can reach.
    pub fn checked(centre: Spot, scale: f64) -> Option<Self> {
        let is_in_reach =
            centre.x.abs() <= limits::REACH as f64 && centre.y.abs() <= limits::REACH as f64;
        (is_in_reach && (Self::MIN_SCALE..=Self::MAX_SCALE).contains(&scale))
            .then_some(Self { centre, scale })
    }

    /// Cells are shaded in blocks of 2^this, the smallest that are no smaller than a pixel.
    pub(super) fn zoom_level(self) -> u32 {
        (-self.scale.log2()).ceil().max(0.0) as u32
    }

    /// Moves the board by so many pixels.
    pub fn pan(&mut self, by: Spot) {
        let reach = limits::REACH as f64;
        self.centre.x = (self.centre.x - by.x / self.scale).clamp(-reach, reach);
        self.centre.y = (self.centre.y - by.y / self.scale).clamp(-reach, reach);
    }

    /// Zooms so that what lies under `pixel` stays there.
    pub fn zoom(&mut self, factor: f64, pixel: Spot, viewport: Viewport) {
        let held = self.to_world(pixel, viewport);
        self.scale = (self.scale * factor).clamp(Self::MIN_SCALE, Self::MAX_SCALE);
        let drifted = self.to_pixels(held, viewport);
        self.pan(Spot {
            x: pixel.x - drifted.x,
            y: pixel.y - drifted.y,
        });
    }

    /// Zooms by the same factor in each equal share of the way, but for a soft start and end, about the one spot that
    /// both views have in the same place.
    pub fn zoomed_towards(self, other: Self, share: f64) -> Self {
        const SOFT: f64 = 0.12;
        let run_up = |share: f64| share.min(SOFT).powi(2) / (2.0 * SOFT) + (share - SOFT).max(0.0);
        let eased = if share < 0.5 {
            run_up(share) / (1.0 - SOFT)
        } else {
            1.0 - run_up(1.0 - share) / (1.0 - SOFT)
        };
        let widening = self.scale / other.scale;
        if (widening - 1.0).abs() < 1e-6 {
            return self.towards(other, eased);
        }
        self.towards(other, (widening.powf(eased) - 1.0) / (widening - 1.0))
    }

    pub fn towards(self, other: Self, share: f64) -> Self {
        if share >= 1.0 {
            return other;
        }
        let between = |from: f64, to: f64| from + (to - from) * share;
        let centre = Spot {
            x: between(self.centre.x, other.centre.x),
            y: between(self.centre.y, other.centre.y),
        };
        Self {
            centre,
            scale: 1.0 / between(1.0 / self.scale, 1.0 / other.scale),
        }
    }
}
