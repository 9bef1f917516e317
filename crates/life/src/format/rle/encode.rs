//! Writing Extended RLE.

use std::io::{self, Write};

use gridwright_base::Control;

use super::states;
use crate::error::Result;
use crate::format::spelling::{HASH_MARKERS, spelled_out};
use crate::patch::Patches;
use crate::quadtree::Layers;
use crate::{Bounds, Error, Pattern};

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
    if pattern.rule.states() == 2 {
        write_two_states(&pattern.cells, &bounds, &mut runs, control)?;
    } else {
        write_states(&pattern.cells, &bounds, &mut runs, control)?;
    }
    runs.push(1, b'!')?;
    runs.end_line(runs.length)?;
    Ok(pattern.rule.embedded_text().map_or(Ok(()), |text| write!(out, "\n{text}"))?)
}

fn write_states(
    cells: &Layers,
    bounds: &Bounds,
    runs: &mut Runs<impl Write>,
    control: &Control,
) -> Result<()> {
    let moved = (!cells.occupied().is_within_reach())
        .then(|| cells.shifted(&-&bounds.x, &-&bounds.y, control))
        .transpose()?;
    let (cells, (left, top)) =
        moved.as_ref().map_or((cells, bounds.wrapped_corner()), |moved| (moved, (0, 0)));
    // The run that may yet grow, which ends at `x`.
    let (mut x, mut y, mut length, mut state) = (left, top, 0, 1);
    cells.each_state(|at, row, next| {
        if (at, row, next) != (x, y, state) || at % 4096 == 0 && control.is_cancelled() {
            control.checkpoint()?;
            runs.push_state(std::mem::take(&mut length), state)?;
            runs.push(row - y, b'$')?;
            runs.push(at - if row == y { x } else { left }, b'.')?;
        }
        (x, y, length, state) = (at + 1, row, length + 1, next);
        Ok::<_, Error>(())
    })?;
    Ok(runs.push_state(length, state)?)
}

fn write_two_states(
    cells: &Layers,
    bounds: &Bounds,
    runs: &mut Runs<impl Write>,
    control: &Control,
) -> Result<()> {
    // The live run that may yet grow, which ends at `x`.
    let (mut x, mut y, mut live) = (0, 0, 0);
    cells.words(bounds.wrapped_corner(), |mut at, row, mut bits| {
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
    Ok(runs.push(live, b'o')?)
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
        self.push_prefixed(count, (None, letter))
    }

    #[inline(always)]
    fn push_state(&mut self, count: i64, state: u8) -> io::Result<()> {
        self.push_prefixed(count, states::spell(state))
    }

    #[inline(always)]
    fn push_prefixed(&mut self, count: i64, (prefix, letter): (Option<u8>, u8)) -> io::Result<()> {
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
        for byte in prefix.into_iter().chain([letter]) {
            self.line[self.length] = byte;
            self.length += 1;
        }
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
