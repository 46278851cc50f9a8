//! The moves that a player would try without thinking. A good level is not won by them.

use crate::{
    history::Event,
    scenario::level::Rules,
    sim::{Action, Cells, Point, Rect, World},
};

/// How far round a cell the enemy is counted.
const SURROUNDINGS: i64 = 4;
/// No more places than this are looked at along a side of the field.
const MOST_PLACES: i64 = 64;

fn on_goals(rules: &Rules) -> Vec<Point> {
    rules
        .goals
        .iter()
        .filter_map(|goal| Some(goal.zone?.centre()))
        .collect()
}

/// The thickest first, and each clear of those before it.
fn on_enemy(world: &World, field: Rect, count: usize) -> Vec<Point> {
    let stride = (field.width.max(field.height) / MOST_PLACES).max(1);
    let red_around = |place: Point| {
        world
            .cropped(Rect::spanning(place, place).grown(SURROUNDINGS))
            .census()
            .red
    };
    let along = |start: i64, end: i64| (start..end).step_by(stride as usize);
    let places = along(field.y, field.bottom())
        .flat_map(|y| along(field.x, field.right()).map(move |x| Point::new(x, y)));
    let mut places: Vec<_> = places
        .map(|place| (place, red_around(place)))
        .filter(|&(_, red)| red > 0)
        .collect();
    let thickest = std::iter::from_fn(|| {
        let &(best, _) = places.iter().max_by_key(|&&(_, red)| red)?;
        places.retain(|(place, _)| place.moves_to(best) > 2 * SURROUNDINGS as u64);
        Some(best)
    });
    thickest.take(count).collect()
}

/// In the middles of a grid of equal parts.
fn evenly_spread(field: Rect, count: usize) -> Vec<Point> {
    let columns = (count as f64).sqrt().ceil().max(1.0) as i64;
    let rows = (count as i64 + columns - 1) / columns;
    let middle = |index: i64| {
        let across = (2 * (index % columns) + 1) * field.width / (2 * columns);
        let down = (2 * (index / columns) + 1) * field.height / (2 * rows);
        field.top_left() + Point::new(across, down)
    };
    (0..count as i64).map(middle).collect()
}

/// Spends every move at once on these places in turn. Lines lie across them, in the direction of `along`.
fn spent_on(
    places: &[Point],
    along: Point,
    rules: &Rules,
    world: &World,
    field: Rect,
) -> Vec<Event> {
    let within = |Point { x, y }: Point, area: Rect| {
        Point::new(
            x.clamp(area.x, area.right() - 1),
            y.clamp(area.y, area.bottom() - 1),
        )
    };
    let mut places = places.iter().copied().cycle();
    let mut actions = Vec::new();
    if let Some(strikes) = rules.strikes {
        let aims = places.by_ref().take(strikes.count as usize);
        actions.extend(
            aims.map(|aim| Action::Strike(strikes.at(within(aim, field), strikes.strength))),
        );
    }
    for lines in &rules.lines {
        let board = world.settings().soup_area();
        let half = i64::from(lines.length / 2);
        let reach = Point::new(along.x * half, along.y * half);
        let aims = places.by_ref().take(lines.count as usize);
        actions.extend(
            aims.filter_map(|aim| lines.towards(world, within(aim - reach, board), aim + reach)),
        );
    }
    actions
        .into_iter()
        .map(|action| Event {
            generation: 0,
            action,
        })
        .collect()
}

/// On the goals, on the thickest enemy, and evenly spread.
pub fn attempts(rules: &Rules, world: &World, field: Rect) -> Vec<Vec<Event>> {
    let strikes = rules.strikes.map_or(0, |strikes| strikes.count);
    let count = (strikes + rules.lines.iter().map(|lines| lines.count).sum::<u32>()) as usize;
    let plans = [
        on_goals(rules),
        on_enemy(world, field, count),
        evenly_spread(field, count),
    ];
    let both_ways = |places: &Vec<Point>| {
        [Point::new(1, 0), Point::new(0, 1)]
            .map(|along| spent_on(places, along, rules, world, field))
    };
    plans.iter().flat_map(both_ways).collect()
}
