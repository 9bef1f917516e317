//! Counting a grid's cells.

use std::ops::Range;

use fearless_simd::dispatch;

use crate::simd::level;
use crate::{BitGrid, TILE_SIZE, Tile};

impl BitGrid {
    /// How many cells are set.
    pub fn count(&self) -> u64 {
        Self::tally([self])[1]
    }

    /// How many cells have each index, where grid `i` holds binary digit `i` of a cell's index.
    pub fn tally<const N: usize>(digits: [&Self; N]) -> Vec<u64> {
        let shape = digits[0].shape();
        let strips: Vec<_> = shape
            .share(0..shape.strips(), |strip| dispatch!(level(), _ => tally_strip(digits, strip)));
        let total = |index| strips.iter().map(|strip| strip[index]).sum();
        let mut tally: Vec<u64> = (0..1 << N).map(total).collect();
        tally[0] = shape.cells() - tally[1..].iter().sum::<u64>();
        tally
    }

    /// How many cells are set in some columns of row `y`.
    #[inline]
    pub fn count_in(&self, xs: Range<usize>, y: usize) -> usize {
        let columns = xs.start / TILE_SIZE..xs.end.div_ceil(TILE_SIZE);
        let count = |(tile, column): (&Tile, usize)| {
            let (before, after) = (
                xs.start.saturating_sub(column * TILE_SIZE),
                ((column + 1) * TILE_SIZE).saturating_sub(xs.end),
            );
            (tile.rows()[y % TILE_SIZE] & u64::MAX << before & u64::MAX >> after).count_ones()
                as usize
        };
        self.strip(y / TILE_SIZE)[columns.clone()].iter().zip(columns).map(count).sum()
    }
}

/// One strip's cells for each index. That of 0 means nothing, since padding would swell it.
#[inline(always)]
fn tally_strip<const N: usize>(digits: [&BitGrid; N], strip: usize) -> Vec<u64> {
    let mut tally = vec![0; 1 << N];
    for column in 0..digits[0].shape().across() {
        let tiles = digits.map(|grid| &grid.strip(strip)[column]);
        let mut values = tiles.iter().rev().map(|tile| tile.uniform().map(usize::from));
        if let Some(index) = values.try_fold(0, |index, digit| Some(2 * index + digit?)) {
            tally[index] += (TILE_SIZE * TILE_SIZE) as u64;
            continue;
        }
        for (index, cells) in tally.iter_mut().enumerate().skip(1) {
            let mut matching = [!0; TILE_SIZE];
            for (place, tile) in tiles.iter().enumerate() {
                let flip = if index >> place & 1 == 1 { 0 } else { !0 };
                matching.iter_mut().zip(tile.rows()).for_each(|(it, row)| *it &= row ^ flip);
            }
            *cells += matching.iter().map(|row| u64::from(row.count_ones())).sum::<u64>();
        }
    }
    tally
}
