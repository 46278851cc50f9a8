//! Revolutions: discs in which the dead rise and the living die.

use std::{num::NonZeroU32, str::FromStr, sync::Arc};

use serde::{Deserialize, Serialize};

use super::{BadValue, Error, Pattern, Point, Probability, Walk, brush, limits, whole_number};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Revolution {
    pub x: i64,
    pub y: i64,
    /// The radius of the disc.
    pub strength: u32,
    /// The chance that a cell which rises is blue.
    #[serde(default = "half", skip_serializing_if = "is_half")]
    pub blue_share: Probability,
    /// It acts in the first generation after it is placed, and then in every `every`th.
    #[serde(default = "one", skip_serializing_if = "is_one")]
    pub every: NonZeroU32,
    /// It acts only in the first generation after it is placed.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub once: bool,
    /// It stops after this many generations.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub lasts: Option<NonZeroU32>,
    #[serde(default = "yes", skip_serializing_if = "Clone::clone")]
    pub on: bool,
}

fn half() -> Probability {
    Probability::HALF
}

fn is_half(share: &Probability) -> bool {
    *share == half()
}

fn one() -> NonZeroU32 {
    NonZeroU32::MIN
}

fn is_one(every: &NonZeroU32) -> bool {
    *every == one()
}

fn yes() -> bool {
    true
}

impl Revolution {
    /// The article's.
    pub const USUAL_STRENGTH: u32 = 10;

    /// A revolution that acts in every generation, and favours neither side.
    pub const fn new(centre: Point, strength: u32) -> Self {
        Self {
            x: centre.x,
            y: centre.y,
            strength,
            blue_share: Probability::HALF,
            every: NonZeroU32::MIN,
            once: false,
            lasts: None,
            on: true,
        }
    }

    pub fn centre(&self) -> Point {
        Point::new(self.x, self.y)
    }

    pub fn at(self, centre: Point) -> Self {
        Self {
            x: centre.x,
            y: centre.y,
            ..self
        }
    }

    /// For how many generations after it is placed it can act, unless that is for ever.
    pub fn lifetime(&self) -> Option<u64> {
        if self.once {
            Some(1)
        } else {
            self.lasts.map(|lasts| lasts.get().into())
        }
    }

    pub fn checked(self) -> Result<Self, Error> {
        self.centre().within_reach()?;
        if self.strength > limits::STRENGTH {
            Err(Error::TooStrong(self.strength))
        } else {
            Ok(self)
        }
    }
}

impl FromStr for Revolution {
    type Err = BadValue;

    fn from_str(text: &str) -> Result<Self, BadValue> {
        let malformed =
            || BadValue::expected("X,Y,STRENGTH[,every=N|once][,blue=P] such as 30,30,10, or none");
        let text = text.to_lowercase();
        let parts: Vec<_> = text.split(',').map(str::trim).collect();
        let [x, y, strength, extras @ ..] = parts.as_slice() else {
            return Err(malformed());
        };
        let part = |name: &'static str| move |error: BadValue| BadValue(format!("{name}: {error}"));
        let centre = format!("{x},{y}").parse().map_err(part("the centre"))?;
        let mut revolution = Self::new(
            centre,
            whole_number(strength, 0..=limits::STRENGTH).map_err(part("the strength"))?,
        );
        for extra in extras {
            match extra
                .split_once('=')
                .map(|(name, value)| (name.trim(), value))
            {
                None if *extra == "once" => revolution.once = true,
                Some(("every", count)) => {
                    let every = whole_number(count, 1..=u32::MAX).map_err(part("every"))?;
                    revolution.every = NonZeroU32::new(every).ok_or_else(malformed)?;
                }
                Some(("blue", share)) => {
                    revolution.blue_share = share.parse().map_err(part("blue"))?
                }
                _ => return Err(malformed()),
            }
        }
        Ok(revolution)
    }
}

/// A revolution in a world.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Placed {
    pub revolution: Revolution,
    /// The generation that was on the board when it was placed.
    pub placed_at: u64,
    /// The centres that it was dragged through since it last acted. It next acts on all that it swept.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub trail: Vec<Point>,
    /// With one, its centre moves at the start of each third phase.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub walk: Option<Walk>,
    /// The length of the path, once it has been measured.
    #[serde(skip)]
    path_length: Option<u64>,
    /// The cells of the disc, kept between generations when they are few.
    #[serde(skip)]
    pub(super) disc: Option<Arc<Pattern>>,
}

impl Placed {
    pub(super) fn new(revolution: Revolution, placed_at: u64) -> Self {
        Self {
            revolution,
            placed_at,
            trail: Vec::new(),
            walk: None,
            path_length: None,
            disc: None,
        }
    }

    /// Carries it to a new centre, in time that does not grow with the trail.
    pub(super) fn drag(&mut self, to: Point, generation: u64) -> Result<(), Error> {
        let from = self.revolution.centre();
        let so_far = self
            .path_length
            .unwrap_or_else(|| brush::length(&self.path()));
        let length = so_far.saturating_add(brush::length(&[from, to]));
        self.revolution = self.revolution.at(to).checked()?;
        self.placed_at = generation;
        self.walk = None;
        self.disc = None;
        self.trail.push(from);
        self.path_length = Some(length);
        if !self.revolution.on || length > limits::STROKE {
            self.clear_trail();
        }
        Ok(())
    }

    /// Moves it to where its route has it in a generation, if it has one.
    pub(super) fn walk_on(&mut self, generation: u64) {
        if let Some(walk) = &self.walk {
            self.revolution = self.revolution.at(walk.cell_at(generation));
            self.disc = None;
        }
    }

    /// The same revolution and route, at another place. Its trail is dropped.
    pub(super) fn moved(&self, by: Point) -> Result<Self, Error> {
        let centre = (self.revolution.centre() + by).within_reach()?;
        let mut moved = Self::new(self.revolution.at(centre), self.placed_at);
        if let Some(Walk { since, route }) = &self.walk {
            moved.walk = Some(Walk {
                since: *since,
                route: route.moved(by)?,
            });
        }
        Ok(moved)
    }

    pub(super) fn clear_trail(&mut self) {
        self.trail.clear();
        self.path_length = None;
    }

    pub fn acts_in(&self, generation: u64) -> bool {
        let every = u64::from(self.revolution.every.get());
        let Some(age) = generation.checked_sub(self.placed_at + 1) else {
            return false;
        };
        self.acts_after(generation - 1) && (every == 1 || age.is_multiple_of(every))
    }

    pub fn acts_after(&self, generation: u64) -> bool {
        self.revolution.on
            && self
                .revolution
                .lifetime()
                .is_none_or(|lifetime| generation < self.placed_at + lifetime)
    }

    /// The next generation in which it acts, if there is one.
    pub(super) fn next_act_after(&self, generation: u64) -> Option<u64> {
        let age = generation.saturating_sub(self.placed_at);
        let next = self.placed_at + age.next_multiple_of(self.revolution.every.get().into()) + 1;
        self.acts_after(next - 1).then_some(next)
    }

    /// The trail, ending at the centre.
    pub fn path(&self) -> Vec<Point> {
        self.trail
            .iter()
            .copied()
            .chain([self.revolution.centre()])
            .collect()
    }
}

impl PartialEq for Placed {
    fn eq(&self, other: &Self) -> bool {
        self.revolution == other.revolution
            && self.placed_at == other.placed_at
            && self.trail == other.trail
            && self.walk == other.walk
    }
}
