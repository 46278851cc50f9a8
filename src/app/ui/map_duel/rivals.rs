//! The computer's three characters, and what they say as a match goes.

use bevy_egui::egui::Ui;

use super::{game, mover, own_side};
use crate::{
    app::{
        modes::map_duel::Mover,
        ui::{art::Picture, duel::side_colour, overlay::Overlay},
    },
    game::{
        Game, Side, Skill, Turn,
        map_duel::{Card, MapDuel},
    },
    paint::Art,
};

pub struct Rival {
    pub name: &'static str,
    pub art: Art,
    pub greeting: &'static str,
    ahead: [&'static str; 4],
    behind: [&'static str; 4],
    level: [&'static str; 4],
    /// In these, `PLACE` stands for the building.
    took_place: [&'static str; 2],
    lost_place: [&'static str; 2],
    after_blast: &'static str,
    after_freeze: &'static str,
    won_game: &'static str,
    lost_game: &'static str,
    next_game: [&'static str; 2],
    won_match: &'static str,
    lost_match: &'static str,
}

const SQUIRE: Rival = Rival {
    name: "Pip",
    art: Art::Squire,
    greeting: "I am Pip, the squire. This is my very first command!",
    ahead: [
        "Am I winning? I think I am winning!",
        "Wait until the captain hears of this.",
        "I meant to do that. Truly.",
        "Is this what a medal feels like?",
    ],
    behind: [
        "Is it bad to have the smaller number?",
        "The book said nothing about this.",
        "Could you spread a little more slowly?",
        "I think I have the map upside down.",
    ],
    level: [
        "Which end of the map is mine?",
        "So far, nobody has shouted at me.",
        "Is it your turn or mine?",
        "A tie is nearly a win, is it not?",
    ],
    took_place: [
        "I have the PLACE! What do I do with a PLACE?",
        "Look, my own flag on the PLACE!",
    ],
    lost_place: [
        "Oh no. I had only just swept the PLACE.",
        "Has anyone seen my PLACE?",
    ],
    after_blast: "That was much louder than I expected.",
    after_freeze: "Ice! Mind you do not slip.",
    won_game: "A whole game! To me!",
    lost_game: "That one was only practice.",
    next_game: [
        "New cards! I hope I like these.",
        "The last game. My knees are knocking.",
    ],
    won_match: "I won? Somebody write that down!",
    lost_match: "Well fought! Please do not tell the captain.",
};

const CAPTAIN: Rival = Rival {
    name: "Brand",
    art: Art::Captain,
    greeting: "Captain Brand. I have held this land for twenty years.",
    ahead: [
        "Every turn pays me. You had better hurry.",
        "You fight for land. I fight for coins.",
        "Discipline, rebel. You should try it.",
        "Hold the line, lads. It is paying.",
    ],
    behind: [
        "Enjoy it while it lasts, rebel.",
        "Hm. Who taught you that?",
        "Close the ranks! Close them, I say!",
        "I have come back from worse.",
    ],
    level: [
        "Show me where you mean to stand.",
        "Your move, rebel. Make it count.",
        "One mistake will settle this.",
        "Neither of us gives an inch. Good.",
    ],
    took_place: [
        "The PLACE is secured. Next.",
        "Post a guard at the PLACE, lads.",
    ],
    lost_place: [
        "The PLACE has fallen? Who had the watch?",
        "Keep the PLACE warm for me, rebel.",
    ],
    after_blast: "You were fond of that ground, I hope.",
    after_freeze: "That one is mine until you blast it.",
    won_game: "One to me. Dress your ranks, and try again.",
    lost_game: "One game is not a war, rebel.",
    next_game: [
        "New ground, new orders. Begin.",
        "One each. This one settles it.",
    ],
    won_match: "A sound drill beats a bold heart. Again?",
    lost_match: "You have earned my sword. The queen will be harder.",
};

const QUEEN: Rival = Rival {
    name: "Morrow",
    art: Art::Queen,
    greeting: "I am Queen Morrow, and I have seen your next two moves.",
    ahead: [
        "Just as I foresaw.",
        "You may kneel whenever you are ready.",
        "Do go on. It is almost a plan.",
        "Shall I have your cell made ready?",
    ],
    behind: [
        "Count again when the last turn is over.",
        "I lent you that. I shall want it back.",
        "How very… unexpected.",
        "Somebody has been advising you.",
    ],
    level: [
        "Take your time. I have a kingdom of it.",
        "Oh, that move. Yes, I know that one.",
        "I let you stand there because it amuses me.",
        "An even game. How novel.",
    ],
    took_place: [
        "The PLACE suits me better, do you not think?",
        "I always meant to have the PLACE.",
    ],
    lost_place: [
        "Take the PLACE. I had grown tired of it.",
        "You will wish that you had left me the PLACE.",
    ],
    after_blast: "There. That corner was untidy.",
    after_freeze: "What I hold, I keep.",
    won_game: "One. Shall I count the rest for you?",
    lost_game: "A gift. There will not be another.",
    next_game: [
        "The coins have moved. Have you noticed?",
        "The last game. How brave of you.",
    ],
    won_match: "A charming little uprising. Do come again.",
    lost_match: "That, I did not foresee.",
};

impl Rival {
    pub fn of(skill: Skill) -> &'static Self {
        match skill {
            Skill::Random | Skill::Easy => &SQUIRE,
            Skill::Normal => &CAPTAIN,
            Skill::Hard => &QUEEN,
        }
    }

    /// On the richest place that has gone from one side to the other in the last turn.
    fn remark_on_place(&self, game: &MapDuel, side: Side) -> Option<String> {
        let bout = &game.bout;
        let hands = bout.paid_before.iter().zip(&bout.paid);
        let (place, (_, &holder)) = (bout.places.iter().zip(hands))
            .filter(|(_, (before, now))| before.is_some() && now.is_some() && before != now)
            .max_by_key(|(place, _)| place.worth)
            .filter(|_| bout.scorings_left() > 0)?;
        let lines = if holder == Some(side) {
            &self.took_place
        } else {
            &self.lost_place
        };
        let line = lines[(bout.takings.len() + game.outcomes.len()) % lines.len()];
        Some(line.replace("PLACE", place.building.word()))
    }

    fn remark(&self, game: &MapDuel, side: Side) -> &'static str {
        let bout = &game.bout;
        if let Some(outcome) = game.outcomes.last().filter(|_| bout.scorings_left() == 0) {
            let has_won = |winner: Option<Side>| winner == Some(side);
            return match game.turn() {
                Turn::Over if has_won(game.leader()) => self.won_match,
                Turn::Over => self.lost_match,
                _ if has_won(outcome.winner) => self.won_game,
                _ => self.lost_game,
            };
        }
        let mut latest_first = bout.plays().iter().enumerate().rev();
        let Some((turn, play)) = latest_first.find(|&(turn, _)| bout.mover_in(turn) == side) else {
            return match game.outcomes.len() {
                0 => self.greeting,
                games => self.next_game[(games - 1) % self.next_game.len()],
            };
        };
        let lead = bout.points.lead_of(side);
        let lines = match (play.card, lead) {
            (Card::Blast, _) => return self.after_blast,
            (Card::Freeze, _) => return self.after_freeze,
            (_, 1..) => &self.ahead,
            (_, 0) => &self.level,
            _ => &self.behind,
        };
        // Each match begins at another line.
        let first = game.setup().seed.get() / 2 % lines.len() as u64;
        lines[(first as usize + turn / 2 + game.outcomes.len()) % lines.len()]
    }
}

/// The computer's name, if a person plays it, and else the side's.
pub fn name(overlay: &Overlay, side: Side) -> &'static str {
    match mover(overlay, side) {
        Mover::Computer(skill) if own_side(overlay).is_some() => Rival::of(skill).name,
        _ => side.word(),
    }
}

/// The same, but "You" for the player.
pub fn subject(overlay: &Overlay, side: Side) -> &'static str {
    if own_side(overlay) == Some(side) {
        "You"
    } else {
        name(overlay, side)
    }
}

/// Such as "You win" or "Brand wins".
pub fn does(overlay: &Overlay, side: Side, verb: &str) -> String {
    let ending = if own_side(overlay) == Some(side) {
        ""
    } else {
        "s"
    };
    format!("{} {verb}{ending}", subject(overlay, side))
}

/// Such as "Your" or "Brand’s".
pub fn owner(overlay: &Overlay, side: Side) -> String {
    if own_side(overlay) == Some(side) {
        "Your".to_owned()
    } else {
        format!("{}’s", name(overlay, side))
    }
}

/// A person is a rebel in the colour of their side.
pub fn portrait(overlay: &Overlay, side: Side) -> Picture {
    let art = match mover(overlay, side) {
        Mover::Computer(skill) => Rival::of(skill).art,
        Mover::Here | Mover::Friend => Art::Rebel,
    };
    Picture::of(art, side_colour(overlay.colours(), side))
}

/// What the computer has to say to the person whom it plays.
pub fn remark(ui: &mut Ui, overlay: &Overlay) {
    if let Some(side) = own_side(overlay).map(Side::other)
        && let Mover::Computer(skill) = mover(overlay, side)
    {
        let (rival, game) = (Rival::of(skill), game(overlay));
        let on_place = rival.remark_on_place(game, side);
        portrait(overlay, side).say(ui, on_place.as_deref().unwrap_or(rival.remark(game, side)));
    }
}
