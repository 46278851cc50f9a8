//! Whether the next frame may differ from this one with no input. If not, the window rests.

use bevy::prelude::*;

#[derive(Resource, Default)]
pub struct Activity {
    is_busy: bool,
}

impl Activity {
    /// Any system can ask for one more frame.
    pub fn keep_awake(&mut self) {
        self.is_busy = true;
    }

    pub fn is_busy(&self) -> bool {
        self.is_busy
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Activity>()
        .add_systems(First, |mut activity: ResMut<Activity>| {
            activity.is_busy = false
        });
}
