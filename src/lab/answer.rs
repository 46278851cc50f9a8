//! A sweep's results in plain words: the sentence that says what its plot shows, and the lines that say what was run.

use super::{Axis, Estimate, Finding, Summary, Sweep, Varied};
use crate::{
    scenario::{Scenario, Source},
    sim::{Cells, Edges, Preset, Start, World},
    words::{capitalised, count_of, printable},
};

const MAX_TITLE_LETTERS: usize = 40;

#[derive(Clone, Copy)]
struct Mean {
    point: usize,
    estimate: Estimate,
}

impl Mean {
    /// Means whose intervals overlap are not told apart.
    fn is_above(self, other: Self) -> bool {
        self.estimate.band()[0] > other.estimate.band()[1]
    }
}

struct Results<'a> {
    sweep: &'a Sweep,
    finding: Finding,
    first: Mean,
    last: Mean,
    least: Mean,
    most: Mean,
}

impl Results<'_> {
    fn amount(&self, mean: Mean) -> String {
        self.finding.in_plain_figures(mean.estimate.mean)
    }

    fn along_curve(&self, axis: &Axis) -> String {
        let Self {
            first,
            last,
            least,
            most,
            ..
        } = *self;
        let value = |mean: Mean| &axis.values()[mean.point];
        let at = |mean: Mean| format!("{} at {}", self.amount(mean), value(mean));
        let course = if first.is_above(least) && last.is_above(least) {
            format!(
                "falls from {} to {}, and then rises to {}",
                self.amount(first),
                at(least),
                self.amount(last)
            )
        } else if most.is_above(first) && most.is_above(last) {
            format!(
                "rises from {} to {}, and then falls to {}",
                self.amount(first),
                at(most),
                self.amount(last)
            )
        } else if last.is_above(first) {
            format!("rises from {} to {}", self.amount(first), self.amount(last))
        } else if first.is_above(last) {
            format!("falls from {} to {}", self.amount(first), self.amount(last))
        } else {
            format!("is highest, {}, and lowest, {}", at(most), at(least))
        };
        format!(
            "As {} goes from {} to {}, {} {course}",
            axis.varied.noun(),
            value(first),
            value(last),
            self.finding.noun()
        )
    }

    fn sentence(&self) -> String {
        let Self {
            sweep, least, most, ..
        } = *self;
        let noun = capitalised(self.finding.noun());
        match &sweep.axes[..] {
            _ if self.amount(least) == self.amount(most) => {
                format!("{noun} is {} throughout", self.amount(most))
            }
            _ if !most.is_above(least) => format!(
                "{noun} lies between {} and {}, which could be chance alone",
                self.amount(least),
                self.amount(most)
            ),
            [axis] if axis.numbers().is_some() => self.along_curve(axis),
            _ => format!(
                "{noun} is highest with {} ({}), and lowest with {} ({})",
                sweep.describe(most.point),
                self.amount(most),
                sweep.describe(least.point),
                self.amount(least)
            ),
        }
    }
}

/// Whether a revolution acts for ever, in the world that the sweep begins with.
fn has_lasting_revolution(sweep: &Sweep) -> bool {
    let Ok(Scenario { recording, .. }) = sweep.scenario(0, sweep.seed) else {
        return false;
    };
    let revolutions = &recording.script.opening().revolutions;
    recording
        .script
        .events()
        .all(|event| !event.action.changes_revolutions())
        && revolutions
            .iter()
            .any(|one| one.on && one.lifetime().is_none())
}

