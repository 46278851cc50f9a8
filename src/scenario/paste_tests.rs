//! Patterns and scenarios as people paste and type them.

use super::{Recipe, Source, to_toml};
use crate::testing::drawn;

const R_PENTOMINO: &str = ".BB/BB./.B.";

fn rows(text: &str) -> String {
    match Source::parse(text) {
        Ok(Source::Pattern(file)) => drawn(&*file.cells),
        Ok(_) => panic!("{text}: read as a scenario"),
        Err(error) => panic!("{text}: {error}"),
    }
}

fn wrappings(text: &str) -> Vec<String> {
    let prefixed = |prefix: &str| -> String {
        text.lines()
            .map(|line| format!("{prefix}{line}\n"))
            .collect()
    };
    vec![
        text.to_owned(),
        format!("```\n{text}\n```"),
        format!("Look at this:\n\n```text\n{text}\n```\nIt lasts 1103 generations."),
        format!("~~~\n{text}\n~~~"),
        format!("```\n{text}"),
        format!("[code]{text}[/code]"),
        format!("[quote=\"A\"]Try [CODE]\n{text}\n[/CODE] again[/quote]"),
        format!("<pre><code class=\"x\">{text}</code></pre>"),
        format!("Code: Select all\n\n{text}\n"),
        prefixed("> "),
        prefixed("> > "),
        prefixed("    "),
        format!(
            "On Monday, Ann wrote:\n{}\nThanks, that works.\n-- \nBob",
            prefixed("> ")
        ),
        format!("> ```\n{}> ```", prefixed("> ")),
        text.replace(' ', "\u{a0}").replace('\n', "\u{200b}\n"),
    ]
}

#[test]
fn every_spelling_of_a_pattern_reads_alike_in_every_wrapping() {
    for text in [
        "#N R-pentomino\nx = 3, y = 3, rule = B3/S23\nb2o$2o$bo!",
        "x = 3, y = 3, rule = B36/S23History .2C$2AD$BE!",
        "x = 3, y = 3,\nrule = Day & Night b2o$\n2o$bo!",
        "#N R #C all on one line x = 3, y = 3, rule = LifeSuper .2M$pAOX$.W!",
        "b2o$2o$bo!",
        "`b2o$2o$bo!`",
        "!Name: R\n.OO\nOO.\n.O.",
        ".##\n##.\n.#.",
        " ##\n##\n #",
        " **\n**\n *",
        "011\n110\n010",
        "0 1 1\n1 1 0\n0 1 0",
        "0;1;1\n1;1;0\n0;1;0",
        ",1,1\n1,1,\n,1,",
        "\tx\tx\nx\tx\t\n\tx\t",
        "\"0\",\"1\",\"1\"\n\"1\",\"1\",\"0\"\n\"0\",\"1\",\"0\"",
        "0.0,1.0,1.0\n1.0,1.0,0.0\n0.0,1.0,0.0",
        "0.0 1.0 1.0\n1.0 1.0 0.0\n0.0 1.0 0.0",
        "FALSE,TRUE,TRUE\nTRUE,TRUE,FALSE\nFALSE,TRUE,FALSE",
        "[[0, 1, 1],\n [1, 1, 0],\n [0, 1, 0]]",
        "[[0 1 1]\n [1 1 0]\n [0 1 0]]",
        "| |X|X|\n|X|X| |\n| |X| |",
        "_@@\n@@_\n_@_",
        "□■■\n■■□\n□■□",
        "⬜⬛⬛\n⬛⬛⬜\n⬜⬛⬜",
        ".00\n00.\n.0.",
        "boo\noob\nbob",
        "b2o\n2o\nbo",
        ".BB\nBB.\n.B.",
        "x,y\n1,0\n2,0\n0,1\n1,1\n1,2",
        "row;col\n0;1\n0;2\n1;0\n1;1\n2;1",
        "(1, 0)\n(2, 0)\n(0, 1)\n(1, 1)\n(1, 2)",
        "#Life 1.05\n#P 0 0\n.**\n**\n.*",
        "#Life 1.06\n1 0\n2 0\n0 1\n1 1\n1 2",
        "[M2]\n#R B3/S23\n.**$**$.*$\n4 0 0 0 1",
    ] {
        for wrapped in wrappings(text) {
            assert_eq!(rows(&wrapped), R_PENTOMINO, "{wrapped}");
        }
    }
}

#[test]
fn a_pattern_is_found_among_words() {
    for text in [
        "Try this one: x = 3, y = 3 b2o$2o$bo! It lasts long.",
        "I moved it to x = 5, y = 7 and it works:\nx = 3, y = 3\nb2o$2o$bo!",
        "I moved it to x = 5, y = 7 and it works:\nb2o$2o$bo!",
        "I moved it to x = 5, y = 7\nx = 3, y = 3\nb2o$2o$bo!",
        "I moved it to x = 5, y = 7.\n.OO\nOO.\n.O.",
        "x = 5, y = 7 is where it works!\nx = 3, y = 3\nb2o$2o$bo!",
        "It was at x = 5, y = 7 before: x = 3, y = 3 b2o$2o$bo!",
        "x = 3, y = 3, rule = Life b2o\n$2o$bo!",
        "x = 22, y = 3, rule = LifeHistory B2ABDBDBDBDBDBDBDBDBDB\n$2A$BA!",
        "Try this one: b2o$2o$bo! It lasts long.",
        "The rule is `B3/S23`, and the cells are `b2o$2o$bo!`",
        "```\nB3/S23\n```\n```\nb2o$2o$bo!\n```",
        "sep=;\nfirst;second;third\n0;1;1\n1;1;0\n0;1;0",
        "The R-pentomino\n.OO\nOO.\n.O.\nFound in 1970",
        "#######\n# one\n#######\n.OO\nOO.\n.O.",
        "# a note\n.##\n##.\n.#.",
        "0,1,1\n\n1,1E+00,0\n0,1,0",
        "Run 7\n2020\nx,y\n1.0,0\n2,0\n0,1\n1,1\n1,2",
    ] {
        assert_eq!(rows(text), R_PENTOMINO, "{text}");
    }
    assert_eq!(rows("1,1\n1,1"), "BB/BB");
    assert_eq!(rows("Try this one: x = 3, y = 1 3o! It blinks."), "BBB");
}

