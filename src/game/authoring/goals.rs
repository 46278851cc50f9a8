//! Goals for an author to start from, and their plain wording.

use crate::{
    scenario::level::{Count, Goal},
    sim::{Rect, World},
};

impl Goal {
    fn counting_in(zone: Option<Rect>) -> Self {
        Self {
            text: String::new(),
            count: Count::Population,
            zone,
            label: String::new(),
            at_least: None,
            at_most: None,
            from: 0,
            hold: 1,
            keep: false,
        }
    }

    /// Bring life to a zone.
    pub fn reach(zone: Option<Rect>) -> Self {
        Self {
            at_least: Some(1),
            ..Self::counting_in(zone)
        }
    }

    /// Empty a zone, or with none the board.
    pub fn clear(zone: Option<Rect>) -> Self {
        Self {
            at_most: Some(0),
            ..Self::counting_in(zone)
        }
    }

    /// Keep as many cells alive in a zone as it has on this board.
    pub fn protect(zone: Option<Rect>, world: &World) -> Self {
        let mut goal = Self::counting_in(zone);
        goal.at_least = Some(goal.count_in(world));
        goal.at_most = goal.at_least;
        goal.keep = true;
        goal
    }

    /// Have blue ahead in a zone at this generation.
    pub fn lead(zone: Option<Rect>, generation: u64) -> Self {
        Self {
            count: Count::BlueLead,
            at_least: Some(1),
            from: generation,
            ..Self::counting_in(zone)
        }
    }

    /// What it asks for, such as "Have at least 20 blue cells in Harbour for 10 generations".
    pub fn wording(&self) -> String {
        let verb = if self.keep { "Keep" } else { "Have" };
        let amount = match (self.at_least, self.at_most) {
            (None | Some(0), Some(0)) if !self.count.is_lead() => "no".to_owned(),
            (Some(least), Some(most)) if least == most => format!("exactly {least}"),
            (Some(least), Some(most)) => format!("{least} to {most}"),
            (Some(least), None) => format!("at least {least}"),
            (None, Some(most)) => format!("at most {most}"),
            (None, None) => "any number of".to_owned(),
        };
        let is_one = self.at_most.or(self.at_least) == Some(1);
        let cells = if is_one { "cell" } else { "cells" };
        let what = match self.count {
            Count::Population => format!("{amount} live {cells}"),
            Count::Blue => format!("{amount} blue {cells}"),
            Count::Red => format!("{amount} red {cells}"),
            Count::BlueLead => format!("blue ahead by {amount}"),
            Count::RedLead => format!("red ahead by {amount}"),
        };
        let mut text = format!("{verb} {what}");
        match (self.zone, self.label.trim()) {
            (None, _) => {}
            (Some(_), "") => text.push_str(" in the zone"),
            (Some(_), label) => text.push_str(&format!(" in {label}")),
        }
        if self.hold > 1 && !self.keep {
            text.push_str(&format!(" for {} generations", self.hold));
        }
        if self.from > 0 {
            text.push_str(&format!(", from generation {}", self.from));
        }
        text
    }
}

impl Count {
    /// Such a count can be below 0.
    pub fn is_lead(self) -> bool {
        matches!(self, Self::BlueLead | Self::RedLead)
    }
}
