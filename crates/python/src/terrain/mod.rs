//! Maps from arrays, and their classes and features as arrays.

mod advice;
pub mod coast;
mod input;
pub mod preview;
mod results;

use std::path::PathBuf;

use gridwright_base::Control;
use gridwright_terrain as terrain;
use numpy::PyArray1;
use pyo3::prelude::*;
use terrain::{Class, Coast, Features, Field, Lake};

use self::input::Input;
use self::results::{Delivered, Destination};
use crate::error::Result;
use crate::job::Job;

/// The width and the height, each class's cells and area, the oceans, the largest lakes' cells and
/// places, and the choices.
type Summary = (
    (usize, usize),
    Vec<(&'static str, u64, Option<f64>)>,
    usize,
    Vec<(u64, f64, f64)>,
    Vec<(&'static str, String)>,
);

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
        let (terrain, job) = input.run(|source, options, control| {
            Ok(source.map(options, control)?.classify(options, control)?)
        })?;
        Ok(Self { terrain, job })
    }

    fn summary(&self, py: Python) -> Result<Summary> {
        let (terrain, classes) = (&self.terrain, self.terrain.classes());
        self.job.run(py, |control| {
            let (counts, lakes) = (classes.counts(), terrain.largest_lakes(Lake::SHOWN, control)?);
            let areas = terrain.areas(control)?;
            Ok((
                (classes.shape().width, classes.shape().height),
                Class::ALL
                    .map(|class| (class.name(), counts[class], areas.map(|it| it[class])))
                    .into(),
                classes.oceans(),
                lakes.iter().map(|lake| (lake.cells, lake.at.x, lake.at.y)).collect(),
                terrain.choices().iter().map(|it| (it.topic(), it.to_string())).collect(),
            ))
        })
    }

    fn classes<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyAny>> {
        results::array(py, self.job, &self.terrain, |cells, control| {
            Ok(self.terrain.classes().fill(cells, control)?)
        })
    }

    /// `only` has a bit for each class's number.
    fn write(&self, py: Python, output: PathBuf, only: u8) -> Result<()> {
        let only =
            Vec::from_iter(Class::ALL.into_iter().filter(|&class| only >> class as u8 & 1 == 1));
        let file = Destination::create(&output)?;
        self.job.run(py, |control| {
            file.write(|format, out| self.terrain.write(format, &only, out, control))
        })
    }

    /// The distances, and their unit.
    fn distance<'py>(
        &self,
        py: Python<'py>,
        lakes: bool,
        output: Option<PathBuf>,
    ) -> Result<(Delivered<'py>, &'static str)> {
        let coast = if lakes { Coast::Water } else { Coast::Ocean };
        let file = output.as_deref().map(Destination::create).transpose()?;
        let distances =
            self.job.run(py, |control| Ok(self.terrain.distances(coast, control)?))?;
        let delivered = match file {
            Some(file) => {
                self.job.run(py, |control| {
                    file.write(|format, out| distances.write(format, out, control))
                })?;
                None
            }
            None => Some(results::array(py, self.job, &self.terrain, |cells, control| {
                Ok(distances.fill(cells, control)?)
            })?),
        };
        Ok((delivered, distances.unit()))
    }

    fn ids<'py>(&self, py: Python<'py>, all_scales: bool) -> Result<Bound<'py, PyAny>> {
        results::array(py, self.job, &self.terrain, |cells, control| {
            let ids = self.table(all_scales, control)?.ids(control)?;
            results::copy(&ids, self.terrain.classes().shape(), cells, control)
        })
    }

    /// As GeoJSON, in the map's own coordinates if it cannot be put in longitudes and latitudes.
    fn outlines(&self, py: Python, all_scales: bool) -> Result<Vec<u8>> {
        self.job.run(py, |control| {
            let (features, mut text) = (self.table(all_scales, control)?, Vec::new());
            match features.write_geojson(&mut text, control) {
                Err(terrain::Error::NotWgs84(_)) => {
                    features.write_geojson_in_place(&mut text, control)?
                }
                written => written?,
            }
            Ok(text)
        })
    }

    fn features<'py>(&self, py: Python<'py>, all_scales: bool) -> Result<Table<'py>> {
        let (names, numbers, kinds) = self.job.run(py, |control| {
            let features = self.table(all_scales, control)?;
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

impl Terrain {
    fn table(&self, all_scales: bool, control: &Control) -> Result<Features<'_>> {
        Ok(match all_scales {
            true => self.terrain.features_at_all_scales(control)?,
            false => self.terrain.features(control)?,
        })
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
