//! HashLife's recursion, a batch of nodes at a time.
//!
//! A node's result comes from nine overlapping squares of half its side, whose results make four
//! such squares, whose results are the answer's quadrants.
//!
//! ```text
//! . . . .       . . .
//! . . . .   ->  . . .   ->  . .
//! . . . .       . . .       . .
//! . . . .
//! ```
//!
//! For one node that is a chain of cache misses, each waiting for the last. So the nodes of a
//! level that need a result take each stage together, and their misses overlap.
//!
//! A batch lists its nodes by place, so its halves have little in common. Whenever a thread has no
//! work on offer, it offers half of its next wide batch. No thread ever waits for a node: at worst
//! two work out the same one.
//!
//! When a table or the memory runs out the recursion simply unwinds, as far as whoever can mend
//! that, and starts again. What it had found is remembered in the nodes, so it is soon back in place.

use std::mem;
use std::sync::atomic::Ordering::Relaxed;

use fearless_simd::dispatch;
use gridwright_grid::simd;

use super::HashLife;
use super::access::Access;
use super::job::{Frame, Halt, Job, Lists};
use super::leaf_cells::Step;
use super::node::{Nodes, overlapping};
use super::step_size::StepSize;
use super::table::{EMPTY, Id, NoRoom};
use crate::leaf::{LEAF_LEVEL, Level};
use crate::work::Work;

/// The nodes that are worth a fork, just above the leaves and in the next two levels or higher.
const WIDE: [usize; 3] = [512, 128, 24];
/// New results between two chances to give up.
const RESULTS_BETWEEN_REPORTS: usize = 512;

/// Outside any fork there is one worker, and it can make the tables grow.
type Store<'a> = Access<'a, HashLife>;

impl Store<'_> {
    #[inline(always)]
    fn table(&mut self, level: Level) -> Access<'_, Nodes> {
        self.part(|store| store.nodes_mut(level), |store| store.nodes(level))
    }
}

/// One thread's part in a step.
pub struct Worker<'a, 'job> {
    store: Store<'a>,
    job: &'a Job<'job>,
    step_size: StepSize,
    may_fork: bool,
    /// Whether the store was too small for threads when the step began.
    began_small: bool,
    lists: Lists,
    /// Since the last report.
    work: Work,
    results: usize,
    /// The nodes whose results an unwound recursion will need again.
    pub pending: Vec<(Id, Level)>,
}

impl Drop for Worker<'_, '_> {
    fn drop(&mut self) {
        self.job.leave(mem::take(&mut self.lists), self.work);
    }
}

impl<'a, 'job> Worker<'a, 'job> {
    pub fn new(store: &'a mut HashLife, job: &'a Job<'job>, step_size: StepSize) -> Self {
        let may_fork = store.is_worth_threads();
        let mut worker = Self::on(Store::Sole(store), job, step_size, may_fork);
        worker.began_small = !may_fork;
        worker
    }

    fn on(store: Store<'a>, job: &'a Job<'job>, step_size: StepSize, may_fork: bool) -> Self {
        let (began_small, work, results, pending) = Default::default();
        Self {
            store,
            job,
            step_size,
            may_fork,
            began_small,
            lists: job.enter(),
            work,
            results,
            pending,
        }
    }

    pub fn ensure_results(&mut self, ids: &[Id], level: Level) -> Result<(), Halt> {
        let mut frame = self.lists.frames.pop().unwrap_or_default();
        let mut lacking = mem::take(&mut frame.lacking);
        self.store.nodes(level).list_lacking(ids, self.step_size.at(level), &mut lacking);
        let outcome = self.work_through(&lacking, &mut frame, level);
        if outcome == Err(Halt::Full) {
            self.pending.extend(ids.iter().map(|&id| (id, level)));
        }
        self.lists.frames.push(Frame { lacking, ..frame });
        outcome
    }

