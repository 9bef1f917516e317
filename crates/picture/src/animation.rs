//! Looping GIFs. Each frame stores only the rectangle in which it differs from the last.

use std::io::{self, Write};
use std::ops::Range;
use std::time::Duration;

use crate::color::Color;
use crate::picture::{Picture, sides};

/// A GIF being written, a frame at a time.
pub struct Animation<W: Write> {
    encoder: gif::Encoder<W>,
    size: (usize, usize),
    centiseconds: u16,
    shown: Option<Picture>,
}

impl<W: Write> Animation<W> {
    /// Starts a GIF that shows each frame for `frame_time`, or for the 20 ms below which browsers
    /// slow it down.
    pub fn new(
        out: W,
        width: usize,
        height: usize,
        palette: &[Color],
        frame_time: Duration,
    ) -> io::Result<Self> {
        let size = (width, height);
        let (width, height) = sides("GIF", u16::MAX.into(), size)?;
        let mut encoder =
            gif::Encoder::new(out, width, height, palette.as_flattened()).map_err(as_io)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(as_io)?;
        let centiseconds = (frame_time.as_millis() / 10).clamp(2, u16::MAX.into()) as u16;
        Ok(Self { encoder, size, centiseconds, shown: None })
    }

    /// Appends a frame, and panics if it is not of the animation's size.
    pub fn add(&mut self, picture: Picture) -> io::Result<()> {
        assert_eq!((picture.width(), picture.height()), self.size, "frames share one size");
        let (columns, rows) = match &self.shown {
            None => (0..picture.width(), 0..picture.height()),
            Some(shown) => difference(shown, &picture).unwrap_or((0..1, 0..1)),
        };
        let pixels: Vec<_> = rows.clone().map(|y| &picture.row(y)[columns.clone()]).collect();
        let frame = gif::Frame {
            left: columns.start as u16,
            top: rows.start as u16,
            width: columns.len() as u16,
            height: rows.len() as u16,
            delay: self.centiseconds,
            dispose: gif::DisposalMethod::Keep,
            buffer: pixels.concat().into(),
            ..gif::Frame::default()
        };
        self.shown = Some(picture);
        self.encoder.write_frame(&frame).map_err(as_io)
    }

    /// Ends the GIF.
    pub fn finish(self) -> io::Result<()> {
        self.encoder.into_inner().map_err(as_io)?.flush()
    }
}

/// The columns and rows of the smallest rectangle that holds every changed pixel.
fn difference(old: &Picture, new: &Picture) -> Option<(Range<usize>, Range<usize>)> {
    let changed_rows = (0..new.height()).filter(|&y| old.row(y) != new.row(y));
    let spans = changed_rows.filter_map(|y| {
        let pairs = || old.row(y).iter().zip(new.row(y));
        let first = pairs().position(|(old, new)| old != new)?;
        let last = pairs().rposition(|(old, new)| old != new)?;
        Some((first..last + 1, y..y + 1))
    });
    spans.reduce(|(columns, rows), (span, row)| {
        (columns.start.min(span.start)..columns.end.max(span.end), rows.start..row.end)
    })
}

fn as_io(error: gif::EncodingError) -> io::Error {
    match error {
        gif::EncodingError::Io(error) => error,
        other => io::Error::other(other),
    }
}
