//! The rounded cards that float over the board.

use bevy_egui::egui::{self, Align2, Frame, Margin, Order, Pos2, Rect, Ui, vec2};

/// Around a bar of icons.
pub const BAR_PADDING: i8 = 5;
/// Around text.
const PANEL_PADDING: Margin = Margin::symmetric(14, 10);

pub struct Card {
    area: egui::Area,
    width: Option<f32>,
}

pub fn frame(ui: &Ui) -> Frame {
    Frame::window(ui.style())
}

impl Card {
    /// With its `pivot` at `position`. It lies under every window and menu.
    pub fn new(name: &'static str, pivot: Align2, position: Pos2) -> Self {
        Self {
            area: egui::Area::new(name.into())
                .order(Order::Background)
                .pivot(pivot)
                .fixed_pos(position),
            width: None,
        }
    }

    /// From edge to edge. Otherwise it is as wide as what it holds.
    pub fn width(self, width: f32) -> Self {
        Self {
            width: Some(width),
            ..self
        }
    }

    pub fn in_front(self) -> Self {
        Self {
            area: self.area.order(Order::Middle),
            ..self
        }
    }

    fn show(self, context: &egui::Context, padding: Margin, add: impl FnOnce(&mut Ui)) -> Rect {
        let shown = self.area.show(context, |ui| {
            let frame = frame(ui).inner_margin(padding);
            frame.show(ui, |ui| {
                match self.width {
                    Some(width) => ui.set_width(width - frame.total_margin().sum().x),
                    None => ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend),
                }
                add(ui);
            });
        });
        shown.response.rect
    }

    /// Tightly around buttons.
    pub fn bar(self, context: &egui::Context, add: impl FnOnce(&mut Ui)) -> Rect {
        self.show(context, Margin::same(BAR_PADDING), |ui| {
            ui.spacing_mut().item_spacing = vec2(2.0, 2.0);
            ui.spacing_mut().interact_size.y = super::icon_button::side(ui);
            add(ui);
        })
    }

    /// What does not fit in `height` scrolls.
    pub fn panel(self, context: &egui::Context, height: f32, add: impl FnOnce(&mut Ui)) -> Rect {
        let height = (height - PANEL_PADDING.sum().y - 2.0).max(40.0);
        self.show(context, PANEL_PADDING, |ui| {
            egui::ScrollArea::vertical()
                .max_height(height)
                .min_scrolled_height(height)
                .auto_shrink([false, true])
                .show(ui, add);
        })
    }
}
