//! Reads the rectangles and the words of the frame that the overlay last drew, and says what is wrong with them.

use std::collections::BTreeSet;

use bevy_egui::egui::{self, LayerId, Order, Rect, Shape, WidgetRect};
use egui_kittest::kittest::{NodeT, Queryable};

use super::overlay_driver::OverlayDriver;
use crate::app::{pointing::Pointing, story::Reader, studio::Studio};

/// Rounding to pixels moves an edge by up to so much.
const SLACK: f32 = 0.8;
const FINGER: f32 = 44.0;
/// What a finger must never read.
const OF_MOUSE_AND_KEYS: [&str; 9] = [
    "click", "wheel", "f9", "wasd", "hover", "ctrl", "shift+", "enter ", "esc ",
];

pub struct Control {
    pub name: String,
    widget: WidgetRect,
}

/// Something that is drawn for the player to read.
pub struct Words {
    pub text: String,
    place: Rect,
    clip: Rect,
    is_shortened: bool,
}

/// Only what lies over a modal can be reached.
fn is_in_reach(context: &egui::Context, layer: LayerId) -> bool {
    context.memory(|memory| memory.allows_interaction(layer))
}

/// Every widget that takes a click or a drag and that a screen reader is told of. A scroll area is none.
pub fn controls(overlay: &OverlayDriver) -> Vec<Control> {
    let context = &overlay.harness.ctx;
    let widgets: Vec<WidgetRect> = context.viewport(|viewport| {
        viewport
            .prev_pass
            .widgets
            .layers()
            .flat_map(|(_, widgets)| widgets)
            .copied()
            .collect()
    });
    let nodes: Vec<_> = overlay
        .harness
        .query_all_by(|_| true)
        .map(|node| node.accesskit_node())
        .collect();
    let named = |widget: WidgetRect| {
        let node = nodes
            .iter()
            .find(|node| node.locate().0 == widget.id.accesskit_id())?;
        Some(Control {
            name: node.label().or(node.value())?.trim().to_owned(),
            widget,
        })
    };
    let is_control =
        |widget: &WidgetRect| widget.sense.senses_click() || widget.sense.senses_drag();
    widgets
        .into_iter()
        .filter(is_control)
        .filter(|widget| is_in_reach(context, widget.layer_id))
        .filter_map(named)
        .collect()
}

pub fn words(overlay: &OverlayDriver) -> Vec<Words> {
    fn gather(shape: &Shape, clip: Rect, found: &mut Vec<Words>) {
        match shape {
            Shape::Vec(shapes) => shapes.iter().for_each(|shape| gather(shape, clip, found)),
            Shape::Text(text) if !text.galley.text().trim().is_empty() => found.push(Words {
                text: text.galley.text().to_owned(),
                place: text.visual_bounding_rect(),
                clip,
                is_shortened: text.galley.elided,
            }),
            _ => {}
        }
    }
    let mut found = Vec::new();
    for clipped in &overlay.harness.output().shapes {
        gather(&clipped.shape, clipped.clip_rect, &mut found);
    }
    found
}

/// Each card, sheet, prompt and notice. A list of choices is none, nor is a sheet's unseen veil.
fn cards(context: &egui::Context) -> Vec<(LayerId, Rect)> {
    context.memory(|memory| {
        let is_card = |layer: &LayerId| {
            *layer != LayerId::background()
                && layer.id != "veil".into()
                && layer.order != Order::Tooltip
        };
        let layers = memory
            .areas()
            .visible_layer_ids()
            .into_iter()
            .filter(is_card);
        layers
            .filter_map(|layer| Some((layer, memory.area_rect(layer.id)?)))
            .collect()
    })
}

fn overlap(one: Rect, other: Rect) -> bool {
    one.intersect(other).size().min_elem() > SLACK
}

