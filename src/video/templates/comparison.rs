//! One world under two settings, with the question first and what came of it last.

use super::{ANSWER_SECONDS, Draft, Stage, arena, fight::leader, seek};
use crate::{
    history::{
        Compared, Comparison, Fit, Layer, Script, Share, Sides, SpeedFactor, Timing, Track, Twin,
        Variant,
    },
    jobs::Control,
    paint::{Viewport, percentages},
    sim::{Cell, Cells, Change, Counts, Opening, Point, Settings, Size, Start, Unpersuaded, World},
};

const SECONDS: f64 = 10.0;
const LEAST_SPEED: f64 = 10.0;
/// Of the template's own world, which is square.
const CELLS: u32 = 60;
const GENERATIONS_TO_FORM_LANDS: u64 = 60;
const GENERATIONS_TO_SETTLE: u64 = 40;
const OWN_SPEED: f64 = 8.0;
const SLOW_GENERATIONS: u64 = 8;
const SLOW_START: f64 = 0.55;
/// Its answer stays true, so it runs on under that for this share of its generations.
const SHARE_UNDER_ANSWER: f64 = 0.28;
/// In it few cells are born and none is persuaded, so the lands keep their shape and nothing heals a switch.
/// Few blink, too, so the guard against flashing does not dim it.
const SETTLED_RULE: &str = "B3456/S234567";
/// The lands melt slowly enough to watch, and are gone by the end.
const OWN_POLARIZATIONS: &str = "0,0.01";
/// Between the shares of neighbours that are of one side.
const LEAST_POINTS_APART: u64 = 20;
/// Populations that differ by less than this factor, and shares that differ by fewer points, are called the same.
const LEAST_FACTOR: f64 = 1.05;
const LEAST_POINTS: u64 = 10;
/// Where the words go, on the world that they are about. The lower one is above a feed's caption.
const ON_LOWER_WORLD: [f64; 2] = [0.5, 0.7];
const ON_RIGHT_WORLD: [f64; 2] = [0.75, 0.8];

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

/// The same world, beginning with the cells that it has so many generations on.
fn run_on(opening: Opening, generations: u64) -> anyhow::Result<Opening> {
    let mut world = World::open(&opening)?;
    for _ in 0..generations {
        world.step()?;
    }
    let start = Start::Cells {
        pattern: world.to_pattern().into(),
        at: Point::default(),
    };
    Ok(Opening { start, ..opening })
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
    let settings = Settings {
        rule: SETTLED_RULE.parse().expect("it is a rule"),
        persuasion: Counts::NONE,
        unpersuaded: Unpersuaded::Stays,
        ..soup.settings
    };
    let lands = Opening {
        settings,
        ..run_on(soup, GENERATIONS_TO_FORM_LANDS)?
    };
    draft.play_instead(Script::new(run_on(lands, GENERATIONS_TO_SETTLE)?, []), 0);
    draft.plan().compare = Some(Comparison::new(Compared::Polarization, OWN_POLARIZATIONS)?);
    Ok(())
}

pub async fn make(draft: &mut Draft<'_>, control: &Control) -> anyhow::Result<()> {
    let has_own_world =
        matches!(draft.brief.stage, Stage::Own { .. }) && draft.plan().compare.is_none();
    if has_own_world {
        set_up_own_world(draft)?;
    }
    let seconds = if has_own_world {
        draft.time(SECONDS, 0.0, OWN_SPEED)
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
    // At full speed, the lands would melt while the question is being read.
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
    for twin in &mut twins {
        while !twin.keep_up(&replay, || control.has_time())? {
            control.rest().await?;
        }
    }
    let question = match comparison.compared {
        Compared::Polarization if has_own_world => {
            "What if 1%\nswitch sides\nevery step?".to_owned()
        }
        Compared::Polarization => "What if some\nswitch sides?".to_owned(),
        compared => format!("What does\n{compared} change?"),
    };
    let Viewport { width, height } = draft.brief.viewport;
    let on_melting_world = |place: [f64; 2]| has_own_world.then(|| place.map(Share::clamped));
    let [asked_at, answered_at] = if height > width {
        [on_melting_world(ON_LOWER_WORLD); 2]
    } else {
        [None, on_melting_world(ON_RIGHT_WORLD)]
    };
    draft.ask_at(question, asked_at);
    let mut answer = draft.finding(outcome(&twins), if height > width { 1.2 } else { 0.95 });
    answer.lettering.place = answered_at.or(answer.lettering.place);
    draft.answer_from(answered, answer);
    Ok(())
}
