//! Templates, and what they are made of: holds, cuts, crossfades, playing backwards, and sound of a set loudness.

use std::{collections::HashSet, io::Cursor};

use super::{
    sound_tests::heard,
    studio_tests::{VIEWPORT, film, film_of, generations},
    tests::{mean_error, painted},
    *,
};
use crate::{
    history::{Length, Recording, Timing, Track},
    jobs::{Control, block_on},
    paint::{Viewport, filled_in, percentages},
    sim::{Cell, Cells, Census, Point, Rect, Seed, World},
    sound::{Mix, Music, RATE, loudness_of},
    testing::recording,
};

fn made(template: Template, text: &str, seconds: f64, brief: Brief) -> Made {
    let mut run = recording(text);
    template.clear(&mut run.direction);
    run.direction.clip.duration = Some(Length::clamped(seconds));
    block_on(template.make(run, &brief, &Control::unstoppable())).unwrap()
}

fn seeded() -> Brief {
    Brief {
        seed: Some(Seed::new(1)),
        hidden: Some(Hidden::Words("HI".to_owned())),
        ..Brief::new(VIEWPORT)
    }
}

fn searching() -> Brief {
    Brief {
        first_guess: Seed::new(1),
        ..Brief::new(VIEWPORT)
    }
}

fn given() -> Brief {
    Brief {
        stage: Stage::Given,
        ..seeded()
    }
}

fn board(run: &Recording, generation: u64) -> World {
    let mut replay = run.replay(0).unwrap();
    replay.seek(generation, || true).unwrap();
    assert_eq!(replay.failure(), None);
    replay.world().clone()
}

/// As it is shown.
fn title_at(run: &Recording, generation: Option<u64>) -> String {
    let generation = generation.unwrap();
    let words = run.direction.titles.block_at(generation).unwrap().part;
    filled_in(words, &run.direction.sides, &board(run, generation)).text
}

#[test]
fn a_battle_that_is_found_turns_late_ends_clearly_and_says_what_the_boards_show() {
    let Made {
        recording: run,
        warning,
    } = made(Template::Battle, "sides = 'Cats,Dogs'", 8.0, searching());
    assert_eq!(warning, None);
    let Stretch { from, to, .. } = Stretch::of_plan(&run.direction.clip);
    let [blue, red] = percentages(board(&run, to).census());
    let name = if blue > red { "Cats" } else { "Dogs" };
    assert!(blue.abs_diff(red) >= 10);
    assert_eq!(title_at(&run, Some(from)), "Cats or Dogs:\nwho wins?");
    assert_eq!(
        title_at(&run, Some(to)),
        format!("Winner: {name}\n{}% to {}%", blue.max(red), blue.min(red))
    );

    let call = &run.direction.captions.blocks()[0];
    let turn = call.generations.start;
    assert_eq!(
        run.direction.sides.named_in(&call.part.text),
        format!("Comeback by {name}!")
    );
    assert!(2 * turn >= from + to);
    let is_ahead = |generation| {
        let Census {
            blue: blues,
            red: reds,
        } = board(&run, generation).census();
        blues.cmp(&reds) == blue.cmp(&red)
    };
    assert!(!is_ahead(turn - 1) && (turn..=to).all(is_ahead));

    let seed = Some(run.script.opening().seed);
    let again = made(
        Template::Battle,
        "sides = 'Cats,Dogs'",
        8.0,
        Brief {
            seed,
            ..Brief::new(VIEWPORT)
        },
    )
    .recording;
    assert_eq!(
        (board(&again, to).hash(), &again.direction),
        (board(&run, to).hash(), &run.direction)
    );
}

#[test]
fn a_world_that_allows_no_fight_is_said_to() {
    let brief = Brief {
        stage: Stage::Given,
        ..searching()
    };
    let warning = made(
        Template::Battle,
        "density = 0.4\nsize = '40x40'",
        4.0,
        brief,
    )
    .warning;
    assert!(warning.unwrap().contains("no close fight"));
}

