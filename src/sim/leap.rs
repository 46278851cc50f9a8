//! Running many generations at once, where nothing is left to chance, and choosing when that pays.

use std::sync::OnceLock;

use super::{
    Cells, Error, Pattern, Point, Tally, Tree, World, grid::Grid, laps::Laps, limits, named_values,
};

named_values! {
    /// How generations are worked out. The boards are the same.
    pub enum Algorithm {
        /// Whichever is faster.
        Auto = "auto",
        /// One generation at a time.
        Tiles = "tiles",
        /// In leaps, wherever that is possible.
        HashLife = "hashlife",
    }
}

static CHOSEN: OnceLock<Algorithm> = OnceLock::new();

impl Algorithm {
    /// For every world of this process. Like the number of threads, it can be set only once.
    pub fn choose(self) {
        CHOSEN.get_or_init(|| self);
    }

    pub(super) fn chosen() -> Self {
        CHOSEN.get().copied().unwrap_or(Self::Auto)
    }
}

/// What came of asking a world to leap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Leap {
    /// The life steps of so many generations were run. The last one's other two phases must follow.
    Made(u64),
    /// Time ran out. The board is as it was, and the work is kept for the next try.
    Interrupted,
    /// The next generation is to be stepped in the usual way.
    Declined,
}

// Costs are rough, and counted in life steps of one tile.
const COST_OF_FUTURE: f64 = 12.0;
const COST_OF_CONVERTING_TILE: f64 = 20.0;
const COST_OF_CONVERTING: f64 = 2000.0;
/// The share of the work on tiles that may be risked on trying the tree.
const STAKE: f64 = 0.0625;
/// No more than so many conversions' worth of past savings can be spent on a tree that has stopped paying.
const MOST_SAVINGS: f64 = 64.0;
/// A tree is not taken up for fewer generations than 2^this, which is also its first leap.
const FIRST_STRIDE: u32 = 5;
/// A tree of up to so many tiles is spelled out when it is opened.
const TILES_ALWAYS_SPELLED_OUT: usize = 256;

/// Keeps the account that decides between tiles and a tree.
#[derive(Clone)]
pub struct Pilot {
    algorithm: Algorithm,
    /// What the tree has saved, and the stake from tiles, less what the tree has cost.
    credit: f64,
    /// The share of its tiles that the board had to step, when it last had them.
    activity: f64,
    /// The next leap is of at most 2^this generations. It doubles, so that a loss shows early.
    stride: u32,
    laps: Laps,
}

impl Pilot {
    pub fn new(algorithm: Algorithm) -> Self {
        Self {
            algorithm,
            credit: 0.0,
            activity: 0.5,
            stride: FIRST_STRIDE,
            laps: Laps::default(),
        }
    }

    pub fn forget_laps(&mut self) {
        self.laps = Laps::default();
    }
}

impl World {
    #[cfg(test)]
    pub fn with_algorithm(self, algorithm: Algorithm) -> Self {
        Self {
            pilot: Pilot::new(algorithm),
            ..self
        }
    }

    /// Whether any leap is possible under its settings.
    pub fn can_leap(&self) -> bool {
        self.settings_in_force()
            .all(|settings| settings.needs_no_draws())
            && self.pilot.algorithm != Algorithm::Tiles
    }

    /// For cells that come as a tree.
    pub(super) fn prefers_tree_for(&self, cells: &Pattern) -> bool {
        let is_large = cells.tile_count() > TILES_ALWAYS_SPELLED_OUT;
        self.settings.suits_tree()
            && (!self.settings.has_room_for_tiles_of(cells) || is_large && self.can_leap())
    }

    /// How many life steps can run before a revolution acts.
    fn undisturbed_steps(&self) -> u64 {
        let placed = self.revolutions.iter().chain(&self.strikes);
        let waits = placed.filter_map(|placed| placed.next_act_after(self.generation));
        waits
            .min()
            .unwrap_or(u64::MAX)
            .min(limits::GENERATION)
            .saturating_sub(self.generation)
    }

    fn cost_of_tiles(&self) -> f64 {
        match &self.grid {
            Grid::Plane(plane) => plane.active_tiles() as f64 + 1.0,
            grid => grid.tile_count() as f64 * self.pilot.activity + 1.0,
        }
    }

    fn cost_of_converting(&self) -> f64 {
        self.tile_count() as f64 * COST_OF_CONVERTING_TILE + COST_OF_CONVERTING
    }

