//! The numbers that a page can quote and test. Each is computed from the runs that the reader sees.

use std::str::FromStr;

use serde::Deserialize;

use crate::{
    sim::{BadValue, named_values},
    words::quoted,
};

named_values! {
    pub enum Figure {
        Generation = "generation",
        Population = "population",
        Start = "start",
        Blue = "blue",
        Red = "red",
        Polarization = "polarization",
        SettledAt = "settled_at",
        Moves = "moves",
        Choice = "choice",
        Travelled = "travelled",
        Persuaded = "persuaded",
        Mixed = "mixed",
        Crowded = "crowded",
        OnGround = "on_ground",
        OffGround = "off_ground",
        Runs = "runs",
        First = "first",
        Last = "last",
        Least = "least",
        LeastAt = "least_at",
        Most = "most",
    }
}

impl Figure {
    pub fn needs_many_worlds(self) -> bool {
        use Figure::*;
        matches!(self, Runs | First | Last | Least | LeastAt | Most)
    }
}

/// What a page's figures come from.
pub trait Figures {
    /// There is none for what has not happened yet.
    fn value(&self, figure: Figure) -> Option<f64>;
    fn text(&self, figure: Figure) -> Option<String>;
}

pub fn percent(share: f64) -> String {
    format!("{}%", (1000.0 * share).round() / 10.0)
}

fn figure_named(name: &str) -> Result<Figure, BadValue> {
    name.parse()
        .map_err(|why| BadValue(format!("unknown figure {}: {why}", quoted(name))))
}

/// A number, a figure, or a number times a figure.
#[derive(Clone, Copy)]
struct Term {
    factor: f64,
    figure: Option<Figure>,
}

impl FromStr for Term {
    type Err = BadValue;

    fn from_str(text: &str) -> Result<Self, BadValue> {
        let mut term = Self {
            factor: 1.0,
            figure: None,
        };
        for part in text.split('*').map(str::trim) {
            match part.parse::<f64>() {
                Ok(number) if number.is_finite() => term.factor *= number,
                _ if term.figure.is_none() => term.figure = Some(figure_named(part)?),
                _ => return Err(BadValue::expected("no more than one figure on each side")),
            }
        }
        Ok(term)
    }
}

impl Term {
    fn value(self, figures: &dyn Figures) -> Option<f64> {
        Some(
            self.factor
                * self
                    .figure
                    .map_or(Some(1.0), |figure| figures.value(figure))?,
        )
    }
}

type Comparison = fn(&f64, &f64) -> bool;

/// The longer signs come first, since the shorter ones are parts of them.
const SIGNS: [(&str, Comparison); 6] = [
    ("<=", f64::le),
    (">=", f64::ge),
    ("==", f64::eq),
    ("<", f64::lt),
    (">", f64::gt),
    ("=", f64::eq),
];

/// Such as `last > 3 * least`.
#[derive(Clone, Deserialize)]
#[serde(try_from = "String")]
pub struct Condition {
    left: Term,
    comparison: Comparison,
    right: Term,
}

impl TryFrom<String> for Condition {
    type Error = BadValue;

    fn try_from(text: String) -> Result<Self, BadValue> {
        let ((left, right), comparison) = SIGNS
            .iter()
            .find_map(|&(sign, comparison)| Some((text.split_once(sign)?, comparison)))
            .ok_or_else(|| BadValue::expected("a comparison such as population < 10"))?;
        Ok(Self {
            left: left.parse()?,
            comparison,
            right: right.parse()?,
        })
    }
}

impl Condition {
    pub fn figures(&self) -> impl Iterator<Item = Figure> {
        [self.left.figure, self.right.figure].into_iter().flatten()
    }

    pub fn holds(&self, figures: &dyn Figures) -> bool {
        let sides = self.left.value(figures).zip(self.right.value(figures));
        sides.is_some_and(|(left, right)| (self.comparison)(&left, &right))
    }
}

#[derive(Clone)]
enum Part {
    Words(String),
    Figure(Figure),
    /// What the reader last guessed.
    Guess,
}

/// Words with figures in braces.
#[derive(Clone, Deserialize)]
#[serde(try_from = "String")]
pub struct Sentence(Vec<Part>);

impl TryFrom<String> for Sentence {
    type Error = BadValue;

    fn try_from(text: String) -> Result<Self, BadValue> {
        let mut parts = Vec::new();
        let mut rest = text.trim();
        while let Some((words, more)) = rest.split_once('{') {
            let (name, after) = more
                .split_once('}')
                .ok_or_else(|| BadValue::expected("a } after each {"))?;
            parts.push(Part::Words(words.to_owned()));
            parts.push(match name.trim() {
                "guess" => Part::Guess,
                name => Part::Figure(figure_named(name)?),
            });
            rest = after;
        }
        parts.push(Part::Words(rest.to_owned()));
        Ok(Self(parts))
    }
}

impl Sentence {
    pub fn figures(&self) -> impl Iterator<Item = Figure> {
        self.0.iter().filter_map(|part| match part {
            Part::Figure(figure) => Some(*figure),
            Part::Words(_) | Part::Guess => None,
        })
    }

    /// There is none while one of its figures has no value.
    pub fn filled(&self, figures: &dyn Figures, guess: Option<&str>) -> Option<String> {
        let fill = |part: &Part| match part {
            Part::Words(words) => Some(words.clone()),
            Part::Figure(figure) => figures.text(*figure),
            Part::Guess => guess.map(str::to_owned),
        };
        self.0.iter().map(fill).collect()
    }

    pub fn at_its_longest(&self) -> String {
        let parts = self.0.iter().map(|part| match part {
            Part::Words(words) => words.as_str(),
            Part::Figure(_) => "0,000",
            Part::Guess => "Three long words",
        });
        parts.collect()
    }
}
