//! Makes the studio's clip from a template, in the background.

use std::sync::Arc;

use bevy::prelude::*;

use super::Studio;
use crate::{
    app::{
        activity::Activity,
        command::{Order, RunCommand},
        dispatch::Requests,
        simulation::Grid,
        toasts::Toasts,
    },
    history::{Recording, Script, Sides},
    jobs::Job,
    platform::Runner,
    scenario::{Figure, Scenario},
    stencil::{Bitmap, Stencil, Tracing},
    video::{Brief, Hidden, Made, Played, Stage, Template},
};

/// What may stand between a battle's two names.
const SEPARATORS: [&str; 6] = [" vs. ", " vs ", " v ", " against ", " or ", ","];

pub struct Making {
    template: Template,
    /// Of a run that the template makes.
    title: String,
    job: Job<Made>,
}

/// It is there while a template's own run opens, so that the studio opens again on that.
#[derive(Resource)]
pub struct Returning;

/// From a line such as "Cats vs Dogs". One name alone is blue's.
fn name_sides(sides: &mut Sides, line: &str) {
    let lower = line.to_ascii_lowercase();
    let split = |separator: &&str| {
        lower
            .find(separator)
            .map(|at| (&line[..at], &line[at + separator.len()..]))
    };
    let (blue, red) = SEPARATORS.iter().find_map(split).unwrap_or((line, ""));
    for (side, name) in [(&mut sides.blue, blue.trim()), (&mut sides.red, red.trim())] {
        if !name.is_empty() {
            side.rename(name);
        }
    }
}

fn hidden_picture(picture: &Bitmap) -> Hidden {
    Hidden::Picture(Figure {
        stencil: Arc::new(Stencil::of_picture(picture.clone())),
        tracing: Tracing::default(),
        share: 1.0,
        ground: None,
    })
}

impl Studio {
    pub fn is_making(&self) -> bool {
        self.making.is_some()
    }

    /// A game's run is what it is, so it has only its highlights.
    pub fn offers(&self, template: Template) -> bool {
        self.played == Played::Freely || template == Template::Highlights
    }

    pub(super) fn begin_making(
        &mut self,
        Order {
            compare,
            template,
            line,
            stage,
        }: Order,
        grid: &Grid,
        runner: Runner,
    ) {
        if !self.offers(template) {
            return;
        }
        let mut direction = self.direction.clone();
        direction.clip.compare = compare;
        template.clear(&mut direction);
        let line = line.trim().to_owned();
        let stage = if template.makes_run() {
            stage
        } else {
            Stage::Given
        };
        let mut brief = Brief {
            stage,
            played: self.played,
            ..Brief::new(self.viewport())
        };
        match template {
            Template::Battle => name_sides(&mut direction.sides, &line),
            Template::Reveal => {
                let picture = self.hidden_picture.as_deref().map(hidden_picture);
                brief.hidden = picture.or_else(|| Some(Hidden::Words(line.clone())));
            }
            _ => brief.title = Some(line.clone()).filter(|line| !line.is_empty()),
        }
        let run = if template.makes_run() {
            // The world as it is set now, with none of what was done to it.
            Script::new(grid.opening_now(None), []).into()
        } else {
            Recording {
                end: grid.end(),
                ..grid.replay().script().clone().into()
            }
        };
        let recording = Recording { direction, ..run };
        self.making = Some(Making {
            template,
            title: if line.is_empty() {
                template.title().to_owned()
            } else {
                line
            },
            job: Job::start(runner, |control| async move {
                template.make(recording, &brief, &control).await
            }),
        });
    }
}

pub fn collect(
    mut studio: ResMut<Studio>,
    mut grid: ResMut<Grid>,
    mut toasts: ResMut<Toasts>,
    mut activity: ResMut<Activity>,
    mut requests: ResMut<Requests>,
    mut commands: Commands,
) {
    let Some(making) = &mut studio.making else {
        return;
    };
    activity.keep_awake();
    let Some(result) = making.job.poll() else {
        return;
    };
    let (
        Some(Making {
            template, title, ..
        }),
        Some(Made { recording, warning }),
    ) = (studio.making.take(), toasts.report(result))
    else {
        return;
    };
    if let Some(warning) = warning {
        toasts.tell(format!("Note: {warning}."));
    }
    if template.makes_run() {
        commands.insert_resource(Returning);
        requests.send(RunCommand::Open(Arc::new(Scenario {
            title: Some(title),
            ..recording.into()
        })));
    } else {
        studio.edit_once(recording.direction);
        studio.store(&mut grid, &mut toasts);
        studio.play_anew();
    }
}
