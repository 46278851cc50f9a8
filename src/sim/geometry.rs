//! Places and extents, in cells. `y` grows downwards.

use std::{fmt, ops, str::FromStr};

use serde::{Deserialize, Serialize};

use super::{BadValue, Error, limits, serde_as_text, whole_number};

/// The place of a cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "[i64; 2]", into = "[i64; 2]")]
pub struct Point {
    /// The column.
    pub x: i64,
    /// The row.
    pub y: i64,
}

impl Point {
    /// The cell in column `x` and row `y`.
    pub const fn new(x: i64, y: i64) -> Self {
        Self { x, y }
    }

    /// Checks a place where something is put.
    pub(crate) fn within_reach(self) -> Result<Self, Error> {
        self.within(limits::REACH)
    }

    /// Checks the place of a stored cell.
    pub(crate) fn within_span(self) -> Result<Self, Error> {
        self.within(limits::SPAN)
    }

    fn within(self, limit: i64) -> Result<Self, Error> {
        for value in [self.x, self.y] {
            if value.unsigned_abs() > limit.unsigned_abs() {
                return Err(Error::OutOfReach(value));
            }
        }
        Ok(self)
    }

    /// This cell and the eight around it.
    pub(crate) fn with_neighbours(self) -> Rect {
        Rect::spanning(self, self).grown(1)
    }

    /// How many king's moves lead to `other`.
    pub(crate) fn moves_to(self, other: Self) -> u64 {
        self.x.abs_diff(other.x).max(self.y.abs_diff(other.y))
    }
}

impl ops::Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl ops::Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl TryFrom<[i64; 2]> for Point {
    type Error = Error;

    fn try_from([x, y]: [i64; 2]) -> Result<Self, Error> {
        Self::new(x, y).within_reach()
    }
}

impl From<Point> for [i64; 2] {
    fn from(point: Point) -> Self {
        [point.x, point.y]
    }
}

impl FromStr for Point {
    type Err = BadValue;

    fn from_str(text: &str) -> Result<Self, BadValue> {
        let (x, y) = text
            .split_once(',')
            .ok_or_else(|| BadValue::expected("X,Y such as 10,20"))?;
        let coordinate = |text| whole_number(text, -limits::REACH..=limits::REACH);
        Ok(Self::new(coordinate(x)?, coordinate(y)?))
    }
}

/// The extent of a finite world: each side from 1 to 32768.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    pub(crate) width: u32,
    pub(crate) height: u32,
}

impl Size {
    pub(crate) const LARGEST: Self = Self {
        width: limits::SIDE,
        height: limits::SIDE,
    };

    pub(crate) fn rect(self) -> Rect {
        Rect::new(0, 0, self.width.into(), self.height.into())
    }

    /// Parses `WxH` with each side up to `most`.
    pub(crate) fn parse_up_to(text: &str, most: u32) -> Result<Self, BadValue> {
        let (width, height) = text
            .split_once(['x', 'X', '×'])
            .ok_or_else(|| BadValue::expected("WxH such as 640x480"))?;
        Ok(Self {
            width: whole_number(width, 1..=most)?,
            height: whole_number(height, 1..=most)?,
        })
    }
}

impl FromStr for Size {
    type Err = BadValue;

    fn from_str(text: &str) -> Result<Self, BadValue> {
        Self::parse_up_to(text, limits::SIDE)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

serde_as_text!(Size);

/// A rectangle of cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "[i64; 4]", into = "[i64; 4]")]
pub struct Rect {
    /// The leftmost column.
    pub x: i64,
    /// The top row.
    pub y: i64,
    /// The number of columns.
    pub width: i64,
    /// The number of rows.
    pub height: i64,
}

impl Rect {
    pub(crate) const fn new(x: i64, y: i64, width: i64, height: i64) -> Self {
        Self {
            x,
            y,
            width,
            height,
        }
    }

    /// The smallest rectangle that holds both cells.
    pub(crate) fn spanning(a: Point, b: Point) -> Self {
        Self::new(
            a.x.min(b.x),
            a.y.min(b.y),
            (a.x - b.x).abs() + 1,
            (a.y - b.y).abs() + 1,
        )
    }

    pub(crate) fn top_left(self) -> Point {
        Point::new(self.x, self.y)
    }

    /// The last cell inside.
    pub(crate) fn bottom_right(self) -> Point {
        Point::new(self.right() - 1, self.bottom() - 1)
    }

    /// The first column outside.
    pub(crate) fn right(self) -> i64 {
        self.x + self.width
    }

    /// The first row outside.
    pub(crate) fn bottom(self) -> i64 {
        self.y + self.height
    }

    pub(crate) fn centre(self) -> Point {
        Point::new(self.x + self.width / 2, self.y + self.height / 2)
    }

    pub(crate) fn area(self) -> i128 {
        i128::from(self.width) * i128::from(self.height)
    }

    pub(crate) fn moved(self, by: Point) -> Self {
        Self {
            x: self.x + by.x,
            y: self.y + by.y,
            ..self
        }
    }

    pub(crate) fn grown(self, margin: i64) -> Self {
        Self::new(
            self.x - margin,
            self.y - margin,
            self.width + 2 * margin,
            self.height + 2 * margin,
        )
    }

    pub(crate) fn contains(self, point: Point) -> bool {
        (self.x..self.right()).contains(&point.x) && (self.y..self.bottom()).contains(&point.y)
    }

    pub(crate) fn encloses(self, other: Self) -> bool {
        self.union(other) == self
    }

    pub(crate) fn union(self, other: Self) -> Self {
        let x = self.x.min(other.x);
        let y = self.y.min(other.y);
        Self::new(
            x,
            y,
            self.right().max(other.right()) - x,
            self.bottom().max(other.bottom()) - y,
        )
    }

    pub(crate) fn intersection(self, other: Self) -> Option<Self> {
        let x = self.x.max(other.x);
        let y = self.y.max(other.y);
        let shared = Self::new(
            x,
            y,
            self.right().min(other.right()) - x,
            self.bottom().min(other.bottom()) - y,
        );
        (shared.width > 0 && shared.height > 0).then_some(shared)
    }

    /// Every cell, row by row.
    pub(crate) fn points(self) -> impl Iterator<Item = Point> {
        (self.y..self.bottom())
            .flat_map(move |y| (self.x..self.right()).map(move |x| Point::new(x, y)))
    }
}

impl TryFrom<[i64; 4]> for Rect {
    type Error = BadValue;

    fn try_from([x, y, width, height]: [i64; 4]) -> Result<Self, BadValue> {
        let sides_fit = [width, height]
            .iter()
            .all(|side| (1..=2 * limits::REACH + 1).contains(side));
        if !sides_fit || Point::new(x, y).within_reach().is_err() {
            return Err(BadValue::expected(format_args!(
                "[x, y, width, height], not empty, and within the limit of {}",
                limits::REACH
            )));
        }
        Ok(Self::new(x, y, width, height))
    }
}

impl FromStr for Rect {
    type Err = BadValue;

    fn from_str(text: &str) -> Result<Self, BadValue> {
        let numbers: Option<Vec<i64>> = text
            .split(',')
            .map(|number| number.trim().parse().ok())
            .collect();
        match numbers.as_deref() {
            Some(&[x, y, width, height]) => [x, y, width, height].try_into(),
            _ => Err(BadValue::expected("X,Y,WIDTH,HEIGHT such as -40,-20,80,45")),
        }
    }
}

impl From<Rect> for [i64; 4] {
    fn from(rect: Rect) -> Self {
        [rect.x, rect.y, rect.width, rect.height]
    }
}
