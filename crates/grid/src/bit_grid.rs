//! A rectangle of bits in tiles.
//!
//! Real maps are mostly open sea and inland, where a tile is one value, so time and memory follow
//! the length of the coasts. On noise every tile is mixed, and the grid is a plain bit plane.

use std::array;
use std::convert::Infallible;

use crate::{Shape, TILE_SIZE, Tile, TileSlice};

/// A rectangle of bits. The cells of its last tiles that lie outside it are always clear.
///
/// ```
/// use gridwright_grid::{BitGrid, Shape};
///
/// let diagonal = BitGrid::from_fn(Shape { width: 100, height: 70 }, |x, y| x == y);
/// assert!(diagonal.get(69, 69));
/// assert_eq!(diagonal.inverse().count(), 7000 - 70);
/// ```
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct BitGrid {
    shape: Shape,
    tiles: Vec<Tile>,
}

impl BitGrid {
    /// A grid with no cell set.
    pub fn empty(shape: Shape) -> Self {
        Self::from_tiles(shape, vec![Tile::Empty; shape.across() * shape.strips()])
    }

    /// A grid of these tiles, strip after strip, which must set no cell outside `shape`.
    pub fn from_tiles(shape: Shape, tiles: Vec<Tile>) -> Self {
        assert!(shape.cells() > 0 && tiles.len() == shape.across() * shape.strips());
        Self { shape, tiles }
    }

    /// A grid whose strips are made on all threads.
    pub fn from_strips(shape: Shape, strip: impl Fn(usize) -> Vec<Tile> + Send + Sync) -> Self {
        let Ok(grid) = Self::try_from_strips(shape, |at| Ok::<_, Infallible>(strip(at)));
        grid
    }

    /// The same, for strips that may fail.
    pub fn try_from_strips<E: Send>(
        shape: Shape,
        strip: impl Fn(usize) -> Result<Vec<Tile>, E> + Send + Sync,
    ) -> Result<Self, E> {
        let mut grid = Self::empty(shape);
        let fill = |(at, tiles): (usize, &mut [Tile])| {
            strip(at).map(|mut new| tiles.swap_with_slice(&mut new))
        };
        let filled: Result<(), E> =
            shape.share(grid.tiles.chunks_mut(shape.across()).enumerate(), fill);
        filled.map(|()| grid)
    }

    /// Applies a bitwise `rule` to the words of grids of one shape.
    pub fn combine<const N: usize>(
        grids: [&Self; N],
        rule: impl Fn([u64; N]) -> u64 + Send + Sync,
    ) -> Self {
        let shape = grids[0].shape;
        assert!(grids.iter().all(|grid| grid.shape == shape));
        Self::from_strips(shape, |strip| {
            let combine_tiles = |column| {
                let tiles = grids.map(|grid| &grid.strip(strip)[column]);
                let inputs = tiles.map(Tile::rows);
                let word = |y: usize| rule(array::from_fn(|index| inputs[index][y]));
                let is_whole = shape.extent(column, strip) == (TILE_SIZE, TILE_SIZE);
                if is_whole && tiles.iter().all(|tile| tile.uniform().is_some()) {
                    return Tile::summarised(word(0), word(0), || [word(0); TILE_SIZE]);
                }
                let mut rows = shape.inside(column, strip);
                rows.iter_mut().enumerate().for_each(|(y, row)| *row &= word(y));
                Tile::new(&rows)
            };
            (0..shape.across()).map(combine_tiles).collect()
        })
    }

    /// The cells that are not set.
    pub fn inverse(&self) -> Self {
        Self::combine([self], |[word]| !word)
    }

    /// The cells that are set here and not in `other`.
    pub fn without(&self, other: &Self) -> Self {
        Self::combine([self, other], |[word, other]| word & !other)
    }

    /// The same cells with `margin` tiles more on every side, which are clear, or with as many
    /// fewer if it is negative.
    pub fn with_margin(&self, margin: isize) -> Self {
        let grown = |length: usize| length.strict_add_signed(2 * margin * TILE_SIZE as isize);
        let shape = Shape { width: grown(self.shape.width), height: grown(self.shape.height) };
        let old = |at: usize, count| at.checked_add_signed(-margin).filter(|&old| old < count);
        Self::from_strips(shape, |strip| {
            let tile = |column| {
                let place = old(column, self.shape.across()).zip(old(strip, self.shape.strips()));
                let tile = place.map_or(&Tile::Empty, |(column, strip)| &self.strip(strip)[column]);
                if shape.extent(column, strip) == (TILE_SIZE, TILE_SIZE) {
                    return tile.clone();
                }
                let inside = shape.inside(column, strip);
                Tile::new(&array::from_fn(|y| tile.rows()[y] & inside[y]))
            };
            (0..shape.across()).map(tile).collect()
        })
    }

    /// The grid with its rows as columns.
    pub fn transposed(&self) -> Self {
        let shape = Shape { width: self.shape.height, height: self.shape.width };
        let column = |at: usize| {
            (0..shape.across()).map(|strip| self.strip(strip)[at].transposed()).collect()
        };
        Self::from_strips(shape, column)
    }

    /// The grid's size.
    #[inline(always)]
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The tiles of one strip, from west to east.
    #[inline(always)]
    pub fn strip(&self, strip: usize) -> &[Tile] {
        &self.tiles[strip * self.shape.across()..][..self.shape.across()]
    }

    /// The whole grid as a slice.
    #[inline(always)]
    pub fn as_slice(&self) -> TileSlice<'_> {
        TileSlice { shape: self.shape, tiles: &self.tiles }
    }

    /// The cell in column `x` and row `y`.
    #[inline]
    pub fn get(&self, x: usize, y: usize) -> bool {
        self.strip(y / TILE_SIZE)[x / TILE_SIZE].rows()[y % TILE_SIZE] >> (x % TILE_SIZE) & 1 == 1
    }

    /// Gives the cell in column `x` and row `y` the other value.
    pub fn flip(&mut self, x: usize, y: usize) {
        assert!(x < self.shape.width && y < self.shape.height);
        let tile = &mut self.tiles[y / TILE_SIZE * self.shape.across() + x / TILE_SIZE];
        let mut rows = *tile.rows();
        rows[y % TILE_SIZE] ^= 1 << (x % TILE_SIZE);
        *tile = Tile::new(&rows);
    }

    /// The words of row `y`, from west to east.
    #[inline]
    pub fn row(&self, y: usize) -> impl Iterator<Item = u64> {
        self.strip(y / TILE_SIZE).iter().map(move |tile| tile.rows()[y % TILE_SIZE])
    }

    /// The memory that the grid holds.
    pub fn bytes(&self) -> u64 {
        Tile::bytes_of(&self.tiles)
    }
}
