//! A seamless loop of any world. It ends on the board that is most like its first, so that its crossfade shows least.

use anyhow::ensure;
use rustc_hash::FxHashMap;

use super::{Draft, Stage, lettered, seek, spirals};
use crate::{
    history::{Entrance, Fit, Layer, Pause, Replay, Shot, Track},
    jobs::Control,
    paint::{Camera, Spot},
    sim::{Cells, Pattern, Point, Rect, Rows, TileKey, World},
    words::grouped,
};

const SECONDS: f64 = 10.0;
const CROSSFADE_SECONDS: f64 = 1.2;
const MOST_LENGTHS_TRIED: u64 = 120;
/// A difference in likeness that cannot be seen.
const SLIGHT: f64 = 0.02;
const LEAST_SPEED: f64 = 10.0;
/// A world has mostly left its opening behind after so many.
const SETTLING_GENERATIONS: u64 = 150;

/// Its living cells. On the plane the camera follows them, so their place does not count.
fn shape_of(world: &World) -> Pattern {
    let cells = world.to_pattern();
    if world.settings().area().is_some() {
        cells
    } else {
        cells.moved(Point::default() - cells.bounds().map(Rect::top_left).unwrap_or_default())
    }
}

/// From 0, with no living cell in common, to 1.
fn likeness(one: &Pattern, other: &Pattern) -> f64 {
    let living = |cells: &Pattern| -> FxHashMap<TileKey, Rows> {
        cells
            .tiles()
            .map(|(key, tile)| (key, tile.living()))
            .collect()
    };
    let [one, other] = [one, other].map(living);
    let count = |tiles: &FxHashMap<TileKey, Rows>| tiles.values().map(Rows::count).sum::<u64>();
    let only_in_one = |(key, rows): (&TileKey, &Rows)| {
        rows.without(other.get(key).unwrap_or(&Rows::ZERO)).count()
    };
    let shared = count(&one) - one.iter().map(only_in_one).sum::<u64>();
    2.0 * shared as f64 / (count(&one) + count(&other)).max(1) as f64
}

/// After how many generations, of nearly `most`, the board is most like the present one.
async fn closest_return(replay: &mut Replay, most: u64, control: &Control) -> anyhow::Result<u64> {
    let from = replay.world().generation();
    let first = (!replay.world().is_vast()).then(|| shape_of(replay.world()));
    let mut best = (0.0, most);
    for length in most - (most / 2).min(MOST_LENGTHS_TRIED)..=most {
        control.rest().await?;
        seek(replay, from + length, control).await?;
        let Some(first) = first.as_ref().filter(|_| !replay.world().is_vast()) else {
            return Ok(most);
        };
        let found = likeness(first, &shape_of(replay.world()));
        // A shorter loop runs slower, so it must be plainly better.
        if found >= best.0 - SLIGHT {
            best = (found.max(best.0), length);
        }
    }
    Ok(best.1)
}

pub async fn make(draft: &mut Draft<'_>, control: &Control) -> anyhow::Result<()> {
    let seconds = if matches!(draft.brief.stage, Stage::Own { .. }) {
        let seed = draft.recording.script.opening().seed;
        let size = draft.brief.own_size(spirals::CELLS);
        draft.play_instead(spirals::script(size, seed), 0);
        draft.time(spirals::SECONDS, 0.0, spirals::SPEED)
    } else {
        draft.time(SECONDS, 0.0, draft.speed_of_at_least(LEAST_SPEED))
    };
    let mut generations = draft.generations_in(seconds);
    let crossfade = CROSSFADE_SECONDS.min(seconds / 4.0);
    // The crossfade needs boards from before the first, and their fades a second more.
    let lead_in = ((crossfade + 1.0) / seconds * generations as f64).ceil() as u64;
    let earliest = draft.start() + lead_in;
    let latest = draft.recording.end.saturating_sub(generations);
    let mut from = draft.brief.from.unwrap_or(
        latest
            .max(earliest)
            .max(draft.start() + SETTLING_GENERATIONS),
    );

    let mut replay = draft.recording.replay(0)?;
    seek(&mut replay, from.saturating_add(generations), control).await?;
    if replay.world().census().population() == 0 {
        from = draft.brief.from.unwrap_or(earliest);
        seek(&mut replay, from.saturating_add(generations), control).await?;
    }
    ensure!(
        replay.world().census().population() > 0,
        "it cannot loop: the world has died out by generation {}",
        grouped(from.saturating_add(generations))
    );
    seek(&mut replay, from, control).await?;
    if draft.brief.generations.is_none() {
        generations = closest_return(&mut replay, generations, control).await?;
    }
    draft.show(from, generations, &[Layer::Rings, Layer::Captions]);
    draft.plan().crossfade = Pause::clamped(crossfade);
    draft.plan().fit = Fit::Fill;
    // A frame of another shape shows a part of the world, which should be one where things happen.
    if let (Some(board), Some(placed)) = (
        replay.world().settings().area(),
        replay.world().revolutions().first(),
    ) {
        let viewport = draft.brief.viewport;
        let whole = Camera::filling(board, viewport);
        let centred = Camera {
            centre: Spot::middle_of(placed.revolution.centre()),
            ..whole
        };
        let area = Some(centred.kept_within(board, viewport).area_in(viewport));
        draft.direction().shots.insert(
            0,
            Shot {
                area,
                ..Shot::default()
            },
        );
    }
    if let Some(title) = draft.brief.title.clone() {
        let mut words = lettered(title, Entrance::Still, 1.0);
        words.lettering.fade = Pause::default();
        draft.direction().titles.lay(from..u64::MAX, words);
    }
    Ok(())
}
