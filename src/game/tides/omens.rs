//! What the board shows of a game, for the window and for its clips.

use super::{Light, Playthrough, Tides, rules::SECOND};
use crate::{
    paint::{Headline, Omens, Shore, Warning},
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
        if period.light == Light::Day {
            // A boon may have lengthened the day since its dawn.
            omens
                .shores
                .pop_if(|shore| shore.shown.start == period.start);
            omens.shores.push(Shore {
                area: self.shore(),
                shown: period.start..period.end(),
            });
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
    /// All that the game showed on its way.
    pub fn omens(&self) -> Omens {
        let mut omens = Omens::default();
        self.relive(|game, _| game.foretell(&mut omens));
        omens
    }
}
