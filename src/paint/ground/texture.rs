//! Each texture's colour and marks. The marks differ in shape, so that no ground is known by its hue alone.

use std::f32::consts::PI;

use crate::{
    history::Look,
    paint::Rgb,
    sim::{Heading, Texture},
};

/// Every texture repeats after so many cells, each way.
pub const PERIOD: i64 = 4;

/// The shares of a texture's ink: between its marks, on them, and along the ground's rim.
#[derive(Clone, Copy)]
pub struct Shares {
    pub fill: f32,
    pub marks: f32,
    pub rim: f32,
}

pub fn shares(texture: Texture) -> Shares {
    let [fill, marks, rim] = match texture {
        Texture::Bricks => [0.2, 0.44, 0.62],
        Texture::Cord => [0.2, 0.42, 0.3],
        Texture::Grains => [0.1, 0.4, 0.45],
        Texture::Frost => [0.2, 0.4, 0.62],
        Texture::Squares | Texture::Rings => [0.4, 0.75, 0.95],
        Texture::Arrows => [0.13, 0.42, 0.4],
        Texture::Windows => [0.12, 0.26, 0.5],
        _ => [0.08, 0.26, 0.42],
    };
    Shares { fill, marks, rim }
}

pub fn ink_of(texture: Texture, look: &Look) -> Rgb {
    let colours = look.colours();
    let ink = Rgb::hex(match texture {
        Texture::Squares => return colours.blue,
        Texture::Rings => return colours.red,
        Texture::Bricks => 0xc4c9d6,
        Texture::Windows => 0xb9b4e6,
        Texture::Cord => 0xffc24a,
        Texture::Grains => 0xff8f3d,
        Texture::Arrows => 0x38c8e8,
        Texture::Frost => 0xc2f0ff,
        Texture::Lines => 0x8fe3c0,
        Texture::Zigzags => 0xc084ff,
        Texture::Trees => 0x62d870,
        Texture::Corridors => 0xe2c690,
        Texture::Scales => 0xff9ec7,
        Texture::Waves => 0x3fd6c0,
        Texture::Stars => 0xf5f07a,
        Texture::Hatching => 0xb5dd62,
        Texture::Checks => 0xe58af0,
        Texture::Diamonds => 0x9fb4ff,
    });
    if look.is_light() {
        ink.towards(Rgb([0; 3]), 0.5)
    } else {
        ink
    }
}

/// Dying cells on it glow like a fire.
pub fn burns(texture: Texture) -> bool {
    matches!(texture, Texture::Cord | Texture::Grains)
}

/// From the middle of the nearest repeat, when they lie `period` apart from 0 on.
fn centred(place: f32, period: f32) -> f32 {
    place.rem_euclid(period) - period / 2.0
}

/// How far a place lies inside the nearest mark, in cells. Outside it is less than 0.
pub fn depth_in_mark(texture: Texture, towards: Heading, x: f32, y: f32) -> f32 {
    let line = |distance: f32, width: f32| width / 2.0 - distance.abs();
    // Every other row of marks is moved along by half of one.
    let staggered = |across: f32, down: f32| {
        let row = (y / down).floor();
        [centred(x + row * across / 2.0, across), centred(y, down)]
    };
    match texture {
        Texture::Bricks => {
            let [x, y] = staggered(2.0, 1.0);
            (0.93 - x.abs()).min(0.43 - y.abs())
        }
        Texture::Windows => (0.3 - centred(x, 2.0).abs()).min(0.45 - centred(y, 2.0).abs()),
        Texture::Cord => line(centred(x + y, 1.0), 0.5) * 0.7,
        Texture::Grains => {
            let [x, y] = staggered(1.0, 1.0);
            0.19 - x.hypot(y)
        }
        Texture::Arrows => {
            let [along, aside] = match towards {
                Heading::East => [x, y],
                Heading::South => [y, x],
                Heading::West => [-x, y],
                Heading::North => [-y, x],
            };
            // A line that is three cells wide holds a whole row of them, wherever it lies.
            let aside = centred(aside, 2.0).abs();
            (line(centred(along, 2.0) + aside - 0.35, 0.42) * 0.7).min(0.7 - aside)
        }
        Texture::Frost => {
            line(centred(x + y, 4.0), 0.7).max(line(centred(x + y + 0.9, 4.0), 0.22)) * 0.7
        }
        Texture::Squares => line(centred(x, 2.0).abs().max(centred(y, 2.0).abs()) - 0.9, 0.3),
        Texture::Rings => line(centred(x, 2.0).hypot(centred(y, 2.0)) - 0.9, 0.4),
        Texture::Lines => line(centred(y + 0.5, 2.0), 0.2),
        Texture::Zigzags => line(centred(y, 4.0) + centred(x, 2.0).abs() * 1.6 - 0.8, 0.55) * 0.55,
        Texture::Trees => {
            let [x, y] = staggered(4.0, 2.0);
            (0.75 - y).min((y + 0.9) * 0.4 - x.abs() * 0.9)
        }
        Texture::Corridors => {
            let is_across = ((x / 2.0).floor() + (y / 2.0).floor()).rem_euclid(2.0) < 1.0;
            let [x, y] = [x, y].map(|place| centred(place, 2.0));
            line(if is_across { y } else { x }, 0.36)
        }
        Texture::Scales => {
            let [x, y] = staggered(2.0, 2.0);
            line(x.hypot(y + 0.6) - 1.0, 0.22).min(y + 0.6)
        }
        Texture::Waves => line(centred(y + 0.35 * (x * PI / 2.0).sin(), 2.0), 0.24),
        Texture::Stars => {
            let [x, y] = staggered(4.0, 2.0);
            let [x, y] = [centred(x, 4.0), y].map(f32::abs);
            (0.14 - x.min(y)).min(0.75 - x.max(y))
        }
        Texture::Hatching => line(centred(x - y, 2.0), 0.34) * 0.7,
        Texture::Checks => {
            let [x, y] = staggered(4.0, 2.0).map(f32::abs);
            1.0 - x.max(y)
        }
        Texture::Diamonds => line(centred(x, 4.0).abs() + centred(y, 4.0).abs() - 1.4, 0.34) * 0.7,
    }
}
