//! Pacing, the director, comparisons, loops and size limits.

use std::fs;

use super::{
    tests::{mean_error, painted, rgb},
    *,
};
use crate::{
    history::{MaxSize, Track},
    jobs::{Cancelled, Control, block_on},
    paint::{Camera, Layer, Split},
    sim::{Cells, Point, Rect},
    testing::recording,
};

pub const VIEWPORT: Viewport = Viewport {
    width: 320,
    height: 180,
};

fn stretch_of(run: &crate::history::Recording) -> Stretch {
    Stretch {
        from: 0,
        to: run.end,
        speed: 10.0,
        rest: 0.0,
    }
    .as_planned(&run.direction.clip)
}

fn try_film(text: &str) -> anyhow::Result<Film> {
    film_of(recording(text))
}

pub fn film_of(run: crate::history::Recording) -> anyhow::Result<Film> {
    let style = Style {
        viewport: run.direction.clip.resolution.unwrap_or(VIEWPORT),
        fps: 30,
        look: run.direction.clip.look.unwrap_or_default(),
        layers: run
            .direction
            .clip
            .show
            .clone()
            .unwrap_or(Layer::ALL.to_vec()),
    };
    let clip = Clip::Timeline(stretch_of(&run));
    let film = Film::new(
        run.replay(0).unwrap(),
        run.direction,
        run.series,
        clip,
        style,
    );
    block_on(film.prepared(0, &Control::unstoppable()))
}

pub fn film(text: &str) -> Film {
    try_film(text).unwrap()
}

pub fn generations(text: &str) -> Vec<u64> {
    let pacing = film(text).pacing().clone();
    (0..pacing.frames as i64)
        .map(|frame| pacing.position_in(frame).generation.min(pacing.to))
        .collect()
}

#[test]
fn a_clip_shows_its_first_and_its_last_board_at_any_speed() {
    assert_eq!(generations("end = 4\n[clip]\nspeed = 30"), [0, 1, 2, 3, 4]);
    for speed in [1.0, 29.0, 31.0, 100.0, 5000.0] {
        let shown = generations(&format!("end = 90\n[clip]\nfrom = 7\nspeed = {speed}"));
        assert_eq!((shown[0], shown[shown.len() - 1]), (7, 90), "at {speed}");
    }
}

#[test]
fn a_duration_is_kept_to_the_frame_and_speed_blocks_keep_their_ratio() {
    let slowed =
        "[[at]]\ngeneration = 100\nspeed_factor = 0.25\n[[at]]\ngeneration = 200\nspeed_factor = 1";
    let shown = generations(&format!("end = 300\n[clip]\nduration = 12\n{slowed}"));
    assert_eq!((shown.len(), shown[0], shown[359]), (360, 0, 300));
    let frames_in =
        |range: std::ops::Range<u64>| shown.iter().filter(|shown| range.contains(shown)).count();
    assert!(frames_in(0..100).abs_diff(60) <= 1 && frames_in(100..200).abs_diff(240) <= 1);
}

#[test]
fn words_fade_except_at_the_ends_of_the_clip() {
    let words = |generation, text| {
        format!(
            "[[at]]\ngeneration = {generation}\ntitle = '{text}'\nlettering = {{ fade = 0.5 }}\n"
        )
    };
    let still = "end = 30\nrevolutions = []\n[clip.look]\ntheme = 'flat'\n";
    let plain = painted(film(still));
    let titled = painted(film(&format!(
        "{still}{}{}{}",
        words(0, "A"),
        words(10, ""),
        words(20, "A")
    )));
    let strength = |frame: usize| mean_error(&titled[frame], &plain[frame]);
    assert!(strength(0) > 0.05 && (strength(89) - strength(0)).abs() < 0.3 * strength(0));
    assert!(strength(10) > strength(22) && strength(22) > strength(27) && strength(40) == 0.0);
    assert!(strength(61) < strength(68) && strength(68) < strength(80));
}

