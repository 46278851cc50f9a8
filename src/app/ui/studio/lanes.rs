//! The lanes of the studio's timeline, with blocks to drag and stretch.

use std::ops::Range;

use bevy_egui::egui::{
    self, Align2, Color32, CursorIcon, FontId, Rangef, Rect, Response, Sense, StrokeKind, Ui,
    WidgetInfo, WidgetType, vec2,
};

use crate::{
    app::{
        command::{Command, Lane, Picked, StudioCommand},
        studio::{Studio, blocks_of, move_block},
        ui::{
            fonts, form, icons,
            overlay::{Overlay, explain},
            theme::{self, colour},
        },
    },
    history::{Block, Direction, Role},
    video::Pacing,
};

/// How far into a block its ends can be taken hold of.
const END_WIDTH: f32 = 9.0;

/// The clip's seconds along the timeline.
#[derive(Clone)]
pub struct Clock {
    pub pacing: Pacing,
    across: Rangef,
}

impl Clock {
    pub fn x(&self, second: f64) -> f32 {
        self.across.min + (second / self.pacing.seconds()) as f32 * self.across.span()
    }

    pub fn second(&self, x: f32) -> f64 {
        f64::from((x - self.across.min) / self.across.span()) * self.pacing.seconds()
    }

    /// One past the last board stands for the clip's very end.
    fn x_of(&self, generation: u64) -> f32 {
        match generation {
            _ if generation > self.pacing.to => self.across.max,
            _ if generation <= self.pacing.from => self.across.min,
            _ => self
                .x(self.pacing.second_of(generation))
                .min(self.across.max),
        }
    }

    fn generation(&self, x: f32) -> u64 {
        if x >= self.across.max - 2.0 {
            return self.pacing.to + 1;
        }
        let position = self.pacing.position_at(self.second(x));
        (position.generation + u64::from(position.fraction > 0.5))
            .clamp(self.pacing.from, self.pacing.to)
    }

    /// The part of a block that lies in the clip.
    fn shown(&self, generations: &Range<u64>) -> Range<u64> {
        generations.start.max(self.pacing.from)..generations.end.min(self.pacing.to + 1)
    }

