//! A set of keys that threads fill at once, split by hash into shards that sort out their repeats.

use std::hash::BuildHasher;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};
use std::vec::Drain;

use hashbrown::DefaultHashBuilder;

use crate::{Key, Meter, Stop};

/// The bytes that a census holds, checked against its budget.
pub(super) struct Account<'a> {
    pub meter: &'a Meter<'a>,
    pub bytes: AtomicUsize,
}

impl Account<'_> {
    fn take(&self, bytes: usize) -> Result<(), Stop> {
        self.meter.check_memory(self.bytes.fetch_add(bytes, Relaxed) + bytes)
    }

    pub fn give_back(&self, bytes: usize) {
        self.bytes.fetch_sub(bytes, Relaxed);
    }
}

pub(super) fn bytes_of<K: Key>(keys: &Vec<K>) -> usize {
    keys.capacity() * size_of::<K>() + keys.iter().map(Key::heap_bytes).sum::<usize>()
}

/// Keys are kept in blocks of one size, so that the allocator can reuse every block that is freed.
/// Vectors that grow side by side leave holes that add half again to the memory.
const BLOCK_KEYS: usize = 1024;

pub(super) struct Shard<K> {
    blocks: Vec<Vec<K>>,
    /// This many keys at the front are sorted and distinct.
    settled: usize,
}

impl<K: Key> Shard<K> {
    /// The blocks of distinct keys.
    pub fn finish(mut self, account: &Account<'_>) -> Result<Vec<Vec<K>>, Stop> {
        self.settle(account)?;
        Ok(self.blocks)
    }

    fn append(&mut self, new: &mut Vec<K>, account: &Account<'_>) -> Result<(), Stop> {
        // A quarter of room keeps the merges linear in all, and wastes little memory.
        if self.blocks.len() * BLOCK_KEYS > self.settled + self.settled / 4 + 2 * BLOCK_KEYS {
            self.settle(account)?;
        }
        self.extend(new.drain(..), account)
    }

    fn extend(&mut self, mut keys: Drain<'_, K>, account: &Account<'_>) -> Result<(), Stop> {
        let mut bytes: usize = keys.as_slice().iter().map(Key::heap_bytes).sum();
        while keys.len() > 0 {
            match self.blocks.last_mut() {
                Some(block) if block.len() < BLOCK_KEYS => {
                    block.extend(keys.by_ref().take(BLOCK_KEYS - block.len()));
                }
                _ => {
                    self.blocks.push(Vec::with_capacity(BLOCK_KEYS));
                    bytes += BLOCK_KEYS * size_of::<K>();
                }
            }
        }
        if bytes == 0 { Ok(()) } else { account.take(bytes) }
    }

    fn settle(&mut self, account: &Account<'_>) -> Result<(), Stop> {
        let mut keys = Vec::with_capacity(self.blocks.len() * BLOCK_KEYS);
        for block in self.blocks.drain(..) {
            account.give_back(bytes_of(&block));
            keys.extend(block);
        }
        keys[self.settled..].sort_unstable();
        // The stable sort finds the two sorted runs and merges them.
        keys.sort();
        keys.dedup();
        self.settled = keys.len();
        self.extend(keys.drain(..), account)
    }
}

pub(super) struct Shards<K> {
    shards: Vec<Mutex<Shard<K>>>,
    hasher: DefaultHashBuilder,
}

impl<K: Key> Shards<K> {
    pub fn new(count: usize) -> Self {
        let empty = |_| Mutex::new(Shard { blocks: Vec::new(), settled: 0 });
        Self {
            shards: (0..count.next_power_of_two()).map(empty).collect(),
            hasher: DefaultHashBuilder::default(),
        }
    }

    /// One thread's buffers, which spare it a lock for each key.
    pub fn buffers(&self) -> Vec<Vec<K>> {
        vec![Vec::new(); self.shards.len()]
    }

    #[inline]
    pub fn insert(
        &self,
        key: K,
        buffers: &mut [Vec<K>],
        account: &Account<'_>,
    ) -> Result<(), Stop> {
        const BUFFER_KEYS: usize = 64;
        let index = self.hasher.hash_one(&key) as usize & (self.shards.len() - 1);
        buffers[index].push(key);
        if buffers[index].len() < BUFFER_KEYS {
            Ok(())
        } else {
            self.append(index, &mut buffers[index], account)
        }
    }

    pub fn flush(&self, buffers: Vec<Vec<K>>, account: &Account<'_>) -> Result<(), Stop> {
        buffers
            .into_iter()
            .enumerate()
            .try_for_each(|(index, mut keys)| self.append(index, &mut keys, account))
    }

    pub fn into_shards(self) -> Vec<Shard<K>> {
        self.shards
            .into_iter()
            .map(|shard| shard.into_inner().unwrap_or_else(PoisonError::into_inner))
            .collect()
    }

    fn append(&self, index: usize, keys: &mut Vec<K>, account: &Account<'_>) -> Result<(), Stop> {
        self.shards[index].lock().unwrap_or_else(PoisonError::into_inner).append(keys, account)
    }
}
