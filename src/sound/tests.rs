use std::f32::consts::TAU;

use super::{cue::Material, limiter::CEILING, voice::cosine, *};
use crate::{
    sim::{Cells, Point, Rect, Revolution},
    testing::{recording, world},
};

const SECOND: usize = RATE as usize;
const VIEW: Rect = Rect::new(0, 0, 70, 70);
const ARTICLE: &str = "density = 0.3";
const GUN: &str = "preset = 'conway'\npattern = 'gosper-glider-gun'";
const HERE: Point = Point::new(35, 35);
const CUES: [Cue; 23] = [
    Cue::Strike(Revolution::new(HERE, 10)),
    Cue::Place(HERE),
    Cue::Drag(HERE),
    Cue::Draw(HERE),
    Cue::Lay(HERE, Material::Stone),
    Cue::Lay(HERE, Material::Grit),
    Cue::Lay(HERE, Material::Water),
    Cue::Lay(HERE, Material::Glass),
    Cue::Lay(HERE, Material::Earth),
    Cue::Stamp(HERE),
    Cue::Wash(HERE),
    Cue::Clear,
    Cue::Rewind,
    Cue::Win,
    Cue::Loss,
    Cue::Tie,
    Cue::Dawn,
    Cue::Dusk,
    Cue::RaidWarning(HERE),
    Cue::ChargeReturned,
    Cue::BoonTaken,
    Cue::Danger,
    Cue::Refused,
];

/// The beats of so many seconds of a scenario.
fn score(text: &str, speed: f64, seconds: usize) -> Vec<Timed> {
    let mut replay = recording(text).replay(0).unwrap();
    let mut ear = Ear::default();
    let tempo = Tempo::of(speed);
    (1..(speed * seconds as f64) as u64)
        .filter(|&generation| tempo.has_beat_at(generation))
        .map(|generation| {
            replay.seek(generation, || true).unwrap();
            Timed {
                seconds: generation as f64 / speed,
                sound: ear.listen(replay.world(), tempo, VIEW),
            }
        })
        .collect()
}

fn beats(score: &[Timed]) -> impl Iterator<Item = score::Beat> {
    score.iter().filter_map(|timed| match timed.sound {
        Sound::Beat(beat) => Some(beat),
        Sound::Effect(..) | Sound::Finale => None,
    })
}

fn effect(cue: Cue, seconds: f64) -> Timed {
    let sound = Sound::effect(cue, VIEW);
    Timed { seconds, sound }
}

fn synth(mix: Mix, score: &[Timed]) -> Synth {
    let mut synth = Synth::new(mix);
    score.iter().for_each(|&timed| synth.schedule(timed));
    synth
}

fn perform(mix: Mix, score: &[Timed], seconds: usize) -> Vec<Stereo> {
    let mut samples = vec![[0.0; 2]; seconds * SECOND];
    synth(mix, score).render(&mut samples);
    samples
}

fn music(text: &str, seconds: usize) -> Vec<Stereo> {
    perform(Mix::default(), &score(text, 10.0, seconds), seconds)
}

fn with_set(set: SoundSet) -> Mix {
    Mix {
        set,
        ..Mix::default()
    }
}

fn peak(samples: &[Stereo]) -> f32 {
    samples
        .as_flattened()
        .iter()
        .fold(0.0, |peak, sample| sample.abs().max(peak))
}

/// The mean power of each ear, in decibels.
fn levels(samples: &[Stereo]) -> Stereo {
    [0, 1].map(|ear| {
        let energy: f32 = samples.iter().map(|stereo| stereo[ear].powi(2)).sum();
        10.0 * (energy / samples.len() as f32).log10()
    })
}

fn level(samples: &[Stereo]) -> f32 {
    let [left, right] = levels(samples);
    (left + right) / 2.0
}