#[test]
fn a_reveal_begins_in_chaos_and_ends_on_its_words_whose_sides_still_move_with_fireworks_clear_of_them()
 {
    let run = made(Template::Reveal, "", 10.0, seeded()).recording;
    let plan = &run.direction.clip;
    let [first, solid, last] =
        [plan.from, plan.finale.map(|at| at + 1), plan.to].map(|at| board(&run, at.unwrap()));
    let figure = crate::scenario::Figure {
        stencil: crate::paint::lettering("HI").unwrap().into(),
        tracing: Default::default(),
        share: 0.86,
        ground: None,
    };
    let words = figure.cells_in(last.settings()).unwrap();
    assert_eq!(first.bounds(), first.settings().area());
    let area = last.settings().soup_area();
    let is_near_words = |cell: &Point| {
        let mut around = Rect::spanning(*cell, *cell).grown(2).points();
        around.any(|other| words.cell(other) != Cell::Dead)
    };
    let (near, far): (Vec<Point>, Vec<Point>) = area.points().partition(is_near_words);
    let states = |world: &World, cells: &[Point]| -> Vec<Cell> {
        cells.iter().map(|&cell| world.living_cell(cell)).collect()
    };
    for world in [&solid, &last] {
        for &cell in &near {
            assert_eq!(
                world.living_cell(cell) == Cell::Dead,
                words.cell(cell) == Cell::Dead
            );
        }
    }
    assert_ne!(states(&solid, &near), states(&last, &near));
    // A spark lives only until the step that follows it, so what is seen of it is dying.
    let fireworks: Vec<Cell> = far.iter().map(|&cell| last.cell(cell)).collect();
    assert!(fireworks.contains(&Cell::Blue) && fireworks.contains(&Cell::Red));
}

#[test]
fn a_comparison_answers_with_what_its_last_boards_show() {
    let answer = |world: &str, compare: &str| {
        let run = made(
            Template::Comparison,
            &format!("{world}\n[clip]\ncompare = '{compare}'"),
            4.0,
            seeded(),
        )
        .recording;
        title_at(&run, run.direction.clip.to)
    };
    assert_eq!(
        answer("pattern = 'block'", "rule=B3/S23,B/S"),
        "With rule B/S,\nlife dies out"
    );
    assert_eq!(
        answer("pattern = 'block'", "seed=1,2"),
        "About as many live\nin every case"
    );
    let own = made(Template::Comparison, "", 10.0, seeded()).recording;
    assert_eq!(
        title_at(&own, own.direction.clip.to),
        "Win the ties,\nwin everything"
    );
    let plan = &own.direction.clip;
    assert!(plan.finale < plan.to && plan.rest.get() == 0.0);
    let full = "density = 1\nrevolutions = []\nrule = 'B/S012345678'\nunpersuaded = 'stays'";
    assert_eq!(
        answer(full, "size=10x10,10x30"),
        "With size 10x30,\n3.0 times as many live"
    );
}

#[test]
fn a_world_that_never_repeats_loops_with_a_seam_no_larger_than_its_other_steps() {
    let run = made(Template::Loop, "", 4.0, given()).recording;
    let mut plain = run.clone();
    plain.direction.clip.crossfade = Default::default();
    let seam_and_largest_step = |run| {
        let frames = painted(film_of(run).unwrap());
        assert_eq!(frames.len(), 120);
        let steps = frames.windows(2).map(|pair| mean_error(&pair[0], &pair[1]));
        (
            mean_error(&frames[119], &frames[0]),
            steps.fold(0.0, f64::max),
        )
    };
    let (seam, step) = seam_and_largest_step(run);
    assert!(seam <= 1.05 * step, "{seam} against {step}");
    let (seam, step) = seam_and_largest_step(plain);
    assert!(seam > 1.3 * step, "{seam} against {step}");

    let pulsar = made(Template::Loop, "pattern = 'pulsar'", 4.0, given()).recording;
    let Stretch { from, to, .. } = Stretch::of_plan(&pulsar.direction.clip);
    assert_eq!(to - from, 39);
}