#[test]
fn each_pane_of_a_comparison_is_the_film_of_its_own_value() {
    let strike = "[[at]]\ngeneration = 3\nstrike = { x = 50, y = 55, strength = 9 }";
    let both = film(&format!(
        "end = 12\n[clip]\ncompare = 'polarization=0,0.3'\nresolution = '1440x720'\n{strike}"
    ));
    let split = Split::of(both.style().viewport, 2, &crate::testing::world(""));
    let last = |mut film: Film| block_on(film.last_frame(&Control::unstoppable())).unwrap();
    let both = rgb(&last(both));
    for (index, value) in ["0", "0.3"].into_iter().enumerate() {
        let text = format!(
            "end = 12\npolarization = {value}\n[clip]\nresolution = '{}'\n{strike}",
            split.pane
        );
        let alone = rgb(&last(film(&text)));
        // Below the labels and the counts.
        for at in Rect::new(0, 150, split.pane.width.into(), 570).points() {
            let Point { x, y } = at + split.area(index).top_left();
            assert_eq!(
                both[(y * 1440 + x) as usize],
                alone[(at.y * i64::from(split.pane.width) + at.x) as usize]
            );
        }
    }
}

#[test]
fn a_loop_lasts_one_period_and_the_frame_after_its_last_is_its_first() {
    for (world, period) in [
        ("pattern = 'pulsar'", 3),
        ("pattern = 'glider'", 4),
        (
            "preset = 'conway'\nsize = '20x20'\nrule = 'B/S012345678'\ndensity = 0\nrevolutions = [{ x = 9, y = 9, strength = 5, blue_share = 1 }]",
            2,
        ),
    ] {
        // In a smaller frame the light is coarser than the cells, so a ship's shifts a little as it moves.
        let mut film = film(&format!(
            "{world}\n[clip]\nloop = true\nresolution = '960x540'"
        ));
        assert_eq!(film.frames(), 3 * period, "{world}");
        let control = Control::unstoppable();
        block_on(film.warm_up(&control)).unwrap();
        let frames: Vec<_> = (0..=film.frames() as i64)
            .map(|index| rgb(&block_on(film.frame(index, &control)).unwrap()))
            .collect();
        let seam = mean_error(&frames[0], &frames[frames.len() - 1]);
        assert!(
            seam < 0.1 * mean_error(&frames[0], &frames[3]),
            "{world}: {seam}"
        );
    }
}

#[test]
fn a_world_that_cannot_loop_is_told_why() {
    for (world, cause) in [
        ("pattern = 'diehard'", "dies out at generation 130"),
        (
            "size = '30x30'\nrevolutions = [{ x = 9, y = 9, strength = 5 }]",
            "does not repeat within 20,000 generations, since chance picks",
        ),
        (
            "pattern = 'blinker'\npolarization = 0.3",
            "sides are left to chance",
        ),
    ] {
        let message = try_film(&format!("{world}\n[clip]\nloop = true"))
            .err()
            .unwrap()
            .to_string();
        assert!(message.contains(cause), "{message}");
    }
}

fn directed(text: &str) -> (Direction, Pacing) {
    let run = recording(text);
    let stretch = stretch_of(&run);
    let control = Control::unstoppable();
    let viewport = run.direction.clip.resolution.unwrap_or(VIEWPORT);
    let direction = block_on(direct(
        run.replay(0).unwrap(),
        run.direction,
        stretch,
        viewport,
        &control,
    ))
    .unwrap();
    let pacing = Pacing::new(stretch.as_planned(&direction.clip), &direction, 30);
    (direction, pacing)
}

#[test]
fn the_director_moves_in_on_a_strike_slows_for_it_and_hurries_through_a_still_board() {
    let frozen = "rule = 'B/S012345678'\nunpersuaded = 'stays'\npolarization = 0\ndensity = 0.3\nrevolutions = []\nend = 900";
    let strikes = [300, 600]
        .map(|at| {
            format!("[[at]]\ngeneration = {at}\nstrike = {{ x = 50, y = 20, strength = 6 }}\n")
        })
        .concat();
    let title = "[[at]]\ngeneration = 0\ntitle = 'Hi'\n[[at]]\ngeneration = 30\ntitle = ''";
    let (direction, pacing) = directed(&format!("{frozen}\n{strikes}{title}"));
    assert!(pacing.speed_at(301) < 7.0 && pacing.speed_at(450) > 50.0);
    assert!(
        (601..650).contains(&pacing.to),
        "the dead end stays: {}",
        pacing.to
    );
    let close = direction.cue(301).shot.area.unwrap();
    assert!(close.encloses(Rect::new(44, 14, 13, 13)));
    assert!(
        Camera::framing(close, VIEWPORT).scale
            > 1.5 * Camera::framing(Rect::new(0, 0, 70, 70), VIEWPORT).scale
    );
    assert_eq!(direction.cue(450).shot.area, None);
    let title_ends = direction.titles.block_at(0).unwrap().generations.end;
    assert!((2.9..3.1).contains(&pacing.second_of(title_ends)));
}

