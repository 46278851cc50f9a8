//! The card beside a level that is being made: how far it has come, its budget and its words.

mod goals;

use bevy_egui::egui::{Button, TextEdit, TextStyle, Ui};

use super::{
    choice::Choose,
    dial::Dial,
    fonts, icons, numbers,
    overlay::Overlay,
    panels::{Folding, Panels, Prompt, SideCard},
    theme::colour,
    tool_options, widgets,
};
use crate::{
    app::{
        command::{DraftCommand, Pane, PaneCommand, Rising, ZoneOf},
        mode::Mode,
        modes::editor::Workbench,
    },
    game::authoring::{Draft, Problem, Review},
    scenario::level::{self, LATEST_DEADLINE, LONGEST_LINE, Lines, MAX_LINES},
    sim::{GroundName, Probability, Rect, limits},
};

const MAX_TITLE_LETTERS: usize = 60;
const MAX_TEXT_LETTERS: usize = 300;

pub fn panels() -> Panels {
    Panels {
        tab: Mode::SANDBOX,
        side: Some(SideCard::new(
            summary,
            "Goals and budget",
            details,
            Folding::WhereRoomIsShort,
        )),
        least_span: |overlay| overlay.get::<Workbench>().draft.deadline.max(1),
        prompt: |overlay| Some(prompt(overlay)),
        ..Panels::plain(Mode::EDITOR, icons::FLAG)
    }
}

fn prompt(overlay: &Overlay) -> Prompt {
    let bench: &Workbench = overlay.get();
    let text = match bench.drawing {
        ZoneOf::Strikes => "Drag to draw where strikes may fall".to_owned(),
        ZoneOf::Goal(index) if index < bench.draft.goals.len() => {
            format!("Drag to draw the zone of goal {}", index + 1)
        }
        ZoneOf::Goal(_) => "Drag on the board to plant a flag".to_owned(),
    };
    Prompt {
        text,
        ink: overlay.colours().accent,
    }
}

fn summary(ui: &mut Ui, overlay: &Overlay) {
    let bench: &Workbench = overlay.get();
    let colours = overlay.colours();
    let (glyph, ink, text) = match &bench.review {
        Review::Flawed(problem @ Problem::NoGoal) => {
            (icons::FLAG, colours.accent, problem.to_string())
        }
        Review::Flawed(problem) if problem.is_warning() => {
            (icons::WARNING, colours.accent, problem.to_string())
        }
        Review::Flawed(problem) => (icons::X_CIRCLE, colours.red, problem.to_string()),
        Review::Untried => (
            icons::PLAY_CIRCLE,
            colours.accent,
            "It can be won. Win it once yourself, and it can be saved.".to_owned(),
        ),
        Review::Finished => (
            icons::CHECK_CIRCLE,
            colours.blue,
            "You have won it. It is ready to save.".to_owned(),
        ),
    };
    // The words change with every edit, and must not move the controls below them.
    ui.scope(|ui| {
        ui.set_min_height(3.0 * ui.text_style_height(&TextStyle::Body));
        widgets::marked(ui, fonts::icon(glyph).color(colour(ink)), text);
    });
    let is_finished = matches!(bench.review, Review::Finished);
    ui.columns_const(|[left, right]| {
        for (column, command, is_next) in [
            (left, DraftCommand::TryLevel, !is_finished),
            (right, DraftCommand::SaveLevel, is_finished),
        ] {
            column.vertical_centered_justified(|ui| {
                if is_next {
                    overlay.main_button(ui, command)
                } else {
                    overlay.button(ui, command)
                }
            });
        }
    });
}

fn details(ui: &mut Ui, overlay: &Overlay) {
    let edited = widgets::edited(&overlay.get::<Workbench>().draft, |draft| {
        goals::show(ui, overlay, draft);
        ui.separator();
        budget(ui, overlay, draft);
        ui.separator();
        widgets::section(ui, "Title, story and hint", |ui| words(ui, draft));
    });
    if let Some(draft) = edited {
        overlay.send(DraftCommand::EditDraft(draft.into()));
    }
}

