//! What is to be painted on each cell of a board.

use super::{Country, Walls, plane::Plane};
use crate::{
    paint::levels::index,
    sim::{Heading, Point, Rect, Terrain, Texture},
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Surface {
    Soil,
    Hill,
    Paving,
    /// A side's own ground, such as a rally's.
    Muster,
    Fuse,
    Powder,
    River(Heading),
    Lake,
    Ice,
    Wall,
}

#[derive(PartialEq)]
pub struct Survey {
    pub board: Rect,
    surfaces: Vec<Surface>,
}

impl Survey {
    pub fn of(country: &Country, terrain: &Terrain, board: Rect) -> Self {
        let surface = |cell: Point| {
            let Some(laid) = terrain.at(cell) else {
                let is_paved = country.squares.iter().any(|square| square.contains(cell));
                return if is_paved {
                    Surface::Paving
                } else {
                    Surface::Soil
                };
            };
            match terrain.ground_at(cell).texture {
                Texture::Bricks if country.walls == Walls::Water => Surface::Lake,
                Texture::Bricks => Surface::Wall,
                // A fuse goes on through its doors, which are chequered.
                Texture::Cord | Texture::Checks => Surface::Fuse,
                Texture::Grains => Surface::Powder,
                Texture::Arrows => Surface::River(laid.towards),
                Texture::Frost => Surface::Ice,
                Texture::Trees => Surface::Hill,
                Texture::Squares | Texture::Rings if terrain.ground_at(cell).tie.is_some() => {
                    Surface::Muster
                }
                _ => Surface::Paving,
            }
        };
        Self {
            board,
            surfaces: board.points().map(surface).collect(),
        }
    }

    /// There is none beside the board.
    pub fn at(&self, cell: Point) -> Option<Surface> {
        let is_on_board = self.board.contains(cell);
        is_on_board.then(|| self.surfaces[index(self.board, cell)])
    }

    /// It is 1 on the cells that are wanted, and 0 elsewhere. There is none if no cell is.
    pub fn mask(&self, is_wanted: impl Fn(Surface) -> bool) -> Option<Plane> {
        let value = |cell| f32::from(self.at(cell).is_some_and(&is_wanted));
        let has_any = self.surfaces.iter().any(|&surface| is_wanted(surface));
        has_any.then(|| Plane::of(self.board, value))
    }
}
