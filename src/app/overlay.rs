//! Runs the egui overlay once a frame.

use bevy::prelude::*;
use bevy_egui::{EguiContexts, EguiInput, EguiPlugin, EguiPreUpdateSet, EguiPrimaryContextPass, egui};

use super::{Grid, Overlay, ui::Play};

pub fn plugin(app: &mut App) {
    let tidy = drop_repeated_modifiers.after(EguiPreUpdateSet::ProcessInput).before(EguiPreUpdateSet::BeginPass);
    app.add_plugins(EguiPlugin::default()).add_systems(PreUpdate, tidy).add_systems(EguiPrimaryContextPass, show);
}

/// bevy_egui reports the modifier keys in every frame, and egui asks for another frame after any event.
/// Together they would never let the window rest.
fn drop_repeated_modifiers(mut input: Single<&mut EguiInput>, mut known: Local<egui::Modifiers>) {
    input.events.retain(|event| match *event {
        egui::Event::ModifiersChanged(modifiers) => std::mem::replace(&mut *known, modifiers) != modifiers,
        _ => true,
    });
}

fn show(mut contexts: EguiContexts, mut grid: ResMut<Grid>, mut overlay: ResMut<Overlay>) {
    // There is no context in the frame after the window has closed.
    let Ok(context) = contexts.ctx_mut() else { return };
    let builder = egui::UiBuilder::new().layer_id(egui::LayerId::background()).max_rect(context.viewport_rect());
    Play { session: &mut grid, state: &mut overlay }.show(&mut egui::Ui::new(
        context.clone(),
        "window".into(),
        builder,
    ));
}
