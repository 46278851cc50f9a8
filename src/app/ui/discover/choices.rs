//! What the search offers, and which of it a search finds.

use bevy_egui::egui;

use super::settings_index::{Home, SETTINGS};
use crate::{
    app::{
        command::{
            Command, EditCommand, LevelCommand, Pane, PaneCommand, RunCommand, SandboxCommand,
            SelectionCommand,
        },
        mode::Mode,
        modes::preset_world,
        ui::{
            menu::{self, Page},
            overlay::Overlay,
            panels::Panels,
            sandbox::PRESETS,
            widgets,
        },
    },
    game::campaign,
    library,
    paint::Theme,
    scenario::{Scenario, demos, worlds},
    sim::{NAMED_RULES, Preset},
    sound::SoundSet,
};

pub struct Choice {
    pub label: String,
    pub detail: &'static str,
    /// A word for what it is, where the label does not tell.
    pub kind: &'static str,
    /// Another name that it is found by.
    alias: &'static str,
    pub deed: Deed,
}

/// What picking a choice does. A command that would be costly to make in every frame has a deed of its own.
pub enum Deed {
    Send(Command),
    Show(Home),
    OpenDemo(&'static Scenario),
    OpenPreset(Preset, &'static str),
    Hold(&'static library::Entry),
}

impl Deed {
    pub fn command(&self) -> Option<&Command> {
        match self {
            Self::Send(command) => Some(command),
            _ => None,
        }
    }

    pub fn carry_out(&self, context: &egui::Context, overlay: &Overlay) {
        match *self {
            Self::Send(ref command) => overlay.send(command.clone()),
            Self::OpenDemo(demo) => overlay.send(RunCommand::Open(demo.clone().into())),
            Self::OpenPreset(preset, title) => {
                overlay.send(RunCommand::Open(preset_world(preset, title).into()))
            }
            Self::Hold(entry) => {
                overlay.send(RunCommand::SwitchTo(Mode::SANDBOX));
                overlay.send(SelectionCommand::Hold(entry.file().into()));
            }
            Self::Show(Home::Menu(page)) => {
                menu::turn_to(context, page);
                overlay.send(PaneCommand::Toggle(Pane::Menu));
            }
            Self::Show(home) => {
                if let Home::Section(title) = home {
                    widgets::unfold(context, title);
                }
                overlay.send(RunCommand::SwitchTo(Mode::SANDBOX));
                overlay.send(PaneCommand::Close(Pane::Details));
                overlay.send(PaneCommand::Toggle(Pane::Details));
            }
        }
    }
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
        Self::new(help.label, help.tooltip, kind, Deed::Send(command))
    }

    fn new(label: impl Into<String>, detail: &'static str, kind: &'static str, deed: Deed) -> Self {
        Self {
            label: label.into(),
            detail,
            kind,
            alias: "",
            deed,
        }
    }

    /// Every word of the search, which is in lower case, must be there somewhere.
    fn match_with(&self, search: &str) -> Option<Match> {
        let label = self.label.to_lowercase();
        let has_all = |text: &str| search.split_whitespace().all(|word| text.contains(word));
        if label == search || !search.is_empty() && self.alias == search {
            Some(Match::WholeLabel)
        } else if label.starts_with(search) {
            Some(Match::StartOfLabel)
        } else if has_all(&label) {
            Some(Match::InLabel)
        } else {
            let all_text =
                format!("{label} {} {} {}", self.detail, self.kind, self.alias).to_lowercase();
            has_all(&all_text).then_some(Match::Elsewhere)
        }
    }
}

fn commands(overlay: &Overlay) -> impl Iterator<Item = Choice> {
    let modes = Panels::all(overlay).iter().map(|panels| panels.mode);
    let other_modes = modes.filter(|&mode| mode != overlay.mode());
    let mut commands = Command::searchable();
    commands.extend(other_modes.map(|mode| RunCommand::SwitchTo(mode).into()));
    commands.extend(
        worlds::all()
            .iter()
            .map(|entry| SandboxCommand::OpenWorld(entry).into()),
    );
    commands.into_iter().map(Choice::of)
}

fn settings() -> impl Iterator<Item = Choice> {
    let named = SETTINGS.iter().map(|setting| {
        Choice::new(
            setting.label,
            setting.detail,
            "Setting",
            Deed::Show(setting.home),
        )
    });
    let themes = Theme::ALL.iter().map(|theme| {
        Choice::new(
            theme.title(),
            "A look for the cells",
            "Theme",
            Deed::Show(Home::Menu(Page::Look)),
        )
    });
    let sounds = SoundSet::ALL.iter().map(|set| {
        Choice::new(
            set.to_string(),
            "A sound set",
            "Sound",
            Deed::Show(Home::Menu(Page::Sound)),
        )
    });
    named.chain(themes).chain(sounds)
}

/// The demos, presets, levels, rules and patterns.
fn built_ins() -> impl Iterator<Item = Choice> {
    let about = |scenario: &'static Scenario| scenario.description.as_deref().unwrap_or_default();
    let demos = demos::all().map(move |(name, demo)| Choice {
        alias: name,
        ..Choice::new(
            demo.title.as_deref().unwrap_or(name),
            about(demo),
            "Demo",
            Deed::OpenDemo(demo),
        )
    });
    let presets = PRESETS.map(|(preset, label, detail)| {
        Choice::new(label, detail, "World", Deed::OpenPreset(preset, label))
    });
    let levels = campaign::levels()
        .iter()
        .enumerate()
        .map(move |(place, level)| {
            let title = level.scenario.title.as_deref().unwrap_or(level.name);
            Choice::new(
                title,
                about(&level.scenario),
                "Level",
                Deed::Send(LevelCommand::StartLevel(place).into()),
            )
        });
    let rules = NAMED_RULES.iter().map(|known| {
        Choice::new(
            known.name,
            known.about,
            "Rule",
            Deed::Send(EditCommand::PickRule(known.rule).into()),
        )
    });
    let patterns = library::patterns().iter().map(|entry| {
        Choice::new(
            entry.name.replace('-', " "),
            &entry.description,
            "Pattern",
            Deed::Hold(entry),
        )
    });
    demos
        .chain(presets)
        .chain(levels)
        .chain(rules)
        .chain(patterns)
}

/// What is allowed now and fits the search, the best first.
pub fn found(overlay: &Overlay, search: &str) -> Vec<Choice> {
    let search = search.trim().to_lowercase();
    let mut choices: Vec<_> = commands(overlay).collect();
    // Before anything is typed, the list stays short enough to look through.
    if !search.is_empty() {
        choices.extend(settings().chain(built_ins()));
    }
    choices.retain(|choice| {
        choice.match_with(&search).is_some()
            && choice
                .deed
                .command()
                .is_none_or(|command| overlay.allows(command.clone()))
    });
    choices.sort_by_cached_key(|choice| choice.match_with(&search));
    choices
}
