//! Selections, the clipboard, and the pattern that is held for stamping.

use std::sync::Arc;

use bevy_egui::egui::{self, Ui};

use super::{
    Play, theme,
    tools::{Drag, Tool},
};
use crate::{
    formats::{self, PatternFile},
    scenario::{Recipe, Source},
    sim::{Action, Cell, Cells, Fill, Pattern, Point, Preset, Probability, Rect, Seed, Turn},
};

/// A larger pattern shows only its outline under the pointer.
const TILES_PREVIEWED: usize = 24;
const TURNS: [(Turn, &str, &str); 3] = [
    (
        Turn::Clockwise,
        "Rotate",
        "A quarter turn clockwise (key T)",
    ),
    (Turn::LeftRight, "Mirror", "Left for right (key M)"),
    (Turn::UpDown, "Flip", "Top for bottom (Shift and M)"),
];

pub struct Held {
    file: PatternFile,
    cells: Arc<Pattern>,
    bounds: Rect,
}

impl Held {
    fn reshape(&mut self, cells: Pattern) {
        (self.bounds, self.cells) = (cells.bounds().unwrap_or(self.bounds), Arc::new(cells));
    }
}

impl Play<'_> {
    /// Puts a pattern under the pointer.
    pub(super) fn hold(&mut self, file: PatternFile) {
        let Some(bounds) = file.cells.bounds() else {
            return self.toasts.tell("That pattern has no live cells.");
        };
        self.tools.held = Some(Held {
            cells: file.cells.clone(),
            bounds,
            file,
        });
        self.tools.choose(Tool::Stamp);
    }

    pub(super) fn stamp(&mut self, centre: Point) {
        if let Some(held) = &self.tools.held {
            self.act(Action::Stamp {
                pattern: held.cells.clone(),
                at: centre - held.bounds.centre(),
            });
        }
    }

    fn open_source(&mut self, source: &Source) {
        if let Some(scenario) = self.toasts.report(Recipe::default().compose(source)) {
            self.open(scenario);
            self.tools.choose(Tool::Revolution);
        }
    }

    pub(super) fn paste(&mut self, text: String) {
        let source = formats::decode(text.into_bytes()).and_then(|text| Source::parse(&text));
        match self
            .toasts
            .report(source.map_err(|error| format!("the clipboard: {error}")))
        {
            Some(Source::Pattern(file)) => {
                file.warnings
                    .iter()
                    .for_each(|warning| self.toasts.warn(warning));
                self.hold(file);
            }
            Some(scenario) => self.open_source(&scenario),
            None => {}
        }
    }

    /// Copies the selection, or with none the whole board, as RLE.
    pub(super) fn copy(&mut self, context: &egui::Context) {
        let world = self.session.world();
        let cells = self
            .tools
            .selection
            .map_or_else(|| world.to_pattern(), |area| world.cropped(area));
        context.copy_text(formats::to_rle(&cells, Some(world.settings().rule)));
        self.toasts.tell(format_args!(
            "Copied {} cells as RLE.",
            cells.census().population()
        ));
    }

    pub(super) fn fill_selection(&mut self, fill: Fill) {
        if let Some(area) = self.tools.selection {
            self.act(Action::Fill { area, fill });
        }
    }

    pub(super) fn select_all(&mut self) {
        self.tools.choose(Tool::Select);
        self.tools.selection = self
            .session
            .world()
            .settings()
            .area()
            .or(self.session.world().bounds());
    }

    /// Lifts the selected cells and puts `cells` down in their stead. If those do not fit, nothing is lifted.
    fn replace_selection(&mut self, cells: Pattern, at: Point, selection: Rect) {
        if self
            .state
            .toasts
            .report(self.session.world().fitted(&cells, at))
            .is_some()
        {
            self.fill_selection(Fill::Solid(Cell::Dead));
            self.act(Action::Stamp {
                pattern: Arc::new(cells),
                at,
            });
            self.tools.selection = Some(selection);
        }
    }

    pub(super) fn end_selection_drag(&mut self, drag: Drag) {
        let by = drag.to - drag.from;
        match self.tools.selection.filter(|_| drag.carries) {
            Some(_) if by == Point::default() => {}
            Some(area) => {
                self.replace_selection(self.session.world().cropped(area), by, area.moved(by))
            }
            None => {
                self.tools.selection =
                    (by != Point::default()).then(|| Rect::spanning(drag.from, drag.to))
            }
        }
    }

    /// Turns the held pattern, or the selection about its middle.
    pub(super) fn turn(&mut self, turn: Turn) {
        if let (Tool::Stamp, Some(held)) = (self.tools.tool, &mut self.tools.held) {
            held.reshape(held.cells.turned(turn, held.bounds));
        } else if let Some(area) = self.tools.selection {
            let turned = if turn == Turn::Clockwise {
                Rect {
                    width: area.height,
                    height: area.width,
                    ..area
                }
            } else {
                area
            };
            let by = area.centre() - turned.centre();
            self.replace_selection(
                self.session.world().cropped(area).turned(turn, area),
                by,
                turned.moved(by),
            );
        }
    }

    fn turn_buttons(&mut self, ui: &mut Ui) {
        for (turn, label, explanation) in TURNS {
            if ui.button(label).on_hover_text(explanation).clicked() {
                self.turn(turn);
            }
        }
    }

    pub(super) fn selection_options(&mut self, ui: &mut Ui) {
        if self.tools.selection.is_none() {
            return drop(theme::note(ui, "Drag on the board"));
        }
        self.turn_buttons(ui);
        ui.menu_button("More", |ui| {
            for (label, cuts) in [("Copy", false), ("Cut", true)] {
                if ui.button(label).clicked() {
                    self.copy(ui.ctx());
                    if cuts {
                        self.fill_selection(Fill::Solid(Cell::Dead));
                    }
                }
            }
            for (label, fill) in [
                ("Clear", Fill::Solid(Cell::Dead)),
                (
                    "Fill with soup",
                    Fill::Soup(Preset::Article.soup(Probability::HALF), Seed::random()),
                ),
                ("Turn blue", Fill::Recolour(Cell::Blue)),
                ("Turn red", Fill::Recolour(Cell::Red)),
                ("Swap sides", Fill::Swap),
            ] {
                if ui.button(label).clicked() {
                    self.fill_selection(fill);
                }
            }
        });
    }

    pub(super) fn stamp_options(&mut self, ui: &mut Ui) {
        self.turn_buttons(ui);
        for (side, label) in [(Cell::Blue, "Blue"), (Cell::Red, "Red")] {
            let label = egui::RichText::new(label).color(self.ink_colour(side));
            if let (true, Some(held)) = (ui.button(label).clicked(), &mut self.tools.held) {
                held.reshape(Pattern::clone(&held.cells).on_side(side));
            }
        }
        let alone = ui
            .button("Open alone")
            .on_hover_text("Open the pattern in a world of its own, under its own rule");
        if let (true, Some(held)) = (alone.clicked(), &self.tools.held) {
            self.open_source(&Source::Pattern(held.file.clone()));
        }
    }

    fn preview_cells(&self, painter: &egui::Painter, cells: &Pattern, by: Point) {
        if cells.tile_count() <= TILES_PREVIEWED {
            cells.for_each_run(|run| {
                let rect = self
                    .view
                    .rect_of(Rect::new(run.start.x, run.start.y, run.length, 1).moved(by));
                painter.rect_filled(rect, 0.0, self.ink_colour(run.state).gamma_multiply(0.6));
            });
        }
    }

    pub(super) fn preview_selection(&self, painter: &egui::Painter) {
        let outline = match (self.tools.tool, self.tools.drag, self.tools.selection) {
            (Tool::Stamp, ..) => {
                self.tools
                    .held
                    .as_ref()
                    .zip(self.view.pointer)
                    .map(|(held, pointer)| {
                        let by = pointer.cell() - held.bounds.centre();
                        self.preview_cells(painter, &held.cells, by);
                        held.bounds.moved(by)
                    })
            }
            (
                Tool::Select,
                Some(Drag {
                    from,
                    to,
                    carries: true,
                }),
                Some(area),
            ) => {
                self.preview_cells(painter, &self.session.world().cropped(area), to - from);
                Some(area.moved(to - from))
            }
            (Tool::Select, Some(drag), _) => Some(Rect::spanning(drag.from, drag.to)),
            (_, _, selection) => selection,
        };
        if let Some(area) = outline {
            let ink = theme::colour(self.colours().ink);
            painter.rect(
                self.view.rect_of(area),
                2.0,
                ink.gamma_multiply(0.05),
                (1.0, ink.gamma_multiply(0.7)),
                egui::StrokeKind::Outside,
            );
        }
    }
}
