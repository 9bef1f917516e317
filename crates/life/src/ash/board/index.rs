//! Which tile is at a position. Those that most soups keep to are found without hashing.

use rustc_hash::FxHashMap;

use crate::ash::cell::Cell;
use crate::ash::tile::ABSENT;

/// The columns and rows around the origin that are near.
const NEAR: usize = 16;

#[derive(Debug, Clone, Default)]
pub struct Index {
    near: [[u32; NEAR]; NEAR],
    far: FxHashMap<Cell, u32>,
}

impl Index {
    pub fn clear(&mut self) {
        self.near = [[ABSENT; NEAR]; NEAR];
        // Clearing takes time for the table's capacity, which one large soup can leave behind.
        self.far.clear();
        self.far.shrink_to(200);
    }

    #[inline(always)]
    pub fn get(&self, position: Cell) -> u32 {
        match near(position) {
            Some([x, y]) => self.near[y][x],
            None => self.far.get(&position).copied().unwrap_or(ABSENT),
        }
    }

    pub fn insert(&mut self, position: Cell, tile: u32) {
        match near(position) {
            Some([x, y]) => self.near[y][x] = tile,
            None => _ = self.far.insert(position, tile),
        }
    }
}

#[inline(always)]
fn near(Cell { x, y }: Cell) -> Option<[usize; 2]> {
    let [x, y] = [x, y].map(|at| (at + NEAR as i32 / 2) as usize);
    (x < NEAR && y < NEAR).then_some([x, y])
}
