//! Runs the egui overlay once a frame.

use bevy::prelude::*;
use bevy_egui::{EguiContexts, EguiPlugin, EguiPrimaryContextPass, egui};

use super::{Grid, Overlay, ui::Play};

pub fn plugin(app: &mut App) {
    app.add_plugins(EguiPlugin::default())
        .add_systems(EguiPrimaryContextPass, show);
}

fn show(mut contexts: EguiContexts, mut grid: ResMut<Grid>, mut overlay: ResMut<Overlay>) {
    // There is no context in the frame after the window has closed.
    let Ok(context) = contexts.ctx_mut() else {
        return;
    };
    let builder = egui::UiBuilder::new()
        .layer_id(egui::LayerId::background())
        .max_rect(context.viewport_rect());
    Play {
        session: &mut grid,
        state: &mut overlay,
    }
    .show(&mut egui::Ui::new(
        context.clone(),
        "window".into(),
        builder,
    ));
}
