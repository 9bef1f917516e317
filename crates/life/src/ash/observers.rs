//! Ways to see the generations within a pass, which a [board](super::board) does not keep.

use fearless_simd::dispatch;
use fearless_simd::prelude::*;
use gridwright_grid::simd;

use super::cell::Cell;
use super::orbit::Object;
use super::tile::{self, CORE, PASS, Place};
use crate::kernel::square::{Square, SquareRows};

/// A tile that a pass has stepped. One that sleeps has the same phases as on its last visit.
#[derive(Debug, Clone, Copy, Default)]
pub struct Visit {
    pub tile: usize,
    /// Its square in the generation that the pass starts from, and in the next four.
    pub squares: [SquareRows; PASS as usize + 1],
}

impl Visit {
    /// The tile's own cells in one of the generations.
    #[inline(always)]
    pub fn phase<S: Simd>(&self, simd: S, phase: usize) -> Square<S> {
        Square::load(simd, &self.squares[phase]) & Square::load(simd, &CORE)
    }
}

pub trait Observer {
    /// Some of the visits of a pass, over a board with these places.
    fn see(&mut self, visits: &[Visit], places: &[Place]);

    /// Ends the pass that started from `generation`.
    fn end_pass(&mut self, _generation: u64) {}

    fn ship_leaves(&mut self, _: &Object) {}

    fn ship_returns(&mut self, _: &Object) {}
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
    fn see(&mut self, visits: &[Visit], places: &[Place]) {
        self.0.resize(places.len(), SquareRows::default());
        dispatch!(simd::level(), simd => for visit in visits {
            let lived = visit.phase(simd, 0) | visit.phase(simd, 1) | visit.phase(simd, 2) | visit.phase(simd, 3);
            self.0[visit.tile] = (lived | Square::load(simd, &self.0[visit.tile])).rows();
        });
    }
}

/// The cells of each generation, in no order.
#[derive(Debug, Default)]
pub struct Film(pub [Vec<Cell>; PASS as usize]);

impl Observer for Film {
    fn see(&mut self, visits: &[Visit], places: &[Place]) {
        dispatch!(simd::level(), simd => for visit in visits {
            let corner = tile::square_corner(places[visit.tile].position());
            for (phase, cells) in self.0.iter_mut().enumerate() {
                tile::push_cells(visit.phase(simd, phase), corner, cells);
            }
        });
    }
}

/// The cells that change from each generation to the next, in no order.
#[derive(Debug, Default)]
pub struct Differences(pub [Vec<Cell>; PASS as usize]);

impl Observer for Differences {
    fn see(&mut self, visits: &[Visit], places: &[Place]) {
        dispatch!(simd::level(), simd => for visit in visits {
            let corner = tile::square_corner(places[visit.tile].position());
            for (phase, cells) in self.0.iter_mut().enumerate() {
                tile::push_cells(visit.phase(simd, phase) ^ visit.phase(simd, phase + 1), corner, cells);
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
    fn count<S: Simd>(&mut self, simd: S, visit: &Visit) {
        // Two counts share a lane, which halves the sums across lanes.
        let first = visit.phase(simd, 0).counts() | visit.phase(simd, 1).counts() << 16;
        let second = visit.phase(simd, 2).counts() | visit.phase(simd, 3).counts() << 16;
        let (first, second) = (first.reduce_sum(), second.reduce_sum());
        let counts = [first as u16, (first >> 16) as u16, second as u16, (second >> 16) as u16];
        let before = std::mem::replace(&mut self.tiles[visit.tile], counts);
        for phase in 0..PASS as usize {
            self.on_board[phase] += u32::from(counts[phase]);
            self.on_board[phase] -= u32::from(before[phase]);
        }
    }
}

impl Observer for Counter {
    fn see(&mut self, visits: &[Visit], places: &[Place]) {
        self.tiles.resize(places.len(), Default::default());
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
