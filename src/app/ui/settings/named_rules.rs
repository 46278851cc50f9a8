//! Well-known rules, each with a picture of what it makes of a soup.

use bevy_egui::egui::{self, TextureHandle, TextureOptions, Ui, vec2};

use super::{Ruled, picture_choice};
use crate::{
    app::ui::{memory, overlay::Overlay, widgets},
    paint::{Camera, Compositor, Look, Pace, Scene, Viewport},
    sim::{
        Action, Edges, Fill, NAMED_RULES, Opening, Preset, Probability, Rect, Rule, Seed, Settings,
        Size, Start, World,
    },
};

const BOARD: Size = Size {
    width: 48,
    height: 28,
};
const PATCH: Rect = Rect::new(10, 6, 28, 16);
const PIXELS_A_CELL: u32 = 4;
const COLUMNS: usize = 3;

/// A density, and a number of generations. Some rules would leave nothing of a thin soup, and those that spread fastest
/// nothing of a thick one.
fn soup_and_wait(rule: Rule) -> (f64, u64) {
    if let Some(reach) = rule.reach() {
        let thinnest = f64::from(reach.survival.least) / f64::from(reach.size());
        return (thinnest + 0.17, 6);
    }
    let is_quick = rule.birth.contains(1) || rule.birth.contains(2);
    let needs_crowd = !(0..=3).any(|count| rule.survival.contains(count));
    match (is_quick, needs_crowd) {
        (true, _) => (0.2, 9),
        (false, true) => (0.65, 14),
        (false, false) => (0.4, 27),
    }
}

fn sample(rule: Rule) -> Option<World> {
    let preset = Preset::Immigration;
    let settings = Settings {
        size: BOARD,
        edges: Edges::Wrap,
        rule,
        ..preset.settings()
    };
    let mut world = World::open(&Opening {
        settings,
        start: Start::Empty,
        ..preset.opening(Seed::default())
    })
    .ok()?;
    let (density, generations) = soup_and_wait(rule);
    let soup = preset.soup(Probability::clamped(density));
    world
        .apply(&Action::Fill {
            area: PATCH,
            fill: Fill::Soup(soup, Seed::new(4)),
        })
        .ok()?;
    (0..generations).try_for_each(|_| world.step()).ok()?;
    Some(world)
}

fn picture(rule: Rule, look: Look) -> Option<egui::ColorImage> {
    let world = sample(rule)?;
    let viewport = Viewport {
        width: BOARD.width * PIXELS_A_CELL,
        height: BOARD.height * PIXELS_A_CELL,
    };
    let scene = Scene::new(
        &world,
        Camera::filling(BOARD.rect(), viewport),
        viewport,
        look,
    );
    Some(widgets::image(&Compositor::default().compose(
        &world,
        &scene,
        Pace::INSTANT,
    )))
}

#[derive(Clone, Default)]
struct Pictures {
    look: Look,
    /// In the order of the rules. One more is made in each frame.
    textures: Vec<Option<TextureHandle>>,
}

impl Pictures {
    fn add_one(&mut self, context: &egui::Context, look: Look) {
        if std::mem::replace(&mut self.look, look) != look {
            self.textures.clear();
        }
        if let Some(known) = NAMED_RULES.get(self.textures.len()) {
            let load = |image| context.load_texture(known.name, image, TextureOptions::LINEAR);
            self.textures.push(picture(known.rule, look).map(load));
            context.request_repaint();
        }
    }
}

fn choices(ui: &mut Ui, rule: Rule, ruled: Ruled, pictures: &Pictures, picked: &mut Option<Rule>) {
    let size = vec2(2.0 * BOARD.width as f32, 2.0 * BOARD.height as f32);
    egui::Grid::new("named rules")
        .spacing([2.0, 2.0])
        .show(ui, |ui| {
            for (index, known) in NAMED_RULES.iter().enumerate() {
                // These come last, so they leave no gap.
                if known.rule.reach().is_some() && matches!(ruled, Ruled::Ground(..)) {
                    continue;
                }
                let (response, room) = picture_choice(ui, known.name, size, known.rule == rule);
                if let Some(Some(texture)) = pictures.textures.get(index) {
                    egui::Image::new(texture)
                        .corner_radius(5)
                        .paint_at(ui, room);
                }
                if response
                    .on_hover_text(format!("{}: {}", known.rule, known.about))
                    .clicked()
                {
                    *picked = Some(known.rule);
                }
                if (index + 1).is_multiple_of(COLUMNS) {
                    ui.end_row();
                }
            }
        });
}

/// Gives the rule that was picked, if one was.
pub fn show(ui: &mut Ui, overlay: &Overlay, rule: Rule, ruled: Ruled) -> Option<Rule> {
    let mut picked = None;
    let known = NAMED_RULES.iter().find(|known| known.rule == rule);
    egui::ComboBox::from_id_salt("rules")
        .selected_text(known.map_or("(no name)", |known| known.name))
        .width(166.0)
        .height(500.0)
        .show_ui(ui, |ui| {
            memory::remembering(
                &ui.ctx().clone(),
                "rule pictures",
                |pictures: &mut Pictures| {
                    pictures.add_one(ui.ctx(), overlay.preferences().look);
                    choices(ui, rule, ruled, pictures, &mut picked);
                },
            );
        });
    picked
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::Cells;

    #[test]
    fn every_rule_has_something_to_show() {
        for known in NAMED_RULES.iter() {
            assert!(
                sample(known.rule).unwrap().census().population() >= 15,
                "{}",
                known.name
            );
        }
    }
}
