//! What the player points with, and how instructions are worded for it.

use bevy::prelude::Resource;

#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Pointing {
    /// There are keys too.
    #[default]
    Mouse,
    #[cfg_attr(
        not(browser),
        allow(dead_code, reason = "only a page knows of a touch screen")
    )]
    Finger,
}

impl Pointing {
    /// An instruction of our own, which was written for a mouse. A finger is not told what Shift does.
    pub fn word(self, instruction: &str) -> String {
        match self {
            Self::Mouse => instruction.to_owned(),
            Self::Finger => {
                let sentences = instruction.split_inclusive(". ");
                let kept: String = sentences
                    .filter(|sentence| !sentence.contains("Shift"))
                    .collect();
                kept.trim_end()
                    .replace("Click on ", "Tap ")
                    .replace("Click", "Tap")
                    .replace("click", "tap")
                    .replace("turn the wheel over", "pinch")
            }
        }
    }
}
