//! Grids of bits, 64 cells to a word, and the vector arithmetic that every job does on them.

pub mod adder;
mod bit_grid;
pub mod bytes;
mod neighbours;
mod shape;
pub mod simd;
mod stacker;
mod tally;
mod tile;
mod union_find;

pub use bit_grid::BitGrid;
pub use neighbours::{Beyond, Neighbours, TileSlice, Wrap};
pub use shape::Shape;
pub use stacker::Stacker;
pub use tile::{TILE_SIZE, Tile, TileRows, set_bits};
pub use union_find::UnionFind;
