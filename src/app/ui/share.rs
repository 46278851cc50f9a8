//! The sheet with the ways to share a run.

use bevy_egui::egui::{self, Color32, ColorImage, TextureHandle, TextureOptions, Ui, Vec2};
use qrcodegen::{QrCode, QrCodeEcc};

use super::{fonts, icons, memory, overlay::Overlay, panels::Panels, theme, widgets};
use crate::app::{
    command::{Handout, LinkCommand},
    sharing::{self, Sharing},
};

/// A longer link's squares are too fine for a camera.
const LONGEST_IN_QR_CODE: usize = 1000;
/// A scanner needs so many blank squares around a code.
const QUIET_ZONE: i32 = 4;
const LARGEST_QR_CODE: f32 = 270.0;

pub fn show(ui: &mut Ui, overlay: &Overlay) {
    let sharing: &Sharing = overlay.get();
    let Some(offered) = &sharing.offered else {
        return;
    };
    let link = sharing.link_to(&offered.code);
    fonts::provide_for(ui.ctx(), &offered.summary.title);
    let panels = Panels::all(overlay)
        .iter()
        .find(|panels| panels.mode == offered.mode);
    if let Some(invitation) = panels.and_then(|panels| (panels.invitation)(&offered.summary)) {
        ui.strong(invitation);
    }
    ui.weak(format!(
        "The link holds all of “{}”, so nothing is uploaded.",
        offered.summary.title
    ));
    let warning = sharing::length_warning(&link);
    if let Some(warning) = &warning {
        widgets::marked(
            ui,
            fonts::icon(icons::WARNING).color(theme::accent(ui)),
            warning,
        );
    }
    ui.vertical_centered_justified(|ui| {
        if sharing.can_send {
            overlay.main_button(ui, LinkCommand::SendLink);
            overlay.button(ui, LinkCommand::Copy(Handout::Link));
        } else {
            overlay.main_button(ui, LinkCommand::Copy(Handout::Link));
        }
        if sharing.site.is_some() {
            overlay.button(ui, LinkCommand::Copy(Handout::Embed));
        }
        if warning.is_some() {
            overlay.button(ui, LinkCommand::ShareAsFile);
        }
    });
    if sharing.site.is_none() {
        widgets::note(
            ui,
            "This link is a code for a friend to paste into Uprising. For one that opens with a click, share from the browser version.",
        );
    } else if link.len() > LONGEST_IN_QR_CODE {
        widgets::note(
            ui,
            "The link is too long for a QR code that a camera could read.",
        );
    } else {
        qr_code(ui, &link);
    }
}

fn picture_of(link: &str) -> Option<ColorImage> {
    let code = QrCode::encode_text(link, QrCodeEcc::Low).ok()?;
    let across = || -QUIET_ZONE..code.size() + QUIET_ZONE;
    let squares = across().flat_map(|y| across().map(move |x| (x, y)));
    let pixels = squares.map(|(x, y)| {
        if code.get_module(x, y) {
            Color32::BLACK
        } else {
            Color32::WHITE
        }
    });
    Some(ColorImage::new([across().len(); 2], pixels.collect()))
}

#[derive(Clone, Default)]
struct Painted {
    link: String,
    texture: Option<TextureHandle>,
}

fn qr_code(ui: &mut Ui, link: &str) {
    let context = ui.ctx().clone();
    let texture = memory::remembering(&context, "qr code", |painted: &mut Painted| {
        if painted.link != link {
            link.clone_into(&mut painted.link);
            painted.texture = picture_of(link)
                .map(|picture| context.load_texture("qr code", picture, TextureOptions::NEAREST));
        }
        painted.texture.clone()
    });
    let Some(texture) = texture else { return };
    // Each square takes a whole number of pixels, or a scanner may misread it.
    let one_pixel_each = texture.size_vec2().x / context.pixels_per_point();
    let side =
        (ui.available_width().min(LARGEST_QR_CODE) / one_pixel_each).floor() * one_pixel_each;
    ui.vertical_centered(|ui| {
        ui.add(
            egui::Image::new(&texture)
                .fit_to_exact_size(Vec2::splat(side))
                .alt_text("QR code"),
        );
    });
}
