//! A page's many worlds, and the chart on which the reader sketches a guess.

use bevy_egui::egui::{self, Align2, FontId, Rect, Sense, Ui, UiBuilder, vec2};
use egui_plot::{Line, LineStyle, PlotPoint, PlotUi};

use crate::{
    app::{
        command::StoryCommand,
        story::Reader,
        ui::{
            curve::{self, Curve},
            memory,
            overlay::Overlay,
            theme::{colour, tint},
            wall::{Blocks, Wall},
        },
    },
    lab::Finding,
    story::{Crowd, Move},
};

/// Of the room's height.
const SHARE_OF_CHART: f32 = 0.56;
/// So that a label at the very top is clear of the key.
const HEADROOM: f64 = 1.07;
const KEY_HEIGHT: f32 = 20.0;

fn heading(crowd: &Crowd, value: usize) -> String {
    let label = crowd.label(value);
    if crowd.trials.sketch_top.is_some() || crowd.points.len() > 2 {
        return label;
    }
    let amount = crowd.amount_at(value).unwrap_or(0.0);
    let result = match crowd.trials.finding {
        Finding::Extinct => format!("{amount} of {} died out", crowd.points[value].runs),
        Finding::Settled => format!("{amount} of {} settled", crowd.points[value].runs),
        finding => finding.in_plain_figures(amount),
    };
    format!("{} {label}\n{result}", crowd.axis().varied.title())
}

/// A quick stroke passes several values in one frame, so those between are filled in.
fn sketch(overlay: &Overlay, curve: &Curve, plot: &PlotUi<'_>) {
    let at = curve::pointer_in(plot)
        .filter(|_| plot.response().is_pointer_button_down_on() || plot.response().clicked());
    let before = memory::remembering(plot.ctx(), "sketch", |last: &mut Option<PlotPoint>| {
        std::mem::replace(last, at)
    });
    let Some(at) = at else { return };
    let before = before.unwrap_or(at);
    let [from, to] = [before.x, at.x].map(|place| curve.value_near(place));
    for value in (from.min(to)..=from.max(to)).filter(|&value| value != from || from == to) {
        let share = if from == to {
            1.0
        } else {
            value.abs_diff(from) as f64 / to.abs_diff(from) as f64
        };
        let height = before.y + share * (at.y - before.y);
        overlay.send(StoryCommand::Make(Move::Sketch { value, height }));
    }
}

fn key(ui: &Ui, overlay: &Overlay, crowd: &Crowd, line: Rect) {
    let colours = overlay.colours();
    let font = FontId::proportional(12.5);
    let painter = ui.painter();
    painter.text(
        line.left_center(),
        Align2::LEFT_CENTER,
        crowd.trials.finding.title(),
        font.clone(),
        tint(colours, 0.7),
    );
    let mut right = line.right_center();
    for (words, ink, is_shown) in [
        ("Real", colours.accent, crowd.has_begun()),
        (
            "Your guess",
            colours.ink,
            crowd.sketch.iter().any(Option::is_some),
        ),
    ] {
        if is_shown {
            right.x = painter
                .text(
                    right,
                    Align2::RIGHT_CENTER,
                    words,
                    font.clone(),
                    colour(ink),
                )
                .left()
                - 14.0;
        }
    }
}

fn chart(ui: &mut Ui, overlay: &Overlay, crowd: &Crowd, top: f64, room: Rect) {
    let colours = overlay.colours();
    let (line, rect) = room.split_top_bottom_at_y(room.top() + KEY_HEIGHT);
    key(ui, overlay, crowd, line);
    let curve = Curve {
        axis: crowd.axis(),
        labels: (0..crowd.points.len())
            .map(|value| crowd.label(value))
            .collect(),
        finding: crowd.trials.finding,
        points: &crowd.points,
        colours,
    };
    let guesses = curve.axis.places().into_iter().zip(&crowd.sketch);
    let guesses: Vec<[f64; 2]> = guesses
        .filter_map(|(place, guess)| Some([place, (*guess)?]))
        .collect();
    let is_blank = guesses.is_empty() && !crowd.has_begun();
    let mut ui = ui.new_child(UiBuilder::new().max_rect(rect));
    let shown = curve
        .frame("sketch", rect.size(), 0.0..HEADROOM * top)
        .sense(Sense::CLICK | Sense::DRAG)
        .show(&mut ui, |plot| {
            let guess = Line::new("", guesses.clone())
                .style(LineStyle::dashed_dense())
                .width(2.5);
            plot.line(guess.color(colour(colours.ink)).allow_hover(false));
            plot.points(
                egui_plot::Points::new("", guesses)
                    .radius(3.0)
                    .color(colour(colours.ink))
                    .allow_hover(false),
            );
            if crowd.has_begun() {
                curve.draw(plot, &crowd.ensemble.rows());
            } else {
                sketch(overlay, &curve, plot);
            }
        });
    shown
        .response
        .widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Other, true, "Chart"));
    if is_blank {
        let middle = shown.response.rect.lerp_inside([0.5, 0.3]);
        ui.painter().text(
            middle,
            Align2::CENTER_CENTER,
            "Draw your guess here",
            FontId::proportional(17.0),
            colour(colours.accent),
        );
    }
}

pub fn show(ui: &mut Ui, overlay: &Overlay, crowd: &Crowd, room: Rect) {
    let mut room = room.shrink2(vec2(6.0, 2.0));
    if let Some(top) = crowd.trials.sketch_top {
        let (above, below) = room.split_top_bottom_at_fraction(SHARE_OF_CHART);
        chart(ui, overlay, crowd, top, above);
        room = below;
    }
    let wall = Wall {
        blocks: Blocks::Packed,
        ensemble: &crowd.ensemble,
        seed: overlay.get::<Reader>().seed(),
        headings: (0..crowd.points.len())
            .map(|value| heading(crowd, value))
            .collect(),
    };
    wall.show(ui, overlay, room, Sense::hover());
}
