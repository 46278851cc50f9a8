//! What the boons are called, which of them a player holds, and which are offered.

use std::collections::BTreeMap;

use super::{
    Boon,
    draws::Draws,
    rules::{BeaconSite, BoonRules, Rules, SECOND, WHOLE_CHARGE},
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

    /// Why a player would want it.
    pub fn gist(self) -> &'static str {
        match self {
            Self::Reach => "Wider strikes",
            Self::Haste => "Strike more often",
            Self::Reserves => "A fuller arsenal",
            Self::Echo => "Strike twice at once",
            Self::Sparks => "Scatter your strikes",
            Self::Beacon => "Land that stays yours",
            Self::Allies => "Friends at daybreak",
            Self::Unrest => "Stir up red’s land",
            Self::Conviction => "Hold firm at dusk",
            Self::SpringTide => "Spread faster",
            Self::Midsummer => "Longer days",
            Self::Riposte => "Chain your parries",
            Self::Turncoats => "Turn red’s raids",
            Self::Reversal => "Cheat defeat once",
        }
    }

    /// What it does at a rank, from 1, in one plain line with its numbers.
    pub fn line(self, all: &Rules, rank: u32) -> String {
        let rules = &all.boons;
        let seconds = |generations: u64| {
            let tenths = (10 * u64::from(rank) * generations + SECOND / 2) / SECOND;
            tenths as f64 / 10.0
        };
        let percent = |part: u32, whole: u32| 100 * part / whole;
        match self {
            Self::Reach => {
                let width =
                    |rank: u32| 2 * (all.strikes.strength + rank * rules.reach_strength) + 1;
                let [before, after] = [rank - 1, rank].map(|rank| width(rank).pow(2));
                format!(
                    "Strikes take {}% more land, and are {} cells wide.",
                    percent(after - before, before),
                    width(rank)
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
                "Each strike is mirrored across the board, {} cells wide.",
                2 * (rules.echo_strength + (rank - 1) * rules.echo_growth) + 1
            ),
            Self::Sparks => format!(
                "Each strike throws {} more beside it, {} cells wide.",
                2 * rank,
                2 * rules.spark_strength + 1
            ),
            Self::Beacon => format!(
                "Your next {} stays, and repeats every second, {} cells wide.",
                match rules.beacon_site {
                    BeaconSite::NextStrike => "strike",
                    BeaconSite::NextStrikeAtLand => "strike at land",
                },
                2 * rules.beacon_strength + 1
            ),
            Self::Allies => format!(
                "Each morning, {} free strikes land on red.",
                rank * rules.allies
            ),
            Self::Unrest => format!(
                "Each dawn, {:.0}% of cells switch sides. Blue takes root in red.",
                100.0 * rules.unrest_polarization.get()
            ),
            Self::Conviction => format!(
                "Red is held back for the first {} seconds of each night.",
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
                "A hit on a ring gives back {}% of its charge.",
                percent(
                    all.strikes.refund + rank * rules.riposte_refund,
                    WHOLE_CHARGE
                )
            ),
            Self::Turncoats => match rank * rules.turncoats {
                1 => "Each night, 1 raid is yours, and lands on red.".to_owned(),
                raids => format!("Each night, {raids} raids are yours, and land on red."),
            },
            Self::Reversal => format!(
                "A second life: under {}%, you and red swap lands.",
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
