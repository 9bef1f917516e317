//! ESRI ASCII grids: a header of keys and numbers, and then a number for each cell.

use gridwright_base::Control;
use gridwright_base::text::TextError;
use gridwright_base::words::{Word, Words};
use gridwright_grid::Shape;

use crate::scan::{Encoding, Pixels, Scan};
use crate::{Error, Georeference, Map, Options};

const KEYS: [&str; 10] = [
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
];

fn key(word: &[u8]) -> Option<usize> {
    KEYS.iter().position(|key| key.as_bytes().eq_ignore_ascii_case(word))
}

pub fn is_key(word: &[u8]) -> bool {
    key(word).is_some()
}

pub fn read(mut words: Words, options: &Options, control: &Control) -> Result<Map, Error> {
    let mut header = [None; KEYS.len()];
    while let Some(key) = words.peek()?.and_then(|word| key(word.bytes)) {
        words.read()?;
        header[key] = Some(match key {
            0 | 1 => words.integer(KEYS[key], 1..=i64::MAX)? as f64,
            _ => number(words.require("a number")?)?,
        });
    }
    let [width, height, x_corner, y_corner, x_middle, y_middle, size, dx, dy, nodata] = header;
    let need = |value: Option<f64>, key| {
        value.ok_or_else(|| TextError::at(words.last_line(), format!("the header has no {key}")))
    };
    let (width, height) = (need(width, "ncols")?, need(height, "nrows")?);
    let (dx, dy) = (need(size.or(dx), "cellsize")?, need(size.or(dy), "cellsize")?);
    let west = need(x_corner.or(x_middle.map(|x| x - dx / 2.0)), "xllcorner")?;
    let south = need(y_corner.or(y_middle.map(|y| y - dy / 2.0)), "yllcorner")?;
    let georeference = Georeference::new([dx, 0.0, west, 0.0, -dy, south + height * dy])?;

    let shape = Shape { width: width as usize, height: height as usize };
    let nodata = Vec::from_iter(nodata.map(tame));
    let pixels = Pixels { nodata, ..Pixels::plain(Encoding::Float, 64) };
    let map = Scan::new(shape, pixels, options, control)?.in_order(|canvas| {
        let mut row = Vec::new();
        for y in 0..shape.height {
            row.clear();
            for _ in 0..shape.width {
                row.push(tame(number(words.require("a number for each cell")?)?));
            }
            canvas.paint_row(y, bytemuck::cast_slice(&row))?;
        }
        match words.read()? {
            Some(extra) => Err(extra.error(format!("more than {width} × {height} numbers")).into()),
            None => Ok(()),
        }
    })?;
    Ok(map.placed(georeference))
}

#[inline]
fn number(word: Word) -> Result<f64, TextError> {
    if let &[digit @ b'0'..=b'9'] = word.bytes {
        return Ok(f64::from(digit - b'0'));
    }
    // ArcGIS writes decimal commas where the system's language has them.
    let with_point = || word.bytes.iter().map(|&it| if it == b',' { b'.' } else { it });
    fast_float2::parse(word.bytes)
        .or_else(|_| fast_float2::parse(Vec::from_iter(with_point())))
        .map_err(|_| word.unexpected("a number"))
}

/// The largest 32-bit floats mark no data, and header and cells print them to different lengths.
#[inline]
fn tame(number: f64) -> f64 {
    if number.abs() > 3.4e38 { f64::from(f32::MAX).copysign(number) } else { number }
}
