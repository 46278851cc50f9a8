//! Ground, words and pictures on the command line.

use super::*;

#[test]
fn every_listed_ground_can_be_laid() {
    let listed: Value = serde_json::from_str(&output(tests(), "grounds --json")).unwrap();
    let plain = output(tests(), "grounds");
    assert!(listed.as_array().unwrap().len() >= 12);
    for ground in listed.as_array().unwrap() {
        let name = ground["name"].as_str().unwrap();
        assert!(
            plain.contains(ground["description"].as_str().unwrap()),
            "{name}"
        );
        assert_eq!(
            summary(tests(), &format!("--text A --lay {name} -g 2"))["generation"],
            2
        );
    }
}

#[test]
fn words_lie_in_the_middle_as_large_as_fits_and_a_city_fills_them() {
    let world = "--size 200x120 --text RISE --seed 1";
    let as_cells = summary(tests(), &format!("{world} -g 0"));
    let [x, y, width, height] =
        serde_json::from_value::<[i64; 4]>(as_cells["bounds"].clone()).unwrap();
    assert!(width >= 185 && (2 * x + width - 200).abs() <= 2 && (2 * y + height - 120).abs() <= 2);
    assert_eq!(
        summary(tests(), &format!("{world} --lay city -g 0"))["population"],
        0
    );
    let taken = summary(
        tests(),
        &format!(
            "{world} --lay city --rule B/S --revolution 100,60,200,once --polarization 0 -g 100"
        ),
    );
    assert_eq!(taken["population"], as_cells["population"]);
}

#[test]
fn a_word_fits_in_a_link_of_a_thousand_characters_and_replays_from_it() {
    for size in ["70x70", "160x90", "640x360", "800x600"] {
        for lay in ["", "--lay city"] {
            let world = format!("--size {size} --text Uprising {lay} --seed 123456789");
            let link = output(
                tests(),
                &format!("link {world} --base https://example.org/uprising/"),
            );
            assert!(link.trim().len() <= 1000, "{world}: {}", link.len());
            assert_eq!(
                summary(tests(), &format!("{link} -g 30")),
                summary(tests(), &format!("{world} -g 30"))
            );
        }
    }
}

#[test]
fn a_phones_photo_is_turned_upright_and_a_save_does_not_need_it() {
    let folder = tempfile::tempdir().unwrap();
    let photo = folder.path().join("photo.jpg");
    fs::copy(tests().join("inputs/upright-phone.jpg"), &photo).unwrap();
    output(
        folder.path(),
        "run --size 5x4 --picture photo.jpg -g 0 --out save.toml",
    );
    fs::remove_file(photo).unwrap();
    assert_eq!(
        output(folder.path(), "run save.toml -g 0 --print"),
        ".....\n.BBB.\n.B...\n.....\n"
    );
}

#[test]
fn a_picture_with_two_sides_on_ice_stays_as_it_is() {
    let run = "run --size 5x4 --picture inputs/upright-phone.jpg --two-sides --lay ice --rule B/S --revolution 1,1,0 -g 9 --print";
    assert_eq!(output(tests(), run), ".....\n.BBB.\n.B...\n.....\n");
}

#[test]
fn what_cannot_be_laid_is_refused_by_its_cause() {
    for (flags, status, cause) in [
        ("--lay city", 2, "--text"),
        ("--text A --lay citty", 1, "the nearest is 'city'"),
        (
            "--text A --lay city --preset conway",
            1,
            "ground needs a finite world",
        ),
        ("--text \u{10fffd}", 2, "no typeface here has"),
        ("--picture saves/format-1.toml", 1, "PNG or JPEG"),
        ("--text A --at 3,3", 1, "go in the middle"),
        ("--picture none.png", 1, "none.png"),
        ("inputs/upright-phone.jpg", 1, "give it to --picture"),
    ] {
        let (code, _, messages) = attempt(tests(), &format!("run -g 1 {flags}"));
        assert!(
            code == Some(status) && messages.contains(cause),
            "{flags}: {code:?} {messages}"
        );
    }
}

