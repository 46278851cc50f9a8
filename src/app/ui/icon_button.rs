//! A button that shows an icon, and is known by its label.

use bevy_egui::egui::{
    Align2, Color32, Context, Response, Sense, Ui, Vec2, Widget, WidgetInfo, WidgetType, vec2,
};

use super::{fonts, form, theme};

const LEAST_SIDE: f32 = 38.0;

pub fn side(ui: &Ui) -> f32 {
    side_in(ui.ctx())
}

pub fn side_in(context: &Context) -> f32 {
    if form::has_large_targets(context) {
        theme::FINGER
    } else {
        LEAST_SIDE
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Emphasis {
    Plain,
    /// What it opens is open.
    Open,
    /// It is in the player's hand.
    Lit,
}

pub struct IconButton<'a> {
    glyph: &'a str,
    label: &'a str,
    emphasis: Emphasis,
    caption: Option<&'a str>,
}

impl<'a> IconButton<'a> {
    pub fn new(glyph: &'a str, label: &'a str) -> Self {
        Self {
            glyph,
            label,
            emphasis: Emphasis::Plain,
            caption: None,
        }
    }

    /// With a few small letters under the icon.
    pub fn captioned(self, caption: &'a str) -> Self {
        Self {
            caption: Some(caption),
            ..self
        }
    }

    pub fn with(self, emphasis: Emphasis) -> Self {
        Self { emphasis, ..self }
    }
}

impl Emphasis {
    pub fn only_if(self, holds: bool) -> Self {
        if holds { self } else { Self::Plain }
    }
}

impl Widget for IconButton<'_> {
    fn ui(self, ui: &mut Ui) -> Response {
        let (rect, response) = ui.allocate_exact_size(Vec2::splat(side(ui)), Sense::click());
        let is_selected = self.emphasis != Emphasis::Plain;
        response.widget_info(|| {
            WidgetInfo::selected(WidgetType::Button, ui.is_enabled(), is_selected, self.label)
        });
        let visuals = ui.style().interact(&response);
        let is_pointed_at = response.hovered() || response.has_focus();
        let (fill, ink) = match self.emphasis {
            Emphasis::Lit => (theme::accent(ui), theme::on_accent(ui)),
            Emphasis::Open => (ui.visuals().selection.bg_fill, theme::accent(ui)),
            Emphasis::Plain if is_pointed_at => (visuals.weak_bg_fill, visuals.text_color()),
            Emphasis::Plain => (Color32::TRANSPARENT, visuals.text_color()),
        };
        let painter = ui.painter();
        painter.rect_filled(rect, 9.0, fill);
        let mut middle = rect.center();
        if let Some(caption) = self.caption {
            middle.y -= 7.0;
            painter.text(
                middle + vec2(0.0, 18.0),
                Align2::CENTER_CENTER,
                caption,
                fonts::bold(11.0),
                ink,
            );
        }
        painter.text(
            middle,
            Align2::CENTER_CENTER,
            self.glyph,
            fonts::icons(20.0),
            ink,
        );
        response
    }
}
