//! Colours that stay apart for colour-blind readers: the hues of Okabe and Ito, and some greys.

/// Red, green and blue.
pub type Color = [u8; 3];

/// An opaque background, which keeps a picture legible on a light or a dark page.
pub const PAPER: Color = [0xf4, 0xf4, 0xf0];
/// For grid lines, and other marks that should stay in the background.
pub const MIST: Color = [0xd6, 0xd7, 0xd4];
/// For small print.
pub const SLATE: Color = [0x5c, 0x61, 0x66];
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

/// The colour that lies `share` of the way from one to another.
pub fn blend(from: Color, to: Color, share: f32) -> Color {
    let mix = |from: u8, to: u8| f32::from(from) + (f32::from(to) - f32::from(from)) * share;
    std::array::from_fn(|channel| (mix(from[channel], to[channel]) + 0.5) as u8)
}

/// `count` colours at even steps along a path through two or more `stops`.
///
/// ```
/// use gridwright_picture::color::gradient;
///
/// let greys: Vec<_> = gradient(&[[0; 3], [200; 3]], 3).collect();
/// assert_eq!(greys, [[0; 3], [100; 3], [200; 3]]);
/// ```
pub fn gradient(stops: &[Color], count: usize) -> impl Iterator<Item = Color> {
    (0..count).map(move |step| {
        let along = (step * (stops.len() - 1)) as f32 / (count.max(2) - 1) as f32;
        let leg = (along as usize).min(stops.len() - 2);
        blend(stops[leg], stops[leg + 1], along - leg as f32)
    })
}
