//! Plays a story to its end as a reader would, with many seeds, and counts how often each page comes out as meant.

use std::sync::Arc;

use rayon::prelude::*;

use super::{Control, Exhibit, Move, Reading, Story};
use crate::sim::Seed;

/// A reader waits no longer for a page's finding.
const PATIENCE_SECONDS: f64 = 40.0;
const FRAME_SECONDS: f64 = 0.1;
/// Before the first move, and between two.
const PAUSE_SECONDS: f64 = 1.0;
/// Of the readings in which a page must come to its first finding.
const LEAST_SHARE_AS_MEANT: f64 = 0.9;
const MAX_WORDS: usize = 45;
/// Far more than one reading takes.
const SEEDS_APART: u64 = 1 << 20;

/// How one page went, over all readings.
#[derive(Default)]
pub struct PageReport {
    pub words: usize,
    pub has_findings: bool,
    /// The readings that came to its first finding.
    pub as_meant: u64,
    /// What the first of them read there.
    pub example: Option<String>,
}

pub struct Rehearsal {
    pub readings: u64,
    pub pages: Vec<PageReport>,
}

fn moves_of(exhibit: &Exhibit) -> Vec<Move> {
    let Exhibit::One(bench) = exhibit else {
        return vec![Move::Run];
    };
    match &bench.setup.control {
        Control::Watch => Vec::new(),
        Control::Draw { taps } | Control::Switch { taps } => {
            let steps = [Move::Step; 3];
            taps.iter().copied().map(Move::Touch).chain(steps).collect()
        }
        Control::Carry { taps, .. } => {
            let touch = taps.iter().take(1).copied().map(Move::Touch);
            touch
                .chain(taps.iter().skip(1).copied().map(Move::Drag))
                .collect()
        }
        Control::Guess { .. } => vec![Move::Pick(0)],
        Control::Slide { to } => vec![Move::Slide(*to)],
        Control::Choose => vec![Move::Pick(bench.setup.worlds.len() - 1)],
    }
}

fn is_as_meant(reading: &Reading) -> bool {
    reading.found.as_ref().is_some_and(|found| found.place == 0)
}

fn play_page(reading: &mut Reading) -> anyhow::Result<()> {
    for made in moves_of(&reading.exhibit) {
        reading.pass(PAUSE_SECONDS, || true)?;
        if !is_as_meant(reading) {
            reading.make(made)?;
        }
    }
    for _ in 0..(PATIENCE_SECONDS / FRAME_SECONDS) as u32 {
        if is_as_meant(reading) || reading.page().findings.is_empty() {
            break;
        }
        reading.pass(FRAME_SECONDS, || true)?;
    }
    Ok(())
}

impl Rehearsal {
    pub fn of(story: &Arc<Story>, readings: u64) -> anyhow::Result<Self> {
        let read = |number: u64| {
            let mut reading =
                Reading::open(story.clone(), 0, Seed::default().plus(number * SEEDS_APART))?;
            let mut found = Vec::new();
            for index in 0..story.pages.len() {
                reading.turn_to(index)?;
                play_page(&mut reading)?;
                found.push(reading.found.take());
            }
            anyhow::Ok(found)
        };
        let all: Vec<_> = (0..readings)
            .into_par_iter()
            .map(read)
            .collect::<Result<_, _>>()?;
        let report = |(index, page): (usize, &super::Page)| {
            let found = || {
                all.iter()
                    .filter_map(move |reading| reading[index].as_ref())
            };
            PageReport {
                words: page.words(),
                has_findings: !page.findings.is_empty(),
                as_meant: found().filter(|found| found.place == 0).count() as u64,
                example: found().next().map(|found| found.text.clone()),
            }
        };
        Ok(Self {
            readings,
            pages: story.pages.iter().enumerate().map(report).collect(),
        })
    }

    /// What the author should mend.
    pub fn faults(&self) -> Vec<String> {
        let mut faults = Vec::new();
        for (number, page) in (1..).zip(&self.pages) {
            if page.words > MAX_WORDS {
                faults.push(format!(
                    "page {number} has {} words, and the most is {MAX_WORDS}",
                    page.words
                ));
            }
            if page.has_findings
                && (page.as_meant as f64) < LEAST_SHARE_AS_MEANT * self.readings as f64
            {
                faults.push(format!(
                    "page {number} came to its first finding in only {} of {} readings",
                    page.as_meant, self.readings
                ));
            }
        }
        faults
    }
}
