//! Tiles come into being where something may live, and give their slots back once they are empty.

use gridwright_base::{Control, Stop};

use super::{Key, READS, Slot, Tile, Tiles, VOID, are_empty};
use crate::memory::{ensure_map_room, reserve};

impl Tiles {
    #[inline]
    pub(super) fn slot_to_paint(&mut self, key: Key, control: &Control) -> Result<Slot, Stop> {
        if let Some((_, slot)) = self.last_painted.filter(|&(last, _)| last == key) {
            return Ok(slot);
        }
        let slot = match self.slots.get(&key) {
            Some(&slot) => slot,
            None => self.add(key, control)?,
        };
        self.last_painted = Some((key, slot));
        Ok(slot)
    }

    pub(super) fn add(&mut self, key: Key, control: &Control) -> Result<Slot, Stop> {
        let slot = match self.free.pop() {
            Some(slot) => slot,
            None => self.new_slot(control)?,
        };
        self.slots.insert(key, slot);
        let find = |(dx, dy): Key| self.slots.get(&(key.0 + dx, key.1 + dy)).map_or(VOID, |&s| s);
        self.tiles[slot as usize] = Tile { key, neighbours: READS.map(|reads| reads.map(find)) };
        self.introduce(slot, slot);
        Ok(slot)
    }

    fn new_slot(&mut self, control: &Control) -> Result<Slot, Stop> {
        let (needed, limit) = (self.bytes_for(self.tiles.len() as u64 + 1), self.bytes());
        let slot =
            Slot::try_from(self.tiles.len()).map_err(|_| Stop::OutOfMemory { needed, limit })?;
        // A run that meets the limit must still be saved. Its leaves take about the room of its
        // tiles, which by then have freed their other buffer.
        control.ensure_memory_beside(limit, needed - limit + limit / 2)?;
        ensure_map_room(&self.slots, control)?;
        self.cells.iter_mut().try_for_each(|cells| cells.reserve(self.kind.planes, control))?;
        reserve(&mut self.tiles, 1, control)?;
        self.tiles.push(Tile::default());
        self.cells.iter_mut().for_each(|cells| cells.grow(self.kind.planes));
        self.stale.push(0);
        Ok(slot)
    }

    /// Tells the neighbours of the tile in `slot` that its place is now held by `holder`.
    fn introduce(&mut self, slot: Slot, holder: Slot) {
        for (buffer, neighbours) in self.tiles[slot as usize].neighbours.into_iter().enumerate() {
            for (way, neighbour) in neighbours.into_iter().enumerate() {
                if neighbour != VOID {
                    self.tiles[neighbour as usize].neighbours[1 - buffer][way] = holder;
                }
            }
        }
    }

    /// Frees the tiles that are empty on both buffers and asleep, once their number has grown.
    pub(super) fn sweep(&mut self) {
        if self.len() < self.next_sweep {
            return;
        }
        for slot in 1..self.tiles.len() {
            let key = self.tiles[slot].key;
            if self.stale[slot] == 0
                && self.cells.iter().all(|cells| are_empty(&cells[self.span(slot as Slot)]))
                && self.slots.get(&key) == Some(&(slot as Slot))
            {
                self.slots.remove(&key);
                self.introduce(slot as Slot, VOID);
                self.free.push(slot as Slot);
            }
        }
        self.last_painted = None;
        if self.halos.iter().any(|halo| !halo.is_empty()) {
            // Their slots may be gone.
            self.forget_passes();
        }
        self.next_sweep = self.len() + self.tiles.len() / 4 + 64;
    }
}
