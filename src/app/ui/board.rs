//! The pointer on the board. It is a widget like any other, so nothing meant for the overlay reaches it.

use bevy_egui::egui::{self, Event, MouseWheelUnit, PointerButton, Pos2, Sense, Ui, vec2};

use super::{Play, modes::Tab, theme, view::Framing};

const ZOOM_A_NOTCH: f64 = 1.25;
/// How far a touchpad scrolls for one notch of a wheel.
const POINTS_A_NOTCH: f32 = 40.0;

impl Play<'_> {
    pub(super) fn board(&mut self, ui: &mut Ui, takes_clicks: bool) {
        let (rect, context) = (ui.available_rect_before_wrap(), ui.ctx().clone());
        self.place_view(rect, context.pixels_per_point());
        let response = ui.interact(rect, "board".into(), Sense::CLICK | Sense::DRAG);
        let is_on_board = |position: Pos2| {
            rect.contains(position)
                && context
                    .layer_id_at(position)
                    .is_none_or(|layer| layer == ui.layer_id())
        };
        let is_ours = response.hovered()
            || response.is_pointer_button_down_on()
            || response.clicked()
            || response.drag_stopped();
        let hover = context
            .pointer_latest_pos()
            .filter(|&position| is_ours && is_on_board(position));

        // Every event counts, not just the frame's last: a quick click or a fast curve may lie within one frame.
        for event in context.input(|input| input.events.clone()) {
            match event {
                Event::PointerButton {
                    pos,
                    button: PointerButton::Primary,
                    pressed,
                    modifiers,
                } => {
                    if !pressed {
                        self.release();
                    } else if takes_clicks
                        && is_on_board(pos)
                        && (is_ours || context.dragged_id().is_none())
                    {
                        self.view.click = Some((self.view.spot_at(pos), self.now));
                        self.session.end_gesture();
                        self.press(pos, modifiers.shift);
                    }
                }
                Event::PointerMoved(position) => {
                    self.modes.aimed = None;
                    self.drag(self.view.spot_at(position).cell());
                }
                Event::MouseWheel {
                    unit,
                    delta,
                    modifiers,
                    ..
                } if hover.is_some() => {
                    let notches = if unit == MouseWheelUnit::Point {
                        delta / POINTS_A_NOTCH
                    } else {
                        delta
                    };
                    // Some systems turn the wheel sideways while Shift is down.
                    if modifiers.shift {
                        self.resize_tool(notches.x + notches.y)
                    } else {
                        self.zoom(ZOOM_A_NOTCH.powf(notches.y.into()), hover)
                    }
                }
                Event::Zoom(factor) => self.zoom(factor.into(), hover),
                Event::WindowFocused(false) => self.release(),
                _ => {}
            }
        }
        if response.dragged_by(PointerButton::Secondary)
            || response.dragged_by(PointerButton::Middle)
        {
            let by = self.view.in_pixels(response.drag_delta());
            self.view.camera.pan(by);
            self.view.framing = Framing::Free;
            context.set_cursor_icon(egui::CursorIcon::Grabbing);
        }

        self.view.pointer = hover.map(|position| self.view.spot_at(position));
        self.view.aim = self
            .modes
            .aimed
            .or(self.view.pointer.map(|spot| spot.cell()))
            .and_then(|cell| self.aim(cell));
        let painter = ui.painter_at(rect);
        if !self.modes.is_game() {
            self.preview_tool(&painter);
        }
        if let Some(banner) = self.banner() {
            theme::pill(
                &painter,
                rect.center_top() + vec2(0.0, 30.0),
                &banner,
                self.colours(),
                self.colours().accent,
            );
        }
    }

    fn banner(&self) -> Option<String> {
        let (now, target) = (self.session.world().generation(), self.session.cursor());
        if self.session.is_seeking() {
            Some(format!(
                "Replaying to generation {target}: {} to go",
                target.abs_diff(now)
            ))
        } else {
            let is_covered = self.studio.is_open || self.gallery.is_open;
            (self.view.click.is_none()
                && !self.is_hidden
                && !is_covered
                && self.modes.tab == Tab::Sandbox)
                .then(|| self.tools.hint().to_owned())
        }
    }

    fn zoom(&mut self, factor: f64, pointer: Option<Pos2>) {
        let (Some(pointer), view) = (pointer, &mut self.view) else {
            return;
        };
        view.camera.zoom(
            factor,
            view.in_pixels(pointer - view.rect.min),
            view.viewport,
        );
        view.framing = Framing::Free;
    }
}
