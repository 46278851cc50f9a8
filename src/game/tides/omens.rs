//! What the board shows of a game, for the window and for its clips.

use super::{Light, Playthrough, Tides, rules::SECOND};
use crate::{
    paint::{Headline, Omens, Warning},
    words::grouped,
};

/// The end of what is still going on.
const OPEN: u64 = u64::MAX;

impl Tides {
    /// Such as "Night 3".
    pub fn period_name(&self) -> String {
        let period = self.period();
        match period.light {
            Light::Day => format!("Day {}", period.number),
            Light::Night => format!("Night {}", period.number),
        }
    }

    /// Brings `omens` up to date. It must be called after each generation and each move.
    pub fn foretell(&self, omens: &mut Omens) {
        let now = self.generation();
        let mut fresh: Vec<_> = self.rings().collect();
        for warning in omens
            .warnings
            .iter_mut()
            .filter(|warning| warning.shown.end == OPEN)
        {
            let same = fresh.iter().position(|ring| {
                ring.disc == warning.disc && ring.lands_at == warning.countdown.end
            });
            match same {
                Some(index) => drop(fresh.remove(index)),
                None => warning.shown.end = now,
            }
        }
        omens.warnings.extend(fresh.into_iter().map(|ring| Warning {
            disc: ring.disc,
            countdown: ring.warned_at..ring.lands_at,
            shown: now..OPEN,
        }));

        let period = self.period();
        let night = period.start..period.end();
        if period.light == Light::Night && omens.nights.last() != Some(&night) {
            omens.nights.push(night);
        }
        match omens.dangers.last_mut().filter(|danger| danger.end == OPEN) {
            Some(danger) if !self.is_in_danger() => danger.end = now,
            None if self.is_in_danger() => omens.dangers.push(now..OPEN),
            _ => {}
        }
        if now.is_multiple_of(SECOND) || self.is_over() {
            omens.headlines.push(Headline {
                generation: now,
                text: format!("{}  ·  {}", self.period_name(), grouped(self.score())),
            });
        }
    }
}

impl Playthrough {
    /// Plays the game again, to see what it showed on the way.
    pub fn omens(&self) -> Omens {
        let mut again = Self::begin_by(self.game().rules(), self.game().options());
        let mut omens = Omens::default();
        let mut moves = self.game().record().moves.into_iter().peekable();
        for generation in 0..=self.game().generation() {
            again.game().foretell(&mut omens);
            while let Some(timed) = moves.next_if(|timed| timed.generation == generation) {
                let _ = again.make(timed.made).expect("it has been made once");
                again.game().foretell(&mut omens);
            }
            let _ = again.step();
        }
        omens
    }
}
