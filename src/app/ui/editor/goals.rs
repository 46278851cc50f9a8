//! The goals of a level that is being made. The one whose zone a drag draws is unfolded.

use bevy_egui::egui::{Align, Button, Layout, Ui};

use super::zone_row;
use crate::{
    app::{
        command::{DraftCommand, ZoneOf},
        modes::editor::Workbench,
        ui::{choice::Choose, icon_button::IconButton, icons, numbers, overlay::Overlay, widgets},
    },
    game::authoring::{Draft, GoalKind},
    scenario::level::{Count, Goal, MAX_GOALS},
};

const MAX_NAME_LETTERS: usize = 30;

fn explanation(kind: GoalKind) -> &'static str {
    match kind {
        GoalKind::Reach => "Bring life there",
        GoalKind::Clear => "Wipe out the life there",
        GoalKind::Protect => "Keep the count there as it is, from start to end",
        GoalKind::Lead => "Have one side ahead there at the deadline",
    }
}

pub fn show(ui: &mut Ui, overlay: &Overlay, draft: &mut Draft) {
    let mut removed = None;
    for index in 0..draft.goals.len() {
        let is_open = overlay.get::<Workbench>().drawing == ZoneOf::Goal(index);
        ui.push_id(index, |ui| {
            ui.horizontal(|ui| {
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    let name = format!("Remove goal {}", index + 1);
                    if ui
                        .add(IconButton::new(icons::TRASH, &name))
                        .on_hover_text(&name)
                        .clicked()
                    {
                        removed = Some(index);
                    }
                    ui.with_layout(Layout::top_down_justified(Align::Min), |ui| {
                        let text = format!("{}. {}", index + 1, draft.goals[index].wording());
                        if ui.add(Button::selectable(is_open, text).wrap()).clicked() {
                            overlay.send(DraftCommand::DrawZone(ZoneOf::Goal(index)));
                        }
                    });
                });
            });
            if is_open {
                fields(ui, overlay, draft, index);
            }
        });
    }
    if let Some(index) = removed {
        draft.goals.remove(index);
        overlay.send(DraftCommand::DrawZone(ZoneOf::Goal(
            index.saturating_sub(1),
        )));
    }
    if draft.goals.len() < MAX_GOALS {
        additions(ui, overlay, draft);
    }
}

fn additions(ui: &mut Ui, overlay: &Overlay, draft: &mut Draft) {
    widgets::note(ui, "Add a goal");
    ui.spacing_mut().button_padding.x = 2.0;
    ui.columns(GoalKind::ALL.len(), |columns| {
        for (column, &kind) in columns.iter_mut().zip(GoalKind::ALL) {
            let button = column
                .vertical_centered_justified(|ui| ui.button(kind.word()))
                .inner;
            if button.on_hover_text(explanation(kind)).clicked() {
                overlay.send(DraftCommand::DrawZone(ZoneOf::Goal(draft.goals.len())));
                draft.goals.push(draft.new_goal(kind, None));
            }
        }
    });
    ui.spacing_mut().button_padding.x = 8.0;
}

fn fields(ui: &mut Ui, overlay: &Overlay, draft: &mut Draft, index: usize) {
    ui.spacing_mut().button_padding.x = 8.0;
    let before = &draft.goals[index];
    let zone = zone_row(ui, overlay, ZoneOf::Goal(index), before.zone);
    let count = counted(ui, before.count);
    if zone != before.zone || count != before.count {
        draft.goals[index].count = count;
        draft.move_goal(index, zone);
    }
    let deadline = draft.deadline;
    let goal = &mut draft.goals[index];
    bounds(ui, overlay, goal);
    if matches!(GoalKind::of(goal), GoalKind::Reach | GoalKind::Clear) {
        widgets::row(ui, "Held for", "How long the count must be right", |ui| {
            numbers::add(
                ui,
                numbers::whole(&mut goal.hold)
                    .range(1..=deadline.max(1))
                    .speed(0.2),
            );
            widgets::note(ui, "generations");
        });
    }
    if goal.zone.is_some() {
        widgets::row(ui, "Name", "What the board calls the zone", |ui| {
            ui.add(widgets::text_field(ui, &mut goal.label).char_limit(MAX_NAME_LETTERS));
        });
    }
}

fn counted(ui: &mut Ui, mut count: Count) -> Count {
    let choices: &[(Count, &str)] = if count.is_lead() {
        &[
            (Count::BlueLead, "Blue leads"),
            (Count::RedLead, "Red leads"),
        ]
    } else {
        &[
            (Count::Population, "All"),
            (Count::Blue, "Blue"),
            (Count::Red, "Red"),
        ]
    };
    widgets::row(ui, "Cells", "Which cells count", |ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        for &(choice, label) in choices {
            ui.choice_of(&mut count, choice, label);
        }
    });
    count
}

fn bounds(ui: &mut Ui, overlay: &Overlay, goal: &mut Goal) {
    let now = numbers::with_sign(goal.count_in(overlay.grid().world()));
    let label = match GoalKind::of(goal) {
        GoalKind::Reach | GoalKind::Lead => "At least",
        GoalKind::Clear => "At most",
        GoalKind::Protect => "Between",
    };
    widgets::row(ui, label, "The counts that meet the goal", |ui| {
        for bound in [&mut goal.at_least, &mut goal.at_most]
            .into_iter()
            .flatten()
        {
            numbers::add(
                ui,
                numbers::whole(bound)
                    .range(0..=i64::from(u32::MAX))
                    .speed(0.5),
            );
        }
        widgets::note(ui, format!("now {now}"));
    });
}
