//! The pattern library, to search and pick from.

use bevy_egui::egui::{self, Align2, FontId, Sense, TextureHandle, Ui, vec2};
use rustc_hash::FxHashMap;

use super::{memory, overlay::Overlay, widgets};
use crate::{
    app::{
        command::{EditCommand, Pane, SelectionCommand},
        simulation::is_classic,
    },
    formats,
    library::{self, Category, Entry},
    paint::{self, Look, Viewport},
    sim::Rule,
};

const THUMBNAIL: Viewport = Viewport {
    width: 184,
    height: 124,
};

#[derive(Clone, Default)]
struct Browsing {
    has_taken_keys: bool,
    search: String,
    picked: Option<&'static Entry>,
    /// What the thumbnails were painted in.
    look: Look,
    thumbnails: FxHashMap<&'static str, TextureHandle>,
}

pub fn window(context: &egui::Context, overlay: &Overlay) {
    memory::remembering(context, "library", |browsing: &mut Browsing| {
        overlay.pane(context, Pane::Library, "Pattern library", 344.0, |ui| {
            contents(ui, overlay, browsing)
        });
        browsing.has_taken_keys &= overlay.is_open(Pane::Library);
    });
}

fn contents(ui: &mut Ui, overlay: &Overlay, browsing: &mut Browsing) {
    let field = widgets::text_field(ui, &mut browsing.search)
        .hint_text("Search, or type an apgcode")
        .desired_width(f32::INFINITY);
    let field = ui.add(field);
    // People type at once, and their letters must not be taken for the board's keys.
    if overlay.is_open(Pane::Library)
        && !browsing.has_taken_keys
        && ui.is_enabled()
        && !ui.is_sizing_pass()
    {
        field.request_focus();
        browsing.has_taken_keys = true;
    }
    widgets::scrolled(ui, 380.0, |ui| shelves(ui, overlay, browsing));
    if let Some(entry) = browsing.picked {
        ui.separator();
        describe(ui, entry);
        if !is_classic(overlay.grid().world(), Some(Rule::LIFE)) {
            overlay.main_button(ui, EditCommand::UseClassicSettings(Some(Rule::LIFE)));
        }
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
                overlay.send(SelectionCommand::Hold(file.into()));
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
        ui.horizontal_wrapped(|ui| {
            for entry in shelf {
                card(ui, overlay, browsing, entry);
            }
        });
    }
}

fn card(ui: &mut Ui, overlay: &Overlay, browsing: &mut Browsing, entry: &'static Entry) {
    let (rect, response) = ui.allocate_exact_size(vec2(96.0, 84.0), Sense::click());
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
        let picture = egui::Rect::from_min_size(rect.min + vec2(2.0, 2.0), vec2(92.0, 62.0));
        egui::Image::new(&*texture)
            .corner_radius(4)
            .paint_at(ui, picture);
        let name = entry.name.replace("-spaceship", "").replace('-', " ");
        let foot = rect.center_bottom() - vec2(0.0, 3.0);
        ui.painter_at(rect).text(
            foot,
            Align2::CENTER_BOTTOM,
            name,
            FontId::proportional(11.0),
            visuals.text_color(),
        );
    }
    if response.on_hover_ui(|ui| describe(ui, entry)).clicked() {
        browsing.picked = Some(entry);
        overlay.send(SelectionCommand::Hold(entry.file().into()));
    }
}
