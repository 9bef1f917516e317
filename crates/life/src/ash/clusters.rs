//! Cutting a board into clusters that have not been near each other for a while.
//!
//! A cluster is a flood fill of the envelope, a whole tile at a time.

use fearless_simd::dispatch;
use fearless_simd::prelude::*;
use gridwright_grid::simd;

use super::board::Board;
use super::cell::Cell;
use super::observers::Envelope;
use super::tile::{self, CORE, DIRECTIONS};
use crate::kernel::square::{Square, SquareRows};
use crate::rule::table::Table;

/// The clusters of one generation.
#[derive(Debug, Clone, Default)]
pub struct Clusters {
    cells: Vec<Cell>,
    /// Where each cluster's cells end.
    ends: Vec<usize>,
    /// Cells of the cluster in hand that are still to spread from, each in a tile's square.
    seeds: Vec<(usize, Cell)>,
    spilt: Vec<Cell>,
}

impl Clusters {
    /// Groups the `live` cells of the tiles of `board`, and uses up their `envelope`.
    pub fn find(
        &mut self,
        table: &Table,
        board: &Board,
        live: &[SquareRows],
        envelope: &mut Envelope,
    ) {
        // Cells two apart on a diagonal share one neighbour, which few rules bring to life.
        let corners_count = table.holds(0o401) || table.holds(0o104);
        self.cells.clear();
        self.ends.clear();
        envelope.0.resize(board.tiles().len(), SquareRows::default());
        dispatch!(simd::level(), simd => {
            for first in 0..live.len() {
                loop {
                    let rows = Square::load(simd, &envelope.0[first]).occupied_rows();
                    if rows == 0 {
                        break;
                    }
                    let y = rows.trailing_zeros();
                    let x = envelope.0[first].0[y as usize].trailing_zeros();
                    self.seeds.push((first, Cell::new(x as i32, y as i32)));
                    self.fill(simd, board, live, &mut envelope.0, corners_count);
                }
            }
        });
    }

    #[inline(always)]
    fn fill<S: Simd>(
        &mut self,
        simd: S,
        board: &Board,
        live: &[SquareRows],
        envelope: &mut [SquareRows],
        corners_count: bool,
    ) {
        let core = Square::load(simd, &CORE);
        let (start, mut pieces) = (self.cells.len(), 0);
        while let Some((own, seed)) = self.seeds.pop() {
            if envelope[own].0[seed.y as usize] >> seed.x & 1 == 0 {
                continue;
            }
            let place = &board.places()[own];
            let marked = tile::gather(simd, envelope, place);
            let mut reached =
                widen(Square::single(simd, seed.x as u32, seed.y as u32), corners_count) & marked;
            loop {
                let before = reached;
                reached = widen(reached & core, corners_count) & marked;
                if (reached ^ before).is_empty() {
                    break;
                }
            }
            envelope[own] = (marked & core & !reached).rows();
            let corner = tile::square_corner(place.position());
            if let Some(live) = live.get(own) {
                tile::push_cells(reached & Square::load(simd, live), corner, &mut self.cells);
            }
            pieces += 1;

            tile::push_cells(reached & !core, corner, &mut self.spilt);
            for (position, seed) in self.spilt.drain(..).map(tile::locate) {
                let way = DIRECTIONS.iter().position(|&way| place.position() + way == position);
                self.seeds.extend(way.map(|way| (place.around[way] as usize, seed)));
            }
        }
        if pieces > 1 {
            self.cells[start..].sort_unstable();
        }
        if self.cells.len() > start {
            self.ends.push(self.cells.len());
        }
    }

    /// Each cluster's cells, in reading order.
    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut [Cell]> {
        let (mut rest, mut start) = (&mut self.cells[..], 0);
        self.ends
            .iter()
            .filter_map(move |&end| rest.split_off_mut(..end - std::mem::replace(&mut start, end)))
    }
}

/// All within two cells across and down, with or without the four corners.
#[inline(always)]
fn widen<S: Simd>(cells: Square<S>, corners_count: bool) -> Square<S> {
    let three = cells.left(1) | cells | cells.right(1);
    let five = cells.left(2) | three | cells.right(2);
    let outer = if corners_count { five } else { three };
    (outer.up() | five).up() | five | (outer.down() | five).down()
}
