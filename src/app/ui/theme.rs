//! The overlay's colours and sizes.

use bevy_egui::egui::{self, Color32, CornerRadius, FontId, Stroke, TextStyle, Ui, vec2};

use crate::{
    app::preferences::Preferences,
    paint::{Colours, Palette, Rgb},
    sim::Cell,
};

/// What the overlay needs, in points.
const MIN_ROOM: egui::Vec2 = vec2(790.0, 520.0);
const MIN_ZOOM: f32 = 0.4;

pub fn colour(Rgb([red, green, blue]): Rgb) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

pub fn ink_colour(colours: Colours, ink: Cell) -> Color32 {
    colour(match ink {
        Cell::Dead => colours.ink,
        Cell::Blue => colours.blue,
        Cell::Red => colours.red,
    })
}

fn visuals(palette: Palette) -> egui::Visuals {
    let colours = palette.colours();
    let tint = |share| colour(colours.panel.towards(colours.ink, share));
    let mut visuals = if palette == Palette::Paper {
        egui::Visuals::light()
    } else {
        egui::Visuals::dark()
    };
    visuals.panel_fill = tint(0.0);
    visuals.window_fill = tint(0.03);
    visuals.extreme_bg_color = colour(colours.backdrop);
    visuals.window_stroke = Stroke::new(1.0, tint(0.18));
    visuals.weak_text_color = Some(tint(0.62));
    visuals.window_corner_radius = CornerRadius::same(10);
    visuals.menu_corner_radius = CornerRadius::same(8);
    visuals.selection.bg_fill = colour(colours.panel.towards(colours.blue, 0.38));
    visuals.selection.stroke = Stroke::new(1.0, tint(1.0));
    visuals.slider_trailing_fill = true;
    visuals.indent_has_left_vline = false;
    let widgets = &mut visuals.widgets;
    for (widget, share) in [
        (&mut widgets.noninteractive, 0.03),
        (&mut widgets.inactive, 0.09),
        (&mut widgets.open, 0.12),
        (&mut widgets.hovered, 0.17),
        (&mut widgets.active, 0.24),
    ] {
        widget.bg_fill = tint(share + 0.04);
        widget.weak_bg_fill = tint(share);
        widget.corner_radius = CornerRadius::same(5);
        widget.fg_stroke.color = tint(0.86 + share / 2.0);
        widget.bg_stroke.color = tint(share + 0.07);
    }
    visuals
}

fn style(style: &mut egui::Style, palette: Palette) {
    style.visuals = visuals(palette);
    let spacing = &mut style.spacing;
    spacing.item_spacing = vec2(6.0, 6.0);
    spacing.button_padding = vec2(8.0, 3.0);
    spacing.interact_size.y = 22.0;
    spacing.slider_width = 112.0;
    spacing.indent = 12.0;
    spacing.tooltip_width = 300.0;
    for (text, size) in [
        (TextStyle::Body, 14.0),
        (TextStyle::Button, 14.0),
        (TextStyle::Small, 12.0),
        (TextStyle::Heading, 19.0),
    ] {
        style.text_styles.insert(text, FontId::proportional(size));
    }
    style.drag_value_text_style = TextStyle::Button;
    style.interaction.selectable_labels = false;
}

pub fn apply(ui: &mut Ui, preferences: &Preferences) {
    let context = ui.ctx().clone();
    // The player's wish is kept, but the overlay never outgrows the window.
    let room = (context.content_rect().size() * context.zoom_factor() / MIN_ROOM).min_elem();
    let largest = ((room * 20.0 + 0.01).floor() / 20.0).max(MIN_ZOOM);
    context.set_zoom_factor(preferences.zoom().min(largest));

    let palette = preferences.look.palette;
    let id = egui::Id::new("palette");
    if context.data(|data| data.get_temp(id)) != Some(palette) {
        context.data_mut(|data| data.insert_temp(id, palette));
        context.options_mut(|options| options.zoom_with_keyboard = false);
        context.all_styles_mut(|styles| style(styles, palette));
        ui.reset_style();
    }
}
