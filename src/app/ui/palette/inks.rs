//! The inks to choose from, each with its picture.

use bevy_egui::{
    egui,
    egui::{Align2, Color32, FontId, Rect, Sense, StrokeKind, Ui, WidgetInfo, WidgetType, vec2},
};

use super::pictures::{self, ASPECT, Motion};
use crate::{
    app::{
        command::{Ink, Pane, PaneCommand, ToolCommand},
        tools::Tools,
        ui::{fonts, icons, overlay::Overlay, theme, widgets},
    },
    paint,
    sim::{BuiltInGround, Cell, GroundName},
};

const NARROWEST_CARD: f32 = 62.0;
const GAP: f32 = 4.0;
const CORNER: u8 = 6;

fn inks(overlay: &Overlay) -> Vec<Ink> {
    let mut names = overlay.grid().world().terrain().names();
    let carried = overlay.get::<Tools>().own_ground.map(|own| own.name);
    names.extend(carried.filter(|name| !names.contains(name)));
    let plain = [
        Ink::Blue,
        Ink::Red,
        Ink::Eraser,
        Ink::Ground(GroundName::open()),
    ];
    plain
        .into_iter()
        .chain(names.into_iter().map(Ink::Ground))
        .collect()
}

fn description(overlay: &Overlay, ink: Ink) -> &'static str {
    match ink {
        Ink::Blue | Ink::Red => {
            "Live cells, which follow the rules of the ground that they are on."
        }
        Ink::Eraser => "Takes away both cells and ground.",
        Ink::Ground(name) if name == GroundName::open() => {
            "Takes the ground away, and leaves the cells to the world's own rules."
        }
        Ink::Ground(name) => match BuiltInGround::named(name) {
            Some(known)
                if !overlay
                    .grid()
                    .world()
                    .terrain()
                    .defined()
                    .contains_key(&name) =>
            {
                &known.description
            }
            _ => "A ground of your own. Its rules can be changed below, even where it is laid.",
        },
    }
}

/// What a preview of it is drawn in.
pub fn colour_of(overlay: &Overlay, ink: Ink) -> Color32 {
    let colours = overlay.colours();
    theme::colour(match ink {
        Ink::Blue => colours.blue,
        Ink::Red => colours.red,
        Ink::Eraser => colours.ink,
        Ink::Ground(name) => match overlay
            .get::<Tools>()
            .find_ground(overlay.grid().world(), name)
        {
            Some(ground) => paint::ink_of(ground.texture, &overlay.preferences().look),
            None => colours.ink,
        },
    })
}

fn paint_picture(ui: &Ui, overlay: &Overlay, ink: Ink, rect: Rect, motion: Motion) {
    ui.painter()
        .rect_filled(rect, CORNER, theme::colour(overlay.colours().dead));
    if ink == Ink::Eraser {
        let font = fonts::icons(rect.height() * 0.6);
        ui.painter().text(
            rect.center(),
            Align2::CENTER_CENTER,
            icons::ERASER,
            font,
            ui.visuals().text_color(),
        );
    } else if let Some(texture) = pictures::texture(ui.ctx(), overlay, ink, motion) {
        egui::Image::new(&texture)
            .corner_radius(CORNER)
            .paint_at(ui, rect);
    }
}

/// The ink in hand, in two lines that keep their height, so that the cards below do not move.
pub fn describe(ui: &mut Ui, overlay: &Overlay) {
    let ink = overlay.get::<Tools>().options.ink;
    let height = 2.0 * ui.text_style_height(&egui::TextStyle::Small) + 2.0;
    ui.allocate_ui(vec2(ui.available_width(), height), |ui| {
        ui.set_min_height(height);
        widgets::note(ui, description(overlay, ink));
    });
}

pub fn grid(ui: &mut Ui, overlay: &Overlay) {
    let columns = ((ui.available_width() + GAP) / (NARROWEST_CARD + GAP))
        .floor()
        .max(1.0);
    let width = ((ui.available_width() + GAP) / columns - GAP).floor();
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing = vec2(GAP, GAP);
        for row in inks(overlay).chunks(columns as usize) {
            ui.horizontal_top(|ui| {
                for &ink in row {
                    card(ui, overlay, ink, width);
                }
            });
        }
    });
}

fn card(ui: &mut Ui, overlay: &Overlay, ink: Ink, width: f32) {
    let is_chosen = overlay.get::<Tools>().options.ink == ink;
    let sides = &overlay.grid().direction.sides;
    let title = match ink {
        Ink::Blue => sides.name_of(Cell::Blue).to_owned(),
        Ink::Red => sides.name_of(Cell::Red).to_owned(),
        _ => ink.title(),
    };
    let picture = vec2(width, (width / ASPECT).round());
    fonts::provide_for(ui.ctx(), &title);
    let mut name = egui::text::LayoutJob::simple(
        title.clone(),
        FontId::proportional(11.0),
        Color32::PLACEHOLDER,
        width + GAP,
    );
    name.halign = egui::Align::Center;
    let name = ui.painter().layout_job(name);
    let (rect, response) =
        ui.allocate_exact_size(picture + vec2(0.0, name.size().y + GAP), Sense::click());
    response.widget_info(|| WidgetInfo::selected(WidgetType::Button, true, is_chosen, &title));
    if ui.is_rect_visible(rect) {
        let picture = Rect::from_min_size(rect.min, picture);
        paint_picture(ui, overlay, ink, picture, Motion::Live);
        let (edge, text) = if is_chosen {
            (egui::Stroke::new(2.0, theme::accent(ui)), theme::accent(ui))
        } else {
            let visuals = ui.style().interact(&response);
            (
                egui::Stroke::new(1.0, visuals.bg_stroke.color),
                visuals.text_color(),
            )
        };
        ui.painter()
            .rect_stroke(picture, CORNER, edge, StrokeKind::Inside);
        ui.painter()
            .galley(picture.center_bottom() + vec2(0.0, GAP / 2.0), name, text);
    }
    if response.on_hover_text(description(overlay, ink)).clicked() {
        overlay.send(ToolCommand::Pick(ink));
    }
}

/// It shows the ink in hand, and brings the palette.
pub fn button(ui: &mut Ui, overlay: &Overlay) {
    let command = PaneCommand::Toggle(Pane::Palette);
    let label = command.help().label;
    let widget = |ui: &mut Ui| {
        let side = crate::app::ui::icon_button::side(ui).max(theme::FINGER);
        let (rect, response) = ui.allocate_exact_size(vec2(54.0, side), Sense::click());
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, ui.is_enabled(), label));
        let picture =
            Rect::from_center_size(rect.center() - vec2(0.0, 7.0), vec2(28.0 * ASPECT, 28.0));
        paint_picture(
            ui,
            overlay,
            overlay.get::<Tools>().options.ink,
            picture,
            Motion::Still,
        );
        ui.painter().rect_stroke(
            picture,
            CORNER,
            (1.5, theme::accent(ui)),
            StrokeKind::Inside,
        );
        let ink = ui.style().interact(&response).text_color();
        ui.painter().text(
            rect.center() + vec2(0.0, 15.0),
            Align2::CENTER_CENTER,
            label,
            fonts::bold(11.0),
            ink,
        );
        response
    };
    overlay.control(ui, widget, command);
}
