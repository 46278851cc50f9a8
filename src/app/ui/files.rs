//! Opening and saving: dialogs, dropped files, and the work behind them, off the main thread.

use std::{
    path::{Path, PathBuf},
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

use anyhow::Context;
use bevy_egui::egui;

use super::{Play, theme, toasts::Offer};
use crate::{
    export::{self, Target},
    scenario::{self, Recipe, Scenario, Source},
};

/// A dialog that closes sooner than anyone could close it never opened: the desktop has none.
const TOO_QUICK: Duration = Duration::from_millis(400);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Open,
    Save,
}

enum Done {
    Chosen(Purpose, Option<PathBuf>),
    NoDialog(Purpose),
    Read(anyhow::Result<Box<Scenario>>),
    ReadPaused(anyhow::Result<Box<Scenario>>),
    Written(PathBuf, anyhow::Result<Option<String>>),
}

#[derive(Default)]
pub struct Files {
    tasks: Vec<JoinHandle<Done>>,
    has_dialog_open: bool,
    /// Stands in for a missing native dialog.
    prompt: Option<Purpose>,
    typed: String,
    /// Why the last file could not be opened.
    refusal: Option<anyhow::Error>,
}

impl Files {
    pub fn is_busy(&self) -> bool {
        !self.tasks.is_empty()
    }

    pub fn open_paused(
        &mut self,
        make: impl FnOnce() -> anyhow::Result<Scenario> + Send + 'static,
    ) {
        self.tasks
            .push(thread::spawn(|| Done::ReadPaused(make().map(Box::new))));
    }

    pub fn write(
        &mut self,
        path: PathBuf,
        write: impl FnOnce(&Path) -> anyhow::Result<()> + Send + 'static,
    ) {
        self.tasks.push(thread::spawn(move || {
            Done::Written(path.clone(), write(&path).map(|()| None))
        }));
    }

    pub fn ask(&mut self, purpose: Purpose) {
        if std::mem::replace(&mut self.has_dialog_open, true) {
            return;
        }
        self.tasks.push(thread::spawn(move || {
            let (start, dialog) = (Instant::now(), rfd::FileDialog::new());
            let path = match purpose {
                Purpose::Open => dialog.set_title("Open a pattern or a scenario").pick_file(),
                Purpose::Save => {
                    let kinds = [
                        ("Save, with its history", "toml"),
                        ("RLE pattern", "rle"),
                        ("Plaintext pattern", "cells"),
                        ("Life 1.06 pattern", "lif"),
                        ("Picture", "png"),
                    ];
                    kinds
                        .into_iter()
                        .fold(dialog, |dialog, (name, extension)| {
                            dialog.add_filter(name, &[extension])
                        })
                        .set_file_name("uprising.toml")
                        .save_file()
                }
            };
            if path.is_none() && start.elapsed() < TOO_QUICK {
                Done::NoDialog(purpose)
            } else {
                Done::Chosen(purpose, path)
            }
        }));
    }
}

