//! Coordinates along the top and the left of the cells, at round numbers.

use gridwright_life::{BigInt, BigUint};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;

use super::camera::Camera;

/// The most characters in a label. Where they do not suffice, the status line has to do.
pub const LABEL_WIDTH: u16 = 6;

/// Labels the columns and rows of the `field`, which has room for that above it and to its left.
pub fn draw(camera: &Camera, field: Rect, buffer: &mut Buffer) {
    let (view, style, width) = (&camera.view, Style::new().dim(), usize::from(LABEL_WIDTH));
    let (shown, magnification) = (view.bounds(), camera.magnification);
    let spacing = |halves: usize| (BigUint::from(halves) << view.zoom_out()) / magnification;
    let place = |dot: &BigInt| u16::try_from(dot * magnification).ok();
    for (x, label) in ticks(&shown.x, &shown.width, &spacing(2 * width)) {
        let fits = |&column: &u16| usize::from(column) + label.len() < field.width.into();
        if let Some(column) = place(&view.dot_of(&x, &shown.y)[0]).filter(fits) {
            buffer.set_string(field.x + column, field.y - 1, format!("╷{label}"), style);
        }
    }
    for (y, label) in ticks(&shown.y, &shown.height, &spacing(8)) {
        let row = place(&view.dot_of(&shown.x, &y)[1]).map(|halves| halves / 2);
        if let Some(row) = row.filter(|&row| row < field.height) {
            let left = field.x - LABEL_WIDTH - 1;
            buffer.set_string(left, field.y + row, format!("{label:>width$}╶"), style);
        }
    }
}

/// The round numbers among `count` from `first` on that are `spacing` apart or more, with labels.
fn ticks(first: &BigInt, count: &BigUint, spacing: &BigUint) -> Vec<(BigInt, String)> {
    let power = BigUint::from(10u8).pow(spacing.to_string().len() as u32 - 1);
    let steps = [1u8, 2, 5].into_iter().map(|factor| &power * factor);
    let step = BigInt::from(steps.clone().find(|step| step >= spacing).unwrap_or(&power * 10u8));
    let end = first + BigInt::from(count.clone());
    let multiples = std::iter::successors(Some(first / &step * &step), |at| Some(at + &step));
    let shown = multiples.skip_while(|at| at < first).take_while(|at| *at < end);
    shown.filter_map(|at| label(&at).map(|label| (at, label))).collect()
}

/// The exact number, as `-2500` or `25e9`, if either is short enough.
fn label(at: &BigInt) -> Option<String> {
    let digits = at.to_string();
    let figures = digits.trim_end_matches('0');
    let scientific = format!("{figures}e{}", digits.len() - figures.len());
    [digits, scientific].into_iter().find(|label| label.len() <= LABEL_WIDTH.into())
}

/// A whole number, to seven figures if it has more than thirteen.
pub fn short(number: impl ToString) -> String {
    let text = number.to_string();
    let (sign, digits) = text.split_at(usize::from(text.starts_with('-')));
    match digits.len() {
        ..=13 => text.clone(),
        length => format!("{sign}{}.{}e{}", &digits[..1], &digits[1..7], length - 1),
    }
}
