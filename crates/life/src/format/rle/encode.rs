//! Writing Extended RLE.

use std::io::{self, Write};

use gridwright_base::Control;

use crate::error::Result;
use crate::format::write::{HASH_MARKERS, spelled_out};
use crate::patch::Patches;
use crate::{Error, Pattern};

const LINE_LENGTH: usize = 70;

pub fn write(pattern: &Pattern, out: &mut impl Write, control: &Control) -> Result<()> {
    let bounds = spelled_out(pattern)?;
    write!(out, "#CXRLE Pos={},{}", bounds.x, bounds.y)?;
    match pattern.generation.bits() {
        0 => writeln!(out)?,
        _ => writeln!(out, " Gen={}", pattern.generation)?,
    }
    pattern.metadata().write(out, HASH_MARKERS)?;
    writeln!(out, "x = {}, y = {}, rule = {}", bounds.width, bounds.height, pattern.rule)?;

    let mut runs = Runs { out, line: [0; _], length: 0 };
    // The live run that may yet grow, which ends at `x`.
    let (mut x, mut y, mut live) = (0, 0, 0);
    pattern.cells.words(bounds.wrapped_corner(), |mut at, row, mut bits| {
        control.checkpoint()?;
        if row != y {
            runs.push(live, b'o')?;
            runs.push(row - y, b'$')?;
            (x, y, live) = (0, row, 0);
        }
        while bits != 0 {
            let gap = bits.trailing_zeros();
            let length = (bits >> gap).trailing_ones();
            let start = at + i64::from(gap);
            if start != x {
                runs.push(std::mem::take(&mut live), b'o')?;
                runs.push(start - x, b'b')?;
            }
            (live, x) = (live + i64::from(length), start + i64::from(length));
            (at, bits) = (x, bits.unbounded_shr(gap + length));
        }
        Ok::<_, Error>(())
    })?;
    runs.push(live, b'o')?;
    runs.push(1, b'!')?;
    Ok(runs.end_line(runs.length)?)
}

struct Runs<'a, W> {
    out: &'a mut W,
    /// With room for the longest run past the end.
    line: [u8; LINE_LENGTH + 32],
    length: usize,
}

impl<W: Write> Runs<'_, W> {
    #[inline(always)]
    fn push(&mut self, count: i64, letter: u8) -> io::Result<()> {
        let start = self.length;
        match count {
            0 => return Ok(()),
            1..=9 => {
                self.line[start] = b'0' + count as u8;
                self.length += usize::from(count > 1);
            }
            _ => {
                let mut buffer = itoa::Buffer::new();
                let digits = buffer.format(count).as_bytes();
                self.length += digits.len();
                self.line[start..self.length].copy_from_slice(digits);
            }
        }
        self.line[self.length] = letter;
        self.length += 1;
        if self.length > LINE_LENGTH { self.end_line(start) } else { Ok(()) }
    }

    /// Writes the line up to `end`, and keeps the rest for the next.
    fn end_line(&mut self, end: usize) -> io::Result<()> {
        self.out.write_all(&self.line[..end])?;
        self.line.copy_within(end..self.length, 0);
        self.length -= end;
        self.out.write_all(b"\n")
    }
}
