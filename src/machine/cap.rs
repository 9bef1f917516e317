//! Holds the whole process to `--memory`.
//!
//! The meter counts what is allocated. The system also counts the program's code, its stacks and
//! the freed memory that the allocator has kept. So before each large allocation we look at the
//! real size, and charge the difference to the budget.

use std::process;
use std::sync::OnceLock;

use anyhow::anyhow;
use gridwright_base::memory::{self, Meter, Watch};
use gridwright_base::{Control, Stop, output};

use crate::console;

#[global_allocator]
static METER: Meter = Meter;

static LIMIT: OnceLock<u64> = OnceLock::new();

/// Applies `asked`, or else only turns the system's refusal of memory into a message.
pub fn apply(asked: Option<u64>) -> Result<(), Stop> {
    let mut watch = Watch { from_size: usize::MAX, before: audit, refused };
    if let Some(asked) = asked {
        let limit = *LIMIT.get_or_init(|| memory::attainable_limit(asked));
        watch.from_size = (limit / 512).clamp(16 << 10, 16 << 20) as usize;
        heap::map_blocks_from(2 * watch.from_size);
        // The code that the job will run is not in memory yet.
        memory::raise_overhead(2 * resident());
    }
    watch.install();
    control().checkpoint()
}

/// A fresh handle on a job, under the limit of `--memory`.
pub fn control() -> Control {
    LIMIT.get().map_or_else(Control::default, |&limit| Control::default().with_memory_limit(limit))
}

/// Ends a run that is about to pass its limit by `request` more bytes without having asked.
extern "C" fn audit(request: u64) {
    let limit = control().memory_limit();
    if resident().saturating_add(request) > limit / 4 * 3 {
        heap::trim();
        memory::raise_overhead(resident().saturating_sub(memory::allocated()));
    }
    // Jobs that do ask stop at the limit itself, and this margin lets them save their work.
    let needed = memory::used().saturating_add(request);
    if needed > limit.saturating_add(limit / 16) {
        end(&Stop::OutOfMemory { needed, limit }.into());
    }
}

extern "C" fn refused(request: u64) {
    end(&anyhow!("the system has no memory for {} more", bytesize::ByteSize(request)));
}

fn end(error: &anyhow::Error) {
    console::report(error);
    output::abandon_all(|| process::exit(1));
}

fn resident() -> u64 {
    memory_stats::memory_stats().map_or(0, |stats| stats.physical_mem as u64)
}

/// glibc keeps freed memory for later, up to tens of megabytes for each thread.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[expect(unsafe_code, reason = "the allocator's settings have no safe interface")]
mod heap {
    /// Gives blocks of this size their own pages, which grow in place and go back when freed.
    pub fn map_blocks_from(size: usize) {
        // SAFETY: it takes no pointer, and no other thread has started.
        unsafe { libc::mallopt(libc::M_MMAP_THRESHOLD, size as i32) };
    }

    /// Gives every free page back.
    pub fn trim() {
        // SAFETY: it takes no pointer, and locks each heap that it works on.
        unsafe { libc::malloc_trim(0) };
    }
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
mod heap {
    pub fn map_blocks_from(_: usize) {}
    pub fn trim() {}
}
