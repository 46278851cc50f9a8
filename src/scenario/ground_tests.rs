//! Ground, shapes and routes in files.

use proptest::prelude::*;

use super::*;
use crate::{
    sim::{Cell, Cells, GroundName, Heading, Pattern, Point, Rect, Turn, World},
    testing::seeded,
};

const SWAMP: &str = r#"
seed = 3
size = "90x70"
density = 0.3
even_birth = "fair"
patrols = [{ path = [[10, 10], [60, 50]], pace = 2 }]
lay = [{ ground = "powder", path = [[70, 20]], radius = 9 }]

[grounds.Deep_Swamp]
rule = "B36/S125"

[[at]]
generation = 0
lay = { ground = "deep-swamp", area = [0, 0, 40, 30] }

[[at]]
generation = 5
grounds.deep-swamp = { rule = "B2/S/C9", polarization = 0.1, flows = true, texture = "waves" }
lay = { ground = "stream", towards = "north", position = [50, 40], shape = "9o$9o$4o$9o!" }
paint = { area = [3, 3, 4, 4], with = "red" }

[[at]]
generation = 12
lay = { ground = "open", path = [[0, 0], [30, 30]], radius = 2 }
"#;

fn played(text: &str, generation: u64) -> World {
    let mut replay = from_toml(text).unwrap().recording.replay(0).unwrap();
    assert!(replay.seek(generation, || true).unwrap());
    assert_eq!(replay.failure(), None);
    replay.world().clone()
}

fn refusal(text: &str) -> String {
    let opened = from_toml(text).and_then(|scenario| Ok(scenario.recording.replay(0)?));
    format!("{:#}", opened.err().expect("it is refused"))
}

#[test]
fn a_save_at_any_moment_goes_on_as_the_unbroken_run_and_rewinds_to_its_start() {
    let end = played(SWAMP, 30).snapshot();
    for moment in [0, 4, 5, 9, 20] {
        let mut scenario = from_toml(SWAMP).unwrap();
        scenario.recording = scenario.recording.played_to(&played(SWAMP, moment));
        for text in [
            to_toml(&scenario).unwrap(),
            to_brief_toml(&scenario).unwrap(),
        ] {
            assert_eq!(
                played(&text, 30).hash(),
                end.cells.hash(),
                "saved at {moment}"
            );
            assert!(
                played(&text, 30).terrain() == &end.terrain,
                "saved at {moment}"
            );
            assert_eq!(
                played(&text, 2).hash(),
                played(SWAMP, 2).hash(),
                "saved at {moment}"
            );
        }
    }
}

#[test]
fn a_setting_that_a_ground_leaves_out_follows_the_world() {
    let world = "seed = 1\ndensity = 0.4\nrule = 'B36/S23'\n";
    let change = "[[at]]\ngeneration = 5\npolarization = 0.1\n";
    let with_ground = format!(
        "{world}lay = [{{ ground = 'plain', area = [5, 5, 40, 40] }}]\n[grounds.plain]\n{change}"
    );
    assert_eq!(
        played(&with_ground, 40).hash(),
        played(&format!("{world}{change}"), 40).hash()
    );
}

#[test]
fn a_files_own_ground_beats_a_built_in_one_of_its_name() {
    let text = "seed = 1\nlay = [{ ground = 'wall', area = [0, 0, 70, 70] }]\n[grounds.wall]\nfixed = 'red'";
    assert_eq!(played(text, 1).census().red, 4900);
}

#[test]
fn bad_ground_is_refused_at_once_by_its_cause() {
    let late = |lay: &str| format!("[[at]]\ngeneration = 900\nlay = {{ {lay} }}");
    for (text, cause) in [
        (
            late("ground = 'wal', area = [0, 0, 1, 1]"),
            "at generation 900: there is no ground named 'wal'; the nearest is 'wall'",
        ),
        (
            late("ground = 'wall'"),
            "expected exactly one of `area`, `path` and `shape`",
        ),
        (
            late("ground = 'wall', shape = 'o!'"),
            "a `shape` needs a `position`",
        ),
        (
            late("ground = 'a\\u001b', area = [0, 0, 1, 1]"),
            "letters, digits and hyphens",
        ),
        (
            late("ground = 'wall', position = [0, 0], shape = 'outline:30000x30000:AA'"),
            "pass the limit of",
        ),
        (
            late("ground = 'wall', position = [0, 0], shape = \"outlin\\u0065:2100x2100:/w\"")
                .replace("}", "}\n")
                .repeat(2),
            "its outlines pass the limit of",
        ),
        ("[grounds.open]".to_owned(), "cannot be defined"),
        (
            "[grounds.a]\nrule = 'B3/S23:T9,9'".to_owned(),
            "a rule with no grid",
        ),
        (
            "[grounds.a]\npolarisation = 1".to_owned(),
            "the nearest known one is 'polarization'",
        ),
        (
            "preset = 'conway'\nlay = [{ ground = 'wall', area = [0, 0, 1, 1] }]".to_owned(),
            "ground needs a finite world",
        ),
        (
            "patrols = [{ path = [[1, 1]] }]".to_owned(),
            "two different cells",
        ),
        (
            (0..65)
                .map(|number| format!("[grounds.g{number}]\n"))
                .collect(),
            "limit of 64 grounds",
        ),
    ] {
        assert!(refusal(&text).contains(cause), "{text}: {}", refusal(&text));
    }
}

