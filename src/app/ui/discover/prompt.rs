//! The first run's prompt, on a small card over the board.

use bevy_egui::egui::{self, Align, Align2, Button, Layout, Rect, RichText, Sense, Ui, pos2, vec2};

use crate::app::{
    command::{Pane, PaneCommand, PreferenceCommand},
    first_run::FirstRun,
    preferences::Lesson,
    ui::{
        overlay::Overlay,
        sheet,
        theme::{colour, tint},
        touch,
    },
};

const WIDTH: f32 = 360.0;
/// Clear of the bar along the top.
const TOP: f32 = 76.0;
const MARGIN: f32 = 12.0;

struct Words {
    headline: &'static str,
    detail: &'static str,
}

fn words(lesson: Lesson) -> Words {
    match lesson {
        Lesson::MoveRevolution => Words {
            headline: "Click to move the revolution",
            detail: "In its ring, the dead rise and the living die.",
        },
        Lesson::LowerPolarization => Words {
            headline: "Drag Polarization down to zero",
            detail: "It makes cells change sides at random.",
        },
        Lesson::WatchSides => Words {
            headline: "Watch the sides form",
            detail: "Away from the ring, colonies take one colour.",
        },
        Lesson::OpenGallery => Words {
            headline: "Now try another world",
            detail: "Coral, duelling guns, a slow collapse and more.",
        },
    }
}

pub fn show(context: &egui::Context, overlay: &Overlay, board: Rect) {
    let Some(lesson) = overlay.get::<FirstRun>().lesson else {
        return;
    };
    let colours = overlay.colours();
    let frame = sheet::frame(colours, MARGIN)
        .corner_radius(12)
        .stroke((1.5, colour(colours.accent)));
    let width = WIDTH.min(board.width() - 3.0 * MARGIN).max(1.0);
    let reach = width / 2.0 + 1.5 * MARGIN;
    // In the middle of the window, unless a card is in the way.
    let middle = context.content_rect().center().x.min(board.right() - reach);
    // Each lesson has an area of its own, so that it fades in.
    egui::Area::new(egui::Id::new(("prompt card", lesson)))
        .pivot(Align2::CENTER_TOP)
        .fixed_pos(pos2(middle, board.top().max(TOP)))
        .show(context, |ui| {
            frame.show(ui, |ui| {
                ui.set_width(width);
                contents(ui, overlay, lesson);
            });
        });
}

fn contents(ui: &mut Ui, overlay: &Overlay, lesson: Lesson) {
    let colours = overlay.colours();
    let Words { headline, detail } = words(lesson);
    ui.spacing_mut().item_spacing = vec2(6.0, 3.0);
    let size = vec2(ui.available_width(), 0.0);
    ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Min), |ui| {
        let skip = PreferenceCommand::SkipLessons;
        let label = RichText::new(skip.help().label)
            .size(13.0)
            .color(tint(colours, 0.65));
        let button = Button::new(label).frame_when_inactive(false);
        overlay.control(ui, button.min_size(vec2(44.0, 44.0)), skip);
        ui.vertical(|ui| {
            progress(ui, overlay, lesson);
            ui.label(
                RichText::new(touch::worded(headline))
                    .size(15.0)
                    .color(colour(colours.accent)),
            );
            ui.label(RichText::new(detail).size(12.5).color(tint(colours, 0.75)));
        });
    });
    if lesson == Lesson::OpenGallery {
        ui.add_space(6.0);
        let label = RichText::new("Open the gallery").color(colour(colours.panel));
        let button = Button::new(label).fill(colour(colours.accent));
        let size = vec2(ui.available_width(), 36.0);
        ui.vertical_centered_justified(|ui| {
            overlay.control(
                ui,
                button.min_size(size),
                PaneCommand::Toggle(Pane::Gallery),
            );
        });
    }
}

/// A dash for each lesson, lit up to this one.
fn progress(ui: &mut Ui, overlay: &Overlay, lesson: Lesson) {
    let colours = overlay.colours();
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 6.0), Sense::hover());
    let mut dash = Rect::from_min_size(rect.min, vec2(18.0, 3.0));
    let mut ink = colour(colours.accent);
    for &other in Lesson::ALL {
        ui.painter().rect_filled(dash, 1.5, ink);
        dash = dash.translate(vec2(22.0, 0.0));
        if other == lesson {
            ink = tint(colours, 0.2);
        }
    }
}