/// The choice between a zone and none. It gives the zone as it then is.
fn zone_row(ui: &mut Ui, overlay: &Overlay, owner: ZoneOf, zone: Option<Rect>) -> Option<Rect> {
    let is_drawing = overlay.get::<Workbench>().drawing == owner;
    widgets::row(ui, "Where", "On the whole board, or in a zone", |ui| {
        let is_dropped = ui
            .add(Button::selectable(zone.is_none(), "Anywhere"))
            .clicked();
        let label = match (zone, is_drawing) {
            (Some(zone), _) => format!("{} × {}", zone.width, zone.height),
            (None, true) => "Drag now".to_owned(),
            (None, false) => "Draw a zone".to_owned(),
        };
        let draw = Button::selectable(zone.is_some(), label);
        // The first drag on the board would only close the sheet.
        if overlay
            .control(ui, draw, DraftCommand::DrawZone(owner))
            .clicked()
        {
            overlay.send(PaneCommand::Close(Pane::Details));
        }
        zone.filter(|_| !is_dropped)
    })
}

fn budget(ui: &mut Ui, overlay: &Overlay, draft: &mut Draft) {
    let mut deadline = draft.deadline as u32;
    let dial = |label, explanation| Dial { label, explanation };
    dial("Deadline", "The last generation").count(ui, &mut deadline, 400, LATEST_DEADLINE as u32);
    draft.set_deadline(deadline.into());
    let strikes = &mut draft.strikes;
    dial("Strikes", "How many the player has").count(
        ui,
        &mut strikes.count,
        10,
        limits::REVOLUTIONS as u32,
    );
    dial("Strength", "The most for each strike").count(
        ui,
        &mut strikes.strength,
        30,
        limits::STRENGTH,
    );
    widgets::row(
        ui,
        "They raise",
        "The side that the dead take in a strike",
        |ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            let chosen = Rising::with_share(strikes.blue_share.unwrap_or(Probability::HALF));
            if let Some(rising) = tool_options::rising_choice(ui, overlay, chosen) {
                strikes.blue_share = Some(rising.blue_share());
            }
        },
    );
    strikes.zone = zone_row(ui, overlay, ZoneOf::Strikes, strikes.zone);
    lines(ui, draft);
    let mut is_lent = draft.settings.contains(&level::Dial::Polarization);
    if ui
        .checkbox(&mut is_lent, "The player sets polarization")
        .changed()
    {
        draft.settings = Vec::from_iter(is_lent.then_some(level::Dial::Polarization));
    }
}

/// The lines of ground that the player is given.
fn lines(ui: &mut Ui, draft: &mut Draft) {
    const USUAL_LENGTH: u32 = 12;
    if draft.first_board().settings().area().is_none() {
        return;
    }
    let grounds = [
        GroundName::known("fuse"),
        GroundName::known("wall"),
        GroundName::known("stream"),
        GroundName::open(),
    ];
    widgets::row(
        ui,
        "Lines",
        "Straight lines of ground that the player may draw",
        |ui| {
            for ground in grounds {
                let offered = Lines {
                    ground,
                    count: 1,
                    length: USUAL_LENGTH,
                };
                let place = draft.lines.iter().position(|lines| lines.ground == ground);
                match (ui.choice(place.is_some(), offered.name()).clicked(), place) {
                    (false, _) => {}
                    (true, Some(place)) => drop(draft.lines.remove(place)),
                    (true, None) => draft.lines.push(offered),
                }
            }
        },
    );
    for lines in &mut draft.lines {
        widgets::row(
            ui,
            &lines.name(),
            "How many, and how long each may be",
            |ui| {
                numbers::add(
                    ui,
                    numbers::whole(&mut lines.count)
                        .range(1..=MAX_LINES)
                        .speed(0.05)
                        .suffix(" ×"),
                );
                numbers::add(
                    ui,
                    numbers::whole(&mut lines.length)
                        .range(1..=LONGEST_LINE)
                        .speed(0.2)
                        .suffix(" cells"),
                );
            },
        );
    }
}

fn words(ui: &mut Ui, draft: &mut Draft) {
    let title = widgets::note(ui, "Title");
    let field = widgets::text_field(ui, &mut draft.title).char_limit(MAX_TITLE_LETTERS);
    ui.add(field.desired_width(f32::INFINITY))
        .labelled_by(title.id);
    for (name, text) in [("Story", &mut draft.description), ("Hint", &mut draft.hint)] {
        let name = widgets::note(ui, name);
        let field = TextEdit::multiline(text)
            .char_limit(MAX_TEXT_LETTERS)
            .desired_rows(2)
            .margin(8);
        ui.add(field.desired_width(f32::INFINITY))
            .labelled_by(name.id);
    }
}
