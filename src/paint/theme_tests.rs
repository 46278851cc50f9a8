//! The lit themes show what they are meant to, and hide no cell.

use proptest::prelude::*;

use super::*;
use crate::{
    sim::{Action, Cell, Point, Rect, Revolution},
    testing::{seeded, world},
};

const VIEWPORT: Viewport = Viewport {
    width: 400,
    height: 240,
};

fn lit_looks() -> impl Iterator<Item = Look> {
    let looks = Theme::ALL.iter().map(|&theme| Look {
        theme,
        ..Look::default()
    });
    looks.filter(|look| !look.is_flat())
}

fn scene(world: &World, look: Look) -> Scene {
    Scene::new(world, Camera::showing(world, VIEWPORT), VIEWPORT, look)
}

fn composed(world: &World, scene: &Scene) -> Frame {
    Compositor::default().compose(world, scene, Pace::INSTANT)
}

/// The brightest pixel of a cell.
fn peak(frame: &Frame, camera: Camera, cell: Point) -> Option<[u8; 4]> {
    let corner = camera.to_pixels(Spot::corner_of(cell), VIEWPORT);
    let corner = Point::new(corner.x.round() as i64, corner.y.round() as i64);
    let square = Rect::new(corner.x, corner.y, camera.scale as i64, camera.scale as i64);
    if square.intersection(VIEWPORT.rect()) != Some(square) {
        return None;
    }
    let pixels = square
        .points()
        .map(|at| frame.pixels()[levels::index(VIEWPORT.rect(), at)]);
    pixels.max_by_key(|&pixel| brightness(pixel))
}

fn brightness([red, _, blue, _]: [u8; 4]) -> u8 {
    red.max(blue)
}

/// A full board, blue on the left and red on the right.
fn two_lands() -> World {
    let mut world = world("size = '40x24'\nrevolutions = []\nrule = 'B/S'\npolarization = 0");
    let mut snapshot = world.snapshot();
    let side = |at: Point| if at.x < 20 { Cell::Blue } else { Cell::Red };
    for at in Rect::new(0, 0, 40, 24).points() {
        snapshot.cells.add_cell(at, side(at));
    }
    world = World::restore(&snapshot);
    world
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn in_every_theme_each_cell_can_be_read(x in 0.0..70.0, y in 0.0..70.0, scale in 2.0..40.0, is_colour_blind in any::<bool>()) {
        let world = world("density = 0.4");
        let camera = Camera { centre: Spot { x, y }, scale };
        let palette = if is_colour_blind { Palette::ColourBlind } else { Palette::Night };
        for look in lit_looks() {
            let frame = composed(&world, &Scene::new(&world, camera, VIEWPORT, Look { palette, ..look }));
            for cell in Rect::new(0, 0, 70, 70).points() {
                let Some(pixel) = peak(&frame, camera, cell) else { continue };
                let [red, _, blue, _] = pixel;
                let is_right = match world.cell(cell) {
                    Cell::Dead => brightness(pixel) < 128,
                    Cell::Blue => blue > red && blue > 80,
                    Cell::Red => red > blue && red > 80,
                };
                prop_assert!(is_right, "{:?} at {cell:?}: {pixel:?}", look.theme);
            }
        }
    }
}

#[test]
fn at_every_zoom_a_lone_cell_shows() {
    let lone = world("preset = 'conway'\ncells = 'o!'\nposition = [0, 0]");
    for look in lit_looks() {
        for zoom in -8..43 {
            let camera = Camera {
                centre: Spot { x: 0.5, y: 0.5 },
                scale: 0.5f64.powi(zoom),
            };
            let frame = composed(&lone, &Scene::new(&lone, camera, VIEWPORT, look));
            let least = if zoom <= 0 { 180 } else { 70 };
            assert!(
                frame.pixels().iter().any(|pixel| pixel[2] > least),
                "{:?} {zoom}",
                look.theme
            );
        }
    }
}

#[test]
fn a_front_is_brighter_than_the_land_behind_it() {
    let world = two_lands();
    for look in lit_looks() {
        let scene = scene(&world, look);
        let frame = composed(&world, &scene);
        let at = |x| brightness(peak(&frame, scene.lens.camera, Point::new(x, 12)).unwrap());
        assert!(
            at(19) > at(12) + 30 && at(20) > at(27) + 30,
            "{:?}",
            look.theme
        );
    }
}

