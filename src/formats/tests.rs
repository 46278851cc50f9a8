use std::io::Write;

use flate2::{Compression, write::GzEncoder};
use proptest::prelude::*;

use super::*;
use crate::{
    sim::{Cell, Cells, Opening, Preset, Probability, Seed, Start, World},
    testing::{drawn, seeded},
};

const GLIDER: &str = ".B./..B/BBB";

fn rows(bytes: impl Into<Vec<u8>>) -> String {
    let text = decode(bytes.into()).unwrap();
    drawn(&*read(&paste::plain(&text)).unwrap().cells)
}

fn gzipped(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn every_format_reads_alike_however_it_was_saved() {
    for (text, expected) in [
        (
            "#N Glider\nx = 3, y = 3, rule = B3/S23\nbo$2bo$\n3o!\n",
            GLIDER,
        ),
        ("x = 2, y = 2, rule = Immigration\nAB$.B!\n", "BR/.R"),
        ("x = 5, y = 1, rule = LifeHistory\nABCDE!\n", "B.B.B"),
        ("!Name: glider\n.O\n..O\nOOO\n", GLIDER),
        ("#Life 1.05\n#N\n#P -1 -1\n.*\n..*\n***\n", GLIDER),
        ("#Life 1.06\n0 -1\n1 0\n-1 1\n0 1\n1 1\n", GLIDER),
        ("[M2] (any)\n#R B3/S23\n.*$..*$***$\n4 0 0 0 1\n", GLIDER),
        ("[M2]\n#R Immigration\n1 1 2 0 2\n2 0 1 0 0\n", "BR/.R"),
        ("x = 3, y = 1, rule = 345/2/4\nA.C!\n", "B.B"),
        (
            "#MCell 4.20\n#GAME Life\n#RULE 23/3\n#BOARD 9x9\n#WRAP 1\n#L .A$..A\n#L $3A\n",
            GLIDER,
        ),
        ("xq4_153\n", "BBB/..B/.B."),
    ] {
        let utf16 = |bytes: fn(u16) -> [u8; 2], text: &str| {
            text.encode_utf16().flat_map(bytes).collect::<Vec<_>>()
        };
        for saved in [
            text.into(),
            text.replace('\n', "\r\n").into(),
            text.replace('\n', "\r").into(),
            text.replace('\n', " \t\n  ").into(),
            text.replace(' ', "\u{a0}")
                .replace("#N\u{a0}", "#N ")
                .into(),
            text.replace(' ', "\t").into(),
            text.trim_end().into(),
            format!("\n\n{text}\n\n").into(),
            format!("\u{feff}{text}").into(),
            text.to_uppercase().into(),
            text.to_lowercase().into(),
            utf16(u16::to_le_bytes, &format!("\u{feff}{text}")),
            utf16(u16::to_be_bytes, &format!("\u{feff}{text}")),
            // Latin-1, with no-break spaces.
            text.bytes()
                .map(|byte| if byte == b' ' { 0xa0 } else { byte })
                .collect(),
            gzipped(text.as_bytes()),
        ] {
            assert_eq!(
                rows(saved.clone()),
                expected,
                "{:?}",
                String::from_utf8_lossy(&saved)
            );
        }
    }
}

#[test]
fn letters_mean_what_their_company_suggests() {
    for (text, expected) in [
        ("OBO!", "B.B"),
        ("A.B!", "B.R"),
        ("B.B!", "R.R"),
        ("x = 2, y = 1, rule = B3/S234\n2B!", "RR"),
        ("x = 3, y = 1, rule = Immigration\nobo!", "B.B"),
        ("xby!", "B.B"),
        ("Look at this:\nx = 1, y = 1\no!\nNice?", "B"),
        ("xp2_7", "B/B/B"),
        ("xs8_33y033", "BB....BB/BB....BB"),
        ("xs2_1z1", "B/././././B"),
    ] {
        assert_eq!(rows(text), expected, "{text}");
    }
}

#[test]
fn errors_name_the_line_and_the_cause() {
    let doubling: String = (4..42)
        .map(|level| format!("{level} {0} {0} {0} {0}\n", level - 3))
        .collect();
    for (text, expected) in [
        ("", "empty"),
        ("#C nothing else", "only comments"),
        ("x = 1, y = 1\n\nC!", "line 3: unexpected character 'C'"),
        ("!a\n.O\n.Q", "line 3: unexpected character 'Q'"),
        ("#Life 1.06\n1 2\n3", "line 3: expected two whole numbers"),
        (
            "#Life 1.05\n#R 23/3/400\n*",
            "line 2: cannot run the rule '23/3/400'",
        ),
        ("x = 1, y = 1, rule = B3/S23:K9*,9*\no!", "'B3/S23:K9*,9*'"),
        (
            "#MCell 2.0\n#GAME Margolus\n#RULE R5,C0,M1\n#L A",
            "line 2: cannot run the rule 'R5,C0,M1'",
        ),
        (
            "#MCell 2.0\n#GAME Rules table\n#RULE 1,0,0\n#GOLLY WireWorld\n#L A",
            "'WireWorld'",
        ),
        (
            "#MCell 2.0\n#RULE 345/2/4\n#L AD",
            "line 3: state 4 is not one of this rule's",
        ),
        ("#MCell 2.0\n#RULE 345/2/4\n", "cut short"),
        ("x = 1, y = 1, rule = /2/3\nC!", "line 2: state 3"),
        ("[M2]\n*$\n4 1 2 0 0", "line 3: node 2"),
        ("[M2]\n*$\n9 1 0 0 0", "line 3: node 1"),
        ("999999999999o!", "limit"),
        (&format!("[M2]\n*$\n{doubling}"), "limit"),
        (
            "#CXRLE Pos=1,99999999999999999999\nx = 1, y = 1\no!",
            "limit",
        ),
    ] {
        let error = read(text).unwrap_err().to_string();
        assert!(error.contains(expected), "{text}: {error}");
    }
}

#[test]
fn utf_16_with_no_byte_order_mark_is_refused_with_advice() {
    let error = decode(b"o\0!\0".to_vec()).unwrap_err();
    assert!(error.cause.contains("saved as UTF-8"), "{error}");
}

#[test]
fn gzip_that_unpacks_past_the_limit_is_refused() {
    let error = decode(gzipped(&[b'b'; 1 << 20]).repeat(257)).unwrap_err();
    assert!(error.cause.contains("limit of 256 MiB"), "{error}");
}

proptest! {
    #![proptest_config(seeded(32))]

    #[test]
    fn what_is_written_reads_back(seed in any::<u64>(), density in 0.0..1.0, preset in prop::sample::select(Preset::ALL)) {
        let start = Start::Soup(preset.soup(Probability::clamped(density)));
        let mut world = World::open(&Opening { start, ..preset.opening(Seed::new(seed)) }).unwrap();
        world.step().unwrap();
        for &format in Format::ALL {
            let mut text = Vec::new();
            format.write(&world, &Notes::default(), &mut text).unwrap();
            let text = String::from_utf8(text).unwrap();
            let file = read(&text).unwrap();
            let cells = world.to_pattern();
            let placed = file.cells.moved(file.position.unwrap_or_default() + world.centre());
            match format {
                Format::Rle => {
                    prop_assert!(placed == cells && text.lines().all(|line| line.len() <= 70));
                    prop_assert_eq!((file.rule, file.generation), (Some(world.settings().rule_spec()), 1));
                }
                Format::Macrocell => {
                    prop_assert!(placed == cells);
                    prop_assert_eq!((file.rule, file.generation), (Some(world.settings().rule_spec()), 1));
                }
                Format::Life106 => prop_assert!(placed == cells.on_side(Cell::Blue)),
                Format::Plaintext => prop_assert!(placed.at_origin() == cells.on_side(Cell::Blue).at_origin()),
            }
        }
    }
}

#[test]
fn every_age_of_a_dying_cell_is_written_and_read_back() {
    let mut world =
        crate::testing::world("preset = 'conway'\nrule = '2/13/256:K90*,70'\ndensity = 0.002");
    (0..254).for_each(|_| world.step().unwrap());
    assert_eq!(world.age_planes(), 8);
    for format in [Format::Rle, Format::Macrocell] {
        let mut text = Vec::new();
        format.write(&world, &Notes::default(), &mut text).unwrap();
        let file = read(str::from_utf8(&text).unwrap()).unwrap();
        assert_eq!(file.rule, Some(world.settings().rule_spec()));
        assert_eq!(
            file.cells
                .moved(file.position.unwrap() + world.centre())
                .hash(),
            world.hash()
        );
    }
}

#[test]
fn mcell_and_rle_number_their_high_states_with_other_letters() {
    let mcell =
        read("#MCell 2.0\n#GAME Generations\n#RULE 2/13/60\n#BOARD 20x10\n#WRAP 0\n#L AO2aB$.bA")
            .unwrap();
    let rle = read("x = 4, y = 2, rule = 2/13/60:P20,10\nAO2pB$.qA!").unwrap();
    assert!(mcell.cells == rle.cells && mcell.rule == rle.rule);
    let mut ages = Vec::new();
    rle.cells.for_each_run(|run| ages.push(run.age));
    assert_eq!(ages, [0, 14, 25, 48]);
}

#[test]
fn a_state_may_be_cut_anywhere_by_a_line_break() {
    for (head, tag, runs) in [
        ("x = 5, y = 2, rule = 2/13/60\n", "", "A12pB$.qA!"),
        ("#MCell 2.0\n#RULE 2/13/60\n", "#L ", "A12aB$.bA"),
    ] {
        let whole = read(&format!("{head}{tag}{runs}")).unwrap();
        for at in 1..runs.len() {
            let (first, second) = runs.split_at(at);
            let cut = read(&format!("{head}{tag}{first}\n{tag}{second}")).unwrap();
            assert!(cut.cells == whole.cells, "{first} {second}");
        }
    }
}

#[test]
fn lifelib_counts_dying_states_from_the_last() {
    let cells = |text: &str| read(text).unwrap().cells.at_origin();
    let golly = cells("[M2]\n#R /2/5\n1 1 2 3 4");
    assert!(golly == cells("[M2]\n#CLL state-numbering lifelib\n#R /2/5\n1 1 10 6 2"));
    assert!(golly == cells("[M2]\n#CLL state-numbering golly\n#R /2/5\n1 1 2 3 4"));
    assert!(golly == cells("xq1_1_23_2_01/g5b2s"));
    let marked = "[M2]\n#CLL state-numbering lifelib\n#R LifeHistory\n1 3 2 10 15";
    assert_eq!(rows(marked), "B./.B");
}

#[test]
fn a_script_that_leaves_the_cells_alone_gets_no_warning() {
    let text = "#C PASTE this. [[ ZOOM 4 LABEL 0 0 1 \"PASTE here\" ]]\nx = 1, y = 1\no!";
    assert_eq!(read(text).unwrap().warnings, [""; 0]);
}

#[test]
fn a_header_with_no_true_size_is_placed_on_a_bounded_grid_as_golly_does() {
    for (size, expected) in [
        ("x = 0, y = 0", Some(Point::new(-10, -5))),
        ("x = 30, y = 2", Some(Point::new(-10, -5))),
        ("x = 2, y = 1", Some(Point::new(-1, 0))),
        ("x = 4, y = 2", None),
    ] {
        let file = read(&format!("{size}, rule = B3/S23:P20,11\n4o$o!")).unwrap();
        assert_eq!(file.position, expected, "{size}");
    }
    // Golly would crop it, so it is centred by its cells.
    let wide = read("x = 1, y = 1, rule = B3/S23:P20,11\n15o!").unwrap();
    assert_eq!(wide.position, None);
    // No size is too large for an endless side.
    let long = read("x = 4, y = 99, rule = B3/S23:P20,0\n4o!").unwrap();
    assert_eq!(long.position, None);
}

#[test]
fn a_root_of_any_depth_opens_if_its_cells_lie_near_each_other() {
    // Each side of the middle has a chain of nodes, which ends in a cell at that side's far or near corner.
    let file = |corners: [usize; 2]| {
        let leaf = |corner| {
            if corner == 0 {
                "*$"
            } else {
                "$$$$$$$.......*$"
            }
        };
        let mut text = format!("[M2]\n{}\n{}\n", leaf(corners[0]), leaf(corners[1]));
        for level in 4..100 {
            for (side, corner) in corners.into_iter().enumerate() {
                let mut children = [0; 4];
                children[corner] = 2 * (level - 4) + side + 1;
                let [a, b, c, d] = children;
                text += &format!("{level} {a} {b} {c} {d}\n");
            }
        }
        read(&(text + "100 193 0 0 194"))
    };
    let central = file([3, 0]).unwrap();
    assert_eq!(
        (drawn(&*central.cells).as_str(), central.warnings.len()),
        ("B./.B", 0)
    );
    assert!(
        file([0, 3])
            .unwrap_err()
            .cause
            .contains("wider than the limit")
    );
    assert!(
        read("[M2]\n4000000000 0 0 0 0")
            .unwrap()
            .cells
            .bounds()
            .is_none()
    );
}
