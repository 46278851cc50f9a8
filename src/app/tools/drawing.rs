//! The tools that put down the palette's ink.

use bevy::prelude::*;

use super::{
    figures::{self, Figure, Flow},
    mirrors::Mirrors,
    state::{Drag, OwnGround, Tools},
};
use crate::{
    app::{
        board::View,
        command::{AddHandler, EditCommand, GroundCommand, Ink},
        frame::{Frame, Stage},
        simulation::{Editor, Grid},
    },
    history::Script,
    sim::{
        self, Action, Cell, Cells, Change, Cover, Edges, Ground, GroundName, Heading, Lay, Opening,
        Pattern, Point, Rect, Rule, Settings, Size, limits,
    },
};

/// A brush's stream flows away from where the brush was so many cells ago, so that a shaky hand does not turn it.
const CELLS_TO_TURN: u64 = 3;
/// The world that a board of the plane is offered, unless its cells need a larger one.
const LEAST_FINITE_SIZE: Size = Size {
    width: 160,
    height: 90,
};

pub fn plugin(app: &mut App) {
    app.add_handler(handle_grounds)
        .add_systems(Frame, remember_own_ground.in_set(Stage::Follow));
}

impl Tools {
    /// The ground that the ink lays, if it lays one.
    pub fn ground(&self, world: &sim::World) -> Option<Ground> {
        let Ink::Ground(name) = self.options.ink else {
            return None;
        };
        self.find_ground(world, name)
    }

    pub fn find_ground(&self, world: &sim::World, name: GroundName) -> Option<Ground> {
        let carried = self
            .own_ground
            .filter(|own| own.name == name)
            .map(|own| own.ground);
        world.terrain().find(name).ok().or(carried)
    }

    fn flow(&self, world: &sim::World) -> Flow {
        match self.ground(world) {
            Some(Ground { flows: true, .. }) => Flow::AlongStroke,
            _ => Flow::Still,
        }
    }

    pub fn mirrors(&self, world: &sim::World, view: &View) -> Mirrors {
        Mirrors::new(self.options.symmetry, world.settings(), view.place.posture)
    }

    /// What the line, the rectangle or the ellipse would draw now.
    pub fn figures(
        &self,
        drag: Drag,
        world: &sim::World,
        view: &View,
    ) -> Result<Vec<Figure>, figures::TooLarge> {
        let figures = figures::of_drag(self.tool, &self.options, drag, self.flow(world))?;
        Ok(self.mirrors(world, view).repeat(figures))
    }
}

/// The last ground of the player's own that was in hand goes along to other worlds.
fn remember_own_ground(mut tools: ResMut<Tools>, grid: Res<Grid>) {
    if let Ink::Ground(name) = tools.options.ink
        && let Some(&ground) = grid.world().terrain().defined().get(&name)
    {
        tools.own_ground = Some(OwnGround { name, ground });
    }
}

/// Tells whether the world can take ground, and otherwise offers it edges.
pub fn check_has_edges(editor: &mut Editor) -> bool {
    let world = editor.world();
    if world.settings().area().is_some() {
        return true;
    }
    let life = world.bounds().unwrap_or(Opening::SOUP_ON_PLANE);
    let side = |cells: i64, least: u32| {
        (cells + cells / 2).clamp(least.into(), limits::SIDE.into()) as u32
    };
    let settings = Settings {
        size: Size {
            width: side(life.width, LEAST_FINITE_SIZE.width),
            height: side(life.height, LEAST_FINITE_SIZE.height),
        },
        edges: Edges::Dead,
        ..*world.settings()
    };
    editor.toasts.offer_as(
        "Ground needs a world with edges.",
        "Give it edges",
        EditCommand::ChangeSettings(settings),
    );
    false
}

/// Tells whether all of it was put down.
pub fn put_down(tools: &Tools, editor: &mut Editor, figures: Vec<Figure>) -> bool {
    let ink = tools.options.ink;
    if matches!(ink, Ink::Ground(_)) && !check_has_edges(editor) {
        return false;
    }
    let mut actions = Vec::new();
    let terrain = editor.world().terrain();
    if let Some(OwnGround { name, ground }) = tools.own_ground
        && ink == Ink::Ground(name)
        && terrain.find(name).is_err()
    {
        actions.push(Action::Define { name, ground });
    }
    for Figure { cover, towards } in figures {
        if ink == Ink::Eraser && !terrain.is_bare() {
            actions.push(Action::Lay(Lay::new(GroundName::open(), cover.clone())));
        }
        actions.push(match ink {
            Ink::Blue => Action::Paint {
                cover,
                state: Cell::Blue,
            },
            Ink::Red => Action::Paint {
                cover,
                state: Cell::Red,
            },
            Ink::Eraser => Action::Paint {
                cover,
                state: Cell::Dead,
            },
            Ink::Ground(ground) => Action::Lay(Lay {
                ground,
                towards,
                cover,
            }),
        });
    }
    actions.into_iter().all(|action| editor.act(action))
}

