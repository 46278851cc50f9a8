use super::{demos::*, *};
use crate::{
    history::{Entrance, Pause, Replay, SpeedFactor, Timing, Tint},
    sim::{Cells, Change, Edges, Point, Preset, Probability, Rect, Tally},
};

fn compose(text: &str, flags: &Recipe) -> anyhow::Result<Scenario> {
    flags.compose(&Source::parse(text)?)
}

fn at(scenario: &Scenario, generation: u64) -> Replay {
    let mut replay = scenario.recording.replay(0).unwrap();
    replay.seek(generation, || true).unwrap();
    replay
}

#[test]
fn errors_name_the_line_the_key_and_the_cause() {
    for (text, expected) in [
        (
            "format = 2\nnew_key = 1",
            "line 1: 'format = 2': the file is from a newer version",
        ),
        (
            "format = 1\n\npolarisation = 0.1",
            "line 3: unknown key 'polarisation'; the nearest known one is 'polarization'",
        ),
        (
            "format = 1\npolarization = 1.5",
            "line 2: 'polarization = 1.5': expected a number from 0 to 1",
        ),
        ("size = '99999x1'", "limit of 32768"),
        ("seed = -1", "'seed = -1': expected a whole number from 0"),
        ("pattern = 'acron'", "'acorn'"),
        ("seed = 1\nSeed = 2", "given twice"),
        (
            "revolutions = [{ x = 1, y = 1, strenght = 3 }]",
            "nearest known one is 'strength'",
        ),
        (
            "[[at]]\ngeneration = 1\nedges = 'round'",
            "line 3: 'edges = 'round'': expected one of: dead, wrap, infinite",
        ),
        (
            "[[at]]\nclear = true",
            "[[at]] number 1: missing key `generation`",
        ),
        ("rule = 'B0/S'\nedges = 'infinite'", "B0"),
        ("tie = blue", "line 1: 'tie = blue'"),
    ] {
        let error = format!("{:#}", compose(text, &Recipe::default()).err().unwrap());
        assert!(error.contains(expected), "{text}: {error}");
    }
}

#[test]
fn keys_and_words_read_in_any_case() {
    let scenario = compose(
        "PRESET = 'Conway'\nEDGES = 'WRAP'\nPersuasion = 23\n[[AT]]\nGENERATION = 4\nCLEAR = true",
        &Recipe::default(),
    )
    .unwrap();
    let replay = at(&scenario, 4);
    assert_eq!(
        (
            replay.world().settings().edges,
            replay.world().census().population()
        ),
        (Edges::Wrap, 0)
    );
}

#[test]
fn a_flag_beats_the_file_and_the_file_beats_the_preset() {
    let flags = Recipe {
        change: Change {
            polarization: Some(Probability::HALF),
            ..Change::default()
        },
        ..Recipe::default()
    };
    let scenario = compose(
        "preset = 'conway'\nsize = '9x8'\npolarization = 0.1",
        &flags,
    )
    .unwrap();
    let expected = crate::sim::Settings {
        size: "9x8".parse().unwrap(),
        edges: Edges::Dead,
        polarization: Probability::HALF,
        ..Preset::Conway.settings()
    };
    assert_eq!(scenario.recording.script.opening().settings, expected);
}

#[test]
fn a_pattern_lies_where_golly_puts_it_unless_told_otherwise() {
    let positioned = "#CXRLE Pos=-5,-3 Gen=9\nx = 2, y = 1, rule = B3/S23:T11,7\n2o!";
    let with_preset = Recipe {
        preset: Some(Preset::Article),
        ..Recipe::default()
    };
    for (text, flags, corner, generation) in [
        (positioned, Recipe::default(), (0, 0), 9),
        (positioned, with_preset, (34, 35), 0),
        (
            positioned,
            Recipe {
                at: Some(Point::new(4, 4)),
                ..Recipe::default()
            },
            (4, 4),
            9,
        ),
        (
            "x = 7, y = 5, rule = B3/S23:P10,10\n2o!",
            Recipe::default(),
            (2, 3),
            0,
        ),
        ("x = 7, y = 5\n2o!", Recipe::default(), (-3, -2), 0),
    ] {
        let replay = compose(text, &flags).unwrap().recording.replay(0).unwrap();
        assert_eq!(
            (replay.world().bounds(), replay.world().generation()),
            (Some(Rect::new(corner.0, corner.1, 2, 1)), generation)
        );
    }
}

