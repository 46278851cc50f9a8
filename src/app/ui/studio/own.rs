//! What makes a clip its maker's own: the sides' names and colours, a logo, and music.

use bevy_egui::egui::{self, Ui, WidgetInfo, WidgetType};

use crate::{
    app::{
        command::{Command, FileCommand, StudioCommand},
        studio::Studio,
        ui::{fonts, overlay::Overlay, theme::colour, widgets},
    },
    history::{ClipPlan, MAX_NAME_LETTERS, Side, SideColour, Sides},
    paint::Rgb,
    platform::dialog::Purpose,
};

/// All are about as bright as blue and red, so that no pair of them flashes.
const COLOURS: [(&str, [u8; 3]); 6] = [
    ("Orange", [0xf0, 0x88, 0x10]),
    ("Gold", [0xc8, 0xa0, 0x00]),
    ("Green", [0x28, 0xbc, 0x58]),
    ("Teal", [0x00, 0xb6, 0xc4]),
    ("Violet", [0xb4, 0x88, 0xff]),
    ("Pink", [0xff, 0x6c, 0xc8]),
];

fn swatch(ui: &mut Ui, label: &str, ink: Rgb, is_chosen: bool) -> bool {
    let side = ui.spacing().interact_size.y;
    let (rect, response) = ui.allocate_exact_size(egui::Vec2::splat(side), egui::Sense::click());
    response.widget_info(|| WidgetInfo::selected(WidgetType::Button, true, is_chosen, label));
    ui.painter()
        .circle_filled(rect.center(), 0.32 * side, colour(ink));
    if is_chosen {
        ui.painter().circle_stroke(
            rect.center(),
            0.43 * side,
            (2.0, ui.visuals().strong_text_color()),
        );
    }
    response.on_hover_text(label).clicked()
}

/// `usual` is what it is called and how it looks with nothing chosen.
fn side(ui: &mut Ui, side: &mut Side, (usual_name, usual_ink): (&str, Rgb)) {
    let mut name = side.given_name().to_owned();
    let field = widgets::text_field(ui, &mut name)
        .hint_text(usual_name)
        .char_limit(MAX_NAME_LETTERS)
        .desired_width(f32::INFINITY);
    let field = ui.add(field);
    ui.ctx().accesskit_node_builder(field.id, |node| {
        node.set_label(format!("{usual_name}’s name"))
    });
    fonts::provide_for(ui.ctx(), &name);
    if field.changed() {
        side.rename(&name);
    }
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        let others = COLOURS.map(|(name, levels)| (name, Some(SideColour(levels))));
        for (name, own) in [("As usual", None)].into_iter().chain(others) {
            let ink = own.map_or(usual_ink, |own| Rgb(own.0));
            if swatch(
                ui,
                &format!("{usual_name}: {name}"),
                ink,
                side.colour == own,
            ) {
                side.colour = own;
            }
        }
    });
}

fn choose_file(ui: &mut Ui, overlay: &Overlay, label: &str, explanation: &str) {
    if ui.button(label).on_hover_text(explanation).clicked() {
        overlay.send(FileCommand::ChooseFile(Purpose::Open));
    }
}

pub fn show(ui: &mut Ui, overlay: &Overlay, sides: &mut Sides, plan: &mut ClipPlan) {
    let usual = overlay.preferences().look.colours();
    side(ui, &mut sides.blue, ("Blue", usual.blue));
    side(ui, &mut sides.red, ("Red", usual.red));
    let song = &overlay.get::<Studio>().song;
    ui.horizontal_wrapped(|ui| {
        if plan.logo.is_none() {
            choose_file(
                ui,
                overlay,
                "Add a logo…",
                "A PNG or a JPEG, for the corner",
            );
        } else if ui.button("Remove the logo").clicked() {
            plan.logo = None;
        }
        match song {
            None => choose_file(
                ui,
                overlay,
                "Add music…",
                "A WAV or an MP3, to play under the effects",
            ),
            Some(_) => drop(overlay.button(ui, Command::Studio(StudioCommand::TakeMusic(None)))),
        }
    });
    if let Some(song) = song {
        fonts::provide_for(ui.ctx(), &song.name);
        widgets::note(
            ui,
            format!(
                "{} is heard in the export. It is not kept with the run.",
                song.name
            ),
        );
    }
}

#[test]
fn no_pair_of_the_offered_colours_needs_a_warning() {
    let offered = || {
        COLOURS
            .iter()
            .map(|&(_, levels)| Some(SideColour(levels)))
            .chain([None])
    };
    for (blue, red) in offered().flat_map(|blue| offered().map(move |red| (blue, red))) {
        let mut sides = Sides::default();
        (sides.blue.colour, sides.red.colour) = (blue, red);
        assert_eq!(sides.warning(), None, "{sides}");
    }
}
