//! Goals for an author to start from, and their plain wording.

use super::Draft;
use crate::{
    scenario::level::{Count, Goal},
    sim::{Rect, World, named_values},
};

named_values! {
    /// The usual shapes of a goal.
    pub enum GoalKind {
        Reach = "Reach",
        Clear = "Clear",
        Protect = "Protect",
        Lead = "Lead",
    }
}

impl GoalKind {
    pub fn of(goal: &Goal) -> Self {
        if goal.keep {
            Self::Protect
        } else if goal.count.is_lead() {
            Self::Lead
        } else if goal.at_least.is_none() {
            Self::Clear
        } else {
            Self::Reach
        }
    }

    /// What its zone is called until the author names it.
    pub fn zone_name(self) -> &'static str {
        match self {
            Self::Reach => "the flag",
            Self::Clear => "the target",
            Self::Protect => "the refuge",
            Self::Lead => "the field",
        }
    }
}

impl Draft {
    pub fn new_goal(&self, kind: GoalKind, zone: Option<Rect>) -> Goal {
        let goal = match kind {
            GoalKind::Reach => Goal::reach(zone),
            GoalKind::Clear => Goal::clear(zone),
            GoalKind::Protect => Goal::protect(zone, &self.first_board),
            GoalKind::Lead => Goal::lead(zone, self.deadline),
        };
        Goal {
            label: kind.zone_name().to_owned(),
            ..goal
        }
    }

    /// A goal that protects its zone then protects what lies in the new one.
    pub fn move_goal(&mut self, index: usize, zone: Option<Rect>) {
        let goal = &mut self.goals[index];
        goal.zone = zone;
        if goal.keep {
            goal.at_least = Some(goal.count_in(&self.first_board));
            goal.at_most = goal.at_least;
        }
    }

    /// A lead is judged at the deadline, wherever that goes.
    pub fn set_deadline(&mut self, deadline: u64) {
        for goal in &mut self.goals {
            if goal.count.is_lead() && goal.from == self.deadline {
                goal.from = deadline;
            }
        }
        self.deadline = deadline;
    }
}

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
