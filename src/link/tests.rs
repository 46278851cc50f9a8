use proptest::prelude::*;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::{
    game::{Playthrough, campaign},
    history::Replay,
    jobs::{Cancelled, block_on},
    scenario::demos,
    sim::{Action, Cells, Change, Point, Probability, Revolution, Tally},
    testing::{recording, seeded},
};

fn opened(code: &str) -> anyhow::Result<Scenario> {
    let code = Code::find(code).context("no code")?;
    block_on(open(&code, &Control::unstoppable()))
}

fn refusal(code: &str) -> String {
    format!("{:#}", opened(code).err().expect("it opened"))
}

fn through_link(scenario: &Scenario) -> Scenario {
    opened(&code_of(scenario).unwrap().to_string()).unwrap()
}

fn hash_at(scenario: &Scenario, generation: u64) -> u64 {
    let mut replay = scenario.recording.replay(0).unwrap();
    replay.seek(generation, || true).unwrap();
    replay.world().hash()
}

fn saved(replay: &Replay) -> Scenario {
    Recording::from(replay.script().clone())
        .played_to(replay.world())
        .into()
}

/// At ten generations a second: half of it spent dragging, with a strike or a pull on polarization every few seconds.
fn minute_of_play(seed: u64) -> Scenario {
    let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(seed);
    let mut replay = recording(&format!("seed = {seed}")).replay(0).unwrap();
    let mut hand = Point::new(35, 35);
    for generation in 0..600 {
        let mut actions = Vec::new();
        match generation % 60 {
            0..30 => actions.extend((0..3).map(|_| {
                let mut nudged = |at: i64| (at + random.random_range(-2..=2)).clamp(0, 69);
                hand = Point::new(nudged(hand.x), nudged(hand.y));
                Action::Drag { index: 0, to: hand }
            })),
            35 | 40 => {
                let at = Point::new(random.random_range(0..70), random.random_range(0..70));
                actions.push(Action::Strike(Revolution::new(at, 8)));
            }
            step @ 45..55 => {
                let chance = Probability::clamped(f64::from(step + generation / 60 - 40) / 100.0);
                actions.push(Action::Set(Change {
                    polarization: Some(chance),
                    ..Change::default()
                }));
            }
            _ => {}
        }
        for action in actions {
            replay.act(action).unwrap();
        }
        replay.step(Tally::Skip).unwrap();
    }
    saved(&replay)
}

#[test]
fn a_busy_minute_fits_in_2000_characters_and_opens_to_every_board_of_it() {
    for seed in 1..4 {
        let played = minute_of_play(seed);
        assert!(played.recording.script.events().len() > 1000);
        let site: Site = "https://example.org/uprising/".parse().unwrap();
        let link = site.link_to(&code_of(&played).unwrap());
        println!("{} characters", link.len());
        assert!(link.len() <= 2000);
        let shared = opened(&link).unwrap();
        assert!(shared.recording.now == played.recording.now && shared.owner == Owner::Sender);
        assert_eq!(hash_at(&shared, 217), hash_at(&played, 217));
    }
}

#[test]
fn a_moment_in_the_past_keeps_its_future_and_its_words() {
    let title = "<b>\"Ours\"</b> & 世界\n[[at]]";
    let text = "seed = 5\nend = 90\n[[at]]\ngeneration = 70\nstrike = { x = -3, y = 9, strength = 6 }\ncaption = '007'";
    let mut played = Scenario {
        title: Some(title.to_owned()),
        ..demos::built_in(text)
    };
    let mut replay = played.recording.replay(0).unwrap();
    replay.seek(40, || true).unwrap();
    played.recording = played.recording.played_to(replay.world());
    let shared = through_link(&played);
    assert_eq!(shared.recording.now.as_ref().unwrap().generation, 40);
    assert_eq!(hash_at(&shared, 90), hash_at(&played, 90));
    assert_eq!(shared.title.as_deref(), Some(title));
    assert!(shared.recording.direction == played.recording.direction && shared.recording.end == 90);
}

