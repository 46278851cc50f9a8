//! The card that covers the window at dawn: how the night went, three boons to choose from, and what the next night brings.

use bevy_egui::egui::{RichText, Ui};

use super::{boons, cards, game, nights, offers, progress};
use crate::{
    app::ui::{
        art::Picture,
        form::Form,
        overlay::Overlay,
        results::{GameCard, sentence},
        theme::colour,
    },
    game::tides::{Status, Tides},
    paint::Art,
    words::grouped,
};

fn has_just_won(tides: &Tides) -> bool {
    tides.last_night() == Some(tides.period().number - 1)
}

pub fn card(overlay: &Overlay) -> Option<GameCard> {
    let (tides, colours) = (game(overlay), overlay.colours());
    let night = tides.period().number - 1;
    let (headline, art) = match tides.last_night() {
        _ if !matches!(tides.status(), Status::Choosing(_)) => return None,
        _ if has_just_won(tides) => {
            let points = grouped(tides.score());
            (format!("You won, with {points} points"), Art::Trophy)
        }
        Some(last) if night < last => (format!("Night {night} of {last} is held"), Art::Sun),
        _ => (format!("Night {night} is held"), Art::Sun),
    };
    Some(GameCard::new(headline, colours.accent, show).with(Picture::of(art, colours.blue)))
}

fn show(ui: &mut Ui, overlay: &Overlay) {
    let tides = game(overlay);
    let Status::Choosing(offer) = tides.status() else {
        return;
    };
    if Form::of(ui.ctx()) != Form::Sideways {
        nights::show(ui, overlay, tides);
    }
    if tides.has_dyke() && Form::of(ui.ctx()) != Form::Sideways {
        sentence(ui, RichText::new(cards::toll(tides)).weak());
    }
    progress::milestones(ui, overlay, tides);
    let invitation = if has_just_won(tides) {
        progress::next_map(ui, overlay, tides);
        "Or take a boon, and see how long you can go on"
    } else {
        "Take one boon, for the rest of the game"
    };
    sentence(ui, RichText::new(invitation).strong());
    offers::show(ui, overlay, offer);
    if let Some(raid) = tides.new_raid_tonight() {
        let words = format!("Tonight: {raid}. {}", raid.line());
        let colours = overlay.colours();
        sentence(
            ui,
            RichText::new(words).color(colour(colours.red.towards(colours.ink, 0.4))),
        );
    }
    boons::held(ui, overlay);
}
