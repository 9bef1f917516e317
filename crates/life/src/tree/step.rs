//! HashLife's recursion, a crowd of nodes at a time.
//!
//! A node's future comes from nine overlapping squares of half its side, whose futures make four
//! such squares, whose futures are the answer's quadrants.
//!
//! ```text
//! . . . .       . . .
//! . . . .   ->  . . .   ->  . .
//! . . . .       . . .       . .
//! . . . .
//! ```
//!
//! For one node that is a chain of cache misses, each waiting for the last. So the nodes of a
//! level that need a future take each stage together: their misses overlap, and at the bottom
//! there are enough blocks to share among threads.
//!
//! When memory runs out the recursion simply unwinds, and starts again after a collection. What it
//! had found is remembered in the nodes, so it is soon back in place.

use std::mem;

use fearless_simd::dispatch;
use gridwright_base::{Control, Stop};
use gridwright_grid::simd;

use super::squares::{fill, overlapping};
use super::{Id, LEAF_LEVEL, Leaf, Level, Stride, Tree};
use crate::kernel::Kernel;

/// The most nodes in a crowd, and the memory limit that each needs.
const CROWD: u64 = 1024;
const LIMIT_PER_NODE: u64 = 1 << 15;
/// New futures between two chances to give up.
const PATIENCE: usize = 512;

pub struct Outcome {
    /// If not, the pattern is unchanged.
    pub finished: bool,
    /// How often memory ran out.
    pub collections: u32,
}

enum Halt {
    GaveUp,
    Full,
}

/// The lists of one level of the recursion.
#[derive(Default)]
struct Frame {
    crowd: Vec<Id>,
    first: Vec<Id>,
    second: Vec<Id>,
    found: Vec<Id>,
}

/// One step of a tree.
pub struct Stepper<'a> {
    tree: &'a mut Tree,
    kernel: &'a Kernel,
    stride: Stride,
    control: &'a Control,
    /// Asked now and then, with the number of collections so far.
    gives_up: &'a mut dyn FnMut(&Tree, u32) -> bool,
    collections: u32,
    since_asked: usize,
    most_in_crowd: usize,
    /// The nodes whose futures an unwound recursion will need again.
    pending: Vec<(Id, Level)>,
    spare_frames: Vec<Frame>,
    /// The next nodes or leaves to look up.
    squares: Vec<[Id; 4]>,
    leaves: Vec<Leaf>,
}

impl<'a> Stepper<'a> {
    pub fn new(
        tree: &'a mut Tree,
        kernel: &'a Kernel,
        stride: Stride,
        control: &'a Control,
        gives_up: &'a mut dyn FnMut(&Tree, u32) -> bool,
    ) -> Self {
        let most_in_crowd = (control.memory_limit() / LIMIT_PER_NODE).clamp(1, CROWD) as usize;
        let (collections, since_asked, pending, spare_frames, squares, leaves) = Default::default();
        Self {
            tree,
            kernel,
            stride,
            control,
            gives_up,
            collections,
            since_asked,
            most_in_crowd,
            pending,
            spare_frames,
            squares,
            leaves,
        }
    }

    pub fn run(mut self) -> Result<Outcome, Stop> {
        // Leave room for growth at the speed of light.
        while self.tree.level < self.stride.level() || !self.tree.has_empty_rim() {
            self.tree.widen();
        }
        self.tree.widen();
        loop {
            let (root, level) = self.tree.root();
            match self.ensure_futures(&[root], level) {
                Ok(()) => {
                    self.tree.set_root(self.tree.nodes(level)[root].future, level - 1);
                    return Ok(Outcome { finished: true, collections: self.collections });
                }
                Err(Halt::Full) if !(self.gives_up)(self.tree, self.collections) => {
                    self.collections += 1;
                    self.tree.collect(&mem::take(&mut self.pending), self.control)?;
                }
                Err(_) => return Ok(Outcome { finished: false, collections: self.collections }),
            }
        }
    }

    fn ensure_futures(&mut self, ids: &[Id], level: Level) -> Result<(), Halt> {
        let (stride, mut frame) =
            (self.stride.at(level), self.spare_frames.pop().unwrap_or_default());
        let mut unread = ids;
        while !unread.is_empty() {
            let read = self.tree.nodes_mut(level).gather(
                unread,
                stride,
                self.most_in_crowd,
                &mut frame.crowd,
            );
            unread = &unread[read..];
            if frame.crowd.is_empty() {
                break;
            }
            let outcome = self.work_out(&mut frame, level);
            let nodes = self.tree.nodes_mut(level);
            if outcome.is_err() {
                frame.crowd.iter().for_each(|&id| nodes[id].stride = Stride::NONE);
                self.pending.extend(ids.iter().map(|&id| (id, level)));
                return outcome;
            }
            for (&id, &future) in frame.crowd.iter().zip(&frame.found) {
                (nodes[id].stride, nodes[id].future) = (stride, future);
            }
        }
        self.spare_frames.push(frame);
        Ok(())
    }

