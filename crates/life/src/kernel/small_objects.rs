//! A short cut for blocks that hold nothing but an object of at most 8×8 cells.
//!
//! Most of the tiles that a long run keeps awake hold one escaping glider each. Such an object is a
//! single word, and there are few kinds, so a small cache has their results.
//!
//! When the block's bands of eight rows are laid on each other, an object's rows all fall apart.
//! Every band is read and written, so that no load has to wait to learn where a store goes.

use std::cell::RefCell;

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, mask64x8, u64x8};
use gridwright_grid::simd;

use super::{BLOCK_SIZE, Block, Kernel, occupied_rows};
use crate::patch::mix;

pub const SIZE: usize = 8;
/// The one length of step that is cached: a tile's pass.
pub const GENERATIONS: usize = SIZE;
const CACHED: usize = 2048;
/// Where each row of an object starts in its word.
const ROW_STARTS: [u64; SIZE] = [0, 8, 16, 24, 32, 40, 48, 56];

/// Cells within 8×8, a byte for each row, and where their top left corner is.
#[derive(Clone, Copy, Default)]
pub struct SmallObject {
    pub cells: u64,
    pub left: i32,
    pub top: i32,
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
    /// The object that makes up the block, if it holds nothing else. Some rows are `occupied`.
    #[inline(always)]
    pub fn find<S: Simd>(simd: S, block: &Block, occupied: u64) -> Option<Self> {
        let top = occupied.trailing_zeros() % BLOCK_SIZE as u32;
        let mut rows = u64x8::splat(simd, 0);
        for band in block.rows[..BLOCK_SIZE].chunks_exact(SIZE) {
            rows |= u64x8::from_slice(simd, band);
        }
        let columns = rows.iter().fold(0, |columns, row| columns | row);
        let left = columns.trailing_zeros() % BLOCK_SIZE as u32;
        if (occupied >> top | columns >> left) >> SIZE != 0 {
            return None;
        }
        let cells = (rows >> left << u64x8::from_slice(simd, &ROW_STARTS)).reduce_sum();
        Some(Self {
            cells: cells.rotate_right(SIZE as u32 * top),
            left: left as i32,
            top: top as i32,
        })
    }

    /// Puts the object's result in its place, and says whether that was small enough.
    #[inline(always)]
    pub fn advance_from_cache<S: Simd>(self, simd: S, block: &mut Block, kernel: &Kernel) -> bool {
        let Some(result) = self.result(simd, kernel) else { return false };
        result.paint(simd, block);
        true
    }

    /// The object that makes up a block with live cells and what it becomes, if both are small.
    /// The rows do not slide up.
    pub fn with_result(block: &Block, kernel: &Kernel) -> Option<(Self, Self)> {
        dispatch!(simd::level(), simd => {
            let object = Self::find(simd, block, occupied_rows(simd, &block.rows[..BLOCK_SIZE]))?;
            let result = object.result(simd, kernel)?;
            Some((object, Self { top: result.top + GENERATIONS as i32, ..result }))
        })
    }

    #[inline(always)]
    fn result<S: Simd>(self, simd: S, kernel: &Kernel) -> Option<Self> {
        let place = mix(self.cells, 0) as usize % CACHED;
        let is_mine = |entry: &&Entry| (entry.cells, entry.kernel) == (self.cells, kernel.number());
        let result = loop {
            match CACHE.with_borrow(|cache| cache.get(place).filter(is_mine).map(|it| it.result)) {
                Some(result) => break result,
                None => Self::learn(simd, self.cells, kernel, place),
            }
        }?;
        Some(Self { left: self.left + result.left, top: self.top + result.top, ..result })
    }

    /// Works out the result of `cells` and puts it at its `place` in the cache.
    #[cold]
    #[inline(never)]
    fn learn<S: Simd>(simd: S, cells: u64, kernel: &Kernel, place: usize) {
        const MIDDLE: i32 = 3 * SIZE as i32;
        let result = simd.vectorize(
            #[inline(always)]
            || {
                let alone = &mut Block::default();
                Self { cells, left: MIDDLE, top: MIDDLE }.paint(simd, alone);
                kernel.sweep(simd, alone, 0xff << MIDDLE, 0..BLOCK_SIZE, GENERATIONS, false);
                Self::find(simd, alone, occupied_rows(simd, &alone.rows[..BLOCK_SIZE]))
            },
        );
        let result = result.map(|at| Self { left: at.left - MIDDLE, top: at.top - MIDDLE, ..at });
        CACHE.with_borrow_mut(|cache| {
            cache.resize(CACHED, Entry::default());
            cache[place] = Entry { kernel: kernel.number(), cells, result };
        });
    }

    /// Overwrites the block. What falls off it is dropped, or lands in its spoilt margin.
    #[inline(always)]
    fn paint<S: Simd>(self, simd: S, block: &mut Block) {
        let cells = u64x8::splat(simd, self.cells.rotate_left((SIZE as i32 * self.top) as u32));
        let rows = (cells >> u64x8::from_slice(simd, &ROW_STARTS)) & 0xff;
        let rows = rows << self.left.clamp(0, 63) as u32 >> (-self.left).max(0) as u32;
        let occupied = 0xff << self.top.clamp(0, 63) >> (-self.top).max(0);
        for band in 0..BLOCK_SIZE / SIZE {
            let is_occupied = mask64x8::from_bitmask(simd, occupied >> (band * SIZE));
            let rows = is_occupied.select(rows, u64x8::splat(simd, 0));
            rows.store_slice(&mut block.rows[band * SIZE..][..SIZE]);
        }
    }
}
