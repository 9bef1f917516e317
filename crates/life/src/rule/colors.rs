//! The colours that a rule's users know its states by, which are Golly's.

use std::array;

use gridwright_picture::color::Color;

const BACKGROUND: u32 = 0x303030;
const RED: u32 = 0xff0000;
const YELLOW: u32 = 0xffff00;

const HISTORY: [u32; 7] = [BACKGROUND, 0x00ff00, 0x000080, 0xd8ffd8, RED, YELLOW, 0x606060];
#[rustfmt::skip]
const SUPER: [u32; 26] = [
    BACKGROUND, 0x00ff00, 0x0000a0, 0xffd8ff, RED, YELLOW, 0x606060, 0xff69b4, 0x800080,
    0x00bfff, 0x004080, 0x40e0d0, 0x008040, 0xffffff, 0xff6347, 0xfa8072, 0xdb7093, 0xffa500,
    0xf5deb3, 0x00ffff, 0xc0c0c0, 0xc0ff80, 0xffb6c1, 0x00ff7f, 0x010101, 0xff007f,
];

pub fn history_colors() -> Vec<Color> {
    HISTORY.map(color).into()
}

pub fn super_colors() -> Vec<Color> {
    SUPER.map(color).into()
}

/// Yellow to red on dark grey.
pub fn larger_than_life_colors(states: u16) -> Vec<Color> {
    gradient(states, [YELLOW, RED].map(color))
}

/// Red to yellow on dark grey.
pub fn default_colors(states: u16) -> Vec<Color> {
    gradient(states, [RED, YELLOW].map(color))
}

/// The background, and then even steps from state 1 to the last.
pub fn gradient(states: u16, [first, last]: [Color; 2]) -> Vec<Color> {
    let steps = u32::from(states.max(3) - 2);
    let blend = |step: u32| {
        let channel = |i: usize| u32::from(first[i]) * (steps - step) + u32::from(last[i]) * step;
        array::from_fn(|i| ((channel(i) + steps / 2) / steps) as u8)
    };
    [color(BACKGROUND)].into_iter().chain((0..u32::from(states) - 1).map(blend)).collect()
}

fn color(hex: u32) -> Color {
    let [_, rgb @ ..] = hex.to_be_bytes();
    rgb
}
