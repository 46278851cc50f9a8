//! The page's loudspeaker. A browser lets it play from the first click, tap or key on.

use wasm_bindgen::prelude::Closure;

use super::{Connection, page};

/// It plays for as long as the page is open.
pub struct Speaker {
    is_there: bool,
}

impl Speaker {
    /// `source` is called between frames, a little ahead of what is heard.
    pub fn open(rate: u32, mut source: impl FnMut(&mut [[f32; 2]]) + 'static) -> Self {
        let fill = Closure::new(move |count: usize| {
            let mut samples = vec![[0.0; 2]; count];
            source(&mut samples);
            samples.into_flattened()
        });
        let is_there = page::open_speaker(rate, &fill);
        fill.forget();
        Self { is_there }
    }

    pub fn connection(&mut self) -> Connection {
        if !self.is_there {
            Connection::Missing
        } else if page::is_speaker_playing() {
            Connection::Playing
        } else {
            Connection::Opening
        }
    }
}
