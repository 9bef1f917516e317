//! The engine for soups: small tiles that sleep while they repeat every four generations.
//!
//! A soup's active spots are some twenty cells across, so tiles are much smaller than those of the
//! [main engine](crate::tiles), and nothing is allocated or hashed while they stay the same ones.

use std::hint::select_unpredictable;
use std::mem;

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u8x64};
use gridwright_base::{Control, Stop};
use gridwright_grid::{set_bits, simd};
use rustc_hash::FxHashMap;

use super::cell::{Cell, Rectangle};
use super::observers::Observer;
use super::tile::{self, CORE, Change, DIRECTIONS, HALO};
use crate::kernel::Kernel;
use crate::kernel::square::{CircuitStepper, ConwayStepper, Square, SquareRows, Stepper};

/// The generations that a pass over the tiles takes.
pub const PASS: u64 = HALO as u64;

/// An empty tile that stands for every neighbour that does not exist.
pub const ABSENT: u32 = 0;
const RESERVED: usize = 1;
/// Flags are read this many at a time.
const FLAGS: usize = 64;

/// Where a tile is.
#[derive(Debug, Clone, Copy, Default)]
pub struct Place {
    /// Its column and row.
    pub position: Cell,
    /// Its neighbours in [`DIRECTIONS`].
    pub around: [u32; 8],
}

/// Cells on the plane under a rule without B0.
#[derive(Debug, Clone)]
pub struct Board {
    kernel: Kernel,
    generation: u64,
    tiles: Vec<SquareRows>,
    /// What a pass writes to. A sleeping tile is the same in both.
    spare_tiles: Vec<SquareRows>,
    places: Vec<Place>,
    index: FxHashMap<Cell, u32>,
    /// 1 for each tile that the next pass has to step.
    awake: Vec<u8>,
    /// The columns and rows of all tiles that have live cells, and maybe more.
    hull: Rectangle,
    /// What the last pass has done to each tile that it stepped.
    changes: Vec<(usize, Change)>,
    work: u64,
}

impl Board {
    pub fn new(kernel: Kernel) -> Self {
        let mut board = Self {
            kernel,
            generation: 0,
            tiles: Vec::new(),
            spare_tiles: Vec::new(),
            places: Vec::new(),
            index: FxHashMap::default(),
            awake: Vec::new(),
            hull: Rectangle::EMPTY,
            changes: Vec::new(),
            work: 0,
        };
        board.clear();
        board
    }

    /// Goes back to an empty generation 0, and keeps the memory.
    pub fn clear(&mut self) {
        fn reset<T: Clone + Default>(list: &mut Vec<T>, length: usize) {
            list.clear();
            list.resize(length, T::default());
        }
        reset(&mut self.tiles, RESERVED);
        reset(&mut self.spare_tiles, RESERVED);
        reset(&mut self.places, RESERVED);
        reset(&mut self.awake, FLAGS);
        // Clearing takes time for the table's capacity, which one large soup can leave behind.
        self.index.clear();
        self.index.shrink_to(200);
        (self.generation, self.hull, self.work) = (0, Rectangle::EMPTY, 0);
    }

    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// How many times a tile has been stepped.
    pub fn work(&self) -> u64 {
        self.work
    }

    pub fn bytes(&self) -> u64 {
        (self.tiles.len() * (2 * size_of::<SquareRows>() + 2 * size_of::<Place>())) as u64
    }

    pub fn tiles(&self) -> &[SquareRows] {
        &self.tiles
    }

    pub fn places(&self) -> &[Place] {
        &self.places
    }

    pub fn hull(&self) -> Rectangle {
        self.hull
    }

    pub fn is_awake(&self, tile: usize) -> bool {
        self.awake[tile] != 0
    }

    /// Whether the cells are the same as a pass ago, and so for ever.
    pub fn is_asleep(&self) -> bool {
        self.awake.iter().fold(0, |any, flag| any | flag) == 0
    }

    /// Makes the next pass step every tile, so that its observer sees all cells.
    pub fn wake_all(&mut self) {
        self.awake[RESERVED..self.tiles.len()].fill(1);
    }

