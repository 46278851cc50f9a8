//! Buttons that show whether they are chosen. However short its label, each is wide enough for a finger.

use bevy_egui::egui::{Atom, Button, Response, Ui, WidgetText, vec2};

use super::{form, theme::FINGER};

pub trait Choose {
    fn choice(&mut self, is_chosen: bool, label: impl Into<WidgetText>) -> Response;
    /// A click gives `current` this value.
    fn choice_of<T: PartialEq>(
        &mut self,
        current: &mut T,
        value: T,
        label: impl Into<WidgetText>,
    ) -> Response;
}

impl Choose for Ui {
    fn choice(&mut self, is_chosen: bool, label: impl Into<WidgetText>) -> Response {
        if form::has_large_targets(self.ctx()) && self.layout().is_horizontal() {
            let centred = (Atom::grow(), label.into(), Atom::grow());
            self.add(
                Button::selectable(is_chosen, centred)
                    .gap(0.0)
                    .min_size(vec2(FINGER, 0.0)),
            )
        } else {
            self.add(Button::selectable(is_chosen, label.into()))
        }
    }

    fn choice_of<T: PartialEq>(
        &mut self,
        current: &mut T,
        value: T,
        label: impl Into<WidgetText>,
    ) -> Response {
        let mut response = self.choice(*current == value, label);
        if response.clicked() && *current != value {
            *current = value;
            response.mark_changed();
        }
        response
    }
}
