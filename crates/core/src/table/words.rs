//! Zeroed atomic words that grow in place, on huge pages where the system has them.
#![allow(unsafe_code)]

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use memmap2::{MmapMut, MmapOptions};

const HUGE_PAGE: usize = 2 << 20;

/// Up to here the heap is cheaper than a mapping, whose first touch clears a huge page.
const MOST_HEAP_BYTES: usize = 256 << 10;

pub(super) struct Words {
    /// The first word. It points into `_owner`, whose words do not move when it does.
    start: *const AtomicU64,
    len: usize,
    capacity: usize,
    _owner: Owner,
}

#[expect(dead_code, reason = "the fields are held to be dropped")]
enum Owner {
    Heap(Vec<AtomicU64>),
    Mapping(MmapMut),
}

// SAFETY: `start` points to atomics that `_owner` owns, and both kinds of owner are `Send`.
unsafe impl Send for Words {}
// SAFETY: a shared `Words` hands out nothing but shared atomics.
unsafe impl Sync for Words {}

impl Words {
    pub fn new(len: usize) -> Self {
        Self::allocate(len, len).unwrap_or_else(|| {
            std::alloc::handle_alloc_error(std::alloc::Layout::new::<AtomicU64>())
        })
    }

    #[inline(always)]
    pub fn as_slice(&self) -> &[AtomicU64] {
        // SAFETY: `_owner` keeps `capacity >= len` aligned, initialised words alive at `start`, and
        // nothing reaches them except through this slice.
        unsafe { std::slice::from_raw_parts(self.start, self.len) }
    }

    /// Extends the words to `len`, or returns false if the system has no room.
    ///
    /// A mapping reserves addresses for `most` words at once, so that later growth copies nothing
    /// and never holds two tables. Reserved pages cost no memory until they are touched.
    pub fn grow(&mut self, len: usize, most: usize) -> bool {
        if len > self.capacity {
            let Some(larger) = Self::allocate(len, most) else { return false };
            for (new, old) in larger.as_slice().iter().zip(self.as_slice()) {
                new.store(old.load(Relaxed), Relaxed);
            }
            *self = larger;
        }
        self.len = len;
        true
    }

    /// Starts loading the word at `index` into the cache.
    #[inline(always)]
    pub fn prefetch(&self, index: usize) {
        let address = self.start.wrapping_add(index);
        #[cfg(target_arch = "x86_64")]
        // SAFETY: every x86-64 CPU has SSE, and a prefetch never faults.
        unsafe {
            use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
            _mm_prefetch::<_MM_HINT_T0>(address.cast());
        }
        #[cfg(not(target_arch = "x86_64"))]
        let _ = address;
    }

    fn allocate(len: usize, most: usize) -> Option<Self> {
        if len * size_of::<u64>() <= MOST_HEAP_BYTES {
            return Self::on_heap(len);
        }
        Self::mapped(len, most.max(len))
            .or_else(|| Self::mapped(len, len))
            .or_else(|| Self::on_heap(len))
    }

    fn on_heap(len: usize) -> Option<Self> {
        const LINE: usize = 64;
        let padded = len + LINE / size_of::<u64>();
        let mut words = Vec::new();
        words.try_reserve_exact(padded).ok()?;
        words.resize_with(padded, AtomicU64::default);
        let padding = words.as_ptr().addr().wrapping_neg() % LINE;
        let start = words[padding / size_of::<u64>()..].as_ptr();
        Some(Self { start, len, capacity: len, _owner: Owner::Heap(words) })
    }

    fn mapped(len: usize, capacity: usize) -> Option<Self> {
        let bytes = capacity.checked_mul(size_of::<u64>())?.checked_add(HUGE_PAGE)?;
        let mut mapping = MmapOptions::new().len(bytes).no_reserve_swap().map_anon().ok()?;
        let padding = mapping.as_ptr().addr().wrapping_neg() % HUGE_PAGE;
        // The advice is only a wish, and a table below one huge page should not pay for one.
        #[cfg(target_os = "linux")]
        if bytes >= 2 * HUGE_PAGE {
            let _ = mapping.advise(memmap2::Advice::HugePage);
        }
        let start = mapping[padding..].as_mut_ptr().cast_const().cast();
        Some(Self { start, len, capacity, _owner: Owner::Mapping(mapping) })
    }
}
