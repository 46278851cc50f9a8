//! The choice of theme, and the other options of the look.

use bevy_egui::egui::{
    self, Align2, FontId, Sense, StrokeKind, TextureHandle, Ui, WidgetInfo, WidgetType, vec2,
};

use super::{memory, overlay::Overlay, theme, widgets};
use crate::{
    paint::{self, Look, Palette, Theme, Viewport},
    scenario::demos,
};

const COLUMNS: usize = 3;
const SAMPLE: &str = "seed = 4\nsize = '12x8'\ndensity = 0.55\nrevolutions = []";
const THUMBNAIL: Viewport = Viewport {
    width: 196,
    height: 132,
};
const NAME_HEIGHT: f32 = 22.0;

/// One for each theme, and the palette that they were painted in.
#[derive(Clone, Default)]
struct Thumbnails {
    palette: Palette,
    textures: Vec<TextureHandle>,
}

impl Thumbnails {
    fn paint(&mut self, context: &egui::Context, palette: Palette) {
        if self.palette == palette && !self.textures.is_empty() {
            return;
        }
        let replay = demos::built_in(SAMPLE).recording.replay(0);
        let replay = replay.expect("the sample opens");
        let texture = |&theme: &Theme| {
            let look = Look {
                theme,
                palette,
                ..Look::default()
            };
            let picture = paint::picture(replay.world(), THUMBNAIL, &look);
            context.load_texture(theme.word(), widgets::image(&picture), Default::default())
        };
        self.palette = palette;
        self.textures = Theme::ALL.iter().map(texture).collect();
    }
}

pub fn show(ui: &mut Ui, overlay: &Overlay) {
    overlay.edit_preferences(|preferences| {
        let look = &mut preferences.look;
        memory::remembering(&ui.ctx().clone(), "themes", |thumbnails| {
            themes(ui, look, thumbnails)
        });
        ui.separator();
        options(ui, look);
    });
}

fn themes(ui: &mut Ui, look: &mut Look, thumbnails: &mut Thumbnails) {
    // Paper would make every theme flat.
    let palette = if look.is_light() {
        Palette::Night
    } else {
        look.palette
    };
    thumbnails.paint(ui.ctx(), palette);
    let chosen = if look.is_light() {
        Theme::Flat
    } else {
        look.theme
    };
    for (row, textures) in Theme::ALL
        .chunks(COLUMNS)
        .zip(thumbnails.textures.chunks(COLUMNS))
    {
        ui.columns(COLUMNS, |columns| {
            for ((ui, &theme), texture) in columns.iter_mut().zip(row).zip(textures) {
                if choice(ui, theme, texture, chosen).clicked() {
                    *look = Look {
                        theme,
                        palette,
                        ..*look
                    };
                }
            }
        });
    }
}

fn choice(ui: &mut Ui, theme: Theme, texture: &TextureHandle, chosen: Theme) -> egui::Response {
    let width = ui.available_width();
    let size = vec2(width, width / texture.aspect_ratio() + NAME_HEIGHT);
    let (rect, response) = ui.allocate_exact_size(size, Sense::click());
    response.widget_info(|| {
        WidgetInfo::selected(WidgetType::Button, true, theme == chosen, theme.title())
    });
    let picture = rect.with_max_y(rect.bottom() - NAME_HEIGHT);
    egui::Image::new(texture)
        .corner_radius(8)
        .paint_at(ui, picture);
    let (rim, ink) = if theme == chosen {
        ((2.0, theme::accent(ui)), theme::accent(ui))
    } else if response.hovered() || response.has_focus() {
        ((1.5, ui.visuals().text_color()), ui.visuals().text_color())
    } else {
        (
            (1.0, ui.visuals().window_stroke.color),
            ui.visuals().weak_text_color(),
        )
    };
    ui.painter()
        .rect_stroke(picture, 8.0, rim, StrokeKind::Inside);
    let foot = picture.center_bottom() + vec2(0.0, 3.0);
    ui.painter().text(
        foot,
        Align2::CENTER_TOP,
        theme.title(),
        FontId::proportional(12.0),
        ink,
    );
    response
}

fn options(ui: &mut Ui, look: &mut Look) {
    // Any rounder, and a check box would pass for a radio button.
    ui.visuals_mut().widgets.inactive.corner_radius = 4.into();
    for (palette, label, explanation) in [
        (
            Palette::ColourBlind,
            "Colour-blind safe",
            "Blue and orange, in any theme",
        ),
        (Palette::Paper, "Paper", "Dark on light, and flat"),
    ] {
        let mut is_chosen = look.palette == palette;
        if ui
            .checkbox(&mut is_chosen, label)
            .on_hover_text(explanation)
            .changed()
        {
            look.palette = if is_chosen { palette } else { Palette::Night };
        }
    }
    ui.checkbox(&mut look.reduced_motion, "Reduced motion")
        .on_hover_text("No shock waves or sparks, and the camera does not glide");
    ui.checkbox(&mut look.trails, "Trails")
        .on_hover_text("Dead cells glow for a while");
    ui.checkbox(&mut look.shapes, "Sides by shape")
        .on_hover_text("Red cells are round and blue ones square");
    ui.checkbox(&mut look.calm, "Calm")
        .on_hover_text("Cells change so slowly that no rule can make them flash");
    ui.add_enabled(
        !look.calm,
        egui::Checkbox::new(&mut look.flicker, "Allow flicker"),
    )
    .on_hover_text("Do not dim a restless board, even though it may then flash");
}
