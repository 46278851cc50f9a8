//! Text in any script: shaped, in the bundled typeface where it has the letters, and otherwise in the system's.

use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};

use cosmic_text::{
    Align, Attrs, Buffer, CacheKeyFlags, Color, Fallback, Family, FontSystem, Metrics,
    PlatformFallback, Shaping, SwashCache, Weight,
    fontdb::{Database, FaceInfo, Source},
};
use unicode_script::Script;

use super::{Patch, Rgb, Spot};
use crate::sim::{Point, Rect};

/// The overlay's own typeface.
pub const FONT: &[u8] = ttf_inter::REGULAR;
/// Its name here, which no other version on the system can have.
const FAMILY: &str = "Uprising";
const EMOJI_FAMILIES: [&str; 3] = ["Noto Color Emoji", "Apple Color Emoji", "Segoe UI Emoji"];
/// A size is the height of the typeface's line, which is so many ems.
const LINE_EMS: f32 = 1.21;
/// No frame could show more.
pub const MAX_LETTERS: usize = 600;
const MAX_CACHED_GLYPHS: usize = 1000;

/// The system's own order, but with emoji in colour before a text face can offer them in outline.
struct EmojiFirst(Vec<&'static str>);

impl Fallback for EmojiFirst {
    fn common_fallback(&self) -> &[&'static str] {
        &self.0
    }

    fn forbidden_fallback(&self) -> &[&'static str] {
        PlatformFallback.forbidden_fallback()
    }

    fn script_fallback(&self, script: Script, locale: &str) -> &[&'static str] {
        PlatformFallback.script_fallback(script, locale)
    }
}

struct Typesetter {
    fonts: FontSystem,
    glyphs: SwashCache,
}

fn is_emoji(face: &FaceInfo) -> bool {
    face.families
        .iter()
        .any(|(family, _)| EMOJI_FAMILIES.contains(&family.as_str()))
}

fn add_faces(database: &mut Database) {
    let bundled = [
        FONT,
        epaint_default_fonts::HACK_REGULAR,
        epaint_default_fonts::NOTO_EMOJI_REGULAR,
    ];
    let ids = bundled.map(|bytes| database.load_font_source(Source::Binary(Arc::new(bytes))));
    let mut own = database
        .face(ids[0][0])
        .expect("the bundled fonts are valid")
        .clone();
    own.families[0].0 = FAMILY.to_owned();
    // A face stands in only for its own weight, and emoji have just one.

    let bold = |face: &FaceInfo| FaceInfo {
        weight: Weight::BOLD,
        ..face.clone()
    };
    let bold_emoji: Vec<FaceInfo> = database
        .faces()
        .filter(|face| is_emoji(face))
        .map(bold)
        .collect();
    for face in bold_emoji.into_iter().chain([own]) {
        database.push_face_info(face);
    }
}

fn typesetter() -> MutexGuard<'static, Typesetter> {
    static SHARED: LazyLock<Mutex<Typesetter>> = LazyLock::new(|| {
        let (locale, mut database) = FontSystem::new().into_locale_and_db();
        add_faces(&mut database);
        let fallback = EmojiFirst([&EMOJI_FAMILIES, PlatformFallback.common_fallback()].concat());
        Mutex::new(Typesetter {
            fonts: FontSystem::new_with_locale_and_db_and_fallback(locale, database, fallback),
            glyphs: SwashCache::new(),
        })
    });
    SHARED.lock().unwrap_or_else(PoisonError::into_inner)
}

#[derive(Clone, Copy)]
pub struct Type {
    /// In pixels.
    pub size: f64,
    pub weight: Weight,
}

impl Type {
    pub fn plain(size: f64) -> Self {
        Self {
            size,
            weight: Weight::NORMAL,
        }
    }

    pub fn bold(size: f64) -> Self {
        Self {
            size,
            weight: Weight::BOLD,
        }
    }
}

/// Lines that have been laid out, each centred under the others.
pub struct Text {
    buffer: Buffer,
    /// In pixels.
    pub width: f64,
    pub height: f64,
}

impl Text {
    pub fn line(text: &str, size: f64) -> Self {
        Self::wrapped(text, Type::plain(size), None)
    }

