//! What each cell of a tile has on its four sides.
//!
//! A shift lines every cell up with its neighbour, and the next tile supplies the one row or
//! column that the shift leaves open.

use crate::{Shape, TILE_SIZE, Tile, TileRows};

/// What a cell on a grid's edge sees where it has no neighbour.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Beyond {
    /// A clear cell.
    Clear,
    /// A copy of itself.
    Same,
}

/// Which of a grid's edges are joined.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Wrap {
    /// No edge is.
    None,
    /// The east edge and the west edge.
    EastWest,
}

/// For each cell of a tile, its neighbour to the north, south, west and east.
pub type Neighbours = [TileRows; 4];

/// Borrowed tiles that form a rectangle: a grid, or some of its strips.
#[derive(Debug, Clone, Copy)]
pub struct TileSlice<'a> {
    /// The rectangle's size.
    pub shape: Shape,
    /// Strip after strip.
    pub tiles: &'a [Tile],
}

impl TileSlice<'_> {
    /// Where the tiles to the north, south, west and east of a tile are.
    #[inline(always)]
    pub fn around(self, column: usize, strip: usize, wrap: Wrap) -> [Option<usize>; 4] {
        let (across, wraps) = (self.shape.across(), wrap == Wrap::EastWest);
        let index = strip * across + column;
        [
            index.checked_sub(across),
            Some(index + across).filter(|&south| south < self.tiles.len()),
            if column > 0 { Some(index - 1) } else { wraps.then(|| index + across - 1) },
            if column + 1 < across { Some(index + 1) } else { wraps.then(|| index + 1 - across) },
        ]
    }

    /// Whether a tile's cells and all their neighbours are plainly one value.
    #[inline(always)]
    pub fn is_flat(self, column: usize, strip: usize, beyond: Beyond, wrap: Wrap) -> bool {
        let value = self.tiles[strip * self.shape.across() + column].uniform();
        let past_edge = if beyond == Beyond::Same { value } else { Some(false) };
        let agrees = |tile: Option<usize>| tile.map_or(past_edge, |it| self.tiles[it].uniform());
        value.is_some() && self.around(column, strip, wrap).iter().all(|&it| agrees(it) == value)
    }

    /// The neighbours of a tile's cells. Those of cells outside the slice mean nothing.
    #[inline(always)]
    pub fn neighbours(self, column: usize, strip: usize, beyond: Beyond, wrap: Wrap) -> Neighbours {
        let own = self.tiles[strip * self.shape.across() + column].rows();
        let (width, height) = self.shape.extent(column, strip);
        let past_edge = if beyond == Beyond::Same { own } else { Tile::Empty.rows() };
        let last_width = self.shape.extent(self.shape.across() - 1, strip).0;
        // The tile that holds a side's missing line, and which of its lines that is.
        let source = |tile: Option<usize>, line, own_line| match tile {
            Some(index) => (self.tiles[index].rows(), line),
            None => (past_edge, own_line),
        };
        let [north, south, west, east] = self.around(column, strip, wrap);
        let north = source(north, TILE_SIZE - 1, 0);
        let south = source(south, 0, height - 1);
        let west = source(west, if column == 0 { last_width } else { TILE_SIZE } - 1, 0);
        let east = source(east, 0, width - 1);

        let mut sides = [[0; TILE_SIZE]; 4];
        sides[0][1..].copy_from_slice(&own[..TILE_SIZE - 1]);
        sides[0][0] = north.0[north.1];
        sides[1][..TILE_SIZE - 1].copy_from_slice(&own[1..]);
        sides[1][height - 1] = south.0[south.1];
        for y in 0..TILE_SIZE {
            sides[2][y] = own[y] << 1 | (west.0[y] >> west.1 & 1);
            sides[3][y] = own[y] >> 1 | (east.0[y] >> east.1 & 1) << (width - 1);
        }
        sides
    }
}
