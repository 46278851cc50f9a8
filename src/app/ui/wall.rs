//! A wall of small running worlds, with a block for each varied value.

use bevy_egui::egui::{
    self, Align2, Color32, ColorImage, Pos2, Rect, Sense, TextureHandle, TextureOptions, Ui, Vec2,
    pos2, vec2,
};

use super::{
    fonts, memory,
    overlay::Overlay,
    theme::{colour, ink_colour, tint},
};
use crate::{
    lab::{Ending, Ensemble, Member},
    paint::{self, Look},
    sim::{Cell, Cells, Point, Seed, set_bits},
};

/// In pixels, of a world's picture.
const LARGEST_PICTURE: i64 = 96;
const LARGEST_TILE: f32 = 150.0;
const GAP: f32 = 2.0;
const GAP_BETWEEN_BLOCKS: f32 = 12.0;
const HEADING_LINE: f32 = 17.0;
/// A picture fades to the next in about so long, so that fast worlds do not flash.
const FADE_SECONDS: f32 = 0.14;
const SECONDS_BETWEEN_PICTURES: f64 = 1.0 / 20.0;
/// By then the last fade is over.
const SECONDS_TO_REST: f64 = 1.0;

/// How a group's worlds stand.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Blocks {
    /// In whatever shape makes them largest.
    Packed,
    /// In their order, as on a map.
    Columns,
}

pub struct Wall<'a> {
    pub ensemble: &'a Ensemble,
    /// With another seed it is another wall.
    pub seed: Seed,
    /// One for each group. It may have several lines.
    pub headings: Vec<String>,
    pub blocks: Blocks,
}

/// Where the worlds stand.
#[derive(Clone, Copy)]
struct Tiling {
    /// Of a group's block.
    columns: usize,
    rows: usize,
    /// From one tile to the next.
    pitch: Vec2,
    between_blocks: f32,
}

impl Tiling {
    /// The one that gives the largest tiles.
    fn fitting(room: Vec2, groups: usize, members: usize, shape: f32, blocks: Blocks) -> Self {
        let with_columns = |columns: usize| {
            let rows = members.div_ceil(columns);
            let between_blocks = if columns == 1 {
                0.0
            } else {
                GAP_BETWEEN_BLOCKS
            };
            let across =
                (room.x + GAP - between_blocks * (groups - 1) as f32) / (groups * columns) as f32;
            let width = across
                .min(shape * (room.y + GAP) / rows as f32)
                .clamp(2.0 * GAP, LARGEST_TILE);
            Self {
                columns,
                rows,
                pitch: vec2(width, width / shape),
                between_blocks,
            }
        };
        (1..=members)
            .filter(|&columns| columns == 1 || blocks == Blocks::Packed)
            .map(with_columns)
            .reduce(|best, next| {
                if next.pitch.x > best.pitch.x {
                    next
                } else {
                    best
                }
            })
            .expect("a group has members")
    }

    fn block_pitch(self) -> f32 {
        self.columns as f32 * self.pitch.x + self.between_blocks
    }

    fn tile(self, corner: Pos2, group: usize, member: usize) -> Rect {
        let within = vec2(
            (member % self.columns) as f32,
            (member / self.columns) as f32,
        ) * self.pitch;
        let corner = corner + vec2(group as f32 * self.block_pitch(), 0.0) + within;
        Rect::from_min_size(corner, self.pitch - Vec2::splat(GAP))
    }
}

/// All the worlds' pictures in one texture, a row for each group.
#[derive(Clone)]
struct Atlas {
    seed: Seed,
    look: Look,
    image: ColorImage,
    texture: TextureHandle,
    steps: u64,
    painted_at: f64,
    changed_at: f64,
}

