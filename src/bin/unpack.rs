//! The site's first, small program. It unpacks the game from xz, which is a third smaller than any packing that every
//! browser knows.

use wasm_bindgen::prelude::*;
use xz4rust::{XzDecoder, XzError};

/// No less than the dictionary that `scripts/build-web` packs with.
const DICTIONARY_BYTES: usize = 32 << 20;

/// Takes an xz file a piece at a time.
#[wasm_bindgen]
pub struct Unpacker {
    decoder: Box<XzDecoder<'static>>,
    /// What has come, and is too little for the decoder to go on with.
    waiting: Vec<u8>,
    has_ended: bool,
}

#[wasm_bindgen]
impl Unpacker {
    /// Begins a file.
    #[wasm_bindgen(constructor)]
    pub fn begin() -> Self {
        Self {
            decoder: XzDecoder::in_heap_with_alloc_dict_size(
                xz4rust::DICT_SIZE_MIN,
                DICTIONARY_BYTES,
            ),
            waiting: Vec::new(),
            has_ended: false,
        }
    }

    /// Gives all that the next piece unpacks to.
    pub fn push(&mut self, packed: &[u8]) -> Result<Vec<u8>, JsError> {
        self.waiting.extend(packed);
        let mut rest = &self.waiting[..];
        let mut unpacked = Vec::new();
        let mut buffer = vec![0; 1 << 16];
        while !self.has_ended && !rest.is_empty() {
            let step = match self.decoder.decode(rest, &mut buffer) {
                Ok(step) if step.made_progress() => step,
                Ok(_) | Err(XzError::NeedsLargerInputBuffer) => break,
                Err(_) => return Err(JsError::new("the download is damaged")),
            };
            rest = &rest[step.input_consumed()..];
            unpacked.extend(&buffer[..step.output_produced()]);
            self.has_ended = step.is_end_of_stream();
        }
        self.waiting = rest.to_vec();
        Ok(unpacked)
    }

    /// Fails unless the whole file has come.
    pub fn finish(self) -> Result<(), JsError> {
        self.has_ended
            .then_some(())
            .ok_or_else(|| JsError::new("the download was cut short"))
    }
}

fn main() {}
