//! Sharing a census's soups among threads.

use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use gridwright_base::{Control, Stop};
use rayon::prelude::*;

use super::Census;
use super::ranges::Ranges;
use super::searcher::Searcher;

/// The most soups that a thread takes at once. It reports after them, which takes a lock.
const MAX_BATCH: u64 = 256;

/// A census that has just counted some more soups.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Progress<'a> {
    /// All that has been counted so far. A copy of it can be run to the end.
    pub census: &'a Census,
    /// The objects that it has found for the first time.
    pub new_objects: &'a [&'a str],
}

impl Progress<'_> {
    /// Those of the new objects that are worth a mention, each with the number of its soup: any
    /// growth or record, and after the first thousand soups, all but small still lifes.
    pub fn rare_finds(&self) -> impl Iterator<Item = (&str, u64)> {
        const COMMON_SOUPS: u64 = 1000;
        const LARGE_STILL_LIFE: u64 = 30;
        let is_rare = |name: &str| {
            let cells = name
                .strip_prefix("xs")
                .and_then(|rest| rest.split('_').next()?.parse::<u64>().ok());
            let is_late = self.census.soup_count() > COMMON_SOUPS;
            !name.starts_with('x')
                || (is_late && cells.is_none_or(|cells| cells >= LARGE_STILL_LIFE))
        };
        let rare = self.new_objects.iter().filter(move |name| is_rare(name));
        rare.filter_map(|&name| Some((name, *self.census.tally(name)?.samples.first()?)))
    }
}

struct Shared<'a, F> {
    census: &'a mut Census,
    waiting: Ranges,
    has_stopped: bool,
    on_progress: F,
}

impl Census {
    /// Counts the remaining soups, on all threads. If it is stopped, the census holds every soup
    /// that was finished, and can be run again.
    pub fn run(&mut self, control: &Control) -> Result<(), Stop> {
        self.run_and_report(control, |_| {})
    }

    /// [`run`](Self::run), and tell `on_progress` every few milliseconds. The threads wait for it.
    pub fn run_and_report(
        &mut self,
        control: &Control,
        on_progress: impl FnMut(Progress) + Send,
    ) -> Result<(), Stop> {
        let (soups, waiting) = (self.soups.clone(), self.planned.without(&self.counted));
        control.begin(waiting.count());
        let threads = (rayon::current_num_threads() as u64).min(waiting.count());
        let shared = Mutex::new(Shared { census: self, waiting, has_stopped: false, on_progress });
        let lock = || shared.lock().unwrap_or_else(PoisonError::into_inner);
        let work = |_| {
            let mut searcher = Searcher::new(&soups);
            loop {
                let Some(mut batch) = lock().next_batch(threads) else { return Ok(()) };
                let outcome = searcher.search(&mut batch, control);
                let mut shared = lock();
                let counted = shared.take_report(&mut searcher);
                shared.waiting.insert(batch);
                if let Err(stop) = outcome.and(control.advance(counted)) {
                    shared.has_stopped = true;
                    return Err(stop);
                }
            }
        };
        (0..threads).into_par_iter().try_for_each(work)
    }
}

impl<F: FnMut(Progress)> Shared<'_, F> {
    /// Batches shrink toward the end, so that the threads finish together.
    fn next_batch(&mut self, threads: u64) -> Option<Range<u64>> {
        let size = (self.waiting.count() / (4 * threads)).clamp(1, MAX_BATCH);
        self.waiting.take(size).filter(|_| !self.has_stopped)
    }

    /// Returns how many soups it is of.
    fn take_report(&mut self, searcher: &mut Searcher) -> u64 {
        let (soups, tallies) = searcher.report();
        self.census.counted.extend(soups.as_slice().iter().cloned());
        let new = tallies.filter(|(name, tally)| self.census.add(name, tally));
        let new_objects: Vec<_> = new.map(|(name, _)| name).collect();
        (self.on_progress)(Progress { census: self.census, new_objects: &new_objects });
        soups.count()
    }
}