/// Where the world, or a picture in its place, is shown. The lab's page has none beside its cards.
pub fn subject(overlay: &OverlayDriver) -> Option<Rect> {
    let driver = overlay.harness.state();
    let place_of = |label| Some(overlay.harness.get_by_label(label).rect());
    if driver.app.world().contains_resource::<Reader>() {
        place_of("Exhibit")
    } else if driver.app.world().contains_resource::<Studio>() {
        place_of("Preview")
    } else {
        driver.mode().shows_board().then(|| overlay.board())
    }
}

fn faults_of_cards(overlay: &OverlayDriver, faults: &mut BTreeSet<String>) {
    let context = &overlay.harness.ctx;
    let window = context.content_rect().expand(SLACK);
    let subject = subject(overlay);
    let is_covered = context.memory(|memory| memory.top_modal_layer()).is_some();
    let mut cards = cards(context);
    cards.retain(|&(layer, _)| is_in_reach(context, layer));
    if let Some(subject) = subject.filter(|&subject| !window.contains_rect(subject)) {
        faults.insert(format!("the board at {subject} leaves the window"));
    }
    for (index, &(_, card)) in cards.iter().enumerate() {
        if !window.contains_rect(card) {
            faults.insert(format!("a card at {card} leaves the window"));
        }
        if let Some(subject) = subject.filter(|&subject| !is_covered && overlap(card, subject)) {
            faults.insert(format!("a card at {card} lies on the board at {subject}"));
        }
        if let Some((_, other)) = cards[..index]
            .iter()
            .find(|(_, other)| overlap(card, *other))
        {
            faults.insert(format!("the cards at {card} and {other} overlap"));
        }
    }
}

fn faults_of_controls(overlay: &OverlayDriver, has_finger: bool, faults: &mut BTreeSet<String>) {
    let mut controls = controls(overlay);
    // Controls are meant to lie on these.
    controls.retain(|control| !["Board", "Preview"].contains(&control.name.as_str()));
    for (index, Control { name, widget }) in controls.iter().enumerate() {
        if has_finger && widget.rect.size().min_elem() < FINGER - SLACK {
            faults.insert(format!("“{name}” is only {}", widget.rect.size()));
        }
        // A card scrolls down, but never across.
        if widget.interact_rect.width() < widget.rect.width() - SLACK {
            faults.insert(format!("“{name}” is cut at its side"));
        }
        for other in &controls[..index] {
            let is_its_menu = *name == format!("More for {}", other.name);
            if overlap(widget.interact_rect, other.widget.interact_rect) && !is_its_menu {
                faults.insert(format!("“{name}” covers “{}”", other.name));
            }
        }
    }
}

fn faults_of_words(overlay: &OverlayDriver, has_finger: bool, faults: &mut BTreeSet<String>) {
    for Words {
        text,
        place,
        clip,
        is_shortened,
    } in words(overlay)
    {
        if is_shortened
            || place.left() < clip.left() - SLACK
            || place.right() > clip.right() + SLACK
        {
            faults.insert(format!("“{text}” is cut"));
        }
        let spaced = format!("{} ", text.to_lowercase());
        let says = |word: &&str| spaced.starts_with(word) || spaced.contains(&format!(" {word}"));
        if has_finger && OF_MOUSE_AND_KEYS.iter().any(says) {
            faults.insert(format!("a finger is told “{text}”"));
        }
    }
}

/// What breaks the rules that every screen must keep.
pub fn faults(overlay: &OverlayDriver) -> BTreeSet<String> {
    let has_finger = *overlay.harness.state().get::<Pointing>() == Pointing::Finger;
    let mut faults = BTreeSet::new();
    faults_of_cards(overlay, &mut faults);
    faults_of_controls(overlay, has_finger, &mut faults);
    faults_of_words(overlay, has_finger, &mut faults);
    faults
}

/// The names of the sections that are folded away.
pub fn folded_sections(overlay: &OverlayDriver) -> Vec<String> {
    let buttons = overlay
        .harness
        .query_all_by(|node| node.data().is_expanded() == Some(false));
    buttons
        .filter_map(|node| node.accesskit_node().label())
        .collect()
}
