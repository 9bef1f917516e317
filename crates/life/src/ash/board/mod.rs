//! The engine for soups: small tiles that sleep while they repeat every four generations.
//!
//! A soup's active spots are some twenty cells across, so tiles are much smaller than those of the
//! [main engine](crate::tiles), and nothing is allocated or hashed while they stay the same ones.

mod agenda;
mod pass;

use std::cell;
use std::hint::select_unpredictable;
use std::rc::Rc;

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u32x16};
use gridwright_base::{Control, Stop};
use gridwright_grid::{set_bits, simd};
use rustc_hash::FxHashMap;

use self::agenda::Agenda;
pub use self::pass::advance_all;
use super::cell::{Cell, Rectangle, Row};
use super::observers::Visit;
use super::tile::{self, ABSENT, CORE, Change, DIRECTIONS, HALO, OWN, Place, TILE_SIZE};
use crate::kernel::Kernel;
use crate::kernel::square::{Square, SquareRows};

/// The absent tile comes first.
const RESERVED: usize = 1;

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
    /// Whether the tiles have been stepped, and their changes not yet spread.
    is_in_pass: bool,
    /// What the last pass or edit has done to each tile that it changed.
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
            is_in_pass: false,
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
        self.is_in_pass = false;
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
        self.changes.iter().map(|&(tile, _)| tile as usize)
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
        dispatch!(simd::level(), simd => self.spread_changes(simd, control)).map(drop)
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

    /// Lists the tiles that see the changes, and makes those that are absent. Returns whether the
    /// hull has had to widen.
    #[inline(always)]
    fn spread_changes<S: Simd>(&mut self, simd: S, control: &Control) -> Result<bool, Stop> {
        let hull = self.hull;
        self.agenda.expect_calls(self.changes.len());
        for at in 0..self.changes.len() {
            let (tile, change) = self.changes[at];
            let Place { ref around, position } = self.places[tile as usize];
            let (around, seen) = (u32x16::from_slice(simd, around), change.seen_by(simd));
            self.agenda.call(around, seen);
            let absent = (seen & around.simd_eq(ABSENT)).to_bitmask();
            if (absent != 0) | !self.hull.contains(position) {
                self.make_room(position, absent, control)?;
            }
        }
        self.agenda.list_called();
        Ok(self.hull != hull)
    }

    /// Widens the hull to hold a tile, and makes and lists its neighbours in some directions.
    #[cold]
    fn make_room(
        &mut self,
        position: Cell,
        directions: u64,
        control: &Control,
    ) -> Result<(), Stop> {
        self.hull = self.hull.including(position);
        for way in set_bits(directions) {
            let neighbour = self.tile_at(position + DIRECTIONS[way], control)?;
            self.agenda.list(neighbour);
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
