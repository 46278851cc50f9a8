//! "My worlds": a card for each run that is kept.

mod card;
mod renaming;

use bevy_egui::egui::{self, Align, Layout, RichText, Ui, Vec2, vec2};
use card::Textures;
use renaming::Renaming;

use super::{
    choice::Choose,
    fonts, icons, memory,
    overlay::Overlay,
    panels::Panels,
    screen, sheet,
    theme::{FINGER, colour},
    widgets,
};
use crate::{
    app::{
        command::{FileCommand, Pane, ShelfCommand},
        mode::Mode,
        runs::Labels,
        shelf::{Deleted, Errands, Pictures},
    },
    platform::{Venue, dialog::Purpose},
    shelf::Label,
    words::grouped,
};

const NARROWEST_CARD: f32 = 200.0;
const WIDEST_SHEET: f32 = 1320.0;
/// About what the button of one kind takes. With less room for each, they are a list.
const KIND_WIDTH: f32 = 86.0;
const GAP: f32 = 12.0;
/// On a screen that is less tall than this, the header is one row and the cards are smaller.
const TALL_FROM: f32 = 520.0;

#[derive(Clone, Default)]
struct Browsing {
    /// With none, every kind is shown.
    only: Option<Mode>,
    renaming: Option<Renaming>,
    textures: Textures,
}

pub fn show(context: &egui::Context, overlay: &Overlay, space: egui::Rect) {
    memory::remembering(context, "shelf", |browsing: &mut Browsing| {
        if !overlay.is_open(Pane::Shelf) {
            *browsing = Browsing::default();
            return;
        }
        let window = context.content_rect().size();
        let margin = (window.min_elem() / 40.0).clamp(10.0, 24.0).round();
        let room =
            (space.size() - Vec2::splat(3.5 * margin)).min(vec2(WIDEST_SHEET, f32::INFINITY));
        let modal = screen::modal(context, "shelf", egui::Align2::CENTER_CENTER, space)
            .frame(screen::frame(overlay.colours(), margin));
        screen::show(context, overlay, Pane::Shelf, modal, |ui| {
            ui.set_min_size(room);
            ui.set_max_size(room);
            contents(ui, overlay, browsing, room);
        });
        renaming::show(context, overlay, &mut browsing.renaming);
    });
}

fn contents(ui: &mut Ui, overlay: &Overlay, browsing: &mut Browsing, room: Vec2) {
    let top = ui.cursor().top();
    let labels: &Labels = overlay.get();
    browsing
        .only
        .take_if(|mode| labels.of_mode(*mode).next().is_none());
    let is_tall = room.y >= TALL_FROM;
    header(ui, overlay, |ui| {
        if !is_tall {
            kinds(ui, overlay, &mut browsing.only);
        }
    });
    if is_tall {
        kinds(ui, overlay, &mut browsing.only);
    }
    last_deletion(ui, overlay);
    let is_shown = |label: &&Label| browsing.only.is_none_or(|mode| label.mode == mode.word);
    let shown: Vec<_> = labels.iter().filter(is_shown).collect();
    let size = vec2(room.x, (room.y - (ui.cursor().top() - top)).max(1.0));
    if shown.is_empty() {
        nothing_yet(ui, overlay, size);
    } else {
        grid(ui, overlay, &shown, browsing, size);
    }
}

fn header(ui: &mut Ui, overlay: &Overlay, add: impl FnOnce(&mut Ui)) {
    let size = vec2(ui.available_width(), FINGER);
    ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
        sheet::close_button(ui, overlay, Pane::Shelf);
        let backup = ui.button("Backup");
        widgets::list_from(&backup, |ui| backup_menu(ui, overlay));
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            ui.label(
                RichText::new("My worlds")
                    .font(fonts::bold(24.0))
                    .color(colour(overlay.colours().ink)),
            );
            ui.add_space(GAP);
            add(ui);
        });
    });
}

fn backup_menu(ui: &mut Ui, overlay: &Overlay) {
    ui.set_width(250.0);
    widgets::note(
        ui,
        match overlay.venue() {
            Venue::Desktop => {
                "One file holds all of this. It also opens on the site, and on another computer."
            }
            Venue::Page | Venue::Embed => {
                "All of this is kept only in this browser. A backup is safe if the browser is cleared, and opens on any other device."
            }
        },
    );
    overlay.button(ui, ShelfCommand::BackUp);
    if ui
        .button("Restore a backup…")
        .on_hover_text("Adds what is missing here, and replaces no run")
        .clicked()
    {
        overlay.send(FileCommand::ChooseFile(Purpose::Open));
    }
}

