//! Maps from arrays, and their classes and features as arrays.

pub mod advice;
mod input;

use gridwright_terrain as terrain;
use numpy::{PyArray1, PyReadwriteArray2};
use pyo3::prelude::*;
use terrain::{Class, Field, Lake};

use self::input::Input;
use crate::error::{Error, Result};
use crate::job::Job;

/// Each class's cells, the oceans, the largest lakes' cells and places, and the choices.
type Summary = (Vec<(&'static str, u64)>, usize, Vec<(u64, f64, f64)>, Vec<(&'static str, String)>);

/// The names of the columns, their numbers one column after another, and each kind's rows.
type Table<'py> = (Vec<&'static str>, Bound<'py, PyArray1<f64>>, Vec<(&'static str, usize)>);

#[pyclass(frozen, module = "gridwright._native")]
pub struct Terrain {
    terrain: terrain::Terrain,
    job: Job,
}

#[pymethods]
impl Terrain {
    #[new]
    fn new(input: Input) -> Result<Self> {
        let (terrain, job) =
            input.run(|map, options, control| Ok(map.classify(options, control)?))?;
        Ok(Self { terrain, job })
    }

    fn summary(&self, py: Python) -> Result<Summary> {
        let (terrain, classes) = (&self.terrain, self.terrain.classes());
        self.job.run(py, |control| {
            let (counts, lakes) = (classes.counts(), terrain.largest_lakes(Lake::SHOWN, control)?);
            Ok((
                Class::ALL.map(|class| (class.name(), counts[class])).into(),
                classes.oceans(),
                lakes.iter().map(|lake| (lake.cells, lake.at.x, lake.at.y)).collect(),
                terrain.choices().iter().map(|it| (it.topic(), it.to_string())).collect(),
            ))
        })
    }

    fn fill(&self, py: Python, mut cells: PyReadwriteArray2<u8>) -> Result<()> {
        let cells = cells.as_slice_mut().map_err(Error::invalid)?;
        self.job.run(py, |control| Ok(self.terrain.classes().fill(cells, control)?))
    }

    fn features<'py>(&self, py: Python<'py>, all_scales: bool) -> Result<Table<'py>> {
        let (names, numbers, kinds) = self.job.run(py, |control| {
            let features = match all_scales {
                true => self.terrain.features_at_all_scales(control)?,
                false => self.terrain.features(control)?,
            };
            let (names, rows) = (Vec::from_iter(features.columns()), features.rows());
            let count = rows.len() * names.len();
            control.ensure_memory((size_of_val(rows) + count * size_of::<f64>()) as u64)?;
            let mut numbers = vec![0.0; count];
            for (row, feature) in rows.iter().enumerate() {
                control.checkpoint()?;
                for (column, field) in features.fields(feature).enumerate() {
                    numbers[column * rows.len() + row] = number(field).unwrap_or(f64::NAN);
                }
            }
            let kinds = rows.chunk_by(|a, b| a.kind == b.kind);
            Ok((names, numbers, kinds.map(|rows| (rows[0].kind.name(), rows.len())).collect()))
        })?;
        Ok((names, PyArray1::from_vec(py, numbers), kinds))
    }
}

/// A map is too small for any count to be rounded.
fn number(field: Field) -> Option<f64> {
    match field {
        Field::Count(count) => count.map(|count| count as f64),
        Field::Number(number) => number,
        Field::Flag(flag) => flag.map(f64::from),
        Field::Name(_) => None,
    }
}
