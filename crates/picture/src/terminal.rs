//! Pictures as text. Every index has a symbol as well as a colour, so a picture still reads when
//! a pipe or `NO_COLOR` strips its colours.

use anstyle::{RgbColor, Style};

use crate::Picture;
use crate::color::Color;

/// How a palette index looks in a terminal.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Glyph {
    /// One column wide.
    pub symbol: char,
    /// `None` keeps the terminal's own.
    pub color: Option<Color>,
}

impl Glyph {
    /// A symbol in the terminal's own colour.
    pub const fn plain(symbol: char) -> Self {
        Self { symbol, color: None }
    }

    /// A symbol in the nearest of the 256 colours that every terminal has.
    pub const fn colored(symbol: char, color: Color) -> Self {
        Self { symbol, color: Some(color) }
    }

    fn style(self) -> Style {
        Style::new().fg_color(self.color.map(|color| nearest_in_terminal(color).into()))
    }
}

/// The number of the nearest of the 256 colours that every terminal has.
pub fn nearest_in_terminal([red, green, blue]: Color) -> u8 {
    anstyle_lossy::rgb_to_xterm(RgbColor(red, green, blue)).0
}

impl Picture {
    /// One line of text for each row, with ANSI colours and without its line end.
    ///
    /// ```
    /// use gridwright_picture::{Glyph, Picture, color};
    ///
    /// let glyphs = [Glyph::plain('.'), Glyph::colored('#', color::BLUE)];
    /// let lines = Picture::new(3, 1, vec![0, 1, 1]).lines(&glyphs);
    /// assert_eq!(lines, [".\x1b[38;5;25m##\x1b[0m"]);
    /// ```
    pub fn lines(&self, glyphs: &[Glyph]) -> Vec<String> {
        let styles: Vec<_> = glyphs.iter().map(|glyph| glyph.style()).collect();
        let paint = |run: &[u8]| {
            let index = usize::from(run[0]);
            let (style, symbols) = (styles[index], glyphs[index].symbol.to_string());
            format!("{style}{}{style:#}", symbols.repeat(run.len()))
        };
        (0..self.height()).map(|y| self.row(y).chunk_by(u8::eq).map(paint).collect()).collect()
    }
}
