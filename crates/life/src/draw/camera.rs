//! From dots to pixels: how large a cell is drawn, the lines between cells, and a grid's edge.

use std::ops::Range;

use gridwright_picture::Size;
use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::ToPrimitive;

use super::palette::{GRID_LINE, OFF_GRID};
use super::{Drawing, Framing, GridLines, MAX_PIXELS, View};
use crate::error::Result;
use crate::{Bounds, Cycle, Error, Rule};

/// A cell is drawn this large where there is room, and up to twice that in a picture that would
/// otherwise be smaller than [`SMALL_PICTURE`].
const CELL_PIXELS: usize = 16;
const SMALL_PICTURE: usize = 288;
/// Lines would swamp smaller cells.
const LINED_CELL_PIXELS: usize = 6;
/// A picture is widened until its length is at most this many times its width.
const MAX_ELONGATION: usize = 4;
/// A bounded grid is shown whole if it has a pixel for each cell, or is at most this many times
/// as large as what lives on it.
const MAX_GRID_RATIO: u8 = 16;

/// Steady motion: `displacement` cells in every `period` generations.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Velocity {
    pub displacement: [i64; 2],
    pub period: u64,
}

impl Velocity {
    pub const REST: Self = Self { displacement: [0; 2], period: 1 };

    pub fn of(cycle: &Cycle) -> Self {
        Self { displacement: cycle.displacement.into(), period: cycle.period }
    }

    /// What holds `bounds` for someone who has moved with this for `generations`.
    pub fn relative(self, bounds: Bounds, generations: &BigUint) -> Bounds {
        let [(x, past_x), (y, past_y)] = self.displacement.map(|cells| {
            (BigInt::from(generations.clone()) * -cells).div_mod_floor(&self.period.into())
        });
        let spill = |past: BigInt| u8::from(past != BigInt::ZERO);
        Bounds {
            x: bounds.x + x,
            y: bounds.y + y,
            width: bounds.width + spill(past_x),
            height: bounds.height + spill(past_y),
        }
    }
}

#[derive(Debug, Clone)]
pub struct Camera {
    /// The dots that any pixel shows.
    pub view: View,
    /// In pixels.
    pub size: Size,
    /// Pixels to a dot's side.
    scale: usize,
    /// The columns and rows of pixels of the first dot that lie outside the picture.
    hidden: [usize; 2],
    has_lines: bool,
    grid: Option<Bounds>,
    /// The columns and rows of pixels that are on the grid.
    on_grid: [Range<usize>; 2],
}

impl Drawing {
    pub(super) fn check(&self) -> Result<()> {
        let Size { width, height } = self.size;
        if width.min(height) < 4 || width.max(height) > MAX_PIXELS {
            let limit = format!("a picture's sides are from 4 to {MAX_PIXELS} pixels");
            return Err(Error::Unsupported(limit));
        }
        match &self.framing {
            Framing::Window(window) if window.width.bits().min(window.height.bits()) == 0 => {
                Err(Error::Unsupported("a window holds at least one cell".into()))
            }
            _ => Ok(()),
        }
    }
}

impl Camera {
    /// A camera on the drawing's window, or else on `subject`.
    pub fn new(drawing: &Drawing, subject: Option<Bounds>, rule: &Rule) -> Self {
        let (most, grid) = (drawing.size, rule.grid());
        let subject = subject.unwrap_or(Bounds::new(0, 0, 1, 1));
        let whole_grid = grid.as_ref().and_then(|grid| whole_grid(grid, &subject, most));
        let (view, scale) = match (&drawing.framing, whole_grid) {
            (Framing::Window(window), _) => with_margin(View::of(window, most), most, |_| 0),
            (_, Some(grid)) => with_margin(View::of(&grid, most), most, |dots| 1 + dots / 64),
            (_, None) => {
                let view = View::of(&subject, Size::new(most.width - 2, most.height - 2));
                let (view, scale) = with_margin(view, most, |dots| 2 + dots / 32);
                (widened(view, Size::new(most.width / scale, most.height / scale)), scale)
            }
        };
        let has_lines = drawing.grid_lines == GridLines::Auto
            && view.zoom_out == 0
            && scale >= LINED_CELL_PIXELS;
        // A line runs along the top and left of each cell, so the last takes one more pixel.
        let pixels = |dots: usize, most: usize| most.min(dots * scale + usize::from(has_lines));
        let size =
            Size::new(pixels(view.size.width, most.width), pixels(view.size.height, most.height));
        Self { view, size, scale, hidden: [0; 2], has_lines, grid, on_grid: [0..0, 0..0] }.aimed()
    }

    /// The cells that are wholly in the picture.
    pub fn window(&self) -> Bounds {
        let size = Size::new(self.size.width / self.scale, self.size.height / self.scale);
        View { size, ..self.view.clone() }.bounds()
    }

