//! Beginning a run: opening, restarting, the ready-made worlds, and a surprise.

use bevy_egui::egui::Ui;
use rand::{RngExt, seq::IndexedRandom};

use super::{Play, view::Framing};
use crate::{
    history::{Moment, Recording, Script},
    scenario::{Scenario, demos},
    sim::{
        Action, Cells, Edges, NAMED_RULES, Opening, Point, Preset, Probability, Revolution, Rule,
        Seed, Settings, Size, Start, Tie, Unpersuaded, World,
    },
};

#[derive(Default)]
pub struct Worlds {
    pub title: Option<String>,
    description: Option<String>,
    /// The last moment of the script that was opened, unless it was a save.
    scripted: Option<Moment>,
}

/// Random settings, tried out until they give a world that is still lively after a while.
fn surprise() -> Opening {
    let mut random = rand::rng();
    let mut candidate = || {
        let mut opening = Preset::Article.opening(Seed::random());
        let (width, height) = (150, 100);
        let is_article = random.random_bool(0.4);
        opening.settings = Settings {
            size: Size { width, height },
            edges: if random.random() {
                Edges::Wrap
            } else {
                Edges::Dead
            },
            rule: NAMED_RULES
                .choose(&mut random)
                .filter(|_| !is_article)
                .map_or(Rule::ARTICLE, |&(_, rule, _)| rule),
            tie: Tie::Stays,
            unpersuaded: if is_article {
                Unpersuaded::Dies
            } else {
                Unpersuaded::Stays
            },
            polarization: Probability::clamped(
                f64::from(random.random_range(0..=if is_article { 45 } else { 2 })) / 100.0,
            ),
            ..opening.settings
        };
        let sides = [
            Probability::ALWAYS,
            Probability::NEVER,
            Probability::HALF,
            Probability::HALF,
        ];
        opening.revolutions = (sides.into_iter().take(random.random_range(2..=4)))
            .map(|blue_share| {
                let centre = Point::new(
                    random.random_range(15..width - 15).into(),
                    random.random_range(15..height - 15).into(),
                );
                Revolution {
                    blue_share,
                    ..Revolution::new(centre, random.random_range(3..=14))
                }
            })
            .collect();
        opening
    };
    let is_lively = |opening: &Opening| {
        World::open(opening).is_ok_and(|mut world| {
            (0..150).all(|_| world.step().is_ok())
                && (1200..7000).contains(&world.census().population())
        })
    };
    (0..100)
        .map(|_| candidate())
        .find(is_lively)
        .unwrap_or_else(|| Preset::Article.opening(Seed::random()))
}

