//! The pattern library, as a gallery to search and pick from.

use bevy_egui::egui::{self, Align2, FontId, Sense, TextureHandle, Ui, vec2};
use rustc_hash::FxHashMap;

use super::{Play, theme};
use crate::{
    library::{self, Category, Entry},
    paint::{self, Palette, Viewport},
    sim::Rule,
};

const THUMBNAIL: Viewport = Viewport {
    width: 184,
    height: 124,
};

#[derive(Default)]
pub struct Gallery {
    pub is_open: bool,
    was_open: bool,
    search: String,
    picked: Option<&'static Entry>,
    thumbnails: FxHashMap<(&'static str, Palette), TextureHandle>,
}

fn describe(ui: &mut Ui, entry: &Entry) {
    ui.strong(format!(
        "{}: {}",
        entry.name.replace('-', " "),
        entry.behaviour
    ));
    ui.label(&entry.description);
    entry
        .found
        .iter()
        .for_each(|found| drop(theme::note(ui, format!("Found by {found}"))));
}

impl Play<'_> {
    pub(super) fn gallery_window(&mut self, context: &egui::Context) {
        let mut is_open = self.gallery.is_open;
        theme::window(context, "Pattern library", 332.0).open(&mut is_open).show(context, |ui| {
            let search = ui.add(
                egui::TextEdit::singleline(&mut self.gallery.search)
                    .hint_text("Search, or type an apgcode")
                    .desired_width(f32::INFINITY),
            );
            // People type at once, and their letters must not be taken for the board's keys.
            if self.gallery.is_open && !self.gallery.was_open && ui.is_enabled() && !ui.is_sizing_pass() {
                search.request_focus();
                self.gallery.was_open = true;
            }
            theme::scrolled(ui, 400.0, |ui| self.shelves(ui));
            if let Some(entry) = self.gallery.picked {
                ui.separator();
                describe(ui, entry);
                let explanation =
                    "Conway's rule, with no polarization, persuasion or revolutions. Those tear these patterns apart.";
                if !self.is_classic(Some(Rule::LIFE))
                    && theme::main_button(ui, "Use classic settings").on_hover_text(explanation).clicked()
                {
                    self.use_classic_settings(Some(Rule::LIFE));
                }
            }
        });
        self.gallery.is_open = is_open;
        self.gallery.was_open &= is_open;
    }

    fn shelves(&mut self, ui: &mut Ui) {
        let search = self.gallery.search.trim().to_owned();
        let found: Vec<_> = library::patterns()
            .iter()
            .filter(|entry| entry.matches(&search))
            .collect();
        if found.is_empty() {
            match library::find(&search) {
                Ok(file) if ui.button(format!("Stamp {search}")).clicked() => self.hold(file),
                Ok(_) => {}
                Err(why) => drop(theme::note(
                    ui,
                    why.to_string().split(", and").next().unwrap_or_default(),
                )),
            }
        }
        for category in Category::ALL
            .iter()
            .filter(|&&category| found.iter().any(|entry| entry.category == category))
        {
            let meaning = library::glossary()
                .iter()
                .find(|term| term.name == category.word())
                .map_or("", |term| &term.meaning);
            theme::note(ui, format!("{}s", category.word().replace('-', " ")))
                .on_hover_text(meaning);
            ui.horizontal_wrapped(|ui| {
                found
                    .iter()
                    .filter(|entry| entry.category == *category)
                    .for_each(|entry| self.card(ui, entry))
            });
        }
    }

    fn card(&mut self, ui: &mut Ui, entry: &'static Entry) {
        let (rect, response) = ui.allocate_exact_size(vec2(96.0, 84.0), Sense::click());
        response
            .widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Button, true, &entry.name));
        if ui.is_rect_visible(rect) {
            let look = paint::Look {
                palette: self.preferences.look.palette,
                ..Default::default()
            };
            let is_picked = self
                .gallery
                .picked
                .is_some_and(|picked| picked.name == entry.name);
            let paint = || {
                ui.ctx().load_texture(
                    &entry.name,
                    theme::image(&paint::thumbnail(&entry.file().cells, THUMBNAIL, &look)),
                    Default::default(),
                )
            };
            let texture = self
                .gallery
                .thumbnails
                .entry((&entry.name, look.palette))
                .or_insert_with(paint);
            let visuals = ui.style().interact_selectable(&response, is_picked);
            ui.painter().rect_filled(rect, 5.0, visuals.weak_bg_fill);
            egui::Image::new(&*texture).corner_radius(4).paint_at(
                ui,
                egui::Rect::from_min_size(rect.min + vec2(2.0, 2.0), vec2(92.0, 62.0)),
            );
            let name = entry.name.replace("-spaceship", "").replace('-', " ");
            ui.painter_at(rect).text(
                rect.center_bottom() - vec2(0.0, 3.0),
                Align2::CENTER_BOTTOM,
                name,
                FontId::proportional(11.0),
                visuals.text_color(),
            );
        }
        if response.on_hover_ui(|ui| describe(ui, entry)).clicked() {
            self.gallery.picked = Some(entry);
            self.hold(entry.file());
        }
    }
}
