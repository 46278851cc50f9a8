//! Inter for text, Hack for code, and Phosphor for icons.

use bevy_egui::egui::{
    self, FontData, FontDefinitions, FontFamily, FontId, FontTweak, RichText,
    epaint::text::{FontInsert, FontPriority, InsertFontFamily, VariationCoords},
};
use rustc_hash::FxHashSet;

use super::memory;
use crate::paint;

const TEXT: &str = "text";
const BOLD: &str = "bold";
const CODE: &str = "code";
const EMOJI: &str = "emoji";
/// A family of their own, since Inter has letters at some of their code points.
const ICONS: &str = "icons";

pub fn bold(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name(BOLD.into()))
}

pub fn icons(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name(ICONS.into()))
}

/// An icon to stand beside a line of text.
pub fn icon(glyph: &str) -> RichText {
    RichText::new(glyph).font(icons(16.0))
}

fn inter(weight: f32) -> FontData {
    FontData::from_static(ttf_inter::REGULAR).tweak(FontTweak {
        coords: VariationCoords::new([(b"wght", weight)]),
        ..FontTweak::default()
    })
}

fn definitions() -> FontDefinitions {
    let mut fonts = FontDefinitions::empty();
    let emoji = FontData::from_static(epaint_default_fonts::NOTO_EMOJI_REGULAR).tweak(FontTweak {
        scale: 0.8,
        ..FontTweak::default()
    });
    fonts.font_data.insert(EMOJI.to_owned(), emoji.into());
    let hack = FontData::from_static(epaint_default_fonts::HACK_REGULAR);
    let phosphor = FontData::from_static(&super::icons::FONT);
    for (name, family, data) in [
        (TEXT, FontFamily::Proportional, inter(460.0)),
        (BOLD, FontFamily::Name(BOLD.into()), inter(680.0)),
        (ICONS, FontFamily::Name(ICONS.into()), phosphor),
        (CODE, FontFamily::Monospace, hack),
    ] {
        fonts.font_data.insert(name.to_owned(), data.into());
        let fallbacks = [EMOJI, TEXT, CODE]
            .into_iter()
            .filter(|&other| other != name);
        let members = [name].into_iter().chain(fallbacks).map(str::to_owned);
        fonts.families.insert(family, members.collect());
    }
    fonts
}

pub fn are_installed(context: &egui::Context) -> bool {
    context.fonts(|fonts| fonts.definitions().font_data.contains_key(ICONS))
}

/// They can be used from the next frame on.
pub fn install(context: &egui::Context) {
    context.set_fonts(definitions());
    context.request_repaint();
}

/// Adds the system's typefaces for the letters of `text` that the bundled ones lack.
pub fn provide_for(context: &egui::Context, text: &str) {
    if text.is_ascii() {
        return;
    }
    let faces = memory::remembering(context, "system faces", |added: &mut FxHashSet<String>| {
        paint::faces_for(text, |name| added.insert(name.to_owned()))
    });
    for face in faces {
        let data = FontData {
            index: face.index,
            ..FontData::from_owned(face.bytes)
        };
        let family = InsertFontFamily {
            family: FontFamily::Proportional,
            priority: FontPriority::Lowest,
        };
        context.add_font(FontInsert::new(&face.name, data, vec![family]));
    }
}
