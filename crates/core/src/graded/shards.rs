//! A set of keys that threads fill at once, split by hash into vectors that sort out their repeats.

use std::hash::BuildHasher;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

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

pub(super) struct Shard<K> {
    keys: Vec<K>,
    /// This many keys at the front are sorted and distinct.
    settled: usize,
}

impl<K: Key> Shard<K> {
    /// The distinct keys, in order.
    pub fn finish(mut self, account: &Account<'_>) -> Vec<K> {
        self.settle(account);
        account.give_back((self.keys.capacity() - self.keys.len()) * size_of::<K>());
        self.keys.shrink_to_fit();
        self.keys
    }

    fn append(&mut self, new: &mut Vec<K>, account: &Account<'_>) -> Result<(), Stop> {
        if self.keys.len() + new.len() > self.keys.capacity() {
            self.settle(account);
            // A quarter of room keeps the merges linear in all, and wastes little memory.
            let room = new.len() + self.keys.len() / 4;
            account.take(
                (self.keys.len() + room).saturating_sub(self.keys.capacity()) * size_of::<K>(),
            )?;
            self.keys.try_reserve_exact(room).map_err(|_| Stop::Memory)?;
        }
        match new.iter().map(Key::heap_bytes).sum() {
            0 => {}
            owned => account.take(owned)?,
        }
        self.keys.append(new);
        Ok(())
    }

    fn settle(&mut self, account: &Account<'_>) {
        self.keys[self.settled..].sort_unstable();
        // The stable sort finds the two sorted runs and merges them.
        self.keys.sort();
        let mut freed = 0;
        self.keys.dedup_by(|repeat, kept| {
            freed += if repeat == kept { repeat.heap_bytes() } else { 0 };
            repeat == kept
        });
        account.give_back(freed);
        self.settled = self.keys.len();
    }
}

pub(super) struct Shards<K> {
    shards: Vec<Mutex<Shard<K>>>,
    hasher: DefaultHashBuilder,
}

impl<K: Key> Shards<K> {
    pub fn new(count: usize) -> Self {
        let empty = |_| Mutex::new(Shard { keys: Vec::new(), settled: 0 });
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
