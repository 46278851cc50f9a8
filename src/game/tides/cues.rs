//! What is heard of a game, in the window and in its clips. Strikes and landings are actions, and sound by themselves.

use super::{Happening, Playthrough, rules::SECOND};
use crate::{sound::Cue, video::CueAt};

impl Happening {
    pub fn cue(&self) -> Option<Cue> {
        Some(match self {
            Self::Dawn { .. } => Cue::Dawn,
            Self::Dusk { .. } => Cue::Dusk,
            Self::RaidWarned(raid) => Cue::RaidWarning(raid.rings.first()?.disc.centre()),
            Self::ChargeReturned => Cue::ChargeReturned,
            Self::BoonTaken(_) => Cue::BoonTaken,
            Self::Reversed => Cue::Win,
            Self::GameOver => Cue::Loss,
            _ => return None,
        })
    }
}

impl Playthrough {
    /// All that was heard on the game's way.
    pub fn cues(&self) -> Vec<CueAt> {
        let mut cues = Vec::new();
        let mut last_heartbeat = None;
        self.relive(|game, effects| {
            let generation = game.generation();
            let is_beat =
                game.is_in_danger() && !game.is_over() && generation.is_multiple_of(SECOND);
            let heartbeat = (is_beat && last_heartbeat.replace(generation) != Some(generation))
                .then_some(Cue::Danger);
            let heard = effects.happenings.iter().filter_map(Happening::cue);
            cues.extend(heard.chain(heartbeat).map(|cue| CueAt { generation, cue }));
        });
        cues
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        game::tides::{Options, Pace, Player, Shape},
        sim::Seed,
    };

    #[test]
    fn a_game_is_heard_where_it_is_seen() {
        let played = Player::Greedy.play(Options::free(Seed::new(1), Shape::Wide, Pace::Normal));
        let (cues, omens) = (played.cues(), played.omens());
        let end = played.game().generation();
        let times_of = |wanted: Cue| -> Vec<_> {
            let found = cues.iter().filter(|at| at.cue == wanted);
            found.map(|at| at.generation).collect()
        };
        let nights = || omens.nights.iter();
        let dusks: Vec<_> = nights().map(|night| night.start).collect();
        let dawns: Vec<_> = nights()
            .map(|night| night.end)
            .filter(|&dawn| dawn < end)
            .collect();
        assert!(!dawns.is_empty());
        assert_eq!(times_of(Cue::Dusk), dusks);
        assert_eq!(times_of(Cue::Dawn), dawns);
        assert_eq!(times_of(Cue::BoonTaken), dawns);
        assert_eq!(times_of(Cue::Loss), [end]);
        let first = &omens.warnings[0];
        let warned = times_of(Cue::RaidWarning(first.disc.centre()));
        assert_eq!(warned.first(), Some(&first.shown.start));
    }
}
