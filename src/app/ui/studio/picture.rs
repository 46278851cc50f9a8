//! The pointer on the preview: it places the words, and aims the camera.

use bevy_egui::egui::{
    self, Align2, Color32, CursorIcon, FontId, Pos2, Rect, Response, Sense, StrokeKind, Ui, Vec2,
    WidgetInfo, WidgetType, pos2, vec2,
};

use super::{edit, inspector};
use crate::{
    app::{
        board::View,
        command::{BoardPlace, Lane, Picked, Showing, StudioCommand, ViewCommand},
        studio::{Preview, Studio},
        ui::{board::in_pixels, memory, overlay::Overlay, theme},
    },
    history::{Fit, Role, Share, Shot, TextSize, Track},
    paint::{self, Camera, Lens, Spot},
    sim,
};

/// Words that come this near the middle, in points, snap to it.
const SNAP: f32 = 6.0;
/// The wheel doubles a size in so many points.
const POINTS_A_DOUBLING: f32 = 400.0;
/// The camera comes no closer than so many cells across the shorter side.
const LEAST_CELLS: f64 = 6.0;

/// The clip's pixels on the screen.
#[derive(Clone, Copy)]
struct Placing {
    rect: Rect,
    /// For the whole frame, also in a comparison.
    lens: Lens,
}

impl Placing {
    fn rect_of(self, pixels: sim::Rect) -> Rect {
        let scale = self.rect.width() / self.lens.viewport.width as f32;
        let corner = self.rect.min + vec2(pixels.x as f32, pixels.y as f32) * scale;
        Rect::from_min_size(
            corner,
            vec2(pixels.width as f32, pixels.height as f32) * scale,
        )
    }
}

pub fn show(ui: &mut Ui, overlay: &Overlay, room: Rect) {
    let studio: &Studio = overlay.get();
    let preview: &Preview = overlay.get();
    let size = vec2(
        studio.viewport().width as f32,
        studio.viewport().height as f32,
    );
    let rect = Rect::from_center_size(
        room.center(),
        size * (room.size() / size).min_elem().max(0.01),
    );
    let showing = Showing::Preview(in_pixels(rect, ui.ctx()));
    let place = overlay.get::<View>().place;
    if place.showing != showing {
        overlay.send(ViewCommand::PlaceBoard(BoardPlace { showing, ..place }));
    }
    let response = ui.interact(rect, "preview".into(), Sense::CLICK | Sense::DRAG);
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Other, true, "Preview"));
    ui.painter()
        .rect_stroke(rect, 0.0, ui.visuals().window_stroke, StrokeKind::Outside);
    let is_searching = studio.direction.clip.is_loop && preview.loop_seconds.is_none();
    match (&preview.failure, preview.lens) {
        (Some(failure), _) => cover(ui, rect, &format!("No clip: {failure}.")),
        _ if is_searching => cover(ui, rect, "Looking for the period…"),
        (None, Some(lens)) => {
            let placing = Placing {
                rect,
                lens: Lens {
                    viewport: studio.preview_viewport(),
                    ..lens
                },
            };
            feed_areas(ui, placing);
            aim(ui, overlay, &response, lens, placing);
            for role in Role::ALL {
                words(ui, overlay, role, placing);
            }
        }
        (None, None) => {}
    }
}

fn cover(ui: &mut Ui, rect: Rect, text: &str) {
    ui.painter()
        .rect_filled(rect, 0.0, ui.visuals().extreme_bg_color);
    ui.put(rect.shrink(16.0), egui::Label::new(text).wrap());
}

/// Shades what a phone's feed would cover.
fn feed_areas(ui: &Ui, placing: Placing) {
    let area = paint::safe_area(placing.lens.viewport);
    if area == placing.lens.viewport.rect() {
        return;
    }
    let whole = placing.rect;
    let safe = placing.rect_of(area);
    let painter = ui.painter();
    let beside = Rect::from_x_y_ranges(safe.right()..=whole.right(), safe.y_range());
    for (covered, name) in [
        (whole.with_max_y(safe.top()), "A feed's tabs"),
        (whole.with_min_y(safe.bottom()), "A feed's caption"),
        (beside, ""),
    ] {
        painter.rect_filled(covered, 0.0, Color32::from_black_alpha(130));
        painter.text(
            covered.center(),
            Align2::CENTER_CENTER,
            name,
            FontId::proportional(12.0),
            Color32::from_gray(225),
        );
    }
    // Its buttons.
    for step in 0..4u8 {
        let centre = pos2(
            beside.center().x,
            beside.bottom() - (0.7 + f32::from(step)) * beside.width(),
        );
        painter.circle_stroke(
            centre,
            0.27 * beside.width(),
            (1.2, Color32::from_gray(225)),
        );
    }
}

/// What the wheel or a pinch would multiply a size by.
fn zoom_over(response: &Response) -> f64 {
    let zoom = |input: &egui::InputState| {
        input.zoom_delta() * (input.smooth_scroll_delta.y / POINTS_A_DOUBLING).exp2()
    };
    if response.hovered() {
        response.ctx.input(zoom).into()
    } else {
        1.0
    }
}

