//! Counting the cells of the store's pattern, with each node counted once for as long as it lives.

use std::sync::{Mutex, MutexGuard, PoisonError};

use rustc_hash::FxHashMap;

use super::{EMPTY, HashLife, Id};
use crate::leaf::{LEAF_LEVEL, Level};
use crate::quadtree::Size;

/// The sizes that have been asked for. A series of populations then costs only its new nodes.
#[derive(Default)]
pub(super) struct Sizes(Mutex<Known>);

type Known = FxHashMap<(Id, Level), Size>;

impl Clone for Sizes {
    fn clone(&self) -> Self {
        Self(self.lock().clone().into())
    }
}

impl Sizes {
    fn lock(&self) -> MutexGuard<'_, Known> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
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
        if known.len() > MAX_KEPT {
            *known = FxHashMap::default();
        }
        size
    }

    fn size_of(&self, id: Id, level: Level, known: &mut Known) -> Size {
        if id == EMPTY {
            return Size::default();
        } else if level == LEAF_LEVEL {
            return Size::of_leaf(self.leaf(id));
        } else if let Some(&size) = known.get(&(id, level)) {
            return size;
        }
        let size = Size::of_quadrants(
            self.quadrants(id, level).map(|id| self.size_of(id, level - 1, known)),
        );
        known.insert((id, level), size);
        size
    }
}
