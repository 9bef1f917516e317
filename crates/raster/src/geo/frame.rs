//! All that surrounds a NetCDF variable's cells, which a result on the same grid is written with.

use gridwright_grid::Shape;
use ndarray::{Array2, Axis};
use netcdf_reader::{NcAttrValue as Values, NcAttribute, NcDimension};

use super::Crs;

/// How a file's cells differ from a map with north up and west left, which is how they are read.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Orientation {
    /// The file's rows are the map's columns.
    pub is_transposed: bool,
    /// The file starts in the south.
    pub flips_rows: bool,
    /// The file starts in the east.
    pub flips_columns: bool,
}

impl Orientation {
    pub(crate) fn to_upright<T>(self, stored: Array2<T>) -> Array2<T> {
        self.flip(if self.is_transposed { stored.reversed_axes() } else { stored })
    }

    /// Turns the cells of a map as its file has them, and moves none in memory.
    pub fn to_stored<T>(self, upright: Array2<T>) -> Array2<T> {
        if self.is_transposed { self.flip(upright).reversed_axes() } else { self.flip(upright) }
    }

    fn flip<T>(self, mut cells: Array2<T>) -> Array2<T> {
        let flips = [self.flips_rows, self.flips_columns];
        (0..2).filter(|&axis| flips[axis]).for_each(|axis| cells.invert_axis(Axis(axis)));
        cells
    }
}

/// A grid that lies on Earth, though no transform describes it: a curvilinear or an uneven one.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Irregular {
    /// Whether its east edge is its west edge.
    pub circles_earth: bool,
}

/// The dimensions and the coordinates of a NetCDF variable.
#[derive(Debug, Clone, PartialEq)]
pub struct Frame {
    /// How its cells are stored.
    pub orientation: Orientation,
    /// Set if it is such a grid.
    pub irregular: Option<Irregular>,
    pub(crate) shape: Shape,
    pub(crate) dimensions: Vec<NcDimension>,
    /// With their bounds, and the grid mapping.
    pub(crate) coordinates: Vec<Variable>,
    /// The attributes by which a variable names those.
    pub(crate) links: Vec<NcAttribute>,
    /// What those say the coordinate system is.
    pub(crate) crs: Option<Crs>,
}

/// A variable with its values.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Variable {
    pub name: String,
    pub dimensions: Vec<NcDimension>,
    pub attributes: Vec<NcAttribute>,
    pub values: Values,
}
