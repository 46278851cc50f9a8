//! Rules as text, in all their spellings.

use std::{fmt, str::FromStr};

use super::{Arrangement, Arrangements, Form, Neighbourhood, Rule, map, reach};
use crate::sim::{BadValue, edges::BoundedGrid, serde_as_text};

/// Reads digits, each perhaps with Hensel's letters, as in `2-a3ei`.
fn read_condition(text: &str, neighbourhood: Neighbourhood) -> Option<Arrangements> {
    let mut condition = Arrangements::NONE;
    let mut rest = text;
    while let Some(digit) = rest.chars().next() {
        let count = digit.to_digit(u32::from(neighbourhood.size()) + 1)? as u8;
        let after = rest[1..].trim_start_matches(|letter: char| !letter.is_ascii_digit());
        let letters = &rest[1..rest.len() - after.len()];
        rest = after;
        if !letters.is_empty() && neighbourhood != Neighbourhood::Moore {
            return None;
        }
        let named = |letters: &str| -> Option<Arrangements> {
            let find =
                |letter| Arrangement::of_count(count).find(|one| one.letter() == Some(letter));
            letters.chars().map(find).collect()
        };
        let all: Arrangements = Arrangement::of_count(count).collect();
        condition = condition.with(match letters.strip_prefix('-') {
            Some(left_out) => all.without(named(left_out)?),
            None if letters.is_empty() => all,
            None => named(letters)?,
        });
    }
    Some(condition)
}

fn spell_condition(condition: Arrangements) -> String {
    let mut text = String::new();
    for count in (0..=8).filter(|&count| condition.counts().contains(count)) {
        let letters = |held: bool| -> String {
            Arrangement::of_count(count)
                .filter(|&one| condition.contains(one) == held)
                .filter_map(Arrangement::letter)
                .collect()
        };
        let held = letters(true);
        let left_out = letters(false);
        text += &match left_out.len() {
            0 => count.to_string(),
            few if few + 1 < held.len() => format!("{count}-{left_out}"),
            _ => format!("{count}{held}"),
        };
    }
    text
}

fn split_neighbourhood(text: &str) -> (&str, Option<Neighbourhood>) {
    match (text.strip_suffix('v'), text.strip_suffix('h')) {
        (Some(rest), _) => (rest, Some(Neighbourhood::VonNeumann)),
        (_, Some(rest)) => (rest, Some(Neighbourhood::Hexagonal)),
        _ => (text, None),
    }
}

/// Splits off the number of states, which is a third part or, as in `g4b2s345` and `G4/B2/S345`, comes first.
fn split_states(text: &str) -> (&str, Option<&str>) {
    if let Some(rest) = text.strip_prefix(['g', 'c']) {
        let conditions = rest.trim_start_matches(|letter: char| letter.is_ascii_digit());
        let states = &rest[..rest.len() - conditions.len()];
        let conditions = match conditions.strip_prefix(['/', '_']) {
            Some(lettered) if lettered.starts_with(['b', 's']) => lettered,
            _ => conditions,
        };
        return (conditions, Some(states));
    }
    match text.rsplit_once(['/', '_']) {
        Some((conditions, states)) if conditions.contains(['/', '_']) => (
            conditions,
            Some(states.strip_prefix(['c', 'g']).unwrap_or(states)),
        ),
        _ => (text, None),
    }
}

impl Rule {
    /// `text` has no spaces and no grid.
    fn read(text: &str) -> Result<Self, BadValue> {
        let lower = text.to_lowercase();
        if let Some(read) = Self::spelled_as_map(text).or_else(|| Self::spelled_with_range(&lower))
        {
            return read;
        }
        // History and Super rules only add marks to the cells of a two-state rule.
        let unmarked = lower
            .strip_suffix("history")
            .or(lower.strip_suffix("super"));
        let text = unmarked.unwrap_or(&lower);
        Self::spelled(text).or_else(|| Self::named(text)).ok_or_else(|| {
            BadValue::expected(
                "a rule such as B3/S23, B2-a/S12, HighLife, R5,C0,M1,S34..58,B34..45,NM, or 345/2/4 within the limit of 256 states (not a rule table)",
            )
        })
    }

