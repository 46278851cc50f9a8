//! From the brightness of blocks to pixels: crisp cells, with gaps and round corners when there is room.

use std::ops::Range;

use super::{
    Camera, Colours, Frame, Look, Rgb, Spot,
    field::Field,
    ground::{Weave, ink_of},
};
use crate::sim::{Point, Rect, Texture};

const MIN_SCALE_FOR_GAPS: f64 = 5.0;
const STEPS: usize = 64;

/// The colour of each mix of blue and red.
#[derive(Default)]
pub struct Shades {
    /// What `table` was made from.
    colours: Option<Colours>,
    table: Option<Box<ShadeTable>>,
    weave: Weave,
}

type ShadeTable = [[u8; 4]; STEPS * STEPS];

impl Shades {
    fn of(&mut self, colours: Colours) -> &ShadeTable {
        if self.colours != Some(colours) {
            self.colours = Some(colours);
            self.table = None;
        }
        let share = |step: usize| step as f32 / (STEPS - 1) as f32;
        let mix = |index: usize| {
            colours
                .cell(share(index / STEPS), share(index % STEPS))
                .opaque()
        };
        self.table
            .get_or_insert_with(|| Box::new(std::array::from_fn(mix)))
    }
}

/// Where the blocks lie along one axis of the frame.
struct PixelAxis {
    /// The pixels of each block, without its gap. They may reach beyond the frame.
    blocks: Vec<Range<i64>>,
    /// The pixels that the world covers.
    world: Range<usize>,
}

impl PixelAxis {
    fn new(
        blocks: Range<i64>,
        zoom: u32,
        world: Option<Range<i64>>,
        gap: i64,
        pixels: u32,
        to_pixel: impl Fn(i64) -> f64,
    ) -> Self {
        let edge = |cell: i64| {
            (to_pixel(world.as_ref().map_or(cell, |world| cell.min(world.end))) + 0.5).floor()
                as i64
        };
        let span = edge(blocks.start << zoom)..edge(blocks.end << zoom);
        let blocks = blocks
            .map(|block| edge(block << zoom) + gap / 2..edge((block + 1) << zoom) - (gap - gap / 2))
            .collect();
        Self {
            blocks,
            world: clipped(&span, pixels),
        }
    }
}

fn clipped(range: &Range<i64>, pixels: u32) -> Range<usize> {
    let start = range.start.clamp(0, pixels.into());
    start as usize..range.end.clamp(start, pixels.into()) as usize
}

pub fn paint(
    frame: &mut Frame,
    field: &Field,
    world: Option<Rect>,
    camera: Camera,
    look: &Look,
    shades: &mut Shades,
) {
    let colours = look.colours();
    let viewport = frame.viewport();
    let Some(area) = field.area else {
        frame.pixels_mut().fill(colours.backdrop.opaque());
        return;
    };
    let gap = if camera.scale >= MIN_SCALE_FOR_GAPS {
        (camera.scale / 12.0).round().max(1.0) as i64
    } else {
        0
    };
    let to_pixels = |x, y| camera.to_pixels(Spot::corner_of(Point::new(x, y)), viewport);
    let columns = PixelAxis::new(
        area.x..area.right(),
        field.zoom,
        world.map(|world| world.x..world.right()),
        gap,
        viewport.width,
        |x| to_pixels(x, 0).x,
    );
    let rows = PixelAxis::new(
        area.y..area.bottom(),
        field.zoom,
        world.map(|world| world.y..world.bottom()),
        gap,
        viewport.height,
        |y| to_pixels(0, y).y,
    );

    // One line of pixels serves a whole row of blocks. Two more entries stand for the gaps and the backdrop.
    let width = viewport.width as usize;
    let across = area.width as usize;
    let mut line_colours = vec![colours.gap.opaque(); across + 1];
    line_colours.push(colours.backdrop.opaque());
    let mut sources = vec![across as u32 + 1; width];
    sources[columns.world.clone()].fill(across as u32);
    for (block, pixels) in (0..).zip(&columns.blocks) {
        sources[clipped(pixels, viewport.width)].fill(block);
    }
    let between_rows: Vec<_> = sources
        .iter()
        .map(|&source| line_colours[source as usize])
        .collect();

    let table = shades.of(colours);
    let pixels = frame.pixels_mut();
    pixels[..rows.world.start * width].fill(colours.backdrop.opaque());
    pixels[rows.world.end * width..].fill(colours.backdrop.opaque());
    let mut painted = rows.world.start;
    let blues = field.cells().blue.chunks(across);
    let reds = field.cells().red.chunks(across);
    for ((blue, red), lines) in blues.zip(reds).zip(&rows.blocks) {
        let lines = clipped(lines, viewport.height);
        if lines.is_empty() {
            continue;
        }
        for (colour, (&blue, &red)) in line_colours.iter_mut().zip(blue.iter().zip(red)) {
            *colour = table[usize::from(blue >> 2) * STEPS + usize::from(red >> 2)];
        }
        fill_lines(
            &mut pixels[painted * width..lines.start * width],
            &between_rows,
        );
        let (first, rest) = pixels[lines.start * width..lines.end * width].split_at_mut(width);
        for (pixel, &source) in first.iter_mut().zip(&sources) {
            *pixel = line_colours[source as usize];
        }
        fill_lines(rest, first);
        painted = lines.end;
    }
    fill_lines(
        &mut pixels[painted * width..rows.world.end * width],
        &between_rows,
    );

    if gap > 0 {
        round_corners(
            frame,
            field,
            &columns,
            &rows,
            camera.scale.floor() as f32 - gap as f32,
            look,
        );
    }
    let side = (camera.scale as usize).max(1);
    tint_ground(
        frame,
        field,
        [&columns, &rows],
        BlockSize { side, gap },
        look,
        &mut shades.weave,
    );
}

