//! The one handle through which a caller bounds, watches and stops a long job.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use bytesize::ByteSize;

use crate::memory;

/// Why a job ended before its work did.
#[derive(Debug, Clone, PartialEq, Eq, Hash, thiserror::Error)]
pub enum Stop {
    /// [`Control::cancel`] was called.
    #[error("interrupted")]
    Cancelled,
    /// The job needs more than [`Control::memory_limit`].
    #[error("{}", shortage(*needed, *limit))]
    OutOfMemory {
        /// Bytes that the job asked for.
        needed: u64,
        /// Bytes that it may use.
        limit: u64,
    },
}

/// A job that grows is stopped just past its limit, where what it asked for says nothing.
fn shortage(needed: u64, limit: u64) -> String {
    let (at_least, most) = (ByteSize(needed), ByteSize(limit));
    if needed.saturating_sub(limit) > limit / 8 {
        format!("this needs at least {at_least} of memory, and the limit is {most}")
    } else {
        format!("this needs more memory than the limit of {most}")
    }
}

/// A memory limit, a progress gauge and a stop button. Clones share the gauge and the button.
///
/// The limit is held against the count of the [`Meter`](memory::Meter).
///
/// ```
/// use gridwright_base::{Control, Stop};
///
/// let control = Control::default().with_memory_limit(1 << 20);
/// assert!(control.ensure_memory(1 << 30).is_err());
/// control.clone().cancel();
/// assert_eq!(control.checkpoint(), Err(Stop::Cancelled));
/// ```
#[derive(Debug, Clone, Default)]
pub struct Control {
    memory_limit: Option<u64>,
    held: u64,
    cancelled: Arc<AtomicBool>,
    gauge: Arc<Gauge>,
}

#[derive(Debug, Default)]
struct Gauge {
    done: AtomicU64,
    total: AtomicU64,
}

impl Control {
    /// For work that has to end, such as saving what a run has reached at its limit.
    pub fn unlimited() -> Self {
        Self::default().with_memory_limit(u64::MAX)
    }

    /// Replaces the default limit, which is three quarters of what the process may use.
    #[must_use]
    pub fn with_memory_limit(self, bytes: u64) -> Self {
        Self { memory_limit: Some(bytes), ..self }
    }

    /// A handle for work beside `bytes` that the caller holds. The meter has counted them already;
    /// this is how a structure that grows without end stays bounded in a program that has none.
    #[must_use]
    pub fn beside(&self, bytes: u64) -> Self {
        Self { held: self.held.saturating_add(bytes), ..self.clone() }
    }

    /// The same limit and stop button with a gauge of its own, for one part of a larger job.
    #[must_use]
    pub fn without_progress(&self) -> Self {
        Self { gauge: Arc::default(), ..self.clone() }
    }

    /// The most bytes that the job may hold at once.
    pub fn memory_limit(&self) -> u64 {
        self.memory_limit.unwrap_or_else(memory::default_limit)
    }

    /// How many more bytes fit within the limit now. Caches and buffers take their size from it.
    pub fn spare_memory(&self) -> u64 {
        self.memory_limit().saturating_sub(self.used_memory())
    }

    /// Refuses to allocate `bytes` more, if they do not fit beside all that is allocated now.
    #[inline]
    pub fn ensure_memory(&self, bytes: u64) -> Result<(), Stop> {
        self.ensure_memory_beside(0, bytes)
    }

    /// The same [`beside`](Self::beside) what the caller holds.
    #[inline]
    pub fn ensure_memory_beside(&self, held: u64, bytes: u64) -> Result<(), Stop> {
        let used = memory::used().max(self.held.saturating_add(held));
        self.ensure_total(used.saturating_add(bytes), |limit| limit)
    }

    #[inline]
    fn used_memory(&self) -> u64 {
        memory::used().max(self.held)
    }

    #[inline]
    fn ensure_total(&self, needed: u64, allowed: impl Fn(u64) -> u64) -> Result<(), Stop> {
        // Asking the system takes longer than a small job does.
        const ALWAYS_THERE: u64 = 16 << 20;
        if self.memory_limit.is_none() && needed <= ALWAYS_THERE {
            return Ok(());
        }
        let limit = self.memory_limit();
        if needed <= allowed(limit) { Ok(()) } else { Err(Stop::OutOfMemory { needed, limit }) }
    }

    /// Asks the job to stop at its next checkpoint.
    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) has been called.
    #[inline]
    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Relaxed)
    }

    /// Fails once the job has been cancelled, or has crept past its memory limit. Cheap enough for
    /// inner loops.
    #[inline]
    pub fn checkpoint(&self) -> Result<(), Stop> {
        if self.is_cancelled() {
            return Err(Stop::Cancelled);
        }
        // The margin lets a cache that has filled the limit reach the point where it makes room.
        self.ensure_total(self.used_memory(), |limit| limit.saturating_add(limit / 32))
    }

    /// Restarts the gauge for a stage of `total` units of work.
    pub fn begin(&self, total: u64) {
        self.gauge.done.store(0, Relaxed);
        self.gauge.total.store(total, Relaxed);
    }

    /// Records `units` more of finished work, and is a [checkpoint](Self::checkpoint).
    pub fn advance(&self, units: u64) -> Result<(), Stop> {
        self.gauge.done.fetch_add(units, Relaxed);
        self.checkpoint()
    }

    /// How much of the current stage is done, from 0 to 1.
    pub fn progress(&self) -> f64 {
        let (done, total) = (self.gauge.done.load(Relaxed), self.gauge.total.load(Relaxed));
        (done as f64 / total.max(1) as f64).min(1.0)
    }
}
