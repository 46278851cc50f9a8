//! The test for `steady`: a line through the latter half of the run must be level, and known to be.

/// Populations are averaged in blocks, which double in length as the run goes on.
const FIRST_BLOCK: u64 = 25;
/// The first test comes at 500 generations.
const MIN_BLOCKS: usize = 20;
/// The line's rise, with its margin of error, must stay within this share of the mean.
const TOLERANCE: f64 = 0.10;
/// Where chance decides who lives, the population wanders more, and no exact repeat is waiting to be found.
const TOLERANCE_UNDER_CHANCE: f64 = 0.25;
/// A rise that stands clear of its margin of error is still let pass below this share.
const NEGLIGIBLE: f64 = 0.01;
/// Standard errors in the margin: Student's t for 95%, at the fewest blocks that are fitted.
const MARGIN: f64 = 2.3;

/// What decides who lives.
#[derive(Clone, Copy)]
pub enum Dynamics {
    Deterministic,
    Stochastic,
}

pub struct Drift {
    means: Vec<f64>,
    block: u64,
    sum: f64,
    count: u64,
    /// How many generations were found level.
    level_for: Option<u64>,
    is_first: bool,
}

impl Default for Drift {
    fn default() -> Self {
        Self {
            means: Vec::new(),
            block: FIRST_BLOCK,
            sum: 0.0,
            count: 0,
            level_for: None,
            is_first: true,
        }
    }
}

/// A least-squares line, in shares of the mean of its values.
struct Trend {
    /// Over all the values, up or down.
    rise: f64,
    /// The rise's margin of error.
    margin: f64,
}

fn trend(values: &[f64]) -> Trend {
    let count = values.len() as f64;
    let mean = values.iter().sum::<f64>() / count;
    let centred = || {
        (0..)
            .zip(values)
            .map(|(index, value)| (f64::from(index) - (count - 1.0) / 2.0, value - mean))
    };
    let spread: f64 = centred().map(|(x, _)| x * x).sum();
    let slope = centred().map(|(x, y)| x * y).sum::<f64>() / spread;
    let residual = centred().map(|(x, y)| (y - slope * x).powi(2)).sum::<f64>() / (count - 2.0);
    let scale = count / mean.max(f64::MIN_POSITIVE);
    Trend {
        rise: slope.abs() * scale,
        margin: MARGIN * (residual / spread).sqrt() * scale,
    }
}

impl Drift {
    /// Takes the next generation's population, and tells for how long it has been level, if it has.
    pub fn observe(&mut self, population: u64, dynamics: Dynamics) -> Option<u64> {
        // The first board is the start, not a generation that has been run.
        if self.is_first {
            self.is_first = false;
            return None;
        }
        self.sum += population as f64;
        self.count += 1;
        if self.count == self.block {
            self.means.push(self.sum / self.count as f64);
            self.sum = 0.0;
            self.count = 0;
            if self.means.len() == 2 * MIN_BLOCKS {
                self.means = self
                    .means
                    .chunks(2)
                    .map(|pair| (pair[0] + pair[1]) / 2.0)
                    .collect();
                self.block *= 2;
            }
            if self.means.len() >= MIN_BLOCKS {
                self.test(match dynamics {
                    Dynamics::Deterministic => TOLERANCE,
                    Dynamics::Stochastic => TOLERANCE_UNDER_CHANCE,
                });
            }
        }
        self.level_for
    }

    fn test(&mut self, tolerance: f64) {
        let latter = &self.means[self.means.len() / 2..];
        let Trend { rise, margin } = trend(latter);
        if rise + margin <= tolerance && rise <= margin.max(NEGLIGIBLE) {
            self.level_for
                .get_or_insert(latter.len() as u64 * self.block);
        } else if rise - margin > tolerance {
            self.level_for = None;
        }
    }
}
