//! A sweep as data, to store, to send as a link, and to offer as a question.

use std::sync::LazyLock;

use anyhow::{Context, ensure};
use serde::{Deserialize, Serialize};

use super::{Axis, Finding, Sweep, Varied};
use crate::{
    scenario::{self, Recipe, Source},
    sim::{BadValue, Seed, limits},
};

const MAX_QUESTION_LETTERS: usize = 120;

/// All that a sweep follows from.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Experiment {
    #[serde(default)]
    pub seed: Seed,
    /// The world that is varied, as a scenario.
    pub world: String,
    pub repeats: u64,
    pub generations: u64,
    /// Each is a setting, and its values as `--vary` takes them.
    pub axes: Vec<(Varied, String)>,
    /// What `measure` answers.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub question: Option<String>,
    #[serde(default)]
    pub measure: Finding,
}

#[derive(Serialize, Deserialize)]
struct ExperimentFile {
    sweep: Experiment,
}

impl Experiment {
    pub const HEADING: &str = "[sweep]";

    pub fn parse(text: &str) -> anyhow::Result<Self> {
        let ExperimentFile { sweep } = scenario::versioned_table_of(text)?;
        let letters = sweep.question.iter().flat_map(|text| text.chars()).count();
        ensure!(
            letters <= MAX_QUESTION_LETTERS,
            "its question passes the limit of {MAX_QUESTION_LETTERS} characters"
        );
        ensure!(sweep.repeats > 0, "`repeats` is 0: expected 1 or more");
        ensure!(
            sweep.generations <= limits::GENERATION,
            "`generations` passes the limit of {}",
            limits::GENERATION
        );
        Ok(sweep)
    }

    pub fn to_text(&self) -> anyhow::Result<String> {
        let table = toml::to_string(&ExperimentFile {
            sweep: self.clone(),
        })?;
        Ok(format!("format = 1\n\n{table}"))
    }

    pub fn sweep(&self) -> anyhow::Result<Sweep> {
        let axis = |(varied, values): &(Varied, String)| {
            Axis::new(*varied, values).with_context(|| varied.word())
        };
        Ok(Sweep {
            source: Source::parse(&self.world).context("its world")?,
            recipe: Recipe::default(),
            axes: self.axes.iter().map(axis).collect::<anyhow::Result<_>>()?,
            repeats: self.repeats,
            seed: self.seed,
            generations: self.generations,
            until_stable: false,
        })
    }

    /// The question that a plot of this finding answers.
    pub fn question_for(&self, finding: Finding) -> String {
        if let Some(question) = self.question.as_ref().filter(|_| finding == self.measure) {
            return question.clone();
        }
        let names: Vec<_> = self.axes.iter().map(|(varied, _)| varied.noun()).collect();
        let verb = if names.len() == 1 { "does" } else { "do" };
        format!(
            "How {verb} {} change {}?",
            names.join(" and "),
            finding.noun()
        )
    }
}

#[derive(Deserialize)]
pub struct Question {
    pub name: String,
    /// One line on its world.
    pub about: String,
    /// Its picture is of this generation.
    #[serde(default)]
    pub pictured_at: u64,
    pub sweep: Experiment,
}

impl Question {
    pub fn all() -> &'static [Self] {
        #[derive(Deserialize)]
        struct File {
            questions: Vec<Question>,
        }
        static READ: LazyLock<File> = LazyLock::new(|| {
            scenario::table_of(include_str!("../../assets/questions.toml"))
                .expect("the tests ask every question")
        });
        &READ.questions
    }

    pub fn find(typed: &str) -> Result<&'static Self, BadValue> {
        let is_meant = |question: &&Self| question.name.eq_ignore_ascii_case(typed.trim());
        Self::all().iter().find(is_meant).ok_or_else(|| {
            let names: Vec<_> = Self::all().iter().map(|one| one.name.as_str()).collect();
            BadValue::expected(format_args!("one of {}", names.join(", ")))
        })
    }

    pub fn title(&self) -> &str {
        self.sweep.question.as_deref().unwrap_or(&self.name)
    }
}
