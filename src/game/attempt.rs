//! An attempt at a level, as a game.

use std::sync::Arc;

use anyhow::Context;
use serde::{Deserialize, Serialize, Serializer, ser::Error as _};

use super::{
    Effects, Game, Logged, Playthrough, Side, Spent, Standing, Turn, Verdict, campaign, encore,
    moves::Refusal,
    towns::{Signs, SpentZone},
};
use crate::{
    history::{Event, Recording, Replay},
    paint::Marker,
    scenario::{
        self, LevelMove, Moves, Scenario,
        level::{Level, Lines, Rules},
    },
    sim::Action,
    sound::Cue,
    words::quoted,
};

/// Where a level comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LevelOrigin {
    /// It has this place in the campaign.
    Campaign(usize),
    File,
    /// Its author is trying it.
    Draft,
}

/// The level that an attempt is made at.
#[derive(Clone, Deserialize)]
#[serde(try_from = "StoredLevel")]
pub struct ChosenLevel {
    pub origin: LevelOrigin,
    pub scenario: Arc<Scenario>,
    pub level: Arc<Level>,
}

/// A level of the campaign is stored by its name, and any other as the text of its file, which may have moved since.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum StoredLevel {
    Campaign(String),
    Own(String),
    Draft(String),
}

impl ChosenLevel {
    pub fn new(origin: LevelOrigin, scenario: Scenario) -> anyhow::Result<Self> {
        Ok(Self {
            origin,
            level: scenario.level.clone().context("it has no [level] table")?,
            scenario: Arc::new(scenario),
        })
    }

    pub fn of_campaign(place: usize) -> Self {
        let scenario = campaign::levels()[place].scenario.clone();
        Self::new(LevelOrigin::Campaign(place), scenario).expect("the campaign holds only levels")
    }

    pub fn place(&self) -> Option<usize> {
        match self.origin {
            LevelOrigin::Campaign(place) => Some(place),
            LevelOrigin::File | LevelOrigin::Draft => None,
        }
    }

    /// It is in the campaign, and not in its side chapter.
    pub fn is_on_road(&self) -> bool {
        self.place()
            .is_some_and(|place| campaign::road().contains(&place))
    }

    pub fn is_finale(&self) -> bool {
        self.place() == Some(campaign::road().end - 1)
    }

    /// A level of the campaign has its number before its title.
    pub fn name(&self) -> String {
        let own = || {
            self.scenario
                .title
                .as_deref()
                .unwrap_or("A level")
                .to_owned()
        };
        self.place().map_or_else(own, campaign::title_of)
    }
}

impl TryFrom<StoredLevel> for ChosenLevel {
    type Error = anyhow::Error;

    fn try_from(stored: StoredLevel) -> anyhow::Result<Self> {
        match stored {
            StoredLevel::Campaign(name) => {
                let place = campaign::place_of(&name);
                let place =
                    place.with_context(|| format!("there is no level {}", quoted(&name)))?;
                Ok(Self::of_campaign(place))
            }
            StoredLevel::Own(text) => Self::new(LevelOrigin::File, scenario::from_toml(&text)?),
            StoredLevel::Draft(text) => Self::new(LevelOrigin::Draft, scenario::from_toml(&text)?),
        }
    }
}

impl Serialize for ChosenLevel {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let text = || scenario::to_toml(&self.scenario).map_err(S::Error::custom);
        let stored = match self.origin {
            LevelOrigin::Campaign(place) => {
                StoredLevel::Campaign(campaign::levels()[place].name.to_owned())
            }
            LevelOrigin::File => StoredLevel::Own(text()?),
            LevelOrigin::Draft => StoredLevel::Draft(text()?),
        };
        stored.serialize(serializer)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AttemptNews {
    LastMoveSpent,
    Ended(Verdict),
    EncoreOver,
}

#[derive(Clone)]
pub struct Attempt {
    pub chosen: ChosenLevel,
    /// There is one for each generation from 0. A move changes no cell until the next generation.
    standings: Vec<Standing>,
    /// The generations that the world still runs for, after the finale is won.
    encore_left: u64,
    spent_zone: Option<SpentZone>,
}

impl Attempt {
    pub fn rules(&self) -> &Rules {
        &self.chosen.level.rules
    }

    /// The standing as far as the attempt has been played.
    pub fn standing(&self) -> &Standing {
        self.standing_at(u64::MAX)
    }

    /// The standing on a board that has been rewound to this generation.
    pub fn standing_at(&self, generation: u64) -> &Standing {
        let last = self.standings.len() as u64 - 1;
        &self.standings[generation.min(last) as usize]
    }

    /// No board comes before the first, so rewinding to it gives back the strikes and lines that were made on it.
    pub fn has_strikes_back(&self, board: &Replay) -> bool {
        board.world().generation() == 0 && self.standings.len() > 1
    }

    fn spent(&self, board: &Replay) -> Spent {
        if self.has_strikes_back(board) {
            Spent::default()
        } else {
            Spent::of(board)
        }
    }

    pub fn lines_left(&self, lines: &Lines, board: &Replay) -> u32 {
        if self.has_strikes_back(board) {
            lines.count
        } else {
            lines.left_on(board)
        }
    }

