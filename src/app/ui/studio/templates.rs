//! The templates, each with its moving picture, and the one line that each asks for.

use bevy_egui::egui::{
    self, Align, Color32, CursorIcon, Key, Layout, Rect, RichText, Sense, StrokeKind,
    TextureHandle, TextureOptions, Ui, WidgetInfo, WidgetType, pos2, vec2,
};

use super::{edit, settings};
use crate::{
    app::{
        command::{Command, FileCommand, Order, StudioCommand, StudioPage},
        studio::{Reels, Studio},
        ui::{choice::Choose, compare, fonts, form, memory, overlay::Overlay, theme, widgets},
    },
    history::{Compared, Comparison},
    paint::MAX_STENCIL_LETTERS,
    platform::dialog::Purpose,
    video::{Stage, Template},
};

const LEAST_CARD_WIDTH: f32 = 100.0;
const WIDEST_CARD: f32 = 230.0;
const NAME_HEIGHT: f32 = 24.0;
const GAP: f32 = 8.0;
/// A brief has its picture beside it from this width on.
const ROOM_FOR_PICTURE: f32 = 560.0;
const WIDEST_BRIEF: f32 = 460.0;

fn description(template: Template) -> &'static str {
    match template {
        Template::Battle => {
            "Two named sides, a score and a winner. It looks for a close fight with a late turn, in a new run."
        }
        Template::Reveal => "Chaos resolves into your name or logo, in a new run.",
        Template::Comparison => {
            "This world under two settings, with the question first and the answer last."
        }
        Template::Loop => "This world, looping with no seam.",
        Template::Highlights => "The best moments of what you played, cut together.",
    }
}

/// The number of the frame that it holds, and the texture.
type Shown = Option<(Option<usize>, TextureHandle)>;

fn picture(ui: &Ui, overlay: &Overlay, template: Template, rect: Rect) {
    let look = overlay.preferences().look;
    let second = (!look.calm && !look.reduced_motion).then(|| overlay.now());
    ui.painter()
        .rect_filled(rect, 6.0, ui.visuals().extreme_bg_color);
    let Some((number, frame)) = overlay.get::<Reels>().frame(template, second) else {
        return;
    };
    let texture = memory::remembering(ui.ctx(), ("reel", template.word()), |shown: &mut Shown| {
        shown.take_if(|(last, _)| *last != number);
        let load = || {
            (
                number,
                ui.ctx()
                    .load_texture("reel", widgets::image(frame), TextureOptions::LINEAR),
            )
        };
        shown.get_or_insert_with(load).1.id()
    });
    let whole = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
    ui.painter().add(
        egui::epaint::RectShape::filled(rect, 6.0, Color32::WHITE).with_texture(texture, whole),
    );
}

fn card(ui: &mut Ui, overlay: &Overlay, template: Template, width: f32) {
    let (rect, response) = ui.allocate_exact_size(
        vec2(width, width * 9.0 / 16.0 + NAME_HEIGHT),
        Sense::click(),
    );
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, template.title()));
    let frame = rect.with_max_y(rect.bottom() - NAME_HEIGHT);
    picture(ui, overlay, template, frame);
    let line = if response.hovered() {
        (2.0, theme::accent(ui)).into()
    } else {
        ui.visuals().window_stroke
    };
    ui.painter()
        .rect_stroke(frame, 6.0, line, StrokeKind::Inside);
    let name_at = pos2(rect.center().x, rect.bottom() - NAME_HEIGHT / 2.0);
    ui.painter().text(
        name_at,
        egui::Align2::CENTER_CENTER,
        template.title(),
        fonts::bold(13.5),
        ui.visuals().strong_text_color(),
    );
    if response
        .on_hover_cursor(CursorIcon::PointingHand)
        .on_hover_text(description(template))
        .clicked()
    {
        overlay.send(StudioCommand::Show(StudioPage::Brief(template)));
    }
}

fn heading(ui: &mut Ui, overlay: &Overlay, title: &str, way_out: StudioPage) {
    ui.horizontal(|ui| {
        ui.label(RichText::new(title).font(fonts::bold(16.0)));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            overlay.button(ui, Command::Studio(StudioCommand::Show(way_out)))
        });
    });
}

