//! Growing the engines' large vectors.

/// Makes room for `more` items, and says whether the system had it. Doubling would claim far more
/// address space than the memory limit accounts for.
pub fn reserve<T>(items: &mut Vec<T>, more: usize) -> bool {
    const DOUBLES_UP_TO: usize = 1 << 24;
    let usual = items.len().min(DOUBLES_UP_TO / size_of::<T>()).max(items.len() / 8).max(8);
    items.capacity() - items.len() >= more || items.try_reserve_exact(more.max(usual)).is_ok()
}
