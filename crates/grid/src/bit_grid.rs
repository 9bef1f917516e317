//! A rectangle of bits in tiles.
//!
//! Real maps are mostly open sea and inland, where a tile is one value, so time and memory follow
//! the length of the coasts. On noise every tile is mixed, and the grid is a plain bit plane.

use std::array;
use std::convert::Infallible;

use crate::{SIDE, Shape, Sheet, Stacker, Tile};

/// A rectangle of bits. The cells of its last tiles that lie outside it are always clear.
///
/// ```
/// use gridwright_grid::{BitGrid, Shape};
///
/// let diagonal = BitGrid::from_fn(Shape { width: 100, height: 70 }, |x, y| x == y);
/// assert!(diagonal.get(69, 69));
/// assert_eq!(diagonal.inverse().count(), 7000 - 70);
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct BitGrid {
    shape: Shape,
    tiles: Vec<Tile>,
}

impl BitGrid {
    /// A grid with no cell set.
    pub fn empty(shape: Shape) -> Self {
        Self::from_tiles(shape, vec![Tile::Empty; shape.across() * shape.bands()])
    }

    /// A grid of these tiles, band after band, which must set no cell outside `shape`.
    pub fn from_tiles(shape: Shape, tiles: Vec<Tile>) -> Self {
        assert!(shape.cells() > 0 && tiles.len() == shape.across() * shape.bands());
        Self { shape, tiles }
    }

    /// A grid whose cell in column `x` and row `y` is `cell(x, y)`, asked in reading order.
    pub fn from_fn(shape: Shape, mut cell: impl FnMut(usize, usize) -> bool) -> Self {
        let mut stacker = Stacker::new(shape.width);
        for y in 0..shape.height {
            let row = stacker.next_row();
            (0..shape.width).for_each(|x| row[x / SIDE] |= u64::from(cell(x, y)) << (x % SIDE));
        }
        stacker.finish()
    }

    /// A grid whose bands are made on all threads.
    pub fn from_bands(shape: Shape, band: impl Fn(usize) -> Vec<Tile> + Send + Sync) -> Self {
        let Ok(grid) = Self::try_from_bands(shape, |at| Ok::<_, Infallible>(band(at)));
        grid
    }

    /// The same, for bands that may fail.
    pub fn try_from_bands<E: Send>(
        shape: Shape,
        band: impl Fn(usize) -> Result<Vec<Tile>, E> + Send + Sync,
    ) -> Result<Self, E> {
        let mut grid = Self::empty(shape);
        let fill = |(at, tiles): (usize, &mut [Tile])| {
            band(at).map(|mut new| tiles.swap_with_slice(&mut new))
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
        Self::from_bands(shape, |band| {
            let combine_tiles = |column| {
                let tiles = grids.map(|grid| &grid.band(band)[column]);
                let inputs = tiles.map(Tile::rows);
                let word = |y: usize| rule(array::from_fn(|index| inputs[index][y]));
                let is_whole = shape.extent(column, band) == (SIDE, SIDE);
                if is_whole && tiles.iter().all(|tile| tile.uniform().is_some()) {
                    return Tile::summarised(word(0), word(0), || [word(0); SIDE]);
                }
                let mut rows = shape.inside(column, band);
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
        let grown = |side: usize| side.strict_add_signed(2 * margin * SIDE as isize);
        let shape = Shape { width: grown(self.shape.width), height: grown(self.shape.height) };
        let old = |at: usize, count| at.checked_add_signed(-margin).filter(|&old| old < count);
        Self::from_bands(shape, |band| {
            let tile = |column| {
                let place = old(column, self.shape.across()).zip(old(band, self.shape.bands()));
                let tile = place.map_or(&Tile::Empty, |(column, band)| &self.band(band)[column]);
                if shape.extent(column, band) == (SIDE, SIDE) {
                    return tile.clone();
                }
                let inside = shape.inside(column, band);
                Tile::new(&array::from_fn(|y| tile.rows()[y] & inside[y]))
            };
            (0..shape.across()).map(tile).collect()
        })
    }

    /// The grid with its rows as columns.
    pub fn transposed(&self) -> Self {
        let shape = Shape { width: self.shape.height, height: self.shape.width };
        let column =
            |at: usize| (0..shape.across()).map(|band| self.band(band)[at].transposed()).collect();
        Self::from_bands(shape, column)
    }

    /// The grid's size.
    #[inline(always)]
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The tiles of one band, from west to east.
    #[inline(always)]
    pub fn band(&self, band: usize) -> &[Tile] {
        &self.tiles[band * self.shape.across()..][..self.shape.across()]
    }

    /// The whole grid as a sheet.
    #[inline(always)]
    pub fn sheet(&self) -> Sheet<'_> {
        Sheet { shape: self.shape, tiles: &self.tiles }
    }

    /// The cell in column `x` and row `y`.
    #[inline]
    pub fn get(&self, x: usize, y: usize) -> bool {
        self.band(y / SIDE)[x / SIDE].rows()[y % SIDE] >> (x % SIDE) & 1 == 1
    }

    /// Gives the cell in column `x` and row `y` the other value.
    pub fn flip(&mut self, x: usize, y: usize) {
        assert!(x < self.shape.width && y < self.shape.height);
        let tile = &mut self.tiles[y / SIDE * self.shape.across() + x / SIDE];
        let mut rows = *tile.rows();
        rows[y % SIDE] ^= 1 << (x % SIDE);
        *tile = Tile::new(&rows);
    }

    /// The words of row `y`, from west to east.
    #[inline]
    pub fn row(&self, y: usize) -> impl Iterator<Item = u64> {
        self.band(y / SIDE).iter().map(move |tile| tile.rows()[y % SIDE])
    }

    /// The memory that the grid holds.
    pub fn bytes(&self) -> u64 {
        Tile::bytes_of(&self.tiles)
    }
}