impl Play<'_> {
    pub(super) fn open_path(&mut self, path: PathBuf) {
        let read = move || {
            let name = scenario::name_of(&path);
            let mut scenario = Recipe::default()
                .compose(&Source::open(&path)?)
                .context(name)?;
            scenario.title = scenario.title.or(path
                .file_name()
                .map(|name| name.to_string_lossy().into_owned()));
            Ok(Box::new(scenario))
        };
        self.files
            .tasks
            .push(thread::spawn(move || Done::Read(read())));
    }

    pub(super) fn save_to(&mut self, path: PathBuf) {
        let target = Target::of(&path).with_context(|| path.display().to_string());
        let Some(target) = self.toasts.report(target) else {
            return;
        };
        let (world, look, scenario) = (
            self.session.world().clone(),
            self.preferences.look,
            self.scenario(),
        );
        self.files.tasks.push(thread::spawn(move || {
            Done::Written(
                path.clone(),
                export::write(target, &path, &world, scenario, &look)
                    .map(|warnings| (!warnings.is_empty()).then(|| warnings.join("; "))),
            )
        }));
    }

    fn take_in(&mut self, done: Done) {
        self.files.has_dialog_open &= !matches!(done, Done::Chosen(..) | Done::NoDialog(_));
        match done {
            Done::Chosen(Purpose::Open, Some(path)) => self.open_path(path),
            Done::Chosen(Purpose::Save, Some(path)) => self.save_to(path),
            Done::Chosen(_, None) => {}
            Done::NoDialog(purpose) => self.files.prompt = Some(purpose),
            Done::Read(read) => {
                if let Some(earlier) = self.files.refusal.take() {
                    self.toasts.withdraw(earlier);
                }
                match read {
                    Ok(scenario) => self.open(*scenario),
                    Err(error) => self
                        .state
                        .toasts
                        .complain(self.state.files.refusal.insert(error)),
                }
            }
            Done::ReadPaused(Ok(scenario)) => {
                self.open(*scenario);
                self.transport.pause();
            }
            Done::ReadPaused(Err(error)) | Done::Written(_, Err(error)) => {
                self.toasts.complain(error)
            }
            Done::Written(path, Ok(warning)) => {
                let warning = warning
                    .map(|warning| format!(", but {warning}"))
                    .unwrap_or_default();
                self.toasts.offer(
                    format_args!("Saved {}{warning}", path.display()),
                    Offer::CopyPath(path.clone()),
                );
            }
        }
    }

    /// Waits for files that are being written. An open dialog is not waited for.
    pub(super) fn finish_files(&mut self) {
        if !self.files.has_dialog_open {
            std::mem::take(&mut self.files.tasks)
                .into_iter()
                .filter_map(|task| task.join().ok())
                .for_each(|done| self.take_in(done));
        }
    }

    pub(super) fn handle_files(&mut self, context: &egui::Context) {
        if let Some(path) = context.input(|input| {
            input
                .raw
                .dropped_files
                .last()
                .map(|file| file.path().to_owned())
        }) {
            self.open_path(path);
        }
        let finished: Vec<_> = self
            .files
            .tasks
            .extract_if(.., |task| task.is_finished())
            .collect();
        finished
            .into_iter()
            .filter_map(|task| task.join().ok())
            .for_each(|done| self.take_in(done));
        if let Some(purpose) = self.files.prompt {
            self.prompt_for_path(context, purpose);
        }
    }

    fn prompt_for_path(&mut self, context: &egui::Context, purpose: Purpose) {
        let modal = egui::Modal::new("path".into()).show(context, |ui| {
            ui.set_width(380.0);
            ui.heading(if purpose == Purpose::Open {
                "Open a file"
            } else {
                "Save as"
            });
            theme::note(
                ui,
                if purpose == Purpose::Open {
                    "Type its path, or drop it on the window."
                } else {
                    "End the name in .toml to keep everything, or .rle, .cells, .lif or .png."
                },
            );
            let field = ui.add(
                egui::TextEdit::singleline(&mut self.files.typed).desired_width(f32::INFINITY),
            );
            let is_entered = ui.input(|input| input.key_pressed(egui::Key::Enter));
            field.request_focus();
            let path = PathBuf::from(self.files.typed.trim());
            let replaces = purpose == Purpose::Save && path.exists();
            ui.horizontal(|ui| {
                let verb = if replaces {
                    "Replace the file"
                } else if purpose == Purpose::Open {
                    "Open"
                } else {
                    "Save"
                };
                if (theme::main_button(ui, verb).clicked() || is_entered && !replaces)
                    && !path.as_os_str().is_empty()
                {
                    self.take_in(Done::Chosen(purpose, Some(path)));
                    ui.close();
                }
                if ui.button("Cancel").clicked() {
                    ui.close();
                }
            });
        });
        if modal.should_close() {
            self.files.prompt = None;
        }
    }
}
