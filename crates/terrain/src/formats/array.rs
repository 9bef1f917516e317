//! Maps in memory.

use gridwright_base::Control;
use gridwright_grid::{BitGrid, Shape};
use ndarray::ArrayView2;

use crate::scan::{Pixels, Scan};
use crate::{Cell, Error, Map, Options, Value, limits};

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
        let hidden = hidden.transpose()?.map(|map| map.land);
        let (height, width) = cells.dim();
        limits::check_shape(Shape { width, height }).map_err(Error::Invalid)?;
        if cells.strides()[0].abs() >= cells.strides()[1].abs() {
            return read_rows(cells, hidden, options, control);
        }
        // The columns lie together, and bits are much quicker to turn than samples.
        let mut map = read_rows(cells.t(), hidden.map(|it| it.transposed()), options, control)?;
        map.land = map.land.transposed();
        map.missing = map.missing.map(|missing| missing.transposed());
        Ok(map)
    }
}

fn read_rows<T: Cell>(
    cells: ArrayView2<T>,
    hidden: Option<BitGrid>,
    options: &Options,
    control: &Control,
) -> Result<Map, Error> {
    let (height, width) = cells.dim();
    let pixels = Pixels::plain(T::ENCODING, 8 * size_of::<T>());
    let scan = Scan::new(Shape { width, height }, pixels, options, control)?.hiding(hidden)?;
    scan.in_parts(1, |canvas, mut ys| {
        ys.try_for_each(|y| match cells.row(y).as_slice() {
            Some(row) => canvas.paint_row(y, bytemuck::cast_slice(row)),
            None => canvas.paint_row(y, bytemuck::cast_slice(&cells.row(y).to_vec())),
        })
    })
}
