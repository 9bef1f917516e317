//! Where allocations are added up: for the whole process, and for jobs that are capped apart.

use std::cell::Cell;
use std::sync::atomic::{AtomicIsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

/// Each thread posts its small changes in sums of this size, so threads seldom share a cache line.
const BATCH: usize = 16 << 10;

static PROCESS: AtomicIsize = AtomicIsize::new(0);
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
pub fn used() -> u64 {
    JOINED.get().unwrap_or(&PROCESS).load(Relaxed).max(0) as u64
}

/// Adds `change` to the count. If that changed the process's balance, returns the new one.
#[inline]
pub(super) fn post(change: isize) -> Option<isize> {
    let sum = UNPOSTED.get().wrapping_add(change);
    if sum.unsigned_abs() < BATCH {
        UNPOSTED.set(sum);
        return None;
    }
    UNPOSTED.set(0);
    if let Some(balance) = JOINED.get() {
        balance.fetch_add(sum, Relaxed);
    }
    Some(PROCESS.fetch_add(sum, Relaxed).wrapping_add(sum))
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
