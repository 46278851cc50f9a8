use std::{fs, path::Path};

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rusty_aac::AacDecoder;
use shiguredo_mp4::{
    Decode,
    boxes::{FtypBox, MoovBox},
};

use super::{
    aac::{Aac, Packet},
    writing::export,
    *,
};
use crate::{
    jobs::{Control, block_on},
    paint::Look,
    sound::{Cue, Mix, RATE, Stereo, Volume},
    testing::recording,
};

const SECOND: usize = RATE as usize;
const STRIKE: &str = "[[at]]\ngeneration = 13\nstrike = { x = 20, y = 20, strength = 9 }";

fn stretch(from: u64, to: u64, speed: f64) -> Stretch {
    Stretch {
        from,
        to,
        speed,
        rest: 0.0,
    }
}

fn film(text: &str, stretch: Stretch, fps: u32) -> Film {
    let run = recording(text);
    let style = Style {
        viewport: Viewport {
            width: 96,
            height: 96,
        },
        fps,
        look: Look::flat(),
        layers: vec![crate::paint::Layer::Rings],
    };
    let clip = Clip::Timeline(stretch);
    Film::new(
        run.replay(0).unwrap(),
        run.direction,
        run.series,
        clip,
        style,
    )
}

fn only_effects() -> Mix {
    Mix {
        music: Volume::OFF,
        ..Mix::default()
    }
}

fn read_wav(path: &Path) -> Vec<Stereo> {
    let samples = hound::WavReader::open(path).unwrap().into_samples::<i16>();
    let samples: Vec<_> = samples
        .map(|sample| f32::from(sample.unwrap()) / 32767.0)
        .collect();
    samples.as_chunks().0.to_vec()
}

/// The film's sound, cut short after `most` frames.
fn heard_up_to(film: Film, most: u64) -> Vec<Stereo> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("clip.wav");
    let control = Control::unstoppable();
    let cut_short = |done| {
        if done >= most {
            control.cancel();
        }
    };
    block_on(export(film, Container::Wav, &path, &control, cut_short)).unwrap();
    read_wav(&path)
}

pub fn heard(film: Film) -> Vec<Stereo> {
    heard_up_to(film, u64::MAX)
}

fn onset(samples: &[Stereo]) -> Option<usize> {
    samples.iter().position(|stereo| stereo[0].abs() > 0.01)
}

fn pictures(mut film: Film) -> Vec<Vec<u8>> {
    let control = Control::unstoppable();
    block_on(film.warm_up(&control)).unwrap();
    (0..film.frames() as i64)
        .map(|index| block_on(film.frame(index, &control)).unwrap().into_bytes())
        .collect()
}

#[test]
fn a_strike_sounds_with_the_first_frame_that_shows_it() {
    for (speed, fps) in [(10.0, 30), (7.0, 60), (23.0, 24), (40.0, 7)] {
        let film = |text| film(text, stretch(0, 30, speed), fps);
        let untouched = pictures(film(""));
        let first = pictures(film(STRIKE))
            .iter()
            .zip(&untouched)
            .position(|(struck, plain)| struck != plain);
        let shown_at = first.unwrap() * SECOND / fps as usize;
        let onset = onset(&heard(film(STRIKE).with_sound(only_effects(), Vec::new()))).unwrap();
        assert!(
            (shown_at..shown_at + SECOND / 200).contains(&onset),
            "{onset} and {shown_at}"
        );
    }
}

#[test]
fn extra_cues_sound_at_their_generations_and_only_within_the_clip() {
    let onset_of = |generation| {
        let cues = vec![CueAt {
            generation,
            cue: Cue::Stamp(Default::default()),
        }];
        onset(&heard(
            film("", stretch(100, 120, 10.0), 10).with_sound(only_effects(), cues),
        ))
    };
    let tenths = |generation| onset_of(generation).map(|onset| onset * 10 / SECOND);
    assert_eq!(
        [50, 100, 111, 130].map(tenths),
        [None, Some(0), Some(11), None]
    );
}

#[test]
fn the_sound_is_exactly_as_long_as_the_picture_and_ends_softly_even_if_cut_short() {
    let film =
        || film("density = 0.3", stretch(40, 73, 10.0), 7).with_sound(Mix::default(), Vec::new());
    // One frame shows the starting board, and 24 the 3.3 seconds that follow.
    for (most, frames) in [(u64::MAX, 25), (9, 9)] {
        let samples = heard_up_to(film(), most);
        assert_eq!(samples.len(), frames * SECOND / 7);
        // It begins in the middle of the run, with the music under way.
        assert!(onset(&samples).unwrap() < SECOND / 50);
        assert_eq!(onset(&samples[..4]), None);
        assert_eq!(onset(&samples[samples.len() - 40..]), None);
    }
}

