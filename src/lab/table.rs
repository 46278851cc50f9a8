//! The rows of a sweep as CSV, and reading them back to go on after an interruption.

use std::io::Write;

use anyhow::{Context, ensure};
use rayon::prelude::*;

use super::{Ending, Row, Sweep};
use crate::{
    jobs::{Control, block_on},
    sim::{Census, Seed},
};

const COLUMNS: [&str; 8] = [
    "seed",
    "generation",
    "population",
    "blue",
    "red",
    "outcome",
    "settled_at",
    "period",
];
/// The file does not hold the settings that are not varied, so this many of its rows are run again and compared.
const ROWS_RUN_AGAIN: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SeedOrigin {
    Given,
    Drawn,
}

fn header(sweep: &Sweep) -> impl Iterator<Item = &str> {
    sweep
        .axes
        .iter()
        .map(|axis| axis.varied.word())
        .chain(COLUMNS)
}

pub fn write_header(sweep: &Sweep, out: &mut csv::Writer<impl Write>) -> csv::Result<()> {
    out.write_record(header(sweep))
}

pub fn write_row(sweep: &Sweep, row: &Row, out: &mut csv::Writer<impl Write>) -> csv::Result<()> {
    let Row {
        point,
        seed,
        generation,
        census,
        ending,
        settled_at,
        period,
    } = *row;
    let Census { blue, red } = census;
    out.serialize((
        sweep.values_at(point),
        seed,
        generation,
        blue + red,
        blue,
        red,
        ending,
        settled_at,
        period,
    ))
}

pub fn write_all(sweep: &Sweep, rows: &[Row], out: impl Write) -> anyhow::Result<()> {
    let mut out = csv::Writer::from_writer(out);
    write_header(sweep, &mut out)?;
    for row in rows {
        write_row(sweep, row, &mut out)?;
    }
    Ok(out.flush()?)
}

/// The rows that an earlier go at this sweep left in `text`. A seed that was only drawn gives way to theirs.
pub fn resume(sweep: &mut Sweep, text: &str, seed_origin: SeedOrigin) -> anyhow::Result<Vec<Row>> {
    let rows = read(sweep, text, seed_origin)?;
    check_sample(sweep, &rows)?;
    Ok(rows)
}

/// The same rows, taken on trust.
pub fn read(sweep: &mut Sweep, text: &str, seed_origin: SeedOrigin) -> anyhow::Result<Vec<Row>> {
    // A kill can tear the last line.
    let (whole, torn) = text.rsplit_once('\n').unwrap_or(("", text));
    if whole.is_empty()
        && header(sweep)
            .collect::<Vec<_>>()
            .join(",")
            .starts_with(torn)
    {
        return Ok(Vec::new());
    }
    let mut reader = csv::ReaderBuilder::new()
        .trim(csv::Trim::All)
        .from_reader(whole.as_bytes());
    ensure!(
        reader.headers()?.iter().eq(header(sweep)),
        "it was made with other settings: its columns differ"
    );
    let mut rows = Vec::new();
    for (run, record) in (0..).zip(reader.records()) {
        let record = record?;
        let line = run + 2;
        let varied = sweep.axes.len();
        let results: csv::StringRecord = record.iter().skip(varied).collect();
        type Results = (Seed, u64, u64, u64, u64, String, Option<u64>, Option<u64>);
        let (seed, generation, _, blue, red, ending, settled_at, period): Results = results
            .deserialize(None)
            .with_context(|| format!("line {line}"))?;
        let ending: Ending = ending
            .parse()
            .with_context(|| format!("line {line}: the outcome"))?;
        if run == 0 && seed_origin == SeedOrigin::Drawn {
            sweep.seed = seed;
        }
        ensure!(
            run < sweep.runs(),
            "it was made with other settings: it has more rows than this sweep"
        );
        let (point, expected_seed) = sweep.place_of(run);
        let is_in_place =
            seed == expected_seed && record.iter().take(varied).eq(sweep.values_at(point));
        ensure!(
            is_in_place,
            "it was made with other settings: line {line} has other values or another seed"
        );
        rows.push(Row {
            point,
            seed,
            generation,
            census: Census { blue, red },
            ending,
            settled_at,
            period,
        });
    }
    Ok(rows)
}

/// Runs some of the rows again, to see that the sweep's settings give them.
fn check_sample(sweep: &Sweep, rows: &[Row]) -> anyhow::Result<()> {
    // The fullest and the longest run are the likeliest to show a difference.
    let fullest = (0..rows.len()).max_by_key(|&run| rows[run].census.population());
    let longest = (0..rows.len()).max_by_key(|&run| rows[run].generation);
    let sample: Vec<_> = (0..rows.len())
        .step_by(rows.len() / (ROWS_RUN_AGAIN - 2) + 1)
        .chain(fullest)
        .chain(longest)
        .collect();
    sample.par_iter().try_for_each(|&run| {
        let is_same = block_on(sweep.row(run as u64, &Control::unstoppable()))? == rows[run];
        ensure!(
            is_same,
            "it was made with other settings: they give another result on line {}",
            run + 2
        );
        Ok(())
    })
}
