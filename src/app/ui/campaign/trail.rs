//! What a level's sparks leave behind them: their colour, which fades as the ground cools, and the fire of powder.

use std::f32::consts::TAU;

use bevy_egui::egui::{Color32, Mesh, Painter, Pos2, Vec2, vec2};
use xxhash_rust::xxh3::xxh3_64;

use crate::{
    app::{
        modes::campaign::Trail,
        ui::{overlay::Overlay, projection::Projection, region::Shading, theme::ink_colour},
    },
    sim::{Cell, GroundName, Point, Rect},
};

// In generations.
const GLOWING: f32 = 5.0;
const COOLING: f32 = 16.0;
const BLAZING: u64 = 7;
/// What is left of a trail tells who has been there, and must not look alight.
const COLD_OPACITY: f32 = 0.2;
const HOT_OPACITY: f32 = 0.78;
const FIRE: Color32 = Color32::from_rgb(255, 186, 72);

fn colours(painter: &Painter, overlay: &Overlay) {
    let (trail, world): (&Trail, _) = (overlay.get(), overlay.grid().world());
    let opacity = |corner: Point| {
        let around = Rect::new(corner.x - 1, corner.y - 1, 2, 2).points();
        let burns = around.filter_map(|cell| trail.burned.get(&cell));
        let latest = burns.map(|burn| burn.generation).max().unwrap_or(0);
        let age = world.generation().saturating_sub(latest) as f32;
        let coldness = ((age - GLOWING) / COOLING).clamp(0.0, 1.0);
        HOT_OPACITY + (COLD_OPACITY - HOT_OPACITY) * coldness
    };
    // A wall may have been built on it since.
    let is_open = |cell: Point| {
        world.terrain().at(cell).is_some() && world.terrain().ground_at(cell).fixed.is_none()
    };
    for side in [Cell::Blue, Cell::Red] {
        let own = trail.burned.iter().filter(|(_, burn)| burn.side == side);
        let cells = own.map(|(&cell, _)| cell).filter(|&cell| is_open(cell));
        let scorch = Shading {
            fill: ink_colour(overlay.colours(), side).lerp_to_gamma(Color32::BLACK, 0.12),
            border: Color32::TRANSPARENT,
        };
        scorch.paint_fading(
            painter,
            Projection::of(overlay.get()),
            &cells.collect(),
            opacity,
        );
    }
}

/// It shades from its heart through its body to nothing.
fn fireball(mesh: &mut Mesh, middle: Pos2, radius: f32, [heart, body]: [Color32; 2]) {
    const SPOKES: u32 = 10;
    let centre = mesh.vertices.len() as u32;
    mesh.colored_vertex(middle, heart);
    for spoke in 0..SPOKES {
        let way = radius * Vec2::angled(TAU * spoke as f32 / SPOKES as f32);
        mesh.colored_vertex(middle + 0.5 * way, body);
        mesh.colored_vertex(middle + way, Color32::TRANSPARENT);
        let [inner, next] = [spoke, (spoke + 1) % SPOKES].map(|spoke| centre + 1 + 2 * spoke);
        mesh.add_triangle(centre, inner, next);
        mesh.add_triangle(inner, inner + 1, next + 1);
        mesh.add_triangle(inner, next + 1, next);
    }
}

/// Balls of fire swell and die along a blast's front. Powder cools too slowly for them to flash.
fn blasts(painter: &Painter, overlay: &Overlay) {
    let (trail, world): (&Trail, _) = (overlay.get(), overlay.grid().world());
    let projection = Projection::of(overlay.get());
    let is_powder =
        |cell: Point| world.terrain().name_at(cell) == Some(GroundName::known("powder"));
    let mut blazing: Vec<_> = (trail.burned.iter())
        .filter(|(cell, burn)| burn.generation + BLAZING > world.generation() && is_powder(**cell))
        .collect();
    blazing.sort_by_key(|(cell, burn)| (burn.generation, cell.y, cell.x));
    let mut mesh = Mesh::default();
    for (&cell, burn) in blazing {
        let [luck, across, down, growth, ..] = xxh3_64(&[cell.x as u8, cell.y as u8])
            .to_le_bytes()
            .map(|draw| f32::from(draw) / 255.0);
        if luck > 0.34 {
            continue;
        }
        let spent = world.generation().saturating_sub(burn.generation) as f32 / BLAZING as f32;
        let square = projection.rect_of(Rect::spanning(cell, cell));
        let middle = square.lerp_inside(vec2(across, down - spent));
        let radius = square.width() * (1.3 + 1.2 * growth) * (0.8 + 0.5 * spent);
        let side = ink_colour(overlay.colours(), burn.side);
        let left = 1.0 - spent;
        let heart = FIRE.lerp_to_gamma(Color32::WHITE, left * left);
        let body = side.lerp_to_gamma(FIRE, 0.75 * left);
        fireball(
            &mut mesh,
            middle,
            radius,
            [heart, body].map(|ink| ink.gamma_multiply(left)),
        );
    }
    painter.add(mesh);
}

pub fn show(painter: &Painter, overlay: &Overlay) {
    colours(painter, overlay);
    if overlay.look().has_moving_effects() {
        blasts(painter, overlay);
    }
}
