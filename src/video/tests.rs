//! What is written is decoded again, and compared with the painted frames.

use std::{
    fs::{self, File},
    io::BufReader,
    path::PathBuf,
};

use openh264::{decoder::Decoder, formats::YUVSource};
use shiguredo_mp4::{
    bitstream::h264::{LengthSize, length_prefixed_to_annexb},
    boxes::SampleEntry,
    demux::{Input, Mp4FileDemuxer},
};

use super::{writing::export, *};
use crate::{
    history::{DEFAULT_BUDGET, Session},
    jobs::{Control, Job, block_on},
    paint::{Camera, Frame, Layer, Look, Palette, Rgb, Scene, Spot, Theme, picture},
    platform::Runner,
    sim::{Action, Point, Rect},
    testing::recording,
};

type Pixels = Vec<[u8; 3]>;

const SCRIPT: &str = "[[at]]\ngeneration = 12\ncaption = 'Hello'\ndrag = { to = [50, 40] }";

fn film(container: Container, look: Look, from: u64) -> Film {
    let viewport = container
        .viewport(Viewport {
            width: 641,
            height: 431,
        })
        .unwrap();
    let run = recording(SCRIPT);
    let style = Style {
        viewport,
        fps: 30,
        look,
        layers: Layer::ALL.to_vec(),
    };
    Film::new(
        run.replay(0).unwrap(),
        run.direction,
        run.series,
        Clip::Timeline(Stretch {
            from,
            to: 20,
            speed: 10.0,
            rest: 0.0,
        }),
        style,
    )
}

pub fn rgb(frame: &Frame) -> Pixels {
    frame
        .pixels()
        .iter()
        .map(|&pixel| Rgb::of_pixel(pixel).0)
        .collect()
}

pub fn painted(mut film: Film) -> Vec<Pixels> {
    let control = Control::unstoppable();
    block_on(film.warm_up(&control)).unwrap();
    (0..film.frames() as i64)
        .map(|index| rgb(&block_on(film.frame(index, &control)).unwrap()))
        .collect()
}

/// Exports a second of film, cut short after `most` frames.
fn exported(
    container: Container,
    name: &str,
    most: u64,
) -> (tempfile::TempDir, PathBuf, Vec<Pixels>) {
    exported_in(Look::default(), container, name, most)
}

fn exported_in(
    look: Look,
    container: Container,
    name: &str,
    most: u64,
) -> (tempfile::TempDir, PathBuf, Vec<Pixels>) {
    let folder = tempfile::tempdir().unwrap();
    let film = || film(container, look, 10);
    let path = folder.path().join(name);
    let control = Control::unstoppable();
    let cut_short = |done| {
        if done >= most {
            control.cancel();
        }
    };
    block_on(export(film(), container, &path, &control, cut_short)).unwrap();
    (folder, path, painted(film()))
}

fn export_whole(film: Film, container: Container, path: &Path) -> anyhow::Result<()> {
    block_on(export(
        film,
        container,
        path,
        &Control::unstoppable(),
        |_| {},
    ))
}

#[test]
fn an_export_in_slices_writes_the_same_file_as_one_on_threads() {
    let (folder, threaded, _) = exported(Container::Gif, "threads.gif", u64::MAX);
    let sliced = folder.path().join("slices.gif");
    let path = sliced.clone();
    let film = film(Container::Gif, Look::default(), 10);
    let mut job = Job::start(Runner::Slices, |control| async move {
        export(film, Container::Gif, &path, &control, |_| {}).await
    });
    std::iter::repeat_with(|| job.poll())
        .flatten()
        .next()
        .unwrap()
        .unwrap();
    assert!(fs::read(sliced).unwrap() == fs::read(threaded).unwrap());
}

pub fn mean_error(a: &Pixels, b: &Pixels) -> f64 {
    assert_eq!(a.len(), b.len());
    a.as_flattened()
        .iter()
        .zip(b.as_flattened())
        .map(|(a, b)| f64::from(a.abs_diff(*b)))
        .sum::<f64>()
        / (3 * a.len()) as f64
}

fn decode_mp4(bytes: &[u8]) -> Vec<Pixels> {
    let mut demuxer = Mp4FileDemuxer::new();
    let mut decoder = Decoder::new().unwrap();
    let mut frames = Vec::new();
    while demuxer.required_input().is_some() {
        demuxer.handle_input(Input {
            position: 0,
            data: bytes,
        });
    }
    while let Some(sample) = demuxer.next_sample().unwrap() {
        let mut stream = Vec::new();
        if let Some(SampleEntry::Avc1(entry)) = sample.sample_entry {
            entry
                .avcc_box
                .sps_list
                .iter()
                .chain(&entry.avcc_box.pps_list)
                .for_each(|unit| stream.extend([&[0, 0, 0, 1], &unit[..]].concat()));
        }
        stream.extend(
            length_prefixed_to_annexb(
                &bytes[sample.data_offset as usize..][..sample.data_size],
                LengthSize::FourBytes,
            )
            .unwrap(),
        );
        let yuv = decoder.decode(&stream).unwrap().unwrap();
        let (width, height) = yuv.dimensions();
        let strides = yuv.strides();
        let to_rgb = |index: usize| {
            let x = index % width;
            let y = index / width;
            let luma = 1.164 * (f64::from(yuv.y()[y * strides.0 + x]) - 16.0);
            let [u, v] =
                [yuv.u(), yuv.v()].map(|plane| f64::from(plane[y / 2 * strides.1 + x / 2]) - 128.0);
            [
                luma + 1.793 * v,
                luma - 0.213 * u - 0.533 * v,
                luma + 2.112 * u,
            ]
            .map(|channel| channel.round() as u8)
        };
        frames.push((0..width * height).map(to_rgb).collect());
    }
    frames
}

