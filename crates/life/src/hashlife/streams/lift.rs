//! Finding the ships of every plot that holds nothing else. A plot is a square about as wide as
//! the tree's step is long: ships that near to anything would only have to go back.

use std::array;

use gridwright_base::Stop;

use super::ship::{Catalogue, Rectangle, Ship};
use crate::hashlife::HashLife;
use crate::hashlife::job::Job;
use crate::hashlife::table::{EMPTY, Id};
use crate::leaf::{LEAF_LEVEL, LEAF_SIZE, Level};
use crate::memory::reserve;

/// A square in the middle of the eight that surround it.
type Around = [[Id; 3]; 3];

/// How much of each neighbour a leaf is searched with: enough for a ship and its berth.
const HALO: usize = LEAF_SIZE / 2;

/// The nodes in which no ship was found, so that what has not changed is not searched again.
/// Other surroundings might have freed one, but a ship in the tree is only slower.
#[derive(Default)]
pub struct Barren(Vec<Vec<bool>>);

impl Barren {
    fn contains(&self, id: Id, level: Level) -> bool {
        self.0.get(usize::from(level)).and_then(|marks| marks.get(id as usize)) == Some(&true)
    }

    fn insert(&mut self, id: Id, level: Level) {
        let (level, id) = (usize::from(level), id as usize);
        self.0.resize_with(self.0.len().max(level + 1), Vec::new);
        let marks = &mut self.0[level];
        marks.resize(marks.len().max(id + 1), false);
        marks[id] = true;
    }
}

pub struct Lifter<'a, 'job> {
    pub store: &'a mut HashLife,
    pub job: &'a Job<'job>,
    pub catalogue: &'a mut Catalogue,
    pub barren: &'a mut Barren,
    pub ships: Vec<Ship>,
}

impl Lifter<'_, '_> {
    pub fn find(mut self, plot_level: Level) -> Result<Vec<Ship>, Stop> {
        // The plots' grid goes through the origin.
        while self.store.level <= plot_level {
            self.store.widen();
        }
        let (level, mut around) = (self.store.level, [[EMPTY; 3]; 3]);
        around[1][1] = self.store.root;
        let corner = -1 << (level - 1);
        self.search(around, level, (corner, corner), plot_level)?;
        Ok(self.ships)
    }

    /// Adds the ships of a square. Says whether it may be all ships, if it is within a plot.
    fn search(
        &mut self,
        around: Around,
        level: Level,
        (x, y): (i64, i64),
        plot_level: Level,
    ) -> Result<bool, Stop> {
        if level == LEAF_LEVEL {
            return self.search_leaf(around, (x, y));
        }
        let (id, nodes, before) = (around[1][1], self.store.nodes(level), self.ships.len());
        let quadrants = around.map(|row| row.map(|id| nodes[id].quadrants()));
        // The square's quadrants, with a ring of others round them.
        let grid: [[Id; 4]; 4] = array::from_fn(|row| {
            array::from_fn(|column| {
                quadrants[row.div_ceil(2)][column.div_ceil(2)][(row + 1) % 2 * 2 + (column + 1) % 2]
            })
        });
        self.store.work.scans += 3;
        for (row, column) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
            let quadrant = grid[row + 1][column + 1];
            if quadrant == EMPTY || self.barren.contains(quadrant, level - 1) && level > plot_level
            {
                continue;
            }
            let around = array::from_fn(|dy| array::from_fn(|dx| grid[row + dy][column + dx]));
            let corner = (x + ((column as i64) << (level - 1)), y + ((row as i64) << (level - 1)));
            if !self.search(around, level - 1, corner, plot_level)? {
                self.ships.truncate(before);
                if level < plot_level {
                    return Ok(false);
                }
                break;
            }
        }
        if level >= plot_level && self.ships.len() == before {
            self.barren.insert(id, level);
        }
        Ok(true)
    }

    /// A ship belongs to the leaf that has its first cell.
    fn search_leaf(&mut self, around: Around, (x, y): (i64, i64)) -> Result<bool, Stop> {
        self.job.control.checkpoint()?;
        self.store.work.leaves += 2;
        let rows = self.with_halo(around);
        let own = u64::from(u32::MAX) << HALO;
        let mut unseen = rows;
        for row in HALO..HALO + LEAF_SIZE {
            while unseen[row] & own != 0 {
                let column = (unseen[row] & own).trailing_zeros() as usize;
                let Some(cluster) = Rectangle::cluster(&rows, column, row) else {
                    return Ok(false);
                };
                let shape = cluster.shape(&rows);
                let model =
                    self.catalogue.identify(shape, self.store, self.job)?.filter(|&model| {
                        cluster.with_neighbours(&rows, self.catalogue.model(model).berth) == cluster
                    });
                let Some(model) = model else { return Ok(false) };
                if (column, row) == (cluster.left + shape.trailing_zeros() as usize, cluster.top) {
                    let [left, top] = [cluster.left, cluster.top].map(|at| at as i64 - HALO as i64);
                    reserve(&mut self.ships, 1, self.job.control)?;
                    self.ships.push(Ship { x: x + left, y: y + top, model });
                }
                unseen[row..cluster.bottom].iter_mut().for_each(|row| *row &= !cluster.columns());
            }
        }
        Ok(true)
    }

    fn with_halo(&self, around: Around) -> [u64; 2 * LEAF_SIZE] {
        let mut rows = [0; 3 * LEAF_SIZE];
        for (rows, three) in rows.as_chunks_mut::<LEAF_SIZE>().0.iter_mut().zip(around) {
            if three != [EMPTY; 3] {
                let [west, middle, east] = three.map(|id| &self.store.leaf(id).rows);
                *rows = array::from_fn(|y| {
                    u64::from(west[y]) >> HALO
                        | u64::from(middle[y]) << HALO
                        | u64::from(east[y]) << (HALO + LEAF_SIZE)
                });
            }
        }
        array::from_fn(|y| rows[HALO + y])
    }
}
