//! Columns and rows to coordinates and back, and coordinates with no more digits than they need.

use std::ops::Range;

use crate::Error;

/// The digits that the corners of cells get, past those that tell cells apart.
const CORNER_DIGITS: f64 = 1e5;

#[derive(Debug, Clone, Copy)]
pub struct Affine {
    numbers: [f64; 6],
    /// The power of ten that makes a cell's side at least 1.
    scale: f64,
}

impl Affine {
    pub const IDENTITY: Self = Self { numbers: [1.0, 0.0, 0.0, 0.0, 1.0, 0.0], scale: 1.0 };

    pub fn new(numbers @ [a, b, _, d, e, _]: [f64; 6]) -> Result<Self, Error> {
        let side = a.hypot(d).min(b.hypot(e));
        if !numbers.iter().all(|it| it.abs() < 1e30) || (a * e - b * d).abs() < 1e-30 {
            return Err(Error::invalid("the georeferencing gives the cells no usable size"));
        }
        Ok(Self { numbers, scale: 10_f64.powi((-side.log10().floor() as i32).max(0)) })
    }

    pub fn numbers(self) -> [f64; 6] {
        self.numbers
    }

    /// A cell's area. It is negative where rows run against `y`, as on a map with north up.
    pub fn signed_area(self) -> f64 {
        let [a, b, _, d, e, _] = self.numbers;
        a * e - b * d
    }

    /// The coordinates of a point, given in columns and rows from the map's first corner.
    pub fn place(self, column: f64, row: f64) -> (f64, f64) {
        let [a, b, c, d, e, f] = self.numbers;
        (a * column + b * row + c, d * column + e * row + f)
    }

    /// The inverse of [`place`](Self::place).
    pub fn find(self, x: f64, y: f64) -> (f64, f64) {
        let [a, b, c, d, e, f] = self.numbers;
        let (x, y) = (x - c, y - f);
        ((e * x - b * y) / self.signed_area(), (a * y - d * x) / self.signed_area())
    }

    /// A point near the middle of a cell.
    pub fn point_in(self, (column, row): (usize, usize)) -> (f64, f64) {
        let (x, y) = self.place(column as f64 + 0.5, row as f64 + 0.5);
        (rounded(x, 10.0 * self.scale), rounded(y, 10.0 * self.scale))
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
                let ((x, y), [a, b, c, d]) = (self.place(column as f64, row as f64), bounds);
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
