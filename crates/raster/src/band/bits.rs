//! A band as bits. Rows become tiles at once, so a byte for each cell is never held.

use gridwright_base::Control;
use gridwright_grid::bytes::sieve;
use gridwright_grid::{BitGrid, Shape, TILE_SIZE, Tile};

use super::{Band, Block, Sink};
use crate::{Error, Sample, with_sample_type};

/// What is left of a band after `N` tests.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Bits<const N: usize> {
    /// The cells that passed each.
    pub passed: [BitGrid; N],
    /// The cells with no data, whether they passed or not.
    pub nodata: BitGrid,
}

impl Band<'_> {
    /// Reads `N` bits for each cell. Each thread gets a function from `new_test`, which for each test
    /// sets a bit for each column of a block that passes, in words that start clear.
    pub fn into_bits<const N: usize, F, E>(
        self,
        control: &Control,
        new_test: impl Fn() -> F,
    ) -> Result<Bits<N>, E>
    where
        F: FnMut(&Block, [&mut [u64]; N]) -> Result<(), E> + Send,
        E: From<Error> + Send,
    {
        let shape = self.shape;
        // The planes of tiles, in parts and then joined.
        let tiles = 2 * (N + 1) * shape.across() * shape.strips() * size_of::<Tile>();
        control.ensure_memory(tiles as u64).map_err(Error::from)?;
        let tilers = self.read(control, |rows| {
            let (first_strip, passed) = (rows.start / TILE_SIZE, [(); N].map(|()| Vec::new()));
            let planes = (0..=N).map(|_| Plane::default()).collect();
            let (top, end) = (first_strip * TILE_SIZE, rows.end);
            Tiler {
                test: new_test(),
                across: shape.across(),
                first_strip,
                top,
                end,
                planes,
                passed,
            }
        })?;
        let mut grids = join(shape, tilers).into_iter();
        let mut next = || grids.next().expect("each plane is a grid");
        Ok(Bits { passed: std::array::from_fn(|_| next()), nodata: next() })
    }

    /// The cells that hold 0, which in a mask are those with no data.
    pub(crate) fn into_zeros(self, control: &Control) -> Result<BitGrid, Error> {
        fn find<T: Sample>(block: &Block, [words]: [&mut [u64]; 1]) -> Result<(), Error> {
            sieve(block.samples(), |sample: T| sample == T::zeroed(), words);
            Ok(())
        }
        with_sample_type!(self.sample_type(), T => {
            let find: fn(&Block, [&mut [u64]; 1]) -> _ = find::<T>;
            self.into_bits(control, || find).map(|Bits { passed: [zeros], .. }| zeros)
        })
    }
}

/// Some consecutive rows, which leave as tiles strip by strip. The first may be the last of the
/// tiler before.
struct Tiler<F, const N: usize> {
    test: F,
    across: usize,
    first_strip: usize,
    /// The first row that is not yet in tiles, a multiple of 64.
    top: usize,
    end: usize,
    /// The cells that passed each test, and then those with no data.
    planes: Vec<Plane>,
    passed: [Vec<u64>; N],
}

#[derive(Default)]
struct Plane {
    tiles: Vec<Tile>,
    /// The rows from `top` to the last that has a bit set.
    words: Vec<u64>,
}

impl<F, E, const N: usize> Sink for Tiler<F, N>
where
    F: FnMut(&Block, [&mut [u64]; N]) -> Result<(), E> + Send,
    E: From<Error> + Send,
{
    type Error = E;

    fn take(&mut self, block: &Block) -> Result<(), E> {
        let (Block { xs, ys, .. }, across) = (block, self.across);
        for words in &mut self.passed {
            words.clear();
            words.resize(block.nodata.len(), 0);
        }
        (self.test)(block, self.passed.each_mut().map(Vec::as_mut_slice))?;
        let rows = self.passed.iter().map(Vec::as_slice).chain([block.nodata]);
        for (plane, row) in self.planes.iter_mut().zip(rows) {
            if row.iter().any(|&word| word != 0) {
                let (start, end) = ((ys.start - self.top) * across, (ys.end - self.top) * across);
                plane.words.resize(end.max(plane.words.len()), 0);
                for words in plane.words[start..end].chunks_exact_mut(across) {
                    insert(row, xs.start % TILE_SIZE, &mut words[xs.start / TILE_SIZE..]);
                }
            }
        }
        Ok(())
    }

    fn finish_above(&mut self, y: usize) -> Result<(), E> {
        let is_last = y == self.end;
        let y = if is_last { y.next_multiple_of(TILE_SIZE) } else { y };
        let (strips, across) = ((y - self.top) / TILE_SIZE, self.across);
        if strips == 0 {
            return Ok(());
        }
        for Plane { tiles, words } in &mut self.planes {
            let (before, done) = (tiles.len(), words.len().min(strips * TILE_SIZE * across));
            words[..done]
                .chunks(TILE_SIZE * across)
                .for_each(|it| tiles.extend(Tile::cut(it, across)));
            words.drain(..done);
            tiles.resize(before + strips * across, Tile::Empty);
            if is_last {
                words.shrink_to_fit();
            }
        }
        self.top += strips * TILE_SIZE;
        Ok(())
    }
}

fn join<F, const N: usize>(shape: Shape, tilers: Vec<Tiler<F, N>>) -> Vec<BitGrid> {
    let mut planes =
        Vec::from_iter((0..=N).map(|_| Vec::with_capacity(shape.across() * shape.strips())));
    for tiler in tilers {
        for (plane, part) in planes.iter_mut().zip(tiler.planes) {
            let (shared, mut tiles) = (tiler.first_strip * shape.across(), part.tiles.into_iter());
            for (old, new) in plane[shared..].iter_mut().zip(&mut tiles) {
                *old = Tile::new(&std::array::from_fn(|y| Tile::rows(old)[y] | new.rows()[y]));
            }
            plane.extend(tiles);
        }
    }
    planes.into_iter().map(|tiles| BitGrid::from_tiles(shape, tiles)).collect()
}

/// Sets the bits of `row` in `words`, moved up by `shift`.
#[inline]
fn insert(row: &[u64], shift: usize, words: &mut [u64]) {
    words.iter_mut().zip(row).for_each(|(word, new)| *word |= new << shift);
    if shift > 0 {
        words[1..].iter_mut().zip(row).for_each(|(word, new)| *word |= new >> (TILE_SIZE - shift));
    }
}
