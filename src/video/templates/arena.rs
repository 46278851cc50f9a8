//! A world that is made for battles: the sides hold land, and strike in turn at places that follow from the seed.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::{
    history::{Event, Script},
    sim::{
        Action, Edges, EvenBirth, Opening, Point, Preset, Probability, Revolution, Seed, Settings,
        Size, Soup, Start, Tie, Unpersuaded,
    },
};

/// Along the frame's shorter side. In a larger world one strike would count for too little.
pub const CELLS: u32 = 45;
/// Any faster, and the cells in a strike would be dimmed to keep them from flashing.
pub const SPEED: f64 = 7.0;
/// A clip begins when the soup has parted into lands.
pub const FIRST_SHOWN: u64 = 14;
const GENERATIONS_BETWEEN_STRIKES: u64 = 9;

/// Those of the gallery's Territories, with fair births.
pub fn settings(size: Size) -> Settings {
    Settings {
        size,
        edges: Edges::Wrap,
        rule: "B357/S345678".parse().expect("it is a rule"),
        persuasion: "3456".parse().expect("they are counts"),
        tie: Tie::Stays,
        unpersuaded: Unpersuaded::Dies,
        even_birth: EvenBirth::Fair,
        polarization: Probability::NEVER,
    }
}

pub fn soup(settings: Settings, seed: Seed) -> Opening {
    Opening {
        settings,
        revolutions: Vec::new(),
        start: Start::Soup(Soup {
            density: Probability::HALF,
            blue_share: Probability::HALF,
        }),
        ..Preset::Article.opening(seed)
    }
}

pub fn script(size: Size, seed: Seed, end: u64) -> Script {
    let mut random = ChaCha8Rng::seed_from_u64(seed.get());
    let short = size.width.min(size.height);
    let mut sides = [Probability::ALWAYS, Probability::NEVER];
    sides.rotate_left(random.random_range(0..2));
    let last = end.saturating_sub(GENERATIONS_BETWEEN_STRIKES);
    let times = (FIRST_SHOWN + GENERATIONS_BETWEEN_STRIKES / 2..last)
        .step_by(GENERATIONS_BETWEEN_STRIKES as usize);
    let strike = |(generation, blue_share)| {
        let mut within = |side: u32| random.random_range(side / 6..=side * 5 / 6).into();
        let centre = Point::new(within(size.width), within(size.height));
        let strength = random.random_range(short / 6..=short * 3 / 10);
        let revolution = Revolution {
            blue_share,
            once: true,
            ..Revolution::new(centre, strength)
        };
        Event {
            generation,
            action: Action::Strike(revolution),
        }
    };
    Script::new(
        soup(settings(size), seed),
        times.zip(sides.into_iter().cycle()).map(strike),
    )
}
