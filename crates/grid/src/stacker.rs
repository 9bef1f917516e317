//! A grid built row by row, when its height is known only at the end.

use crate::{BitGrid, Shape, TILE_SIZE, Tile};

/// Collects rows into a [`BitGrid`], holding no more than one strip of them untiled.
#[derive(Debug, Clone)]
pub struct Stacker {
    shape: Shape,
    tiles: Vec<Tile>,
    bytes: u64,
    strip: Vec<u64>,
}

impl Stacker {
    /// No rows yet, of `width` cells each.
    pub fn new(width: usize) -> Self {
        Self { shape: Shape { width, height: 0 }, tiles: Vec::new(), bytes: 0, strip: Vec::new() }
    }

    /// The size so far.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The memory that the finished strips hold.
    pub fn bytes(&self) -> u64 {
        self.bytes
    }

    /// Adds a clear row, and lends its words. Bits past the width must stay clear.
    pub fn next_row(&mut self) -> &mut [u64] {
        if self.strip.len() == TILE_SIZE * self.shape.across() {
            self.finish_strip();
        }
        self.shape.height += 1;
        let start = self.strip.len();
        self.strip.resize(start + self.shape.across(), 0);
        &mut self.strip[start..]
    }

    /// The grid, which must have a row by now.
    pub fn finish(mut self) -> BitGrid {
        self.finish_strip();
        BitGrid::from_tiles(self.shape, self.tiles)
    }

    fn finish_strip(&mut self) {
        let start = self.tiles.len();
        self.tiles.extend(Tile::cut(&self.strip, self.shape.across()));
        self.bytes += Tile::bytes_of(&self.tiles[start..]);
        self.strip.clear();
    }
}

impl BitGrid {
    /// A grid whose cell in column `x` and row `y` is `cell(x, y)`, asked in reading order.
    pub fn from_fn(shape: Shape, mut cell: impl FnMut(usize, usize) -> bool) -> Self {
        let mut stacker = Stacker::new(shape.width);
        for y in 0..shape.height {
            let row = stacker.next_row();
            (0..shape.width)
                .for_each(|x| row[x / TILE_SIZE] |= u64::from(cell(x, y)) << (x % TILE_SIZE));
        }
        stacker.finish()
    }
}
