//! Work without the GIL that still answers Ctrl-C.
//!
//! Python sees a signal only when its own thread asks. So a long job runs on another thread, while
//! the caller waits, asks, and cancels. A short job is over before a thread could have started.

use std::sync::OnceLock;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{io, panic, process, thread};

use gridwright_base::Control;
use gridwright_base::memory::{self, Account, Meter};
use pyo3::prelude::*;
use rayon::ThreadPoolBuilder;

use crate::error::Result;
use crate::values::Whole;

#[global_allocator]
static METER: Meter = Meter;

const BETWEEN_SIGNAL_CHECKS: Duration = Duration::from_millis(20);
/// What the command's main thread has.
const STACK_BYTES: usize = 8 << 20;

/// One call's work, and the memory that it may use.
#[derive(Clone, Copy)]
pub struct Job {
    is_short: bool,
    memory: Option<u64>,
}

impl Job {
    pub const LONG: Self = Self::short_if(false);

    pub const fn short_if(is_short: bool) -> Self {
        Self { is_short, memory: None }
    }

    pub fn within(self, memory: Option<Whole<u64>>) -> Self {
        Self { memory: memory.map(|bytes| bytes.0), ..self }
    }

    pub fn run<T: Send>(
        self,
        py: Python,
        work: impl FnOnce(&Control) -> Result<T> + Send,
    ) -> Result<T> {
        if let Some(limit) = self.memory {
            let control = &Control::default().with_memory_limit(limit);
            return py.detach(|| watched(control, || counted_apart(limit, || work(control))?));
        }
        let control = &Control::default();
        if self.is_short {
            keep_to_this_thread();
            return py.detach(|| work(control));
        }
        py.detach(|| watched(control, || on_all_cores(|| work(control))?))
    }
}

fn watched<T: Send>(control: &Control, work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
    thread::scope(|scope| {
        let (running, ended) = mpsc::channel::<()>();
        let worker = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, || {
            let _until_the_end = running;
            work()
        })?;
        while ended.recv_timeout(BETWEEN_SIGNAL_CHECKS) == Err(RecvTimeoutError::Timeout) {
            // While the interpreter shuts down, there is nobody to ask.
            if let Some(Err(signal)) = Python::try_attach(|py| py.check_signals()) {
                control.cancel();
                return Err(signal.into());
            }
        }
        worker.join().unwrap_or_else(|cause| panic::resume_unwind(cause))
    })
}

/// A fork, as in `multiprocessing`, inherits rayon's global pool without its threads, and would
/// wait for them for ever. So that pool serves only the process that first came here.
fn on_all_cores<T: Send>(work: impl FnOnce() -> T + Send) -> io::Result<T> {
    static OWNER: OnceLock<u32> = OnceLock::new();
    if *OWNER.get_or_init(process::id) == process::id() {
        return Ok(work());
    }
    Ok(ThreadPoolBuilder::new().build().map_err(io::Error::other)?.install(work))
}

/// Runs `work` on threads of its own, so that other calls and their results do not count against
/// its `limit`.
fn counted_apart<T: Send>(limit: u64, work: impl FnOnce() -> T + Send) -> io::Result<T> {
    let (account, threads) = (Account::open(), memory::affordable_threads(Some(limit), None));
    let pool = ThreadPoolBuilder::new().num_threads(threads).start_handler(move |_| account.join());
    Ok(pool.build().map_err(io::Error::other)?.install(work))
}

/// Makes the caller a pool of one, so that a short job never reaches the global pool.
fn keep_to_this_thread() {
    thread_local! {
        static POOL: Option<rayon::ThreadPool> =
            ThreadPoolBuilder::new().num_threads(1).use_current_thread().build().ok();
    }
    POOL.with(|_| ());
}
