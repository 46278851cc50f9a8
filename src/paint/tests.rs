use proptest::prelude::*;

use super::*;
use crate::{
    sim::{Action, Cell, Cells, Point, Rect},
    testing::{seeded, world},
};

const VIEWPORT: Viewport = Viewport {
    width: 301,
    height: 203,
};

fn colour_at(frame: &Frame, camera: Camera, cell: Point) -> Option<Rgb> {
    let pixel = camera
        .to_pixels(Spot::middle_of(cell), frame.viewport())
        .cell();
    frame.viewport().rect().contains(pixel).then(|| {
        Rgb::of_pixel(
            frame.pixels()[(pixel.y * i64::from(frame.viewport().width) + pixel.x) as usize],
        )
    })
}

fn painted(world: &World, camera: Camera) -> Frame {
    let mut frame = Frame::new(VIEWPORT);
    let mut painter = Painter::default();
    painter.read(world, camera, VIEWPORT, &Look::flat());
    painter.paint(&mut frame, camera, &Look::flat(), Pace::INSTANT);
    frame
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn each_cell_is_painted_where_the_camera_says(x in -40.0..110.0, y in -40.0..110.0, scale in 2.0..40.0, infinite in any::<bool>()) {
        let world = world(if infinite { "preset = 'immigration'" } else { "density = 0.5" });
        let camera = Camera { centre: Spot { x, y }, scale };
        let colours = Look::flat().colours();
        let frame = painted(&world, camera);
        for cell in Rect::new(-40, -40, 120, 120).points() {
            let expected = match world.cell(cell) {
                Cell::Dead if world.settings().area().is_some_and(|area| !area.contains(cell)) => colours.backdrop,
                Cell::Dead => colours.dead,
                Cell::Blue => colours.blue,
                Cell::Red => colours.red,
            };
            prop_assert!(colour_at(&frame, camera, cell).is_none_or(|colour| colour == expected), "{cell:?}");
        }
    }
}

#[test]
fn at_every_zoom_a_lone_cell_shows_and_a_crowd_is_brighter() {
    let lone = world("preset = 'conway'\ncells = 'o!'\nposition = [0, 0]");
    let crowd = world("preset = 'conway'\nsize = '256x256'\ndensity = 1");
    for zoom in 1..40 {
        let camera = Camera {
            centre: Spot::default(),
            scale: 0.5f64.powi(zoom),
        };
        let brightest = |world| {
            painted(world, camera)
                .pixels()
                .iter()
                .map(|pixel| pixel[2])
                .max()
                .unwrap()
        };
        assert!(brightest(&lone) > 80, "{zoom}");
        assert!(zoom > 8 || brightest(&crowd) > brightest(&lone), "{zoom}");
    }
}

#[test]
fn a_death_fades_and_leaves_a_trail_only_when_asked() {
    let frames_to_fade = |look: Look| {
        let mut world = world("density = 1");
        let mut painter = Painter::default();
        let mut frame = Frame::new(VIEWPORT);
        let camera = Camera::showing(&world, VIEWPORT);
        painter.read(&world, camera, VIEWPORT, &look);
        painter.paint(&mut frame, camera, &look, Pace::INSTANT);
        world.apply(&Action::Clear).unwrap();
        painter.read(&world, camera, VIEWPORT, &look);
        let frames = (1..).find(|_| {
            painter.paint(
                &mut frame,
                camera,
                &look,
                Pace {
                    seconds: 1.0 / 60.0,
                    speed: 10.0,
                },
            );
            !painter.is_fading()
        });
        assert!(frame == painted(&world, camera));
        frames.unwrap()
    };
    assert!((4..12).contains(&frames_to_fade(Look::flat())));
    assert!((60..150).contains(&frames_to_fade(Look {
        trails: true,
        ..Look::flat()
    })));
}

#[test]
fn zooming_keeps_the_cell_under_the_pointer() {
    let mut camera = Camera {
        centre: Spot { x: 35.0, y: 35.0 },
        scale: 3.0,
    };
    let pixel = Spot { x: 20.5, y: 170.5 };
    let cell = camera.to_world(pixel, VIEWPORT).cell();
    camera.zoom(7.3, pixel, VIEWPORT);
    assert_eq!(
        (camera.to_world(pixel, VIEWPORT).cell(), camera.scale),
        (cell, 3.0 * 7.3)
    );
}

#[test]
fn arrows_and_emoji_are_not_drawn_as_the_box_of_a_missing_letter() {
    let [missing, arrow, emoji] = ["\u{10ffff}", "→", "🔥"].map(|text| {
        let mut patch = Patch::new(VIEWPORT);
        text::Text::line(text, 30.0).draw(&mut patch, Spot { x: 10.0, y: 10.0 }, Rgb([0; 3]));
        let mut frame = Frame::new(VIEWPORT);
        patch.lay_over(&mut frame);
        frame
    });
    assert!(arrow != missing && emoji != missing && arrow != emoji);
}

#[test]
fn words_of_any_length_stay_in_the_frame_and_clear_of_a_feeds_controls() {
    use crate::history::{Role, Words};
    let world = crate::testing::world("");
    for [width, height] in [[1080, 1920], [1920, 1080], [240, 240]] {
        let viewport = Viewport { width, height };
        let lens = Scene::new(
            &world,
            Camera::showing(&world, viewport),
            viewport,
            Look::default(),
        )
        .lens;
        for text in ["Hi".to_owned(), "revolution ".repeat(80), "W".repeat(300)] {
            for role in Role::ALL {
                let caption = Caption::new(role, Words::from(text.clone()), Presence::FULL);
                let area = caption.area(lens);
                assert!(
                    safe_area(viewport).encloses(area),
                    "{role:?} in {viewport}: {area:?}"
                );
            }
        }
    }
}

#[test]
fn text_is_shaped_and_only_letters_that_no_font_has_are_missing() {
    let width = |text| text::Text::line(text, 60.0).width;
    assert!(width("AV") < width("A") + width("V") - 1.0, "no kerning");
    assert_eq!(width("e\u{301}"), width("é"));
    assert_eq!(
        missing_letters("Ωж → 🔥\n\u{10fffd} a\u{10fffd}"),
        ['\u{10fffd}']
    );
}

#[test]
fn a_filled_frame_shows_nothing_beyond_the_board_whatever_the_shot() {
    use crate::history::{Cue, Fit, Shot};
    let world = crate::testing::world("");
    let board = world.settings().area().unwrap();
    let corner = Shot {
        area: Some(crate::sim::Rect::new(-20, 60, 30, 30)),
        ..Shot::default()
    };
    for [width, height] in [[1080, 1920], [1920, 1080], [100, 100]] {
        let viewport = Viewport { width, height };
        for shot in [Shot::default(), Shot::FOLLOW, corner] {
            let cue = Cue {
                shot,
                ..Cue::default()
            };
            let camera = Director::fitting(Fit::Fill).camera(&world, cue, 0.0, 0.0, viewport);
            for [x, y] in [
                [0.5, 0.5],
                [f64::from(width) - 0.5, f64::from(height) - 0.5],
            ] {
                assert!(
                    board.contains(camera.to_world(Spot { x, y }, viewport).cell()),
                    "{shot:?} in {viewport}"
                );
            }
        }
    }
}
