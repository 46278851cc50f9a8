//! Cells with a shape, for the lit themes. A cell's level sets its size: it grows when born, and shrinks to an ember.
//! Each size is drawn once and then copied.

use super::{
    Camera, Frame, Look, Rgb, Spot,
    field::{Field, TRAIL_LEVEL},
    theme::CellShape,
};
use crate::sim::{Point, Rect};

/// With fewer pixels a cell than this, a shape could not be made out.
pub const MIN_SCALE: f64 = 5.0;
const STEPS: usize = 32;
/// At this level a newborn has its full colour, and is still too small to be a flashing hazard.
const FULL_COLOUR: f32 = 0.4;

#[derive(Clone, Copy, PartialEq)]
struct Cut {
    look: Look,
    shape: CellShape,
    /// In pixels.
    side: usize,
}

#[derive(Default)]
pub struct Stamps {
    cut: Option<Cut>,
    /// For each mix of blue and red. One is empty until it is needed.
    drawn: Vec<Vec<[u8; 4]>>,
}

/// A cell at one moment of its life. Lengths are shares of its side.
struct Form {
    half_width: f32,
    corner: f32,
    opacity: f32,
    /// From 0 for an ember to 1 for a grown cell.
    growth: f32,
}

impl Cut {
    fn form(self, level: f32, red_share: f32) -> Form {
        let (grown_half_width, mut roundness) = match self.shape {
            CellShape::Pebble => (0.42, 0.42),
            CellShape::Tube => (0.41, 0.55),
            CellShape::Orb => (0.46, 1.0),
            CellShape::Tile => (0.46, 0.14),
            CellShape::Dot => (0.36, 1.0),
        };
        let ember = f32::from(TRAIL_LEVEL) / 255.0;
        let mut growth = ((level - ember) / (1.0 - ember)).max(0.0);
        let mut half_width =
            0.06 + 0.09 * (level / ember).min(1.0) + (grown_half_width - 0.15) * growth;
        let mut opacity = (level / FULL_COLOUR).min(1.0).powf(1.5);
        if self.look.calm {
            // A moving edge would change its pixels faster than calm allows.
            growth = 1.0;
            half_width = grown_half_width;
            opacity = level;
        }
        // An outline that grew would sweep over its pixels, and flash each twice.
        if self.shape == CellShape::Tube {
            half_width = grown_half_width;
        }
        if self.look.shapes {
            roundness = if red_share > 0.5 { 1.0 } else { 0.0 };
        } else if self.shape != CellShape::Tube {
            roundness += (1.0 - roundness) * (1.0 - growth);
        }
        Form {
            half_width,
            corner: half_width * roundness,
            opacity,
            growth,
        }
    }

    fn draw(self, blue: f32, red: f32) -> Vec<[u8; 4]> {
        let colours = self.look.colours();
        let red_share = red / (blue + red).max(f32::MIN_POSITIVE);
        let form = self.form((blue + red).min(1.0), red_share);
        let side = self.side as f32;
        let edge = |inside: f32| (inside * side + 0.5).clamp(0.0, 1.0);
        let grid_dot = colours.dead.towards(colours.ink, 0.17);
        let pixel = |at: Point| {
            let x = (at.x as f32 + 0.5) / side - 0.5;
            let y = (at.y as f32 + 0.5) / side - 0.5;
            let from_middle = (x * x + y * y).sqrt();
            let ground = colours.dead.towards(grid_dot, edge(0.055 - from_middle));
            let past_x = x.abs() - form.half_width + form.corner;
            let past_y = y.abs() - form.half_width + form.corner;
            let past_corner = (past_x.max(0.0).powi(2) + past_y.max(0.0).powi(2)).sqrt();
            let inside = form.corner - past_corner - past_x.max(past_y).min(0.0);
            // A cell that changes sides opens like an eye, so the two colours never mix to a third.
            let redness = if blue == 0.0 || red == 0.0 || self.look.calm {
                red_share
            } else {
                edge(1.15 * form.half_width * red_share.sqrt() - from_middle)
            };
            let colour = colours.blue.towards(colours.red, redness);
            let relief = form.growth
                * self.relief(
                    Spot {
                        x: x.into(),
                        y: y.into(),
                    },
                    inside / form.half_width,
                );
            let shaded = if relief > 0.0 {
                colour.towards(Rgb::WHITE, relief)
            } else {
                colour.towards(ground, -relief)
            };
            let mut cover = edge(inside);
            if self.shape == CellShape::Tube {
                let outline = cover - 0.85 * edge(inside - 0.14);
                cover = edge(0.16 * form.opacity - from_middle).max(outline * form.growth);
            }
            ground.towards(shaded, form.opacity * cover).opaque()
        };
        Rect::new(0, 0, self.side as i64, self.side as i64)
            .points()
            .map(pixel)
            .collect()
    }

    /// How much paler (above 0) or darker a place is. `depth` goes from 0 at the cell's edge to 1 in its middle.
    fn relief(self, at: Spot, depth: f32) -> f32 {
        let towards_light = -(at.x + at.y) as f32;
        match self.shape {
            CellShape::Pebble => -0.3 * at.y as f32,

            CellShape::Orb => (2.0 * depth - 1.0).clamp(-1.0, 0.25),
            CellShape::Tile if depth < 0.26 => 0.24 * towards_light.signum() - 0.1,
            CellShape::Tile => 0.25 * towards_light - 0.1,
            CellShape::Dot | CellShape::Tube => 0.0,
        }
    }
}

impl Stamps {
    /// Paints over all of `frame`.
    pub fn paint(
        &mut self,
        frame: &mut Frame,
        field: &Field,
        camera: Camera,
        look: Look,
        shape: CellShape,
    ) {
        let cut = Cut {
            look,
            shape,
            side: camera.scale as usize,
        };
        if self.cut != Some(cut) {
            self.cut = Some(cut);
            self.drawn = vec![Vec::new(); STEPS * STEPS];
        }
        let colours = look.colours();
        let viewport = frame.viewport();
        let Some(area) = field.area else {
            return frame.fill(viewport.rect(), colours.backdrop);
        };
        let corner = |x: i64, y: i64| camera.nearest_pixel(Point::new(x, y), viewport);
        let near = corner(area.x, area.y);
        let far = corner(area.right(), area.bottom());
        let board = Rect::new(near.x, near.y, far.x - near.x, far.y - near.y);
        frame.fill_around(board, colours.backdrop);
        // At any other scale, some cells lie a pixel apart.
        if camera.scale.fract() > 0.0 {
            frame.fill(board, colours.dead);
        }
        let lefts: Vec<i64> = (area.x..area.right())
            .map(|x| corner(x, area.y).x)
            .collect();
        let blues = field.shown.blue.chunks(lefts.len());
        let reds = field.shown.red.chunks(lefts.len());
        let step = |level: u8| usize::from(level) * STEPS / 256;
        let share = |level: u8| step(level) as f32 / (STEPS - 1) as f32;
        for (y, (blues, reds)) in (area.y..).zip(blues.zip(reds)) {
            let top = corner(area.x, y).y;
            for ((&blue, &red), &left) in blues.iter().zip(reds).zip(&lefts) {
                let stamp = &mut self.drawn[step(blue) * STEPS + step(red)];
                if stamp.is_empty() {
                    *stamp = cut.draw(share(blue), share(red));
                }
                frame.copy_in(
                    Rect::new(left, top, cut.side as i64, cut.side as i64),
                    stamp,
                );
            }
        }
    }
}
