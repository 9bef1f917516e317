//! The engine for soups: small tiles that sleep while they repeat every four generations.
//!
//! A soup's active spots are some twenty cells across, so tiles are much smaller than those of the
//! [main engine](crate::tiles), and nothing is allocated or hashed while they stay the same ones.

use std::hint::select_unpredictable;
use std::rc::Rc;
use std::{cell, mem};

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u32x16};
use gridwright_base::{Control, Stop};
use gridwright_grid::{set_bits, simd};
use rustc_hash::FxHashMap;

use super::agenda::Agenda;
use super::cell::{Cell, Rectangle, Row};
use super::observers::{Observer, Visit};
use super::tile::{self, ABSENT, CORE, Change, DIRECTIONS, HALO, OWN, PASS, Place, TILE_SIZE};
use crate::kernel::Kernel;
use crate::kernel::square::{CircuitStepper, ConwayStepper, Square, SquareRows, Stepper};

/// The absent tile comes first.
const RESERVED: usize = 1;
/// An observer is shown this many visits at a time.
const VISITS: usize = 32;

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
    agenda: Agenda,
    /// The columns and rows of all tiles that have live cells, and maybe more.
    hull: Rectangle,
    /// What the last pass or edit has done to each tile that it touched.
    changes: Vec<(u32, Change)>,
    /// The tiles just stepped, on their way to an observer.
    visits: Vec<Visit>,
    work: u64,
    shared_work: Rc<cell::Cell<u64>>,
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
            agenda: Agenda::default(),
            hull: Rectangle::EMPTY,
            changes: Vec::new(),
            visits: Vec::new(),
            work: 0,
            shared_work: Rc::default(),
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
        self.agenda.reset();
        self.changes.clear();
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

    /// The work of this board and all its clones, since it was made.
    pub fn shared_work(&self) -> u64 {
        self.shared_work.get()
    }

    /// Counts other work as so many tile steps.
    pub fn charge(&self, work: u64) {
        self.shared_work.update(|before| before + work);
    }

    /// An empty board for the same rule, whose work is shared with this one.
    pub fn another(&self) -> Self {
        Self { shared_work: self.shared_work.clone(), ..Self::new(self.kernel.clone()) }
    }

    /// The tiles that the last pass has changed.
    pub fn changed(&self) -> impl Iterator<Item = usize> {
        self.changes.iter().filter(|(_, change)| change.is_any()).map(|&(tile, _)| tile as usize)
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

    /// Whether the cells are the same as a pass ago, and so for ever.
    pub fn is_asleep(&self) -> bool {
        self.agenda.tiles().is_empty()
    }

    /// Makes the next pass step every tile, so that its observer sees all cells.
    pub fn wake_all(&mut self) {
        (RESERVED..self.tiles.len()).for_each(|tile| self.agenda.list(tile as u32));
    }

    /// Brings dead cells to life and kills live ones.
    pub fn toggle(
        &mut self,
        rows: impl IntoIterator<Item: Into<Row>>,
        control: &Control,
    ) -> Result<(), Stop> {
        self.changes.clear();
        for row in rows {
            let Row { start, bits } = row.into();
            let (mut position, Cell { x, y }) = tile::locate(start);
            let mut rest = u64::from(bits) << (x - HALO);
            while rest != 0 {
                // Rows come in order, so the tile is mostly one of the last two.
                let mut recent = (self.changes.len().saturating_sub(2)..self.changes.len()).rev();
                let at = match recent
                    .find(|&at| self.places[self.changes[at].0 as usize].position == position)
                {
                    Some(at) => at,
                    None => {
                        let tile = self.tile_at(position, control)?;
                        self.changes.push((tile, Change::default()));
                        self.changes.len() - 1
                    }
                };
                let (bits, (tile, change)) =
                    ((rest << HALO) as u32 & CORE.0[16], &mut self.changes[at]);
                self.tiles[*tile as usize].0[y as usize] ^= bits;
                change.add(y as usize, bits);
                (rest, position.x) = (rest >> TILE_SIZE, position.x + 1);
            }
        }
        dispatch!(simd::level(), simd => for &(tile, change) in &self.changes {
            self.agenda.call(simd, &self.places[tile as usize], change);
        });
        self.agenda.list_called();
        self.make_room(control)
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
        observer: &mut dyn Observer,
        control: &Control,
    ) -> Result<(), Stop> {
        let before = self.work;
        let outcome = dispatch!(simd::level(), simd => match &self.kernel {
            Kernel::Conway => self.passes(simd, &mut ConwayStepper, goal, observer, control),
            Kernel::Circuits(circuits, _) => {
                let circuits = circuits.clone();
                let mut stepper = CircuitStepper::new(simd, &circuits[0]);
                self.passes(simd, &mut stepper, goal, observer, control)
            }
        });
        self.charge(self.work - before);
        outcome
    }

    #[inline(always)]
    fn passes<S: Simd>(
        &mut self,
        simd: S,
        stepper: &mut impl Stepper<S>,
        goal: u64,
        observer: &mut dyn Observer,
        control: &Control,
    ) -> Result<(), Stop> {
        const QUICK: usize = 1024;
        let hull = self.hull;
        while self.generation < goal && self.hull == hull {
            let is_outside = self.pass(simd, stepper, observer);
            if self.agenda.list_called() | is_outside {
                self.make_room(control)?;
            }
            if self.generation.is_multiple_of(QUICK as u64) || self.tiles.len() > QUICK {
                control.checkpoint()?;
            }
        }
        Ok(())
    }

    /// Steps the tiles on the agenda, and calls those that see a change. Returns whether one
    /// outside the hull has changed.
    #[inline(always)]
    fn pass<S: Simd>(
        &mut self,
        simd: S,
        stepper: &mut impl Stepper<S>,
        observer: &mut dyn Observer,
    ) -> bool {
        let tiles = &self.tiles[..];
        let (next, places) = (&mut self.spare_tiles[..tiles.len()], &self.places[..tiles.len()]);
        let (core, hull, count) = (Square::load(simd, &CORE), self.hull, self.agenda.tiles().len());
        let (is_observed, mut is_outside) = (observer.wants_phases(), false);
        self.changes.clear();
        // A generation is a long chain of gates, so two tiles take hardly longer than one.
        for at in (0..count).step_by(2) {
            let (first, second) =
                (self.agenda.tiles()[at], self.agenda.tiles()[(at + 1).min(count - 1)]);
            let (a, b) = (&places[first as usize], &places[second as usize]);
            let (a0, b0) = (tile::gather(simd, tiles, a), tile::gather(simd, tiles, b));
            let (a1, b1) = (stepper.step(a0), stepper.step(b0));
            let (a2, b2) = (stepper.step(a1), stepper.step(b1));
            let (a3, b3) = (stepper.step(a2), stepper.step(b2));
            let (a4, b4) = (stepper.step(a3) & core, stepper.step(b3) & core);
            (next[first as usize], next[second as usize]) = (a4.rows(), b4.rows());
            let changes =
                [(first, Change::of(a4 ^ (a0 & core))), (second, Change::of(b4 ^ (b0 & core)))];
            self.changes.extend(changes);
            for ((tile, change), place) in [(changes[0], a), (changes[1], b)] {
                self.agenda.tick_off(tile);
                self.agenda.call(simd, place, change);
                is_outside |= change.is_any() & !hull.contains(place.position);
            }
            if is_observed {
                self.visits.push(Visit::new(first as usize, a.position, [a0, a1, a2, a3], core));
                if second != first {
                    self.visits.push(Visit::new(
                        second as usize,
                        b.position,
                        [b0, b1, b2, b3],
                        core,
                    ));
                }
                if self.visits.len() >= VISITS || at + 2 >= count {
                    observer.see(&self.visits, tiles.len());
                    self.visits.clear();
                }
            }
        }
        if is_observed {
            observer.end_pass(self.generation);
        }
        self.agenda.clear();
        mem::swap(&mut self.tiles, &mut self.spare_tiles);
        self.generation += PASS;
        self.work += count as u64;
        is_outside
    }

    /// Widens the hull to hold the changes, and makes and lists the absent tiles that see them.
    #[inline(never)]
    fn make_room(&mut self, control: &Control) -> Result<(), Stop> {
        dispatch!(simd::level(), simd => { for at in 0..self.changes.len() {
            let (tile, change) = self.changes[at];
            let Place { ref around, position } = self.places[tile as usize];
            self.hull = select_unpredictable(change.is_any(), self.hull.including(position), self.hull);
            let absent = change.seen_by(simd) & u32x16::from_slice(simd, around).simd_eq(ABSENT);
            for way in set_bits(absent.to_bitmask()) {
                let neighbour = self.tile_at(position + DIRECTIONS[way], control)?;
                self.agenda.list(neighbour);
            }
        }
 Ok(()) })
    }

    fn tile_at(&mut self, position: Cell, control: &Control) -> Result<u32, Stop> {
        if let Some(&tile) = self.index.get(&position) {
            return Ok(tile);
        }
        if self.tiles.len() == self.tiles.capacity() {
            control.ensure_memory(self.bytes())?;
        }
        let tile = self.tiles.len() as u32;
        let mut place = Place { position, ..Place::default() };
        place.around[OWN] = tile;
        for (way, &direction) in DIRECTIONS.iter().enumerate() {
            place.around[way] = *self.index.get(&(position + direction)).unwrap_or(&ABSENT);
            self.places[place.around[way] as usize].around[7 - way] = tile;
        }
        self.places[ABSENT as usize] = Place::default();
        self.index.insert(position, tile);
        self.places.push(place);
        self.tiles.push(SquareRows::default());
        self.spare_tiles.push(SquareRows::default());
        self.agenda.add_tile();
        Ok(tile)
    }
}