/// A button for each kind of run that there is, unless all are of one kind.
fn kinds(ui: &mut Ui, overlay: &Overlay, only: &mut Option<Mode>) {
    let labels: &Labels = overlay.get();
    let modes = Panels::all(overlay).iter().map(|panels| panels.mode);
    let counted = modes.map(|mode| (mode, labels.of_mode(mode).count()));
    let present: Vec<_> = counted.filter(|&(_, count)| count > 0).collect();
    if present.len() < 2 {
        return;
    }
    let kinds = present
        .into_iter()
        .map(|(mode, count)| (Some(mode), mode.kind, count));
    let choices: Vec<_> = [(None, "All", labels.len())]
        .into_iter()
        .chain(kinds)
        .collect();
    let text = |name: &str, count: usize| format!("{name}  {}", grouped(count as u64));
    let label = only.map_or("All kinds", |mode| mode.kind);
    let mut buttons = |ui: &mut Ui| {
        for &(choice, name, count) in &choices {
            ui.choice_of(only, choice, text(name, count));
        }
    };
    if ui.available_width() >= KIND_WIDTH * choices.len() as f32 {
        ui.horizontal(buttons);
    } else {
        let shown = ui.button((label, fonts::icon(icons::CARET_DOWN)));
        widgets::list_from(&shown, &mut buttons);
    }
}

fn last_deletion(ui: &mut Ui, overlay: &Overlay) {
    let Some(run) = overlay.get::<Deleted>().last() else {
        return;
    };
    ui.horizontal(|ui| {
        overlay.main_button(ui, ShelfCommand::UndoDeletion);
        ui.add(egui::Label::new(format!("Deleted “{}”", run.label.name())).wrap());
    });
}

fn nothing_yet(ui: &mut Ui, overlay: &Overlay, size: Vec2) {
    if overlay.get::<Errands>().is_busy() {
        return;
    }
    ui.add_space(0.3 * size.y);
    ui.vertical_centered(|ui| {
        ui.set_max_width(size.x.min(380.0));
        ui.heading("Nothing here yet");
        ui.weak(
            "Draw in a world, move its revolution or play a game, and it is kept here by itself.",
        );
    });
}

/// Only the rows in view are laid out, so a long shelf costs no more than a short one.
fn grid(ui: &mut Ui, overlay: &Overlay, shown: &[&Label], browsing: &mut Browsing, size: Vec2) {
    let narrowest = NARROWEST_CARD.min(0.62 * size.y).max(150.0);
    let width = size.x - ui.spacing().scroll.allocated_width();
    let columns = (((width + GAP) / (narrowest + GAP)) as usize).max(2);
    let card_size = card::size(((width + GAP) / columns as f32 - GAP).floor());
    let mut in_view = Vec::new();
    ui.spacing_mut().item_spacing = Vec2::splat(GAP);
    let area = egui::ScrollArea::vertical()
        .id_salt(browsing.only)
        .max_height(size.y)
        .min_scrolled_height(size.y)
        .auto_shrink(false);
    area.show_rows(
        ui,
        card_size.y,
        shown.len().div_ceil(columns),
        |ui, rows| {
            for row in shown.chunks(columns).take(rows.end).skip(rows.start) {
                ui.horizontal_top(|ui| {
                    for &label in row {
                        let texture = browsing.textures.of(ui.ctx(), overlay.get(), label.id);
                        card::show(
                            ui,
                            overlay,
                            label,
                            texture,
                            card_size,
                            &mut browsing.renaming,
                        );
                        in_view.push(label);
                    }
                });
            }
        },
    );
    let ids: Vec<_> = in_view.iter().map(|label| label.id).collect();
    browsing.textures.keep_only(&ids);
    let pictures: &Pictures = overlay.get();
    if !pictures.is_loading() && !in_view.iter().all(|label| pictures.is_current(label)) {
        overlay.send(ShelfCommand::LoadPictures(ids));
    }
}