#[test]
fn a_large_board_is_packed_and_comes_back_whole() {
    let mut scenario = compose(
        "size = '500x333'\ndensity = 0.4\nseed = 1",
        &Recipe::default(),
    )
    .unwrap();
    let snapshot = at(&scenario, 3).world().snapshot();
    scenario.recording.now = Some(snapshot.clone().into());
    let text = to_toml(&scenario).unwrap();
    assert!(text.contains("packed:"));
    assert!(
        *compose(&text, &Recipe::default())
            .unwrap()
            .recording
            .now
            .unwrap()
            == snapshot
    );
    let damaged = text
        .replace("position = [0, 0]", "position = [0, 1]")
        .replace("500x333", "500x400");
    assert!(
        format!("{:#}", compose(&damaged, &Recipe::default()).err().unwrap())
            .contains("do not match its hash")
    );
}

#[test]
fn every_demo_plays_to_its_end_and_survives_saving() {
    for (name, demo) in all() {
        let mut replay = demo.recording.replay(0).unwrap();
        for _ in 0..demo.recording.end {
            replay.step(Tally::Skip).unwrap();
        }
        let saved = built_in(&to_toml(demo).unwrap());
        assert_eq!(
            at(&saved, saved.recording.end).world().hash(),
            replay.world().hash(),
            "{name}"
        );
        assert_eq!(saved.recording.direction, demo.recording.direction);
        assert_eq!(
            replay.world().census().population() == 0,
            name == "extinction",
            "{name}"
        );
    }
}

#[test]
fn an_error_among_or_after_the_at_tables_names_its_own_line() {
    let tables = "seed = 1\n[[at]]\ngeneration = 1\n[at.drag]\nto = [\n[1][0], 2]\n";
    let good = tables.replace("[1][0]", "1");
    for (text, expected) in [
        (tables.to_owned(), "line 6"),
        (
            format!("{good}[[at]]\ngeneration = 2\nclear = 3"),
            "line 9: 'clear = 3': expected true or false",
        ),
        (
            format!("{good}[[zones]]\narea = 3\n[[at]]\ngeneration = 2"),
            "line 8: 'area = 3'",
        ),
    ] {
        let error = Source::parse(&text).err().unwrap().to_string();
        assert!(error.starts_with(expected), "{text}: {error}");
    }
}

