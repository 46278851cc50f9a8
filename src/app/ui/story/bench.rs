//! A page's one world: its picture, the marks of what a step will do, and the line under it.

use std::sync::{Arc, Mutex, PoisonError};

use bevy_egui::egui::{
    self, Align, Color32, Layout, Painter, Pos2, Rect, RichText, Sense, StrokeKind, TextureHandle,
    TextureOptions, Ui, UiBuilder, Vec2, vec2,
};

use crate::{
    app::{
        command::StoryCommand,
        story::Reader,
        ui::{
            form, memory,
            overlay::Overlay,
            theme::{colour, ink_colour, tint},
            widgets,
        },
    },
    history::Sides,
    lab::{self, Ending},
    paint::{Camera, Colours, Compositor, Look, Pace, Scene, Spot, Viewport},
    sim::{self, Cell, Cells, Fate, Point, Seed},
    story::{Bench, Control, Move},
    words::grouped,
};

/// In pixels. A larger picture is stretched, since the processor paints it.
const LARGEST_PICTURE: f32 = 720.0;
const SECONDS_BETWEEN_PICTURES: f64 = 1.0 / 30.0;
const ZOOM_BEGINS: f64 = 0.5;
const ZOOM_SECONDS: f64 = 1.2;
const CAPTION_LINE: f32 = 20.0;

/// What a picture was painted from.
#[derive(Clone, Copy, PartialEq)]
struct Subject {
    camera: Camera,
    viewport: Viewport,
    look: Look,
    generation: u64,
    moves: u64,
}

#[derive(Clone)]
struct Picture {
    /// Each start of a page has its own.
    seed: Seed,
    opened_at: f64,
    compositor: Arc<Mutex<Compositor>>,
    painted: Option<(Subject, TextureHandle)>,
    painted_at: f64,
}

/// Between the cells and the screen.
#[derive(Clone, Copy)]
struct Frame {
    rect: Rect,
    camera: Camera,
    viewport: Viewport,
}

impl Frame {
    fn points_a_pixel(self) -> f32 {
        self.rect.width() / self.viewport.width as f32
    }

    fn cell_at(self, position: Pos2) -> Point {
        let pixel = (position - self.rect.min) / self.points_a_pixel();
        let pixel = Spot {
            x: pixel.x.into(),
            y: pixel.y.into(),
        };
        self.camera.to_world(pixel, self.viewport).cell()
    }

    fn rect_of(self, cells: sim::Rect) -> Rect {
        let position = |corner: Point| {
            let pixel = self
                .camera
                .to_pixels(Spot::corner_of(corner), self.viewport);
            self.rect.min + vec2(pixel.x as f32, pixel.y as f32) * self.points_a_pixel()
        };
        Rect::from_min_max(
            position(cells.top_left()),
            position(Point::new(cells.right(), cells.bottom())),
        )
    }
}

impl Picture {
    /// The view has a whole number of pixels a cell.
    fn frame(&self, context: &egui::Context, bench: &Bench, room: Rect, look: Look) -> Frame {
        let view = bench.view();
        let cells = vec2(view.width as f32, view.height as f32);
        let size = cells * (room.size() / cells).min_elem().max(0.1);
        let pixels = (size.max_elem() * context.pixels_per_point()).min(LARGEST_PICTURE);
        let scale = (pixels / cells.max_elem()).round().max(1.0);
        let viewport = Viewport {
            width: (cells.x * scale) as u32,
            height: (cells.y * scale) as u32,
        };
        let age = context.input(|input| input.time) - self.opened_at;
        let near = Camera::filling(view, viewport);
        let camera = match (age - ZOOM_BEGINS) / ZOOM_SECONDS {
            share if share < 1.0 && bench.setup.zoom.is_some() && !look.reduced_motion => {
                let share = share.max(0.0);
                Camera::filling(bench.whole_view(), viewport)
                    .towards(near, share * share * (3.0 - 2.0 * share))
            }
            _ => near,
        };
        Frame {
            rect: Rect::from_center_size(room.center(), size),
            camera,
            viewport,
        }
    }

