use hashbrown::HashMap;

use crate::{Key, Stop};

/// A table that grows and never forgets, up to a memory limit.
///
/// ```
/// use bouton_core::table::ExactTable;
///
/// let mut table = ExactTable::new(1 << 20);
/// table.insert(42_u64, "draw")?;
/// assert_eq!(table.get(&42), Some(&"draw"));
/// # Ok::<(), bouton_core::Stop>(())
/// ```
#[derive(Clone, Debug)]
pub struct ExactTable<K, V> {
    entries: HashMap<K, V>,
    key_heap_bytes: usize,
    memory_limit: usize,
}

impl<K: Key, V> ExactTable<K, V> {
    /// An empty table that will hold at most `memory_limit` bytes. It allocates nothing yet.
    ///
    /// The limit covers the entries and what keys own, but not what values own.
    pub fn new(memory_limit: usize) -> Self {
        Self { entries: HashMap::new(), key_heap_bytes: 0, memory_limit }
    }

    /// Changes the limit for later insertions.
    pub fn set_memory_limit(&mut self, memory_limit: usize) {
        self.memory_limit = memory_limit;
    }

    /// The value stored for `key`.
    #[inline]
    pub fn get(&self, key: &K) -> Option<&V> {
        self.entries.get(key)
    }

    /// The value stored for `key`, to change in place.
    #[inline]
    pub fn get_mut(&mut self, key: &K) -> Option<&mut V> {
        self.entries.get_mut(key)
    }

    /// Stores `value` for `key`, and returns the value that it replaces.
    ///
    /// # Errors
    ///
    /// [`Stop::Memory`] if a new entry would pass the limit. The table is then unchanged.
    #[inline]
    pub fn insert(&mut self, key: K, value: V) -> Result<Option<V>, Stop> {
        let key_bytes = key.heap_bytes();
        let is_full = self.entries.len() == self.entries.capacity();
        if is_full || key_bytes > 0 {
            // A map that doubles holds its old and its new entries at once.
            let growth = if is_full { 2 * self.entries.allocation_size() } else { 0 };
            if self.memory() + key_bytes + growth > self.memory_limit {
                let held = self.entries.get_mut(&key).ok_or(Stop::Memory)?;
                return Ok(Some(std::mem::replace(held, value)));
            }
        }
        let replaced = self.entries.insert(key, value);
        if replaced.is_none() {
            self.key_heap_bytes += key_bytes;
        }
        Ok(replaced)
    }

    /// The number of entries.
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Whether there are no entries.
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// The bytes held.
    pub fn memory(&self) -> usize {
        self.entries.allocation_size() + self.key_heap_bytes
    }

    /// The entries, in an order that may differ from run to run.
    pub fn iter(&self) -> impl Iterator<Item = (&K, &V)> {
        self.entries.iter()
    }

    /// Forgets everything and frees the memory.
    pub fn clear(&mut self) {
        *self = Self::new(self.memory_limit);
    }
}
