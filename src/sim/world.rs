//! A world, and the three phases of its generation.

use std::sync::Arc;

use super::{
    Action, Algorithm, Cell, Cells, Changes, Edges, Error, Fill, Opening, Patrol, Pattern, Placed,
    Point, Probability, Rows, Seed, Settings, Start, TILE, Tally, Terrain, TileKey, TileRef, Tree,
    action::check_count,
    brush,
    grid::Grid,
    kernel::{Draws, LifeStep, Phase, Sides, Vectors},
    leap::Pilot,
    limits,
    tree::Leaper,
};

/// A disc of up to this many tiles is kept from one generation to the next.
const MAX_CACHED_DISC_TILES: usize = 256;

/// All that a world is, without its working memory.
#[derive(Clone, Debug, PartialEq)]
pub struct Snapshot {
    pub settings: Settings,
    pub seed: Seed,
    pub generation: u64,
    pub revolutions: Vec<Placed>,
    pub strikes: Vec<Placed>,
    pub terrain: Arc<Terrain>,
    pub cells: Pattern,
}

impl Snapshot {
    /// Checks one that comes from outside.
    pub fn check(&self) -> Result<(), Error> {
        self.settings.checked()?;
        check_count(self.revolutions.len().max(self.strikes.len()))?;
        for placed in self.revolutions.iter().chain(&self.strikes) {
            brush::check(&placed.path(), placed.revolution.strength)?;
        }
        check_holds(&self.settings, &self.cells)?;
        let slowest = self.terrain.slowest_rule(&self.settings);
        if self.cells.age_planes() > slowest.age_planes() {
            return Err(Error::TooOld(slowest.into()));
        }
        match (self.settings.region(), self.cells.bounds()) {
            (Some(world), Some(pattern)) if !world.encloses(pattern) => Err(Error::DoesNotFit {
                pattern,
                world: self.settings.size,
            }),
            _ => Ok(()),
        }
    }
}

/// Refuses a board that only fits as a tree, under settings that need every cell.
fn check_holds(settings: &Settings, cells: &impl Cells) -> Result<(), Error> {
    if settings.suits_tree() || settings.has_room_for_tiles_of(cells) {
        Ok(())
    } else if settings.edges != Edges::Infinite {
        Err(Error::Vast("a world with edges"))
    } else if settings.rule.reach().is_some() || settings.alternates() {
        Err(Error::Vast("this rule"))
    } else if settings.draws_births() {
        Err(Error::Vast("fair births"))
    } else {
        Err(Error::Vast("polarization"))
    }
}

#[derive(Clone)]
pub struct World {
    pub(super) settings: Settings,
    pub(super) generation: u64,
    pub(super) revolutions: Vec<Placed>,
    pub(super) strikes: Vec<Placed>,
    pub(super) terrain: Arc<Terrain>,
    pub(super) grid: Grid,
    pub(super) vectors: Vectors,
    pub(super) seed: Seed,
    pub(super) life: LifeStep,
    pub(super) pilot: Pilot,
    /// The tally of the last generation, if it was counted.
    pub(super) changes: Option<Changes>,
}

impl World {
    fn empty(
        vectors: Vectors,
        settings: Settings,
        terrain: Arc<Terrain>,
        seed: Seed,
        generation: u64,
    ) -> Self {
        let grid = Grid::new(vectors, &settings, &terrain);
        let life = LifeStep::new(vectors, &settings, Sides::One);
        Self {
            settings,
            generation,
            revolutions: Vec::new(),
            strikes: Vec::new(),
            terrain,
            grid,
            vectors,
            seed,
            life,
            pilot: Pilot::new(Algorithm::chosen()),
            changes: None,
        }
    }

    pub fn open(opening: &Opening) -> Result<Self, Error> {
        Self::open_on(opening, Vectors::best())
    }

    pub(super) fn open_on(opening: &Opening, vectors: Vectors) -> Result<Self, Error> {
        let settings = opening.settings.checked()?;
        let terrain = Arc::new(Terrain::of(&opening.ground, &settings)?);
        let mut world = Self::empty(vectors, settings, terrain, opening.seed, opening.generation);
        world.apply(&Action::Revolutions(opening.revolutions.clone()))?;
        for patrol in &opening.patrols {
            world.apply(&Action::Patrol(patrol.clone()))?;
        }
        match &opening.start {
            Start::Empty => {}
            Start::Soup(soup) => {
                world.fill(settings.soup_area(), Fill::Soup(*soup, opening.seed))?
            }
            Start::Cells { pattern, at } => world.stamp(pattern, *at)?,
        }
        Ok(world)
    }

    pub fn snapshot(&self) -> Snapshot {
        Snapshot {
            settings: self.settings,
            seed: self.seed,
            generation: self.generation,
            revolutions: self.revolutions.clone(),
            strikes: self.strikes.clone(),
            terrain: self.terrain.clone(),
            cells: self.grid.to_pattern(),
        }
    }

