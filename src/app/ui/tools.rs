//! What a click on the board does, and the toolbar that chooses it.

use bevy_egui::egui::{self, Pos2, Ui};

use super::{Play, selection::Held, theme};
use crate::{
    paint::Spot,
    sim::{Action, Cell, Point, Rect, Revolution, limits},
};

/// A lone strike of the usual strength always dies out in the article's world. One of this strength mostly catches.
const STRIKE_STRENGTH: u32 = 19;
/// A click this many points from a revolution's centre picks it.
const PICK_DISTANCE: f32 = 14.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Revolution,
    Strike,
    Brush,
    Line,
    Rectangle,
    Select,
    /// Reached by picking or pasting a pattern.
    Stamp,
}

impl Tool {
    /// In the order of the keys 1 to 6.
    pub const ON_TOOLBAR: [Self; 6] = [
        Self::Revolution,
        Self::Strike,
        Self::Brush,
        Self::Line,
        Self::Rectangle,
        Self::Select,
    ];

    fn hint(self) -> &'static str {
        match self {
            Self::Revolution => "Click or drag to move the revolution",
            Self::Strike => "Click to strike once",
            Self::Brush => "Drag to draw",
            Self::Line => "Drag to draw a line",
            Self::Rectangle => "Drag to draw a rectangle",
            Self::Select => "Drag to select, then drag the selection to move it",
            Self::Stamp => "Click to stamp the pattern",
        }
    }
}

/// A drag under way.
#[derive(Clone, Copy)]
pub struct Drag {
    pub from: Point,
    pub to: Point,
    /// It began inside the selection, and carries it.
    pub carries: bool,
}

pub struct Tools {
    pub tool: Tool,
    /// The revolution that a click moves.
    pub picked: usize,
    pub selection: Option<Rect>,
    pub held: Option<Held>,
    pub drag: Option<Drag>,
    pub strike_strength: u32,
    brush_radius: u32,
    ink: Cell,
    /// Turns of a touchpad that have not yet made a whole notch.
    notches: f32,
}

impl Default for Tools {
    fn default() -> Self {
        let (tool, strike_strength) = (Tool::Revolution, STRIKE_STRENGTH);
        Self {
            tool,
            picked: 0,
            selection: None,
            held: None,
            drag: None,
            strike_strength,
            brush_radius: 0,
            ink: Cell::Blue,
            notches: 0.0,
        }
    }
}

