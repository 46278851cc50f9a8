//! What is heard of a game, in the window and in its clips. Strikes and landings are actions, and sound by themselves.

use super::{Effects, Happening, Playthrough, rules::SECOND};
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

fn cues_at(generation: u64, effects: Effects) -> impl Iterator<Item = CueAt> {
    let happenings = effects.happenings.into_iter();
    happenings.filter_map(move |happening| {
        let cue = happening.cue()?;
        Some(CueAt { generation, cue })
    })
}

impl Playthrough {
    /// Plays the game again, to hear it.
    pub fn cues(&self) -> Vec<CueAt> {
        let mut again = Self::begin_by(self.game().rules(), self.game().options());
        let mut moves = self.game().record().moves.into_iter().peekable();
        let mut cues = Vec::new();
        for generation in 0..=self.game().generation() {
            if generation > 0 {
                cues.extend(cues_at(generation, again.step()));
            }
            while let Some(timed) = moves.next_if(|timed| timed.generation == generation) {
                let effects = again.make(timed.made).expect("it has been made once");
                cues.extend(cues_at(generation, effects));
            }
            let game = again.game();
            if game.is_in_danger() && !game.is_over() && generation.is_multiple_of(SECOND) {
                let cue = Cue::Danger;
                cues.push(CueAt { generation, cue });
            }
        }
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
