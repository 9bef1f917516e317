//! Maps in memory.

use gridwright_base::Control;
use gridwright_grid::{SIDE, Shape};
use ndarray::{ArrayView2, s};

use crate::scan::{Pixels, Scan};
use crate::{Cell, Error, Map, Options, Value};

/// The columns copied at once from an array whose rows are scattered, so that they stay in cache.
const GATHERED: usize = 512;

impl Map {
    /// Reads an array of rows, in any order or stride, as a file of data would be read. NaN and
    /// the cells that are true in `masked` are no data.
    ///
    /// ```
    /// use gridwright_base::Control;
    /// use gridwright_terrain::{Map, Options};
    ///
    /// let heights = ndarray::array![[-2.0, 0.5, 3.0], [-4.0, -1.0, 0.0]];
    /// let options = Options { sea_level: Some(0.0), ..Options::default() };
    /// let control = Control::default();
    /// let map = Map::from_array(heights.view(), None, &options, &control)?;
    /// let mut cells = [0; 6];
    /// map.classify(&options, &control)?.classes().fill(&mut cells, &control)?;
    /// assert_eq!(cells, [1, 6, 6, 1, 1, 1]);
    /// # Ok::<(), gridwright_terrain::Error>(())
    /// ```
    pub fn from_array<T: Cell>(
        cells: ArrayView2<T>,
        masked: Option<ArrayView2<bool>>,
        options: &Options,
        control: &Control,
    ) -> Result<Self, Error> {
        let true_is_land = || Options { water: vec![Value::Number(0.0)], ..Options::default() };
        let hidden = masked.map(|masked| Self::from_array(masked, None, &true_is_land(), control));
        let (height, width) = cells.dim();
        let pixels = Pixels::plain(T::ENCODING, 8 * size_of::<T>());
        let scan = Scan::new(Shape { width, height }, pixels, options, control)?;
        scan.hiding(hidden.transpose()?.map(|map| map.land))?.in_parts(SIDE, |canvas, rows| {
            if cells.row(0).as_slice().is_some() {
                return rows.into_iter().try_for_each(|y| {
                    let row = cells.row(y).to_slice().expect("all rows have one stride");
                    canvas.paint_row(y, bytemuck::cast_slice(row))
                });
            }
            let mut block = vec![T::default(); SIDE.min(height) * GATHERED.min(width)];
            for top in rows.clone().step_by(SIDE) {
                let ys = top..rows.end.min(top + SIDE);
                for left in (0..width).step_by(GATHERED) {
                    let xs = left..width.min(left + GATHERED);
                    gather(cells.slice(s![ys.clone(), xs.clone()]), &mut block);
                    for (y, row) in ys.clone().zip(block.chunks(xs.len())) {
                        canvas.paint(xs.clone(), y..y + 1, &[bytemuck::cast_slice(row)])?;
                    }
                }
                canvas.finish_above(ys.end)?;
            }
            Ok(())
        })
    }
}

/// Copies cells into rows, reading them in the order in which they lie.
fn gather<T: Cell>(cells: ArrayView2<T>, rows: &mut [T]) {
    let (width, strides) = (cells.ncols(), cells.strides());
    let (lines, line_step, cell_step) = if strides[0].abs() < strides[1].abs() {
        (cells.columns(), 1, width)
    } else {
        (cells.rows(), width, 1)
    };
    for (index, line) in lines.into_iter().enumerate() {
        (0..line.len()).for_each(|at| rows[index * line_step + at * cell_step] = line[at]);
    }
}
