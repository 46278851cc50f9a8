//! The overlay on top of a headless game, driven by clicks and keys.

use std::path::Path;

use bevy_egui::egui::{
    Event, Key, Modifiers, PointerButton, Pos2, Rect, TouchDeviceId, TouchId, TouchPhase, Ui, Vec2,
    vec2,
};
use egui_kittest::{Harness, kittest::Queryable};

use super::driver::Driver;
use crate::{
    app::{
        board::View,
        command::Command,
        pointing::Pointing,
        preferences::Preferences,
        ui::{self, projection::Projection},
    },
    paint::{Spot, Theme},
    sim::{Point, World},
};

const MOST_FRAMES_TO_GLIDE: u32 = 60;

pub struct OverlayDriver {
    pub harness: Harness<'static, Driver>,
}

impl OverlayDriver {
    pub fn with(text: &str, home: Option<&Path>) -> Self {
        Self::sized(vec2(1280.0, 1000.0), text, home)
    }

    pub fn sized(size: Vec2, text: &str, home: Option<&Path>) -> Self {
        let frame = |ui: &mut Ui, driver: &mut Driver| {
            ui::show(ui, driver.app.world_mut());
            driver.app.update();
        };
        let builder = Harness::builder().with_size(size).with_step_dt(0.02);
        let mut overlay = Self {
            harness: builder.build_ui_state(frame, Driver::with(text, home)),
        };
        overlay.settle();
        overlay
    }

    /// On a touch screen, with a camera that is in its place at once.
    pub fn by_finger(size: Vec2, text: &str, home: Option<&Path>) -> Self {
        let mut overlay = Self::sized(size, text, home);
        overlay.driver().app.insert_resource(Pointing::Finger);
        overlay.hold_still();
        overlay
    }

    /// Nothing glides or fades, and the board is quick to paint.
    pub fn hold_still(&mut self) {
        let look = &mut self
            .driver()
            .app
            .world_mut()
            .resource_mut::<Preferences>()
            .into_inner()
            .look;
        look.reduced_motion = true;
        look.theme = Theme::Flat;
        self.settle();
    }

    pub fn driver(&mut self) -> &mut Driver {
        self.harness.state_mut()
    }

    pub fn world(&self) -> &World {
        self.harness.state().world()
    }

    pub fn settle(&mut self) {
        self.harness.run_steps(3);
        self.driver().settle();
        self.harness.step();
        for _ in 0..MOST_FRAMES_TO_GLIDE {
            if !self.harness.state().get::<View>().is_gliding() {
                return;
            }
            self.harness.step();
        }
        panic!("the board never comes to rest");
    }

    pub fn run(&mut self, generations: u64) {
        self.driver().run(generations);
        self.settle();
    }

    pub fn click(&mut self, label: &str) {
        self.harness.get_by_label(label).click();
        self.harness.run_steps(15);
        self.settle();
    }

    pub fn key(&mut self, modifiers: Modifiers, key: Key) {
        self.harness.key_press_modifiers(modifiers, key);
        self.settle();
    }

    pub fn type_text(&mut self, text: &str) {
        self.harness.event(Event::Text(text.to_owned()));
        self.settle();
    }

    pub fn position(&self, (x, y): (i64, i64)) -> Pos2 {
        Projection::of(self.harness.state().get()).position_of(Spot::middle_of(Point::new(x, y)))
    }

    pub fn drag_between(&mut self, modifiers: Modifiers, positions: &[Pos2]) {
        let button = |pos, pressed| Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers,
        };
        self.harness.hover_at(positions[0]);
        self.harness.event(button(positions[0], true));
        for &position in positions {
            self.harness.hover_at(position);
        }
        self.harness
            .event(button(positions[positions.len() - 1], false));
        self.settle();
    }

    /// With one cell, a click.
    pub fn drag(&mut self, cells: &[(i64, i64)]) {
        let positions: Vec<_> = cells.iter().map(|&cell| self.position(cell)).collect();
        self.drag_between(Modifiers::NONE, &positions);
    }

    pub fn send(&mut self, command: impl Into<Command>) {
        self.driver().send(command);
        self.settle();
    }

    /// Where a finite world is on the screen.
    pub fn board(&self) -> Rect {
        Projection::of(self.harness.state().get()).rect_of(self.world().settings().area().unwrap())
    }

    /// As the engine reports it: the first finger is also the pointer.
    pub fn touch(&mut self, finger: u64, phase: TouchPhase, pos: Pos2) {
        let events = &mut self.harness.input_mut().events;
        events.push(Event::Touch {
            device_id: TouchDeviceId(0),
            id: TouchId(finger),
            phase,
            pos,
            force: None,
        });
        if finger == 0 {
            events.push(Event::PointerMoved(pos));
            events.extend((phase != TouchPhase::Move).then_some(Event::PointerButton {
                pos,
                button: PointerButton::Primary,
                pressed: phase == TouchPhase::Start,
                modifiers: Modifiers::NONE,
            }));
            events.extend((phase == TouchPhase::End).then_some(Event::PointerGone));
        }
        self.harness.step();
    }

    /// One finger moves through these places. With one place, it taps.
    pub fn stroke(&mut self, positions: &[Pos2]) {
        self.touch(0, TouchPhase::Start, positions[0]);
        for &position in &positions[1..] {
            self.touch(0, TouchPhase::Move, position);
        }
        self.touch(0, TouchPhase::End, positions[positions.len() - 1]);
        self.settle();
    }

    /// Scrolls to a control, and taps it.
    pub fn tap(&mut self, label: &str) {
        self.harness.get_by_label(label).scroll_to_me();
        self.harness.run_steps(20);
        self.stroke(&[self.harness.get_by_label(label).rect().center()]);
    }

    pub fn centres(&self) -> Vec<(i64, i64)> {
        self.harness.state().centres()
    }

    pub fn says(&self, text: &str) -> bool {
        self.harness
            .query_all_by_label_contains(text)
            .next()
            .is_some()
    }
}
