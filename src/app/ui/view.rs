//! The board's place on the screen, its camera, and the painting of it.

use bevy_egui::egui::{self, Pos2, emath::GuiRounding};

use super::Play;
use crate::{
    history::{Moment, Shot, Zone},
    paint::{Camera, Director, Frame, Look, Pace, Painter, Spot, Viewport, hud, marks},
    sim::{Point, Rect, Revolution},
};

/// No graphics adapter that runs the engine takes less than this.
const LARGEST_TEXTURE: f32 = 8192.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Framing {
    /// A finite world stays fitted as the window changes. The plane is fitted once.
    Fit,
    Free,
    Follow,
    /// The script's camera moves.
    Script,
}

/// All that a frame is painted from, so that an unchanged one is not painted again.
#[derive(Clone, PartialEq)]
struct Scene {
    moment: Moment,
    camera: Camera,
    viewport: Viewport,
    look: Look,
    picked: usize,
    aim: Option<Revolution>,
    caption: Option<String>,
    zones: Vec<Zone>,
}

pub struct View {
    /// What the panels leave free, in points.
    pub rect: egui::Rect,
    pub viewport: Viewport,
    pub camera: Camera,
    pub framing: Framing,
    /// Where the pointer is on the board, and the ring that follows it.
    pub pointer: Option<Spot>,
    pub aim: Option<Revolution>,
    /// Where and when the board was last clicked.
    pub click: Option<(Spot, f64)>,
    pixels_per_point: f32,
    director: Director,
    painter: Painter,
    painted: Option<Scene>,
    painted_at: f64,
    placed_at: f64,
    is_animating: bool,
    has_explained_dimming: bool,
}

impl Default for View {
    fn default() -> Self {
        Self {
            rect: egui::Rect::ZERO,
            viewport: Viewport {
                width: 1,
                height: 1,
            },
            camera: Camera {
                centre: Spot::default(),
                scale: 8.0,
            },
            framing: Framing::Fit,
            pointer: None,
            aim: None,
            click: None,

            pixels_per_point: 1.0,
            director: Director::default(),
            painter: Painter::default(),
            painted: None,
            painted_at: 0.0,
            placed_at: 0.0,
            is_animating: false,
            has_explained_dimming: false,
        }
    }
}

impl View {
    pub fn is_moving(&self) -> bool {
        self.is_animating
    }

    pub fn corner_in_pixels(&self) -> Pos2 {
        self.rect.min * self.pixels_per_point
    }

    /// A distance on the screen, in the frame's pixels.
    pub fn in_pixels(&self, points: egui::Vec2) -> Spot {
        Spot {
            x: f64::from(points.x * self.pixels_per_point),
            y: f64::from(points.y * self.pixels_per_point),
        }
    }

    pub fn spot_at(&self, position: Pos2) -> Spot {
        self.camera
            .to_world(self.in_pixels(position - self.rect.min), self.viewport)
    }

    pub fn position_of(&self, spot: Spot) -> Pos2 {
        let pixel = self.camera.to_pixels(spot, self.viewport);
        self.rect.min + egui::vec2(pixel.x as f32, pixel.y as f32) / self.pixels_per_point
    }

    pub fn rect_of(&self, cells: Rect) -> egui::Rect {
        let [min, max] = [cells.top_left(), Point::new(cells.right(), cells.bottom())]
            .map(|corner| self.position_of(Spot::corner_of(corner)));
        egui::Rect { min, max }.intersect(self.rect.expand(20.0))
    }
}

impl Play<'_> {
    /// Gives the board its place for this frame, and moves the camera.
    pub(super) fn place_view(&mut self, rect: egui::Rect, pixels_per_point: f32) {
        let (world, view) = (self.session.world(), &mut self.state.view);
        (view.rect, view.pixels_per_point) =
            (rect.round_to_pixels(pixels_per_point), pixels_per_point);
        let [width, height] = [view.rect.width(), view.rect.height()].map(|side| {
            (side * pixels_per_point)
                .round()
                .clamp(1.0, LARGEST_TEXTURE) as u32
        });
        view.viewport = Viewport { width, height };
        let seconds =
            (self.state.now - std::mem::replace(&mut view.placed_at, self.state.now)).min(0.1);
        let shot = match view.framing {
            Framing::Follow => (
                0,
                Shot {
                    follow: true,
                    ..Shot::default()
                },
            ),
            Framing::Script => self
                .session
                .direction
                .shot(world.generation())
                .unwrap_or_default(),
            Framing::Fit | Framing::Free => {
                return view.hold_still(world, self.session.is_seeking());
            }
        };
        let generation = world.generation() as f64 + self.state.transport.part_of_generation();
        view.camera = view
            .director
            .camera(world, shot, generation, seconds, view.viewport);
    }

    fn scene(&self) -> Scene {
        Scene {
            moment: self.session.replay().moment().clone(),
            camera: self.view.camera,
            viewport: self.view.viewport,
            look: self.preferences.look,
            picked: self.tools.picked,
            aim: self.view.aim,
            caption: self
                .session
                .direction
                .caption(self.session.world().generation())
                .map(str::to_owned),
            zones: self.session.direction.zones.clone(),
        }
    }

    pub fn needs_painting(&self) -> bool {
        self.view.is_animating || self.view.painted.as_ref() != Some(&self.scene())
    }

    pub fn paint(&mut self, frame: &mut Frame) {
        let (scene, now, speed) = (self.scene(), self.now, self.transport.fade_speed());
        let (world, view) = (self.session.world(), &mut self.state.view);
        let Scene {
            camera, ref look, ..
        } = scene;
        let changed = view
            .painted
            .as_ref()
            .is_none_or(|painted| painted.moment != scene.moment);
        let seconds = (now - std::mem::replace(&mut view.painted_at, now))
            .min(if view.is_animating { 0.25 } else { 1.0 / 60.0 });
        view.painter
            .paint(frame, world, changed, camera, look, Pace { seconds, speed });
        scene
            .zones
            .iter()
            .for_each(|zone| marks::zone(frame, camera, look, zone));
        marks::revolutions(frame, world, camera, look, Some(scene.picked));
        scene
            .aim
            .iter()
            .for_each(|aim| marks::ring(frame, world, camera, look, aim, marks::AIM_OPACITY));
        let ripple = view
            .click
            .map(|(at, when)| (at, now - when))
            .filter(|&(_, age)| age < marks::RIPPLE_SECONDS);
        ripple
            .iter()
            .for_each(|&(at, age)| marks::ripple(frame, camera, look, at, age));
        scene
            .caption
            .iter()
            .for_each(|caption| hud::caption(frame, look, caption));
        view.is_animating =
            view.painter.is_fading() || ripple.is_some() || view.painted.as_ref() != Some(&scene);
        view.painted = Some(scene);
        if view.painter.is_dimming() && !std::mem::replace(&mut view.has_explained_dimming, true) {
            self.toasts.tell(
                "Restless cells are dimmed, so that they do not flash. View can allow flicker.",
            );
        }
    }
}

impl View {
    fn hold_still(&mut self, world: &crate::sim::World, is_seeking: bool) {
        self.director = Director::default();
        if self.framing == Framing::Fit {
            self.camera = Camera::showing(world, self.viewport);
            // The panels take a few frames to find their sizes when the window opens.
            if world.settings().area().is_none()
                && !is_seeking
                && self
                    .painted
                    .as_ref()
                    .is_some_and(|painted| painted.viewport == self.viewport)
            {
                self.framing = Framing::Free;
            }
        }
    }
}
