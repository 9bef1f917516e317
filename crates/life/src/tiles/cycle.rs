//! Finding that a bounded grid is back in a state that it has had, by Brent's method: keep one
//! snapshot, and take a new one each time the run's age doubles.
//!
//! A tile that differed from the snapshot after one pass nearly always does after the next. So
//! that witness is compared first, and the check costs one tile.

use gridwright_base::Control;
use rustc_hash::FxHashMap;

use super::{Key, TileRows, Tiles, VOID, are_empty};

/// A run is watched from this age on.
const FIRST_SNAPSHOT: u64 = 64;

#[derive(Clone, Default)]
pub struct CycleFinder {
    /// Generations since the watch began.
    age: u64,
    snapshot_age: u64,
    snapshot: Option<Snapshot>,
}

#[derive(Clone)]
struct Snapshot {
    /// The buffers' grids do not line up.
    buffer: usize,
    live: FxHashMap<Key, Box<[TileRows]>>,
    witness: Key,
}

impl CycleFinder {
    /// Looks at `tiles` after `generations` more, with `left` to go. Returns a multiple of their
    /// period once they have repeated. It is even, as a rule that flashes needs.
    pub fn observe(
        &mut self,
        tiles: &Tiles,
        generations: u64,
        left: f64,
        control: &Control,
    ) -> Option<u64> {
        self.age += generations;
        let elapsed = self.age - self.snapshot_age;
        if elapsed.is_multiple_of(2)
            && self.snapshot.as_mut().is_some_and(|snapshot| snapshot.matches(tiles))
        {
            self.snapshot = None;
            return Some(elapsed);
        }
        if self.age >= FIRST_SNAPSHOT.max(2 * self.snapshot_age) {
            (self.snapshot_age, self.snapshot) = (self.age, None);
            // Near its end a run has little to skip, and the tiles' own growth comes first.
            let is_worth_it = left > 2.0 * self.age as f64
                && control.ensure_memory_beside(tiles.bytes(), tiles.bytes() * 3 / 2).is_ok();
            self.snapshot = is_worth_it.then(|| Snapshot {
                buffer: tiles.buffer,
                live: tiles.occupied().map(|(key, rows)| (key, rows.into())).collect(),
                witness: (0, 0),
            });
        }
        None
    }
}

impl Snapshot {
    fn matches(&mut self, tiles: &Tiles) -> bool {
        let differs = |key: &Key| {
            let now = tiles.planes_of(tiles.slots.get(key).copied().unwrap_or(VOID));
            self.live.get(key).map_or(!are_empty(now), |then| **then != *now)
        };
        if self.buffer != tiles.buffer || differs(&self.witness) {
            return false;
        }
        let awake = tiles.awake.iter().map(|&slot| tiles.tiles[slot as usize].key);
        let mut keys = awake.chain(self.live.keys().chain(tiles.slots.keys()).copied());
        let witness = keys.find(differs);
        self.witness = witness.unwrap_or(self.witness);
        witness.is_none()
    }
}
