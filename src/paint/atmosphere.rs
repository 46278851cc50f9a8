//! The light over the cells: glow, territory, lit fronts and lamps. It is worked out on a coarse mesh, from nothing but
//! the cells that are shown, so the same board always has the same light.

use bytemuck::Zeroable;

use super::{
    Colours, Rgb, Spot,
    field::Field,
    lens::Lens,
    mesh::{Light, Mesh},
    theme::Lighting,
};
use crate::sim::{Point, Vectors};

/// The light that lies over the whole picture. Each part is from 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Sky {
    pub sun: f32,
    pub night: f32,
    pub alarm: f32,
    /// How far held land steps back on a board with ground, where it otherwise never does.
    pub shade: f32,
}

/// A pool of light on the board: where a revolution acts, or a strike has landed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lamp {
    /// In pixels, like the radius.
    pub centre: Spot,
    pub radius: f64,
    pub colour: Rgb,
    pub strength: f32,
}

/// How far each kind of light reaches: so many cells, or so many 720ths of the picture if that is more.
const REACHES: [[f64; 2]; 3] = [[0.8, 7.0], [2.2, 10.0], [5.0, 60.0]];

const GUARDED_LIGHT: f32 = 0.3;
const ROOM_LIGHT: f32 = 0.15;
const SUNLIGHT: f32 = 0.24;
const NIGHT_LIGHT: f32 = 0.14;
const ALARM_LIGHT: f32 = 0.55;

/// How blue and how red a node's surroundings are, at each of the reaches. The last pair pads it to a vector.
type Presence = [f32; 8];

#[derive(Default)]
pub struct Atmosphere {
    presence: Vec<Presence>,
    lights: Vec<Light>,
}

