//! A bar for each night, as tall as blue's share at its dawn.

use bevy_egui::egui::{Align2, FontId, Rect, Sense, StrokeKind, Ui, WidgetInfo, WidgetType, vec2};

use crate::{
    app::ui::{
        overlay::Overlay,
        theme::{colour, tint},
    },
    game::tides::Tides,
    words::count_of,
};

const BARS: f32 = 34.0;
const NUMBERS: f32 = 14.0;
/// There is a bar for so many at least. In a long game only the latest are shown.
const LEAST_NIGHTS: usize = 12;
const MOST_NIGHTS: usize = 18;

pub fn show(ui: &mut Ui, overlay: &Overlay, tides: &Tides) {
    let colours = overlay.colours();
    let dawns = tides.summary().dawn_percents;
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), BARS + NUMBERS), Sense::hover());
    let words = format!(
        "{} held. A bar is blue’s share at dawn.",
        count_of(dawns.len(), "night")
    );
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Label, true, &words));
    response.on_hover_text(words);
    let painter = ui.painter();
    let count = (dawns.len() + 1).clamp(LEAST_NIGHTS, MOST_NIGHTS);
    let pitch = rect.width() / count as f32;
    let first = (dawns.len() + 1).saturating_sub(count);
    for (column, night) in (first..first + count).enumerate() {
        let slot = Rect::from_min_size(
            rect.min + vec2(pitch * column as f32 + 1.5, 0.0),
            vec2(pitch - 3.0, BARS),
        );
        let is_under_way = night == dawns.len();
        let share = match dawns.get(night) {
            Some(&percent) => Some(percent as f32 / 100.0),
            None => (is_under_way && !tides.is_at_dawn()).then(|| tides.blue_share()),
        };
        let behind = match share {
            Some(_) => colour(colours.panel.towards(colours.red, 0.45)),
            None => tint(colours, 0.08),
        };
        painter.rect_filled(slot, 3.0, behind);
        if let Some(share) = share {
            painter.rect_filled(
                slot.with_min_y(slot.bottom() - share * BARS),
                3.0,
                colour(colours.blue),
            );
        }
        let is_last = tides.last_night() == Some(night as u32 + 1);
        if is_under_way || is_last {
            let ink = if is_under_way {
                colours.ink
            } else {
                colours.accent
            };
            painter.rect_stroke(slot, 3.0, (1.5, colour(ink)), StrokeKind::Inside);
        }
        let under = slot.center_bottom() + vec2(0.0, 2.0);
        painter.text(
            under,
            Align2::CENTER_TOP,
            night + 1,
            FontId::proportional(10.0),
            tint(colours, 0.64),
        );
    }
}
