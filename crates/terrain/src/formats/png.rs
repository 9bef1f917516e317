//! PNG pictures. Transparent pixels are no data.

use std::io::{self, BufReader, ErrorKind, Read, Seek, SeekFrom};

use gridwright_base::Control;
use gridwright_grid::Shape;
use png::{ColorType, Decoder, DecodingError, Info, Limits};

use super::{BUFFER, from_big_endian};
use crate::scan::{Encoding, Meaning, Pixels, Scan};
use crate::{Error, Map, Options, limits};

pub fn read(bytes: &mut dyn Read, options: &Options, control: &Control) -> Result<Map, Error> {
    const LONGEST_ROW: usize = 8 * crate::MOST_CELLS_A_SIDE;
    let bytes = BufReader::with_capacity(BUFFER, Forward(bytes));
    let mut decoder = Decoder::new_with_limits(bytes, Limits { bytes: 2 * LONGEST_ROW });
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let (width, height) = decoder.read_header_info().map_err(fault)?.size();
    let shape = Shape { width: width as usize, height: height as usize };
    limits::check_shape(shape).map_err(Error::Invalid)?;

    let mut png = decoder.read_info().map_err(fault)?;
    let pixels = pixels(png.info());
    let (bits, row_bytes) = (pixels.bits, pixels.row_bytes(shape.width * pixels.channels));
    // An interlaced picture has no finished row until its last pass.
    let rows_at_once = if png.info().interlaced { shape.height } else { 1 };
    control.ensure_memory(((rows_at_once + 8) * row_bytes) as u64)?;
    Scan::new(shape, pixels, options, control)?.in_order(|canvas| {
        let mut rows = vec![0; rows_at_once * row_bytes];
        for top in (0..shape.height).step_by(rows_at_once) {
            if png.info().interlaced {
                png.next_frame(&mut rows).map_err(fault)?;
            } else if png.read_row(&mut rows).map_err(fault)?.is_none() {
                return Err(Error::invalid("the PNG is damaged: it has too few rows"));
            }
            from_big_endian(&mut rows, bits);
            (top..)
                .zip(rows.chunks(row_bytes))
                .try_for_each(|(y, row)| canvas.paint_row(y, row))?;
        }
        png.finish().map_err(fault)
    })
}

fn pixels(info: &Info) -> Pixels {
    let (bits, channels) = (info.bit_depth as usize, info.color_type.samples());
    let transparency = info.trns.as_deref().unwrap_or_default();
    // The decoder has cut the transparent colour's samples to a byte where they fit in one.
    let sample = |bytes: &[u8]| bytes.iter().fold(0.0, |sum, &byte| 256.0 * sum + f64::from(byte));
    let mut nodata: Vec<_> = transparency.chunks(bits.div_ceil(8)).map(sample).collect();
    let meaning = match info.color_type {
        ColorType::Rgb | ColorType::Rgba => Meaning::Colors,
        ColorType::Indexed => {
            let clear = (0..).zip(transparency).filter(|&(_, &opacity)| opacity == 0);
            nodata = clear.map(|(index, _)| f64::from(index)).collect();
            Meaning::Palette(info.palette.as_deref().unwrap_or_default().as_chunks().0.into())
        }
        _ => Meaning::Grey { white: f64::from((1 << bits) - 1) },
    };
    let alpha = (channels % 2 == 0).then_some(channels - 1);
    Pixels { channels, alpha, meaning, nodata, ..Pixels::plain(Encoding::Unsigned, bits) }
}

fn fault(error: DecodingError) -> Error {
    match error {
        DecodingError::IoError(error) if error.kind() != ErrorKind::UnexpectedEof => error.into(),
        DecodingError::IoError(_) => Error::invalid("the PNG is truncated"),
        error => Error::invalid(format!("the PNG is damaged: {error}")),
    }
}

/// The decoder asks for a reader that can seek, and never does.
struct Forward<R>(R);

impl<R: Read> Read for Forward<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer)
    }
}

impl<R> Seek for Forward<R> {
    fn seek(&mut self, _: SeekFrom) -> io::Result<u64> {
        Err(ErrorKind::NotSeekable.into())
    }
}
