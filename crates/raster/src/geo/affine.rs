//! Columns and rows to coordinates and back, and coordinates with no more digits than they need.

use std::fmt;
use std::ops::Range;

use crate::Error;

/// The digits that the corners of cells get, past those that tell cells apart.
const CORNER_DIGITS: f64 = 1e5;

/// A place in some coordinates. A longitude is `x`, and a latitude `y`.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Point {
    /// Mostly, eastward.
    pub x: f64,
    /// Mostly, northward.
    pub y: f64,
}

impl Point {
    /// Applies `change` to each coordinate.
    #[must_use]
    pub fn map(self, change: impl Fn(f64) -> f64) -> Self {
        Self { x: change(self.x), y: change(self.y) }
    }
}

/// As `x,y`.
impl fmt::Display for Point {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{},{}", self.x, self.y)
    }
}

/// From columns and rows, counted from a raster's first corner, to its coordinates.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Affine {
    numbers: [f64; 6],
    /// The power of ten that makes a cell's side at least 1.
    scale: f64,
}

impl Affine {
    /// The coordinates are the columns and rows.
    pub const IDENTITY: Self = Self { numbers: [1.0, 0.0, 0.0, 0.0, 1.0, 0.0], scale: 1.0 };

    /// From `[a, b, c, d, e, f]`, in rasterio's order: `x = a·column + b·row + c` and
    /// `y = d·column + e·row + f`.
    pub fn new(numbers @ [a, b, _, d, e, _]: [f64; 6]) -> Result<Self, Error> {
        let shortest = a.hypot(d).min(b.hypot(e));
        if !numbers.iter().all(|it| it.abs() < 1e30) || (a * e - b * d).abs() < 1e-30 {
            return Err(Error::Transform);
        }
        Ok(Self { numbers, scale: 10_f64.powi((-shortest.log10().floor() as i32).max(0)) })
    }

    /// The numbers that [`new`](Self::new) takes.
    pub fn numbers(self) -> [f64; 6] {
        self.numbers
    }

    /// Whether rows run along `x`, and columns along `y`.
    pub fn is_upright(self) -> bool {
        matches!(self.numbers, [_, 0.0, _, 0.0, ..])
    }

    /// The same cells, counted from the corner at this column and row.
    #[must_use]
    pub fn moved(mut self, column: f64, row: f64) -> Self {
        let Point { x, y } = self.place(column, row);
        (self.numbers[2], self.numbers[5]) = (x, y);
        self
    }

    /// The same cells in coordinates that are `factor` times as great.
    pub(crate) fn scaled(self, factor: f64) -> Option<Self> {
        Self::new(self.numbers.map(|number| number * factor)).ok()
    }

    /// A cell's area. It is negative where rows run against `y`, as on a map with north up.
    pub fn signed_area(self) -> f64 {
        let [a, b, _, d, e, _] = self.numbers;
        a * e - b * d
    }

    /// The coordinates of a point, given in columns and rows from the map's first corner.
    pub fn place(self, column: f64, row: f64) -> Point {
        let [a, b, c, d, e, f] = self.numbers;
        Point { x: a * column + b * row + c, y: d * column + e * row + f }
    }

    /// The column and row of a point: the inverse of [`place`](Self::place).
    pub fn find(self, Point { x, y }: Point) -> (f64, f64) {
        let [a, b, c, d, e, f] = self.numbers;
        let (x, y) = (x - c, y - f);
        ((e * x - b * y) / self.signed_area(), (a * y - d * x) / self.signed_area())
    }

    /// A point near the middle of a cell.
    pub fn point_in(self, column: usize, row: usize) -> Point {
        let middle = self.place(column as f64 + 0.5, row as f64 + 0.5);
        middle.map(|coordinate| rounded(coordinate, 10.0 * self.scale))
    }

    /// A coordinate of a cell's corner, without the noise in its last digits.
    pub fn tidy(self, coordinate: f64) -> f64 {
        rounded(coordinate, CORNER_DIGITS * self.scale)
    }

    /// The least `x` and `y` of some columns and rows, and then the greatest.
    pub fn bounds(self, columns: Range<usize>, rows: Range<usize>) -> [f64; 4] {
        let mut bounds = [f64::MAX, f64::MAX, f64::MIN, f64::MIN];
        for column in [columns.start, columns.end] {
            for row in [rows.start, rows.end] {
                let (Point { x, y }, [a, b, c, d]) =
                    (self.place(column as f64, row as f64), bounds);
                bounds = [a.min(x), b.min(y), c.max(x), d.max(y)];
            }
        }
        bounds.map(|coordinate| self.tidy(coordinate))
    }
}

fn rounded(number: f64, scale: f64) -> f64 {
    // Adding zero turns -0 into 0.
    (number * scale).round() / scale + 0.0
}
