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