#[test]
fn what_is_not_understood_is_refused_and_never_opens_as_another_board() {
    for (text, expected) in [
        ("Hello there, world", "no pattern"),
        ("! only a note", "only comments"),
        ("---", "unexpected character '-'"),
        ("12345", "unexpected character"),
        ("012\n120\n010", "unexpected character"),
        ("oXX\nXXo\noXo", "'o' or 'X' is dead"),
        ("+---+\n| **|\n+---+", "is not a cell"),
        (
            ".OO\nthe middle row\n.O.",
            "line 2: 'the middle row' stands between rows",
        ),
        (".OO the first row\nOO.\n.O.", "line 1"),
        ("Pattern: .OO\nOO.\n.O.", "line 1"),
        ("O  O\n.OO.", "spaces"),
        ("1 .OO\n2 OO.\n3 .O.", "line 1"),
        ("inf,1,1\n1,1,0", "'inf' is not a cell"),
        ("x,y\n#DIV/0!,0\n1,1", "line 2"),
        ("x,y", "no cells under"),
        ("x = 3, y = 3", "no cells follow"),
        ("x = 3, y = 32o$2o$bo!", "runs into the cells"),
        ("x = 3, y = 3\nb2o2obo!", "no '$'"),
        ("x = 3, y = 3\n.OO\nOO.\n.O.", "no '$'"),
        ("x = 1, y = 1, rule = LifeSuper\nF!", "wall"),
        ("[M2]\n#R LifeHistory\n1 1 6 0 0", "wall"),
        (
            "x = 1, y = 1, rule = LifeInvestigator\nA!",
            "'LifeInvestigator'",
        ),
        ("x = 1, y = 1, rule = Life 3\no!", "'Life 3'"),
        ("x = 1, y = 1, rule = Seeds A\no!", "'Seeds A'"),
        ("x = 1, y = 1, rule = Maze 2 o!", "'Maze 2'"),
        ("x = 1, y = 1, rule = Life++\no!", "'Life++'"),
        ("xq1_3_03", "need a Generations rule"),
        (
            "#CLL state-numbering lifelib\nx = 1, y = 1, rule = /2/4\nB!",
            "lifelib",
        ),
        (
            "[M2]\n#CLL state-numbering lifelib\n#R /2/3\n1 1 6 0 0",
            "lifelib's state 6",
        ),
        ("#R 0 0\n1 1\n#R 9 9\n1 2", "several places"),
        ("format = \"1\"", "expected 1, without the quotes"),
        ("seed = \"1\"", "a whole number, without the quotes"),
        ("#r WireWorld\nx = 1, y = 1\no!", "'WireWorld'"),
        ("https://example.org/object/xp2_7/b2-zs12", "'b2-zs12'"),
        (
            "Here:\n```\nx = 1, y = 1\n?!\n```",
            "line 4: unexpected character '?'",
        ),
        ("Here:\n```\nseed = 1\nsize = 3\n```", "line 4: 'size = 3'"),
    ] {
        let Err(error) = Source::parse(text) else {
            panic!("{text}: opened");
        };
        assert!(error.to_string().contains(expected), "{text}: {error}");
    }
}

#[test]
fn a_choice_among_several_things_is_told() {
    for (text, expected) in [
        ("```\n3o!\n```\n```\n4o!\n```", "2 blocks of code"),
        (
            "x = 3, y = 1\n3o!\nx = 4, y = 1\n4o!",
            "more than one pattern",
        ),
        ("Some words\nOOO", "'Some words'"),
        (
            "#C [[ GRID\n#C PASTE 2o! 9 9 ]]\nx = 1, y = 1\no!",
            "adds cells with PASTE",
        ),
        ("x = 1, y = 1\no!\n[[ RANDOMIZE ]]", "makes a soup"),
    ] {
        let source = Source::parse(text).unwrap();
        assert!(source.warnings().concat().contains(expected), "{text}");
    }
}

fn saved(text: &str) -> String {
    let source = Source::parse(text).unwrap_or_else(|error| panic!("{text}: {error}"));
    to_toml(&Recipe::default().compose(&source).unwrap()).unwrap()
}

#[test]
fn a_scenario_reads_alike_in_every_wrapping() {
    let text = "# A walk\nseed = 5\ntitle = \"A walk\"\n\n[[at]]\ngeneration = 3\nstamp = { position = [1, 1], cells = \"x = 3, y = 1\\n3o!\" }";
    let mut wrapped = wrappings(text);
    wrapped.push(text.replace("\"A walk\"", "“A walk”"));
    for wrapped in wrapped {
        assert_eq!(saved(&wrapped), saved(text), "{wrapped}");
    }
}

#[test]
fn a_scenario_that_reads_as_it_stands_keeps_every_character() {
    let words = "“Wait…”\u{a0}a\u{200d}b\n> ```\n> 3o!\n> ```\n[[at]]\n";
    let source = Source::parse(&format!("description = '''{words}'''")).unwrap();
    let scenario = Recipe::default().compose(&source).unwrap();
    assert_eq!(scenario.description.as_deref(), Some(words));
}
