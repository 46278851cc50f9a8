//! One world under two settings, with the question first and what came of it last.

use std::ops::Range;

use super::{ANSWER_SECONDS, Draft, Stage, arena, fight::leader, seek};
use crate::{
    history::{
        Compared, Fit, Layer, Script, Share, Sides, SpeedFactor, Timing, Tint, Track, Twin, Variant,
    },
    jobs::Control,
    paint::{Viewport, percentages},
    sim::{Cell, Cells, Change, Opening, Point, Size, Start, World},
};

const SECONDS: f64 = 10.0;
const LEAST_SPEED: f64 = 10.0;
/// Of the template's own world, which is square.
const CELLS: u32 = 60;
const GENERATIONS_TO_FORM_LANDS: u64 = 60;
/// The lands melt in a few generations, so those are shown slowly.
const MELTING: [(Range<u64>, f64); 3] = [(0..1, 0.05), (1..5, 0.2), (5..12, 0.5)];
const OWN_WORLDS_MEAN_SPEED: f64 = 3.5;
/// Between the shares of neighbours that are of one side.
const LEAST_POINTS_APART: u64 = 20;
/// Populations that differ by less than this factor, and shares that differ by fewer points, are called the same.
const LEAST_FACTOR: f64 = 1.05;
const LEAST_POINTS: u64 = 10;
/// Of the frame's height. It is above a feed's caption.
const ON_LOWER_WORLD: f64 = 0.66;

/// Says what the last boards show, and no more.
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
    } else if factor >= 2.0 {
        format!("With {},\n{factor:.1} times as many live", most.label)
    } else if agreement(&most_apart) - agreement(&most_mixed) >= LEAST_POINTS_APART {
        match most_mixed.variant {
            Variant::Setting(Change {
                polarization: Some(chance),
                ..
            }) => format!("The borders vanish\nif {:.0}% switch", 100.0 * chance.get()),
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

/// Lands that hold without polarization, and melt with it. Both worlds begin on the same ones.
fn set_up_own_world(draft: &mut Draft<'_>) -> anyhow::Result<()> {
    let size = match draft.brief.stage {
        Stage::Own { size: Some(size) } => size,
        _ => Size {
            width: CELLS,
            height: CELLS,
        },
    };
    let soup = arena::soup(arena::settings(size), draft.recording.script.opening().seed);
    let mut lands = World::open(&soup)?;
    for _ in 0..GENERATIONS_TO_FORM_LANDS {
        lands.step()?;
    }
    let start = Start::Cells {
        pattern: lands.to_pattern().into(),
        at: Point::default(),
    };
    draft.play_instead(Script::new(Opening { start, ..soup }, []), 0);
    for (generations, factor) in MELTING {
        let timing = Timing::Speed(SpeedFactor::clamped(factor));
        draft.direction().speeds.lay(generations, timing);
    }
    Ok(())
}

pub async fn make(draft: &mut Draft<'_>, control: &Control) -> anyhow::Result<()> {
    let has_own_world =
        matches!(draft.brief.stage, Stage::Own { .. }) && draft.plan().compare.is_none();
    if has_own_world {
        set_up_own_world(draft)?;
    }
    let seconds = draft.time(
        SECONDS,
        ANSWER_SECONDS,
        draft.speed_of_at_least(LEAST_SPEED),
    );
    let generations = match draft.brief.generations {
        None if has_own_world => (seconds * OWN_WORLDS_MEAN_SPEED).ceil() as u64,
        _ => draft.generations_in(seconds),
    };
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

    let mut replay = draft.recording.replay(0)?;
    seek(&mut replay, draft.stretch().to, control).await?;
    let mut twins = comparison.twins(replay.script(), 0)?;
    for twin in &mut twins {
        while !twin.keep_up(&replay, || control.has_time())? {
            control.rest().await?;
        }
    }
    draft.ask(match comparison.compared {
        Compared::Polarization => "What if people\nswitch sides?".to_owned(),
        compared => format!("What does\n{compared} change?"),
    });
    let answer = outcome(&twins);
    draft.answer(answer, Some(Tint::Gold), 1.05);
    // In an upright frame, the world that the answer is about is the lower one.
    let Viewport { width, height } = draft.brief.viewport;
    let end = draft.stretch().to;
    if let Some(words) = draft.direction().titles.get_mut(&end)
        && has_own_world
        && height > width
    {
        words.lettering.place = Some([0.5, ON_LOWER_WORLD].map(Share::clamped));
    }
    Ok(())
}
