//! The duel's rules, in the player's words.

use crate::app::ui::{icons, panels::Lesson};

/// So many of the first lessons are enough to begin with.
pub const BASICS: usize = 4;

pub const LESSONS: [Lesson; 8] = [
    Lesson {
        glyph: icons::PLANT,
        text: "Both sides spread by themselves. A move helps yours to get there first.",
    },
    Lesson {
        glyph: icons::COINS,
        text: "After every turn, each building pays its coin to the side that holds most of its square. A bar shows who is taking it.",
    },
    Lesson {
        glyph: icons::FLAG,
        text: "The most points after eight turns win the game. Win two games.",
    },
    Lesson {
        glyph: icons::SWORD,
        text: "One side opens with one move. From then on, each side makes two moves in a row.",
    },
    Lesson {
        glyph: icons::DOTS_NINE,
        text: "While you aim, dots show the land that the move would win, as your side spreads from it.",
    },
    Lesson {
        glyph: icons::MEGAPHONE,
        text: "A rally, a spring or ice stays on the board and goes on working, until a blast hits it. No side can open with its blast.",
    },
    Lesson {
        glyph: icons::SNOWFLAKE,
        text: "Freeze a place that you hold, and it pays you whatever grows round it.",
    },
    Lesson {
        glyph: icons::SWAP,
        text: "Cells break a tie. The next game has another hand, and the coins change places.",
    },
];
