//! Tides' rules, in the player's words.

use crate::app::ui::{icons, panels::Lesson};

pub const LESSONS: [Lesson; 9] = [
    Lesson {
        glyph: icons::FLAG,
        text: "You are blue. Hold out for twelve nights. You lose if blue falls under a fifth of the board.",
    },
    Lesson {
        glyph: icons::CURSOR_CLICK,
        text: "Click deep in red to plant blue. Each strike takes a charge, and charges come back.",
    },
    Lesson {
        glyph: icons::WAVES,
        text: "At dusk a wave turns the marked shore red. The more land you hold by then, the sooner it stops, and the more points you harvest.",
    },
    Lesson {
        glyph: icons::CROSSHAIR,
        text: "By night red spreads, and raids come. Click a ring before it fills to break it, and get part of the charge back.",
    },
    Lesson {
        glyph: icons::LIGHTNING,
        text: "Break five rings in a row, and blue surges forward, even by night.",
    },
    Lesson {
        glyph: icons::SUN_HORIZON,
        text: "At dawn, take a boon. It lasts for the rest of the game.",
    },
    Lesson {
        glyph: icons::CASTLE_TURRET,
        text: "Every second day, build a fort to hold land, a well for quicker charges, or a market for points.",
    },
    Lesson {
        glyph: icons::CAMPFIRE,
        text: "Each red camp sends one more raid that night, unless you strike it by day.",
    },
    Lesson {
        glyph: icons::COINS,
        text: "Each second adds blue’s percentage to your score. Rings and camps add more, and a streak of broken rings multiplies theirs.",
    },
];