    pub fn restore(snapshot: &Snapshot) -> Self {
        let mut world = Self::empty(
            Vectors::best(),
            snapshot.settings,
            snapshot.terrain.clone(),
            snapshot.seed,
            snapshot.generation,
        );
        world.revolutions.clone_from(&snapshot.revolutions);
        world.strikes.clone_from(&snapshot.strikes);
        world.replace_cells(&snapshot.cells);
        world
    }

    /// The same world with other draws to come, for looking ahead without seeing the real future.
    pub fn reseeded(&self, seed: Seed) -> Self {
        Self {
            seed,
            ..self.clone()
        }
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn seed(&self) -> Seed {
        self.seed
    }

    pub fn generation(&self) -> u64 {
        self.generation
    }

    pub fn revolutions(&self) -> &[Placed] {
        &self.revolutions
    }

    /// The routes of the revolutions that are walking.
    pub fn patrols(&self) -> Vec<Patrol> {
        let walks = self.revolutions.iter().enumerate();
        walks
            .filter_map(|(index, placed)| {
                Some(Patrol {
                    index,
                    route: placed.walk.as_ref()?.route.clone(),
                })
            })
            .collect()
    }

    /// The strikes that have yet to land, or still last.
    pub fn strikes(&self) -> &[Placed] {
        &self.strikes
    }

    pub fn changes(&self) -> Option<Changes> {
        self.changes
    }

    /// Runs one whole generation, with no tally.
    pub fn step(&mut self) -> Result<(), Error> {
        self.life_step(Tally::Skip)?;
        self.polarize();
        self.revolt();
        Ok(())
    }

    /// The first phase, which begins a generation. It is refused if the generation would pass the board limit.
    /// The other two count their changes if this one does.
    pub fn life_step(&mut self, tally: Tally) -> Result<(), Error> {
        if self.generation >= limits::GENERATION {
            return Err(Error::GenerationLimit);
        }
        self.choose_grid_for_step()?;
        self.check_room_for(self.generation + 1)?;
        if self.settings.draws_births() {
            self.expect_red();
        }
        let draws = || {
            Draws::new(
                self.vectors,
                self.seed,
                self.generation + 1,
                Phase::EvenBirth,
            )
        };
        self.changes = self.grid.life_step(
            self.life.after(self.generation),
            &self.settings,
            draws,
            tally,
        )?;
        self.generation += 1;
        Ok(())
    }

    /// Whether the next life step, and then the revolutions of a generation, stay within the board limit.
    pub(super) fn check_room_for(&self, generation: u64) -> Result<(), Error> {
        if self.settings.area().is_some() {
            return Ok(());
        }
        let due = self
            .revolutions
            .iter()
            .chain(&self.strikes)
            .filter(|placed| placed.acts_in(generation));
        self.grid.check_room(
            due.map(|placed| brush::most_tiles(&placed.path(), placed.revolution.strength))
                .sum(),
        )
    }

    /// The second phase: live cells switch sides at random.
    pub fn polarize(&mut self) {
        let chance = self.settings.polarization;
        if chance.threshold() > 0 || !self.terrain.is_bare() {
            self.expect_red();
            let draws = self.draws(Phase::Polarization);
            if let Some(changes) = &mut self.changes {
                changes.flips = self.grid.polarize(draws, chance, Tally::Count);
            } else {
                self.grid.polarize(draws, chance, Tally::Skip);
            }
        }
    }

    /// The third phase: inside each revolution that is due, the dead rise and the living die.
    pub fn revolt(&mut self) {
        if self.revolutions.is_empty() && self.strikes.is_empty() {
            return;
        }
        let mut revolutions = std::mem::take(&mut self.revolutions);
        let mut strikes = std::mem::take(&mut self.strikes);
        let generation = self.generation;
        let draws = self.draws(Phase::Revolution);
        for placed in &mut revolutions {
            placed.walk_on(generation);
        }
        for placed in revolutions
            .iter_mut()
            .chain(&mut strikes)
            .filter(|placed| placed.acts_in(generation))
        {
            let revolution = placed.revolution;
            let cells = placed.disc.take().unwrap_or_else(|| {
                Arc::new(brush::footprint(
                    &self.settings,
                    &placed.path(),
                    revolution.strength,
                ))
            });
            self.invert(&cells, revolution.blue_share, draws);
            if placed.trail.is_empty() && cells.tile_count() <= MAX_CACHED_DISC_TILES {
                placed.disc = Some(cells);
            }
            placed.clear_trail();
        }
        self.revolutions = revolutions;
        strikes.retain(|placed| placed.revolution.lasts.is_some() && placed.acts_after(generation));
        self.strikes = strikes;
    }

    fn invert(&mut self, cells: &Pattern, blue_share: Probability, draws: Draws) {
        if blue_share != Probability::ALWAYS {
            self.expect_red();
        }
        for (key, disc) in cells.tiles() {
            let inside = self.grid.unfixed(key, disc.alive);
            self.grid.edit(key, |mut tile| {
                let mut risen = Rows::ZERO;
                let mut fallen = Rows::ZERO;
                for row in 0..TILE {
                    risen[row] = inside[row] & !tile.alive[row];
                    fallen[row] = inside[row] & tile.alive[row] & !tile.view().dying_in(row);
                }
                tile.set_all(&inside, Cell::Dead);
                tile.set_all(&risen, Cell::Red);
                draws.toggle(key, blue_share, &risen, TILE, tile.red);
                if let Some(changes) = &mut self.changes {
                    changes.births += risen.count();
                    changes.deaths += fallen.count();
                }
            });
        }
    }

    fn draws(&self, phase: Phase) -> Draws {
        Draws::new(self.vectors, self.seed, self.generation, phase)
    }

    /// Switches to the two-sided life step, because red cells are about to appear.
    pub(super) fn expect_red(&mut self) {
        if !self.life.has_two_sides() {
            self.life = LifeStep::new(self.vectors, &self.settings, Sides::Two);
            if let Grid::Tree(leaper) = &mut self.grid {
                leaper.adopt(&self.life);
            }
        }
    }

    pub(super) fn change_settings(&mut self, settings: Settings) -> Result<(), Error> {
        if !self.terrain.is_bare() {
            return self.change_settings_over_ground(settings);
        }
        let old = self.settings;
        let with_new_polarization = Settings {
            polarization: settings.polarization,
            ..old
        };
        let must_leave_tree = matches!(self.grid, Grid::Tree(_)) && !settings.suits_tree();
        if old.region() != settings.region()
            || old.edges != settings.edges
            || old.rule.decay != settings.rule.decay
            || old.rule.reach() != settings.rule.reach()
            || old.draws_births() != settings.draws_births()
            || must_leave_tree
        {
            let mut kept = match settings.region() {
                Some(region) => self.grid.cropped(region),
                None => self.grid.to_pattern(),
            };
            if settings.rule.decay < old.rule.decay {
                kept = kept.expired(settings.rule.decay);
            }
            check_holds(&settings, &kept)?;
            if kept.tree().is_none() && !settings.has_room_for_tiles_of(&kept) {
                return Err(Error::BoardLimit);
            }
            self.settings = settings;
            self.replace_cells(&kept);
            self.forget_discs();
        } else if settings != with_new_polarization {
            self.life = LifeStep::new(self.vectors, &settings, self.life.sides());
            self.grid.adopt(&self.life);
        }
        self.settings = settings;
        Ok(())
    }

    /// For when the edges that clipped them have changed.
    pub(super) fn forget_discs(&mut self) {
        for placed in self.revolutions.iter_mut().chain(&mut self.strikes) {
            placed.disc = None;
        }
    }

    /// The world must be able to hold the cells.
    pub(super) fn replace_cells(&mut self, cells: &Pattern) {
        match cells.tree().filter(|_| self.prefers_tree_for(cells)) {
            Some(tree) => self.hold_as_tree(tree.clone()),
            None => self.hold_as_tiles(cells),
        }
    }

    pub(super) fn hold_as_tree(&mut self, tree: Tree) {
        let sides = if tree.census().red > 0 {
            Sides::Two
        } else {
            Sides::One
        };
        self.life = LifeStep::new(self.vectors, &self.settings, sides);
        self.grid = Grid::Tree(Leaper::new(tree, &self.life));
    }

    pub(super) fn hold_as_tiles(&mut self, cells: &Pattern) {
        self.grid = Grid::new(self.vectors, &self.settings, &self.terrain);
        self.life = LifeStep::new(self.vectors, &self.settings, Sides::One);
        self.add_tiles(cells);
    }

    fn add_tiles(&mut self, cells: &Pattern) {
        let Some(bounds) = cells.bounds() else { return };
        if cells.census().red > 0 {
            self.expect_red();
        }
        cells.visit(bounds, |key, added| self.grid.overlay(key, added));
    }

    /// The cells must have been fitted to the world.
    pub(super) fn add_cells(&mut self, cells: &Pattern) -> Result<(), Error> {
        let Some(tree) = cells.tree().filter(|_| self.prefers_tree_for(cells)) else {
            check_holds(&self.settings, cells)?;
            self.grid.check_room(cells.tile_count())?;
            self.add_tiles(cells);
            return Ok(());
        };
        if self.tree().is_none() {
            self.hold_as_tree(Tree::of_cells(&self.grid));
        }
        if tree.census().red > 0 {
            self.expect_red();
        }
        match &mut self.grid {
            Grid::Tree(leaper) => leaper.overlay(tree),
            _ => unreachable!("the board has just become a tree"),
        }
    }

    /// The middle of a finite world, or the origin of the plane.
    pub fn centre(&self) -> Point {
        self.settings.centre()
    }
}

impl Cells for World {
    fn tree(&self) -> Option<&Tree> {
        self.grid.tree()
    }

    fn tile(&self, key: TileKey) -> Option<TileRef<'_>> {
        self.grid.tile(key)
    }

    fn tiles(&self) -> impl Iterator<Item = (TileKey, TileRef<'_>)> {
        self.grid.tiles()
    }

    fn tile_count(&self) -> usize {
        self.grid.tile_count()
    }
}
