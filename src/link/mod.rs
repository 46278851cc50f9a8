//! A run, a level or a game as the fragment of a link. It holds the actions, and whoever opens it replays them.

mod code;
mod columns;
mod document;
mod finding;
mod input;
mod site;
#[cfg(test)]
mod tests;

use anyhow::{Context, ensure};
use code::Contents;
pub use code::{Code, TooLong};
pub use document::Document;
pub use input::Input;
pub use site::Site;

use crate::{
    game::saves,
    history::{Recording, Sample, Series},
    jobs::Control,
    scenario::{self, Owner, Scenario},
    sim::World,
};

/// The timeline's chart needs no more than so many counts.
const MAX_SAMPLES: u64 = 2000;

/// Outlines are kept for a code that would else be longer, since releases before them cannot read one.
const LONGEST_PLAIN_CODE: usize = 700;

pub fn code_of(scenario: &Scenario) -> anyhow::Result<Code> {
    if let Some(text) = saves::in_brief(scenario)? {
        return Code::pack(&Contents { text, moment: None });
    }
    let mut bare = scenario.clone().without_game();
    let moment = bare.recording.now.take().map(|now| now.generation);
    // A save of an attempt is a plain run.
    bare.level = bare.level.filter(|_| moment.is_none());
    let packed = |text| Code::pack(&Contents { text, moment });
    match packed(scenario::to_toml(&bare)?) {
        Ok(code) if code.to_string().len() <= LONGEST_PLAIN_CODE => Ok(code),
        _ => packed(scenario::to_brief_toml(&bare)?),
    }
}

/// It rests after every step and every action, so that it can be stopped whatever a stranger has put in the script.
async fn play_to(
    mut recording: Recording,
    moment: u64,
    control: &Control,
) -> anyhow::Result<Recording> {
    let script = recording.script.clone();
    let first = script.opening().generation;
    ensure!(
        (first..=recording.end).contains(&moment),
        "its moment lies outside its run"
    );
    let mut world = World::open(script.opening())?;
    let stride = Series::spacing(&world, moment - first, MAX_SAMPLES);
    let mut events = script.events().peekable();
    control.expect(moment - first);
    loop {
        while let Some(event) = events.next_if(|event| event.generation <= world.generation()) {
            world
                .apply(&event.action)
                .with_context(|| format!("at generation {}", event.generation))?;
            control.rest().await?;
        }
        let done = world.generation() - first;
        if done.is_multiple_of(stride) {
            recording.series.record(Sample::of(&world));
        }
        if world.generation() == moment {
            return Ok(recording.played_to(&world));
        }
        control.report(done);
        control.rest().await?;
        let next_event = events
            .peek()
            .map_or(moment, |event| event.generation.min(moment));
        let most = (next_event - world.generation()).min(stride - done % stride);
        world.advance(most, &mut || control.has_time())?;
    }
}

async fn replay(code: &Code, control: &Control) -> anyhow::Result<Scenario> {
    let Contents { text, moment } = code.unpack()?;
    let mut scenario = scenario::from_toml(&text)?;
    if let Some(game) = saves::in_full(&scenario)? {
        return Ok(game);
    }
    if let Some(moment) = moment {
        scenario.recording = play_to(scenario.recording, moment, control).await?;
    }
    Ok(scenario)
}

/// What was shared, as if it had been saved. Nothing is fetched.
pub async fn open(code: &Code, control: &Control) -> anyhow::Result<Scenario> {
    let scenario = replay(code, control).await.context("the link")?;
    Ok(Scenario {
        owner: Owner::Sender,
        ..scenario
    })
}
