//! The rounded cards around the board, and the space that they are dealt from.

use bevy_egui::egui::{self, Align2, Frame, Margin, Order, Pos2, Rect, Ui, vec2};

use super::{
    form::{self, GAP, MARGIN},
    theme::FINGER,
};

const STROKE: f32 = 1.0;

pub struct Card {
    area: egui::Area,
    order: Order,
    width: Option<f32>,
}

pub fn frame(ui: &Ui) -> Frame {
    Frame::window(ui.style())
}

/// A card's height when it was last shown.
pub fn last_height(context: &egui::Context, name: &'static str) -> f32 {
    context
        .memory(|memory| memory.area_rect(name))
        .map_or(0.0, |rect| rect.height())
}

fn bar_padding(context: &egui::Context) -> Margin {
    Margin::same(if form::is_small(context) { 3 } else { 5 })
}

pub fn panel_padding(context: &egui::Context) -> Margin {
    if form::is_small(context) {
        Margin::symmetric(10, 6)
    } else {
        Margin::symmetric(14, 10)
    }
}

/// The height of a bar with one row of icons, or the width of one with a column.
pub fn bar_thickness(context: &egui::Context) -> f32 {
    super::icon_button::side_in(context) + bar_padding(context).sum().y + 2.0 * STROKE
}

/// Shows what fits in `height`, and scrolls the rest.
pub fn scrolled(
    ui: &mut Ui,
    height: f32,
    add: impl FnOnce(&mut Ui),
) -> egui::scroll_area::ScrollAreaOutput<()> {
    // At least one control shows.
    let height = height.max(FINGER);
    egui::ScrollArea::vertical()
        .max_height(height)
        .min_scrolled_height(height)
        .auto_shrink([false, true])
        .show(ui, add)
}

impl Card {
    /// With its `pivot` at `position`. It lies under every menu.
    pub fn new(name: &'static str, pivot: Align2, position: Pos2) -> Self {
        Self {
            area: egui::Area::new(name.into())
                .pivot(pivot)
                .fixed_pos(position),
            order: Order::Background,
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

    /// In this layer, unless it is in a higher one already.
    pub fn raised_to(self, order: Order) -> Self {
        Self {
            order: self.order.max(order),
            ..self
        }
    }

    /// With no frame of its own.
    pub fn bare(self, context: &egui::Context, add: impl FnOnce(&mut Ui)) -> Rect {
        let shown = self.area.order(self.order).show(context, |ui| {
            match self.width {
                Some(width) => ui.set_width(width),
                None => ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend),
            }
            add(ui);
        });
        shown.response.rect
    }

    pub fn padded(
        self,
        context: &egui::Context,
        padding: Margin,
        add: impl FnOnce(&mut Ui),
    ) -> Rect {
        let width = self.width;
        self.bare(context, |ui| {
            let frame = frame(ui).inner_margin(padding);
            frame.show(ui, |ui| {
                if let Some(width) = width {
                    ui.set_width(width - frame.total_margin().sum().x);
                }
                add(ui);
            });
        })
    }

    /// Tightly around buttons.
    pub fn bar(self, context: &egui::Context, add: impl FnOnce(&mut Ui)) -> Rect {
        self.padded(context, bar_padding(context), |ui| {
            ui.spacing_mut().item_spacing = vec2(2.0, 2.0);
            ui.spacing_mut().interact_size.y = super::icon_button::side(ui);
            add(ui);
        })
    }

    /// What does not fit in `height` scrolls.
    pub fn panel(self, context: &egui::Context, height: f32, add: impl FnOnce(&mut Ui)) -> Rect {
        let padding = panel_padding(context);
        self.padded(context, padding, |ui| {
            scrolled(ui, height - padding.sum().y - 2.0 * STROKE, add);
        })
    }
}

/// The part of the window that has not been dealt out. Each card is cut from one of its sides.
#[derive(Clone, Copy)]
pub struct Space {
    pub rect: Rect,
    pub gap: f32,
}

impl Space {
    pub fn of_window(context: &egui::Context) -> Self {
        let gap = if form::is_small(context) { GAP } else { MARGIN };
        Self {
            rect: context.content_rect().shrink(gap),
            gap,
        }
    }

    pub fn width(self) -> f32 {
        self.rect.width()
    }

    pub fn height(self) -> f32 {
        self.rect.height()
    }

    /// Shows a card across the top, and takes its room.
    pub fn at_top(&mut self, name: &'static str, show: impl FnOnce(Card) -> Rect) {
        let shown = show(Card::new(name, Align2::LEFT_TOP, self.rect.min).width(self.width()));
        self.take_top(shown.height());
    }

    /// Shows a card across the foot, and takes its room.
    pub fn at_foot(&mut self, name: &'static str, show: impl FnOnce(Card) -> Rect) {
        let shown =
            show(Card::new(name, Align2::LEFT_BOTTOM, self.rect.left_bottom()).width(self.width()));
        self.take_foot(shown.height());
    }

    pub fn take_top(&mut self, height: f32) -> Self {
        let rect = self.rect.with_max_y(self.rect.top() + height);
        self.rect.min.y = rect.bottom() + self.gap;
        Self { rect, ..*self }
    }

    pub fn take_foot(&mut self, height: f32) -> Self {
        let rect = self.rect.with_min_y(self.rect.bottom() - height);
        self.rect.max.y = rect.top() - self.gap;
        Self { rect, ..*self }
    }

    pub fn take_left(&mut self, width: f32) -> Self {
        let rect = self.rect.with_max_x(self.rect.left() + width);
        self.rect.min.x = rect.right() + self.gap;
        Self { rect, ..*self }
    }

    pub fn take_right(&mut self, width: f32) -> Self {
        let rect = self.rect.with_min_x(self.rect.right() - width);
        self.rect.max.x = rect.left() - self.gap;
        Self { rect, ..*self }
    }
}