#[test]
fn an_mp4_holds_every_painted_frame_with_its_index_first() {
    let (_folder, path, expected) = exported(Container::Mp4, "clip.mp4", u64::MAX);
    let bytes = fs::read(path).unwrap();
    let find = |name: &[u8]| bytes.windows(4).position(|window| window == name).unwrap();
    assert!(find(b"moov") < find(b"mdat"));
    let frames = decode_mp4(&bytes);
    assert_eq!(frames.len(), 30);
    for (index, frame) in frames.iter().enumerate() {
        let error = mean_error(frame, &expected[index]);
        assert!(error < 4.0, "frame {index} is off by {error}");
        assert!(
            error < mean_error(frame, &expected[(index + 3) % 30]),
            "frame {index} is out of step"
        );
    }
}

#[test]
fn an_mp4_that_is_cut_short_still_plays() {
    let (_folder, path, _) = exported(Container::Mp4, "clip.mp4", 7);
    assert_eq!(decode_mp4(&fs::read(path).unwrap()).len(), 7);
}

#[test]
fn a_gif_loops_lasts_as_long_as_the_clip_and_keeps_the_colours() {
    let (_folder, path, expected) = exported_in(Look::flat(), Container::Gif, "clip.gif", u64::MAX);
    let mut options = ::gif::DecodeOptions::new();
    options.set_color_output(::gif::ColorOutput::RGBA);
    let mut decoder = options.read_info(File::open(path).unwrap()).unwrap();
    let mut screen = vec![[0; 3]; 641 * 431];
    let mut hundredths = 0;
    let colours = Look::flat().colours();
    for expected in &expected {
        let frame = decoder.read_next_frame().unwrap().unwrap();
        hundredths += frame.delay;
        let changed = screen
            .iter_mut()
            .zip(frame.buffer.as_chunks::<4>().0)
            .filter(|(_, pixel)| pixel[3] > 0);
        changed.for_each(|(shown, &pixel)| *shown = Rgb::of_pixel(pixel).0);
        assert!(mean_error(&screen, expected) < 1.0);
        let is_pure =
            |pixel: &[u8; 3]| [colours.blue, colours.red, colours.dead].contains(&Rgb(*pixel));
        assert!(
            screen
                .iter()
                .zip(expected)
                .all(|(shown, wanted)| !is_pure(wanted) || shown == wanted)
        );
    }
    assert!(decoder.read_next_frame().unwrap().is_none());
    assert_eq!(
        (hundredths, decoder.repeat()),
        (100, ::gif::Repeat::Infinite)
    );
}

#[test]
fn a_gif_of_any_theme_keeps_its_soft_light_without_bands() {
    let world = crate::testing::world("density = 0.2");
    let viewport = Viewport {
        width: 480,
        height: 360,
    };
    for &theme in Theme::ALL {
        for palette in [Palette::Night, Palette::ColourBlind] {
            let look = Look {
                theme,
                palette,
                ..Look::default()
            };
            let frame = picture(&world, viewport, &look);
            let mut palette = gif_palette::GifPalette::new(&look);
            assert!(palette.colours.len() < 256);
            let indexes = palette.indexes(&frame);
            let shown: Pixels = indexes
                .iter()
                .map(|&index| palette.colours[usize::from(index)].0)
                .collect();
            // The eye averages a dither. A band is an error that stays after that.
            let averaged = |pixels: &Pixels| -> Pixels {
                let average = |block: Point| {
                    std::array::from_fn(|channel| {
                        let square = Rect::new(4 * block.x, 4 * block.y, 4, 4);
                        let sum: u32 = square
                            .points()
                            .map(|at| u32::from(pixels[(at.y * 480 + at.x) as usize][channel]))
                            .sum();
                        ((sum + 8) / 16) as u8
                    })
                };
                Rect::new(0, 0, 120, 90).points().map(average).collect()
            };
            let error = mean_error(&averaged(&shown), &averaged(&rgb(&frame)));
            assert!(error < 2.0, "{look:?} is off by {error}");
        }
    }
}

#[test]
fn a_clip_that_begins_after_a_strike_shows_it_as_one_that_began_before() {
    let [whole, end] = [0, 15].map(|from| {
        let run = recording("[[at]]\ngeneration = 13\nstrike = { x = 15, y = 50, strength = 6 }");
        let style = film(Container::Gif, Look::default(), 0).style().clone();
        let clip = Clip::Timeline(Stretch {
            from,
            to: 16,
            speed: 10.0,
            rest: 0.0,
        });
        painted(Film::new(
            run.replay(0).unwrap(),
            run.direction,
            run.series,
            clip,
            style,
        ))
    });
    assert!(mean_error(&whole[45], &end[0]) < 0.05);
    assert!(mean_error(&whole[44], &end[0]) > 0.2);
}