#[test]
fn text_past_the_limits_on_tables_is_refused_before_it_is_parsed() {
    for (text, expected) in [
        (
            "[[at]]\n".repeat(sections::MAX_AT_TABLES + 1),
            "limit of 4,000,000 [[at]] tables",
        ),
        (
            format!("at = [{}]", "{},".repeat(1_000_001)),
            "limit of 3,000,000 words",
        ),
    ] {
        let error = Source::parse(&text).err().unwrap().to_string();
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn a_trail_of_drags_begins_anew_where_it_would_pass_the_limit_of_a_stroke() {
    let drag = |x: usize| {
        format!(
            "[[at]]\ngeneration = 0\ndrag = {{ to = [{}, 30] }}\n",
            30 + x % 2 * 10
        )
    };
    for (drags, trail) in [(20_000, 20_000), (20_001, 0), (20_004, 3)] {
        let text: String = (1..=drags).map(drag).collect();
        let replay = at(&compose(&text, &Recipe::default()).unwrap(), 0);
        assert_eq!(replay.world().revolutions()[0].trail.len(), trail);
    }
}

#[test]
fn a_save_of_format_1_is_written_again_to_the_letter() {
    let text = include_str!("../../tests/saves/format-1.toml");
    assert_eq!(to_toml(&built_in(text)).unwrap(), text);
}

#[test]
fn what_the_studio_stored_opens_whole_and_is_written_as_it_was() {
    use crate::history::{Fit, MaxSize, Theme};
    let opened = built_in(include_str!("../../tests/saves/studio-1.toml"));
    let direction = &opened.recording.direction;
    let plan = &direction.clip;
    assert_eq!(
        (plan.from, plan.to, plan.fps, plan.fit),
        (Some(10), Some(40), Some(10), Fit::Fill)
    );
    assert_eq!(plan.max_size, Some(MaxSize(10_000_000)));
    assert_eq!(plan.look.map(|look| look.theme), Some(Theme::Neon));
    assert_eq!(
        plan.compare.as_ref().map(|comparison| comparison.count()),
        Some(2)
    );
    assert_eq!(direction.titles[&10].lettering.size.get(), 1.5);
    assert_eq!(
        direction.speeds[&20],
        Timing::Speed(SpeedFactor::clamped(0.5))
    );
    assert_eq!(
        built_in(&to_toml(&opened).unwrap()).recording.direction,
        *direction
    );
}

#[test]
fn a_bad_clip_is_refused_by_its_cause() {
    for (text, expected) in [
        ("[clip]\nfrom = 9\nto = 3", "`to` lies before generation 9"),
        ("[clip]\nfps = 0", "from 1 to 240"),
        ("[clip]\nduration = -1", "from 0.1 to 36000"),
        ("[clip]\nmax_size = 'big'", "such as 10MB"),
        ("[clip]\ncompare = 'tie=red'", "two to four values"),
        ("[clip]\nlop = true", "'loop'"),
        ("[[at]]\ngeneration = 1\nspeed_factor = 0", "from 0.01 to"),
        (
            "[[at]]\ngeneration = 1\nlettering = { size = 2 }",
            "needs a `title` or a `caption`",
        ),
    ] {
        let message = format!("{:#}", compose(text, &Recipe::default()).err().unwrap());
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn the_first_save_with_a_turned_board_opens_whole_and_is_written_as_it_was() {
    let opened = built_in(include_str!("../../tests/saves/turn-1.toml"));
    let direction = &opened.recording.direction;
    assert!(direction.clip.may_turn);
    let written = built_in(&to_toml(&opened).unwrap());
    assert_eq!(written.recording.direction, *direction);
}

#[test]
fn the_first_save_with_sides_holds_cuts_and_a_logo_opens_whole_and_is_written_as_it_was() {
    let opened = built_in(include_str!("../../tests/saves/templates-1.toml"));
    let direction = &opened.recording.direction;
    let plan = &direction.clip;
    assert_eq!(direction.sides.to_string(), "Cats=#ffb000,Dogs=#00c8ff");
    assert_eq!(
        (
            plan.is_reversed,
            plan.crossfade.get(),
            plan.finale,
            plan.loudness.map(|level| level.get())
        ),
        (true, 0.5, Some(40), Some(-14.5))
    );
    assert_eq!(
        plan.logo.as_ref().map(|logo| logo.size_in([8, 8])),
        Some([8, 4])
    );
    let timings: Vec<Timing> = direction.speeds.values().copied().collect();
    assert_eq!(
        timings,
        [
            Timing::Hold(Pause::clamped(1.5)),
            Timing::Cut,
            Timing::USUAL
        ]
    );
    let lettering = direction.titles[&40].lettering;
    assert_eq!(
        (lettering.entrance, lettering.tint),
        (Entrance::Pop, Some(Tint::Red))
    );
    assert_eq!(
        built_in(&to_toml(&opened).unwrap()).recording.direction,
        *direction
    );
}
