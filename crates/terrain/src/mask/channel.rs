//! The cheapest channel from a closed sea to the ocean, by Dijkstra's algorithm.
//!
//! The cost lies in the cells and not in the steps, so the first way to reach a cell is the best
//! one. All that a cell remembers is that step, and only the tiles that the search reaches exist.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use gridwright_base::{Control, Stop};
use gridwright_grid::{BitGrid, TILE_SIZE};

use super::cells::{Cell, STEPS, Walker};
use crate::read::Heights;

/// What a channel has to go through.
pub struct Ground<'a> {
    pub walker: Walker,
    pub wet: &'a BitGrid,
    /// What may not be dug.
    pub dams: &'a BitGrid,
    pub relief: Option<&'a Relief>,
}

/// Heights as they are stored, with the sea's.
pub struct Relief {
    pub heights: Heights,
    pub sea_level: f64,
}

impl Relief {
    /// How far a cell lies above the sea, if that is known.
    pub fn height(&self, (x, y): Cell) -> Option<f64> {
        let Heights { cells, shape, metadata, .. } = &self.heights;
        let (height, scale) =
            (cells[y * shape.width + x], metadata.scaling.map_or(1.0, |it| it.scale.abs()));
        height.is_finite().then(|| scale * (f64::from(height) - self.sea_level).max(0.0))
    }
}

/// Compared in the order of its fields.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Cost {
    /// Cells whose heights are unknown.
    blind: u32,
    /// The bits of a sum of heights, which is not negative, so they have its order.
    digging: u64,
    cells: u32,
}

impl Ground<'_> {
    fn dig(&self, cost: Cost, cell: Cell) -> Cost {
        let height = self.relief.and_then(|relief| relief.height(cell));
        Cost {
            blind: cost.blind + u32::from(height.is_none()),
            digging: (f64::from_bits(cost.digging) + height.unwrap_or(0.0)).to_bits(),
            cells: cost.cells + 1,
        }
    }

    /// The dry cells on the cheapest way back from the `ocean` to `start`, unless dams bar every way.
    pub fn channel(
        &self,
        start: Cell,
        ocean: &BitGrid,
        control: &Control,
    ) -> Result<Option<Vec<Cell>>, Stop> {
        let mut trail = Trail::new(self.walker);
        trail.mark(start, 0);
        let mut queue = BinaryHeap::from([Reverse((Cost::default(), start))]);
        // Water is free, so it need not wait in the queue.
        let mut afloat = Vec::new();
        while let Some(Reverse((cost, cell))) = queue.pop() {
            afloat.push(cell);
            while let Some(cell) = afloat.pop() {
                control.checkpoint()?;
                if ocean.get(cell.0, cell.1) {
                    let way = std::iter::successors(Some(cell), |&it| {
                        (it != start).then(|| trail.before(it))
                    });
                    return Ok(Some(way.filter(|&(x, y)| !self.wet.get(x, y)).collect()));
                }
                for (index, &step) in self.walker.steps().iter().enumerate() {
                    let Some(next @ (x, y)) = self.walker.step(cell, step) else { continue };
                    if self.dams.get(x, y) || !trail.mark(next, index) {
                        continue;
                    }
                    match self.wet.get(x, y) {
                        true => afloat.push(next),
                        false => queue.push(Reverse((self.dig(cost, next), next))),
                    }
                }
            }
        }
        Ok(None)
    }
}

/// The step by which each cell was first reached.
struct Trail {
    walker: Walker,
    tiles: Vec<Option<Box<[[u8; TILE_SIZE]; TILE_SIZE]>>>,
}

impl Trail {
    const UNSEEN: u8 = u8::MAX;

    fn new(walker: Walker) -> Self {
        Self { walker, tiles: vec![None; walker.shape.across() * walker.shape.strips()] }
    }

    fn entry(&mut self, (x, y): Cell) -> &mut u8 {
        let tile = &mut self.tiles[y / TILE_SIZE * self.walker.shape.across() + x / TILE_SIZE];
        &mut tile.get_or_insert_with(|| Box::new([[Self::UNSEEN; TILE_SIZE]; TILE_SIZE]))
            [y % TILE_SIZE][x % TILE_SIZE]
    }

    /// Notes the step that reached a cell, and says whether it was the first.
    fn mark(&mut self, cell: Cell, step: usize) -> bool {
        let entry = self.entry(cell);
        let is_first = *entry == Self::UNSEEN;
        if is_first {
            *entry = step as u8;
        }
        is_first
    }

    fn before(&mut self, cell: Cell) -> Cell {
        let (right, down) = STEPS[usize::from(*self.entry(cell))];
        self.walker.step(cell, (-right, -down)).expect("a step can be taken back")
    }
}
