//! A group of boards, cut into upright strips that are one word wide and laid side by side.
//!
//! A word holds a strip's cells between two halos, which are copies of the cells beside it. Each
//! generation spoils one more bit of a halo, so they are refilled only as often as they are deep.
//!
//! ```text
//!           strip 0           strip 1
//!           board 0  board 1  board 0  board 1
//! row 0     h#####h  h#####h  h####h   h####h
//! row 1     h#####h  h#####h  h####h   h####h
//! ```
//!
//! Every lane of a vector is then a strip of its own, whatever the boards' size. The kernel works
//! in place and slides the rows up by one, into spare rows that a refill moves them out of again.

use fearless_simd::Simd;
use gridwright_base::{Control, Stop};
use gridwright_grid::bytes::sieve;

use super::bits::{self, MAX_FIELD, Writer};
use super::{Boards, Edges};
use crate::kernel::{Kernel, OVERRUN, Wires};
use crate::patch::low_bits;

/// The strips of a board that is too wide for one.
const MAX_STRIP_WIDTH: usize = 48;
/// A group has about this many words in a row: enough for long loops, and few enough for a group
/// of small boards to stay in the nearest cache.
const WORDS_IN_A_ROW: usize = 64;
/// Words to a cache line.
const ALIGNMENT: usize = 8;

pub struct Layout {
    /// How many a group has.
    pub boards: usize,
    width: usize,
    height: usize,
    edges: Edges,
    /// Of each strip of a board.
    widths: Vec<usize>,
    halo: usize,
}

impl Layout {
    pub fn new(
        &Boards { width, height, edges, .. }: &Boards,
        count: usize,
        generations: u64,
    ) -> Self {
        let strips = if width <= MAX_FIELD { 1 } else { width.div_ceil(MAX_STRIP_WIDTH) };
        let widths = Vec::from_iter((0..strips).map(|strip| (width + strip) / strips));
        let deepest = widths[0].min((64 - widths[strips - 1]) / 2);
        let halo = generations.clamp(1, deepest as u64) as usize;
        // Large boards go in smaller groups, so that the threads have some to share.
        let boards = (WORDS_IN_A_ROW / strips).min((1 << 15) / (strips * height)).clamp(1, count);
        Self { boards, width, height, edges, widths, halo }
    }

    /// The words from one row to the next.
    fn pitch(&self) -> usize {
        self.widths.len() * self.boards
    }

    /// With the spare rows, and one below.
    fn words(&self) -> usize {
        (self.halo + self.height + 1) * self.pitch() + OVERRUN + ALIGNMENT
    }

    fn bit_words(&self) -> usize {
        bits::words_for(self.boards * self.width * self.height)
    }

    /// What a group takes.
    pub fn bytes(&self) -> u64 {
        ((self.words() + self.bit_words()) * size_of::<u64>()) as u64
    }
}

/// Room to step one group.
pub struct Strips<'a> {
    layout: &'a Layout,
    words: Vec<u64>,
    bits: Vec<u64>,
    wires: Wires,
}

impl<'a> Strips<'a> {
    pub fn new(layout: &'a Layout, control: &Control) -> Result<Self, Stop> {
        control.ensure_memory(layout.bytes())?;
        let (words, bits) = (vec![0; layout.words()], vec![0; layout.bit_words()]);
        Ok(Self { layout, words, bits, wires: Wires::default() })
    }

