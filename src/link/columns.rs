//! Lays a scenario's text out so that it compresses well. Tables that differ only in their numbers share one form, and
//! each number is kept as a step from the one in its place in the last table of that form.
//!
//! `docs/links.md` has the layout. It is released, and never changes.

use std::io::Read;

use anyhow::{Context, ensure};
use integer_encoding::{VarInt, VarIntReader};
use rustc_hash::FxHashMap;

/// Stands for a number in a form. UTF-8 never has this byte.
const BLANK: u8 = 0xff;
/// So that any step between two numbers fits in 64 bits.
const MAX_DIGITS: usize = 18;

/// A table, taken apart.
struct Row {
    form: Vec<u8>,
    numbers: Vec<i64>,
}

impl Row {
    fn of(table: &str) -> Self {
        let mut form = Vec::new();
        let mut numbers: Vec<i64> = Vec::new();
        let mut digits = 0;
        for byte in table.bytes() {
            if !byte.is_ascii_digit() {
                form.push(byte);
                digits = 0;
                continue;
            }
            let digit = i64::from(byte - b'0');
            match numbers.last_mut() {
                // A leading zero is a number of its own, or it would be lost.
                Some(number) if (1..MAX_DIGITS).contains(&digits) && *number > 0 => {
                    *number = 10 * *number + digit;
                    digits += 1;
                }
                _ => {
                    form.push(BLANK);
                    numbers.push(digit);
                    digits = 1;
                }
            }
        }
        Self { form, numbers }
    }
}

/// Each but the first begins with a line such as `[[at]]`.
fn tables(text: &str) -> Vec<&str> {
    let mut cuts = vec![0];
    cuts.extend(text.match_indices("\n[[").map(|(at, _)| at + 1));
    cuts.push(text.len());
    cuts.windows(2).map(|cut| &text[cut[0]..cut[1]]).collect()
}

pub fn put(bytes: &mut Vec<u8>, number: impl VarInt) {
    bytes.extend(number.encode_var_vec());
}

pub fn pack(text: &str, bytes: &mut Vec<u8>) {
    let rows: Vec<Row> = tables(text).into_iter().map(Row::of).collect();
    let mut places: FxHashMap<&[u8], usize> = FxHashMap::default();
    let mut groups: Vec<Vec<&Row>> = Vec::new();
    put(bytes, rows.len() as u64);
    for row in &rows {
        let place = *places.entry(&row.form).or_insert(groups.len());
        groups.resize_with(places.len(), Vec::new);
        groups[place].push(row);
        put(bytes, place as u64);
    }
    for group in &groups {
        put(bytes, group[0].form.len() as u64);
        bytes.extend(&group[0].form);
    }
    for group in &groups {
        for column in 0..group[0].numbers.len() {
            let mut last = 0;
            for row in group {
                put(bytes, row.numbers[column] - last);
                last = row.numbers[column];
            }
        }
    }
}

/// The tables of one form, as they are read back.
#[derive(Clone, Default)]
struct Group<'a> {
    form: &'a [u8],
    rows: usize,
    /// A column at a time.
    numbers: Vec<i64>,
    rows_written: usize,
}

impl Group<'_> {
    fn read_numbers(&mut self, bytes: &mut impl Read) -> anyhow::Result<()> {
        for _ in self.form.iter().filter(|&&byte| byte == BLANK) {
            let mut last: i64 = 0;
            for _ in 0..self.rows {
                last = last.wrapping_add(bytes.read_varint()?);
                self.numbers.push(last);
            }
        }
        Ok(())
    }

    fn write_row(&mut self, text: &mut Vec<u8>) {
        let mut numbers = self
            .numbers
            .iter()
            .skip(self.rows_written)
            .step_by(self.rows);
        for piece in self.form.split(|&byte| byte == BLANK) {
            text.extend(piece);
            text.extend(
                numbers
                    .next()
                    .map(i64::to_string)
                    .unwrap_or_default()
                    .bytes(),
            );
        }
        self.rows_written += 1;
    }
}

/// The text would be longer than was allowed.
#[derive(Debug, thiserror::Error)]
#[error("it unpacks to too much")]
pub struct TooMuchText;

pub fn unpack(mut bytes: &[u8], max_text: usize) -> anyhow::Result<String> {
    let mut groups: Vec<Group<'_>> = Vec::new();
    let mut order: Vec<usize> = Vec::new();
    for _ in 0..bytes.read_varint::<u64>()? {
        let place = usize::try_from(bytes.read_varint::<u64>()?)?;
        if place == groups.len() {
            groups.push(Group::default());
        }
        groups.get_mut(place).context("a table has no form")?.rows += 1;
        order.push(place);
    }
    for group in &mut groups {
        let length = usize::try_from(bytes.read_varint::<u64>()?)?;
        group.form = bytes.split_off(..length).context("a form ends early")?;
    }
    for group in &mut groups {
        group.read_numbers(&mut bytes)?;
    }
    let mut text = Vec::new();
    for place in order {
        groups[place].write_row(&mut text);
        ensure!(text.len() <= max_text, TooMuchText);
    }
    Ok(String::from_utf8(text)?)
}