    fn span_of(&self, generations: &Range<u64>) -> Rangef {
        Rangef::new(self.x_of(generations.start), self.x_of(generations.end))
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Grip {
    Start,
    Middle,
    End,
}

/// Each frame of a drag begins again from how things stood, so what a block passes over comes back.
#[derive(Clone)]
struct Drag {
    original: Direction,
    clock: Clock,
    lane: Lane,
    generations: Range<u64>,
    grip: Grip,
    origin: f32,
}

impl Drag {
    fn generations_at(&self, x: f32) -> Range<u64> {
        let Range { start, end } = self.generations;
        let span = self.clock.span_of(&self.generations);
        let by = x - self.origin;
        match self.grip {
            Grip::Start => self.clock.generation(span.min + by).min(end - 1)..end,
            Grip::End => start..self.clock.generation(span.max + by).max(start + 1),
            Grip::Middle => {
                let by = by
                    .min(self.clock.across.max - span.max)
                    .max(self.clock.across.min - span.min);
                let first = self
                    .clock
                    .generation(span.min + by)
                    .min(self.clock.pacing.to);
                match self.lane {
                    // Its own speed goes with it, so the same generations take the same time.
                    Lane::Speed => first..first + (end - start),
                    _ => first..self.clock.generation(span.max + by).max(first + 1),
                }
            }
        }
    }
}

fn drag_id() -> egui::Id {
    egui::Id::new("dragged block")
}

/// Under a drag it stands still, although a speed block changes the clip's time.
pub fn clock(ui: &Ui, studio: &Studio, across: Rangef) -> Clock {
    let drag: Option<Drag> = ui.data(|data| data.get_temp(drag_id()));
    let held = drag.filter(|_| ui.ctx().dragged_id().is_some());
    held.map_or_else(
        || Clock {
            pacing: studio.pacing.clone(),
            across,
        },
        |drag| drag.clock,
    )
}

pub fn head_width(ui: &Ui) -> f32 {
    if form::is_small(ui.ctx()) { 84.0 } else { 92.0 }
}

/// A length for a mouse, or what a finger needs in its place.
pub fn target(ui: &Ui, for_mouse: f32) -> f32 {
    if form::has_large_targets(ui.ctx()) {
        theme::FINGER
    } else {
        for_mouse
    }
}

fn tint(overlay: &Overlay, lane: Lane) -> Color32 {
    let colours = overlay.colours();
    let ink = match lane {
        Lane::Words(Role::Title) => colours.accent,
        Lane::Words(Role::Caption) => colours.ink,
        Lane::Camera => colours.blue,
        Lane::Speed => colours.red,
    };
    colour(colours.panel.towards(ink, 0.38))
}

/// The lane's name is the button that adds to it.
fn head(ui: &mut Ui, overlay: &Overlay, lane: Lane, rect: Rect) {
    let command = Command::Studio(StudioCommand::Add(lane));
    let response = ui.interact(rect, ui.id().with(("add", lane)), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, command.help().label));
    let visuals = ui.style().interact(&response);
    let painter = ui.painter();
    painter.rect_filled(rect, 6.0, visuals.weak_bg_fill);
    let start = rect.left_center() + vec2(6.0, 0.0);
    painter.text(
        start,
        Align2::LEFT_CENTER,
        icons::PLUS,
        fonts::icons(13.0),
        theme::accent(ui),
    );
    painter.text(
        start + vec2(17.0, 0.0),
        Align2::LEFT_CENTER,
        lane.name(),
        FontId::proportional(12.5),
        visuals.text_color(),
    );
    if explain(response, command.clone())
        .on_hover_cursor(CursorIcon::PointingHand)
        .clicked()
    {
        overlay.send(command);
    }
}

pub fn show(ui: &mut Ui, overlay: &Overlay, lane: Lane, clock: &Clock) {
    let studio: &Studio = overlay.get();
    let height = target(ui, 24.0);
    let (_, row) = ui.allocate_space(vec2(ui.available_width(), height));
    head(ui, overlay, lane, row.with_max_x(clock.across.min - 6.0));
    let track = Rect::from_x_y_ranges(clock.across, row.y_range());
    let response = ui.interact(
        track,
        ui.id().with(("lane", lane)),
        Sense::CLICK | Sense::DRAG,
    );
    ui.painter()
        .rect_filled(track, 5.0, ui.visuals().faint_bg_color);
    let mut blocks = blocks_of(&studio.direction, lane);
    for block in &mut blocks {
        block.generations = clock.shown(&block.generations);
    }
    blocks.retain(|block| !block.generations.is_empty());
    for block in &blocks {
        let rect = Rect::from_x_y_ranges(clock.span_of(&block.generations), row.y_range());
        paint_block(ui, overlay, lane, block, rect);
    }
    follow_pointer(ui, overlay, lane, clock, &blocks, &response);
}

fn paint_block(ui: &Ui, overlay: &Overlay, lane: Lane, block: &Block<String>, rect: Rect) {
    let rect = rect.with_max_x((rect.right() - 1.0).max(rect.left() + 3.0));
    let picked = overlay.get::<Studio>().picked;
    let is_picked = picked.is_some_and(|picked| {
        picked.lane == lane && block.generations.contains(&picked.generation)
    });
    if matches!(lane, Lane::Words(_)) {
        fonts::provide_for(ui.ctx(), &block.part);
    }
    let name = format!("{}: {}", lane.name(), block.part);
    ui.interact(
        rect,
        ui.id().with((lane, block.generations.start)),
        Sense::hover(),
    )
    .widget_info(|| WidgetInfo::labeled(WidgetType::Other, true, &name));
    let ink = ui.visuals().strong_text_color();
    ui.painter().rect_filled(rect, 5.0, tint(overlay, lane));
    if is_picked {
        ui.painter()
            .rect_stroke(rect, 5.0, (1.5, ink), StrokeKind::Inside);
        for x in [rect.left() + 5.0, rect.right() - 5.0] {
            ui.painter()
                .vline(x, rect.y_range().shrink(7.0), (2.0, ink));
        }
    }
    let inset = if is_picked { END_WIDTH + 2.0 } else { 5.0 };
    if rect.width() > 2.0 * inset + 18.0 {
        let inside = rect.shrink2(vec2(inset, 0.0));
        ui.painter_at(inside).text(
            inside.left_center(),
            Align2::LEFT_CENTER,
            &block.part,
            FontId::proportional(12.0),
            ink,
        );
    }
}

fn grip_at<'a>(
    ui: &Ui,
    x: f32,
    clock: &Clock,
    blocks: &'a [Block<String>],
) -> Option<(&'a Range<u64>, Grip)> {
    let distance = |block: &&Block<String>| (clock.span_of(&block.generations).clamp(x) - x).abs();
    let nearest = blocks
        .iter()
        .min_by(|one, other| distance(one).total_cmp(&distance(other)))?;
    let span = clock.span_of(&nearest.generations);
    let reach = target(ui, 2.0 * END_WIDTH) / 2.0;
    let end = reach.min(span.span() / 3.0);
    let grip = match x {
        _ if x < span.min + end => Grip::Start,
        _ if x > span.max - end => Grip::End,
        _ => Grip::Middle,
    };
    (distance(&nearest) < reach / 2.0).then_some((&nearest.generations, grip))
}

