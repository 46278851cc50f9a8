//! What the next generation does to a cell, and why. The world itself is stepped, and only the reason is worked out here.

use super::{
    Cell, Cells, Counts, Edges, Neighbourhood, Point, Reach, Rect, Rule, Settings, Snapshot, Tally,
    Unpersuaded, World,
};

/// A larger world would take too long to copy and step whenever the pointer moves.
const MAX_CELLS: i128 = 1 << 26;

/// Why the life step leaves a cell as it does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    Born,
    StaysEmpty,
    Survives,
    /// It lives on because the neighbours of its new side persuade it.
    Persuaded,
    Lonely,
    Crowded,
    /// It has neighbours of both sides, and neither side persuades it.
    Mixed,
    /// Its neighbours are of one side, and too few to persuade it.
    Unpersuaded,
    /// The rule has a gap at its count, or minds where its neighbours lie.
    RuledOut,
    /// It is dying, under a Generations rule.
    Fading,
    FixedGround,
    Stream,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fate {
    pub cell: Point,
    pub blue_neighbours: u32,
    pub red_neighbours: u32,
    /// The one that holds on its ground.
    pub rule: Rule,
    pub reason: Reason,
    /// A dying cell counts as dead in all of these.
    pub now: Cell,
    pub after_life_step: Cell,
    pub after_polarization: Cell,
    pub after_revolution: Cell,
}

impl Fate {
    pub fn neighbours(&self) -> u32 {
        self.blue_neighbours + self.red_neighbours
    }

    pub fn neighbours_of(&self, side: Cell) -> u32 {
        match side {
            Cell::Red => self.red_neighbours,
            _ => self.blue_neighbours,
        }
    }

    fn reason_within(&self, reach: Reach, settings: &Settings) -> Reason {
        let band = reach.survival_with_itself();
        let has_both_sides = self.blue_neighbours > 0 && self.red_neighbours > 0;
        match (self.now, self.after_life_step) {
            (Cell::Dead, Cell::Dead) => Reason::StaysEmpty,
            (Cell::Dead, _) => Reason::Born,
            (_, Cell::Dead) if self.neighbours() + 1 < band.least => Reason::Lonely,
            (_, Cell::Dead) if self.neighbours() + 1 > band.most => Reason::Crowded,
            (_, Cell::Dead) if has_both_sides && settings.persuasion != Counts::NONE => {
                Reason::Mixed
            }
            (_, Cell::Dead) => Reason::Unpersuaded,
            (now, next) if now != next => Reason::Persuaded,
            _ => Reason::Survives,
        }
    }

    fn reason_under(&self, settings: &Settings) -> Reason {
        if let Some(reach) = settings.rule.reach() {
            return self.reason_within(reach, settings);
        }
        let count = self.neighbours() as u8;
        let survival = settings.rule.survival;
        let persuades = |side| settings.persuasion.contains(self.neighbours_of(side) as u8);
        let has_both_sides = self.blue_neighbours > 0 && self.red_neighbours > 0;
        let has_any_up_to = |counts: Counts| counts.up_to(count) != Counts::NONE;
        let has_any_above = |counts: Counts| counts.up_to(count) != counts;
        match (self.now, self.after_life_step) {
            (Cell::Dead, Cell::Dead) => Reason::StaysEmpty,
            (Cell::Dead, _) => Reason::Born,
            (_, Cell::Dead) if survival.contains(count) => {
                if settings.unpersuaded == Unpersuaded::Stays
                    || persuades(Cell::Blue)
                    || persuades(Cell::Red)
                {
                    Reason::RuledOut
                } else if has_both_sides {
                    Reason::Mixed
                } else if has_any_up_to(settings.persuasion) && !has_any_above(settings.persuasion)
                {
                    Reason::Crowded
                } else {
                    Reason::Unpersuaded
                }
            }
            (_, Cell::Dead) => match (has_any_up_to(survival), has_any_above(survival)) {
                (false, true) => Reason::Lonely,
                (true, false) => Reason::Crowded,
                _ => Reason::RuledOut,
            },
            (now, next) if persuades(next) && (has_both_sides || now != next) => Reason::Persuaded,
            _ => Reason::Survives,
        }
    }
}

