//! A grid built row by row, when its height is known only at the end.

use crate::{BitGrid, SIDE, Shape, Tile};

/// Collects rows into a [`BitGrid`], holding no more than one band of them untiled.
#[derive(Debug)]
pub struct Stacker {
    shape: Shape,
    tiles: Vec<Tile>,
    bytes: u64,
    band: Vec<u64>,
}

impl Stacker {
    /// No rows yet, of `width` cells each.
    pub fn new(width: usize) -> Self {
        Self { shape: Shape { width, height: 0 }, tiles: Vec::new(), bytes: 0, band: Vec::new() }
    }

    /// The size so far.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The memory that the finished bands hold.
    pub fn bytes(&self) -> u64 {
        self.bytes
    }

    /// Adds a clear row, and lends its words. Bits past the width must stay clear.
    pub fn next_row(&mut self) -> &mut [u64] {
        if self.band.len() == SIDE * self.shape.across() {
            self.finish_band();
        }
        self.shape.height += 1;
        let start = self.band.len();
        self.band.resize(start + self.shape.across(), 0);
        &mut self.band[start..]
    }

    /// The grid, which must have a row by now.
    pub fn finish(mut self) -> BitGrid {
        self.finish_band();
        BitGrid::from_tiles(self.shape, self.tiles)
    }

    fn finish_band(&mut self) {
        let start = self.tiles.len();
        self.tiles.extend(Tile::cut(&self.band, self.shape.across()));
        self.bytes += Tile::bytes_of(&self.tiles[start..]);
        self.band.clear();
    }
}
