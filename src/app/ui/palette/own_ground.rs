//! Making a ground of one's own, and changing its rules.

use bevy_egui::{egui, egui::Ui};

use crate::{
    app::{
        command::{EditCommand, GroundCommand, Ink},
        tools::Tools,
        ui::{
            overlay::Overlay,
            settings::{self, Ruled},
            widgets,
        },
    },
    scenario::worlds,
    sim::{Action, BuiltInGround, Counts, Ground, GroundName, Rule, Texture},
};

/// Those that no built-in ground has, so that a new ground can be told from them all.
const OWN_TEXTURES: [Texture; 3] = [Texture::Hatching, Texture::Checks, Texture::Diamonds];

pub fn show(ui: &mut Ui, overlay: &Overlay) {
    let world = overlay.grid().world();
    let tools: &Tools = overlay.get();
    let in_hand = match tools.options.ink {
        Ink::Ground(name) => tools.ground(world).map(|ground| (name, ground)),
        _ => None,
    };
    let command = GroundCommand::ToggleConfinement;
    let mut is_confined = world.settings().rule == Rule::BARREN;
    overlay.control(
        ui,
        egui::Checkbox::new(&mut is_confined, command.help().label),
        command,
    );
    ui.horizontal_wrapped(|ui| {
        let button = ui
            .button("Make your own")
            .on_hover_text("Pick up the rules of a world as a ground, and change them");
        widgets::list_from(&button, |ui| sources(ui, overlay, in_hand));
        if !world.terrain().is_bare() {
            overlay.button(ui, GroundCommand::ClearGround);
        }
    });
    let is_own = |name| {
        world.terrain().defined().contains_key(&name) || BuiltInGround::named(name).is_none()
    };
    if let Some((name, ground)) = in_hand.filter(|&(name, _)| is_own(name)) {
        ui.push_id(name, |ui| editor(ui, overlay, name, ground));
    }
}

fn sources(ui: &mut Ui, overlay: &Overlay, in_hand: Option<(GroundName, Ground)>) {
    let world = overlay.grid().world();
    let texture = OWN_TEXTURES[world.terrain().defined().len() % OWN_TEXTURES.len()];
    let ruled_by = |settings| Ground::default().ruled_by(settings);
    let offer = |ui: &mut Ui, label: &str, after: GroundName, ground: Ground| {
        let item = ui.button(label);
        if item.clicked() {
            overlay.send(GroundCommand::Adopt {
                after,
                ground: Ground { texture, ..ground },
            });
        }
        item
    };
    if let Some((name, ground)) = in_hand.filter(|(_, ground)| ground.fixed.is_none()) {
        offer(
            ui,
            &format!("A copy of {}", name.title().to_lowercase()),
            name,
            ground,
        );
    }
    offer(
        ui,
        "This world's rules",
        GroundName::known("world"),
        ruled_by(world.settings()),
    );
    widgets::note(ui, "From the gallery");
    for entry in worlds::all() {
        let opening = entry.scenario.recording.script.opening();
        // Where nothing is born, the ground is all that there is to a world.
        if opening.settings.rule.birth != Counts::NONE {
            offer(
                ui,
                entry.title(),
                GroundName::known(entry.name),
                ruled_by(&opening.settings),
            )
            .on_hover_text(opening.settings.rule.to_string());
        }
    }
}

fn editor(ui: &mut Ui, overlay: &Overlay, name: GroundName, ground: Ground) {
    ui.strong(name.title());
    let edited = widgets::edited(&ground, |ground| {
        widgets::row(
            ui,
            "Looks like",
            "Its texture, which changes no cell",
            |ui| {
                widgets::list_from(&ui.button(ground.texture.to_string()), |ui| {
                    for &texture in Texture::ALL {
                        ui.selectable_value(&mut ground.texture, texture, texture.to_string());
                    }
                });
                ui.checkbox(&mut ground.flows, "Flows")
                    .on_hover_text("Its cells move along, the way that it is drawn");
            },
        );
    });
    if let Some(ground) = edited {
        overlay.send(EditCommand::Act(Action::Define { name, ground }));
    }
    if ground.fixed.is_none() {
        let ruled = Ruled::Ground(name, ground);
        settings::polarization(ui, overlay, ruled);
        widgets::section(ui, "Its rule", |ui| settings::rule(ui, overlay, ruled));
        widgets::section(ui, "Its persuasion", |ui| {
            settings::persuasion(ui, overlay, ruled)
        });
    }
}
