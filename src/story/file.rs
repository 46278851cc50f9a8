//! From a story's text to its pages. A story may be a stranger's, so all that could make it slow has a limit.

use std::collections::BTreeMap;

use anyhow::{Context, bail, ensure};
use serde::Deserialize;

use super::{
    Claim, Control, Page, Scene, Setup, Story, Task, Trials, Verb,
    figures::{Condition, Figure, Sentence},
};
use crate::{
    history::{Recording, Script},
    lab::{Axis, Finding, Sweep},
    scenario::{self, Recipe, Source},
    sim::{Cells, Opening, Point, Probability, Rect, Start, World},
    words::{printable, quoted},
};

const MAX_BYTES: usize = 256 << 10;
const MAX_PAGES: usize = 60;
const MAX_TITLE_LETTERS: usize = 60;
const MAX_TEXT_LETTERS: usize = 500;
const MAX_LABEL_LETTERS: usize = 24;
const MAX_OPTIONS: usize = 4;
const MAX_SIDE: i64 = 128;
/// Every cell's fate is worked out after each tap.
const MAX_SIDE_TO_TAP: i64 = 32;
const MAX_SPEED: f64 = 240.0;
const MAX_WORLDS_AT_ONCE: u64 = 200;
const MAX_VALUES: usize = 12;
const MAX_GENERATIONS: u64 = 5000;
const USUAL_SPEED: f64 = 6.0;
/// Many worlds run for so long, unless a speed is given.
const USUAL_SECONDS: f64 = 5.0;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct StoryFile {
    #[serde(rename = "format")]
    _format: Option<i64>,
    title: String,
    #[serde(default)]
    worlds: BTreeMap<String, String>,
    pages: Vec<PageTable>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PageTable {
    title: String,
    text: String,
    #[serde(rename = "do")]
    verb: Option<Verb>,
    world: Option<String>,
    #[serde(default)]
    choices: Vec<ChoiceTable>,
    speed: Option<f64>,
    zoom: Option<Rect>,
    focus: Option<Point>,
    #[serde(default)]
    taps: Vec<Point>,
    slide_to: Option<Probability>,
    strength: Option<u32>,
    #[serde(default)]
    answers: Vec<String>,
    vary: Option<String>,
    repeats: Option<u64>,
    generations: Option<u64>,
    measure: Option<Finding>,
    top: Option<f64>,
    #[serde(default)]
    findings: Vec<FindingTable>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ChoiceTable {
    label: String,
    world: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct FindingTable {
    #[serde(default)]
    when: Vec<Condition>,
    say: Sentence,
}

fn within(limit: usize, key: &str, text: &str) -> anyhow::Result<String> {
    ensure!(
        text.chars().count() <= limit,
        "`{key}` passes the limit of {limit} characters"
    );
    Ok(printable(text.trim()))
}

/// A save begins on the board that it holds.
fn opening_of(recording: &Recording) -> anyhow::Result<Opening> {
    let Some(now) = &recording.now else {
        ensure!(
            recording.script.events().len() == 0,
            "a story's world has no [[at]] tables. Open it, and save it at the moment that you want"
        );
        return Ok(recording.script.opening().clone());
    };
    Ok(Opening {
        settings: now.settings,
        revolutions: now
            .revolutions
            .iter()
            .map(|placed| placed.revolution)
            .collect(),
        seed: now.seed,
        generation: 0,
        ground: now.terrain.groundwork(),
        patrols: Vec::new(),
        start: Start::Cells {
            pattern: now.cells.to_pattern().into(),
            at: Point::default(),
        },
    })
}

fn checked_area(opening: &Opening) -> anyhow::Result<Rect> {
    let area = opening
        .settings
        .area()
        .context("it needs a `size`, since a story's worlds have edges")?;
    ensure!(
        area.width.max(area.height) <= MAX_SIDE,
        "its size passes the limit of {MAX_SIDE}x{MAX_SIDE}"
    );
    Ok(area)
}

fn scene_of(text: &str) -> anyhow::Result<Scene> {
    let recording = scenario::from_toml(text)?.recording;
    let opening = opening_of(&recording)?;
    let area = checked_area(&opening)?;
    World::open(&opening)?;
    let view = recording
        .direction
        .view
        .and_then(|view| view.intersection(area));
    Ok(Scene {
        label: String::new(),
        opening,
        view: view.unwrap_or(area),
    })
}

type Scenes = BTreeMap<String, Scene>;

fn scene_named(scenes: &Scenes, name: &str) -> anyhow::Result<Scene> {
    let scene = scenes.get(name).cloned();
    scene.with_context(|| format!("[worlds] has no {}", quoted(name)))
}

impl PageTable {
    fn scene(&self, scenes: &Scenes) -> anyhow::Result<Scene> {
        scene_named(scenes, self.world.as_deref().context("it needs a `world`")?)
    }

    fn speed_or(&self, usual: f64) -> anyhow::Result<f64> {
        let speed = self.speed.unwrap_or(usual.min(MAX_SPEED));
        ensure!(
            speed > 0.0 && speed <= MAX_SPEED,
            "`speed` is {speed}: expected a number above 0, up to {MAX_SPEED}"
        );
        Ok(speed)
    }

    fn setup(&self, control: Control, scenes: &Scenes) -> anyhow::Result<Task> {
        let worlds = if matches!(control, Control::Choose) {
            ensure!(
                (2..=MAX_OPTIONS).contains(&self.choices.len()),
                "it needs 2 to {MAX_OPTIONS} `choices`"
            );
            let labelled = |choice: &ChoiceTable| {
                Ok(Scene {
                    label: within(MAX_LABEL_LETTERS, "label", &choice.label)?,
                    ..scene_named(scenes, &choice.world)?
                })
            };
            self.choices
                .iter()
                .map(labelled)
                .collect::<anyhow::Result<_>>()?
        } else {
            vec![self.scene(scenes)?]
        };
        let view = worlds[0].view;
        ensure!(
            self.zoom.is_none_or(|zoom| view.encloses(zoom)),
            "`zoom` does not lie within its world"
        );
        let shown = self.zoom.unwrap_or(view);
        ensure!(
            self.taps
                .iter()
                .chain(&self.focus)
                .all(|&cell| shown.contains(cell)),
            "`taps` and `focus` must lie within the cells that are shown"
        );
        ensure!(
            !control.goes_by_steps() || shown.width.max(shown.height) <= MAX_SIDE_TO_TAP,
            "it shows more than {MAX_SIDE_TO_TAP}x{MAX_SIDE_TO_TAP} cells, which are too small to tap. Give it a `zoom`"
        );
        Ok(Task::One(Setup {
            control,
            worlds,
            speed: self.speed_or(USUAL_SPEED)?,
            zoom: self.zoom,
            focus: self.focus,
        }))
    }

    fn trials(
        &self,
        usual: Finding,
        sketch_top: Option<f64>,
        scenes: &Scenes,
    ) -> anyhow::Result<Task> {
        let vary = self
            .vary
            .as_deref()
            .context("it needs `vary`, such as \"polarization=0,0.3\"")?;
        let axis: Axis = vary.parse().context("`vary`")?;
        ensure!(
            axis.values().len() <= MAX_VALUES,
            "`vary` passes the limit of {MAX_VALUES} values"
        );
        ensure!(
            sketch_top.is_none() || axis.numbers().is_some(),
            "a sketch needs `vary` to give rising numbers"
        );
        let opening = self.scene(scenes)?.opening;
        let world = Recording::from(Script::new(opening.clone(), []));
        let sweep = Sweep {
            source: Source::parse(&scenario::to_toml(&world.into())?)?,
            recipe: Recipe::default(),
            axes: vec![axis],
            repeats: self.repeats.context("it needs `repeats`")?,
            seed: opening.seed,
            generations: self.generations.context("it needs `generations`")?,
            until_stable: false,
        };
        ensure!(
            (1..=MAX_WORLDS_AT_ONCE).contains(&sweep.runs()),
            "it has {} worlds in all: expected 1 up to the limit of {MAX_WORLDS_AT_ONCE}",
            sweep.runs()
        );
        ensure!(
            (1..=MAX_GENERATIONS).contains(&sweep.generations),
            "`generations`: expected 1 up to the limit of {MAX_GENERATIONS}"
        );
        for point in 0..sweep.points() as usize {
            let varied = sweep.scenario(point, sweep.seed)?.recording;
            checked_area(varied.script.opening()).with_context(|| sweep.describe(point))?;
        }
        sweep.check()?;
        Ok(Task::Many(Box::new(Trials {
            speed: self.speed_or(sweep.generations as f64 / USUAL_SECONDS)?,
            sweep,
            finding: self.measure.unwrap_or(usual),
            sketch_top,
        })))
    }

    fn task(&self, scenes: &Scenes) -> anyhow::Result<Task> {
        let taps = self.taps.clone();
        let control = match self.verb {
            None if self.world.is_none() => return Ok(Task::Read),
            None | Some(Verb::Watch) => Control::Watch,
            Some(Verb::Draw) => Control::Draw { taps },
            Some(Verb::Switch) => Control::Switch { taps },
            Some(Verb::Choose) => Control::Choose,
            Some(Verb::Carry) => {
                let strength = self.strength.context("it needs a `strength`")?;
                ensure!(
                    i64::from(strength) <= MAX_SIDE,
                    "`strength` passes the limit of {MAX_SIDE}"
                );
                Control::Carry { taps, strength }
            }
            Some(Verb::Slide) => Control::Slide {
                to: self
                    .slide_to
                    .context("it needs `slide_to`, for --verify to slide to")?,
            },
            Some(Verb::Guess) => {
                ensure!(
                    (2..=MAX_OPTIONS).contains(&self.answers.len()),
                    "it needs 2 to {MAX_OPTIONS} `answers`"
                );
                let checked = |answer: &String| within(MAX_LABEL_LETTERS, "answers", answer);
                Control::Guess {
                    answers: self
                        .answers
                        .iter()
                        .map(checked)
                        .collect::<anyhow::Result<_>>()?,
                }
            }
            Some(Verb::Count) => return self.trials(Finding::Extinct, None, scenes),
            Some(Verb::Sketch) => {
                let top = self.top.filter(|top| top.is_finite() && *top > 0.0);
                let top =
                    top.context("it needs `top`, a number above 0 for the top of its chart")?;
                return self.trials(Finding::Population, Some(top), scenes);
            }
        };
        self.setup(control, scenes)
    }

    fn page(self, scenes: &Scenes) -> anyhow::Result<Page> {
        let task = self.task(scenes)?;
        let mut findings = Vec::new();
        for FindingTable { when, say } in self.findings {
            within(MAX_TEXT_LETTERS, "say", &say.at_its_longest())?;
            let is_missing = |figure: &Figure| match task {
                Task::Read => true,
                Task::One(_) => figure.needs_many_worlds(),
                Task::Many(_) => !figure.needs_many_worlds(),
            };
            let missing = when
                .iter()
                .flat_map(Condition::figures)
                .chain(say.figures())
                .find(is_missing);
            if let Some(figure) = missing {
                bail!("this kind of page has no figure '{figure}'");
            }
            findings.push(Claim { when, say });
        }
        Ok(Page {
            title: within(MAX_TITLE_LETTERS, "title", &self.title)?,
            text: within(MAX_TEXT_LETTERS, "text", &self.text)?,
            task,
            findings,
        })
    }
}

impl Story {
    pub fn parse(text: &str) -> anyhow::Result<Self> {
        ensure!(
            text.len() <= MAX_BYTES,
            "the story passes the limit of {} KiB",
            MAX_BYTES >> 10
        );
        let file: StoryFile = scenario::versioned_table_of(text)?;
        ensure!(
            (1..=MAX_PAGES).contains(&file.pages.len()) && file.worlds.len() <= MAX_PAGES,
            "a story has 1 up to the limit of {MAX_PAGES} pages, and as many worlds"
        );
        let mut scenes = Scenes::new();
        for (name, world) in file.worlds {
            let scene = scene_of(&world).with_context(|| format!("the world {}", quoted(&name)))?;
            scenes.insert(name, scene);
        }
        let page = |(number, table): (usize, PageTable)| {
            table
                .page(&scenes)
                .with_context(|| format!("page {number}"))
        };
        Ok(Self {
            title: within(MAX_TITLE_LETTERS, "title", &file.title)?,
            pages: (1..)
                .zip(file.pages)
                .map(page)
                .collect::<anyhow::Result<_>>()?,
            text: text.to_owned(),
        })
    }
}
