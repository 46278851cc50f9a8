//! The light over the cells: glow, territory, lit fronts and lamps. It is worked out on a coarse mesh, from nothing but
//! the cells that are shown, so the same board always has the same light.

use super::{
    Colours, Rgb, Spot,
    field::Field,
    mesh::{Light, Mesh},
    scene::Lens,
    theme::Lighting,
};
use crate::sim::{Point, Vectors};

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

/// How blue and how red a node's surroundings are, at each of the reaches. The last pair pads it to a vector.
type Presence = [f32; 8];

#[derive(Default)]
pub struct Atmosphere {
    presence: Vec<Presence>,
    lights: Vec<Light>,
}

fn smoothstep(from: f32, to: f32, value: f32) -> f32 {
    let share = ((value - from) / (to - from)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

impl Atmosphere {
    pub fn shine(
        &mut self,
        field: &Field,
        mesh: Mesh,
        lens: Lens,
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
        let contest = self.contest(field, mesh);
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
            lens,
            lamps,
        };
        let places = mesh.nodes.points().map(|node| mesh.pixel_of(node));
        self.lights.clear();
        self.lights.extend(
            self.presence
                .iter()
                .zip(places)
                .map(|(presence, at)| painter.light(presence, at)),
        );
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
        for (side, levels) in [&field.shown.blue, &field.shown.red]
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
    fn contest(&self, field: &Field, mesh: Mesh) -> f32 {
        let blue: f32 = self.presence.iter().map(|presence| presence[0]).sum();
        let red: f32 = self.presence.iter().map(|presence| presence[1]).sum();
        let blocks = field.area.map_or(1.0, |area| area.area() as f32);
        let nodes_on_board = blocks / (1 << (2 * (mesh.zoom - field.zoom))) as f32;
        smoothstep(0.0, 0.08, blue.min(red) / (blue + red))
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

struct NodePainter<'a> {
    lighting: Lighting,
    colours: Colours,
    contest: f32,
    lens: Lens,
    lamps: &'a [Lamp],
}

impl NodePainter<'_> {
    #[inline]
    fn light(&self, presence: &Presence, at: Spot) -> Light {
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
        let far_blueness = smoothstep(-0.3, 0.3, (far_blue - far_red) / (far_blue + far_red));
        let shed = |near: f32| glow * near / (0.25 + near_blue + near_red) * (1.0 - 0.8 * settled);
        let held = wash * crowd * smoothstep(0.0, 0.8, lead.abs());
        let far = haze * (far_blue + far_red).sqrt() * (1.0 - 0.7 * crowd);
        let blue =
            shed(near_blue) * (0.25 + 0.75 * blueness) + held * blueness + far * far_blueness;
        let red = shed(near_red) * (1.0 - 0.75 * blueness)
            + held * (1.0 - blueness)
            + far * (1.0 - far_blueness);
        let across = at.x as f32 / self.lens.viewport.width as f32 - 0.5;
        let down = at.y as f32 / self.lens.viewport.height as f32 - 0.5;
        // The room that the board stands in: blue light from the upper left, and red from the lower right.
        let slant = (1.5 * across + 0.5 * down).clamp(-1.0, 1.0);
        let room = ROOM_LIGHT * slant * slant * (1.0 - crowd);
        let mut added = [0.0; 3];
        let mut add = |colour: Rgb, share: f32| {
            for (sum, channel) in added.iter_mut().zip(colour.0) {
                // Squared, a colour is deeper, as its light would be.
                *sum += share * f32::from(channel) * (0.35 + 0.65 * f32::from(channel) / 255.0);
            }
        };
        add(self.colours.blue, blue);
        add(self.colours.red, red);
        add(
            if slant < 0.0 {
                self.colours.blue
            } else {
                self.colours.red
            },
            room,
        );
        // Light that is added to a cell takes the place of some of its own, so that it does not burn out.
        gain *= 1.0 - 0.6 * (blue + red);

        // The strongest alone counts, so that a heap of strikes is no brighter than one.
        let mut brightest = 0.0;
        let mut tint = self.colours.accent;
        for lamp in self.lamps {
            let squared = (at.x - lamp.centre.x).powi(2) + (at.y - lamp.centre.y).powi(2);
            if squared > 2.0 * lamp.radius.powi(2) {
                continue;
            }
            let distance = squared / lamp.radius.powi(2);
            let share = lamp.strength
                * smoothstep(1.9, 0.8, distance as f32)
                * (0.6 + 0.4 * distance.min(1.0) as f32);
            if share > brightest {
                brightest = share;
                tint = lamp.colour;
            }
        }
        add(tint, 0.2 * brightest);
        gain += (0.95 - gain).max(0.0) * brightest;

        let vignette = 1.0 - 0.5 * (across * across + down * down).min(0.5);
        Light::new(gain * vignette, added.map(|channel| channel * vignette))
    }
}
