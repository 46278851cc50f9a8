//! The controls for the model's settings. Each edits a copy, and sends that if it has changed.

mod edges;
mod named_rules;
mod reach;
mod rule;

use bevy_egui::egui::{self, Ui};
pub use rule::rule;

use super::{dial::Dial, overlay::Overlay, widgets};
use crate::{
    app::{
        command::{EditCommand, OutcomeCommand, SandboxCommand, ToastCommand},
        simulation::Outcomes,
        ui::{choice::Choose, numbers},
    },
    history::Compared,
    sim::{
        Action, Change, Counts, Edges, EvenBirth, Ground, GroundName, Preset, Probability, Seed,
        Settings, Size, Start, Tie, Unpersuaded, limits,
    },
};

/// Whose settings are edited.
#[derive(Clone, Copy)]
pub enum Ruled {
    World,
    Ground(GroundName, Ground),
}

fn edit_settings(overlay: &Overlay, ruled: Ruled, edit: impl FnOnce(&mut Settings)) {
    let of_world = overlay.grid().world().settings();
    let old = match ruled {
        Ruled::World => *of_world,
        Ruled::Ground(_, ground) => ground.settings_in(of_world),
    };
    match (widgets::edited(&old, edit), ruled) {
        (None, _) => {}
        (Some(new), Ruled::World) => overlay.send(EditCommand::ChangeSettings(new)),
        (Some(new), Ruled::Ground(name, ground)) => {
            let ground = ground.changed(&old.change_to(&new));
            overlay.send(EditCommand::Act(Action::Define { name, ground }));
        }
    }
}

/// A value that is being edited, and takes effect only when the player says so.
fn draft<T: Clone + PartialEq + Send + Sync + 'static>(
    ui: &mut Ui,
    name: &str,
    current: &T,
    edit: impl FnOnce(&mut Ui, &mut T),
) {
    let id = ui.id().with(name);
    let mut value = match ui.data(|data| data.get_temp::<(T, T)>(id)) {
        Some((base, value)) if base == *current => value,
        _ => current.clone(),
    };
    edit(ui, &mut value);
    ui.data_mut(|data| data.insert_temp(id, (current.clone(), value)));
}

/// Of a text field that stands beside its label.
const FIELD_WIDTH: f32 = 166.0;

/// A text field that gives its text when Enter is pressed.
fn entered_text(ui: &mut Ui, name: &str, current: String, width: f32) -> Option<String> {
    let mut entered = None;
    draft(ui, name, &current, |ui, text| {
        let field = ui.add(widgets::text_field(ui, text).desired_width(width));
        if field
            .on_hover_text("It takes effect when you leave the field")
            .lost_focus()
            && *text != current
        {
            entered = Some(std::mem::replace(text, current.clone()));
        }
    });
    entered
}

fn counts_row(ui: &mut Ui, label: &str, explanation: &str, counts: &mut Counts, most: u8) {
    widgets::row(ui, label, explanation, |ui| {
        ui.spacing_mut().item_spacing.x = 1.0;
        ui.spacing_mut().button_padding.x = ((ui.available_width() / 9.0 - 10.0) / 2.0)
            .floor()
            .min(12.0);
        for count in 0..=most {
            if ui
                .choice(counts.contains(count), count.to_string())
                .on_hover_text(explanation)
                .clicked()
            {
                *counts = counts.toggled(count);
            }
        }
    });
}

pub fn polarization(ui: &mut Ui, overlay: &Overlay, ruled: Ruled) {
    let explanation = "The chance, each generation, that a live cell switches sides. \
                       A little empties the board; past about 0.2 it keeps it burning.";
    let comparison = overlay.grid().direction.clip.compare.as_ref();
    if let Some(comparison) = comparison
        .filter(|it| it.compared == Compared::Polarization && matches!(ruled, Ruled::World))
    {
        widgets::row(ui, "Polarization", explanation, |ui| {
            ui.label(comparison.list())
        });
        return;
    }
    edit_settings(overlay, ruled, |settings| {
        Dial {
            label: "Polarization",
            explanation,
        }
        .chance(ui, &mut settings.polarization)
    });
}

/// With a longer reach, persuasion is only on or off.
fn lead_row(ui: &mut Ui, persuasion: &mut Counts) {
    let explanation = "A survivor joins a side that leads by a tenth of all who live in its reach";
    widgets::row(ui, "Won over by", explanation, |ui| {
        let is_off = *persuasion == Counts::NONE;
        if ui
            .choice(!is_off, "a clear lead")
            .on_hover_text(explanation)
            .clicked()
            && is_off
        {
            *persuasion = Preset::Article.settings().persuasion;
        }
        ui.choice_of(persuasion, Counts::NONE, "nobody");
    });
}

