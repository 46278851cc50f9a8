//! The sheet for words and pictures.

use bevy_egui::egui::{self, Align, Layout, Ui};

use super::{
    dial::Dial,
    fonts, form,
    overlay::Overlay,
    palette,
    sheet::{Heading, Length, Sheet},
    widgets,
};
use crate::{
    app::{
        command::{Cutting, FileCommand, Ink, Pane, PaneCommand, StencilCommand},
        tools::{Cutter, Subject, Tools},
    },
    platform::dialog::Purpose,
    stencil::Tracing,
};

const TITLE: &str = "Words and pictures";

pub fn sheet() -> Sheet {
    Sheet {
        length: Length::Steady,
        heading: Heading::Controls(heading),
        ..Sheet::new(Pane::Stencil, TITLE, contents)
    }
}

/// The button stays in reach however far the grounds are scrolled.
fn heading(ui: &mut Ui, overlay: &Overlay) {
    ui.heading(TITLE);
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        let lay = ui.add_enabled_ui(overlay.get::<Cutter>().cut.is_some(), |ui| {
            overlay.main_button(ui, StencilCommand::LayInMiddle)
        });
        if lay.inner.clicked() && !Sheet::stays_open(Pane::Stencil, ui.ctx()) {
            overlay.send(PaneCommand::Close(Pane::Stencil));
        }
    });
}

fn words_field(ui: &mut Ui, overlay: &Overlay) {
    let cutter: &Cutter = overlay.get();
    let mut words = cutter.words.clone();
    let field = egui::TextEdit::multiline(&mut words)
        .margin(widgets::field_margin(ui))
        .desired_rows(1)
        .desired_width(f32::INFINITY)
        .char_limit(crate::paint::MAX_STENCIL_LETTERS)
        .hint_text("Type a word");
    let field = ui.add(field);
    ui.ctx()
        .accesskit_node_builder(field.id, |node| node.set_label("Words"));
    // People with keys type at once, and their letters must not be taken for the board's.
    if widgets::has_just_appeared(ui, "words")
        && !form::has_finger(ui.ctx())
        && !matches!(cutter.subject, Subject::Picture(_))
    {
        field.request_focus();
    }
    fonts::provide_for(ui.ctx(), &words);
    if words != cutter.words {
        overlay.send(StencilCommand::Write(words));
    }
}

fn picture_options(ui: &mut Ui, tracing: &mut Tracing) {
    Dial {
        label: "Threshold",
        explanation: "How far a part of the picture must stand out from its background",
    }
    .chance(ui, &mut tracing.threshold);
    ui.horizontal_wrapped(|ui| {
        ui.checkbox(&mut tracing.inverts, "Invert")
            .on_hover_text("Take the background in place of what stands out");
        ui.checkbox(&mut tracing.dithers, "Dither")
            .on_hover_text("Show half tones as dots");
        ui.checkbox(&mut tracing.takes_sides, "Two sides")
            .on_hover_text(
                "Warm colours become red cells and the others blue, also on a ground such as ice",
            );
    });
}

fn contents(ui: &mut Ui, overlay: &Overlay) {
    let cutter: &Cutter = overlay.get();
    let line = egui::vec2(ui.available_width(), 0.0);
    ui.allocate_ui_with_layout(line, Layout::right_to_left(Align::Min), |ui| {
        if ui
            .button("A picture…")
            .on_hover_text("Open a PNG or a JPEG. You can also drop or paste one.")
            .clicked()
        {
            overlay.send(FileCommand::ChooseFile(Purpose::Open));
        }
        words_field(ui, overlay);
    });
    let edited = widgets::edited(&cutter.cutting, |cutting| {
        Dial {
            label: "Size",
            explanation: "At 100, it is as large as fits in view",
        }
        .count(
            ui,
            &mut cutting.percent,
            Cutting::LARGEST_PERCENT,
            Cutting::LARGEST_PERCENT,
        );
        if matches!(cutter.subject, Subject::Picture(_)) {
            picture_options(ui, &mut cutting.tracing);
        }
    });
    if let Some(cutting) = edited {
        overlay.send(StencilCommand::SetCutting(cutting));
    }
    let advice = match (&cutter.subject, overlay.get::<Tools>().options.ink) {
        (Subject::Refused(why), _) => format!("It cannot be drawn: {why}."),
        (_, Ink::Blue | Ink::Red) => "Live cells soon lose their shape. City keeps it.".to_owned(),
        _ if Sheet::stays_open(Pane::Stencil, ui.ctx()) => {
            "Click the board to lay it there.".to_owned()
        }
        _ => "Close this to drag it to another place.".to_owned(),
    };
    widgets::note(ui, advice);
    palette::grid(ui, overlay);
}
