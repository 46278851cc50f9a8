//! The card beside a duel.

use bevy_egui::egui::{
    self, Align2, Button, FontId, Rect, Sense, TextFormat, Ui, text::LayoutJob, vec2,
};

use crate::{
    app::{
        board::Pointer,
        command::{DuelCommand, GameCommand},
        modes::{
            duel::{Forecast, Players, RoundScore},
            game::Table,
        },
        ui::{
            chart, choice::Choose, fonts, form, overlay::Overlay, panels::Prompt,
            projection::Projection, status, theme::colour, widgets,
        },
    },
    game::{
        Side, Skill, Turn,
        duel::{self, Duel},
    },
    paint::{Colours, Rgb},
    sim,
    words::grouped,
};

pub fn side_colour(colours: Colours, side: Side) -> Rgb {
    match side {
        Side::Blue => colours.blue,
        Side::Red => colours.red,
    }
}

fn name(player: Option<Skill>) -> String {
    match player {
        Some(skill) => format!("the computer, {skill}"),
        None => "a person".to_owned(),
    }
}

/// Whose turn it is.
pub fn prompt(overlay: &Overlay) -> Prompt {
    let turn = duel::turn(overlay.grid().world());
    let is_over = overlay.get::<Table<Duel>>().is_over();
    let text = match turn {
        Turn::Awaiting(side) if is_over => format!("{side}’s turn"),
        Turn::Awaiting(side) if overlay.get::<Players>().skill(side).is_none() => {
            format!("{side}’s turn: click to strike")
        }
        Turn::Awaiting(side) => format!("{side} is thinking"),
        Turn::Running => "The world runs".to_owned(),
        Turn::Over => "The match is over".to_owned(),
    };
    let ink = match turn {
        Turn::Awaiting(side) => side_colour(overlay.colours(), side),
        Turn::Running | Turn::Over => overlay.colours().ink,
    };
    Prompt { text, ink }
}

fn signed(gain: i64) -> String {
    let sign = if gain < 0 { '−' } else { '+' };
    format!("{sign}{}", grouped(gain.unsigned_abs()))
}

/// Under the aim: what the strike would do to each side at once.
pub fn forecast(painter: &egui::Painter, overlay: &Overlay) {
    let (Some(strike), Some(score)) = (overlay.get::<Pointer>().aim, overlay.get::<Forecast>().0)
    else {
        return;
    };
    let mut text = LayoutJob::default();
    for (side, gap) in [(Side::Blue, 0.0), (Side::Red, 12.0)] {
        let format = TextFormat::simple(
            fonts::bold(14.0),
            colour(side_colour(overlay.colours(), side)),
        );
        text.append(&signed(score.gain(side)), gap, format);
    }
    let disc = sim::Rect::spanning(strike.centre(), strike.centre()).grown(strike.strength.into());
    let foot = Projection::of(overlay.get()).rect_of(disc).center_bottom();
    widgets::pill(
        painter,
        foot + vec2(0.0, 22.0),
        painter.layout_job(text),
        overlay.colours(),
    );
}

/// A column for each round, with what each side gained or lost in it, on the colour of the side that did better.
pub fn rounds(ui: &mut Ui, overlay: &Overlay) {
    let scores = RoundScore::so_far(overlay.grid());
    let (_, table) = ui.allocate_space(vec2(ui.available_width(), 42.0));
    let size = vec2(table.width() / duel::ROUNDS as f32, table.height());
    for index in 0..duel::ROUNDS as usize {
        let corner = table.min + vec2(size.x * index as f32, 0.0);
        let column = Rect::from_min_size(corner, size).shrink2(vec2(1.5, 0.0));
        if let Some(&score) = scores.get(index) {
            scored_round(ui, overlay, column, index + 1, score);
            continue;
        }
        let visuals = ui.visuals();
        let (fill, ink) = if index == scores.len() {
            (visuals.selection.bg_fill, visuals.selection.stroke.color)
        } else {
            (visuals.faint_bg_color, visuals.weak_text_color())
        };
        ui.painter().rect_filled(column, 7.0, fill);
        ui.painter().text(
            column.center(),
            Align2::CENTER_CENTER,
            index + 1,
            fonts::bold(13.0),
            ink,
        );
    }
}

fn scored_round(ui: &Ui, overlay: &Overlay, column: Rect, round: usize, score: RoundScore) {
    ui.painter()
        .rect_filled(column, 7.0, ui.visuals().faint_bg_color);
    let (top, bottom) = column.split_top_bottom_at_fraction(0.5);
    for (side, half) in [(Side::Blue, top), (Side::Red, bottom)] {
        let ink = colour(side_colour(overlay.colours(), side));
        let font = if score.is_won_by(side) {
            ui.painter().rect_filled(half, 7.0, ink.gamma_multiply(0.2));
            fonts::bold(12.0)
        } else {
            FontId::proportional(12.0)
        };
        let gain = signed(score.gain(side));
        ui.painter()
            .text(half.center(), Align2::CENTER_CENTER, gain, font, ink);
    }
    let text = format!(
        "Round {round}: blue {}, red {}",
        signed(score.gain(Side::Blue)),
        signed(score.gain(Side::Red))
    );
    let response = ui.interact(column, ui.id().with(("round", round)), Sense::hover());
    response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Label, true, &text));
    response.on_hover_text(text);
}

pub fn player_row(ui: &mut Ui, overlay: &Overlay, side: Side) {
    let player = overlay.get::<Players>().skill(side);
    widgets::row(
        ui,
        &format!("{side} is"),
        "It can be changed at any time",
        |ui| {
            egui::ComboBox::from_id_salt(side)
                .selected_text(name(player))
                .width(170.0)
                .show_ui(ui, |ui| {
                    for choice in [
                        None,
                        Some(Skill::Easy),
                        Some(Skill::Normal),
                        Some(Skill::Hard),
                    ] {
                        if ui.choice(choice == player, name(choice)).clicked() {
                            overlay.send(DuelCommand::SetPlayer(side, choice));
                        }
                    }
                });
        },
    );
}

pub fn summary(ui: &mut Ui, overlay: &Overlay) {
    let round = duel::round(overlay.grid().world());
    ui.heading(format!("Round {round} of {}", duel::ROUNDS));
    status::show(ui, overlay);
    ui.add_space(2.0);
    rounds(ui, overlay);
    if !form::is_small(ui.ctx()) {
        widgets::note(
            ui,
            "Cells gained and lost in each round. Strike where the rival is thickest.",
        );
    }
}

pub fn details(ui: &mut Ui, overlay: &Overlay) {
    for &side in Side::ALL {
        player_row(ui, overlay, side);
    }
    ui.horizontal(|ui| {
        overlay.button(ui, DuelCommand::NewMatch);
        if overlay.get::<Table<Duel>>().is_over() {
            overlay.control(ui, Button::new("Export the match"), GameCommand::ExportGame);
        }
    });
    ui.separator();
    ui.weak(format!(
        "In each round both sides place one disc, and the world runs for {} generations. Inside a disc the living \
         die, and the dead rise in its colour, so aim where the rival is thickest. Discs may not overlap. \
         The larger side at the end wins.",
        duel::ROUND_LENGTH
    ));
    widgets::section(ui, "Chart", |ui| chart::show(ui, overlay));
}