pub fn cards(ui: &mut Ui, overlay: &Overlay) {
    let studio: &Studio = overlay.get();
    heading(ui, overlay, "Start with a template", StudioPage::Timeline);
    let room = ui.available_width() + GAP;
    let columns = ((room / (LEAST_CARD_WIDTH + GAP)) as usize).clamp(2, Template::ALL.len());
    let width = (room / columns as f32 - GAP).floor().min(WIDEST_CARD);
    let offered: Vec<Template> = Template::ALL
        .iter()
        .copied()
        .filter(|&template| studio.offers(template))
        .collect();
    for row in offered.chunks(columns) {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = GAP;
            row.iter()
                .for_each(|&template| card(ui, overlay, template, width));
        });
    }
}

/// What has been typed and ticked for one template.
#[derive(Clone, Default)]
struct Answers {
    line: String,
    is_in_this_world: bool,
    compare: Option<Comparison>,
}

/// Tells whether Enter was pressed in it.
fn line_field(ui: &mut Ui, template: Template, line: &mut String) -> bool {
    let (label, hint) = match template {
        Template::Battle => ("The two sides", "Cats vs Dogs"),
        Template::Reveal => ("Words to reveal", "Your name"),
        _ => ("Opening words", "A title, if you like"),
    };
    let field = widgets::text_field(ui, line)
        .hint_text(hint)
        .char_limit(MAX_STENCIL_LETTERS)
        .desired_width(f32::INFINITY);
    let field = ui.add(field);
    ui.ctx()
        .accesskit_node_builder(field.id, |node| node.set_label(label));
    fonts::provide_for(ui.ctx(), line);
    if widgets::has_just_appeared(ui, template.word()) && !form::has_finger(ui.ctx()) {
        field.request_focus();
    }
    field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter))
}

fn questions(ui: &mut Ui, overlay: &Overlay, template: Template, answers: &mut Answers) {
    let studio: &Studio = overlay.get();
    let has_picture = studio.hidden_picture.is_some();
    let mut is_ordered = false;
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let can_make =
                template != Template::Reveal || has_picture || !answers.line.trim().is_empty();
            let label = if studio.is_making() {
                "Making…"
            } else {
                "Make it"
            };
            let is_clicked = ui
                .add_enabled(
                    can_make && !studio.is_making(),
                    widgets::main_button(ui, label),
                )
                .clicked();
            let is_entered = if has_picture {
                ui.label("Your picture is ready.");
                false
            } else {
                line_field(ui, template, &mut answers.line)
            };
            is_ordered = can_make && (is_clicked || is_entered);
        });
    });
    widgets::note(ui, description(template));
    edit(overlay, |direction| {
        // A wide window has the clip's settings beside this.
        if form::is_small(ui.ctx()) {
            settings::shape(ui, &mut direction.clip, studio.viewport());
        }
    });
    match template {
        Template::Battle => {
            ui.horizontal(|ui| {
                ui.choice_of(&mut answers.is_in_this_world, false, "In the arena");
                ui.choice_of(&mut answers.is_in_this_world, true, "In this world");
            });
        }
        Template::Reveal
            if ui
                .button("A picture…")
                .on_hover_text("Open a PNG or a JPEG")
                .clicked() =>
        {
            overlay.send(FileCommand::ChooseFile(Purpose::Open));
        }
        Template::Comparison => {
            let stored = || studio.direction.clip.compare.clone();
            answers.compare = answers
                .compare
                .take()
                .or_else(stored)
                .or(Some(Compared::Polarization.example()));
            compare::choose(ui, &mut answers.compare);
        }
        _ => {}
    }
    if is_ordered {
        let stage = if answers.is_in_this_world {
            Stage::Given
        } else {
            Stage::Own { size: None }
        };
        overlay.send(StudioCommand::MakeFromTemplate(Order {
            template,
            line: answers.line.clone(),
            compare: answers.compare.clone(),
            stage,
        }));
    }
}

pub fn brief(ui: &mut Ui, overlay: &Overlay, template: Template) {
    heading(ui, overlay, template.title(), StudioPage::Templates);
    ui.horizontal_top(|ui| {
        if ui.available_width() >= ROOM_FOR_PICTURE {
            let (_, rect) = ui.allocate_space(vec2(WIDEST_CARD, WIDEST_CARD * 9.0 / 16.0));
            picture(ui, overlay, template, rect);
        }
        ui.vertical(|ui| {
            ui.set_max_width(ui.available_width().min(WIDEST_BRIEF));
            memory::remembering(&ui.ctx().clone(), ("answers", template.word()), |answers| {
                questions(ui, overlay, template, answers)
            });
        });
    });
}
