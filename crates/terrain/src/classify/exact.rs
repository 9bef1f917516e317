//! Bays and peninsulas by the exact rules.
//!
//! The two rules are one. Call a side of a cell closed if the other element, or a bay or a
//! peninsula, lies there. Then a cell is narrow once three of its sides are closed, provided it
//! is ocean, or land with one to three sides of water. Ocean with two sides of land starts narrow.
//!
//! Sides only ever close, so any order of work ends at the same map. A tile is swept whole while
//! much changes in it, and then only in the rows beside a change, so following a long spit costs
//! the same for each of its cells.

use std::collections::VecDeque;

use fearless_simd::dispatch;
use gridwright_base::{Control, Stop};
use gridwright_grid::adder::add2;
use gridwright_grid::simd::level;
use gridwright_grid::{Beyond, BitGrid, Neighbours, Shape, TILE_SIZE, Tile, TileRows, TileSlice};

use super::shore::Shore;

/// The bays and the peninsulas together.
pub fn find(shore: Shore, lakes: &BitGrid, control: &Control) -> Result<BitGrid, Stop> {
    let shape = lakes.shape();
    let across = shape.across();
    let mut tiles = vec![Tile::Empty; across * shape.strips()];
    let slab_strips =
        shape.strips().div_ceil(if shape.threads() > 1 { 4 * shape.threads() } else { 1 });
    let slab_tiles = slab_strips * across;

    // Slabs settle side by side, blind to each other. Then the whole map settles from the seams.
    control.begin(tiles.len() as u64);
    let settled: Result<(), Stop> =
        shape.share(tiles.chunks_mut(slab_tiles).enumerate(), |(index, tiles)| {
            let first_strip = index * slab_strips;
            let is_near = |&at: &usize| !shore.is_far_from(at % across, first_strip + at / across);
            let (near_shore, done) = ((0..tiles.len()).filter(is_near).collect(), tiles.len());
            Slab { shore, lakes, first_strip, tiles }.settle(near_shore, control)?;
            control.advance(done as u64)
        });
    settled?;
    let below_seams = (slab_tiles..tiles.len()).step_by(slab_tiles).flat_map(|at| at..at + across);
    let pairs = below_seams.map(|below| [below - across, below]);
    let unsettled = pairs.filter(|pair| pair.iter().any(|&at| tiles[at] != Tile::Empty));
    let unsettled = unsettled.flatten().collect();
    Slab { shore, lakes, first_strip: 0, tiles: &mut tiles }.settle(unsettled, control)?;
    Ok(BitGrid::from_tiles(shape, tiles))
}

/// The narrow cells of some consecutive strips.
struct Slab<'a> {
    shore: Shore<'a>,
    lakes: &'a BitGrid,
    first_strip: usize,
    tiles: &'a mut [Tile],
}

impl Slab<'_> {
    /// Settles the tiles in `queue`, and any that their changes reach.
    fn settle(mut self, mut queue: VecDeque<usize>, control: &Control) -> Result<(), Stop> {
        let across = self.lakes.shape().across();
        let mut is_queued = vec![false; self.tiles.len()];
        queue.iter().for_each(|&index| is_queued[index] = true);
        while let Some(index) = queue.pop_front() {
            control.checkpoint()?;
            is_queued[index] = false;
            let reached = dispatch!(level(), _ => self.settle_tile(index % across, index / across));
            for next in reached.into_iter().flatten() {
                if !std::mem::replace(&mut is_queued[next], true) {
                    queue.push_back(next);
                }
            }
        }
        Ok(())
    }

    /// Brings one tile up to date, and returns the tiles beside its changes.
    #[inline(always)]
    fn settle_tile(&mut self, column: usize, own_strip: usize) -> [Option<usize>; 4] {
        let (map, strip) = (self.lakes.shape(), self.first_strip + own_strip);
        let index = own_strip * map.across() + column;
        let height = (self.tiles.len() / map.across() * TILE_SIZE)
            .min(map.height - self.first_strip * TILE_SIZE);
        let slice = TileSlice { shape: Shape { height, ..map }, tiles: self.tiles };
        let before = self.tiles[index].rows();

        let land = self.shore.land.strip(strip)[column].rows();
        let lake = self.lakes.strip(strip)[column].rows();
        let closed = self.shore.sides(column, strip);
        let mut cells =
            Cells { closed, eligible: map.inside(column, strip), narrow: [0; TILE_SIZE + 2] };
        let beside = slice.neighbours(column, own_strip, Beyond::Clear, self.shore.wrap);
        let [north, south, west, east] = &cells.closed;
        for y in 0..TILE_SIZE {
            let (north, south, west, east) = (north[y], south[y], west[y], east[y]);
            let (upright, level) = (add2(north, south), add2(west, east));
            let (any, all) = (north | south | west | east, upright.twos & level.twos);
            let two = upright.twos | level.twos | upright.ones & level.ones;
            let ocean = !land[y] & !lake[y];
            cells.eligible[y] &= ocean | land[y] & any & !all;
            cells.narrow[y + 1] = before[y] | cells.eligible[y] & ocean & two;
        }
        let sides = cells.closed.as_flattened_mut().iter_mut().zip(beside.as_flattened());
        sides.for_each(|(closed, beside)| *closed |= beside);
        let after = cells.settle();

        let (width, height) = map.extent(column, strip);
        let changed = |y: usize| after[y] ^ before[y];
        let columns = (0..TILE_SIZE).fold(0, |columns, y| columns | changed(y));
        let edges = [changed(0), changed(height - 1), columns & 1, columns >> (width - 1)];
        let around = slice.around(column, own_strip, self.shore.wrap);
        if columns != 0 {
            self.tiles[index] = Tile::new(after);
        }
        std::array::from_fn(|side| around[side].filter(|_| edges[side] != 0))
    }
}

/// One tile at work.
struct Cells {
    closed: Neighbours,
    eligible: TileRows,
    /// With a clear row before and after.
    narrow: [u64; TILE_SIZE + 2],
}

impl Cells {
    /// Row `y` after one more step of the rule.
    #[inline(always)]
    fn step(&self, y: usize, row: u64) -> u64 {
        let (north, south) =
            (self.closed[0][y] | self.narrow[y], self.closed[1][y] | self.narrow[y + 2]);
        let (west, east) = (self.closed[2][y] | row << 1, self.closed[3][y] | row >> 1);
        row | self.eligible[y] & (north & south & (west | east) | west & east & (north | south))
    }

    #[inline(always)]
    fn settle(&mut self) -> &TileRows {
        const WORTH_A_SWEEP: u32 = 6;
        let mut changed = u64::MAX;
        while changed.count_ones() >= WORTH_A_SWEEP {
            let mut next = [0; TILE_SIZE];
            changed = 0;
            for (y, next) in next.iter_mut().enumerate() {
                *next = self.step(y, self.narrow[y + 1]);
                changed |= u64::from(*next != self.narrow[y + 1]) << y;
            }
            self.narrow[1..=TILE_SIZE].copy_from_slice(&next);
        }
        let mut stale = changed << 1 | changed | changed >> 1;
        while stale != 0 {
            let y = stale.trailing_zeros() as usize;
            stale &= stale - 1;
            let (mut row, mut next) = (self.narrow[y + 1], self.step(y, self.narrow[y + 1]));
            while next != row {
                (row, next) = (next, self.step(y, next));
                self.narrow[y + 1] = row;
                stale |= (1 << y) << 1 | (1 << y) >> 1;
            }
        }
        self.narrow[1..].first_chunk().expect("a tile's rows follow the first")
    }
}
