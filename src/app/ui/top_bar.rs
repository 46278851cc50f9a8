//! The logo, the modes, and the icons along the top.

use bevy_egui::egui::{Align, Atom, Button, Layout, RichText, Ui, WidgetInfo, WidgetType, vec2};

use super::{
    fonts, form,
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
    files::Files,
    recording::Recorder,
};

/// From this width on, an upright bar names every mode.
const NAMES_FROM: f32 = 600.0;
/// A narrower window has "My worlds" in its menu and in the gallery.
const SHELF_FROM: f32 = 880.0;
const ROOM_FOR_MODE_NAME: f32 = 104.0;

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

/// An embed has only the game that it was given.
fn modes_with_tabs<'w>(overlay: &Overlay<'w>) -> impl Iterator<Item = &'w Panels> {
    let tab = Panels::of(overlay).tab;
    let is_alone = overlay.is_embedded();
    Panels::all(overlay)
        .iter()
        .filter(move |panels| panels.mode == if is_alone { tab } else { panels.tab })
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

/// On a small screen it says how far an export has come, and the notice that can cancel that shows with the menu.
fn menu_button(ui: &mut Ui, overlay: &Overlay) {
    let mut exports = overlay.get::<Files>().writing.iter();
    let countdown = exports.find_map(|writing| writing.countdown.as_ref());
    let Some(countdown) = countdown.filter(|_| form::is_small(ui.ctx())) else {
        return pane_button(ui, overlay, icons::LIST, Pane::Menu);
    };
    let command = PaneCommand::Toggle(Pane::Menu);
    let done = format!("{:.0}%", 100.0 * countdown.share());
    let button = IconButton::new(icons::LIST, command.help().label)
        .with(Emphasis::Open)
        .captioned(&done);
    overlay.control(ui, button, command);
}

/// A small screen shows and stops a recording here.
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
        menu_button(ui, overlay);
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
        menu_button(ui, overlay);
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
        if ui.available_width() < ROOM_FOR_MODE_NAME {
            return modes_button(ui, overlay);
        }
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

fn modes_button(ui: &mut Ui, overlay: &Overlay) {
    let command = PaneCommand::Toggle(Pane::Modes);
    let label = command.help().label;
    overlay.control(
        ui,
        IconButton::new(Panels::of(overlay).icon, label).captioned(label),
        command,
    );
}

/// Three icons in a row.
pub fn slim(ui: &mut Ui, overlay: &Overlay) {
    let is_recording = overlay.get::<Recorder>().recording_since().is_some();
    ui.spacing_mut().item_spacing.x = 0.0;
    ui.columns_const(|[left, middle, right]| {
        modes_button(left, overlay);
        middle.vertical_centered(|ui| match &Panels::of(overlay).side {
            Some(card) if !is_recording => sidebar::details_button(ui, overlay, card),
            _ => worlds_or_stop(ui, overlay),
        });
        right.with_layout(Layout::top_down(Align::Max), |ui| menu_button(ui, overlay));
    });
}

/// Icons in a column.
pub fn rail(ui: &mut Ui, overlay: &Overlay) {
    menu_button(ui, overlay);
    worlds_or_stop(ui, overlay);
    modes_button(ui, overlay);
    if let Some(card) = &Panels::of(overlay).side {
        sidebar::details_button(ui, overlay, card);
    }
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
