//! Shows the scene's marks: a sprite for each ring, zone, ripple and caption. Their textures are the compositor's
//! pictures, pixel for pixel, so the window looks as an export does.

use std::sync::Arc;

use bevy::{
    asset::RenderAssetUsages,
    prelude::*,
    render::render_resource::{Extent3d, TextureDimension, TextureFormat},
    sprite::Anchor,
};

use super::{
    scene::Shown,
    view::{View, shows_board},
};
use crate::{
    app::{
        activity::Activity,
        command::Posture,
        frame::{Frame, Stage},
        simulation::Canvas,
    },
    paint::{Layer, Patch, Spot},
    sim,
};

/// The parent of the board's sprites. Its children are placed in pixels, from the board's top left.
#[derive(Component)]
pub struct BoardRoot;

#[derive(Component)]
pub struct MarkSprite {
    pub layer: Layer,
    patch: Arc<Patch>,
}

pub fn plugin(app: &mut App) {
    app.world_mut()
        .spawn((BoardRoot, Transform::default(), Visibility::default()));
    app.add_systems(
        Frame,
        (place_board, show_marks)
            .in_set(Stage::Present)
            .run_if(shows_board),
    );
}

pub fn picture(area: sim::Rect, bytes: Vec<u8>) -> Image {
    texture(area, TextureFormat::Rgba8UnormSrgb, bytes)
}

pub fn texture(area: sim::Rect, format: TextureFormat, bytes: Vec<u8>) -> Image {
    let extent = Extent3d {
        width: area.width as u32,
        height: area.height as u32,
        depth_or_array_layers: 1,
    };
    Image::new(
        extent,
        TextureDimension::D2,
        bytes,
        format,
        RenderAssetUsages::default(),
    )
}

pub fn size_of_area(area: sim::Rect) -> Vec2 {
    Vec2::new(area.width as f32, area.height as f32)
}

/// For what is laid out in pixels, from this one of the window.
pub fn placed_at(corner: Spot, window: &Window) -> Transform {
    let from_middle =
        Vec2::new(corner.x as f32, corner.y as f32) - window.physical_size().as_vec2() / 2.0;
    let points_a_pixel = 1.0 / window.scale_factor();
    Transform::from_translation(Vec3::new(from_middle.x, -from_middle.y, 0.0) * points_a_pixel)
        .with_scale(Vec3::new(points_a_pixel, points_a_pixel, 1.0))
}

fn place_board(
    mut root: Single<&mut Transform, With<BoardRoot>>,
    window: Single<&Window>,
    view: Res<View>,
) {
    **root = match view.place.posture {
        Posture::Level => placed_at(view.place.corner, &window),
        Posture::Turned => {
            let top_right = Spot {
                x: view.window().width.into(),
                y: 0.0,
            };
            placed_at(top_right, &window)
                .with_rotation(Quat::from_rotation_z(-std::f32::consts::FRAC_PI_2))
        }
    };
}

/// Keeps a sprite for each of the compositor's patches. One whose mark has changed takes the new picture.
fn show_marks(
    shown: Res<Shown>,
    root: Single<Entity, With<BoardRoot>>,
    mut sprites: Query<(Entity, &mut MarkSprite, &mut Sprite, &mut Transform)>,
    mut canvas: ResMut<Canvas>,
    mut images: ResMut<Assets<Image>>,
    mut activity: ResMut<Activity>,
    mut commands: Commands,
) {
    if !shown.is_changed() {
        return;
    }
    activity.keep_awake();
    let patches = canvas.compositor.draw_marks(&shown);
    let is_current = |mark: &MarkSprite| {
        let mut visible = patches.iter().filter(|drawn| drawn.patch.area().is_some());
        visible.any(|drawn| Arc::ptr_eq(&drawn.patch, &mark.patch))
    };
    let (mut current, mut spare): (Vec<_>, Vec<_>) = sprites
        .iter_mut()
        .partition(|(_, mark, ..)| is_current(mark));
    for (index, drawn) in patches.iter().enumerate() {
        let Some(area) = drawn.patch.area() else {
            continue;
        };
        let layer = drawn.marks[0].layer();
        let place = Transform::from_xyz(area.x as f32, -area.y as f32, 1.0 + index as f32);
        if let Some((.., transform)) = current
            .iter_mut()
            .find(|(_, mark, ..)| Arc::ptr_eq(&mark.patch, &drawn.patch))
        {
            **transform = place;
            continue;
        }
        let picture = picture(area, drawn.patch.bytes().to_vec());
        let custom_size = Some(size_of_area(area));
        let Some(reused) = spare.iter().position(|(_, mark, ..)| mark.layer == layer) else {
            let mark = MarkSprite {
                layer,
                patch: drawn.patch.clone(),
            };
            let sprite = Sprite {
                custom_size,
                ..Sprite::from_image(images.add(picture))
            };
            commands.spawn((mark, sprite, Anchor::TOP_LEFT, place, ChildOf(*root)));
            continue;
        };
        let (_, mut mark, mut sprite, mut transform) = spare.swap_remove(reused);
        if let Some(mut image) = images.get_mut(&sprite.image) {
            *image = picture;
        }
        mark.patch = drawn.patch.clone();
        sprite.custom_size = custom_size;
        *transform = place;
    }
    for (entity, ..) in spare {
        commands.entity(entity).despawn();
    }
}
