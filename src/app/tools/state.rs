//! The tool in hand, and what it holds.

use std::sync::Arc;

use bevy::prelude::Resource;

use crate::{
    app::command::{Ink, Tool, ToolOptions},
    formats::PatternFile,
    scenario::Piece,
    sim::{Cell, Cells, Census, Ground, GroundName, Pattern, Point, Rect, limits},
};

const USUAL_RADIUS_FOR_GROUND: u32 = 2;

/// A drag under way.
#[derive(Clone, Copy)]
pub struct Drag {
    pub from: Point,
    pub to: Point,
    /// It began inside the selection, and carries it.
    pub carries: bool,
}

/// Where what is held came from.
pub enum Origin {
    File(Box<PatternFile>),
    Piece(Arc<Piece>),
}

/// A pattern under the pointer.
pub struct Held {
    pub origin: Origin,
    /// As it has been turned and coloured.
    pub piece: Piece,
    pub bounds: Rect,
    /// The side of all its cells, unless they are mixed.
    pub side: Option<Cell>,
}

fn only_side(cells: &Pattern) -> Option<Cell> {
    match cells.census() {
        Census { red: 0, .. } => Some(Cell::Blue),
        Census { blue: 0, .. } => Some(Cell::Red),
        _ => None,
    }
}

impl Held {
    /// There is none if it has neither cells nor ground.
    pub fn of(origin: Origin) -> Option<Self> {
        let piece = match &origin {
            Origin::File(file) => file.cells.clone().into(),
            Origin::Piece(piece) => Piece::clone(piece),
        };
        Some(Self {
            origin,
            bounds: piece.bounds()?,
            side: only_side(&piece.cells),
            piece,
        })
    }

    pub fn reshape(&mut self, piece: Piece) {
        self.bounds = piece.bounds().unwrap_or(self.bounds);
        self.side = only_side(&piece.cells);
        self.piece = piece;
    }

    pub fn is_made_of(&self, piece: &Arc<Piece>) -> bool {
        matches!(&self.origin, Origin::Piece(own) if own == piece)
    }
}

#[derive(Clone, Copy)]
pub struct OwnGround {
    pub name: GroundName,
    pub ground: Ground,
}

#[derive(Resource, Default)]
pub struct Tools {
    pub tool: Tool,
    pub options: ToolOptions,
    pub selection: Option<Rect>,
    pub held: Option<Held>,
    pub drag: Option<Drag>,
    /// The cells that the last drag has passed through.
    pub trail: Vec<Point>,
    /// The last ground of the player's own that was in hand.
    pub own_ground: Option<OwnGround>,
    last_drawing: Option<Tool>,
}

impl Tools {
    pub fn choose(&mut self, tool: Tool) {
        self.tool = tool;
        self.drag = None;
        if tool != Tool::Select {
            self.selection = None;
        }
        if tool.puts_down_ink() && tool != Tool::Stencil {
            self.last_drawing = Some(tool);
        }
    }

    /// The one of the drawing tools that the toolbar shows.
    pub fn drawing_tool(&self) -> Tool {
        self.last_drawing.unwrap_or(Tool::Brush)
    }

    pub fn pick(&mut self, ink: Ink) {
        let was_of_cells = !matches!(
            std::mem::replace(&mut self.options.ink, ink),
            Ink::Ground(_)
        );
        // A line of ground that is one cell wide lights hardly anything, and lets cells through at its corners.
        if was_of_cells && matches!(ink, Ink::Ground(_)) && self.options.brush_radius == 0 {
            self.options.brush_radius = USUAL_RADIUS_FOR_GROUND;
        }
        if !self.tool.puts_down_ink() {
            self.choose(self.drawing_tool());
        }
    }
}

/// A strength or a radius after so many notches, which grow with it.
pub fn resized(size: u32, notches: i32) -> u32 {
    let change = notches.saturating_mul(1 + size as i32 / 32);
    size.saturating_add_signed(change).min(limits::STRENGTH)
}
