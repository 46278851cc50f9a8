//! The logo, the modes, and the icons along the top.

use bevy_egui::egui::{Align, Atom, Button, Layout, RichText, Ui, WidgetInfo, WidgetType, vec2};

use super::{
    fonts,
    icon_button::{self, Emphasis, IconButton},
    icons, notices,
    overlay::Overlay,
    panels::Panels,
    sidebar, sound,
    theme::{self, colour},
    widgets,
};
use crate::app::{
    command::{ClipCommand, LinkCommand, Pane, PaneCommand, RunCommand},
    recording::Recorder,
};

/// From this width on, an upright bar names every mode.
const NAMES_FROM: f32 = 600.0;
/// A narrower window has "My worlds" in its menu and in the gallery.
const SHELF_FROM: f32 = 880.0;

fn logo(ui: &mut Ui, overlay: &Overlay) {
    ui.add_space(10.0);
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        for (text, ink) in [
            ("Up", overlay.colours().blue),
            ("rising", overlay.colours().red),
        ] {
            ui.label(
                RichText::new(text)
                    .font(fonts::bold(18.0))
                    .color(colour(ink)),
            );
        }
    });
    ui.add_space(10.0);
}

fn modes_with_tabs<'w>(overlay: &Overlay<'w>) -> impl Iterator<Item = &'w Panels> {
    Panels::all(overlay)
        .iter()
        .filter(|panels| panels.tab == panels.mode)
}

fn tab(ui: &mut Ui, overlay: &Overlay, panels: &Panels, padding: f32, width: f32) {
    ui.scope(|ui| {
        ui.spacing_mut().button_padding.x = padding;
        let open = ui.visuals().widgets.open;
        ui.visuals_mut().selection.bg_fill = open.weak_bg_fill;
        ui.visuals_mut().selection.stroke.color = open.text_color();
        ui.visuals_mut().widgets.inactive.fg_stroke.color = ui.visuals().weak_text_color();
        let command = RunCommand::SwitchTo(panels.mode);
        let is_current = panels.mode == Panels::of(overlay).tab;
        let button = Button::selectable(
            is_current,
            (Atom::grow(), command.help().label, Atom::grow()),
        );
        overlay.control(
            ui,
            button
                .gap(0.0)
                .corner_radius(9)
                .min_size(vec2(width, icon_button::side(ui))),
            command,
        );
    });
}

fn named_tabs(ui: &mut Ui, overlay: &Overlay) {
    for panels in modes_with_tabs(overlay) {
        tab(ui, overlay, panels, 12.0, icon_button::side(ui));
    }
}

fn pane_button(ui: &mut Ui, overlay: &Overlay, glyph: &str, pane: Pane) {
    let command = PaneCommand::Toggle(pane);
    let button = IconButton::new(glyph, command.help().label)
        .with(Emphasis::Open.only_if(overlay.is_open(pane)));
    overlay.control(ui, button, command);
}

/// A small screen has no room for a notice that lasts, so a recording is shown and stopped here.
fn worlds_or_stop(ui: &mut Ui, overlay: &Overlay) {
    let Some(since) = overlay.get::<Recorder>().recording_since() else {
        return pane_button(ui, overlay, icons::SQUARES_FOUR, Pane::Gallery);
    };
    let time = notices::minutes_and_seconds((overlay.now() - since) as u64);
    let stop = IconButton::new(icons::STOP, "Stop")
        .with(Emphasis::Lit)
        .captioned(&time);
    overlay.control(ui, stop, ClipCommand::ToggleRecording);
}

pub fn wide_left(ui: &mut Ui, overlay: &Overlay) {
    ui.horizontal(|ui| {
        logo(ui, overlay);
        named_tabs(ui, overlay);
    });
}

