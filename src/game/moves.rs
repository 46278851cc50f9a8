//! What a level lets the player do, and how much of that is used up.

use super::lines::{ends_of, length_between};
use crate::{
    history::Replay,
    scenario::level::{Dial, Rules, Strikes},
    sim::{Action, Change, Point, Probability, Revolution},
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Spent {
    pub strikes: u32,
    pub strength: u64,
    /// Of all lines of ground, in cells.
    pub length: u64,
    /// The generations that were run with polarization above 0.
    pub polarized: u64,
}

impl Spent {
    /// What the moves up to the board of `replay` have cost.
    pub fn of(replay: &Replay) -> Self {
        let made = replay.script().events().take(replay.moment().applied());
        let mut spent = Self::default();
        let opening = replay.script().opening();
        let mut polarization = opening.settings.polarization;
        let mut counted_to = opening.generation;
        let mut count_up_to = |generation: u64, polarization: Probability| {
            if polarization.threshold() > 0 {
                spent.polarized += generation.saturating_sub(counted_to);
            }
            counted_to = generation;
        };
        for event in made {
            match event.action {
                Action::Strike(strike) => {
                    spent.strikes += 1;
                    spent.strength += u64::from(strike.strength);
                }
                Action::Set(change) => {
                    count_up_to(event.generation, polarization);
                    polarization = change.polarization.unwrap_or(polarization);
                }
                ref action => spent.length += ends_of(action).map_or(0, length_between) as u64,
            }
        }
        count_up_to(replay.world().generation(), polarization);
        spent
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("This attempt is over. Take back a move, or retry.")]
    Over,
    #[error("There are no strikes left. Take one back, or retry.")]
    NoStrikesLeft,
    #[error("Strike inside the marked zone.")]
    OutsideZone,
    #[error("This level allows a strength of up to {0}.")]
    TooStrong(u32),
    #[error("There are no more of those. Take one back, or retry.")]
    NoLinesLeft,
    #[error("A line can be up to {0} cells long.")]
    TooLong(u32),
    #[error("Something is in the way there.")]
    Blocked,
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
    pub fn strikes_left(&self, spent: Spent) -> u32 {
        self.strikes
            .map_or(0, |budget| budget.count.saturating_sub(spent.strikes))
    }

    /// Strikes and lines alike.
    pub fn moves_left(&self, board: &Replay) -> u32 {
        let lines: u32 = self.lines.iter().map(|lines| lines.left_on(board)).sum();
        self.strikes_left(Spent::of(board)) + lines
    }

    /// A line of ground is judged by its `Lines`.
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
