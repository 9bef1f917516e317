//! The one handle through which a caller bounds, watches and stops a long job.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, LazyLock};

use bytesize::ByteSize;
use sysinfo::{MemoryRefreshKind, RefreshKind, System};

/// Why a job ended before its work did.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Stop {
    /// [`Control::cancel`] was called.
    #[error("interrupted")]
    Cancelled,
    /// The job needs more than [`Control::memory_limit`].
    #[error(
        "this needs at least {} of memory, and the limit is {}",
        ByteSize(*needed),
        ByteSize(*limit)
    )]
    OutOfMemory {
        /// Bytes that the job asked for.
        needed: u64,
        /// Bytes that it may use.
        limit: u64,
    },
}

/// A memory limit, a progress gauge and a stop button. Clones share the gauge and the button.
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
    /// Replaces the default limit, which is three quarters of what the process may use.
    #[must_use]
    pub fn with_memory_limit(self, bytes: u64) -> Self {
        Self { memory_limit: Some(bytes), ..self }
    }

    /// A handle for work that has to fit beside `bytes` that are already in use.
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
        static DEFAULT: LazyLock<u64> = LazyLock::new(|| usable_memory() / 4 * 3);
        self.memory_limit.unwrap_or_else(|| *DEFAULT)
    }

    /// Refuses a job that is about to hold `needed` bytes in all, if that passes the limit.
    pub fn ensure_memory(&self, needed: u64) -> Result<(), Stop> {
        // Asking the system takes longer than a small job does.
        const ALWAYS_THERE: u64 = 16 << 20;
        let needed = needed.saturating_add(self.held);
        if self.memory_limit.is_none() && needed <= ALWAYS_THERE {
            return Ok(());
        }
        let limit = self.memory_limit();
        if needed <= limit { Ok(()) } else { Err(Stop::OutOfMemory { needed, limit }) }
    }

    /// Asks the job to stop at its next checkpoint.
    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    /// Fails once the job has been cancelled. Cheap enough for inner loops.
    #[inline]
    pub fn checkpoint(&self) -> Result<(), Stop> {
        if self.cancelled.load(Relaxed) { Err(Stop::Cancelled) } else { Ok(()) }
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

/// The least of the machine's memory, its container's and the address-space limit.
fn usable_memory() -> u64 {
    let ram = RefreshKind::nothing().with_memory(MemoryRefreshKind::nothing().with_ram());
    let system = System::new_with_specifics(ram).ok();
    let machine = system.as_ref().map(System::total_memory).filter(|&known| known > 0);
    let container = system.and_then(|system| Some(system.cgroup_limits()?.total_memory));
    #[cfg(unix)]
    let address_space = rustix::process::getrlimit(rustix::process::Resource::As).current;
    #[cfg(not(unix))]
    let address_space = None;
    [machine, container, address_space].into_iter().flatten().min().unwrap_or(u64::MAX)
}
