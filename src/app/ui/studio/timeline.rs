//! The studio's foot: its buttons, the whole run with the handles that trim it, and the clip's own time.

use bevy_egui::egui::{
    self, Align, Align2, Button, CursorIcon, FontId, Layout, Rect, Sense, StrokeKind, Ui,
    WidgetInfo, WidgetType, pos2, vec2,
};

use super::{
    edit,
    lanes::{self, Clock},
};
use crate::app::{
    command::{Command, Lane, StudioCommand},
    studio::{Preview, Studio},
    ui::{
        fonts, form,
        icon_button::{self, Emphasis, IconButton},
        icons,
        overlay::Overlay,
        sound, theme,
        timeline::{Scale, paint_actions, paint_counts},
    },
};

const RUN_HEIGHT: f32 = 32.0;
const RULER_HEIGHT: f32 = 22.0;
const HANDLE_WIDTH: f32 = 11.0;
/// How much of a handle can be taken hold of.
const GRIP_WIDTH: f32 = 26.0;
const ROOM_FOR_DIRECTING: f32 = 150.0;
/// In seconds.
const TICKS: [f64; 12] = [
    0.5, 1.0, 2.0, 5.0, 10.0, 15.0, 30.0, 60.0, 300.0, 900.0, 3600.0, 36_000.0,
];

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
enum End {
    First,
    Last,
}

pub fn show(ui: &mut Ui, overlay: &Overlay) {
    let (_, run) = ui.allocate_space(vec2(ui.available_width(), lanes::target(ui, RUN_HEIGHT)));
    let beside = lanes::target(ui, GRIP_WIDTH) / 2.0 + 2.0;
    whole_run(
        ui,
        overlay,
        run.shrink2(vec2(beside, (run.height() - RUN_HEIGHT) / 2.0 + 2.0)),
    );
    ruled_lanes(ui, overlay, &Lane::ALL);
}

pub fn ruled_lanes(ui: &mut Ui, overlay: &Overlay, shown: &[Lane]) {
    let (_, ruler) = ui.allocate_space(vec2(ui.available_width(), lanes::target(ui, RULER_HEIGHT)));
    let ruler = ruler
        .with_min_x(ruler.left() + lanes::head_width(ui))
        .with_max_x(ruler.right() - 6.0);
    let studio: &Studio = overlay.get();
    let clock = lanes::clock(ui, studio, ruler.x_range());
    scrub(ui, overlay, ruler, &clock);
    for &lane in shown {
        lanes::show(ui, overlay, lane, &clock);
    }
    let x = clock.x(studio.playhead);
    let ink = ui.visuals().strong_text_color();
    ui.painter()
        .vline(x, ruler.center().y..=ui.min_rect().bottom(), (2.0, ink));
    ui.painter()
        .circle_filled(pos2(x, ruler.center().y), 5.0, ink);
    ui.add_space(2.0);
}

fn time_text(seconds: f64) -> String {
    let tenths = (seconds * 10.0).round() as u64;
    format!("{}:{:02}.{}", tenths / 600, tenths / 10 % 60, tenths % 10)
}

pub fn buttons(ui: &mut Ui, overlay: &Overlay) {
    ui.horizontal(|ui| row_of_buttons(ui, overlay));
}

fn row_of_buttons(ui: &mut Ui, overlay: &Overlay) {
    let studio: &Studio = overlay.get();
    let play = if studio.is_playing {
        IconButton::new(icons::PAUSE, "Pause")
    } else {
        IconButton::new(icons::PLAY, "Play")
    };
    overlay.control(
        ui,
        play.with(Emphasis::Lit),
        Command::Studio(StudioCommand::TogglePlay),
    );
    ui.add_space(8.0);
    ui.label(
        match overlay
            .get::<Preview>()
            .loop_seconds
            .filter(|_| studio.direction.clip.is_loop)
        {
            Some(seconds) => format!("A loop of {seconds:.1} s"),
            None => format!(
                "{} / {}",
                time_text(studio.playhead),
                time_text(studio.pacing.seconds())
            ),
        },
    );
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        let command = Command::Studio(StudioCommand::Direct);
        let label = if studio.is_directing() {
            "Directing…"
        } else {
            command.help().label
        };
        let wand = fonts::icon(icons::MAGIC_WAND).color(theme::accent(ui));
        let shown = if ui.available_width() < ROOM_FOR_DIRECTING {
            "Direct"
        } else {
            label
        };
        let button = Button::new((wand, shown))
            .corner_radius(9)
            .min_size(vec2(0.0, icon_button::side(ui)));
        overlay
            .control(ui, button, command)
            .widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, label));
        if !form::is_small(ui.ctx()) {
            sound::mute_button(ui, overlay);
        }
    });
}

