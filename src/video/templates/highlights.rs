//! The best moments of a run, cut together, and how it ended.

use super::{
    ANSWER_SECONDS, Draft, Played,
    battle::{lead_call, tint_of},
    seek,
};
use crate::{
    history::{Fit, Layer, Sides, Tint, Track},
    jobs::Control,
    paint::{VERDICT, percentages},
    sim::Cells,
    video::directing::{Happening, cut_to_best},
    words::grouped,
};

const SECONDS: f64 = 15.0;
const LEAST_SPEED: f64 = 10.0;
/// A world that has not been played is run for so many.
const GENERATIONS: u64 = 600;
/// A run is a contest if each side has had this share of the living.
const LEAST_PERCENT: u64 = 30;
const CALL_SECONDS: f64 = 1.7;

fn call(happening: Happening, generation: u64) -> (String, Tint) {
    let dated = |words: &str| {
        (
            format!("Generation {}{words}", grouped(generation)),
            Tint::Plain,
        )
    };
    match happening {
        Happening::Strike => dated(": a strike"),
        Happening::Move | Happening::Drift => dated(""),
        Happening::TakesLead(side) => (lead_call(side), tint_of(side)),
        Happening::Falls(side) => (
            format!("{} wiped out!", Sides::placeholder(side)),
            tint_of(side),
        ),
        Happening::AllDie => ("The last cell dies".to_owned(), Tint::Plain),
    }
}

pub async fn make(draft: &mut Draft<'_>, control: &Control) -> anyhow::Result<()> {
    let brief = draft.brief;
    let seconds = draft.time(
        SECONDS,
        ANSWER_SECONDS,
        draft.speed_of_at_least(LEAST_SPEED),
    );
    let from = brief.from.unwrap_or(draft.start());
    let played = Some(draft.recording.end.saturating_sub(from)).filter(|&played| played > 0);
    let generations = brief.generations.or(played).unwrap_or(GENERATIONS).max(1);
    let mut replay = draft.recording.replay(0)?;
    let mut is_contest = false;
    for quarter in 0..=4 {
        seek(&mut replay, from + generations / 4 * quarter, control).await?;
        let [blue, red] = percentages(replay.world().census());
        is_contest |= brief.played == Played::Freely && blue.min(red) >= LEAST_PERCENT;
    }
    let score = is_contest.then_some(Layer::Score);
    let layers: Vec<Layer> = [Layer::Rings, Layer::Captions]
        .into_iter()
        .chain(score)
        .collect();
    draft.show(from, generations, &layers);
    draft.plan().fit = Fit::Fill;

    let stretch = draft.stretch();
    let moments = cut_to_best(
        &replay,
        draft.direction(),
        stretch,
        seconds,
        brief.viewport,
        control,
    )
    .await?;
    let to = moments[moments.len() - 1].generations.end;
    draft.plan().from = Some(moments[0].generations.start);
    draft.plan().to = Some(to);

    let has_own_captions = !draft.direction().captions.is_empty();
    for moment in moments.iter().filter(|_| !has_own_captions) {
        if let Some(happening) = moment.happening {
            let (words, tint) = call(happening, moment.at);
            let end = draft
                .span(moment.at, CALL_SECONDS)
                .end
                .min(moment.generations.end);
            draft.call(moment.at..end, words, tint);
        }
    }
    let question = match brief.played {
        Played::Tides => "How long can\nblue hold out?",
        Played::Game => "Will the plan work?",
        Played::Freely if is_contest => "Who comes\nout on top?",
        Played::Freely => "How does\nit end?",
    };
    draft.ask(question.to_owned());
    draft.plan().finale = Some(to);
    let last = draft
        .direction()
        .captions
        .block_at(to)
        .map(|block| (block.generations.start, block.part.text.clone()));
    seek(&mut replay, to, control).await?;
    match (last, replay.world().census().population()) {
        _ if is_contest => draft.answer(VERDICT.to_owned(), None, 1.35),
        (Some((since, text)), _) => {
            draft.direction().captions.lift(since);
            let fate = match brief.played {
                Played::Tides => "Overrun!\n",
                _ => "",
            };
            draft.answer(format!("{fate}{text}"), Some(Tint::Gold), 1.1);
        }
        (None, _) if brief.played != Played::Freely => {}
        (None, 0) => draft.answer("Nobody is left".to_owned(), None, 1.35),
        (None, cells) => draft.answer(
            format!("Cells alive:\n{}", grouped(cells)),
            Some(Tint::Gold),
            1.35,
        ),
    }
    Ok(())
}
