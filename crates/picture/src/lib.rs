//! A grid of palette indices as a PNG, an animated GIF or coloured text.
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
pub mod color;
mod picture;
mod still;
mod terminal;

pub use animation::Animation;
pub use picture::Picture;
pub use still::{PngExtras, write_png, write_png_with};
pub use terminal::Glyph;
