//! A coarse mesh of points that moves with the board, and the smooth spreading of its light over a frame.

use bytemuck::{Pod, Zeroable, cast_slice, cast_slice_mut};

use super::{Frame, Spot, Viewport, lens::Lens, levels::ROUNDER};
use crate::sim::{Point, Rect, Vectors};

/// In pixels. Nodes are one to two times this far apart, or a cell apart if that is more.
const MIN_SPACING: f64 = 10.0;
/// Of 256, the gain that leaves a pixel as it is.
const UNIT_GAIN: f32 = 255.0;

/// What happens to a pixel: each channel is multiplied by its gain, and then has light added.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Light {
    gain: u32,
    added: u32,
}

impl Light {
    #[inline(always)]
    pub fn new(gain: f32, [red, green, blue]: [f32; 3]) -> Self {
        // A cast would keep a loop of this off vectors.
        let byte = |level: f32| ((level - 0.5).clamp(0.0, 255.0) + ROUNDER).to_bits() & 0xff;
        Self {
            gain: byte(gain * UNIT_GAIN) * 0x0101_0101,
            added: (byte(red) | byte(green) << 8 | byte(blue) << 16 | 0xff << 24).to_le(),
        }
    }
}

#[derive(Clone, Copy)]
pub struct Mesh {
    /// A node stands in the middle of each block of 2^`zoom` cells.
    pub zoom: u32,
    /// They reach past the frame on every side.
    pub nodes: Rect,
    /// In pixels.
    pub spacing: f64,
    first_pixel: Spot,
}

/// A pixel's place between a node and the next.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Between {
    pub(super) node: u16,
    /// Of 256.
    pub(super) share: u16,
}

impl Between {
    /// Among so many `nodes`, which lie `spacing` pixels apart from the `first` on.
    pub(super) fn of(pixel: u32, first: f64, spacing: f64, nodes: i64) -> Self {
        let place = ((f64::from(pixel) + 0.5 - first) / spacing).clamp(0.0, nodes as f64 - 1.001);
        Self {
            node: place as u16,
            share: (256.0 * place.fract()) as u16,
        }
    }
}

/// The columns of pixels between a node and the next.
struct Span {
    node: usize,
    start: usize,
    shares: Vec<u16>,
}

/// One row of nodes, spread over a line of pixels.
#[derive(Default)]
struct Line {
    gain: Vec<u32>,
    added: Vec<u32>,
}

/// Mixes four bytes at once.
#[inline(always)]
pub(super) fn mix(from: u32, to: u32, share: u16) -> u32 {
    const EVEN: u32 = 0x00ff_00ff;
    let share = u32::from(share);
    let pair = |from: u32, to: u32| (from & EVEN) * (256 - share) + (to & EVEN) * share;
    (pair(from, to) >> 8 & EVEN) | (pair(from >> 8, to >> 8) & !EVEN)
}

impl Line {
    fn spread(&mut self, row: &[Light], spans: &[Span]) {
        let width = spans
            .last()
            .map_or(0, |span| span.start + span.shares.len());
        self.gain.resize(width, 0);
        self.added.resize(width, 0);
        Vectors::best().run(
            #[inline(always)]
            || {
                for span in spans {
                    let left = row[span.node];
                    let right = row[span.node + 1];
                    let pixels = self.gain[span.start..]
                        .iter_mut()
                        .zip(&mut self.added[span.start..]);
                    for ((gain, added), &share) in pixels.zip(&span.shares) {
                        *gain = mix(left.gain, right.gain, share);
                        *added = mix(left.added, right.added, share);
                    }
                }
            },
        );
    }

    /// Lights a line of pixels that lies `share` of the way to the line `below`.
    #[inline(always)]
    fn light(&self, below: &Self, share: u16, pixels: &mut [u8]) {
        let between =
            |from: u8, to: u8| (u16::from(from) * (256 - share) + u16::from(to) * share) >> 8;
        let gains = cast_slice::<u32, u8>(&self.gain)
            .iter()
            .zip(cast_slice::<u32, u8>(&below.gain));
        let added = cast_slice::<u32, u8>(&self.added)
            .iter()
            .zip(cast_slice::<u32, u8>(&below.added));
        for (channel, ((&gain, &gain_below), (&added, &added_below))) in
            pixels.iter_mut().zip(gains.zip(added))
        {
            let dimmed = (u16::from(*channel) * (between(gain, gain_below) + 1)) >> 8;
            *channel = (dimmed as u8).saturating_add(between(added, added_below) as u8);
        }
    }
}

impl Mesh {
    pub fn over(lens: Lens) -> Self {
        let zoom = (MIN_SPACING / lens.camera.scale).log2().ceil().max(0.0) as u32;
        let cells = lens.camera.cells_in(lens.viewport);
        let spacing = lens.camera.scale * (1u64 << zoom) as f64;
        let first = Point::new((cells.x >> zoom) - 1, (cells.y >> zoom) - 1);
        let corner = lens.to_pixels(Spot::corner_of(Point::new(
            first.x << zoom,
            first.y << zoom,
        )));
        let count = |pixels: u32| (f64::from(pixels) / spacing) as i64 + 4;
        Self {
            zoom,
            nodes: Rect::new(
                first.x,
                first.y,
                count(lens.viewport.width),
                count(lens.viewport.height),
            ),
            spacing,
            first_pixel: Spot {
                x: corner.x + spacing / 2.0,
                y: corner.y + spacing / 2.0,
            },
        }
    }

    #[inline]
    pub fn index(self, node: Point) -> Option<usize> {
        self.nodes
            .contains(node)
            .then(|| super::levels::index(self.nodes, node))
    }

    #[inline]
    pub fn pixel_of(self, node: Point) -> Spot {
        Spot {
            x: self.first_pixel.x + (node.x - self.nodes.x) as f64 * self.spacing,
            y: self.first_pixel.y + (node.y - self.nodes.y) as f64 * self.spacing,
        }
    }

    pub fn columns(self, viewport: Viewport) -> Vec<Between> {
        (0..viewport.width)
            .map(|x| Between::of(x, self.first_pixel.x, self.spacing, self.nodes.width))
            .collect()
    }

    pub fn rows(self, viewport: Viewport) -> Vec<Between> {
        (0..viewport.height)
            .map(|y| Between::of(y, self.first_pixel.y, self.spacing, self.nodes.height))
            .collect()
    }

    /// `lights` has one for each node, row by row. `lit_cells.wgsl` does the same.
    pub fn apply(self, lights: &[Light], frame: &mut Frame) {
        let viewport = frame.viewport();
        let columns = self.columns(viewport);
        let mut spans: Vec<Span> = Vec::new();
        let mut start = 0;
        for run in columns.chunk_by(|a, b| a.node == b.node) {
            spans.push(Span {
                node: run[0].node.into(),
                start,
                shares: run.iter().map(|column| column.share).collect(),
            });
            start += run.len();
        }
        let rows: Vec<&[Light]> = lights.chunks(self.nodes.width as usize).collect();
        let vectors = Vectors::best();
        let mut above = Line::default();
        let mut below = Line::default();
        let mut row_below = 0;
        below.spread(rows[0], &spans);
        let lines = frame.pixels_mut().chunks_mut(viewport.width as usize);
        for (place, pixels) in self.rows(viewport).into_iter().zip(lines) {
            while row_below <= place.node.into() {
                row_below += 1;
                std::mem::swap(&mut above, &mut below);
                below.spread(rows[row_below], &spans);
            }
            vectors.run(
                #[inline(always)]
                || above.light(&below, place.share, cast_slice_mut(pixels)),
            );
        }
    }
}
