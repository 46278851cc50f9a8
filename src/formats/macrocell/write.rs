//! Writes a board's tree as a macrocell file.

use std::io::{self, Write};

use rustc_hash::FxHashMap;

use super::{LEAF_LEVEL, MIDDLE, quadrant_offset};
use crate::{
    formats::{Family, Notes, notes::GOLLY_TAGS, states::State},
    sim::{Cell, Cells, Id, Pattern, Point, Square, TILE_LEVEL, TileRef, Tree, World},
};

/// The line of a node, counted from 1. An empty one is 0, and has no line.
type Number = usize;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Node {
    /// A byte a row.
    Leaf([u8; 8]),
    /// At level 1 the four are states.
    Branch { level: u32, quadrants: [Number; 4] },
}

struct Writer<'a> {
    out: &'a mut dyn Write,
    family: Family,
    nodes: FxHashMap<Node, Number>,
    squares: FxHashMap<Id, Number>,
}

impl Writer<'_> {
    fn node(&mut self, node: Node) -> io::Result<Number> {
        match (node, self.nodes.get(&node)) {
            (_, Some(&number)) => return Ok(number),
            (
                Node::Leaf([0, 0, 0, 0, 0, 0, 0, 0])
                | Node::Branch {
                    quadrants: [0, 0, 0, 0],
                    ..
                },
                _,
            ) => return Ok(0),
            (
                Node::Branch {
                    level,
                    quadrants: [a, b, c, d],
                },
                _,
            ) => writeln!(self.out, "{level} {a} {b} {c} {d}")?,
            (Node::Leaf(rows), _) => {
                let height = rows
                    .iter()
                    .rposition(|&row| row != 0)
                    .map_or(0, |last| last + 1);
                let spell = |&row: &u8| {
                    let cells = (0..u8::BITS - row.leading_zeros())
                        .map(move |x| if row >> x & 1 == 1 { '*' } else { '.' });
                    cells.chain(['$'])
                };
                writeln!(
                    self.out,
                    "{}",
                    rows[..height].iter().flat_map(spell).collect::<String>()
                )?;
            }
        }
        self.nodes.insert(node, self.nodes.len() + 1);
        Ok(self.nodes.len())
    }

    fn branch(
        &mut self,
        level: u32,
        mut quadrant: impl FnMut(&mut Self, usize) -> io::Result<Number>,
    ) -> io::Result<Number> {
        let quadrants = [
            quadrant(self, 0)?,
            quadrant(self, 1)?,
            quadrant(self, 2)?,
            quadrant(self, 3)?,
        ];
        self.node(Node::Branch { level, quadrants })
    }

    fn part_of_tile(&mut self, tile: TileRef<'_>, corner: Point, level: u32) -> io::Result<Number> {
        let row = corner.y as usize;
        let columns = u64::MAX >> (64 - (1 << level)) << corner.x;
        if tile.alive[row..][..1 << level]
            .iter()
            .all(|cells| cells & columns == 0)
        {
            Ok(0)
        } else if level == 0 {
            let cell = if tile.red[row] & columns == 0 {
                Cell::Blue
            } else {
                Cell::Red
            };
            Ok(self.family.number(State {
                cell,
                age: tile.age(row, corner.x as u32),
            }))
        } else if level == LEAF_LEVEL && self.family == Family::Plain {
            self.node(Node::Leaf(std::array::from_fn(|y| {
                (tile.alive[row + y] >> corner.x) as u8
            })))
        } else {
            self.branch(level, |writer, index| {
                writer.part_of_tile(tile, corner + quadrant_offset(index, level), level - 1)
            })
        }
    }

    fn square(&mut self, square: Option<Square<'_>>) -> io::Result<Number> {
        let Some(square) = square else { return Ok(0) };
        if let Some(&number) = self.squares.get(&square.id) {
            return Ok(number);
        }
        let number = if square.level == TILE_LEVEL {
            self.part_of_tile(square.to_tile().view(), Point::default(), TILE_LEVEL)?
        } else {
            self.branch(square.level, |writer, index| {
                writer.square(square.quarter(index))
            })?
        };
        self.squares.insert(square.id, number);
        Ok(number)
    }
}

pub fn write(world: &World, notes: &Notes, out: &mut dyn Write) -> anyhow::Result<()> {
    let settings = world.settings();
    let family = Family::for_writing(Some(settings.rule), world.census().red);
    writeln!(out, "[M2] (uprising)")?;
    writeln!(out, "#R {}", family.spell(settings.rule_spec()))?;
    if world.generation() > 0 {
        writeln!(out, "#G {}", world.generation())?;
    }
    notes.write(&GOLLY_TAGS, out)?;
    let cells =
        Pattern::from(Tree::of_cells(world)).placed(Point::default() - world.centre() - MIDDLE)?;
    let mut writer = Writer {
        out,
        family,
        nodes: FxHashMap::default(),
        squares: FxHashMap::default(),
    };
    writer.square(cells.tree().and_then(Tree::root))?;
    Ok(())
}
