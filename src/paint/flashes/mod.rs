//! Measures painted frames against WCAG 2.3.1. Run with `--nocapture` to see the figures.

mod games;

use std::sync::LazyLock;

use super::*;
use crate::{
    sim::{Point, Revolution},
    testing::world,
};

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
    static LIGHT: LazyLock<[f64; 256]> = LazyLock::new(|| {
        std::array::from_fn(|level| {
            let value = level as f64 / 255.0;
            if value <= 0.04045 {
                value / 12.92
            } else {
                ((value + 0.055) / 1.055).powf(2.4)
            }
        })
    });
    let [red, green, blue] = colour.0;
    [
        LIGHT[usize::from(red)],
        LIGHT[usize::from(green)],
        LIGHT[usize::from(blue)],
    ]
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
    clicking: Clicking,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Clicking {
    Never,
    /// A strike on one spot, again and again, with every effect shown.
    Every {
        seconds: f64,
    },
}

fn frames(
    scenario: &str,
    look: Look,
    Viewing {
        cells,
        speed,
        fps,
        clicking,
    }: Viewing,
) -> impl Iterator<Item = Frame> {
    let mut world = world(scenario);
    let mut compositor = Compositor::default();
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
        let mut scene = Scene::new(&world, camera, SCREEN, look);
        if let Clicking::Every { seconds: gap } = clicking {
            let second = f64::from(index) / f64::from(fps);
            let ages = (0..8).map(|earlier| second % gap + f64::from(earlier) * gap);
            scene.add_revolutions(&world, None);
            scene.add_comets(&world, second * f64::from(speed));
            scene
                .add_strikes(ages.map(|age| (Revolution::new(Point::new(37, 37), cells / 6), age)));
            scene.add_ripple(camera.centre, second % gap);
        }
        let pace = Pace {
            seconds: 1.0 / f64::from(fps),
            speed: speed.into(),
        };
        compositor.compose(&world, &scene, pace)
    })
}

fn flashing_share(scenario: &str, look: Look, viewing: Viewing) -> f64 {
    flashing_share_of(frames(scenario, look, viewing), viewing.fps)
}

/// The most of a field that flashes, whether in step or not.
fn flashing_share_of(frames: impl Iterator<Item = Frame>, fps: u32) -> f64 {
    let mut traces = Vec::new();
    let mut worst = 0f64;
    for (index, frame) in (0..).zip(frames) {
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
            .map(|trace| trace.is_flashing(index, fps))
            .collect();
        if flashing.contains(&true) {
            worst = worst.max(worst_field(&flashing));
        }
    }
    worst
}

/// Cells from top to bottom, and frames a second.
const EVERY_ZOOM: &[(u32, u32)] = &[(8, 60), (24, 30), (72, 60), (190, 30)];
/// Shaped cells at their largest and smallest. Smaller ones are plain in every theme.
const SHAPED_ZOOMS: &[(u32, u32)] = &[(8, 60), (38, 30)];

fn worst_share(zooms: &[(u32, u32)], look: Look, speeds: &[u32], clicking: Clicking) -> f64 {
    let mut worst = 0f64;
    for &(cells, fps) in zooms {
        let shares = speeds.iter().map(|&speed| {
            flashing_share(
                "",
                look,
                Viewing {
                    cells,
                    speed,
                    fps,
                    clicking,
                },
            )
        });
        let shares: Vec<_> = shares.collect();
        println!(
            "{} {clicking:?}, {cells} cells high, {fps} fps, at {speeds:?} generations a second: {shares:.2?}",
            look.theme
        );
        worst = shares.into_iter().fold(worst, f64::max);
    }
    worst
}

/// Every cell lives in one generation and dies in the next.
const STROBE: &str = "preset = 'conway'\nsize = '70x70'\nrule = 'B0/S'\ndensity = 0";

#[test]
fn the_articles_world_is_no_hazard_at_any_speed_or_zoom() {
    assert!(
        worst_share(
            EVERY_ZOOM,
            Look::flat(),
            &[5, 10, 12, 15, 20, 30, 60, 600],
            Clicking::Never
        ) < HAZARD_SHARE
    );
}

fn themes() -> impl Iterator<Item = Look> {
    Theme::ALL.iter().map(|&theme| Look {
        theme,
        ..Look::default()
    })
}

#[test]
fn no_theme_makes_it_one() {
    let shares: Vec<f64> = themes()
        .filter(|look| !look.is_flat())
        .map(|look| {
            let zooms = if look == Look::default() {
                EVERY_ZOOM
            } else {
                SHAPED_ZOOMS
            };
            worst_share(zooms, look, &[12, 60], Clicking::Never)
        })
        .collect();
    assert!(
        shares.iter().all(|&share| share < HAZARD_SHARE),
        "{shares:?}"
    );
}

