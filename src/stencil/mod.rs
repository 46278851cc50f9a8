//! From a picture, or from words, to a shape of cells.

mod bitmap;
mod decode;
mod logo;
#[cfg(test)]
mod tests;
mod trace;

pub use bitmap::Bitmap;
pub use decode::{is_picture, read_picture};
pub use logo::Logo;
pub use trace::{Stencil, Tracing};
