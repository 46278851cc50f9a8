//! The first run's lessons, each of which is a notice.

use bevy_egui::egui::{Button, Rect, RichText, Sense, Ui, vec2};

use super::{
    form,
    overlay::Overlay,
    theme::{FINGER, colour, tint},
    widgets,
};
use crate::app::{
    command::{Pane, PaneCommand, PreferenceCommand},
    preferences::Lesson,
};

struct Words {
    headline: &'static str,
    detail: &'static str,
}

fn words_of(lesson: Lesson) -> Words {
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
            headline: "Try another world",
            detail: "Coral, guns and more.",
        },
    }
}

/// From the right.
pub fn buttons(ui: &mut Ui, overlay: &Overlay, lesson: Lesson) {
    let skip = PreferenceCommand::SkipLessons;
    let label = RichText::new(skip.help().label)
        .size(13.0)
        .color(tint(overlay.colours(), 0.65));
    ui.spacing_mut().button_padding.x = 8.0;
    overlay.control(
        ui,
        Button::new(label)
            .frame_when_inactive(false)
            .min_size(vec2(FINGER, 0.0)),
        skip,
    );
    if lesson == Lesson::OpenGallery {
        overlay.control(
            ui,
            widgets::main_button(ui, "Gallery"),
            PaneCommand::Toggle(Pane::Gallery),
        );
    }
}

pub fn words(ui: &mut Ui, overlay: &Overlay, lesson: Lesson) {
    let colours = overlay.colours();
    let Words { headline, detail } = words_of(lesson);
    ui.spacing_mut().item_spacing.y = 1.0;
    ui.add_space(5.0);
    progress(ui, overlay, lesson);
    ui.label(
        RichText::new(form::worded(ui.ctx(), headline))
            .size(14.0)
            .color(colour(colours.accent)),
    );
    ui.label(RichText::new(detail).size(12.0).color(tint(colours, 0.75)));
    ui.add_space(4.0);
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