    fn work_through(
        &mut self,
        mut rest: &[Id],
        frame: &mut Frame,
        level: Level,
    ) -> Result<(), Halt> {
        while !rest.is_empty() {
            if self.should_fork(rest.len(), level) && self.fork(rest, level)? {
                break;
            }
            let batch;
            (batch, rest) = rest.split_at(rest.len().min(self.job.max_batch));
            self.work_out(batch, frame, level)?;
            let (nodes, step_size) = (self.store.table(level), self.step_size.at(level));
            let found = batch.iter().zip(&frame.found);
            let news =
                found.filter(|&(&id, &result)| nodes.set_result(id, step_size, result)).count();
            self.count(news, level)?;
        }
        Ok(())
    }

    fn should_fork(&self, nodes: usize, level: Level) -> bool {
        self.may_fork
            && nodes >= WIDE[usize::from(level - self.store.leaf_level - 1).min(WIDE.len() - 1)]
            && rayon_core::current_thread_has_pending_tasks() != Some(true)
    }

    /// Shares out `ids`, and says whether they all have their results. If not, memory is too short
    /// for threads.
    fn fork(&mut self, ids: &[Id], level: Level) -> Result<bool, Halt> {
        let (job, step_size) = (self.job, self.step_size);
        let (first, second) = ids.split_at(ids.len() / 2);
        loop {
            let store: &HashLife = &self.store;
            let run = |ids| {
                let mut worker = Worker::on(Store::Shared(store), job, step_size, true);
                let halt = worker.ensure_results(ids, level).err();
                halt.inspect(|_| job.is_unwinding.store(true, Relaxed))
            };
            let (first, second) = rayon::join(|| run(first), || run(second));
            match (first.max(second), &mut self.store) {
                (None, _) => return Ok(true),
                (Some(Halt::NoRoom), Store::Sole(store)) => {
                    job.is_unwinding.store(false, Relaxed);
                    if store.top_up(job.control).is_err() {
                        self.may_fork = false;
                        return Ok(false);
                    }
                }
                (Some(halt), _) => return Err(halt),
            }
        }
    }

    /// Work is counted by the results that are new, which threads do not change.
    fn count(&mut self, results: usize, level: Level) -> Result<(), Halt> {
        let (work, count, leaf_level) = (&mut self.work, results as u64, self.store.leaf_level);
        if level == leaf_level + 1 {
            work.rows += count * self.store.leaves.rows_in(self.step_size);
            *(if leaf_level == LEAF_LEVEL { &mut work.leaves } else { &mut work.lookups }) += count;
        } else if level <= self.step_size.level() {
            work.lookups += (5 + 4 + 1) * count;
        } else {
            work.recentrings += (9 + 4 + 1) * count;
        }
        self.results += results;
        if self.results > RESULTS_BETWEEN_REPORTS {
            self.results = 0;
            self.job.report(mem::take(&mut self.work))?;
            if self.began_small && self.store.is_worth_threads() {
                return Err(Halt::WantsThreads);
            }
        }
        Ok(())
    }

    /// Leaves the batch's results in `found`.
    fn work_out(&mut self, batch: &[Id], frame: &mut Frame, level: Level) -> Result<(), Halt> {
        let Frame { nines, fours, found, .. } = frame;
        if self.job.is_unwinding.load(Relaxed) {
            return Err(Halt::NoRoom);
        } else if level == self.store.leaf_level + 1 {
            let nodes = self.store.nodes(level);
            fill(&mut self.lists.squares, batch, |&id| [nodes[id].quadrants()]);
            let step = Step { automaton: self.job.automaton, size: self.step_size };
            return self.add_leaves(Some(step), found);
        }

        let takes_time = level <= self.step_size.level();
        if takes_time {
            self.first_half(batch, level, nines, fours)
        } else {
            self.middles(batch, level, nines)
        }?;
        let second_half =
            self.join(level - 1, fours).and_then(|()| self.ensure_results(fours, level - 1));
        if second_half == Err(Halt::Full) && takes_time {
            self.pending.extend(nines.iter().map(|&id| (id, level - 1)));
        }
        second_half?;

        let below = self.store.nodes(level - 1);
        fill(&mut self.lists.squares, fours.as_chunks::<4>().0, |&four| [below.results(four)]);
        self.join(level - 1, found)
    }

