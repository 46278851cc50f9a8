//! Figures from an independent implementation with other random draws, and known answers of Life.

use rayon::prelude::*;

use super::*;

const SEEDS: u64 = 400;

fn article(polarization: f64) -> Opening {
    let mut opening = Preset::Article.opening(Seed::new(0));
    opening.settings.polarization = Probability::clamped(polarization);
    opening
}

fn from_soup(density: f64, polarization: f64) -> Opening {
    Opening {
        revolutions: Vec::new(),
        start: Start::Soup(Preset::Article.soup(Probability::clamped(density))),
        ..article(polarization)
    }
}

fn censuses(opening: &Opening, generations: u64) -> Vec<Census> {
    let of_seed = |seed| {
        let mut world = World::open(&Opening {
            seed: Seed::new(seed),
            ..opening.clone()
        })
        .unwrap();
        run(&mut world, generations);
        world.census()
    };
    (0..SEEDS).into_par_iter().map(of_seed).collect()
}

/// Two means of 400 runs may differ by four standard errors, and by the rounding of the reference.
fn assert_near(
    values: impl Iterator<Item = f64>,
    expected: f64,
    deviation: Option<f64>,
    rounding: f64,
    what: &str,
) {
    let values: Vec<f64> = values.collect();
    let mean = values.iter().sum::<f64>() / values.len() as f64;
    let own_deviation = (values
        .iter()
        .map(|value| (value - mean).powi(2))
        .sum::<f64>()
        / values.len() as f64)
        .sqrt();
    let allowed = 4.0 * deviation.unwrap_or(own_deviation) * (2.0 / SEEDS as f64).sqrt() + rounding;
    assert!(
        (mean - expected).abs() <= allowed,
        "{what}: {mean} is not within {allowed} of {expected}"
    );
}

#[test]
fn the_reference_figures_hold() {
    for (opening, generations, population, deviation, blue_share, extinct) in [
        (article(0.3), 1, 317.0, 0.0, Some(0.50), 0.0),
        (article(0.3), 500, 1151.0, 145.0, Some(0.53), 0.0),
        (article(0.0), 500, 615.0, 66.0, Some(0.70), 0.0),
        (article(0.1), 500, 561.0, 62.0, Some(0.61), 0.0),
        (article(0.5), 500, 1334.0, 132.0, Some(0.50), 0.0),
        (from_soup(0.3, 0.0), 2000, 156.0, 27.0, Some(0.94), 0.0),
        (from_soup(0.3, 0.1), 2000, 25.0, 10.0, Some(0.50), 0.0),
        (from_soup(0.3, 0.3), 2000, 1019.0, 141.0, Some(0.54), 0.0),
        (from_soup(0.05, 0.0), 200, 17.0, 27.0, None, 0.14),
        (from_soup(0.05, 0.3), 200, 14.0, 45.0, None, 0.59),
    ] {
        let runs = censuses(&opening, generations);
        let what = format!("the row with population {population}");
        assert_near(
            runs.iter().map(|run| run.population() as f64),
            population,
            Some(deviation),
            0.5,
            &what,
        );
        assert_near(
            runs.iter().map(|run| f64::from(run.population() == 0)),
            extinct,
            None,
            0.005,
            &what,
        );
        if let Some(share) = blue_share {
            let living = runs.iter().filter(|run| run.population() > 0);
            assert_near(
                living.map(|run| run.blue as f64 / run.population() as f64),
                share,
                None,
                0.005,
                &what,
            );
        }
    }
}

#[test]
fn under_stays_the_maze_has_2683_cells_at_any_polarization() {
    for polarization in [0.0, 0.3, 1.0] {
        let mut opening = article(polarization);
        opening.settings.unpersuaded = Unpersuaded::Stays;
        assert!(
            censuses(&opening, 500)
                .iter()
                .all(|run| run.population() == 2683)
        );
    }
}

#[test]
fn polarization_kills_a_beehive() {
    let beehive = |polarization| {
        let start = Start::Cells {
            pattern: picture(".BB./B..B/.BB."),
            at: Point::new(30, 30),
        };
        censuses(
            &Opening {
                revolutions: Vec::new(),
                start,
                ..article(polarization)
            },
            20,
        )
    };
    assert!(
        beehive(0.0)
            .iter()
            .all(|&run| run == Census { blue: 6, red: 0 })
    );
    assert!(beehive(0.3).iter().all(|run| run.population() == 0));
}

#[test]
fn methuselahs_reach_their_known_populations() {
    for (rows, generations, population) in [
        (".BB/BB./.B.", 1103, 116),
        (".B...../...B.../BB..BBB", 5206, 633),
    ] {
        let mut world = on_the_plane(rows);
        run(&mut world, generations);
        assert_eq!(world.census().population(), population);
    }
}
