//! The studio: a preview in the clip's own shape, its timeline below, and its settings beside it.

mod inspector;
mod lanes;
mod picture;
mod settings;
mod timeline;

use bevy_egui::egui::{self, Align, Align2, Layout, Rect, RichText, Ui};

use super::{
    card::Card,
    fonts,
    form::{Form, GAP, MARGIN, Room, SIDE_WIDTH},
    icon_button::{self, Emphasis, IconButton},
    icons, memory,
    overlay::Overlay,
    sound, widgets,
};
use crate::{
    app::{
        command::{
            Command, HistoryCommand, Lane, Pane, PaneCommand, PlaybackCommand, SelectionCommand,
            StudioCommand,
        },
        studio::Studio,
    },
    history::Direction,
};

/// Lets a panel edit a copy of the clip's direction, and sends that if it has changed.
fn edit(overlay: &Overlay, change: impl FnOnce(&mut Direction)) {
    if let Some(changed) = widgets::edited(&overlay.get::<Studio>().direction, change) {
        send(overlay, StudioCommand::Edit(changed.into()));
    }
}

fn send(overlay: &Overlay, command: StudioCommand) {
    overlay.send(Command::Studio(command));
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

pub fn show(ui: &mut Ui, overlay: &Overlay) -> Room {
    let context = ui.ctx().clone();
    let clear = match Form::of(&context) {
        Form::Wide => wide(&context, overlay),
        Form::Narrow => narrow(&context, overlay),
    };
    picture::show(ui, overlay, clear);
    // All that is typed into one field is one edit too.
    let is_held = context.input(|input| input.pointer.any_down() || input.is_scrolling());
    if overlay.get::<Studio>().is_editing() && !is_held && !context.egui_wants_keyboard_input() {
        send(overlay, StudioCommand::EndEdit);
    }
    Room {
        clear,
        stage: clear,
        notices: clear.with_max_x(clear.right().min(clear.left() + SIDE_WIDTH)),
    }
}

fn leave_and_undo(ui: &mut Ui, overlay: &Overlay) {
    let studio: &Studio = overlay.get();
    overlay.control(
        ui,
        IconButton::new(icons::ARROW_LEFT, "Back to the board"),
        PaneCommand::Close(Pane::Studio),
    );
    if Form::of(ui.ctx()) == Form::Wide {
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

/// Each gives what it leaves for the picture.
fn wide(context: &egui::Context, overlay: &Overlay) -> Rect {
    let inside = context.content_rect().shrink(MARGIN);
    let head = Card::new("studio head", Align2::RIGHT_TOP, inside.right_top())
        .width(SIDE_WIDTH)
        .bar(context, |ui| {
            ui.horizontal(|ui| {
                leave_and_undo(ui, overlay);
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    export_button(ui, overlay)
                });
            });
        });
    let side = inside.with_min_y(head.bottom() + GAP);
    Card::new("studio side", Align2::RIGHT_TOP, side.right_top())
        .width(SIDE_WIDTH)
        .panel(context, side.height(), |ui| {
            if inspector::show(ui, overlay) {
                ui.separator();
            }
            settings::show(ui, overlay);
        });
    let left = inside.with_max_x(inside.right() - SIDE_WIDTH - MARGIN);
    let foot = Card::new("studio foot", Align2::LEFT_BOTTOM, left.left_bottom())
        .width(left.width())
        .bar(context, |ui| timeline::show(ui, overlay));
    left.with_max_y(left.bottom() - foot.height() - MARGIN)
}

fn narrow(context: &egui::Context, overlay: &Overlay) -> Rect {
    let mut free = context.content_rect().shrink(GAP);
    let shows_settings = memory::remembering(context, "studio settings", |is_open: &mut bool| {
        let head = Card::new("studio head", Align2::LEFT_TOP, free.min)
            .width(free.width())
            .bar(context, |ui| {
                ui.horizontal(|ui| {
                    leave_and_undo(ui, overlay);
                    sound::mute_button(ui, overlay);
                    let button = IconButton::new(icons::SLIDERS_HORIZONTAL, "Clip settings")
                        .with(Emphasis::Open.only_if(*is_open));
                    *is_open ^= ui.add(button).clicked();
                    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                        export_button(ui, overlay)
                    });
                });
            });
        free.min.y += head.height() + GAP;
        *is_open
    });
    let at_foot = |name, free: Rect| {
        Card::new(name, Align2::LEFT_BOTTOM, free.left_bottom()).width(free.width())
    };
    if shows_settings {
        let sheet = at_foot("studio sheet", free).panel(context, 0.6 * free.height(), |ui| {
            settings::show(ui, overlay)
        });
        return free.with_max_y(free.bottom() - sheet.height() - GAP);
    }
    // A phone has room for a block's settings only beside its own lane. The lanes never move under a finger.
    let lone_lane = memory::remembering(context, "lone lane", |lane: &mut Option<Lane>| {
        if !context.input(|input| input.pointer.any_down()) {
            *lane = inspector::picked(overlay).map(|picked| picked.lane);
        }
        *lane
    });
    let foot = at_foot("studio foot", free).bar(context, |ui| match lone_lane {
        Some(lane) => timeline::ruled_lanes(ui, overlay, &[lane]),
        None => timeline::show(ui, overlay),
    });
    free.max.y -= foot.height() + GAP;
    if lone_lane.is_some() {
        let card = at_foot("studio side", free).panel(context, 0.48 * free.height(), |ui| {
            inspector::show(ui, overlay);
        });
        free.max.y -= card.height() + GAP;
    }
    free
}
