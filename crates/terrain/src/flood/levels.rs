//! Turns a map's heights into flood levels, in place.
//!
//! 1. Each block is flooded by itself, with its rim as outlets.
//! 2. The rims, a fortieth of the cells, form one graph whose only outlet is the sea.
//! 3. Each cell is raised to the level of its outlet, if that is higher.
//!
//! The time is linear however the valleys wind, and the first and last steps use all threads.

use gridwright_base::{Control, Stop};
use gridwright_grid::{BitGrid, Shape};

use super::block::{BLOCK, Block, Drainage, Flooder, SEA};
use super::graph::{self, Basins, Key, Pass};
use crate::components::Topology;

/// Raises each of `heights` to the level at which the `sea` reaches it. NaN lies below the sea.
pub fn raise(
    heights: &mut [f32],
    sea: &BitGrid,
    sea_level: f32,
    topology: Topology,
    control: &Control,
) -> Result<(), Stop> {
    let (shape, rims) = (sea.shape(), Rims::new(sea, topology));
    let strip_cells = BLOCK.height * shape.width;
    control.begin(rims.blocks() as u64);
    let strips: Result<Vec<Vec<Drainage>>, Stop> =
        shape.share(heights.chunks_mut(strip_cells).enumerate(), |(strip, rows)| {
            let mut flooder = Flooder::new(sea, sea_level, topology);
            let flood = |index| {
                control.advance(1)?;
                flooder.flood(&rims.block(index), rows, control)
            };
            (strip * rims.across..(strip + 1) * rims.across).map(flood).collect()
        });
    let mut strips = strips?;

    let mut passes = Vec::new();
    for (index, drainage) in strips.iter_mut().flatten().enumerate() {
        control.checkpoint()?;
        let within = std::mem::take(&mut drainage.passes).into_iter();
        let renumber = |it: Pass| Pass { basins: it.basins.map(|it| rims.basin(index, it)), ..it };
        let new = Vec::from_iter(within.map(renumber).chain(rims.passes_from(index, heights)));
        if passes.len() + new.len() > passes.capacity() {
            let more = new.len() + passes.len() / 4;
            control.ensure_memory((more * size_of::<Pass>()) as u64)?;
            passes.reserve_exact(more);
        }
        passes.extend(new);
    }
    let basins = Basins { count: rims.blocks() as u32 * rims.outlets, outlets: 1 };
    let (spills, _) = graph::spills(basins, &mut passes, control)?;

    shape.share(heights.chunks_mut(strip_cells).zip(strips).enumerate(), |(strip, work)| {
        let (rows, drainages) = work;
        for (index, drainage) in (strip * rims.across..).zip(drainages) {
            let (xs, mut done) = (rims.block(index).xs, 0);
            for catchment in drainage.catchments {
                let sill =
                    spills[rims.basin(index, catchment.outlet.into()) as usize].sill.height();
                let start = done / xs.len() * shape.width + xs.start + done % xs.len();
                rows[start..][..catchment.cells.into()]
                    .iter_mut()
                    .for_each(|it| *it = it.max(sill));
                done += usize::from(catchment.cells);
            }
        }
        control.checkpoint()
    })
}

/// The outlets of all blocks, numbered together.
struct Rims<'a> {
    sea: &'a BitGrid,
    topology: Topology,
    /// The blocks in a strip.
    across: usize,
    /// The most outlets of a block.
    outlets: u32,
}

impl<'a> Rims<'a> {
    fn new(sea: &'a BitGrid, topology: Topology) -> Self {
        let across = sea.shape().width.div_ceil(BLOCK.width);
        let rims = Self { sea, topology, across, outlets: 0 };
        Self { outlets: rims.block(0).outlets(), ..rims }
    }

    fn blocks(&self) -> usize {
        self.across * self.sea.shape().height.div_ceil(BLOCK.height)
    }

    fn block(&self, index: usize) -> Block {
        let Shape { width, height } = self.sea.shape();
        let (x, y) = (index % self.across * BLOCK.width, index / self.across * BLOCK.height);
        Block { xs: x..width.min(x + BLOCK.width), ys: y..height.min(y + BLOCK.height) }
    }

    fn basin(&self, block: usize, outlet: u32) -> u32 {
        if outlet == SEA { SEA } else { block as u32 * self.outlets + outlet }
    }

    fn basin_at(&self, x: usize, y: usize) -> u32 {
        let block = y / BLOCK.height * self.across + x / BLOCK.width;
        self.basin(block, if self.sea.get(x, y) { SEA } else { self.block(block).outlet(x, y) })
    }

    /// The passes out of a block to the east and the south.
    fn passes_from(&self, index: usize, heights: &[f32]) -> Vec<Pass> {
        let (block, Shape { width, height }) = (self.block(index), self.sea.shape());
        let slants: &[isize] = if self.topology.diagonal { &[-1, 0, 1] } else { &[0] };
        let mut passes = Vec::new();
        let mut cross = |(x, y): (usize, usize), right: isize, down: isize| {
            let (to_x, to_y) = (x.wrapping_add_signed(right), y.wrapping_add_signed(down));
            let to_x = if self.topology.wrap { to_x.wrapping_add(width) % width } else { to_x };
            if to_x < width && to_y < height && !(self.sea.get(x, y) && self.sea.get(to_x, to_y)) {
                let height = Key::of(heights[y * width + x].max(heights[to_y * width + to_x]));
                let basins = [self.basin_at(x, y), self.basin_at(to_x, to_y)];
                passes.extend((basins[0] != basins[1]).then_some(Pass { height, basins }));
            }
        };
        for &slant in slants {
            block.ys.clone().for_each(|y| cross((block.xs.end - 1, y), 1, slant));
            block.xs.clone().for_each(|x| cross((x, block.ys.end - 1), slant, 1));
        }
        passes
    }
}
