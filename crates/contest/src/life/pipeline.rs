//! Jobs from a stream, done on all threads, with their results in order and in bounded memory.
//!
//! One thread of the pool reads and writes, which is a good part of the time. It stays a few jobs
//! ahead of the others, and does jobs itself while it waits for the oldest.

use std::collections::VecDeque;
use std::sync::mpsc::{self, Receiver};

use gridwright_base::Control;

use crate::error::Error;

const AHEAD_FOR_EACH_THREAD: usize = 8;
/// Keeps the results that wait small on a machine of many cores.
const MAX_AHEAD: usize = 64;

/// A job comes back with its result: freeing another thread's memory takes the allocator's locks.
type Reply<Job, Done> = Receiver<(Result<Done, Error>, Job)>;

/// Call it from within the pool.
pub fn run<Job: Send, Done: Send>(
    jobs: impl Iterator<Item = Result<Job, Error>>,
    work: &(impl Fn(&Job, &Control) -> Result<Done, Error> + Sync),
    mut deliver: impl FnMut(Done) -> Result<(), Error>,
    control: &Control,
) -> Result<(), Error> {
    let ahead = MAX_AHEAD.min(AHEAD_FOR_EACH_THREAD * rayon::current_num_threads());
    // Jobs that run together share half of the memory, which leaves the reader room for any case.
    let half = control.memory_limit() / 2;
    let shared = &control.clone().with_memory_limit(half);
    let mut deliver_until = |left: usize, waiting: &mut VecDeque<Reply<Job, Done>>| {
        while waiting.len() > left {
            match wait_for(waiting.pop_front().expect("some are left")) {
                (Ok(done), _) => deliver(done)?,
                // It may only have lacked room, so it and those behind it go again, one at a time.
                (Err(_), job) => {
                    let behind: Vec<_> = waiting.drain(..).map(|it| wait_for(it).1).collect();
                    let mut again = [job].into_iter().chain(behind);
                    again.try_for_each(|job| deliver(work(&job, control)?))?;
                }
            }
        }
        Ok(())
    };
    rayon::in_place_scope_fifo(|scope| {
        let mut waiting = VecDeque::new();
        for job in jobs {
            let (job, (reply, done)) = (job?, mpsc::sync_channel(1));
            // Threads would fight over a shared gauge, and nobody waits for a reply after an error.
            scope.spawn_fifo(move |_| {
                drop(reply.send((work(&job, &shared.without_progress()), job)))
            });
            waiting.push_back(done);
            let is_tight = shared.spare_memory() < half / 2;
            deliver_until(if is_tight { 0 } else { ahead }, &mut waiting)?;
        }
        deliver_until(0, &mut waiting)
    })
}

fn wait_for<T>(reply: Receiver<T>) -> T {
    loop {
        if let Ok(reply) = reply.try_recv() {
            return reply;
        }
        if rayon::yield_now() != Some(rayon::Yield::Executed) {
            return reply.recv().expect("no job panics");
        }
    }
}
