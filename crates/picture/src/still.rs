//! Palette PNGs of any size, compressed on every core.
//!
//! A deflate stream that is flushed ends on a byte boundary. So strips of rows can be compressed
//! apart and joined into the one zlib stream that a PNG holds, and their checksums combine.

use std::io::{self, Write};
use std::ops::Range;

use flate2::Compression;
use flate2::write::DeflateEncoder;
use rayon::prelude::*;
use zlib_rs::adler32::{adler32, adler32_combine};

use crate::color::Color;
use crate::geometry::sides;

const STRIP_PIXELS: usize = 1 << 21;
/// A compressor's tables, and the rows that wait for it.
const DEFLATE_BYTES: usize = 1 << 19;
const CHUNK_BYTES: usize = 1 << 16;
const ZLIB_HEADER: [u8; 2] = [0x78, 0x5e];
const EMPTY_LAST_BLOCK: [u8; 2] = [0x03, 0x00];
const EMPTY_CHECKSUM: u32 = 1;

/// Writes a PNG that is never whole in memory. `paint(y, row)` sets every pixel of row `y` to an
/// index into `palette`; it is called from several threads, and its error ends the writing.
pub fn write_png<E: From<io::Error> + Send>(
    out: impl Write,
    width: usize,
    height: usize,
    palette: &[Color],
    paint: impl Fn(usize, &mut [u8]) -> Result<(), E> + Sync,
) -> Result<(), E> {
    write_png_with(out, width, height, palette, &PngOptions::default(), paint)
}

/// What a PNG may say beside its pixels, and what writing it may take.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct PngOptions {
    /// The index whose pixels are clear.
    pub transparent: Option<u8>,
    /// Keywords and their text, in Latin-1.
    pub text: Vec<(&'static str, String)>,
    /// The bytes to stay within, by working on fewer strips at a time. One takes up to 5 MiB.
    pub spare_memory: Option<u64>,
}

/// [`write_png`], with `options`.
pub fn write_png_with<E: From<io::Error> + Send>(
    out: impl Write,
    width: usize,
    height: usize,
    palette: &[Color],
    options: &PngOptions,
    paint: impl Fn(usize, &mut [u8]) -> Result<(), E> + Sync,
) -> Result<(), E> {
    let (depth, pack): (_, Pack) = match palette.len() {
        ..=2 => (png::BitDepth::One, pack::<8>),
        3..=4 => (png::BitDepth::Two, pack::<4>),
        5..=16 => (png::BitDepth::Four, pack::<2>),
        _ => (png::BitDepth::Eight, pack::<1>),
    };
    let size = sides("PNG", i32::MAX as usize, (width, height))?;
    let mut encoder = png::Encoder::new(out, size.0, size.1);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_depth(depth);
    encoder.set_palette(palette.as_flattened());
    if let Some(clear) = options.transparent {
        encoder.set_trns(Vec::from_iter((0..=clear).map(|at| if at == clear { 0 } else { 255 })));
    }
    for (keyword, text) in &options.text {
        encoder.add_text_chunk((*keyword).into(), text.clone()).map_err(as_io)?;
    }
    let mut png = encoder.write_header().map_err(as_io)?;
    let mut write = |data: &[u8]| png.write_chunk(png::chunk::IDAT, data).map_err(as_io);

    let step = STRIP_PIXELS.div_ceil(width);
    let strips: Vec<_> = (0..height).step_by(step).map(|top| top..height.min(top + step)).collect();
    let compress = |rows: &Range<usize>| Strip::new(rows.clone(), width, pack, &paint);
    // Noise does not shrink, and the vector that holds it doubles as it grows.
    let strip_bytes = (DEFLATE_BYTES + 2 * step * width * depth as usize / 8) as u64;
    let batch_size = match options.spare_memory.map_or(u64::MAX, |spare| spare / 2 / strip_bytes) {
        affordable if affordable <= 1 || strips.len() == 1 => 1,
        affordable => affordable.min(16 * rayon::current_num_threads() as u64) as usize,
    };
    let mut checksum = EMPTY_CHECKSUM;
    write(&ZLIB_HEADER)?;
    for batch in strips.chunks(batch_size) {
        let batch = match batch {
            [only] => vec![compress(only)?],
            _ => batch.par_iter().map(compress).collect::<Result<_, E>>()?,
        };
        for strip in batch {
            checksum = adler32_combine(checksum, strip.checksum, strip.length);
            write(&strip.deflated)?;
        }
    }
    write(&[&EMPTY_LAST_BLOCK[..], &checksum.to_be_bytes()].concat())?;
    Ok(png.finish().map_err(as_io)?)
}

/// Some rows, compressed, with the checksum and length of what went in.
struct Strip {
    deflated: Vec<u8>,
    checksum: u32,
    length: u64,
}

impl Strip {
    fn new<E: From<io::Error>>(
        rows: Range<usize>,
        width: usize,
        pack: Pack,
        paint: impl Fn(usize, &mut [u8]) -> Result<(), E>,
    ) -> Result<Self, E> {
        const UNFILTERED: u8 = 0;
        let mut row = vec![0; width.next_multiple_of(8)];
        let mut encoder = DeflateEncoder::new(Vec::new(), Compression::new(2));
        let (mut lines, mut checksum, mut length) = (Vec::new(), EMPTY_CHECKSUM, 0);
        for y in rows.clone() {
            paint(y, &mut row[..width])?;
            lines.push(UNFILTERED);
            pack(&row, width, &mut lines);
            if lines.len() >= CHUNK_BYTES || y + 1 == rows.end {
                encoder.write_all(&lines)?;
                (checksum, length) = (adler32(checksum, &lines), length + lines.len() as u64);
                lines.clear();
            }
        }
        Ok(Self { deflated: encoder.flush_finish()?, checksum, length })
    }
}

type Pack = fn(&[u8], usize, &mut Vec<u8>);

/// Appends the first `width` pixels of a padded row, the leftmost in a byte's high bits.
fn pack<const PER_BYTE: usize>(row: &[u8], width: usize, lines: &mut Vec<u8>) {
    let groups = &row.as_chunks::<PER_BYTE>().0[..width.div_ceil(PER_BYTE)];
    let join = |byte: u8, &pixel: &u8| byte.unbounded_shl(8 / PER_BYTE as u32) | pixel;
    lines.extend(groups.iter().map(|group| group.iter().fold(0, join)));
}

fn as_io(error: png::EncodingError) -> io::Error {
    match error {
        png::EncodingError::IoError(error) => error,
        other => io::Error::other(other),
    }
}
