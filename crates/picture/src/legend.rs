//! What the colours of a picture mean. Keys run along a line like words, and wrap like them.

use crate::canvas::{Canvas, Stroke};
use crate::color::{Color, GREY, SLATE};
use crate::geometry::{Point, Size};
use crate::text::{Font, Lettering};

const SWATCH: usize = 16;
/// From a sample to its label, from key to key, and from line to line.
const SPACE: usize = 8;
pub(crate) const KEY_GAP: usize = 28;
const LINE_GAP: usize = 8;
const LABEL: Lettering = Lettering::new(Font::Normal);
const TICK: Lettering = Lettering::new(Font::Small).colored(SLATE).centred();

/// One entry of a legend.
#[derive(Debug, Clone, PartialEq)]
pub enum Key {
    /// An area's colour, and its label.
    Swatch(Color, String),
    /// A line's look, and its label.
    Line(Stroke, String),
    /// Colours for the ranges of a quantity.
    Scale {
        /// The quantity and its unit.
        label: String,
        /// From the lowest range up.
        colors: Vec<Color>,
        /// The value at the start of each range, and at the end of the last. Any may be empty.
        ticks: Vec<String>,
    },
}

impl Key {
    pub(crate) fn size(&self) -> Size {
        match self {
            Self::Swatch(_, label) | Self::Line(_, label) => {
                let text = LABEL.font.measure(label);
                Size::new(SWATCH + SPACE + text.width, text.height)
            }
            Self::Scale { label, colors, ticks } => {
                let (text, step) = (LABEL.font.measure(label), range_width(ticks));
                let height = text.height + SWATCH + TICK.font.measure("").height + SPACE;
                let bar = colors.len() * step + overhang(ticks.first()) + overhang(ticks.last());
                Size::new(text.width.max(bar), height)
            }
        }
    }

    pub(crate) fn draw(&self, canvas: &mut Canvas, corner: Point) {
        let beside = corner.offset((SWATCH + SPACE) as i32, 0);
        match self {
            Self::Swatch(color, label) => {
                boxes(canvas, corner.offset(0, 2), SWATCH, &[*color]);
                canvas.text(label, beside, LABEL);
            }
            Self::Line(stroke, label) => {
                canvas.line(corner.offset(1, 10), corner.offset(SWATCH as i32 - 2, 10), *stroke);
                canvas.text(label, beside, LABEL);
            }
            Self::Scale { label, colors, ticks } => {
                canvas.text(label, corner, LABEL);
                let below_label = LABEL.font.measure(label).height + SPACE / 2;
                let bar = corner.offset(overhang(ticks.first()) as i32, below_label as i32);
                let step = range_width(ticks);
                boxes(canvas, bar, step, colors);
                for (tick, x) in ticks.iter().zip((0..).step_by(step)) {
                    canvas.text(tick, bar.offset(x, (SWATCH + SPACE / 2) as i32), TICK);
                }
            }
        }
    }
}

/// The top left corner of each key in a legend that is `width` wide, and the legend's height.
pub(crate) fn lay_out(keys: &[Key], width: usize) -> (Vec<Point>, usize) {
    let (mut x, mut y, mut bottom) = (0, 0, 0);
    let corners = keys.iter().map(Key::size).map(|size| {
        if x > 0 && x + size.width > width {
            (x, y) = (0, bottom + LINE_GAP);
        }
        let corner = Point::new(x as i32, y as i32);
        (x, bottom) = (x + size.width + KEY_GAP, bottom.max(y + size.height));
        corner
    });
    (corners.collect(), bottom)
}

/// Colours side by side, in an outline that shows the palest against the paper.
fn boxes(canvas: &mut Canvas, corner: Point, width: usize, colors: &[Color]) {
    canvas.fill(corner, Size::new(colors.len() * width + 1, SWATCH), GREY);
    for (&color, x) in colors.iter().zip((1..).step_by(width)) {
        canvas.fill(corner.offset(x, 1), Size::new(width - 1, SWATCH - 2), color);
    }
}

fn range_width(ticks: &[String]) -> usize {
    let widest = ticks.iter().map(|tick| TICK.font.measure(tick).width).max();
    (widest.unwrap_or(0) + SPACE).max(2 * SWATCH)
}

/// How far the tick at an end of a scale sticks out.
fn overhang(tick: Option<&String>) -> usize {
    tick.map_or(0, |tick| TICK.font.measure(tick).width / 2)
}