    /// `text` is in lower case, with no spaces.
    pub(super) fn spelled(text: &str) -> Option<Self> {
        let (text, at_end) = split_neighbourhood(text);
        let (text, states) = split_states(text);
        let (text, before_states) = match (states, at_end) {
            (Some(_), None) => split_neighbourhood(text),
            _ => (text, None),
        };
        let neighbourhood = at_end.or(before_states).unwrap_or(Neighbourhood::Moore);
        let decay = states.unwrap_or("2").parse::<u16>().ok()?.checked_sub(2)?;
        let (first, second) = match text.split_once(['/', '_']) {
            Some(halves) => halves,
            None if text.starts_with(['b', 's']) => {
                text.split_at(text[1..].find(['b', 's']).map_or(text.len(), |at| at + 1))
            }
            None => return None,
        };
        let (birth, survival) = if first.starts_with('b') || second.starts_with('s') {
            (first, second)
        } else {
            (second, first)
        };
        let condition = |text: &str, letter| {
            read_condition(text.strip_prefix(letter).unwrap_or(text), neighbourhood)
        };
        let rule = Self {
            neighbourhood,
            decay: u8::try_from(decay)
                .ok()
                .filter(|&decay| decay <= Self::LONGEST_DECAY)?,
            ..Self::LIFE
        };
        Some(rule.with_conditions(condition(birth, 'b')?, condition(survival, 's')?))
    }
}

impl fmt::Display for Rule {
    /// As Golly writes it. With `{:#}`, a Generations rule has letters too, which Golly does not read.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.form {
            Form::Counted => {}
            Form::Map(table) => return map::spell(table, self.decay, f),
            Form::Reach(bands) => return reach::spell(*bands, self.decay, f),
        }
        let suffix = match self.neighbourhood {
            Neighbourhood::Moore => "",
            Neighbourhood::VonNeumann => "V",
            Neighbourhood::Hexagonal => "H",
        };
        let birth = spell_condition(self.births());
        let survival = spell_condition(self.survivals());
        match u16::from(self.decay) {
            0 => write!(f, "B{birth}/S{survival}{suffix}"),
            decay if f.alternate() => write!(f, "B{birth}/S{survival}/C{}{suffix}", decay + 2),
            decay => write!(f, "{survival}/{birth}/{}{suffix}", decay + 2),
        }
    }
}

/// A rule as files spell it, which may also name a grid: `B3/S23:T30,20`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RuleSpec {
    pub(crate) rule: Rule,
    pub(crate) grid: Option<BoundedGrid>,
}

impl From<Rule> for RuleSpec {
    fn from(rule: Rule) -> Self {
        Self { rule, grid: None }
    }
}

impl FromStr for RuleSpec {
    type Err = BadValue;

    fn from_str(text: &str) -> Result<Self, BadValue> {
        let text: String = text.split_whitespace().collect();
        let (rule, suffix) = text.split_once(':').unwrap_or((&text, ""));
        let rule = Rule::read(rule)?;
        let mut grid = BoundedGrid::read(&suffix.to_lowercase())?;
        // As in Golly, no side is shorter than twice the range.
        if let (Some(BoundedGrid { size, .. }), Some(reach)) = (&mut grid, rule.reach()) {
            let least = 2 * u32::from(reach.range);
            size.width = size.width.max(least);
            size.height = size.height.max(least);
        }
        Ok(Self { rule, grid })
    }
}

impl fmt::Display for RuleSpec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.rule.fmt(f)?;
        self.grid.map_or(Ok(()), |grid| write!(f, ":{grid}"))
    }
}

