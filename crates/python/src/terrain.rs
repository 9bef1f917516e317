//! Maps from arrays, and their classes and features as arrays.

use gridwright_terrain as terrain;
use numpy::prelude::*;
use numpy::{PyArray1, PyArray2, PyReadonlyArray2, PyReadwriteArray2, PyUntypedArray};
use pyo3::prelude::*;
use terrain::{Feature, Field, Georeference, Map, Options, Value};

use crate::error::{Error, Result};
use crate::job::Job;
use crate::values::{Whole, variant};

/// Fewer cells than this are the work of one thread, and of a few milliseconds at most.
const FEW_CELLS: usize = 1 << 19;

/// The names of the columns, their numbers one column after another, and each kind's rows.
type Table<'py> = ([&'static str; 13], Bound<'py, PyArray1<f64>>, Vec<(&'static str, usize)>);

#[pyclass(frozen, module = "gridwright._native")]
pub struct Terrain {
    terrain: terrain::Terrain,
    job: Job,
}

#[pymethods]
impl Terrain {
    #[new]
    #[expect(clippy::too_many_arguments, reason = "one for each of the command's options")]
    fn new(
        cells: &Bound<PyUntypedArray>,
        masked: Option<PyReadonlyArray2<bool>>,
        sea_level: Option<f64>,
        land: Vec<f64>,
        water: Vec<f64>,
        nodata: Option<&str>,
        transform: Option<[f64; 6]>,
        crs: Option<Whole<u16>>,
        outside: Option<&str>,
        ocean: Option<&str>,
        ocean_at: Vec<[f64; 2]>,
        connectivity: &str,
        radius: Option<Whole<u32>>,
        min_area: Whole<u64>,
        memory: Option<Whole<u64>>,
    ) -> Result<Self> {
        let options = &Options {
            band: None,
            sea_level,
            land: land.into_iter().map(Value::Number).collect(),
            water: water.into_iter().map(Value::Number).collect(),
            nodata: nodata.map(|name| variant("nodata", name)).transpose()?,
            crs: crs.map(|code| code.0),
            outside: outside.map(|name| variant("outside", name)).transpose()?,
            ocean: ocean.map(|name| variant("ocean", name)).transpose()?,
            ocean_at: ocean_at.into_iter().map(Into::into).collect(),
            connectivity: variant("connectivity", connectivity)?,
            radius: radius.map(|cells| cells.0),
            min_area: min_area.0,
        };
        let place = transform.map(Georeference::new).transpose()?.unwrap_or_default();
        let margin = 2 * options.radius.unwrap_or(0) as usize;
        let area = cells.shape().iter().map(|side| side + margin).fold(1, usize::saturating_mul);
        let job = Job::short_if(area < FEW_CELLS).within(memory);
        let masked = masked.as_ref().map(PyReadonlyArray2::as_array);

        macro_rules! classify_any_of {
            ($($type:ty),*) => {$(
                if let Ok(typed) = cells.cast::<PyArray2<$type>>() {
                    let borrowed = typed.try_readonly().map_err(Error::invalid)?;
                    let view = borrowed.as_array();
                    return job.run(cells.py(), |control| {
                        let map = Map::from_array(view, masked, options, control)?.placed(place);
                        Ok(Self { terrain: map.classify(options, control)?, job })
                    });
                }
            )*};
        }
        classify_any_of!(u8, i64, f64, f32, i16, i32, i8, u16, u32, u64, half::f16);
        Err(Error::Invalid(format!("a map cannot hold {}", cells.dtype())))
    }

    fn fill(&self, py: Python, mut cells: PyReadwriteArray2<u8>) -> Result<()> {
        let cells = cells.as_slice_mut().map_err(Error::invalid)?;
        self.job.run(py, |control| Ok(self.terrain.classes().fill(cells, control)?))
    }

    fn features<'py>(&self, py: Python<'py>) -> Result<Table<'py>> {
        let (numbers, kinds) = self.job.run(py, |control| {
            let features = self.terrain.features(control)?;
            let rows = features.rows();
            let count = rows.len() * Feature::COLUMNS.len();
            control.ensure_memory((size_of_val(rows) + count * size_of::<f64>()) as u64)?;
            let mut numbers = vec![0.0; count];
            for (row, feature) in rows.iter().enumerate() {
                control.checkpoint()?;
                for (column, field) in feature.fields().into_iter().enumerate() {
                    numbers[column * rows.len() + row] = number(field).unwrap_or(f64::NAN);
                }
            }
            let kinds = rows.chunk_by(|a, b| a.kind == b.kind);
            Ok((numbers, kinds.map(|rows| (rows[0].kind.name(), rows.len())).collect()))
        })?;
        Ok((Feature::COLUMNS, PyArray1::from_vec(py, numbers), kinds))
    }
}

/// A map is too small for any count to be rounded.
fn number(field: Field) -> Option<f64> {
    match field {
        Field::Count(count) => count.map(|count| count as f64),
        Field::Number(number) => number,
        Field::Name(_) => None,
    }
}