fn paint_member(
    image: &mut ColorImage,
    corner: [usize; 2],
    side: usize,
    member: &Member,
    look: &Look,
) {
    let colours = look.colours();
    let (world, view) = (member.trial.world(), member.view);
    let width = image.width();
    let mut fill = |cell: Point, length: i64, ink: Color32| {
        let pixels = |from: i64, length: i64, of: i64| {
            let at = |place: i64| (place.clamp(0, of) * side as i64 / of) as usize;
            let is_in_view = from < of && from + length > 0;
            at(from)..at(from + length).max(at(from) + usize::from(is_in_view))
        };
        let across = pixels(cell.x - view.x, length, view.width);
        for y in pixels(cell.y - view.y, 1, view.height) {
            image.pixels[(corner[1] + y) * width + corner[0]..][across.clone()].fill(ink);
        }
    };
    for (_, ground, masks) in world.terrain().patches() {
        let ink = colour(
            colours
                .dead
                .towards(paint::ink_of(ground.texture, look), 0.3),
        );
        for (key, rows) in masks {
            for (y, &row) in (0..).zip(&rows.0) {
                for x in set_bits(row) {
                    fill(key.rect().top_left() + Point::new(x.into(), y), 1, ink);
                }
            }
        }
    }
    world.cropped(view).for_each_run(|run| {
        if run.age == 0 && run.state != Cell::Dead {
            fill(run.start, run.length, ink_colour(colours, run.state));
        }
    });
}

