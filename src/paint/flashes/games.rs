//! The same measure on whole games, with their marks and strikes.

use super::*;
use crate::{
    game::{
        Attempt, ChosenLevel, Game, Logged, Playthrough, Skill, campaign,
        map_duel::{self, Map},
        tides::{self, Options, Player, Rules, Shape},
    },
    sim::{Action, Seed},
};

const FPS: u32 = 24;

/// The board fills the screen, which is more than it ever does in the window.
fn share_of<G: Game>(played: &Playthrough<G>, speed: u32) -> f64 {
    let recording = played.recording();
    let mut replay = recording.replay(0).unwrap();
    let camera = Camera::filling(replay.world().settings().soup_area(), SCREEN);
    let marker = played.game().marker();
    let strikes: Vec<_> = replay
        .script()
        .events()
        .filter_map(|event| match event.action {
            Action::Strike(strike) => Some((strike, event.generation as f64 / f64::from(speed))),
            _ => None,
        })
        .collect();
    let mut compositor = Compositor::default();
    let pace = Pace {
        seconds: 1.0 / f64::from(FPS),
        speed: speed.into(),
    };
    let frames = (0..recording.end * u64::from(FPS) / u64::from(speed)).map(|index| {
        let second = index as f64 * pace.seconds;
        let generation = second * pace.speed;
        replay.seek(generation as u64, || true).unwrap();
        let mut scene = Scene::new(replay.world(), camera, SCREEN, Look::default());
        scene.add_revolutions(replay.world(), None);
        let ages = strikes.iter().map(|&(strike, at)| (strike, second - at));
        scene.add_strikes(ages.filter(|(_, age)| (0.0..2.0).contains(age)));
        if let Some(marker) = &marker {
            marker.mark(&mut scene, generation, pace.speed);
        }
        compositor.compose(replay.world(), &scene, pace)
    });
    flashing_share_of(frames, FPS)
}

fn assert_safe(shares: &[f64]) {
    println!("{shares:.2?}");
    assert!(
        shares.iter().all(|&share| share < HAZARD_SHARE),
        "{shares:.2?}"
    );
}

/// Each game has dusks, rings and dawns, and ends in the alarm.
#[test]
fn tides_is_no_hazard() {
    let shares = [Rules::first(), Rules::newest()].map(|rules| {
        let options = Options::free(Seed::new(1), Shape::Wide, tides::Pace::Normal);
        share_of(&Player::Greedy.play(tides::Setup::new(rules, options)), 12)
    });
    assert_safe(&shares);
}

#[test]
fn a_duel_is_no_hazard() {
    let setup = map_duel::Setup {
        map: &Map::all()[0],
        seed: Seed::new(1),
        seat: None,
    };
    assert_safe(&[share_of(
        &Playthrough::of_skills(setup, Skill::Easy, Skill::Easy).unwrap(),
        11,
    )]);
}

#[test]
fn no_level_is_a_hazard_at_its_own_speed_or_in_a_hurry() {
    let mut shares = Vec::new();
    for place in campaign::road() {
        let level = ChosenLevel::of_campaign(place);
        let moves: Vec<_> = level
            .level
            .solution
            .iter()
            .cloned()
            .map(Logged::from)
            .collect();
        let deadline = level.level.rules.deadline;
        let played = Playthrough::<Attempt>::resume(level, &moves, deadline).unwrap();
        shares.extend([14, 60].map(|speed| share_of(&played, speed)));
    }
    assert_safe(&shares);
}
