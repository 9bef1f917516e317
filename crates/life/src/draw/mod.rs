//! Pictures of patterns and of their runs.
//!
//! With [`Drawing::default`] and [`Frames::default`], what is shown follows from the pattern's
//! fate: one period of whatever repeats, with the camera on a ship, or a methuselah's whole life,
//! framed on its ash.

mod animation;
mod camera;
mod count;
mod escape;
mod palette;
mod plot;
mod shade;
mod sheet;
mod states;
mod still;
mod story;
mod view;

use std::time::Duration;

use gridwright_picture::Figure;
pub use gridwright_picture::Size;
use num_bigint::BigUint;

use crate::{Bounds, Error};
pub use palette::{DARKEST, palette};
pub use shade::Exposure;
pub use sheet::Sheet;
pub use view::View;

/// The longest side of any picture, and the shortest of one with text.
const MAX_PIXELS: usize = 1 << 14;
const MIN_PAGE_PIXELS: usize = 320;

/// What to draw, and how large.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Drawing {
    /// The cells to show.
    pub framing: Framing,
    /// The most pixels across and down, from 4 to 16,384.
    pub size: Size,
    /// Whether cells are parted by lines.
    pub grid_lines: GridLines,
}

/// Which cells a picture shows. Unless it is a window, it has a margin, and a bounded grid is
/// shown whole.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub enum Framing {
    /// All but the ships that fly away. The camera moves with a pattern that travels.
    #[default]
    Subject,
    /// Every cell that lives in any frame.
    Everything,
    /// These, widened to whole pixels.
    Window(Bounds),
}

/// Whether cells are parted by lines.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum GridLines {
    /// If they are six pixels wide or more.
    #[default]
    Auto,
    /// However large they are.
    Never,
}

/// Which generations an animation shows. Whatever is `None` is chosen to suit the pattern.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Frames {
    /// From the first frame to the last.
    pub generations: Option<BigUint>,
    /// From one frame to the next.
    pub every: Option<BigUint>,
    /// How long each is shown.
    pub frame_time: Option<Duration>,
}

/// What a picture has come to show.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Drawn {
    /// In pixels.
    pub size: Size,
    /// The cells in the first frame.
    pub window: Bounds,
    /// 1 for a PNG.
    pub frames: usize,
    /// From the first frame to the last.
    pub generations: BigUint,
    /// Whether [`Framing::Subject`] has left ships of the last frame outside.
    pub omits_ships: bool,
}

impl Default for Drawing {
    fn default() -> Self {
        Self { framing: Framing::Subject, size: Size::square(1024), grid_lines: GridLines::Auto }
    }
}

/// The room that `figure` leaves on a page of at most `size`.
fn page_room(figure: &Figure, size: Size) -> Result<Size, Error> {
    if [size.width, size.height]
        .iter()
        .all(|length| (MIN_PAGE_PIXELS..=MAX_PIXELS).contains(length))
    {
        return Ok(figure.room_on(size));
    }
    Err(Error::Unsupported(format!(
        "the sides of a plot or a sheet are from {MIN_PAGE_PIXELS} to {MAX_PIXELS} pixels"
    )))
}