/// In pixels.
#[derive(Clone, Copy)]
struct BlockSize {
    side: usize,
    gap: i64,
}

/// Ground shows in the gaps, and through a cell as far as that is not alive.
fn tint_ground(
    frame: &mut Frame,
    field: &Field,
    [columns, rows]: [&PixelAxis; 2],
    size: BlockSize,
    look: &Look,
    weave: &mut Weave,
) {
    let BlockSize { side, gap } = size;
    let viewport = frame.viewport();
    let with_gap = |cell: &Range<i64>| cell.start - gap / 2..cell.end + (gap - gap / 2);
    let inks: Vec<Rgb> = Texture::ALL
        .iter()
        .map(|&texture| ink_of(texture, look))
        .collect();
    let cells = field.cells();
    for (block, swatch) in field.ground.swatches.iter().enumerate() {
        let Some(swatch) = *swatch else { continue };
        let cell_columns = &columns.blocks[block % columns.blocks.len()];
        let cell_rows = &rows.blocks[block / columns.blocks.len()];
        let [xs, ys] = [cell_columns, cell_rows].map(with_gap);
        let shares = weave.shares(swatch, side);
        let ink = inks[swatch.texture as usize];
        let (flame, glow) = field.fire.heat(block).glow();
        let uncovered = 1.0 - f32::from(cells.blue[block].saturating_add(cells.red[block])) / 255.0;
        for y in clipped(&ys, viewport.height) {
            let shares = &shares[((y as i64 - ys.start) as usize).min(side - 1) * side..][..side];
            let line = &mut frame.pixels_mut()[y * viewport.width as usize..];
            for x in clipped(&xs, viewport.width) {
                let is_in_cell =
                    cell_columns.contains(&(x as i64)) && cell_rows.contains(&(y as i64));
                let through = if is_in_cell { uncovered } else { 1.0 };
                if through > 0.0 {
                    let share =
                        f32::from(shares[((x as i64 - xs.start) as usize).min(side - 1)]) / 255.0;
                    let tinted = Rgb::of_pixel(line[x]).towards(ink, share * through);
                    line[x] = if glow > 0.0 {
                        tinted.towards(flame, glow * through)
                    } else {
                        tinted
                    }
                    .opaque();
                }
            }
        }
    }
}

fn fill_lines(pixels: &mut [[u8; 4]], line: &[[u8; 4]]) {
    for target in pixels.chunks_mut(line.len()) {
        target.copy_from_slice(line);
    }
}

/// The pixels of a top left corner that a rounding of this radius cuts into, and how much of each.
fn corner(radius: f32) -> Vec<(Point, f32)> {
    let cut = |at: Point| {
        ((radius - at.x as f32 - 0.5).hypot(radius - at.y as f32 - 0.5) - radius + 0.5).min(1.0)
    };
    Rect::new(0, 0, radius as i64, radius as i64)
        .points()
        .map(|at| (at, cut(at)))
        .filter(|&(_, cut)| cut > 0.03)
        .collect()
}

fn round_corners(
    frame: &mut Frame,
    field: &Field,
    columns: &PixelAxis,
    rows: &PixelAxis,
    side: f32,
    look: &Look,
) {
    let blue_corner = corner(if look.shapes { 0.0 } else { side * 0.25 });
    let red_corner = corner(if look.shapes { side / 2.0 } else { side * 0.25 });
    let dead: Rgb = look.colours().dead;
    let blocks = rows
        .blocks
        .iter()
        .flat_map(|lines| columns.blocks.iter().map(move |pixels| (pixels, lines)));
    let levels = field.cells().blue.iter().zip(&field.cells().red);
    for ((xs, ys), (blue, red)) in blocks.zip(levels) {
        if blue | red == 0 {
            continue;
        }
        let corner = if red > blue {
            &red_corner
        } else {
            &blue_corner
        };
        for &(at, cut) in corner {
            for y in [ys.start + at.y, ys.end - 1 - at.y] {
                frame.blend(xs.start + at.x, y, dead, cut);
                frame.blend(xs.end - 1 - at.x, y, dead, cut);
            }
        }
    }
}
