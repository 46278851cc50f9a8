//! The card that covers the window at dawn: how the night went, three boons to choose from, and what the next night brings.

use bevy_egui::egui::{RichText, Ui};

use super::{boons, cards, game, nights, offers, progress};
use crate::{
    app::{
        command::TidesCommand,
        ui::{
            art::Picture,
            form::Form,
            overlay::Overlay,
            results::{GameCard, sentence},
            theme::colour,
            widgets,
        },
    },
    game::tides::Status,
    paint::Art,
    words::grouped,
};

pub fn card(overlay: &Overlay) -> Option<GameCard> {
    let (tides, colours) = (game(overlay), overlay.colours());
    let night = tides.period().number - 1;
    let (headline, art) = match tides.last_night() {
        _ if !matches!(tides.status(), Status::Choosing(_)) => return None,
        _ if tides.has_just_won() => {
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
    let day = tides.period().number;
    let invitation = if tides.has_just_won() {
        let claim = widgets::main_button(ui, "Claim the victory");
        overlay.control(ui, claim, TidesCommand::Retire);
        "Or take a boon, and see how long you can go on"
    } else if tides.is_won() {
        overlay.button(ui, TidesCommand::Retire);
        "Or take a boon, and go on"
    } else if tides.is_building_day() {
        "Take one boon for good. Then choose what to build"
    } else {
        "Take one boon, for the rest of the game"
    };
    sentence(ui, RichText::new(invitation).strong());
    offers::show(ui, overlay, offer);
    if (tides.rules().camps.as_ref()).is_some_and(|camps| camps.first_day == day) {
        sentence(
            ui,
            "Today red pitches camps. Strike one, and its raid never comes.",
        );
    }
    if let Some(raid) = tides.new_raid_tonight() {
        let words = if tides.last_night() == Some(day) {
            "Tonight: a great raid, and a flood over nearly all the land. Save charges, and strike behind the wave.".to_owned()
        } else {
            format!("Tonight: {raid}. {}", raid.line())
        };
        let colours = overlay.colours();
        sentence(
            ui,
            RichText::new(words).color(colour(colours.red.towards(colours.ink, 0.4))),
        );
    }
    let is_usual_night = tides.last_night() != Some(day) && !tides.has_just_won();
    if tides.has_dyke() && is_usual_night && Form::of(ui.ctx()) != Form::Sideways {
        let reach = tides.flood_percent();
        let words = format!("The flood will come up to {reach}% of the way across.");
        sentence(ui, RichText::new(words).weak());
    }
    boons::held(ui, overlay);
}
