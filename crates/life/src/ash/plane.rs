//! A board and the ships that have left it.
//!
//! A ship whose track misses the board's hull and every other such ship is taken off the board,
//! and costs nothing from then on. If the hull grows into its track, it is put back where it would
//! be by now. So the result is exact.

use std::mem;

use fearless_simd::dispatch;
use fearless_simd::prelude::*;
use gridwright_base::{Control, Stop};
use gridwright_grid::{set_bits, simd};
use num_integer::lcm;

use super::board::{self, Board};
use super::catalogue::Catalogue;
use super::cell::{Cell, Rectangle, Row, normalise, sort};
use super::clusters::Clusters;
use super::observers::{Envelope, Film, Observer};
use super::orbit::Object;
use super::tile::{self, HALO, PASS, TILE_SIZE};
use super::track::Track;
use crate::kernel::square::SquareRows;

#[derive(Debug, Clone)]
pub struct Plane {
    board: Board,
    escaped: Vec<Object>,
    /// How many times a ship has been put back.
    recalls: u64,
    scratch: Scratch,
}

/// Kept from soup to soup, so that none allocates.
#[derive(Debug, Clone, Default)]
struct Scratch {
    envelope: Envelope,
    /// The tiles as they were when the envelope was begun.
    first: Vec<SquareRows>,
    clusters: Clusters,
    cells: Vec<Cell>,
    tiles: Vec<u32>,
}

/// Which generation of an envelope its clusters show.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Moment {
    First,
    Last,
}

impl Plane {
    pub fn new(catalogue: &Catalogue) -> Self {
        let (escaped, recalls, scratch) = Default::default();
        Self { board: catalogue.new_board(), escaped, recalls, scratch }
    }

