//! The tool that lays words or a picture.

use std::sync::Arc;

use bevy::prelude::*;

use super::{drawing::put_down, figures::Figure, state::Tools};
use crate::{
    app::{
        board::View,
        command::{
            AddHandler, Cutting, GroundCommand, Ink, Pane, PaneCommand, RunCommand, StencilCommand,
            Tool,
        },
        dispatch::Requests,
        events::WorldEvent,
        frame::{Frame, Stage},
        mode::Mode,
        simulation::{Editor, Grid},
    },
    paint,
    sim::{Action, Cell, Cells, Counts, Cover, Heading, Pattern, Point, Rect, Run, Size},
    stencil::{Stencil, Tracing},
};

/// It is cut again as a slider moves, so it must stay quick.
const LONGEST_SIDE: i64 = 1024;

#[derive(Clone, Default)]
pub enum Subject {
    #[default]
    Nothing,
    Words(Arc<Stencil>),
    Picture(Arc<Stencil>),
    /// Why the words cannot be drawn.
    Refused(String),
}

/// The cells that a click would lay.
pub struct Cut {
    pub cells: Arc<Pattern>,
    /// Of the whole picture, whose top left is at the origin.
    pub size: Size,
}

#[derive(Resource, Default)]
pub struct Cutter {
    pub words: String,
    pub subject: Subject,
    pub cutting: Cutting,
    pub cut: Option<Cut>,
    /// The cells that were in view when the tool was taken.
    room: Option<Rect>,
}

impl Cutter {
    /// Where its top left goes, for its middle to lie at a cell or else in the middle of the view.
    pub fn origin(&self, middle: Option<Point>) -> Option<Point> {
        Some(middle.or(self.room.map(Rect::centre))? - self.cut.as_ref()?.size.rect().centre())
    }

    /// Whether it is laid as live cells of the sides that the picture gave them, on the ink's ground if that is one.
    pub fn has_own_sides(&self, ink: Ink) -> bool {
        matches!(self.subject, Subject::Picture(_))
            && self.cutting.tracing.takes_sides
            && ink != Ink::Eraser
    }

    fn cut_for(&self, room: Rect) -> Option<Cut> {
        let (stencil, tracing) = match &self.subject {
            Subject::Words(stencil) => (stencil, Tracing::default()),
            Subject::Picture(stencil) => (stencil, self.cutting.tracing),
            Subject::Nothing | Subject::Refused(_) => return None,
        };
        let part = |cells: i64| {
            (cells.min(LONGEST_SIDE) * i64::from(self.cutting.percent) / 100).max(1) as u32
        };
        let size = stencil.size_in(Size {
            width: part(room.width),
            height: part(room.height),
        });
        Some(Cut {
            cells: Arc::new(stencil.cut(size, tracing)),
            size,
        })
    }

    pub fn lay(&self, tools: &Tools, editor: &mut Editor, middle: Option<Point>) {
        let (Some(cut), Some(at)) = (
            self.cut.as_ref().filter(|cut| cut.cells.tile_count() > 0),
            self.origin(middle),
        ) else {
            return editor
                .toasts
                .tell("There is nothing to lay yet. Type a word, or choose a picture.");
        };
        let ink = tools.options.ink;
        let has_own_sides = self.has_own_sides(ink);
        let mut is_laid = true;
        if !has_own_sides || matches!(ink, Ink::Ground(_)) {
            let cells = Arc::new(Pattern::clone(&cut.cells).on_side(Cell::Blue));
            let whole = Figure {
                cover: Cover::Shape { cells, at },
                towards: Heading::default(),
            };
            is_laid = put_down(tools, editor, vec![whole]);
        }
        for state in [Cell::Blue, Cell::Red]
            .into_iter()
            .filter(|_| has_own_sides)
        {
            let cells = Arc::new(shape_of_side(&cut.cells, state));
            is_laid = is_laid
                && editor.act(Action::Paint {
                    cover: Cover::Shape { cells, at },
                    state,
                });
        }
        editor.grid.direction.is_upright |= is_laid;
        let feeds_life = tools
            .ground(editor.world())
            .is_some_and(|ground| ground.fixed.is_none() || has_own_sides);
        if is_laid && feeds_life && editor.world().settings().rule.birth != Counts::NONE {
            editor.toasts.offer_as(
                if has_own_sides {
                    "Cells will spill out of it."
                } else {
                    "Strike it to light it. Cells will spill out."
                },
                "Keep them in",
                GroundCommand::ToggleConfinement,
            );
        }
    }
}

fn shape_of_side(cells: &Pattern, side: Cell) -> Pattern {
    let mut shape = Pattern::default();
    cells.for_each_run(|run| {
        if run.state == side {
            shape.add(Run::living(run.start, run.length, Cell::Blue));
        }
    });
    shape
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Cutter>()
        .add_handler(handle_stencil)
        .add_systems(Frame, cut.in_set(Stage::Describe));
}

fn handle_stencil(
    In(command): In<StencilCommand>,
    mut cutter: ResMut<Cutter>,
    tools: Res<Tools>,
    mut editor: Editor,
    mut requests: ResMut<Requests>,
    mode: Res<State<Mode>>,
) {
    match command {
        StencilCommand::Write(words) => {
            cutter.subject = match paint::lettering(&words) {
                _ if words.trim().is_empty() => Subject::Nothing,
                Ok(stencil) => Subject::Words(Arc::new(stencil)),
                Err(why) => Subject::Refused(why.to_string()),
            };
            cutter.words = words;
        }
        StencilCommand::TakePicture(stencil) => {
            cutter.subject = Subject::Picture(stencil);
            cutter.words.clear();
            if !mode.is_free_play() {
                requests.send(RunCommand::SwitchTo(Mode::SANDBOX));
            }
            requests.send(PaneCommand::Close(Pane::Studio));
            requests.send(PaneCommand::Open(Pane::Stencil));
        }
        StencilCommand::SetCutting(cutting) => cutter.cutting = cutting,
        StencilCommand::LayInMiddle => return cutter.lay(&tools, &mut editor, None),
    }
    cutter.cut = None;
}

fn cut(
    mut cutter: ResMut<Cutter>,
    mut events: MessageReader<WorldEvent>,
    tools: Res<Tools>,
    grid: Res<Grid>,
    view: Res<View>,
) {
    let is_other_world = events.read().any(|event| {
        matches!(
            event,
            WorldEvent::RunChanged | WorldEvent::Acted(Action::Set(_))
        )
    });
    if tools.tool != Tool::Stencil || is_other_world {
        cutter.room = None;
        cutter.cut = None;
    } else if cutter.cut.is_none() {
        let in_view = view.camera.cells_in(view.viewport());
        let room = *cutter
            .room
            .get_or_insert(grid.world().settings().clip(in_view).unwrap_or(in_view));
        cutter.cut = cutter.cut_for(room);
    }
}
