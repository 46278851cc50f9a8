//! Times a world with ground beside the same world with none, and prints ratios.
//!
//! `docs/performance.md` has the method and the figures.

use std::time::Instant;

use anyhow::Result;
use uprising::World;

const SIDE: usize = 4096;
const ROUNDS: usize = 9;
/// From the soup on, while the powder still burns.
const GENERATIONS: u64 = 40;

struct Case {
    work: String,
    scenario: String,
    /// The quickest generation so far.
    seconds: f64,
}

fn case(work: String, areas: impl Iterator<Item = (&'static str, [usize; 4])>) -> Case {
    let lays: Vec<String> = areas
        .map(|(ground, area)| format!("{{ ground = '{ground}', area = {area:?} }}"))
        .collect();
    Case {
        work,
        scenario: format!(
            "seed = 1\nsize = '{SIDE}x{SIDE}'\ndensity = 0.5\nlay = [{}]",
            lays.join(", ")
        ),
        seconds: f64::INFINITY,
    }
}

/// Their borders do not follow those of the tiles.
fn quarters(grounds: [&'static str; 4]) -> Case {
    let corners = [[0, 0], [2050, 0], [0, 2050], [2050, 2050]];
    let areas = grounds
        .into_iter()
        .zip(corners)
        .map(|(ground, [x, y])| (ground, [x, y, 2050, 2050]));
    case(format!("a quarter each of {}", grounds.join(", ")), areas)
}

fn stripes(grounds: &[&'static str]) -> Case {
    let width = 64 / grounds.len();
    let areas = grounds
        .iter()
        .cycle()
        .zip((0..SIDE).step_by(width))
        .map(|(&ground, x)| (ground, [x, 0, width, SIDE]));
    case(format!("{} grounds in every tile", grounds.len()), areas)
}

fn main() -> Result<()> {
    rayon::ThreadPoolBuilder::new()
        .num_threads(1)
        .build_global()?;
    let mixed = [
        "city", "storm", "forest", "maze", "fuse", "calm", "reef", "pond",
    ];
    let mut cases = [
        case("no ground".to_owned(), std::iter::empty()),
        quarters(["wall", "city", "fuse", "powder"]),
        quarters(["city", "forest", "calm", "storm"]),
        quarters(["city", "fuse", "powder", "stream"]),
        stripes(&mixed[..2]),
        stripes(&mixed[..4]),
        stripes(&mixed),
    ];
    // Whole rounds, so that a slow spell of the machine cannot fall on one side of a ratio.
    for _ in 0..ROUNDS {
        for case in &mut cases {
            let mut world: World = case.scenario.parse()?;
            let start = Instant::now();
            world.run(GENERATIONS)?;
            case.seconds = case
                .seconds
                .min(start.elapsed().as_secs_f64() / GENERATIONS as f64);
        }
    }
    println!(
        "| the article's world at {SIDE}x{SIDE}, on one thread | a generation | speed, of no ground |\n|---|---|---|"
    );
    for Case { work, seconds, .. } in &cases {
        println!(
            "| {work} | {:.2} ms | {:.2}x |",
            1000.0 * seconds,
            cases[0].seconds / seconds
        );
    }
    Ok(())
}