pub fn wide_right(ui: &mut Ui, overlay: &Overlay) {
    ui.horizontal(|ui| {
        pane_button(ui, overlay, icons::SQUARES_FOUR, Pane::Gallery);
        if ui.ctx().content_rect().width() >= SHELF_FROM {
            pane_button(ui, overlay, icons::BOOKS, Pane::Shelf);
        }
        let record = match overlay.get::<Recorder>().recording_since() {
            Some(_) => IconButton::new(icons::STOP, "Stop").with(Emphasis::Lit),
            None => IconButton::new(icons::RECORD, ClipCommand::ToggleRecording.help().label),
        };
        overlay.control(ui, record, ClipCommand::ToggleRecording);
        pane_button(ui, overlay, icons::FILM_STRIP, Pane::Studio);
        overlay.icon_button(ui, icons::SHARE_NETWORK, LinkCommand::OfferWays);
        sound::mute_button(ui, overlay);
        pane_button(ui, overlay, icons::MAGNIFYING_GLASS, Pane::Search);
        pane_button(ui, overlay, icons::QUESTION, Pane::Help);
        pane_button(ui, overlay, icons::LIST, Pane::Menu);
    });
}

/// Lays out the icons at the right end, and gives `rest` what they leave.
fn with_icons(
    ui: &mut Ui,
    overlay: &Overlay,
    more: impl FnOnce(&mut Ui),
    rest: impl FnOnce(&mut Ui),
) {
    let size = vec2(ui.available_width(), icon_button::side(ui));
    ui.spacing_mut().item_spacing.x = 0.0;
    ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
        pane_button(ui, overlay, icons::LIST, Pane::Menu);
        worlds_or_stop(ui, overlay);
        more(ui);
        ui.with_layout(Layout::left_to_right(Align::Center), rest);
    });
}

/// On a phone, only the mode that is on has room for its name.
pub fn upright(ui: &mut Ui, overlay: &Overlay) {
    if ui.available_width() >= NAMES_FROM {
        let more = |ui: &mut Ui| {
            overlay.icon_button(ui, icons::SHARE_NETWORK, LinkCommand::OfferWays);
            pane_button(ui, overlay, icons::FILM_STRIP, Pane::Studio);
        };
        return with_icons(ui, overlay, more, |ui| {
            logo(ui, overlay);
            named_tabs(ui, overlay);
        });
    }
    with_icons(
        ui,
        overlay,
        |_| {},
        |ui| {
            let others = modes_with_tabs(overlay).count() - 1;
            let width = ui.available_width() - others as f32 * icon_button::side(ui);
            for panels in modes_with_tabs(overlay) {
                if panels.mode == Panels::of(overlay).tab {
                    tab(ui, overlay, panels, 0.0, width);
                } else {
                    overlay.icon_button(ui, panels.icon, RunCommand::SwitchTo(panels.mode));
                }
            }
        },
    );
}

/// The other modes are in a sheet.
pub fn sideways(ui: &mut Ui, overlay: &Overlay) {
    let panels = Panels::of(overlay);
    let details = |ui: &mut Ui| {
        if let Some(card) = &panels.side {
            sidebar::details_button(ui, overlay, card);
        }
    };
    with_icons(ui, overlay, details, |ui| {
        let command = PaneCommand::Toggle(Pane::Modes);
        let label = command.help().label;
        let button = Button::new((
            panels.tab.label,
            Atom::grow(),
            fonts::icon(icons::CARET_DOWN),
        ));
        ui.spacing_mut().button_padding.x = 8.0;
        let button = button
            .gap(2.0)
            .corner_radius(9)
            .min_size(ui.available_size());
        overlay
            .control(ui, button, command)
            .widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, label));
    });
}

/// The sheet of modes.
pub fn mode_list(ui: &mut Ui, overlay: &Overlay) {
    widgets::as_list(ui);
    ui.with_layout(Layout::top_down_justified(Align::Min), |ui| {
        for &Panels { mode, icon, .. } in modes_with_tabs(overlay) {
            let icon = RichText::new(icon)
                .font(fonts::icons(20.0))
                .color(theme::accent(ui));
            let button =
                Button::selectable(mode == Panels::of(overlay).tab, (icon, mode.label)).gap(12.0);
            let button = overlay.control(ui, button, RunCommand::SwitchTo(mode));
            button.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, mode.label));
            if button.clicked() {
                overlay.send(PaneCommand::Close(Pane::Modes));
            }
        }
    });
}
