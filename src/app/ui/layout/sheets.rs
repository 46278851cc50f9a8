//! Which sheet is open.

use bevy_egui::egui;

use crate::app::{
    command::Pane,
    panes::Panes,
    ui::{
        form, help, library, menu,
        overlay::Overlay,
        palette,
        panels::Panels,
        share,
        sheet::{Length, Sheet},
        sidebar, speed, stencil, top_bar,
    },
};

pub fn open(context: &egui::Context, overlay: &Overlay) -> Option<Sheet> {
    let panels = Panels::of(overlay);
    // A wide window unfolds the details in the side card instead.
    let details =
        (overlay.is_open(Pane::Details) && form::is_small(context)).then_some(Pane::Details);
    let pane = overlay.get::<Panes>().sheet().or(details)?;
    match pane {
        Pane::Library => Some(library::sheet()),
        Pane::Palette => Some(palette::sheet()),
        Pane::Stencil => Some(stencil::sheet()),
        Pane::Help | Pane::Keys => Some(help::sheet(pane)),
        Pane::Menu => Some(menu::sheet()),
        Pane::Modes => Some(Sheet::new(pane, "Modes", top_bar::mode_list)),
        Pane::Speed => Some(Sheet::new(pane, "Speed", speed::choices)),
        Pane::Share => Some(Sheet::new(pane, "Share", share::show)),
        Pane::Details => panels.side.as_ref().map(|card| Sheet {
            length: Length::Steady,
            ..Sheet::new(pane, card.details_title, sidebar::in_sheet)
        }),
        Pane::Overlay
        | Pane::Gallery
        | Pane::Shelf
        | Pane::Search
        | Pane::Lobby
        | Pane::Studio
        | Pane::Story
        | Pane::Timings => None,
    }
}
