//! Where allocations are added up: for the whole process, and for jobs that are capped apart.

use std::cell::Cell;
use std::sync::atomic::{AtomicIsize, AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

/// Each thread posts its small changes in sums of this size, so threads seldom share a cache line.
const BATCH: usize = 16 << 10;

static PROCESS: AtomicIsize = AtomicIsize::new(0);
static OVERHEAD: AtomicU64 = AtomicU64::new(0);
/// A thread may outlive its account, so balances are reused and never freed.
static CLOSED: Mutex<Vec<&'static AtomicIsize>> = Mutex::new(Vec::new());

// Neither has a destructor, so the allocator can use them at any point of a thread's life.
thread_local! {
    static UNPOSTED: Cell<isize> = const { Cell::new(0) };
    static JOINED: Cell<Option<&'static AtomicIsize>> = const { Cell::new(None) };
}

/// The bytes that are allocated now in this thread's [`Account`], or else in the whole process.
/// It is 0 without the [`Meter`](super::Meter).
#[inline]
pub fn allocated() -> u64 {
    JOINED.get().unwrap_or(&PROCESS).load(Relaxed).max(0) as u64
}

/// What counts against a memory limit: all that is [`allocated`], and the overhead.
#[inline]
pub fn used() -> u64 {
    allocated() + OVERHEAD.load(Relaxed)
}

/// Counts at least `bytes` from now on for what no allocator sees, such as code and stacks.
pub fn raise_overhead(bytes: u64) {
    OVERHEAD.fetch_max(bytes, Relaxed);
}

/// Adds `change` to the count.
#[inline]
pub(super) fn post(change: isize) {
    let sum = UNPOSTED.get().wrapping_add(change);
    if sum.unsigned_abs() < BATCH {
        return UNPOSTED.set(sum);
    }
    UNPOSTED.set(0);
    for balance in JOINED.get().into_iter().chain([&PROCESS]) {
        balance.fetch_add(sum, Relaxed);
    }
}

/// A count of its own for one job among several in a process. It starts at nothing.
#[derive(Debug)]
pub struct Account(&'static AtomicIsize);

impl Account {
    /// A new account that no thread has joined.
    pub fn open() -> Self {
        let closed = CLOSED.lock().unwrap_or_else(PoisonError::into_inner).pop();
        let balance = closed.unwrap_or_else(|| Box::leak(Box::default()));
        balance.store(0, Relaxed);
        Self(balance)
    }

    /// Counts here what the calling thread allocates and frees from now on.
    pub fn join(&self) {
        JOINED.set(Some(self.0));
    }
}

impl Drop for Account {
    fn drop(&mut self) {
        CLOSED.lock().unwrap_or_else(PoisonError::into_inner).push(self.0);
    }
}
