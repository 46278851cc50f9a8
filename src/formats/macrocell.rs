//! Golly's macrocell format: a quadtree, children first and the root last.

use std::sync::Arc;

use super::{Family, Line, PatternFile, ReadError, line::is_blank};
use crate::{
    sim::{Cell, Error, Pattern, Point, Run, TILE, limits, whole_number},
    words::quoted,
};

const LEAF_LEVEL: u32 = 3;
const TILE_LEVEL: u32 = TILE.ilog2();
const DEEPEST: u32 = limits::REACH.ilog2() + 1;

#[derive(Clone, Copy)]
enum Shape {
    /// 8x8 cells, a byte a row.
    Leaf([u8; 8]),
    /// 2x2 cells of a multi-state file.
    States([Cell; 4]),
    /// Indexes of earlier nodes; 0 is empty.
    Quadrants([usize; 4]),
}

#[derive(Clone, Copy)]
struct QuadNode {
    /// The side is 2^level.
    level: u32,
    shape: Shape,
    /// How many tiles its live cells need.
    tiles: usize,
}

fn read_leaf(line: Line<'_>) -> Result<QuadNode, ReadError> {
    let mut rows = [0u8; 8];
    let mut x = 0;
    let mut y = 0;
    for letter in line.text.chars().filter(|letter| !letter.is_whitespace()) {
        match letter {
            '$' => {
                x = 0;
                y += 1;
            }
            '.' => x += 1,
            '*' if x < 8 && y < 8 => {
                rows[y] |= 1 << x;
                x += 1;
            }
            '*' => return Err(line.error("a leaf is larger than 8x8")),
            _ => return Err(line.unexpected(letter)),
        }
    }
    Ok(QuadNode {
        level: LEAF_LEVEL,
        shape: Shape::Leaf(rows),
        tiles: usize::from(rows != [0; 8]),
    })
}

fn read_branch(line: Line<'_>, nodes: &[QuadNode], family: Family) -> Result<QuadNode, ReadError> {
    let numbers: Option<Vec<usize>> = line
        .text
        .split(is_blank)
        .filter(|word| !word.is_empty())
        .map(|word| word.parse().ok())
        .collect();
    let Some(&[level @ 1..=usize::MAX, a, b, c, d]) = numbers.as_deref() else {
        return Err(line.error(format_args!(
            "expected a level and four nodes, not {}",
            quoted(line.text)
        )));
    };
    if level > DEEPEST as usize {
        return Err(line.error(format_args!(
            "the pattern is wider than the limit of 2^{DEEPEST} cells"
        )));
    }
    let level = level as u32;
    let children = [a, b, c, d];
    if level == 1 {
        let mut cells = [Cell::Dead; 4];
        for (cell, state) in cells.iter_mut().zip(children) {
            *cell = family.cell(state, line)?;
        }
        return Ok(QuadNode {
            level,
            shape: Shape::States(cells),
            tiles: usize::from(cells != [Cell::Dead; 4]),
        });
    }
    let mut tiles = 0usize;
    for child in children.into_iter().filter(|&child| child != 0) {
        let Some(node) = nodes.get(child).filter(|node| node.level == level - 1) else {
            return Err(line.error(format_args!(
                "node {child} is not an earlier node of level {}",
                level - 1
            )));
        };
        tiles = tiles.saturating_add(node.tiles);
    }
    Ok(QuadNode {
        level,
        shape: Shape::Quadrants(children),
        tiles: if level <= TILE_LEVEL {
            tiles.min(1)
        } else {
            tiles
        },
    })
}

fn expand(nodes: &[QuadNode], index: usize, corner: Point, cells: &mut Pattern) {
    let QuadNode {
        level,
        shape,
        tiles: 1..,
    } = nodes[index]
    else {
        return;
    };
    let quadrant =
        |index: i64| corner + Point::new((index % 2) << (level - 1), (index / 2) << (level - 1));
    match shape {
        Shape::Quadrants(children) => {
            for (index, child) in (0..).zip(children) {
                expand(nodes, child, quadrant(index), cells);
            }
        }
        Shape::States(states) => {
            for (index, state) in (0..).zip(states) {
                if state != Cell::Dead {
                    cells.add_cell(quadrant(index), state);
                }
            }
        }
        Shape::Leaf(rows) => {
            for (y, mut row) in (0..).zip(rows.map(u32::from)) {
                while row != 0 {
                    let x = row.trailing_zeros();
                    let length = (row >> x).trailing_ones();
                    cells.add(Run {
                        start: corner + Point::new(x.into(), y),
                        length: length.into(),
                        state: Cell::Blue,
                    });
                    row = row >> (x + length) << (x + length);
                }
            }
        }
    }
}

pub fn read(text: &str) -> Result<PatternFile, ReadError> {
    let mut file = PatternFile::default();
    let mut nodes = vec![QuadNode {
        level: 0,
        shape: Shape::Leaf([0; 8]),
        tiles: 0,
    }];

    for line in Line::filled(text).skip(1) {
        if let Some(rule) = line.after("#R") {
            file.rule = Some(line.rule(rule)?);
            file.family = Family::of(rule);
        } else if let Some(generation) = line.after("#G") {
            let bad = |why| {
                line.error(format_args!(
                    "the generation is {}: {why}",
                    quoted(generation)
                ))
            };
            file.generation = whole_number(generation, 0..=limits::GENERATION).map_err(bad)?;
        } else if line
            .text
            .starts_with(|letter: char| letter.is_ascii_digit())
        {
            nodes.push(read_branch(line, &nodes, file.family)?);
        } else if line.is_comment() {
            file.notes.take(line);
        } else {
            nodes.push(read_leaf(line)?);
        }
    }
    let root = nodes[nodes.len() - 1];
    if nodes.len() == 1 && file.rule.is_none() {
        return Err(ReadError::new(
            "the pattern is cut short: no cells follow its header",
        ));
    }
    if root.tiles > limits::TILES {
        return Err(ReadError::new(Error::BoardLimit));
    }
    let mut cells = Pattern::default();
    expand(&nodes, nodes.len() - 1, Point::default(), &mut cells);
    // Golly puts the top left cell of the root's south-east quadrant at 0,1.
    let half = (1 << root.level) / 2;
    Ok(PatternFile {
        cells: Arc::new(cells),
        position: Some(Point::new(-half, 1 - half)),
        ..file
    })
}
