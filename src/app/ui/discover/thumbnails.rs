//! Small running copies of the gallery's worlds, as textures.

use std::time::Duration;

use bevy_egui::egui::{self, TextureHandle, TextureOptions};

use crate::{
    app::ui::widgets,
    paint::{Camera, Compositor, Look, Pace, Scene, Viewport},
    platform::clock::Instant,
    scenario::worlds::Entry,
    sim::World,
};

pub const ASPECT: f32 = 16.0 / 9.0;
/// By then the worlds that start empty have something to show.
const FIRST_GENERATION: u64 = 230;
/// Three times a second is as often as a cell may flash.
const SECONDS_A_GENERATION: f64 = 1.0 / 6.0;
/// No picture is begun once a frame has spent this long on them.
const BUDGET: Duration = Duration::from_millis(2);
/// In pixels. A wider card stretches its picture.
const WIDEST: f32 = 480.0;

#[derive(Clone, Copy, PartialEq)]
struct Style {
    look: Look,
    /// In pixels.
    width: f32,
}

#[derive(Clone)]
struct Thumbnail {
    entry: &'static Entry,
    world: World,
    texture: TextureHandle,
    style: Style,
    due_at: f64,
}

#[derive(Clone, Default)]
pub struct Thumbnails(Vec<Thumbnail>);

/// The middle of the board, at a whole number of pixels a cell so that no stripes appear.
fn picture(world: &World, style: Style) -> egui::ColorImage {
    let size = world.settings().size;
    let columns = (size.width as f32).min(size.height as f32 * ASPECT);
    let scale = (style.width / columns).round().max(1.0);
    let even = |cells: f32| (cells / 2.0).round() * 2.0;
    let viewport = Viewport {
        width: (even(columns) * scale) as u32,
        height: (even(columns / ASPECT) * scale) as u32,
    };
    let camera = Camera {
        scale: scale.into(),
        ..Camera::showing(world, viewport)
    };
    let mut scene = Scene::new(world, camera, viewport, style.look);
    scene.add_revolutions(world, None);
    widgets::image(&Compositor::default().compose(world, &scene, Pace::INSTANT))
}

impl Thumbnail {
    fn open(context: &egui::Context, entry: &'static Entry, style: Style) -> Option<Self> {
        let mut world = World::open(entry.scenario.recording.script.opening()).ok()?;
        for _ in 0..FIRST_GENERATION {
            world.step().ok()?;
        }
        let picture = picture(&world, style);
        Some(Self {
            entry,
            world,
            texture: context.load_texture(entry.name, picture, TextureOptions::LINEAR),
            style,
            due_at: 0.0,
        })
    }

    fn refresh(&mut self, style: Style, now: f64) {
        let is_still = style.look.calm || style.look.reduced_motion;
        let has_stepped = !is_still && self.world.step().is_ok();
        if has_stepped || style != self.style {
            self.texture
                .set(picture(&self.world, style), TextureOptions::LINEAR);
        }
        self.style = style;
        self.due_at = now + SECONDS_A_GENERATION;
    }
}

impl Thumbnails {
    fn place_of(&self, entry: &Entry) -> Option<usize> {
        self.0
            .iter()
            .position(|thumbnail| thumbnail.entry.name == entry.name)
    }

    pub fn texture(&self, entry: &Entry) -> Option<&TextureHandle> {
        Some(&self.0[self.place_of(entry)?].texture)
    }

    /// Moves on those that have waited longest, for cards that are `width` points wide.
    pub fn advance(
        &mut self,
        context: &egui::Context,
        mut visible: Vec<&'static Entry>,
        look: Look,
        width: f32,
    ) {
        let start = Instant::now();
        let now = context.input(|input| input.time);
        let style = Style {
            look,
            width: (width * context.pixels_per_point()).min(WIDEST),
        };
        let due_at = |entry| {
            self.place_of(entry)
                .map_or(-1.0, |place| self.0[place].due_at)
        };
        visible.retain(|entry| due_at(entry) <= now);
        visible.sort_by(|one, other| due_at(one).total_cmp(&due_at(other)));
        for entry in visible {
            match self.place_of(entry) {
                Some(place) => self.0[place].refresh(style, now),
                None => self.0.extend(Thumbnail::open(context, entry, style)),
            }
            if start.elapsed() > BUDGET {
                return;
            }
        }
    }
}
