use super::{plot::Plot, *};
use crate::{
    scenario::{Recipe, Source},
    sim::{Census, Seed},
};

pub fn sweep(scenario: &str, axes: &[&str], repeats: u64, generations: u64) -> Sweep {
    Sweep {
        source: Source::parse(&format!("format = 1\n{scenario}")).unwrap(),
        recipe: Recipe::default(),
        axes: axes.iter().map(|axis| axis.parse().unwrap()).collect(),
        repeats,
        seed: Seed::new(1),
        generations,
        until_stable: false,
    }
}

pub fn rows(sweep: &Sweep, threads: usize) -> Vec<Row> {
    let mut rows = Vec::new();
    let take = |row| {
        rows.push(row);
        Ok(())
    };
    crate::jobs::block_on(sweep.run(0, threads, &crate::jobs::Control::unstoppable(), take))
        .unwrap();
    rows
}

pub fn summaries(sweep: &Sweep) -> Vec<Summary> {
    let mut points = vec![Summary::default(); sweep.points() as usize];
    for row in rows(sweep, 2) {
        points[row.point].add(&row);
    }
    points
}

fn csv(sweep: &Sweep) -> String {
    let mut text = Vec::new();
    table::write_all(sweep, &rows(sweep, 1), &mut text).unwrap();
    String::from_utf8(text).unwrap()
}

#[test]
fn a_range_includes_its_ends_and_a_bad_one_says_why() {
    let values = |text: &str| {
        text.parse::<Axis>()
            .map(|axis| axis.values().join(" "))
            .unwrap_or_else(|why| why.to_string())
    };
    assert_eq!(values("polarization=0:0.3:0.1"), "0 0.1 0.2 0.3");
    assert_eq!(values("Strength=2:9:3"), "2 5 8");
    assert_eq!(values("size=32, 8x4"), "32x32 8x4");
    for (text, word) in [
        ("polarization=0.5:0.1:0.1", "empty"),
        ("polarization=0:1:0", "empty"),
        ("persuasion=", "empty"),
        ("polarization=0:1:1e-9", "limit"),
        ("polarization=0:2:1", "'2'"),
        ("polarization=0:nan:1", "'nan'"),
        ("polarisation=0", "polarization"),
        ("strength=1.5", "whole number"),
    ] {
        assert!(values(text).contains(word), "{text}: {}", values(text));
    }
}

#[test]
fn a_sweep_that_cannot_work_is_refused_before_it_starts() {
    for (scenario, axes, repeats, word) in [
        ("", &["strength=0:9999:1"][..], 10_000, "limit"),
        ("", &["tie=red", "tie=blue"], 1, "twice"),
        ("revolutions = []", &["strength=1,2"], 1, "no revolution"),
        ("pattern = 'pulsar'", &["density=0.1,0.2"], 1, "pattern"),
        (
            "pattern = 'pulsar'",
            &["size=40,4"],
            1,
            "size 4x4: a pattern of 13x13",
        ),
    ] {
        let why = format!(
            "{:#}",
            sweep(scenario, axes, repeats, 1).check().unwrap_err()
        );
        assert!(why.contains(word), "{why}");
    }
}

#[test]
fn rows_interleave_their_repeats_and_do_not_depend_on_the_threads() {
    let sweep = sweep("", &["strength=0,1,2", "tie=red,stays"], 5, 1);
    let rows = rows(&sweep, 1);
    assert_eq!(rows, self::rows(&sweep, 7));
    let first: Vec<_> = rows[..7]
        .iter()
        .map(|row| (row.census.population(), row.seed.get()))
        .collect();
    assert_eq!(
        first,
        [(1, 1), (1, 1), (5, 1), (5, 1), (13, 1), (13, 1), (1, 2)]
    );
}

#[test]
fn a_file_cut_anywhere_resumes_and_one_of_other_settings_does_not() {
    let axes = ["polarization=0,0.3"];
    let original = sweep("", &axes, 2, 20);
    let text = csv(&original);
    let all = rows(&original, 1);
    for cut in 0..=text.len() {
        let mut again = Sweep {
            seed: Seed::new(99),
            ..original.clone()
        };
        let kept = table::resume(&mut again, &text[..cut], table::SeedOrigin::Drawn).unwrap();
        assert_eq!(
            kept,
            all[..text[..cut].matches('\n').count().saturating_sub(1)]
        );
        assert!(kept.is_empty() || again.seed == original.seed);
    }
    for mut other in [
        sweep("tie = 'red'", &axes, 2, 20),
        sweep("", &axes, 2, 21),
        sweep("", &axes, 1, 20),
        sweep("", &["polarization=0,0.2"], 2, 20),
        sweep("", &["density=0,0.3"], 2, 20),
        Sweep {
            seed: Seed::new(2),
            ..original.clone()
        },
    ] {
        assert!(
            table::resume(&mut other, &text, table::SeedOrigin::Given)
                .unwrap_err()
                .to_string()
                .contains("other settings")
        );
    }
    assert!(table::resume(&mut original.clone(), "my notes", table::SeedOrigin::Given).is_err());
}

#[test]
fn intervals_match_the_textbook() {
    let mut summary = Summary::default();
    for blue in [2, 4, 4, 4, 5, 5, 7, 9] {
        let census = Census { blue, red: 0 };
        let ending = Ending::Running;
        summary.add(&Row {
            point: 0,
            seed: Seed::new(0),
            generation: 0,
            census,
            ending,
            settled_at: None,
            period: None,
        });
    }
    let text = |finding| {
        summary
            .estimate(finding)
            .map(|estimate| estimate.text(finding))
    };
    assert_eq!(text(Finding::Population).unwrap(), "5.0 ± 1.8");
    assert_eq!(text(Finding::Extinct).unwrap(), "0.000 (0.000 to 0.324)");
    assert_eq!(text(Finding::SettledAt), None);
}

#[test]
fn a_sweep_meets_the_reference_figures() {
    let points = summaries(&sweep("", &["polarization=0,0.1,0.3,0.5"], 40, 500));
    for (point, (mean, deviation)) in points.iter().zip([
        (615.0, 66.0),
        (561.0, 62.0),
        (1151.0, 145.0),
        (1334.0, 132.0),
    ]) {
        let found = point.estimate(Finding::Population).unwrap().mean;
        assert!(
            (found - mean).abs() < 3.5 * deviation / 40f64.sqrt(),
            "{found} for {mean}"
        );
    }
}

#[test]
fn plots_name_their_axes_and_survive_a_single_point_or_none() {
    let folder = tempfile::tempdir().unwrap();
    for (axes, words) in [
        (
            &["polarization=0:0.4:0.2"][..],
            &["Polarization", "95% interval"][..],
        ),
        (&["tie=red"], &["Winner of a tie", "red"]),
        (
            &["polarization=0,0.3", "unpersuaded=dies,stays"],
            &["0.3", "Fate of the unpersuaded", "stays"],
        ),
    ] {
        let sweep = sweep("", axes, 2, 10);
        for (finding, name) in [
            (Finding::Population, "plot.svg"),
            (Finding::SettledAt, "plot.png"),
        ] {
            Plot::Sweep {
                sweep: &sweep,
                points: &summaries(&sweep),
                finding,
            }
            .write(&folder.path().join(name))
            .unwrap();
        }
        let picture = std::fs::read_to_string(folder.path().join("plot.svg")).unwrap();
        assert!(
            words
                .iter()
                .all(|word| picture.lines().any(|line| line == *word)),
            "{axes:?}"
        );
    }
}