impl World {
    fn settings_at(&self, cell: Point) -> Settings {
        let ground = self.terrain.ground_at(cell);
        ground
            .settings_in(&self.settings)
            .in_generation(self.generation)
    }

    /// The cells of the square in range, across any joined edge, each with its offset from the middle.
    fn block_around(&self, cell: Point) -> impl Iterator<Item = (Point, Point)> {
        let Settings { edges, size, .. } = self.settings;
        let region = self.settings.region();
        Rect::new(0, 0, 1, 1)
            .grown(self.settings.rule.range().into())
            .points()
            .filter_map(move |offset| {
                let place = cell + offset;
                match region {
                    Some(region) if !region.contains(place) => edges.cell_beyond(size, place),
                    _ => Some(place),
                }
                .map(|place| (offset, place))
            })
    }

    fn neighbours_of(&self, cell: Point, side: Cell) -> u32 {
        let rule = self.settings_at(cell).rule;
        let is_neighbour = |offset: Point| match rule.neighbourhood {
            _ if rule
                .reach()
                .is_some_and(|reach| offset.x.abs() > reach.half_width(offset.y)) =>
            {
                false
            }
            Neighbourhood::Moore => offset != Point::default(),
            Neighbourhood::VonNeumann => offset.x.abs() + offset.y.abs() == 1,
            Neighbourhood::Hexagonal => offset.x + offset.y != 0,
        };
        self.block_around(cell)
            .filter(|&(offset, place)| is_neighbour(offset) && self.living_cell(place) == side)
            .count() as u32
    }

    fn is_fed_by_stream(&self, cell: Point) -> bool {
        !self.terrain.is_bare()
            && self.block_around(cell).any(|(offset, place)| {
                let leads_here = self.terrain.at(place).is_some_and(|laid| {
                    offset == Point::default() || offset + laid.towards.step() == Point::default()
                });
                leads_here && self.terrain.ground_at(place).flows
            })
    }

    /// Draws depend only on the place, so on the plane the cells nearby are enough.
    fn copy_around(&self, area: Rect) -> Option<Self> {
        if self.settings.edges != Edges::Infinite {
            let cells = self.settings.area().map_or(0, Rect::area);
            return (cells <= MAX_CELLS).then(|| self.clone());
        }
        Some(Self::restore(&Snapshot {
            settings: self.settings,
            seed: self.seed,
            generation: self.generation,
            revolutions: self.revolutions.clone(),
            strikes: self.strikes.clone(),
            terrain: self.terrain.clone(),
            cells: self.cropped(area.grown(self.settings.rule.range().into())),
        }))
    }

    /// Of the world's cells in an area, row by row. There are none if the world is too large, or cannot step.
    pub fn fates_in(&self, area: Rect) -> Vec<Fate> {
        let Some((area, mut next)) = self
            .settings
            .clip(area)
            .and_then(|area| Some((area, self.copy_around(area)?)))
        else {
            return Vec::new();
        };
        let read = |world: &Self| -> Vec<Cell> {
            area.points().map(|cell| world.living_cell(cell)).collect()
        };
        if next.life_step(Tally::Skip).is_err() {
            return Vec::new();
        }
        let after_life_step = read(&next);
        next.polarize();
        let after_polarization = read(&next);
        next.revolt();
        let fate_of = |(index, cell): (usize, Point)| {
            let settings = self.settings_at(cell);
            let fate = Fate {
                cell,
                blue_neighbours: self.neighbours_of(cell, Cell::Blue),
                red_neighbours: self.neighbours_of(cell, Cell::Red),
                rule: settings.rule,
                reason: Reason::Survives,
                now: self.living_cell(cell),
                after_life_step: after_life_step[index],
                after_polarization: after_polarization[index],
                after_revolution: next.living_cell(cell),
            };
            let reason = if self.terrain.ground_at(cell).fixed.is_some() {
                Reason::FixedGround
            } else if self.is_fed_by_stream(cell) {
                Reason::Stream
            } else if fate.now != self.cell(cell) {
                Reason::Fading
            } else {
                fate.reason_under(&settings)
            };
            Fate { reason, ..fate }
        };
        area.points().enumerate().map(fate_of).collect()
    }

    pub fn fate_of(&self, cell: Point) -> Option<Fate> {
        self.fates_in(Rect::spanning(cell, cell)).pop()
    }
}
