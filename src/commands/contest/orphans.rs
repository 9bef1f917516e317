//! A tested program's descendants that left its process group, and so outlived it.

/// Runs `work`, and then ends every process that it left behind.
#[cfg(target_os = "linux")]
pub fn end_after<T>(work: impl FnOnce() -> T) -> T {
    use rustix::process::{self, Pid, Signal, WaitOptions};

    /// Linux hands an orphan to the main thread.
    fn children() -> Vec<Pid> {
        let list = format!("/proc/self/task/{}/children", std::process::id());
        let list = std::fs::read_to_string(list).unwrap_or_default();
        list.split_whitespace().filter_map(|id| Pid::from_raw(id.parse().ok()?)).collect()
    }

    // A shell that replaced itself with this process may have left it children of its own.
    let inherited = children();
    // Where adoption is refused there are no orphans to find, which does the test no harm.
    let _ = process::set_child_subreaper(Some(process::getpid()));
    let outcome = work();
    while let Some(orphan) = children().into_iter().find(|child| !inherited.contains(child))
        && process::kill_process(orphan, Signal::KILL).is_ok()
        && process::waitpid(Some(orphan), WaitOptions::empty()).is_ok()
    {}
    outcome
}

/// Runs `work`. Only Linux lets a process adopt the orphans below it.
#[cfg(not(target_os = "linux"))]
pub fn end_after<T>(work: impl FnOnce() -> T) -> T {
    work()
}
