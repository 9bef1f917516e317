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

use super::{Boards, Edges, fields};
use crate::kernel::{Kernel, OVERRUN, Wires};
use crate::patch::low_bits;

/// The widest board that is one strip. It leaves room for a halo of four.
const MAX_WHOLE_WIDTH: usize = 56;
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
        let strips = if width <= MAX_WHOLE_WIDTH { 1 } else { width.div_ceil(MAX_STRIP_WIDTH) };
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

    /// What a group takes.
    pub fn bytes(&self) -> u64 {
        (self.words() * size_of::<u64>()) as u64
    }
}

/// Room to step one group.
pub struct Strips<'a> {
    layout: &'a Layout,
    words: Vec<u64>,
    wires: Wires,
}

impl<'a> Strips<'a> {
    pub fn new(layout: &'a Layout, control: &Control) -> Result<Self, Stop> {
        control.ensure_memory(layout.bytes())?;
        Ok(Self { layout, words: vec![0; layout.words()], wires: Wires::default() })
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
        let (home, is_narrow) = (layout.halo * pitch, layout.widths.iter().all(|&it| it <= 32));

        control.checkpoint()?;
        let scatter = if is_narrow { Layout::scatter::<S, 32> } else { Layout::scatter::<S, 64> };
        scatter(layout, simd, cells, &mut words[home..]);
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
        let gather = if is_narrow { Layout::gather::<S, 32> } else { Layout::gather::<S, 64> };
        gather(layout, simd, &words[top..], out);
        Ok(())
    }
}

impl Layout {
    /// Leaves the halos spoilt.
    fn scatter<S: Simd, const LANES: usize>(&self, simd: S, cells: &[u8], words: &mut [u64]) {
        let halo = self.halo;
        simd.vectorize(
            #[inline(always)]
            || {
                self.each_field(
                    cells.len(),
                    #[inline(always)]
                    move |word, cell| {
                        words[word] = fields::read::<S, LANES>(simd, &cells[cell..]) << halo;
                    },
                )
            },
        );
    }

    fn gather<S: Simd, const LANES: usize>(&self, simd: S, words: &[u64], cells: &mut [u8]) {
        let halo = self.halo;
        simd.vectorize(
            #[inline(always)]
            || {
                self.each_field(
                    cells.len(),
                    #[inline(always)]
                    move |word, cell| {
                        fields::write::<S, LANES>(simd, words[word] >> halo, &mut cells[cell..]);
                    },
                )
            },
        );
    }

    /// Visits the strips' rows in the order of so many cells, by their word and their first cell.
    #[inline(always)]
    fn each_field(&self, cells: usize, mut visit: impl FnMut(usize, usize)) {
        let (&Self { boards, width, height, .. }, pitch) = (self, self.pitch());
        let mut cell = 0;
        for board in 0..cells / (width * height) {
            let rows = (0..height).map(|row| row * pitch + board);
            if self.widths.len() == 1 {
                for word in rows {
                    visit(word, cell);
                    cell += width;
                }
                continue;
            }
            for word in rows {
                for (strip, &width) in self.widths.iter().enumerate() {
                    visit(word + strip * boards, cell);
                    cell += width;
                }
            }
        }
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
