//! A tree as words, for saves. `docs/scenarios.md` has the format.

use std::io::{self, Read};

use super::{Id, LEAF, LEAF_LEVEL, LEAST_ROOT_LEVEL, MOST_PLANES, Root, Tree, store::Store};
use crate::sim::limits;

fn words<const N: usize>(source: &mut dyn Read) -> io::Result<[u32; N]> {
    let mut bytes = [[0; 4]; N];
    source.read_exact(bytes.as_flattened_mut())?;
    Ok(bytes.map(u32::from_le_bytes))
}

impl Tree {
    pub fn to_bytes(&self) -> Vec<u8> {
        let squares = self.squares();
        let leaves = &squares.leaves[squares.planes..];
        let branches = &squares.branches[1..];
        let header = [
            squares.planes,
            leaves.len() / squares.planes,
            branches.len(),
        ]
        .map(|count| count as u32);
        let quarters = branches
            .iter()
            .flat_map(|branch| branch.quarters)
            .map(|id| id.0);
        let words = header
            .into_iter()
            .chain(leaves.as_flattened().iter().copied())
            .chain(quarters);
        words.flat_map(u32::to_le_bytes).collect()
    }

    pub fn read(source: &mut dyn Read) -> io::Result<Self> {
        let [planes, leaf_count, branch_count] = words(source)?.map(|count| count as usize);
        let bytes = (planes.min(MOST_PLANES) * size_of::<super::LeafPlane>()) as u64
            * leaf_count as u64
            + 32 * branch_count as u64;
        if !(1..=MOST_PLANES).contains(&planes) || bytes > limits::BOARD_BYTES as u64 {
            return Err(io::Error::other("the tree passes the limit of 1 GiB"));
        }
        let mut store = Store::new(planes);
        let mut leaves = vec![Id::EMPTY];
        let mut leaf = vec![[0; LEAF]; planes];
        for _ in 0..leaf_count {
            leaf[0] = words(source)?;
            for plane in 1..planes {
                let rows: [u32; LEAF] = words(source)?;
                leaf[plane] = std::array::from_fn(|row| rows[row] & leaf[0][row]);
            }
            leaves.push(store.leaf(&leaf));
        }
        let mut branches = vec![Root::EMPTY];
        for _ in 0..branch_count {
            let mut level = None;
            let mut quarters = words(source)?.map(Id);
            for id in quarters.iter_mut().filter(|id| **id != Id::EMPTY) {
                let quarter = match id.is_leaf() {
                    true => leaves.get(id.index()).map(|&id| Root {
                        id,
                        level: LEAF_LEVEL,
                    }),
                    false => branches.get(id.index()).copied(),
                };
                let quarter =
                    quarter.filter(|quarter| *level.get_or_insert(quarter.level) == quarter.level);
                *id = quarter
                    .ok_or_else(|| {
                        io::Error::other("a branch's quarters are not earlier squares of one size")
                    })?
                    .id;
            }
            let level = level
                .filter(|&level| level < i64::BITS)
                .ok_or_else(|| io::Error::other("a branch is empty or too large"))?;
            branches.push(Root {
                id: store.join(quarters),
                level: level + 1,
            });
        }
        let root = branches[branch_count];
        if root.level < LEAST_ROOT_LEVEL {
            return Err(io::Error::other("the root is too small"));
        }
        let root = store.shrunk(root);
        store.checked(root).map_err(io::Error::other)
    }
}
