//! A part of a map, and the room that its cells take in space.

use std::ops::Range;

use gridwright_grid::{Shape, TILE_SIZE};
use gridwright_raster::Vector;

/// The side of the largest block, in cells.
pub const BLOCK: usize = 4 * TILE_SIZE;

/// A part of a map.
#[derive(Debug, Clone)]
pub struct Block {
    pub xs: Range<usize>,
    pub ys: Range<usize>,
}

impl Block {
    pub fn whole(Shape { width, height }: Shape) -> Self {
        Self { xs: 0..width, ys: 0..height }
    }

    /// A map in rows of the largest blocks.
    pub fn rows(Shape { width, height }: Shape) -> impl Iterator<Item = Self> {
        (0..height).step_by(BLOCK).map(move |y| Self { xs: 0..width, ys: y..height.min(y + BLOCK) })
    }

    /// Its parts that lie in each of the map's squares with this `size`.
    pub fn cut(&self, size: usize) -> impl Iterator<Item = Self> + use<> {
        let parts = move |cells: Range<usize>| {
            let squares = cells.start / size..cells.end.div_ceil(size);
            squares.map(move |at| cells.start.max(at * size)..cells.end.min((at + 1) * size))
        };
        let Self { xs, ys } = self.clone();
        parts(ys).flat_map(move |ys| parts(xs.clone()).map(move |xs| Self { xs, ys: ys.clone() }))
    }
}

/// A block's cells lie within `slack` of the parallelogram `centre ± across ± down`.
#[derive(Debug, Clone, Copy)]
pub struct Bounds {
    pub centre: Vector,
    pub across: Vector,
    pub down: Vector,
    pub slack: f64,
}

impl Bounds {
    /// That of a ball round the centre that holds it all.
    pub fn radius(&self) -> f64 {
        (self.across - self.down).length().max((self.across + self.down).length()) + self.slack
    }

    /// Whether the block that these are of is longer along its rows than across them.
    pub fn is_wide(&self, block: &Block) -> bool {
        let lengths = [self.across, self.down].map(|it| it.dot(it));
        if lengths == [0.0; 2] {
            block.xs.len() >= block.ys.len()
        } else {
            lengths[0] >= lengths[1]
        }
    }
}
