//! A pass for a rule that reaches further than a tile's margin.
//!
//! It takes one generation. The tiles that are awake go in groups, each at least twice as wide as
//! the rule reaches, and a group is gathered with its surroundings into one region. A torus needs
//! no halo here: the gathering wraps round.

use std::ops::{Range, RangeInclusive};

use gridwright_base::{Control, Stop};
use rayon::prelude::*;

use super::step::Change;
use super::{EMPTY, EVERY_ROW, Slot, TILE_SIZE, TileRows, Tiles, corner, keys, place, within};
use crate::Rule;
use crate::automaton::{Region, Scratch, WideKernel};
use crate::rule::{Family, Topology};

const SIZE: i64 = TILE_SIZE as i64;
/// The least side of a group, in tiles. With a small margin it fills four words.
const MIN_GROUP: i64 = 5;

/// How far a change is felt, and on what grid.
#[derive(Clone, Copy)]
pub struct Reach {
    pub cells: i64,
    pub topology: Option<Topology>,
}

impl Reach {
    /// `None` if a tile's margin is enough for the rule.
    pub fn of(rule: &Rule) -> Option<Self> {
        let Family::LargerThanLife(larger) = rule.family else { return None };
        Some(Self { cells: larger.neighbourhood.reach().into(), topology: rule.topology })
    }

    /// Where the coordinates of `span` on an `axis` lie in the grid. Each piece comes with what
    /// takes it back to the span.
    fn pieces(
        &self,
        span: Range<i64>,
        axis: usize,
    ) -> impl Iterator<Item = (Range<i64>, i64)> + use<> {
        let grid = self.topology.map(|grid| [grid.columns(), grid.rows()][axis].clone());
        let Range { start, end } = grid.unwrap_or(span.clone());
        let wraps = self.topology.is_some_and(|grid| !grid.is_walled());
        let copy = |at: i64| if wraps { (at - start).div_euclid(end - start) } else { 0 };
        let shifts = (copy(span.start)..=copy(span.end - 1)).map(move |copy| copy * (end - start));
        let pieces =
            shifts.map(move |by| ((span.start - by).max(start)..(span.end - by).min(end), by));
        pieces.filter(|(piece, _)| !piece.is_empty())
    }
}

/// The columns or rows of tiles that hold `span` on `buffer`.
fn tiles_over(span: &Range<i64>, buffer: usize) -> RangeInclusive<i64> {
    let (first, last) = place((span.start, span.end - 1), buffer).0;
    first..=last
}

impl Tiles {
    /// Steps the tiles that are awake into the other buffer and puts them to sleep. Says how each
    /// has changed.
    pub(super) fn step_wide(
        &mut self,
        kernel: &WideKernel,
        reach: Reach,
        odd: bool,
        control: &Control,
    ) -> Result<Vec<(Slot, Change)>, Stop> {
        let group_size = MIN_GROUP.max(2 * reach.cells / SIZE + 1);
        let group = |slot: Slot| {
            let (column, row) = self.tiles[slot as usize].key;
            (row.div_euclid(group_size), column.div_euclid(group_size))
        };
        self.awake.sort_by_cached_key(|&slot| group(slot));
        let groups = Vec::from_iter(self.awake.chunk_by(|&a, &b| group(a) == group(b)));

        let planes = self.kind.planes;
        let scratch = kernel.bytes_for((group_size * SIZE + 2 * reach.cells + 64).pow(2) as usize);
        let results = (self.awake.len() * planes * size_of::<TileRows>()) as u64;
        control.ensure_memory(results + scratch)?;
        let threads = rayon::current_num_threads() as u64;
        let has_room = control.spare_memory() > results + 2 * threads * scratch;
        let step = |work: &mut (Region, Scratch), slots: &&[Slot]| {
            (!control.is_cancelled()).then(|| self.step_group(slots, kernel, reach, odd, work))
        };
        let stepped: Option<Vec<_>> =
            if has_room && self.awake.len() >= 2 * (group_size * group_size) as usize {
                let share = groups.len().div_ceil(2 * threads as usize);
                groups.par_iter().with_min_len(share).map_init(Default::default, step).collect()
            } else {
                let work = &mut Default::default();
                groups.iter().map(|slots| step(work, slots)).collect()
            };

        let stepped = stepped.ok_or(Stop::Cancelled)?;
        let stepped = stepped.iter().flat_map(|group| group.chunks(planes));
        let mut changes = Vec::with_capacity(self.awake.len());
        for (slot, new) in self.awake.drain(..).zip(stepped) {
            let old = &mut self.cells[1 - self.buffer][slot as usize * planes..][..planes];
            let change = old
                .iter()
                .zip(new)
                .fold(Change::default(), |all, (old, new)| all | Change::between(old, new));
            old.copy_from_slice(new);
            self.stale[slot as usize] = 0;
            changes.push((slot, change));
        }
        self.work.rows += (changes.len() * TILE_SIZE) as u64;
        Ok(changes)
    }

