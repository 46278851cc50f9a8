//! The studio: a preview in the clip's own shape, its timeline below, and its settings beside it.

mod inspector;
mod lanes;
mod own;
mod picture;
mod settings;
mod templates;
mod timeline;

use bevy_egui::egui::{self, Align, Layout, Rect, RichText, Ui};

use super::{
    card::Space,
    fonts,
    form::{self, Form, SIDE_WIDTH},
    icon_button::{self, Emphasis, IconButton},
    icons, memory,
    notices::{self, Notice},
    overlay::Overlay,
    sound, widgets,
};
use crate::{
    app::{
        command::{
            Command, HistoryCommand, Lane, Pane, PaneCommand, PlaybackCommand, SelectionCommand,
            StudioCommand, StudioPage,
        },
        studio::Studio,
    },
    history::Direction,
};

/// Lets a panel edit a copy of the clip's direction, and sends that if it has changed.
fn edit(overlay: &Overlay, change: impl FnOnce(&mut Direction)) {
    if let Some(changed) = widgets::edited(&overlay.get::<Studio>().direction, change) {
        overlay.send(StudioCommand::Edit(changed.into()));
    }
}

/// What a key does here. Those that would act on the hidden board do nothing.
pub fn translated(command: Command, studio: &Studio) -> Option<Command> {
    let meant = match &command {
        Command::Playback(PlaybackCommand::TogglePlay) => StudioCommand::TogglePlay,
        Command::Playback(PlaybackCommand::Step) => StudioCommand::Nudge(1),
        Command::History(HistoryCommand::Undo) => StudioCommand::Undo,
        Command::History(HistoryCommand::Redo) => StudioCommand::Redo,
        Command::History(HistoryCommand::StepBack) => StudioCommand::Nudge(-1),
        Command::History(HistoryCommand::GoToStart) => StudioCommand::Scrub(0.0),
        Command::History(HistoryCommand::GoToEnd) => StudioCommand::Scrub(f64::INFINITY),
        Command::Selection(SelectionCommand::ClearSelection) => StudioCommand::RemovePicked,
        Command::Pane(PaneCommand::Escape) if studio.picked.is_some() => StudioCommand::Pick(None),
        Command::Pane(PaneCommand::Toggle(pane))
            if !matches!(pane, Pane::Studio | Pane::Keys | Pane::Timings) =>
        {
            return None;
        }
        Command::Pane(_) | Command::Preference(_) | Command::File(_) | Command::Link(_) => {
            return Some(command);
        }
        _ => return None,
    };
    Some(meant.into())
}

/// Deals out the studio's cards, and gives what they leave for the picture.
pub fn deal(context: &egui::Context, overlay: &Overlay, mut space: Space, due: &[Notice]) -> Rect {
    match Form::of(context) {
        Form::Wide => wide(context, overlay, &mut space, due),
        Form::Upright => {
            head(context, overlay, &mut space);
            let height = 0.6 * space.height();
            workbench(context, overlay, &mut space, height);
            notice(context, overlay, &mut space, notices::latest(due));
        }
        Form::Sideways => {
            let mut column = space.take_right(form::SHEET_WIDTH);
            head(context, overlay, &mut column);
            let height = column.height();
            workbench(context, overlay, &mut column, height);
            space.at_foot("studio buttons", |card| {
                card.bar(context, |ui| timeline::buttons(ui, overlay))
            });
            notice(context, overlay, &mut space, notices::latest(due));
        }
    }
    space.rect
}

fn notice(context: &egui::Context, overlay: &Overlay, space: &mut Space, due: &[Notice]) {
    let height = 0.45 * space.height();
    notices::at_foot(context, overlay, space, due, height);
}

pub fn preview(ui: &mut Ui, overlay: &Overlay, room: Rect) {
    let context = ui.ctx().clone();
    picture::show(ui, overlay, room);
    // All that is typed into one field is one edit too.
    let is_held = context.input(|input| input.pointer.any_down() || input.is_scrolling());
    if overlay.get::<Studio>().is_editing() && !is_held && !context.egui_wants_keyboard_input() {
        overlay.send(StudioCommand::EndEdit);
    }
}

fn leave_and_undo(ui: &mut Ui, overlay: &Overlay) {
    let studio: &Studio = overlay.get();
    overlay.control(
        ui,
        IconButton::new(icons::ARROW_LEFT, "Back to the board"),
        PaneCommand::Close(Pane::Studio),
    );
    if !form::has_large_targets(ui.ctx()) {
        ui.label(RichText::new("Studio").font(fonts::bold(17.0)));
        ui.add_space(8.0);
    }
    for (glyph, command, is_possible) in [
        (
            icons::ARROW_U_UP_LEFT,
            StudioCommand::Undo,
            studio.can_undo(),
        ),
        (
            icons::ARROW_U_UP_RIGHT,
            StudioCommand::Redo,
            studio.can_redo(),
        ),
    ] {
        ui.add_enabled_ui(is_possible, |ui| {
            overlay.icon_button(ui, glyph, Command::Studio(command))
        });
    }
}

