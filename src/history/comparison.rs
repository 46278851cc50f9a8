//! The same seed and the same actions, under several values of one setting.

use std::{fmt, ops::RangeInclusive, str::FromStr};

use super::{Event, Moment, Replay, Script};
use crate::{
    sim::{
        Action, BadValue, Change, Error, Opening, Probability, Revolution, Seed, Soup, Start, Tie,
        World, limits, named_values, serde_as_text, whole_number,
    },
    words::{comma_list, quoted},
};

const WORLDS: RangeInclusive<usize> = 2..=4;

named_values! {
    pub enum Compared {
        Polarization = "polarization",
        Strength = "strength",
        Density = "density",
        Rule = "rule",
        Reach = "reach",
        Persuasion = "persuasion",
        Tie = "tie",
        Unpersuaded = "unpersuaded",
        Edges = "edges",
        Size = "size",
        Seed = "seed",
    }
}

/// One value. It holds for the whole run, whatever the actions set.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Variant {
    Setting(Change),
    /// Of every revolution and strike.
    Strength(u32),
    /// Of the soup that takes the place of the first board.
    Density(Probability),
    Seed(Seed),
}

impl Compared {
    fn variant(self, text: &str) -> Result<Variant, BadValue> {
        let mut change = Change::default();
        match self {
            Self::Strength => {
                return whole_number(text, 0..=limits::STRENGTH).map(Variant::Strength);
            }
            Self::Density => return text.parse().map(Variant::Density),
            Self::Seed => return text.parse().map(Variant::Seed),
            Self::Polarization => change.polarization = Some(text.parse()?),
            Self::Rule => change.rule = Some(text.parse()?),
            Self::Reach => change.reach = Some(whole_number(text, 1..=limits::RANGE)?),
            Self::Persuasion => change.persuasion = Some(text.parse()?),
            Self::Tie => change.tie = Some(text.parse()?),
            Self::Unpersuaded => change.unpersuaded = Some(text.parse()?),
            Self::Edges => change.edges = Some(text.parse()?),
            Self::Size => change.size = Some(text.parse()?),
        }
        Ok(Variant::Setting(change))
    }

    /// Values that show what the setting does in the article's world.
    pub fn example(self) -> Comparison {
        let values = match self {
            Self::Polarization => "0,0.3",
            Self::Strength => "5,15",
            Self::Density => "0.1,0.5",
            Self::Rule => "B3/S234,B3/S23",
            Self::Reach => "1,3",
            Self::Persuasion => "23,234",
            Self::Tie => "blue,red",
            Self::Unpersuaded => "dies,stays",
            Self::Edges => "dead,wrap",
            Self::Size => "70x70,140x140",
            Self::Seed => "1,2",
        };
        Comparison::new(self, values).expect("the tests read every example")
    }
}

impl Variant {
    pub fn revolution(self, revolution: Revolution) -> Revolution {
        match self {
            Self::Strength(strength) => Revolution {
                strength,
                ..revolution
            },
            _ => revolution,
        }
    }

    fn revolutions(self, list: &[Revolution]) -> Vec<Revolution> {
        list.iter().map(|&one| self.revolution(one)).collect()
    }

    fn opening(self, original: &Opening) -> Opening {
        let mut opening = original.clone();
        match self {
            Self::Setting(change) => opening.settings = opening.settings.changed(&change),
            Self::Strength(_) => opening.revolutions = self.revolutions(&original.revolutions),
            Self::Seed(seed) => opening.seed = seed,
            Self::Density(density) => {
                let blue_share = match original.start {
                    Start::Soup(soup) => soup.blue_share,
                    _ => Probability::HALF,
                };
                opening.start = Start::Soup(Soup {
                    density,
                    blue_share,
                });
            }
        }
        // The plane counts from its middle, and a finite world from its corner.
        if let (Start::Cells { at, .. }, None, Some(area)) = (
            &mut opening.start,
            original.settings.area(),
            opening.settings.area(),
        ) {
            *at = *at + area.centre();
        }
        opening
    }

