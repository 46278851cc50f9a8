//! Selections, the clipboard, and the pattern that is held for stamping.

use std::sync::Arc;

use bevy::prelude::*;

use super::state::{Drag, Held, Origin, Tools};
use crate::{
    app::{
        command::{
            AddHandler, EditCommand, LinkCommand, RunCommand, SelectionCommand, Tool, ToolCommand,
        },
        dispatch::Requests,
        simulation::{Editor, is_classic},
        toasts::Toasts,
    },
    formats::{self, PatternFile},
    link::Input,
    scenario::{Piece, Recipe, Source},
    sim::{Action, Cell, Cells, Cover, Fill, GroundName, Lay, Pattern, Point, Rect, Rule, Turn},
    words::grouped,
};

/// Text on its way to the system's clipboard.
#[derive(Resource, Default)]
pub struct Clipboard(pub Option<String>);

/// The real window observes this, since only it can read the clipboard.
#[derive(Event)]
pub struct PasteWanted;

pub fn plugin(app: &mut App) {
    app.init_resource::<Clipboard>()
        .add_handler(handle_selection);
}

fn handle_selection(
    In(command): In<SelectionCommand>,
    mut tools: ResMut<Tools>,
    mut editor: Editor,
    mut clipboard: ResMut<Clipboard>,
    mut requests: ResMut<Requests>,
    mut commands: Commands,
) {
    match &command {
        SelectionCommand::SelectAll => {
            tools.choose(Tool::Select);
            tools.selection = editor.world().settings().area().or(editor.world().bounds());
        }
        SelectionCommand::ClearSelection => clear(&tools, &mut editor),
        SelectionCommand::FillSelection(_) if tools.selection.is_none() => {
            tools.choose(Tool::Select);
            editor
                .toasts
                .tell("Drag on the board first, to select the cells to fill.");
        }
        SelectionCommand::FillSelection(with) => fill(&tools, &mut editor, *with),
        SelectionCommand::Turn(how) => turn(&mut tools, &mut editor, *how),
        SelectionCommand::Copy => clipboard.0 = copy(&tools, &mut editor),
        SelectionCommand::CopyText(text) => {
            clipboard.0 = Some(text.clone());
            editor.toasts.tell("Copied to the clipboard.");
        }
        SelectionCommand::AskForPaste => commands.trigger(PasteWanted),
        SelectionCommand::Cut if tools.selection.is_some() => {
            clipboard.0 = copy(&tools, &mut editor);
            if clipboard.0.is_some() {
                requests.send(SelectionCommand::ClearSelection);
            }
        }
        SelectionCommand::Cut => {}
        SelectionCommand::Paste(text) => paste(text, &mut editor.toasts, &mut requests),
        SelectionCommand::Hold(file) => {
            if hold(&mut tools, &mut editor.toasts, file).is_some()
                && !is_classic(editor.world(), Some(Rule::LIFE))
            {
                let offer = EditCommand::UseClassicSettings(Some(Rule::LIFE));
                editor
                    .toasts
                    .offer("These settings would tear it apart.", offer);
            }
        }
        SelectionCommand::HoldPasted(file) => {
            if hold(&mut tools, &mut editor.toasts, file).is_some() {
                answer_paste(&mut editor, file);
            }
        }
        SelectionCommand::HoldPiece(piece) => {
            tools.held = Held::of(Origin::Piece(piece.clone()));
            tools.choose(Tool::Stamp);
        }
        SelectionCommand::ColourHeld(side) => {
            if let Some(held) = &mut tools.held {
                let cells = Arc::new(Pattern::clone(&held.piece.cells).on_side(*side));
                held.reshape(Piece {
                    cells,
                    ..held.piece.clone()
                });
            }
        }
        SelectionCommand::OpenHeld => {
            if let Some(Held {
                origin: Origin::File(file),
                ..
            }) = &tools.held
            {
                open(
                    &Source::Pattern(PatternFile::clone(file).into()),
                    &mut editor.toasts,
                    &mut requests,
                );
            }
        }
    }
}

fn hold(tools: &mut Tools, toasts: &mut Toasts, file: &PatternFile) -> Option<()> {
    let Some(held) = Held::of(Origin::File(file.clone().into())) else {
        toasts.tell("That pattern has no live cells.");
        return None;
    };
    toasts.warn_of(&file.warnings);
    tools.held = Some(held);
    tools.choose(Tool::Stamp);
    Some(())
}

fn answer_paste(editor: &mut Editor, file: &PatternFile) {
    let news = format!(
        "Pasted {} cells, ready to stamp.",
        grouped(file.cells.census().population())
    );
    let here = editor.world().settings().rule;
    match file
        .rule
        .map(|spelled| spelled.rule)
        .filter(|&rule| rule != here)
    {
        Some(rule) => {
            let offer = EditCommand::UseClassicSettings(Some(rule));
            editor.toasts.offer_as(
                format_args!("{news} They are made for {rule}."),
                "Use that rule",
                offer,
            );
        }
        None => editor.toasts.tell(news),
    }
}

