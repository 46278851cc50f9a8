//! What the boons are called, which of them a player holds, and which are offered.

use std::collections::BTreeMap;

use super::{
    Boon,
    draws::Draws,
    rules::{BoonRules, Rules, SECOND, WHOLE_CHARGE},
};

impl Boon {
    pub fn name(self) -> &'static str {
        match self {
            Self::Reach => "Reach",
            Self::Haste => "Haste",
            Self::Reserves => "Reserves",
            Self::Echo => "Echo",
            Self::Sparks => "Sparks",
            Self::Beacon => "Beacon",
            Self::Allies => "Allies",
            Self::Unrest => "Unrest",
            Self::Conviction => "Conviction",
            Self::SpringTide => "Spring tide",
            Self::Midsummer => "Midsummer",
            Self::Riposte => "Riposte",
            Self::Turncoats => "Turncoats",
            Self::Reversal => "Reversal",
        }
    }

    /// What it does at a rank, from 1, in one plain line with its numbers.
    pub fn line(self, all: &Rules, rank: u32) -> String {
        let rules = &all.boons;
        let seconds = |generations: u64| {
            format!(
                "{:.1}",
                (u64::from(rank) * generations) as f64 / SECOND as f64
            )
        };
        let percent = |part: u32, whole: u32| 100 * part / whole;
        match self {
            Self::Reach => {
                let width =
                    |rank: u32| 2 * (all.strikes.strength + rank * rules.reach_strength) + 1;
                format!(
                    "Strikes are {} cells wide, up from {}.",
                    width(rank),
                    width(rank - 1)
                )
            }
            Self::Haste => format!(
                "Charges return {}% faster.",
                percent(rank * rules.haste_recharge, all.strikes.recharge)
            ),
            Self::Reserves => format!(
                "Hold {0} more charges, and gain {0} at each dusk.",
                rank * rules.reserves_charges
            ),
            Self::Echo => format!(
                "Each strike has a twin across the board, {} cells wide.",
                2 * (rules.echo_strength + (rank - 1) * rules.echo_growth) + 1
            ),
            Self::Sparks => format!(
                "Each strike sets off {} small ones, {} cells wide.",
                2 * rank,
                2 * rules.spark_strength + 1
            ),
            Self::Beacon => format!(
                "Your next strike stays for good, {} cells wide.",
                2 * rules.beacon_strength + 1
            ),
            Self::Allies => format!(
                "Each morning, {} allies land in red's country.",
                rank * rules.allies
            ),
            Self::Unrest => format!(
                "Each dawn, {:.0}% of all cells switch sides, and blue surges.",
                100.0 * rules.unrest_polarization.get()
            ),
            Self::Conviction => format!(
                "For {} seconds of each night, red spreads more slowly.",
                seconds(rules.conviction_time)
            ),
            Self::SpringTide => format!(
                "Blue spreads {}% faster by day.",
                percent(
                    rank * rules.spring_tide_pull as u32,
                    all.tide.day_pull as u32
                )
            ),
            Self::Midsummer => format!(
                "Days last {} seconds longer.",
                seconds(rules.midsummer_time)
            ),
            Self::Riposte => format!(
                "Hitting a ring gives back {}% of the charge, up from {}%.",
                percent(
                    all.strikes.refund + rank * rules.riposte_refund,
                    WHOLE_CHARGE
                ),
                percent(
                    all.strikes.refund + (rank - 1) * rules.riposte_refund,
                    WHOLE_CHARGE
                )
            ),
            Self::Turncoats => match rank * rules.turncoats {
                1 => "Each night, 1 raid changes sides and lands on red.".to_owned(),
                raids => format!("Each night, {raids} raids change sides and land on red."),
            },
            Self::Reversal => format!(
                "Once, when blue falls under {}%, every cell switches sides.",
                all.losing_percent
            ),
        }
    }

    /// Three have no limit, so that there are always three to offer.
    fn most_ranks(self, rules: &BoonRules) -> u32 {
        match self {
            Self::Reserves | Self::Allies | Self::Turncoats => u32::MAX,
            Self::Unrest | Self::Reversal => 1,
            _ => rules.most_ranks,
        }
    }
}

/// The boons that were taken. One that is taken again gains a rank.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Boons(BTreeMap<Boon, u32>);

impl Boons {
    /// 0 if it was never taken.
    pub fn rank(&self, boon: Boon) -> u32 {
        self.0.get(&boon).copied().unwrap_or(0)
    }

    pub fn held(&self) -> impl Iterator<Item = Boon> {
        self.0.keys().copied()
    }

    pub(super) fn add(&mut self, boon: Boon) {
        *self.0.entry(boon).or_default() += 1;
    }

    /// The first three of a shuffle that can still gain a rank, so that players of one seed get much the same offers.
    pub(super) fn offer(&self, rules: &BoonRules, draws: &mut Draws) -> [Boon; 3] {
        let mut deck = rules.deck.to_vec();
        let shuffled = (1..=deck.len())
            .rev()
            .map(|left| deck.remove(draws.index(left)));
        let mut open = shuffled.filter(|&boon| self.rank(boon) < boon.most_ranks(rules));
        std::array::from_fn(|_| open.next().expect("three boons have no limit"))
    }
}
