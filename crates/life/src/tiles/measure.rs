//! Reading the cells back out of the tiles.

use fearless_simd::dispatch;
use gridwright_grid::simd;
use num_bigint::BigInt;
use num_traits::ToPrimitive;

use super::{Key, TileRows, Tiles, corner, place};
use crate::Bounds;
use crate::patch::{Patch, Patches};

impl Patches for Tiles {
    fn patches<E>(&self, visit: impl FnMut(Patch) -> Result<(), E>) -> Result<(), E> {
        self.live_patches().try_for_each(visit)
    }

    fn patch_rows<E>(&self, visit: impl FnMut(&[Patch]) -> Result<(), E>) -> Result<(), E> {
        let mut patches: Vec<_> = self.live_patches().collect();
        patches.sort_unstable_by_key(|patch| (patch.y, patch.x));
        patches.chunk_by(|a, b| a.y == b.y).try_for_each(visit)
    }
}

impl Tiles {
    /// Every tile that has live cells, in no order.
    pub(super) fn live(&self) -> impl Iterator<Item = (Key, &TileRows)> {
        let tiles = self.tiles.iter().zip(&self.cells[self.buffer]);
        tiles.filter(|(_, rows)| !rows.is_empty()).map(|(tile, rows)| (tile.key, rows))
    }

    fn live_patches(&self) -> impl Iterator<Item = Patch<'_>> {
        self.live().map(|(key, rows)| {
            let (x, y) = corner(key, self.buffer);
            Patch { x, y, rows: &rows.0 }
        })
    }

    /// The tiles that have live cells and meet `window`, in no order.
    pub fn patches_in(&self, window: &Bounds) -> Vec<Patch<'_>> {
        let limit = BigInt::from(i64::MAX / 2);
        let near = |at: BigInt| at.clamp(-&limit, limit.clone()).to_i64().expect("clamped");
        let key = |x, y| place((near(x), near(y)), self.buffer).0;
        let (right, bottom) = window.end();
        let (first, last) = (key(window.x.clone(), window.y.clone()), key(right - 1, bottom - 1));
        let (columns, rows) = (first.0..=last.0, first.1..=last.1);
        let patch = |slot: usize| {
            let ((x, y), rows) =
                (corner(self.tiles[slot].key, self.buffer), &self.cells[self.buffer][slot]);
            (!rows.is_empty()).then_some(Patch { x, y, rows: &rows.0 })
        };
        if (last.0 - first.0 + 1).saturating_mul(last.1 - first.1 + 1) < self.len() as i64 {
            let keys = rows.flat_map(|row| columns.clone().map(move |column| (column, row)));
            keys.filter_map(|key| patch(*self.slots.get(&key)? as usize)).collect()
        } else {
            let meets = |(column, row): Key| columns.contains(&column) && rows.contains(&row);
            (0..self.tiles.len())
                .filter(|&at| meets(self.tiles[at].key))
                .filter_map(patch)
                .collect()
        }
    }

    pub fn awake(&self) -> usize {
        self.awake.len()
    }

    pub fn population(&self) -> u64 {
        let rows = self.cells[self.buffer].iter().flat_map(|rows| &rows.0);
        dispatch!(simd::level(), _ => {
            rows.map(|row| u64::from(row.count_ones())).sum()
        })
    }

    pub fn bounds(&self) -> Option<Bounds> {
        let (mut least, mut most) = ((i64::MAX, i64::MAX), (i64::MIN, i64::MIN));
        for Patch { x, y, rows } in self.live_patches() {
            let columns = rows.iter().fold(0, |columns, row| columns | row);
            let top = rows.iter().position(|&row| row != 0)? as i64;
            let bottom = rows.iter().rposition(|&row| row != 0)? as i64;
            least = (least.0.min(x + i64::from(columns.trailing_zeros())), least.1.min(y + top));
            most = (most.0.max(x + i64::from(columns.ilog2())), most.1.max(y + bottom));
        }
        let size = |least: i64, most: i64| most.abs_diff(least) + 1;
        (least <= most)
            .then(|| Bounds::new(least.0, least.1, size(least.0, most.0), size(least.1, most.1)))
    }
}