/// What is left after a steep filter that keeps only the top of the spectrum, where a click shows and no note does.
fn treble(samples: &[Stereo]) -> Vec<Stereo> {
    (0..12).fold(samples.to_vec(), |samples, _| {
        let difference = |pair: &[Stereo]| [0, 1].map(|ear| (pair[1][ear] - pair[0][ear]) / 2.0);
        samples.windows(2).map(difference).collect()
    })
}

#[test]
fn the_quick_cosine_is_a_cosine() {
    for turns in (0..5000).map(|index| index as f32 / 313.0) {
        assert!(
            (cosine(turns) - (TAU * turns.fract()).cos()).abs() < 1e-5,
            "{turns}"
        );
    }
}

#[test]
fn a_run_sounds_the_same_however_the_samples_are_asked_for_and_another_run_does_not() {
    let whole = music(ARTICLE, 3);
    let mut in_pieces = vec![[0.0; 2]; whole.len()];
    let mut synth = synth(Mix::default(), &score(ARTICLE, 10.0, 3));
    in_pieces
        .chunks_mut(441)
        .for_each(|piece| synth.render(piece));
    assert!(whole == in_pieces);
    assert!(whole != music(&format!("seed = 2\n{ARTICLE}"), 3));
}

#[test]
fn a_settled_world_is_calm_and_an_extinct_one_falls_silent() {
    let level_of = |text| level(&music(text, 10)[3 * SECOND..]);
    let blinker = level_of("preset = 'conway'\npattern = 'blinker'");
    assert!(
        -50.0 < blinker && blinker < level_of(ARTICLE) - 8.0,
        "{blinker}"
    );

    let dying = music(
        "revolutions = []\ndensity = 0.3\n[[at]]\ngeneration = 20\nrule = 'B/S'",
        9,
    );
    assert!(level(&dying[..2 * SECOND]) > -35.0);
    assert!(peak(&dying[8 * SECOND..]) < 1e-4);
}

#[test]
fn a_guns_cycle_is_heard_at_any_speed() {
    for speed in [5.0, 10.0, 60.0, 300.0] {
        let score = score(GUN, speed, 24);
        let last: Vec<_> = beats(&score)
            .map(|beat| beat.fingerprint)
            .skip(score.len() - 60)
            .collect();
        let cycle = if speed == 5.0 { 30 } else { 15 };
        let repeats = |after: usize| last[after..] == last[..last.len() - after];
        assert_eq!(
            (1..=30).find(|&after| repeats(after)),
            Some(cycle),
            "{speed}"
        );
    }
}

#[test]
fn a_guns_music_has_the_guns_rhythm() {
    // At 10 generations a second, a beat is a fifth of a second.
    let beat = SECOND / 5;
    let samples = music(GUN, 24);
    let is_struck = |number: usize| {
        let at = number * beat;
        let brightness = |samples: &[Stereo]| {
            let steps = samples
                .windows(2)
                .map(|pair| (pair[1][0] - pair[0][0]).abs());
            steps.sum::<f32>()
        };
        brightness(&samples[at + 300..at + 1800]) > 1.15 * brightness(&samples[at - 1500..at])
    };
    let struck: Vec<_> = (40..119).map(is_struck).collect();
    let agreement = |lag: usize| (0..60).filter(|&at| struck[at] == struck[at + lag]).count();
    assert_eq!(
        (1..19).max_by_key(|&lag| agreement(lag)),
        Some(15),
        "{struck:?}"
    );
}

#[test]
fn beats_come_at_a_musical_pace_at_any_speed() {
    for speed in [4.0, 10.0, 30.0, 1000.0, 1e9] {
        let beats_a_second = speed / Tempo::of(speed).beat_after(0) as f64;
        assert!((3.25..=6.5).contains(&beats_a_second), "{speed}");
    }
    // One generation in four seconds still fills them.
    let slow = perform(Mix::default(), &score(ARTICLE, 0.25, 12), 12);
    for second in slow[4 * SECOND..].chunks(SECOND) {
        assert!(level(second) > -35.0);
    }
}

