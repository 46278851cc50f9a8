//! On a fuse or on powder, only the living front has a side. What is dying behind it glows.
//!
//! The glow follows the levels that are shown, so it fades, and is dimmed against flashing, as cells are.

use super::GroundInView;
use crate::{
    history::Look,
    paint::{Rgb, levels::Levels},
};

pub const HEATS: usize = 16;
/// Below this level a cell is all glow.
const FRONT_LEVEL: u16 = 200;
const EMBER: Rgb = Rgb::hex(0xe8701e);
const FLAME: Rgb = Rgb::hex(0xffd25e);
/// The hottest glow is about as bright as a cell.
const HOTTEST_SHARE: f32 = 0.8;

/// Less than `HEATS`.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Heat(pub u8);

impl Heat {
    /// Its colour, and the share of that which covers the ground.
    pub fn glow(self) -> (Rgb, f32) {
        let heat = f32::from(self.0) / (HEATS - 1) as f32;
        (
            EMBER.towards(FLAME, heat),
            HOTTEST_SHARE * heat * (0.6 + 0.4 * heat),
        )
    }
}

/// While nothing in view burns, its lists are empty.
#[derive(Default)]
pub struct Fire {
    cells: Levels,
    heats: Vec<Heat>,
}

impl Fire {
    pub fn follow(&mut self, ground: &GroundInView, shown: &Levels, look: &Look) {
        self.heats.clear();
        // A front would brighten faster than calm allows.
        if ground.burning.is_empty() || look.calm {
            return;
        }
        self.cells.clone_from(shown);
        self.heats.resize(shown.blue.len(), Heat::default());
        for &block in &ground.burning {
            let level = u16::from(shown.blue[block].saturating_add(shown.red[block]));
            self.heats[block] = Heat((usize::from(level) * HEATS / 256) as u8);
            let front = level.saturating_sub(FRONT_LEVEL);
            for side in [&mut self.cells.blue[block], &mut self.cells.red[block]] {
                *side = (u16::from(*side) * front / (255 - FRONT_LEVEL)) as u8;
            }
        }
    }

    /// The levels at which the cells are drawn.
    pub fn cells<'a>(&'a self, shown: &'a Levels) -> &'a Levels {
        if self.heats.is_empty() {
            shown
        } else {
            &self.cells
        }
    }

    #[inline]
    pub fn heat(&self, block: usize) -> Heat {
        self.heats.get(block).copied().unwrap_or_default()
    }
}
