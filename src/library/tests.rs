//! Each pattern is run, to prove what the library says of it.

use std::sync::Arc;

use super::*;
use crate::sim::{Action, Cells, Opening, Pattern, Point, Preset, Rect, Seed, Start, Turn, World};

fn world_of(pattern: Arc<Pattern>) -> World {
    World::open(&Opening {
        start: Start::Cells {
            pattern,
            at: Point::default(),
        },
        ..Preset::Conway.opening(Seed::new(0))
    })
    .unwrap()
}

fn after(world: &World, generations: u64) -> World {
    let mut later = world.clone();
    for _ in 0..generations {
        later.step().unwrap();
    }
    later
}

/// The first generation at which the shape is back, and how far it has moved.
fn first_return(start: &World) -> Option<(u64, u64)> {
    let shape = start.to_pattern().at_origin();
    let corner = start.bounds()?.top_left();
    let (period, later) = (1..=50)
        .map(|period| (period, after(start, period)))
        .find(|(_, later)| later.to_pattern().at_origin() == shape)?;
    Some((period, corner.moves_to(later.bounds()?.top_left())))
}

/// Whether the cells at the front come back `distance` further on, in one of the four directions.
fn front_returns(start: &World, period: u64, distance: i64) -> bool {
    let early = after(start, 640);
    let late = after(start, 640 + period);
    [(1, 0), (-1, 0), (0, 1), (0, -1)]
        .into_iter()
        .any(|(x, y)| {
            let front = start
                .bounds()
                .unwrap()
                .grown(8)
                .moved(Point::new(320 * x, 320 * y));
            let step = Point::new(distance * x, distance * y);
            !early.cropped(front).is_empty()
                && early.cropped(front).moved(step) == late.cropped(front.moved(step))
        })
}

fn eats_a_glider(eater: &World) -> bool {
    let mut glider = (*find("glider").unwrap().cells).clone();
    (0..4).any(|_| {
        glider = glider
            .turned(Turn::Clockwise, Rect::new(0, 0, 3, 3))
            .unwrap();
        let pattern = Arc::new(glider.clone());
        Rect::new(-8, -8, 22, 22)
            .points()
            .filter(|&at| !eater.bounds().unwrap().grown(5).contains(at))
            .any(|at| {
                let mut meal = eater.clone();
                meal.apply(&Action::Stamp {
                    pattern: pattern.clone(),
                    at,
                })
                .unwrap();
                after(&meal, 60).hash() == eater.hash()
            })
    })
}

#[test]
fn every_pattern_behaves_as_described() {
    assert!(patterns().len() >= 40);
    for entry in patterns() {
        let start = world_of(entry.file().cells);
        let name = &entry.name;
        let population = |generation| after(&start, generation).census().population();
        match entry.behaviour {
            Behaviour::Repeats { period } => {
                assert_eq!(first_return(&start), Some((period, 0)), "{name}")
            }
            Behaviour::Moves { period, distance } => {
                assert_eq!(first_return(&start), Some((period, distance)), "{name}")
            }
            Behaviour::Fires { period } => {
                let body = |generation| after(&start, generation).cropped(start.bounds().unwrap());
                assert_eq!(
                    (1..=period).find(|&later| body(240 + later) == body(240)),
                    Some(period),
                    "{name}"
                );
                assert_eq!(
                    population(240 + 4 * period),
                    population(240) + 4 * 5,
                    "{name}"
                );
            }
            Behaviour::Puffs { period, distance } => {
                assert!(front_returns(&start, period, distance as i64), "{name}");
                assert!(
                    !front_returns(&start, period / 2, distance as i64 / 2),
                    "{name}"
                );
                assert!(population(1280) > population(640), "{name}");
            }
            Behaviour::Settles { generation } => {
                // Ash and gliders keep their numbers, and the number of cells that they change in two generations.
                let mut world = after(&start, generation - 1);
                let mut boards = Vec::new();
                for _ in 0..200 {
                    boards.push(world.to_pattern());
                    world.step().unwrap();
                }
                let counts = |three: &[Pattern]| {
                    let mut either = three[0].clone();
                    three[2].for_each_run(|run| either.add(run));
                    [&three[0], &either].map(|cells| cells.census().population())
                };
                let counts: Vec<_> = boards.windows(3).map(counts).collect();
                assert!(
                    counts[0] != counts[2]
                        && counts[1..].windows(3).all(|three| three[0] == three[2]),
                    "{name}"
                );
            }
            Behaviour::Vanishes { generation } => {
                assert!(
                    population(generation - 1) > 0 && population(generation) == 0,
                    "{name}"
                )
            }
            Behaviour::Eats => assert!(
                first_return(&start) == Some((1, 0)) && eats_a_glider(&start),
                "{name}"
            ),
        }
    }
}

#[test]
fn every_category_has_patterns_and_a_term() {
    for category in Category::ALL {
        assert!(patterns().iter().any(|entry| entry.category == *category));
        assert!(glossary().iter().any(|term| term.name == category.word()));
    }
}

#[test]
fn a_mistyped_name_suggests_the_nearest() {
    assert_eq!(
        find("Gosper Glider Gun")
            .unwrap()
            .cells
            .census()
            .population(),
        36
    );
    assert!(find("pulser").unwrap_err().to_string().contains("'pulsar'"));
    assert!(
        find("gosper")
            .unwrap_err()
            .to_string()
            .contains("'gosper-glider-gun'")
    );
}
