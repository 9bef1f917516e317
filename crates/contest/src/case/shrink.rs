//! Greedy shrinking: make an edit, keep it if the program still fails, and repeat until none holds.

use std::ops::Range;

use crate::error::Error;

/// Shrinking ends early with an error, or with `None` when its time is up.
pub type Shrunk<T = ()> = Result<T, Option<Error>>;

/// The simplest failing value so far, and the test of whether another fails too. The test also
/// turns invalid values down, so an edit need not keep to the statement.
pub struct Shrinker<'a, T> {
    best: T,
    fails: &'a mut dyn FnMut(&T) -> Shrunk<bool>,
}

impl<'a, T: Clone + PartialEq> Shrinker<'a, T> {
    pub fn new(failing: T, fails: &'a mut dyn FnMut(&T) -> Shrunk<bool>) -> Self {
        Self { best: failing, fails }
    }

    /// Makes an edit, and returns whether it was kept.
    pub fn attempt(&mut self, edit: impl FnOnce(&mut T)) -> Shrunk<bool> {
        let mut candidate = self.best.clone();
        edit(&mut candidate);
        let is_kept = candidate != self.best && (self.fails)(&candidate)?;
        if is_kept {
            self.best = candidate;
        }
        Ok(is_kept)
    }

    /// Removes what it can of `count` items: by halves, then quarters, down to single ones.
    pub fn remove_runs(
        &mut self,
        count: impl Fn(&T) -> usize,
        remove: impl Fn(&mut T, Range<usize>),
    ) -> Shrunk {
        /// Among many items that all matter, finer runs would use up the time of other edits.
        const MAX_RUNS: usize = 1024;
        let mut length = count(&self.best);
        while length > 0 && count(&self.best) / length <= MAX_RUNS {
            let mut end = count(&self.best);
            while end > 0 {
                let start = end.saturating_sub(length);
                self.attempt(|value| remove(value, start..end))?;
                end = start.min(count(&self.best));
            }
            length = if length == 1 { 0 } else { length.div_ceil(2) };
        }
        Ok(())
    }
}

impl<T: Clone + PartialEq> Shrinker<'_, Vec<T>> {
    /// Removes items and has `simplify` work on each one left, until neither changes anything.
    pub fn simplify_all(mut self, simplify: fn(&mut Shrinker<T>) -> Shrunk) -> Shrunk {
        loop {
            let before = self.best.clone();
            self.remove_runs(Vec::len, |items, run| drop(items.drain(run)))?;
            for index in 0..self.best.len() {
                let item = self.best[index].clone();
                let fails = &mut |item: &T| self.attempt(|items| items[index] = item.clone());
                simplify(&mut Shrinker::new(item, fails))?;
            }
            if self.best == before {
                return Ok(());
            }
        }
    }
}
