//! Rasters on their way out: into an array that NumPy owns, or into a file.

use std::path::{Path, PathBuf};

use gridwright_base::Control;
use gridwright_base::output::WholeFile;
use gridwright_terrain::raster::{self, Cells, Format, Orientation};
use gridwright_terrain::{Shape, Terrain};
use numpy::{Element, PyArray2, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::types::PySlice;

use crate::error::{Error, Result};
use crate::job::Job;

/// An array, or nothing if a file was written.
pub type Delivered<'py> = Option<Bound<'py, PyAny>>;

/// A new array of the map's size. NumPy's own are the quickest to fill, as it asks for huge pages.
pub fn array<'py, T: Element + Send>(
    py: Python<'py>,
    job: Job,
    terrain: &Terrain,
    fill: impl FnOnce(&mut [T], &Control) -> Result<()> + Send,
) -> Result<Bound<'py, PyAny>> {
    let Shape { width, height } = terrain.classes().shape();
    let array =
        py.import("numpy")?.call_method1("empty", ((height, width), numpy::dtype::<T>(py)))?;
    let mut cells = array.cast::<PyArray2<T>>().map_err(PyErr::from)?.readwrite();
    let cells = cells.as_slice_mut().map_err(Error::invalid)?;
    job.run(py, |control| fill(cells, control))?;
    in_stored_order(array.clone(), terrain)
}

/// Writes all of some cells to a slice, row after row.
pub fn copy<C: Cells>(
    from: &C,
    shape: Shape,
    to: &mut [C::Sample],
    control: &Control,
) -> Result<()> {
    const ROWS: usize = 256;
    let strips = to.chunks_mut(ROWS * shape.width).zip((0..shape.height).step_by(ROWS));
    let copied: std::result::Result<(), _> = shape.share(strips, |(to, top)| {
        from.fill(0..shape.width, top..shape.height.min(top + ROWS), to, shape.width);
        control.checkpoint()
    });
    Ok(copied?)
}

/// A view in the order of the NetCDF variable that the map came from, if it did.
pub fn in_stored_order<'py>(
    upright: Bound<'py, PyAny>,
    terrain: &Terrain,
) -> Result<Bound<'py, PyAny>> {
    let Some(frame) = terrain.georeference().frame.as_ref() else { return Ok(upright) };
    let Orientation { is_transposed, flips_rows, flips_columns } = frame.orientation;
    let whole = |flips| {
        if flips {
            PySlice::new(upright.py(), -1, isize::MIN, -1)
        } else {
            PySlice::full(upright.py())
        }
    };
    let flipped = upright.get_item((whole(flips_rows), whole(flips_columns)))?;
    Ok(if is_transposed { flipped.getattr("T")? } else { flipped })
}

/// A file that a raster is going to, which appears whole or not at all.
pub struct Destination {
    path: PathBuf,
    format: Format,
    file: WholeFile,
}

impl Destination {
    pub fn create(path: &Path) -> Result<Self> {
        let Some(format) = Format::of(path).filter(|it| it.holds_numbers()) else {
            return Err(Error::invalid("output= takes a name that ends in .tif, .nc or .nc4"));
        };
        Ok(Self { path: path.into(), format, file: WholeFile::create(path)? })
    }

    /// Also removes the sidecars of any file that this one replaces, which would mislead GDAL.
    pub fn write(
        mut self,
        write: impl FnOnce(Format, &mut WholeFile) -> std::result::Result<(), gridwright_terrain::Error>,
    ) -> Result<()> {
        write(self.format, &mut self.file)?;
        let stale = raster::stale_sidecars(&self.path);
        self.file.finish()?;
        Ok(stale.iter().try_for_each(std::fs::remove_file)?)
    }
}
