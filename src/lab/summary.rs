//! What the runs at each point of a sweep come to: means, their intervals, and the shares of the outcomes.

use super::{Ending, Row};
use crate::sim::named_values;

const NORMAL_95: f64 = 1.96;

named_values! {
    /// A number that the end of a run gives.
    pub enum Finding {
        Population = "population",
        Blue = "blue",
        Red = "red",
        BlueShare = "blue-share",
        Extinct = "extinct",
        Settled = "settled",
        SettledAt = "settled-at",
    }
}

impl Finding {
    pub fn meaning(self) -> &'static str {
        match self {
            Self::Population => "live cells at the end",
            Self::Blue => "blue cells at the end",
            Self::Red => "red cells at the end",
            Self::BlueShare => "blue share of the live cells",
            Self::Extinct => "share of runs that die out",
            Self::Settled => "share of runs that die out, stand still or repeat",
            Self::SettledAt => "generation of settling, in runs that settle",
        }
    }

    pub fn of(self, row: &Row) -> Option<f64> {
        let population = row.census.population();
        let is_settled = !matches!(row.ending, Ending::Steady | Ending::Running);
        match self {
            Self::Population => Some(population as f64),
            Self::Blue => Some(row.census.blue as f64),
            Self::Red => Some(row.census.red as f64),
            Self::BlueShare => (population > 0).then(|| row.census.blue as f64 / population as f64),
            Self::Extinct => Some(f64::from(row.ending == Ending::Extinct)),
            Self::Settled => Some(f64::from(is_settled)),
            Self::SettledAt => row
                .settled_at
                .filter(|_| is_settled)
                .map(|generation| generation as f64),
        }
    }

    fn is_yes_or_no(self) -> bool {
        matches!(self, Self::Extinct | Self::Settled)
    }

    pub fn format(self, value: f64) -> String {
        if self.is_yes_or_no() || self == Self::BlueShare {
            format!("{value:.3}")
        } else {
            format!("{value:.1}")
        }
    }
}

/// A mean and its 95% interval. One run alone gives no interval.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    pub mean: f64,
    pub interval: Option<[f64; 2]>,
}

impl Estimate {
    pub fn band(self) -> [f64; 2] {
        self.interval.unwrap_or([self.mean; 2])
    }

    pub fn text(self, finding: Finding) -> String {
        let interval = self
            .interval
            .map(|[low, high]| match finding.is_yes_or_no() {
                true => format!(
                    " ({} to {})",
                    finding.format(low.max(0.0)),
                    finding.format(high)
                ),
                false => format!(" ± {}", finding.format((high - low) / 2.0)),
            });
        finding.format(self.mean) + &interval.unwrap_or_default()
    }
}

/// Student's t for a two-sided 95% interval. From three degrees of freedom on, the series is right to 0.2%.
fn student(freedom: f64) -> f64 {
    match freedom as u64 {
        1 => 12.706,
        2 => 4.303,
        _ => [1.590, 2.556, 2.823, 2.372, NORMAL_95]
            .iter()
            .fold(0.0, |sum, term| sum / freedom + term),
    }
}

/// Welford's running mean and spread.
#[derive(Clone, Copy, Default)]
struct Running {
    count: f64,
    mean: f64,
    squares: f64,
}

/// The runs at one point.
#[derive(Clone, Default)]
pub struct Summary {
    pub runs: u64,
    findings: [Running; Finding::ALL.len()],
    endings: [u64; Ending::ALL.len()],
}

impl Summary {
    pub fn add(&mut self, row: &Row) {
        self.runs += 1;
        self.endings[row.ending as usize] += 1;
        for (running, finding) in self.findings.iter_mut().zip(Finding::ALL) {
            let Some(value) = finding.of(row) else {
                continue;
            };
            let surprise = value - running.mean;
            running.count += 1.0;
            running.mean += surprise / running.count;
            running.squares += surprise * (value - running.mean);
        }
    }

    pub fn share(&self, ending: Ending) -> f64 {
        self.endings[ending as usize] as f64 / self.runs as f64
    }

    pub fn estimate(&self, finding: Finding) -> Option<Estimate> {
        let Running {
            count,
            mean,
            squares,
        } = self.findings[finding as usize];
        let (middle, margin) = if finding.is_yes_or_no() {
            // Wilson's interval, which stays honest when all runs agree.
            let pull = NORMAL_95 * NORMAL_95 / count;
            let margin = (pull * (mean * (1.0 - mean) + pull / 4.0)).sqrt();
            ((mean + pull / 2.0) / (1.0 + pull), margin / (1.0 + pull))
        } else {
            (
                mean,
                student(count - 1.0) * (squares / (count - 1.0) / count).sqrt(),
            )
        };
        (count > 0.0).then(|| Estimate {
            mean,
            interval: (count > 1.0).then_some([middle - margin, middle + margin]),
        })
    }
}
