//! Opening and saving: choosing a file, and the jobs that read and write it.

use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    activity::Activity,
    command::Command,
    dispatch::Requests,
    frame::{Frame, Stage},
    persistence::Host,
    preferences::Preferences,
    simulation::Grid,
    toasts::Toasts,
};
use crate::{
    export::{self, Target},
    jobs::{Control, Job},
    link::Input,
    platform::{
        Dialogs,
        clock::Instant,
        dialog::{self, Choice, Purpose},
        files,
    },
    scenario::{self, Recipe},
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
            (collect_choice, collect_reading, collect_writing).in_set(Stage::Collect),
        )
        .add_observer(obey);
}

fn obey(
    command: On<Command>,
    mut files: ResMut<Files>,
    mut toasts: ResMut<Toasts>,
    host: Res<Host>,
    grid: Res<Grid>,
    preferences: Res<Preferences>,
) {
    if let Command::FileChosen(..) = *command {
        files.prompt = None;
    }
    match &*command {
        &Command::ChooseFile(purpose) if host.dialogs == Dialogs::Typed => {
            files.prompt = Some(purpose)
        }
        &Command::ChooseFile(purpose) if files.dialog.is_none() => {
            let choose = |_| async move { Ok((purpose, dialog::choose_file(purpose))) };
            files.dialog = Some(Job::start(host.runner, choose));
        }
        Command::FileChosen(Purpose::Open, Some(path)) => {
            let path = path.clone();
            files.reading = Some(Job::start(host.runner, |_| async move { read(&path) }));
        }
        Command::FileChosen(Purpose::Save, Some(path)) => {
            let target = Target::of(path).with_context(|| path.display().to_string());
            let Some(target) = toasts.report(target) else {
                return;
            };
            let world = grid.world().clone();
            let scenario = grid.scenario();
            let look = preferences.look;
            let written = path.clone();
            let job = Job::start(host.runner, |_| async move {
                check_is_no_level(&written)?;
                export::write(target, &written, &world, scenario, &look)
            });
            files.writing.push(Writing {
                path: path.clone(),
                job,
                countdown: None,
            });
        }
        Command::OpenFile(path) => {
            toasts.report(dialog::open_outside(path));
        }
        Command::OpenFolderOf(path) => {
            let folder = path
                .parent()
                .filter(|folder| !folder.as_os_str().is_empty());
            toasts.report(dialog::open_outside(folder.unwrap_or(Path::new("."))));
        }
        Command::CancelExport(path) => {
            for writing in files.writing.iter().filter(|writing| writing.path == *path) {
                writing.job.control().cancel();
            }
        }
        _ => {}
    }
}

fn read(path: &Path) -> anyhow::Result<Command> {
    let source = match Input::open(path)? {
        Input::Source(source) => source,
        Input::Link(code) => return Ok(Command::OpenLink(code)),
    };
    let mut scenario = Recipe::default()
        .compose(&source)
        .with_context(|| scenario::name_of(path))?;
    let file_name = path
        .file_name()
        .map(|name| name.to_string_lossy().into_owned());
    scenario.title = scenario.title.or(file_name);
    Ok(Command::Open(scenario.into()))
}

fn check_is_no_level(path: &Path) -> anyhow::Result<()> {
    let is_level = !files::is_special(path)
        && matches!(Input::open(path), Ok(Input::Source(source)) if source.is_level());
    ensure!(
        !is_level,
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
            requests.send(Command::FileChosen(purpose, Some(path)))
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