    fn texture(
        &mut self,
        context: &egui::Context,
        bench: &Bench,
        frame: Frame,
        look: Look,
    ) -> egui::TextureId {
        let Frame {
            camera, viewport, ..
        } = frame;
        let world = bench.world();
        let now = context.input(|input| input.time);
        let subject = Subject {
            camera,
            viewport,
            look,
            generation: world.generation(),
            moves: bench.moves(),
        };
        let mut compositor = self
            .compositor
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        if let Some((painted, texture)) = &self.painted {
            let is_current = *painted == subject && !compositor.cells.is_fading();
            if is_current || now < self.painted_at + SECONDS_BETWEEN_PICTURES {
                return texture.id();
            }
        }
        let pace = match self.painted {
            Some(_) => Pace {
                seconds: now - self.painted_at,
                speed: bench.setup.speed,
            },
            None => Pace::INSTANT,
        };
        let mut scene = Scene::new(world, camera, viewport, look);
        scene.add_revolutions(world, None);
        let image = widgets::image(&compositor.compose(world, &scene, pace));
        let texture = match self.painted.take() {
            Some((_, mut texture)) => {
                texture.set(image, TextureOptions::LINEAR);
                texture
            }
            None => context.load_texture("story", image, TextureOptions::LINEAR),
        };
        self.painted_at = now;
        self.painted.insert((subject, texture)).1.id()
    }
}

/// A cross on a cell that will die, a plus where one will be born, and a dot of its next side on one that will turn.
fn mark(painter: &Painter, fate: &Fate, cell: Rect, colours: Colours) {
    let arms = Rect::from_center_size(cell.center(), cell.size() * 0.34);
    let width = (0.07 * cell.width()).max(1.5);
    match (fate.now, fate.after_life_step) {
        (now, next) if now == next => {}
        (_, Cell::Dead) => {
            let line = (width, colour(colours.backdrop));
            painter.line_segment([arms.min, arms.max], line);
            painter.line_segment([arms.left_bottom(), arms.right_top()], line);
        }
        (Cell::Dead, side) => {
            let line = (width, ink_colour(colours, side));
            painter.line_segment([arms.left_center(), arms.right_center()], line);
            painter.line_segment([arms.center_top(), arms.center_bottom()], line);
        }
        (_, side) => {
            let edge = (width / 2.0, colour(colours.backdrop));
            painter.circle(
                cell.center(),
                0.2 * cell.width(),
                ink_colour(colours, side),
                edge,
            );
        }
    }
}

fn status(bench: &Bench) -> String {
    let world = bench.world();
    let cells = match world.cropped(bench.view()).census().population() {
        1 => "1 cell".to_owned(),
        cells => format!("{} cells", grouped(cells)),
    };
    match bench.outcome().ending() {
        Ending::Extinct if world.generation() == 0 => "Nothing lives here yet".to_owned(),
        Ending::Extinct => format!(
            "Died out at generation {}",
            grouped(bench.outcome().settled_at().unwrap_or(0))
        ),
        Ending::Still => format!("{cells}, at rest"),
        _ => format!("{cells}, generation {}", grouped(world.generation())),
    }
}

fn caption(ui: &mut Ui, overlay: &Overlay, rect: Rect, bench: &Bench, focus: Option<&Fate>) {
    let builder = UiBuilder::new()
        .max_rect(rect)
        .layout(Layout::top_down(Align::Center));
    let mut ui = ui.new_child(builder);
    ui.spacing_mut().item_spacing.y = 2.0;
    let size = if form::is_small(ui.ctx()) { 13.5 } else { 15.5 };
    match focus {
        Some(fate) => {
            let why = lab::why(fate, &Sides::default());
            let (initial, rest) = why.split_at(1);
            let words = format!("The marked cell {}{rest}", initial.to_lowercase());
            ui.label(
                RichText::new(words)
                    .size(size)
                    .color(colour(overlay.colours().ink)),
            );
            let has_sides = matches!(bench.setup.control, Control::Switch { .. });
            let turning = if has_sides { "    • switches" } else { "" };
            widgets::note(
                &mut ui,
                format!("At the next step:    × dies    + is born{turning}"),
            );
        }
        None => drop(ui.label(RichText::new(status(bench)).size(size).weak())),
    }
}

