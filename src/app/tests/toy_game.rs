//! A fourth game, which shows what a game needs: all of it is in this file.
//!
//! The sides take turns to plant a block, four generations apart. The game ends after three.

use std::sync::Arc;

use bevy::prelude::{App, World};
use serde::{Deserialize, Serialize};

use super::{driver::Driver, overlay_driver::OverlayDriver};
use crate::{
    app::{
        Start,
        board::Shown,
        command::{CompareCommand, EditCommand, GameCommand, RevolutionCommand},
        dispatch::Denial,
        mode::Mode,
        modes::game::{self, GameMode, Manner, Proposal, Table},
        staging::RunStaging,
        ui::panels::{Panels, Prompt},
    },
    game::{Effects, Foul, Game, Logged, Playthrough, Side, Turn},
    history::{Recording, Replay},
    paint::{Mark, Marker, Scene},
    platform::Venue,
    shelf::Summary,
    sim::{Action, Cell, Cells, Fill, Point, Rect, Revolution},
    sound::Cue,
    testing::recording,
};

const GARDEN: Mode = Mode {
    word: "garden",
    label: "Garden",
    tooltip: "Plant three blocks",
    kind: "Garden",
};
const PLANTS: usize = 3;
const SEASON: u64 = 4;

#[derive(Clone)]
struct Garden {
    planted: Vec<Point>,
    generation: u64,
}

#[derive(Clone, Serialize, Deserialize)]
struct NoSetup {}

#[derive(Clone, Debug, PartialEq)]
struct Harvest;

#[derive(Debug, PartialEq, thiserror::Error)]
#[error("Plant on bare ground, in your own turn.")]
struct CannotPlant;

impl Game for Garden {
    type Setup = NoSetup;
    type Move = Point;
    type News = Harvest;
    type Refusal = CannotPlant;

    fn opening(_: &NoSetup) -> Recording {
        recording("preset = 'immigration'\nsize = '30x30'\ndensity = 0")
    }

    fn new(_: NoSetup, _: &Replay) -> Self {
        Self {
            planted: Vec::new(),
            generation: 0,
        }
    }

    fn setup(&self) -> NoSetup {
        NoSetup {}
    }

    fn turn(&self) -> Turn {
        match self.planted.len() {
            count if self.generation < SEASON * count as u64 => Turn::Running,
            PLANTS => Turn::Over,
            1 => Turn::Awaiting(Side::Red),
            _ => Turn::Awaiting(Side::Blue),
        }
    }

    fn check(&self, board: &Replay, player: Side, &at: &Point) -> Result<(), CannotPlant> {
        let is_allowed =
            self.turn() == Turn::Awaiting(player) && board.world().cell(at) == Cell::Dead;
        is_allowed.then_some(()).ok_or(CannotPlant)
    }

    fn apply(&mut self, _: &Replay, player: Side, &at: &Point) -> Effects<Harvest> {
        self.planted.push(at);
        let block = Action::Fill {
            area: Rect::new(at.x, at.y, 2, 2),
            fill: Fill::Solid(if player == Side::Blue {
                Cell::Blue
            } else {
                Cell::Red
            }),
        };
        Effects {
            actions: vec![block],
            news: Vec::new(),
        }
    }

    fn react(&mut self, _: &Replay) -> Effects<Harvest> {
        self.generation += 1;
        let news = Vec::from_iter((self.turn() == Turn::Over).then_some(Harvest));
        Effects {
            actions: Vec::new(),
            news,
        }
    }

    fn marker(&self) -> Option<Arc<dyn Marker>> {
        Some(Arc::new(self.clone()))
    }

    fn cue(_: &Harvest) -> Option<Cue> {
        Some(Cue::Win)
    }
}

impl Marker for Garden {
    fn mark(&self, scene: &mut Scene, _: f64, _: f64) {
        scene.add(Mark::Headline(format!("{} planted", self.planted.len())));
    }
}

impl GameMode for Garden {
    const MODE: Mode = GARDEN;
    const MANNER: Manner = Manner::Puzzle;

