//! The one way to do long work. A job is an `async` block that rests now and then. It runs on a thread of its own, or
//! a slice at a time on the thread that polls it.

mod control;
mod feed;
mod job;
#[cfg(test)]
mod tests;

pub use control::{Cancelled, Control};
pub use feed::Feed;
pub use job::{Job, block_on};