    #[inline(always)]
    pub fn step<S: Simd>(
        &mut self,
        simd: S,
        kernel: &Kernel,
        cells: &[u8],
        out: &mut [u8],
        generations: u64,
        control: &Control,
    ) -> Result<(), Stop> {
        let (layout, pitch) = (self.layout, self.layout.pitch());
        let skipped = self.words.as_ptr().align_offset(ALIGNMENT * size_of::<u64>()) % ALIGNMENT;
        let (words, size) = (&mut self.words[skipped..], layout.height * pitch);
        let (home, count) = (layout.halo * pitch, cells.len() / (layout.width * layout.height));

        control.checkpoint()?;
        sieve(cells, |cell| cell != 0, &mut self.bits);
        layout.scatter(bytemuck::cast_slice(&self.bits), count, &mut words[home..]);
        let mut top = home;
        for _ in 0..generations {
            if top == 0 {
                control.checkpoint()?;
                words.copy_within(..size, home);
                top = home;
            }
            if top == home {
                layout.fill_halos(&mut words[top..top + size]);
            }
            if layout.edges == Edges::Wrapped {
                words.copy_within(top + size - pitch..top + size, top - pitch);
                words.copy_within(top..top + pitch, top + size);
            } else {
                words[top - pitch..top].fill(0);
                words[top + size..][..pitch].fill(0);
                layout.clear_past_sides(&mut words[top..top + size]);
            }
            top -= pitch;
            kernel.step_rows(simd, &mut words[top..], size, pitch, &mut self.wires);
        }
        layout.gather(&words[top..], count, Writer::new(bytemuck::cast_slice_mut(&mut self.bits)));
        bits::spread(simd, &self.bits, out);
        Ok(())
    }
}

impl Layout {
    /// Visits the strips' rows in the order of their cells, each with its word's index and width.
    #[inline(always)]
    fn each_field(&self, count: usize, mut visit: impl FnMut(usize, usize)) {
        let pitch = self.pitch();
        for board in 0..count {
            if let [width] = self.widths[..] {
                for row in 0..self.height {
                    visit(row * pitch + board, width);
                }
                continue;
            }
            for row in 0..self.height {
                for (strip, &width) in self.widths.iter().enumerate() {
                    visit(row * pitch + strip * self.boards + board, width);
                }
            }
        }
    }

    /// Leaves the halos spoilt.
    #[inline(always)]
    fn scatter(&self, bits: &[u8], count: usize, words: &mut [u64]) {
        let (mut at, halo) = (0, self.halo);
        self.each_field(
            count,
            #[inline(always)]
            |index, width| {
                words[index] = bits::read(bits, at) << halo;
                at += width;
            },
        );
    }

    #[inline(always)]
    fn gather(&self, words: &[u64], count: usize, mut bits: Writer) {
        let halo = self.halo;
        self.each_field(
            count,
            #[inline(always)]
            |index, width| bits.write(words[index] >> halo & low_bits(width as u32), width),
        );
    }

    /// Fills them as on a torus.
    #[inline(always)]
    fn fill_halos(&self, rows: &mut [u64]) {
        let (halo, depth) = (self.halo, low_bits(self.halo as u32));
        let filled = |west: u64, west_width: usize, own: u64, width: usize, east: u64| {
            west >> west_width & depth
                | own & low_bits(width as u32) << halo
                | (east >> halo & depth) << (halo + width)
        };
        if let [width] = self.widths[..] {
            return rows
                .iter_mut()
                .for_each(|word| *word = filled(*word, width, *word, width, *word));
        }
        let (pitch, last) = (self.pitch(), self.widths.len() - 1);
        for row in rows.chunks_exact_mut(pitch) {
            for (strip, &width) in self.widths.iter().enumerate() {
                let (west, east) = (
                    strip.checked_sub(1).unwrap_or(last),
                    if strip == last { 0 } else { strip + 1 },
                );
                for board in 0..self.boards {
                    let at = |strip: usize| strip * self.boards + board;
                    row[at(strip)] = filled(
                        row[at(west)],
                        self.widths[west],
                        row[at(strip)],
                        width,
                        row[at(east)],
                    );
                }
            }
        }
    }

    /// Kills the cells left of each board's first strip, and right of its last.
    #[inline(always)]
    fn clear_past_sides(&self, rows: &mut [u64]) {
        let after_first = !low_bits(self.halo as u32);
        let before_end = low_bits((self.halo + self.widths[self.widths.len() - 1]) as u32);
        if self.widths.len() == 1 {
            return rows.iter_mut().for_each(|word| *word &= after_first & before_end);
        }
        for row in rows.chunks_exact_mut(self.pitch()) {
            row[..self.boards].iter_mut().for_each(|word| *word &= after_first);
            row[self.pitch() - self.boards..].iter_mut().for_each(|word| *word &= before_end);
        }
    }
}
