//! One tree in memory for equal patterns that were made apart, as by reading a file twice.
//!
//! They are compared cell for cell once, as the second is made, and by their address from then on.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, Weak};

use super::node::Square;
use super::{Node, Quadtree};

/// Trees with fewer leaves are compared in a microsecond anyway.
const MIN_LEAVES: u64 = 64;

/// Roots by their hashes.
static KNOWN: Mutex<BTreeMap<u64, Weak<Square>>> = Mutex::new(BTreeMap::new());

impl Quadtree {
    /// An equal tree that has passed through here and is still in use, or else this one.
    pub fn shared(self) -> Self {
        let Node::Occupied(path, end) = &self.root else { return self };
        if self.size().leaves < MIN_LEAVES {
            return self;
        }
        // Sharing is never needed, and a forked process would wait for ever.
        let Ok(mut known) = KNOWN.try_lock() else { return self };
        let hash = self.root.view().hash();
        let Some(earlier) = known.get(&hash).and_then(Weak::upgrade) else {
            if known.len().is_power_of_two() {
                known.retain(|_, root| root.strong_count() > 0);
            }
            known.insert(hash, Arc::downgrade(end));
            drop(known);
            return self;
        };
        drop(known);
        let earlier = Self { root: Node::Occupied(*path, earlier), level: self.level };
        if earlier == self { earlier } else { self }
    }
}
