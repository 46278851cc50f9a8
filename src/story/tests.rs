use std::sync::Arc;

use super::*;
use crate::{
    lab::Ending,
    sim::{Cells, Seed},
};

const PINNED: &str = include_str!("../../tests/saves/story-1.toml");

fn reading_at(title: &str) -> Reading {
    let story = Story::built_in();
    let index = story.pages.iter().position(|page| page.title == title);
    Reading::open(story, index.unwrap(), Seed::new(1)).unwrap()
}

fn wait(reading: &mut Reading, seconds: u32) {
    for _ in 0..10 * seconds {
        reading.pass(0.1, || true).unwrap();
    }
}

fn found(reading: &Reading) -> Option<&str> {
    reading.found.as_ref().map(|found| found.text.as_str())
}

fn bench(reading: &Reading) -> &Bench {
    match &reading.exhibit {
        Exhibit::One(bench) => bench,
        _ => panic!("the page has no single world"),
    }
}

#[test]
fn every_claim_of_the_articles_story_holds_over_many_seeds() {
    let rehearsal = Rehearsal::of(&Story::built_in(), 20).unwrap();
    assert_eq!(rehearsal.faults(), Vec::<String>::new());
    assert!(rehearsal.pages.iter().all(|page| page.words <= 42));
    assert_eq!(
        rehearsal
            .pages
            .iter()
            .filter(|page| page.has_findings)
            .count(),
        13
    );
}

#[test]
fn what_its_pages_say_before_the_reader_acts_holds_too() {
    for seed in 0..20 {
        let waited = |title: &str, seconds: u32| {
            let at = reading_at(title);
            let mut reading = Reading::open(at.story.clone(), at.index(), Seed::new(seed)).unwrap();
            wait(&mut reading, seconds);
            assert_eq!(found(&reading), None, "{title}, seed {seed}");
            (
                bench(&reading).outcome().ending(),
                bench(&reading).world().census().population(),
            )
        };
        assert_eq!(waited("A quiet colony", 2), (Ending::Still, 54));
        assert_eq!(waited("Polarization", 2), (Ending::Still, 54));
        assert!(waited("When does it settle?", 10).1 > 100);
        assert!(waited("What does a wall change?", 10).1 > 100);
        assert_eq!(waited("And an echo chamber?", 40), (Ending::Extinct, 0));
    }
}

#[test]
fn the_figures_of_a_count_are_those_of_the_worlds_on_its_wall() {
    let mut reading = reading_at("Was that luck?");
    wait(&mut reading, 10);
    assert_eq!(found(&reading), None);
    reading.make(Move::Run).unwrap();
    wait(&mut reading, 6);
    let Exhibit::Many(crowd) = &reading.exhibit else {
        panic!()
    };
    let dead = |group: usize| {
        let members = crowd.ensemble.groups[group].members.iter();
        members
            .filter(|member| member.trial.world().census().population() == 0)
            .count()
    };
    assert_eq!(crowd.ensemble.members().count(), 100);
    let expected = format!(
        "Without it, {} of 50 died out. With it, {} did.",
        dead(0),
        dead(1)
    );
    assert!(found(&reading).unwrap().starts_with(&expected));
}

#[test]
fn a_slide_after_the_end_begins_the_world_again_and_a_skipped_guess_is_not_quoted() {
    let mut reading = reading_at("Polarization");
    reading.make(Move::Slide(Probability::HALF)).unwrap();
    wait(&mut reading, 10);
    assert!(found(&reading).unwrap().ends_with("generations."));
    reading.make(Move::Slide(Probability::NEVER)).unwrap();
    wait(&mut reading, 5);
    assert_eq!(
        (
            found(&reading),
            bench(&reading).world().census().population()
        ),
        (None, 54)
    );
}

#[test]
fn a_rehearsal_finds_a_false_claim_and_a_wordy_page() {
    let faults = |text: String| {
        Rehearsal::of(&Arc::new(Story::parse(&text).unwrap()), 5)
            .unwrap()
            .faults()
    };
    assert_eq!(faults(PINNED.to_owned()), Vec::<String>::new());
    assert_eq!(
        faults(PINNED.replace("slide_to = 0.2", "slide_to = 0")),
        ["page 2 came to its first finding in only 0 of 5 readings"]
    );
    assert_eq!(
        faults(PINNED.replace("Twenty of each.", &"word ".repeat(50))),
        ["page 3 has 53 words, and the most is 45"]
    );
}

#[test]
fn a_bad_story_is_refused_with_its_page_and_its_cause() {
    for (old, new, expected) in [
        ("format = 1", "format = 2", "it is from a newer version"),
        ("answers =", "anwsers =", "line 17: unknown field `anwsers`"),
        (
            "do = \"slide\"",
            "do = \"fly\"",
            "line 22: expected one of: watch",
        ),
        ("{start}", "{begin}", "unknown figure 'begin'"),
        ("population == 0", "population", "expected a comparison"),
        (
            "{first} against",
            "{blue} against",
            "page 3: this kind of page has no figure 'blue'",
        ),
        ("pair = ", "other = ", "page 1: [worlds] has no 'pair'"),
        (
            "12x12",
            "4000x4000",
            "the world 'pair': its size passes the limit of 128x128",
        ),
        (
            "size = \"12x12\"",
            "preset = \"conway\"",
            "it needs a `size`",
        ),
        (
            "polarization=0,0.2",
            "size=12,9000",
            "page 3: size 9000x9000: its size passes the limit",
        ),
        ("repeats = 20", "repeats = 2000", "4000 worlds in all"),
        (
            "slide_to = 0.2",
            "slide_to = 0.2\nspeed = nan",
            "page 2: `speed` is NaN",
        ),
    ] {
        let Err(why) = Story::parse(&PINNED.replacen(old, new, 1)) else {
            panic!("{new} was accepted");
        };
        assert!(format!("{why:#}").contains(expected), "{new}: {why:#}");
    }
}