#[test]
fn a_slow_clip_has_music_before_its_first_step() {
    for from in [0, 7] {
        let film = film("density = 0.3", stretch(from, from + 1, 0.2), 5);
        let samples = heard(film.with_sound(Mix::default(), Vec::new()));
        assert!(samples.chunks(SECOND).all(|second| onset(second).is_some()));
    }
}

#[test]
fn sound_changes_no_picture() {
    let film = || film(STRIKE, stretch(5, 200, 130.0), 10);
    assert!(pictures(film()) == pictures(film().with_sound(Mix::default(), Vec::new())));
}

fn encoded(samples: &[Stereo], piece: usize) -> Vec<Packet> {
    let mut aac = Aac::default();
    let mut packets = Vec::new();
    for piece in samples.chunks(piece) {
        packets.extend(aac.push(piece));
    }
    packets.extend(aac.finish());
    packets
}

#[test]
fn aac_decodes_to_the_same_sound_at_the_same_time() {
    let film = film(STRIKE, stretch(0, 70, 10.0), 30);
    let sound = heard(film.with_sound(Mix::default(), Vec::new()));
    let packets = encoded(&sound, 1600);
    let samples = [vec![[0.0; 2]; aac::PRIMING], sound].concat();
    assert_eq!(
        packets.iter().map(|packet| packet.samples).sum::<usize>(),
        samples.len()
    );

    let low_complexity_48_khz_stereo = [0x11, 0x90];
    let mut decoder = AacDecoder::with_config_bytes(&low_complexity_48_khz_stereo).unwrap();
    for (index, (packet, original)) in packets.iter().zip(samples.chunks(1024)).enumerate() {
        let decoded = decoder.decode(&packet.bytes, None).unwrap().samples;
        for (decoded, original) in decoded.iter().zip(original.as_flattened()) {
            assert!(
                (decoded - original).abs() < 0.01,
                "packet {index}: {decoded} for {original}"
            );
        }
    }
}

#[test]
fn even_loud_noise_keeps_to_the_bitrate() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let noise: Vec<Stereo> = (0..SECOND)
        .map(|_| [(); 2].map(|()| random.random_range(-1.0..1.0)))
        .collect();
    let bytes: usize = encoded(&noise[aac::PRIMING..], SECOND)
        .iter()
        .map(|packet| packet.bytes.len())
        .sum();
    assert!((250_000..=321_000).contains(&(8 * bytes)), "{bytes}");
}

#[test]
fn an_mp4_has_a_second_stream_only_when_asked_and_its_index_still_comes_first() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("clip.mp4");
    let places = |film| {
        block_on(export(
            film,
            Container::Mp4,
            &path,
            &Control::unstoppable(),
            |_| {},
        ))
        .unwrap();
        let bytes = fs::read(&path).unwrap();
        [b"vide", b"soun", b"mdat"].map(|name| bytes.windows(4).position(|found| found == name))
    };
    let film = || film("", stretch(0, 100, 10.0), 1);
    assert_eq!(places(film())[1], None);
    let with_sound = places(film().with_sound(Mix::default(), Vec::new()));
    assert!(
        with_sound[0].is_some() && with_sound.is_sorted(),
        "{with_sound:?}"
    );
}

#[test]
fn an_edit_list_skips_the_priming_and_leaves_the_sound_as_long_as_the_picture() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("clip.mp4");
    let film = film("", stretch(0, 20, 10.0), 5).with_sound(Mix::default(), Vec::new());
    block_on(export(
        film,
        Container::Mp4,
        &path,
        &Control::unstoppable(),
        |_| {},
    ))
    .unwrap();
    let bytes = fs::read(&path).unwrap();
    let (_, start) = FtypBox::decode(&bytes).unwrap();
    let (index, _) = MoovBox::decode(&bytes[start..]).unwrap();
    let [picture, sound] = &index.trak_boxes[..] else {
        panic!("expected two tracks");
    };
    let edits = &sound
        .edts_box
        .as_ref()
        .unwrap()
        .elst_box
        .as_ref()
        .unwrap()
        .entries;
    assert_eq!((edits.len(), edits[0].media_time), (1, 2112));
    assert_eq!(edits[0].edit_duration, picture.tkhd_box.duration);
    assert_eq!(index.mvhd_box.duration, picture.tkhd_box.duration);
}
