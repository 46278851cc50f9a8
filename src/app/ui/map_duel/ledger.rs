//! The game turn by turn: the move that was played, and the points that each side then took or is on course for.

use bevy_egui::egui::{Align2, Rect, Sense, Ui, WidgetInfo, WidgetType, vec2};

use super::{game, hand};
use crate::{
    app::{
        modes::map_duel::Sideline,
        ui::{
            duel::side_colour,
            fonts, form,
            overlay::Overlay,
            theme::{colour, tint},
        },
    },
    game::{Side, map_duel::TURNS},
};

const MOVES: f32 = 24.0;
/// A bar is so high for each point, which leaves room for its number.
const POINT: f32 = 11.0;
/// On a phone a bar of one point has no number.
const SMALL_POINT: f32 = 6.0;

pub fn show(ui: &mut Ui, overlay: &Overlay) {
    let colours = overlay.colours();
    let bout = &game(overlay).bout;
    let is_small = form::is_small(ui.ctx());
    let point = if is_small { SMALL_POINT } else { POINT };
    let course = overlay.get::<Sideline>().course();
    let (rect, response) = ui.allocate_exact_size(
        vec2(
            ui.available_width(),
            MOVES + point * bout.points_a_turn() as f32,
        ),
        Sense::hover(),
    );
    let words = "Each turn’s move, and its points. Faint ones will come if nobody moves again.";
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Label, true, words));
    response.on_hover_text(words);
    let painter = ui.painter();
    let pitch = rect.width() / TURNS as f32;
    for turn in 0..TURNS {
        let column = Rect::from_min_size(
            rect.min + vec2(pitch * turn as f32 + 1.5, 0.0),
            vec2(pitch - 3.0, rect.height()),
        );
        let (head, slot) = column.split_top_bottom_at_y(column.top() + MOVES);
        let mover = colour(side_colour(colours, bout.mover_in(turn)));
        if let Some(play) = bout.plays().get(turn) {
            painter.rect_filled(
                head.shrink2(vec2(0.0, 1.0)),
                5.0,
                mover.gamma_multiply(0.45),
            );
            hand::picture(overlay, play.card, bout.mover_in(turn)).paint(painter, head.shrink(1.0));
        } else {
            painter.circle_filled(head.center(), 3.0, mover);
        }
        painter.rect_filled(slot, 3.0, tint(colours, 0.07));
        let Some(takings) = bout.takings.iter().chain(course).nth(turn) else {
            continue;
        };
        let is_past = turn < bout.takings.len();
        for (side, end) in [
            (Side::Blue, Align2::CENTER_BOTTOM),
            (Side::Red, Align2::CENTER_TOP),
        ] {
            let points = takings.of(side);
            let size = vec2(slot.width(), point * points as f32);
            let bar = end.align_size_within_rect(size, slot);
            let strength = if is_past { 1.0 } else { 0.42 };
            let fill = colour(side_colour(colours, side)).gamma_multiply(strength);
            painter.rect_filled(bar, 3.0, fill);
            if points > u32::from(is_small) {
                let ink = if is_past {
                    colour(colours.panel)
                } else {
                    tint(colours, 0.7)
                };
                painter.text(
                    bar.center(),
                    Align2::CENTER_CENTER,
                    points,
                    fonts::bold(if points == 1 { 9.5 } else { 11.0 }),
                    ink,
                );
            }
        }
    }
}
