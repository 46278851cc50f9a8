//! What a game came to, in numbers and in words to share.

use std::fmt;

use super::{Options, Pace, Tides, WorkKind};
use crate::words::grouped;

/// The squares of a shared result, in a row.
const SQUARES_IN_ROW: usize = 10;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Summary {
    pub options: Options,
    pub score: u64,
    /// Of game time.
    pub seconds: u64,
    pub rings_broken: u32,
    pub works: Vec<WorkKind>,
    pub is_won: bool,
    /// Blue's percentage at the end of each night that was survived.
    pub dawn_percents: Vec<u64>,
}

impl Tides {
    pub fn summary(&self) -> Summary {
        Summary {
            options: self.options(),
            score: self.score(),
            seconds: self.seconds(),
            rings_broken: self.rings_broken(),
            works: self.works().iter().map(|work| work.kind).collect(),
            is_won: self.is_won(),
            dawn_percents: self.dawn_percents().to_vec(),
        }
    }
}

impl Summary {
    pub fn nights(&self) -> usize {
        self.dawn_percents.len()
    }

    pub fn title(&self) -> String {
        match self.options.daily {
            Some(date) => format!("Tides {date}"),
            None => "Tides".to_owned(),
        }
    }

    /// Such as 3:07.
    pub fn time(&self) -> String {
        format!("{}:{:02}", self.seconds / 60, self.seconds % 60)
    }

    /// To copy and post: a square for each night, by how much blue held at its end, and a red one for the last or a cup for a win.
    pub fn share_text(&self) -> String {
        let square = |&percent: &u64| match percent {
            60.. => "🟦",
            40.. => "🟪",
            _ => "🟧",
        };
        let squares: Vec<_> = self
            .dawn_percents
            .iter()
            .map(square)
            .chain([if self.is_won { "🏆" } else { "🟥" }])
            .collect();
        let rows: Vec<_> = squares.chunks(SQUARES_IN_ROW).map(<[_]>::concat).collect();
        let game = match self.options.daily {
            Some(_) => self.title(),
            None => format!("{}, seed {}", self.title(), self.options.seed),
        };
        format!("Uprising {game}\n{self}\n{}", rows.join("\n"))
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let nights = match self.nights() {
            1 => "1 night".to_owned(),
            nights => format!("{nights} nights"),
        };
        write!(
            f,
            "{} points, {nights}, {}",
            grouped(self.score),
            self.time()
        )?;
        if self.is_won {
            f.write_str(", won")?;
        }
        match self.options.pace {
            Pace::Normal => Ok(()),
            Pace::Slow => f.write_str(" (slow)"),
        }
    }
}
