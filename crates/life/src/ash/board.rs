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
/// A tile that is woken in place of one that may sleep on, which saves a branch.
const NOBODY: u32 = 1;
const RESERVED: usize = 2;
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
    spare_awake: Vec<u8>,
    /// The columns and rows of all tiles that have live cells, and maybe more.
    hull: Rectangle,
    /// Changes at the edge of what exists, which wait for the end of the pass.
    frontier: Vec<(u32, Change)>,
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
            spare_awake: Vec::new(),
            hull: Rectangle::EMPTY,
            frontier: Vec::new(),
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
        reset(&mut self.spare_awake, FLAGS);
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
            for (rows, place) in self.tiles.iter().zip(&self.places).skip(RESERVED) {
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
        let hull = self.hull;
        while self.generation < goal && self.hull == hull {
            observer.begin_pass(self.tiles.len());
            self.pass(simd, stepper, observer);
            observer.end_pass(self.generation);
            self.generation += PASS;
            while let Some((tile, change)) = self.frontier.pop() {
                self.spread(tile, change, control)?;
            }
            if self.work % 64 == 0 || self.tiles.len() > FLAGS {
                control.checkpoint()?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn pass<S: Simd>(
        &mut self,
        simd: S,
        stepper: &mut impl Stepper<S>,
        observer: &mut impl Observer,
    ) {
        let tiles = &self.tiles[..];
        let (next, places) = (&mut self.spare_tiles[..tiles.len()], &self.places[..tiles.len()]);
        let (woken, hull) = (&mut self.spare_awake[..tiles.len()], self.hull);
        let core = Square::load(simd, &CORE);
        for (chunk, flags) in self.awake.as_chunks_mut::<FLAGS>().0.iter_mut().enumerate() {
            let awake = u8x64::from_slice(simd, flags).simd_ne(0).to_bitmask();
            *flags = [0; FLAGS];
            self.work += u64::from(awake.count_ones());
            for bit in set_bits(awake) {
                let own = chunk * FLAGS + bit;
                let place = &places[own];
                let mut phases = [tile::gather(simd, tiles, own, &place.around); PASS as usize];
                phases[1] = stepper.step(phases[0]);
                phases[2] = stepper.step(phases[1]);
                phases[3] = stepper.step(phases[2]);
                let after = stepper.step(phases[3]) & core;
                next[own] = after.rows();
                observer.see(own, place.position, phases, core);

                let change = Change::of(after ^ Square::load(simd, &tiles[own]));
                woken[select_unpredictable(change.is_any(), own, NOBODY as usize)] = 1;
                for (reached, &neighbour) in change.reaches().into_iter().zip(&place.around) {
                    woken[select_unpredictable(reached, neighbour, NOBODY) as usize] = 1;
                }
                let is_outside = change.is_any() & !hull.contains(place.position);
                if (mem::take(&mut woken[ABSENT as usize]) != 0) | is_outside {
                    self.frontier.push((own as u32, change));
                }
            }
        }
        woken[NOBODY as usize] = 0;
        mem::swap(&mut self.tiles, &mut self.spare_tiles);
        mem::swap(&mut self.awake, &mut self.spare_awake);
    }

    /// Wakes a tile and the neighbours that see its change, and makes those that are absent.
    fn spread(&mut self, tile: u32, change: Change, control: &Control) -> Result<(), Stop> {
        let Place { position, around } = self.places[tile as usize];
        self.hull = self.hull.including(position);
        self.awake[tile as usize] = 1;
        for (way, _) in change.reaches().into_iter().enumerate().filter(|&(_, reached)| reached) {
            let neighbour = match around[way] {
                ABSENT => self.tile_at(position + DIRECTIONS[way], control)?,
                neighbour => neighbour,
            };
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
        for flags in [&mut self.awake, &mut self.spare_awake] {
            flags.resize(self.tiles.len().next_multiple_of(FLAGS), 0);
        }
        Ok(tile)
    }
}
