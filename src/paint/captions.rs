//! Titles and captions: where they stand, and how large they are.

use super::{
    Patch, Spot, Viewport,
    camera::{is_upright, safe_area},
    hud::card,
    lens::Lens,
    text::{Text, Type},
};
use crate::{
    history::{Entrance, Role, Words},
    sim::{Point, Rect},
};

/// Of a frame's height. Longer text is set smaller.
const TALLEST: f64 = 0.4;

/// Text is set as small as this share of its size, if that keeps a word from being broken.
const LEAST_FOR_WHOLE_WORDS: f64 = 0.6;
const MAX_WORDS_MEASURED: usize = 40;
/// Words that are in the way of others are set smaller by so much, until there is room.
const SHRINKING: f64 = 0.8;
const MOST_SHRINKS: usize = 6;

/// How far words have come into a frame. Each share is from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Presence {
    pub opacity: f32,
    /// Of their entrance.
    pub progress: f64,
}

impl Presence {
    pub const FULL: Self = Self {
        opacity: 1.0,
        progress: 1.0,
    };

    pub fn after(seconds: f64, entrance: Entrance, opacity: f32) -> Self {
        let progress = match entrance {
            Entrance::Still => 1.0,
            Entrance::Pop | Entrance::Slide => seconds / 0.35,
            Entrance::Wipe => seconds / 0.7,
        };
        Self {
            opacity,
            progress: progress.clamp(0.0, 1.0),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Caption {
    pub role: Role,
    words: Words,
    presence: Presence,
    /// How it makes way for others: so many pixels lower, and at this share of its size.
    lowered: f64,
    scale: f64,
}

/// Lines, and what they were set by.
struct Setting {
    text: Text,
    face: Type,
    room: f64,
}

struct Layout {
    setting: Setting,
    /// The card behind it.
    corner: Spot,
    size: Spot,
}

impl Caption {
    pub fn new(role: Role, words: Words, presence: Presence) -> Self {
        Self {
            role,
            words,
            presence,
            lowered: 0.0,
            scale: 1.0,
        }
    }

    /// Moves it up or down, no further than it must.
    pub(super) fn keep_clear_of(&mut self, taken: &[Rect], lens: Lens) {
        let gap = (14.0 * lens.unit()).ceil() as i64;
        let safe = safe_area(lens.viewport);
        for _ in 0..MOST_SHRINKS {
            let area = self.area(lens);
            let is_free = |by: i64| {
                let moved = area.moved(Point::new(0, by));
                let is_in_view = by == 0 || moved.y >= safe.y && moved.bottom() <= safe.bottom();
                is_in_view
                    && taken
                        .iter()
                        .all(|other| other.intersection(moved).is_none())
            };
            let beside =
                |other: &Rect| [other.bottom() + gap - area.y, other.y - gap - area.bottom()];
            let moves = taken.iter().flat_map(beside).chain([0]);
            if let Some(by) = moves.filter(|&by| is_free(by)).min_by_key(|by| by.abs()) {
                self.lowered = by as f64;
                return;
            }
            self.scale *= SHRINKING;
        }
    }

    fn face(&self, lens: Lens) -> Type {
        let unit = lens.unit().max(0.55) * self.words.lettering.size.get() * self.scale;
        // Thin letters in a colour are hard to read.
        let set = if self.words.lettering.tint.is_some() {
            Type::bold
        } else {
            Type::plain
        };
        match self.role {
            Role::Title => Type::bold(64.0 * unit),
            // A phone shows an upright clip small.
            Role::Caption if is_upright(lens.viewport) => set(38.0 * unit),
            Role::Caption => set(32.0 * unit),
        }
    }

    fn text(&self, lens: Lens, mut face: Type) -> Setting {
        let share = if is_upright(lens.viewport) && lens.stage.is_none() {
            0.76
        } else {
            0.9
        };
        let set = |face: Type, room: f64| Text::wrapped(&self.words.text, face, Some(room));
        // The card's padding stays, however small the text becomes.
        let room = (share * f64::from(lens.viewport.width) - face.size).max(face.size);
        let widths = self
            .words
            .text
            .split_whitespace()
            .take(MAX_WORDS_MEASURED)
            .map(|word| Text::wrapped(word, face, None).width);
        let longest = widths.fold(0.0, f64::max);
        if longest > room && LEAST_FOR_WHOLE_WORDS * longest < room {
            face.size *= 0.98 * room / longest;
        }
        let mut text = set(face, room);
        while text.height > TALLEST * self.scale * f64::from(lens.viewport.height)
            && face.size > 4.0
        {
            face.size *= 0.85;
            text = set(face, room);
        }
        // Lines of even length read better than a long one and a stray word.
        let narrower = [0.6, 0.7, 0.8, 0.9]
            .into_iter()
            .filter(|share| share * room >= longest)
            .map(|share| Setting {
                text: set(face, share * room),
                face,
                room: share * room,
            });
        let mut as_tall = narrower.filter(|other| other.text.height == text.height);
        let even = if text.height > 1.5 * face.size {
            as_tall.next()
        } else {
            None
        };
        even.unwrap_or(Setting { text, face, room })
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
        let setting = self.text(lens, face);
        let size = Spot {
            x: setting.text.width + face.size,
            y: setting.text.height + 0.45 * face.size,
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
            y: top.min(height - size.y).max(0.0) + self.lowered,
        };
        Layout {
            setting,
            corner,
            size,
        }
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
        let Layout {
            setting,
            mut corner,
            mut size,
        } = self.layout(lens);
        let Setting {
            mut text,
            face,
            room,
        } = setting;
        let lettering = self.words.lettering;
        let progress = if lens.look.reduced_motion {
            1.0
        } else {
            self.presence.progress
        };
        let to_go = (1.0 - progress).powi(3);
        match lettering.entrance {
            Entrance::Pop if progress < 1.0 => {
                // It starts large enough to be read, since a clip's first frame stands for it.
                let scale = 1.0 - 0.3 * to_go;
                let face = Type {
                    size: face.size * scale,
                    ..face
                };
                text = Text::wrapped(&self.words.text, face, Some(room * scale));
                corner.x += size.x * (1.0 - scale) / 2.0;
                corner.y += size.y * (1.0 - scale) / 2.0;
                size = Spot {
                    x: size.x * scale,
                    y: size.y * scale,
                };
            }
            Entrance::Slide => corner.x -= to_go * (corner.x + size.x / 2.0),
            _ => {}
        }
        let colours = lens.look.colours();
        let ink = lettering
            .tint
            .map_or(colours.ink, |tint| colours.of_tint(tint));
        let start = Spot {
            x: corner.x + (size.x - text.width) / 2.0,
            y: corner.y + (size.y - text.height) / 2.0,
        };
        card(patch, colours, corner, size.x, size.y);
        if lettering.entrance == Entrance::Wipe && progress < 1.0 {
            let lines = (text.height / face.size).round();
            text.trace(start, ink, |pixel, ink, cover| {
                let line = ((pixel.y as f64 - start.y) / face.size)
                    .floor()
                    .clamp(0.0, (lines - 1.0).max(0.0));
                let ahead = (progress * lines - line) * text.width - (pixel.x as f64 - start.x);
                patch.blend(
                    pixel,
                    ink,
                    cover * (ahead / face.size).clamp(0.0, 1.0) as f32,
                );
            });
        } else {
            text.draw(patch, start, ink);
        }
        patch.dim(self.presence.opacity);
    }
}
