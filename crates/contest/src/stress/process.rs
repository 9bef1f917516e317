//! A process and its descendants: how much memory they hold, and their end.

use std::io;
use std::process::{Child, Command, ExitStatus};

use wait4::Wait4;

/// A process in a group of its own. The whole group ends when this is dropped.
pub struct Group {
    leader: Child,
    status: Option<ExitStatus>,
    peak_memory: u64,
}

impl Group {
    pub fn start(command: &mut Command) -> io::Result<Self> {
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(command, 0);
        Ok(Self { leader: command.spawn()?, status: None, peak_memory: 0 })
    }

    /// Looks at the processes' memory, and returns the leader's status once it has ended.
    pub fn poll(&mut self) -> io::Result<Option<ExitStatus>> {
        self.peak_memory = self.peak_memory.max(family_memory(self.leader.id()));
        if let Some(end) = self.leader.try_wait4()? {
            self.status = Some(end.status);
            // Linux starts a child's count at its parent's, so a lower peak shows only in samples.
            if end.rusage.maxrss > resident(std::process::id(), "VmHWM:") {
                self.peak_memory = self.peak_memory.max(end.rusage.maxrss);
            }
        }
        Ok(self.status)
    }

    /// The most resident bytes so far.
    pub fn peak_memory(&self) -> u64 {
        self.peak_memory
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        // Each of these fails only when there is nothing left to end.
        #[cfg(unix)]
        {
            use rustix::process::{Pid, Signal, kill_process_group};
            let _ = kill_process_group(Pid::from_child(&self.leader), Signal::KILL);
        }
        if self.status.is_none() {
            let _ = self.leader.kill();
            let _ = self.leader.wait();
        }
    }
}

/// The peak of any one process of a family, or what they hold privately between them if that is
/// more. Only Linux tells; elsewhere it is 0, and the peak is known when the leader ends.
fn family_memory(ancestor: u32) -> u64 {
    let (mut family, mut largest, mut together) = (vec![ancestor], 0, 0);
    while let Some(id) = family.pop() {
        largest = largest.max(resident(id, "VmHWM:"));
        together += resident(id, "RssAnon:");
        let children = about(id, &format!("task/{id}/children"));
        family.extend(children.split_whitespace().filter_map(|child| child.parse::<u32>().ok()));
    }
    largest.max(together)
}

/// One of the sizes in a process's status, in bytes.
fn resident(id: u32, field: &str) -> u64 {
    let status = about(id, "status");
    let mut words = status.split_whitespace().skip_while(|&word| word != field);
    words.nth(1).and_then(|kib| kib.parse::<u64>().ok()).map_or(0, |kib| kib << 10)
}

fn about(id: u32, file: &str) -> String {
    std::fs::read_to_string(format!("/proc/{id}/{file}")).unwrap_or_default()
}