fn touch(overlay: &Overlay, bench: &Bench, response: &egui::Response, frame: Frame) {
    let Some(cell) = response
        .interact_pointer_pos()
        .map(|position| frame.cell_at(position))
    else {
        return;
    };
    let is_carrying = matches!(bench.setup.control, Control::Carry { .. });
    if response.clicked() || is_carrying && response.drag_started() {
        overlay.send(StoryCommand::Make(Move::Touch(cell)));
    } else if response.dragged() {
        overlay.send(StoryCommand::Make(Move::Drag(cell)));
    }
}

pub fn show(ui: &mut Ui, overlay: &Overlay, bench: &Bench, room: Rect) {
    let context = ui.ctx().clone();
    let look = overlay.preferences().look;
    let colours = look.colours();
    let seed = overlay.get::<Reader>().seed();
    let control = &bench.setup.control;
    let caption_height = CAPTION_LINE * if control.goes_by_steps() { 3.2 } else { 1.4 };
    let above = room
        .with_max_y(room.bottom() - caption_height)
        .shrink2(Vec2::new(4.0, 2.0));
    let (frame, texture) =
        memory::remembering(&context, "story picture", |kept: &mut Option<Picture>| {
            kept.take_if(|picture| picture.seed != seed);
            let picture = kept.get_or_insert_with(|| Picture {
                seed,
                opened_at: context.input(|input| input.time),
                compositor: Arc::default(),
                painted: None,
                painted_at: 0.0,
            });
            let frame = picture.frame(&context, bench, above, look);
            (frame, picture.texture(&context, bench, frame, look))
        });
    let sense = match control {
        Control::Carry { .. } => Sense::CLICK | Sense::DRAG,
        _ if control.goes_by_steps() => Sense::CLICK,
        _ => Sense::hover(),
    };
    let response = ui.interact(frame.rect, "story board".into(), sense);
    response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Other, true, "Board"));
    touch(overlay, bench, &response, frame);

    let painter = ui.painter().with_clip_rect(frame.rect.expand(1.0));
    painter.image(
        texture,
        frame.rect,
        Rect::from_min_size(Pos2::ZERO, Vec2::splat(1.0)),
        Color32::WHITE,
    );
    painter.rect_stroke(
        frame.rect,
        0.0,
        (1.0, tint(colours, 0.16)),
        StrokeKind::Outside,
    );
    let square = |cell: Point| frame.rect_of(sim::Rect::spanning(cell, cell));
    for fate in &bench.fates {
        mark(&painter, fate, square(fate.cell), colours);
    }
    // The pointer rests on the cell that it has just switched, where the news is of another.
    let hovered = response
        .hover_pos()
        .filter(|_| !form::has_finger(&context) && bench.setup.focus.is_none())
        .map(|position| frame.cell_at(position))
        .filter(|&cell| Some(cell) != bench.touched())
        .and_then(|cell| bench.fate_of(cell));
    let focus = hovered.or(bench.fate_in_focus());
    if let Some(fate) = focus {
        let block = frame.rect_of(fate.cell.with_neighbours());
        painter.rect_stroke(block, 6.0, (1.0, tint(colours, 0.5)), StrokeKind::Middle);
        painter.rect_stroke(
            square(fate.cell),
            5.0,
            (2.5, colour(colours.accent)),
            StrokeKind::Middle,
        );
    }
    caption(
        ui,
        overlay,
        room.with_min_y(frame.rect.bottom() + 6.0)
            .shrink2(vec2(6.0, 0.0)),
        bench,
        focus,
    );
}
