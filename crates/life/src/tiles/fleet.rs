//! Gliders that have outrun everything else leave the tiles for the rest of a turn. In a long run
//! they would be most of the work.
//!
//! ```text
//!   # #  /          /
//!  # ## /          /    o       # the rest of the pattern
//!    # /<-- LEAD -/             o ships that fly south-east
//!     /          /  o      o
//! ```
//!
//! Every few passes, all else is measured along each diagonal. A ship that leads it by enough
//! cannot be caught before the next look, even at the speed of light. Ships that fly the same way
//! keep their distances, and no other ship advances along their diagonal.

use std::cmp::Reverse;

use gridwright_base::{Control, Stop};
use gridwright_grid::set_bits;

use super::step::Change;
use super::{EMPTY, MARGIN, Slot, TILE_SIZE, Tiles, corner, has_cells, keys, place};
use crate::kernel::small_objects::{SIZE, SmallObject};
use crate::kernel::{BLOCK_SIZE, Block, Kernel};
use crate::patch::Patch;

/// Passes between two looks.
pub const WATCH: u64 = 16;
/// The cells that a ship moves along each axis in a pass.
const SPEED: i64 = MARGIN as i64 / 4;
/// What light gains on a ship between two looks, and room for the sparks of two ships.
const LEAD: i64 = 2 * (WATCH as i64 * (MARGIN as i64 - SPEED) + 3 * MARGIN as i64);

/// The signs of a ship's steps east and south.
#[derive(Clone, Copy)]
struct Heading(i64, i64);

const HEADINGS: [Heading; 4] = [Heading(1, 1), Heading(1, -1), Heading(-1, 1), Heading(-1, -1)];

impl Heading {
    /// How far this way the foremost cell of a square lies.
    fn front(self, (x, y): (i64, i64), size: usize) -> i64 {
        let along = |sign: i64, at: i64| if sign > 0 { at + size as i64 - 1 } else { -at };
        along(self.0, x) + along(self.1, y)
    }

    fn rear(self, corner: (i64, i64), size: usize) -> i64 {
        self.front(corner, size) - 2 * (size as i64 - 1)
    }
}

#[derive(Clone, Copy)]
struct Ship {
    corner: (i64, i64),
    rows: [u64; SIZE],
    is_on_tiles: bool,
}

/// The ships that are off the tiles, for each heading.
#[derive(Default)]
pub struct Fleet {
    ships: [Vec<Ship>; 4],
    /// Since they last moved.
    passes: u64,
}

impl Fleet {
    pub fn is_empty(&self) -> bool {
        self.ships.iter().all(Vec::is_empty)
    }

    /// Hears of a pass, which is a whole one unless the fleet is empty.
    pub fn count_pass(&mut self) {
        self.passes += 1;
    }

    pub fn is_due(&self) -> bool {
        self.passes.is_multiple_of(WATCH)
    }

    /// Takes in the ships that lead by enough, and puts back those that no longer do.
    pub fn review(&mut self, tiles: &mut Tiles, kernel: &Kernel) {
        self.catch_up();
        let sleepers = tiles.fronts_of_sleepers();
        for (index, heading) in HEADINGS.into_iter().enumerate() {
            let mut ships = std::mem::take(&mut self.ships[index]);
            let others = self.ships.iter().flatten().map(|ship| heading.front(ship.corner, SIZE));
            let mut front = others.fold(sleepers[index], i64::max);
            front = tiles.find_leaders(heading, front, kernel, &mut ships);

            ships.sort_unstable_by_key(|ship| Reverse(heading.rear(ship.corner, SIZE)));
            while let Some(last) = ships.pop_if(|it| heading.rear(it.corner, SIZE) < front + LEAD) {
                front = front.max(heading.front(last.corner, SIZE));
                if !last.is_on_tiles {
                    tiles.toggle(&last);
                }
            }
            for ship in ships.iter_mut().filter(|ship| ship.is_on_tiles) {
                tiles.toggle(ship);
                ship.is_on_tiles = false;
            }
            self.ships[index] = ships;
        }
    }

    /// Puts every ship back.
    pub fn land(&mut self, tiles: &mut Tiles) {
        self.catch_up();
        self.ships
            .iter_mut()
            .flat_map(|ships| ships.drain(..))
            .for_each(|ship| tiles.toggle(&ship));
    }

    fn catch_up(&mut self) {
        let distance = SPEED * std::mem::take(&mut self.passes) as i64;
        for (ships, Heading(east, south)) in self.ships.iter_mut().zip(HEADINGS) {
            for Ship { corner: (x, y), .. } in ships {
                (*x, *y) = (*x + east * distance, *y + south * distance);
            }
        }
    }
}