    /// Starts again from these cells, each given once.
    pub fn reset(
        &mut self,
        cells: impl IntoIterator<Item: Into<Row>>,
        control: &Control,
    ) -> Result<(), Stop> {
        self.escaped.clear();
        self.board.clear();
        self.board.toggle(cells, control)
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    pub fn generation(&self) -> u64 {
        self.board.generation()
    }

    /// A copy to try things on.
    pub fn fork(&self, control: &Control) -> Result<Self, Stop> {
        control.ensure_memory(2 * self.board.bytes())?;
        Ok(self.clone())
    }

    /// Goes to generation `goal`, or the first end of a pass after it.
    pub fn advance(
        &mut self,
        goal: u64,
        observer: Option<&mut (dyn Observer + '_)>,
        control: &Control,
    ) -> Result<(), Stop> {
        Self::advance_all([(self, goal)], observer, control)
    }

    /// [Advances](Self::advance) planes of one rule in turns, which is quicker than one by one.
    pub fn advance_all<const N: usize>(
        mut runs: [(&mut Self, u64); N],
        mut observer: Option<&mut (dyn Observer + '_)>,
        control: &Control,
    ) -> Result<(), Stop> {
        while runs.iter().any(|(plane, goal)| plane.generation() < *goal) {
            let hulls = runs.each_ref().map(|(plane, _)| plane.board.hull());
            let mut boards = runs.each_mut().map(|(plane, goal)| (&mut plane.board, *goal));
            board::advance_all(&mut boards, observer.as_deref_mut(), control)?;
            for ((plane, _), hull) in runs.iter_mut().zip(hulls) {
                if plane.board.hull() != hull {
                    plane.recall_endangered(observer.as_deref_mut(), control)?;
                }
            }
        }
        Ok(())
    }

    /// Takes off the known ships that are getting away, and returns the population of the rest.
    pub fn release_ships(
        &mut self,
        catalogue: &Catalogue,
        mut observer: Option<&mut (dyn Observer + '_)>,
        control: &Control,
    ) -> Result<u64, Stop> {
        let (mut population, mut tiles) =
            (self.board.measure(), mem::take(&mut self.scratch.tiles));
        let (before, mut hull) = (self.escaped.len(), Rectangle::EMPTY);
        self.board.list_changed(&mut tiles);
        // Ships go from the outside in. One that stayed would call back the one just ahead of it.
        while hull != self.board.hull() {
            hull = self.board.hull();
            let (known, inner) = (self.escaped.len(), self.board.put_edge_last(&mut tiles));
            for tile in tiles.drain(inner..) {
                let ship = dispatch!(simd::level(), simd => self.lone_ship(simd, tile as usize, catalogue));
                if let Some(ship) = ship {
                    self.release(ship, observer.as_deref_mut(), control)?;
                }
            }
            if self.escaped.len() > known {
                population = self.board.measure();
            }
        }
        self.scratch.tiles = tiles;
        let recalls = self.recalls;
        if self.escaped.len() > before {
            self.recall_endangered(observer, control)?;
        }
        Ok(if self.recalls == recalls { population } else { self.board.measure() })
    }

    /// The ship that is all there is in a tile's square.
    #[inline(always)]
    fn lone_ship<S: Simd>(
        &mut self,
        simd: S,
        tile: usize,
        catalogue: &Catalogue,
    ) -> Option<Object> {
        let place = &self.board.places()[tile];
        let square = tile::gather(simd, self.board.tiles(), place);
        if !(1..=catalogue.largest_ship()).contains(&(square.counts().reduce_sum() as usize)) {
            return None;
        }
        let cells = &mut self.scratch.cells;
        cells.clear();
        tile::push_cells(square, tile::square_corner(place.position()), cells);
        let place = normalise(cells);
        let kind = catalogue.known(cells).filter(|kind| kind.orbit.displacement != Cell::ORIGIN)?;
        Some(Object { kind: kind.clone(), place, generation: self.generation() })
    }

    fn release(
        &mut self,
        ship: Object,
        mut observer: Option<&mut (dyn Observer + '_)>,
        control: &Control,
    ) -> Result<(), Stop> {
        let (track, now) = (ship.track(), self.generation());
        if self.escaped.iter().all(|other| !other.track().meets(&track, now)) {
            self.board.toggle(ship.cells_at(now), control)?;
            observer.iter_mut().for_each(|observer| observer.ship_leaves(&ship));
            self.escaped.push(ship);
        }
        Ok(())
    }

    /// Puts back the ships that the board's cells might touch before its hull next grows.
    fn recall_endangered(
        &mut self,
        mut observer: Option<&mut (dyn Observer + '_)>,
        control: &Control,
    ) -> Result<(), Stop> {
        while let Rectangle { first, last } = self.board.hull()
            && first.x <= last.x
            && !self.escaped.is_empty()
        {
            // Within a pass, cells can live as far out as the halo.
            let far_corner = Cell::new(1, 1).times(TILE_SIZE + 2 * HALO - 1);
            let (first, last) =
                (tile::square_corner(first), tile::square_corner(last) + far_corner);
            let (danger, now) = (Track::at_rest(Rectangle { first, last }), self.generation());
            let found = self.escaped.iter().rposition(|ship| ship.track().meets(&danger, now));
            let Some(index) = found else { break };
            let ship = self.escaped.swap_remove(index);
            self.board.toggle(ship.cells_at(now), control)?;
            observer.iter_mut().for_each(|observer| observer.ship_returns(&ship));
            self.recalls += 1;
        }
        Ok(())
    }

    /// All cells, those of the escaped ships too, at a generation of the coming pass.
    pub fn cells_at(&self, generation: u64, control: &Control) -> Result<Vec<Cell>, Stop> {
        let (mut fork, mut film) = (self.fork(control)?, Film::default());
        fork.board.wake_all();
        fork.board.advance(self.generation() + PASS, Some(&mut film), control)?;
        let mut cells = mem::take(&mut film.0[(generation - self.generation()) as usize]);
        cells.extend(self.escaped.iter().flat_map(|ship| ship.cells_at(generation)));
        sort(&mut cells);
        self.board.charge(cells.len() as u64);
        Ok(cells)
    }

    /// Runs for `duration` generations, and marks the envelope of that time.
    pub fn mark(&mut self, duration: u64, control: &Control) -> Result<(), Stop> {
        control.ensure_memory(self.board.bytes())?;
        let mut envelope = mem::take(&mut self.scratch.envelope);
        envelope.0.clear();
        self.scratch.first.clear();
        self.scratch.first.extend_from_slice(self.board.tiles());
        self.board.wake_all();
        self.advance(self.generation() + duration, Some(&mut envelope), control)?;
        self.scratch.envelope = envelope;
        Ok(())
    }

    /// Forgets the marked cells that `keep` refuses.
    pub fn retain_marks(&mut self, keep: impl Fn(Cell) -> bool) {
        for (marks, place) in self.scratch.envelope.0.iter_mut().zip(self.board.places()) {
            let corner = tile::square_corner(place.position());
            for (y, row) in (0..).zip(&mut marks.0) {
                let kept =
                    set_bits((*row).into()).filter(|&x| keep(corner + Cell::new(x as i32, y)));
                *row = kept.map(|x| 1 << x).sum();
            }
        }
    }

    /// Groups the board's cells by the envelope that has just been [marked](Self::mark).
    pub fn clusters(&mut self, moment: Moment, catalogue: &Catalogue) -> &mut Clusters {
        let Scratch { envelope, first, clusters, .. } = &mut self.scratch;
        let live = match moment {
            Moment::First => first,
            Moment::Last => {
                envelope.add(self.board.tiles());
                self.board.tiles()
            }
        };
        clusters.find(catalogue.table(), &self.board, live, envelope);
        clusters
    }

    /// Tries to prove that all is objects that repeat within `duration` generations and never meet,
    /// and runs at least that long to do so. If it succeeds, `objects` are they.
    pub fn settle(
        &mut self,
        duration: u64,
        catalogue: &mut Catalogue,
        objects: &mut Vec<Object>,
        control: &Control,
    ) -> Result<bool, Stop> {
        // Ships on the board widen its hull, which calls back those just ahead of them.
        let generation = loop {
            let (generation, recalls) = (self.generation(), self.recalls);
            self.mark(duration, control)?;
            if self.recalls == recalls {
                break generation;
            }
        };
        objects.clear();
        for cells in self.clusters(Moment::First, catalogue).iter_mut() {
            let place = normalise(cells);
            let Some(kind) = catalogue.identify(cells, duration, control)? else {
                return Ok(false);
            };
            objects.push(Object { kind, place, generation });
        }
        // Clusters that stand still stay within their envelopes, and so within the hull.
        let on_board = objects.len();
        objects.extend(self.escaped.iter().cloned());
        for (index, ship) in objects[..on_board].iter().enumerate().filter(|(_, one)| one.moves()) {
            control.checkpoint()?;
            let track = ship.track();
            let can_meet = |(at, other): (usize, &Object)| {
                let other_track = other.track();
                let seen_apart = at < on_board
                    && track.is_parallel_to(&other_track)
                    && lcm(ship.kind.orbit.period(), other.kind.orbit.period()) <= duration;
                at != index && !seen_apart && track.meets(&other_track, generation + duration)
            };
            if objects.iter().enumerate().any(can_meet) {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
