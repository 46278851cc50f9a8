//! Acting on the board, and changing its settings.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{grid::Grid, playback::Playback};
use crate::{
    app::{
        command::{AddHandler, EditCommand, Framing, HistoryCommand, SandboxCommand, ViewCommand},
        dispatch::Requests,
        events::WorldEvent,
        frame::{Frame, Stage},
        mode::Mode,
        toasts::Toasts,
    },
    sim::{self, Action, Cells, Preset, Probability, Rule, Seed, Settings, Start},
    words::grouped,
};

/// What a plugin acts on the board through, once its command has been allowed.
#[derive(SystemParam)]
pub struct Editor<'w> {
    pub grid: ResMut<'w, Grid>,
    pub toasts: ResMut<'w, Toasts>,
    playback: Res<'w, Playback>,
    events: MessageWriter<'w, WorldEvent>,
}

impl Editor<'_> {
    pub fn world(&self) -> &sim::World {
        self.grid.world()
    }

    /// Tells whether it worked. What the world refuses becomes a message.
    pub fn act(&mut self, action: Action) -> bool {
        // Half way through a seek, the player cannot see what they would act on.
        if self.grid.is_seeking() || self.toasts.report(self.grid.act(action.clone())).is_none() {
            return false;
        }
        // A stroke through a running world builds nothing to come back to. Clearing the board always begins anew.
        if action == Action::Clear || action.changes_cells() && !self.playback.is_playing() {
            self.grid.edits.built_at = Some(self.grid.world().generation());
        }
        self.events.write(WorldEvent::Acted(action));
        true
    }
}

/// A message that offers a way out of one change. It goes when there has been another.
#[derive(Resource)]
struct Offer {
    toast: u64,
    revision: u64,
}

pub fn plugin(app: &mut App) {
    app.add_systems(Frame, withdraw_offer.in_set(Stage::Follow))
        .add_handler(handle_edit);
}

fn handle_edit(
    In(command): In<EditCommand>,
    mut editor: Editor,
    mut requests: ResMut<Requests>,
    mode: Res<State<Mode>>,
    earlier: Option<Res<Offer>>,
    mut commands: Commands,
) {
    // A game turns the edits that it allows into moves.
    if !mode.is_free_play() {
        return;
    }
    match command {
        EditCommand::Act(action) => {
            editor.act(action);
        }
        EditCommand::ClearBoard => {
            editor.act(Action::Clear);
        }
        EditCommand::ChangeSettings(settings) => {
            let area = editor.world().settings().region();
            if let Some(offer) = change_settings(&mut editor, settings) {
                if let Some(earlier) = earlier.filter(|earlier| earlier.toast != offer.toast) {
                    editor.toasts.dismiss(earlier.toast);
                }
                commands.insert_resource(offer);
            }
            if editor.world().settings().region() != area {
                requests.send(ViewCommand::Frame(Framing::Fit));
            }
        }
        EditCommand::PickRule(rule) => {
            requests.send(EditCommand::ChangeSettings(Settings {
                rule,
                ..*editor.world().settings()
            }));
            if !is_classic(editor.world(), None) {
                let advice =
                    "Polarization, persuasion and revolutions change how this rule behaves.";
                editor
                    .toasts
                    .offer(advice, EditCommand::UseClassicSettings(None));
            }
        }
        EditCommand::UseClassicSettings(rule) => {
            let settings = editor.world().settings();
            let change = settings.change_to(&classic_settings(settings, rule));
            editor.act(Action::Set(change));
            editor.act(Action::Revolutions(Vec::new()));
        }
    }
}

fn change_settings(editor: &mut Editor, new: Settings) -> Option<Offer> {
    editor.toasts.report(new.checked())?;
    let old = *editor.world().settings();
    if new.region() == old.region() {
        let is_done = editor.act(Action::Set(old.change_to(&new)));
        let has_other_reach = is_done && new.rule.range() != old.rule.range();
        return (has_other_reach && dies_soon(editor.world())).then(|| offer_soup(editor));
    }
    let population = editor.world().census().population();
    let terrain = editor.world().terrain();
    let loses_ground = new
        .area()
        .is_some_and(|area| terrain.cropped(area) != **terrain);
    // The plane is centred on 0,0 and a finite world counts from there, so the cells are moved to its middle.
    if let (None, Some(area), Some(bounds)) = (old.area(), new.region(), editor.world().bounds())
        && !area.encloses(bounds)
    {
        editor.act(Action::Shift(area.centre() - bounds.centre()));
    }
    editor.act(Action::Set(old.change_to(&new)));
    let lost = population - editor.world().census().population();
    if lost == 0 && !loses_ground {
        return None;
    }
    let message = match lost {
        0 => "Some ground did not fit the new size.".to_owned(),
        _ => format!("{} cells did not fit the new size.", grouped(lost)),
    };
    Some(Offer {
        toast: editor.toasts.offer(message, HistoryCommand::Undo),
        revision: editor.grid.revision(),
    })
}

/// A world that is too large to look ahead in at once is taken to live.
fn dies_soon(world: &sim::World) -> bool {
    const MOST_TILES: usize = 64;
    const LONGEST_RANGE: u16 = 20;
    const GENERATIONS: u32 = 12;
    if world.tile_count() > MOST_TILES
        || world.settings().rule.range() > LONGEST_RANGE
        || world.census().population() == 0
    {
        return false;
    }
    let mut ahead = world.clone();
    (0..GENERATIONS).all(|_| ahead.step().is_ok()) && ahead.census().population() == 0
}

/// No rule of a longer reach keeps a few scattered cells alive.
fn offer_soup(editor: &mut Editor) -> Offer {
    let soup = SandboxCommand::RestartFrom {
        seed: Some(Seed::random()),
        start: Some(Start::Soup(Preset::Article.soup(Probability::clamped(0.5)))),
    };
    Offer {
        toast: editor
            .toasts
            .offer("These cells will not last at this reach.", soup),
        revision: editor.grid.revision(),
    }
}

fn withdraw_offer(
    offer: Option<Res<Offer>>,
    grid: Res<Grid>,
    mut events: MessageReader<WorldEvent>,
    mut toasts: ResMut<Toasts>,
    mut commands: Commands,
) {
    let is_other_run = WorldEvent::has_run_changed(&mut events);
    if let Some(offer) = offer
        && (is_other_run || offer.revision != grid.revision())
    {
        toasts.dismiss(offer.toast);
        commands.remove_resource::<Offer>();
    }
}

/// No persuasion or polarization, so that patterns and rules behave as they are known to.
fn classic_settings(settings: &Settings, rule: Option<Rule>) -> Settings {
    Settings {
        size: settings.size,
        edges: settings.edges,
        tie: settings.tie,
        rule: rule.unwrap_or(settings.rule),
        ..Preset::Conway.settings()
    }
}

pub fn is_classic(world: &sim::World, rule: Option<Rule>) -> bool {
    classic_settings(world.settings(), rule) == *world.settings()
        && world
            .revolutions()
            .iter()
            .all(|placed| !placed.revolution.on)
}