impl Play<'_> {
    /// The run, as it would be saved.
    pub(super) fn scenario(&self) -> Scenario {
        Scenario {
            title: self.worlds.title.clone(),
            description: self.worlds.description.clone(),
            ..self.session.recording().into()
        }
    }

    /// Sets the overlay up for the scenario that the session now holds.
    pub(super) fn adopt(&mut self, scenario: Scenario) {
        let Scenario {
            title,
            description,
            recording,
            warnings,
            ..
        } = scenario;
        warnings
            .iter()
            .for_each(|warning| self.toasts.warn(warning));
        self.worlds = Worlds {
            title,
            description,
            scripted: recording
                .now
                .is_none()
                .then(|| recording.script.moment(u64::MAX)),
        };
        self.view.framing = if recording.direction.shots.is_empty() {
            Framing::Fit
        } else {
            Framing::Script
        };
        self.transport.speed = recording.direction.speed.unwrap_or(self.transport.speed);
        self.tools.forget_board();
        self.studio.marked = None;
        self.transport.is_held = false;
        self.transport.play();
    }

    /// Replaces the run. If the scenario cannot be played, the board is left as it was.
    pub(super) fn open(&mut self, scenario: Scenario) {
        if scenario.level.is_some() {
            return self.start_level(scenario, None);
        }
        self.leave_game();
        let name = scenario
            .title
            .clone()
            .unwrap_or_else(|| "this world".to_owned());
        let opened = self
            .session
            .open(scenario.recording.clone())
            .map_err(|error| format!("cannot open {name}: {error}"));
        if self.toasts.report(opened).is_some() {
            self.adopt(scenario);
        }
    }

    fn open_opening(&mut self, opening: Opening, title: &str) {
        self.open(Scenario {
            title: Some(title.to_owned()),
            ..Recording::from(Script::new(opening, [])).into()
        });
    }

    /// Begins again with the settings and revolutions as they are now. An untouched script just goes back to its start.
    pub(super) fn restart(&mut self, seed: Option<Seed>, start: Option<Start>) {
        if self.modes.is_game() {
            return if self.modes.bout.is_some() {
                self.start_bout()
            } else {
                self.retry()
            };
        }
        let last = self.session.replay().script().moment(u64::MAX);
        let is_untouched = self
            .worlds
            .scripted
            .as_ref()
            .is_some_and(|scripted| scripted.applied() > 0 && *scripted == last);
        if is_untouched && seed.is_none() && start.is_none() {
            return self.session.seek(0);
        }
        let opening = self.opening_now(start);
        let restarted = self.session.open(
            Script::new(
                Opening {
                    seed: seed.unwrap_or(opening.seed),
                    ..opening
                },
                [],
            )
            .into(),
        );
        self.toasts.report(restarted);
        self.studio.marked = None;
    }

    /// The run's own start, or another, with the settings, revolutions and seed as they are now.
    pub(super) fn opening_now(&self, start: Option<Start>) -> Opening {
        let (world, script) = (self.session.world(), self.session.replay().script());
        let mut opening = Opening {
            settings: *world.settings(),
            revolutions: world
                .revolutions()
                .iter()
                .map(|placed| placed.revolution)
                .collect(),
            seed: world.seed(),
            generation: script.opening().generation,
            start: start.unwrap_or_else(|| script.opening().start.clone()),
        };
        // The world may have been resized since the pattern was put in it.
        if let (Start::Cells { pattern, at }, Some(area)) =
            (&mut opening.start, opening.settings.area())
            && let Some(bounds) = pattern
                .bounds()
                .filter(|bounds| !area.encloses(bounds.moved(*at)))
        {
            *at = area.centre() - bounds.centre();
        }
        opening
    }

    pub(super) fn is_classic(&self, rule: Option<Rule>) -> bool {
        let world = self.session.world();
        self.classic_settings(rule) == *world.settings()
            && world
                .revolutions()
                .iter()
                .all(|placed| !placed.revolution.on)
    }

    fn classic_settings(&self, rule: Option<Rule>) -> Settings {
        let Settings {
            size,
            edges,
            tie,
            rule: current,
            ..
        } = *self.session.world().settings();
        Settings {
            size,
            edges,
            tie,
            rule: rule.unwrap_or(current),
            ..Preset::Conway.settings()
        }
    }

    /// No persuasion, polarization or revolutions, so that patterns and rules behave as they are known to.
    pub(super) fn use_classic_settings(&mut self, rule: Option<Rule>) {
        self.act(Action::Set(
            self.session
                .world()
                .settings()
                .change_to(&self.classic_settings(rule)),
        ));
        self.act(Action::Revolutions(Vec::new()));
    }

    pub(super) fn world_buttons(&mut self, ui: &mut Ui) {
        let presets = [
            (
                Preset::Article,
                "Article",
                "Two sides, polarization and one revolution, on an empty board",
            ),
            (
                Preset::Conway,
                "Conway",
                "Classic Life, from a soup, on the infinite plane",
            ),
            (
                Preset::Immigration,
                "Immigration",
                "Classic Life in two colours: the newborn take the majority's side",
            ),
        ];
        let one_click = [
            (
                "extinction",
                "Extinction",
                "Polarization alone wipes out a colony",
            ),
            (
                "maze",
                "Maze",
                "When the unpersuaded survive, the board freezes",
            ),
        ];
        ui.horizontal_wrapped(|ui| {
            for (preset, label, explanation) in presets {
                if ui.button(label).on_hover_text(explanation).clicked() {
                    self.open_opening(preset.opening(Seed::random()), label);
                }
            }
            for (name, label, explanation) in one_click {
                if ui.button(label).on_hover_text(explanation).clicked() {
                    demos::all()
                        .filter(|(known, _)| *known == name)
                        .for_each(|(_, demo)| self.open(demo.clone()));
                }
            }
            if ui
                .button("Surprise me")
                .on_hover_text("A random rule, random revolutions")
                .clicked()
            {
                self.open_opening(surprise(), "A surprise");
            }
        });
    }

    pub(super) fn demo_buttons(&mut self, ui: &mut Ui) {
        for (name, demo) in demos::all() {
            if ui
                .button(demo.title.as_deref().unwrap_or(name))
                .on_hover_text(demo.description.as_deref().unwrap_or_default())
                .clicked()
            {
                self.open(demo.clone());
            }
        }
    }
}
