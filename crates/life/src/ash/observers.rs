//! Ways to see the generations within a pass, which a [board](super::board) does not keep.

use fearless_simd::prelude::*;

use super::board::PASS;
use super::cell::Cell;
use super::tile;
use super::track::Object;
use crate::kernel::square::{Square, SquareRows};

/// A tile's square in the four generations that a pass starts from.
type Phases<S> = [Square<S>; PASS as usize];

/// Sees each tile that is stepped. One that sleeps goes through the same phases as when last seen.
pub trait Observer {
    fn begin_pass(&mut self, _tiles: usize) {}

    /// Of the phases, only the cells in `core` are the tile's own.
    #[inline(always)]
    fn see<S: Simd>(&mut self, _tile: usize, _position: Cell, _: Phases<S>, _core: Square<S>) {}

    /// Ends the pass that started from `generation`.
    fn end_pass(&mut self, _generation: u64) {}

    fn ship_leaves(&mut self, _: &Object) {}

    fn ship_returns(&mut self, _: &Object) {}
}

impl Observer for () {}

/// For each tile, the cells that have lived.
#[derive(Debug, Clone, Default)]
pub struct Envelope(pub Vec<SquareRows>);

impl Envelope {
    pub fn add(&mut self, tiles: &[SquareRows]) {
        self.begin_pass(tiles.len());
        for (marked, live) in self.0.iter_mut().zip(tiles) {
            marked.0 = std::array::from_fn(|y| marked.0[y] | live.0[y]);
        }
    }
}

impl Observer for Envelope {
    fn begin_pass(&mut self, tiles: usize) {
        self.0.resize(tiles, SquareRows::default());
    }

    #[inline(always)]
    fn see<S: Simd>(&mut self, tile: usize, _: Cell, [a, b, c, d]: Phases<S>, core: Square<S>) {
        let before = Square::load(core.0[0].simd, &self.0[tile]);
        self.0[tile] = (before | (a | b | c | d) & core).rows();
    }
}

/// The cells of each generation, in no order.
#[derive(Debug, Default)]
pub struct Film(pub [Vec<Cell>; PASS as usize]);

impl Observer for Film {
    #[inline(always)]
    fn see<S: Simd>(&mut self, _: usize, position: Cell, phases: Phases<S>, core: Square<S>) {
        for (phase, cells) in phases.into_iter().zip(&mut self.0) {
            tile::push_cells(phase & core, tile::square_corner(position), cells);
        }
    }
}

/// The population of every generation.
#[derive(Debug, Default)]
pub struct Counter {
    pub populations: Vec<u32>,
    tiles: Vec<[u16; PASS as usize]>,
    on_board: [u32; PASS as usize],
    ships: PeriodicSum,
}

impl Observer for Counter {
    fn begin_pass(&mut self, tiles: usize) {
        self.tiles.resize(tiles, Default::default());
    }

    #[inline(always)]
    fn see<S: Simd>(&mut self, tile: usize, _: Cell, [a, b, c, d]: Phases<S>, core: Square<S>) {
        // Two counts share a lane, which halves the sums across lanes.
        let first = ((a & core).counts() | (b & core).counts() << 16).reduce_sum();
        let second = ((c & core).counts() | (d & core).counts() << 16).reduce_sum();
        let counts = [first, first >> 16, second, second >> 16].map(|count| count as u16);
        let before = std::mem::replace(&mut self.tiles[tile], counts);
        for phase in 0..PASS as usize {
            self.on_board[phase] += u32::from(counts[phase]);
            self.on_board[phase] -= u32::from(before[phase]);
        }
    }

    fn end_pass(&mut self, generation: u64) {
        let totals = (generation..).zip(self.on_board).map(|(at, count)| count + self.ships.at(at));
        self.populations.extend(totals);
    }

    fn ship_leaves(&mut self, ship: &Object) {
        self.ships.add(ship);
    }

    fn ship_returns(&mut self, ship: &Object) {
        self.ships.update(ship, |total, count| total - count);
    }
}

/// The population of periodic objects at any generation, from one cycle for each period.
#[derive(Debug, Default)]
pub struct PeriodicSum(Vec<Vec<u32>>);

impl PeriodicSum {
    pub fn at(&self, generation: u64) -> u32 {
        self.0.iter().map(|cycle| cycle[(generation % cycle.len() as u64) as usize]).sum()
    }

    pub fn add(&mut self, object: &Object) {
        self.update(object, |total, count| total + count);
    }

    fn update(&mut self, object: &Object, combine: impl Fn(u32, u32) -> u32) {
        let counts = &object.kind.orbit.populations;
        let known = self.0.iter().position(|cycle| cycle.len() == counts.len());
        let index = known.unwrap_or_else(|| {
            self.0.push(vec![0; counts.len()]);
            self.0.len() - 1
        });
        for (generation, &count) in (object.generation..).zip(counts) {
            let total = &mut self.0[index][(generation % counts.len() as u64) as usize];
            *total = combine(*total, count);
        }
    }
}
