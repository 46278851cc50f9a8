//! The lab's panel: choosing a sweep of the world on the board, running it beside play, and exporting it.

use std::{
    sync::{
        Arc, Mutex,
        atomic::{AtomicBool, Ordering::Relaxed},
        mpsc,
    },
    thread::{self, JoinHandle},
};

use anyhow::{Context, ensure};
use bevy_egui::egui::{self, Ui};

use super::{Play, theme};
use crate::{
    history::{Recording, Sample, Script},
    lab::{Axis, Finding, Row, Summary, Sweep, Varied, plot::Plot, table},
    scenario::{self, Recipe, Scenario, Source},
    sim::{Seed, Start, Tally},
    storage,
};

/// Every run is kept, so that it can be clicked.
const MAX_RUNS: u64 = 200_000;
const MAX_POINTS: u64 = 2_500;

/// What can be varied here, with the values that are offered first: for a curve, and for a map.
const CHOICES: [(Varied, &str, &str); 9] = [
    (Varied::Polarization, "0:0.5:0.025", "0:0.5:0.025"),
    (Varied::Strength, "0:24:1", "0:20:2"),
    (Varied::Density, "0.05:0.8:0.05", "0.05:0.6:0.05"),
    (Varied::Size, "20:120:10", "20:120:20"),
    (Varied::Unpersuaded, "dies,stays", "dies,stays"),
    (Varied::Tie, "blue,red,stays", "blue,red,stays"),
    (Varied::Edges, "dead,wrap", "dead,wrap"),
    (Varied::Persuasion, "2,3,23,234,123", "2,3,23,234,123"),
    (
        Varied::Rule,
        "B3/S23,B3/S234,B36/S23",
        "B3/S23,B3/S234,B36/S23",
    ),
];

/// A sweep that has been started.
pub struct Study {
    pub sweep: Sweep,
    /// In the order of their runs.
    pub rows: Vec<Row>,
    pub points: Vec<Summary>,
    /// Behind a lock only because the engine shares its resources among threads.
    arriving: Mutex<mpsc::Receiver<Row>>,
    is_cancelled: Arc<AtomicBool>,
    thread: Option<JoinHandle<anyhow::Result<()>>>,
}

impl Study {
    fn start(sweep: Sweep) -> Self {
        let ((finished, arriving), is_cancelled) = (mpsc::channel(), Arc::<AtomicBool>::default());
        let (work, cancelled) = (sweep.clone(), is_cancelled.clone());
        // One core is left for play.
        let threads = (rayon::current_num_threads() - 1).max(1);
        let thread = thread::spawn(move || {
            work.run(
                0,
                threads,
                || !cancelled.load(Relaxed),
                |row| Ok(finished.send(row)?),
            )
        });
        let points = vec![Summary::default(); sweep.points() as usize];
        Self {
            sweep,
            rows: Vec::new(),
            points,
            arriving: Mutex::new(arriving),
            is_cancelled,
            thread: Some(thread),
        }
    }
}

impl Drop for Study {
    fn drop(&mut self) {
        self.is_cancelled.store(true, Relaxed);
    }
}

pub struct Lab {
    axes: [Option<(Varied, String)>; 2],
    repeats: u64,
    generations: u64,
    pub finding: Finding,
    pub study: Option<Study>,
    /// The run that was last put on the board.
    pub loaded: Option<Row>,
}

impl Default for Lab {
    fn default() -> Self {
        let axes = [Some((CHOICES[0].0, CHOICES[0].1.to_owned())), None];
        Self {
            axes,
            repeats: 20,
            generations: 500,
            finding: Finding::Population,
            study: None,
            loaded: None,
        }
    }
}

impl Lab {
    pub fn is_busy(&self) -> bool {
        self.study
            .as_ref()
            .is_some_and(|study| study.thread.is_some())
    }

    fn axis_row(&mut self, ui: &mut Ui, index: usize) {
        let (axis, label) = (&mut self.axes[index], ["Vary", "Against"][index]);
        theme::row(
            ui,
            label,
            "One setting gives a curve, and two give a map",
            |ui| {
                let chosen = axis.as_ref().map(|&(varied, _)| varied);
                let choices = egui::ComboBox::from_id_salt(label)
                    .selected_text(chosen.map_or("nothing", Varied::word));
                choices.width(120.0).height(400.0).show_ui(ui, |ui| {
                    if index > 0 && ui.selectable_label(chosen.is_none(), "nothing").clicked() {
                        *axis = None;
                    }
                    for (varied, fine, coarse) in CHOICES {
                        if ui
                            .selectable_label(chosen == Some(varied), varied.word())
                            .clicked()
                        {
                            *axis = Some((varied, [fine, coarse][index].to_owned()));
                        }
                    }
                });
                if let Some((_, values)) = axis {
                    ui.add(egui::TextEdit::singleline(values).desired_width(f32::INFINITY))
                        .on_hover_text("FROM:TO:STEP, or A,B,C");
                }
            },
        );
    }
}

