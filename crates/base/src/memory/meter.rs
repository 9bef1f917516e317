//! The system's allocator, with a count.

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicIsize, Ordering::Relaxed};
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

/// Told how many bytes the process needs. The C convention keeps a panic out of the allocator.
type Backstop = extern "C" fn(needed: u64);

static CEILING: AtomicIsize = AtomicIsize::new(isize::MAX);
static BACKSTOP: Mutex<Option<Backstop>> = Mutex::new(None);

/// Has `end_process` called in place of an allocation that would take the process past `ceiling`
/// bytes, or that the system refuses. It covers code that never asks first, such as a decoder's.
///
/// It may allocate. Other threads that pass the ceiling meanwhile wait for it.
pub fn set_backstop(ceiling: u64, end_process: Backstop) {
    *BACKSTOP.lock().unwrap_or_else(PoisonError::into_inner) = Some(end_process);
    CEILING.store(ceiling.try_into().unwrap_or(isize::MAX), Relaxed);
}

#[cold]
fn reach_backstop(needed: u64) {
    thread_local!(static IS_INSIDE: std::cell::Cell<bool> = const { std::cell::Cell::new(false) });
    if !IS_INSIDE.replace(true) {
        let backstop = BACKSTOP.lock().unwrap_or_else(PoisonError::into_inner);
        backstop.inspect(|end_process| end_process(needed));
        IS_INSIDE.set(false);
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
    /// Smaller blocks are also made under the locks that a backstop needs, so they never reach it.
    const LARGE: usize = 8 << 10;
    let change = cost(size) - before;
    if let Some(balance) = post(change)
        && balance > CEILING.load(Relaxed)
        && size >= LARGE
        && change > 0
    {
        reach_backstop(balance as u64);
    }
    let block = allocate();
    if block.is_null() {
        reach_backstop(super::used().max(size as u64));
        post(-change);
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