/// Draws the last step of the trail.
pub fn brush(tools: &mut Tools, editor: &mut Editor, view: &View) {
    let Some(&cell) = tools.trail.last() else {
        return;
    };
    let earlier = || tools.trail.iter().rev().copied();
    let behind = earlier().find(|earlier| earlier.moves_to(cell) >= CELLS_TO_TURN);
    let is_young = earlier()
        .skip(1)
        .all(|earlier| earlier.moves_to(tools.trail[0]) < CELLS_TO_TURN);
    let (path, towards) = match tools.flow(editor.world()) {
        // The way was not known at the press, so the start is laid again until it is.
        Flow::AlongStroke if is_young => (tools.trail.clone(), Heading::of(cell - tools.trail[0])),
        flow => {
            let towards = behind
                .filter(|_| flow == Flow::AlongStroke)
                .map(|behind| Heading::of(cell - behind));
            (
                tools.trail[tools.trail.len().saturating_sub(2)..].to_vec(),
                towards.unwrap_or_default(),
            )
        }
    };
    let cover = Cover::Stroke {
        path,
        radius: tools.options.brush_radius,
    };
    let figures = tools
        .mirrors(editor.world(), view)
        .repeat(vec![Figure { cover, towards }]);
    if !put_down(tools, editor, figures) {
        tools.drag = None;
    }
}

pub fn end_drag(tools: &Tools, editor: &mut Editor, view: &View, drag: Drag) {
    let figures = tools.figures(drag, editor.world(), view);
    if let Some(figures) = editor.toasts.report(figures) {
        put_down(tools, editor, figures);
    }
}

/// A stream that is filled in flows the way that the pointer was dragged.
pub fn fill(tools: &Tools, editor: &mut Editor, view: &View, drag: Drag) {
    let in_view: Rect = view.camera.cells_in(view.viewport());
    let mirrors = tools.mirrors(editor.world(), view);
    let mut figures: Vec<Figure> = Vec::new();
    let mut filled: Vec<Pattern> = Vec::new();
    for (start, towards) in mirrors
        .cells(drag.from)
        .zip(mirrors.headings(Heading::of(drag.to - drag.from)))
    {
        if filled.iter().any(|cells| cells.cell(start) != Cell::Dead) {
            continue;
        }
        let flooded = figures::flood(editor.world(), start, tools.options.ink, in_view);
        let Some(cells) = editor.toasts.report(flooded) else {
            return;
        };
        if cells.tile_count() > 0 {
            filled.push(cells.clone());
            figures.push(Figure {
                cover: Cover::of(cells),
                towards,
            });
        }
    }
    put_down(tools, editor, figures);
}

/// Takes up the ground under a cell, or else the cell's side, and goes back to drawing.
pub fn take_up(tools: &mut Tools, editor: &mut Editor, cell: Point) {
    let world = editor.world();
    let ink = match (world.terrain().at(cell), world.cell(cell)) {
        (Some(laid), _) => Ink::Ground(laid.name),
        (None, Cell::Blue) => Ink::Blue,
        (None, Cell::Red) => Ink::Red,
        (None, Cell::Dead) => Ink::Eraser,
    };
    tools.pick(ink);
}

/// The last rule that the run had under which anything lives, or else Life.
fn last_living_rule(script: &Script) -> Rule {
    let set = script
        .events()
        .rev()
        .filter_map(|event| match &event.action {
            Action::Set(change) => change.rule.map(|spec| spec.rule),
            _ => None,
        });
    let mut rules = set.chain([script.opening().settings.rule]);
    rules
        .find(|&rule| rule != Rule::BARREN)
        .unwrap_or(Rule::LIFE)
}

fn handle_grounds(In(command): In<GroundCommand>, mut tools: ResMut<Tools>, mut editor: Editor) {
    match command {
        GroundCommand::Adopt { after, ground } => {
            let stem = if after.as_str().starts_with("my-") {
                after.to_string()
            } else {
                format!("my-{after}")
            };
            let stem: String = stem
                .trim_end_matches(|letter: char| letter.is_ascii_digit() || letter == '-')
                .to_owned();
            let numbered = (2..=limits::GROUNDS + 1).map(|number| format!("{stem}-{number}"));
            let plain = (1..=limits::GROUNDS + 1).map(|number| format!("my-ground-{number}"));
            let mut names = [stem.clone()]
                .into_iter()
                .chain(numbered)
                .chain(plain)
                .filter_map(|name| name.parse().ok());
            if let Some(name) = names.find(|&name| editor.world().terrain().find(name).is_err())
                && editor.act(Action::Define { name, ground })
            {
                tools.pick(Ink::Ground(name));
            }
        }
        GroundCommand::ToggleConfinement => {
            let rule = match editor.world().settings().rule {
                Rule::BARREN => last_living_rule(editor.grid.replay().script()),
                _ => Rule::BARREN,
            };
            editor.act(Action::Set(Change {
                rule: Some(rule.into()),
                ..Change::default()
            }));
        }
        GroundCommand::ClearGround => {
            if let Some(area) = editor
                .world()
                .settings()
                .area()
                .filter(|_| !editor.world().terrain().is_bare())
            {
                editor.act(Action::Lay(Lay::new(GroundName::open(), Cover::Area(area))));
            }
        }
    }
}
