//! A card for each of the lab's questions, and one for the world on the board.

use bevy_egui::egui::{
    self, CornerRadius, FontId, Rect, RichText, Sense, StrokeKind, TextureHandle, TextureOptions,
    Ui, vec2,
};

use crate::{
    app::{
        command::{LabCommand, LabPage, Pane, PaneCommand},
        modes::lab::Lab,
        ui::{
            fonts, memory,
            overlay::Overlay,
            screen::CORNER,
            theme::{colour, tint},
            widgets,
        },
    },
    lab::{Question, Trial},
    paint::{self, Look, Viewport},
    sim::World,
};

const PICTURE: Viewport = Viewport {
    width: 480,
    height: 480,
};
const NARROWEST_CARD: f32 = 250.0;
const MOST_COLUMNS: usize = 3;
const GAP: f32 = 10.0;
const PADDING: f32 = 12.0;
/// Of a card with its picture at its side, and the most of one with its picture above.
const ROW_HEIGHT: f32 = 98.0;
const TALLEST_CARD: f32 = 340.0;
const WORDS_HEIGHT: f32 = 84.0;

struct Card {
    title: &'static str,
    about: &'static str,
    command: LabCommand,
}

/// One for each card.
#[derive(Clone, Default)]
struct Pictures(Option<(Look, Vec<TextureHandle>)>);

fn world_of(question: &Question) -> anyhow::Result<World> {
    let sweep = question.sweep.sweep()?;
    let mut trial = Trial::begin(&sweep, sweep.points() / 2)?;
    while trial.steps < question.pictured_at {
        trial.step()?;
    }
    Ok(trial.world().clone())
}

fn pictures(ui: &Ui, overlay: &Overlay) -> Vec<TextureHandle> {
    let look = overlay.preferences().look;
    let is_new = widgets::has_just_appeared(ui, "questions");
    let texture = |world: &World| {
        let image = widgets::image(&paint::cover(world, PICTURE, &look));
        ui.ctx()
            .load_texture("question", image, TextureOptions::LINEAR)
    };
    memory::remembering(ui.ctx(), "questions", |Pictures(kept)| {
        kept.take_if(|(painted_in, _)| *painted_in != look);
        let (_, textures) = kept.get_or_insert_with(|| {
            let worlds = Question::all()
                .iter()
                .map(|one| world_of(one).expect("the tests ask every question"));
            (look, worlds.map(|world| texture(&world)).collect())
        });
        if is_new || textures.len() == Question::all().len() {
            textures.truncate(Question::all().len());
            textures.push(texture(overlay.grid().world()));
        }
        textures.clone()
    })
}

fn card(ui: &mut Ui, overlay: &Overlay, card: &Card, texture: &TextureHandle, size: egui::Vec2) {
    let colours = overlay.colours();
    let response = ui.allocate_response(size, Sense::click());
    response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Button, true, card.title));
    let rect = response.rect;
    let lit = ui
        .ctx()
        .animate_bool(response.id, response.hovered() || response.has_focus());
    let painter = ui.painter();
    painter.rect_filled(rect, CORNER, tint(colours, 0.05 + 0.06 * lit));
    let round = CornerRadius::same(CORNER);
    let ((picture, words), corners) = if size.y > ROW_HEIGHT {
        (
            rect.split_top_bottom_at_y(rect.bottom() - WORDS_HEIGHT),
            CornerRadius {
                sw: 0,
                se: 0,
                ..round
            },
        )
    } else {
        (
            rect.split_left_right_at_x(rect.left() + 0.85 * ROW_HEIGHT),
            CornerRadius {
                ne: 0,
                se: 0,
                ..round
            },
        )
    };
    let middle = Rect::from_center_size(
        egui::pos2(0.5, 0.5),
        picture.size() / picture.size().max_elem(),
    );
    egui::Image::new(texture)
        .uv(middle)
        .corner_radius(corners)
        .paint_at(ui, picture);
    let width = words.width() - 2.0 * PADDING;
    let title = painter.layout(
        card.title.to_owned(),
        fonts::bold(15.0),
        colour(colours.ink),
        width,
    );
    let about = painter.layout(
        card.about.to_owned(),
        FontId::proportional(12.5),
        tint(colours, 0.68),
        width,
    );
    let [title_height, about_height] = [&title, &about].map(|text| text.size().y);
    let corner = words.left_center() + vec2(PADDING, -(title_height + about_height + 3.0) / 2.0);
    painter.galley(corner, title, colour(colours.ink));
    painter.galley(
        corner + vec2(0.0, title_height + 3.0),
        about,
        colour(colours.ink),
    );
    let edge = tint(colours, 0.12).lerp_to_gamma(colour(colours.accent), lit);
    painter.rect_stroke(rect, CORNER, (1.0 + lit, edge), StrokeKind::Inside);
    if response.gained_focus() {
        response.scroll_to_me(None);
    }
    if response
        .on_hover_cursor(egui::CursorIcon::PointingHand)
        .clicked()
    {
        overlay.send(card.command.clone());
    }
}

pub fn show(ui: &mut Ui, overlay: &Overlay, height: f32) {
    let top = ui.cursor().top();
    ui.horizontal_wrapped(|ui| {
        ui.label(
            RichText::new("Ask a question")
                .font(fonts::bold(20.0))
                .strong(),
        );
        ui.add_space(8.0);
        overlay.button(ui, PaneCommand::Toggle(Pane::Story));
        if overlay.get::<Lab>().study.is_some() {
            overlay.button(ui, LabCommand::Show(LabPage::Study));
        }
    });
    let built_in = Question::all().iter().map(|question| Card {
        title: question.title(),
        about: &question.about,
        command: LabCommand::Ask(question),
    });
    let own = Card {
        title: LabCommand::AskOwn.help().label,
        about: LabCommand::AskOwn.help().tooltip,
        command: LabCommand::AskOwn,
    };
    let cards: Vec<_> = built_in.chain([own]).zip(pictures(ui, overlay)).collect();
    ui.spacing_mut().item_spacing = egui::Vec2::splat(GAP);
    let room = vec2(ui.available_width(), height - (ui.cursor().top() - top));
    let columns = ((room.x / (NARROWEST_CARD + GAP)) as usize).clamp(1, MOST_COLUMNS);
    let rows = cards.len().div_ceil(columns);
    let tall = (((room.y + GAP) / rows as f32 - GAP).floor()).min(TALLEST_CARD);
    let is_tall = tall >= 2.0 * WORDS_HEIGHT;
    // A card with its picture at its side needs more width for its words.
    let columns = if is_tall {
        columns
    } else {
        ((room.x / 330.0) as usize).clamp(1, MOST_COLUMNS)
    };
    let size = vec2(
        ((room.x + GAP) / columns as f32 - GAP).floor(),
        if is_tall { tall } else { ROW_HEIGHT },
    );
    for row in cards.chunks(columns) {
        ui.horizontal_top(|ui| {
            for (one, texture) in row {
                card(ui, overlay, one, texture, size);
            }
        });
    }
}
