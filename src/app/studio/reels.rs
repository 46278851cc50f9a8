//! The moving previews of the templates. Each is a short clip that the template itself has made.

use std::sync::Arc;

use bevy::prelude::*;

use super::Studio;
use crate::{
    app::{activity::Activity, command::StudioPage, persistence::Host, preferences::Preferences},
    history::{Length, Recording, Script},
    jobs::{Control, Job},
    paint::{Frame, Look, Viewport},
    scenario::{Recipe, worlds},
    sim::{Preset, Seed},
    video::{Brief, Clip, Film, Hidden, Stretch, Style, Template},
};

/// They are painted at this size and then halved, so that their words are in proportion.
const PAINTED: Viewport = Viewport {
    width: 576,
    height: 324,
};
const SECONDS: Length = Length::clamped(10.0);
/// Of the clip. A preview plays faster than that.
const FPS: u32 = 3;
const PLAYED_FPS: f64 = 6.0;
const SEED: u64 = 1;

type Reel = Arc<[Frame]>;

/// How much of a preview is filmed.
#[derive(Clone, Copy)]
enum Take {
    Still,
    Whole,
}

/// Every template gets a still first, so that no card is blank for long.
fn takes() -> impl Iterator<Item = (Template, Take)> {
    let of_all = |take| Template::ALL.iter().map(move |&template| (template, take));
    of_all(Take::Still).chain(of_all(Take::Whole))
}

#[derive(Resource, Default)]
pub struct Reels {
    /// In the order of `takes`, as far as they are ready.
    ready: Vec<Reel>,
    filming: Option<Job<Reel>>,
}

impl Reels {
    /// The picture at a second of the window's clock, or with none a still. Its number tells it from the others.
    pub fn frame(
        &self,
        template: Template,
        second: Option<f64>,
    ) -> Option<(Option<usize>, &Frame)> {
        let mut own = takes()
            .zip(&self.ready)
            .filter(|((other, _), reel)| *other == template && !reel.is_empty());
        let (_, still) = own.next()?;
        Some(match own.next().zip(second) {
            Some(((_, whole), second)) => {
                let number = (second * PLAYED_FPS) as usize % whole.len();
                (Some(number), &whole[number])
            }
            None => (None, &still[0]),
        })
    }
}

fn sample_run(template: Template) -> anyhow::Result<Recording> {
    let name = match template {
        Template::Loop => "ripples",
        Template::Highlights => "collapse",
        _ => return Ok(Script::new(Preset::Article.opening(Seed::new(SEED)), []).into()),
    };
    Ok(Recipe::default()
        .compose(&worlds::find(name)?.source)?
        .recording)
}

async fn reel(
    template: Template,
    take: Take,
    look: Look,
    control: Control,
) -> anyhow::Result<Reel> {
    let mut run = sample_run(template)?;
    template.clear(&mut run.direction);
    run.direction.clip.duration = Some(SECONDS);
    let brief = Brief {
        seed: Some(Seed::new(SEED)),
        hidden: Some(Hidden::Words("Hello".to_owned())),
        ..Brief::new(PAINTED)
    };
    let run = template.make(run, &brief, &control).await?.recording;
    let plan = &run.direction.clip;
    let clip = Clip::Timeline(Stretch::of_plan(plan));
    let style = Style {
        viewport: PAINTED,
        fps: FPS,
        look,
        layers: plan.show.clone().unwrap_or_default(),
    };
    let mut film = Film::new(run.replay(0)?, run.direction, run.series, clip, style)
        .prepared(0, &control)
        .await?;
    let mut frames = Vec::new();
    let count = film.frames() as i64;
    let shown = match take {
        Take::Still => count - 1..count,
        Take::Whole => 0..count,
    };
    for index in shown {
        frames.push(film.preview_frame(index, &control).await?.frame.halved());
    }
    Ok(frames.into())
}

pub fn film(
    studio: Res<Studio>,
    mut reels: ResMut<Reels>,
    mut activity: ResMut<Activity>,
    host: Res<Host>,
    preferences: Res<Preferences>,
) {
    if let Some(result) = Job::take_result(&mut reels.filming) {
        // A template does as well without its picture.
        reels.ready.push(result.unwrap_or_default());
    }
    if studio.page == StudioPage::Timeline {
        return;
    }
    activity.keep_awake();
    if let (None, Some((template, take))) = (&reels.filming, takes().nth(reels.ready.len())) {
        reels.filming = Some(Job::start(host.runner, |control| {
            reel(template, take, preferences.look, control)
        }));
    }
}
