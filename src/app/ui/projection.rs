//! Between the overlay's points and the board's cells.

use bevy_egui::egui::{self, Pos2};

use crate::{
    app::{board::View, command::Posture},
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

    /// A move on the screen, as a move in the board's pixels.
    pub fn in_pixels(self, points: egui::Vec2) -> Spot {
        let pixels = points * self.view.place.pixels_per_point;
        self.view.place.posture.on_board(Spot {
            x: pixels.x.into(),
            y: pixels.y.into(),
        })
    }

    /// Where the board's top left is on the screen.
    fn origin(self) -> Pos2 {
        let pixel = match self.view.place.posture {
            Posture::Level => Pos2::new(self.corner.x as f32, self.corner.y as f32),
            Posture::Turned => Pos2::new(self.view.window().width as f32, 0.0),
        };
        pixel / self.view.place.pixels_per_point
    }

    /// From the board's top left.
    pub fn pixel_at(self, position: Pos2) -> Spot {
        self.in_pixels(position - self.origin())
    }

    pub fn spot_at(self, position: Pos2) -> Spot {
        self.view
            .camera
            .to_world(self.pixel_at(position), self.view.viewport())
    }

    pub fn position_of(self, spot: Spot) -> Pos2 {
        let pixel = self.view.camera.to_pixels(spot, self.view.viewport());
        let (across, down) = match self.view.place.posture {
            Posture::Level => (pixel.x, pixel.y),
            Posture::Turned => (-pixel.y, pixel.x),
        };
        self.origin() + egui::vec2(across as f32, down as f32) / self.view.place.pixels_per_point
    }

    /// What the cards leave clear.
    pub fn stage(self) -> egui::Rect {
        let stage = self.view.place.stage;
        let cells = stage.size.rect().moved(stage.corner.cell());
        let corner = |pixel: Point| {
            self.position_of(
                self.view
                    .camera
                    .to_world(Spot::corner_of(pixel), self.view.viewport()),
            )
        };
        egui::Rect::from_two_pos(corner(cells.top_left()), corner(cells.bottom_right()))
    }

    /// A token, moved as little as keeps it whole.
    pub fn kept_on_stage(self, mut token: egui::Rect) -> egui::Rect {
        let room = self.stage().shrink(token.width() / 2.0);
        token.set_center(token.center().min(room.max).max(room.min));
        token
    }

    /// The place of a token on a cell. It follows the zoom, as far as its icon can be read.
    pub fn token_at(self, cell: Point) -> egui::Rect {
        let cell = self.rect_of(Rect::spanning(cell, cell));
        let side = (3.2 * cell.width()).clamp(20.0, 34.0);
        egui::Rect::from_center_size(cell.center(), egui::Vec2::splat(side))
    }

    pub fn rect_of(self, cells: Rect) -> egui::Rect {
        egui::Rect::from_two_pos(
            self.position_of(Spot::corner_of(cells.top_left())),
            self.position_of(Spot::corner_of(Point::new(cells.right(), cells.bottom()))),
        )
    }
}
