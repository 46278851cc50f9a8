//! All that an export needs besides its clip, so that it can begin with no other resource left.

use std::{collections::BTreeMap, path::PathBuf};

use bevy::{ecs::system::SystemParam, prelude::*};

use crate::{
    app::{
        files::{Countdown, Outputs, Writing, output_folder},
        mode::Mode,
        preferences::Preferences,
        simulation::Grid,
        staging::RunStaging,
    },
    game::saves::Staging,
    history::{ClipPlan, Direction, Replay, Series, Track},
    jobs::Job,
    paint::Viewport,
    platform::{Runner, files},
    sound::{Mix, Music, Volume},
    video::{self, Clip, Container, Film, Limit, Resolution, Style},
    words::file_stem,
};

/// The style that was last chosen, but upright for a game on a tall board.
pub fn usual_style(
    grid: &Grid,
    mode: Mode,
    preferences: &Preferences,
    container: Container,
) -> Style {
    let mut style = preferences.clip_style(container);
    let board = grid.world().settings().size;
    let Viewport { width, height } = &mut style.viewport;
    if !mode.is_free_play() && board.height > board.width && height < width {
        std::mem::swap(width, height);
    }
    style
}

/// The run that a clip is made of.
#[derive(SystemParam)]
pub struct Subject<'w> {
    pub grid: ResMut<'w, Grid>,
    staging: Res<'w, RunStaging>,
    mode: Res<'w, State<Mode>>,
}

pub struct Export {
    replay: Replay,
    series: Series,
    pub direction: Direction,
    pub container: Container,
    pub style: Style,
    /// None, for a silent clip.
    mix: Option<Mix>,
    pub music: Option<Music>,
    staging: Staging,
    title: Option<String>,
    folder: PathBuf,
    runner: Runner,
}

impl Export {
    /// Of the studio's plan and speeds it keeps only the comparison, which the window shows too.
    pub fn new(subject: &Subject, outputs: &Outputs, container: Container) -> Self {
        let grid = &subject.grid;
        let compare = grid.direction.clip.compare.clone();
        Self {
            replay: grid.replay().clone(),
            series: grid.series().clone(),
            direction: Direction {
                clip: ClipPlan {
                    compare,
                    max_size: outputs.preferences.clips.max_size,
                    ..ClipPlan::default()
                },
                speeds: BTreeMap::new(),
                ..grid.direction.clone()
            },
            container,
            style: usual_style(grid, **subject.mode, &outputs.preferences, container),
            mix: outputs.preferences.clip_mix(container),
            music: None,
            staging: subject.staging.0.clone(),
            title: grid.notes.name.clone(),
            folder: output_folder(&outputs.host, &outputs.preferences),
            runner: outputs.host.runner,
        }
    }

    pub fn into_film(self, clip: Clip) -> Film {
        let film = Film::new(self.replay, self.direction, self.series, clip, self.style)
            .with_marker(self.staging.marker);
        // A muted game has no effects, but the maker's music is still wanted.
        let music_alone = Mix {
            effects: Volume::OFF,
            ..Mix::default()
        };
        let has_music = self.music.is_some() && self.container.can_hold_sound();
        match self.mix.or(has_music.then_some(music_alone)) {
            Some(mix) => film
                .with_sound(mix, self.staging.cues)
                .with_music(self.music),
            None => film,
        }
    }

    /// What the clip is called, and then what sets it apart from others of the same run.
    fn stem(&self, clip: &Clip) -> String {
        let titles = self.direction.titles.blocks();
        let names = titles
            .iter()
            .map(|block| self.direction.sides.named_in(&block.part.text))
            .chain(self.title.clone());
        let name = names
            .map(|name| file_stem(&name))
            .find(|stem| !stem.is_empty());
        let mut parts = vec![name.unwrap_or_else(|| "uprising".to_owned())];
        let plan = &self.direction.clip;
        parts.extend(
            plan.compare
                .iter()
                .map(|comparison| format!("by-{}", comparison.compared)),
        );
        let viewport = self.style.viewport;
        if viewport.width <= viewport.height {
            parts.push(
                if viewport.width < viewport.height {
                    "vertical"
                } else {
                    "square"
                }
                .to_owned(),
            );
        }
        parts.push(match self.container {
            Container::Png => format!("generation-{}", self.replay.world().generation()),
            _ if plan.is_loop => "loop".to_owned(),
            _ => format!(
                "{}s",
                clip.pacing(&self.direction, self.style.fps)
                    .seconds()
                    .round()
                    .max(1.0)
            ),
        });
        parts.join("-")
    }

    fn start(self, clip: Clip, path: PathBuf) -> Writing {
        let container = self.container;
        let folder = self.folder.clone();
        let size = self
            .direction
            .clip
            .max_size
            .filter(|_| container.can_be_held_to_size());
        let limit = size.map(|size| Limit {
            size,
            resolution: Resolution::MayShrink,
        });
        let written = path.clone();
        let job = Job::start(self.runner, |control| async move {
            files::create_folder(&folder)?;
            let film = self.into_film(clip).prepared(0, &control).await?;
            control.expect(film.frames());
            let progress = |done| control.report(done);
            let warning =
                video::export_within(film, container, &written, limit, &control, progress).await?;
            Ok(warning.into_iter().collect())
        });
        Writing {
            path,
            job,
            countdown: Some(Countdown::start()),
        }
    }

    pub fn begin(self, clip: Clip, outputs: &mut Outputs) {
        let path = outputs.new_path(&self.stem(&clip), self.container.extension());
        outputs.add(self.start(clip, path));
    }

    /// Writes the clip here and now, for when the window is gone.
    pub fn finish_now(self, clip: Clip) {
        // An export that is still under way has no file yet, so this takes a name that none of them could have.
        let stem = format!("{}-last", self.stem(&clip));
        let path = files::unused_path(&self.folder, &stem, self.container.extension(), &[]);
        self.start(clip, path).finish();
    }
}
