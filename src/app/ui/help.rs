//! How the world works, with a small one to step through a phase at a time; the keys; the glossary.

use crate::sim::Tally;
use bevy_egui::egui::{self, RichText, Ui};

use super::{Play, keys::KEYS, theme};
use crate::{
    library,
    paint::{self, Viewport},
    scenario::demos,
    sim::World,
};

const PHASES: [(&str, &str); 3] = [
    (
        "Life step",
        "A dead cell with three neighbours is born, on their majority's side. A live cell with two to four survives, if two or three of one side persuade it.",
    ),
    (
        "Polarization",
        "Each live cell may switch sides, by chance. A cell left between one blue and one red neighbour is persuaded by neither, and dies in the next life step.",
    ),
    (
        "Revolution",
        "Inside the ring the dead rise, on either side, and the living die.",
    ),
];
const EXAMPLE: &str =
    "seed = 4\nsize = '24x12'\ndensity = 0.3\nrevolutions = [{ x = 17, y = 6, strength = 3 }]";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Page {
    Phases,
    Keys,
    Glossary,
}

#[derive(Default)]
pub struct Help {
    page: Option<Page>,
    example: Option<World>,
    next_phase: usize,
    picture: Option<egui::TextureHandle>,
}

impl Help {
    pub fn close(&mut self) {
        (self.page, self.picture) = (None, None);
    }

    pub fn toggle(&mut self) {
        self.page = self.page.xor(Some(Page::Phases));
    }

    pub fn toggle_keys(&mut self) {
        self.page = (self.page != Some(Page::Keys)).then_some(Page::Keys);
    }
}

impl Play<'_> {
    pub(super) fn help_window(&mut self, context: &egui::Context) {
        let Some(mut page) = self.help.page else {
            return;
        };
        let mut is_open = true;
        theme::window(context, "How to play", 440.0)
            .open(&mut is_open)
            .show(context, |ui| {
                ui.horizontal(|ui| {
                    for (choice, label) in [
                        (Page::Phases, "The three phases"),
                        (Page::Keys, "Keys"),
                        (Page::Glossary, "Glossary"),
                    ] {
                        ui.selectable_value(&mut page, choice, label);
                    }
                });
                ui.separator();
                theme::scrolled(ui, 270.0, |ui| match page {
                    Page::Phases => self.phases(ui),
                    Page::Keys => {
                        drop(egui::Grid::new("keys").min_row_height(16.0).show(ui, |ui| {
                            for &(keys, meaning) in KEYS {
                                ui.strong(if cfg!(target_os = "macos") {
                                    keys.replace("Ctrl", "Cmd")
                                } else {
                                    keys.to_owned()
                                });
                                ui.weak(meaning);
                                ui.end_row();
                            }
                        }))
                    }
                    Page::Glossary => library::glossary().iter().for_each(|term| {
                        ui.strong(term.name.replace('-', " "));
                        ui.weak(&term.meaning);
                    }),
                });
            });
        if is_open {
            self.help.page = Some(page)
        } else {
            self.help.close()
        }
    }

    fn phases(&mut self, ui: &mut Ui) {
        let (look, help) = (self.state.preferences.look, &mut self.state.help);
        let world = help.example.get_or_insert_with(|| {
            demos::built_in(EXAMPLE)
                .recording
                .replay(0)
                .expect("the example opens")
                .world()
                .clone()
        });
        ui.label("Every generation has three phases. Step through them on this small board.");
        let picture = |world: &World| {
            theme::image(&paint::picture(
                world,
                Viewport {
                    width: 832,
                    height: 416,
                },
                &look,
            ))
        };
        let texture = help.picture.get_or_insert_with(|| {
            ui.ctx()
                .load_texture("example", picture(world), Default::default())
        });
        ui.add(egui::Image::new(&*texture).max_width(ui.available_width()));
        if theme::main_button(
            ui,
            &format!(
                "Run the next phase: {}",
                PHASES[help.next_phase].0.to_lowercase()
            ),
        )
        .clicked()
        {
            match help.next_phase {
                0 => world
                    .life_step(Tally::Skip)
                    .expect("a finite world always has room"),
                1 => world.polarize(),
                _ => world.revolt(),
            }
            texture.set(picture(world), Default::default());
            help.next_phase = (help.next_phase + 1) % PHASES.len();
        }
        for (index, (name, explanation)) in PHASES.into_iter().enumerate() {
            let has_just_run =
                (index + 1) % PHASES.len() == help.next_phase && world.generation() > 0;
            ui.label(
                RichText::new(format!("{}. {name}", index + 1)).color(theme::colour(
                    if has_just_run {
                        look.colours().accent
                    } else {
                        look.colours().ink
                    },
                )),
            );
            ui.weak(explanation);
        }
    }
}