fn export_button(ui: &mut Ui, overlay: &Overlay) {
    let button = widgets::main_button(ui, "Export")
        .min_size(egui::vec2(84.0, icon_button::side(ui)))
        .corner_radius(9);
    overlay.control(ui, button, Command::Studio(StudioCommand::Export));
}

/// Tells whether the studio is on one of these pages.
fn template_pages(
    context: &egui::Context,
    overlay: &Overlay,
    space: &mut Space,
    height: f32,
) -> bool {
    let page = overlay.get::<Studio>().page;
    let contents = |ui: &mut Ui| match page {
        StudioPage::Brief(template) => templates::brief(ui, overlay, template),
        _ => templates::cards(ui, overlay),
    };
    if page != StudioPage::Timeline {
        space.at_foot("studio templates", |card| {
            card.panel(context, height, contents)
        });
    }
    page != StudioPage::Timeline
}

fn wide(context: &egui::Context, overlay: &Overlay, space: &mut Space, due: &[Notice]) {
    let mut column = space.take_right(SIDE_WIDTH);
    column.gap /= 2.0;
    head(context, overlay, &mut column);
    notice(context, overlay, &mut column, due);
    let height = column.height();
    column.at_top("studio side", |card| {
        card.panel(context, height, |ui| {
            if inspector::show(ui, overlay) {
                ui.separator();
            }
            settings::show(ui, overlay);
        })
    });
    if template_pages(context, overlay, space, 0.6 * space.height()) {
        return;
    }
    space.at_foot("studio foot", |card| {
        card.bar(context, |ui| {
            timeline::buttons(ui, overlay);
            timeline::show(ui, overlay);
        })
    });
}

/// What a small screen shows beside the picture.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Tab {
    #[default]
    Timeline,
    Settings,
}

fn with_tab<R>(context: &egui::Context, with: impl FnOnce(&mut Tab) -> R) -> R {
    memory::remembering(context, "studio tab", with)
}

fn close_settings(context: &egui::Context) {
    with_tab(context, |tab| *tab = Tab::Timeline);
}

fn settings_button(ui: &mut Ui) {
    with_tab(&ui.ctx().clone(), |tab| {
        let is_open = *tab == Tab::Settings;
        let button = IconButton::new(icons::SLIDERS_HORIZONTAL, "Clip settings")
            .with(Emphasis::Open.only_if(is_open));
        if ui.add(button).clicked() {
            *tab = if is_open {
                Tab::Timeline
            } else {
                Tab::Settings
            };
        }
    });
}

fn head(context: &egui::Context, overlay: &Overlay, space: &mut Space) {
    let buttons = |ui: &mut Ui| {
        leave_and_undo(ui, overlay);
        if form::is_small(context) {
            sound::mute_button(ui, overlay);
            settings_button(ui);
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            export_button(ui, overlay)
        });
    };
    space.at_top("studio head", |card| {
        card.bar(context, |ui| drop(ui.horizontal(buttons)))
    });
}

/// A small screen has room for the timeline, or the clip's settings, or one lane with the settings of its block.
fn workbench(context: &egui::Context, overlay: &Overlay, space: &mut Space, height: f32) {
    if with_tab(context, |tab| *tab) == Tab::Settings {
        return space.at_foot("studio settings", |card| {
            card.panel(context, height, |ui| settings::show(ui, overlay))
        });
    }
    if template_pages(context, overlay, space, height) {
        return;
    }
    // The lanes never move under a finger.
    let lone_lane = memory::remembering(context, "lone lane", |lane: &mut Option<Lane>| {
        if !context.input(|input| input.pointer.any_down()) {
            *lane = inspector::picked(overlay).map(|picked| picked.lane);
        }
        *lane
    });
    let before = space.height();
    space.at_foot("studio foot", |card| {
        card.bar(context, |ui| match lone_lane {
            Some(lane) => timeline::ruled_lanes(ui, overlay, &[lane]),
            None => {
                if Form::of(context) == Form::Upright {
                    timeline::buttons(ui, overlay);
                }
                timeline::show(ui, overlay);
            }
        })
    });
    if lone_lane.is_some() {
        let height = height - (before - space.height());
        space.at_foot("studio side", |card| {
            card.panel(context, height, |ui| {
                inspector::show(ui, overlay);
            })
        });
    }
}