#[test]
fn a_loop_of_the_templates_own_world_shows_both_sides_and_ends_on_its_first_board() {
    for (width, height) in [(1920, 1080), (1080, 1920), (1080, 1080), (1080, 1350)] {
        let brief = Brief {
            viewport: Viewport { width, height },
            ..searching()
        };
        let run = made(Template::Loop, "", 10.0, brief).recording;
        let Stretch { from, to, .. } = Stretch::of_plan(&run.direction.clip);
        let [first, last] = [from, to].map(|generation| board(&run, generation));
        let [blue, red] = percentages(first.census());
        assert!(blue.min(red) >= 30, "{blue} and {red}");
        assert_eq!(first.hash(), last.hash(), "{width}x{height}");
    }
}

#[test]
fn highlights_show_the_opening_each_strike_and_the_end_and_cut_the_rest() {
    let strikes = [400, 1900].map(|at| {
        format!("[[at]]\ngeneration = {at}\nstrike = {{ x = 50, y = 20, strength = 9 }}\n")
    });
    let run = made(
        Template::Highlights,
        &format!("end = 3000\n{}", strikes.concat()),
        15.0,
        seeded(),
    )
    .recording;
    assert_eq!(
        run.direction
            .speeds
            .values()
            .filter(|&&timing| timing == Timing::Cut)
            .count(),
        3
    );
    let pacing = film_of(run).unwrap().pacing().clone();
    let shown: Vec<u64> = (0..450)
        .map(|frame| pacing.board_at(pacing.position_in(frame)))
        .collect();
    assert!(
        pacing.frames == 450
            && pacing.from < 10
            && [pacing.from, 400, 1900, 3000]
                .iter()
                .all(|generation| shown.contains(generation))
    );
    assert!(
        shown
            .iter()
            .all(|&generation| !pacing.leaves_out(generation))
    );
    let clock = |frame| pacing.seconds_left_in(frame).unwrap();
    let jumps = (0..449).filter(|&frame| clock(frame) > clock(frame + 1) + 1);
    let cuts: Vec<i64> = (0..449).filter(|&frame| pacing.cuts_after(frame)).collect();
    assert_eq!((jumps.collect::<Vec<_>>(), cuts.len()), (cuts.clone(), 3));
}

#[test]
fn highlights_of_a_fight_call_its_turn_never_repeat_a_call_and_end_on_the_whole_board() {
    let mut fight = made(Template::Battle, "", 40.0, searching()).recording;
    let turn = fight.direction.captions.blocks()[0].part.text.clone();
    Template::Highlights.clear(&mut fight.direction);
    let upright = Brief::new(Viewport {
        width: VIEWPORT.height,
        height: VIEWPORT.width,
    });
    let control = Control::unstoppable();
    let run = block_on(Template::Highlights.make(fight, &upright, &control));
    let direction = run.unwrap().recording.direction;
    let calls = direction.captions.blocks();
    let texts: HashSet<&String> = calls.iter().map(|call| &call.part.text).collect();
    assert!(
        texts.contains(&turn) && texts.len() == calls.len(),
        "{calls:?}"
    );
    let before_turn = calls.iter().take_while(|call| call.part.text != turn);
    assert!(before_turn.count() + 3 >= calls.len(), "{calls:?}");
    assert!(calls[0].generations.start >= direction.titles.blocks()[0].generations.end);

    let to = direction.clip.to.unwrap();
    assert_eq!(
        (direction.clip.may_turn, direction.cue(to).shot.area),
        (true, None)
    );
    assert!(direction.titles.block_at(to).is_some() && direction.titles.block_at(to + 1).is_none());
}

#[test]
fn highlights_show_the_end_of_a_decided_fight_more_briefly_than_its_turn() {
    let strike = |generation: u64, x: u32, strength: u32, blue_share: u8| {
        format!(
            "[[at]]\ngeneration = {generation}\nstrike = {{ x = {x}, y = 20, strength = {strength}, blue_share = {blue_share} }}\n"
        )
    };
    // Nothing moves but by a strike.
    let still = "size = '80x40'\nrule = 'B/S012345678'\npersuasion = 'none'\nunpersuaded = 'stays'\npolarization = 0\nrevolutions = []\ndensity = 0\nend = 400\n";
    let strikes = [
        strike(0, 8, 6, 0),
        strike(0, 22, 5, 1),
        strike(200, 40, 10, 1),
        strike(291, 70, 6, 1),
    ];
    let text = format!("{still}{}", strikes.concat());
    let direction = made(Template::Highlights, &text, 20.0, seeded())
        .recording
        .direction;
    let cuts = direction.speeds.blocks();
    let turn = cuts[1].generations.start - cuts[0].generations.end;
    let last = direction.clip.to.unwrap() - cuts[cuts.len() - 1].generations.end;
    assert!(3 * last < 2 * turn, "{cuts:?}");
}

