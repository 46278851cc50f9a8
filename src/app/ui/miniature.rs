//! A small picture of a game's first board, for a tile in its lobby.

use bevy_egui::egui::{self, Color32, ColorImage, Rect, TextureHandle, TextureOptions, Ui};

use super::{
    memory,
    overlay::Overlay,
    theme::{colour, ink_colour},
};
use crate::{
    paint::{self, Look},
    sim::{self, Cell, Cells, Point, Texture, World},
};

/// With a few pixels to a cell, the picture stays sharp at any size.
const PIXELS_A_CELL: usize = 2;
pub const CORNER: u8 = 7;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Grain {
    Cells,
    /// A soup is shown as the even land of its side.
    Land,
}

pub struct Sketch {
    pub grain: Grain,
    /// It has edges.
    pub world: World,
    /// What tints the open ground.
    pub land: Color32,
    /// Walls have their own colour without it.
    pub walls: Option<Color32>,
    /// They are framed in gold.
    pub places: Vec<sim::Rect>,
}

impl Sketch {
    pub fn of(world: &World) -> Self {
        Self {
            grain: Grain::Cells,
            world: world.clone(),
            land: Color32::BLACK,
            walls: None,
            places: Vec::new(),
        }
    }

    fn ink_at(&self, cell: Point, look: &Look) -> Color32 {
        let colours = look.colours();
        let is_on_frame =
            |place: &sim::Rect| place.contains(cell) && !place.grown(-1).contains(cell);
        if self.places.iter().any(is_on_frame) {
            return colour(colours.accent);
        }
        let terrain = self.world.terrain();
        let texture = terrain.at(cell).map(|_| terrain.ground_at(cell).texture);
        let (ink, share) = match (texture, self.walls) {
            (None, _) => (self.land, 0.24),
            (Some(Texture::Bricks), Some(walls)) => (walls, 1.0),
            (Some(texture), _) => {
                let share = if texture == Texture::Trees {
                    0.25
                } else {
                    0.62
                };
                (colour(paint::ink_of(texture, look)), share)
            }
        };
        let ground = colour(colours.dead).lerp_to_gamma(ink, share);
        if self.grain == Grain::Land {
            return self
                .land_at(cell, look, texture.map(|_| ink))
                .unwrap_or(ground);
        }
        match self.world.living_cell(cell) {
            Cell::Dead => ground,
            side if texture == Some(Texture::Trees) => {
                ink_colour(colours, side).lerp_to_gamma(ink, 0.5)
            }
            side => ink_colour(colours, side),
        }
    }

    /// The colour of the side that has most cells around, if any has. `ground` is that of what is laid there.
    fn land_at(&self, cell: Point, look: &Look, ground: Option<Color32>) -> Option<Color32> {
        if self.world.terrain().ground_at(cell).fixed.is_some() {
            return None;
        }
        let around = sim::Rect::spanning(cell, cell).grown(2).points();
        let sides: Vec<_> = around.map(|cell| self.world.living_cell(cell)).collect();
        let count = |side: &Cell| sides.iter().filter(|other| *other == side).count();
        let side = [Cell::Blue, Cell::Red]
            .into_iter()
            .max_by_key(count)
            .filter(|side| count(side) > 0)?;
        let colours = look.colours();
        let land = ink_colour(colours, side).lerp_to_gamma(colour(colours.dead), 0.35);
        Some(ground.map_or(land, |ground| land.lerp_to_gamma(ground, 0.6)))
    }

    fn image(&self, look: &Look) -> ColorImage {
        let board = self.world.settings().soup_area();
        let size = [board.width, board.height].map(|cells| cells as usize);
        let inks: Vec<_> = board.points().map(|cell| self.ink_at(cell, look)).collect();
        // Land has no steps, so it is left to be blended.
        if self.grain == Grain::Land {
            return ColorImage::new(size, inks);
        }
        let size = size.map(|cells| cells * PIXELS_A_CELL);
        let rows = inks.chunks(board.width as usize);
        let pixels = rows
            .flat_map(|row| [row; PIXELS_A_CELL])
            .flatten()
            .flat_map(|&ink| [ink; PIXELS_A_CELL]);
        ColorImage::new(size, pixels.collect())
    }
}

#[derive(Clone)]
struct Kept {
    look: Look,
    texture: TextureHandle,
}

/// As large as it fits in `room`, and it gives where that is. The sketch is made only once for each `name`.
pub fn paint(
    ui: &Ui,
    overlay: &Overlay,
    room: Rect,
    name: &str,
    sketch: &dyn Fn() -> Sketch,
) -> Rect {
    let look = overlay.preferences().look;
    let texture = memory::remembering(ui.ctx(), ("miniature", name), |kept: &mut Option<Kept>| {
        kept.take_if(|kept| kept.look != look);
        let made = || Kept {
            look,
            texture: ui
                .ctx()
                .load_texture(name, sketch().image(&look), TextureOptions::LINEAR),
        };
        kept.get_or_insert_with(made).texture.clone()
    });
    let size = texture.size_vec2();
    let scale = (room.size() / size).min_elem();
    let picture = Rect::from_center_size(room.center(), size * scale);
    egui::Image::new(&texture)
        .corner_radius(CORNER)
        .paint_at(ui, picture);
    picture
}