fn open(source: &Source, toasts: &mut Toasts, requests: &mut Requests) {
    if let Some(scenario) = toasts.report(Recipe::default().compose(source)) {
        requests.send(RunCommand::Open(scenario.into()));
        requests.send(ToolCommand::Choose(Tool::Revolution));
    }
}

fn paste(text: &str, toasts: &mut Toasts, requests: &mut Requests) {
    if text.trim().is_empty() {
        return toasts.tell("The clipboard holds no text to paste.");
    }
    if let Some(piece) = Piece::in_text(text) {
        if let Some(piece) = toasts.report(piece.map_err(|why| format!("the clipboard: {why:#}"))) {
            toasts.tell("Pasted cells and ground, ready to stamp.");
            requests.send(SelectionCommand::HoldPiece(piece.into()));
        }
        return;
    }
    match formats::decode(text.into())
        .map_err(Into::into)
        .and_then(|text| Input::parse(&text))
    {
        Ok(Input::Document(document)) => requests.send(document),
        Ok(Input::Link(code)) => requests.send(LinkCommand::OpenLink(code)),
        Ok(Input::Source(Source::Pattern(file))) => {
            requests.send(SelectionCommand::HoldPasted(file))
        }
        Ok(Input::Source(scenario)) => open(&scenario, toasts, requests),
        Err(error) => {
            toasts.complain(format_args!("the clipboard: {error:#}"));
        }
    }
}

/// The selection, or with none the whole board, as RLE.
fn copy(tools: &Tools, editor: &mut Editor) -> Option<String> {
    let piece = Piece::of(editor.world(), tools.selection);
    let rule = editor.world().settings().rule;
    editor
        .toasts
        .report(piece.cells.check_not_vast("the clipboard"))?;
    let text = editor.toasts.report(piece.to_text(rule))?;
    let count = grouped(piece.cells.census().population());
    let ground = if piece.has_ground() {
        ", with their ground, which only Uprising reads"
    } else {
        ""
    };
    editor
        .toasts
        .tell(format_args!("Copied {count} cells as RLE{ground}."));
    Some(text)
}

fn fill(tools: &Tools, editor: &mut Editor, fill: Fill) {
    if let Some(area) = tools.selection {
        editor.act(Action::Fill { area, fill });
    }
}

fn clear(tools: &Tools, editor: &mut Editor) {
    if let Some(area) = tools
        .selection
        .filter(|_| !editor.world().terrain().is_bare())
    {
        editor.act(Action::Lay(Lay::new(GroundName::open(), Cover::Area(area))));
    }
    fill(tools, editor, Fill::Solid(Cell::Dead));
}

/// There are none if the piece does not fit, which the player is then told.
fn actions_for(editor: &mut Editor, piece: &Piece, by: Point) -> Option<Vec<Action>> {
    if piece.has_ground() && !super::drawing::check_has_edges(editor) {
        return None;
    }
    let actions = piece.actions(editor.world(), by);
    editor.toasts.report(actions)
}

pub fn stamp(editor: &mut Editor, piece: &Piece, by: Point) {
    for action in actions_for(editor, piece, by).into_iter().flatten() {
        editor.act(action);
    }
}

/// Lifts the selection and puts `piece` down in its stead. If that does not fit, nothing is lifted.
fn replace(tools: &mut Tools, editor: &mut Editor, piece: &Piece, by: Point, selection: Rect) {
    if let Some(actions) = actions_for(editor, piece, by) {
        clear(tools, editor);
        for action in actions {
            editor.act(action);
        }
        tools.selection = Some(selection);
    }
}

pub fn end_drag(tools: &mut Tools, editor: &mut Editor, drag: Drag) {
    let by = drag.to - drag.from;
    let has_moved = by != Point::default();
    match tools.selection {
        Some(area) if drag.carries && has_moved => {
            let piece = Piece::of(editor.world(), Some(area));
            replace(tools, editor, &piece, by, area.moved(by));
        }
        Some(_) if drag.carries => {}
        _ if has_moved => tools.selection = Some(Rect::spanning(drag.from, drag.to)),
        _ => tools.selection = None,
    }
}

/// Turns the held pattern, or the selection about its middle.
fn turn(tools: &mut Tools, editor: &mut Editor, turn: Turn) {
    if let (Tool::Stamp, Some(held)) = (tools.tool, &mut tools.held) {
        if let Some(turned) = editor.toasts.report(held.piece.turned(turn, held.bounds)) {
            held.reshape(turned);
        }
    } else if let Some(area) = tools.selection {
        let turned = match turn {
            Turn::Clockwise => Rect {
                width: area.height,
                height: area.width,
                ..area
            },
            Turn::LeftRight | Turn::UpDown => area,
        };
        let by = area.centre() - turned.centre();
        let piece = Piece::of(editor.world(), Some(area)).turned(turn, area);
        if let Some(piece) = editor.toasts.report(piece) {
            replace(tools, editor, &piece, by, turned.moved(by));
        }
    }
}
