//! SRTM's `.hgt` tiles: a square degree of big-endian heights in metres, and nothing else.
//!
//! The name gives the south-west corner and the length gives the size. The first and last samples
//! lie on the edges of the degree, so a tile shares them with its neighbours.

use std::fs::File;
use std::io::{BufReader, Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::{Path, PathBuf};

use gridwright_grid::Shape;

use super::{BUFFER, from_big_endian};
use crate::decoder::{Decoder, PixelSink, RandomAccess};
use crate::pixels::Pixels;
use crate::sample::Encoding;
use crate::{Affine, Crs, Error, Georeference, Metadata, Positive, Raster};

const FORMAT: &str = "SRTM tile";
const VOID: i16 = i16::MIN;

/// Columns and rows, at 3, 1 and ½ seconds of arc, and at 2 × 1 for high latitudes.
const SIZES: [(usize, usize); 4] = [(1201, 1201), (3601, 3601), (7201, 7201), (1801, 3601)];

/// The format has no first bytes of its own.
pub fn is_hgt(path: &Path) -> bool {
    path.extension().is_some_and(|it| it.eq_ignore_ascii_case("hgt"))
}

pub fn open(path: &Path) -> Result<Raster<'static>, Error> {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_ascii_uppercase();
    let Some((west, south)) = name.as_bytes().array_windows().find_map(corner) else {
        let feature = "a name that does not give its corner, as N22W160.hgt does".into();
        return Err(Error::Unsupported { format: FORMAT, feature });
    };
    let bytes = path.metadata()?.len();
    let mut shapes = SIZES.into_iter().map(|(width, height)| Shape { width, height });
    let shape = shapes.find(|shape| 2 * shape.cells() == bytes).ok_or_else(|| {
        Error::damaged(FORMAT, format!("no tile has {bytes} bytes, as 1201² heights have 2884802"))
    })?;
    let [across, down] = [shape.width, shape.height].map(|length| 1.0 / (length - 1) as f64);
    let transform = [across, 0.0, west - across / 2.0, 0.0, -down, south + 1.0 + down / 2.0];
    let georeference = Georeference::new(Affine::new(transform)?).with_crs(Crs::wgs_84());
    let (nodata, units, positive) = (vec![VOID.into()], Some("m".into()), Some(Positive::Up));
    let bands = vec![Metadata { nodata, units, positive, ..Metadata::default() }];
    let decoder = Decoder::Random(Box::new(Heights { path: path.into(), width: shape.width }));
    Ok(Raster {
        georeference,
        bands,
        ..Raster::new(shape, Pixels::plain(Encoding::Signed, 16), decoder)?
    })
}

/// The longitude and latitude of a name such as `N22W160`.
fn corner(name: &[u8; 7]) -> Option<(f64, f64)> {
    let degrees = |text: &[u8], signs: &[u8; 2], most: u8| {
        let sign = [1.0, -1.0][signs.iter().position(|&it| it == text[0])?];
        let degrees: u8 = str::from_utf8(&text[1..]).ok()?.parse().ok()?;
        (degrees <= most).then(|| sign * f64::from(degrees))
    };
    Some((degrees(&name[3..], b"EW", 180)?, degrees(&name[..3], b"NS", 90)?))
}

struct Heights {
    path: PathBuf,
    width: usize,
}

impl RandomAccess for Heights {
    fn read(&self, mut rows: Range<usize>, sink: &mut dyn PixelSink) -> Result<(), Error> {
        let (mut file, mut row) = (File::open(&self.path)?, vec![0; 2 * self.width]);
        file.seek(SeekFrom::Start((rows.start * row.len()) as u64))?;
        let mut file = BufReader::with_capacity(BUFFER, file);
        rows.try_for_each(|y| {
            file.read_exact(&mut row)?;
            from_big_endian(&mut row, 16);
            sink.put_row(y, &row)
        })
    }
}
