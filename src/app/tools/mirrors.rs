//! Repeats a drawing about the middle of the world.

use super::figures::Figure;
use crate::{
    app::command::{Posture, Symmetry},
    paint::Spot,
    sim::{Cell, Cells, Cover, Heading, Pattern, Point, Rect, Run, Settings, cells_along},
};

/// One of the eight ways in which a square can lie on itself.
#[derive(Clone, Copy, PartialEq)]
struct Reflection {
    /// Where a step to the east and one to the south go.
    east: Point,
    south: Point,
}

impl Reflection {
    fn of(self, by: Point) -> Point {
        Point::new(
            by.x * self.east.x + by.y * self.south.x,
            by.x * self.east.y + by.y * self.south.y,
        )
    }
}

pub struct Mirrors {
    /// Twice the middle's place, since that may lie between cells.
    doubled_middle: Point,
    /// The first leaves all as it is.
    reflections: Vec<Reflection>,
}

impl Mirrors {
    /// A single mirror stands upright on the screen, however the board is turned.
    pub fn new(symmetry: Symmetry, settings: &Settings, posture: Posture) -> Self {
        let flipped = |[across, down]: [i64; 2]| Reflection {
            east: Point::new(across, 0),
            south: Point::new(0, down),
        };
        let signs: &[[i64; 2]] = match (symmetry, posture) {
            (Symmetry::Single, _) => &[[1, 1]],
            (Symmetry::Mirror, Posture::Level) => &[[1, 1], [-1, 1]],
            (Symmetry::Mirror, Posture::Turned) => &[[1, 1], [1, -1]],
            (Symmetry::FourWays | Symmetry::Kaleidoscope, _) => {
                &[[1, 1], [-1, 1], [1, -1], [-1, -1]]
            }
        };
        let mut reflections: Vec<Reflection> = signs.iter().copied().map(flipped).collect();
        if symmetry == Symmetry::Kaleidoscope {
            let transposed =
                signs
                    .iter()
                    .copied()
                    .map(flipped)
                    .map(|Reflection { east, south }| Reflection {
                        east: south,
                        south: east,
                    });
            reflections.extend(transposed);
        }
        Self {
            doubled_middle: settings
                .region()
                .map(|world| world.top_left() + world.bottom_right())
                .unwrap_or_default(),
            reflections,
        }
    }

    pub fn middle(&self) -> Spot {
        Spot {
            x: (self.doubled_middle.x + 1) as f64 / 2.0,
            y: (self.doubled_middle.y + 1) as f64 / 2.0,
        }
    }

    /// The direction of each mirror's line through the middle.
    pub fn lines(&self) -> impl Iterator<Item = Point> {
        let directions = [
            Point::new(1, 0),
            Point::new(0, 1),
            Point::new(1, 1),
            Point::new(1, -1),
        ];
        directions.into_iter().filter(|&along| {
            self.reflections[1..]
                .iter()
                .any(|mirror| mirror.of(along) == along)
        })
    }

    fn image(&self, reflection: Reflection, cell: Point) -> Point {
        let doubled = reflection.of(cell + cell - self.doubled_middle) + self.doubled_middle;
        Point::new(doubled.x.div_euclid(2), doubled.y.div_euclid(2))
    }

    pub fn cells(&self, cell: Point) -> impl Iterator<Item = Point> {
        self.reflections
            .iter()
            .map(move |&reflection| self.image(reflection, cell))
    }

    pub fn headings(&self, towards: Heading) -> impl Iterator<Item = Heading> {
        self.reflections
            .iter()
            .map(move |reflection| Heading::of(reflection.of(towards.step())))
    }

    fn cover(&self, reflection: Reflection, cover: &Cover) -> Cover {
        let image = |cell| self.image(reflection, cell);
        let area_image =
            |area: Rect| Rect::spanning(image(area.top_left()), image(area.bottom_right()));
        match cover {
            Cover::Area(area) => Cover::Area(area_image(*area)),
            // A line between two mirrored ends is not always the mirrored line, and Life would show it.
            Cover::Stroke { path, radius } if cover.check().is_ok() => Cover::Stroke {
                path: cells_along(path).into_iter().map(image).collect(),
                radius: *radius,
            },
            Cover::Stroke { .. } => cover.clone(),
            Cover::Shape { cells, at } => {
                let mut mirrored = Pattern::default();
                cells.for_each_run(|run| {
                    let area =
                        area_image(Rect::new(run.start.x, run.start.y, run.length, 1).moved(*at));
                    for y in area.y..area.bottom() {
                        mirrored.add(Run::living(Point::new(area.x, y), area.width, Cell::Blue));
                    }
                });
                Cover::of(mirrored)
            }
        }
    }

    pub fn repeat(&self, figures: Vec<Figure>) -> Vec<Figure> {
        if self.reflections.len() == 1 {
            return figures;
        }
        let mut images = Vec::new();
        for figure in &figures {
            for (&reflection, towards) in self.reflections.iter().zip(self.headings(figure.towards))
            {
                images.push(Figure {
                    cover: self.cover(reflection, &figure.cover),
                    towards,
                });
            }
        }
        images
    }
}
