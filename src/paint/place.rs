//! A place that gives points to whoever holds it: a frame that shows on any land, a building, and a coin with its worth.

use tiny_skia::{LineJoin, PathBuilder, Stroke};

use super::{
    Art, Landmark, Patch, Spot,
    lens::Lens,
    marks::{circle, corners_in_pixels},
    text::{Text, Type},
};
use crate::{history::Tint, sim::Rect};

// In cells.
const LINE: f64 = 0.26;
const COIN_RADIUS: f64 = 1.5;
/// Of the frame's shorter side. A camera that comes close must not fill it with a coin.
const LARGEST_CELL: f64 = 0.02;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Place {
    pub area: Rect,
    pub art: Art,
    pub worth: u32,
    /// Of its holder.
    pub tint: Tint,
}

impl Place {
    pub(super) fn draw(self, patch: &mut Patch, lens: Lens) {
        let colours = lens.look.colours();
        let colour = colours.of_tint(self.tint).towards(colours.ink, 0.2);
        let short = f64::from(lens.viewport.width.min(lens.viewport.height));
        let cell = lens.camera.scale.min(LARGEST_CELL * short);
        let (near, far) = corners_in_pixels(self.area, lens);
        let line = |cells: f64| Stroke {
            width: (cells * cell) as f32,
            line_join: LineJoin::Round,
            ..Stroke::default()
        };
        let Some(rect) =
            tiny_skia::Rect::from_ltrb(near.x as f32, near.y as f32, far.x as f32, far.y as f32)
        else {
            return;
        };
        let outline = PathBuilder::from_rect(rect);
        patch.stroke(&outline, &line(2.0 * LINE), colours.backdrop, 0.8);
        patch.stroke(&outline, &line(LINE), colour, 1.0);
        let Self {
            art, area, tint, ..
        } = self;
        Landmark { art, area, tint }.draw(patch, lens);

        let centre = Spot {
            x: near.x + 0.4 * cell,
            y: near.y + 0.4 * cell,
        };
        let Some(coin) = circle(centre, COIN_RADIUS * cell) else {
            return;
        };
        patch.stroke(&coin, &line(1.6 * LINE), colours.backdrop, 0.9);
        patch.fill(&coin, colour, 1.0);
        let face = Type::bold(1.75 * COIN_RADIUS * cell);
        let worth = Text::wrapped(&self.worth.to_string(), face, None);
        let corner = Spot {
            x: centre.x - worth.width / 2.0,
            y: centre.y - worth.height / 2.0,
        };
        worth.draw(patch, corner, colours.backdrop);
    }
}
