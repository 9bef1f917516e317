//! Reading the cells back out of the tiles.

use fearless_simd::dispatch;
use gridwright_grid::simd;
use num_bigint::BigInt;
use num_traits::ToPrimitive;

use super::{Key, TileRows, Tiles, are_empty, corner, has_cells, place};
use crate::Bounds;
use crate::patch::{Patch, Patches};

/// The live cells, if they are those of one plane.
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
    /// Every tile that has cells, with its planes, in no order.
    pub(super) fn occupied(&self) -> impl Iterator<Item = (Key, &[TileRows])> {
        let tiles = self.tiles.iter().zip(self.cells[self.buffer].chunks_exact(self.kind.planes));
        tiles.filter(|(_, planes)| !are_empty(planes)).map(|(tile, planes)| (tile.key, planes))
    }

    /// The patches of the first so many `planes`, each with its plane's number.
    pub fn plane_patches(&self, planes: usize) -> impl Iterator<Item = (usize, Patch<'_>)> {
        (0..planes).flat_map(move |plane| {
            let cells = self.cells[self.buffer][plane..].iter().step_by(self.kind.planes);
            self.tiles.iter().zip(cells).filter(|(_, rows)| has_cells(rows)).map(
                move |(tile, rows)| {
                    let (x, y) = corner(tile.key, self.buffer);
                    (plane, Patch { x, y, rows })
                },
            )
        })
    }

    /// They overlap if several planes live.
    fn live_patches(&self) -> impl Iterator<Item = Patch<'_>> {
        self.plane_patches(self.kind.live_planes).map(|(_, patch)| patch)
    }

    /// The tiles that have live cells and meet `window`, in no order. They have one plane.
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
            has_cells(rows).then_some(Patch { x, y, rows })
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
        let mut population = 0;
        dispatch!(simd::level(), _ => for tile in self.cells[self.buffer].chunks_exact(self.kind.planes) {
            let mut live = tile[0];
            for plane in &tile[1..self.kind.live_planes] {
                live.iter_mut().zip(plane).for_each(|(live, row)| *live |= row);
            }
            population += live.iter().map(|row| u64::from(row.count_ones())).sum::<u64>();
        });
        population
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
