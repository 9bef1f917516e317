//! The system's allocator, with a count.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use super::account::post;

/// The system's allocator, counting what it hands out. With it, a memory limit covers everything.
/// Without it, a job knows only of the large structures that it holds itself.
///
/// ```
/// use gridwright_base::{Control, memory::Meter};
///
/// #[global_allocator]
/// static METER: Meter = Meter;
///
/// let control = Control::default().with_memory_limit(3 << 20);
/// assert!(control.ensure_memory(2 << 20).is_ok());
/// let _held = std::hint::black_box(vec![1_u8; 2 << 20]);
/// assert!(control.ensure_memory(2 << 20).is_err());
/// ```
#[derive(Debug, Clone, Copy, Default)]
pub struct Meter;

/// What a program does about code that allocates without asking first, such as a decoder's.
///
/// Each function is told the bytes wanted, and may allocate or end the process. Other threads that
/// come to one meanwhile wait. The C convention keeps a panic out of the allocator.
#[derive(Debug, Clone, Copy)]
pub struct Watch {
    /// The least allocation that `before` hears of. Smaller ones than a few kilobytes are also made
    /// under the lock that [`abandon_all`](crate::output::abandon_all) takes.
    pub from_size: usize,
    /// Called before a large allocation.
    pub before: extern "C" fn(u64),
    /// Called when the system has refused one.
    pub refused: extern "C" fn(u64),
}

static WATCHED_SIZE: AtomicUsize = AtomicUsize::new(usize::MAX);
static WATCH: Mutex<Option<Watch>> = Mutex::new(None);

impl Watch {
    /// Makes the [`Meter`] call these functions from now on.
    pub fn install(self) {
        *WATCH.lock().unwrap_or_else(PoisonError::into_inner) = Some(self);
        WATCHED_SIZE.store(self.from_size, Relaxed);
    }

    #[cold]
    fn tell(call: impl FnMut(Self)) {
        thread_local!(static IS_INSIDE: Cell<bool> = const { Cell::new(false) });
        if !IS_INSIDE.replace(true) {
            let watch = WATCH.lock().unwrap_or_else(PoisonError::into_inner);
            watch.iter().copied().for_each(call);
            IS_INSIDE.set(false);
        }
    }
}

/// What a block takes from a usual allocator: a header, and a size in steps of 16 bytes.
#[inline]
fn cost(size: usize) -> isize {
    (size.saturating_add(8 + 15) & !15).clamp(32, isize::MAX as usize / 2) as isize
}

/// Counts a block that goes from costing `before` to holding `size` bytes by `allocate`.
#[inline]
fn counted(before: isize, size: usize, allocate: impl FnOnce() -> *mut u8) -> *mut u8 {
    let change = cost(size) - before;
    if change > 0 && change as usize >= WATCHED_SIZE.load(Relaxed) {
        Watch::tell(|watch| (watch.before)(change as u64));
    }
    let block = allocate();
    if block.is_null() {
        Watch::tell(|watch| (watch.refused)(size as u64));
    } else {
        post(change);
    }
    block
}

// SAFETY: every call goes to `System` with its arguments unchanged, and the counting cannot unwind.
#[expect(unsafe_code, reason = "an allocator has no safe interface")]
unsafe impl GlobalAlloc for Meter {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        counted(0, layout.size(), || unsafe { System.alloc(layout) })
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        counted(0, layout.size(), || unsafe { System.alloc_zeroed(layout) })
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        counted(cost(layout.size()), size, || unsafe { System.realloc(block, layout, size) })
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        post(-cost(layout.size()));
        unsafe { System.dealloc(block, layout) }
    }
}