#[test]
fn a_png_sequence_is_lossless_and_never_mixes_with_an_older_one() {
    let (_folder, path, expected) = exported(Container::Frames, "frames", u64::MAX);
    for (index, expected) in expected.iter().enumerate() {
        let file = BufReader::new(File::open(path.join(format!("{index:06}.png"))).unwrap());
        let mut pixels = vec![0; 3 * expected.len()];
        png::Decoder::new(file)
            .read_info()
            .unwrap()
            .next_frame(&mut pixels)
            .unwrap();
        assert!(pixels == expected.as_flattened());
    }
    assert!(
        export_whole(
            film(Container::Frames, Look::default(), 10),
            Container::Frames,
            &path
        )
        .is_err()
    );
}

#[test]
fn a_clip_opens_with_its_trails_already_there() {
    let [whole, end] = [0, 15].map(|from| {
        let run = recording("");
        let style = Style {
            look: Look {
                trails: true,
                ..Look::flat()
            },
            layers: Vec::new(),
            ..film(Container::Gif, Look::default(), 0).style().clone()
        };
        painted(Film::new(
            run.replay(0).unwrap(),
            run.direction,
            run.series,
            Clip::Timeline(Stretch {
                from,
                to: 16,
                speed: 10.0,
                rest: 0.0,
            }),
            style,
        ))
    });
    // Fades carry fractions of a level from frame to frame, so two films may round to neighbouring shades.
    assert!(
        whole[45]
            .as_flattened()
            .iter()
            .zip(end[0].as_flattened())
            .all(|(a, b)| a.abs_diff(*b) <= 8)
    );
}

#[test]
fn a_live_clip_shows_pauses_rewinds_and_abandoned_futures() {
    let mut session = Session::new(
        crate::history::Recording {
            end: 50,
            ..recording("")
        },
        DEFAULT_BUDGET,
    )
    .unwrap();
    let viewport = Viewport {
        width: 280,
        height: 280,
    };
    let look = Look::flat();
    let mut take = Take::default();
    let mut seen = Vec::new();
    for (second, generation) in (0..).zip([10, 10, 50, 20, 5, 5]) {
        session.seek(generation);
        session.go_on_seeking(|| true).unwrap();
        if second == 5 {
            session.act(Action::Clear).unwrap();
        }
        let camera = Camera::showing(session.world(), viewport);
        let mut scene = Scene::new(session.world(), camera, viewport, look);
        scene.add_revolutions(session.world(), None);
        take.push(LiveFrame {
            seconds: f64::from(second) + 0.5,
            moment: session.replay().moment().clone(),
            speed: 10.0,
            scene: scene.into(),
            pointer: None,
            extent: Spot { x: 280.0, y: 280.0 },
        });
        seen.push(rgb(&picture(session.world(), viewport, &look)));
    }
    let style = Style {
        viewport,
        fps: 1,
        look,
        layers: vec![Layer::Rings],
    };
    let film = Film::new(
        session.replay().clone(),
        Default::default(),
        Default::default(),
        Clip::Live {
            take,
            from: 0.0,
            to: 6.0,
        },
        style,
    );
    assert!(painted(film) == seen);
}

#[test]
fn noise_that_changes_in_every_frame_is_encoded_within_the_bitrate() {
    let run =
        recording("preset = 'immigration'\nsize = '630x630'\ndensity = 0.5\nrule = 'Replicator'");
    let viewport = Viewport {
        width: 640,
        height: 640,
    };
    let look = Look {
        palette: Palette::Paper,
        flicker: true,
        ..Look::default()
    };
    let style = Style {
        viewport,
        fps: 30,
        look,
        layers: Vec::new(),
    };
    let clip = Clip::Timeline(Stretch {
        from: 0,
        to: 240,
        speed: 120.0,
        rest: 0.0,
    });
    let film = Film::new(
        run.replay(0).unwrap(),
        run.direction,
        run.series,
        clip,
        style,
    );
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("noise.mp4");
    export_whole(film, Container::Mp4, &path).unwrap();
    let bytes = fs::read(path).unwrap();
    let share = 8.0 * bytes.len() as f64 / (61.0 / 30.0) / h264::max_bitrate(viewport);
    assert!((0.5..=1.0).contains(&share), "{share}");
    assert_eq!(decode_mp4(&bytes).len(), 61);
}

#[test]
fn the_level_allows_the_size_and_the_frame_rate() {
    let level = |width, height, fps| h264::level(Viewport { width, height }, fps);
    assert_eq!(
        [
            level(320, 320, 30),
            level(1920, 1080, 30),
            level(1080, 1920, 60)
        ],
        [41, 41, 42]
    );
    assert_eq!(
        [
            level(3840, 2160, 30),
            level(1920, 1080, 240),
            level(3840, 2160, 240)
        ],
        [51, 52, 61]
    );
}
