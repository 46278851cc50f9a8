//! The memory of a finite world's tiles.

use std::ops::{Deref, DerefMut};

use memmap2::MmapMut;

use crate::sim::Rows;

const HUGE_PAGE: usize = 2 << 20;

/// A fixed number of tiles. Many are mapped, so that Linux can be asked for huge pages: a step of a large board
/// otherwise spends a fifth of its time on finding its pages.
pub enum Slab {
    Heap(Vec<Rows>),
    Mapped(MmapMut),
}

impl Slab {
    pub fn zeroed(tiles: usize) -> Self {
        let bytes = tiles * size_of::<Rows>();
        if bytes >= HUGE_PAGE
            && let Ok(pages) = MmapMut::map_anon(bytes)
        {
            // It is only advice, which a kernel without huge pages refuses.
            #[cfg(target_os = "linux")]
            pages.advise(memmap2::Advice::HugePage).ok();
            return Self::Mapped(pages);
        }
        Self::Heap(vec![Rows::ZERO; tiles])
    }
}

impl Clone for Slab {
    fn clone(&self) -> Self {
        let mut copy = Self::zeroed(self.len());
        copy.copy_from_slice(self);
        copy
    }
}

impl Deref for Slab {
    type Target = [Rows];

    #[inline(always)]
    fn deref(&self) -> &[Rows] {
        match self {
            Self::Heap(tiles) => tiles,
            Self::Mapped(pages) => bytemuck::cast_slice(pages),
        }
    }
}

impl DerefMut for Slab {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [Rows] {
        match self {
            Self::Heap(tiles) => tiles,
            Self::Mapped(pages) => bytemuck::cast_slice_mut(pages),
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::{sim::Cells, testing::world};

    #[test]
    fn a_mapped_world_and_its_copy_step_as_the_plane_does() {
        let start = "preset = 'immigration'\npolarization = 0.2\npattern = 'acorn'\nposition = [4000, 4000]\n";
        let mut mapped = world(&format!("{start}size = '4100x4100'"));
        let mut plane = world(start);
        assert_eq!(mapped.tile_count(), 65 * 65);
        let mut copy = mapped.clone();
        for world in [&mut mapped, &mut copy, &mut plane] {
            for _ in 0..20 {
                world.step().unwrap();
            }
        }
        assert_eq!([mapped.hash(), copy.hash()], [plane.hash(); 2]);
    }
}