#[test]
fn a_turned_board_is_the_wide_picture_on_its_side_and_its_words_stay_upright() {
    let first_frame = |plan: &str| {
        let text = format!(
            "size = '70x40'\nend = 9\n[[at]]\ngeneration = 0\ntitle = 'Upright'\n[clip]\n{plan}"
        );
        block_on(film(&text).preview_frame(0, &Control::unstoppable())).unwrap()
    };
    let wide = first_frame("resolution = '330x190'\nshow = ['rings']").frame;
    let turned = first_frame("resolution = '190x330'\nshow = ['rings']\nturn = true").frame;
    for pixel in wide.viewport().rect().points() {
        let [x, y] = [pixel.x, pixel.y].map(|offset| offset as usize);
        assert_eq!(
            wide.pixels()[y * 330 + x],
            turned.pixels()[x * 190 + 189 - y]
        );
    }
    let [plain, turned] = ["", "turn = true"]
        .map(|turn| first_frame(&format!("resolution = '190x330'\n{turn}")).words);
    assert!(plain.len() == 1 && plain == turned);
}

#[test]
fn a_winner_gets_confetti_unless_motion_is_reduced() {
    let is_moving_at_the_end = |look: &str| {
        let text = format!(
            "pattern = 'block'\nend = 10\n[clip]\nfinale = 10\nrest = 2\nshow = ['score']\nlook = {{ {look} }}"
        );
        let frames = painted(film(&text));
        frames[frames.len() - 2] != frames[frames.len() - 1]
    };
    assert!(is_moving_at_the_end("") && !is_moving_at_the_end("reduced_motion = true"));
}

#[test]
fn highlights_name_no_winner_where_there_was_no_contest_and_end_on_a_games_own_result() {
    let ending = |text: &str, brief| {
        let run = made(Template::Highlights, text, 8.0, brief).recording;
        title_at(&run, run.direction.clip.to)
    };
    assert_eq!(ending("pattern = 'glider'", given()), "Cells alive:\n5");
    let tides = include_str!("../../tests/saves/tides-1.toml");
    assert_eq!(
        ending(
            tides,
            Brief {
                played: super::Played::Tides,
                ..given()
            }
        ),
        "Overrun!\n7,854 points, 5 nights, 1:43"
    );
}

#[test]
fn a_hold_keeps_its_seconds_a_cut_takes_none_and_a_reversed_clip_shows_the_same_boards_backwards() {
    let blocks = "[[at]]\ngeneration = 5\nhold = 2\n[[at]]\ngeneration = 10\ncut = true\n[[at]]\ngeneration = 990\ncut = false";
    for (plan, frames) in [("", 120), ("duration = 3", 90)] {
        let text = format!("end = 1000\n{blocks}\n[clip]\n{plan}");
        let forwards = generations(&text);
        let held = forwards
            .iter()
            .filter(|&&generation| generation == 5)
            .count();
        assert!(
            forwards.len() == frames && (61..=63).contains(&held),
            "{forwards:?}"
        );
        assert!(
            forwards
                .iter()
                .all(|generation| !(10..990).contains(generation))
        );
        let mut backwards = generations(&format!("{text}\nreverse = true"));
        backwards.reverse();
        assert_eq!(backwards, forwards);
    }
}