impl Tools {
    pub fn hint(&self) -> &'static str {
        self.tool.hint()
    }

    pub fn choose(&mut self, tool: Tool) {
        (self.tool, self.drag) = (tool, None);
        self.selection.take_if(|_| tool != Tool::Select);
    }

    pub fn forget_board(&mut self) {
        (self.picked, self.selection, self.drag) = (0, None, None);
    }

    fn stroke(&self, Drag { from, to, .. }: Drag) -> Vec<Point> {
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

impl Play<'_> {
    /// The picked revolution and its index, if there are any.
    pub(super) fn picked(&self) -> Option<(usize, Revolution)> {
        let revolutions = self.session.world().revolutions();
        let index = self.tools.picked.min(revolutions.len().checked_sub(1)?);
        Some((index, revolutions[index].revolution))
    }

    pub(super) fn add_revolution(&mut self, centre: Point) {
        let strength = self
            .picked()
            .map_or(Revolution::USUAL_STRENGTH, |(_, picked)| picked.strength);
        let index = self.session.world().revolutions().len();
        if self.act(Action::Place {
            index,
            revolution: Revolution::new(centre, strength),
        }) {
            self.tools.picked = index;
        }
    }

    /// While the world runs, the revolution sweeps all that it passes. While it is paused, it is only carried.
    pub(super) fn carry_revolution(&mut self, to: Point) {
        let Some((index, picked)) = self.picked() else {
            return self.add_revolution(to);
        };
        self.act(if self.transport.is_playing() {
            Action::Drag { index, to }
        } else {
            Action::Place {
                index,
                revolution: picked.at(to),
            }
        });
    }

    fn press_revolution(&mut self, position: Pos2, cell: Point, adds: bool) {
        let revolutions = self.session.world().revolutions();
        let is_near = |centre| {
            self.view
                .position_of(Spot::middle_of(centre))
                .distance(position)
                < PICK_DISTANCE
        };
        let near = revolutions
            .iter()
            .position(|placed| is_near(placed.revolution.centre()));
        match self.picked().filter(|_| !adds) {
            None => self.add_revolution(cell),
            Some((index, _)) if near.is_some_and(|near| near != index) => {
                self.tools.picked = near.unwrap_or(index)
            }
            Some((index, picked)) => {
                self.act(Action::Place {
                    index,
                    revolution: Revolution {
                        on: true,
                        ..picked.at(cell)
                    },
                });
            }
        }
    }

    fn draw(&mut self, path: Vec<Point>) {
        self.act(Action::Paint {
            path,
            radius: self.tools.brush_radius,
            state: self.tools.ink,
        });
    }

    pub(super) fn press(&mut self, position: Pos2, with_shift: bool) {
        let cell = self.view.spot_at(position).cell();
        if self.modes.is_game() {
            return self.make_move(cell);
        }
        self.tools.drag = Some(Drag {
            from: cell,
            to: cell,
            carries: self.tools.selection.is_some_and(|area| area.contains(cell)),
        });
        match self.tools.tool {
            Tool::Revolution => self.press_revolution(position, cell, with_shift),
            Tool::Strike => {
                _ = self.act(Action::Strike(Revolution::new(
                    cell,
                    self.tools.strike_strength,
                )))
            }
            Tool::Brush => self.draw(vec![cell]),
            Tool::Stamp => self.stamp(cell),
            Tool::Line | Tool::Rectangle | Tool::Select => {}
        }
    }

    pub(super) fn drag(&mut self, cell: Point) {
        let Some(drag) = self.tools.drag.as_mut().filter(|drag| drag.to != cell) else {
            return;
        };
        let before = std::mem::replace(&mut drag.to, cell);
        match self.tools.tool {
            Tool::Revolution => self.carry_revolution(cell),
            Tool::Brush => self.draw(vec![before, cell]),
            _ => {}
        }
    }

    pub(super) fn release(&mut self) {
        let Some(drag) = self.tools.drag.take() else {
            return;
        };
        match self.tools.tool {
            Tool::Line | Tool::Rectangle => self.draw(self.tools.stroke(drag)),
            Tool::Select => self.end_selection_drag(drag),
            _ => {}
        }
    }

    /// Changes the strength or the brush size.
    pub(super) fn resize_tool(&mut self, notches: f32) {
        let notches = self.tools.notches + notches;
        self.tools.notches = notches.fract();
        let resized = |size: u32| {
            size.saturating_add_signed((notches as i32).saturating_mul(1 + size as i32 / 32))
                .min(limits::STRENGTH)
        };
        if let Some(attempt) = &mut self.modes.attempt {
            attempt.strength = resized(attempt.strength).min(
                attempt
                    .rules()
                    .strikes
                    .map_or(0, |strikes| strikes.strength),
            );
            return;
        }
        match (self.tools.tool, self.picked()) {
            (Tool::Revolution, Some((index, picked)))
                if resized(picked.strength) != picked.strength =>
            {
                self.act(Action::Place {
                    index,
                    revolution: Revolution {
                        strength: resized(picked.strength),
                        ..picked
                    },
                });
            }
            (Tool::Strike, _) => self.tools.strike_strength = resized(self.tools.strike_strength),
            (Tool::Brush | Tool::Line | Tool::Rectangle, _) => {
                self.tools.brush_radius = resized(self.tools.brush_radius)
            }
            _ => {}
        }
    }

    /// The ring that follows the pointer.
    pub(super) fn aim(&self, cell: Point) -> Option<Revolution> {
        match self.tools.tool {
            _ if self.modes.is_game() => self.move_at(cell),
            Tool::Revolution => Some(self.picked().map_or(
                Revolution::new(cell, Revolution::USUAL_STRENGTH),
                |(_, picked)| picked.at(cell),
            )),
            Tool::Strike => Some(Revolution::new(cell, self.tools.strike_strength)),
            Tool::Brush | Tool::Line | Tool::Rectangle => {
                Some(Revolution::new(cell, self.tools.brush_radius))
            }
            Tool::Select | Tool::Stamp => None,
        }
    }

    pub(super) fn ink_colour(&self, ink: Cell) -> egui::Color32 {
        let colours = self.colours();
        theme::colour(match ink {
            Cell::Dead => colours.ink,
            Cell::Blue => colours.blue,
            Cell::Red => colours.red,
        })
    }

    pub(super) fn preview_tool(&self, painter: &egui::Painter) {
        if let (Tool::Line | Tool::Rectangle, Some(drag)) = (self.tools.tool, self.tools.drag) {
            let points = self
                .tools
                .stroke(drag)
                .into_iter()
                .map(|cell| self.view.position_of(Spot::middle_of(cell)));
            let width = self
                .view
                .rect_of(Rect::spanning(drag.to, drag.to).grown(self.tools.brush_radius.into()))
                .width()
                .max(1.0);
            painter.line(
                points.collect(),
                egui::Stroke::new(width, self.ink_colour(self.tools.ink).gamma_multiply(0.5)),
            );
        }
        self.preview_selection(painter);
    }

    pub(super) fn toolbar(&mut self, ui: &mut Ui) {
        ui.add_space(3.0);
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            for (key, tool) in (1..).zip(Tool::ON_TOOLBAR) {
                if ui
                    .selectable_label(self.tools.tool == tool, format!("{tool:?}"))
                    .on_hover_text(format!("{} (key {key})", tool.hint()))
                    .clicked()
                {
                    self.tools.choose(tool);
                }
            }
            let patterns = ui
                .selectable_label(self.tools.tool == Tool::Stamp, "Patterns")
                .on_hover_text("Pick a classic pattern and stamp it (key L)");
            self.gallery.is_open ^= patterns.clicked();
            ui.separator();
            self.tool_options(ui);
        });
        ui.add_space(1.0);
    }

    fn tool_options(&mut self, ui: &mut Ui) {
        let size = |ui: &mut Ui, value: &mut u32, name: &str| {
            ui.add(
                egui::DragValue::new(value)
                    .range(0..=limits::STRENGTH)
                    .speed(0.2)
                    .prefix(name),
            )
            .on_hover_text("Also [ and ], or Shift and the wheel");
        };
        match self.tools.tool {
            Tool::Revolution => {}
            Tool::Strike => size(ui, &mut self.tools.strike_strength, "Strength "),
            Tool::Brush | Tool::Line | Tool::Rectangle => {
                for (ink, label) in [
                    (Cell::Blue, "Blue"),
                    (Cell::Red, "Red"),
                    (Cell::Dead, "Erase"),
                ] {
                    let label = egui::RichText::new(label).color(self.ink_colour(ink));
                    ui.selectable_value(&mut self.tools.ink, ink, label);
                }
                size(ui, &mut self.tools.brush_radius, "Radius ");
            }
            Tool::Select => self.selection_options(ui),
            Tool::Stamp => self.stamp_options(ui),
        }
    }
}
