//! Counting the cells of the store's pattern, with each node counted once for as long as it lives.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use gridwright_base::Control;
use rustc_hash::FxHashMap;

use super::{EMPTY, HashLife, Id};
use crate::leaf::{LEAF_LEVEL, Leaf, Level};
use crate::quadtree::Size;
use crate::squares::Squares;

/// The sizes that have been asked for. A series of populations then costs only its new nodes.
#[derive(Default)]
pub(super) struct Sizes {
    known: Mutex<Known>,
    /// Pictures ask for most of them again in every frame, so none is dropped.
    is_on_show: AtomicBool,
}

type Known = FxHashMap<(Id, Level), Size>;

impl Clone for Sizes {
    fn clone(&self) -> Self {
        Self { known: self.lock().clone().into(), is_on_show: false.into() }
    }
}

impl Sizes {
    fn lock(&self) -> MutexGuard<'_, Known> {
        self.known.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn bytes(&self) -> u64 {
        (self.lock().capacity() * size_of::<((Id, Level), Size)>()) as u64
    }
}

impl HashLife {
    pub fn size(&self) -> Size {
        /// Small enough to stay in the processor's cache.
        const MAX_KEPT: usize = 1 << 16;
        let mut known = self.sizes.lock();
        let size = self.size_of(self.root, self.level, &mut known);
        if known.len() > MAX_KEPT && !self.sizes.is_on_show.load(Relaxed) {
            *known = FxHashMap::default();
        }
        size
    }

    /// Gets ready for a picture whose dots are squares of `level`, and says whether their sizes
    /// will be exact.
    pub fn prepare_to_count(&self, level: Level, control: &Control) -> bool {
        let has_room = control.spare_memory() > 4 * self.sizes.bytes();
        self.sizes.is_on_show.store(has_room, Relaxed);
        level <= LEAF_LEVEL || self.size().population < u64::MAX
    }

    /// Whether the pattern has at least `count` different nodes.
    pub(super) fn has_distinct_nodes(&mut self, count: u64) -> bool {
        if self.nodes.iter().map(|nodes| nodes.len() as u64).sum::<u64>() < count {
            return false;
        }
        let (mut ids, mut found) = (vec![self.root], 0);
        for level in (self.leaf_level + 2..=self.level).rev() {
            let quadrants = ids.iter().flat_map(|&id| self.quadrants(id, level));
            ids = quadrants.filter(|&id| id != EMPTY).collect();
            self.work.scans += ids.len() as u64;
            ids.sort_unstable();
            ids.dedup();
            found += ids.len() as u64;
            if found >= count {
                break;
            }
        }
        found >= count
    }

    pub fn size_of_square(&self, id: Id, level: Level) -> Size {
        self.size_of(id, level, &mut self.sizes.lock())
    }

    fn size_of(&self, id: Id, level: Level, known: &mut Known) -> Size {
        if id == EMPTY {
            return Size::default();
        } else if level == self.leaf_level {
            return Size { population: self.leaves.population(id, self.kind).into(), leaves: 1 };
        } else if level >= LEAF_LEVEL
            && let Some(&size) = known.get(&(id, level))
        {
            return size;
        }
        let mut size = Size::of_quadrants(
            self.quadrants(id, level).map(|id| self.size_of(id, level - 1, known)),
        );
        if level <= LEAF_LEVEL {
            // Leaves are counted as a pattern's quadtree has them, and these squares are many.
            size.leaves = 1;
            if level < LEAF_LEVEL {
                return size;
            }
        }
        known.insert((id, level), size);
        size
    }
}

/// For a Life-like rule.
impl Squares for &HashLife {
    type Square = Id;
    type Identity = Id;

    fn root_square(self) -> (Option<Id>, Level) {
        ((self.root != EMPTY).then_some(self.root), self.level)
    }

    fn quadrants_of(self, id: Id, level: Level) -> [Option<Id>; 4] {
        self.quadrants(id, level).map(|id| (id != EMPTY).then_some(id))
    }

    fn leaf_of(&self, id: Id) -> &Leaf {
        self.leaf(id)
    }

    fn identity(id: &Id) -> Id {
        *id
    }
}
