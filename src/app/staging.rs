//! What the mode in charge adds to the picture and the sound of its run, in the window and in clips.

use bevy::prelude::*;

use crate::game::saves::Staging;

/// It is emptied whenever another run takes the board, and a game fills it.
#[derive(Resource, Default, Deref, DerefMut)]
pub struct RunStaging(pub Staging);