#[test]
fn the_director_fits_any_run_to_a_length_and_skips_an_empty_opening() {
    for end in [1, 40, 5000] {
        let (_, pacing) = directed(&format!("end = {end}\n[clip]\nduration = 8"));
        assert_eq!(pacing.frames, 240);
        assert!(
            pacing.from < pacing.to && (end == 1 || pacing.from > 0),
            "{pacing:?}"
        );
    }
}

const BUSY: &str = "density = 0.4\nend = 30\n[clip]\nresolution = '640x360'";

fn write_within(
    name: &str,
    bytes: u64,
    resolution: Resolution,
) -> (anyhow::Result<Option<String>>, Vec<u8>) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    fs::write(&path, "earlier").unwrap();
    let limit = Some(Limit {
        size: MaxSize(bytes),
        resolution,
    });
    let control = Control::unstoppable();
    let result = block_on(export_within(
        film(BUSY),
        Container::of(&path).unwrap(),
        &path,
        limit,
        &control,
        |_| {},
    ));
    (result, fs::read(path).unwrap())
}

#[test]
fn a_size_limit_holds_or_says_why_not_and_leaves_the_earlier_file() {
    let (_, unlimited) = write_within("clip.mp4", u64::MAX, Resolution::Fixed);
    assert!(unlimited.len() > 800_000, "{}", unlimited.len());
    let (result, bytes) = write_within("clip.mp4", 400_000, Resolution::Fixed);
    assert!(
        result.unwrap().is_none() && (280_000..=400_000).contains(&bytes.len()),
        "{}",
        bytes.len()
    );

    let (result, bytes) = write_within("clip.gif", 1_200_000, Resolution::MayShrink);
    assert!(result.unwrap().unwrap().contains("to fit in 1200 kB") && bytes.len() <= 1_200_000);
    let mut decoder = ::gif::DecodeOptions::new().read_info(&bytes[..]).unwrap();
    let delays = std::iter::from_fn(|| decoder.read_next_frame().unwrap().map(|frame| frame.delay));
    assert_eq!(delays.sum::<u16>(), 300);

    let (result, bytes) = write_within("clip.mp4", 5000, Resolution::Fixed);
    assert!(
        result
            .unwrap_err()
            .to_string()
            .contains("cannot fit in 5 kB: at 640x360 it needs about")
    );
    assert_eq!(bytes, b"earlier");
}

#[test]
fn a_cancelled_export_leaves_the_earlier_file() {
    for name in ["clip.mp4", "clip.gif", "clip.wav"] {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join(name);
        fs::write(&path, "earlier").unwrap();
        let control = Control::unstoppable();
        let container = Container::of(&path).unwrap();
        let mut film = film("end = 30");
        if container.can_hold_sound() {
            film = film.with_sound(Default::default(), Vec::new());
        }
        let result = block_on(export_within(
            film,
            container,
            &path,
            None,
            &control,
            |_| control.cancel(),
        ));
        assert!(result.unwrap_err().is::<Cancelled>());
        assert_eq!(fs::read(path).unwrap(), b"earlier");
    }
}

#[test]
fn a_preview_that_jumps_into_a_camera_move_is_close_to_the_exported_frame() {
    let text = "density = 0.3\nend = 60\n[[at]]\ngeneration = 10\ncamera = { area = [0, 0, 20, 20], over = 45 }";
    let exported = painted(film(text));
    let mut preview = film(text);
    for index in [150, 20, 100] {
        let preview_frame = rgb(&block_on(
            preview.preview_frame(index as i64, &Control::unstoppable()),
        )
        .unwrap()
        .frame);
        let error = mean_error(&preview_frame, &exported[index]);
        assert!(
            error < 0.25 * mean_error(&preview_frame, &exported[index + 6]),
            "frame {index} is off by {error}"
        );
    }
}

