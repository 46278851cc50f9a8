//! What a file or a link may hold besides a run.

use std::sync::Arc;

use anyhow::Context;

use super::{Code, code::Contents};
use crate::{game::map_duel::Record, lab::Experiment, story::Story};

#[derive(Clone)]
pub enum Document {
    Story(Arc<Story>),
    Experiment(Arc<Experiment>),
    /// A match on a map, as far as it has been played.
    Duel(Arc<Record>),
}

/// Whether a line of the text opens this table. In valid TOML, a line within a string does not count.
fn has_table(text: &str, heading: &str) -> bool {
    let key = heading.trim_matches(['[', ']']);
    text.lines()
        .any(|line| line.trim_start().starts_with(heading))
        && text
            .parse::<toml::Table>()
            .map_or(true, |table| table.contains_key(key))
}

impl Document {
    /// There is none if the text is not meant as one.
    pub fn parse(text: &str) -> Option<anyhow::Result<Self>> {
        if has_table(text, Story::HEADING) {
            Some(Story::parse(text).map(|story| Self::Story(story.into())))
        } else if has_table(text, Experiment::HEADING) {
            Some(Experiment::parse(text).map(|experiment| Self::Experiment(experiment.into())))
        } else if has_table(text, Record::HEADING) {
            Some(Record::parse(text).map(|record| Self::Duel(record.into())))
        } else {
            None
        }
    }

    /// There is none if the link is to a run, or is damaged.
    pub fn of_link(code: &Code) -> Option<anyhow::Result<Self>> {
        Some(Self::parse(&code.unpack().ok()?.text)?.context("the link"))
    }

    pub fn to_text(&self) -> anyhow::Result<String> {
        match self {
            Self::Story(story) => Ok(story.text.clone()),
            Self::Experiment(experiment) => experiment.to_text(),
            Self::Duel(record) => record.to_text(),
        }
    }

    pub fn code(&self) -> anyhow::Result<Code> {
        Code::pack(&Contents {
            text: self.to_text()?,
            moment: None,
        })
    }
}
