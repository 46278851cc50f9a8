//! Computer players, which measure how hard the game is. They see what the window shows, and no more.

mod casual;
mod planner;
mod survey;

use casual::Casual;
use survey::Survey;

use super::{
    Boon, Move, Setup, Status, Tides, WorkKind,
    board::WideView,
    draws::{Draws, Purpose},
};
use crate::{
    game::Playthrough,
    jobs::{Control, block_on},
    sim::{Point, World, named_values},
};

const WELLS_FIRST: usize = 2;

named_values! {
    pub enum Player {
        /// Never strikes.
        None = "none",
        /// Strikes anywhere, as soon as it can.
        Random = "random",
        /// Strikes the deepest red, as soon as it can.
        Greedy = "greedy",
        /// Follows simple advice, late and inexactly.
        Casual = "casual",
        /// Looks ahead.
        Planner = "planner",
    }
}

/// How a computer player picks among the boons on offer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Picking {
    AtRandom,
    ByPreference,
}

impl Player {
    /// Plays a whole game.
    pub fn play(self, setup: impl Into<Setup>) -> Playthrough<Tides> {
        let picking = match self {
            Self::Planner => Picking::ByPreference,
            _ => Picking::AtRandom,
        };
        self.play_picking(setup.into(), picking, |_, _| {})
    }

    /// `on_pick` is shown the game as it waits at each dawn, and the boon that is about to be taken.
    pub(super) fn play_picking(
        self,
        setup: Setup,
        picking: Picking,
        mut on_pick: impl FnMut(&Tides, Boon),
    ) -> Playthrough<Tides> {
        let mut draws = Draws::new(setup.options.seed, Purpose::Player, 0);
        let mut played = Playthrough::of_options(setup);
        let mut casual = Casual::default();
        let choose = |played: &Playthrough<Tides>, _| {
            let game = played.game();
            match game.status() {
                Status::Over => None,
                Status::Choosing(offer) => {
                    let boon = match picking {
                        Picking::AtRandom => offer[draws.index(offer.len())],
                        Picking::ByPreference => planner::pick(offer),
                    };
                    on_pick(game, boon);
                    Some(Move::Take(boon))
                }
                Status::Running => self
                    .target(game, played.world(), &mut casual, &mut draws)
                    .map(Move::Strike),
            }
        };
        let ended = block_on(played.play_out(&Control::unstoppable(), choose));
        ended.expect("players keep to the rules");
        played
    }

    fn target(
        self,
        game: &Tides,
        world: &World,
        casual: &mut Casual,
        draws: &mut Draws,
    ) -> Option<Point> {
        let shape = game.options().shape;
        let board = WideView { world, shape };
        // Wells help for longest when they come early, and forts help most late.
        let wanted = if game.works().len() < WELLS_FIRST {
            WorkKind::Well
        } else {
            WorkKind::Fort
        };
        let site = game.sites().iter().find(|site| site.kind == wanted);
        match self {
            Self::Casual | Self::Planner if let Some(site) = site => Some(site.at),
            _ if game.charges().ready() == 0 => None,
            Self::None => None,
            Self::Random => Some(shape.orient(draws.point(board.area()))),
            Self::Greedy => Survey::of(board, strength(game)).deepest_red().next(),
            Self::Casual => casual.target(game, board, draws),
            Self::Planner => planner::target(game, board),
        }
    }
}

fn strength(game: &Tides) -> u32 {
    game.aim(Point::default()).strength
}

/// Places that hit rings, for each ring in the order of landing: the middle of it and as many others as can be hit too.
fn blocks(game: &Tides) -> Vec<Point> {
    let mut rings: Vec<_> = game.rings().collect();
    rings.sort_by_key(|ring| ring.lands_at);
    let mut places = Vec::new();
    for (index, first) in rings.iter().enumerate() {
        if places
            .iter()
            .any(|&place| first.is_hit_by(&game.aim(place)))
        {
            continue;
        }
        let mut group = vec![first];
        let mut place = first.disc.centre();
        for other in &rings[index + 1..] {
            group.push(other);
            let count = group.len() as i64;
            let middle = Point::new(
                group.iter().map(|ring| ring.disc.x).sum::<i64>() / count,
                group.iter().map(|ring| ring.disc.y).sum::<i64>() / count,
            );
            if group.iter().all(|ring| ring.is_hit_by(&game.aim(middle))) {
                place = middle;
            } else {
                group.pop();
            }
        }
        places.push(place);
    }
    places
}
