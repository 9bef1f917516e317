//! Jobs from a stream, done on all threads, with their results in order and in bounded memory.
//!
//! One thread of the pool reads and writes, which is a good part of the time. It stays a few jobs
//! ahead of the others, and does jobs itself while it waits for the oldest.

use std::collections::VecDeque;
use std::sync::mpsc::{self, Receiver};

use crate::error::Error;

const AHEAD_FOR_EACH_THREAD: usize = 8;
/// Keeps the results that wait small on a machine of many cores.
const MAX_AHEAD: usize = 64;

/// Call it from within the pool.
pub fn run<Job: Send, Done: Send>(
    jobs: impl Iterator<Item = Result<Job, Error>>,
    work: &(impl Fn(&Job) -> Done + Sync),
    mut deliver: impl FnMut(Done) -> Result<(), Error>,
) -> Result<(), Error> {
    let ahead = MAX_AHEAD.min(AHEAD_FOR_EACH_THREAD * rayon::current_num_threads());
    rayon::in_place_scope_fifo(|scope| {
        let mut undelivered = VecDeque::new();
        for job in jobs {
            let (job, (reply, done)) = (job?, mpsc::sync_channel(1));
            // The job comes back too: freeing another thread's memory takes the allocator's locks.
            // Nobody waits for the reply once an error has ended the run.
            scope.spawn_fifo(move |_| drop(reply.send((work(&job), job))));
            undelivered.push_back(done);
            let overdue = undelivered.len().saturating_sub(ahead);
            undelivered.drain(..overdue).map(wait_for).try_for_each(&mut deliver)?;
        }
        undelivered.into_iter().map(wait_for).try_for_each(deliver)
    })
}

fn wait_for<Done, Job>(done: Receiver<(Done, Job)>) -> Done {
    loop {
        if let Ok((done, _)) = done.try_recv() {
            return done;
        }
        if rayon::yield_now() != Some(rayon::Yield::Executed) {
            return done.recv().expect("no job panics").0;
        }
    }
}