#[test]
fn levels_and_demos_come_through_whole() {
    let levels = campaign::levels().iter().map(|entry| &entry.scenario);
    for scenario in levels.chain(demos::all().map(|(_, demo)| demo)) {
        let shared = through_link(scenario);
        assert_eq!(shared.level.is_some(), scenario.level.is_some());
        assert_eq!(
            scenario::to_toml(&shared).unwrap(),
            scenario::to_toml(scenario).unwrap()
        );
    }
}

#[test]
fn a_game_of_tides_is_shared_as_its_moves_and_a_forged_score_is_refused() {
    let game = demos::built_in(include_str!("../../tests/saves/tides-1.toml"));
    let code = code_of(&game).unwrap();
    assert!(code.to_string().len() < 1000);
    assert_eq!(
        Playthrough::of_scenario(&through_link(&game))
            .unwrap()
            .game()
            .score(),
        7854
    );

    let mut contents = code.unpack().unwrap();
    contents.text = contents.text.replace("score = 7854", "score = 9999");
    assert!(
        refusal(&Code::pack(&contents).unwrap().to_string()).contains("claims a score of 9999")
    );
}

#[test]
fn a_cut_or_altered_link_is_refused_and_never_opens_as_another_run() {
    let code = code_of(&minute_of_play(1)).unwrap();
    let text = code.to_string();
    for at in "up=1.".len()..text.len() {
        assert!(
            refusal(&text[..at]).contains("cut short or altered"),
            "{at}"
        );
        let other = if &text[at..=at] == "A" { "B" } else { "A" };
        let altered = Code::find(&format!("{}{other}{}", &text[..at], &text[at + 1..])).unwrap();
        assert!(
            altered
                .unpack()
                .ok()
                .is_none_or(|contents| contents == code.unpack().unwrap()),
            "{at}"
        );
    }
    assert!(refusal(&text.replace("up=1.", "up=2.")).contains("newer version"));
    assert!(refusal(&format!("up=1.{}", "A".repeat(40_000))).contains("limit of 30,000"));
}

fn wrapped(text: &str, width: usize, indent: &str) -> String {
    let letters: Vec<char> = text.chars().collect();
    let lines = letters.chunks(width).map(String::from_iter);
    lines.map(|line| format!("{indent}{line}\r\n")).collect()
}

fn percent_encoded(text: &str) -> String {
    percent_encoding::utf8_percent_encode(text, percent_encoding::NON_ALPHANUMERIC).to_string()
}

/// What mail, chat and redirects make of a link.
fn arrivals(link: &str) -> Vec<String> {
    let shortened = &link[..link.len().min(45)];
    let mut arrivals: Vec<String> = [
        "{}",
        "({}).",
        "<{}>",
        "`{}`",
        "<{}|our run>",
        "[our run]({})",
        "Look at {} and tell me what you think!",
        "# Look at {}",
        "{}\n\n-- \nAnn Smith\nSent from my phone",
        "Have a look:\n{}\n\n**.**",
        "{}&utm_source=mail&utm_medium=a",
        "见{}。好",
    ]
    .iter()
    .map(|message| message.replace("{}", link))
    .collect();
    let redirect = |link: &str| {
        format!(
            "https://example.net/out?url={}&data=05",
            percent_encoded(link)
        )
    };
    arrivals.extend([
        format!("[{shortened}…]({link})"),
        link.replace('_', "\\_")
            .replace('-', "\\-")
            .replace('.', "\\."),
        percent_encoded(link),
        redirect(link),
        redirect(&redirect(link)),
        wrapped(link, 76, ""),
        wrapped(link, 60, "> > "),
        // The break falls inside `up=`.
        wrapped(link, link.find("p=").unwrap_or(50), "> "),
    ]);
    arrivals
}

fn link_in(text: &str) -> Option<Code> {
    match Input::parse(text) {
        Ok(Input::Link(code)) => Some(code),
        _ => None,
    }
}