    fn speed(&self) -> f64 {
        10.0
    }

    fn shelf_summary(&self) -> Summary {
        Summary {
            title: "A garden".to_owned(),
            progress: format!("{} of {PLANTS}", self.planted.len()),
            is_finished: self.turn() == Turn::Over,
        }
    }

    fn new_setup(_: &mut World) -> NoSetup {
        NoSetup {}
    }

    fn move_at(&self, _: &World, made: Point) -> Result<Proposal<Self>, Denial> {
        match self.turn() {
            Turn::Awaiting(player) => Ok(Proposal { player, made }),
            Turn::Running | Turn::Over => Err(Denial::Quiet),
        }
    }

    fn disc(&self, proposal: &Proposal<Self>) -> Option<Revolution> {
        Some(Revolution::new(proposal.made, 1))
    }
}

fn plugin(app: &mut App) {
    game::add_game::<Garden>(app);
    let panels = Panels {
        prompt: |overlay| {
            let text = format!(
                "Planted so far: {}",
                overlay.get::<Table<Garden>>().planted.len()
            );
            Some(Prompt {
                text,
                ink: overlay.colours().ink,
            })
        },
        ..Panels::plain(GARDEN, "G")
    };
    panels.add_to(app);
}

#[test]
fn a_new_game_gets_its_tab_its_rules_its_marks_its_sounds_and_the_shelf() {
    let home = tempfile::tempdir().unwrap();
    let mut overlay = OverlayDriver::with("", None);
    *overlay.driver() = Driver::extended(Venue::Page, "", Some(home.path()), Start::Plain, plugin);
    overlay.settle();
    overlay.click("Garden");
    overlay.drag(&[(5, 5)]);
    assert!(overlay.says("Planted so far: 1"));

    let mut driver = std::mem::replace(overlay.driver(), Driver::with("", None));
    driver.play_out();
    driver.gesture([
        EditCommand::ClearBoard.into(),
        RevolutionCommand::Add.into(),
        CompareCommand::ToggleComparison.into(),
    ]);
    driver.click(5, 5);
    assert!(driver.was_told("Plant on bare ground"));
    assert_eq!(driver.grid().replay().script().events().len(), 1);
    driver.click(10, 10);

    let mut driver = driver.reloaded(home.path());
    assert_eq!((driver.mode(), driver.world().census().red), (GARDEN, 4));
    driver.send(GameCommand::TakeBackMove);
    assert_eq!(driver.world().census().red, 0);
    for corner in [15, 20] {
        driver.click(corner, corner);
        driver.play_out();
    }
    let mut headlines = Vec::new();
    Scene::clone(driver.get::<Shown>()).retain(|mark| {
        headlines.push(mark.clone());
        true
    });
    assert!(headlines.contains(&Mark::Headline("3 planted".to_owned())));
    assert_eq!(driver.get::<RunStaging>().cues[0].cue, Cue::Win);
    assert_eq!(driver.shelf()[0].summary.progress, "3 of 3");
}

#[test]
fn the_log_takes_a_move_for_a_generation_still_to_come() {
    let mut played = Playthrough::<Garden>::begin(NoSetup {}).unwrap();
    let plant = |generation, player, at| Logged {
        generation,
        player,
        made: Point::new(at, at),
    };
    played
        .schedule([
            plant(SEASON, Side::Red, 10),
            plant(2 * SEASON, Side::Red, 20),
        ])
        .unwrap();
    assert_eq!(played.step(), Err(Foul::MoveMissing(0)));
    played.make(Side::Blue, Point::new(1, 1)).unwrap();
    for _ in 1..2 * SEASON {
        played.step().unwrap();
    }
    assert_eq!(played.world().census().red, 4);
    assert!(matches!(
        played.step(),
        Err(Foul::Refused { number: 3, .. })
    ));
    assert!(matches!(
        played.schedule([plant(1, Side::Blue, 5)]),
        Err(Foul::Misplaced { .. })
    ));
}
