//! A pattern as a picture, and a run as an animation.

mod shade;
mod view;

use std::array;
use std::io::Write;
use std::time::Duration;

use gridwright_base::Control;
use gridwright_picture::color::{BLUE, Color, INK, PAPER, SKY};
use gridwright_picture::{Animation, Picture, Size};
use num_bigint::BigUint;

use crate::error::Result;
use crate::{Bounds, Error, Pattern, Universe};
pub use shade::DARKEST;
pub use view::View;

const MAX_PIXELS: usize = 1 << 14;
const MAX_FRAMES: u32 = 10_000;
/// The largest that a cell is drawn.
const CELL_PIXELS: usize = 16;

/// What to draw, and how large.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Drawing {
    /// The cells to show. By default, all that live, with a margin.
    pub window: Option<Bounds>,
    /// The most pixels across and down, up to 16,384.
    pub size: (usize, usize),
}

/// Which generations an animation shows.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Frames {
    /// From the first frame to the last.
    pub generations: BigUint,
    /// From one frame to the next.
    pub every: BigUint,
    /// How long each is shown.
    pub frame_time: Duration,
}

impl Default for Drawing {
    fn default() -> Self {
        Self { window: None, size: (1024, 1024) }
    }
}

impl Drawing {
    /// The view, and the pixels to a dot.
    fn frame(&self, live: Option<Bounds>) -> Result<(View, usize)> {
        let (width, height) = self.size;
        if width.min(height) < 4 || width.max(height) > MAX_PIXELS {
            return Err(Error::Unsupported(format!(
                "a picture's sides are from 4 to {MAX_PIXELS} pixels"
            )));
        }
        let view = match &self.window {
            Some(window) if window.width.bits().min(window.height.bits()) == 0 => {
                return Err(Error::Unsupported("a window holds at least one cell".into()));
            }
            Some(window) => View::of(window, self.size),
            None => {
                let mut view =
                    View::of(&live.unwrap_or(Bounds::new(0, 0, 1, 1)), (width - 2, height - 2));
                view.resize((view.width + 2, view.height + 2));
                view
            }
        };
        let scale = (width / view.width).min(height / view.height).clamp(1, CELL_PIXELS);
        Ok((view, scale))
    }
}

impl Pattern {
    /// Draws the pattern as a PNG. Where a pixel holds many cells, it is shaded by their density.
    pub fn write_png(&self, out: impl Write, drawing: &Drawing, control: &Control) -> Result<()> {
        let (view, scale) = drawing.frame(self.bounds())?;
        Ok(self.picture(&view, scale, control)?.write_png(out, &palette())?)
    }

    fn picture(&self, view: &View, scale: usize, control: &Control) -> Result<Picture> {
        Ok(self.shade(view, control)?.enlarged(scale))
    }
}

impl Universe {
    /// Draws the run as a GIF, and ends at its last frame. By default the picture fits the whole run.
    pub fn write_gif(
        &mut self,
        out: impl Write,
        drawing: &Drawing,
        Frames { generations, every, frame_time }: &Frames,
        control: &Control,
    ) -> Result<()> {
        if *generations > every * MAX_FRAMES {
            return Err(Error::Unsupported(format!(
                "an animation has at most {MAX_FRAMES} steps: take more generations in each"
            )));
        }
        let mut live = self.bounds();
        if drawing.window.is_none() {
            self.clone().advance_in_steps(generations, every, control, |now| {
                live = live.take().into_iter().chain(now.bounds()).reduce(|a, b| a.union(&b));
                Ok::<_, Error>(())
            })?;
        }
        let (view, scale) = drawing.frame(live)?;
        let (width, height) = (view.width * scale, view.height * scale);
        let mut animation = Animation::new(out, Size::new(width, height), &palette())?;
        self.advance_in_steps(generations, every, control, |now| {
            let picture = now.to_pattern(control)?.picture(&view, scale, control)?;
            animation.add(*frame_time, |y, row| {
                row.copy_from_slice(picture.row(y));
                Ok::<_, Error>(())
            })
        })?;
        animation.finish()?;
        Ok(())
    }
}

/// Paper, and then one hue from light to dark, which needs no colour vision.
fn palette() -> [Color; DARKEST as usize + 1] {
    let blend = |from: Color, to: Color, part: usize, whole: usize| {
        array::from_fn(|i| {
            ((usize::from(from[i]) * (whole - part) + usize::from(to[i]) * part) / whole) as u8
        })
    };
    array::from_fn(|shade| match shade {
        0 => PAPER,
        1..=8 => blend(SKY, BLUE, shade - 1, 7),
        _ => blend(BLUE, INK, shade - 8, 9),
    })
}