pub fn persuasion(ui: &mut Ui, overlay: &Overlay, ruled: Ruled) {
    edit_settings(overlay, ruled, |settings| {
        if settings.rule.reach().is_some() {
            lead_row(ui, &mut settings.persuasion);
        } else {
            let explanation = "A survivor joins a side that has this many of its neighbours";
            counts_row(ui, "Won over by", explanation, &mut settings.persuasion, 8);
            let explanation = "What a survivor becomes when both sides persuade it";
            widgets::choice_row(ui, "By both", explanation, &mut settings.tie, Tie::ALL);
        }
        let explanation = "What becomes of a survivor that neither side persuades";
        widgets::choice_row(
            ui,
            "By neither",
            explanation,
            &mut settings.unpersuaded,
            Unpersuaded::ALL,
        );
        let explanation = "The side of a cell that is born of equally many of each";
        widgets::choice_row(
            ui,
            "Even births",
            explanation,
            &mut settings.even_birth,
            EvenBirth::ALL,
        );
    });
}

fn size_fields(ui: &mut Ui, settings: &mut Settings) {
    let old = *settings;
    draft(ui, "size", &old.size, |ui, size: &mut Size| {
        numbers::add(ui, numbers::whole(&mut size.width).range(1..=limits::SIDE))
            .on_hover_text("Width");
        if old.edges == Edges::Sphere {
            size.height = size.width;
        } else {
            numbers::add(ui, numbers::whole(&mut size.height).range(1..=limits::SIDE))
                .on_hover_text("Height");
        }
        if ui
            .add_enabled(
                *size != old.size || old.region().is_none(),
                egui::Button::new("Resize"),
            )
            .clicked()
        {
            *settings = old.changed(&Change {
                size: Some(*size),
                ..Change::default()
            });
        }
    });
}

fn seed_row(ui: &mut Ui, overlay: &Overlay) {
    let help = SandboxCommand::RestartFrom {
        seed: None,
        start: None,
    }
    .help();
    let seed = overlay.grid().world().seed().to_string();
    let Some(text) = widgets::row(ui, help.label, help.tooltip, |ui| {
        entered_text(ui, "seed", seed, FIELD_WIDTH)
    }) else {
        return;
    };
    match text.parse() {
        Ok(seed) => overlay.send(SandboxCommand::RestartFrom {
            seed: Some(seed),
            start: None,
        }),
        Err(why) => overlay.send(ToastCommand::Complain(format!("the seed '{text}': {why}"))),
    }
}

fn soup_rows(ui: &mut Ui, overlay: &Overlay) {
    let soup = match overlay.grid().replay().script().opening().start {
        Start::Soup(soup) => soup,
        _ => Preset::Article.soup(Probability::clamped(0.3)),
    };
    draft(ui, "soup", &soup, |ui, soup| {
        Dial {
            label: "Soup density",
            explanation: "The share of cells that a soup brings to life",
        }
        .chance(ui, &mut soup.density);
        Dial {
            label: "Soup's blue",
            explanation: "The share of a soup's cells that are blue",
        }
        .chance(ui, &mut soup.blue_share);
        ui.horizontal_wrapped(|ui| {
            overlay.button(
                ui,
                SandboxCommand::RestartFrom {
                    seed: Some(Seed::random()),
                    start: Some(Start::Soup(*soup)),
                },
            );
            overlay.button(
                ui,
                SandboxCommand::RestartFrom {
                    seed: None,
                    start: Some(Start::Empty),
                },
            );
        });
    });
}

pub fn world(ui: &mut Ui, overlay: &Overlay) {
    edit_settings(overlay, Ruled::World, |settings| {
        edges::show(ui, overlay, settings);
        widgets::row(
            ui,
            "Size",
            "Width and height. Resizing keeps the cells that fit.",
            |ui| size_fields(ui, settings),
        );
    });
    seed_row(ui, overlay);
    soup_rows(ui, overlay);
    let command = OutcomeCommand::TogglePauseWhenSettled;
    let mut pauses = overlay.get::<Outcomes>().pauses_when_settled;
    overlay.control(
        ui,
        egui::Checkbox::new(&mut pauses, command.help().label),
        command,
    );
}

/// A choice that is a picture with its name beneath. Gives the room for the picture.
fn picture_choice(
    ui: &mut Ui,
    name: &str,
    picture: egui::Vec2,
    is_chosen: bool,
) -> (egui::Response, egui::Rect) {
    const PADDING: f32 = 4.0;
    let (rect, response) = ui.allocate_exact_size(
        picture + egui::vec2(2.0 * PADDING, 2.0 * PADDING + 16.0),
        egui::Sense::click(),
    );
    response.widget_info(|| {
        egui::WidgetInfo::selected(egui::WidgetType::Button, true, is_chosen, name)
    });
    let visuals = ui.style().interact_selectable(&response, is_chosen);
    if is_chosen || response.hovered() || response.has_focus() {
        ui.painter().rect_filled(rect, 8.0, visuals.weak_bg_fill);
    }
    let foot = rect.center_bottom() - egui::vec2(0.0, PADDING - 1.0);
    ui.painter().text(
        foot,
        egui::Align2::CENTER_BOTTOM,
        name,
        egui::FontId::proportional(11.5),
        visuals.text_color(),
    );
    (
        response,
        egui::Rect::from_min_size(rect.min + egui::Vec2::splat(PADDING), picture),
    )
}
