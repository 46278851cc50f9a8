//! A card that comes up on request, and takes its room from the board. A swipe or a tap outside closes it.

use bevy_egui::egui::{self, Align, Layout, Order, Pos2, Rect, Sense, Ui, Vec2, vec2};

use super::{
    card::{self, Card},
    form::{self, Form, SIDE_WIDTH},
    icon_button::{self, IconButton},
    icons, memory,
    overlay::Overlay,
    panels::Show,
};
use crate::app::command::{Pane, PaneCommand};

/// A drag of so many points is a swipe.
const SWIPE: f32 = 56.0;
const GRIP: Vec2 = vec2(36.0, 4.0);

pub enum Heading {
    Title(&'static str),
    /// Controls that stay while the rest scrolls.
    Controls(Show),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Length {
    /// It is as long as what it holds.
    Fitted,
    /// What it holds changes, and on an upright screen its heading must not move under the finger.
    Steady,
}

pub struct Sheet {
    pub pane: Pane,
    pub heading: Heading,
    pub body: Show,
    /// Its width in a wide window.
    pub width: f32,
    pub length: Length,
}

impl Sheet {
    pub fn new(pane: Pane, title: &'static str, body: Show) -> Self {
        Self {
            pane,
            heading: Heading::Title(title),
            body,
            width: SIDE_WIDTH,
            length: Length::Fitted,
        }
    }

    /// With a mouse and room to spare, the tools' sheets and the help stay open while the player works.
    pub fn stays_open(pane: Pane, context: &egui::Context) -> bool {
        (Pane::OF_TOOLS.contains(&pane) || matches!(pane, Pane::Help | Pane::Keys))
            && !form::has_large_targets(context)
    }

    /// It is no taller than `height`.
    pub fn show(
        &self,
        context: &egui::Context,
        overlay: &Overlay,
        card: Card,
        height: f32,
    ) -> Rect {
        let is_upright = Form::of(context) == Form::Upright;
        let padding = card::panel_padding(context);
        let mut handle = Rect::NOTHING;
        let rect = card
            .raised_to(Order::Middle)
            .padded(context, padding, |ui| {
                let top = ui.cursor().top();
                if is_upright {
                    grip(ui);
                }
                self.heading(ui, overlay);
                handle = ui.min_rect().expand2(padding.sum() / 2.0);
                let rest = height - padding.sum().y - 2.0 - (ui.cursor().top() - top);
                let body = ui.push_id(self.pane, |ui| {
                    if is_upright && self.length == Length::Steady {
                        ui.set_min_height(rest);
                    }
                    card::scrolled(ui, rest, |ui| (self.body)(ui, overlay))
                });
                // A list that has been scrolled goes back to its top first.
                if form::has_finger(context) && body.inner.state.offset.y < 1.0 {
                    handle = handle.union(body.inner.inner_rect);
                }
            });
        let is_swiped = swipe_from(context, self.pane, handle).is_some_and(|swipe| {
            is_down(swipe) || !is_upright && swipe.from.y < rect.top() + SWIPE && swipe.by.x > SWIPE
        });
        if !Self::stays_open(self.pane, context) && is_pressed_outside(context) || is_swiped {
            overlay.send(PaneCommand::Close(self.pane));
        }
        rect
    }

    fn heading(&self, ui: &mut Ui, overlay: &Overlay) {
        let size = vec2(ui.available_width(), icon_button::side(ui));
        ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
            close_button(ui, overlay, self.pane);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                match self.heading {
                    Heading::Title(title) => drop(ui.heading(title)),
                    Heading::Controls(show) => show(ui, overlay),
                }
            });
        });
    }
}

pub fn close_button(ui: &mut Ui, overlay: &Overlay, pane: Pane) {
    let command = PaneCommand::Close(pane);
    overlay.control(ui, IconButton::new(icons::X, command.help().label), command);
}

/// The mark that says that a sheet can be swiped down.
fn grip(ui: &mut Ui) {
    let (_, line) = ui.allocate_space(vec2(ui.available_width(), 0.0));
    let ink = ui.visuals().weak_text_color().gamma_multiply(0.5);
    ui.painter().rect_filled(
        Rect::from_center_size(line.center() + vec2(0.0, 1.0), GRIP),
        2.0,
        ink,
    );
}

/// Whether a list of choices is open, or a finger is typing. A value that is half typed counts once its field is left.
fn is_occupied(context: &egui::Context) -> bool {
    egui::Popup::is_any_open(context) || form::has_finger(context) && context.text_edit_focused()
}

/// An unseen veil over the rest of the window takes the press, so that it does nothing else.
fn is_pressed_outside(context: &egui::Context) -> bool {
    let window = context.content_rect();
    let veil = egui::Area::new("veil".into())
        .order(Order::Background)
        .fixed_pos(window.min)
        .fade_in(false);
    let response = veil
        .show(context, |ui| {
            ui.allocate_response(window.size(), Sense::CLICK | Sense::DRAG)
        })
        .inner;
    context.move_to_top(response.layer_id);
    // The press that closes a list of choices, or lowers the keyboard, leaves the sheet open.
    let was_occupied = memory::remembering(context, "veil", |was_occupied: &mut bool| {
        let before = *was_occupied;
        if !context.input(|input| input.pointer.any_down()) {
            *was_occupied = is_occupied(context);
        }
        before
    });
    (response.clicked() || response.drag_stopped()) && !was_occupied
}

#[derive(Clone, Copy)]
pub struct Swipe {
    from: Pos2,
    by: Vec2,
}

pub fn is_down(Swipe { by, .. }: Swipe) -> bool {
    by.y > SWIPE && by.y > 2.0 * by.x.abs()
}

/// The drag that has just ended, if it began in `handle` as that was then.
pub fn swipe_from(context: &egui::Context, pane: Pane, handle: Rect) -> Option<Swipe> {
    let events = context.input(|input| input.events.clone());
    let is_occupied = is_occupied(context);
    memory::remembering(context, ("swipe", pane), |origin: &mut Option<Pos2>| {
        let mut swipe = None;
        for event in events {
            match event {
                egui::Event::PointerButton {
                    pos, pressed: true, ..
                } => {
                    *origin = (handle.contains(pos) && !is_occupied).then_some(pos);
                }
                egui::Event::PointerButton { pos, .. } => {
                    swipe = origin.take().map(|from| Swipe {
                        from,
                        by: pos - from,
                    });
                }
                _ => {}
            }
        }
        swipe
    })
}
