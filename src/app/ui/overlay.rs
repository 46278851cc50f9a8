//! What every panel is given: the world to read, and a way to send commands.

use std::cell::RefCell;

use bevy::prelude::{Real, Resource, State, Time, World};
use bevy_egui::egui::{self, Button, Response, RichText, Ui};

use super::{fonts, form, icon_button::IconButton, theme, widgets};
use crate::{
    app::{
        command::{Command, Pane, PreferenceCommand},
        dispatch,
        mode::Mode,
        panes::Panes,
        persistence::Host,
        preferences::Preferences,
        simulation::Grid,
    },
    paint::{Colours, Look},
    platform::Venue,
};

pub struct Overlay<'w> {
    world: &'w World,
    commands: RefCell<Vec<Command>>,
    /// They come last, since a field that a click has left hands in its value in the same frame.
    clicked: RefCell<Vec<Command>>,
}

/// The first shortcut of a command, as this system spells it.
pub fn shortcut_text(context: &egui::Context, command: &Command) -> String {
    let shortcuts = command.help().shortcuts;
    shortcuts
        .first()
        .filter(|_| !form::has_finger(context))
        .map(|shortcut| shortcut.text(context.os()))
        .unwrap_or_default()
}

/// Gives a control the tooltip of the command that it sends.
pub fn explain(response: Response, command: impl Into<Command>) -> Response {
    let command = command.into();
    let show = |ui: &mut Ui| {
        ui.set_max_width(ui.spacing().tooltip_width);
        let help = command.help();
        ui.spacing_mut().interact_size.y = 0.0;
        ui.horizontal(|ui| {
            ui.label(RichText::new(help.label).font(fonts::bold(13.5)));
            ui.colored_label(theme::accent(ui), shortcut_text(ui.ctx(), &command));
        });
        if help.tooltip != help.label {
            ui.weak(form::worded(ui.ctx(), help.tooltip));
        }
    };
    response.on_hover_ui(show)
}

impl<'w> Overlay<'w> {
    pub fn new(world: &'w World) -> Self {
        Self {
            world,
            commands: RefCell::default(),
            clicked: RefCell::default(),
        }
    }

    pub fn into_commands(self) -> Vec<Command> {
        [self.commands.into_inner(), self.clicked.into_inner()].concat()
    }

    pub fn send(&self, command: impl Into<Command>) {
        self.commands.borrow_mut().push(command.into());
    }

    pub fn allows(&self, command: impl Into<Command>) -> bool {
        dispatch::check(self.world, &command.into()).is_ok()
    }

    pub fn get<R: Resource>(&self) -> &'w R {
        self.world.resource()
    }

    /// For one that is there only at times.
    pub fn find<R: Resource>(&self) -> Option<&'w R> {
        self.world.get_resource()
    }

    pub fn grid(&self) -> &'w Grid {
        self.get()
    }

    pub fn preferences(&self) -> &'w Preferences {
        self.get()
    }

    /// The player's, with the colours that the run has given its sides.
    pub fn look(&self) -> Look {
        self.preferences()
            .look
            .with_sides(&self.grid().direction.sides)
    }

    pub fn colours(&self) -> Colours {
        self.look().colours()
    }

    pub fn mode(&self) -> Mode {
        *self.get::<State<Mode>>().get()
    }

    pub fn venue(&self) -> Venue {
        self.get::<Host>().venue
    }

    pub fn is_embedded(&self) -> bool {
        self.venue() == Venue::Embed
    }

    pub fn is_open(&self, pane: Pane) -> bool {
        self.get::<Panes>().is_open(pane)
    }

    /// Seconds since the window opened.
    pub fn now(&self) -> f64 {
        self.get::<Time<Real>>().elapsed_secs_f64()
    }

    /// Lets a panel edit a copy of the preferences, and sends that if it has changed.
    pub fn edit_preferences(&self, edit: impl FnOnce(&mut Preferences)) {
        if let Some(changed) = widgets::edited(self.preferences(), edit) {
            self.send(PreferenceCommand::SetPreferences(changed));
        }
    }

    /// Any widget as the control of a command: greyed out if that is not allowed, explained, and sending it.
    pub fn control(
        &self,
        ui: &mut Ui,
        widget: impl egui::Widget,
        command: impl Into<Command>,
    ) -> Response {
        let command = command.into();
        let response = explain(
            ui.add_enabled(self.allows(command.clone()), widget),
            command.clone(),
        );
        if response.clicked() {
            self.clicked.borrow_mut().push(command);
        }
        response
    }

    pub fn button(&self, ui: &mut Ui, command: impl Into<Command>) -> Response {
        let command = command.into();
        self.control(ui, Button::new(command.help().label), command)
    }

    pub fn icon_button(&self, ui: &mut Ui, glyph: &str, command: impl Into<Command>) -> Response {
        let command = command.into();
        self.control(ui, IconButton::new(glyph, command.help().label), command)
    }

    pub fn main_button(&self, ui: &mut Ui, command: impl Into<Command>) -> Response {
        let command = command.into();
        let button = widgets::main_button(ui, command.help().label);
        self.control(ui, button, command)
    }

    pub fn menu_item(&self, ui: &mut Ui, command: impl Into<Command>) -> Response {
        let command = command.into();
        let button =
            Button::new(command.help().label).shortcut_text(shortcut_text(ui.ctx(), &command));
        self.control(ui, button, command)
    }
}