/// What the plot of a finding shows, in one sentence. There is none before any run has ended.
pub fn answer(sweep: &Sweep, points: &[Summary], finding: Finding) -> Option<String> {
    points.iter().find(|point| point.runs > 0)?;
    let mean_at = |(point, summary): (usize, &Summary)| {
        Some(Mean {
            point,
            estimate: summary.estimate(finding)?,
        })
    };
    let means: Vec<Mean> = points.iter().enumerate().filter_map(mean_at).collect();
    let by_height = |one: &&Mean, other: &&Mean| one.estimate.mean.total_cmp(&other.estimate.mean);
    let results = || {
        Some(Results {
            sweep,
            finding,
            first: *means.first()?,
            last: *means.last()?,
            least: *means.iter().min_by(by_height)?,
            most: *means.iter().max_by(by_height)?,
        })
    };
    let shown = match (results(), finding) {
        (Some(results), _) => results.sentence(),
        (None, Finding::SettledAt) => "No world settles in that time".to_owned(),
        (None, _) => "No world has a living cell at the end".to_owned(),
    };
    let is_about_survival = !matches!(finding, Finding::Blue | Finding::Red | Finding::BlueShare);
    Some(if is_about_survival && has_lasting_revolution(sweep) {
        format!("{shown}; no world can die out while its revolution keeps raising the dead.")
    } else {
        format!("{shown}.")
    })
}

/// The world and its settings, without those that are varied.
fn describe_world(sweep: &Sweep, scenario: &Scenario, world: &World) -> [String; 2] {
    let is_fixed = |part: &(Varied, String)| sweep.axes.iter().all(|axis| axis.varied != part.0);
    let joined = |parts: Vec<(Varied, String)>| {
        let parts: Vec<String> = parts
            .into_iter()
            .filter(is_fixed)
            .map(|part| part.1)
            .collect();
        parts.join(", ")
    };
    let settings = world.settings();
    let start = match scenario.recording.script.opening().start {
        Start::Soup(soup) if world.generation() == 0 => {
            (Varied::Density, format!("a soup of {}", soup.density))
        }
        _ => (
            Varied::Pattern,
            count_of(world.census().population() as usize, "cell") + " at first",
        ),
    };
    let mut parts = vec![(Varied::Edges, format!("{} edges", settings.edges)), start];
    if settings.edges != Edges::Infinite {
        parts.insert(0, (Varied::Size, settings.size.to_string()));
    }
    parts.push(match world.revolutions() {
        [one] => (
            Varied::Strength,
            format!("a revolution of strength {}", one.revolution.strength),
        ),
        all => (Varied::Preset, count_of(all.len(), "revolution")),
    });
    let ground = if world.terrain().is_bare() {
        ""
    } else {
        ", with ground"
    };
    let title = scenario.title.as_deref().unwrap_or("Untitled world");
    let title: String = printable(title)
        .replace('\n', " ")
        .chars()
        .take(MAX_TITLE_LETTERS)
        .collect();
    let named =
        |varied: Varied, value: &dyn std::fmt::Display| (varied, format!("{varied} {value}"));
    let rules = vec![
        named(Varied::Rule, &settings.rule),
        named(Varied::Persuasion, &settings.persuasion),
        named(Varied::Tie, &settings.tie),
        named(Varied::Unpersuaded, &settings.unpersuaded),
        named(Varied::EvenBirth, &settings.even_birth),
        named(Varied::Polarization, &settings.polarization),
    ];
    [
        format!("{title}: {}{ground}", joined(parts)),
        capitalised(&joined(rules)),
    ]
}

/// Three lines that say what was run: the world, its settings, and the seeds and runs.
pub fn provenance(sweep: &Sweep, points: &[Summary]) -> anyhow::Result<[String; 3]> {
    let mut scenario = sweep.scenario(0, sweep.seed)?;
    let is_usual = matches!(sweep.source, Source::Nothing);
    if let (None, true) = (&scenario.title, is_usual) {
        let preset = sweep.recipe.preset.unwrap_or(Preset::Article);
        scenario.title = Some(format!("The {preset} preset"));
    }
    let [world, settings] = describe_world(sweep, &scenario, scenario.recording.replay(0)?.world());
    let runs = points.iter().map(|point| point.runs).min().unwrap_or(0);
    let seeds = match runs {
        0 | 1 => format!("Seed {}", sweep.seed),
        _ => format!("Seeds {} to {}", sweep.seed, sweep.seed.plus(runs - 1)),
    };
    let length = if sweep.until_stable { "up to " } else { "" };
    let runs = format!(
        "{seeds}: {} a point, {length}{}",
        count_of(runs as usize, "run"),
        count_of(sweep.generations as usize, "generation")
    );
    Ok([world, settings, runs])
}
