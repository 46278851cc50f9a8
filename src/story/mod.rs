//! Stories: pages of a few words, each with a small world to play with. `docs/stories.md` gives their format.

mod bench;
mod crowd;
mod figures;
mod file;
mod reading;
mod rehearsal;
#[cfg(test)]
mod tests;

use std::sync::{Arc, LazyLock};

pub use bench::Bench;
pub use crowd::Crowd;
use figures::{Condition, Sentence};
pub use reading::{Exhibit, Move, Reading};
pub use rehearsal::Rehearsal;

use crate::{
    lab::{Finding, Sweep},
    sim::{Opening, Point, Probability, Rect, named_values},
};

pub struct Story {
    pub title: String,
    pub pages: Vec<Page>,
    /// Its file, which is also what a link to it holds.
    pub text: String,
}

pub struct Page {
    pub title: String,
    pub text: String,
    pub task: Task,
    /// The first whose conditions hold is shown. The very first is the one that the author expects.
    findings: Vec<Claim>,
}

/// A sentence that is shown only when the reader's own run bears it out.
struct Claim {
    when: Vec<Condition>,
    say: Sentence,
}

/// The one thing that the reader does on a page.
pub enum Task {
    Read,
    One(Setup),
    Many(Box<Trials>),
}

/// One world, and how it is shown.
#[derive(Clone)]
pub struct Setup {
    pub control: Control,
    /// There is one, unless the reader chooses among them.
    pub worlds: Vec<Scene>,
    /// In generations a second.
    pub speed: f64,
    /// The cells that the picture moves in on.
    pub zoom: Option<Rect>,
    /// The cell whose fate is told, whichever the reader touches.
    pub focus: Option<Point>,
}

#[derive(Clone)]
pub struct Scene {
    pub label: String,
    pub opening: Opening,
    pub view: Rect,
}

/// Each with what a rehearsal does in the reader's place.
#[derive(Clone)]
pub enum Control {
    Watch,
    /// A tap brings a cell to life or kills it, and the world goes a step at a time.
    Draw {
        taps: Vec<Point>,
    },
    /// The same, but a tap sends a cell to the other side.
    Switch {
        taps: Vec<Point>,
    },
    /// A touch lights a revolution, and a drag carries it.
    Carry {
        taps: Vec<Point>,
        strength: u32,
    },
    Guess {
        answers: Vec<String>,
    },
    Slide {
        to: Probability,
    },
    Choose,
}

/// Many worlds at once.
#[derive(Clone)]
pub struct Trials {
    pub sweep: Sweep,
    pub finding: Finding,
    pub speed: f64,
    /// The top of the chart on which the reader sketches a guess, if there is one.
    pub sketch_top: Option<f64>,
}

named_values! {
    /// What a page's `do` can say.
    enum Verb {
        Watch = "watch",
        Draw = "draw",
        Switch = "switch",
        Carry = "carry",
        Guess = "guess",
        Slide = "slide",
        Choose = "choose",
        Count = "count",
        Sketch = "sketch",
    }
}

impl Story {
    /// Every story's file has this line, and no scenario's has.
    pub const HEADING: &str = "[[pages]]";

    /// The article's own.
    pub fn built_in() -> Arc<Self> {
        static READ: LazyLock<Arc<Story>> = LazyLock::new(|| {
            Story::parse(include_str!("../../assets/stories/article.toml"))
                .expect("the tests read it")
                .into()
        });
        READ.clone()
    }

    pub fn is_built_in(&self) -> bool {
        self.text == Self::built_in().text
    }
}

impl Page {
    /// The longest sentence that it may add, to keep room for.
    pub fn longest_finding(&self) -> String {
        let sentences = self.findings.iter().map(|claim| claim.say.at_its_longest());
        sentences.max_by_key(String::len).unwrap_or_default()
    }

    pub fn words(&self) -> usize {
        [&self.text, &self.longest_finding()]
            .iter()
            .map(|text| text.split_whitespace().count())
            .sum()
    }
}
