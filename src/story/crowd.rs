//! The many worlds of a page, which run at once and are counted.

use super::{
    Move, Trials,
    figures::{Figure, Figures, percent},
};
use crate::{
    lab::{Axis, Ensemble, Summary, Varied},
    sim::{self, Seed},
    words::grouped,
};

pub struct Crowd {
    pub trials: Trials,
    pub ensemble: Ensemble,
    /// How each value's worlds stand now.
    pub points: Vec<Summary>,
    /// The reader's guess for each value.
    pub sketch: Vec<Option<f64>>,
    /// The generations that are due since the reader said to run. Before that there are none.
    due: Option<f64>,
}

impl Crowd {
    pub(super) fn new(trials: &Trials, seed: Seed) -> anyhow::Result<Self> {
        let mut trials = trials.clone();
        trials.sweep.seed = seed;
        let ensemble = Ensemble::whole(&trials.sweep)?;
        Ok(Self {
            points: ensemble.summaries(),
            sketch: vec![None; ensemble.groups.len()],
            trials,
            ensemble,
            due: None,
        })
    }

    pub fn axis(&self) -> &Axis {
        &self.trials.sweep.axes[0]
    }

    pub fn has_begun(&self) -> bool {
        self.due.is_some()
    }

    pub fn is_over(&self) -> bool {
        self.ensemble.is_over()
    }

    /// One of the varied values, as a story writes it.
    pub fn label(&self, value: usize) -> String {
        let text = &self.axis().values()[value];
        match (self.axis().varied, text.parse()) {
            (Varied::Polarization | Varied::Density, Ok(share)) => percent(share),
            _ => text.clone(),
        }
    }

    pub(super) fn make(&mut self, made: Move) {
        match made {
            Move::Run => self.due = self.due.or(Some(0.0)),
            Move::Sketch { value, height } if !self.has_begun() => {
                if let (Some(guess), Some(top)) =
                    (self.sketch.get_mut(value), self.trials.sketch_top)
                {
                    *guess = Some(height.clamp(0.0, top));
                }
            }
            _ => {}
        }
    }

    pub(super) fn pass(
        &mut self,
        seconds: f64,
        go_on: impl FnMut() -> bool,
    ) -> Result<(), sim::Error> {
        let Some(due) = self.due.filter(|_| !self.ensemble.is_over()) else {
            return Ok(());
        };
        let due = due + seconds * self.trials.speed;
        self.due = Some(due);
        self.ensemble.run_to(due as u64, go_on)?;
        self.points = self.ensemble.summaries();
        Ok(())
    }

    /// A finding that is yes or no for each world is a count of worlds. Any other is a mean.
    pub fn amount_at(&self, value: usize) -> Option<f64> {
        let finding = self.trials.finding;
        let summary = &self.points[value];
        let mean = summary.estimate(finding)?.mean;
        Some(if finding.is_yes_or_no() {
            (mean * summary.runs as f64).round()
        } else {
            mean
        })
    }

    fn value_with_least(&self) -> Option<usize> {
        let amounts =
            (0..self.points.len()).filter_map(|value| Some((value, self.amount_at(value)?)));
        Some(amounts.min_by(|one, other| one.1.total_cmp(&other.1))?.0)
    }
}

impl Figures for Crowd {
    fn value(&self, figure: Figure) -> Option<f64> {
        let values = 0..self.points.len();
        match figure {
            _ if !self.is_over() => None,
            Figure::Runs => Some(self.trials.sweep.repeats as f64),
            Figure::First => self.amount_at(0),
            Figure::Last => self.amount_at(values.end - 1),
            Figure::Least => self.amount_at(self.value_with_least()?),
            Figure::LeastAt => self.axis().values()[self.value_with_least()?].parse().ok(),
            Figure::Most => values
                .filter_map(|value| self.amount_at(value))
                .reduce(f64::max),
            _ => None,
        }
    }

    fn text(&self, figure: Figure) -> Option<String> {
        let finding = self.trials.finding;
        match figure {
            Figure::LeastAt => {
                Some(self.label(self.value_with_least().filter(|_| self.is_over())?))
            }
            _ if figure == Figure::Runs || finding.is_yes_or_no() => {
                Some(grouped(self.value(figure)? as u64))
            }
            _ => Some(finding.in_plain_figures(self.value(figure)?)),
        }
    }
}
