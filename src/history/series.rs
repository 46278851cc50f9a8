//! The counts of a run over time, for charts. They thin out away from the present, so their memory is bound.

use std::sync::Arc;

use crate::sim::{Cells, Census, Changes, World};

const MAX_SAMPLES: usize = 2048;
/// This many generations before the one last recorded are never thinned.
const RECENT: u64 = 512;
const LONGEST_STEPPED_RUN: u64 = 1 << 24;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sample {
    pub generation: u64,
    pub census: Census,
    pub changes: Option<Changes>,
    pub segregation: Option<f32>,
}

impl Sample {
    pub const CSV_HEADER: &str =
        "generation,population,blue,red,births,deaths,flips,conversions,segregation";

    /// The counts alone.
    pub fn of(world: &World) -> Self {
        Self {
            generation: world.generation(),
            census: world.census(),
            changes: world.changes(),
            segregation: None,
        }
    }

    /// With segregation, which costs several life steps to measure.
    pub fn in_full(world: &World) -> Self {
        Self {
            segregation: world.segregation().map(|share| share as f32),
            ..Self::of(world)
        }
    }

    pub fn csv_row(&self) -> String {
        let Census { blue, red } = self.census;
        let Changes {
            births,
            deaths,
            flips,
            conversions,
        } = self.changes.unwrap_or_default();
        let segregation = self
            .segregation
            .map(|share| format!("{share:.4}"))
            .unwrap_or_default();
        format!(
            "{},{},{blue},{red},{births},{deaths},{flips},{conversions},{segregation}",
            self.generation,
            blue + red
        )
    }
}

/// Samples in order of generation.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Series(Arc<Vec<Sample>>);

impl Series {
    /// The generations from one sample to the next, for about `samples` of them in a run of `length` from `first`.
    pub fn spacing(first: &World, length: u64, samples: u64) -> u64 {
        let spacing = length / samples + 1;
        // A leap is much faster from one round number to another.
        if length > LONGEST_STEPPED_RUN || first.tree().is_some() {
            spacing.next_power_of_two()
        } else {
            spacing
        }
    }

    pub fn samples(&self) -> &[Sample] {
        &self.0
    }

    /// The samples from generation `first` to `last`.
    pub fn between(&self, first: u64, last: u64) -> &[Sample] {
        let up_to_last = &self.0[..self.0.partition_point(|sample| sample.generation <= last)];
        &up_to_last[up_to_last.partition_point(|sample| sample.generation < first)..]
    }

    pub fn record(&mut self, sample: Sample) {
        let samples = Arc::make_mut(&mut self.0);
        match samples.binary_search_by_key(&sample.generation, |known| known.generation) {
            Ok(index) => {
                samples[index] = Sample {
                    changes: sample.changes.or(samples[index].changes),
                    ..sample
                }
            }
            Err(index) => samples.insert(index, sample),
        }
        if samples.len() > MAX_SAMPLES {
            let spacing = (samples[samples.len() - 1].generation - samples[0].generation)
                / (MAX_SAMPLES as u64 / 2)
                + 1;
            let recent = sample.generation.saturating_sub(RECENT)..=sample.generation;
            samples.dedup_by(|next, kept| {
                next.generation / spacing == kept.generation / spacing
                    && !recent.contains(&next.generation)
            });
        }
    }

    pub(super) fn forget_after(&mut self, generation: u64) {
        if self
            .0
            .last()
            .is_some_and(|last| last.generation > generation)
        {
            *self = Self(Arc::new(self.between(0, generation).to_vec()));
        }
    }
}

impl FromIterator<Sample> for Series {
    fn from_iter<I: IntoIterator<Item = Sample>>(samples: I) -> Self {
        let mut series = Self::default();
        for sample in samples {
            series.record(sample);
        }
        series
    }
}