    /// Leaves the crowd's futures in `found`.
    fn work_out(
        &mut self,
        Frame { crowd, first, second, found }: &mut Frame,
        level: Level,
    ) -> Result<(), Halt> {
        self.since_asked += crowd.len();
        if self.since_asked > PATIENCE {
            self.since_asked = 0;
            if (self.gives_up)(self.tree, self.collections) {
                return Err(Halt::GaveUp);
            }
        }
        if level == LEAF_LEVEL + 1 {
            self.leaves.resize(crowd.len(), Leaf::default());
            self.tree.future_leaves(crowd, self.kernel, self.stride, &mut self.leaves);
            return self.add_leaves(found);
        }

        let takes_time = level <= self.stride.level();
        if takes_time {
            self.first_half(crowd, level, first)
        } else {
            self.middles(crowd, level, first)
        }?;
        self.join(level - 1, second)?;
        self.ensure_futures(second, level - 1).inspect_err(|_| {
            self.pending.extend(first.iter().filter(|_| takes_time).map(|&id| (id, level - 1)));
        })?;

        let below = self.tree.nodes(level - 1);
        fill(&mut self.squares, second.as_chunks::<4>().0, |&four| [below.futures(four)]);
        self.join(level - 1, found)
    }

    /// Advances each node's nine squares, and leaves in `squares` the four that they make.
    fn first_half(&mut self, crowd: &[Id], level: Level, nines: &mut Vec<Id>) -> Result<(), Halt> {
        let (nodes, below) = (self.tree.nodes(level), self.tree.nodes(level - 1));
        crowd.iter().flat_map(|&id| nodes[id].quadrants).for_each(|id| below.prefetch(id));
        fill(&mut self.squares, crowd, |&id| {
            let [[_, b, c, _], [e, f, g, h], [i, j, k, l], [_, n, o, _]] =
                below.grid(nodes[id].quadrants);
            [[b, c, f, g], [e, f, i, j], [f, g, j, k], [g, h, k, l], [j, k, n, o]]
        });
        self.join(level - 1, nines)?;
        // The other four are the node's own quadrants.
        let nodes = self.tree.nodes(level);
        nines.extend(crowd.iter().flat_map(|&id| nodes[id].quadrants));
        self.ensure_futures(nines, level - 1)?;

        let (nodes, below) = (self.tree.nodes(level), self.tree.nodes(level - 1));
        let mut betweens = nines.as_chunks::<5>().0.iter();
        fill(&mut self.squares, crowd, |&id| {
            let [n, w, c, e, s] = below.futures(*betweens.next().expect("five for each node"));
            let [nw, ne, sw, se] = below.futures(nodes[id].quadrants);
            overlapping::<3, 4>(&[[nw, n, ne], [w, c, e], [sw, s, se]])
        });
        Ok(())
    }

    /// Stands in for the first half where the stride is too short for two: no time passes.
    fn middles(&mut self, crowd: &[Id], level: Level, nines: &mut Vec<Id>) -> Result<(), Halt> {
        let (nodes, below) = (self.tree.nodes(level), self.tree.nodes(level - 1));
        fill(&mut self.squares, crowd, |&id| overlapping::<4, 9>(&below.grid(nodes[id].quadrants)));
        if level - 2 == LEAF_LEVEL {
            fill(&mut self.leaves, &self.squares, |&around| [self.tree.middle_leaf(around)]);
            self.add_leaves(nines)?;
        } else {
            let lowest = self.tree.nodes(level - 2);
            self.squares.iter_mut().for_each(|square| *square = lowest.middle(*square));
            self.join(level - 2, nines)?;
        }
        fill(&mut self.squares, nines.as_chunks::<3>().0.as_chunks::<3>().0, overlapping::<3, 4>);
        Ok(())
    }

    /// Turns `squares` into nodes.
    fn join(&mut self, level: Level, ids: &mut Vec<Id>) -> Result<(), Halt> {
        self.tree.make_room(self.squares.len(), level, self.control).map_err(|_| Halt::Full)?;
        dispatch!(simd::level(), _ => self.tree.nodes_mut(level).intern_all(&self.squares, ids));
        Ok(())
    }

    fn add_leaves(&mut self, ids: &mut Vec<Id>) -> Result<(), Halt> {
        self.tree.make_room(self.leaves.len(), LEAF_LEVEL, self.control).map_err(|_| Halt::Full)?;
        dispatch!(simd::level(), _ => self.tree.leaves.intern_all(&self.leaves, ids));
        Ok(())
    }
}
