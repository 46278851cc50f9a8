//! The shortest spelling of a shape, for links. Each cell is predicted from those before it, so a word or a logo
//! takes about a bit for each cell of its outline. `docs/links.md` defines it, and it never changes.

use base64::{
    Engine,
    alphabet::Alphabet,
    engine::{GeneralPurpose, general_purpose::NO_PAD},
};
use rustc_hash::FxHashMap;
use toml::de::{DeTable, DeValue};

use crate::{
    sim::{BadValue, Cell, Cells, Pattern, Point, Size, limits},
    words::grouped,
};

pub const PREFIX: &str = "outline:";
/// In all the outlines of a text. Reading takes time for every cell, however few bytes spell it.
const MAX_CELLS: u64 = 1 << 23;
/// Base64 with signs for its digits, which a link's packing would take for numbers.
const LETTERS: GeneralPurpose =
    match Alphabet::new("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz!#$%&()*,-+/") {
        Ok(alphabet) => GeneralPurpose::new(&alphabet, NO_PAD),
        Err(_) => panic!("the alphabet has 64 different letters"),
    };

/// The cells that predict one, as columns to its right and rows above it. The most telling come first.
#[rustfmt::skip]
const SEEN: [(isize, usize); 30] = [
    (-1, 1), (0, 1), (1, 1), (-1, 0),
    (-1, 2), (0, 2), (1, 2), (-2, 1), (2, 1), (-2, 0),
    (-2, 2), (2, 2), (-3, 1), (3, 1), (0, 3), (-3, 0),
    (-1, 3), (1, 3), (-1, 5), (0, 5), (1, 5), (-4, 2), (4, 2), (-4, 1), (4, 1), (-4, 0), (-1, 9), (0, 9), (1, 9), (3, 2),
];
const COLUMNS_SEEN: usize = 4;
const ROWS_SEEN: usize = 9;
/// A prediction from the first few of those cells is refined by more and more of them.
const STAGES: [u8; 4] = [4, 10, 16, 30];
/// For how many sightings the stage before counts.
const PRIOR_WEIGHT: u64 = 6;
const CHANCE_BITS: u32 = 30;

/// What is known when a bit is predicted.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Context {
    /// Which of the first so many cells of `SEEN` live, the first in the lowest bit.
    Life {
        cells: u8,
        living: u32,
    },
    Side {
        above: Cell,
        before: Cell,
    },
}

/// The part of all 32-bit numbers that the bits so far have left.
struct Interval {
    low: u32,
    high: u32,
    /// How often a bit has been 0 and 1.
    sightings: FxHashMap<Context, [u64; 2]>,
}

impl Interval {
    fn new() -> Self {
        Self {
            low: 0,
            high: u32::MAX,
            sightings: FxHashMap::default(),
        }
    }

    /// The last number that stands for a 1.
    fn split(&self, contexts: &[Context]) -> u32 {
        let refined = |chance: u64, context: &Context| {
            let [zeros, ones] = self.sightings.get(context).copied().unwrap_or_default();
            ((ones << CHANCE_BITS) + PRIOR_WEIGHT * chance) / (zeros + ones + PRIOR_WEIGHT)
        };
        let chance = contexts.iter().fold(1 << (CHANCE_BITS - 1), refined);
        self.low + ((u64::from(self.high - self.low) * chance) >> CHANCE_BITS) as u32
    }

    /// Gives `settle` each leading byte that can no longer change.
    fn narrow(&mut self, contexts: &[Context], split: u32, bit: bool, mut settle: impl FnMut(u8)) {
        for &context in contexts {
            self.sightings.entry(context).or_default()[usize::from(bit)] += 1;
        }
        if bit {
            self.high = split;
        } else {
            self.low = split + 1;
        }
        while (self.low ^ self.high) >> 24 == 0 {
            settle((self.low >> 24) as u8);
            self.low <<= 8;
            self.high = self.high << 8 | 0xff;
        }
    }
}

