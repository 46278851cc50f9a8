//! The campaign's rules, in the player's words.

use crate::app::ui::{icons, panels::Lesson};

pub const LESSONS: [Lesson; 8] = [
    Lesson {
        glyph: icons::FLAG,
        text: "Meet every goal before the time runs out. Each goal is a frame on the board.",
    },
    Lesson {
        glyph: icons::CURSOR_CLICK,
        text: "Click to strike, or drag to lay a line. A ghost shows what would happen next.",
    },
    Lesson {
        glyph: icons::PAUSE,
        text: "You can pause, and make a move at any moment. Some levels need that.",
    },
    Lesson {
        glyph: icons::FLAME,
        text: "Sparks run along a fuse and set off powder. Two that meet put each other out.",
    },
    Lesson {
        glyph: icons::ARROWS_LEFT_RIGHT,
        text: "A turncoat door changes the side of every spark that passes.",
    },
    Lesson {
        glyph: icons::DROP,
        text: "A spring sends out sparks without end, and so does a town that has been taken. A river flows the way that it was drawn, and keeps flowing once it is lit.",
    },
    Lesson {
        glyph: icons::ARROW_U_UP_LEFT,
        text: "Take back a move, or rewind, as often as you like. It costs no star.",
    },
    Lesson {
        glyph: icons::SPARKLE,
        text: "A win earns a star, and each of the two challenges earns another.",
    },
];
