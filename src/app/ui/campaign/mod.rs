//! The overlay of a level: its briefing, the campaign's lobby, and the card at its end.

mod briefing;
mod currents;
mod goals;
mod journey;
mod lanterns;
mod lessons;
mod levels;
mod on_board;
mod pieces;
mod result;
mod sparks;
mod towns;
mod trail;

use super::{
    icons,
    panels::{Folding, Panels, SideCard},
};
use crate::{
    app::{mode::Mode, modes::game::Table},
    game::Attempt,
};

/// What is drawn on a level searches or steps no more of its board than this in a frame.
const MOST_CELLS_A_FRAME: i128 = 128 * 128;

pub fn panels() -> Panels {
    Panels {
        side: Some(SideCard::new(
            briefing::summary,
            "Briefing",
            briefing::details,
            Folding::WhereRoomIsShort,
        )),
        lobby: Some(levels::LOBBY),
        lessons: &lessons::LESSONS,
        least_span: |overlay| overlay.get::<Table<Attempt>>().rules().deadline,
        prompt: briefing::prompt,
        card: result::card,
        on_board: on_board::show,
        ..Panels::plain(Mode::CAMPAIGN, icons::FLAG)
    }
}