#[test]
fn a_huge_board_is_judged_by_a_sample_and_a_speck_on_it_is_still_found() {
    let heard = |world| match Ear::default().listen(world, Tempo::BY_HAND, VIEW) {
        Sound::Beat(beat) => beat.population(),
        Sound::Effect(..) | Sound::Finale => unreachable!(),
    };
    let soup = world("size = '2048x2048'\ndensity = 0.3");
    let speck = world("preset = 'conway'\nsize = '8192x8192'\npattern = 'glider'");
    assert!((heard(&soup) / soup.census().population() as f32 - 1.0).abs() < 0.02);
    assert_eq!(heard(&speck), 5.0);
}

#[test]
fn blue_leads_in_major_chords_and_red_in_minor_ones() {
    let is_major = |blue_share, bar| {
        let chord = harmony::Chord::of(blue_share, chance::Chance(bar / 4), bar);
        let root = chord.note(0, 0);
        chord.note(2, root) - root == 4
    };
    let majors = |blue_share| (0..64).filter(|&bar| is_major(blue_share, bar)).count();
    assert_eq!([majors(0.7), majors(0.3)], [64, 0]);
    assert!((16..56).contains(&majors(0.5)));
}

#[test]
fn the_sides_have_voices_of_their_own_and_polarization_is_heard() {
    let edited = |edit: fn(&mut score::Beat)| {
        let mut score = score("preset = 'conway'\nsize = '70x70'\ndensity = 0.4", 10.0, 5);
        for timed in &mut score {
            if let Sound::Beat(beat) = &mut timed.sound {
                edit(beat);
            }
        }
        perform(Mix::default(), &score, 5)
    };
    // How much a sound changes from sample to sample, for its level.
    let height = |samples: &[Stereo]| {
        let steps: Vec<Stereo> = samples
            .windows(2)
            .map(|pair| [pair[1][0] - pair[0][0]; 2])
            .collect();
        level(&steps) - levels(samples)[0]
    };
    let blue = edited(|_| {});
    let red = edited(|beat| std::mem::swap(&mut beat.blue, &mut beat.red));
    let tense = edited(|beat| beat.polarization = 0.5);
    assert!(height(&blue) > height(&red) + 2.0);
    assert!(level(&treble(&tense)) > level(&treble(&blue)) + 20.0);
}

#[test]
fn place_pans_the_music_and_the_effects() {
    let pulsar = |x| {
        music(
            &format!("preset = 'conway'\nsize = '70x70'\npattern = 'pulsar'\nposition = [{x}, 30]"),
            6,
        )
    };
    let warning = |x| {
        let score = [effect(Cue::RaidWarning(Point::new(x, 30)), 0.0)];
        perform(Mix::default(), &score, 1)
    };
    let lean = |samples: Vec<Stereo>| levels(&samples)[1] - levels(&samples)[0];
    let [left, right] = [2, 55].map(|x| lean(pulsar(x)));
    assert!(left < -2.0 && right > 2.0, "{left} and {right}");
    assert!(lean(warning(2)) < -6.0 && lean(warning(67)) > 6.0);
}

#[test]
fn every_cue_in_every_set_sounds_at_once_and_unlike_any_other() {
    let mut heard = Vec::new();
    // The world's own set is a mix of these.
    for set in [SoundSet::Chimes, SoundSet::Wood, SoundSet::Arcade] {
        for cue in CUES {
            let samples = perform(with_set(set), &[effect(cue, 0.1)], 1);
            let onset = samples.iter().position(|stereo| stereo[0].abs() > 0.005);
            let is_on_time =
                onset.is_some_and(|at| (SECOND / 10..SECOND / 10 + SECOND / 60).contains(&at));
            assert!(is_on_time, "{cue:?} in {set} at {onset:?}");
            assert!(peak(&samples) > 0.04, "{cue:?} in {set}");
            assert!(!heard.contains(&samples), "{cue:?} in {set}");
            heard.push(samples);
        }
    }
}

