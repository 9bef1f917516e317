//! From a file's rows of pixels to rows of plain samples, one for each cell.

use gridwright_picture::color::Color;

use super::meaning::{Meaning, is_grey};
use super::sample::Encoding;
use super::unpack;
use crate::options::pack;
use crate::{Error, Options};

/// What a file says of its pixels.
#[derive(Debug, Clone)]
pub struct Pixels {
    pub encoding: Encoding,
    /// Of one sample. Those of no whole type are packed from the highest bit down.
    pub bits: usize,
    pub channels: usize,
    /// Whether each channel has rows of its own.
    pub planar: bool,
    /// The channel in which zero means no data.
    pub alpha: Option<usize>,
    pub meaning: Meaning,
    /// What means no data: a value for each channel, or any number of indices into the palette.
    pub nodata: Vec<f64>,
}

impl Pixels {
    /// One channel of data.
    pub fn plain(encoding: Encoding, bits: usize) -> Self {
        let (meaning, nodata) = (Meaning::Data, Vec::new());
        Self { encoding, bits, channels: 1, planar: false, alpha: None, meaning, nodata }
    }

    /// The samples of a pixel that lie together in a row.
    pub fn interleaved(&self) -> usize {
        if self.planar { 1 } else { self.channels }
    }

    /// The bytes that `samples` take in a row.
    pub fn row_bytes(&self, samples: usize) -> usize {
        (samples * self.bits).div_ceil(8)
    }

    /// The bytes of a sample once it is widened.
    pub fn size(&self) -> usize {
        let least = if self.encoding == Encoding::Float { 4 } else { 1 };
        self.bits.div_ceil(8).next_power_of_two().max(least)
    }
}

/// How the wanted channels become one sample.
enum Blend {
    Plain,
    Colors,
    /// Colours that must all be greys, since they stand for heights.
    Greys,
    /// Each index is replaced.
    Table(Box<[u8; 256]>),
}

/// The way from a file's pixels to samples.
pub struct Picker {
    pub pixels: Pixels,
    /// The channels to read. The alpha channel, if any, is the last.
    pub wanted: Vec<usize>,
    /// Of the samples that come out.
    pub meaning: Meaning,
    pub nodata: Option<f64>,
    blend: Blend,
}

/// Room for the steps of one row.
#[derive(Default)]
pub struct Buffers {
    widened: Vec<u8>,
    channels: [Vec<u8>; 4],
    blended: Vec<u8>,
}

impl Picker {
    pub fn new(mut pixels: Pixels, options: &Options) -> Result<Self, Error> {
        let (bands, band) = (pixels.channels, options.band.map(|band| band.get() - 1));
        if let Some(band) = options.band.filter(|band| band.get() > bands) {
            return Err(Error::invalid(format!("there is no band {band}: the map has {bands}")));
        }
        let mut wanted = vec![band.unwrap_or(0)];
        let (mut meaning, mut blend) = (pixels.meaning.clone(), Blend::Plain);
        let mut nodata = pixels.nodata.get(wanted[0]).copied();
        let heights = options.sea_level.is_some();
        match &pixels.meaning {
            Meaning::Colors if band.is_some() => meaning = Meaning::Data,
            Meaning::Colors if heights => {
                (wanted, meaning, blend) = (vec![0, 1, 2], Meaning::Data, Blend::Greys);
            }
            Meaning::Colors => {
                (wanted, blend) = (vec![0, 1, 2], Blend::Colors);
                let high_bits = |it: f64| (it as u16 >> pixels.bits.saturating_sub(8)) as u8;
                nodata = pixels.nodata.first_chunk().map(|it| pack(it.map(high_bits)).into());
            }
            Meaning::Palette(palette) if heights => {
                if !palette.iter().copied().all(is_grey) || nodata.is_some() {
                    return Err(not_heights());
                }
                (meaning, blend) = (Meaning::Data, table(palette, |index| palette[index][0]));
            }
            Meaning::Palette(palette) => {
                let look = |at: usize| (!pixels.nodata.contains(&(at as f64))).then(|| palette[at]);
                let first_alike = |index| (0..index).find(|&at| look(at) == look(index));
                if (0..palette.len()).any(|index| first_alike(index).is_some()) {
                    blend = table(palette, |index| first_alike(index).unwrap_or(index) as u8);
                }
            }
            _ if band.is_none() && bands > 1 + usize::from(pixels.alpha.is_some()) => {
                let cause = format!("the map has {bands} bands; pick one with --band");
                return Err(Error::invalid(cause));
            }
            _ => {}
        }
        pixels.alpha = pixels.alpha.filter(|alpha| !wanted.contains(alpha));
        wanted.extend(pixels.alpha);
        Ok(Self { pixels, wanted, meaning, nodata, blend })
    }