    /// Brings dead cells to life and kills live ones.
    pub fn toggle(
        &mut self,
        cells: impl IntoIterator<Item = Cell>,
        control: &Control,
    ) -> Result<(), Stop> {
        let mut cells = cells.into_iter().map(tile::locate).peekable();
        while let Some(&(position, _)) = cells.peek() {
            let tile = self.tile_at(position, control)?;
            let mut change = Change::default();
            while let Some((_, cell)) = cells.next_if(|&(other, _)| other == position) {
                self.tiles[tile as usize].0[cell.y as usize] ^= 1 << cell.x;
                change.add(cell);
            }
            self.spread(tile, change, control)?;
        }
        Ok(())
    }

    /// The live cells in reading order.
    pub fn cells(&self, cells: &mut Vec<Cell>) {
        cells.clear();
        dispatch!(simd::level(), simd => {
            for (rows, place) in self.tiles.iter().zip(&self.places) {
                tile::push_cells(Square::load(simd, rows), tile::square_corner(place.position), cells);
            }
        });
        cells.sort_unstable();
    }

    /// Shrinks the hull to fit, and returns the population.
    pub fn measure(&mut self) -> u64 {
        dispatch!(simd::level(), simd => {
            let (mut hull, mut counts) = (Rectangle::EMPTY, Square::load(simd, &self.tiles[0]).counts());
            for (rows, place) in self.tiles[RESERVED..].iter().zip(&self.places[RESERVED..]) {
                let square = Square::load(simd, rows);
                counts += square.counts();
                hull = select_unpredictable(square.is_empty(), hull, hull.including(place.position));
            }
            self.hull = hull;
            counts.reduce_sum().into()
        })
    }

    /// Makes passes until generation `goal`, or until one of them has widened the hull.
    pub fn advance(
        &mut self,
        goal: u64,
        observer: &mut impl Observer,
        control: &Control,
    ) -> Result<(), Stop> {
        dispatch!(simd::level(), simd => match &self.kernel {
            Kernel::Conway => self.passes(simd, &mut ConwayStepper, goal, observer, control),
            Kernel::Circuits(circuits, _) => {
                let circuits = circuits.clone();
                self.passes(simd, &mut CircuitStepper::new(simd, &circuits[0]), goal, observer, control)
            }
        })
    }

    #[inline(always)]
    fn passes<S: Simd>(
        &mut self,
        simd: S,
        stepper: &mut impl Stepper<S>,
        goal: u64,
        observer: &mut impl Observer,
        control: &Control,
    ) -> Result<(), Stop> {
        const QUICK: usize = 1024;
        let hull = self.hull;
        while self.generation < goal && self.hull == hull {
            observer.begin_pass(self.tiles.len());
            let needs_room = self.pass(simd, stepper, observer);
            observer.end_pass(self.generation);
            self.generation += PASS;
            if needs_room {
                self.make_room(control)?;
            }
            if self.generation.is_multiple_of(QUICK as u64) || self.tiles.len() > QUICK {
                control.checkpoint()?;
            }
        }
        Ok(())
    }

