//! The overlay on top of a headless game, driven by clicks and keys.

use std::path::Path;

use bevy_egui::egui::{Event, Key, Modifiers, PointerButton, Pos2, Ui, Vec2, vec2};
use egui_kittest::{Harness, kittest::Queryable};

use super::driver::Driver;
use crate::{
    app::ui::{self, projection::Projection},
    paint::Spot,
    sim::{Point, World},
};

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
