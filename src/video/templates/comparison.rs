//! One world under two settings, with the question first and what came of it last.

use super::{ANSWER_SECONDS, Draft, Stage, arena, fight::leader, seek};
use crate::{
    history::{
        Compared, Fit, Layer, Length, Replay, Script, Share, Sides, SpeedFactor, Timing, Track,
        Twin, Variant,
    },
    jobs::Control,
    paint::{Viewport, percentages},
    sim::{Cell, Cells, Change, Opening, Point, Size, Start, Tie, World},
};

const SECONDS: f64 = 10.0;
const LEAST_SPEED: f64 = 10.0;
/// Of the template's own world, which is square.
const CELLS: u32 = 120;
/// Large lands take long enough to fall that it can be watched.
const GENERATIONS_TO_FORM_LANDS: u64 = 160;
const MOST_GENERATIONS_TO_CONQUER: u64 = 200;
/// A side that has this percentage of the living has won. The last specks can take as long again.
const CONQUEST: u64 = 99;
const LEAST_OWN_SPEED: f64 = 2.0;
const SLOW_GENERATIONS: u64 = 4;
const SLOW_START: f64 = 0.55;
/// Its answer stays true, so it runs on under that for this share of its generations.
const SHARE_UNDER_ANSWER: f64 = 0.22;
/// Between the shares of neighbours that are of one side.
const LEAST_POINTS_APART: u64 = 20;
/// Populations that differ by less than this factor, and shares that differ by fewer points, are called the same.
const LEAST_FACTOR: f64 = 1.05;
const LEAST_POINTS: u64 = 10;
/// Where the words go in an upright frame: under the lower world's label, and above a feed's caption.
const ON_LOWER_WORLD: [f64; 2] = [0.5, 0.66];

fn is_won_by_ties(twin: &Twin) -> bool {
    let [blue, red] = percentages(twin.world().census());
    match twin.variant {
        Variant::Setting(Change {
            tie: Some(Tie::Blue),
            ..
        }) => blue >= CONQUEST,
        Variant::Setting(Change {
            tie: Some(Tie::Red),
            ..
        }) => red >= CONQUEST,
        _ => false,
    }
}

/// Says what these boards show, and no more.
fn outcome(twins: &[Twin]) -> String {
    let population = |twin: &&Twin| twin.world().census().population();
    let blue_share = |twin: &&Twin| percentages(twin.world().census())[0];
    let agreement =
        |twin: &&Twin| (100.0 * twin.world().segregation().unwrap_or(1.0)).round() as u64;
    let extremes = |measure: &dyn Fn(&&Twin) -> u64| {
        let all = || twins.iter();
        [all().min_by_key(measure), all().max_by_key(measure)]
            .map(|twin| twin.expect("there are twins"))
    };
    let [fewest, most] = extremes(&population);
    let [reddest, bluest] = extremes(&blue_share);
    let [most_mixed, most_apart] = extremes(&agreement);
    let factor = population(&most) as f64 / population(&fewest) as f64;
    if population(&most) == 0 {
        "Life dies out\nin every case".to_owned()
    } else if population(&fewest) == 0 {
        format!("With {},\nlife dies out", fewest.label)
    } else if twins.iter().all(is_won_by_ties) {
        "Win the ties,\nwin everything".to_owned()
    } else if factor >= 2.0 {
        format!("With {},\n{factor:.1} times as many live", most.label)
    } else if agreement(&most_apart) - agreement(&most_mixed) >= LEAST_POINTS_APART {
        match most_mixed.variant {
            Variant::Setting(Change {
                polarization: Some(chance),
                ..
            }) => format!(
                "At {:.0}% a step,\nthe borders vanish",
                100.0 * chance.get()
            ),
            _ => format!("With {},\nthe sides mix", most_mixed.label),
        }
    } else if blue_share(&bluest) - blue_share(&reddest) >= LEAST_POINTS {
        let lopsided = [reddest, bluest]
            .into_iter()
            .max_by_key(|twin| blue_share(twin).abs_diff(50))
            .unwrap_or(bluest);
        let [blue, red] = percentages(lopsided.world().census());
        let name = Sides::placeholder(leader(lopsided.world().census()).unwrap_or(Cell::Blue));
        format!("With {},\n{}% go to {name}", lopsided.label, blue.max(red))
    } else if factor >= LEAST_FACTOR {
        format!(
            "With {},\n{:.0}% more live",
            most.label,
            100.0 * (factor - 1.0)
        )
    } else {
        "About as many live\nin every case".to_owned()
    }
}

