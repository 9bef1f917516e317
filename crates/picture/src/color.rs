//! Colours that stay apart for colour-blind readers: the hues of Okabe and Ito, and three greys.

/// Red, green and blue.
pub type Color = [u8; 3];

/// An opaque background, which keeps a picture legible on a light or a dark page.
pub const PAPER: Color = [0xf4, 0xf4, 0xf0];
/// For what is there and does not matter.
pub const GREY: Color = [0x8c, 0x8c, 0x8c];
/// Nearly black.
pub const INK: Color = [0x22, 0x26, 0x2b];
/// A dark blue.
pub const BLUE: Color = [0x00, 0x72, 0xb2];
/// A light blue.
pub const SKY: Color = [0x56, 0xb4, 0xe9];
/// A bluish green.
pub const GREEN: Color = [0x00, 0x9e, 0x73];
/// Too pale for text on a light background.
pub const YELLOW: Color = [0xf0, 0xe4, 0x42];
/// A yellowish orange.
pub const ORANGE: Color = [0xe6, 0x9f, 0x00];
/// An orange red.
pub const VERMILION: Color = [0xd5, 0x5e, 0x00];
/// A reddish purple.
pub const PURPLE: Color = [0xcc, 0x79, 0xa7];