    /// Where a camera that started here is after `generations`, to the pixel. So a ship glides,
    /// and the last frame of its period joins the first.
    pub fn moved(&self, velocity: Velocity, generations: &BigUint) -> Self {
        let [(right, hidden_x), (down, hidden_y)] = velocity.displacement.map(|cells| {
            let pixels = (BigInt::from(generations * self.scale) * cells)
                .div_floor(&(BigInt::from(velocity.period) << self.view.zoom_out));
            let (dots, hidden) = pixels.div_mod_floor(&self.scale.into());
            (dots, hidden.to_usize().expect("less than the scale"))
        });
        let mut moved = Self { hidden: [hidden_x, hidden_y], ..self.clone() };
        moved.view.pan(right, down);
        moved.aimed()
    }

    /// Fits the view and the grid's edges to the pixels.
    fn aimed(mut self) -> Self {
        let pixels = [self.size.width, self.size.height];
        let [width, height] = [0, 1].map(|i| (pixels[i] + self.hidden[i]).div_ceil(self.scale));
        self.view.size = Size::new(width, height);
        let dots = self.grid.as_ref().map_or([0..width, 0..height], |it| self.view.dots_of(it));
        self.on_grid = [0, 1].map(|i| {
            let at = |pixel: usize| pixel.saturating_sub(self.hidden[i]).min(pixels[i]);
            let last_line = usize::from(self.has_lines && !dots[i].is_empty());
            at(dots[i].start * self.scale)..at(dots[i].end * self.scale + last_line)
        });
        self
    }

    /// The row of dots that a row of pixels shows.
    pub fn dot_row(&self, y: usize) -> usize {
        (y + self.hidden[1]) / self.scale
    }

    /// Paints row `y` of pixels from its row of `dots`.
    pub fn paint(&self, y: usize, dots: &[u8], pixels: &mut [u8]) {
        let (scale, [hidden_x, hidden_y], [columns, rows]) =
            (self.scale, self.hidden, &self.on_grid);
        if !rows.contains(&y) {
            return pixels.fill(OFF_GRID);
        } else if self.has_lines && (y + hidden_y).is_multiple_of(scale) {
            pixels.fill(GRID_LINE);
        } else if scale == 1 {
            pixels.copy_from_slice(dots);
        } else {
            let (first, rest) = pixels.split_at_mut(pixels.len().min(scale - hidden_x));
            first.fill(dots[0]);
            rest.chunks_mut(scale).zip(&dots[1..]).for_each(|(pixels, &dot)| pixels.fill(dot));
        }
        if self.has_lines {
            let lines = pixels.iter_mut().skip((scale - hidden_x) % scale).step_by(scale);
            lines.for_each(|pixel| *pixel = GRID_LINE);
        }
        pixels[..columns.start].fill(OFF_GRID);
        pixels[columns.end..].fill(OFF_GRID);
    }
}

/// The grid, unless `subject` would be a speck on it. An endless side is cut to the subject.
fn whole_grid(grid: &Bounds, subject: &Bounds, most: Size) -> Option<Bounds> {
    let longest = (&subject.width).max(&subject.height) * MAX_GRID_RATIO;
    let fits = |cells: &BigUint, pixels: usize| *cells <= longest || *cells <= pixels.into();
    let mut shown = subject.clone();
    if fits(&grid.width, most.width) {
        (shown.x, shown.width) = (grid.x.clone(), grid.width.clone());
    }
    if fits(&grid.height, most.height) {
        (shown.y, shown.height) = (grid.y.clone(), grid.height.clone());
    }
    (shown.width == grid.width || shown.height == grid.height).then_some(shown)
}

/// The view with the margin that is `wanted` for its length, and the pixels to a dot. All of the
/// margin but one dot gives way to larger cells.
fn with_margin(mut view: View, most: Size, wanted: impl Fn(usize) -> usize) -> (View, usize) {
    let Size { width, height } = view.size;
    let margin = wanted(width.max(height));
    let least = 2 * margin.min(1);
    let largest =
        (SMALL_PICTURE / (width.max(height) + 2 * margin)).clamp(CELL_PIXELS, 2 * CELL_PIXELS);
    let scale =
        (most.width / (width + least)).min(most.height / (height + least)).clamp(1, largest);
    let grown = |dots: usize, pixels: usize| dots + 2 * margin.min((pixels / scale - dots) / 2);
    view.resize(Size::new(grown(width, most.width), grown(height, most.height)));
    (view, scale)
}

/// A view that is no thin strip, of at `most` so many dots.
fn widened(mut view: View, most: Size) -> View {
    let Size { width, height } = view.size;
    let least = |other: usize, most: usize| (other / MAX_ELONGATION).min(most);
    view.resize(Size::new(
        width.max(least(height, most.width)),
        height.max(least(width, most.height)),
    ));
    view
}
