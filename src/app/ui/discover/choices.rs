//! What the command palette offers, and which of it a search finds.

use crate::{
    app::{
        command::{Command, RunCommand, SandboxCommand},
        ui::{overlay::Overlay, panels::Panels},
    },
    scenario::worlds,
};

pub struct Choice {
    pub label: &'static str,
    pub detail: &'static str,
    /// A word for what it is, where the label does not tell.
    pub kind: &'static str,
    pub command: Command,
}

/// From the best match to the worst.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Match {
    WholeLabel,
    StartOfLabel,
    InLabel,
    Elsewhere,
}

impl Choice {
    fn of(command: Command) -> Self {
        let help = command.help();
        let kind = match command {
            Command::Sandbox(SandboxCommand::OpenWorld(_)) => "World",
            Command::Run(RunCommand::SwitchTo(_)) => "Mode",
            _ => "",
        };
        Self {
            label: help.label,
            detail: help.tooltip,
            kind,
            command,
        }
    }

    /// Every word of the search, which is in lower case, must be there somewhere.
    fn match_with(&self, search: &str) -> Option<Match> {
        let label = self.label.to_lowercase();
        let has_all = |text: &str| search.split_whitespace().all(|word| text.contains(word));
        if label == search {
            Some(Match::WholeLabel)
        } else if label.starts_with(search) {
            Some(Match::StartOfLabel)
        } else if has_all(&label) {
            Some(Match::InLabel)
        } else {
            let all_text = format!("{label} {} {}", self.detail, self.kind).to_lowercase();
            has_all(&all_text).then_some(Match::Elsewhere)
        }
    }
}

/// What is allowed now and fits the search, the best first.
pub fn found(overlay: &Overlay, search: &str) -> Vec<Choice> {
    let search = search.trim().to_lowercase();
    let other_modes = Panels::all(overlay)
        .iter()
        .map(|panels| panels.mode)
        .filter(|&mode| mode != overlay.mode());
    let mut commands = Command::searchable();
    commands.extend(other_modes.map(|mode| RunCommand::SwitchTo(mode).into()));
    commands.extend(
        worlds::all()
            .iter()
            .map(|entry| SandboxCommand::OpenWorld(entry).into()),
    );
    let mut choices: Vec<_> = commands
        .into_iter()
        .filter(|command| overlay.allows(command.clone()))
        .map(Choice::of)
        .filter(|choice| choice.match_with(&search).is_some())
        .collect();
    choices.sort_by_cached_key(|choice| choice.match_with(&search));
    choices
}
