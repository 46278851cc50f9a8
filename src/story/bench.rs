//! The one world of a page, as the reader plays with it.

use super::{
    Control, Move, Setup,
    figures::{Figure, Figures, percent},
};
use crate::{
    history::{Recording, Replay, Script},
    lab::{Ending, Outcome, Watcher},
    sim::{
        self, Action, Cell, Cells, Change, Cover, Fate, Opening, Point, Reason, Rect, Revolution,
        Seed, Tally, World,
    },
    words::grouped,
};

impl Control {
    /// Whether the world waits for the reader's step, and shows what that will do.
    pub fn goes_by_steps(&self) -> bool {
        matches!(self, Self::Draw { .. } | Self::Switch { .. })
    }
}

pub struct Bench {
    pub setup: Setup,
    /// Which of its worlds is shown.
    pub choice: usize,
    /// Of the cells in view, on a page that goes by steps.
    pub fates: Vec<Fate>,
    touched: Option<Point>,
    replay: Replay,
    watcher: Watcher,
    first_population: u64,
    first_bounds: Option<Rect>,
    moves: u64,
    persuaded: u64,
    /// The part of a generation that is due.
    due: f64,
}

impl Bench {
    pub(super) fn new(setup: &Setup, choice: usize, seed: Seed) -> Result<Self, sim::Error> {
        let opening = Opening {
            seed,
            ..setup.worlds[choice].opening.clone()
        };
        let replay = Recording::from(Script::new(opening, [])).replay(0)?;
        let mut bench = Self {
            setup: setup.clone(),
            choice,
            fates: Vec::new(),
            touched: None,
            watcher: Watcher::default(),
            first_population: replay.world().census().population(),
            first_bounds: replay.world().bounds(),
            replay,
            moves: 0,
            persuaded: 0,
            due: 0.0,
        };
        bench.look_again();
        Ok(bench)
    }

    pub fn world(&self) -> &World {
        self.replay.world()
    }

    pub fn outcome(&self) -> Outcome {
        self.watcher.outcome()
    }

    /// The cells that are shown before any zoom.
    pub fn whole_view(&self) -> Rect {
        self.setup.worlds[self.choice].view
    }

    pub fn view(&self) -> Rect {
        self.setup.zoom.unwrap_or(self.whole_view())
    }

    pub fn moves(&self) -> u64 {
        self.moves
    }

    /// The cell that was last touched, in this generation.
    pub fn touched(&self) -> Option<Point> {
        self.touched
    }

    pub fn fate_of(&self, cell: Point) -> Option<&Fate> {
        self.fates.iter().find(|fate| fate.cell == cell)
    }

    /// The one to tell of. Where a tap switches sides, its point is what becomes of the neighbours.
    pub fn fate_in_focus(&self) -> Option<&Fate> {
        let is_switching = matches!(self.setup.control, Control::Switch { .. });
        let victim = || {
            self.fates
                .iter()
                .find(|fate| is_switching && fate.reason == Reason::Mixed)
        };
        let first_change = || {
            self.fates
                .iter()
                .find(|fate| fate.now != fate.after_life_step)
        };
        self.setup
            .focus
            .and_then(|cell| self.fate_of(cell))
            .or_else(victim)
            .or_else(|| self.fate_of(self.touched?))
            .or_else(first_change)
    }

    fn look_again(&mut self) {
        self.watcher.observe(&self.replay);
        if self.setup.control.goes_by_steps() {
            self.fates = self.world().fates_in(self.view());
        }
    }

    fn step(&mut self) -> Result<(), sim::Error> {
        self.replay.step(Tally::Count)?;
        self.persuaded += self
            .world()
            .changes()
            .map_or(0, |changes| changes.conversions);
        self.touched = None;
        self.look_again();
        Ok(())
    }