serde_as_text!(RuleSpec);

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::NAMED_RULES;

    #[test]
    fn every_spelling_gives_the_same_rule() {
        for (spellings, expected) in [
            (
                &[
                    "B3/S23",
                    "23/3",
                    "S23/B3",
                    "b3s23",
                    "s23b3",
                    "Life",
                    " b3 / s23 ",
                    "B3_S23",
                    "LifeHistory",
                    "LifeSuper",
                    "B3/S23History",
                    "B3/S23:T0,0",
                    "B3/S23:",
                    "B3/S23:T",
                    "B3/S23:K",
                    "B3-/S2-3-",
                ][..],
                "B3/S23",
            ),
            (&["B234", "B234/S", "/234"], "B234/S"),
            (&["day and night", "Day & Night"], "B3678/S34678"),
            (&["B2/S34H", "34/2h"], "B2/S34H"),
            (&["b13/s012v"], "B13/S012V"),
            (&["Life:t30,20"], "B3/S23:T30,20"),
            (&["23/3:P7"], "B3/S23:P7,7"),
            (
                &["B2-a/S12", "b2ceikns12", "12/2-a", "Just Friends"],
                "B2-a/S12",
            ),
            (&["B3_S23-a4ie6"], "B3/S23-a4ei6"),
            (&["B1ce3/S2ceaikn3"], "B13/S23"),
            (
                &[
                    "345/2/4",
                    "B2/S345/C4",
                    "B2/S345/4",
                    "B2/S345/G4",
                    "g4b2s345",
                    "G4/B2/S345",
                    "C4/S345/B2",
                    "Star Wars",
                ],
                "345/2/4",
            ),
            (&["/2/3", "B2/S/C3", "Brian's Brain", "BriansBrain"], "/2/3"),
            (&["/2-3/8"], "/23/8"),
            (&["23/3/2"], "B3/S23"),
            (&["1/2-a/256", "B2-a/S1/C256"], "1/2-a/256"),
            (&["34/2/5H", "B2/S34H/C5"], "34/2/5H"),
            (&["Life:K30*,20"], "B3/S23:K30*,20"),
            (&["Life:K4,4", "Life:K4", "Life:K4,4*"], "B3/S23:K4,4*"),
            (&["Life:K4*+3,4", "Life:K4*-1,4"], "B3/S23:K4*+1,4"),
            (&["Life:K5*+1,4"], "B3/S23:K5*,4"),
            (&["Life:T4+1", "Life:T4+5,4"], "B3/S23:T4+1,4"),
            (&["Life:T4+4,4"], "B3/S23:T4,4"),
            (&["Life:T30,20-2"], "B3/S23:T30,20-2"),
            (&["Life:C4"], "B3/S23:C4,4"),
            (&["Life:S30", "Life:S30,30"], "B3/S23:S30"),
            (&["Life:T0,68", "Life:T,68"], "B3/S23:T0,68"),
            (&["Life:P30,0"], "B3/S23:P30,0"),
            (
                &[
                    "R5,C0,M1,S34..58,B34..45,NM",
                    "r5, c2, m1, s34-58, b34-45",
                    "5,34,45,34,58",
                    "Bugs",
                ],
                "R5,C0,M1,S34..58,B34..45,NM",
            ),
            (
                &["R7,C4,S3,B2-9,NC:T5,40"],
                "R7,C4,M0,S3..3,B2..9,NC:T14,40",
            ),
            (&["w22", "W022"], "W22"),
            (&["MAPaHmA/w", "mapaHmA/w=="], "MAPaHmA/w"),
            (
                &["MAPFgFoF2gXgH5oF4B+gH4A6A/C3:T9"],
                "MAPFgFoF2gXgH5oF4B+gH4A6A/3:T9,9",
            ),
        ] {
            for spelling in spellings {
                assert_eq!(
                    spelling
                        .parse::<RuleSpec>()
                        .map(|rule| rule.to_string())
                        .as_deref(),
                    Ok(expected),
                    "{spelling}"
                );
            }
        }
    }

    #[test]
    fn what_cannot_be_run_is_refused() {
        for text in [
            "",
            "23",
            "B9/S",
            "345/3/257",
            "345/3/1",
            "345/3/",
            "1/2/3/4",
            "B-2/S12",
            "B2--a/S12",
            "Life+",
            "Replicator 2",
            "B2z/S12",
            "B0c/S",
            "B2a/S12H",
            "WireWorld",
            "B5/S2V",
            "B7/SH",
            "B3/B3",
            "é",
            "bé",
            "B3/S23:K30*,20*",
            "B3/S23:K4*,4+1",
            "B3/S23:K0*,4",
            "B3/S23:T0,68+1",
            "B3/S23:T30+1,20+1",
            "B3/S23:T30*,20",
            "B3/S23:P4+1,4",
            "B3/S23:S4,5",
            "B3/S23:C0,4",
            "B3/S23:Q",
            "B3/S23:T99999,2",
            "R501,C0,M1,S34..58,B34..45,NM",
            "R0,C0,M1,S1..1,B1..1,NM",
            "R5,C257,M1,S34..58,B34..45,NM",
            "R5,C0,M2,S34..58,B34..45,NM",
            "R5,C0,M1,S34..122,B34..45,NM",
            "R5,C0,M1,S58..34,B34..45,NM",
            "R5,C0,M1,S34..58,NM",
            "R5,C0,M1,S34..58,B34..45,NH",
            "R2,C2,S6-9,11,B7-8",
            "W31",
            "W256",
            "MAPARYXfhZofug",
            "MAPAAAA!A",
        ] {
            assert!(text.parse::<RuleSpec>().is_err(), "{text}");
        }
    }

    #[test]
    fn another_range_keeps_the_shares_of_a_rule() {
        for (rule, range, expected) in [
            ("B3/S23", 5, "R5,C0,M1,S34..60,B34..47,NM"),
            ("Bugs", 1, "B3/S23"),
            ("Bugs", 10, "R10,C0,M1,S123..213,B123..165,NM"),
            ("B2-a/S12", 1, "B2-a/S12"),
            ("B1/S/C4V", 2, "R2,C4,M1,S0..1,B2..3,NN"),
        ] {
            assert_eq!(
                rule.parse::<Rule>().unwrap().with_range(range).to_string(),
                expected
            );
        }
    }

    #[test]
    fn a_named_rule_is_found_by_its_name_and_by_its_spelling() {
        for known in NAMED_RULES.iter() {
            assert_eq!(known.name.parse(), Ok(RuleSpec::from(known.rule)));
            assert_eq!(
                known.rule.to_string().parse(),
                Ok(RuleSpec::from(known.rule))
            );
        }
    }
}
