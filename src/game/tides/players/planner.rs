//! A player that tries a few strikes on a copy of the board, and makes the best if it is worth a charge.

use super::{Survey, blocks, strength};
use crate::{
    game::tides::{Boon, Tides, board::WideView, rules::WHOLE_CHARGE},
    sim::{Action, Cells, Point, Revolution, Seed, World},
};

/// It thinks in every so many generations, which is as fast as a quick hand clicks.
const BEAT: u64 = 4;
const LOOK_AHEAD: u64 = 48;
const BLOCKS_TRIED: usize = 3;
const POCKETS_TRIED: usize = 2;
const DEPTHS_TRIED: usize = 2;
/// The lead in cells that the last charge in hand must buy. Each other one comes cheaper, and a spare one for nothing.
const PRICE: i64 = 600;

const PREFERENCE: [Boon; 14] = [
    Boon::Haste,
    Boon::Riposte,
    Boon::Reach,
    Boon::Turncoats,
    Boon::Conviction,
    Boon::Reversal,
    Boon::SpringTide,
    Boon::Midsummer,
    Boon::Reserves,
    Boon::Unrest,
    Boon::Beacon,
    Boon::Allies,
    Boon::Echo,
    Boon::Sparks,
];

pub fn pick(offer: [Boon; 3]) -> Boon {
    let liked = PREFERENCE.into_iter().find(|boon| offer.contains(boon));
    liked.unwrap_or(offer[0])
}

pub fn target(game: &Tides, board: WideView<'_>) -> Option<Point> {
    if !game.generation().is_multiple_of(BEAT) {
        return None;
    }
    if let Some(camp) = game.camps().first() {
        return Some(camp.at);
    }
    let survey = Survey::of(board, strength(game));
    let places = blocks(game)
        .into_iter()
        .take(BLOCKS_TRIED)
        .chain(survey.pockets().take(POCKETS_TRIED))
        .chain(survey.deepest_red().take(DEPTHS_TRIED));
    // Draws of its own: the game's coming ones would let it see the future.
    let imagined = board.world.reseeded(Seed::default());
    let unaided = lead_ahead(game, imagined.clone(), &[]);
    let profit = |place: Point| {
        let mut discs = vec![game.aim(place)];
        discs.extend(
            game.companions(place)
                .iter()
                .map(|companion| companion.disc),
        );
        lead_ahead(game, imagined.clone(), &discs) - unaided - price(game, &discs)
    };
    places
        .map(|place| (place, profit(place)))
        .filter(|&(_, profit)| profit > 0)
        .max_by_key(|&(_, profit)| profit)
        .map(|(place, _)| place)
}

fn price(game: &Tides, discs: &[Revolution]) -> i64 {
    let charges = game.charges();
    let scarcity = i64::from(charges.most() - charges.ready());
    let refund = if game
        .rings()
        .any(|ring| discs.iter().any(|disc| ring.is_hit_by(disc)))
    {
        game.refund()
    } else {
        0
    };
    let whole = PRICE * scarcity / i64::from(charges.most() - 1);
    whole * i64::from(WHOLE_CHARGE.saturating_sub(refund)) / i64::from(WHOLE_CHARGE)
}

/// Blue's lead in cells some seconds on, under the tides to come and the raids that have been warned of.
fn lead_ahead(game: &Tides, mut world: World, discs: &[Revolution]) -> i64 {
    const VALID: &str = "a finite world takes the game's actions";

    let rules = game.rules();
    let shape = game.options().shape;
    let rings: Vec<_> = game
        .rings()
        .filter_map(|&ring| {
            let mut hits = discs.iter().filter(|disc| ring.is_hit_by(disc));
            hits.try_fold(ring, |ring, _| ring.weakened(rules.strikes.damage))
        })
        .collect();
    for &disc in discs {
        world.apply(&Action::Strike(disc)).expect(VALID);
    }
    let mut period = game.period();
    for _ in 0..LOOK_AHEAD {
        world.step().expect(VALID);
        let now = world.generation();
        if now == period.end() {
            period = period.next(rules, game.boons());
        }
        if let Some(wave) = period.wave(now, rules, shape) {
            world.apply(&wave).expect(VALID);
        }
        let tide = game.tide(period, now);
        if tide != *world.settings() {
            let change = world.settings().change_to(&tide);
            world.apply(&Action::Set(change)).expect(VALID);
        }
        for ring in rings.iter().filter(|ring| ring.lands_at == now) {
            world.apply(&Action::Strike(ring.disc)).expect(VALID);
        }
    }
    let census = world.census();
    census.blue as i64 - census.red as i64
}
