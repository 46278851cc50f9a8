//! Some of a sweep's runs, side by side in time, to be watched.

use super::{Row, Summary, Sweep, Trial};
use crate::sim::{self, Cells, Rect};

/// In all of its worlds. They are stepped and painted between two frames.
const MAX_CELLS: i128 = 1 << 20;
/// Around the first cells of a world with no edges.
const MARGIN_ON_PLANE: i64 = 12;
const MOST_GROUPS: usize = 6;
const MOST_IN_GROUP: usize = 8;

/// The runs with one value of the first varied setting.
pub struct Group {
    /// Its place among that setting's values.
    pub value: usize,
    pub members: Vec<Member>,
}

pub struct Member {
    pub trial: Trial,
    /// The cells that are shown of it.
    pub view: Rect,
}

pub struct Ensemble {
    pub groups: Vec<Group>,
    /// Every run has made so many generations, or is over.
    steps: u64,
}

/// Up to `most` of the places below `count`, evenly apart, with the first and the last among them.
fn spread(count: usize, most: usize) -> Vec<usize> {
    let taken = count.min(most.max(1));
    let place = |index: usize| index * (count - 1) / (taken - 1).max(1);
    (0..taken).map(place).collect()
}

impl Member {
    fn begin(sweep: &Sweep, run: u64) -> anyhow::Result<Self> {
        let trial = Trial::begin(sweep, run)?;
        let world = trial.world();
        let settings = world.settings();
        let first_cells = world.bounds().unwrap_or(settings.soup_area());
        let view = settings
            .area()
            .unwrap_or(first_cells.grown(MARGIN_ON_PLANE));
        Ok(Self { trial, view })
    }
}

impl Ensemble {
    /// All runs of a sweep that varies one setting.
    pub fn whole(sweep: &Sweep) -> anyhow::Result<Self> {
        let values: Vec<usize> = (0..sweep.points() as usize).collect();
        Self::of(sweep, &values, sweep.repeats as usize)
    }

    /// As many as can be told apart, and stepped in time. There are none of a large world.
    pub fn sample(sweep: &Sweep) -> anyhow::Result<Self> {
        let cells_of = |point: u64| -> anyhow::Result<i128> {
            let scenario = sweep.scenario(point as usize, sweep.seed)?;
            match scenario.recording.script.opening().settings.area() {
                Some(area) => Ok(area.area()),
                None => Ok(Member::begin(sweep, point)?.view.area()),
            }
        };
        let room = (MAX_CELLS / cells_of(0)?.max(cells_of(sweep.points() - 1)?)) as usize;
        let count = sweep.axes.first().map_or(1, |axis| axis.values().len());
        let values = match room {
            0 => Vec::new(),
            _ => spread(count, room.min(MOST_GROUPS)),
        };
        let in_group = (MOST_GROUPS * MOST_IN_GROUP).min(room) / values.len().max(1);
        Self::of(sweep, &values, in_group)
    }

    /// A group holds repeats, or with a second varied setting one run for each of its values, the greatest first.
    fn of(sweep: &Sweep, values: &[usize], in_group: usize) -> anyhow::Result<Self> {
        let runs_with = |value: usize| -> Vec<u64> {
            match sweep.axes.get(1).map(|axis| axis.values().len()) {
                Some(count) => {
                    let others = spread(count, in_group.min(MOST_IN_GROUP)).into_iter().rev();
                    others.map(|other| (value * count + other) as u64).collect()
                }
                None => (0..sweep.repeats.min(in_group as u64))
                    .map(|repeat| repeat * sweep.points() + value as u64)
                    .collect(),
            }
        };
        let group = |&value: &usize| {
            let members = runs_with(value)
                .into_iter()
                .map(|run| Member::begin(sweep, run));
            Ok(Group {
                value,
                members: members.collect::<anyhow::Result<_>>()?,
            })
        };
        Ok(Self {
            groups: values.iter().map(group).collect::<anyhow::Result<_>>()?,
            steps: 0,
        })
    }

    pub fn members(&self) -> impl Iterator<Item = &Member> {
        self.groups.iter().flat_map(|group| &group.members)
    }

    pub fn steps(&self) -> u64 {
        self.steps
    }

    pub fn is_over(&self) -> bool {
        self.members().all(|member| member.trial.is_over())
    }

    /// Heads for so many generations from the start, for as long as `go_on` allows.
    pub fn run_to(
        &mut self,
        steps: u64,
        mut go_on: impl FnMut() -> bool,
    ) -> Result<(), sim::Error> {
        while self.steps < steps && !self.is_over() {
            for group in &mut self.groups {
                for Member { trial, .. } in &mut group.members {
                    if trial.steps == self.steps && !trial.is_over() {
                        trial.step()?;
                        if !go_on() {
                            return Ok(());
                        }
                    }
                }
            }
            self.steps += 1;
        }
        Ok(())
    }

    pub fn rows(&self) -> Vec<Row> {
        self.members().map(|member| member.trial.row()).collect()
    }

    /// How each group stands now.
    pub fn summaries(&self) -> Vec<Summary> {
        let of_group = |group: &Group| {
            let mut summary = Summary::default();
            for member in &group.members {
                summary.add(&member.trial.row());
            }
            summary
        };
        self.groups.iter().map(of_group).collect()
    }
}