#[test]
fn a_level_takes_ground_that_is_laid_before_its_first_step() {
    let level = include_str!("../../assets/levels/spark.toml");
    let text = format!(
        "{level}\n[[at]]\ngeneration = 0\nlay = {{ ground = 'wall', area = [0, 0, 2, 2] }}"
    );
    let written = to_toml(&from_toml(&text).unwrap()).unwrap();
    assert!(from_toml(&written).unwrap().level.is_some());
    assert_eq!(
        played(&written, 0)
            .terrain()
            .at(Point::new(1, 1))
            .unwrap()
            .name,
        GroundName::known("wall")
    );
}

#[test]
fn a_piece_crosses_the_clipboard_with_its_own_grounds_and_turns_its_streams() {
    let world = played(SWAMP, 9);
    let area = Rect::new(20, 10, 45, 40);
    let text = Piece::of(&world, Some(area))
        .to_text(world.settings().rule)
        .unwrap();
    assert!(
        matches!(Source::parse(&text), Ok(Source::Pattern(_))),
        "other programs see an RLE"
    );
    let piece = Piece::in_text(&text).unwrap().unwrap();
    let pasted = |piece: &Piece| {
        let mut blank = played("size = '90x70'", 0);
        for action in piece.actions(&blank, Point::default()).unwrap() {
            blank.apply(&action).unwrap();
        }
        blank
    };
    assert!(pasted(&piece).to_pattern() == world.cropped(area));
    assert!(**pasted(&piece).terrain() == world.terrain().cropped(area));
    let turned = pasted(&piece.turned(Turn::Clockwise, area).unwrap());
    let stream = turned
        .terrain()
        .at(Turn::Clockwise.of(Point::new(50, 40), area))
        .unwrap();
    assert_eq!(
        (stream.name.as_str(), stream.towards),
        ("stream", Heading::East)
    );
}

#[test]
fn an_outline_reads_as_it_was_released() {
    let ring = crate::formats::read("x = 5, y = 3, rule = Immigration\n.3A$A3.B$.A2B!")
        .unwrap()
        .cells;
    assert_eq!(outline::spell(&ring).unwrap(), "outline:5x3:l-FT");
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn an_outline_holds_any_cells(runs in prop::collection::vec((-40..90i64, -9..30i64, 1..40i64, any::<bool>()), 1..120)) {
        let mut cells = Pattern::default();
        for (x, y, length, is_red) in runs {
            cells.add(crate::sim::Run::living(Point::new(x, y), length, if is_red { Cell::Red } else { Cell::Blue }));
        }
        prop_assert!(outline::read(&outline::spell(&cells).unwrap()).unwrap() == cells.at_origin());
    }
}

#[test]
fn a_rectangle_of_ground_comes_round_a_torus_when_it_is_shifted_or_pasted() {
    let world = "size = '10x10'\nedges = 'wrap'\nrevolutions = []\npolarization = 0\n";
    let spring = format!("{world}lay = [{{ ground = 'red-spring', area = [5, 8, 4, 2] }}]\n");
    let shifted = played(
        &format!("{spring}[[at]]\ngeneration = 0\nshift = [3, 1]"),
        0,
    );
    let mut pasted = played(world, 0);
    let piece = Piece::of(&played(&spring, 0), None);
    for action in piece.actions(&pasted, Point::new(3, 1)).unwrap() {
        pasted.apply(&action).unwrap();
    }
    assert_eq!(shifted.census().red, 8);
    assert!(shifted.terrain().at(Point::new(1, 0)).is_some());
    assert!(pasted.terrain() == shifted.terrain());
}

#[test]
fn a_pasted_ground_keeps_its_rules_where_its_name_is_taken() {
    let with = |side: &str, x: u8| {
        let lay = format!("lay = [{{ ground = 'mine', area = [{x}, 0, 2, 2] }}]");
        played(&format!("{lay}\ngrounds.mine.fixed = '{side}'"), 0)
    };
    let piece = Piece::of(&with("red", 0), None);
    let mut world = with("blue", 20);
    for y in [0, 5] {
        for action in piece.actions(&world, Point::new(0, y)).unwrap() {
            world.apply(&action).unwrap();
        }
    }
    assert_eq!((world.census().blue, world.census().red), (4, 8));
    let names: Vec<String> = world
        .terrain()
        .defined()
        .keys()
        .map(ToString::to_string)
        .collect();
    assert_eq!(names, ["mine", "mine-2"]);
}
