//! The two challenges of a made level: to do as well as its author did.

use crate::{
    game::{Spent, Standing},
    scenario::level::{Challenge, Rules},
};

/// Times and counts are eased by one part in so many, since no player repeats the author's run to the cell.
const SLACK: u64 = 20;

/// Challenges that this win meets. Those that some other win could miss come first.
pub fn set_by(rules: &Rules, win: &Standing, spent: Spent) -> [Challenge; 2] {
    let mut challenges = Vec::new();
    let earliest = rules
        .goals
        .iter()
        .filter(|goal| !goal.keep)
        .filter_map(|goal| goal.earliest())
        .max();
    let is_race = earliest.is_some_and(|earliest| earliest < rules.deadline);
    if is_race && win.generation < rules.deadline {
        let eased = win.generation + win.generation / SLACK;
        challenges.push(Challenge::By(eased.min(rules.deadline - 1)));
    }
    if let Some(budget) = rules.strikes {
        if (1..budget.count).contains(&spent.strikes) {
            challenges.push(Challenge::Strikes(spent.strikes));
        }
        if spent.strength < u64::from(budget.count) * u64::from(budget.strength) {
            challenges.push(Challenge::Strength(spent.strength));
        }
    }
    let longest: u32 = rules
        .lines
        .iter()
        .map(|lines| lines.count * lines.length)
        .sum();
    if spent.length < longest.into() {
        challenges.push(Challenge::Length(spent.length));
    }
    let first = &rules.goals[0];
    let count = win.goals[0].count;
    let slack = (count.unsigned_abs() / SLACK) as i64;
    match (first.at_least, first.at_most) {
        (Some(least), None) if count - slack > least => {
            challenges.push(Challenge::AtLeast(count - slack))
        }
        (None, Some(most)) if count + slack < most => {
            challenges.push(Challenge::AtMost(count + slack))
        }
        _ => {}
    }
    let spares = [
        Challenge::Strength(spent.strength),
        Challenge::By(win.generation),
    ];
    for spare in spares {
        let kind = std::mem::discriminant(&spare);
        if challenges
            .iter()
            .all(|taken| std::mem::discriminant(taken) != kind)
        {
            challenges.push(spare);
        }
    }
    [challenges[0], challenges[1]]
}
