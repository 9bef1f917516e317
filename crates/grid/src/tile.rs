//! A square of 64 × 64 cells, which costs memory only if they differ.
//!
//! ```text
//!          bit 0 … bit 63
//! word 0   ┌───────────┐    A vertical neighbour is the next word,
//!   …      │           │    a horizontal one the next bit.
//! word 63  └───────────┘
//! ```

/// The cells along a tile's side, and in a word.
pub const TILE_SIZE: usize = 64;

/// A tile's cells: a word for each row, with the westmost cell in the lowest bit.
pub type TileRows = [u64; TILE_SIZE];

/// A square of cells.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub enum Tile {
    /// No cell is set.
    #[default]
    Empty,
    /// Every cell is set.
    Full,
    /// Some cells are set and some are not.
    Mixed(Box<TileRows>),
}

impl Tile {
    /// The cheapest form of these cells.
    #[inline(always)]
    pub fn new(rows: &TileRows) -> Self {
        let (any, all) = rows.iter().fold((0, !0), |(any, all), row| (any | row, all & row));
        Self::summarised(any, all, || *rows)
    }

    /// The tile whose rows have the union `any` and the intersection `all`.
    #[inline(always)]
    pub(crate) fn summarised(any: u64, all: u64, rows: impl FnOnce() -> TileRows) -> Self {
        match (any, all) {
            (0, _) => Self::Empty,
            (_, u64::MAX) => Self::Full,
            _ => Self::Mixed(Box::new(rows())),
        }
    }

    /// Cuts up to 64 rows of `across` words each into a strip of tiles.
    pub fn cut(rows: &[u64], across: usize) -> impl Iterator<Item = Self> {
        // Reading along the rows finds the uniform tiles, which then need no gathering.
        let mut any = vec![0; across];
        let mut all = vec![if rows.len() == TILE_SIZE * across { !0 } else { 0 }; across];
        for row in rows.chunks_exact(across) {
            any.iter_mut().zip(row).for_each(|(any, word)| *any |= word);
            all.iter_mut().zip(row).for_each(|(all, word)| *all &= word);
        }
        (0..across).map(move |column| {
            let word = |y| rows.get(y * across + column).copied().unwrap_or(0);
            Self::summarised(any[column], all[column], || std::array::from_fn(word))
        })
    }

    /// The memory that these tiles hold.
    pub fn bytes_of(tiles: &[Self]) -> u64 {
        const ALLOCATION: usize = size_of::<TileRows>() + 16;
        let mixed = tiles.iter().filter(|tile| tile.uniform().is_none()).count();
        (size_of_val(tiles) + mixed * ALLOCATION) as u64
    }

    /// The tile with its rows as columns.
    pub fn transposed(&self) -> Self {
        let Self::Mixed(rows) = self else { return self.clone() };
        let mut rows = rows.clone();
        // The north-east and south-west quarters change places, then those of each quarter, ….
        let mut west_halves = u64::MAX;
        for half in [32, 16, 8, 4, 2, 1] {
            west_halves ^= west_halves << half;
            for square in rows.chunks_exact_mut(2 * half) {
                let (north, south) = square.split_at_mut(half);
                for (north, south) in north.iter_mut().zip(south) {
                    let differing = (*north >> half ^ *south) & west_halves;
                    (*north, *south) = (*north ^ differing << half, *south ^ differing);
                }
            }
        }
        Self::Mixed(rows)
    }

    /// The cells, whatever their form.
    #[inline(always)]
    pub fn rows(&self) -> &TileRows {
        static UNIFORM: [TileRows; 2] = [[0; TILE_SIZE], [!0; TILE_SIZE]];
        match self {
            Self::Empty => &UNIFORM[0],
            Self::Full => &UNIFORM[1],
            Self::Mixed(rows) => rows,
        }
    }

    /// The value that all cells share, if they do.
    #[inline(always)]
    pub fn uniform(&self) -> Option<bool> {
        match self {
            Self::Empty => Some(false),
            Self::Full => Some(true),
            Self::Mixed(_) => None,
        }
    }
}

/// The positions of a word's set bits, lowest first.
///
/// ```
/// assert!(gridwright_grid::set_bits(0b10110).eq([1, 2, 4]));
/// ```
#[inline(always)]
pub fn set_bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let position = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        position
    })
}
