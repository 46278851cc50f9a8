//! What becomes of a world's cells when its ground changes.

use std::sync::Arc;

use super::{Ground, GroundName, Groundwork, Lay, Terrain};
use crate::sim::{Cells, Error, Pattern, Point, Settings, TileKey, World, grid::Grid};

impl World {
    pub fn terrain(&self) -> &Arc<Terrain> {
        &self.terrain
    }

    /// The world's own settings, and those of each ground that is laid.
    pub fn settings_in_force(&self) -> impl Iterator<Item = Settings> {
        self.terrain.settings_in_force(&self.settings)
    }

    pub(in crate::sim) fn define(&mut self, name: GroundName, ground: Ground) -> Result<(), Error> {
        Arc::make_mut(&mut self.terrain).define(name, ground, &self.settings)?;
        self.follow_terrain(None);
        Ok(())
    }

    pub(in crate::sim) fn lay(&mut self, lay: &Lay) -> Result<(), Error> {
        let changed = Arc::make_mut(&mut self.terrain).lay(lay, &self.settings)?;
        self.follow_terrain(Some(changed));
        Ok(())
    }

    /// Brings the grid in line with the ground, in these tiles or in all. A bare world goes back to its faster grid.
    fn follow_terrain(&mut self, changed: Option<Vec<TileKey>>) {
        match (&mut self.grid, self.terrain.is_bare()) {
            (Grid::Patchwork(patchwork), false) => {
                patchwork.survey(&self.terrain, &self.settings, changed)
            }
            (Grid::Patchwork(_), true) | (_, false) => self.hold_on_terrain(self.to_pattern()),
            (_, true) => {}
        }
    }

    fn hold_on_terrain(&mut self, cells: Pattern) {
        let decay = self.terrain.slowest_rule(&self.settings).decay;
        self.hold_as_tiles(&cells.expired(decay));
    }

    pub(in crate::sim) fn change_settings_over_ground(
        &mut self,
        settings: Settings,
    ) -> Result<(), Error> {
        let area = settings.area().ok_or(Error::GroundNeedsEdges)?;
        if (settings.size, settings.edges) == (self.settings.size, self.settings.edges) {
            self.terrain.check(&settings)?;
            self.settings = settings;
            self.follow_terrain(None);
            return Ok(());
        }
        let terrain = self.terrain.cropped(area);
        terrain.check(&settings)?;
        self.terrain = Arc::new(terrain);
        self.settings = settings;
        self.hold_on_terrain(self.cropped(area));
        self.forget_discs();
        Ok(())
    }

    /// Ground that is moved over an edge comes round a plain torus, and is lost at any other.
    pub(in crate::sim) fn shift_ground_under(
        &mut self,
        cells: Pattern,
        by: Point,
    ) -> Result<(), Error> {
        let work = self.terrain.groundwork();
        let lays = work
            .lays
            .iter()
            .map(|lay| lay.carried(by, &self.settings))
            .collect();
        self.terrain = Arc::new(Terrain::of(&Groundwork { lays, ..work }, &self.settings)?);
        self.hold_on_terrain(cells);
        Ok(())
    }

    /// A copy for a file that cannot hold ground. Cells that only their ground kept dying are gone.
    pub fn without_ground(&self) -> Self {
        let mut bare = self.clone();
        bare.terrain = Arc::default();
        bare.follow_terrain(None);
        bare
    }

    /// A copy in which `amend` has rewritten the settings of the world, and those of every ground.
    pub fn amended(&self, amend: impl Fn(Settings) -> Settings) -> Result<Self, Error> {
        let mut copy = self.clone();
        for (laid, ground, _) in self.terrain.patches() {
            let settings = amend(ground.settings_in(&self.settings));
            copy.define(laid.name, ground.ruled_by(&settings))?;
        }
        copy.change_settings(amend(self.settings).checked()?)?;
        Ok(copy)
    }
}
