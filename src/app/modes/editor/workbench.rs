//! The level that is being made, and what is known of it.

use bevy::prelude::*;

use crate::{
    app::command::ZoneOf,
    game::authoring::{Draft, GoalKind, Problem, Review},
    history::Script,
    jobs::Job,
    sim::{Point, Rect},
};

/// The level that is being made. It waits, with its run, while another mode has the board.
#[derive(Resource)]
pub struct Workbench {
    pub draft: Draft,
    pub drawing: ZoneOf,
    /// While a check is under way, that of the draft before.
    pub review: Review,
    pub(super) checking: Option<Job<Review>>,
    pub(super) is_check_due: bool,
    pub(super) last_win: Option<Script>,
    pub(super) drag_from: Option<Point>,
}

impl Workbench {
    pub(super) fn new(draft: Draft, last_win: Option<Script>) -> Self {
        Self {
            draft,
            drawing: ZoneOf::Goal(0),
            review: Review::Flawed(Problem::NoGoal),
            checking: None,
            is_check_due: true,
            last_win,
            drag_from: None,
        }
    }

    pub fn is_checking(&self) -> bool {
        self.is_check_due || self.checking.is_some()
    }

    pub(super) fn is_worth_trying(&self) -> bool {
        !matches!(&self.review, Review::Flawed(problem) if !problem.is_warning())
    }

    pub(super) fn draw(&mut self, zone: Rect) {
        let draft = &mut self.draft;
        match self.drawing {
            ZoneOf::Strikes => draft.strikes.zone = Some(zone),
            ZoneOf::Goal(index) if index < draft.goals.len() => draft.move_goal(index, Some(zone)),
            ZoneOf::Goal(_) => {
                self.drawing = ZoneOf::Goal(draft.goals.len());
                let goal = draft.new_goal(GoalKind::Reach, Some(zone));
                draft.goals.push(goal);
            }
        }
        self.is_check_due = true;
    }
}
