//! The board on the screen: one sprite, whose texture is the painter's frame, pixel for pixel.

use std::time::Instant;

use bevy::{
    asset::{AssetEventSystems, RenderAssetUsages},
    core_pipeline::tonemapping::{DebandDither, Tonemapping},
    prelude::*,
    render::render_resource::{Extent3d, TextureDimension, TextureFormat},
};
use bevy_egui::EguiPostUpdateSet;

use super::{Grid, Overlay, ui::Play};
use crate::paint::Frame;

pub fn plugin(app: &mut App) {
    // Straight after the overlay, so that what a click did is on the screen in the same frame.
    let paint = paint
        .after(EguiPostUpdateSet::EndPass)
        .before(AssetEventSystems)
        .before(TransformSystems::Propagate);
    app.add_systems(Startup, spawn)
        .add_systems(PostUpdate, paint);
}

fn texture(size: UVec2, bytes: Vec<u8>) -> Image {
    let extent = Extent3d {
        width: size.x,
        height: size.y,
        depth_or_array_layers: 1,
    };
    Image::new(
        extent,
        TextureDimension::D2,
        bytes,
        TextureFormat::Rgba8UnormSrgb,
        RenderAssetUsages::default(),
    )
}

fn spawn(mut commands: Commands, mut images: ResMut<Assets<Image>>) {
    commands.spawn((
        Camera2d,
        Msaa::Off,
        Tonemapping::None,
        DebandDither::Disabled,
    ));
    commands.spawn(Sprite::from_image(
        images.add(texture(UVec2::ONE, vec![0; 4])),
    ));
}

fn paint(
    board: Single<(&mut Sprite, &mut Transform)>,
    window: Single<&Window>,
    mut images: ResMut<Assets<Image>>,
    mut clear: ResMut<ClearColor>,
    mut grid: ResMut<Grid>,
    mut overlay: ResMut<Overlay>,
) {
    let (start, (mut sprite, mut transform)) = (Instant::now(), board.into_inner());
    let mut play = Play {
        session: &mut grid,
        state: &mut overlay,
    };
    let (corner, viewport) = (play.view.corner_in_pixels(), play.view.viewport);
    let size = UVec2::new(viewport.width, viewport.height);
    let from_middle =
        Vec2::new(corner.x, corner.y) + (size.as_vec2() - window.physical_size().as_vec2()) / 2.0;
    transform.translation =
        (from_middle * Vec2::new(1.0, -1.0) / window.scale_factor()).extend(0.0);
    sprite.custom_size = Some(size.as_vec2() / window.scale_factor());
    let [red, green, blue] = play.preferences.look.colours().backdrop.0;
    clear.0 = Color::srgb_u8(red, green, blue);

    if play.needs_painting()
        && let Some(mut image) = images.get_mut(&sprite.image)
    {
        let mut frame = Frame::reusing(image.data.take().unwrap_or_default(), viewport);
        play.paint(&mut frame);
        *image = texture(size, frame.into_bytes());
    }
    overlay.timings.painting = start.elapsed();
}
