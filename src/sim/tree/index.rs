//! Finds a stored square by its hash.
//!
//! HashLife waits on memory more than on anything else. An entry here is four bytes, and holds enough of the hash that
//! a square which is new is nearly always known to be so from one cache line.

/// The rest of an entry is a part of the hash.
const PLACE_BITS: u32 = 26;
const PLACE_MASK: u32 = (1 << PLACE_BITS) - 1;
const LEAST_ENTRIES: usize = 256;

/// Open addressing, never more than half full. An entry of 0 is free, as place 0 is never listed.
pub struct Index {
    entries: Vec<u32>,
}

/// Where a square that was not found would go.
pub struct Vacancy {
    at: usize,
    tag: u32,
}

impl Index {
    /// Of squares with these hashes, at places from 1 on, and with room for as many again.
    pub fn of(hashes: impl ExactSizeIterator<Item = u64>) -> Self {
        let mut index = Self {
            entries: Vec::new(),
        };
        index.rebuild(hashes);
        index
    }

    /// The old entries are freed first. It never shrinks, since the squares will come back.
    pub fn rebuild(&mut self, hashes: impl ExactSizeIterator<Item = u64>) {
        let length = (2 * hashes.len() + 4)
            .next_power_of_two()
            .max(LEAST_ENTRIES);
        if length > self.entries.len() {
            self.entries = Vec::new();
            self.entries = vec![0; length];
        } else {
            self.entries.fill(0);
        }
        for (place, hash) in (1..).zip(hashes) {
            if let Err(vacancy) = self.find(hash, |_| false) {
                self.fill(vacancy, place);
            }
        }
    }

    pub fn bytes(&self) -> usize {
        self.entries.len() * size_of::<u32>()
    }

    #[inline(always)]
    pub fn find(&self, hash: u64, is_at: impl Fn(usize) -> bool) -> Result<usize, Vacancy> {
        let last = self.entries.len() - 1;
        let tag = hash as u32 & !PLACE_MASK;
        let mut at = (hash >> 32) as usize & last;
        loop {
            let entry = self.entries[at];
            if entry == 0 {
                return Err(Vacancy { at, tag });
            }
            let place = entry ^ tag;
            if place <= PLACE_MASK && is_at(place as usize) {
                return Ok(place as usize);
            }
            at = (at + 1) & last;
        }
    }

    #[inline(always)]
    pub fn fill(&mut self, vacancy: Vacancy, place: usize) {
        assert!(place <= PLACE_MASK as usize, "the board limit comes first");
        self.entries[vacancy.at] = vacancy.tag | place as u32;
    }

    /// Whether it must be rebuilt, now that it lists so many.
    #[inline(always)]
    pub fn is_crowded_by(&self, count: usize) -> bool {
        2 * count > self.entries.len()
    }
}