    /// The planes of each of these tiles, a generation on.
    fn step_group(
        &self,
        slots: &[Slot],
        kernel: &WideKernel,
        reach: Reach,
        odd: bool,
        (region, scratch): &mut (Region, Scratch),
    ) -> Vec<TileRows> {
        let corners =
            || slots.iter().map(|&slot| corner(self.tiles[slot as usize].key, 1 - self.buffer));
        let span = |axis: usize| {
            let starts = corners().map(|corner| <[i64; 2]>::from(corner)[axis]);
            let (first, last) =
                starts.fold((i64::MAX, i64::MIN), |(a, b), at| (a.min(at), b.max(at)));
            first - reach.cells..last + SIZE + reach.cells
        };
        let (columns, rows) = (span(0), span(1));
        let mut tiles = vec![EMPTY; slots.len() * self.kind.planes];
        if !self.gather_region(&columns, &rows, reach, region) {
            return tiles;
        }
        kernel.step(region, odd, scratch);

        for ((x, y), planes) in corners().zip(tiles.chunks_mut(self.kind.planes)) {
            let on_grid = |grid: Topology| (within(grid.columns(), x), within(grid.rows(), y));
            let (kept_columns, kept_rows) = reach.topology.map_or((u64::MAX, u64::MAX), on_grid);
            let (left, top) = ((x - columns.start) as usize, (y - rows.start) as usize);
            for (plane, tile) in planes.iter_mut().enumerate() {
                let words = &region.bits[(plane * region.rows + top) * region.words + left / 64..];
                for (row, out) in tile.iter_mut().enumerate() {
                    let at = row * region.words;
                    let east = words.get(at + 1).map_or(0, |&word| word << 1 << (63 - left % 64));
                    let is_kept = (kept_rows >> row & 1).wrapping_neg();
                    *out = (words[at] >> (left % 64) | east) & kept_columns & EVERY_ROW & is_kept;
                }
            }
        }
        tiles
    }

    /// Copies a rectangle of the present into `region`, and says whether it has any cell.
    fn gather_region(
        &self,
        columns: &Range<i64>,
        rows: &Range<i64>,
        reach: Reach,
        region: &mut Region,
    ) -> bool {
        region.words = ((columns.end - columns.start) as usize).div_ceil(64).max(2);
        region.rows = (rows.end - rows.start) as usize;
        // Golly numbers a bounded grid's triangles from its corner.
        let first = reach.topology.map_or(0, |grid| grid.columns().start + grid.rows().start);
        region.starts_odd = (columns.start + rows.start + first) % 2 != 0;
        region.bits.clear();
        region.bits.resize(self.kind.planes * region.rows * region.words, 0);

        let mut any = 0;
        for (ys, down) in reach.pieces(rows.clone(), 1) {
            for (xs, right) in reach.pieces(columns.clone(), 0) {
                for key in keys(tiles_over(&xs, self.buffer), tiles_over(&ys, self.buffer)) {
                    let Some(&slot) = self.slots.get(&key) else { continue };
                    let (x, y) = corner(key, self.buffer);
                    let (skipped, kept) = ((xs.start - x).max(0), within(xs.clone(), x));
                    let left = (x + skipped + right - columns.start) as usize;
                    let own_rows = (ys.start - y).max(0) as usize..(ys.end - y).min(SIZE) as usize;
                    let top = (y + own_rows.start as i64 + down - rows.start) as usize;
                    for (plane, tile) in self.planes_of(slot).iter().enumerate() {
                        let out = &mut region.bits[(plane * region.rows + top) * region.words..];
                        for (&row, out) in
                            tile[own_rows.clone()].iter().zip(out.chunks_exact_mut(region.words))
                        {
                            let bits = (row & kept) >> skipped;
                            out[left / 64] |= bits << (left % 64);
                            if let Some(east) = out.get_mut(left / 64 + 1) {
                                *east |= bits >> 1 >> (63 - left % 64);
                            }
                            any |= bits;
                        }
                    }
                }
            }
        }
        any != 0
    }

    /// Wakes every tile that is within reach of a change in `slot`.
    pub(super) fn wake_within(
        &mut self,
        reach: Reach,
        slot: Slot,
        change: Change,
        control: &Control,
    ) -> Result<(), Stop> {
        let (x, y) = corner(self.tiles[slot as usize].key, self.buffer);
        let span = |first: i64, bits: u64| {
            first + i64::from(bits.trailing_zeros()) - reach.cells
                ..first + i64::from(bits.ilog2()) + 1 + reach.cells
        };
        for (ys, _) in reach.pieces(span(y, change.rows), 1) {
            for (xs, _) in reach.pieces(span(x, change.columns), 0) {
                for key in keys(tiles_over(&xs, 1 - self.buffer), tiles_over(&ys, 1 - self.buffer))
                {
                    let slot = self.slot_to_paint(key, control)?;
                    self.wake(slot, EVERY_ROW);
                }
            }
        }
        Ok(())
    }
}
