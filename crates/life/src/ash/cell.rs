//! Small patterns as lists of cells in reading order.

use std::cmp::Ordering;
use std::ops::{Add, Sub};

use gridwright_grid::set_bits;

/// A place, or the way from one to another. Cells sort in reading order.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Cell {
    pub x: i32,
    pub y: i32,
}

impl Cell {
    pub const ORIGIN: Self = Self::new(0, 0);

    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    pub fn times(self, factor: i32) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }

    /// A number of its own, which grows in reading order.
    #[inline(always)]
    fn key(self) -> i64 {
        i64::from(self.y) << 32 | i64::from(self.x as u32 ^ 1 << 31)
    }
}

impl Ord for Cell {
    #[inline(always)]
    fn cmp(&self, other: &Self) -> Ordering {
        self.key().cmp(&other.key())
    }
}

impl PartialOrd for Cell {
    #[inline(always)]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }

    #[inline(always)]
    fn lt(&self, other: &Self) -> bool {
        self.key() < other.key()
    }
}

impl std::hash::Hash for Cell {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        state.write_i64(self.key());
    }
}

impl Add for Cell {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Cell {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl From<Cell> for (i64, i64) {
    fn from(cell: Cell) -> Self {
        (cell.x.into(), cell.y.into())
    }
}

/// Up to 32 cells side by side, the first in bit 0.
#[derive(Debug, Clone, Copy)]
pub struct Row {
    pub start: Cell,
    pub bits: u32,
}

impl Row {
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        set_bits(self.bits.into()).map(move |x| self.start + Cell::new(x as i32, 0))
    }
}

impl From<Cell> for Row {
    fn from(start: Cell) -> Self {
        Self { start, bits: 1 }
    }
}

impl From<&Cell> for Row {
    fn from(&cell: &Cell) -> Self {
        cell.into()
    }
}

/// A rectangle, by its first and last cell.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Rectangle {
    pub first: Cell,
    pub last: Cell,
}

impl Rectangle {
    pub const EMPTY: Self =
        Self { first: Cell::new(i32::MAX, i32::MAX), last: Cell::new(i32::MIN, i32::MIN) };

    pub fn around(cells: &[Cell]) -> Self {
        cells.iter().fold(Self::EMPTY, |rectangle, &cell| rectangle.including(cell))
    }

    #[inline(always)]
    pub fn including(self, Cell { x, y }: Cell) -> Self {
        let Self { first, last } = self;
        Self {
            first: Cell::new(first.x.min(x), first.y.min(y)),
            last: Cell::new(last.x.max(x), last.y.max(y)),
        }
    }

    pub fn area_with_margin(self) -> i64 {
        let (width, height) = self.size().into();
        (width + 2) * (height + 2)
    }

    pub fn size(self) -> Cell {
        self.last - self.first + Cell::new(1, 1)
    }
}

/// Moves the first of `cells` to the origin, and returns where it was.
pub fn normalise(cells: &mut [Cell]) -> Cell {
    let first = cells.first().copied().unwrap_or_default();
    cells.iter_mut().for_each(|cell| *cell = *cell - first);
    first
}

/// How far `from` has to move to be `to`, if the two have the same shape.
pub fn offset_between(from: &[Cell], to: &[Cell]) -> Option<Cell> {
    let offset = *to.first()? - *from.first()?;
    let same = from.len() == to.len() && from.iter().zip(to).all(|(&a, &b)| a + offset == b);
    same.then_some(offset)
}

/// Puts cells in reading order. Plain numbers sort in half the time.
pub fn sort(cells: &mut [Cell]) {
    let mut keys = Vec::from_iter(cells.iter().map(|cell| cell.key()));
    keys.sort_unstable();
    let of_key = |key: i64| Cell::new(key as i32 ^ i32::MIN, (key >> 32) as i32);
    cells.iter_mut().zip(keys).for_each(|(cell, key)| *cell = of_key(key));
}

/// The cells that are in one of two lists, but not in both. It is quickest with the shorter last.
pub fn toggled(mut cells: &[Cell], changes: &[Cell]) -> Vec<Cell> {
    const WORTH_HALVING: usize = 32;
    let is_sparse = cells.len() > WORTH_HALVING * changes.len();
    let mut result = Vec::with_capacity(cells.len() + changes.len());
    for &change in changes {
        let before = match is_sparse {
            true => cells.partition_point(|&cell| cell < change),
            false => cells.iter().take_while(|&&cell| cell < change).count(),
        };
        let is_there = cells.get(before).map(|cell| cell.key()) == Some(change.key());
        result.extend_from_slice(&cells[..before]);
        result.push(change);
        result.truncate(result.len() - usize::from(is_there));
        cells = &cells[before + usize::from(is_there)..];
    }
    result.extend_from_slice(cells);
    result
}
