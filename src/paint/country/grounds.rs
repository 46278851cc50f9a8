//! The coats that lie on a country's soil: hills, paving, water, powder, fuses, ice and walls.

use super::{
    easel::{Dab, Easel, Paint, SHADOW, Scale},
    plane::{Plane, draws, share},
    slopes::evened,
    survey::{Surface, Survey},
};
use crate::{
    paint::Rgb,
    sim::{Point, Rect},
};

/// The depth of a shape's outline, and of the dark line round it.
const EDGE: f32 = 0.5;
const RIM: f32 = 0.39;
/// Arrows on a river lie at least so many cells apart.
const ARROW_PITCH: u64 = 4;

fn paint_of(colour: u32, staining: f32) -> Paint {
    Paint {
        colour: Rgb::hex(colour),
        staining,
    }
}

/// With the dark line round it that the drawings have.
#[inline]
fn outlined(scale: Scale, depth: f32, under: Paint, inside: Paint) -> Paint {
    let line = Paint {
        colour: SHADOW,
        ..inside
    };
    under
        .covered(line, 0.8 * scale.past(depth, RIM))
        .covered(inside, scale.past(depth, EDGE))
}

/// How dark a place is in staggered courses of stones, which are so many cells wide and high.
fn masonry(scale: Scale, Dab { x, y, .. }: Dab, width: f32, height: f32) -> f32 {
    let course = (y / height).floor();
    let along = x / width + course / 2.0;
    let [tone, ..] = draws(Point::new(along as i64, course as i64), 0);
    let to_joint = |stones: f32, length: f32| (0.5 - (stones.fract() - 0.5).abs()) * length;
    let joint = scale.cover(0.05 - to_joint(along, width).min(to_joint(y / height, height)));
    0.16 * share(tone) + 0.3 * joint
}

fn hills(easel: &mut Easel, mask: &Plane) {
    let scale = easel.scale;
    let shape = scale.shape(&mask.clone().blurred(0.25, 2));
    let summit = mask.clone().blurred(0.25, 24).enlarged(scale.0);
    easel.cast_shadow(&shape, 1.2);
    easel.coat_shape(&shape, |dab, depth, under| {
        let terraces =
            [0.75, 0.93].map(|level| scale.past(6.0 * summit.at(dab.pixel), 6.0 * level));
        let top =
            paint_of(0xa4b890, 0.9).tinged(Rgb::hex(0xf4f8dc), 0.17 * (terraces[0] + terraces[1]));
        let cliff = paint_of(0x84603c, 0.2).shaded(masonry(scale, dab, 0.9, 5.0));
        let is_top = scale.past(shape.at(dab.pixel + scale.step(0.0, 1.5)), EDGE);
        outlined(scale, depth, under, cliff.covered(top, is_top))
    });
}

fn paving(easel: &mut Easel, mask: &Plane) {
    let scale = easel.scale;
    easel.coat_shape(&scale.shape(mask), |dab, depth, under| {
        let stones = paint_of(0x7a7068, 0.85).shaded(masonry(scale, dab, 1.1, 0.8));
        let kerb = paint_of(0x9c9286, 0.5);
        outlined(
            scale,
            depth,
            under,
            kerb.covered(stones, scale.past(depth, 0.7)),
        )
    });
}

/// A lattice and a pale hem, on whatever lies there.
fn muster(easel: &mut Easel, mask: &Plane) {
    const PITCH: f32 = 3.0;
    let scale = easel.scale;
    let shape = scale.shape(&mask.clone().blurred(0.25, 1));
    easel.coat_shape(&shape, |dab, depth, under| {
        let fold = |place: f32| (place.rem_euclid(PITCH) - PITCH / 2.0).abs();
        let lattice = scale.cover(0.16 - fold(dab.x + dab.y).min(fold(dab.x - dab.y)));
        let hem = 1.0 - scale.past(depth, 0.62);
        let light = (0.2 * lattice).max(0.5 * hem) * scale.past(depth, EDGE);
        under.tinged(Rgb::WHITE, light)
    });
}

