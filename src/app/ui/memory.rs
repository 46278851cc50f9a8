//! What only one panel cares about, such as half-typed text, is kept by egui between frames.

use bevy_egui::egui;

/// Lends out the value that is kept under this name.
pub fn remembering<T: Clone + Default + Send + Sync + 'static, R>(
    context: &egui::Context,
    name: impl std::hash::Hash + std::fmt::Debug,
    with: impl FnOnce(&mut T) -> R,
) -> R {
    let id = egui::Id::new(name);
    let mut memory = context
        .data_mut(|data| data.remove_temp(id))
        .unwrap_or_default();
    let result = with(&mut memory);
    context.data_mut(|data| data.insert_temp(id, memory));
    result
}
