//! A small picture of a game's first board, for a tile in its lobby.

use bevy_egui::egui::{self, ColorImage, Rect, TextureHandle, TextureOptions, Ui};

use super::{memory, overlay::Overlay};
use crate::{
    history::Zone,
    paint::{Camera, Compositor, Country, Look, Mark, Pace, Scene, Viewport},
    sim::World,
};

/// In pixels. On any screen, a tile is narrower than this.
const WIDTH: i64 = 520;
pub const CORNER: u8 = 7;

pub struct Sketch {
    /// It has edges.
    pub world: World,
    pub country: Option<Country>,
    pub zones: Vec<Zone>,
}

impl Sketch {
    fn image(self, look: Look) -> ColorImage {
        let board = self.world.settings().soup_area();
        let scale = (WIDTH / board.width).max(1);
        let viewport = Viewport {
            width: (scale * board.width) as u32,
            height: (scale * board.height) as u32,
        };
        let camera = Camera::filling(board, viewport);
        let mut scene = Scene::new(&self.world, camera, viewport, look);
        for zone in self.zones {
            let label = String::new();
            scene.add(Mark::Zone(Zone { label, ..zone }));
        }
        if let Some(country) = self.country {
            scene.set_in(country);
        }
        let frame = Compositor::default().compose(&self.world, &scene, Pace::INSTANT);
        let size = [viewport.width, viewport.height].map(|pixels| pixels as usize);
        ColorImage::from_rgba_unmultiplied(size, &frame.into_bytes())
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
                .load_texture(name, sketch().image(look), TextureOptions::LINEAR),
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