#[inline(always)]
fn smoothstep(from: f32, to: f32, value: f32) -> f32 {
    let share = ((value - from) / (to - from)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

impl Sky {
    /// The `shade` of a game, at which its fronts stand out and its ground can still be seen.
    pub const GAME_SHADE: f32 = 0.75;
}

impl Atmosphere {
    pub fn shine(
        &mut self,
        field: &Field,
        mesh: Mesh,
        lens: Lens,
        sky: Sky,
        lighting: Lighting,
        lamps: &[Lamp],
    ) -> &[Light] {
        let mut lighting = lighting;
        if field.guard.is_raised() {
            // A restless cell's glow would flash over more of the picture than the cell does.
            lighting.glow *= GUARDED_LIGHT;
            lighting.wash *= GUARDED_LIGHT;
        }

        self.gather(field, mesh);
        let contest = self.contest(field, mesh, sky);
        let unit = lens.unit();
        let kept: Presence = std::array::from_fn(|lane| {
            let [cells, units] = REACHES[(lane / 2).min(REACHES.len() - 1)];
            let nodes = (cells * lens.camera.scale).max(units * unit) / mesh.spacing;
            // Four sweeps that keep this share spread a point by so many nodes.
            let spread = nodes * nodes;
            (((spread + 2.0) - 2.0 * (spread + 1.0).sqrt()) / spread) as f32
        });
        for _ in 0..2 {
            Vectors::best().run(
                #[inline(always)]
                || self.blur(mesh.nodes.width as usize, kept),
            );
        }
        let painter = NodePainter {
            lighting,
            colours: lens.look.colours(),
            contest,
            sky,
        };
        let across = mesh.nodes.width as usize;
        let pixel_of = |x, y| mesh.pixel_of(Point::new(x, y));
        let from_middle = |pixel: f64, whole: u32| pixel as f32 / whole as f32 - 0.5;
        let columns: Vec<f64> = (mesh.nodes.x..mesh.nodes.right())
            .map(|x| pixel_of(x, 0).x)
            .collect();
        let rightness: Vec<f32> = columns
            .iter()
            .map(|&x| from_middle(x, lens.viewport.width))
            .collect();
        let mut lamplight = Lamplight::default();
        self.lights.resize(self.presence.len(), Light::zeroed());
        let rows = self
            .lights
            .chunks_mut(across)
            .zip(self.presence.chunks(across));
        for (y, (lights, presence)) in (mesh.nodes.y..).zip(rows) {
            let line = pixel_of(0, y).y;
            let down = from_middle(line, lens.viewport.height);
            lamplight.fall_on(&columns, line, lamps);
            Vectors::best().run(
                #[inline(always)]
                || {
                    let places = rightness
                        .iter()
                        .zip(&lamplight.shares)
                        .zip(&lamplight.tints);
                    for ((light, presence), ((&across, &lamp), &tint)) in
                        lights.iter_mut().zip(presence).zip(places)
                    {
                        *light = painter.light(
                            presence,
                            Node {
                                across,
                                down,
                                lamp,
                                tint,
                            },
                        );
                    }
                },
            );
        }
        &self.lights
    }

    /// The mean levels of the blocks under each node.
    fn gather(&mut self, field: &Field, mesh: Mesh) {
        self.presence.clear();
        self.presence
            .resize(mesh.nodes.area() as usize, Presence::default());
        let Some(area) = field.area else { return };
        let shift = mesh.zoom - field.zoom;
        let weight = 1.0 / (255 << (2 * shift)) as f32;
        let across = area.width as usize;
        let mut columns = vec![0u16; across];
        for (side, levels) in [&field.cells().blue, &field.cells().red]
            .into_iter()
            .enumerate()
        {
            for (y, row) in (area.y..).zip(levels.chunks(across)) {
                for (sum, &level) in columns.iter_mut().zip(row) {
                    *sum += u16::from(level);
                }
                let ends_a_node = (y + 1) >> shift != y >> shift || y + 1 == area.bottom();
                if !ends_a_node {
                    continue;
                }
                for (x, sum) in (area.x..).zip(&mut columns) {
                    if let Some(index) = mesh.index(Point::new(x >> shift, y >> shift)) {
                        self.presence[index][side] += weight * f32::from(*sum);
                    }
                    *sum = 0;
                }
            }
        }
        for presence in &mut self.presence {
            // The trace keeps the blur's long tails out of subnormal numbers, which are slow.
            *presence = std::array::from_fn(|lane| presence[lane % 2] + 1e-6);
        }
    }

    /// From 0 where life is sparse or one side is alone, and no cell may be dimmed, to 1 where both sides crowd the view.
    fn contest(&self, field: &Field, mesh: Mesh, sky: Sky) -> f32 {
        // A crowd of dying cells is no held land, and the fronts that run through it must stay bright.
        // Nor may what was built of ground sink into the dark.
        let is_built = field.has_dying_cells || !field.ground.swatches.is_empty();
        let most = if is_built { sky.shade } else { 1.0 };
        if most == 0.0 {
            return 0.0;
        }
        let blue: f32 = self.presence.iter().map(|presence| presence[0]).sum();
        let red: f32 = self.presence.iter().map(|presence| presence[1]).sum();
        let blocks = field.area.map_or(1.0, |area| area.area() as f32);
        let nodes_on_board = blocks / (1 << (2 * (mesh.zoom - field.zoom))) as f32;
        most * smoothstep(0.0, 0.08, blue.min(red) / (blue + red))
            * smoothstep(0.14, 0.28, (blue + red) / nodes_on_board)
    }

    /// A running average, swept in each of the four directions.
    #[inline(always)]
    fn blur(&mut self, across: usize, kept: Presence) {
        let follow = |node: &mut Presence, before: &Presence| {
            *node =
                std::array::from_fn(|lane| node[lane] + (before[lane] - node[lane]) * kept[lane]);
        };
        let sweep = |before: Presence, node: &mut Presence| {
            follow(node, &before);
            *node
        };
        for row in self.presence.chunks_mut(across) {
            let first = row[0];
            let last = row.iter_mut().fold(first, sweep);
            row.iter_mut().rfold(last, sweep);
        }
        let sweep_rows = |before: &[Presence], row: &mut [Presence]| {
            for (node, before) in row.iter_mut().zip(before) {
                follow(node, before);
            }
        };
        let mut rows: Vec<&mut [Presence]> = self.presence.chunks_mut(across).collect();
        for _ in ["down", "up"] {
            for index in 1..rows.len() {
                let (done, rest) = rows.split_at_mut(index);
                sweep_rows(done[index - 1], rest[0]);
            }
            rows.reverse();
        }
    }
}

/// What the lamps shed on a row of nodes.
#[derive(Default)]
struct Lamplight {
    shares: Vec<f32>,
    tints: Vec<u32>,
}

impl Lamplight {
    /// The strongest alone counts, so that a heap of strikes is no brighter than one.
    fn fall_on(&mut self, columns: &[f64], line: f64, lamps: &[Lamp]) {
        self.shares.clear();
        self.shares.resize(columns.len(), 0.0);
        self.tints.resize(columns.len(), 0);
        for lamp in lamps {
            let down = ((line - lamp.centre.y) / lamp.radius).powi(2);
            if down > 2.0 {
                continue;
            }
            let reach = (2.0 - down).sqrt() * lamp.radius;
            let first = columns.partition_point(|&x| x < lamp.centre.x - reach);
            let end = columns.partition_point(|&x| x < lamp.centre.x + reach);
            for (index, x) in (first..).zip(&columns[first..end]) {
                let distance = (((x - lamp.centre.x) / lamp.radius).powi(2) + down) as f32;
                let share = lamp.strength
                    * smoothstep(1.9, 0.8, distance)
                    * (0.6 + 0.4 * distance.min(1.0));
                if share > self.shares[index] {
                    self.shares[index] = share;
                    self.tints[index] = u32::from_le_bytes(lamp.colour.opaque());
                }
            }
        }
    }
}

#[derive(Clone, Copy)]
struct Node {
    /// From the picture's middle, as shares of its width and height.
    across: f32,
    down: f32,
    lamp: f32,
    /// The lamp's colour, with red in the lowest byte.
    tint: u32,
}

struct NodePainter {
    lighting: Lighting,
    colours: Colours,
    contest: f32,
    sky: Sky,
}

impl NodePainter {
    /// It has no branch or table, so that a row of nodes is lit on vectors.
    #[inline(always)]
    fn light(&self, presence: &Presence, node: Node) -> Light {
        let Node {
            across,
            down,
            lamp,
            tint,
        } = node;
        let [
            near_blue,
            near_red,
            held_blue,
            held_red,
            far_blue,
            far_red,
            ..,
        ] = *presence;
        let Lighting {
            glow,
            haze,
            wash,
            depth,
            ..
        } = self.lighting;
        let density = held_blue + held_red;
        let lead = (held_blue - held_red) / density;
        let crowd = smoothstep(0.1, 0.3, density);
        let settled = crowd * self.contest * smoothstep(0.45, 0.95, lead.abs());
        let mut gain = 1.0 - depth * settled;

        // Where the sides mingle, the one that leads lends its colour: their sum would be a grey mauve.
        let blueness = smoothstep(-0.4, 0.4, lead);
        // Beside the board the turn is gentle, or it would show as a seam.
        let turn = 0.95 - 0.65 * crowd;
        let far_blueness = smoothstep(-turn, turn, (far_blue - far_red) / (far_blue + far_red));
        let shed = |near: f32| glow * near / (0.25 + near_blue + near_red) * (1.0 - 0.8 * settled);
        let held = wash * crowd * smoothstep(0.0, 0.8, lead.abs());
        let far = haze * (far_blue + far_red).sqrt() * (1.0 - 0.7 * crowd);
        let blue =
            shed(near_blue) * (0.25 + 0.75 * blueness) + held * blueness + far * far_blueness;
        let red = shed(near_red) * (1.0 - 0.75 * blueness)
            + held * (1.0 - blueness)
            + far * (1.0 - far_blueness);
        // The room that the board stands in: blue light from the upper left, and red from the lower right.
        let slant = (1.5 * across + 0.5 * down).clamp(-1.0, 1.0);
        let room = ROOM_LIGHT * slant * slant * (1.0 - crowd);
        let Sky {
            sun, night, alarm, ..
        } = self.sky;
        let outwards = 2.0 * (across * across + down * down);
        let sunlight = SUNLIGHT * sun * (0.5 - down).max(0.0).powi(2) * (1.0 - 0.6 * crowd);
        let menace = (NIGHT_LIGHT * night + ALARM_LIGHT * alarm) * outwards * outwards;
        gain *= 1.0 - night * (0.16 + 0.3 * outwards.min(1.0));
        let blue_light = blue
            + if slant < 0.0 {
                room * (1.0 - night)
            } else {
                0.0
            };
        let red_light = red + menace + if slant < 0.0 { 0.0 } else { room * (1.0 - sun) };
        // Light that is added to a cell takes the place of some of its own, so that it does not burn out.
        gain *= 1.0 - 0.6 * (blue + red);

        gain += (0.95 - gain).max(0.0) * lamp;

        let vignette = 1.0 - 0.5 * (across * across + down * down).min(0.5);
        // Squared, a colour is deeper, as its light would be.
        let deepened = |level: u8| f32::from(level) * (0.35 + 0.65 / 255.0 * f32::from(level));
        let added = |channel: usize| {
            let sides = blue_light * deepened(self.colours.blue.0[channel])
                + red_light * deepened(self.colours.red.0[channel]);
            // A clear sky: gold would turn olive over blue.
            let sky = deepened(self.colours.blue.0[channel])
                + 0.4 * deepened(self.colours.ink.0[channel]);
            let sun = sunlight * sky;
            vignette * (sides + sun + 0.2 * lamp * deepened((tint >> (8 * channel)) as u8))
        };
        Light::new(gain * vignette, [added(0), added(1), added(2)])
    }
}
