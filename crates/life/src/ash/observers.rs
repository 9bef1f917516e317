//! Ways to see the generations within a pass, which a [board](super::board) does not keep.

use fearless_simd::dispatch;
use fearless_simd::prelude::*;
use gridwright_grid::simd;

use super::cell::Cell;
use super::tile::{self, PASS, Place};
use super::track::Object;
use crate::kernel::square::{Square, SquareRows};

/// A tile that a pass has stepped. One that sleeps has the same phases as on its last visit.
#[derive(Debug, Clone, Copy)]
pub struct Visit {
    pub tile: usize,
    pub position: Cell,
    /// Its cells in the generation that the pass starts from, and in the next three.
    pub phases: [SquareRows; PASS as usize],
}

impl Visit {
    #[inline(always)]
    pub fn new<S: Simd>(
        tile: u32,
        place: &Place,
        squares: [Square<S>; 4],
        core: Square<S>,
    ) -> Self {
        let [a, b, c, d] = squares;
        let phases = [(a & core).rows(), (b & core).rows(), (c & core).rows(), (d & core).rows()];
        Self { tile: tile as usize, position: place.position, phases }
    }
}

pub trait Observer {
    /// Whether passes are shown to it at all.
    fn wants_phases(&self) -> bool {
        true
    }

    /// Some of the visits of a pass, over a board of so many tiles.
    fn see(&mut self, visits: &[Visit], tiles: usize);

    /// Ends the pass that started from `generation`.
    fn end_pass(&mut self, _generation: u64) {}

    fn ship_leaves(&mut self, _: &Object) {}

    fn ship_returns(&mut self, _: &Object) {}
}

impl Observer for () {
    fn wants_phases(&self) -> bool {
        false
    }

    fn see(&mut self, _: &[Visit], _: usize) {}
}

/// For each tile, the cells that have lived.
#[derive(Debug, Clone, Default)]
pub struct Envelope(pub Vec<SquareRows>);

impl Envelope {
    pub fn add(&mut self, tiles: &[SquareRows]) {
        self.0.resize(tiles.len(), SquareRows::default());
        self.0.iter_mut().zip(tiles).for_each(|(marked, live)| marked.add(live));
    }
}

impl Observer for Envelope {
    fn see(&mut self, visits: &[Visit], tiles: usize) {
        self.0.resize(tiles, SquareRows::default());
        dispatch!(simd::level(), _ => for visit in visits {
            for phase in &visit.phases {
                self.0[visit.tile].add(phase);
            }
        });
    }
}

/// The cells of each generation, in no order.
#[derive(Debug, Default)]
pub struct Film(pub [Vec<Cell>; PASS as usize]);

impl Observer for Film {
    fn see(&mut self, visits: &[Visit], _: usize) {
        dispatch!(simd::level(), simd => for visit in visits {
            for (phase, cells) in visit.phases.iter().zip(&mut self.0) {
                tile::push_cells(Square::load(simd, phase), tile::square_corner(visit.position), cells);
            }
        });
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

impl Counter {
    #[inline(always)]
    fn count<S: Simd>(&mut self, simd: S, Visit { tile, phases: [a, b, c, d], .. }: &Visit) {
        // Two counts share a lane, which halves the sums across lanes.
        let first = Square::load(simd, a).counts() | Square::load(simd, b).counts() << 16;
        let second = Square::load(simd, c).counts() | Square::load(simd, d).counts() << 16;
        let (first, second) = (first.reduce_sum(), second.reduce_sum());
        let counts = [first as u16, (first >> 16) as u16, second as u16, (second >> 16) as u16];
        let before = std::mem::replace(&mut self.tiles[*tile], counts);
        for phase in 0..PASS as usize {
            self.on_board[phase] += u32::from(counts[phase]);
            self.on_board[phase] -= u32::from(before[phase]);
        }
    }
}

impl Observer for Counter {
    fn see(&mut self, visits: &[Visit], tiles: usize) {
        self.tiles.resize(tiles, Default::default());
        dispatch!(simd::level(), simd => for visit in visits {
            self.count(simd, visit);
        });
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
