//! A reader's way through a story. The window and `stories --verify` both read through this.

use std::sync::Arc;

use super::{
    Bench, Control, Crowd, Page, Story, Task,
    figures::{Figure, Figures},
};
use crate::{
    sim::{Point, Probability, Seed},
    words::printable,
};

/// Each fresh start takes seeds that no earlier one has used.
const SEEDS_A_START: u64 = 1000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Move {
    Touch(Point),
    Drag(Point),
    Step,
    Slide(Probability),
    /// Takes one of a page's answers or worlds.
    Pick(usize),
    /// Guesses the result for the varied value at this place.
    Sketch {
        value: usize,
        height: f64,
    },
    Run,
    /// Begins the page again, with other luck.
    Again,
}

pub enum Exhibit {
    Nothing,
    One(Box<Bench>),
    Many(Box<Crowd>),
}

impl Figures for Exhibit {
    fn value(&self, figure: Figure) -> Option<f64> {
        match self {
            Self::Nothing => None,
            Self::One(bench) => bench.value(figure),
            Self::Many(crowd) => crowd.value(figure),
        }
    }

    fn text(&self, figure: Figure) -> Option<String> {
        match self {
            Self::Nothing => None,
            Self::One(bench) => bench.text(figure),
            Self::Many(crowd) => crowd.text(figure),
        }
    }
}

/// A sentence that the reader's run has borne out.
pub struct Found {
    /// Its place among the page's findings.
    pub place: usize,
    pub text: String,
}

pub struct Reading {
    pub story: Arc<Story>,
    pub exhibit: Exhibit,
    pub guess: Option<String>,
    /// It stays until another is found, the reader sets the world anew, or the page begins again.
    pub found: Option<Found>,
    index: usize,
    seed: Seed,
}

impl Reading {
    pub fn open(story: Arc<Story>, index: usize, seed: Seed) -> anyhow::Result<Self> {
        let mut reading = Self {
            story,
            exhibit: Exhibit::Nothing,
            guess: None,
            found: None,
            index: 0,
            seed,
        };
        reading.turn_to(index)?;
        Ok(reading)
    }

    pub fn index(&self) -> usize {
        self.index
    }

    /// It is another for each page, and each time that one begins again.
    pub fn seed(&self) -> Seed {
        self.seed
    }

    pub fn page(&self) -> &Page {
        &self.story.pages[self.index]
    }

    pub fn is_on_last_page(&self) -> bool {
        self.index + 1 == self.story.pages.len()
    }

    /// Whether the reader has done what the page asks.
    pub fn is_page_done(&self) -> bool {
        match &self.exhibit {
            Exhibit::One(bench) if matches!(bench.setup.control, Control::Guess { .. }) => {
                self.guess.is_some()
            }
            _ => self.found.is_some() || self.page().findings.is_empty(),
        }
    }

    pub fn turn_to(&mut self, index: usize) -> anyhow::Result<()> {
        self.index = index.min(self.story.pages.len() - 1);
        self.begin_page(0)
    }

    fn begin_page(&mut self, choice: usize) -> anyhow::Result<()> {
        self.seed = self.seed.plus(SEEDS_A_START);
        self.found = None;
        self.exhibit = match &self.page().task {
            Task::Read => Exhibit::Nothing,
            Task::One(setup) => Exhibit::One(Bench::new(setup, choice, self.seed)?.into()),
            Task::Many(trials) => Exhibit::Many(Crowd::new(trials, self.seed)?.into()),
        };
        Ok(())
    }

    pub fn make(&mut self, made: Move) -> anyhow::Result<()> {
        match (&mut self.exhibit, made) {
            (Exhibit::Nothing, _) => {}
            (Exhibit::One(bench), Move::Again) => {
                let choice = bench.choice;
                self.begin_page(choice)?;
            }
            (Exhibit::One(bench), Move::Pick(place)) => match &bench.setup.control {
                Control::Guess { answers } => self.guess = answers.get(place).cloned(),
                _ if place < bench.setup.worlds.len() => self.begin_page(place)?,
                _ => {}
            },
            // A world that has come to its end would say nothing about the new value.
            (Exhibit::One(_), Move::Slide(_)) if self.found.is_some() => {
                self.begin_page(0)?;
                return self.make(made);
            }
            (Exhibit::One(bench), _) => {
                bench.make(made)?;
                // What was found about one cell does not outlast the step.
                if made == Move::Step && bench.setup.focus.is_some() {
                    self.found = None;
                }
            }
            (Exhibit::Many(_), Move::Again) => self.begin_page(0)?,
            (Exhibit::Many(crowd), _) => crowd.make(made),
        }
        self.look_for_finding();
        Ok(())
    }

    /// Lets the worlds run. Many at once may fall behind, since they run only while `go_on` allows.
    pub fn pass(&mut self, seconds: f64, go_on: impl FnMut() -> bool) -> anyhow::Result<()> {
        match &mut self.exhibit {
            Exhibit::Nothing => {}
            Exhibit::One(bench) => bench.pass(seconds)?,
            Exhibit::Many(crowd) => crowd.pass(seconds, go_on)?,
        }
        self.look_for_finding();
        Ok(())
    }

    fn look_for_finding(&mut self) {
        let found = self
            .page()
            .findings
            .iter()
            .enumerate()
            .find_map(|(place, claim)| {
                claim
                    .when
                    .iter()
                    .all(|condition| condition.holds(&self.exhibit))
                    .then_some(())?;
                let text = printable(&claim.say.filled(&self.exhibit, self.guess.as_deref())?);
                Some(Found { place, text })
            });
        if found.is_some() {
            self.found = found;
        }
    }
}