    fn action_for(&self, made: Move) -> Option<Action> {
        let paint = |cell: Point, state: Cell| Action::Paint {
            cover: Cover::Area(Rect::spanning(cell, cell)),
            state,
        };
        Some(match (&self.setup.control, made) {
            (_, Move::Touch(cell) | Move::Drag(cell)) if !self.view().contains(cell) => {
                return None;
            }
            (Control::Draw { .. }, Move::Touch(cell)) => match self.world().cell(cell) {
                Cell::Dead => paint(cell, Cell::Blue),
                _ => paint(cell, Cell::Dead),
            },
            (Control::Switch { .. }, Move::Touch(cell)) => match self.world().cell(cell) {
                Cell::Dead => return None,
                Cell::Blue => paint(cell, Cell::Red),
                Cell::Red => paint(cell, Cell::Blue),
            },
            (&Control::Carry { strength, .. }, Move::Touch(cell)) => {
                Action::Revolutions(vec![Revolution::new(cell, strength)])
            }
            (Control::Carry { .. }, Move::Drag(to)) => {
                let carried = self.world().revolutions().first()?;
                (carried.revolution.centre() != to).then_some(Action::Drag { index: 0, to })?
            }
            (Control::Slide { .. }, Move::Slide(chance)) => Action::Set(Change {
                polarization: Some(chance),
                ..Change::default()
            }),
            _ => return None,
        })
    }

    pub(super) fn make(&mut self, made: Move) -> Result<(), sim::Error> {
        if let Move::Touch(cell) = made {
            self.touched = Some(cell);
        }
        if made == Move::Step && self.setup.control.goes_by_steps() {
            return self.step();
        }
        if let Some(action) = self.action_for(made) {
            self.replay.act(action)?;
            self.moves += 1;
            self.look_again();
        }
        Ok(())
    }

    /// A world that has settled waits, so that its count of generations says when that was.
    fn is_running(&self) -> bool {
        let is_at_rest = matches!(self.outcome().ending(), Ending::Extinct | Ending::Still);
        !self.setup.control.goes_by_steps() && !is_at_rest
    }

    pub(super) fn pass(&mut self, seconds: f64) -> Result<(), sim::Error> {
        self.due += seconds * self.setup.speed;
        while self.due >= 1.0 {
            self.due -= 1.0;
            if self.is_running() {
                self.step()?;
            }
        }
        Ok(())
    }

    fn cells_on_ground(&self) -> u64 {
        let world = self.world();
        let is_on_ground =
            |&cell: &Point| world.cell(cell) != Cell::Dead && world.terrain().at(cell).is_some();
        world
            .settings()
            .soup_area()
            .points()
            .filter(is_on_ground)
            .count() as u64
    }

    fn count(&self, figure: Figure) -> Option<u64> {
        let world = self.world();
        let dying_of = |reason| {
            self.fates
                .iter()
                .filter(|fate| fate.reason == reason)
                .count() as u64
        };
        let outcome = self.outcome();
        Some(match figure {
            Figure::Generation => world.generation(),
            Figure::Population => world.census().population(),
            Figure::Start => self.first_population,
            Figure::Blue => world.census().blue,
            Figure::Red => world.census().red,
            Figure::SettledAt => outcome.settled_at().filter(|_| outcome.is_final())?,
            Figure::Moves => self.moves,
            Figure::Choice => self.choice as u64 + 1,
            Figure::Travelled => self
                .first_bounds?
                .centre()
                .moves_to(world.bounds()?.centre()),
            Figure::Persuaded => self.persuaded,
            Figure::Mixed => dying_of(Reason::Mixed),
            Figure::Crowded => dying_of(Reason::Crowded),
            Figure::OnGround => self.cells_on_ground(),
            Figure::OffGround => world.census().population() - self.cells_on_ground(),
            _ => return None,
        })
    }
}

impl Figures for Bench {
    fn value(&self, figure: Figure) -> Option<f64> {
        match figure {
            Figure::Polarization => Some(self.world().settings().polarization.get()),
            _ => self.count(figure).map(|count| count as f64),
        }
    }

    fn text(&self, figure: Figure) -> Option<String> {
        match figure {
            Figure::Polarization => self.value(figure).map(percent),
            _ => self.count(figure).map(grouped),
        }
    }
}
