//! Samples out of a file's rows: widened to a whole type, and parted from other channels.

use std::array;
use std::sync::LazyLock;

use half::f16;

use crate::Number;
use crate::pixels::Pixels;
use crate::sample::Encoding;

/// The first `count` samples of a row, each of [`Pixels::size`] bytes.
pub fn widen<'a>(row: &'a [u8], count: usize, pixels: &Pixels, out: &'a mut Vec<u8>) -> &'a [u8] {
    static ONES: LazyLock<[[u8; 8]; 256]> = LazyLock::new(fields);
    static TWOS: LazyLock<[[u8; 4]; 256]> = LazyLock::new(fields);
    static FOURS: LazyLock<[[u8; 2]; 256]> = LazyLock::new(fields);
    let (row, size) = (&row[..pixels.row_bytes(count)], pixels.size());
    if pixels.encoding == Encoding::Boolean && row.iter().fold(0, |all, byte| all | byte) > 1 {
        out.clear();
        out.extend(row.iter().map(|&byte| byte.min(1)));
        return out;
    }
    if pixels.bits == 8 * size {
        return row;
    }
    out.resize((count + 8) * size, 0);
    match (pixels.encoding, pixels.bits) {
        (Encoding::Unsigned, 1) => look_up(row, &ONES, out),
        (Encoding::Unsigned, 2) => look_up(row, &TWOS, out),
        (Encoding::Unsigned, 4) => look_up(row, &FOURS, out),
        (Encoding::Float, _) => {
            for (wide, &half) in out.as_chunks_mut().0.iter_mut().zip(row.as_chunks().0) {
                *wide = f16::from_ne_bytes(half).to_f32().to_ne_bytes();
            }
        }
        _ => match size {
            1 => odd_bits::<1>(row, pixels, out),
            2 => odd_bits::<2>(row, pixels, out),
            4 => odd_bits::<4>(row, pixels, out),
            _ => odd_bits::<8>(row, pixels, out),
        },
    }
    &out[..count * size]
}

impl Pixels {
    /// Makes every sample of a file's row `value`.
    pub fn fill(&self, row: &mut [u8], value: Number) {
        let (integer, value) = (value.floor(), value.to_f64());
        let sample = match (self.encoding, self.bits) {
            (Encoding::Float, 16) => f16::from_f64(value).to_bits().into(),
            (Encoding::Float, 32) => (value as f32).to_bits().into(),
            (Encoding::Float, _) => value.to_bits(),
            _ => integer as u64,
        };
        // Eight samples fill whole bytes, whatever their width.
        let bit = |at: usize| (sample >> (self.bits - 1 - at % self.bits)) as u8 & 1;
        let byte = |index: usize| (0..8).fold(0, |byte, at| byte << 1 | bit(8 * index + at));
        let mut eight: Vec<u8> = (0..self.bits).map(byte).collect();
        if cfg!(target_endian = "little") && self.bits.is_power_of_two() && self.bits > 8 {
            eight.reverse();
        }
        row.chunks_mut(self.bits).for_each(|part| part.copy_from_slice(&eight[..part.len()]));
    }
}

/// For each byte, its `N` equal fields from the highest down.
fn fields<const N: usize>() -> [[u8; N]; 256] {
    let bits = 8 / N;
    array::from_fn(|byte| array::from_fn(|field| (byte << (field * bits)) as u8 >> (8 - bits)))
}

fn look_up<const N: usize>(row: &[u8], table: &[[u8; N]; 256], out: &mut [u8]) {
    let pairs = out.as_chunks_mut().0.iter_mut().zip(row);
    pairs.for_each(|(fields, &byte)| *fields = table[usize::from(byte)]);
}

fn odd_bits<const SIZE: usize>(row: &[u8], pixels: &Pixels, out: &mut [u8]) {
    let (mut bytes, mut waiting, mut held) = (row.iter(), 0_u128, 0);
    for sample in out.as_chunks_mut::<SIZE>().0 {
        while held < pixels.bits {
            waiting = waiting << 8 | u128::from(*bytes.next().unwrap_or(&0));
            held += 8;
        }
        held -= pixels.bits;
        let spare = 64 - pixels.bits;
        let top = ((waiting >> held) as u64) << spare;
        let signed = pixels.encoding == Encoding::Signed;
        let value =
            if signed { (top.cast_signed() >> spare).cast_unsigned() } else { top >> spare };
        let low = if cfg!(target_endian = "big") { 8 - SIZE } else { 0 };
        sample.copy_from_slice(&value.to_ne_bytes()[low..low + SIZE]);
    }
}

/// Copies one channel's samples, of `size` bytes, out of whole pixels.
pub fn channel(row: &[u8], channel: usize, channels: usize, size: usize, out: &mut Vec<u8>) {
    #[inline(always)]
    fn copy<const SIZE: usize>(row: &[u8], channel: usize, channels: usize, out: &mut [u8]) {
        let pixels = row.as_chunks::<SIZE>().0.chunks_exact(channels);
        out.as_chunks_mut().0.iter_mut().zip(pixels).for_each(|(to, pixel)| *to = pixel[channel]);
    }
    out.resize(row.len() / channels, 0);
    match size {
        1 => copy::<1>(row, channel, channels, out),
        2 => copy::<2>(row, channel, channels, out),
        4 => copy::<4>(row, channel, channels, out),
        _ => copy::<8>(row, channel, channels, out),
    }
}
