//! Small patterns as lists of cells in reading order.

use std::ops::{Add, Range, Sub};

use gridwright_grid::set_bits;

use crate::rule::table::Square;

/// A place, or the way from one to another. Cells sort in reading order.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cell {
    pub y: i32,
    pub x: i32,
}

impl Cell {
    pub const ORIGIN: Self = Self::new(0, 0);

    pub const fn new(x: i32, y: i32) -> Self {
        Self { y, x }
    }

    pub fn times(self, factor: i32) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

impl std::hash::Hash for Cell {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        state.write_u64(u64::from(self.x as u32) << 32 | u64::from(self.y as u32));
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

    #[inline(always)]
    pub fn contains(self, Cell { x, y }: Cell) -> bool {
        let within = |at: i32, first, last: i32| {
            at.wrapping_sub(first) as u32 <= last.wrapping_sub(first) as u32
        };
        within(x, self.first.x, self.last.x) & within(y, self.first.y, self.last.y)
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

/// The live cells among the nine around `centre`.
pub struct Neighbourhood<'a> {
    pub centre: Cell,
    cells: &'a [Cell],
    rows: [Range<usize>; 3],
}

impl Neighbourhood<'_> {
    /// Each live cell's index in the list, and its bit in a rule's table.
    pub fn live(&self) -> impl Iterator<Item = (usize, Square)> {
        self.rows.iter().cloned().flatten().map(|index| {
            let Cell { x, y } = self.cells[index] - self.centre;
            (index, 1 << (4 - 3 * y - x))
        })
    }

    pub fn square(&self) -> Square {
        self.live().map(|(_, bit)| bit).sum()
    }
}

/// Visits every neighbourhood that holds one of `cells`, in reading order.
pub fn each_neighbourhood(cells: &[Cell], mut visit: impl FnMut(&Neighbourhood)) {
    let (mut top, mut y) = (0, i32::MIN);
    while let Some(first) = cells.get(top) {
        y = y.max(first.y - 1);
        let mut start = top;
        let mut rest = [y - 1, y, y + 1].map(|y| {
            let length = cells[start..].iter().take_while(|cell| cell.y == y).count();
            start += length;
            start - length..start
        });
        top = rest[0].end;
        let mut x = i32::MIN;
        while let Some(next) = rest.iter().filter(|r| !r.is_empty()).map(|r| cells[r.start].x).min()
        {
            x = x.max(next - 1);
            let rows = rest.each_mut().map(|rest| {
                let near = cells[rest.clone()].iter().take_while(|cell| cell.x <= x + 1).count();
                let row = rest.start..rest.start + near;
                rest.start += usize::from(near > 0 && cells[rest.start].x < x);
                row
            });
            visit(&Neighbourhood { centre: Cell::new(x, y), cells, rows });
            x += 1;
        }
        y += 1;
    }
}
