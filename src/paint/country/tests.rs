use super::*;
use crate::{
    paint::{Camera, Compositor, Frame, Look, Pace, Scene, Spot, Viewport},
    sim::{Action, Cell, Cover, GroundName, Lay, World},
    testing::world,
};

const VIEWPORT: Viewport = Viewport {
    width: 480,
    height: 360,
};
const CAMERA: Camera = Camera {
    centre: Spot { x: 20.0, y: 15.0 },
    scale: 12.0,
};

fn board(more: &str) -> World {
    world(&format!(
        "size = '40x30'\ndensity = 0\nrevolutions = []\n{more}"
    ))
}

/// With no plants.
fn bare(life: Life) -> Country {
    Country {
        clearings: vec![Rect::new(0, 0, 40, 30)],
        ..Country::new(Landscape::Meadow, life, 1)
    }
}

fn scene_of(world: &World, country: Country) -> Scene {
    let mut scene = Scene::new(world, CAMERA, VIEWPORT, Look::default());
    scene.set_in(country);
    scene
}

fn picture(compositor: &mut Compositor, world: &World, country: Country) -> Frame {
    compositor.compose(world, &scene_of(world, country), Pace::INSTANT)
}

/// The channel that is strongest: 0 for red, 1 for green and 2 for blue.
fn hue_of(pixel: [u8; 4]) -> usize {
    (0..3).max_by_key(|&channel| pixel[channel]).unwrap()
}

#[test]
fn fuses_that_lie_one_cell_apart_are_not_painted_as_one() {
    let with_gap = |gap: i64| {
        let world = board(&format!(
            "lay = [{{ ground = 'fuse', area = [5, 10, 30, 3] }}, {{ ground = 'fuse', area = [5, {}, 30, 3] }}]",
            13 + gap
        ));
        let frame = picture(&mut Compositor::default(), &world, bare(Life::Sparks));
        let line = frame
            .pixels()
            .chunks(VIEWPORT.width as usize)
            .nth(13 * 12 + 6)
            .unwrap();
        line[120..360].iter().map(|pixel| pixel[0]).max().unwrap()
    };
    assert!(with_gap(0) > 160 && with_gap(1) < 70);
}

#[test]
fn the_picture_follows_ground_that_is_laid_and_taken_back() {
    let before = board("");
    let mut after = before.clone();
    let fuse = Lay::new(
        GroundName::known("fuse"),
        Cover::Area(Rect::new(18, 5, 5, 20)),
    );
    after.apply(&Action::Lay(fuse)).unwrap();
    let mut compositor = Compositor::default();
    let frames =
        [&before, &after, &before].map(|world| picture(&mut compositor, world, bare(Life::Sparks)));
    assert_eq!(
        frames
            .each_ref()
            .map(|frame| hue_of(frame.pixels()[180 * 480 + 246])),
        [1, 0, 1]
    );
    assert!(frames[0] == frames[2]);
}

#[test]
fn a_realm_colours_the_land_between_its_cells_and_sparks_do_not() {
    let mut world = board("");
    for (left, state) in [(0, Cell::Blue), (28, Cell::Red)] {
        for x in (left..left + 12).step_by(2) {
            let cover = Cover::Area(Rect::new(x, 0, 1, 30));
            world.apply(&Action::Paint { cover, state }).unwrap();
        }
    }
    // The cells' glow has their colour too, so the land is looked at before it is lit.
    let hues = |life| {
        let scene = scene_of(&world, bare(life));
        let mut compositor = Compositor::default();
        compositor.read(&world, scene.lens);
        let lit = compositor.light_cells(&scene, Pace::INSTANT).unwrap();
        let line: Vec<_> = lit.underlay.unwrap().along(180).collect();
        [5, 20, 33].map(|x| hue_of(line[12 * x + 6]))
    };
    assert_eq!(hues(Life::Realms), [2, 1, 0]);
    assert_eq!(hues(Life::Sparks), [1, 1, 1]);
}

#[test]
fn held_land_keeps_its_light_and_shade() {
    let mut world = board("");
    let cover = Cover::Area(Rect::new(0, 0, 40, 30));
    let state = Cell::Red;
    world.apply(&Action::Paint { cover, state }).unwrap();
    // From the darkest outline of a tree to the lightest place, in the strongest channel.
    let contrast = |life, channel: usize| {
        let scene = scene_of(&world, Country::new(Landscape::Meadow, life, 1));
        let mut compositor = Compositor::default();
        compositor.read(&world, scene.lens);
        let lit = compositor.light_cells(&scene, Pace::INSTANT).unwrap();
        let underlay = lit.underlay.unwrap();
        let pixels = (0..360).flat_map(|line| underlay.along(line));
        let mut levels: Vec<u8> = pixels.map(|pixel| pixel[channel]).collect();
        levels.sort_unstable();
        levels[levels.len() * 99 / 100] - levels[levels.len() / 100]
    };
    let [held, open] = [(Life::Realms, 0), (Life::Sparks, 1)]
        .map(|(life, channel)| f32::from(contrast(life, channel)));
    // A flat stain of the same strength would leave under half.
    assert!(held > 0.7 * open, "{held} of {open}");
}
