//! Greedy shrinking: make an edit, keep it if the program still fails, and repeat until none holds.

use std::ops::Range;

use crate::Error;
use crate::case::Case;

/// Shrinking ends early with an error, or with `None` when its time is up.
pub type Shrunk<T = ()> = Result<T, Option<Error>>;

/// The simplest failing value so far, and the test of whether another fails too. The test also
/// turns invalid values down, so an edit need not keep to the statement.
pub struct Shrinker<'a, T> {
    best: T,
    fails: &'a mut dyn FnMut(&T) -> Shrunk<bool>,
}

impl<T: Clone + PartialEq> Shrinker<'_, T> {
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
        const MOST_RUNS: usize = 1024;
        let mut length = count(&self.best);
        while length > 0 && count(&self.best) / length <= MOST_RUNS {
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

/// Offers `fails` ever simpler inputs. The last that it accepts is the simplest.
pub fn shrink<C: Case>(
    cases: Vec<C>,
    fails: &mut dyn FnMut(&Vec<C>) -> Shrunk<bool>,
) -> Result<(), Error> {
    simplify_all(Shrinker { best: cases, fails }).or_else(|error| error.map_or(Ok(()), Err))
}

fn simplify_all<C: Case>(mut input: Shrinker<Vec<C>>) -> Shrunk {
    loop {
        let before = input.best.clone();
        input.remove_runs(Vec::len, |cases, run| drop(cases.drain(run)))?;
        for index in 0..input.best.len() {
            let best = input.best[index].clone();
            let fails = &mut |case: &C| input.attempt(|cases| cases[index] = case.clone());
            C::simplify(&mut Shrinker { best, fails })?;
        }
        if input.best == before {
            return Ok(());
        }
    }
}
