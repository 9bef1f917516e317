//! A short cut for blocks that hold nothing but an object of at most 8×8 cells.
//!
//! Most of the tiles that a long run keeps awake hold one escaping glider each. Such an object is a
//! single word, and there are few kinds, so a small cache has their results.

use std::cell::RefCell;

use super::{BLOCK_SIZE, Block};
use crate::patch::mix;

const SIZE: usize = 8;
/// The one length of step that is cached: a tile's pass.
pub const GENERATIONS: usize = SIZE;
const CACHED: usize = 2048;

/// Cells within 8×8, a byte for each row, and where their top left corner is.
#[derive(Clone, Copy, Default)]
pub struct SmallObject {
    cells: u64,
    left: i8,
    top: i8,
}

/// What a kernel makes of an object at (0, 0), unless that is too large.
#[derive(Clone, Copy, Default)]
struct Entry {
    kernel: u64,
    cells: u64,
    result: Option<SmallObject>,
}

thread_local! {
    /// It outlives a pattern, since a contest file has thousands with the same few ships.
    static CACHE: RefCell<Vec<Entry>> = const { RefCell::new(Vec::new()) };
}

impl SmallObject {
    /// The object that makes up the `occupied` rows, if they hold nothing else.
    #[inline(always)]
    pub fn find(block: &Block, occupied: u64) -> Option<Self> {
        let top = occupied.trailing_zeros() as usize % BLOCK_SIZE;
        if occupied >> top >> SIZE != 0 {
            return None;
        }
        let rows = &block.rows[top..top + SIZE];
        let columns = rows.iter().fold(0, |columns, row| columns | row);
        let left = columns.trailing_zeros() % BLOCK_SIZE as u32;
        let cells = rows.iter().rfold(0, |cells, row| cells << SIZE | row >> left);
        (columns >> left >> SIZE == 0).then_some(Self { cells, left: left as i8, top: top as i8 })
    }

    /// Puts the object's result in its place, and says whether that was small enough. `advance`
    /// is the slow way of the kernel with this number, and returns the rows left occupied.
    #[inline(always)]
    pub fn advance_from_cache(
        self,
        block: &mut Block,
        kernel: u64,
        advance: impl FnOnce(&mut Block) -> u64,
    ) -> bool {
        let result = CACHE.with_borrow_mut(
            #[inline(always)]
            |cache| {
                if cache.is_empty() {
                    cache.resize(CACHED, Entry::default());
                }
                let entry = &mut cache[mix(self.cells, 0) as usize % CACHED];
                if (entry.cells, entry.kernel) != (self.cells, kernel) {
                    *entry = Entry { kernel, cells: self.cells, result: self.result(advance) };
                }
                entry.result
            },
        );
        let Some(result) = result else { return false };
        block.rows[self.top as usize..][..SIZE].fill(0);
        Self { left: self.left + result.left, top: self.top + result.top, ..result }.paint(block);
        true
    }

    #[cold]
    fn result(self, advance: impl FnOnce(&mut Block) -> u64) -> Option<Self> {
        const MIDDLE: i8 = 3 * SIZE as i8;
        let mut alone = Block::default();
        Self { left: MIDDLE, top: MIDDLE, ..self }.paint(&mut alone);
        let occupied = advance(&mut alone);
        Self::find(&alone, occupied).map(|at| Self {
            left: at.left - MIDDLE,
            top: at.top - MIDDLE,
            ..at
        })
    }

    /// What falls off the block is dropped, or lands in its spoilt margin.
    #[inline(always)]
    fn paint(self, block: &mut Block) {
        let cells = self.cells.unbounded_shr(SIZE as u32 * (-self.top).max(0) as u32);
        let rows = &mut block.rows[self.top.max(0) as usize..][..SIZE];
        for (row, byte) in rows.iter_mut().zip(cells.to_le_bytes()) {
            *row = u64::from(byte).rotate_left(self.left as u32);
        }
    }
}