    fn event(self, event: &Event) -> Event {
        let action = match (self, &event.action) {
            (Self::Setting(held), Action::Set(change)) => Action::Set(held.over(change)),
            (Self::Seed(seed), Action::Reseed(_)) => Action::Reseed(seed),
            (_, Action::Revolutions(list)) => Action::Revolutions(self.revolutions(list)),
            (_, &Action::Place { index, revolution }) => Action::Place {
                index,
                revolution: self.revolution(revolution),
            },
            (_, &Action::Strike(revolution)) => Action::Strike(self.revolution(revolution)),
            (_, action) => action.clone(),
        };
        Event {
            generation: event.generation,
            action,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
struct Value {
    text: String,
    variant: Variant,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Comparison {
    pub compared: Compared,
    values: Vec<Value>,
}

impl Comparison {
    /// From `A,B,C`.
    pub fn new(compared: Compared, list: &str) -> Result<Self, BadValue> {
        let texts = comma_list(list);
        if !WORLDS.contains(&texts.len()) {
            return Err(BadValue::expected(
                "two to four values, with commas between them",
            ));
        }
        let value = |text: String| match compared.variant(&text) {
            Ok(variant) => Ok(Value { text, variant }),
            Err(why) => Err(BadValue(format!("{}: {why}", quoted(&text)))),
        };
        let values = texts.into_iter().map(value).collect::<Result<_, _>>()?;
        Ok(Self { compared, values })
    }

    pub fn count(&self) -> usize {
        self.values.len()
    }

    pub fn list(&self) -> String {
        let texts: Vec<&str> = self
            .values
            .iter()
            .map(|value| value.text.as_str())
            .collect();
        texts.join(", ")
    }

    /// A world for each value, at its start. Their keyframes share `budget` bytes.
    pub fn twins(&self, script: &Script, budget: usize) -> anyhow::Result<Vec<Twin>> {
        let twin = |Value { text, variant }: &Value| {
            let label = format!("{} {text}", self.compared);
            let replay = Twin::open(*variant, script, budget / self.values.len())
                .map_err(|why| anyhow::anyhow!("with {label}: {why}"))?;
            let mut twin = Twin {
                label,
                variant: *variant,
                followed: Script::up_to(&script.moment_after(0, 0)),
                replay,
            };
            twin.follow(script);
            Ok(twin)
        };
        self.values.iter().map(twin).collect()
    }
}

impl FromStr for Comparison {
    type Err = BadValue;

    fn from_str(text: &str) -> Result<Self, BadValue> {
        let (name, list) = text
            .split_once('=')
            .ok_or_else(|| BadValue::expected("NAME=A,B such as polarization=0,0.3"))?;
        let unknown = |why| BadValue(format!("unknown name {}: {why}", quoted(name)));
        Self::new(name.parse().map_err(unknown)?, list)
    }
}

impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}={}", self.compared, self.list())
    }
}

serde_as_text!(Comparison);

/// A world that does all that another does, under one value of its own.
#[derive(Clone)]
pub struct Twin {
    pub label: String,
    pub variant: Variant,
    /// The other's script. Each of its events has one in the twin's.
    followed: Script,
    replay: Replay,
}

impl Twin {
    fn open(variant: Variant, script: &Script, budget: usize) -> Result<Replay, Error> {
        let opening = variant.opening(script.opening());
        opening.settings.checked()?;
        Replay::new(Script::new(opening, []), None, budget)
    }

    pub fn world(&self) -> &World {
        self.replay.world()
    }

    /// What it is called on the screen.
    pub fn plain_label(&self) -> String {
        match self.variant {
            Variant::Setting(Change {
                polarization: Some(chance),
                ..
            }) => match (1e4 * chance.get()).round() / 100.0 {
                0.0 => "Nobody switches sides".to_owned(),
                percent => format!("{percent}% switch sides"),
            },
            Variant::Setting(Change {
                tie: Some(winner @ (Tie::Blue | Tie::Red)),
                ..
            }) => format!("Ties go to {winner}"),
            _ => self.label.clone(),
        }
    }

    pub fn moment(&self) -> &Moment {
        self.replay.moment()
    }

    /// Whether `script` is of the run that it was made for.
    pub fn can_follow(&self, script: &Script) -> bool {
        self.followed.moment(0).has_same_opening(&script.moment(0))
    }

    /// The past that both scripts share is kept, so that a new action costs no replay.
    fn follow(&mut self, script: &Script) {
        let shared = self.followed.events_shared_with(script);
        if shared == script.events().len() && shared == self.followed.events().len() {
            return;
        }
        let mut own = self.replay.script().clone();
        own.truncate(shared);
        for event in script.events().skip(shared) {
            own.push(self.variant.event(event));
        }
        self.replay.follow(own);
        self.followed = script.clone();
    }

    /// Heads for the board of `leader` for as long as `go_on` allows, and tells whether it got there.
    pub fn keep_up(&mut self, leader: &Replay, go_on: impl FnMut() -> bool) -> Result<bool, Error> {
        self.follow(leader.script());
        self.replay.seek(leader.world().generation(), go_on)
    }
}