#[test]
fn nor_do_the_sides_own_colours_unless_the_player_is_told() {
    for sides in ["=#ffb000,=#00c8ff", "=#c0c0c0,=#b0b0b0", "=#28bc58,"] {
        let sides: crate::history::Sides = sides.parse().unwrap();
        assert_eq!(sides.warning(), None);
        for look in [Look::flat(), Look::default()] {
            let share = worst_share(
                SHAPED_ZOOMS,
                look.with_sides(&sides),
                &[10, 12, 30],
                Clicking::Never,
            );
            assert!(share < HAZARD_SHARE, "{sides}: {share}");
        }
    }
    for sides in [
        "=#ffffff,=#000080",
        "=#ff0000,=#4070ff",
        "=#ffff00,=#ffffff",
    ] {
        assert!(
            sides
                .parse::<crate::history::Sides>()
                .unwrap()
                .warning()
                .unwrap()
                .contains("may flash")
        );
    }
}

#[test]
fn nor_do_the_effects_of_furious_clicking() {
    let mut shares = Vec::new();
    // As fast as a hand can, and as fast as waves can follow each other.
    for seconds in [0.2, effects::WAVE_SECONDS + 0.01] {
        for look in themes() {
            shares.push(worst_share(
                &[(24, 60)],
                look,
                &[20],
                Clicking::Every { seconds },
            ));
        }
        shares.push(worst_share(
            SHAPED_ZOOMS,
            Look::default(),
            &[10, 30],
            Clicking::Every { seconds },
        ));
    }
    assert!(
        shares.iter().all(|&share| share < HAZARD_SHARE),
        "{shares:?}"
    );
}

/// All of the view is one ground, which springs light again and again: in rings, or all at once.
fn burning(ground: &str, springs_apart: usize) -> String {
    let places = || (1..70).step_by(springs_apart);
    let springs = places().flat_map(|x| {
        places().map(move |y| format!("{{ ground = 'blue-spring', area = [{x}, {y}, 1, 1] }}"))
    });
    let springs: Vec<String> = springs.collect();
    format!(
        "revolutions = []\nlay = [{{ ground = '{ground}', area = [0, 0, 70, 70] }}, {}]",
        springs.join(", ")
    )
}

#[test]
fn fuses_and_powder_are_no_hazard_even_where_they_fill_the_view() {
    let mut shares = Vec::new();
    // At these speeds each goes off from three to twelve times a second.
    for (ground, speeds) in [("fuse", [16, 20, 30, 60]), ("powder", [30, 130, 180, 500])] {
        for springs_apart in [3, 36] {
            for look in themes() {
                let is_usual = look == Look::default() || look.is_flat();
                for &speed in if is_usual { &speeds[..] } else { &speeds[1..2] } {
                    let viewing = Viewing {
                        cells: 24,
                        speed,
                        fps: 60,
                        clicking: Clicking::Never,
                    };
                    let share = flashing_share(&burning(ground, springs_apart), look, viewing);
                    println!(
                        "{ground}, springs {springs_apart} apart, {}, {speed} generations a second: {share:.2}",
                        look.theme
                    );
                    shares.push(share);
                }
            }
        }
    }
    assert!(
        shares.iter().all(|&share| share < HAZARD_SHARE),
        "{shares:.2?}"
    );
}

fn every_look() -> impl Iterator<Item = Look> {
    themes().flat_map(|look| {
        Palette::ALL
            .iter()
            .map(move |&palette| Look { palette, ..look })
    })
}

#[test]
fn with_flicker_allowed_the_measure_does_find_a_hazard() {
    let look = Look {
        flicker: true,
        ..Look::flat()
    };
    let viewing = Viewing {
        cells: 72,
        speed: 60,
        fps: 60,
        clicking: Clicking::Never,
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
            clicking: Clicking::Never,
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
    // A lit theme differs only in its colours between the palettes, and both keep the sides equally bright.
    for look in
        every_look().filter(|look| look.theme == Theme::Flat || look.palette == Palette::Night)
    {
        let look = Look { calm: true, ..look };
        for (scenario, speed) in [(STROBE, 7), (STROBE, 30), ("polarization = 1", 8)] {
            assert_eq!(
                flashing_share(
                    scenario,
                    look,
                    Viewing {
                        cells: 24,
                        speed,
                        fps: 30,
                        clicking: Clicking::Never
                    }
                ),
                0.0
            );
        }
    }
}

#[test]
fn no_cell_is_a_saturated_red_and_a_change_of_sides_is_no_flash() {
    for colours in every_look().map(|look| look.colours()) {
        assert!(
            (luminance(colours.blue) - luminance(colours.red)).abs() < 0.1,
            "{colours:?}"
        );
        for level in 0..=255u8 {
            let [red, green, blue] = linear(colours.cell(0.0, f32::from(level) / 255.0));
            assert!(red / (red + green + blue) < 0.8, "{colours:?}");
        }
    }
}