fn whole_run(ui: &mut Ui, overlay: &Overlay, rect: Rect) {
    let studio: &Studio = overlay.get();
    let scale = Scale {
        rect,
        first: studio.run.start,
        span: (studio.run.end - studio.run.start).max(1),
    };
    let painter = ui.painter_at(rect.expand(HANDLE_WIDTH));
    painter.rect_filled(rect, 4.0, ui.visuals().faint_bg_color);
    paint_counts(
        &painter,
        overlay,
        scale,
        studio.pacing.from..=studio.pacing.to,
    );
    paint_actions(&painter, overlay, scale);
    let kept = Rect::from_x_y_ranges(
        scale.x(studio.pacing.from)..=scale.x(studio.pacing.to),
        rect.y_range(),
    );
    let accent = theme::accent(ui);
    painter.rect_stroke(kept, 0.0, (2.0, accent), StrokeKind::Inside);
    painter.vline(
        scale.x(studio.generation()),
        rect.y_range(),
        (1.5, ui.visuals().strong_text_color()),
    );
    for (end, name, outwards, x) in [
        (End::First, "Trim the start", -1.0, kept.left()),
        (End::Last, "Trim the end", 1.0, kept.right()),
    ] {
        let offset = outwards * HANDLE_WIDTH / 2.0;
        let handle = Rect::from_center_size(
            pos2(x + offset, rect.center().y),
            vec2(HANDLE_WIDTH, rect.height()),
        );
        // The two grips of a short clip move apart, and never overlap.
        let size = vec2(lanes::target(ui, GRIP_WIDTH), lanes::target(ui, RUN_HEIGHT));
        let inwards = ((size.x - HANDLE_WIDTH) / 2.0).min(kept.width() / 2.0);
        let grip = Rect::from_center_size(
            pos2(x + outwards * (size.x / 2.0 - inwards), rect.center().y),
            size,
        );
        let response = ui
            .interact(grip, ui.id().with(("trim", end)), Sense::drag())
            .on_hover_and_drag_cursor(CursorIcon::ResizeHorizontal);
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Other, true, name));
        painter.rect_filled(handle, 3.0, accent);
        painter.vline(
            handle.center().x,
            handle.y_range().shrink(8.0),
            (2.0, theme::on_accent(ui)),
        );
        if let Some(pointer) = response.interact_pointer_pos() {
            trim(overlay, end, scale.generation(pointer.x - offset));
        }
        response.on_hover_text(name);
    }
}

/// The preview shows the end that moves.
fn trim(overlay: &Overlay, end: End, generation: u64) {
    let Studio { pacing, run, .. } = overlay.get();
    edit(overlay, |direction| match end {
        End::First => {
            direction.clip.from = Some(generation.min(pacing.to.saturating_sub(1)).max(run.start))
        }
        End::Last => direction.clip.to = Some(generation.max(pacing.from + 1).min(run.end)),
    });
    overlay.send(StudioCommand::Scrub(if end == End::First {
        0.0
    } else {
        f64::INFINITY
    }));
}

fn scrub(ui: &mut Ui, overlay: &Overlay, rect: Rect, clock: &Clock) {
    let response = ui.interact(rect, ui.id().with("ruler"), Sense::CLICK | Sense::DRAG);
    response.widget_info(|| egui::WidgetInfo::labeled(WidgetType::Other, true, "Playhead"));
    if let Some(pointer) = response.interact_pointer_pos() {
        overlay.send(StudioCommand::Scrub(clock.second(pointer.x)));
    }
    let seconds = clock.pacing.seconds();
    let is_wide_enough = |&tick: &f64| clock.x(tick) - clock.x(0.0) > 52.0;
    let tick = TICKS.into_iter().find(is_wide_enough).unwrap_or(seconds);
    let ink = ui.visuals().weak_text_color();
    for second in (0..)
        .map(|count| f64::from(count) * tick)
        .take_while(|&second| second < seconds)
    {
        let x = clock.x(second);
        ui.painter().vline(
            x,
            egui::Rangef::point(rect.center().y).expand(5.0),
            (1.0, ink.gamma_multiply(0.6)),
        );
        if x + 34.0 < rect.right() {
            let text = time_text(second);
            let text = text.strip_suffix(".0").unwrap_or(&text);
            ui.painter().text(
                pos2(x + 6.0, rect.center().y),
                Align2::LEFT_CENTER,
                text,
                FontId::proportional(11.0),
                ink,
            );
        }
    }
}