#[test]
fn no_set_clicks() {
    // With no polarization there is no shaker, so nothing reaches the top of the spectrum.
    let score = score(
        "preset = 'immigration'\nsize = '70x70'\ndensity = 0.4",
        10.0,
        4,
    );
    for &set in SoundSet::ALL {
        let mut samples = perform(with_set(set), &score, 8);
        // Filtered once, a square wave's highest partial would pass for a click.
        let clicks = |samples: &[Stereo]| peak(&treble(&treble(samples)));
        assert!(clicks(&samples) < 1.4e-5, "{set}: {}", clicks(&samples));
        samples[SECOND][0] += 0.0002;
        assert!(clicks(&samples) > 1.4e-5);
    }
}

#[test]
fn a_flood_of_cues_stays_under_the_ceiling() {
    let mut score = score(ARTICLE, 10.0, 3);
    for step in 0..300 {
        score.extend(CUES.map(|cue| effect(cue, f64::from(step) / 100.0)));
    }
    let peak = peak(&perform(Mix::default(), &score, 3));
    assert!(0.95 * CEILING < peak && peak <= CEILING + 1e-6, "{peak}");
}

#[test]
fn each_volume_turns_down_only_its_own() {
    let music = score(ARTICLE, 10.0, 2);
    let effects = [effect(Cue::Win, 0.5)];
    let both = [&music[..], &effects].concat();
    let full = Mix::default();
    let no_music = Mix {
        music: Volume::OFF,
        ..full
    };
    let no_effects = Mix {
        effects: Volume::OFF,
        ..full
    };
    let is_same = |one: Vec<Stereo>, other: Vec<Stereo>| {
        let mut pairs = one.as_flattened().iter().zip(other.as_flattened());
        pairs.all(|(one, other)| (one - other).abs() < 1e-6)
    };
    assert!(is_same(
        perform(no_music, &both, 2),
        perform(full, &effects, 2)
    ));
    assert!(is_same(
        perform(no_effects, &both, 2),
        perform(full, &music, 2)
    ));
    assert!(!is_same(perform(full, &both, 2), perform(full, &music, 2)));
}

/// Plays a score live, for a game that hands it over in frames of so many hundredths of a second.
fn live(score: &[Timed], frame: usize, seconds: usize) -> Vec<Stereo> {
    let (mut player, remote) = Player::new(Mix::default());
    let mut samples = vec![[0.0; 2]; seconds * SECOND];
    let mut waiting = score.iter().peekable();
    for (index, period) in samples.chunks_mut(SECOND / 100).enumerate() {
        let is_due = |timed: &&Timed| index % frame == 0 && timed.seconds <= index as f64 / 100.0;
        while let Some(&timed) = waiting.next_if(is_due) {
            remote.play(timed);
        }
        player.fill(period);
    }
    samples
}

#[test]
fn frames_of_most_of_a_second_leave_no_click_and_no_gap() {
    let score = score(
        "preset = 'immigration'\nsize = '70x70'\ndensity = 0.4",
        10.0,
        8,
    );
    let samples = live(&score, 70, 8);
    assert!(peak(&treble(&samples)) < 2e-5);
    assert!(
        samples[2 * SECOND..]
            .chunks(SECOND / 200)
            .all(|piece| peak(piece) > 1e-3)
    );
}

#[test]
fn live_sound_starts_quietly_and_muting_silences_it_at_once() {
    let score = score(ARTICLE, 10.0, 1);
    assert!(level(&live(&score, 1, 1)) < level(&perform(Mix::default(), &score, 1)) - 6.0);

    let (mut player, mut remote) = Player::new(Mix::default());
    let mut samples = vec![[0.0; 2]; SECOND];
    player.fill(&mut samples);
    player.fill(&mut samples);
    remote.play(effect(Cue::Win, 0.0));
    player.fill(&mut samples);
    remote.set_mix(Mix {
        music: Volume::OFF,
        effects: Volume::OFF,
        ..Mix::default()
    });
    player.fill(&mut samples);
    assert!(peak(&samples[..100]) > 0.01);
    assert_eq!(peak(&samples[SECOND / 10..]), 0.0);
}
