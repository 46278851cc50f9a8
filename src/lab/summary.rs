//! What the runs at each point of a sweep come to: means, their intervals, and the shares of the outcomes.

use super::{Ending, Row};
use crate::{sim::named_values, words::grouped};

const NORMAL_95: f64 = 1.96;

named_values! {
    /// A number that the end of a run gives.
    #[derive(Default)]
    pub enum Finding {
        #[default]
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
            Self::SettledAt if is_settled => row.settled_at.map(|generation| generation as f64),
            Self::SettledAt => None,
        }
    }

    /// As a heading.
    pub fn title(self) -> &'static str {
        match self {
            Self::Population => "Cells alive at the end",
            Self::Blue => "Blue cells at the end",
            Self::Red => "Red cells at the end",
            Self::BlueShare => "Blue’s share of the living",
            Self::Extinct => "Worlds that die out",
            Self::Settled => "Worlds that settle",
            Self::SettledAt => "Generations until it settles",
        }
    }

    /// Within a sentence.
    pub fn noun(self) -> &'static str {
        match self {
            Self::Population => "the number of cells alive",
            Self::Blue => "the number of blue cells",
            Self::Red => "the number of red cells",
            Self::BlueShare => "blue’s share of the living",
            Self::Extinct => "the share of worlds that die out",
            Self::Settled => "the share of worlds that settle",
            Self::SettledAt => "the number of generations until a world settles",
        }
    }

    pub fn is_share(self) -> bool {
        self.is_yes_or_no() || self == Self::BlueShare
    }

    /// A percentage or a whole number.
    pub fn in_plain_figures(self, value: f64) -> String {
        if self.is_share() {
            format!("{}%", (100.0 * value.min(1.0)).round() as u64)
        } else {
            grouped(value.round() as u64)
        }
    }

    pub fn is_yes_or_no(self) -> bool {
        matches!(self, Self::Extinct | Self::Settled)
    }

    pub fn format(self, value: f64) -> String {
        if self.is_share() {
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
        let mean = finding.format(self.mean);
        let Some([low, high]) = self.interval else {
            return mean;
        };
        if finding.is_yes_or_no() {
            let low = finding.format(low.max(0.0));
            let high = finding.format(high);
            format!("{mean} ({low} to {high})")
        } else {
            format!("{mean} ± {}", finding.format((high - low) / 2.0))
        }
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

/// The 95% interval of a share. Wilson's stays honest when all runs agree.
fn wilson_interval(share: f64, count: f64) -> [f64; 2] {
    let pull = NORMAL_95 * NORMAL_95 / count;
    let middle = (share + pull / 2.0) / (1.0 + pull);
    let margin = (pull * (share * (1.0 - share) + pull / 4.0)).sqrt() / (1.0 + pull);
    [middle - margin, middle + margin]
}

/// Welford's running mean and spread.
#[derive(Clone, Copy, Default)]
struct RunningMean {
    count: f64,
    mean: f64,
    squares: f64,
}

/// The runs at one point.
#[derive(Clone, Default)]
pub struct Summary {
    pub runs: u64,
    findings: [RunningMean; Finding::ALL.len()],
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
            let delta = value - running.mean;
            running.count += 1.0;
            running.mean += delta / running.count;
            running.squares += delta * (value - running.mean);
        }
    }

    pub fn share(&self, ending: Ending) -> f64 {
        self.endings[ending as usize] as f64 / self.runs as f64
    }

    pub fn estimate(&self, finding: Finding) -> Option<Estimate> {
        let RunningMean {
            count,
            mean,
            squares,
        } = self.findings[finding as usize];
        if count == 0.0 {
            return None;
        }
        if count == 1.0 {
            return Some(Estimate {
                mean,
                interval: None,
            });
        }
        let interval = if finding.is_yes_or_no() {
            wilson_interval(mean, count)
        } else {
            let margin = student(count - 1.0) * (squares / (count - 1.0) / count).sqrt();
            [mean - margin, mean + margin]
        };
        Some(Estimate {
            mean,
            interval: Some(interval),
        })
    }
}