impl Tiles {
    fn front_of(&self, slot: Slot, heading: Heading) -> i64 {
        heading.front(corner(self.tiles[slot as usize].key, self.buffer), TILE_SIZE)
    }

    /// How far along each heading the tiles reach that have cells and are asleep.
    fn fronts_of_sleepers(&mut self) -> [i64; 4] {
        self.work.scans += self.tiles.len() as u64 / 4;
        let mut fronts = [i64::MIN; 4];
        for (slot, cells) in self.cells[self.buffer].iter().enumerate() {
            let own = HEADINGS.map(|heading| self.front_of(slot as Slot, heading));
            let leads =
                own.iter().zip(&fronts).fold(false, |any, (own, front)| any | (own > front));
            if leads && self.stale[slot] == 0 && has_cells(cells) {
                fronts = std::array::from_fn(|index| fronts[index].max(own[index]));
            }
        }
        fronts
    }

    /// Adds to `ships` those that are ahead of `front` and of all other cells that are awake.
    /// Returns the front of the rest.
    fn find_leaders(
        &self,
        heading: Heading,
        front: i64,
        kernel: &Kernel,
        ships: &mut Vec<Ship>,
    ) -> i64 {
        let awake = self.awake.iter().map(|&slot| (self.front_of(slot, heading), slot));
        let mut ahead = Vec::from_iter(awake.filter(|&(own, _)| own > front));
        ahead.sort_unstable();
        let known = ships.len();
        for (own, slot) in ahead.into_iter().rev() {
            let (left, top) = corner(self.tiles[slot as usize].key, self.buffer);
            for (y, &row) in (top..).zip(&self.planes_of(slot)[0]) {
                for x in set_bits(row).map(|bit| left + bit as i64) {
                    let spans = |start: i64, at: i64| (start..start + SIZE as i64).contains(&at);
                    let holds = |ship: &Ship| spans(ship.corner.0, x) && spans(ship.corner.1, y);
                    if !ships[known..].iter().rev().any(holds) {
                        let Some(ship) = self.ship_at((x, y), heading, kernel) else { return own };
                        ships.push(ship);
                    }
                }
            }
        }
        front
    }

    /// The ship that has this cell, if it flies this way and has a block around it to itself.
    fn ship_at(&self, (x, y): (i64, i64), heading: Heading, kernel: &Kernel) -> Option<Ship> {
        const REACH: i64 = BLOCK_SIZE as i64 / 2;
        let (left, top, block) = (x - REACH, y - REACH, &mut Block::default());
        let (first, last) = (
            place((left, top), self.buffer).0,
            place((x + REACH - 1, y + REACH - 1), self.buffer).0,
        );
        for key in keys(first.0..=last.0, first.1..=last.1) {
            let Some(&slot) = self.slots.get(&key) else { continue };
            let (x, y) = corner(key, self.buffer);
            let (east, south) = (x - left, y - top);
            let rows = &self.planes_of(slot)[0][(-south).max(0) as usize..];
            for (out, row) in block.rows[south.max(0) as usize..BLOCK_SIZE].iter_mut().zip(rows) {
                *out |= row << east.max(0) >> (-east).max(0);
            }
        }
        let (now, next) = SmallObject::with_result(block, kernel)?;
        let step = (i64::from(next.left - now.left), i64::from(next.top - now.top));
        (next.cells == now.cells && step == (SPEED * heading.0, SPEED * heading.1)).then(|| Ship {
            corner: (left + i64::from(now.left), top + i64::from(now.top)),
            rows: now.cells.to_le_bytes().map(u64::from),
            is_on_tiles: true,
        })
    }

    /// Takes a ship off the tiles, or puts it on. A few tiles may pass the memory limit, since the
    /// pattern has to be whole again whatever has stopped the turn.
    fn toggle(&mut self, &Ship { corner: (x, y), ref rows, .. }: &Ship) {
        let control = &Control::unlimited();
        let offset = (self.buffer * MARGIN) as i64;
        let toggled =
            Patch { x: x - offset, y: y - offset, rows }.cut::<TILE_SIZE, Stop>(|key, part| {
                let (slot, mut cells) = (self.slot_to_paint(key, control)?, EMPTY);
                part.paint(&mut cells, |row| row);
                let rows = &mut self.cells[self.buffer][slot as usize];
                rows.iter_mut().zip(cells).for_each(|(row, cells)| *row ^= cells);
                self.wake_readers(slot, Change::between(&EMPTY, &cells), control)
            });
        toggled.expect("nothing stops it");
    }
}