    pub fn moves_left(&self, board: &Replay) -> u32 {
        let lines = self
            .rules()
            .lines
            .iter()
            .map(|lines| self.lines_left(lines, board));
        self.strikes_left(board) + lines.sum::<u32>()
    }

    fn allows(&self, board: &Replay, action: &Action) -> Result<(), Refusal> {
        let Action::Lay(lay) = action else {
            return self.rules().allows(action, self.spent(board));
        };
        let lines = self
            .rules()
            .lines
            .iter()
            .find(|lines| lines.ground == lay.ground);
        match lines.ok_or(Refusal::NotAllowed)? {
            lines if self.lines_left(lines, board) == 0 => Err(Refusal::NoLinesLeft),
            lines => lines.allows(board.world(), action),
        }
    }

    pub fn strikes_left(&self, board: &Replay) -> u32 {
        self.rules().strikes_left(self.spent(board))
    }
}

impl Game for Attempt {
    type Setup = ChosenLevel;
    type Move = LevelMove;
    type News = AttemptNews;
    type Refusal = Refusal;

    fn opening(chosen: &ChosenLevel) -> Recording {
        chosen.scenario.recording.clone()
    }

    fn new(chosen: ChosenLevel, board: &Replay) -> Self {
        Self {
            standings: vec![Standing::default().next(&chosen.level.rules, board)],
            chosen,
            encore_left: 0,
            spent_zone: None,
        }
    }

    fn setup(&self) -> ChosenLevel {
        self.chosen.clone()
    }

    fn turn(&self) -> Turn {
        match self.standing().verdict {
            Verdict::Open => Turn::Running,
            _ if self.encore_left > 0 => Turn::Running,
            _ => Turn::Over,
        }
    }

    fn check(&self, board: &Replay, _: Side, LevelMove(action): &LevelMove) -> Result<(), Refusal> {
        match self.standing_at(board.world().generation()).verdict {
            Verdict::Open => self.allows(board, action),
            _ => Err(Refusal::Over),
        }
    }

    fn apply(
        &mut self,
        board: &Replay,
        _: Side,
        LevelMove(action): &LevelMove,
    ) -> Effects<AttemptNews> {
        let is_last_move = !matches!(action, Action::Set(_)) && self.moves_left(board) == 1;
        if matches!(action, Action::Strike(_)) && self.strikes_left(board) == 1 {
            let generation = board.world().generation();
            let zone = self.rules().strikes.and_then(|strikes| strikes.zone);
            self.spent_zone = zone.map(|area| SpentZone { area, generation });
        }
        Effects {
            actions: vec![action.clone()],
            news: Vec::from_iter(is_last_move.then_some(AttemptNews::LastMoveSpent)),
        }
    }

    fn react(&mut self, board: &Replay) -> Effects<AttemptNews> {
        if self.encore_left > 0 {
            self.encore_left -= 1;
            return Effects {
                actions: Vec::new(),
                news: Vec::from_iter((self.encore_left == 0).then_some(AttemptNews::EncoreOver)),
            };
        }
        let standing = self.standing().next(self.rules(), board);
        let mut actions = Vec::new();
        if standing.verdict.stars() > 0 && self.chosen.is_finale() {
            self.encore_left = encore::GENERATIONS;
            actions = encore::actions(board.world());
        }
        let ending =
            (standing.verdict != Verdict::Open).then_some(AttemptNews::Ended(standing.verdict));
        self.standings.push(standing);
        Effects {
            actions,
            news: Vec::from_iter(ending),
        }
    }

    fn marker(&self) -> Option<Arc<dyn Marker>> {
        let standing = self.standing();
        Some(Arc::new(Signs {
            towns: self.chosen.towns(),
            won_at: (standing.verdict.stars() > 0).then_some(standing.generation),
            spent_zone: self.spent_zone,
            country: self.chosen.country(),
            risen: self.chosen.is_finale().then(encore::country),
        }))
    }

    fn cue(news: &AttemptNews) -> Option<Cue> {
        match news {
            AttemptNews::Ended(Verdict::Won(_)) | AttemptNews::EncoreOver => Some(Cue::Win),
            AttemptNews::Ended(_) => Some(Cue::Loss),
            AttemptNews::LastMoveSpent => None,
        }
    }
}

impl From<Event> for Logged<LevelMove> {
    fn from(Event { generation, action }: Event) -> Self {
        Self {
            generation,
            player: Side::Blue,
            made: LevelMove(action),
        }
    }
}

impl Playthrough<Attempt> {
    /// The attempt that an `attempt.toml` holds, as it was stored before there was a shelf.
    pub fn of_old_attempt(text: &str) -> anyhow::Result<Option<Self>> {
        #[derive(Deserialize)]
        struct Unfinished {
            level: ChosenLevel,
            generation: u64,
            #[serde(default)]
            moves: Moves,
        }
        let Some(old) = super::saves::unfinished_in::<Unfinished>(text)? else {
            return Ok(None);
        };
        let moves: Vec<_> = old.moves.events()?.into_iter().map(Logged::from).collect();
        Ok(Some(Self::resume(old.level, &moves, old.generation)?))
    }
}
