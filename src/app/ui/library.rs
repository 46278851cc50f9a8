//! The pattern library, to search and pick from.

use bevy_egui::egui::{self, Align, FontId, Sense, TextureHandle, Ui, text::LayoutJob, vec2};
use rustc_hash::FxHashMap;

use super::{
    form, memory, my_stamps,
    overlay::Overlay,
    sheet::{Heading, Length, Sheet},
    widgets,
};
use crate::{
    app::command::{Pane, PaneCommand, SelectionCommand},
    formats::{self, PatternFile},
    library::{self, Category, Entry},
    paint::{self, Look, Viewport},
};

const NARROWEST_CARD: f32 = 94.0;
/// A name may take two lines.
const NAME_HEIGHT: f32 = 32.0;
const THUMBNAIL: Viewport = Viewport {
    width: 184,
    height: 124,
};

#[derive(Clone, Default)]
struct Browsing {
    search: String,
    picked: Option<&'static Entry>,
    /// What the thumbnails were painted in.
    look: Look,
    thumbnails: FxHashMap<&'static str, TextureHandle>,
}

pub fn sheet() -> Sheet {
    Sheet {
        heading: Heading::Controls(search_field),
        length: Length::Steady,
        width: 344.0,
        ..Sheet::new(Pane::Library, "Patterns", contents)
    }
}

fn browsing<R>(context: &egui::Context, with: impl FnOnce(&mut Browsing) -> R) -> R {
    memory::remembering(context, "library", with)
}

fn search_field(ui: &mut Ui, _: &Overlay) {
    let context = ui.ctx().clone();
    browsing(&context, |browsing| {
        let field =
            widgets::text_field(ui, &mut browsing.search).hint_text("Search, or type an apgcode");
        let field = ui.add(field.desired_width(f32::INFINITY));
        // People with keys type at once, and their letters must not be taken for the board's.
        if widgets::has_just_appeared(ui, "library") && !form::has_finger(&context) {
            field.request_focus();
        }
    });
}

fn contents(ui: &mut Ui, overlay: &Overlay) {
    browsing(&ui.ctx().clone(), |browsing| shelves(ui, overlay, browsing));
}

/// On a small screen the sheet is in the way of stamping.
fn hold(ui: &Ui, overlay: &Overlay, file: PatternFile) {
    overlay.send(SelectionCommand::Hold(file.into()));
    if !Sheet::stays_open(Pane::Library, ui.ctx()) {
        overlay.send(PaneCommand::Close(Pane::Library));
    }
}

fn describe(ui: &mut Ui, entry: &Entry) {
    ui.strong(format!(
        "{}: {}",
        entry.name.replace('-', " "),
        entry.behaviour
    ));
    ui.label(&entry.description);
    if let Some(found) = &entry.found {
        widgets::note(ui, format!("Found by {found}"));
    }
}

fn nothing_found(ui: &mut Ui, overlay: &Overlay, search: &str) {
    match library::find(search) {
        Ok(file) => {
            if ui.button(format!("Stamp {search}")).clicked() {
                hold(ui, overlay, file);
            }
        }
        Err(why) if formats::looks_like_apgcode(search) => {
            widgets::note(ui, why.to_string());
        }
        Err(_) => {
            widgets::note(
                ui,
                format!(
                    "No such pattern. The nearest is '{}'.",
                    library::nearest_name(search)
                ),
            );
        }
    }
}

fn shelves(ui: &mut Ui, overlay: &Overlay, browsing: &mut Browsing) {
    let search = browsing.search.trim().to_owned();
    if search.is_empty() {
        my_stamps::show(ui, overlay);
    }
    let found: Vec<_> = library::patterns()
        .iter()
        .filter(|entry| entry.matches(&search))
        .collect();
    if found.is_empty() {
        nothing_found(ui, overlay, &search);
    }
    for &category in Category::ALL {
        let shelf: Vec<_> = found
            .iter()
            .filter(|entry| entry.category == category)
            .collect();
        if shelf.is_empty() {
            continue;
        }
        let term = library::glossary()
            .iter()
            .find(|term| term.name == category.word());
        widgets::note(ui, format!("{}s", category.word().replace('-', " ")))
            .on_hover_text(term.map_or("", |term| &term.meaning));
        let gap = ui.spacing().item_spacing.x;
        let columns = ((ui.available_width() + gap) / (NARROWEST_CARD + gap))
            .floor()
            .max(1.0);
        let width = ((ui.available_width() + gap) / columns - gap).floor();
        for row in shelf.chunks(columns as usize) {
            ui.horizontal_top(|ui| {
                for entry in row {
                    card(ui, overlay, browsing, entry, width);
                }
            });
            if let Some(picked) = browsing
                .picked
                .filter(|picked| row.iter().any(|entry| entry.name == picked.name))
            {
                describe(ui, picked);
            }
        }
    }
}

fn card(
    ui: &mut Ui,
    overlay: &Overlay,
    browsing: &mut Browsing,
    entry: &'static Entry,
    width: f32,
) {
    let picture = vec2(
        width - 4.0,
        (width - 4.0) * THUMBNAIL.height as f32 / THUMBNAIL.width as f32,
    );
    let (rect, response) =
        ui.allocate_exact_size(vec2(width, picture.y + NAME_HEIGHT), Sense::click());
    response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Button, true, &entry.name));
    if ui.is_rect_visible(rect) {
        let look = overlay.preferences().look;
        if browsing.look != look {
            browsing.look = look;
            browsing.thumbnails.clear();
        }
        let is_picked = browsing
            .picked
            .is_some_and(|picked| picked.name == entry.name);
        let texture = browsing.thumbnails.entry(&entry.name).or_insert_with(|| {
            let picture = paint::thumbnail(&entry.file().cells, THUMBNAIL, &look);
            ui.ctx()
                .load_texture(&entry.name, widgets::image(&picture), Default::default())
        });
        let visuals = ui.style().interact_selectable(&response, is_picked);
        ui.painter().rect_filled(rect, 5.0, visuals.weak_bg_fill);
        let picture = egui::Rect::from_min_size(rect.min + vec2(2.0, 2.0), picture);
        egui::Image::new(&*texture)
            .corner_radius(4)
            .paint_at(ui, picture);
        let name = entry.name.replace("-spaceship", "").replace('-', " ");
        let mut name = LayoutJob::simple(
            name,
            FontId::proportional(11.0),
            visuals.text_color(),
            width - 4.0,
        );
        name.halign = Align::Center;
        let name = ui.painter().layout_job(name);
        let middle = rect.with_min_y(picture.bottom()).center();
        ui.painter().galley(
            middle - vec2(0.0, name.size().y / 2.0),
            name,
            visuals.text_color(),
        );
    }
    if response.on_hover_ui(|ui| describe(ui, entry)).clicked() {
        browsing.picked = Some(entry);
        hold(ui, overlay, entry.file());
    }
}
