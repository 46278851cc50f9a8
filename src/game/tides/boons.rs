//! What the boons are called, which of them a player holds, and which are offered.

use std::collections::BTreeMap;

use super::{Boon, draws::Draws, rules::BoonRules};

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

    /// What it does, in one plain line.
    pub fn line(self) -> &'static str {
        match self {
            Self::Reach => "Your strikes are wider.",
            Self::Haste => "Charges return sooner.",
            Self::Reserves => "Hold two more charges, and gain two at each dusk.",
            Self::Echo => "Each strike has a smaller twin across the board.",
            Self::Sparks => "Each strike throws two small ones beside it.",
            Self::Beacon => "Your next strike stays, and raises blue for good.",
            Self::Allies => "Each morning, allies land in red's country.",
            Self::Unrest => "Each dawn, a burst of polarization sows blue among red.",
            Self::Conviction => "Early in the night, red finds it harder to persuade.",
            Self::SpringTide => "Blue spreads faster by day.",
            Self::Midsummer => "Days last longer.",
            Self::Riposte => "Breaking a raid gives back more of the charge.",
            Self::Turncoats => "Each night, a raid changes sides and lands on red.",
            Self::Reversal => "Once, when you would lose, every cell switches sides.",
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
