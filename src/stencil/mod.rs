//! From a picture, or from words, to a shape of cells.

mod bitmap;
mod decode;
#[cfg(test)]
mod tests;
mod trace;

pub use bitmap::Bitmap;
pub use decode::{is_picture, read_picture};
pub use trace::{Stencil, Tracing};