fn water(easel: &mut Easel, mask: &Plane) {
    let scale = easel.scale;
    let offing = mask.clone().blurred(0.25, 5).enlarged(scale.0);
    let swell = Plane::noise(easel.area, 2 * scale.0, 0);
    easel.coat_shape(&scale.shape(mask), |dab, depth, under| {
        let swell = swell.at(dab.pixel);
        let deepness = (2.0 * offing.at(dab.pixel) - 1.0).max(0.0).powi(2);
        let glint = scale.cover(0.04 - 6.0 * (swell - 0.62).abs());
        let foam = 1.0 - scale.past(depth, 0.52 + 0.2 * swell);
        let water = paint_of(0x1c8490, 0.0)
            .tinged(Rgb::hex(0x082c4c), deepness)
            .tinged(Rgb::hex(0xd0f4f0), 0.2 * glint + 0.6 * foam);
        under
            .covered(paint_of(0xc8b07c, 0.0), 0.9 * scale.past(depth, 0.2))
            .shaded(0.35 * scale.past(depth, 0.42))
            .covered(water, scale.past(depth, EDGE))
    });
}

/// A few, along the middle of each river.
fn arrows(easel: &mut Easel, survey: &Survey, mask: &Plane) {
    let scale = easel.scale;
    let depths = mask.clone().blurred(0.25, 3);
    let mut cells: Vec<Point> = survey.board.points().collect();
    cells.retain(|&cell| depths.at(cell) > 0.67);
    cells.sort_by_key(|&cell| (-40.0 * depths.at(cell)) as i32);
    let mut marked: Vec<Point> = Vec::new();
    for cell in cells {
        let is_clear = marked
            .iter()
            .all(|other| other.moves_to(cell) >= ARROW_PITCH);
        let Some(Surface::River(towards)) = survey.at(cell).filter(|_| is_clear) else {
            continue;
        };
        marked.push(cell);
        let way = towards.step();
        let middle = scale.step(cell.x as f32 + 0.5, cell.y as f32 + 0.5);
        let pixels = Rect::spanning(middle, middle).grown(2 * scale.0 as i64);
        easel.coat(pixels, |Dab { pixel, .. }, under| {
            let Point { x, y } = pixel - middle;
            let in_cells = |pixels: i64| pixels as f32 / scale.0 as f32;
            let along = in_cells(x * way.x + y * way.y);
            let aside = in_cells(x * way.y - y * way.x).abs();
            let within = (0.19 - 0.7 * (along + aside - 0.45).abs()).min(0.85 - aside);
            under.tinged(Rgb::WHITE, 0.8 * scale.cover(within))
        });
    }
}

fn powder(scale: Scale, dab: Dab) -> Paint {
    const GRAINS_A_CELL: f32 = 2.0;
    let (x, y) = (GRAINS_A_CELL * dab.x, GRAINS_A_CELL * dab.y);
    let [kind, across, down, ..] = draws(Point::new(x as i64, y as i64), 0);
    let off = |place: f32, draw: u8| place.fract() - 0.3 - 0.4 * share(draw);
    let grain = scale.cover((0.24 - off(x, across).hypot(off(y, down))) / GRAINS_A_CELL);
    let ink = match kind % 8 {
        0 => 0xe08a3c,
        1..=3 => 0x6a5850,
        _ => 0x1a1518,
    };
    paint_of(0x382c2c, 0.0).tinged(Rgb::hex(ink), grain)
}

/// A rope, whose strands lie across it whichever way it runs. `rising` tells where it runs up to the right.
fn rope(scale: Scale, dab: Dab, depth: f32, rising: &Plane) -> Paint {
    const STRAND: f32 = 1.5;
    let along = if rising.at(dab.pixel) > 0.5 {
        dab.x - dab.y
    } else {
        dab.x + dab.y
    };
    let off_middle = ((along / STRAND).rem_euclid(1.0) - 0.5).abs();
    let groove = scale.cover((off_middle - 0.44) * STRAND);
    let flank = ((0.9 - depth) / 0.4).clamp(0.0, 1.0);
    let shade = 0.45 * groove + 0.9 * off_middle * off_middle + 0.35 * flank * flank;
    paint_of(0xd0a45c, 0.0).tinged(Rgb::hex(0x4a2a14), shade.min(1.0))
}

