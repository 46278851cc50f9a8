//! Reads a macrocell file into a tree, without spelling it out.

use std::sync::Arc;

use super::{LEAF_LEVEL, MIDDLE, quadrant_offset};
use crate::{
    formats::{
        Family, Line, PatternFile, ReadError,
        line::is_blank,
        states::{Numbering, State},
    },
    sim::{
        Cell, Error, Id, Pattern, Point, Rule, TILE_LEVEL, Tile, TileKey, TreeBuilder, limits,
        whole_number,
    },
    words::quoted,
};

const DEEPEST: u32 = limits::ROAMING.ilog2() + 1;

#[derive(Clone, Copy)]
enum Shape {
    /// 8x8 cells, a byte a row.
    Leaf([u8; 8]),
    /// 2x2 cells of a multi-state file.
    States([State; 4]),
    /// Indexes of earlier nodes; 0 is empty.
    Quadrants([usize; 4]),
}

#[derive(Clone, Copy)]
struct QuadNode {
    /// The side is 2^level.
    level: u32,
    shape: Shape,
}

fn too_wide() -> String {
    format!("the pattern is wider than the limit of 2^{DEEPEST} cells")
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
    })
}

fn read_branch(
    line: Line<'_>,
    nodes: &[QuadNode],
    family: Family,
    numbering: Numbering,
) -> Result<QuadNode, ReadError> {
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
    let level = u32::try_from(level).map_err(|_| line.error(too_wide()))?;
    let children = [a, b, c, d];
    if level == 1 {
        let mut cells = [State::from(Cell::Dead); 4];
        for (cell, state) in cells.iter_mut().zip(children) {
            *cell = numbering.state(family, state, line)?;
        }
        return Ok(QuadNode {
            level,
            shape: Shape::States(cells),
        });
    }
    for child in children.into_iter().filter(|&child| child != 0) {
        if nodes.get(child).is_none_or(|node| node.level != level - 1) {
            return Err(line.error(format_args!(
                "node {child} is not an earlier node of level {}",
                level - 1
            )));
        }
    }
    Ok(QuadNode {
        level,
        shape: Shape::Quadrants(children),
    })
}

/// Draws a node that is no larger than the tile.
fn draw(nodes: &[QuadNode], index: usize, corner: Point, tile: &mut Tile) {
    let QuadNode { level, shape } = nodes[index];
    match shape {
        _ if index == 0 => {}
        Shape::Quadrants(children) => {
            for (quadrant, child) in children.into_iter().enumerate() {
                draw(
                    nodes,
                    child,
                    corner + quadrant_offset(quadrant, level),
                    tile,
                );
            }
        }
        Shape::States(states) => {
            for (quadrant, state) in states.into_iter().enumerate() {
                let at = corner + quadrant_offset(quadrant, level);
                tile.view_mut().set(at.y as usize, 1 << at.x, state.cell);
                tile.view_mut().set_age(at.y as usize, 1 << at.x, state.age);
            }
        }
        Shape::Leaf(rows) => {
            for (row, cells) in tile.alive[corner.y as usize..].iter_mut().zip(rows) {
                *row |= u64::from(cells) << corner.x;
            }
        }
    }
}

/// Whether a smaller root has the same middle as the file's.
#[derive(Clone, Copy, PartialEq)]
enum Middle {
    Kept,
    Moved,
}

/// Adds a root of half the size, if one can hold all the cells. It is made of four of the old root's sixteen parts.
fn halve_root(nodes: &mut Vec<QuadNode>) -> Option<Middle> {
    let children = |index: usize| match nodes[index].shape {
        Shape::Quadrants(children) => children,
        _ => [0; 4],
    };
    let root = nodes.len() - 1;
    let part = |x: usize, y: usize| children(children(root)[y / 2 * 2 + x / 2])[y % 2 * 2 + x % 2];
    let filled = |parts: &[usize]| parts.iter().filter(|&&index| index != 0).count();
    let all = filled(&children(root).map(children).concat());
    let square_at =
        |at: usize| [0, 1, 2, 3].map(|index| part(at % 3 + index % 2, at / 3 + index / 2));
    const CENTRAL: usize = 4;
    let at = [CENTRAL]
        .into_iter()
        .chain(0..9)
        .find(|&at| filled(&square_at(at)) == all)?;
    let level = nodes[root].level;
    let halved = QuadNode {
        level: if all == 0 { TILE_LEVEL } else { level - 1 },
        shape: Shape::Quadrants(square_at(at)),
    };
    nodes.push(halved);
    Some(if at == CENTRAL {
        Middle::Kept
    } else {
        Middle::Moved
    })
}

