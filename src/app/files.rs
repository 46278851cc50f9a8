//! Opening and saving: choosing a file, and the jobs that read and write it.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::{Context, ensure};
use bevy::{
    ecs::system::{SystemParam, SystemState},
    prelude::*,
};

use super::{
    activity::Activity,
    command::{
        AddHandler, Command, FileCommand, LinkCommand, Pane, RunCommand, ShelfCommand, Song,
        StencilCommand, StudioCommand,
    },
    dispatch::Requests,
    frame::{Frame, Stage},
    panes::Panes,
    persistence::Host,
    preferences::Preferences,
    runs::{self, AnyRun},
    simulation::Grid,
    toasts::{self, Toasts},
};
use crate::{
    export::{self, Target},
    formats,
    jobs::{Control, Job},
    link::Input,
    platform::{
        Dialogs,
        clock::Instant,
        dialog::{self, Choice, Purpose},
        files,
    },
    scenario::{self, Recipe, Scenario, Source},
    shelf::backup::{self, Backup},
    sound::Music,
    stencil,
    stencil::Stencil,
    words::tell,
};

/// A file that is being written. Its job gives warnings.
pub struct Writing {
    pub path: PathBuf,
    pub job: Job<Vec<String>>,
    /// There is one if it is long enough to show its progress.
    pub countdown: Option<Countdown>,
}

/// Tells the time left from the rate so far. A clip that is held to a size can begin again.
pub struct Countdown {
    began: Instant,
    share: f64,
}

impl Countdown {
    pub fn start() -> Self {
        Self {
            began: Instant::now(),
            share: 0.0,
        }
    }

    fn follow(&mut self, share: f64) {
        if share < self.share || share == 0.0 {
            self.began = Instant::now();
        }
        self.share = share;
    }

    pub fn share(&self) -> f64 {
        self.share
    }

    /// The first moments say too little.
    pub fn seconds_left(&self) -> Option<u64> {
        let spent = self.began.elapsed().as_secs_f64();
        (spent > 0.7 && self.share > 0.0).then(|| (spent / self.share - spent).ceil() as u64)
    }
}

impl Writing {
    /// What to tell the player.
    fn outcome(&self, result: anyhow::Result<Vec<String>>) -> anyhow::Result<Option<String>> {
        if self.job.control().is_cancelled() {
            files::discard(&self.path);
            return Ok(None);
        }
        let warnings = result?;
        let path = self.path.display();
        if warnings.is_empty() {
            return Ok(Some(format!("Saved {path}")));
        }
        Ok(Some(format!("Saved {path}, but {}", warnings.join("; "))))
    }

    /// For when there is no window left.
    pub fn finish(&mut self) {
        // A page would wait for ever for the browser's encoder, which answers only between events. It warns before it is left.
        if cfg!(browser) {
            return;
        }
        tell(format_args!("Finishing {}", self.path.display()));
        let result = self.job.wait();
        match self.outcome(result) {
            Ok(Some(message)) => tell(message),
            Ok(None) => {}
            Err(error) => tell(format_args!("{error:#}")),
        }
    }
}

#[derive(Resource, Default)]
pub struct Files {
    pub writing: Vec<Writing>,
    /// What the path is asked for, where there is no dialog.
    pub prompt: Option<Purpose>,
    dialog: Option<Job<(Purpose, Choice)>>,
    /// It gives the command that opens what was read.
    reading: Option<Job<Command>>,
    /// The message that says why the last file could not be opened.
    refusal: Option<u64>,
}

impl Drop for Files {
    fn drop(&mut self) {
        self.writing.iter_mut().for_each(Writing::finish);
    }
}

/// Where clips, pictures and tables go.
pub fn output_folder(host: &Host, preferences: &Preferences) -> PathBuf {
    let usual = host.home.as_ref().map(|home| home.clips.clone());
    preferences
        .clips
        .folder
        .clone()
        .or(usual)
        .unwrap_or_default()
}

/// What a plugin writes new files through.
#[derive(SystemParam)]
pub struct Outputs<'w> {
    pub host: Res<'w, Host>,
    pub preferences: Res<'w, Preferences>,
    files: ResMut<'w, Files>,
}

