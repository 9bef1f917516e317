//! Growing large vectors and maps.

use gridwright_base::{Control, Stop};
use rustc_hash::FxHashMap;

/// Makes room for `more` items, and says whether the system had it. Doubling would claim far more
/// address space than the memory limit accounts for.
pub fn reserve<T>(items: &mut Vec<T>, more: usize) -> bool {
    const DOUBLES_UP_TO: usize = 1 << 24;
    let usual = items.len().min(DOUBLES_UP_TO / size_of::<T>()).max(items.len() / 8).max(8);
    items.capacity() - items.len() >= more || items.try_reserve_exact(more.max(usual)).is_ok()
}

/// Lets a map take one more entry within the memory limit, and is a checkpoint.
#[inline]
pub fn make_room<K, V>(map: &FxHashMap<K, V>, control: &Control) -> Result<(), Stop> {
    if map.len() == map.capacity() {
        // It doubles, and keeps an eighth free.
        control.ensure_memory((map.len() * 16 / 7 * (size_of::<(K, V)>() + 1)) as u64)?;
    }
    control.checkpoint()
}
