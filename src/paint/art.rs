//! The games' drawings. Each is a square SVG file of plain paths, in which `currentColor` is the livery of its side.

use std::sync::LazyLock;

use kurbo::{BezPath, PathEl};
use tiny_skia::{LineCap, LineJoin, Path, PathBuilder, Stroke, Transform};

use super::{Patch, Rgb, Spot, Viewport};
use crate::sim::{Rect, named_values};

/// Of a file's `viewBox`.
const SIDE: f32 = 64.0;
/// A dark line round the whole drawing keeps it clear of any board.
const OUTLINE: Rgb = Rgb::hex(0x15121c);
const OUTLINE_WIDTH: f32 = 3.2;

macro_rules! drawings {
    ($($variant:ident = $name:literal,)+) => {
        named_values! {
            pub enum Art { $($variant = $name,)+ }
        }

        const FILES: &[&str] = &[$(include_str!(concat!("../../assets/art/", $name, ".svg"))),+];
    };
}

drawings! {
    Arrows = "arrows",
    Barrel = "barrel",
    Blossom = "blossom",
    Bolt = "bolt",
    Bomb = "bomb",
    Cactus = "cactus",
    Camp = "camp",
    Capital = "capital",
    Captain = "captain",
    Catapult = "catapult",
    Church = "church",
    Crystal = "crystal",
    DeadTree = "dead-tree",
    Farm = "farm",
    Flowers = "flowers",
    Fort = "fort",
    Fountain = "fountain",
    Hall = "hall",
    Hay = "hay",
    Heather = "heather",
    Horn = "horn",
    Hourglass = "hourglass",
    Lantern = "lantern",
    Market = "market",
    Mesa = "mesa",
    Mill = "mill",
    Mountain = "mountain",
    Pine = "pine",
    Port = "port",
    Queen = "queen",
    Rebel = "rebel",
    Reeds = "reeds",
    Rock = "rock",
    Sheep = "sheep",
    Shield = "shield",
    Ship = "ship",
    SnowyPine = "snowy-pine",
    Soldiers = "soldiers",
    Squire = "squire",
    Standard = "standard",
    Star = "star",
    Sun = "sun",
    Swords = "swords",
    Tree = "tree",
    Trophy = "trophy",
    Village = "village",
    Warlord = "warlord",
    Wave = "wave",
    Well = "well",
    Wheel = "wheel",
}

struct Shape {
    path: Path,
    /// With none, it is in the livery.
    colour: Option<Rgb>,
    opacity: f32,
    /// With none, it is filled.
    line_width: Option<f32>,
}

fn path_of(text: &str) -> Option<Path> {
    let mut path = PathBuilder::new();
    for part in BezPath::from_svg(text).ok()? {
        match part {
            PathEl::MoveTo(to) => path.move_to(to.x as f32, to.y as f32),
            PathEl::LineTo(to) => path.line_to(to.x as f32, to.y as f32),
            PathEl::QuadTo(by, to) => {
                path.quad_to(by.x as f32, by.y as f32, to.x as f32, to.y as f32)
            }
            PathEl::CurveTo(first, second, to) => {
                let [x1, y1, x2, y2, x, y] =
                    [first.x, first.y, second.x, second.y, to.x, to.y].map(|value| value as f32);
                path.cubic_to(x1, y1, x2, y2, x, y);
            }
            PathEl::ClosePath => path.close(),
        }
    }
    path.finish()
}

impl Shape {
    fn of(node: roxmltree::Node<'_, '_>) -> Option<Self> {
        let number = |name| node.attribute(name).and_then(|text| text.parse().ok());
        let colour = match node.attribute("stroke").or(node.attribute("fill"))? {
            "currentColor" => None,
            code => Some(Rgb::hex(
                u32::from_str_radix(code.strip_prefix('#')?, 16).ok()?,
            )),
        };
        Some(Self {
            path: path_of(node.attribute("d")?)?,
            colour,
            opacity: number("opacity").unwrap_or(1.0),
            line_width: number("stroke-width"),
        })
    }

    fn all_in(file: &str) -> Option<Vec<Self>> {
        let document = roxmltree::Document::parse(file).ok()?;
        let paths = document.root_element().children();
        paths
            .filter(|node| node.is_element())
            .map(Self::of)
            .collect()
    }
}

impl Art {
    fn shapes(self) -> &'static [Shape] {
        static READ: LazyLock<Vec<Vec<Shape>>> = LazyLock::new(|| {
            let read = |file: &&str| Shape::all_in(file).expect("the tests draw every file");
            FILES.iter().map(read).collect()
        });
        &READ[self as usize]
    }

    /// In a square of pixels.
    pub(super) fn draw(self, patch: &mut Patch, middle: Spot, side: f64, livery: Rgb) {
        let scale = side as f32 / (SIDE + OUTLINE_WIDTH);
        let place = Transform::from_translate(-SIDE / 2.0, -SIDE / 2.0)
            .post_scale(scale, scale)
            .post_translate(middle.x as f32, middle.y as f32);
        let line = |width: f32| Stroke {
            width: width * scale,
            line_cap: LineCap::Round,
            line_join: LineJoin::Round,
            ..Stroke::default()
        };
        let placed = |shape: &'static Shape| Some((shape, shape.path.clone().transform(place)?));
        let shapes: Vec<_> = self.shapes().iter().filter_map(placed).collect();
        for (shape, path) in shapes.iter().filter(|(shape, _)| shape.opacity == 1.0) {
            let width = shape.line_width.unwrap_or(0.0) + OUTLINE_WIDTH;
            patch.stroke(path, &line(width), OUTLINE, 1.0);
        }
        for (shape, path) in &shapes {
            let colour = shape.colour.unwrap_or(livery);
            match shape.line_width {
                Some(width) => patch.stroke(path, &line(width), colour, shape.opacity),
                None => patch.fill(path, colour, shape.opacity),
            }
        }
    }

    /// A square of RGBA pixels, whose colours are multiplied by their alpha.
    pub fn picture(self, side: u32, livery: Rgb) -> Vec<u8> {
        let mut patch = Patch::new(Viewport {
            width: side,
            height: side,
        });
        patch.cover(Rect::new(0, 0, side.into(), side.into()));
        let half = f64::from(side) / 2.0;
        self.draw(&mut patch, Spot { x: half, y: half }, side.into(), livery);
        patch.bytes().to_vec()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_drawing_fills_much_of_its_square_and_leaves_the_top_corner_clear() {
        for art in Art::ALL {
            let picture = art.picture(32, Rgb::WHITE);
            let covered = picture.chunks(4).filter(|pixel| pixel[3] > 0).count();
            assert!((200..950).contains(&covered), "{art}: {covered}");
            assert_eq!(picture[3], 0, "{art}");
        }
    }

    #[test]
    fn a_roof_takes_its_livery() {
        let livery = Rgb([1, 2, 250]);
        let picture = Art::Hall.picture(64, livery);
        assert!(picture.chunks(4).any(|pixel| pixel == livery.opaque()));
    }
}