/// Goes through the cells in reading order. `code` gets the contexts and, when writing, the bit; it gives the bit.
/// `row_at` gives a row's cells when writing, and `take_row` gets each when it is done.
fn walk(
    size: Size,
    mut row_at: impl FnMut(i64, &mut [Cell]),
    mut code: impl FnMut(&[Context], bool) -> bool,
    mut take_row: impl FnMut(i64, &[Cell]),
) {
    let inside = COLUMNS_SEEN..COLUMNS_SEEN + size.width as usize;
    // From the present one upwards.
    let mut rows = vec![vec![Cell::Dead; inside.end + COLUMNS_SEEN]; ROWS_SEEN + 1];
    for y in 0..size.height.into() {
        rows.rotate_right(1);
        rows[0].fill(Cell::Dead);
        row_at(y, &mut rows[0][inside.clone()]);
        for x in inside.clone() {
            let lives = |&(right, up): &(isize, usize)| {
                u32::from(rows[up][x.wrapping_add_signed(right)] != Cell::Dead)
            };
            let living = SEEN
                .iter()
                .rfold(0, |living, seen| living << 1 | lives(seen));
            let life = STAGES.map(|cells| Context::Life {
                cells,
                living: living & ((1 << cells) - 1),
            });
            let side = [Context::Side {
                above: rows[1][x],
                before: rows[0][x - 1],
            }];
            rows[0][x] = if !code(&life, rows[0][x] != Cell::Dead) {
                Cell::Dead
            } else if code(&side, rows[0][x] == Cell::Red) {
                Cell::Red
            } else {
                Cell::Blue
            };
        }
        take_row(y, &rows[0][inside.clone()]);
    }
}

/// There is none for cells that it cannot hold.
pub fn spell(cells: &Pattern) -> Option<String> {
    let bounds = cells.bounds().filter(|_| cells.age_planes() == 0)?;
    if bounds.area() > MAX_CELLS.into() || bounds.width.max(bounds.height) > limits::SIDE.into() {
        return None;
    }
    let size = Size {
        width: bounds.width as u32,
        height: bounds.height as u32,
    };
    let mut interval = Interval::new();
    let mut bytes = Vec::new();
    let row_at = |y, row: &mut [Cell]| {
        for (x, cell) in (0..).zip(row) {
            *cell = cells.cell(bounds.top_left() + Point::new(x, y));
        }
    };
    let write = |contexts: &[Context], bit| {
        interval.narrow(contexts, interval.split(contexts), bit, |byte| {
            bytes.push(byte)
        });
        bit
    };
    walk(size, row_at, write, |_, _| {});
    // With zeros after it, this lies in the interval.
    bytes.push((interval.high >> 24) as u8);
    Some(format!("{PREFIX}{size}:{}", LETTERS.encode(bytes)))
}

/// `text` follows the prefix.
fn split_size(text: &str) -> Result<(Size, &str), BadValue> {
    let end = text.bytes().take(16).position(|byte| byte == b':');
    let end = end.ok_or_else(|| BadValue::expected("an outline's size, and then a colon"))?;
    Ok((text[..end].parse()?, &text[end + 1..]))
}

/// Counts the cells of a file's outlines, to refuse those that would take long before any is read.
#[derive(Default)]
pub struct Tally(i128);

impl Tally {
    /// Counts every outline that stands in `text` as it is.
    pub fn add_text(&mut self, text: &str) -> Result<(), BadValue> {
        let sizes = text
            .split(PREFIX)
            .skip(1)
            .filter_map(|rest| split_size(rest).ok());
        self.0 += sizes.map(|(size, _)| size.rect().area()).sum::<i128>();
        if self.0 > MAX_CELLS.into() {
            return Err(BadValue(format!(
                "its outlines pass the limit of {} cells",
                grouped(MAX_CELLS)
            )));
        }
        Ok(())
    }

    /// Counts those of parsed tables, where no escape can hide one.
    pub fn add_table(&mut self, table: &DeTable<'_>) -> Result<(), BadValue> {
        table
            .values()
            .try_for_each(|value| self.add_value(value.get_ref()))
    }

    fn add_value(&mut self, value: &DeValue<'_>) -> Result<(), BadValue> {
        match value {
            DeValue::String(text) => self.add_text(text),
            DeValue::Array(items) => items
                .iter()
                .try_for_each(|item| self.add_value(item.get_ref())),
            DeValue::Table(table) => self.add_table(table),
            _ => Ok(()),
        }
    }
}

/// `text` begins with the prefix.
pub fn read(text: &str) -> Result<Pattern, BadValue> {
    Tally::default().add_text(text)?;
    let (size, letters) = split_size(&text[PREFIX.len()..])?;
    let bytes = LETTERS
        .decode(letters)
        .map_err(|why| BadValue(format!("the outline is damaged: {why}")))?;
    let mut bytes = bytes.into_iter();
    let mut shift_in = move |number: u32| number << 8 | u32::from(bytes.next().unwrap_or(0));
    let mut number = (0..4).fold(0, |number, _| shift_in(number));
    let mut interval = Interval::new();
    let read = |contexts: &[Context], _| {
        let split = interval.split(contexts);
        let bit = number <= split;
        interval.narrow(contexts, split, bit, |_| number = shift_in(number));
        bit
    };
    let mut cells = Pattern::default();
    walk(size, |_, _| {}, read, |y, row| cells.add_row(y, row));
    Ok(cells)
}