#[test]
fn words_keep_clear_of_each_other_and_of_the_score_in_any_shape_of_frame() {
    let words =
        "title = 'A title that is long enough to take several lines'\ncaption = 'And a caption'";
    for resolution in ["640x360", "360x640", "360x360"] {
        for lettering in ["size = 1", "size = 2", "place = [0.5, 0.15]"] {
            let text = format!(
                "end = 9\n[[at]]\ngeneration = 0\n{words}\nlettering = {{ {lettering} }}\n[clip]\nresolution = '{resolution}'"
            );
            let shown = block_on(film(&text).preview_frame(0, &Control::unstoppable())).unwrap();
            let [(_, title), (_, caption)] = shown.words[..] else {
                panic!("expected both");
            };
            let score = crate::paint::Scoreboard::area(shown.lens.viewport);
            for [one, other] in [[title, caption], [title, score], [caption, score]] {
                assert_eq!(one.intersection(other), None, "{resolution}, {lettering}");
            }
        }
    }
}

#[test]
fn every_template_is_as_loud_as_feeds_play() {
    for &template in Template::ALL {
        let run = made(template, "", 8.0, seeded()).recording;
        let sound = heard(film_of(run).unwrap().with_sound(Mix::default(), Vec::new()));
        let loudness = loudness_of(&sound).unwrap();
        assert!(
            (-15.5..=-13.5).contains(&loudness),
            "{template}: {loudness}"
        );
    }
}

#[test]
fn a_battles_music_builds_to_its_finale() {
    let run = made(Template::Battle, "", 20.0, seeded()).recording;
    let only_music = Mix {
        effects: 0.into(),
        ..Mix::default()
    };
    let sound = heard(film_of(run).unwrap().with_sound(only_music, Vec::new()));
    let during =
        |from: usize| loudness_of(&sound[from * RATE as usize..][..4 * RATE as usize]).unwrap();
    assert!(
        during(13) > during(0) + 1.0,
        "{} after {}",
        during(13),
        during(0)
    );
}

#[test]
fn own_music_keeps_its_pitch_fades_at_both_ends_and_begins_again_if_it_is_short() {
    let format = hound::WavSpec {
        channels: 1,
        sample_rate: 22_050,
        bits_per_sample: 24,
        sample_format: hound::SampleFormat::Int,
    };
    let mut file = Cursor::new(Vec::new());
    let mut wav = hound::WavWriter::new(&mut file, format).unwrap();
    for index in 0..22_050 {
        let wave = (f64::from(index) * std::f64::consts::TAU * 441.0 / 22_050.0).sin();
        wav.write_sample((wave * 1e5) as i32).unwrap();
    }
    wav.finalize().unwrap();
    assert!(Music::is_in(file.get_ref()));
    let music = Music::read(file.into_inner()).unwrap();
    let sound = heard(
        film("end = 50")
            .with_sound(Mix::default(), Vec::new())
            .with_music(Some(music)),
    );
    let part = |from: f64, seconds: f64| {
        &sound[(from * f64::from(RATE)) as usize..][..(seconds * f64::from(RATE)) as usize]
    };
    let peak = |from| {
        part(from, 0.02)
            .iter()
            .map(|[left, _]| left.abs())
            .fold(0.0, f32::max)
    };
    let rises = part(2.2, 0.5)
        .windows(2)
        .filter(|pair| pair[0][1] <= 0.0 && pair[1][1] > 0.0)
        .count();
    assert!((220..=221).contains(&rises), "{rises}");
    assert!(peak(0.03) < 0.2 * peak(2.5) && peak(4.7) < 0.3 * peak(2.5));
    assert!((loudness_of(&sound).unwrap() + 14.5).abs() < 0.5);
    assert!(Music::read(b"RIFF....WAVEfmt ".to_vec()).is_err());
}

#[test]
fn worlds_with_other_rules_play_other_instruments_unless_a_set_is_chosen() {
    // A full board stays full under both, so only the rules differ.
    let sound = |rule: &str, set: &str| {
        let text = format!(
            "rule = '{rule}'\ndensity = 1\nrevolutions = []\nunpersuaded = 'stays'\nedges = 'wrap'\nend = 20"
        );
        heard(film(&text).with_sound(
            Mix {
                set: set.parse().unwrap(),
                ..Mix::default()
            },
            Vec::new(),
        ))
    };
    assert!(sound("B/S8", "wood") == sound("B3/S8", "wood"));
    assert!(sound("B/S8", "world") != sound("B3/S8", "world"));
}