    /// No wider than `room`.
    pub fn wrapped(text: &str, face: Type, room: Option<f64>) -> Self {
        let text: String = text.trim().chars().take(MAX_LETTERS).collect();
        let size = (face.size as f32).max(1.0);
        let mut buffer = Buffer::new_empty(Metrics::new(size / LINE_EMS, size));
        let attributes = Attrs::new()
            .family(Family::Name(FAMILY))
            .weight(face.weight)
            .cache_key_flags(CacheKeyFlags::DISABLE_HINTING);
        buffer.set_size(room.map(|room| room as f32), None);
        buffer.set_text(&text, &attributes, Shaping::Advanced, Some(Align::Left));
        buffer.shape_until_scroll(&mut typesetter().fonts, false);
        let widths = buffer.layout_runs().map(|line| line.line_w);
        Self {
            width: widths.fold(0.0, f32::max).into(),
            height: buffer.layout_runs().count() as f64 * f64::from(size),
            buffer,
        }
    }

    /// `at` is its top left.
    pub fn draw(&self, patch: &mut Patch, at: Spot, colour: Rgb) {
        let far = Spot {
            x: at.x + self.width,
            y: at.y + self.height,
        };
        let overhang = self.buffer.metrics().line_height as i64 / 3;
        patch.cover(Rect::spanning(at.cell(), far.cell()).grown(overhang));
        self.trace(at, colour, |pixel, colour, cover| {
            // A little extra weight keeps it legible through a video codec.
            patch.blend(pixel, colour, (cover * 255.0 / 222.0).min(1.0));
        });
    }

    /// Gives `ink` each pixel of the letters, with its colour and the share of it that they cover.
    pub fn trace(&self, at: Spot, colour: Rgb, mut ink: impl FnMut(Point, Rgb, f32)) {
        let Typesetter { fonts, glyphs } = &mut *typesetter();
        if glyphs.image_cache.len() > MAX_CACHED_GLYPHS {
            glyphs.image_cache.clear();
        }
        let [red, green, blue] = colour.0;
        for line in self.buffer.layout_runs() {
            let first = line
                .glyphs
                .iter()
                .map(|glyph| glyph.x)
                .fold(f32::MAX, f32::min);
            let left = at.x as f32 + (self.width as f32 - line.line_w) / 2.0 - first;
            for glyph in line.glyphs {
                let placed = glyph.physical((left, (at.y as f32 + line.line_y).round()), 1.0);
                glyphs.with_pixels(
                    fonts,
                    placed.cache_key,
                    Color::rgb(red, green, blue),
                    |x, y, dot| {
                        let pixel = Point::new((placed.x + x).into(), (placed.y + y).into());
                        ink(
                            pixel,
                            Rgb([dot.r(), dot.g(), dot.b()]),
                            f32::from(dot.a()) / 255.0,
                        );
                    },
                );
            }
        }
    }
}

/// The letters of `text` that no typeface here has, each once.
pub fn missing_letters(text: &str) -> Vec<char> {
    let set = Text::line(text, 20.0);
    let mut missing = Vec::new();
    for line in set.buffer.layout_runs() {
        let boxes = line.glyphs.iter().filter(|glyph| glyph.glyph_id == 0);
        missing.extend(boxes.flat_map(|glyph| line.text[glyph.start..glyph.end].chars()));
    }
    missing.sort_unstable();
    missing.dedup();
    missing
}

/// A typeface of the system's, for the overlay to show what is typed.
pub struct Face {
    pub name: String,
    pub bytes: Vec<u8>,
    pub index: u32,
}

/// Those that `text` is set in, and that `is_wanted` takes by name. Colour emoji are left out.
pub fn faces_for(text: &str, mut is_wanted: impl FnMut(&str) -> bool) -> Vec<Face> {
    let set = Text::line(text, 20.0);
    let typesetter = typesetter();
    let database = typesetter.fonts.db();
    let glyphs = set.buffer.layout_runs().flat_map(|line| line.glyphs);
    let used = glyphs.filter_map(|glyph| database.face(glyph.font_id));
    used.filter(|face| {
        !matches!(face.source, Source::Binary(_))
            && !is_emoji(face)
            && is_wanted(&face.post_script_name)
    })
    .filter_map(|face| {
        let name = face.post_script_name.clone();
        database.with_face_data(face.id, |bytes, index| Face {
            name,
            bytes: bytes.to_vec(),
            index,
        })
    })
    .collect()
}
