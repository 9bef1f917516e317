//! How much memory the system allows this process.

use std::num::NonZero;
use std::sync::LazyLock;
use std::thread;

use sysinfo::{MemoryRefreshKind, ProcessRefreshKind, ProcessesToUpdate, System};

/// Three quarters of the least of the machine's memory, the limits of the process's cgroup and of
/// those above it, and its [address space](address_space).
pub fn default_limit() -> u64 {
    static LIMIT: LazyLock<u64> = LazyLock::new(|| {
        let limits = [physical_memory(), address_space()];
        usable(limits.into_iter().flatten().min().unwrap_or(u64::MAX))
    });
    *LIMIT
}

/// The limit that was `asked` for, or less if the [address space](address_space) cannot hold it.
pub fn attainable_limit(asked: u64) -> u64 {
    address_space().map_or(asked, |space| asked.min(usable(space)))
}

/// The rest is left for stacks, code and other programs.
fn usable(bytes: u64) -> u64 {
    bytes / 4 * 3
}

/// How many of the `wanted` threads, by default one for each core, to start under a memory `limit`.
/// A tight limit gets fewer, so that their stacks and buffers do not decide whether a job fits.
pub fn affordable_threads(limit: Option<u64>, wanted: Option<usize>) -> usize {
    const MEMORY_PER_THREAD: u64 = 128 << 20;
    // A stack and a heap of its own, out of the quarter that the default limit leaves free.
    const ADDRESS_SPACE_PER_THREAD: u64 = 4 * (66 << 20);
    let cores = || thread::available_parallelism().map_or(1, NonZero::get);
    let by_memory = limit.map(|limit| limit / MEMORY_PER_THREAD);
    let by_space = address_space().map(|space| space / ADDRESS_SPACE_PER_THREAD);
    let wanted = wanted.unwrap_or_else(cores) as u64;
    by_memory.into_iter().chain(by_space).fold(wanted, u64::min).max(1) as usize
}

/// The limit of `ulimit -v`, if there is one.
pub fn address_space() -> Option<u64> {
    #[cfg(unix)]
    return rustix::process::getrlimit(rustix::process::Resource::As).current;
    #[cfg(not(unix))]
    None
}

fn physical_memory() -> Option<u64> {
    let (mut system, me) = (System::new().ok()?, sysinfo::get_current_pid().ok()?);
    system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
    let nothing = ProcessRefreshKind::nothing().without_tasks();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[me]), false, nothing);
    let cgroup = system.process(me).and_then(|process| process.cgroup_limits());
    Some(cgroup.map_or(system.total_memory(), |limits| limits.total_memory)).filter(|&it| it > 0)
}
