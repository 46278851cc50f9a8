//! Titles and captions: where they stand, and how large they are.

use super::{
    Patch, Spot, Viewport,
    camera::{is_upright, safe_area},
    hud::card,
    lens::Lens,
    text::{Text, Type},
};
use crate::{
    history::{Role, Words},
    sim::{Point, Rect},
};

/// Of a frame's height. Longer text is set smaller.
const TALLEST: f64 = 0.4;

#[derive(Clone, Debug, PartialEq)]
pub struct Caption {
    pub role: Role,
    pub words: Words,
    pub opacity: f32,
}

struct Layout {
    text: Text,
    /// The card behind it.
    corner: Spot,
    size: Spot,
}

impl Caption {
    fn face(&self, lens: Lens) -> Type {
        let unit = lens.unit().max(0.55) * self.words.lettering.size.get();
        match self.role {
            Role::Title => Type::bold(64.0 * unit),
            // A phone shows an upright clip small.
            Role::Caption if is_upright(lens.viewport) => Type::plain(38.0 * unit),
            Role::Caption => Type::plain(32.0 * unit),
        }
    }

    fn text(&self, lens: Lens, mut face: Type) -> Text {
        let share = if is_upright(lens.viewport) && lens.stage.is_none() {
            0.76
        } else {
            0.9
        };
        let set = |face: Type, room: f64| Text::wrapped(&self.words.text, face, Some(room));
        // The card's padding stays, however small the text becomes.
        let room = (share * f64::from(lens.viewport.width) - face.size).max(face.size);
        let mut text = set(face, room);
        while text.height > TALLEST * f64::from(lens.viewport.height) && face.size > 4.0 {
            face.size *= 0.85;
            text = set(face, room);
        }
        // Lines of even length read better than a long one and a stray word.
        let narrower = [0.6, 0.7, 0.8, 0.9]
            .into_iter()
            .map(|share| set(face, share * room));
        let mut as_tall = narrower.filter(|other| other.height == text.height);
        let even = if text.height > 1.5 * face.size {
            as_tall.next()
        } else {
            None
        };
        even.unwrap_or(text)
    }

    fn layout(&self, lens: Lens) -> Layout {
        let Some(stage) = lens.stage else {
            return self.layout_in_frame(lens);
        };
        let viewport = Viewport {
            width: stage.width as u32,
            height: stage.height as u32,
        };
        let mut layout = self.layout_in_frame(Lens { viewport, ..lens });
        layout.corner.x += stage.x as f64;
        layout.corner.y += stage.y as f64;
        layout
    }

    fn layout_in_frame(&self, lens: Lens) -> Layout {
        let face = self.face(lens);
        let text = self.text(lens, face);
        let size = Spot {
            x: text.width + face.size,
            y: text.height + 0.45 * face.size,
        };
        let width = f64::from(lens.viewport.width);
        let height = f64::from(lens.viewport.height);
        let margin = 30.0 * lens.unit();
        let safe = safe_area(lens.viewport);
        let top = match (self.words.lettering.place, self.role) {
            (Some([_, down]), _) => down.get() * height - size.y / 2.0,
            (None, Role::Title) => safe.y as f64 + 0.115 * height,
            (None, Role::Caption) if lens.stage.is_some() => height - size.y,
            (None, Role::Caption) => safe.bottom() as f64 - margin - size.y,
        };
        let across = self
            .words
            .lettering
            .place
            .map_or(0.5, |[across, _]| across.get());
        let corner = Spot {
            x: (across * width - size.x / 2.0).min(width - size.x).max(0.0),
            y: top.min(height - size.y).max(0.0),
        };
        Layout { text, corner, size }
    }

    /// In pixels.
    pub fn area(&self, lens: Lens) -> Rect {
        let Layout { corner, size, .. } = self.layout(lens);
        Rect::spanning(
            corner.cell(),
            corner.cell() + size.cell() - Point::new(1, 1),
        )
    }

    pub(super) fn draw(&self, patch: &mut Patch, lens: Lens) {
        if self.words.text.trim().is_empty() {
            return;
        }
        let Layout { text, corner, size } = self.layout(lens);
        let colours = lens.look.colours();
        let start = Spot {
            x: corner.x + (size.x - text.width) / 2.0,
            y: corner.y + (size.y - text.height) / 2.0,
        };
        card(patch, colours, corner, size.x, size.y);
        text.draw(patch, start, colours.ink);
        patch.dim(self.opacity);
    }
}