impl Wall<'_> {
    fn most_members(&self) -> usize {
        self.ensemble
            .groups
            .iter()
            .map(|group| group.members.len())
            .max()
            .unwrap_or(0)
    }

    fn picture(&self, look: &Look) -> ColorImage {
        let cells = self
            .ensemble
            .members()
            .map(|member| member.view.width.max(member.view.height));
        let cells = cells.max().unwrap_or(1);
        // A whole number of pixels a cell, where they fit.
        let side = (cells * (LARGEST_PICTURE / cells).clamp(1, 2)).min(LARGEST_PICTURE) as usize;
        let size = [
            side * self.most_members(),
            side * self.ensemble.groups.len(),
        ];
        let colours = look.colours();
        let mut image = ColorImage::filled(size, colour(colours.dead.towards(colours.ink, 0.08)));
        for (row, group) in self.ensemble.groups.iter().enumerate() {
            for (column, member) in group.members.iter().enumerate() {
                paint_member(&mut image, [column * side, row * side], side, member, look);
            }
        }
        image
    }

    fn texture(&self, context: &egui::Context, look: Look) -> egui::TextureId {
        let now = context.input(|input| input.time);
        let steps = self.ensemble.steps();
        memory::remembering(context, "wall", |kept: &mut Option<Atlas>| {
            kept.take_if(|atlas| {
                atlas.seed != self.seed || atlas.look != look || atlas.steps > steps
            });
            let atlas = kept.get_or_insert_with(|| {
                let image = self.picture(&look);
                Atlas {
                    seed: self.seed,
                    look,
                    texture: context.load_texture("wall", image.clone(), TextureOptions::LINEAR),
                    image,
                    steps,
                    painted_at: now,
                    changed_at: now,
                }
            });
            if std::mem::replace(&mut atlas.steps, steps) != steps {
                atlas.changed_at = now;
            }
            let is_fading = atlas.painted_at < atlas.changed_at + SECONDS_TO_REST;
            if is_fading && now >= atlas.painted_at + SECONDS_BETWEEN_PICTURES {
                let share = 1.0 - ((atlas.painted_at - now) as f32 / FADE_SECONDS).exp();
                let mut next = self.picture(&look);
                if next.size == atlas.image.size {
                    for (pixel, old) in next.pixels.iter_mut().zip(&atlas.image.pixels) {
                        *pixel = old.lerp_to_gamma(*pixel, share);
                    }
                }
                atlas.texture.set(next.clone(), TextureOptions::LINEAR);
                atlas.image = next;
                atlas.painted_at = now;
            }
            if is_fading {
                context.request_repaint();
            }
            atlas.texture.id()
        })
    }

    /// A heading that would touch the one before it is left out.
    fn paint_headings(&self, ui: &Ui, overlay: &Overlay, corner: Pos2, tiling: Tiling) {
        let size = if tiling.columns > 2 { 14.0 } else { 11.0 };
        let ink = tint(overlay.colours(), 0.85);
        let mut taken = f32::MIN;
        for (group, heading) in self.headings.iter().enumerate() {
            let mut job = egui::text::LayoutJob::simple(
                heading.clone(),
                fonts::bold(size),
                ink,
                f32::INFINITY,
            );
            job.halign = egui::Align::Center;
            let words = ui.painter().layout_job(job);
            let middle = tiling
                .tile(corner, group, 0)
                .union(tiling.tile(corner, group, tiling.columns - 1))
                .center()
                .x;
            let place =
                Align2::CENTER_BOTTOM.anchor_size(pos2(middle, corner.y - 3.0), words.size());
            if place.left() > taken
                && ui.clip_rect().x_range().contains(place.left())
                && ui.clip_rect().x_range().contains(place.right())
            {
                taken = place.right() + 6.0;
                ui.painter().galley(place.center_top(), words, ink);
            }
        }
    }

    fn heading_height(&self) -> f32 {
        let lines = self
            .headings
            .iter()
            .map(|heading| heading.lines().count())
            .max();
        HEADING_LINE * lines.unwrap_or(0) as f32 + 4.0
    }

    fn tiling(&self, room: Vec2) -> Option<Tiling> {
        let view = self.ensemble.members().next()?.view;
        let shape = (view.width as f32 / view.height as f32).clamp(0.25, 4.0);
        let room = room - vec2(0.0, self.heading_height());
        Some(Tiling::fitting(
            room,
            self.ensemble.groups.len(),
            self.most_members(),
            shape,
            self.blocks,
        ))
    }

    /// How much of some room it takes.
    pub fn size_in(&self, room: Vec2) -> Vec2 {
        self.tiling(room).map_or(Vec2::ZERO, |tiling| {
            let width =
                self.ensemble.groups.len() as f32 * tiling.block_pitch() - tiling.between_blocks;
            vec2(
                width,
                tiling.rows as f32 * tiling.pitch.y + self.heading_height(),
            ) - Vec2::splat(GAP)
        })
    }

    /// It stands in the middle of `room`. Gives its response, and the world under the pointer.
    pub fn show(
        &self,
        ui: &Ui,
        overlay: &Overlay,
        room: Rect,
        sense: Sense,
    ) -> Option<(egui::Response, Option<&Member>)> {
        let tiling = self.tiling(room.size())?;
        let whole = Rect::from_center_size(room.center(), self.size_in(room.size()));
        let corner = whole.min + vec2(0.0, self.heading_height());
        let response = ui.interact(room, ui.id().with("wall"), sense);
        response.widget_info(|| {
            egui::WidgetInfo::labeled(egui::WidgetType::Other, true, "Wall of worlds")
        });
        let pointer = response
            .interact_pointer_pos()
            .or(response.hover_pos())
            .filter(|_| sense.senses_click());
        let texture = self.texture(ui.ctx(), overlay.preferences().look);
        let share = vec2(
            1.0 / self.most_members() as f32,
            1.0 / self.ensemble.groups.len() as f32,
        );
        let accent = colour(overlay.colours().accent);
        let painter = ui.painter();
        let mut pointed_at = None;
        for (row, group) in self.ensemble.groups.iter().enumerate() {
            for (column, member) in group.members.iter().enumerate() {
                let tile = tiling.tile(corner, row, column);
                let part =
                    Rect::from_min_size((vec2(column as f32, row as f32) * share).to_pos2(), share);
                painter.image(texture, tile, part, Color32::WHITE);
                if member.trial.outcome().ending() == Ending::Extinct {
                    let cross = Rect::from_center_size(
                        tile.center(),
                        Vec2::splat(0.36 * tile.size().min_elem()),
                    );
                    painter.line_segment([cross.min, cross.max], (1.5, accent));
                    painter.line_segment([cross.left_bottom(), cross.right_top()], (1.5, accent));
                }
                if pointer.is_some_and(|pointer| tile.expand(GAP / 2.0).contains(pointer)) {
                    painter.rect_stroke(tile, 1.0, (1.5, accent), egui::StrokeKind::Inside);
                    pointed_at = Some(member);
                }
            }
        }
        self.paint_headings(ui, overlay, corner, tiling);
        Some((response, pointed_at))
    }
}