    /// Returns whether a change has reached an absent tile, or lies outside the hull.
    #[inline(always)]
    fn pass<S: Simd>(
        &mut self,
        simd: S,
        stepper: &mut impl Stepper<S>,
        observer: &mut impl Observer,
    ) -> bool {
        let tiles = &self.tiles[..];
        let (next, places) = (&mut self.spare_tiles[..tiles.len()], &self.places[..tiles.len()]);
        let core = Square::load(simd, &CORE);
        self.changes.clear();
        for (chunk, flags) in self.awake.as_chunks_mut::<FLAGS>().0.iter_mut().enumerate() {
            let awake = u8x64::from_slice(simd, flags).simd_ne(0).to_bitmask();
            *flags = [0; FLAGS];
            // A generation is a long chain of gates, so two tiles take hardly longer than one.
            let mut awake = set_bits(awake).map(|bit| chunk * FLAGS + bit);
            while let Some(first) = awake.next() {
                let second = awake.next().unwrap_or(first);
                let mut a = [tile::gather(simd, tiles, first, &places[first].around); 5];
                let mut b = [tile::gather(simd, tiles, second, &places[second].around); 5];
                (a[1], b[1]) = (stepper.step(a[0]), stepper.step(b[0]));
                (a[2], b[2]) = (stepper.step(a[1]), stepper.step(b[1]));
                (a[3], b[3]) = (stepper.step(a[2]), stepper.step(b[2]));
                (a[4], b[4]) = (stepper.step(a[3]) & core, stepper.step(b[3]) & core);
                (next[first], next[second]) = (a[4].rows(), b[4].rows());
                self.changes.extend([
                    (first, Change::of(a[4] ^ (a[0] & core))),
                    (second, Change::of(b[4] ^ (b[0] & core))),
                ]);
                observer.see(first, places[first].position, [a[0], a[1], a[2], a[3]], core);
                if second != first {
                    observer.see(second, places[second].position, [b[0], b[1], b[2], b[3]], core);
                }
            }
        }
        self.work += self.changes.len() as u64;

        let (awake, mut is_outside) = (&mut self.awake[..tiles.len()], false);
        for &(own, change) in &self.changes {
            let place = &places[own];
            awake[own] |= u8::from(change.is_any());
            for (reached, &neighbour) in change.reaches().into_iter().zip(&place.around) {
                awake[neighbour as usize] |= u8::from(reached);
            }
            is_outside |= change.is_any() & !self.hull.contains(place.position);
        }
        mem::swap(&mut self.tiles, &mut self.spare_tiles);
        is_outside | (mem::take(&mut self.awake[ABSENT as usize]) != 0)
    }

    #[inline(never)]
    fn make_room(&mut self, control: &Control) -> Result<(), Stop> {
        for at in 0..self.changes.len() {
            let (tile, change) = self.changes[at];
            let Place { position, around } = self.places[tile];
            let is_absent = |way: usize| change.reaches()[way] & (around[way] == ABSENT);
            let is_outside = change.is_any() & !self.hull.contains(position);
            if (0..8).fold(is_outside, |any, way| any | is_absent(way)) {
                self.spread(tile as u32, change, control)?;
            }
        }
        Ok(())
    }

    /// Wakes a tile and the neighbours that see its change, and makes those that are absent.
    fn spread(&mut self, tile: u32, change: Change, control: &Control) -> Result<(), Stop> {
        let Place { position, around } = self.places[tile as usize];
        self.hull = self.hull.including(position);
        self.awake[tile as usize] = 1;
        let mut absent = 0;
        for (way, reached) in change.reaches().into_iter().enumerate() {
            self.awake[around[way] as usize] |= u8::from(reached);
            absent |= u64::from(reached & (around[way] == ABSENT)) << way;
        }
        self.awake[ABSENT as usize] = 0;
        for way in set_bits(absent) {
            let neighbour = self.tile_at(position + DIRECTIONS[way], control)?;
            self.awake[neighbour as usize] = 1;
        }
        Ok(())
    }

    fn tile_at(&mut self, position: Cell, control: &Control) -> Result<u32, Stop> {
        if let Some(&tile) = self.index.get(&position) {
            return Ok(tile);
        }
        if self.tiles.len() == self.tiles.capacity() {
            control.ensure_memory(self.bytes())?;
        }
        let tile = self.tiles.len() as u32;
        let around = DIRECTIONS.map(|way| *self.index.get(&(position + way)).unwrap_or(&ABSENT));
        for (way, &neighbour) in around.iter().enumerate() {
            self.places[neighbour as usize].around[7 - way] = tile;
        }
        self.places[ABSENT as usize] = Place::default();
        self.index.insert(position, tile);
        self.places.push(Place { position, around });
        self.tiles.push(SquareRows::default());
        self.spare_tiles.push(SquareRows::default());
        self.awake.resize(self.tiles.len().next_multiple_of(FLAGS), 0);
        Ok(tile)
    }
}
