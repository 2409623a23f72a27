use std::hash::BuildHasher;

use foldhash::fast::FixedState;
use hashbrown::HashTable;

/// Records lie end to end in blocks of this size, so that growing never copies them.
const BLOCK: usize = 1 << 20;
/// Records start on multiples of this, which lets a 32-bit index reach 16 GiB.
const ALIGN: usize = 4;
/// A record is a value, its key's length, and the key.
const HEADER: usize = 10;

/// The values of positions, by their packed keys.
#[derive(Debug, Default)]
pub(crate) struct Table {
    index: HashTable<u32>,
    blocks: Vec<Vec<u8>>,
}

impl Table {
    pub const MOST_BYTES: u64 = (ALIGN as u64) << 32;

    pub fn len(&self) -> usize {
        self.index.len()
    }

    /// The memory in use, counting what the index would take while it next grows, if it is about to.
    pub fn bytes(&self) -> u64 {
        let growing = if self.index.len() == self.index.capacity() { 3 } else { 1 };
        (self.blocks.len() * BLOCK + self.index.allocation_size() * growing) as u64
    }

    pub fn get(&self, key: &[u8]) -> Option<f64> {
        let &place = self.index.find(hash(key), |&place| record(&self.blocks, place).1 == key)?;
        Some(record(&self.blocks, place).0)
    }

    /// Adds a key that is not in the table.
    pub fn insert(&mut self, key: &[u8], value: f64) {
        if self.blocks.last().is_none_or(|block| block.len() + HEADER + key.len() + ALIGN > BLOCK) {
            self.blocks.push(Vec::with_capacity(BLOCK));
        }
        let last = self.blocks.len() - 1;
        let block = &mut self.blocks[last];
        let place = ((last * BLOCK + block.len()) / ALIGN) as u32;
        block.extend(value.to_le_bytes());
        block.extend((key.len() as u16).to_le_bytes());
        block.extend_from_slice(key);
        block.resize(block.len().next_multiple_of(ALIGN), 0);
        self.index.insert_unique(hash(key), place, |&place| hash(record(&self.blocks, place).1));
    }
}

fn hash(key: &[u8]) -> u64 {
    FixedState::default().hash_one(key)
}

fn record(blocks: &[Vec<u8>], place: u32) -> (f64, &[u8]) {
    let start = place as usize * ALIGN;
    let bytes = &blocks[start / BLOCK][start % BLOCK..];
    let length = usize::from(u16::from_le_bytes([bytes[8], bytes[9]]));
    (f64::from_le_bytes(std::array::from_fn(|at| bytes[at])), &bytes[HEADER..HEADER + length])
}
