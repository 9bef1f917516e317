//! PNG pictures. Transparent pixels are no data.

use std::io::{self, BufReader, ErrorKind, Read, Seek, SeekFrom, Write};

use gridwright_base::Control;
use gridwright_grid::Shape;
use gridwright_picture::{PngOptions, write_png_with};
use png::{ColorType, DecodingError, Info, Limits};

use super::{BUFFER, from_big_endian};
use crate::decoder::Decoder;
use crate::pixels::Pixels;
use crate::sample::Encoding;
use crate::{
    Cells, Error, Header, MAX_LENGTH, Number, Photometric, Raster, Sample, SampleType, check_shape,
};

const FORMAT: &str = "PNG";

pub fn open<'a>(bytes: Box<dyn Read + 'a>, control: &Control) -> Result<Raster<'a>, Error> {
    const LONGEST_ROW: usize = 8 * MAX_LENGTH;
    let bytes = BufReader::with_capacity(BUFFER, Forward(bytes));
    let mut png = png::Decoder::new_with_limits(bytes, Limits { bytes: 2 * LONGEST_ROW });
    png.set_ignore_iccp_chunk(true);
    let (width, height) = png.read_header_info().map_err(fault)?.size();
    let shape = Shape { width: width as usize, height: height as usize };
    check_shape(shape)?;

    let mut png = png.read_info().map_err(fault)?;
    let (info, pixels) = (png.info().clone(), pixels(png.info()));
    let (bits, row_bytes) = (pixels.bits, pixels.row_bytes(shape.width * pixels.channels));
    // An interlaced picture has no finished row until its last pass.
    let rows_at_once = if info.interlaced { shape.height } else { 1 };
    control.ensure_memory(((rows_at_once + 8) * row_bytes) as u64)?;
    let decoder = Decoder::sequential(move |sink| {
        let mut rows = vec![0; rows_at_once * row_bytes];
        for top in (0..shape.height).step_by(rows_at_once) {
            if png.info().interlaced {
                png.next_frame(&mut rows).map_err(fault)?;
            } else if png.read_row(&mut rows).map_err(fault)?.is_none() {
                return Err(Error::damaged(FORMAT, "it has too few rows"));
            }
            from_big_endian(&mut rows, bits);
            (top..).zip(rows.chunks(row_bytes)).try_for_each(|(y, row)| sink.put_row(y, row))?;
        }
        png.finish().map_err(fault)
    });

    let mut raster = Raster::new(shape, pixels, decoder)?;
    match info.color_type {
        ColorType::Rgb => raster.transparent = transparent(&info),
        _ => raster.bands[0].nodata = transparent(&info),
    }
    let texts = &info.uncompressed_latin1_text;
    let text = |name: &str| Some(&texts.iter().find(|chunk| chunk.keyword == name)?.text);
    raster.bands[0].add_attributes(text);
    Ok(raster)
}

fn pixels(info: &Info) -> Pixels {
    let (bits, channels) = (info.bit_depth as usize, info.color_type.samples());
    let white = u16::MAX >> (16 - bits);
    let photometric = match info.color_type {
        ColorType::Rgb | ColorType::Rgba => Photometric::Rgb { white },
        ColorType::Indexed => {
            Photometric::Palette(info.palette.as_deref().unwrap_or_default().as_chunks().0.into())
        }
        _ => Photometric::Grey { white },
    };
    let alpha = (channels % 2 == 0).then_some(channels - 1);
    Pixels { channels, alpha, photometric, ..Pixels::plain(Encoding::Unsigned, bits) }
}

/// The clear indices of a palette, or the levels of the clear colour.
fn transparent(info: &Info) -> Vec<Number> {
    let chunk = info.trns.as_deref().unwrap_or_default();
    if info.color_type == ColorType::Indexed {
        let clear = (0..=u8::MAX).zip(chunk).filter(|&(_, &opacity)| opacity == 0);
        return clear.map(|(index, _)| index.into()).collect();
    }
    // The decoder has cut the levels to a byte where they fit in one.
    let level = |bytes: &[u8]| bytes.iter().fold(0_u32, |sum, &byte| sum << 8 | u32::from(byte));
    let levels = chunk.chunks((info.bit_depth as usize).div_ceil(8)).map(level);
    levels.take(info.color_type.samples()).map(Number::from).collect()
}

fn fault(error: DecodingError) -> Error {
    match error {
        DecodingError::IoError(error) if error.kind() != ErrorKind::UnexpectedEof => error.into(),
        DecodingError::IoError(_) => {
            Error::Truncated { format: FORMAT, cause: "it has no last chunk".into() }
        }
        error => Error::damaged(FORMAT, error),
    }
}

pub fn write<C: Cells>(
    Header { shape, metadata, palette, .. }: &Header,
    cells: &C,
    out: impl Write,
    control: &Control,
) -> Result<(), Error> {
    if C::Sample::TYPE != SampleType::U8 || palette.is_empty() {
        let feature = "cells that are not indices of colours".into();
        return Err(Error::Unsupported { format: FORMAT, feature });
    }
    let transparent = metadata.nodata.first().copied().and_then(u8::exactly);
    let options = PngOptions {
        transparent,
        text: metadata.attributes(),
        spare_memory: Some(control.spare_memory()),
    };
    write_png_with(out, shape.width, shape.height, palette, &options, |y, row| {
        cells.fill(0..shape.width, y..y + 1, bytemuck::cast_slice_mut(row), shape.width);
        Ok(control.advance(1)?)
    })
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
