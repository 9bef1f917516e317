//! Which channels are read, and how they become one sample for each cell.

use std::num::NonZeroUsize;

use gridwright_grid::TILE_SIZE;
use gridwright_picture::color::Color;

use super::nodata;
pub(super) use super::nodata::NodataTests;
use super::{Band, unpack};
use crate::decoder::MAX_CHANNELS;
use crate::pixels::Pixels;
use crate::{Error, Number, Photometric, Raster, Rgb, SampleType};

/// What to read of a raster.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Select {
    /// A band, from 1. Without it, the raster must be a picture or have one band beside its alpha.
    pub band: Option<NonZeroUsize>,
    /// What a picture's cells are to hold.
    pub view: View,
}

/// What a picture's cells are to hold.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum View {
    /// Their grey level, their index into the palette, or their colour.
    #[default]
    Stored,
    /// The same, but of several indices with one colour, the first.
    Look,
    /// Their grey level, as data. Any other colour is an error.
    Levels,
}

/// How the wanted channels become one sample.
enum Blend {
    First,
    Colors,
    /// Colours that must all be greys.
    Greys,
    /// Each index is replaced. One that is past a byte has a colour where a grey is needed.
    Table(Box<[u16; 256]>),
}

/// The way from a file's pixels to samples.
pub(super) struct Selector {
    pixels: Pixels,
    /// The channels to read: those of the sample, then any that only tell of no data.
    pub channels: Vec<usize>,
    /// A value for each of the first channels of the file, or none.
    pub transparent: Vec<Number>,
    has_alpha: bool,
    blend: Blend,
}

impl<'a> Raster<'a> {
    /// Chooses what to read.
    pub fn select(mut self, Select { band, view }: Select) -> Result<Band<'a>, Error> {
        let (pixels, bands) = (self.pixels, self.bands.len());
        let first = band.map_or(0, |band| band.get() - 1);
        if first >= bands {
            return Err(Error::NoSuchBand { band: first + 1, bands });
        }
        let is_color = band.is_none() && matches!(pixels.photometric, Photometric::Rgb { .. });
        if band.is_none() && !is_color && bands > 1 + usize::from(pixels.alpha.is_some()) {
            return Err(Error::SeveralBands(bands));
        }
        if is_color && self.transparent.is_empty() {
            // A colour is no data only where each of its channels is.
            let values = self.bands[..3].iter().map(|band| band.nodata.first().copied());
            self.transparent = values.collect::<Option<_>>().unwrap_or_default();
        }
        let mut metadata = self.bands.swap_remove(first);
        if is_color || !self.transparent.is_empty() {
            metadata.nodata.clear();
        }

        let (photometric, blend) = match (&pixels.photometric, view) {
            (Photometric::Rgb { .. }, _) if !is_color => (Photometric::Data, Blend::First),
            (Photometric::Rgb { .. }, View::Levels) => (Photometric::Data, Blend::Greys),
            (rgb @ Photometric::Rgb { .. }, _) => (rgb.clone(), Blend::Colors),
            (Photometric::Palette(palette), View::Levels) => (Photometric::Data, levels(palette)),
            (indexed @ Photometric::Palette(palette), View::Look) => {
                (indexed.clone(), first_alike(palette, &metadata.nodata))
            }
            (other, _) => (other.clone(), Blend::First),
        };

        // GDAL heeds the first of: a mask, a transparent colour, a no-data value and alpha.
        let can_occur = |&value: &Number| nodata::test(value, pixels.sample_type()).is_some();
        let has_other =
            self.masked.is_some() || self.transparent.iter().chain(&metadata.nodata).any(can_occur);
        let alpha = pixels.alpha.filter(|&alpha| alpha != first && !has_other);
        let mut channels = if is_color { vec![0, 1, 2] } else { vec![first] };
        let for_nodata = Vec::from_iter((0..self.transparent.len()).chain(alpha));
        channels.extend(Vec::from_iter(for_nodata.iter().filter(|it| !channels.contains(it))));

        let (transparent, has_alpha) = (self.transparent, alpha.is_some());
        let selector = Selector { pixels, channels, transparent, has_alpha, blend };
        let Self { georeference, shape, masked, decoder, .. } = self;
        Ok(Band { georeference, metadata, shape, photometric, selector, masked, decoder })
    }
}

fn table(entry: impl Fn(usize) -> Option<u16>) -> Blend {
    let table = std::array::from_fn(|index| entry(index).unwrap_or(index as u16));
    if (0..).zip(table).all(|(index, entry)| index == entry) {
        Blend::First
    } else {
        Blend::Table(Box::new(table))
    }
}

fn levels(palette: &[Color]) -> Blend {
    let level = |&color: &Color| if color == [color[0]; 3] { color[0].into() } else { u16::MAX };
    table(|index| palette.get(index).map(level))
}

fn first_alike(palette: &[Color], nodata: &[Number]) -> Blend {
    let look = |at: usize| palette.get(at).filter(|_| !nodata.contains(&(at as u8).into()));
    table(
        |index| Some((0..index).find(|&at| look(at).is_some() && look(at) == look(index))? as u16),
    )
}

/// Room for the steps of one row.
#[derive(Default)]
pub(super) struct Buffers {
    widened: Vec<u8>,
    channels: [Vec<u8>; MAX_CHANNELS],
    aligned: [Vec<u64>; MAX_CHANNELS],
    blended: Vec<u64>,
    passed: [Vec<u64>; 2],
}

