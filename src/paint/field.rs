//! The brightness of the blocks in view, which moves towards the board at a limited rate.

use std::sync::Arc;

use super::{
    Camera, Look, Viewport,
    ground::{Fire, GroundInView},
    guard::Guard,
    levels::{Levels, Shading, index},
    sample::sample,
};
use crate::sim::{Point, Rect, Terrain, World};

/// Below this level a dead cell is a trail, and fades slowly.
pub const TRAIL_LEVEL: u8 = 72;
const TRAIL_SECONDS: f64 = 1.6;
/// In the lit themes a dead cell always leaves an ember, for so many generations.
const EMBER_GENERATIONS: f64 = 5.0;
/// At this rate no pixel can swing by a tenth of full luminance more than three times a second.
const CALM_SECONDS: f64 = 4.0;
/// While the guard is raised, a newborn cell is this bright, which is too dim to flash against a dark board.
const GUARDED_LEVEL: u8 = 104;
/// It brightens from there at this rate, so only a cell that lasts gets far.
const GUARDED_SECONDS: f64 = 3.0;

/// Brighter colours reach the same light at a lower level.
fn guarded_level(look: &Look) -> u8 {
    (f64::from(GUARDED_LEVEL) / look.extra_brightness().sqrt()) as u8
}

/// How time passes between two frames.
#[derive(Clone, Copy, Debug)]
pub struct Pace {
    pub seconds: f64,
    /// Generations a second. Fades shorten at speed, so that they never smear a pattern beyond reading.
    pub speed: f64,
}

impl Pace {
    /// Shows the board as it is, with no fades.
    pub const INSTANT: Self = Self {
        seconds: f64::INFINITY,
        speed: 1.0,
    };
}

/// For each kind of fade, the fraction of a level that is carried over to the next frame.
#[derive(Default)]
struct Remainders {
    rise: f64,
    fall: f64,
    trail: f64,
    guarded_rise: f64,
}

/// The board as it was last read.
#[derive(Default)]
struct Reading {
    /// The blocks in view.
    area: Option<Rect>,
    zoom: u32,
    /// The whole world, if it has edges.
    region: Option<Rect>,
    /// The same, if it has them on all four sides.
    board: Option<Rect>,
    terrain: Arc<Terrain>,
    levels: Levels,
}

#[derive(Default)]
pub struct Field {
    /// The blocks in view.
    pub area: Option<Rect>,
    pub zoom: u32,
    pub shown: Levels,
    pub is_fading: bool,
    pub has_dying_cells: bool,
    pub ground: GroundInView,
    pub fire: Fire,
    wanted: Reading,
    pub guard: Guard,
    remainders: Remainders,
}

impl Field {
    /// The only place where a board is looked at.
    pub fn read(&mut self, world: &World, camera: Camera, viewport: Viewport, look: &Look) {
        let in_view = camera.cells_in(viewport);
        let zoom = camera.zoom_level();
        let cells = world.settings().clip(in_view);
        let block = |cell: Point| Point::new(cell.x >> zoom, cell.y >> zoom);
        let wanted = &mut self.wanted;
        wanted.area =
            cells.map(|cells| Rect::spanning(block(cells.top_left()), block(cells.bottom_right())));
        wanted.zoom = zoom;
        wanted.region = world.settings().region();
        wanted.board = world.settings().area();
        wanted.terrain = world.terrain().clone();
        self.has_dying_cells = world.terrain().slowest_rule(world.settings()).decay > 0;
        if let Some(area) = wanted.area {
            self.ground.read(world, area, zoom);
            sample(
                world,
                &self.ground,
                area,
                Shading::of(world, zoom, look),
                &mut wanted.levels,
            );
        }
        if look.flicker || look.calm {
            self.guard = Guard::default();
        } else {
            let Reading { area, levels, .. } = &self.wanted;
            let guarded = guarded_level(look);
            let is_still_bright = |cell: Point| {
                let block = area
                    .filter(|area| zoom == 0 && area.contains(cell))
                    .map(|area| index(area, cell));
                block.is_some_and(|block| levels.blue[block] | levels.red[block] > guarded)
            };
            self.guard.read(world, in_view, is_still_bright);
        }
    }

    pub fn region(&self) -> Option<Rect> {
        self.wanted.region
    }

