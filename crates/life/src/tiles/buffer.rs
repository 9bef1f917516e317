//! The rows of all tiles, starting on a cache line so that no vector straddles two.
//!
//! A `Vec` of an aligned type would do, but it is copied whenever it grows, where the system
//! merely remaps a large one of plain words.

use std::ops::{Deref, DerefMut};

use gridwright_base::{Control, Stop};

use super::{TILE_SIZE, TileRows};
use crate::memory::reserve;

/// Words in a cache line.
const LINE: usize = 8;

/// Tile after tile, plane after plane.
#[derive(Clone, Default)]
pub struct Buffer {
    words: Vec<u64>,
    /// The words before the first row.
    padding: usize,
}

impl Buffer {
    /// Leaves so many empty `planes`, and keeps the memory.
    pub fn reset(&mut self, planes: usize) {
        self.words.clear();
        self.words.reserve(planes * TILE_SIZE + LINE);
        self.padding = 0;
        self.grow(planes);
    }

    pub fn reserve(&mut self, planes: usize, control: &Control) -> Result<(), Stop> {
        reserve(&mut self.words, planes * TILE_SIZE + LINE, control)
    }

    /// Adds empty `planes`, for which there is room.
    pub fn grow(&mut self, planes: usize) {
        let padding = (self.words.as_ptr().addr() / size_of::<u64>()).wrapping_neg() % LINE;
        if padding != self.padding {
            self.words.splice(..self.padding, [0; LINE].into_iter().take(padding));
            self.padding = padding;
        }
        self.words.resize(self.words.len() + planes * TILE_SIZE, 0);
    }
}

impl Deref for Buffer {
    type Target = [TileRows];

    #[inline]
    fn deref(&self) -> &[TileRows] {
        self.words[self.padding..].as_chunks().0
    }
}

impl DerefMut for Buffer {
    #[inline]
    fn deref_mut(&mut self) -> &mut [TileRows] {
        self.words[self.padding..].as_chunks_mut().0
    }
}