    /// The bits of the samples that come out.
    pub fn bits(&self) -> usize {
        if matches!(self.blend, Blend::Colors) { 32 } else { 8 * self.pixels.size() }
    }

    /// The samples of `width` cells, from one row, or if planar from a row for each wanted
    /// channel. With an alpha channel, `hidden` is set to the transparent cells.
    pub fn samples<'a>(
        &self,
        rows: &[&'a [u8]],
        width: usize,
        hidden: &mut [u64],
        Buffers { widened, channels, blended }: &'a mut Buffers,
    ) -> Result<&'a [u8], Error> {
        let (pixels, size) = (&self.pixels, self.pixels.size());
        let mut picked: [&[u8]; 4] = Default::default();
        let slots = picked.iter_mut().zip(channels);
        if pixels.interleaved() == 1 {
            for ((picked, buffer), row) in slots.zip(rows) {
                *picked = unpack::widen(row, width, pixels, buffer);
            }
        } else {
            let row = unpack::widen(rows[0], width * pixels.channels, pixels, widened);
            for ((picked, buffer), &channel) in slots.zip(&self.wanted) {
                unpack::channel(row, channel, pixels.channels, size, buffer);
                *picked = buffer;
            }
        }
        if pixels.alpha.is_some() {
            unpack::zeros(picked[self.wanted.len() - 1], size, hidden);
        }
        let [red, green, blue, _] = picked;
        match &self.blend {
            Blend::Greys if red != green || red != blue => return Err(not_heights()),
            Blend::Plain | Blend::Greys => return Ok(picked[0]),
            Blend::Table(table) => {
                blended.clear();
                blended.extend(picked[0].iter().map(|&index| table[usize::from(index)]));
            }
            Blend::Colors if size == 1 => colors([red, green, blue], |[level]| level, blended),
            Blend::Colors => {
                let high_bits = |wide| (u16::from_ne_bytes(wide) >> (pixels.bits - 8)) as u8;
                colors([red, green, blue], high_bits, blended);
            }
        }
        Ok(blended)
    }
}

fn table(palette: &[Color], entry: impl Fn(usize) -> u8) -> Blend {
    let entry = |index| if index < palette.len() { entry(index) } else { index as u8 };
    Blend::Table(Box::new(std::array::from_fn(entry)))
}

fn colors<const N: usize>(channels: [&[u8]; 3], level: impl Fn([u8; N]) -> u8, out: &mut Vec<u8>) {
    let [reds, greens, blues] = channels.map(|channel| channel.as_chunks::<N>().0);
    out.resize(size_of::<u32>() * reds.len(), 0);
    let pixels = reds.iter().zip(greens).zip(blues);
    for (color, ((&red, &green), &blue)) in out.as_chunks_mut().0.iter_mut().zip(pixels) {
        *color = pack([level(red), level(green), level(blue)]).to_ne_bytes();
    }
}

fn not_heights() -> Error {
    Error::invalid(
        "--sea-level needs a picture of plain greys; name its colours with --land or --water, \
         or pick a channel with --band",
    )
}
