//! Measures painted frames against WCAG 2.3.1. Run with `--nocapture` to see the figures.

use super::*;
use crate::{sim::Point, testing::world};

/// The standard's 1024x768 screen and its 10 degree field, at a quarter of their size.
const SCREEN: Viewport = Viewport {
    width: 256,
    height: 192,
};
const FIELD: [usize; 2] = [85, 64];
const HAZARD_SHARE: f64 = 0.25;
const SECONDS: u32 = 5;
/// One more than three flashes make.
const TRANSITIONS: usize = 7;

fn linear(colour: Rgb) -> [f64; 3] {
    let channels = colour.0.map(|channel| f64::from(channel) / 255.0);
    channels.map(|value| {
        if value <= 0.04045 {
            value / 12.92
        } else {
            ((value + 0.055) / 1.055).powf(2.4)
        }
    })
}

fn luminance(colour: Rgb) -> f64 {
    let [red, green, blue] = linear(colour);
    0.2126 * red + 0.7152 * green + 0.0722 * blue
}

/// One pixel's luminance through time.
#[derive(Clone, Copy)]
struct Trace {
    /// The peak or valley that the next transition starts from.
    extreme: f64,
    is_rising: bool,
    /// The frames of the latest transitions, newest first.
    transitions: [Option<u32>; TRANSITIONS],
}

impl Trace {
    fn follow(&mut self, luminance: f64, frame: u32) {
        if (luminance > self.extreme) == self.is_rising {
            self.extreme = luminance;
        } else if (luminance - self.extreme).abs() >= 0.1 && luminance.min(self.extreme) < 0.8 {
            self.extreme = luminance;
            self.is_rising = !self.is_rising;
            self.transitions.rotate_right(1);
            self.transitions[0] = Some(frame);
        }
    }

    fn is_flashing(&self, frame: u32, fps: u32) -> bool {
        self.transitions[TRANSITIONS - 1].is_some_and(|first| frame - first < fps)
    }
}

/// The largest share of any one field that flashes.
fn worst_field(flashing: &[bool]) -> f64 {
    let [across, down] = FIELD;
    let width = SCREEN.width as usize;
    let mut columns = vec![0; width];
    let mut worst = 0;
    for (y, line) in flashing.chunks(width).enumerate() {
        for (x, column) in columns.iter_mut().enumerate() {
            *column += usize::from(line[x]);
            *column -= usize::from(y >= down && flashing[(y - down) * width + x]);
        }
        let mut sum = 0;
        for x in 0..width {
            sum = sum + columns[x] - if x >= across { columns[x - across] } else { 0 };
            worst = worst.max(sum);
        }
    }
    worst as f64 / (across * down) as f64
}

#[derive(Clone, Copy, Debug)]
struct Viewing {
    /// From the top of the screen to its bottom, with the disc's rim in the middle.
    cells: u32,
    speed: u32,
    fps: u32,
}

fn frames(
    scenario: &str,
    look: Look,
    Viewing { cells, speed, fps }: Viewing,
) -> impl Iterator<Item = Frame> {
    let mut world = world(scenario);
    let mut painter = Painter::default();
    let scale = f64::from(SCREEN.height) / f64::from(cells);
    let camera = Camera {
        centre: Spot::middle_of(Point::new(37, 37)),
        scale,
    };
    for _ in 0..200 {
        world.step().unwrap();
    }
    (0..SECONDS * fps).map(move |index| {
        for _ in index * speed / fps..(index + 1) * speed / fps {
            world.step().unwrap();
        }
        let mut frame = Frame::new(SCREEN);
        let pace = Pace {
            seconds: 1.0 / f64::from(fps),
            speed: speed.into(),
        };
        painter.paint(&mut frame, &world, Board::Changed, camera, &look, pace);
        frame
    })
}