/// A small pattern can lie in a root that is deeper than any world. The empty space around it is cut away.
fn trim_root(nodes: &mut Vec<QuadNode>) -> Result<Middle, ReadError> {
    let level = |nodes: &[QuadNode]| nodes[nodes.len() - 1].level;
    let mut middle = Middle::Kept;
    // Cells that lie near the middle keep their place. Once that is lost, the smallest root is the best.
    while (level(nodes) > DEEPEST || middle == Middle::Moved && level(nodes) > TILE_LEVEL)
        && let Some(halved) = halve_root(nodes)
    {
        if halved == Middle::Moved {
            middle = halved;
        }
    }
    if level(nodes) > DEEPEST {
        return Err(ReadError::new(too_wide()));
    }
    Ok(middle)
}

/// The cells of the last node, and where their origin lies.
fn build(nodes: &[QuadNode]) -> Result<(Pattern, Point), Error> {
    let states = nodes.iter().filter_map(|node| match node.shape {
        Shape::States(states) => Some(states.map(|state| state.age)),
        _ => None,
    });
    let greatest_age = states.flatten().max();
    let age_planes = Rule {
        decay: greatest_age.unwrap_or(0),
        ..Rule::LIFE
    }
    .age_planes();
    let drawn = |index: usize| {
        let mut tile = Tile::with_age_planes(age_planes);
        draw(nodes, index, Point::default(), &mut tile);
        tile
    };
    let last = nodes.len() - 1;
    let level = nodes[last].level;
    if level <= TILE_LEVEL {
        let cells = [(TileKey::of(Point::default()), drawn(last))]
            .into_iter()
            .collect();
        let half = (1 << level) / 2;
        return Ok((cells, MIDDLE - Point::new(half, half)));
    }
    let mut builder = TreeBuilder::new(if greatest_age.is_some() {
        2 + age_planes
    } else {
        1
    });
    let mut ids = Vec::new();
    for (index, node) in nodes.iter().enumerate() {
        ids.push(match node.shape {
            _ if node.level == TILE_LEVEL => builder.tile(drawn(index).view())?,
            Shape::Quadrants(children) if (TILE_LEVEL..=level).contains(&node.level) => {
                builder.join(children.map(|child| ids[child]))?
            }
            _ => Id::EMPTY,
        });
    }
    Ok((builder.finish(ids[last], level)?.into(), MIDDLE))
}

pub fn read(text: &str) -> Result<PatternFile, ReadError> {
    let mut file = PatternFile::default();
    let numbering = Numbering::of(text);
    let mut nodes = vec![QuadNode {
        level: 0,
        shape: Shape::Leaf([0; 8]),
    }];

    for line in Line::filled(text).skip(1) {
        if let Some(rule) = line.after("#R") {
            file.set_rule(line.with(rule))?;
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
            nodes.push(read_branch(line, &nodes, file.family, numbering)?);
        } else if line.is_comment() {
            file.notes.take(line);
        } else {
            nodes.push(read_leaf(line)?);
        }
    }
    if nodes.len() == 1 && file.rule.is_none() {
        return Err(ReadError::new(
            "the pattern is cut short: no cells follow its header",
        ));
    }
    if trim_root(&mut nodes)? == Middle::Moved {
        let warning = "it lies farther out than a world reaches, so it was moved to the middle";
        file.warnings.push(warning.to_owned());
    }
    let (cells, position) = build(&nodes).map_err(ReadError::new)?;
    Ok(PatternFile {
        cells: Arc::new(cells),
        position: Some(position),
        ..file
    })
}
