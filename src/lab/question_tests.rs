use super::{
    plot::Plot,
    tests::{rows, summaries, sweep},
    *,
};
use crate::sim::Seed;

fn asked(name: &str) -> String {
    let experiment = Experiment {
        seed: Seed::new(1),
        ..Question::find(name).unwrap().sweep.clone()
    };
    let sweep = experiment.sweep().unwrap();
    assert_eq!(sweep.check().unwrap(), Vec::<String>::new());
    answer(&sweep, &summaries(&sweep), experiment.measure).unwrap()
}

#[test]
fn each_question_has_a_plain_answer() {
    let answers = [
        (
            "dies-out",
            "the share of worlds that die out rises from 0% to",
        ),
        ("settles", "the share of worlds that settle falls from"),
        ("who-wins", "blue’s share of the living falls from"),
        (
            "revolution-size",
            "; no world can die out while its revolution keeps raising the dead.",
        ),
        ("walls", "the number of cells alive falls from"),
    ];
    assert_eq!(answers.len(), Question::all().len());
    for (name, expected) in answers {
        let answer = asked(name);
        assert!(answer.contains(expected), "{name}: {answer}");
    }
}

#[test]
fn a_sentence_says_no_more_than_the_runs_show() {
    const CROWD: &str = "size = '24x24'\nedges = 'wrap'\ndensity = 0.35\nrevolutions = []";
    let said = |world: &str, axis: &str, repeats: u64, finding: Finding| {
        let sweep = sweep(world, &[axis], repeats, 150);
        answer(&sweep, &summaries(&sweep), finding).unwrap()
    };
    assert_eq!(
        said("size = '40x40'", "polarization=0,0.5", 3, Finding::Extinct),
        "The share of worlds that die out is 0% throughout; no world can die out while its revolution keeps raising the dead."
    );
    let strike = "size = '9x9'\nrevolutions = [{ x = 4, y = 4, strength = 0, once = true }]";
    assert_eq!(
        said(strike, "polarization=0,0.5", 3, Finding::Extinct),
        "The share of worlds that die out is 100% throughout."
    );
    assert!(
        said(CROWD, "polarization=0.4,0.41", 4, Finding::Population)
            .ends_with("could be chance alone.")
    );
    assert!(
        said(CROWD, "polarization=0,0.05,0.4", 100, Finding::Population)
            .contains("at 0.05, and then rises to")
    );
    assert!(
        said(CROWD, "unpersuaded=dies,stays", 20, Finding::Population)
            .contains("highest with unpersuaded stays")
    );
}

#[test]
fn the_worlds_of_a_wall_are_the_very_ones_that_the_sweep_counts() {
    for axes in [
        &["polarization=0:0.5:0.02"][..],
        &["polarization=0,0.3", "density=0.2,0.4,0.6"],
    ] {
        let sweep = sweep(
            "size = '16x16'\ndensity = 0.3\nrevolutions = []",
            axes,
            10,
            30,
        );
        let counted = rows(&sweep, 1);
        let mut ensemble = Ensemble::sample(&sweep).unwrap();
        // It is interrupted after every step.
        while !ensemble.is_over() {
            ensemble.run_to(u64::MAX, || false).unwrap();
        }
        let shown = ensemble.rows();
        assert_eq!(shown.len(), if axes.len() == 1 { 48 } else { 6 });
        assert!(shown.iter().all(|row| counted.contains(row)));
    }
    let large = sweep("size = '2000x2000'", &["polarization=0,0.3"], 2, 1);
    assert!(Ensemble::sample(&large).unwrap().groups.is_empty());
}

#[test]
fn a_plot_names_what_was_run_and_spaces_uneven_values_to_scale() {
    let sweep = sweep(
        "title = 'Mine'\nsize = '20x20'\ndensity = 0.3\nrevolutions = []",
        &["polarization=0,0.1,0.4"],
        3,
        10,
    );
    assert_eq!(sweep.axes[0].places(), [0.0, 0.1, 0.4]);
    let plot = Plot::Sweep {
        sweep: &sweep,
        points: &summaries(&sweep),
        finding: Finding::Population,
    };
    let svg = plot.to_svg().unwrap();
    for line in [
        "Mine: 20x20, dead edges, a soup of 0.3, no revolution",
        "Rule B3/S234, persuasion 23, tie blue, unpersuaded dies, even-birth blue",
        "Seeds 1 to 3: 3 runs a point, 10 generations",
    ] {
        assert!(svg.lines().any(|own| own == line), "{line}");
    }
    let across = |circle: &str| circle.split('"').nth(1).unwrap().parse::<f64>().unwrap();
    let dots: Vec<f64> = svg.split("<circle").skip(1).map(across).collect();
    assert!(((dots[1] - dots[0]) / (dots[2] - dots[0]) - 0.25).abs() < 0.01);
}

#[test]
fn a_handout_keeps_its_makers_words_as_text() {
    let sweep = sweep(
        "title = '<script>one</script>'\nsize = '12x12'",
        &["tie=blue,red"],
        2,
        5,
    );
    let handout = Handout {
        question: "<img src=x onerror=two>",
        sweep: &sweep,
        points: &summaries(&sweep),
        finding: Finding::Population,
        way_back: WayBack::Address("https://example.org/\"><b>#up=1.A".to_owned()),
    };
    let html = handout.to_html().unwrap();
    assert!(
        ["<script", "<img", "<b>"]
            .iter()
            .all(|tag| !html.contains(tag))
    );
    assert!(html.contains("<h1>&lt;img src=x onerror=two&gt;</h1>") && html.contains("<svg"));
    assert_eq!(html.matches("<tr>").count(), 3);
}
