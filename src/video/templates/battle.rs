//! Two named sides, a score, a countdown, the call of the last lead change, and the winner.

use std::time::Duration;

use super::{
    ANSWER_SECONDS, Draft, Stage, arena,
    commentary::{Call, who_wins},
    fight::{Fight, leader},
};
use crate::{
    history::{Layer, Script, SpeedFactor, Timing, Track},
    jobs::Control,
    platform::clock::Instant,
    sim::{Opening, Seed},
    words::grouped,
};

const SECONDS: f64 = 15.0;
const LEAST_SPEED: f64 = 10.0;
const MAX_TRIES: u64 = 1500;
/// The search ends sooner than this, unless a single run takes longer.
const PATIENCE: Duration = Duration::from_secs(6);
const CALL_SECONDS: f64 = 1.9;
const SLOW: SpeedFactor = SpeedFactor::clamped(0.55);

struct Found {
    script: Script,
    fight: Fight,
}

pub async fn make(draft: &mut Draft<'_>, control: &Control) -> anyhow::Result<()> {
    let brief = draft.brief;
    let (speed, first) = match brief.stage {
        Stage::Own { .. } => (arena::SPEED, arena::FIRST_SHOWN),
        Stage::Given => (draft.speed_of_at_least(LEAST_SPEED), draft.start()),
    };
    let seconds = draft.time(SECONDS, ANSWER_SECONDS, speed);
    let generations = draft.generations_in(seconds);
    let given = draft.recording.script.clone();
    let from = brief.from.unwrap_or(first);
    let script_of = |seed| match brief.stage {
        Stage::Own { .. } => arena::script(brief.own_size(arena::CELLS), seed, from + generations),
        Stage::Given => Script::new(
            Opening {
                seed,
                ..given.opening().clone()
            },
            given.events().cloned(),
        ),
    };
    let play = async |seed| {
        let script = script_of(seed);
        let fight = Fight::play(script.clone(), from, generations, control).await?;
        anyhow::Ok(Found { script, fight })
    };

    let began = Instant::now();
    let mut best = play(brief.seed.unwrap_or(brief.first_guess)).await?;
    let mut tries = 1;
    let is_time_for_another =
        |tries: u64| began.elapsed().mul_f64(1.0 + 1.0 / tries as f64) < PATIENCE;
    while brief.seed.is_none() && tries < MAX_TRIES && is_time_for_another(tries) {
        let found = play(Seed::new(brief.first_guess.get() + tries)).await?;
        if found.fight.is_better_than(&best.fight) {
            best = found;
        }
        tries += 1;
    }
    if brief.seed.is_none() && !best.fight.is_good {
        draft.warning = Some(format!(
            "this world gave no close fight with a late turn and a clear end (seeds tried: {}), so this is the nearest",
            grouped(tries)
        ));
    }

    if brief.seed != Some(given.opening().seed) || matches!(brief.stage, Stage::Own { .. }) {
        draft.play_instead(best.script, from + generations);
    }
    draft.show(
        from,
        generations,
        &[Layer::Rings, Layer::Score, Layer::Captions],
    );
    stage(draft, best.fight);
    Ok(())
}

fn stage(draft: &mut Draft<'_>, fight: Fight) {
    if let (Some(turn), Some(winner)) = (fight.turn, leader(fight.end)) {
        let moment = draft.span(turn, 0.8);
        let lead_in = (moment.end - moment.start) / 2;
        draft.direction().speeds.lay(
            turn.saturating_sub(lead_in)..moment.end,
            Timing::Speed(SLOW),
        );
        draft.call(draft.span(turn, CALL_SECONDS), Call::comeback(winner));
    }
    draft.ask(who_wins());
    draft.answer(draft.verdict());
}