fn follow_pointer(
    ui: &Ui,
    overlay: &Overlay,
    lane: Lane,
    clock: &Clock,
    blocks: &[Block<String>],
    response: &Response,
) {
    let Some(x) = response
        .interact_pointer_pos()
        .or(response.hover_pos())
        .map(|pointer| pointer.x)
    else {
        return;
    };
    let pick = |generation| overlay.send(StudioCommand::Pick(Some(Picked { lane, generation })));
    let under = grip_at(ui, x, clock, blocks);
    if let Some((_, grip)) = under {
        let cursor = if grip == Grip::Middle {
            CursorIcon::Grab
        } else {
            CursorIcon::ResizeHorizontal
        };
        ui.ctx().set_cursor_icon(cursor);
    }
    if response.clicked() {
        let picked = under.map(|(generations, _)| Picked {
            lane,
            generation: generations.start,
        });
        overlay.send(StudioCommand::Pick(picked));
        overlay.send(StudioCommand::Scrub(clock.second(x)));
    }
    if response.drag_started() {
        let origin = ui
            .input(|input| input.pointer.press_origin())
            .map_or(x, |origin| origin.x);
        if let Some((generations, grip)) = grip_at(ui, origin, clock, blocks) {
            let original = overlay.get::<Studio>().direction.clone();
            let drag = Drag {
                original,
                clock: clock.clone(),
                lane,
                generations: generations.clone(),
                grip,
                origin,
            };
            overlay.send(StudioCommand::EndEdit);
            ui.data_mut(|data| data.insert_temp(drag_id(), drag));
        }
    }
    if response.dragged() || response.drag_stopped() {
        let Some(drag) = ui.data(|data| data.get_temp::<Drag>(drag_id())) else {
            return overlay.send(StudioCommand::Scrub(clock.second(x)));
        };
        let to = drag.generations_at(x);
        let mut moved = drag.original;
        move_block(
            &mut moved,
            Picked {
                lane,
                generation: drag.generations.start,
            },
            Some(to.clone()),
        );
        super::edit(overlay, |direction| *direction = moved);
        pick(to.start);
    }
    if response.drag_stopped() {
        ui.data_mut(|data| data.remove::<Drag>(drag_id()));
    }
}
