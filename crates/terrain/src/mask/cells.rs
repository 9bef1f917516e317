//! Walking a map cell by cell, across the seam if it has one.

use gridwright_grid::Shape;

use crate::components::Topology;

/// A column and a row.
pub type Cell = (usize, usize);

/// The columns and rows to a neighbour.
pub type Step = (isize, isize);

/// The steps to the four sides, and then to the four corners.
pub const STEPS: [Step; 8] = [(0, -1), (1, 0), (0, 1), (-1, 0), (1, -1), (1, 1), (-1, 1), (-1, -1)];

#[derive(Debug, Clone, Copy)]
pub struct Walker {
    pub shape: Shape,
    pub topology: Topology,
}

impl Walker {
    /// The steps that water can take.
    pub fn steps(self) -> &'static [Step] {
        &STEPS[..if self.topology.diagonal { 8 } else { 4 }]
    }

    /// Where a step leads, unless that is off the map.
    pub fn step(self, (x, y): Cell, (right, down): Step) -> Option<Cell> {
        let Shape { width, height } = self.shape;
        let (x, y) = (x.wrapping_add_signed(right), y.wrapping_add_signed(down));
        let x = if self.topology.wrap && x >= width { x.wrapping_add(width) % width } else { x };
        (x < width && y < height).then_some((x, y))
    }

    /// The cells of a line through `points`. Each shares a side with the next, so that the line
    /// carries water as a passage and holds it as a dam. It goes the short way round a map that wraps.
    pub fn line(self, points: &[Cell]) -> Vec<Cell> {
        let mut cells = Vec::from_iter(points.first().copied());
        for &[mut cell, end] in points.array_windows() {
            let (mut right, down) =
                (end.0 as isize - cell.0 as isize, end.1 as isize - cell.1 as isize);
            if self.topology.wrap && 2 * right.unsigned_abs() > self.shape.width {
                right -= right.signum() * self.shape.width as isize;
            }
            // Whichever border the straight line crosses first is crossed next.
            let mut error = down.abs() - right.abs();
            for _ in 0..right.abs() + down.abs() {
                let step = if error < 0 { (right.signum(), 0) } else { (0, down.signum()) };
                error += if error < 0 { 2 * down.abs() } else { -2 * right.abs() };
                cell = self.step(cell, step).expect("a line stays between its ends");
                cells.push(cell);
            }
        }
        cells
    }
}