    /// Advances each node's nine squares, and leaves in `squares` the four that they make.
    fn first_half(
        &mut self,
        batch: &[Id],
        level: Level,
        nines: &mut Vec<Id>,
        betweens: &mut Vec<Id>,
    ) -> Result<(), Halt> {
        let (nodes, below) = (self.store.nodes(level), self.store.nodes(level - 1));
        batch.iter().flat_map(|&id| nodes[id].quadrants()).for_each(|id| below.prefetch(id));
        fill(&mut self.lists.squares, batch, |&id| {
            let [[_, b, c, _], [e, f, g, h], [i, j, k, l], [_, n, o, _]] =
                below.grid(nodes[id].quadrants());
            [[b, c, f, g], [e, f, i, j], [f, g, j, k], [g, h, k, l], [j, k, n, o]]
        });
        self.join(level - 1, betweens)?;
        // The other four are the node's own quadrants.
        let nodes = self.store.nodes(level);
        fill(nines, batch.iter().zip(betweens.as_chunks().0), |(&id, &[n, w, c, e, s])| {
            let [nw, ne, sw, se] = nodes[id].quadrants();
            [nw, n, ne, w, c, e, sw, s, se]
        });
        self.ensure_results(nines, level - 1)?;

        let below = self.store.nodes(level - 1);
        fill(&mut self.lists.squares, nines.as_chunks::<9>().0, |&nine| {
            overlapping::<3, 4>(&bytemuck::cast(below.results(nine)))
        });
        Ok(())
    }

    /// Stands in for the first half where the step size is too short for two: no time passes.
    fn middles(&mut self, batch: &[Id], level: Level, nines: &mut Vec<Id>) -> Result<(), Halt> {
        let (nodes, below) = (self.store.nodes(level), self.store.nodes(level - 1));
        let squares = &mut self.lists.squares;
        fill(squares, batch, |&id| overlapping::<4, 9>(&below.grid(nodes[id].quadrants())));
        if level - 2 == self.store.leaf_level {
            self.add_leaves(None, nines)?;
        } else {
            let lowest = self.store.nodes(level - 2);
            squares.iter_mut().for_each(|square| *square = lowest.middle(*square));
            self.join(level - 2, nines)?;
        }
        let nines = nines.as_chunks::<3>().0.as_chunks::<3>().0;
        fill(&mut self.lists.squares, nines, overlapping::<3, 4>);
        Ok(())
    }

    /// Turns `squares` into nodes.
    fn join(&mut self, level: Level, ids: &mut Vec<Id>) -> Result<(), Halt> {
        self.make_room(level, ids)?;
        let (mut nodes, squares) = (self.store.table(level), &self.lists.squares);
        dispatch!(simd::level(), simd => nodes.intern_all(simd, squares, ids))
            .map_err(|NoRoom| Halt::NoRoom)
    }

    /// Turns `squares` into the leaves at their middles, after a `step` if there is one.
    fn add_leaves(&mut self, step: Option<Step>, ids: &mut Vec<Id>) -> Result<(), Halt> {
        self.make_room(self.store.leaf_level, ids)?;
        match &mut self.store {
            Store::Sole(store) => store.leaves.middles_alone(&self.lists.squares, step, ids),
            Store::Shared(store) => store.leaves.middles(&self.lists.squares, step, ids),
        }
        .map_err(|NoRoom| Halt::NoRoom)
    }

    /// Gets `ids` ready for a number for each of `squares`, and the table too if it can.
    #[inline]
    fn make_room(&mut self, level: Level, ids: &mut Vec<Id>) -> Result<(), Halt> {
        ids.resize(self.lists.squares.len(), EMPTY);
        let Store::Sole(store) = &mut self.store else { return Ok(()) };
        store.make_room(ids.len(), level, self.job.control).map_err(|_| Halt::Full)
    }
}

/// Replaces `out` with the `N` things that each of `inputs` makes.
#[inline(always)]
fn fill<I, T: Copy, const N: usize>(
    out: &mut Vec<T>,
    inputs: impl IntoIterator<Item = I>,
    mut make: impl FnMut(I) -> [T; N],
) {
    out.clear();
    inputs.into_iter().for_each(|input| out.extend_from_slice(&make(input)));
}
