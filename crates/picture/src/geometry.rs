//! Places and sizes in pixels.

use std::fmt;
use std::io;
use std::str::FromStr;

/// A width and a height.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Size {
    /// The number of columns.
    pub width: usize,
    /// The number of rows.
    pub height: usize,
}

/// A pixel, which may lie off the picture. x grows to the right and y downward.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Point {
    /// Its column.
    pub x: i32,
    /// Its row.
    pub y: i32,
}

impl Size {
    /// `width` columns by `height` rows.
    pub const fn new(width: usize, height: usize) -> Self {
        Self { width, height }
    }

    /// `length` columns and as many rows.
    pub const fn square(length: usize) -> Self {
        Self::new(length, length)
    }

    /// Columns times rows.
    pub const fn area(self) -> u64 {
        (self.width as u64).saturating_mul(self.height as u64)
    }
}

/// Text that is no [`Size`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("expected 1024 or 1920x1080")]
pub struct NotASize;

/// Reads `1920x1080`, or `1024` for a square.
impl FromStr for Size {
    type Err = NotASize;

    fn from_str(text: &str) -> Result<Self, NotASize> {
        let (width, height) = text.split_once(['x', 'X', '×', ',']).unwrap_or((text, text));
        let pixels = |text: &str| text.trim().parse().map_err(|_| NotASize);
        Ok(Self::new(pixels(width)?, pixels(height)?))
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} × {}", self.width, self.height)
    }
}

impl Point {
    /// Column `x` of row `y`.
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// The pixel that lies so far to the right and down.
    #[must_use]
    pub const fn offset(self, right: i32, down: i32) -> Self {
        Self::new(self.x.saturating_add(right), self.y.saturating_add(down))
    }
}

/// A size as the integers of a `format` whose sides end at `most`.
pub(crate) fn sides<T: TryFrom<usize>>(
    format: &str,
    most: usize,
    (width, height): (usize, usize),
) -> io::Result<(T, T)> {
    let fitted = |length| T::try_from(length).ok().filter(|_| (1..=most).contains(&length));
    fitted(width).zip(fitted(height)).ok_or_else(|| {
        let cause = format!("a {format} has 1 to {most} pixels a side, not {width} by {height}");
        io::Error::new(io::ErrorKind::InvalidInput, cause)
    })
}
