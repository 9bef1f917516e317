//! The engine for soups: small tiles that sleep while they repeat every four generations.
//!
//! A soup's active spots are some twenty cells across, so tiles are much smaller than those of the
//! [main engine](crate::tiles), and nothing is allocated or hashed while they stay the same ones.

mod agenda;
mod index;
mod pass;

use std::cell;
use std::rc::Rc;

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, i32x16, mask32x16, u32x16};
use gridwright_base::{Control, Stop};
use gridwright_grid::{set_bits, simd};

use self::agenda::Agenda;
use self::index::Index;
pub use self::pass::advance_all;
use super::cell::{Cell, Rectangle, Row, sort};
use super::observers::Visit;
use super::tile::{
    self, ABSENT, CORE, Change, DIRECTIONS, HALO, Place, PlaceRange, TILE_LANES, TILE_SIZE,
};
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
    index: Index,
    agenda: Agenda,
    /// The columns and rows of all tiles that have live cells, and maybe more.
    hull: Rectangle,
    /// The first `touched` are the tiles of the last pass or edit, and whom each one's change changes.
    list: Vec<u32>,
    changes: Vec<Change>,
    touched: usize,
    /// The tiles just stepped, on their way to an observer.
    visits: Vec<[Visit; 2]>,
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
            index: Index::default(),
            agenda: Agenda::default(),
            hull: Rectangle::EMPTY,
            list: Vec::new(),
            changes: Vec::new(),
            touched: 0,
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
        self.make_lists(self.agenda.room());
        self.touched = 0;
        self.index.clear();
        (self.generation, self.hull, self.work) = (0, Rectangle::EMPTY, 0);
    }

    fn make_lists(&mut self, length: usize) {
        if self.list.len() < length {
            self.list.resize(length, ABSENT);
            self.changes.resize(length, Change::default());
        }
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

    /// Lists the tiles that the last pass has changed.
    pub fn list_changed(&self, tiles: &mut Vec<u32>) {
        let mut count = 0;
        tiles.resize(self.touched, ABSENT);
        for (&tile, change) in self.list[..self.touched].iter().zip(&self.changes) {
            tiles[count] = tile;
            count += usize::from(change.is_any());
        }
        tiles.truncate(count);
    }

    /// Moves the tiles on the edge of the hull to the end, and returns how many come before them.
    pub fn put_edge_last(&self, tiles: &mut [u32]) -> usize {
        let (Rectangle { first, last }, mut inner) = (self.hull, 0);
        for at in 0..tiles.len() {
            let Cell { x, y } = self.places[tiles[at] as usize].position();
            tiles.swap(inner, at);
            inner += usize::from((x != first.x) & (x != last.x) & (y != first.y) & (y != last.y));
        }
        inner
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
        self.agenda.is_empty()
    }

    /// Makes the next pass step every tile, so that its observer sees all cells.
    pub fn wake_all(&mut self) {
        (RESERVED..self.tiles.len()).for_each(|tile| self.agenda.add(tile as u32));
    }

    /// Brings dead cells to life and kills live ones.
    pub fn toggle(
        &mut self,
        rows: impl IntoIterator<Item: Into<Row>>,
        control: &Control,
    ) -> Result<(), Stop> {
        self.touched = 0;
        for row in rows {
            let Row { start, bits } = row.into();
            let (mut position, Cell { x, y }) = tile::locate(start);
            let mut rest = u64::from(bits) << (x - HALO);
            while rest != 0 {
                // Rows come in order, so the tile is mostly one of the last two.
                let mut recent = (self.touched.saturating_sub(2)..self.touched).rev();
                let is_there =
                    |&at: &usize| self.places[self.list[at] as usize].position() == position;
                let at = match recent.find(is_there) {
                    Some(at) => at,
                    None => self.touch(position, control)?,
                };
                let bits = (rest << HALO) as u32 & CORE.0[16];
                self.tiles[self.list[at] as usize].0[y as usize] ^= bits;
                self.changes[at].add(y, bits);
                (rest, position.x) = (rest >> TILE_SIZE, position.x + 1);
            }
        }
        dispatch!(simd::level(), simd => {
            self.wake_neighbours(simd);
            self.make_room_for_changes(simd, control).map(drop)
        })
    }

    /// Lists the tile at `position` as unchanged so far, and returns where in the list.
    fn touch(&mut self, position: Cell, control: &Control) -> Result<usize, Stop> {
        let (tile, at) = (self.tile_at(position, control)?, self.touched);
        self.make_lists(at + 1);
        (self.list[at], self.changes[at], self.touched) = (tile, Change::default(), at + 1);
        Ok(at)
    }

    /// The live cells in reading order.
    pub fn cells(&self, cells: &mut Vec<Cell>) {
        cells.clear();
        dispatch!(simd::level(), simd => {
            for (rows, place) in self.tiles.iter().zip(&self.places) {
                tile::push_cells(Square::load(simd, rows), tile::square_corner(place.position()), cells);
            }
        });
        sort(cells);
    }

    /// Shrinks the hull to fit, and returns the population.
    pub fn measure(&mut self) -> u64 {
        dispatch!(simd::level(), simd => {
            let mut counts = u32x16::splat(simd, 0);
            let (mut least, mut most) = (i32x16::splat(simd, i32::MAX), i32x16::splat(simd, i32::MIN));
            for (rows, place) in self.tiles.iter().zip(&self.places) {
                let (square, place) = (Square::load(simd, rows), place.lanes(simd).bitcast::<i32x16<_>>());
                let lives = mask32x16::from_bitmask(simd, u64::from(!square.is_empty()).wrapping_neg());
                counts += square.counts();
                (least, most) = (lives.select(least.min(place), least), lives.select(most.max(place), most));
            }
            let position = |lanes: i32x16<_>| Place { around: lanes.bitcast::<u32x16<_>>().into() }.position();
            self.hull = Rectangle { first: position(least), last: position(most) };
            counts.reduce_sum().into()
        })
    }

    /// Puts the tiles that see the changes on the agenda, one by one.
    #[inline(always)]
    fn wake_neighbours<S: Simd>(&mut self, simd: S) {
        for (&tile, change) in self.list[..self.touched].iter().zip(&self.changes) {
            let (place, seen) = (&self.places[tile as usize], change.seen_by(simd).to_bitmask());
            set_bits(seen & TILE_LANES).for_each(|way| self.agenda.add(place.around[way]));
        }
    }

    /// Makes the absent tiles that see the changes. Returns whether the hull has had to widen.
    #[inline(always)]
    fn make_room_for_changes<S: Simd>(&mut self, simd: S, control: &Control) -> Result<bool, Stop> {
        let (hull, range) = (self.hull, PlaceRange::new(simd, self.hull));
        for at in 0..self.touched {
            let place = &self.places[self.list[at] as usize];
            let odd = self.changes[at].seen_by(simd) & range.excludes(place.lanes(simd));
            if odd.any_true() {
                self.make_room(place.position(), odd.to_bitmask() & TILE_LANES, control)?;
            }
        }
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
            self.agenda.add(neighbour);
        }
        Ok(())
    }

    fn tile_at(&mut self, position: Cell, control: &Control) -> Result<u32, Stop> {
        let known = self.index.get(position);
        if known != ABSENT {
            return Ok(known);
        }
        if self.tiles.len() == self.tiles.capacity() {
            control.ensure_memory(self.bytes())?;
        }
        let tile = self.tiles.len() as u32;
        let mut place = Place::new(tile, position);
        for (way, &direction) in DIRECTIONS.iter().enumerate() {
            place.around[way] = self.index.get(position + direction);
            self.places[place.around[way] as usize].around[7 - way] = tile;
        }
        self.places[ABSENT as usize] = Place::default();
        self.index.insert(position, tile);
        self.places.push(place);
        self.tiles.push(SquareRows::default());
        self.spare_tiles.push(SquareRows::default());
        self.agenda.make_room(self.tiles.len());
        self.make_lists(self.agenda.room());
        Ok(tile)
    }
}
