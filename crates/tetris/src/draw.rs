//! The three stages of a move side by side, as text or as a PNG.
//!
//! Both show one grid of marks: each board between its walls, over a floor that points at the
//! limiting columns. A board that is cut off at one side has no wall there.

use std::io::{self, Write};
use std::ops::Range;

use gridwright_picture::color::{BLUE, Color, GREY, INK, ORANGE, PAPER, SKY, VERMILION};
use gridwright_picture::{Glyph, Picture, write_png};

use crate::play::top;
use crate::{Play, Stage};

/// Three boards of this width fit a terminal of 80 columns.
const TEXT_COLUMNS: usize = 22;
const PNG_COLUMNS: usize = 40;

/// A palette index. The first four are the [`Cell`](crate::Cell)s.
#[derive(Clone, Copy)]
enum Mark {
    Gap = 4,
    Wall,
    Cut,
    Floor,
    Limit,
}

const MARKS: [(Glyph, Color); 9] = [
    (Glyph::colored('.', GREY), [0xe4, 0xe4, 0xdf]),
    (Glyph::colored('#', BLUE), BLUE),
    (Glyph::colored('=', SKY), SKY),
    (Glyph::colored('@', ORANGE), ORANGE),
    (Glyph::plain(' '), PAPER),
    (Glyph::plain('|'), INK),
    (Glyph::plain(':'), PAPER),
    (Glyph::plain('-'), INK),
    (Glyph::colored('^', VERMILION), VERMILION),
];

/// The part of a board that is drawn.
struct Window<'a> {
    play: &'a Play<'a>,
    columns: Range<usize>,
    rows: usize,
}

impl<'a> Window<'a> {
    fn new(play: &'a Play, most_columns: usize) -> Self {
        let (piece, width) = (play.placement.columns(), play.board.width());
        let shown = width.min(most_columns);
        let left = piece.start.midpoint(piece.end).saturating_sub(shown / 2).min(width - shown);
        let columns = left..left + shown;
        let tops = columns.clone().map(|x| top(play.board, x));
        let highest = tops.chain(play.landed().map(|(_, y)| y + 1)).fold(0, usize::max);
        Self { play, columns, rows: highest + 1 }
    }

    /// The marks of one board and its walls in row `y`, or of its floor for `None`.
    fn marks(&self, stage: Stage, y: Option<usize>) -> impl Iterator<Item = u8> {
        let side = |is_wall| match y {
            None if is_wall => Mark::Floor,
            Some(_) if is_wall => Mark::Wall,
            _ => Mark::Cut,
        };
        let cells = self.columns.clone().map(move |x| match y {
            Some(y) => self.play.cell(stage, x, y) as u8,
            None if stage != Stage::Drop && self.play.is_limiting(x) => Mark::Limit as u8,
            None => Mark::Floor as u8,
        });
        let left = side(self.columns.start == 0);
        let right = side(self.columns.end == self.play.board.width());
        [left as u8].into_iter().chain(cells).chain([right as u8])
    }

    /// Line `line` from the top of all three boards, each padded to `panel` marks.
    fn line(&self, line: usize, panel: usize) -> Vec<u8> {
        let y = self.rows.checked_sub(line + 1);
        let padded = |stage| self.marks(stage, y).chain([Mark::Gap as u8].into_iter().cycle());
        Stage::ALL.into_iter().flat_map(|stage| padded(stage).take(panel)).collect()
    }
}

impl Play<'_> {
    /// The columns that [`lines`](Self::lines) shows: those around the piece, on a wide board.
    pub fn columns_in_text(&self) -> Range<usize> {
        Window::new(self, TEXT_COLUMNS).columns
    }

    /// One of the boards of [`lines`](Self::lines) from the top, without walls or colours.
    pub fn rows(&self, stage: Stage) -> impl Iterator<Item = String> {
        let Window { columns, rows, .. } = Window::new(self, TEXT_COLUMNS);
        let symbol = move |x, y| MARKS[self.cell(stage, x, y) as usize].0.symbol;
        (0..rows).rev().map(move |y| columns.clone().map(|x| symbol(x, y)).collect())
    }

    /// The board after each stage, under its name, as lines of text with ANSI colours. `@` is the
    /// piece, `=` a block about to clear, and `^` marks a limiting column.
    pub fn lines(&self) -> impl Iterator<Item = String> {
        let window = Window::new(self, TEXT_COLUMNS);
        let panel = (window.columns.len() + 4).max("gravity  ".len());
        let [drop, gravity, clear] = Stage::ALL.map(Stage::name);
        let width = 2 * panel + window.columns.len() + 2;
        let glyphs = MARKS.map(|(glyph, _)| glyph);
        let boards = (0..=window.rows).flat_map(move |line| {
            Picture::new(width, 1, window.line(line, panel)[..width].into()).lines(&glyphs)
        });
        [format!("{drop:panel$}{gravity:panel$}{clear}")].into_iter().chain(boards)
    }

    /// The board after each stage, as a PNG.
    pub fn write_png(&self, out: impl Write) -> io::Result<()> {
        const LARGEST_CELL: usize = 16;
        const TALLEST: usize = 4096;
        let window = Window::new(self, PNG_COLUMNS);
        let (panel, lines) = (window.columns.len() + 3, window.rows + 1);
        let cell = (TALLEST / lines).clamp(1, LARGEST_CELL);
        // A margin of one cell lies all round, and a line of paper parts cells that can spare it.
        let (width, height) = ((3 * panel + 1) * cell, (lines + 2) * cell);
        let inked = if cell < 4 { cell } else { cell - 1 };
        write_png(out, width, height, &MARKS.map(|(_, color)| color), |y, pixels| {
            pixels.fill(Mark::Gap as u8);
            if (1..=lines).contains(&(y / cell)) && y % cell < inked {
                let squares = pixels.chunks_mut(cell).skip(1);
                for (square, mark) in squares.zip(window.line(y / cell - 1, panel)) {
                    square[..inked].fill(mark);
                }
            }
            Ok(())
        })
    }
}
