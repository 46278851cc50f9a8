//! Between the overlay's points and the board's cells.

use bevy_egui::egui::{self, Pos2};

use crate::{
    app::board::View,
    paint::Spot,
    sim::{Point, Rect},
};

#[derive(Clone, Copy)]
pub struct Projection<'a>(&'a View);

impl<'a> Projection<'a> {
    pub fn of(view: &'a View) -> Self {
        Self(view)
    }

    pub fn in_pixels(self, points: egui::Vec2) -> Spot {
        let pixels = points * self.0.place.pixels_per_point;
        Spot {
            x: pixels.x.into(),
            y: pixels.y.into(),
        }
    }

    /// From the board's top left.
    pub fn pixel_at(self, position: Pos2) -> Spot {
        let pixel = self.in_pixels(position.to_vec2());
        let corner = self.0.place.corner;
        Spot {
            x: pixel.x - corner.x,
            y: pixel.y - corner.y,
        }
    }

    pub fn spot_at(self, position: Pos2) -> Spot {
        self.0
            .camera
            .to_world(self.pixel_at(position), self.0.viewport())
    }

    pub fn position_of(self, spot: Spot) -> Pos2 {
        let pixel = self.0.camera.to_pixels(spot, self.0.viewport());
        let corner = self.0.place.corner;
        Pos2::new((pixel.x + corner.x) as f32, (pixel.y + corner.y) as f32)
            / self.0.place.pixels_per_point
    }

    pub fn rect_of(self, cells: Rect) -> egui::Rect {
        egui::Rect {
            min: self.position_of(Spot::corner_of(cells.top_left())),
            max: self.position_of(Spot::corner_of(Point::new(cells.right(), cells.bottom()))),
        }
    }
}
