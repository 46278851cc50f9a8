//! How the world works, with a small one to step through a phase at a time; the keys; the glossary.

use bevy_egui::egui::{self, RichText, Ui};

use super::{
    choice::Choose,
    form, memory,
    overlay::Overlay,
    sheet::{Length, Sheet},
    theme::colour,
    widgets,
};
use crate::{
    app::command::{Command, Pane},
    library,
    paint::{self, Look, Viewport},
    scenario::demos,
    sim::{Tally, World},
};

const PHASES: [(&str, &str); 3] = [
    (
        "Life step",
        "A dead cell with three neighbours is born, on their majority's side. \
         A live cell with two to four survives, if two or three of one side persuade it.",
    ),
    (
        "Polarization",
        "Each live cell may switch sides, by chance. \
         A cell left between one blue and one red neighbour is persuaded by neither, and dies in the next life step.",
    ),
    (
        "Revolution",
        "Inside the ring the dead rise, on either side, and the living die.",
    ),
];
const GESTURES: [(&str, &str); 6] = [
    ("Tap or drag", "Use the tool in hand, or strike in a game"),
    ("Two fingers", "Pinch to zoom, and drag to move the view"),
    ("Touch and hold", "Read what a button or a setting does"),
    (
        "The timeline",
        "Drag it to rewind, and to come forward again",
    ),
    ("Swipe down", "Close a sheet. So does a tap outside it"),
    ("Search", "It is in the menu, and finds any command by name"),
];
const EXAMPLE: &str =
    "seed = 4\nsize = '24x12'\ndensity = 0.3\nrevolutions = [{ x = 17, y = 6, strength = 3 }]";
const KEY_COLUMN: f32 = 120.0;
const PICTURE: Viewport = Viewport {
    width: 832,
    height: 416,
};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Page {
    Phases,
    Controls,
    Glossary,
}

#[derive(Clone, Default)]
struct Reading {
    /// The pane that it was opened by, and the page that is shown.
    page: Option<(Pane, Page)>,
    example: Option<World>,
    next_phase: usize,
    /// What the picture was painted in.
    look: Look,
    picture: Option<egui::TextureHandle>,
}

pub fn sheet(pane: Pane) -> Sheet {
    Sheet {
        length: Length::Steady,
        width: 420.0,
        ..Sheet::new(pane, "How to play", contents)
    }
}

fn contents(ui: &mut Ui, overlay: &Overlay) {
    let context = ui.ctx().clone();
    let pane = if overlay.is_open(Pane::Keys) {
        Pane::Keys
    } else {
        Pane::Help
    };
    let look = overlay.preferences().look;
    memory::remembering(&context, "help", |reading: &mut Reading| {
        let mut page = match reading.page {
            Some((opened_by, page)) if opened_by == pane => page,
            _ if pane == Pane::Keys => Page::Controls,
            _ => Page::Phases,
        };
        let has_finger = form::has_finger(&context);
        ui.horizontal(|ui| {
            ui.choice_of(&mut page, Page::Phases, "The three phases");
            ui.choice_of(
                &mut page,
                Page::Controls,
                if has_finger { "Gestures" } else { "Keys" },
            );
            ui.choice_of(&mut page, Page::Glossary, "Glossary");
        });
        ui.separator();
        if std::mem::replace(&mut reading.look, look) != look {
            reading.picture = None;
        }
        match page {
            Page::Phases => phases(ui, reading, look),
            Page::Controls if has_finger => gestures(ui),
            Page::Controls => keys(ui),
            Page::Glossary => glossary(ui),
        }
        reading.page = Some((pane, page));
    });
}

fn control(ui: &mut Ui, name: &str, meaning: &str) {
    ui.horizontal_top(|ui| {
        ui.vertical(|ui| {
            ui.set_width(KEY_COLUMN);
            ui.strong(name);
        });
        ui.add(egui::Label::new(RichText::new(meaning).weak()).wrap());
    });
}

fn gestures(ui: &mut Ui) {
    for (gesture, meaning) in GESTURES {
        control(ui, gesture, meaning);
    }
}

fn keys(ui: &mut Ui) {
    for help in Command::with_shortcuts().iter().map(Command::help) {
        let shortcuts: Vec<String> = help
            .shortcuts
            .iter()
            .map(|shortcut| shortcut.text(ui.ctx().os()))
            .collect();
        control(ui, &shortcuts.join(", "), help.tooltip);
    }
}

fn glossary(ui: &mut Ui) {
    for term in library::glossary() {
        ui.strong(term.name.replace('-', " "));
        ui.weak(&term.meaning);
    }
}

fn phases(ui: &mut Ui, reading: &mut Reading, look: Look) {
    let world = reading.example.get_or_insert_with(|| {
        let replay = demos::built_in(EXAMPLE).recording.replay(0);
        replay.expect("the example opens").world().clone()
    });
    let picture = |world: &World| widgets::image(&paint::picture(world, PICTURE, &look));
    let texture = reading.picture.get_or_insert_with(|| {
        ui.ctx()
            .load_texture("example", picture(world), Default::default())
    });
    ui.label("Every generation has three phases. Step through them on this small board.");
    ui.add(egui::Image::new(&*texture).max_width(ui.available_width()));
    let label = format!(
        "Run the next phase: {}",
        PHASES[reading.next_phase].0.to_lowercase()
    );
    if ui.add(widgets::main_button(ui, &label)).clicked() {
        match reading.next_phase {
            0 => world
                .life_step(Tally::Skip)
                .expect("a finite world always has room"),
            1 => world.polarize(),
            _ => world.revolt(),
        }
        texture.set(picture(world), Default::default());
        reading.next_phase = (reading.next_phase + 1) % PHASES.len();
    }
    for (number, (name, explanation)) in (1..).zip(PHASES) {
        let has_just_run = number % PHASES.len() == reading.next_phase && world.generation() > 0;
        let ink = if has_just_run {
            look.colours().accent
        } else {
            look.colours().ink
        };
        ui.colored_label(colour(ink), format!("{number}. {name}"));
        ui.weak(explanation);
    }
}
