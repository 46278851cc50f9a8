//! A page's words, and its one control.

use bevy_egui::egui::{self, Button, FontId, RichText, Ui, vec2};

use crate::{
    app::{
        command::{Command, LinkCommand, RunCommand, StoryCommand},
        mode::Mode,
        story::Reader,
        ui::{
            dial::{self, Dial},
            fonts, form,
            overlay::Overlay,
            theme::{FINGER, colour},
            widgets,
        },
    },
    sim::Probability,
    story::{Bench, Control, Crowd, Exhibit, Move},
};

/// In percent. Beyond it, cells would switch more often than not.
const MOST_POLARIZATION: u32 = 50;

fn text_size(context: &egui::Context) -> f32 {
    match context.content_rect().size() {
        _ if !form::is_small(context) => 17.5,
        size if size.y < 700.0 => 14.0,
        _ => 16.0,
    }
}

pub fn show(ui: &mut Ui, overlay: &Overlay) {
    let reader: &Reader = overlay.get();
    let page = reader.page();
    let size = text_size(ui.ctx());
    ui.spacing_mut().item_spacing.y = 0.45 * size;
    ui.label(
        RichText::new(&page.title)
            .font(fonts::bold(1.25 * size))
            .strong(),
    );
    ui.label(RichText::new(form::worded(ui.ctx(), &page.text)).size(size));
    match &reader.exhibit {
        Exhibit::Nothing => {}
        Exhibit::One(bench) => control(ui, overlay, bench),
        Exhibit::Many(crowd) => run_button(ui, overlay, crowd),
    }
    finding(ui, overlay, FontId::proportional(size));
    if reader.is_on_last_page() {
        ways_on(ui, overlay);
    }
}

/// Its room is kept from the start, so that nothing moves under a finger when it comes.
fn finding(ui: &mut Ui, overlay: &Overlay, font: FontId) {
    let reader: &Reader = overlay.get();
    let longest = reader.page().longest_finding();
    if longest.is_empty() {
        return;
    }
    let ink = colour(overlay.colours().accent);
    let room = ui
        .painter()
        .layout(longest, font.clone(), ink, ui.available_width());
    ui.vertical(|ui| {
        ui.set_min_height(room.size().y);
        if let Some(found) = &reader.found {
            let label = ui.label(RichText::new(&found.text).font(font).color(ink));
            if widgets::has_just_appeared(ui, "finding") {
                label.scroll_to_me(None);
            }
        }
    });
}

fn wide_button(ui: &mut Ui, overlay: &Overlay, button: Button<'_>, command: impl Into<Command>) {
    overlay.control(
        ui,
        widgets::centred(button, vec2(ui.available_width(), FINGER)),
        command,
    );
}

fn options<'a>(
    ui: &mut Ui,
    overlay: &Overlay,
    labels: impl Iterator<Item = &'a str>,
    chosen: Option<usize>,
) {
    let labels: Vec<&str> = labels.collect();
    ui.columns(labels.len(), |columns| {
        for (place, (ui, label)) in columns.iter_mut().zip(labels).enumerate() {
            ui.spacing_mut().button_padding.x = 4.0;
            let button = Button::new(label).selected(chosen == Some(place)).wrap();
            let size = vec2(ui.available_width(), FINGER);
            if ui.add(widgets::centred(button, size)).clicked() {
                overlay.send(StoryCommand::Make(Move::Pick(place)));
            }
        }
    });
}

fn control(ui: &mut Ui, overlay: &Overlay, bench: &Bench) {
    let reader: &Reader = overlay.get();
    match &bench.setup.control {
        Control::Watch | Control::Carry { .. } => {}
        Control::Draw { .. } | Control::Switch { .. } => {
            let step = StoryCommand::Make(Move::Step);
            wide_button(ui, overlay, Button::new(step.help().label), step);
        }
        Control::Guess { answers } => {
            let chosen = answers
                .iter()
                .position(|answer| Some(answer) == reader.guess.as_ref());
            options(ui, overlay, answers.iter().map(String::as_str), chosen);
        }
        Control::Choose => {
            let labels = bench.setup.worlds.iter().map(|scene| scene.label.as_str());
            options(ui, overlay, labels, Some(bench.choice));
        }
        Control::Slide { .. } => {
            let dial = Dial {
                label: "Polarization",
                // A tooltip would lie on the finding.
                explanation: "",
            };
            let percent = (100.0 * bench.world().settings().polarization.get()).round() as u32;
            if let Some(percent) = dial.percent(ui, percent, MOST_POLARIZATION) {
                let chance = Probability::clamped(f64::from(percent) / 100.0);
                overlay.send(StoryCommand::Make(Move::Slide(chance)));
            }
        }
    }
}

fn run_button(ui: &mut Ui, overlay: &Overlay, crowd: &Crowd) {
    let sweep = &crowd.trials.sweep;
    if crowd.has_begun() {
        let (_, rect) = ui.allocate_space(vec2(ui.available_width(), FINGER));
        let steps = crowd.ensemble.steps();
        let words = format!("Generation {steps} of {}", sweep.generations);
        let font = egui::TextStyle::Body.resolve(ui.style());
        ui.painter().text(
            rect.left_top() + vec2(0.0, 4.0),
            egui::Align2::LEFT_TOP,
            words,
            font,
            ui.visuals().weak_text_color(),
        );
        dial::paint_track(
            ui,
            rect.with_min_y(rect.center().y),
            steps as f32 / sweep.generations as f32,
        );
        return;
    }
    let label = format!("Run all {} worlds", sweep.runs());
    let is_ready = crowd.trials.sketch_top.is_none() || crowd.sketch.iter().any(Option::is_some);
    let button = if is_ready {
        widgets::main_button(ui, &label)
    } else {
        Button::new(&label)
    };
    wide_button(ui, overlay, button, StoryCommand::Make(Move::Run));
}

fn ways_on(ui: &mut Ui, overlay: &Overlay) {
    if overlay.is_embedded() {
        let open = LinkCommand::OpenInFull;
        return wide_button(
            ui,
            overlay,
            widgets::main_button(ui, open.help().label),
            open,
        );
    }
    wide_button(
        ui,
        overlay,
        widgets::main_button(ui, "Run your own experiment"),
        RunCommand::SwitchTo(Mode::LAB),
    );
    ui.columns_const(|[left, right]| {
        wide_button(
            left,
            overlay,
            Button::new("Make a world"),
            RunCommand::SwitchTo(Mode::SANDBOX),
        );
        wide_button(
            right,
            overlay,
            Button::new("Play the puzzles"),
            RunCommand::SwitchTo(Mode::CAMPAIGN),
        );
    });
}
