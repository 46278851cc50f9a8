//! The numbers that describe a generation.

use crate::{history::Sample, sim::named_values};

named_values! {
    #[derive(Default)]
    pub enum Measure {
        #[default]
        Population = "population",
        Blue = "blue",
        Red = "red",
        BlueShare = "blue-share",
        Births = "births",
        Deaths = "deaths",
        Flips = "flips",
        Conversions = "conversions",
        Segregation = "segregation",
    }
}

impl Measure {
    pub fn meaning(self) -> &'static str {
        match self {
            Self::Population => "Live cells",
            Self::Blue => "Blue cells",
            Self::Red => "Red cells",
            Self::BlueShare => "The share of live cells that are blue",
            Self::Births => "Cells born in a generation, in the life step and in revolutions",
            Self::Deaths => "Cells that die in a generation, in the life step and in revolutions",
            Self::Flips => "Cells that polarization sends to the other side",
            Self::Conversions => "Survivors that their neighbours persuade to the other side",
            Self::Segregation => "The share of neighbouring live pairs that are on the same side",
        }
    }

    /// There is none where it was not measured, or is a share of nothing.
    pub fn of(self, sample: &Sample) -> Option<f64> {
        let Sample {
            census,
            changes,
            segregation,
            ..
        } = *sample;
        let count = match self {
            Self::BlueShare => {
                return (census.population() > 0)
                    .then(|| census.blue as f64 / census.population() as f64);
            }
            Self::Segregation => return segregation.map(f64::from),
            Self::Population => census.population(),
            Self::Blue => census.blue,
            Self::Red => census.red,
            Self::Births => changes?.births,
            Self::Deaths => changes?.deaths,
            Self::Flips => changes?.flips,
            Self::Conversions => changes?.conversions,
        };
        Some(count as f64)
    }
}
