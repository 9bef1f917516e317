//! A grid of palette indices as a PNG, an animated GIF or coloured text; and a [`Canvas`] in full
//! colour, for a [`Figure`] with its title and legend or for a [`Plot`].
//!
//! ```
//! use gridwright_picture::{Picture, color};
//!
//! let board = Picture::from_fn(8, 8, |x, y| ((x + y) % 2) as u8);
//! let mut png = Vec::new();
//! board.enlarged(16).write_png(&mut png, &[color::PAPER, color::BLUE])?;
//! assert!(png.starts_with(b"\x89PNG"));
//! # Ok::<(), std::io::Error>(())
//! ```

mod animation;
mod canvas;
pub mod color;
mod figure;
mod geometry;
mod legend;
mod number;
mod picture;
mod plot;
mod still;
mod terminal;
mod text;

pub use animation::Animation;
pub use canvas::{Canvas, Stroke};
pub use figure::Figure;
pub use geometry::{NotASize, Point, Size};
pub use legend::Key;
pub use number::{abbreviated, grouped};
pub use picture::Picture;
pub use plot::Plot;
pub use still::{PngOptions, write_png, write_png_with};
pub use terminal::{Glyph, nearest_in_terminal};
pub use text::{Align, Font, Lettering};
