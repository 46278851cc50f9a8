//! Between the overlay's points and the board's cells.

use bevy_egui::egui::{self, Pos2};

use crate::{
    app::board::View,
    paint::Spot,
    sim::{Point, Rect},
};

#[derive(Clone, Copy)]
pub struct Projection<'a> {
    view: &'a View,
    /// The board's top left, in the window's pixels.
    corner: Spot,
}

impl<'a> Projection<'a> {
    pub fn of(view: &'a View) -> Self {
        Self {
            view,
            corner: view.place.corner,
        }
    }

    /// For a board that has just moved, as it does when the pointer enters another pane.
    pub fn at(self, corner: Spot) -> Self {
        Self { corner, ..self }
    }

    pub fn in_pixels(self, points: egui::Vec2) -> Spot {
        let pixels = points * self.view.place.pixels_per_point;
        Spot {
            x: pixels.x.into(),
            y: pixels.y.into(),
        }
    }

    /// From the board's top left.
    pub fn pixel_at(self, position: Pos2) -> Spot {
        let pixel = self.in_pixels(position.to_vec2());
        let corner = self.corner;
        Spot {
            x: pixel.x - corner.x,
            y: pixel.y - corner.y,
        }
    }

    pub fn spot_at(self, position: Pos2) -> Spot {
        self.view
            .camera
            .to_world(self.pixel_at(position), self.view.viewport())
    }

    pub fn position_of(self, spot: Spot) -> Pos2 {
        let pixel = self.view.camera.to_pixels(spot, self.view.viewport());
        let corner = self.corner;
        Pos2::new((pixel.x + corner.x) as f32, (pixel.y + corner.y) as f32)
            / self.view.place.pixels_per_point
    }

    pub fn rect_of(self, cells: Rect) -> egui::Rect {
        egui::Rect {
            min: self.position_of(Spot::corner_of(cells.top_left())),
            max: self.position_of(Spot::corner_of(Point::new(cells.right(), cells.bottom()))),
        }
    }
}
