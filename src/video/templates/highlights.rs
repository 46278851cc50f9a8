//! The best moments of a run, cut together, and how it ended.

use super::{
    ANSWER_SECONDS, Draft, Played, arena,
    commentary::{self, Commentary},
    seek,
};
use crate::{
    history::{Fit, Layer, Share, Track},
    jobs::Control,
    paint::percentages,
    sim::Cells,
    video::directing::cut_to_best,
    words::grouped,
};

const SECONDS: f64 = 20.0;
/// A world that has not been played is run for so many.
const GENERATIONS: u64 = 600;
/// A run is a contest if each side has had this share of the living.
const LEAST_PERCENT: u64 = 30;
/// Of an upright frame's height, where a wide board leaves room.
const UNDER_THE_BOARD: f64 = 0.74;
/// The least in which a call can be read, and the most for which it stays.
const CALL_SECONDS: [f64; 2] = [0.9, 1.7];

pub async fn make(draft: &mut Draft<'_>, control: &Control) -> anyhow::Result<()> {
    let brief = draft.brief;
    let seconds = draft.time(SECONDS, ANSWER_SECONDS, arena::SPEED);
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
    // Words and the names of zones would lie on their side.
    let direction = draft.direction();
    let has_writing = direction.is_upright || !direction.zones.is_empty();
    direction.clip.may_turn |= brief.played == Played::Freely && !has_writing;
    draft.show(from, generations, &layers);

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
    let mut commentary = Commentary::default();
    // The opening is left to the question.
    for moment in moments.iter().skip(1).filter(|_| !has_own_captions) {
        let [soonest, latest] = CALL_SECONDS.map(|seconds| draft.span(moment.at, seconds).end);
        if soonest < moment.generations.end
            && let Some(call) = commentary.on(moment, is_contest)
        {
            let end = moment.until.clamp(soonest, latest);
            draft.call(moment.at..end.min(moment.generations.end), call);
        }
    }
    let question = match brief.played {
        Played::Tides => "How long can\nblue hold out?".to_owned(),
        Played::Game => "Will the plan work?".to_owned(),
        Played::Freely if is_contest => commentary::who_wins(),
        Played::Freely => "How does\nit end?".to_owned(),
    };
    draft.ask(question);
    draft.plan().finale = Some(to);
    let last = draft
        .direction()
        .captions
        .block_at(to)
        .map(|block| (block.generations.start, block.part.text.clone()));
    seek(&mut replay, to, control).await?;
    let mut answer = match (last, replay.world().census().population()) {
        _ if is_contest => draft.verdict(),
        (Some((since, text)), _) => {
            draft.direction().captions.lift(since);
            let fate = match brief.played {
                Played::Tides => "Overrun!\n",
                _ => "",
            };
            draft.finding(format!("{fate}{text}"), 1.1)
        }
        (None, _) if brief.played != Played::Freely => return Ok(()),
        (None, 0) => draft.finding("Nobody is left".to_owned(), 1.35),
        (None, cells) => draft.finding(format!("Cells alive:\n{}", grouped(cells)), 1.35),
    };
    if brief.viewport.height > brief.viewport.width && draft.plan().fit == Fit::Whole {
        answer.lettering.place = Some([0.5, UNDER_THE_BOARD].map(Share::clamped));
    }
    draft.answer(answer);
    Ok(())
}