impl Play<'_> {
    /// A sweep of the world as Restart would begin it.
    fn planned_sweep(&self) -> anyhow::Result<Sweep> {
        let read = |(varied, values): &(Varied, String)| {
            Axis::new(*varied, values).with_context(|| varied.word())
        };
        let axes = self
            .lab
            .axes
            .iter()
            .flatten()
            .map(read)
            .collect::<anyhow::Result<Vec<_>>>()?;
        let opening = self.opening_now(
            axes.iter()
                .any(|axis| axis.varied == Varied::Density)
                .then_some(Start::Empty),
        );
        let source = Source::parse(&scenario::to_toml(
            &Recording::from(Script::new(opening, [])).into(),
        )?)?;
        let Lab {
            repeats,
            generations,
            ..
        } = self.lab;
        let (recipe, seed) = (Recipe::default(), Seed::random());
        let sweep = Sweep {
            source,
            recipe,
            axes,
            repeats,
            seed,
            generations,
            until_stable: false,
        };
        ensure!(
            sweep.runs() <= MAX_RUNS && sweep.points() <= MAX_POINTS,
            "that passes the window's limit of {MAX_POINTS} points and {MAX_RUNS} runs: use `uprising sweep`"
        );
        sweep.check().map(|_| sweep)
    }

    pub(super) fn take_in_rows(&mut self) {
        let Some(study) = &mut self.lab.study else {
            return;
        };
        let ended = study.thread.take_if(|thread| thread.is_finished());
        for row in study
            .arriving
            .get_mut()
            .into_iter()
            .flat_map(|rows| rows.try_iter())
        {
            study.points[row.point].add(&row);
            study.rows.push(row);
        }
        ended
            .and_then(|thread| thread.join().ok())
            .and_then(|result| self.toasts.report(result));
    }

    /// Replays a run of the sweep, and opens it at its last generation.
    pub(super) fn load_run(&mut self, row: Row) {
        let Some(sweep) = self.lab.study.as_ref().map(|study| study.sweep.clone()) else {
            return;
        };
        self.lab.loaded = Some(row);
        self.files.open_paused(move || {
            let mut recording = sweep.scenario(row.point, row.seed)?.recording;
            let mut replay = recording.replay(0)?;
            while replay.world().generation() < row.generation {
                if replay
                    .world()
                    .generation()
                    .is_multiple_of(row.generation / 1000 + 1)
                {
                    recording.series.record(Sample::of(replay.world()));
                }
                replay.step(Tally::Skip)?;
            }
            let title = Some(format!(
                "A run with {}, seed {}",
                sweep.describe(row.point),
                row.seed
            ));
            Ok(Scenario {
                title,
                ..recording.played_to(replay.world()).into()
            })
        });
    }

    fn export_study(&mut self, extension: &'static str) {
        let Some(study) = &self.lab.study else { return };
        let (sweep, rows, points, finding) = (
            study.sweep.clone(),
            study.rows.clone(),
            study.points.clone(),
            self.lab.finding,
        );
        let Some(path) = self.new_output("sweep", extension) else {
            return;
        };
        self.files.write(path, move |path| match extension {
            "csv" => storage::write_atomically(path, |out| table::write_all(&sweep, &rows, out))
                .map(drop),
            _ => Plot::Sweep {
                sweep: &sweep,
                points: &points,
                finding,
            }
            .write(path),
        });
    }

    fn study_buttons(&mut self, ui: &mut Ui) {
        if let Some(study) = self.lab.study.as_ref().filter(|_| self.lab.is_busy()) {
            if ui.button("Cancel").clicked() {
                study.is_cancelled.store(true, Relaxed);
            }
            let (done, all) = (study.rows.len(), study.sweep.runs());
            ui.add(
                egui::ProgressBar::new(done as f32 / all as f32)
                    .corner_radius(4)
                    .text(format!("{done} of {all} runs")),
            );
            return;
        }
        if theme::main_button(ui, "Run the sweep").clicked() {
            let planned = self.planned_sweep();
            if let Some(sweep) = self.toasts.report(planned) {
                (self.lab.study, self.lab.loaded) = (Some(Study::start(sweep)), None);
            }
        }
        if self.lab.study.is_some() {
            ui.menu_button("Export", |ui| {
                for (label, extension) in [
                    ("The runs, as CSV", "csv"),
                    ("The plot, as PNG", "png"),
                    ("The plot, as SVG", "svg"),
                ] {
                    if ui.button(label).clicked() {
                        self.export_study(extension);
                    }
                }
            });
        }
    }

    pub(super) fn lab_panel(&mut self, ui: &mut Ui) {
        self.status(ui);
        ui.separator();
        let lab = &mut self.lab;
        lab.axis_row(ui, 0);
        lab.axis_row(ui, 1);
        theme::row(
            ui,
            "Measure",
            "What to take from the end of each run",
            |ui| {
                egui::ComboBox::from_id_salt("finding")
                    .selected_text(lab.finding.word())
                    .width(120.0)
                    .show_ui(ui, |ui| {
                        for &finding in Finding::ALL {
                            ui.selectable_value(&mut lab.finding, finding, finding.word())
                                .on_hover_text(finding.meaning());
                        }
                    })
            },
        );
        theme::row(
            ui,
            "Each point",
            "How many seeds to try, and for how long",
            |ui| {
                ui.add(
                    egui::DragValue::new(&mut lab.repeats)
                        .range(1..=10_000)
                        .suffix(" runs"),
                );
                ui.label("of");
                ui.add(
                    egui::DragValue::new(&mut lab.generations)
                        .range(1..=1_000_000)
                        .speed(5)
                        .suffix(" generations"),
                );
            },
        );
        ui.horizontal(|ui| self.study_buttons(ui));
        ui.separator();
        if self.lab.study.is_some() {
            self.phase_map(ui);
        } else {
            ui.weak(
                "A sweep runs the world on the board from its start, many times over, with the values above in place \
                 of its own. Then click any point to put that very run on the board.",
            );
        }
    }
}
