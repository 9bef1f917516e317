//! The colours of a picture's indices.

use gridwright_picture::color::{BLUE, Color, GREY, INK, MIST, PAPER, SKY, blend, gradient};

use crate::Rule;

/// The shade of the densest dots, and of a live cell. An empty dot is 0, and no other is.
pub const DARKEST: u8 = 15;
/// Both come after the shades.
pub const GRID_LINE: u8 = DARKEST + 1;
pub const OFF_GRID: u8 = DARKEST + 2;

/// The colour of each value in a [shaded](crate::Pattern::shade) picture: the rule's own colours if
/// it has any. Or else paper, and then one hue from light to dark, which needs no colour vision.
pub fn palette(rule: &Rule) -> Vec<Color> {
    let Some(mut colors) = rule.colors() else {
        let shades = gradient(&[SKY, BLUE, INK], DARKEST.into());
        return [PAPER].into_iter().chain(shades).chain([MIST, blend(MIST, INK, 0.3)]).collect();
    };
    let (background, at) = (colors[0], usize::from(GRID_LINE));
    colors.resize(colors.len().max(at), background);
    colors.splice(at..at, [0.15, 0.5].map(|share| blend(background, GREY, share)));
    colors.truncate(256);
    colors
}

/// States make way for the two other colours, so the last three of 256 share one.
pub fn index_of(state: u8) -> u8 {
    if state < GRID_LINE { state } else { state.saturating_add(2) }
}