    /// Moves the board between tiles and a tree, for a run of so many generations.
    fn choose_grid(&mut self, generations: u64) -> Result<(), Error> {
        let is_tree = matches!(self.grid, Grid::Tree(_));
        let wants_tree = match self.pilot.algorithm {
            Algorithm::Tiles => false,
            Algorithm::HashLife => true,
            Algorithm::Auto => {
                let funds = self.pilot.credit + STAKE * generations as f64 * self.cost_of_tiles();
                if is_tree {
                    funds > -self.cost_of_converting()
                        || self.tile_count() > limits::tiles_under(self.settings.rule) / 8 * 7
                } else {
                    generations >> FIRST_STRIDE > 0 && funds > 2.0 * self.cost_of_converting()
                }
            }
        };
        if wants_tree && !is_tree {
            // Most boards calm down, which tiles would gain from too.
            self.pilot.activity = 0.5 * self.cost_of_tiles() / (self.tile_count() + 1) as f64;
            self.pilot.credit -= self.cost_of_converting();
            self.pilot.stride = FIRST_STRIDE;
            self.hold_as_tree(Tree::of_cells(&self.grid));
        } else if is_tree && !wants_tree {
            if !self.settings.has_room_for_tiles_of(self) {
                return Err(Error::Vast("--algorithm tiles"));
            }
            self.hold_as_tiles(&self.to_pattern());
        }
        Ok(())
    }

    /// Enters so many generations in the account, and all the work that a tree has done since the last entry.
    fn account_for(&mut self, generations: u64) {
        let on_tiles = generations as f64 * self.cost_of_tiles();
        let gain = match &mut self.grid {
            Grid::Tree(leaper) => on_tiles - leaper.take_work() as f64 * COST_OF_FUTURE,
            _ => STAKE * on_tiles,
        };
        self.pilot.credit =
            (self.pilot.credit + gain).min(MOST_SAVINGS * self.cost_of_converting());
    }

    /// For a single generation.
    pub(super) fn choose_grid_for_step(&mut self) -> Result<(), Error> {
        if !self.settings.suits_tree() {
            return Ok(());
        }
        self.account_for(1);
        self.choose_grid(1)
    }

    /// Runs the life steps of up to `most` generations, for as long as `go_on` allows.
    pub fn leap(&mut self, most: u64, go_on: &mut dyn FnMut() -> bool) -> Result<Leap, Error> {
        if most < 2 || !self.can_leap() {
            return Ok(Leap::Declined);
        }
        let most = most.min(self.undisturbed_steps());
        if most < 2 {
            return Ok(Leap::Declined);
        }
        let leap = if self.settings.suits_tree() {
            self.choose_grid(most)?;
            self.leap_by_tree(most, go_on)?
        } else if !self.has_revolutions_to_come() {
            self.leap_by_laps(most)?
        } else {
            Leap::Declined
        };
        if let Leap::Made(generations) = leap {
            self.generation += generations;
            self.changes = None;
        }
        Ok(leap)
    }

    fn leap_by_laps(&mut self, most: u64) -> Result<Leap, Error> {
        let edges = self.settings.edges;
        let Some(lap) = self
            .pilot
            .laps
            .leap(&self.grid, edges, self.generation, most)
        else {
            return Ok(Leap::Declined);
        };
        if lap.drift != Point::default() {
            let cells = self.fitted(&self.grid.to_pattern(), lap.drift)?;
            self.hold_as_tiles(&cells);
        }
        Ok(Leap::Made(lap.length))
    }

    fn has_revolutions_to_come(&self) -> bool {
        self.revolutions
            .iter()
            .chain(&self.strikes)
            .any(|placed| placed.acts_after(self.generation))
    }

    /// Once the red of a strike has died out, the tree can go back to the much faster step of one side.
    fn drop_spent_red(&mut self) {
        let can_turn_red = self.settings.persuasion.contains(0) || self.has_revolutions_to_come();
        if let Some(tree) = self.tree()
            && self.life.has_two_sides()
            && tree.census().red == 0
            && !can_turn_red
        {
            self.hold_as_tree(tree.clone());
        }
    }

    fn leap_by_tree(&mut self, most: u64, go_on: &mut dyn FnMut() -> bool) -> Result<Leap, Error> {
        self.drop_spent_red();
        // Leaps that start on a multiple of their length meet the same squares again.
        let mut exponent = self
            .pilot
            .stride
            .min(most.ilog2())
            .min(self.generation.trailing_zeros());
        loop {
            if self.tree().is_some() {
                self.check_room_for(self.generation + (1 << exponent))?;
            }
            let Grid::Tree(leaper) = &mut self.grid else {
                return Ok(Leap::Declined);
            };
            match leaper.leap(&self.life, exponent, Tally::Skip, go_on) {
                Ok(Some(_)) => break,
                Ok(None) => return Ok(Leap::Interrupted),
                // It goes as far as the limit allows, and a shorter leap needs less memory.
                Err(_) if exponent > 0 => {
                    exponent -= 1;
                    self.pilot.stride = exponent;
                }
                Err(error) => return Err(error),
            }
        }
        self.pilot.stride = self.pilot.stride.max(exponent + 1);
        self.account_for(1 << exponent);
        Ok(Leap::Made(1 << exponent))
    }

    /// Runs whole generations, up to `most` and at least one, unless `go_on` says no first.
    pub fn advance(&mut self, most: u64, go_on: &mut dyn FnMut() -> bool) -> Result<(), Error> {
        match self.leap(most, go_on)? {
            Leap::Made(_) => self.revolt(),
            Leap::Interrupted => {}
            Leap::Declined => self.step()?,
        }
        Ok(())
    }
}
