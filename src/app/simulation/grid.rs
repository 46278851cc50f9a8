//! The grid resource.

use bevy::prelude::*;

use crate::history::Session;

/// The cells on the board, with their history.
#[derive(Resource, Deref, DerefMut)]
pub struct Grid(pub Session);
