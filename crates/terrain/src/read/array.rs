//! Maps in memory.

use gridwright_base::Control;
use gridwright_raster::{Cell, Georeference, Metadata, Raster};
use ndarray::ArrayView2;

use crate::{Error, Map, Options};

/// An array of rows, in any order or stride, with what a file would say of it.
#[derive(Debug, Clone)]
pub struct Array<'a, T, M = bool> {
    /// The values. NaN is no data.
    pub cells: ArrayView2<'a, T>,
    /// So are the cells that are not 0 or false here.
    pub masked: Option<ArrayView2<'a, M>>,
    /// Whether the cells are bytes that stand for booleans, where any but 0 is 1.
    pub is_boolean: bool,
    /// Where it lies.
    pub georeference: Georeference,
    /// What its values mean.
    pub metadata: Metadata,
}

impl<'a, T: Cell, M: Cell> Array<'a, T, M> {
    /// Cells of which nothing else is known.
    pub fn new(cells: ArrayView2<'a, T>, masked: Option<ArrayView2<'a, M>>) -> Self {
        let (is_boolean, georeference, metadata) = Default::default();
        Self { cells, masked, is_boolean, georeference, metadata }
    }

    /// Reads it as a file of data would be read.
    pub fn read(mut self, options: &Options, control: &Control) -> Result<Map, Error> {
        // Where the columns lie together they are read as rows: bits are much quicker to turn.
        let is_turned = self.cells.strides()[0].abs() < self.cells.strides()[1].abs();
        if is_turned {
            self.cells = self.cells.reversed_axes();
            self.masked = self.masked.map(ArrayView2::reversed_axes);
        }
        let mut map = Map::from_raster(self.into_raster(control)?, options, control)?;
        if is_turned {
            map.land = map.land.transposed();
            map.nodata = map.nodata.map(|(cells, role)| (cells.transposed(), role));
        }
        Ok(map)
    }

    /// The raster that a file of it would be.
    pub fn into_raster(self, control: &Control) -> Result<Raster<'a>, Error> {
        let mut raster = Raster::from_array(self.cells)?;
        if let Some(masked) = self.masked {
            let zero_is_water = Options { water: vec![0.into()], ..Options::default() };
            raster.set_mask(Map::from_array(masked, None, &zero_is_water, control)?.land)?;
        }
        if self.is_boolean {
            raster.set_boolean();
        }
        raster.georeference = self.georeference;
        raster.bands_mut()[0] = self.metadata;
        Ok(raster)
    }
}

impl Map {
    /// Reads an [`Array`] that is not on Earth. NaN and the cells that are true in `masked` are no
    /// data.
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
        Array::new(cells.view(), masked.as_ref().map(|it| it.view())).read(options, control)
    }
}