#[test]
fn an_end_speed_is_reached_by_the_same_factor_every_second() {
    // From 10 to 10 * 2^20 generations a second, this many take 20 seconds.
    let end = (10.0 * f64::from((1 << 20) - 1) / 2f64.ln()) as u64;
    let text = format!("pattern = 'glider'\nend = {end}\n[clip]\nspeed = 10\nend_speed = 10485760");
    let pacing = film(&text).pacing().clone();
    let shown = |frame| pacing.board_at(pacing.position_in(frame));
    assert_eq!((pacing.frames, shown(599)), (600, end));
    assert!((0..600).map(shown).is_sorted());
    for second in 3..20 {
        let expected = 10.0 * (2f64.powi(second) - 1.0) / 2f64.ln();
        assert!(
            (shown(30 * i64::from(second) - 1) as f64 / expected - 1.0).abs() < 0.02,
            "{second}"
        );
    }
    let slowing = generations(
        "pattern = 'glider'\nend = 9000\n[clip]\nspeed = 1000\nend_speed = 10\nduration = 4",
    );
    assert_eq!((slowing.len(), slowing[0], slowing[119]), (120, 0, 9000));
    assert!(slowing[10] > 20 * (slowing[119] - slowing[109]));
}

#[test]
fn a_zoom_widens_by_the_same_factor_every_second_about_one_spot() {
    let mut film = film(
        "pattern = 'glider'\nend = 100\n[clip]\nzoom_from = [100, 50, 32, 18]\nzoom_to = [-160000, -90000, 320000, 180000]",
    );
    let mut lens_at = |frame| {
        block_on(film.preview_frame(frame, &Control::unstoppable()))
            .unwrap()
            .lens
            .camera
    };
    let framing = |area| Camera::framing(area, VIEWPORT);
    assert_eq!(lens_at(0), framing(Rect::new(100, 50, 32, 18)));
    assert_eq!(
        lens_at(299),
        framing(Rect::new(-160_000, -90_000, 320_000, 180_000))
    );
    let cameras = [60, 120, 180, 240].map(lens_at);
    let factors: Vec<f64> = cameras
        .windows(2)
        .map(|pair| pair[0].scale / pair[1].scale)
        .collect();
    assert!(
        factors
            .iter()
            .all(|factor| *factor > 5.0 && (factor / factors[0] - 1.0).abs() < 1e-6),
        "{factors:?}"
    );
    assert!(
        cameras
            .iter()
            .all(|camera| camera.cells_in(VIEWPORT).contains(Point::new(116, 59)))
    );
}

/// The cells that each frame shows, beside those that live in it.
fn views(text: &str) -> Vec<[Rect; 2]> {
    let mut replay = recording(text).replay(0).unwrap();
    let mut film = film(text);
    let view = |index| {
        let lens = block_on(film.preview_frame(index, &Control::unstoppable()))
            .unwrap()
            .lens;
        let generation = film.pacing().board_at(film.pacing().position_in(index));
        replay.seek(generation, || true).unwrap();
        [
            lens.camera.cells_in(lens.viewport),
            replay.world().bounds().unwrap(),
        ]
    };
    (0..60).map(view).collect()
}

#[test]
fn a_following_camera_keeps_a_spaceship_in_view_at_any_speed() {
    for speed in [10, 150, 100_000] {
        let text = format!(
            "pattern = 'lwss'\nend = {}\n[clip]\nspeed = {speed}",
            2 * speed
        );
        for [shown, life] in views(&text) {
            assert!(
                shown.encloses(life.grown(3)),
                "at {speed}: {life:?} in {shown:?}"
            );
        }
    }
}

#[test]
fn the_director_keeps_a_quiet_opening_and_shows_each_ring_that_an_upright_frame_cannot_hold_together()
 {
    assert_eq!(
        directed("pattern = 'gosper-glider-gun'\nend = 3000").1.from,
        0
    );

    let territories = include_str!("../../assets/worlds/territories.toml");
    let text = format!("end = 100\n{territories}\n[clip]\nresolution = '90x160'\nfit = 'fill'");
    let (direction, _) = directed(&text);
    let shots: Vec<Rect> = direction
        .shots
        .values()
        .filter_map(|shot| shot.area)
        .collect();
    for x in [36, 92] {
        assert!(
            shots
                .iter()
                .any(|area| area.encloses(Rect::new(x - 7, 29, 15, 15))),
            "{shots:?}"
        );
    }
}