#[test]
fn a_link_is_found_however_it_arrives_and_a_cut_one_is_still_refused() {
    // Their streams end at each of the three places in a group of Base64.
    let codes = (1..8).map(|seed| code_of(&minute_of_play(seed)).unwrap());
    for code in codes {
        let link = format!("https://example.org/up/?embed#{code}");
        for text in arrivals(&link) {
            assert_eq!(Code::find(&text).as_ref(), Some(&code), "{text}");
            assert_eq!(link_in(&text).as_ref(), Some(&code), "{text}");
        }
        for text in arrivals(&link[..link.len() - 12]) {
            assert!(refusal(&text).contains("cut short or altered"), "{text}");
        }
        for text in [format!("{code}\n"), format!("#{code}")] {
            assert_eq!(link_in(&text).as_ref(), Some(&code), "{text}");
        }
    }
    for text in [
        "https://example.org/#top",
        "runs/up=1.toml",
        "I set up = 1.5 here",
    ] {
        assert_eq!(Code::find(text), None, "{text}");
    }
}

#[test]
fn a_link_among_the_remarks_of_a_file_never_opens_in_its_place() {
    let link = format!(
        "https://example.org/#{}",
        code_of(&demos::built_in("seed = 1")).unwrap()
    );
    for (text, opens) in [
        (format!("#C From {link}\nx = 3, y = 1\n3o!"), true),
        (format!("From {link}\nx = 3, y = 1\n3o!"), true),
        (format!("Some words\n!From {link}\nOOO"), true),
        (format!("description = '{link}'"), true),
        (format!("#C From {link}\nx = 3, y = 1\n3?!"), false),
        (format!("description = '{link}'\nsize = 3"), false),
    ] {
        assert_eq!(link_in(&text), None, "{text}");
        assert_eq!(Input::parse(&text).is_ok(), opens, "{text}");
    }
}

#[test]
fn a_link_whose_action_is_impossible_is_refused_as_its_scenario_is() {
    let text = include_str!("../../tests/reported/stamp-outside.toml");
    let mut replay = recording(text).replay(0).unwrap();
    let why = (0..10)
        .find_map(|_| replay.step(Tally::Skip).err())
        .unwrap();
    let contents = Contents {
        text: format!("end = 10\n{text}"),
        moment: Some(10),
    };
    assert_eq!(
        refusal(&Code::pack(&contents).unwrap().to_string()),
        format!("the link: at generation 5: {why}")
    );
}

#[test]
fn a_link_that_asks_for_too_much_is_refused_or_can_be_stopped() {
    let code = |text: &str, moment| {
        Code::pack(&Contents {
            text: text.to_owned(),
            moment,
        })
        .unwrap()
    };
    let endless = code(
        "seed = 1\nend = 1000000000000000000",
        Some(1_000_000_000_000_000_000),
    );
    let stopped = block_on(open(&endless, &Control::until(|| true)));
    assert!(stopped.is_err_and(|error| error.is::<Cancelled>()));
    assert!(refusal(&code("size = '99999x99999'", None).to_string()).contains("32768"));
    assert!(refusal(&code("seed = 1", Some(5)).to_string()).contains("outside its run"));

    let mut bytes = Vec::new();
    columns::pack(&"\n[[at]]".repeat(1000), &mut bytes);
    assert!(
        columns::unpack(&bytes, 6000)
            .unwrap_err()
            .is::<columns::TooMuchText>()
    );
}

#[test]
fn a_run_that_is_too_long_says_so() {
    let soup = recording("size = '600x600'\ndensity = 0.5")
        .replay(0)
        .unwrap();
    let mut replay = recording("size = '600x600'").replay(0).unwrap();
    let pattern = soup.world().to_pattern().into();
    replay
        .act(Action::Stamp {
            pattern,
            at: Point::default(),
        })
        .unwrap();
    assert!(code_of(&saved(&replay)).unwrap_err().is::<TooLong>());
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn any_text_comes_back(
        parts in prop::collection::vec("\n\\[\\[at\\]\\]\n|[0-9]{1,25}|[-.a0é\n]", 0..40),
        moment in prop::option::of(0..u64::MAX),
    ) {
        let contents = Contents { text: parts.concat(), moment };
        prop_assert_eq!(Code::pack(&contents).unwrap().unpack().unwrap(), contents);
    }

    #[test]
    fn no_bytes_unpack_past_the_limit(
        bytes in prop::collection::vec(prop_oneof![0..4u8, Just(0xff), any::<u8>()], 0..60),
    ) {
        prop_assert!(columns::unpack(&bytes, 40).ok().is_none_or(|text| text.len() <= 40));
    }
}
