//! What a strike on a cell would do, and whether it is allowed.

use super::{Status, Tides};
use crate::{
    game::tides::{Boon, Refusal, Work, board::blue_disc},
    sim::{Point, Revolution},
};

/// A disc that a boon adds to each strike.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Companion {
    pub boon: Boon,
    pub disc: Revolution,
}

impl Tides {
    /// The strike that a click on this cell would make, whether or not one is allowed now.
    pub fn aim(&self, centre: Point) -> Revolution {
        let reach = self.boons.rank(Boon::Reach) * self.rules.boons.reach_strength;
        blue_disc(centre, self.rules.strikes.strength + reach)
    }

    /// The discs that boons would add to a strike on this cell. They break rings too.
    pub fn companions(&self, centre: Point) -> Vec<Companion> {
        let rules = &self.rules.boons;
        let shape = self.options.shape;
        let middle = shape.orient(centre);
        let mut companions = Vec::new();
        let mut add = |boon, place, strength| {
            let disc = blue_disc(shape.orient(place), strength);
            companions.push(Companion { boon, disc });
        };
        if let Some(further_ranks) = self.boons.rank(Boon::Echo).checked_sub(1) {
            let across = Point::new(middle.x, i64::from(self.rules.board.breadth) - 1 - middle.y);
            add(
                Boon::Echo,
                across,
                rules.echo_strength + further_ranks * rules.echo_growth,
            );
        }
        let gap = i64::from(self.aim(centre).strength + rules.spark_gap);
        let pairs = [Point::new(0, gap), Point::new(gap, 0)];
        for step in pairs
            .into_iter()
            .take(self.boons.rank(Boon::Sparks) as usize)
        {
            add(Boon::Sparks, middle - step, rules.spark_strength);
            add(Boon::Sparks, middle + step, rules.spark_strength);
        }
        companions
    }

    /// Whether the next strike leaves a beacon.
    pub fn has_beacon_to_place(&self) -> bool {
        self.beacons.len() < self.boons.rank(Boon::Beacon) as usize
    }

    pub fn may_strike(&self, centre: Point) -> Result<(), Refusal> {
        let has_struck = self.struck_at == Some(self.generation);
        let can_pay = self.charges.ready() > 0 || self.site_at(centre).is_some();
        match self.status {
            Status::Over => Err(Refusal::Over),
            Status::Choosing(_) => Err(Refusal::BoonFirst),
            Status::Running if !self.area().contains(centre) => Err(Refusal::OffTheBoard),
            Status::Running if !can_pay => Err(Refusal::NoCharge),
            Status::Running if has_struck => Err(Refusal::TooSoon),
            Status::Running => Ok(()),
        }
    }

    /// A strike on a site builds it, and costs no charge. One that hits a ring was meant for that, and builds nothing.
    pub fn site_at(&self, cell: Point) -> Option<Work> {
        let mut sites = self.sites.iter().copied();
        let site = sites.find(|site| site.area().contains(cell));
        site.filter(|_| !self.hits_ring(&self.aim(cell)))
    }

    /// While the day waits for its work, a press near a site can only mean that site.
    pub fn site_meant_by(&self, cell: Point) -> Option<Work> {
        const NEAR: u64 = 13;
        let distance = |site: &Work| site.at.moves_to(cell);
        let nearest = self.sites.iter().copied().min_by_key(distance);
        let nearest = nearest.filter(|site| self.is_time_to_build() && distance(site) <= NEAR);
        nearest.or_else(|| self.site_at(cell))
    }

    pub(super) fn hits_ring(&self, strike: &Revolution) -> bool {
        self.rings().any(|ring| ring.is_hit_by(strike))
    }
}
