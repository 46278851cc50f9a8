//! A random world that is worth watching.

use rand::{RngExt, seq::IndexedRandom};

use crate::sim::{
    Cells, Edges, NAMED_RULES, Opening, Point, Preset, Probability, Revolution, Seed, Size, Tie,
    Unpersuaded, World,
};

const SIZE: Size = Size {
    width: 150,
    height: 100,
};
/// Revolutions keep this far from the edges.
const MARGIN: u32 = 15;

fn candidate() -> Opening {
    let mut random = rand::rng();
    let mut opening = Preset::Article.opening(Seed::random());
    let settings = &mut opening.settings;
    settings.size = SIZE;
    settings.edges = if random.random() {
        Edges::Wrap
    } else {
        Edges::Dead
    };
    settings.tie = Tie::Stays;
    let mut most_polarization = 45;
    if random.random_bool(0.6)
        && let Some(known) = NAMED_RULES.choose(&mut random)
    {
        settings.rule = known.rule;
        settings.unpersuaded = Unpersuaded::Stays;
        most_polarization = 2;
    }
    settings.polarization =
        Probability::clamped(f64::from(random.random_range(0..=most_polarization)) / 100.0);
    let sides = [
        Probability::ALWAYS,
        Probability::NEVER,
        Probability::HALF,
        Probability::HALF,
    ];
    opening.revolutions.clear();
    for &blue_share in &sides[..random.random_range(2..=4)] {
        let x = random.random_range(MARGIN..SIZE.width - MARGIN);
        let y = random.random_range(MARGIN..SIZE.height - MARGIN);
        let revolution =
            Revolution::new(Point::new(x.into(), y.into()), random.random_range(3..=14));
        opening.revolutions.push(Revolution {
            blue_share,
            ..revolution
        });
    }
    opening
}

fn is_lively(opening: &Opening) -> bool {
    let Ok(mut world) = World::open(opening) else {
        return false;
    };
    (0..150).all(|_| world.step().is_ok()) && (1200..7000).contains(&world.census().population())
}

/// Random settings, tried out until they give a world that is still lively after a while.
pub fn surprise() -> Opening {
    let lively = std::iter::repeat_with(candidate).take(100).find(is_lively);
    lively.unwrap_or_else(|| Preset::Article.opening(Seed::random()))
}