fn words(ui: &Ui, overlay: &Overlay, role: Role, placing: Placing) {
    let studio: &Studio = overlay.get();
    let now = if studio.direction.clip.is_loop {
        studio.pacing.from
    } else {
        studio.generation()
    };
    let Some(block) = studio.direction.words(role).block_at(now) else {
        return;
    };
    let own = Picked {
        lane: Lane::Words(role),
        generation: block.generations.start,
    };
    let Some(&(_, area)) = overlay
        .get::<Preview>()
        .words
        .iter()
        .find(|&&(shown, _)| shown == role)
    else {
        return;
    };
    let rect = placing.rect_of(area);
    let response = ui
        .interact(
            Rect::from_center_size(
                rect.center(),
                rect.size().max(Vec2::splat(super::lanes::target(ui, 0.0))),
            ),
            ui.id().with(("words", role)),
            Sense::CLICK | Sense::DRAG,
        )
        .on_hover_and_drag_cursor(CursorIcon::Move);
    response.widget_info(|| {
        WidgetInfo::labeled(
            WidgetType::Other,
            true,
            format!("{} on the picture", own.lane.name()),
        )
    });
    if inspector::picked(overlay) == Some(own) || response.hovered() {
        ui.painter().rect_stroke(
            rect.expand(1.0),
            5.0,
            (1.5, theme::accent(ui)),
            StrokeKind::Outside,
        );
    }
    if response.clicked() || response.drag_started() {
        overlay.send(StudioCommand::Pick(Some(own)));
        overlay.send(StudioCommand::Nudge(0));
    }
    let middle = memory::remembering(ui.ctx(), ("grip", role), |grip: &mut Vec2| {
        if response.drag_started() {
            *grip = rect.center()
                - ui.input(|input| input.pointer.press_origin())
                    .unwrap_or(rect.center());
        }
        let pointer = response
            .interact_pointer_pos()
            .filter(|_| response.dragged() || response.drag_stopped());
        pointer.map(|pointer| pointer + *grip)
    });
    let zoom = zoom_over(&response);
    edit(overlay, |direction| {
        let Some(words) = direction.words_mut(role).get_mut(&own.generation) else {
            return;
        };
        words.lettering.size = TextSize::clamped(words.lettering.size.get() * zoom);
        if let Some(middle) = middle {
            words.lettering.place = Some(place_of(middle, placing.rect));
        }
    });
}

fn place_of(mut middle: Pos2, picture: Rect) -> [Share; 2] {
    if (middle.x - picture.center().x).abs() < SNAP {
        middle.x = picture.center().x;
    }
    let shares = (middle - picture.min) / picture.size();
    [shares.x, shares.y].map(|share| Share::clamped((f64::from(share) * 1000.0).round() / 1000.0))
}

/// A drag or the wheel moves the camera block at the playhead. With none in the whole clip, it reframes all of it.
fn aim(ui: &Ui, overlay: &Overlay, response: &Response, lens: Lens, placing: Placing) {
    let studio: &Studio = overlay.get();
    if response.clicked() {
        overlay.send(if studio.picked.is_some() {
            StudioCommand::Pick(None)
        } else {
            StudioCommand::TogglePlay
        });
    }
    let zoom = zoom_over(response);
    let mut by = response.drag_delta() * placing.lens.viewport.width as f32 / placing.rect.width();
    if studio.direction.clip.compare.is_none() && lens.viewport != placing.lens.viewport {
        by = by.rot90();
    }
    // An area is in whole cells, so the fractions of a slow gesture are kept here.
    let camera = memory::remembering(ui.ctx(), "aim", |aimed: &mut Option<Camera>| {
        if !studio.is_editing() && !response.dragged() && !ui.input(|input| input.is_scrolling()) {
            *aimed = None;
        }
        if zoom == 1.0 && by == Vec2::ZERO {
            return None;
        }
        let camera = aimed.get_or_insert(lens.camera);
        camera.pan(Spot {
            x: by.x.into(),
            y: by.y.into(),
        });
        let short_side = f64::from(lens.viewport.width.min(lens.viewport.height));
        camera.scale = (camera.scale * zoom).min(short_side / LEAST_CELLS);
        if let (Some(board), Fit::Fill) = (
            overlay.grid().world().settings().area(),
            studio.direction.clip.fit,
        ) {
            *camera = camera.kept_within(board, lens.viewport);
        }
        Some(*camera)
    });
    let Some(camera) = camera else { return };
    let now = if studio.direction.clip.is_loop {
        studio.pacing.from
    } else {
        studio.generation()
    };
    let (generations, over) = match studio.direction.shots.block_at(now) {
        Some(block) => (block.generations, block.part.over),
        None if studio.direction.shots.is_empty() => (studio.run.start..u64::MAX, 0),
        None => (
            studio.new_span(Lane::Camera),
            studio.pacing.speed_at(now) as u32,
        ),
    };
    let arrived = (generations.start + u64::from(over))
        .min(generations.end - 1)
        .min(studio.pacing.to);
    let shot = Shot {
        area: Some(camera.area_in(lens.viewport)),
        follow: false,
        over,
    };
    edit(overlay, |direction| direction.shots.lay(generations, shot));
    // Only there does the picture show what is being aimed at.
    overlay.send(StudioCommand::Scrub(
        studio.playhead.max(studio.pacing.second_of(arrived)),
    ));
    overlay.send(StudioCommand::Pick(Some(Picked {
        lane: Lane::Camera,
        generation: now.max(arrived),
    })));
}