#[test]
fn no_cell_is_dimmed_where_life_is_sparse_or_one_side_is_alone() {
    for scenario in [
        "size = '40x24'\ndensity = 0.08",
        "preset = 'conway'\nsize = '40x24'\ndensity = 0.6",
    ] {
        let world = world(scenario);
        let scene = scene(&world, Look::default());
        let frame = composed(&world, &scene);
        for cell in Rect::new(0, 0, 40, 24)
            .points()
            .filter(|&cell| world.cell(cell) != Cell::Dead)
        {
            assert!(
                brightness(peak(&frame, scene.lens.camera, cell).unwrap()) > 185,
                "{scenario} {cell:?}"
            );
        }
    }
}

#[test]
fn a_death_leaves_an_ember_and_then_the_picture_rests() {
    let mut world = two_lands();
    let scene = scene(&world, Look::default());
    let mut compositor = Compositor::default();
    compositor.compose(&world, &scene, Pace::INSTANT);
    world.apply(&Action::Clear).unwrap();
    let pace = Pace {
        seconds: 0.1,
        speed: 10.0,
    };
    let frames: Vec<Frame> = (0..8)
        .map(|_| compositor.compose(&world, &scene, pace))
        .collect();
    let empty = composed(&world, &scene);
    let at = |frame| brightness(peak(frame, scene.lens.camera, Point::new(10, 12)).unwrap());
    assert!(at(&frames[1]) > at(&empty) + 30);
    assert!(frames[7] == empty && !compositor.cells.is_fading());
}

#[test]
fn a_strike_marks_the_board_for_seconds_and_reduced_motion_leaves_out_what_flies() {
    let world = two_lands();
    let strike = Revolution::new(Point::new(10, 12), 4);
    let struck = |look: Look, age: f64| {
        let mut scene = scene(&world, look);
        scene.add_strikes([(strike, age)]);
        scene
    };
    for look in lit_looks().chain([Look::flat()]) {
        let untouched = composed(&world, &scene(&world, look));
        assert!(composed(&world, &struck(look, 2.5)) != untouched);
        assert!(composed(&world, &struck(look, STRIKE_SECONDS)) == untouched);
    }
    let has_burst = |look| {
        struck(look, 0.2)
            .unwrapped_marks()
            .iter()
            .any(|mark| matches!(mark, Mark::Burst { .. }))
    };
    assert!(has_burst(Look::default()));
    assert!(!has_burst(Look {
        reduced_motion: true,
        ..Look::default()
    }));
}

#[test]
fn in_every_look_each_ground_is_seen_and_differs_from_the_others_by_more_than_its_hue() {
    let viewport = Viewport {
        width: 96,
        height: 96,
    };
    for (&theme, &palette) in Theme::ALL
        .iter()
        .flat_map(|theme| Palette::ALL.iter().map(move |palette| (theme, palette)))
    {
        let look = Look {
            theme,
            palette,
            ..Look::default()
        };
        let greys = |lay: &str| -> Vec<f64> {
            let world = crate::testing::world(&format!("size = '8x8'\nrevolutions = []\n{lay}"));
            let grey = |pixel: &[u8; 4]| {
                pixel[..3]
                    .iter()
                    .map(|&level| f64::from(level))
                    .sum::<f64>()
                    / 3.0
            };
            cover(&world, viewport, &look)
                .pixels()
                .iter()
                .map(grey)
                .collect()
        };
        let bare = greys("");
        // Where it is lighter or darker than its own mean, away from the rim. A tint alone would leave this the same.
        let marks: Vec<Vec<bool>> = crate::sim::Texture::ALL
            .iter()
            .map(|texture| {
                let laid = greys(&format!("lay = [{{ ground = 'a', area = [0, 0, 8, 8] }}]\ngrounds.a.texture = '{texture}'"));
                let inside = Rect::new(24, 24, 48, 48).points().map(|at| (at.y * 96 + at.x) as usize);
                let ink: Vec<f64> = inside.map(|at| (laid[at] - bare[at]).abs()).collect();
                let mean = ink.iter().sum::<f64>() / ink.len() as f64;
                let most = ink.iter().copied().fold(0.0, f64::max);
                assert!(most > 25.0 && most - mean > 4.0, "{texture} in {look:?}: {mean} to {most}");
                ink.iter().map(|&ink| ink > mean).collect()
            })
            .collect();
        for (index, own) in marks.iter().enumerate() {
            for other in &marks[..index] {
                let differing = own
                    .iter()
                    .zip(other)
                    .filter(|(own, other)| own != other)
                    .count();
                assert!(differing * 8 > own.len(), "texture {index} in {look:?}");
            }
        }
    }
}
