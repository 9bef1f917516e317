//! ESRI ASCII grids: a header of keys and numbers, and then a number for each cell.

use gridwright_base::text::TextError;
use gridwright_base::words::{Word, Words};
use gridwright_grid::Shape;

use crate::decoder::Decoder;
use crate::pixels::Pixels;
use crate::sample::Encoding;
use crate::{Affine, Error, Georeference, Number, Raster};

const KEYS: [&str; 11] = [
    "ncols",
    "nrows",
    "xllcorner",
    "yllcorner",
    "xllcenter",
    "yllcenter",
    "cellsize",
    "dx",
    "dy",
    "nodata_value",
    "nodata",
];

/// DOS programs end a text with Ctrl-Z.
const END_OF_FILE: &[u8] = b"\x1a";

fn key(word: &[u8]) -> Option<usize> {
    KEYS.iter().position(|key| key.as_bytes().eq_ignore_ascii_case(word))
}

pub fn is_key(word: &[u8]) -> bool {
    key(word).is_some()
}

pub fn open(mut words: Words) -> Result<Raster, Error> {
    let mut header = [None; KEYS.len()];
    while let Some(word) = words.peek()?.filter(|&word| is_name(word)) {
        let key = key(word.bytes);
        words.read()?;
        match key {
            Some(key @ (0 | 1)) => {
                header[key] = Some(words.integer(KEYS[key], 1..=i64::MAX)? as f64)
            }
            Some(key) => header[key] = Some(number(words.require("a number")?)?),
            // Such as `byteorder`, which is left from the header of a binary grid.
            None => drop(words.require("a value")?),
        }
    }
    let [width, height, x_corner, y_corner, x_middle, y_middle, size, dx, dy, nodata @ ..] = header;
    let need = |value: Option<f64>, key| {
        value.ok_or_else(|| TextError::at(words.last_line(), format!("the header has no {key}")))
    };
    let (width, height) = (need(width, "ncols")?, need(height, "nrows")?);
    let (dx, dy) = (need(size.or(dx), "cellsize")?, need(size.or(dy), "cellsize")?);
    let west = need(x_corner.or(x_middle.map(|x| x - dx / 2.0)), "xllcorner")?;
    let south = need(y_corner.or(y_middle.map(|y| y - dy / 2.0)), "yllcorner")?;
    let transform = Affine::new([dx, 0.0, west, 0.0, -dy, south + height * dy])?;

    let shape = Shape { width: width as usize, height: height as usize };
    let decoder = Decoder::sequential(move |sink| {
        let mut row = Vec::new();
        for y in 0..shape.height {
            row.clear();
            for _ in 0..shape.width {
                row.push(number(words.require("a number for each cell")?)?);
            }
            sink.put_row(y, bytemuck::cast_slice(&row))?;
        }
        match words.read()?.filter(|word| word.bytes != END_OF_FILE) {
            Some(extra) => Err(extra.error(format!("more than {width} × {height} numbers")).into()),
            None => Ok(()),
        }
    });
    let mut raster = Raster::new(shape, Pixels::plain(Encoding::Float, 64), decoder)?;
    raster.georeference = Georeference::new(transform);
    raster.bands[0].nodata.extend(nodata.into_iter().flatten().map(Number::from));
    Ok(raster)
}

/// Whether a word starts a line of the header, and is not the first cell.
fn is_name(word: Word) -> bool {
    word.bytes[0].is_ascii_alphabetic() && word.bytes.len() > 1 && number(word).is_err()
}

#[inline]
fn number(word: Word) -> Result<f64, TextError> {
    if let &[digit @ b'0'..=b'9'] = word.bytes {
        return Ok(f64::from(digit - b'0'));
    }
    fast_float2::parse(word.bytes).or_else(|_| unusual_number(word))
}

/// ArcGIS writes decimal commas where the system's language has them. GRASS and R have words for no
/// data.
#[cold]
fn unusual_number(word: Word) -> Result<f64, TextError> {
    if ["null", "na", "*"].iter().any(|name| name.as_bytes().eq_ignore_ascii_case(word.bytes)) {
        return Ok(f64::NAN);
    }
    let with_point =
        Vec::from_iter(word.bytes.iter().map(|&it| if it == b',' { b'.' } else { it }));
    let number = || Some(str::from_utf8(word.bytes).ok()?.parse::<Number>().ok()?.to_f64());
    fast_float2::parse(with_point).ok().or_else(number).ok_or_else(|| word.unexpected("a number"))
}
