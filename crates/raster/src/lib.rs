//! Raster files as typed blocks, with their no data and their place on Earth.
//!
//! One model lies under every format, and it is GDAL's. A [`Raster`] is an open file: its size,
//! its [`Georeference`] and the [`Metadata`] of its bands. One [`Band`] of it is read as [`Block`]s,
//! on as many threads as the format allows. The other way, [`Cells`] of any [`Sample`] type and a
//! [`Header`] make a file.
//!
//! ```
//! use std::io::Cursor;
//! use gridwright_base::Control;
//! use gridwright_raster::{Affine, Crs, Format, Georeference, Header, Raster, Select, Shape};
//!
//! let control = Control::default();
//! let heights = ndarray::array![[1.5_f32, -9999.0], [3.0, 4.5]];
//! let transform = Affine::new([30.0, 0.0, 500_000.0, 0.0, -30.0, 5_500_000.0])?;
//! let place = Georeference::new(transform).with_crs(Crs::from_epsg(32633)?);
//! let header = Header::new(Shape { width: 2, height: 2 }, place).with_nodata(-9999);
//! let mut file = Cursor::new(Vec::new());
//! Format::GeoTiff.write(&header, &heights.view(), &mut file, &control)?;
//!
//! let raster = Raster::read(&file.get_ref()[..], &control)?;
//! assert_eq!(raster.georeference, header.georeference);
//! let band = raster.select(Select::default())?;
//! assert_eq!(band.into_vec(0.0_f64, &control)?, [1.5, 0.0, 3.0, 4.5]);
//! # Ok::<(), gridwright_raster::Error>(())
//! ```

mod band;
mod decoder;
mod error;
mod foreign;
mod formats;
mod geo;
mod header;
mod limits;
mod metadata;
mod mosaic;
mod number;
mod open;
mod pixels;
mod raster;
mod sample;
mod sidecar;
mod write;
mod xml;

pub use band::{Band, Bits, Block, Select, Sink, View};
pub use error::{Error, Mismatch};
pub use foreign::{Foreign, ForeignKind};
pub use formats::letters;
pub use formats::tiff::GeoTiffWriter;
pub use geo::{
    Affine, CellSize, ControlPoint, Crs, Datum, Ellipsoid, Frame, Georeference, Irregular, Metric,
    Orientation, Point, Registration, Vector,
};
pub use gridwright_grid::{BitGrid, Shape};
pub use header::{Cells, Header};
pub use limits::{MAX_CELLS, MAX_LENGTH};
pub use metadata::{Category, Metadata, Positive, Scaling};
pub use number::{NotANumber, Number};
pub use pixels::{Photometric, Rgb};
pub use raster::{Note, Raster, check_shape};
pub use sample::{Cell, Sample, SampleType};
pub use sidecar::{aux_path, sidecars, stale_sidecars};
pub use write::Format;
