//! One setting of a sweep, and the values that it takes.

use std::{fmt, str::FromStr};

use crate::{
    scenario::Recipe,
    sim::{BadValue, RuleSpec, limits, named_values, whole_number},
    words::{capitalised, comma_list, quoted},
};

const MAX_VALUES: usize = 10_000;

named_values! {
    pub enum Varied {
        Polarization = "polarization",
        Strength = "strength",
        Density = "density",
        Size = "size",
        Edges = "edges",
        Rule = "rule",
        Reach = "reach",
        Persuasion = "persuasion",
        Tie = "tie",
        Unpersuaded = "unpersuaded",
        EvenBirth = "even-birth",
        Preset = "preset",
        Pattern = "pattern",
    }
}

/// The flags of one run. Strength has no flag of its own: it goes to every revolution that the run has.
#[derive(Clone, Default)]
pub struct Flags {
    pub recipe: Recipe,
    pub strength: Option<u32>,
}

impl Varied {
    /// Within a sentence.
    pub fn noun(self) -> &'static str {
        match self {
            Self::Polarization => "polarization",
            Self::Strength => "the revolution’s size",
            Self::Density => "the share alive at first",
            Self::Size => "the world’s size",
            Self::Edges => "the kind of edge",
            Self::Rule => "the rule",
            Self::Reach => "the reach",
            Self::Persuasion => "persuasion",
            Self::Tie => "the winner of a tie",
            Self::Unpersuaded => "the fate of the unpersuaded",
            Self::EvenBirth => "the side of an even birth",
            Self::Preset => "the preset",
            Self::Pattern => "the pattern",
        }
    }

    /// As a heading.
    pub fn title(self) -> String {
        capitalised(self.noun().trim_start_matches("the "))
    }

    /// Whether a flag gives this setting one value.
    pub fn is_set_by(self, recipe: &Recipe) -> bool {
        let change = &recipe.change;
        match self {
            Self::Polarization => change.polarization.is_some(),
            Self::Strength => !recipe.revolutions.is_empty(),
            Self::Density => recipe.density.is_some(),
            Self::Size => change.size.is_some(),
            Self::Edges => change.edges.is_some(),
            Self::Rule => change.rule.is_some(),
            Self::Reach => change.reach.is_some(),
            Self::Persuasion => change.persuasion.is_some(),
            Self::Tie => change.tie.is_some(),
            Self::Unpersuaded => change.unpersuaded.is_some(),
            Self::EvenBirth => change.even_birth.is_some(),
            Self::Preset => recipe.preset.is_some(),
            Self::Pattern => recipe.pattern.is_some(),
        }
    }

    /// Reads a value just as its flag does.
    pub(super) fn set(
        self,
        text: &str,
        Flags { recipe, strength }: &mut Flags,
    ) -> Result<(), BadValue> {
        let change = &mut recipe.change;
        match self {
            Self::Polarization => change.polarization = Some(text.parse()?),
            Self::Strength => *strength = Some(whole_number(text, 0..=limits::STRENGTH)?),
            Self::Density => recipe.density = Some(text.parse()?),
            Self::Size => change.size = Some(text.parse()?),
            Self::Edges => change.edges = Some(text.parse()?),
            Self::Rule => change.rule = Some(text.parse()?),
            Self::Reach => change.reach = Some(whole_number(text, 1..=limits::RANGE)?),
            Self::Persuasion => change.persuasion = Some(text.parse()?),
            Self::Tie => change.tie = Some(text.parse()?),
            Self::Unpersuaded => change.unpersuaded = Some(text.parse()?),
            Self::EvenBirth => change.even_birth = Some(text.parse()?),
            Self::Preset => recipe.preset = Some(text.parse()?),
            Self::Pattern => recipe.pattern = Some(text.parse()?),
        }
        Ok(())
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Axis {
    pub varied: Varied,
    /// Spelled as their flag takes them, and known to be valid.
    values: Vec<String>,
}

/// Both ends are included. Values are rounded, so that steps of 0.1 reach 0.3 and not 0.30000000000000004.
fn range(from: &str, to: &str, step: &str) -> Result<Vec<String>, BadValue> {
    let number = |text: &str| match text.trim().parse::<f64>() {
        Ok(number) if number.is_finite() => Ok(number),
        _ => Err(BadValue::expected(format_args!(
            "FROM:TO:STEP in numbers, not {}",
            quoted(text)
        ))),
    };
    let from = number(from)?;
    let to = number(to)?;
    let step = number(step)?;
    if step <= 0.0 || to < from {
        return Err(BadValue(
            "the range is empty: expected FROM up to TO, and a STEP above 0".to_owned(),
        ));
    }
    let steps = (((to - from) / step + 1e-9) as usize).min(MAX_VALUES);
    Ok((0..=steps)
        .map(|index| (((from + index as f64 * step) * 1e12).round() / 1e12).to_string())
        .collect())
}

/// A rule's name may have any signs in it, but a terminal or a spreadsheet would act on some of them.
/// A spreadsheet also takes three numbers with slashes for a date.
fn is_plain(rule: &str) -> bool {
    let is_harmless = |letter: char| letter.is_ascii_alphanumeric() || " /:,&'_".contains(letter);
    let is_like_date = rule
        .split('/')
        .filter(|part| part.parse::<u32>().is_ok())
        .count()
        == 3;
    rule.chars().all(is_harmless) && !is_like_date
}

impl Axis {
    /// From `FROM:TO:STEP` or `A,B,C`.
    pub fn new(varied: Varied, text: &str) -> Result<Self, BadValue> {
        let mut values = match text.split(':').collect::<Vec<_>>()[..] {
            [from, to, step] if varied != Varied::Rule => range(from, to, step)?,
            [_, _, ..] if varied != Varied::Rule => {
                return Err(BadValue::expected("FROM:TO:STEP or A,B,C"));
            }
            _ => comma_list(text),
        };
        if values.len() > MAX_VALUES {
            return Err(BadValue(format!(
                "that passes the limit of {MAX_VALUES} values"
            )));
        }
        for value in &mut values {
            if value.is_empty() {
                return Err(BadValue(
                    "a value is empty: expected FROM:TO:STEP or A,B,C".to_owned(),
                ));
            }
            if varied == Varied::Size && value.parse::<u32>().is_ok() {
                *value = format!("{value}x{value}");
            }
            varied
                .set(value, &mut Flags::default())
                .map_err(|why| BadValue(format!("{}: {why}", quoted(value))))?;
            if varied == Varied::Rule && !is_plain(value) {
                *value = format!("{:#}", value.parse::<RuleSpec>()?);
            }
            if value.contains(char::is_control) {
                return Err(BadValue(format!(
                    "{} has a control character",
                    quoted(value)
                )));
            }
        }
        Ok(Self { varied, values })
    }

    pub fn values(&self) -> &[String] {
        &self.values
    }

    /// Where each value stands on a curve, on the screen and in a file: to scale, or else evenly apart.
    pub fn places(&self) -> Vec<f64> {
        let evenly = || (0..self.values.len()).map(|index| index as f64).collect();
        self.numbers().unwrap_or_else(evenly)
    }

    /// The values as places along a line, if they are numbers in rising order.
    pub fn numbers(&self) -> Option<Vec<f64>> {
        let is_number = matches!(
            self.varied,
            Varied::Polarization | Varied::Strength | Varied::Density | Varied::Reach
        );
        let numbers: Vec<f64> = self
            .values
            .iter()
            .map(|value| value.parse().ok())
            .collect::<Option<_>>()?;
        (is_number && numbers.len() > 1 && numbers.is_sorted_by(|a, b| a < b)).then_some(numbers)
    }
}

impl FromStr for Axis {
    type Err = BadValue;

    fn from_str(text: &str) -> Result<Self, BadValue> {
        let (name, values) = text
            .split_once('=')
            .ok_or_else(|| BadValue::expected("NAME=FROM:TO:STEP or NAME=A,B,C"))?;
        Self::new(
            name.parse()
                .map_err(|why| BadValue(format!("unknown name {}: {why}", quoted(name))))?,
            values,
        )
    }
}

impl fmt::Display for Axis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.varied.fmt(f)
    }
}
