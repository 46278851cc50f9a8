//! What `record --template` asks of its template.

use super::Arguments;
use crate::{
    cli::{WorldArguments, WrongUsage, warn},
    history::Shot,
    jobs::{Control, block_on},
    paint::Viewport,
    scenario::Scenario,
    sim::Change,
    video::{Brief, Hidden, Made, Played, Stage, Template},
};

/// A size alone asks for no other world than the template's own.
fn stage_of(world: &WorldArguments, template: Template) -> Stage {
    let recipe = &world.recipe;
    let is_given = world.file.is_some()
        || world.from_gallery.is_some()
        || recipe.preset.is_some()
        || recipe.pattern.is_some()
        || recipe.density.is_some()
        || !recipe.revolutions.is_empty()
        || !Change {
            size: None,
            ..recipe.change
        }
        .is_empty()
        || world.figure.is_given() && template != Template::Reveal;
    if is_given {
        Stage::Given
    } else {
        Stage::Own {
            size: recipe.change.size,
        }
    }
}

fn hidden_of(world: &WorldArguments) -> anyhow::Result<Hidden> {
    let hidden = match &world.figure.text {
        Some(words) => Some(Hidden::Words(words.clone())),
        None => world.figure.read()?.map(Hidden::Picture),
    };
    Ok(hidden
        .ok_or_else(|| WrongUsage("--template reveal needs --text or --picture".to_owned()))?)
}

/// Refuses what the template could only ignore, or would say something untrue about.
fn check_flags(template: Template, arguments: &Arguments) -> Result<(), WrongUsage> {
    let flag = match template {
        Template::Battle | Template::Highlights if arguments.compare.is_some() => "--compare",
        Template::Reveal if arguments.from.is_some() => "--from",
        Template::Reveal if arguments.world.figure.lay.is_some() => "--lay",
        _ => return Ok(()),
    };
    Err(WrongUsage(format!(
        "{flag} cannot be used with --template {template}"
    )))
}

pub fn make(
    template: Template,
    scenario: Scenario,
    arguments: &Arguments,
    viewport: Viewport,
    control: &Control,
) -> anyhow::Result<Scenario> {
    let world = &arguments.world;
    let given = &scenario.recording;
    let start = given.script.opening().generation;
    if let Some(from) = arguments.from.filter(|&from| from < start) {
        return Err(WrongUsage(format!(
            "invalid value '{from}' for '--from': the file begins at generation {start}"
        ))
        .into());
    }
    check_flags(template, arguments)?;
    // Another seed would make nonsense of what somebody has played.
    let is_played = given.now.is_some() || given.script.events().len() > 0;
    let brief = Brief {
        stage: stage_of(world, template),
        seed: world
            .recipe
            .seed
            .or(is_played.then_some(given.script.opening().seed)),
        from: arguments.from,
        generations: arguments.generations,
        played: match (&scenario.tides, &scenario.level) {
            (Some(_), _) => Played::Tides,
            (None, Some(_)) => Played::Game,
            (None, None) => Played::Freely,
        },
        title: arguments.title.clone(),
        hidden: (template == Template::Reveal)
            .then(|| hidden_of(world))
            .transpose()?,
        ..Brief::new(viewport)
    };
    let Made {
        mut recording,
        warning,
    } = block_on(template.make(given.clone(), &brief, control))?;
    warning.into_iter().for_each(warn);
    if arguments.follow {
        recording.direction.shots = [(0, Shot::FOLLOW)].into();
    }
    let is_new_run = template == Template::Reveal || template.makes_run() && !is_played;
    Ok(if is_new_run {
        let drawn_seed = brief
            .seed
            .is_none()
            .then_some(recording.script.opening().seed);
        Scenario {
            drawn_seed,
            ..recording.into()
        }
    } else {
        Scenario {
            recording,
            ..scenario
        }
    })
}
