//! What the live chart shows, and its exports.

use std::{fmt::Write, ops::Range};

use bevy::prelude::*;

use super::{
    command::{AddHandler, ChartCommand, ChartView},
    files::Outputs,
    frame::{Frame, Stage},
    simulation::Grid,
};
use crate::{
    history::{Replay, Sample},
    jobs::Control,
    lab::{Measure, plot::Plot},
    platform::files,
    sim::Tally,
    words::grouped,
};

#[derive(Resource, Default, Deref)]
pub struct Chart(ChartView);

impl Chart {
    /// From the bottom up.
    pub fn measures(&self) -> Vec<Measure> {
        match self.measure {
            Some(measure) => vec![measure],
            None => vec![Measure::Red, Measure::Blue],
        }
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Chart>()
        .add_systems(Frame, ask_for_segregation.in_set(Stage::Pace))
        .add_handler(handle_chart);
}

fn ask_for_segregation(chart: Res<Chart>, mut grid: ResMut<Grid>) {
    grid.measures_segregation = chart.measure == Some(Measure::Segregation);
}

fn handle_chart(
    In(command): In<ChartCommand>,
    mut chart: ResMut<Chart>,
    mut outputs: Outputs,
    grid: Res<Grid>,
) {
    let seed = grid.world().seed();
    match command {
        ChartCommand::SetChart(view) => chart.0 = view,
        ChartCommand::ExportMeasures(generations) => {
            let replay = grid.replay().clone();
            outputs.write(
                &format!("measures-{seed}"),
                "csv",
                |path, control| async move {
                    let table = measures(replay, generations, &control).await?;
                    files::write_atomically(&path, |out| Ok(out.write_all(table.as_bytes())?))?;
                    Ok(())
                },
            );
        }
        ChartCommand::ExportChart(generations) => {
            let samples = grid
                .series()
                .between(generations.start, generations.end)
                .to_vec();
            let measures = chart.measures();
            outputs.write(&format!("chart-{seed}"), "png", |path, _| async move {
                Plot::Run {
                    samples: &samples,
                    measures: &measures,
                }
                .write(&path)
            });
        }
    }
}

/// A run that has leapt can have far more generations than any table could hold.
const MAX_ROWS: u64 = 10_000_000;

/// The stretch is replayed, because the timeline does not keep every generation's measures.
async fn measures(
    mut replay: Replay,
    generations: Range<u64>,
    control: &Control,
) -> anyhow::Result<String> {
    anyhow::ensure!(
        generations.end - generations.start <= MAX_ROWS,
        "a row a generation would pass the limit of {} rows: choose a shorter stretch",
        grouped(MAX_ROWS)
    );
    let mut table = format!("{}\n", Sample::CSV_HEADER);
    while !replay.seek(generations.start.saturating_sub(1), || control.has_time())? {
        control.rest().await?;
    }
    for generation in generations.start..=generations.end {
        control.rest().await?;
        if replay.world().generation() < generation {
            replay.step(Tally::Count)?;
        }
        writeln!(table, "{}", Sample::in_full(replay.world()).csv_row())?;
    }
    Ok(table)
}