/// Both worlds begin on the same lands, which go to one side in the first and to the other in the second.
fn set_up_own_world(draft: &mut Draft<'_>) -> anyhow::Result<()> {
    let size = match draft.brief.stage {
        Stage::Own { size: Some(size) } => size,
        _ => Size {
            width: CELLS,
            height: CELLS,
        },
    };
    let soup = arena::soup(arena::settings(size), draft.recording.script.opening().seed);
    let mut world = World::open(&soup)?;
    for _ in 0..GENERATIONS_TO_FORM_LANDS {
        world.step()?;
    }
    let start = Start::Cells {
        pattern: world.to_pattern().into(),
        at: Point::default(),
    };
    draft.play_instead(Script::new(Opening { start, ..soup }, []), 0);
    draft.plan().compare = Some(Compared::Tie.example());
    Ok(())
}

async fn keep_up(twins: &mut [Twin], replay: &Replay, control: &Control) -> anyhow::Result<()> {
    for twin in twins {
        while !twin.keep_up(replay, || control.has_time())? {
            control.rest().await?;
        }
    }
    Ok(())
}

/// The speed at which the last land of its own worlds falls just as the answer comes.
async fn own_speed(draft: &mut Draft<'_>, control: &Control) -> anyhow::Result<f64> {
    let mut replay = draft.recording.replay(0)?;
    let mut twins = Compared::Tie.example().twins(replay.script(), 0)?;
    let mut generation = 0;
    while generation < MOST_GENERATIONS_TO_CONQUER && !twins.iter().all(is_won_by_ties) {
        generation += 1;
        seek(&mut replay, generation, control).await?;
        keep_up(&mut twins, &replay, control).await?;
    }
    let seconds = draft.plan().duration.map_or(SECONDS, Length::get);
    let speed = (generation + 1) as f64 / (1.0 - SHARE_UNDER_ANSWER) / seconds;
    Ok(speed.max(LEAST_OWN_SPEED))
}

pub async fn make(draft: &mut Draft<'_>, control: &Control) -> anyhow::Result<()> {
    let has_own_world =
        matches!(draft.brief.stage, Stage::Own { .. }) && draft.plan().compare.is_none();
    if has_own_world {
        set_up_own_world(draft)?;
    }
    let seconds = if has_own_world {
        let speed = own_speed(draft, control).await?;
        draft.time(SECONDS, 0.0, speed)
    } else {
        let speed = draft.speed_of_at_least(LEAST_SPEED);
        draft.time(SECONDS, ANSWER_SECONDS, speed)
    };
    let generations = draft.generations_in(seconds);
    let comparison = draft
        .plan()
        .compare
        .get_or_insert_with(|| Compared::Polarization.example())
        .clone();
    draft.show(
        draft.brief.from.unwrap_or(draft.start()),
        generations,
        &[Layer::Rings, Layer::Captions],
    );
    draft.plan().fit = Fit::Fill;
    // At full speed, the lands would fall while the question is being read.
    if has_own_world && draft.tells_story() {
        let from = draft.stretch().from;
        let slow = Timing::Speed(SpeedFactor::clamped(SLOW_START));
        draft
            .direction()
            .speeds
            .lay(from..from + SLOW_GENERATIONS, slow);
    }

    let under_answer = if has_own_world {
        (SHARE_UNDER_ANSWER * generations as f64) as u64
    } else {
        0
    };
    let answered = draft.stretch().to.saturating_sub(under_answer);
    let mut replay = draft.recording.replay(0)?;
    seek(&mut replay, answered, control).await?;
    let mut twins = comparison.twins(replay.script(), 0)?;
    keep_up(&mut twins, &replay, control).await?;
    let question = match comparison.compared {
        Compared::Tie => "Does it matter\nwho wins a tie?".to_owned(),
        Compared::Polarization => "What if some\nswitch sides?".to_owned(),
        compared => format!("What does\n{compared} change?"),
    };
    let Viewport { width, height } = draft.brief.viewport;
    let place = (has_own_world && height > width).then(|| ON_LOWER_WORLD.map(Share::clamped));
    draft.ask_at(question, place);
    let mut answer = draft.finding(
        outcome(&twins),
        if height > width || has_own_world {
            1.2
        } else {
            0.95
        },
    );
    answer.lettering.place = place.or(answer.lettering.place);
    draft.answer_from(answered, answer);
    Ok(())
}
