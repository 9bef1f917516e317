//! The cells on the screen. A character is two squares, one above the other.

use std::ops::Range;

use gridwright_life::Rule;
use gridwright_life::draw::{DARKEST, palette};
use gridwright_picture::{Picture, nearest_in_terminal};
use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Rect;
use ratatui::style::Color;

/// Of the 256 colours that every terminal has: near black, and then dark blue up to white.
const SHADES: [u8; DARKEST as usize + 1] =
    [233, 24, 25, 26, 32, 33, 39, 45, 81, 117, 123, 159, 195, 195, 231, 231];
const OFF_GRID: u8 = 238;

/// How shades are told apart.
pub enum Inks {
    /// By stippling, where colour is not wanted.
    Plain,
    /// Not at all, where colour is not wanted and the shades are states.
    Solid,
    /// By the terminal's number for the colour of each.
    Colored(Vec<u8>),
}

pub struct Field<'a> {
    pub shades: &'a Picture,
    /// Half characters to a dot's side.
    pub magnification: usize,
    /// The columns and rows of dots that are on the rule's grid.
    pub on_grid: [Range<usize>; 2],
}

impl Inks {
    pub fn plain(rule: &Rule) -> Self {
        if rule.colors().is_some() { Self::Solid } else { Self::Plain }
    }

    pub fn colored(rule: &Rule) -> Self {
        let own =
            rule.colors().map(|_| palette(rule).into_iter().map(nearest_in_terminal).collect());
        Self::Colored(own.unwrap_or(SHADES.into()))
    }

    /// Paints the upper and lower shade of a character. `None` is off the grid.
    fn paint(&self, halves: [Option<u8>; 2], cell: &mut Cell) {
        let [upper, lower] = halves.map(|shade| shade.unwrap_or(0));
        let outline = [' ', '▀', '▄', '█'][usize::from(upper > 0) + 2 * usize::from(lower > 0)];
        match self {
            Self::Plain | Self::Solid if halves == [None; 2] => cell.set_char('·'),
            Self::Solid => cell.set_char(outline),
            Self::Plain if upper.max(lower) == DARKEST || outline == ' ' => cell.set_char(outline),
            Self::Plain => cell.set_char(['░', '▒', '▓'][usize::from((upper + lower) / 10)]),
            Self::Colored(inks) => {
                let [above, below] = halves
                    .map(|it| Color::Indexed(it.map_or(OFF_GRID, |it| inks[usize::from(it)])));
                // Cells are always the foreground, so that they survive copying as text.
                match outline {
                    '▄' => cell.set_char(outline).set_fg(below).set_bg(above),
                    _ if above == below => cell.set_char(outline).set_fg(above).set_bg(below),
                    _ => cell.set_char('▀').set_fg(above).set_bg(below),
                }
            }
        };
    }
}

impl Field<'_> {
    pub fn paint(&self, inks: &Inks, area: Rect, buffer: &mut Buffer) {
        for at in area.positions() {
            let shade = |half: usize| {
                let x = usize::from(at.x - area.x) / self.magnification;
                let y = (2 * usize::from(at.y - area.y) + half) / self.magnification;
                let is_on_grid = self.on_grid[0].contains(&x) && self.on_grid[1].contains(&y);
                is_on_grid.then(|| self.shades.row(y)[x])
            };
            inks.paint([shade(0), shade(1)], &mut buffer[at]);
        }
    }
}
