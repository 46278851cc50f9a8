//! One sprite that takes the board's place, for a whole frame that was composed as an export's is.

use bevy::{image::ImageSampler, prelude::*, sprite::Anchor};

use super::{
    sprites::{BoardRoot, picture, placed_at, size_of_area},
    view::View,
};
use crate::{
    app::{
        command::Showing,
        frame::{Frame, Stage},
    },
    paint,
};

/// The frame to show next.
#[derive(Resource, Default)]
pub struct Screen(pub Option<paint::Frame>);

#[derive(Component)]
struct ScreenSprite;

type OfBoard = (With<BoardRoot>, Without<ScreenSprite>);

pub fn plugin(app: &mut App) {
    app.init_resource::<Screen>()
        .add_systems(Startup, spawn)
        .add_systems(Frame, show.after(Stage::Present));
}

fn spawn(mut commands: Commands) {
    commands.spawn((
        ScreenSprite,
        Sprite::default(),
        Anchor::TOP_LEFT,
        Visibility::Hidden,
    ));
}

fn show(
    mut screen: ResMut<Screen>,
    sprite: Single<(&mut Sprite, &mut Transform, &mut Visibility), With<ScreenSprite>>,
    mut board: Single<&mut Visibility, OfBoard>,
    mut images: ResMut<Assets<Image>>,
    view: Res<View>,
    window: Single<&Window>,
) {
    let (mut sprite, mut transform, mut visibility) = sprite.into_inner();
    let (Showing::Split(region, _) | Showing::Preview(region)) = view.place.showing else {
        visibility.set_if_neq(Visibility::Hidden);
        board.set_if_neq(match view.place.showing {
            Showing::Nothing => Visibility::Hidden,
            _ => Visibility::Inherited,
        });
        return;
    };
    board.set_if_neq(Visibility::Hidden);
    *transform = placed_at(region.corner, &window);
    sprite.custom_size = Some(size_of_area(region.size.rect()));
    let Some(frame) = screen.0.take() else { return };
    let mut new = picture(frame.viewport().rect(), frame.into_bytes());
    new.sampler = ImageSampler::linear();
    if sprite.image == Handle::default() {
        sprite.image = images.add(new);
    } else if let Some(mut image) = images.get_mut(&sprite.image) {
        *image = new;
    }
    visibility.set_if_neq(Visibility::Inherited);
}
