//! The overlay's colours and sizes.

use bevy_egui::egui::{
    self, Color32, CornerRadius, FontId, Margin, Shadow, Stroke, TextStyle, Ui, Vec2, vec2,
};

use super::{fonts, form};
use crate::{
    app::preferences::Preferences,
    paint::{Colours, Look, Rgb},
    sim::Cell,
};

/// The least that the overlay can lay itself out in, in points.
const LEAST_UPRIGHT: Vec2 = vec2(360.0, 520.0);
const LEAST_SIDEWAYS: Vec2 = vec2(620.0, 330.0);
/// On a larger window than this, the overlay grows with it.
const AMPLE_ROOM: Vec2 = vec2(1600.0, 900.0);
pub const FINGER: f32 = 44.0;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Targets {
    Fine,
    Large,
}

pub fn colour(Rgb([red, green, blue]): Rgb) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

/// From the colour of a card at 0 to that of its text at 1.
pub fn tint(colours: Colours, share: f32) -> Color32 {
    colour(colours.panel.towards(colours.ink, share))
}

pub fn ink_colour(colours: Colours, ink: Cell) -> Color32 {
    colour(match ink {
        Cell::Dead => colours.ink,
        Cell::Blue => colours.blue,
        Cell::Red => colours.red,
    })
}

/// The player's colour, for widgets that are given no more than a `Ui`.
pub fn accent(ui: &Ui) -> Color32 {
    ui.visuals().hyperlink_color
}

/// What can be read on the accent.
pub fn on_accent(ui: &Ui) -> Color32 {
    ui.visuals().panel_fill
}

fn visuals(look: Look) -> egui::Visuals {
    let colours = look.colours();
    let tint = |share| tint(colours, share);
    let (mut visuals, shade) = if look.is_light() {
        (egui::Visuals::light(), 36)
    } else {
        (egui::Visuals::dark(), 110)
    };
    visuals.panel_fill = tint(0.0);
    visuals.window_fill = tint(0.01);
    visuals.extreme_bg_color = colour(colours.backdrop);
    visuals.faint_bg_color = tint(0.05);
    visuals.hyperlink_color = colour(colours.accent);
    visuals.window_stroke = Stroke::new(1.0, tint(0.13));
    visuals.weak_text_color = Some(tint(0.64));
    visuals.window_corner_radius = CornerRadius::same(14);
    visuals.menu_corner_radius = CornerRadius::same(12);
    visuals.window_highlight_topmost = false;
    visuals.window_shadow = Shadow {
        offset: [0, 6],
        blur: 24,
        spread: 0,
        color: Color32::from_black_alpha(shade),
    };
    visuals.popup_shadow = visuals.window_shadow;
    visuals.selection.bg_fill = colour(colours.panel.towards(colours.accent, 0.2));
    visuals.selection.stroke = Stroke::new(1.0, colour(colours.accent));
    visuals.indent_has_left_vline = false;
    visuals.interact_cursor = Some(egui::CursorIcon::PointingHand);
    let widgets = &mut visuals.widgets;
    for (widget, share) in [
        (&mut widgets.noninteractive, 0.03),
        (&mut widgets.inactive, 0.08),
        (&mut widgets.open, 0.12),
        (&mut widgets.hovered, 0.15),
        (&mut widgets.active, 0.22),
    ] {
        widget.bg_fill = tint(share + 0.05);
        widget.weak_bg_fill = tint(share);
        widget.corner_radius = CornerRadius::same(7);
        widget.fg_stroke.color = tint(0.89 + share / 2.0);
        widget.bg_stroke.color = tint(share + 0.07);
        widget.expansion = 0.0;
    }
    visuals
}

fn style(style: &mut egui::Style, look: Look, targets: Targets) {
    style.visuals = visuals(look);
    let spacing = &mut style.spacing;
    spacing.item_spacing = vec2(6.0, 6.0);
    spacing.button_padding = vec2(10.0, 4.0);
    spacing.interact_size = match targets {
        Targets::Fine => vec2(40.0, 28.0),
        Targets::Large => Vec2::splat(FINGER),
    };
    spacing.window_margin = Margin::same(12);
    spacing.menu_margin = Margin::same(8);
    spacing.icon_width = 18.0;
    spacing.icon_width_inner = 10.0;
    spacing.icon_spacing = 8.0;
    spacing.indent = 18.0;
    spacing.tooltip_width = 280.0;
    // A scroll bar gets room of its own, or it would lie over the numbers.
    spacing.scroll.bar_width = 6.0;
    spacing.scroll.floating_allocated_width = 8.0;
    spacing.scroll.dormant_handle_opacity = 0.4;
    for (text, font) in [
        (TextStyle::Body, FontId::proportional(13.5)),
        (TextStyle::Button, FontId::proportional(13.5)),
        (TextStyle::Small, FontId::proportional(12.0)),
        (TextStyle::Heading, fonts::bold(17.0)),
    ] {
        style.text_styles.insert(text, font);
    }
    style.drag_value_text_style = TextStyle::Button;
    style.interaction.selectable_labels = false;
    style.interaction.tooltip_delay = 0.3;
    style.animation_time = if look.reduced_motion { 0.0 } else { 0.12 };
}

/// The window's size before any zoom.
fn room(context: &egui::Context) -> Vec2 {
    context.content_rect().size() * context.zoom_factor()
}

fn in_steps(zoom: f32) -> f32 {
    (zoom * 20.0 + 0.01).floor() / 20.0
}

fn usual_zoom(context: &egui::Context) -> f32 {
    in_steps((room(context) / AMPLE_ROOM).min_elem()).max(1.0)
}

/// The overlay's scale as the player counts it, where 1 is the usual for this window.
pub fn relative_zoom(context: &egui::Context) -> f32 {
    context.zoom_factor() / usual_zoom(context)
}

pub fn apply(ui: &mut Ui, preferences: &Preferences) {
    let context = ui.ctx().clone();
    // The player's wish is kept, but the overlay never outgrows the window.
    let size = room(&context);
    let least = if size.y > size.x {
        LEAST_UPRIGHT
    } else {
        LEAST_SIDEWAYS
    };
    let largest = in_steps((size / least).min_elem()).max(0.5);
    context.set_zoom_factor((preferences.zoom() * usual_zoom(&context)).min(largest));

    let look = preferences.look;
    let targets = if form::has_large_targets(&context) {
        Targets::Large
    } else {
        Targets::Fine
    };
    let id = egui::Id::new("styled for");
    if context.data(|data| data.get_temp(id)) != Some((look, targets)) {
        context.data_mut(|data| data.insert_temp(id, (look, targets)));
        context.options_mut(|options| options.zoom_with_keyboard = false);
        context.all_styles_mut(|styles| style(styles, look, targets));
        ui.reset_style();
    }
}