/// The most of a field that flashes, whether in step or not.
fn flashing_share(scenario: &str, look: Look, viewing: Viewing) -> f64 {
    let mut traces = Vec::new();
    let mut worst = 0f64;
    for (index, frame) in (0..).zip(frames(scenario, look, viewing)) {
        let runs = frame.pixels().chunk_by(|a, b| a == b);
        let seen: Vec<_> = runs
            .flat_map(|run| std::iter::repeat_n(luminance(Rgb::of_pixel(run[0])), run.len()))
            .collect();
        if traces.is_empty() {
            traces.extend(seen.iter().map(|&extreme| Trace {
                extreme,
                is_rising: extreme > 0.2,
                transitions: [None; _],
            }));
        }
        for (trace, luminance) in traces.iter_mut().zip(seen) {
            trace.follow(luminance, index);
        }
        let flashing: Vec<_> = traces
            .iter()
            .map(|trace| trace.is_flashing(index, viewing.fps))
            .collect();
        if flashing.contains(&true) {
            worst = worst.max(worst_field(&flashing));
        }
    }
    worst
}

fn worst_share(scenario: &str, look: Look, speeds: &[u32]) -> f64 {
    let mut worst = 0f64;
    for (cells, fps) in [(8, 60), (24, 30), (72, 60), (190, 30)] {
        let shares = speeds
            .iter()
            .map(|&speed| flashing_share(scenario, look, Viewing { cells, speed, fps }));
        let shares: Vec<_> = shares.collect();
        println!("{cells} cells high, {fps} fps, at {speeds:?} generations a second: {shares:.2?}");
        worst = shares.into_iter().fold(worst, f64::max);
    }
    worst
}

/// Every cell lives in one generation and dies in the next.
const STROBE: &str = "preset = 'conway'\nsize = '70x70'\nrule = 'B0/S'\ndensity = 0";

#[test]
fn the_articles_world_is_no_hazard_at_any_speed_or_zoom() {
    assert!(worst_share("", Look::default(), &[5, 10, 12, 15, 20, 30, 60, 600]) < HAZARD_SHARE);
}

#[test]
fn with_flicker_allowed_the_measure_does_find_a_hazard() {
    let look = Look {
        flicker: true,
        ..Look::default()
    };
    let viewing = Viewing {
        cells: 72,
        speed: 60,
        fps: 60,
    };
    let share = flashing_share("", look, viewing);
    println!("with flicker allowed: {share:.2}");
    assert!(share > HAZARD_SHARE);
}

#[test]
fn the_opening_view_and_a_fast_gun_are_not_dimmed() {
    for (scenario, speed) in [
        ("", 10),
        ("pattern = 'gosper-glider-gun'\nsize = '70x70'", 30),
    ] {
        let viewing = Viewing {
            cells: 72,
            speed,
            fps: 60,
        };
        let flickering = Look {
            flicker: true,
            ..Look::default()
        };
        let guarded = frames(scenario, Look::default(), viewing);
        let plain = frames(scenario, flickering, viewing);
        assert!(guarded.eq(plain), "{scenario}");
    }
}

#[test]
fn in_calm_mode_not_even_a_strobe_flashes() {
    for &palette in Palette::ALL {
        let look = Look {
            palette,
            calm: true,
            ..Look::default()
        };
        for (scenario, speed) in [(STROBE, 7), (STROBE, 30), ("polarization = 1", 8)] {
            assert_eq!(
                flashing_share(
                    scenario,
                    look,
                    Viewing {
                        cells: 24,
                        speed,
                        fps: 30
                    }
                ),
                0.0
            );
        }
    }
}

#[test]
fn no_cell_is_a_saturated_red_and_a_change_of_sides_is_no_flash() {
    for colours in Palette::ALL.iter().map(|palette| palette.colours()) {
        assert!((luminance(colours.blue) - luminance(colours.red)).abs() < 0.1);
        for level in 0..=255u8 {
            let [red, green, blue] = linear(colours.cell(0.0, f32::from(level) / 255.0));
            assert!(red / (red + green + blue) < 0.8, "{colours:?}");
        }
    }
}
