//! A map and its keywords, as `gridwright._maps` has tidied them.

use std::collections::HashMap;

use gridwright_base::Control;
use gridwright_terrain::raster::{Affine, Crs, Georeference, Metadata, Point};
use gridwright_terrain::{Array, Map, Options, Value};
use numpy::prelude::*;
use numpy::{PyArray2, PyReadonlyArray2, PyUntypedArray};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::error::{Error, Result};
use crate::job::Job;
use crate::values::{Whole, variant};

/// Fewer cells than this are the work of one thread, and of a few milliseconds at most.
const FEW_CELLS: usize = 1 << 19;

/// The fields of `gridwright._maps.Input`.
#[derive(FromPyObject)]
pub struct Input<'py> {
    cells: Bound<'py, PyUntypedArray>,
    masked: Option<PyReadonlyArray2<'py, u8>>,
    is_boolean: bool,
    /// What the array says of itself.
    own_crs: Option<String>,
    nodata: Vec<String>,
    attributes: HashMap<String, String>,
    keywords: Bound<'py, PyDict>,
}

/// What the keywords say.
#[derive(Default)]
struct Keywords {
    options: Options,
    transform: Option<Affine>,
    memory: Option<Whole<u64>>,
}

impl Keywords {
    fn set(&mut self, name: &str, value: &Bound<PyAny>) -> Result<()> {
        let (options, text) = (&mut self.options, || value.str().map(|text| text.to_string()));
        let values = || -> Result<Vec<Value>> {
            let parse =
                |text: &String| text.parse().map_err(|it| Error::Invalid(format!("{name}: {it}")));
            value.extract::<Vec<String>>()?.iter().map(parse).collect()
        };
        match name {
            "sea_level" => options.sea_level = Some(value.extract()?),
            "depth" => options.depth = value.is_truthy()?,
            "land" => options.land = values()?,
            "water" => options.water = values()?,
            "nodata" => options.nodata = Some(variant(name, &text()?)?),
            "crs" => options.crs = Some(text()?.parse().map_err(unknown_crs)?),
            "outside" => options.classify.outside = Some(variant(name, &text()?)?),
            "ocean" => options.classify.ocean = Some(variant(name, &text()?)?),
            "ocean_at" => {
                let points = value.extract::<Vec<[f64; 2]>>()?.into_iter();
                options.classify.ocean_at = points.map(|[x, y]| Point { x, y }).collect();
            }
            "connectivity" => options.classify.connectivity = variant(name, &text()?)?,
            "radius" => options.classify.radius = Some(value.extract::<Whole<_>>()?.0),
            "min_area" => options.classify.min_area = value.extract::<Whole<_>>()?.0,
            "transform" => {
                self.transform = Some(Affine::new(value.extract()?).map_err(Error::invalid)?)
            }
            "memory" => self.memory = Some(value.extract()?),
            _ => {
                return Err(
                    PyTypeError::new_err(format!("unexpected keyword argument '{name}'")).into()
                );
            }
        }
        Ok(())
    }
}

fn unknown_crs(error: gridwright_terrain::raster::Error) -> Error {
    Error::Invalid(format!("{error}; crs= takes an EPSG code such as 4326, WKT or a CRS object"))
}

impl Input<'_> {
    /// Reads the map and does `work` on it, without the GIL. The job suits further work on it.
    pub fn run<T: Send>(
        &self,
        work: impl FnOnce(Map, &Options, &Control) -> Result<T> + Send,
    ) -> Result<(T, Job)> {
        let mut keywords = Keywords::default();
        for (name, value) in &self.keywords {
            keywords.set(&name.extract::<String>()?, &value)?;
        }
        let Keywords { options, transform, memory } = &keywords;
        let crs = self.own_crs.as_deref().map(Crs::from_file_text);
        let georeference = Georeference { transform: *transform, crs, ..Georeference::default() };
        let nodata = self.nodata.iter().filter_map(|text| text.parse().ok()).collect();
        let mut metadata = Metadata { nodata, ..Metadata::default() };
        metadata.add_attributes(|name| self.attributes.get(name));

        let Self { cells, is_boolean, .. } = self;
        let margin = 2 * options.classify.radius.unwrap_or(0) as usize;
        let area = cells.shape().iter().map(|side| side + margin).fold(1, usize::saturating_mul);
        let job = Job::short_if(area < FEW_CELLS).within(*memory);
        let (masked, is_boolean) = (self.masked.as_ref().map(|it| it.as_array()), *is_boolean);

        macro_rules! read_any_of {
            ($($type:ty),*) => {$(
                if let Ok(typed) = cells.cast::<PyArray2<$type>>() {
                    let borrowed = typed.try_readonly().map_err(Error::invalid)?;
                    let (cells, masked) = (borrowed.as_array(), masked.as_ref().map(|it| it.view()));
                    let array = Array { cells, masked, is_boolean, georeference, metadata };
                    let work = |control: &Control| work(array.read(options, control)?, options, control);
                    return Ok((job.run(typed.py(), work)?, job));
                }
            )*};
        }
        read_any_of!(u8, i64, f64, f32, i16, i32, i8, u16, u32, u64, half::f16);
        Err(Error::Invalid(format!("a map cannot hold {}", cells.dtype())))
    }
}
