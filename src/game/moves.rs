//! What a level lets the player do, and how much of that is used up.

use crate::{
    history::Replay,
    scenario::level::{Dial, Rules, Strikes},
    sim::{Action, Change, Point, Probability, Revolution},
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Spent {
    pub strikes: u32,
    pub strength: u64,
}

impl Spent {
    /// What the moves up to the board of `replay` have cost.
    pub fn of(replay: &Replay) -> Self {
        let made = replay.script().events().take(replay.moment().applied());
        let mut spent = Self::default();
        for event in made {
            if let Action::Strike(strike) = event.action {
                spent.strikes += 1;
                spent.strength += u64::from(strike.strength);
            }
        }
        spent
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("There are no strikes left. Rewind, or retry.")]
    NoStrikesLeft,
    #[error("Strike inside the marked zone.")]
    OutsideZone,
    #[error("This level allows a strength of up to {0}.")]
    TooStrong(u32),
    #[error("This level does not allow that.")]
    NotAllowed,
}

impl Strikes {
    pub fn at(&self, centre: Point, strength: u32) -> Revolution {
        let blue_share = self.blue_share.unwrap_or(Probability::HALF);
        Revolution {
            blue_share,
            lasts: self.lasts,
            ..Revolution::new(centre, strength.min(self.strength))
        }
    }
}

impl Rules {
    pub fn allows(&self, action: &Action, spent: Spent) -> Result<(), Refusal> {
        match (action, self.strikes) {
            (Action::Strike(strike), Some(budget))
                if *strike == budget.at(strike.centre(), strike.strength) =>
            {
                if spent.strikes >= budget.count {
                    Err(Refusal::NoStrikesLeft)
                } else if budget
                    .zone
                    .is_some_and(|zone| !zone.contains(strike.centre()))
                {
                    Err(Refusal::OutsideZone)
                } else {
                    Ok(())
                }
            }
            (Action::Strike(strike), Some(budget)) if strike.strength > budget.strength => {
                Err(Refusal::TooStrong(budget.strength))
            }
            (Action::Set(change), _) if self.forbidden_part(*change).is_empty() => Ok(()),
            _ => Err(Refusal::NotAllowed),
        }
    }

    fn forbidden_part(&self, mut change: Change) -> Change {
        for dial in &self.settings {
            match dial {
                Dial::Polarization => change.polarization = None,
                Dial::Persuasion => change.persuasion = None,
                Dial::Tie => change.tie = None,
                Dial::Unpersuaded => change.unpersuaded = None,
                Dial::Rule => change.rule = change.rule.filter(|rule| rule.grid.is_some()),
            }
        }
        change
    }
}
