//! Cells with a shape, for the lit themes. A cell's level sets its size: it grows when born, and shrinks to an ember.
//! Each size is drawn once and then copied. In place of an opacity, a pixel says how much of the ground shows through it.

use super::{
    Life, Look, Rgb, Spot,
    field::{Field, TRAIL_LEVEL},
    ground::{HEATS, Heat, Swatch, Weave, ink_of},
    levels::Levels,
    theme::CellShape,
};
use crate::sim::{Point, Rect};

/// With fewer pixels a cell than this, a shape could not be made out, and a stamp is one pixel.
const MIN_SCALE: f64 = 5.0;
/// So many levels of blue, and of red, have a stamp of their own.
const SHAPED_STEPS: usize = 32;
const PLAIN_STEPS: usize = 64;
/// Close up, the stamps of every mix of colours would not fit a texture. Past this, the sheet begins again.
const MAX_SHEET_PIXELS: usize = 1 << 22;
/// At this level a newborn has its full colour, and is still too small to be a flashing hazard.
const FULL_COLOUR: f32 = 0.4;
/// The land of a realm shows through its cells. Those with no shape would be noise, so they are fainter still.
const REALM_OPACITY: f32 = 0.2;
const PLAIN_REALM_OPACITY: f32 = 0.09;

/// The first pixels of a sheet: what lies round a finite world, and the fine line between the two.
pub const BACKDROP: u32 = 0;
pub const BORDER: u32 = 1;
const FIRST_STAMP: u32 = 2;

#[derive(Clone, Copy, PartialEq)]
struct Cut {
    look: Look,
    shape: CellShape,
    /// What the cells stand for, if they lie on painted country.
    life: Option<Life>,
    /// In pixels. It is 0 for cells that are too small for a shape.
    side: usize,
}

/// The stamps that have been needed so far, one after another.
#[derive(Default)]
pub struct Sheet {
    cut: Option<Cut>,
    pixels: Vec<[u8; 4]>,
    /// Where the shaped stamp of each mix of blue and red starts, or 0 until it is drawn.
    starts: Vec<u32>,
    /// The same for each swatch of ground, at each heat. Its pixels are the light that it adds.
    swatch_starts: Vec<u32>,
    weave: Weave,
    revision: u64,
}

/// A cell at one moment of its life. Lengths are shares of its side.
struct Form {
    half_width: f32,
    corner: f32,
    opacity: f32,
    /// From 0 for an ember to 1 for a grown cell.
    growth: f32,
}

fn covering(Rgb([red, green, blue]): Rgb, cover: f32) -> [u8; 4] {
    [red, green, blue, (255.0 * (1.0 - cover)) as u8]
}

impl Cut {
    fn opacity(self) -> f32 {
        match (self.life, self.side) {
            (Some(Life::Realms), 0) => PLAIN_REALM_OPACITY,
            (Some(Life::Realms), _) => REALM_OPACITY,
            _ => 1.0,
        }
    }

    /// Painted country has its own picture of the ground, so a swatch only adds an ember.
    fn draw_ember(self, heat: Heat) -> Vec<[u8; 4]> {
        let (flame, glow) = heat.glow();
        let side = self.side as i64;
        let pixel = |at: Point| {
            let off = |place: i64| (place as f32 + 0.5) / side as f32 - 0.5;
            let fall = match side {
                0 => 0.5,
                _ => (1.2 - 2.0 * off(at.x).hypot(off(at.y))).clamp(0.0, 1.0),
            };
            Rgb([0; 3]).towards(flame, glow * fall).opaque()
        };
        let stamp = Rect::new(0, 0, side + 1, side + 1);
        stamp.points().map(pixel).collect()
    }

    #[cold]
    fn draw_swatch(self, swatch: Swatch, heat: Heat, weave: &mut Weave) -> Vec<[u8; 4]> {
        if self.life.is_some() {
            return self.draw_ember(heat);
        }
        let dead = self.look.colours().dead;
        let ink = ink_of(swatch.texture, &self.look);
        let (flame, glow) = heat.glow();
        let added_light = |share: usize| {
            let lit = dead.towards(ink, share as f32 / 255.0).towards(flame, glow);
            Rgb(std::array::from_fn(|channel| {
                lit.0[channel].saturating_sub(dead.0[channel])
            }))
            .opaque()
        };
        let mut lights = [None; 256];
        let side = self.side.max(1);
        let shares = weave.shares(swatch, side);
        let mut pixel = |x: usize, y: usize| {
            let share = usize::from(shares[y.min(side - 1) * side + x.min(side - 1)]);
            *lights[share].get_or_insert_with(|| added_light(share))
        };
        let stride = self.side + 1;
        (0..stride * stride)
            .map(|at| pixel(at % stride, at / stride))
            .collect()
    }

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
            opacity: opacity * self.opacity(),
            growth,
        }
    }

    #[cold]
    fn draw(self, blue: f32, red: f32) -> Vec<[u8; 4]> {
        let colours = self.look.colours();
        if self.side == 0 {
            let [blue, red] = [blue, red].map(|level| level * self.opacity());
            return vec![covering(colours.cell(blue, red), blue + red)];
        }
        let red_share = red / (blue + red).max(f32::MIN_POSITIVE);
        let form = self.form((blue + red).min(1.0), red_share);
        let side = self.side as f32;
        let edge = |inside: f32| (inside * side + 0.5).clamp(0.0, 1.0);
        let grid_dot = match self.life {
            None => colours.dead.towards(colours.ink, 0.17),
            Some(_) => colours.dead,
        };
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
            let colour = colours.between_sides(redness);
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
            covering(
                ground.towards(shaded, form.opacity * cover),
                form.opacity * cover,
            )
        };
        let cell = Rect::new(0, 0, self.side as i64, self.side as i64);
        Rect::new(0, 0, cell.width + 1, cell.height + 1)
            .points()
            .map(|at| {
                if cell.contains(at) {
                    pixel(at)
                } else {
                    colours.dead.opaque()
                }
            })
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

