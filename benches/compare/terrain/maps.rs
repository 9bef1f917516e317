//! Large maps for the terrain suite.

use std::fs;
use std::io::{Cursor, Write};
use std::path::Path;

use anyhow::Context;
use fastrand::Rng;
use tiff_reader::constants::*;
use tiff_reader::{Tag, TagValue, TiffFile};
use tiff_writer::encoder::{patch_first_ifd, write_ifd};

/// Whether a cell is land, by its column, its row and the map's side.
pub type Pattern = fn(usize, usize, usize) -> bool;

pub const PATTERNS: [(&str, Pattern); 3] = [
    ("noise, 63% water", |x, y, _| random(x, y).f64() > 0.63),
    ("spiral", |x, y, side| {
        let ring = x.min(y).min(side - 1 - x).min(side - 1 - y);
        (ring % 2 == 0) != (x == ring && y == ring + 1)
    }),
    ("maze", |x, y, _| match (x % 2, y % 2) {
        (0, 0) => true,
        (1, 1) => false,
        (column, _) => random(x / 2, y / 2).bool() == (column == 0),
    }),
];

fn random(x: usize, y: usize) -> Rng {
    Rng::with_seed(Rng::with_seed((x << 24 | y) as u64).u64(..))
}

/// Writes a square PBM with black land.
pub fn bitmap(side: usize, is_land: Pattern, path: &Path) -> anyhow::Result<()> {
    let byte = |x, y| (x..x + 8).fold(0, |byte, x| byte << 1 | u8::from(is_land(x, y, side)));
    let bytes =
        Vec::from_iter((0..side).flat_map(|y| (0..side).step_by(8).map(move |x| byte(x, y))));
    Ok(fs::write(path, [format!("P4 {side} {side}\n").as_bytes(), &bytes].concat())?)
}

/// The same map in the contest's letters.
pub fn letters(side: usize, is_land: Pattern, path: &Path) -> anyhow::Result<()> {
    let row = |y| (0..side).map(move |x| b"VS"[usize::from(is_land(x, y, side))]).chain(*b"\n");
    Ok(fs::write(path, Vec::from_iter((0..side).flat_map(row)))?)
}

/// Writes copies of a tiled mask side by side. The padding of its last tiles is water, which
/// keeps the copies apart.
pub fn mosaic(mask: &Path, across: usize, down: usize, path: &Path) -> anyhow::Result<()> {
    let (bytes, tiff) = (fs::read(mask)?, TiffFile::open(mask)?);
    let (image, order) = (tiff.ifd(0)?, tiff.byte_order());
    let side = image.tile_width().context("the mask is not tiled")?;
    let (columns, rows) = (image.width().div_ceil(side), image.height().div_ceil(side));
    let places = image
        .tile_offsets()
        .into_iter()
        .flatten()
        .zip(image.tile_byte_counts().into_iter().flatten());
    let tiles = Vec::from_iter(places.map(|(at, length)| &bytes[at as usize..][..length as usize]));

    let (mut file, mut offsets, mut lengths) = (Cursor::new(Vec::new()), Vec::new(), Vec::new());
    file.write_all(&bytes[..16])?;
    for tile in tiles.repeat(down).chunks(columns as usize).flat_map(|row| row.repeat(across)) {
        offsets.push(file.position() as u32);
        lengths.push(tile.len() as u32);
        file.write_all(tile)?;
    }
    let mut tags =
        Vec::from_iter(image.tags().iter().filter(|tag| tag.code <= TAG_SAMPLE_FORMAT).cloned());
    for (code, numbers) in [
        (TAG_IMAGE_WIDTH, vec![columns * side * across as u32]),
        (TAG_IMAGE_LENGTH, vec![rows * side * down as u32]),
        (TAG_TILE_OFFSETS, offsets),
        (TAG_TILE_BYTE_COUNTS, lengths),
    ] {
        let tag = tags.iter_mut().find(|tag| tag.code == code).context("a tag is missing")?;
        *tag = Tag::new(code, TagValue::Long(numbers));
    }
    let directory = write_ifd(&mut file, order, tiff.is_bigtiff(), &tags, 0, 0, 0)?;
    patch_first_ifd(&mut file, 0, order, tiff.is_bigtiff(), directory.ifd_offset)?;
    Ok(fs::write(path, file.into_inner())?)
}
