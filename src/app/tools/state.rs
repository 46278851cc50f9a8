//! The tool in hand, and what it holds.

use std::sync::Arc;

use bevy::prelude::Resource;

use crate::{
    app::command::{Tool, ToolOptions},
    formats::PatternFile,
    sim::{Cell, Cells, Census, Pattern, Point, Rect, limits},
};

/// A drag under way.
#[derive(Clone, Copy)]
pub struct Drag {
    pub from: Point,
    pub to: Point,
    /// It began inside the selection, and carries it.
    pub carries: bool,
}

/// A pattern under the pointer.
pub struct Held {
    pub file: PatternFile,
    /// As they have been turned and coloured.
    pub cells: Arc<Pattern>,
    pub bounds: Rect,
    /// The side of all its cells, unless they are mixed.
    pub side: Option<Cell>,
}

pub fn only_side(cells: &Pattern) -> Option<Cell> {
    match cells.census() {
        Census { red: 0, .. } => Some(Cell::Blue),
        Census { blue: 0, .. } => Some(Cell::Red),
        _ => None,
    }
}

impl Held {
    pub fn reshape(&mut self, cells: Pattern) {
        self.bounds = cells.bounds().unwrap_or(self.bounds);
        self.side = only_side(&cells);
        self.cells = Arc::new(cells);
    }
}

#[derive(Resource, Default)]
pub struct Tools {
    pub tool: Tool,
    pub options: ToolOptions,
    pub selection: Option<Rect>,
    pub held: Option<Held>,
    pub drag: Option<Drag>,
}

impl Tools {
    pub fn choose(&mut self, tool: Tool) {
        self.tool = tool;
        self.drag = None;
        if tool != Tool::Select {
            self.selection = None;
        }
    }

    /// The path that the line or the rectangle would draw.
    pub fn stroke(&self, Drag { from, to, .. }: Drag) -> Vec<Point> {
        match self.tool {
            Tool::Rectangle => vec![
                from,
                Point::new(to.x, from.y),
                to,
                Point::new(from.x, to.y),
                from,
            ],
            _ => vec![from, to],
        }
    }
}

/// A strength or a radius after so many notches, which grow with it.
pub fn resized(size: u32, notches: i32) -> u32 {
    let change = notches.saturating_mul(1 + size as i32 / 32);
    size.saturating_add_signed(change).min(limits::STRENGTH)
}