impl Outputs<'_> {
    /// A path for a new file, which replaces nothing.
    pub fn new_path(&self, stem: &str, extension: &str) -> PathBuf {
        let stem = if stem.is_empty() { "uprising" } else { stem };
        let reserved: Vec<_> = self
            .files
            .writing
            .iter()
            .map(|writing| writing.path.clone())
            .collect();
        files::unused_path(
            &output_folder(&self.host, &self.preferences),
            stem,
            extension,
            &reserved,
        )
    }

    pub fn add(&mut self, writing: Writing) {
        self.files.writing.push(writing);
    }

    /// Writes a new file in the background.
    pub fn write<F>(
        &mut self,
        stem: &str,
        extension: &str,
        write: impl FnOnce(PathBuf, Control) -> F,
    ) where
        F: Future<Output = anyhow::Result<()>> + Send + 'static,
    {
        let path = self.new_path(stem, extension);
        let folder = output_folder(&self.host, &self.preferences);
        let job = Job::start(self.host.runner, |control| {
            let work = write(path.clone(), control);
            async move {
                files::create_folder(&folder)?;
                work.await?;
                Ok(Vec::new())
            }
        });
        self.add(Writing {
            path,
            job,
            countdown: None,
        });
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Files>()
        .add_systems(
            Frame,
            (collect_choice, collect_reading, collect_writing)
                .chain()
                .in_set(Stage::Collect),
        )
        .add_handler(handle_files);
}

fn handle_files(In(command): In<FileCommand>, world: &mut World) {
    let host = world.resource::<Host>().0.clone();
    let reader = if world.resource::<Panes>().is_open(Pane::Studio) {
        Reader::Studio
    } else {
        Reader::Board
    };
    let mut files = world.resource_mut::<Files>();
    match command {
        FileCommand::ChooseFile(purpose) if host.dialogs == Dialogs::Typed => {
            files.prompt = Some(purpose)
        }
        FileCommand::ChooseFile(purpose) => {
            let choose = |_| async move { Ok((purpose, dialog::choose_file(purpose))) };
            files
                .dialog
                .get_or_insert_with(|| Job::start(host.runner, choose));
        }
        FileCommand::FileChosen(purpose, path) => {
            files.prompt = None;
            match (purpose, path) {
                (_, None) => {}
                (Purpose::Open, Some(path)) => {
                    files.reading =
                        Some(Job::start(
                            host.runner,
                            |_| async move { read(&path, reader) },
                        ));
                }
                (Purpose::Save, Some(path)) => {
                    let begun = save_as(world, path);
                    toasts::report(world, begun);
                }
            }
        }
        FileCommand::OpenFile(path) => {
            toasts::report(world, dialog::open_outside(&path));
        }
        FileCommand::OpenFolderOf(path) => {
            let folder = path
                .parent()
                .filter(|folder| !folder.as_os_str().is_empty());
            toasts::report(
                world,
                dialog::open_outside(folder.unwrap_or(Path::new("."))),
            );
        }
        FileCommand::CancelExport(path) => {
            for writing in files.writing.iter().filter(|writing| writing.path == path) {
                writing.job.control().cancel();
            }
        }
    }
}

fn save_as(world: &mut World, path: PathBuf) -> anyhow::Result<()> {
    let target = Target::of(&path).with_context(|| path.display().to_string())?;
    let runner = world.resource::<Host>().runner;
    let written = path.clone();
    let job = if target == Target::Save {
        let run = runs::capture_shown(world);
        Job::start(runner, |_| async move {
            let text = run.to_file()?;
            check_replaces_no_level(&written, &text)?;
            export::write_text(&written, &text)?;
            Ok(Vec::new())
        })
    } else {
        let grid = world.resource::<Grid>();
        let board = grid.world().clone();
        let scenario = Scenario::with_notes(grid.recording_from_keyframe(), &grid.notes);
        let look = world
            .resource::<Preferences>()
            .look
            .with_sides(&grid.direction.sides);
        Job::start(runner, |_| async move {
            export::write(target, &written, &board, scenario, &look)
        })
    };
    let writing = Writing {
        path,
        job,
        countdown: None,
    };
    world.resource_mut::<Files>().writing.push(writing);
    Ok(())
}

/// Writes a new file where clips go, for a system that has the whole world. `write` runs in the background.
pub fn write_new(
    world: &mut World,
    stem: &str,
    extension: &str,
    write: impl FnOnce(&Path) -> anyhow::Result<()> + Send + 'static,
) {
    let mut outputs = SystemState::<Outputs>::new(world);
    let mut outputs = outputs
        .get_mut(world)
        .expect("the outputs are always there");
    outputs.write(stem, extension, |path, _| async move { write(&path) });
}