#[test]
fn a_pattern_file_warns_that_it_drops_the_ground_and_still_opens() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["a.rle", "a.mc", "a.cells", "a.lif"] {
        let (code, _, messages) = attempt(
            folder.path(),
            &format!("run --world wildfire -g 100 --out {name}"),
        );
        assert!(
            code == Some(0) && messages.contains("the ground"),
            "{name}: {messages}"
        );
        let living = summary(folder.path(), &format!("{name} -g 0"))["population"]
            .as_u64()
            .unwrap();
        assert!(
            (26..200).contains(&living),
            "{name} holds the springs and the fronts, and no embers: {living}"
        );
    }
}

#[test]
fn outcomes_on_ground_are_proven_or_not_claimed() {
    let folder = tempfile::tempdir().unwrap();
    let outcome = |scenario: &str| {
        fs::write(
            folder.path().join("a.toml"),
            format!("seed = 1\nsize = '30x9'\n{scenario}"),
        )
        .unwrap();
        let run = summary(folder.path(), "a.toml --until-stable -g 400");
        (
            run["outcome"].as_str().unwrap().to_owned(),
            run["period"].as_u64(),
        )
    };
    let fed = |ground: &str| {
        format!(
            "revolutions = []\nlay = [{{ ground = 'wall', area = [0, 0, 30, 9] }}, {{ ground = '{ground}', area = [0, 4, 30, 1] }}, {{ ground = 'red-spring', area = [0, 4, 1, 1] }}]"
        )
    };
    assert_eq!(outcome(&fed("fuse")), ("periodic".to_owned(), Some(5)));
    assert_eq!(outcome(&fed("powder")), ("periodic".to_owned(), Some(42)));
    // Fair births draw nothing while there is only one side.
    let maze = "preset = 'conway'\nedges = 'dead'\ncells = '3o$obo$4o!'\nlay = [{ ground = 'maze', area = [0, 0, 30, 9] }]";
    assert!(outcome(maze).1.is_some(), "{:?}", outcome(maze));
    let one_fuse = format!("polarization = 0\n{}", fed("fuse"));
    assert_eq!(outcome(&one_fuse).1, Some(5));
    output(
        folder.path(),
        "record a.toml --loop --resolution 64x36 --out a.gif",
    );
    let unborn = "revolutions = []\nlay = [{ ground = 'a', area = [3, 3, 1, 1] }]\ngrounds.a = { rule = 'B0/S' }";
    assert_eq!(outcome(unborn), ("periodic".to_owned(), Some(2)));
    // The world's own settings leave nothing to chance, but on this ground chance can yet kill the beehive.
    let beehive = "preset = 'immigration'\ncells = 'b2o$o2bo$b2o!'\nlay = [{ ground = 'a', area = [0, 0, 30, 9] }]";
    let fragile = "grounds.a = { persuasion = '23', unpersuaded = 'dies', polarization = 0.00002 }";
    assert_eq!(outcome(&format!("{beehive}\n{fragile}")).0, "running");
    assert_eq!(
        outcome(&format!("{beehive}\ngrounds.a = {{ polarization = 0.3 }}")).0,
        "still"
    );
    let walker = "rule = 'B/S'\npolarization = 0\nrevolutions = [{ x = 0, y = 0, strength = 1 }]\npatrols = [{ path = [[3, 3], [20, 3]] }]";
    assert_eq!(outcome(walker), ("periodic".to_owned(), Some(34)));
}

#[test]
fn the_first_save_and_link_with_ground_replay_to_their_boards() {
    let folder = tempfile::tempdir().unwrap();
    let save = fs::read_to_string(tests().join("saves/ground-1.toml")).unwrap();
    fs::write(
        folder.path().join("script.toml"),
        save.split("[now]").next().unwrap(),
    )
    .unwrap();
    for run in [
        summary(tests(), "saves/ground-1.toml -g 40"),
        summary(tests(), "saves/ground-1-link.txt -g 40"),
        summary(folder.path(), "script.toml -g 60"),
    ] {
        assert_eq!(run["hash"], "f57dee96daeab37b");
    }
}
