//! What is called out as a clip goes on. A side's name can be one or many, so no call gives it a verb.

use crate::{
    history::{Sides, Tint},
    paint::percentages,
    sim::Cell,
    video::directing::{Happening, Moment},
};

/// A smaller change of a side's share, or of all life, is not worth a word.
const LEAST_POINTS: u64 = 3;
const LEAST_PERCENT: f64 = 10.0;

pub struct Call {
    pub text: String,
    pub tint: Tint,
}

impl Call {
    /// The side's name takes the place of `{}`.
    fn of_side(text: &str, side: Cell) -> Self {
        Self {
            text: text.replace("{}", Sides::placeholder(side)),
            tint: if side == Cell::Red {
                Tint::Red
            } else {
                Tint::Blue
            },
        }
    }

    fn plain(text: impl Into<String>) -> Self {
        Self {
            text: text.into(),
            tint: Tint::Gold,
        }
    }

    pub fn comeback(side: Cell) -> Self {
        Self::of_side("Comeback by {}!", side)
    }
}

/// The question of a fight.
pub fn who_wins() -> String {
    let [blue, red] = [Cell::Blue, Cell::Red].map(Sides::placeholder);
    format!("{blue} or {red}:\nwho wins?")
}

/// It remembers what it has called, so that each call follows on from the last.
#[derive(Default)]
pub struct Commentary {
    strikers: Vec<Option<Cell>>,
    said: Vec<&'static str>,
}

impl Commentary {
    /// `None` where nothing can be said that the boards bear out.
    pub fn on(&mut self, moment: &Moment, is_contest: bool) -> Option<Call> {
        Some(match moment.happening? {
            Happening::Strike(Some(side)) if is_contest && moment.gain_of(side) <= 0.0 => {
                return None;
            }
            Happening::Strike(side) => self.strike(side, moment),
            Happening::TakesLead(side) => {
                self.strikers.push(Some(side));
                Call::comeback(side)
            }
            Happening::Falls(side) => Call::of_side("{} wiped out!", side),
            Happening::AllDie => Call::plain("The last cell dies"),
            Happening::Move | Happening::Drift if is_contest => gain(moment)?,
            Happening::Move | Happening::Drift => growth(moment)?,
        })
    }

    /// The first of these that has been said least.
    fn freshest(&mut self, wordings: &[&'static str]) -> &'static str {
        let times = |wording: &&&str| self.said.iter().filter(|said| said == wording).count();
        let wording = *wordings
            .iter()
            .min_by_key(times)
            .expect("there is a wording");
        self.said.push(wording);
        wording
    }

    fn strike(&mut self, striker: Option<Cell>, moment: &Moment) -> Call {
        let last = self.strikers.last().copied();
        self.strikers.push(striker);
        let wordings: &[&str] = match (striker, last) {
            (None, None) => &["Revolution!"],
            (None, _) => &["Another revolution!", "And another!", "One more!"],
            (Some(_), None | Some(None)) => &["Big hit by {}!"],
            (Some(_), Some(last)) if last == striker => &[
                "{} again!",
                "One more from {}!",
                "No stopping {}!",
                "Still {}!",
            ],
            (Some(side), _) if moment.standing_of(side) > 0.5 => {
                &["No mercy from {}!", "{} on the attack!"]
            }
            (Some(_), _) => &["Counterattack by {}!", "An answer from {}!"],
        };
        let text = self.freshest(wordings);
        striker.map_or_else(|| Call::plain(text), |side| Call::of_side(text, side))
    }
}

fn gain(moment: &Moment) -> Option<Call> {
    let [before, after] = [moment.before, moment.after].map(|census| percentages(census)[0]);
    let side = if after > before {
        Cell::Blue
    } else {
        Cell::Red
    };
    (before.abs_diff(after) >= LEAST_POINTS).then(|| Call::of_side("{} on the march", side))
}

fn growth(moment: &Moment) -> Option<Call> {
    let [before, after] = [moment.before, moment.after].map(|census| census.population() as f64);
    let percent = 100.0 * (after - before) / before.max(1.0);
    (percent.abs() >= LEAST_PERCENT).then(|| {
        Call::plain(if percent > 0.0 {
            format!("Life booms: up {percent:.0}%")
        } else {
            format!("Life crashes: down {:.0}%", -percent)
        })
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::Census;

    #[test]
    fn a_strike_in_a_fight_is_called_only_if_its_side_gains() {
        let is_called = |red: u64| {
            let moment = Moment {
                generations: 0..20,
                happening: Some(Happening::Strike(Some(Cell::Red))),
                at: 5,
                until: 20,
                before: Census { blue: 70, red: 30 },
                after: Census { blue: 70, red },
            };
            Commentary::default().on(&moment, true).is_some()
        };
        assert_eq!([35, 28].map(is_called), [true, false]);
    }
}
