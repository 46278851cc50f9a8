//! The stars of each map: one for beating the easy computer, two for the normal one and three for the hard one.
//! Also the streak of daily duels.

use bevy::prelude::*;

use super::{Sideline, own_side};
use crate::{
    app::{
        modes::{
            campaign::Stars,
            duel::Players,
            game::{Happened, Table},
        },
        toasts::Toasts,
    },
    game::{
        Game, Skill,
        campaign::Progress,
        map_duel::{Map, MapDuel, News},
        tides::Date,
    },
};

pub fn stars_for(skill: Skill) -> u8 {
    match skill {
        Skill::Random => 0,
        Skill::Easy => 1,
        Skill::Normal => 2,
        Skill::Hard => 3,
    }
}

pub const DAILY_RIVAL: Skill = Skill::Normal;

/// A daily duel that has been won is stored among the stars, under this.
fn daily_name(date: Date) -> String {
    format!("duel-of-{date}")
}

/// For how many days in a row the daily duel has been won. Today's may be still to come.
pub fn streak(progress: &Progress, today: Date) -> usize {
    today.streak(|date| progress.stars(&daily_name(date)) > 0)
}

/// The next map on which this computer has not been beaten.
pub fn next_map(current: &Map, skill: Skill, stars: &Stars) -> Option<&'static Map> {
    let maps = Map::all();
    let place = maps.iter().position(|map| map == current)?;
    let mut others = maps[place + 1..].iter().chain(&maps[..place]);
    others.find(|map| stars.progress.stars(&map.stars_name()) < stars_for(skill))
}

pub(super) fn award_stars(
    mut happened: MessageReader<Happened<MapDuel>>,
    table: Res<Table<MapDuel>>,
    players: Res<Players>,
    sideline: Res<Sideline>,
    mut stars: ResMut<Stars>,
    mut toasts: ResMut<Toasts>,
) {
    for news in happened.read() {
        if let News::MatchOver(Some(winner)) = news.0
            && let Some(skill) = players.skill(winner.other())
            && own_side(&table, &players) == Some(winner)
            && table.seat().is_none()
        {
            let won = sideline.stars_at_stake.unwrap_or(stars_for(skill));
            stars.award(&table.map().stars_name(), won, &mut toasts);
            if let Some(date) = table.setup().daily_date(Date::today())
                && won >= stars_for(DAILY_RIVAL)
            {
                stars.award(&daily_name(date), won, &mut toasts);
            }
        }
    }
}
