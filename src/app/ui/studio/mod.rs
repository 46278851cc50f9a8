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
    game::Game,
    icon_button::{self, Emphasis, IconButton},
    icons,
    layout::{Form, GAP, MARGIN, Room, SIDE_WIDTH},
    sound, widgets,
};
use crate::{
    app::{
        command::{Command, Lane, Pane, StudioCommand},
        studio::Studio,
    },
    history::Direction,
};

/// Lets a panel edit a copy of the clip's direction, and sends that if it has changed.
fn edit(game: &Game, change: impl FnOnce(&mut Direction)) {
    if let Some(changed) = widgets::edited(&game.get::<Studio>().direction, change) {
        send(game, StudioCommand::Edit(changed.into()));
    }
}

fn send(game: &Game, command: StudioCommand) {
    game.send(Command::Studio(command));
}

/// What a key does here. Those that would act on the hidden board do nothing.
pub fn translated(command: Command, studio: &Studio) -> Option<Command> {
    use Command::*;
    Some(Studio(match command {
        TogglePlay => StudioCommand::TogglePlay,
        Undo => StudioCommand::Undo,
        Redo => StudioCommand::Redo,
        Step => StudioCommand::Nudge(1),
        StepBack => StudioCommand::Nudge(-1),
        GoToStart => StudioCommand::Scrub(0.0),
        GoToEnd => StudioCommand::Scrub(f64::INFINITY),
        ClearSelection => StudioCommand::RemovePicked,
        Escape if studio.picked.is_some() => StudioCommand::Pick(None),
        Escape
        | ToggleMute
        | ToggleFullScreen
        | ChooseFile(_)
        | Share
        | LargerOverlay
        | SmallerOverlay
        | UsualOverlay
        | Toggle(Pane::Studio | Pane::Keys | Pane::Timings) => return Some(command),
        _ => return None,
    }))
}

pub fn show(ui: &mut Ui, game: &Game) -> Room {
    let context = ui.ctx().clone();
    let clear = match Form::of(&context) {
        Form::Wide => wide(&context, game),
        Form::Narrow => narrow(&context, game),
    };
    picture::show(ui, game, clear);
    // All that is typed into one field is one edit too.
    let is_held = context.input(|input| input.pointer.any_down() || input.is_scrolling());
    if game.get::<Studio>().is_editing() && !is_held && !context.egui_wants_keyboard_input() {
        send(game, StudioCommand::EndEdit);
    }
    Room {
        clear,
        stage: clear,
        notices: clear.with_max_x(clear.right().min(clear.left() + SIDE_WIDTH)),
    }
}

fn leave_and_undo(ui: &mut Ui, game: &Game) {
    let studio: &Studio = game.get();
    game.control(
        ui,
        IconButton::new(icons::ARROW_LEFT, "Back to the board"),
        Command::Close(Pane::Studio),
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
            game.icon_button(ui, glyph, Command::Studio(command))
        });
    }
}

fn export_button(ui: &mut Ui, game: &Game) {
    let button = widgets::main_button(ui, "Export")
        .min_size(egui::vec2(84.0, icon_button::side(ui)))
        .corner_radius(9);
    game.control(ui, button, Command::Studio(StudioCommand::Export));
}

/// Each gives what it leaves for the picture.
fn wide(context: &egui::Context, game: &Game) -> Rect {
    let inside = context.content_rect().shrink(MARGIN);
    let head = Card::new("studio head", Align2::RIGHT_TOP, inside.right_top())
        .width(SIDE_WIDTH)
        .bar(context, |ui| {
            ui.horizontal(|ui| {
                leave_and_undo(ui, game);
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    export_button(ui, game)
                });
            });
        });
    let side = inside.with_min_y(head.bottom() + GAP);
    Card::new("studio side", Align2::RIGHT_TOP, side.right_top())
        .width(SIDE_WIDTH)
        .panel(context, side.height(), |ui| {
            if inspector::show(ui, game) {
                ui.separator();
            }
            settings::show(ui, game);
        });
    let left = inside.with_max_x(inside.right() - SIDE_WIDTH - MARGIN);
    let foot = Card::new("studio foot", Align2::LEFT_BOTTOM, left.left_bottom())
        .width(left.width())
        .bar(context, |ui| timeline::show(ui, game));
    left.with_max_y(left.bottom() - foot.height() - MARGIN)
}

fn narrow(context: &egui::Context, game: &Game) -> Rect {
    let mut free = context.content_rect().shrink(GAP);
    let shows_settings = widgets::remembering(context, "studio settings", |is_open: &mut bool| {
        let head = Card::new("studio head", Align2::LEFT_TOP, free.min)
            .width(free.width())
            .bar(context, |ui| {
                ui.horizontal(|ui| {
                    leave_and_undo(ui, game);
                    sound::mute_button(ui, game);
                    let button = IconButton::new(icons::SLIDERS_HORIZONTAL, "Clip settings")
                        .with(Emphasis::Open.only_if(*is_open));
                    *is_open ^= ui.add(button).clicked();
                    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                        export_button(ui, game)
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
        let sheet = at_foot("studio sheet", free)
            .panel(context, 0.6 * free.height(), |ui| settings::show(ui, game));
        return free.with_max_y(free.bottom() - sheet.height() - GAP);
    }
    // A phone has room for a block's settings only beside its own lane. The lanes never move under a finger.
    let lone_lane = widgets::remembering(context, "lone lane", |lane: &mut Option<Lane>| {
        if !context.input(|input| input.pointer.any_down()) {
            *lane = inspector::picked(game).map(|picked| picked.lane);
        }
        *lane
    });
    let foot = at_foot("studio foot", free).bar(context, |ui| match lone_lane {
        Some(lane) => timeline::ruled_lanes(ui, game, &[lane]),
        None => timeline::show(ui, game),
    });
    free.max.y -= foot.height() + GAP;
    if lone_lane.is_some() {
        let card = at_foot("studio side", free).panel(context, 0.48 * free.height(), |ui| {
            inspector::show(ui, game);
        });
        free.max.y -= card.height() + GAP;
    }
    free
}
