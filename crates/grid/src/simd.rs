//! Which vector instructions run.
//!
//! A kernel is written once, generic over [`fearless_simd::Simd`], and entered through
//! `dispatch!(level(), simd => kernel(simd, …))`. Every generic function under it must be
//! `#[inline(always)]`: one that is not gives the right answer forty times slower.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{LazyLock, Mutex, PoisonError};

use fearless_simd::Level;

/// This machine's levels with their names, best first.
static LEVELS: LazyLock<Vec<(&str, Level)>> = LazyLock::new(|| {
    let best = Level::new();
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    let levels = [
        ("avx512", best.as_avx512().map(Level::Avx512)),
        ("avx2", best.as_avx2().map(Level::Avx2)),
        ("sse4.2", best.as_sse4_2().map(Level::Sse4_2)),
        ("sse2", Some(best.as_sse2().map_or(best, Level::Sse2))),
    ];
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    let levels = [(if cfg!(target_arch = "aarch64") { "neon" } else { "portable" }, Some(best))];
    levels.into_iter().filter_map(|(name, level)| Some((name, level?))).collect()
});

static CHOSEN: AtomicUsize = AtomicUsize::new(0);

/// The level to dispatch on: the machine's best, unless another was [chosen](choose).
#[inline]
pub fn level() -> Level {
    LEVELS[CHOSEN.load(Relaxed)].1
}

/// The names of this machine's levels, best first.
pub fn names() -> impl Iterator<Item = &'static str> {
    LEVELS.iter().map(|&(name, _)| name)
}

/// Makes the whole process use the named level. Returns whether this machine has it.
pub fn choose(name: &str) -> bool {
    let index = names().position(|known| known == name);
    index.inspect(|&index| CHOSEN.store(index, Relaxed)).is_some()
}

/// Runs `test` once at each of this machine's levels.
///
/// ```
/// use gridwright_grid::simd;
///
/// let mut runs = 0;
/// simd::at_every_level(|| runs += 1);
/// assert_eq!(runs, simd::names().count());
/// ```
pub fn at_every_level(mut test: impl FnMut()) {
    static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
    let _turn = ONE_AT_A_TIME.lock().unwrap_or_else(PoisonError::into_inner);
    for index in (0..LEVELS.len()).rev() {
        CHOSEN.store(index, Relaxed);
        test();
    }
}