impl Selector {
    pub fn sample_type(&self) -> SampleType {
        match (&self.blend, self.pixels.size()) {
            (Blend::Colors, 1) => SampleType::U32,
            (Blend::Colors, _) => SampleType::U64,
            _ => self.pixels.sample_type(),
        }
    }

    pub fn nodata_tests(&self, values: &[Number]) -> NodataTests {
        let test =
            |slot: usize, value| Some((slot, nodata::test(value, self.pixels.sample_type())?));
        let mut lists = Vec::from_iter(values.iter().filter_map(|&it| Some(vec![test(0, it)?])));
        if lists.is_empty() {
            lists.extend(test(0, f64::NAN.into()).map(|nan| vec![nan]));
        }
        let transparent = self.transparent.iter().enumerate().map(|(channel, &value)| {
            test(self.channels.iter().position(|&it| it == channel)?, value)
        });
        lists.extend(transparent.collect::<Option<Vec<_>>>().filter(|list| !list.is_empty()));
        if self.has_alpha {
            lists.extend(test(self.channels.len() - 1, 0.into()).map(|clear| vec![clear]));
        }
        NodataTests(lists)
    }

    /// The aligned samples of `width` cells, from one row or, if planar, from a row for each
    /// channel. Bits are added to `nodata`.
    pub fn samples<'a>(
        &self,
        planes: &[&'a [u8]],
        width: usize,
        tests: &NodataTests,
        nodata: &mut [u64],
        Buffers { widened, channels, aligned, blended, passed }: &'a mut Buffers,
    ) -> Result<&'a [u8], Error> {
        let (pixels, size) = (&self.pixels, self.pixels.size());
        let mut picked: [&[u8]; MAX_CHANNELS] = Default::default();
        let slots = picked.iter_mut().zip(channels).zip(aligned);
        if pixels.interleaved() == 1 {
            for (((picked, buffer), spare), row) in slots.zip(planes) {
                *picked = align(unpack::widen(row, width, pixels, buffer), size, spare);
            }
        } else {
            let row = unpack::widen(planes[0], width * pixels.channels, pixels, widened);
            for (((picked, buffer), spare), &channel) in slots.zip(&self.channels) {
                unpack::channel(row, channel, pixels.channels, size, buffer);
                *picked = align(buffer, size, spare);
            }
        }
        tests.add_bits(&picked, nodata, passed);

        let has_data = |&cell: &usize| nodata[cell / TILE_SIZE] >> (cell % TILE_SIZE) & 1 == 0;
        let [red, green, blue, ..] = picked;
        match &self.blend {
            Blend::First => Ok(picked[0]),
            Blend::Greys => {
                let is_grey = |cell: usize| {
                    let at = cell * size..(cell + 1) * size;
                    red[at.clone()] == green[at.clone()] && red[at.clone()] == blue[at]
                };
                let is_grey =
                    red == green && red == blue || (0..width).filter(has_data).all(is_grey);
                if is_grey { Ok(red) } else { Err(Error::NotGrey) }
            }
            Blend::Table(table) => {
                let (indices, entry) = (picked[0], |index: u8| table[usize::from(index)]);
                let (cells, mut all) = (room(blended, width), 0);
                for (cell, &index) in cells.iter_mut().zip(indices) {
                    (*cell, all) = (entry(index) as u8, all | entry(index));
                }
                let is_color = |cell: usize| entry(indices[cell]) > 255;
                let has_color = all > 255 && (0..width).filter(has_data).any(is_color);
                if has_color { Err(Error::NotGrey) } else { Ok(cells) }
            }
            Blend::Colors if size == 1 => {
                let pack = |levels: [u8; 3]| Rgb(levels.map(u16::from)).pack(255) as u32;
                Ok(colors([red, green, blue], pack, blended))
            }
            Blend::Colors => Ok(colors([red, green, blue], |it| Rgb(it).pack(u16::MAX), blended)),
        }
    }
}

/// Some bytes that suit a sample of any type.
fn room(words: &mut Vec<u64>, bytes: usize) -> &mut [u8] {
    words.resize(bytes.div_ceil(8), 0);
    &mut bytemuck::cast_slice_mut(words)[..bytes]
}

fn align<'a>(samples: &'a [u8], size: usize, spare: &'a mut Vec<u64>) -> &'a [u8] {
    if samples.as_ptr().addr().is_multiple_of(size) {
        return samples;
    }
    let aligned = room(spare, samples.len());
    aligned.copy_from_slice(samples);
    aligned
}

fn colors<'a, Level: bytemuck::Pod, Packed: bytemuck::Pod>(
    channels: [&[u8]; 3],
    pack: impl Fn([Level; 3]) -> Packed,
    out: &'a mut Vec<u64>,
) -> &'a [u8] {
    let [reds, greens, blues] = channels.map(bytemuck::cast_slice::<u8, Level>);
    let bytes = room(out, size_of::<Packed>() * reds.len());
    let pixels = reds.iter().zip(greens).zip(blues);
    for (color, ((&red, &green), &blue)) in bytemuck::cast_slice_mut(bytes).iter_mut().zip(pixels) {
        *color = pack([red, green, blue]);
    }
    bytes
}