    /// The board that was read and its ground, unless it has no end.
    pub fn site(&self) -> Option<(Rect, &Arc<Terrain>)> {
        Some((self.wanted.board?, &self.wanted.terrain))
    }

    /// Lets a frame's time pass, in which what is shown moves towards what was read.
    pub fn advance(&mut self, look: &Look, pace: Pace) {
        let zoom = self.wanted.zoom;
        let old_area = std::mem::replace(&mut self.area, self.wanted.area);
        let old_zoom = std::mem::replace(&mut self.zoom, zoom);
        let Some(area) = self.area else {
            self.is_fading = false;
            return;
        };
        let moved = old_area != Some(area) || old_zoom != zoom;
        if moved {
            // What comes into view is shown as it is. What stays in view goes on fading.
            let old = std::mem::replace(&mut self.shown, self.wanted.levels.clone());
            if let Some(old_area) = old_area
                && old_zoom == zoom
            {
                for y in old_area.y..old_area.bottom() {
                    let start = Point::new(old_area.x, y);
                    let row =
                        index(old_area, start)..index(old_area, start) + old_area.width as usize;
                    self.shown
                        .put(area, start, &old.blue[row.clone()], &old.red[row]);
                }
            }
        }
        self.guard.watch(pace.seconds);
        self.fade(look, pace);
        self.fire.follow(&self.ground, &self.shown, look);
    }

    /// The levels at which the cells are drawn.
    pub fn cells(&self) -> &Levels {
        self.fire.cells(&self.shown)
    }

    fn fade(&mut self, look: &Look, pace: Pace) {
        let generation = 1.0 / pace.speed;
        let ease = if look.is_flat() { 1.0 } else { 2.5 };
        let mut rise_seconds = (0.5 * generation).clamp(0.03, 0.12 * ease);
        let mut fall_seconds = (1.1 * generation).clamp(0.06, 0.25 * ease);
        if look.calm {
            rise_seconds = CALM_SECONDS * look.extra_brightness();
            fall_seconds = rise_seconds;
        }
        let lingering = if look.trails {
            TRAIL_SECONDS
        } else if look.is_flat() {
            0.0
        } else {
            (EMBER_GENERATIONS * generation).clamp(0.2, 1.0)
        };
        let trail_seconds = fall_seconds.max(lingering * 255.0 / f64::from(TRAIL_LEVEL));
        let levels_this_frame = |remainder: &mut f64, seconds: f64| {
            let levels = (*remainder + 255.0 * pace.seconds / seconds).min(255.0);
            *remainder = levels.fract();
            levels as u8
        };
        let rise = levels_this_frame(&mut self.remainders.rise, rise_seconds);
        let fall = levels_this_frame(&mut self.remainders.fall, fall_seconds);
        let trail = levels_this_frame(&mut self.remainders.trail, trail_seconds);
        let guarded_rise = levels_this_frame(
            &mut self.remainders.guarded_rise,
            GUARDED_SECONDS * look.extra_brightness(),
        );
        let floor = if trail == u8::MAX { 0 } else { TRAIL_LEVEL };
        let approach = move |shown: u8, wanted: u8, is_dead: bool| {
            // A change of sides is quick, so that the two colours do not add up to a third.
            let fallen = if is_dead {
                shown
                    .saturating_sub(fall)
                    .max(shown.saturating_sub(trail).min(floor))
            } else {
                shown.saturating_sub(rise)
            };
            wanted.max(fallen).min(shown.saturating_add(rise))
        };
        let newborn = if self.guard.is_raised() {
            guarded_level(look)
        } else {
            u8::MAX
        };
        let mut differences = 0;
        let shown = self.shown.blue.iter_mut().zip(&mut self.shown.red);
        let wanted = self.wanted.levels.blue.iter().zip(&self.wanted.levels.red);
        for ((blue, red), (&wanted_blue, &wanted_red)) in shown.zip(wanted) {
            let is_dead = wanted_blue | wanted_red == 0;
            let most = blue
                .saturating_add(*red)
                .saturating_add(guarded_rise)
                .max(newborn);
            *blue = approach(*blue, wanted_blue.min(most), is_dead);
            *red = approach(*red, wanted_red.min(most), is_dead);
            differences |= *blue ^ wanted_blue | *red ^ wanted_red;
        }
        self.is_fading = differences != 0 || self.guard.is_raised();
    }
}