/// They share one outline, since they light each other.
fn fuses_and_powder(easel: &mut Easel, survey: &Survey, both: &Plane) {
    let scale = easel.scale;
    let shape = scale.shape(&evened(both, survey.board));
    let fuses = survey.mask(|surface| surface == Surface::Fuse);
    let fields = survey.mask(|surface| surface == Surface::Powder);
    easel.cast_shadow(&shape, 0.4);
    if let Some(fields) = fields {
        // Powder is strewn under the end of a fuse too, so that no soil shows between them.
        let near = fields.blurred(0.25, 1).enlarged(scale.0);
        easel.coat_shape(&near, |dab, nearness, under| {
            let depth = shape.at(dab.pixel).min(3.0 * nearness);
            let kerb = paint_of(0xb8602c, 0.0);
            let inside = kerb.covered(powder(scale, dab), scale.past(depth, 0.64));
            outlined(scale, depth, under, inside)
        });
    }
    let Some(fuses) = fuses else { return };
    let leads = |cell: Point, step: Point| fuses.at(cell + step) + fuses.at(cell - step);
    let rising = Plane::of(survey.board, |cell| {
        0.3 + fuses.at(cell) * (leads(cell, Point::new(2, -2)) - leads(cell, Point::new(2, 2)))
    });
    let rising = rising.blurred(0.25, 8).enlarged(scale.0);
    let ropes = scale.shape(&evened(&fuses, survey.board));
    easel.coat_shape(&ropes, |dab, depth, under| {
        outlined(scale, depth, under, rope(scale, dab, depth, &rising))
    });
}

fn ice(easel: &mut Easel, mask: &Plane) {
    let scale = easel.scale;
    let shape = scale.shape(&mask.clone().blurred(0.2, 1));
    easel.cast_shadow(&shape, 0.4);
    easel.coat_shape(&shape, |dab, depth, under| {
        let streak = scale.cover(0.35 - ((dab.x + dab.y).rem_euclid(4.0) - 2.0).abs());
        let frost = 0.3 * streak + 0.6 * (1.0 - scale.past(depth, 0.72));
        let ice = paint_of(0x8cc8dc, 0.25).tinged(Rgb::WHITE, frost);
        outlined(scale, depth, under, ice)
    });
}

/// Its face lies within its own cells, so that it hides nothing.
fn walls(easel: &mut Easel, mask: &Plane) {
    let scale = easel.scale;
    let shape = scale.shape(mask);
    let height = scale.step(0.0, 0.9);
    easel.cast_shadow(&shape, 0.9);
    easel.coat_shape(&shape, |dab, depth, under| {
        let top_depth = depth.min(shape.at(dab.pixel + height));
        let face = paint_of(0x585c70, 0.0).shaded(masonry(scale, dab, 1.0, 0.45));
        let walk = paint_of(0x7c808c, 0.0).shaded(masonry(scale, dab, 1.6, 1.0));
        let parapet = paint_of(0xbcbcc0, 0.0).shaded(masonry(scale, dab, 1.0, 1.0));
        let top = parapet.covered(walk, scale.past(top_depth, 0.76));
        outlined(
            scale,
            depth,
            under,
            face.covered(top, scale.past(top_depth, EDGE)),
        )
    });
}

pub fn paint(easel: &mut Easel, survey: &Survey) {
    let only = |wanted: Surface| survey.mask(|surface| surface == wanted);
    let rivers = survey.mask(|surface| matches!(surface, Surface::River(_)));
    let burning = survey.mask(|surface| matches!(surface, Surface::Fuse | Surface::Powder));
    if let Some(mask) = only(Surface::Hill) {
        hills(easel, &mask);
    }
    if let Some(mask) = only(Surface::Lake) {
        water(easel, &mask.blurred(0.25, 1));
    }
    if let Some(mask) = rivers {
        water(easel, &evened(&mask, survey.board));
        arrows(easel, survey, &mask);
    }
    if let Some(mask) = burning {
        fuses_and_powder(easel, survey, &mask);
    }
    if let Some(mask) = only(Surface::Paving) {
        paving(easel, &mask);
    }
    if let Some(mask) = only(Surface::Muster) {
        muster(easel, &mask);
    }
    if let Some(mask) = only(Surface::Ice) {
        ice(easel, &mask);
    }
    if let Some(mask) = only(Surface::Wall) {
        walls(easel, &evened(&mask, survey.board));
    }
}
