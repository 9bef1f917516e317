//! The colours of a picture's indices.

use gridwright_picture::color::{BLUE, Color, INK, MIST, PAPER, SKY, blend, gradient};

use super::DARKEST;

/// Both come after the shades.
pub const GRID_LINE: u8 = DARKEST + 1;
pub const OFF_GRID: u8 = DARKEST + 2;

/// Paper, and then one hue from light to dark, which needs no colour vision.
pub fn palette() -> Vec<Color> {
    let shades = gradient(&[SKY, BLUE, INK], DARKEST.into());
    [PAPER].into_iter().chain(shades).chain([MIST, blend(MIST, INK, 0.3)]).collect()
}