/// Writes a run as a new file of its own kind.
pub fn write_run(world: &mut World, stem: &str, run: Arc<dyn AnyRun>) {
    let extension = run.extension();
    write_new(world, stem, extension, move |path| {
        export::write_text(path, &run.to_file()?)
    });
}

/// Who a picture or a piece of music is for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Reader {
    Board,
    Studio,
}

fn read(path: &Path, reader: Reader) -> anyhow::Result<Command> {
    let bytes = scenario::bytes_of(path)?;
    let file_name = path
        .file_name()
        .map(|name| name.to_string_lossy().into_owned());
    if stencil::is_picture(&bytes) {
        let bitmap = stencil::read_picture(&bytes).with_context(|| scenario::name_of(path))?;
        return Ok(match reader {
            Reader::Board => StencilCommand::TakePicture(Stencil::of_picture(bitmap).into()).into(),
            Reader::Studio => StudioCommand::TakePicture(bitmap.into()).into(),
        });
    }
    if Music::is_in(&bytes) {
        ensure!(
            reader == Reader::Studio,
            "{} is music, which goes with a clip. Open the studio first.",
            scenario::name_of(path)
        );
        let music = Music::read(bytes).with_context(|| scenario::name_of(path))?;
        let name = file_name.unwrap_or_default();
        return Ok(StudioCommand::TakeMusic(Some(Song { name, music })).into());
    }
    let text = formats::decode(bytes).with_context(|| scenario::name_of(path))?;
    if backup::is_backup(&text) {
        let backup = Backup::read(&text).with_context(|| scenario::name_of(path))?;
        return Ok(ShelfCommand::Restore(backup.into()).into());
    }
    let source = match Input::of_file(&text, path)? {
        Input::Source(source) => source,
        Input::Link(code) => return Ok(LinkCommand::OpenLink(code).into()),
        Input::Document(document) => return Ok(document.into()),
    };
    let mut scenario = Recipe::default()
        .compose(&source)
        .with_context(|| scenario::name_of(path))?;
    scenario.title = scenario.title.or(file_name);
    Ok(RunCommand::Open(scenario.into()).into())
}

fn check_replaces_no_level(path: &Path, text: &str) -> anyhow::Result<()> {
    let is_level = files::would_replace(path)
        && matches!(Input::open(path), Ok(Input::Source(source)) if source.is_level());
    ensure!(
        !is_level || Source::parse(text).is_ok_and(|source| source.is_level()),
        "{} is a level, and a save would drop its [level] table. Choose another name.",
        path.display()
    );
    Ok(())
}

fn collect_choice(
    mut files: ResMut<Files>,
    mut requests: ResMut<Requests>,
    mut toasts: ResMut<Toasts>,
    mut activity: ResMut<Activity>,
) {
    if files.dialog.is_some() {
        activity.keep_awake();
    }
    match Job::take_result(&mut files.dialog).and_then(|chosen| toasts.report(chosen)) {
        Some((purpose, Choice::File(path))) => {
            requests.send(FileCommand::FileChosen(purpose, Some(path)))
        }
        Some((purpose, Choice::NoDialog)) => files.prompt = Some(purpose),
        Some((_, Choice::Cancelled)) | None => {}
    }
}

fn collect_reading(
    mut files: ResMut<Files>,
    mut requests: ResMut<Requests>,
    mut toasts: ResMut<Toasts>,
    mut activity: ResMut<Activity>,
) {
    if files.reading.is_some() {
        activity.keep_awake();
    }
    let Some(read) = Job::take_result(&mut files.reading) else {
        return;
    };
    if let Some(earlier) = files.refusal.take() {
        toasts.dismiss(earlier);
    }
    match read {
        Ok(open) => requests.send(open),
        Err(error) => files.refusal = Some(toasts.complain(error)),
    }
}

fn collect_writing(
    mut files: ResMut<Files>,
    mut toasts: ResMut<Toasts>,
    mut activity: ResMut<Activity>,
) {
    files.writing.retain_mut(|writing| {
        activity.keep_awake();
        if let Some(countdown) = &mut writing.countdown {
            countdown.follow(writing.job.control().share_done());
        }
        let Some(result) = writing.job.poll() else {
            return true;
        };
        match toasts.report(writing.outcome(result)) {
            Some(Some(message)) => toasts.tell_of_file(message, writing.path.clone()),
            Some(None) => toasts.tell("The export was cancelled."),
            None => {}
        }
        false
    });
}