impl Sheet {
    pub fn pixels(&self) -> &[[u8; 4]] {
        &self.pixels
    }

    /// While this stays the same, so do the pixels.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// A stamp has a spare column and row of the ground, as at most scales some cells lie a pixel apart.
    pub(super) fn stamp_side(&self) -> usize {
        self.cut.map_or(0, |cut| cut.side) + 1
    }

    pub(super) fn prepare(&mut self, look: Look, shape: CellShape, life: Option<Life>, scale: f64) {
        let side = if scale < MIN_SCALE { 0 } else { scale as usize };
        let cut = Some(Cut {
            look,
            shape,
            life,
            side,
        });
        if self.cut == cut && self.pixels.len() <= MAX_SHEET_PIXELS {
            return;
        }
        let colours = look.colours();
        let border = colours.dead.towards(colours.ink, 0.2);
        self.cut = cut;
        self.pixels = vec![colours.backdrop.opaque(), border.opaque()];
        self.swatch_starts.clear();
        self.starts = vec![0; SHAPED_STEPS * SHAPED_STEPS];
        self.revision += 1;
        if let Some(plain) = cut.filter(|cut| cut.side == 0) {
            let shares = || (0..PLAIN_STEPS).map(|step| step as f32 / (PLAIN_STEPS - 1) as f32);
            for blue in shares() {
                self.pixels
                    .extend(shares().flat_map(|red| plain.draw(blue, red)));
            }
        }
    }

    /// Gives where each block's swatch starts, or 0 where it has no ground. With no ground at all, it gives none.
    pub(super) fn find_swatches(&mut self, field: &Field, found: &mut Vec<u32>) {
        found.clear();
        let Some(cut) = self.cut.filter(|_| !field.ground.swatches.is_empty()) else {
            return;
        };
        if self.swatch_starts.is_empty() {
            self.swatch_starts = vec![0; Swatch::COUNT * HEATS];
        }
        found.extend(
            field
                .ground
                .swatches
                .iter()
                .enumerate()
                .map(|(block, swatch)| {
                    let Some(swatch) = *swatch else { return 0 };
                    let heat = field.fire.heat(block);
                    let start = &mut self.swatch_starts
                        [usize::from(heat.0) * Swatch::COUNT + swatch.number()];
                    if *start == 0 {
                        *start = self.pixels.len() as u32;
                        self.pixels
                            .extend(cut.draw_swatch(swatch, heat, &mut self.weave));
                        self.revision += 1;
                    }
                    *start
                }),
        );
    }

    /// Gives where each block's stamp starts, and draws those that are new.
    pub(super) fn find_stamps(&mut self, levels: &Levels, found: &mut Vec<u32>) {
        let Some(cut) = self.cut else { return };
        found.clear();
        let blocks = levels.blue.iter().zip(&levels.red);
        if cut.side == 0 {
            // There can be a million blocks. Every mix is drawn already, so this needs no table and runs on vectors.
            let steps = PLAIN_STEPS as u32;
            let step = |level: u8| u32::from(level) * steps / 256;
            found.extend(blocks.map(|(&blue, &red)| FIRST_STAMP + step(blue) * steps + step(red)));
            return;
        }
        let step = |level: u8| usize::from(level) * SHAPED_STEPS / 256;
        let share = |level: u8| step(level) as f32 / (SHAPED_STEPS - 1) as f32;
        found.extend(blocks.map(|(&blue, &red)| {
            let start = &mut self.starts[step(blue) * SHAPED_STEPS + step(red)];
            if *start == 0 {
                *start = self.pixels.len() as u32;
                self.pixels.extend(cut.draw(share(blue), share(red)));
                self.revision += 1;
            }
            *start
        }));
    }
}
