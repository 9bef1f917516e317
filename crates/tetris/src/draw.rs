//! The three stages of a move side by side, as text or as a PNG.
//!
//! Both show one grid of marks: each board between its walls, over a floor that points at the
//! limiting columns. Where a large board is cut off, it has no wall or floor.

use std::io::{self, Write};
use std::iter;
use std::ops::Range;

use gridwright_picture::color::{BLUE, Color, GREY, INK, ORANGE, PAPER, SKY, VERMILION};
use gridwright_picture::{Glyph, Picture};

use crate::play::top;
use crate::stage::MAX_DRAWN_ROWS;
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
    /// The rows that are not empty in every stage, and one more.
    height: usize,
}

impl<'a> Window<'a> {
    fn new(play: &'a Play, max_columns: usize) -> Self {
        let piece = play.placement.columns();
        let columns = around(piece.start.midpoint(piece.end), max_columns, play.board.width());
        let tops = columns.clone().map(|x| top(play.board, x));
        let highest = tops.chain(play.landed().map(|(_, y)| y + 1)).fold(0, usize::max);
        Self { play, columns, height: highest + 1 }
    }

    /// On a tall board, the rows around the landing, the last full row or the floor.
    fn rows(&self, stage: Stage) -> Range<usize> {
        let focus = match stage {
            Stage::Drop => self.play.landed()[0].1,
            Stage::Gravity => self.play.placement.points,
            Stage::Clear => 0,
        };
        around(focus, MAX_DRAWN_ROWS, self.height)
    }

    /// The rows of a board and the line under them.
    fn line_count(&self) -> usize {
        self.height.min(MAX_DRAWN_ROWS) + 1
    }

    /// The marks of one board and its walls, in line `line` from the top.
    fn marks(&self, stage: Stage, line: usize) -> impl Iterator<Item = u8> {
        let y = self.rows(stage).nth_back(line);
        let floor = if self.rows(stage).start == 0 { Mark::Floor } else { Mark::Cut };
        let side = |is_wall| match y {
            None if is_wall => floor,
            Some(_) if is_wall => Mark::Wall,
            _ => Mark::Cut,
        };
        let cells = self.columns.clone().map(move |x| match y {
            Some(y) => self.play.cell(stage, x, y) as u8,
            None if stage != Stage::Drop && self.play.is_limiting(x) => Mark::Limit as u8,
            None => floor as u8,
        });
        let left = side(self.columns.start == 0);
        let right = side(self.columns.end == self.play.board.width());
        [left as u8].into_iter().chain(cells).chain([right as u8])
    }

    /// All three boards, each padded to `panel` marks but the last.
    fn picture(&self, panel: usize) -> Picture {
        let width = 2 * panel + self.columns.len() + 2;
        let line = |line| {
            let padded = move |stage| self.marks(stage, line).chain(iter::repeat(Mark::Gap as u8));
            Stage::ALL.into_iter().flat_map(move |stage| padded(stage).take(panel)).take(width)
        };
        Picture::new(width, self.line_count(), (0..self.line_count()).flat_map(line).collect())
    }
}

/// At most `most` of `0..length`, with `focus` as near their middle as can be.
fn around(focus: usize, most: usize, length: usize) -> Range<usize> {
    let shown = length.min(most);
    let start = focus.saturating_sub(shown / 2).min(length - shown);
    start..start + shown
}

impl Play<'_> {
    /// The columns that [`lines`](Self::lines) shows: those around the piece, on a wide board.
    pub fn shown_columns(&self) -> Range<usize> {
        Window::new(self, TEXT_COLUMNS).columns
    }

    /// The rows that [`lines`](Self::lines) shows after `stage`: at most 60, where things happen.
    pub fn shown_rows(&self, stage: Stage) -> Range<usize> {
        Window::new(self, TEXT_COLUMNS).rows(stage)
    }

    /// One of the boards of [`lines`](Self::lines) from the top, without walls or colours.
    pub fn plain_board(&self, stage: Stage) -> Vec<String> {
        let window = Window::new(self, TEXT_COLUMNS);
        let symbol = |x, y| MARKS[self.cell(stage, x, y) as usize].0.symbol;
        let row = |y| window.columns.clone().map(|x| symbol(x, y)).collect();
        window.rows(stage).rev().map(row).collect()
    }

    /// The board after each stage, under its name, as lines of text with ANSI colours. `@` is the
    /// piece, `=` a block about to clear, and `^` marks a limiting column.
    pub fn lines(&self) -> Vec<String> {
        let window = Window::new(self, TEXT_COLUMNS);
        let panel = (window.columns.len() + 4).max("gravity  ".len());
        let [drop, gravity, clear] = Stage::ALL.map(Stage::name);
        let boards = window.picture(panel).lines(&MARKS.map(|(glyph, _)| glyph));
        [vec![format!("{drop:panel$}{gravity:panel$}{clear}")], boards].concat()
    }

    /// The board after each stage, as a PNG.
    pub fn write_png(&self, out: impl Write) -> io::Result<()> {
        const CELL: usize = 16;
        let window = Window::new(self, PNG_COLUMNS);
        let marks = window.picture(window.columns.len() + 3);
        // A margin of one cell lies all round, and a line of paper parts the cells.
        let cell = |pixel: usize, cells: usize| {
            (pixel / CELL).checked_sub(1).filter(|&cell| cell < cells && pixel % CELL < CELL - 1)
        };
        let pixel = |x, y| match (cell(x, marks.width()), cell(y, marks.height())) {
            (Some(x), Some(y)) => marks.row(y)[x],
            _ => Mark::Gap as u8,
        };
        let picture =
            Picture::from_fn((marks.width() + 2) * CELL, (marks.height() + 2) * CELL, pixel);
        picture.write_png(out, &MARKS.map(|(_, color)| color))
    }
}
