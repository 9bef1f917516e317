//! A map and its keywords, as `gridwright._maps` has tidied them.

use std::collections::HashMap;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use gridwright_base::Control;
use gridwright_terrain::raster::{Affine, Cell, Crs, Georeference, Metadata, Point, Raster};
use gridwright_terrain::{Array, Map, Options, Radius, Value};
use numpy::prelude::*;
use numpy::{PyArray2, PyReadonlyArray2, PyUntypedArray};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

use crate::error::{Error, Result};
use crate::job::Job;
use crate::values::{Whole, variant};

/// Fewer cells than this are the work of one thread, and of a few milliseconds at most.
const FEW_CELLS: usize = 1 << 19;

/// The fields of `gridwright._maps.Input`.
#[derive(FromPyObject)]
pub struct Input<'py> {
    /// The tiles of the map, unless it is an array.
    paths: Vec<PathBuf>,
    cells: Option<Bound<'py, PyUntypedArray>>,
    masked: Option<PyReadonlyArray2<'py, u8>>,
    is_boolean: bool,
    /// What the array says of itself.
    own_crs: Option<String>,
    nodata: Vec<String>,
    attributes: HashMap<String, String>,
    keywords: Bound<'py, PyDict>,
}

/// A map that has not been read yet.
pub trait Readable<'a> {
    fn raster(self: Box<Self>, control: &Control) -> Result<Raster<'a>>;

    fn map(self: Box<Self>, options: &Options, control: &Control) -> Result<Map> {
        Ok(Map::from_raster(self.raster(control)?, options, control)?)
    }
}

impl<'a, T: Cell> Readable<'a> for Array<'a, T, u8> {
    fn raster(self: Box<Self>, control: &Control) -> Result<Raster<'a>> {
        Ok(self.into_raster(control)?)
    }

    fn map(self: Box<Self>, options: &Options, control: &Control) -> Result<Map> {
        Ok(self.read(options, control)?)
    }
}

impl<'a> Readable<'a> for Raster<'a> {
    fn raster(self: Box<Self>, _: &Control) -> Result<Raster<'a>> {
        Ok(*self)
    }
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
            "variable" => options.variable = Some(text()?),
            "band" => {
                let band = NonZeroUsize::new(value.extract::<Whole<_>>()?.0);
                options.band = Some(band.ok_or(Error::invalid("band= counts from 1"))?);
            }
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
            "radius" if value.is_instance_of::<PyString>() => {
                options.classify.radius = Some(text()?.parse()?)
            }
            "radius" => {
                options.classify.radius = Some(Radius::Cells(value.extract::<Whole<_>>()?.0))
            }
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
    /// Does `work` on the map, without the GIL. The job suits further work on it.
    pub fn run<T: Send>(
        &self,
        work: impl for<'a> FnOnce(Box<dyn Readable<'a> + 'a>, &Options, &Control) -> Result<T> + Send,
    ) -> Result<(T, Job)> {
        let mut keywords = Keywords::default();
        for (name, value) in &self.keywords {
            keywords.set(&name.extract::<String>()?, &value)?;
        }
        let Keywords { options, transform, memory } = &keywords;
        let Some(cells) = &self.cells else {
            let (job, paths) = (Job::LONG.within(*memory), &self.paths);
            let open = |control: &Control| {
                let opened = Raster::mosaic(paths, options.variable.as_deref(), control);
                let mut raster = opened.map_err(|error| {
                    let error = Error::from(gridwright_terrain::Error::from(error));
                    if let [path] = &paths[..] { error.in_file(path) } else { error }
                })?;
                if transform.is_some() {
                    raster.georeference.transform = *transform;
                    raster.georeference.frame = None;
                }
                work(Box::new(raster), options, control)
            };
            return Ok((job.run(self.keywords.py(), open)?, job));
        };
        let crs = self.own_crs.as_deref().map(Crs::from_file_text);
        let georeference = Georeference { transform: *transform, crs, ..Georeference::default() };
        let nodata = self.nodata.iter().filter_map(|text| text.parse().ok()).collect();
        let mut metadata = Metadata { nodata, ..Metadata::default() };
        metadata.add_attributes(|name| self.attributes.get(name));

        let margin = match options.classify.radius {
            None => 0,
            Some(Radius::Cells(radius)) => 2 * radius as usize,
            Some(Radius::Kilometres(_)) => FEW_CELLS,
        };
        let area =
            cells.shape().iter().map(|length| length + margin).fold(1, usize::saturating_mul);
        let job = Job::short_if(area < FEW_CELLS).within(*memory);
        let (masked, is_boolean) = (self.masked.as_ref().map(|it| it.as_array()), self.is_boolean);

        macro_rules! read_any_of {
            ($($type:ty),*) => {$(
                if let Ok(typed) = cells.cast::<PyArray2<$type>>() {
                    let borrowed = typed.try_readonly().map_err(Error::invalid)?;
                    let (cells, masked) = (borrowed.as_array(), masked.as_ref().map(|it| it.view()));
                    let array = Array { cells, masked, is_boolean, georeference, metadata };
                    let work = |control: &Control| work(Box::new(array), options, control);
                    return Ok((job.run(typed.py(), work)?, job));
                }
            )*};
        }
        read_any_of!(u8, i64, f64, f32, i16, i32, i8, u16, u32, u64, half::f16);
        Err(Error::Invalid(format!("a map cannot hold {}", cells.dtype())))
    }
}
