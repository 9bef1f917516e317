//! Growing large vectors and maps.

use std::hash::Hash;

use gridwright_base::{Control, Stop};
use prefetch_index::prefetch_index;
use rustc_hash::FxHashMap;

/// Makes room for `more` items within the memory limit. A vector doubles only while it is small
/// and the limit is far, since its spare capacity counts too.
#[inline]
pub fn reserve<T>(items: &mut Vec<T>, more: usize, control: &Control) -> Result<(), Stop> {
    #[cold]
    fn grow<T>(items: &mut Vec<T>, more: usize, control: &Control) -> Result<(), Stop> {
        const DOUBLES_UP_TO: usize = 1 << 24;
        let bytes = |count: usize| (count * size_of::<T>()) as u64;
        let ample = items.len().min(DOUBLES_UP_TO / size_of::<T>()).max(items.len() / 8).max(8);
        let is_far = control.ensure_memory(8 * bytes(ample)).is_ok();
        let more = more.max(if is_far { ample } else { items.len() / 32 });
        control.ensure_memory(bytes(more))?;
        let refusal =
            Stop::OutOfMemory { needed: bytes(items.len() + more), limit: bytes(items.len()) };
        items.try_reserve_exact(more).map_err(|_| refusal)
    }
    if items.capacity() - items.len() >= more { Ok(()) } else { grow(items, more, control) }
}

/// Lets an engine that holds `held` bytes grow by `more`. It leaves room to turn its cells back
/// into a pattern, so that a run which meets the limit can still be saved.
#[inline]
pub fn let_engine_grow(held: u64, more: u64, control: &Control) -> Result<(), Stop> {
    control.ensure_memory_beside(held, more + held / 4)
}

/// Lets a map take one more entry within the memory limit, and is a checkpoint.
#[inline]
pub fn make_room<K, V>(map: &FxHashMap<K, V>, control: &Control) -> Result<(), Stop> {
    ensure_map_room(map, control)?;
    control.checkpoint()
}

/// The same where work cannot stop for Ctrl-C.
#[inline]
pub fn ensure_map_room<K, V>(map: &FxHashMap<K, V>, control: &Control) -> Result<(), Stop> {
    if map.len() < map.capacity() {
        return Ok(());
    }
    // It doubles, and keeps an eighth free.
    control.ensure_memory((map.len() * 16 / 7 * (size_of::<(K, V)>() + 1)) as u64)
}

/// Starts to bring `items` into the cache.
#[inline(always)]
pub fn prefetch<T>(items: &[T]) {
    (0..items.len()).step_by(64 / size_of::<T>()).for_each(|index| prefetch_index(items, index));
}

/// A walk that finds fewer results is over before a table would have paid.
const WORTH_A_TABLE: u32 = 32;

/// What a walk has found so far. A key of `None` stands for a result that will not be wanted again.
pub struct Memo<K, V> {
    known: FxHashMap<K, V>,
    passed_over: u32,
}

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Self { known: FxHashMap::default(), passed_over: 0 }
    }
}

impl<K: Hash + Eq, V: Clone> Memo<K, V> {
    #[inline(always)]
    pub fn get(&self, key: Option<K>) -> Option<&V> {
        self.known.get(&key?)
    }

    /// Passes `result` on. It is a checkpoint for a key that is kept.
    #[inline]
    pub fn keep(&mut self, key: Option<K>, result: V, control: &Control) -> Result<V, Stop> {
        match key {
            None => {}
            Some(_) if self.passed_over < WORTH_A_TABLE => self.passed_over += 1,
            Some(key) => {
                make_room(&self.known, control)?;
                self.known.insert(key, result.clone());
            }
        }
        Ok(result)
    }
}
