//! Writing plaintext: rows of `.` and `O`.

use std::io::Write;

use gridwright_base::Control;
use gridwright_grid::set_bits;
use num_traits::ToPrimitive;

use super::spelling::{MAX_CELLS, spelled_out};
use crate::error::Result;
use crate::patch::Patches;
use crate::{Error, Pattern};

pub fn write(pattern: &Pattern, out: &mut impl Write, control: &Control) -> Result<()> {
    const MAX_WIDTH: usize = 1 << 27;
    let bounds = spelled_out(pattern)?;
    let width = bounds.width.to_usize().filter(|&width| width <= MAX_WIDTH);
    let Some(width) = width.filter(|_| &bounds.width * &bounds.height <= MAX_CELLS.into()) else {
        return Err(Error::Unsupported(format!(
            "a pattern of {bounds} is too large for plaintext: write RLE or macrocell"
        )));
    };
    pattern.metadata().write(out, ["!Name: ", "!Author: ", "!"])?;
    control.ensure_memory(width as u64)?;
    let mut row = vec![b'.'; width.max(1) + 1];
    row[width.max(1)] = b'\n';
    let mut written = 0;
    pattern.cells.words(bounds.wrapped_corner(), |x, y, bits| {
        while written < y {
            control.checkpoint()?;
            out.write_all(&row)?;
            row[..width].fill(b'.');
            written += 1;
        }
        set_bits(bits).for_each(|bit| row[(x + bit as i64) as usize] = b'O');
        Ok::<_, Error>(())
    })?;
    Ok(out.write_all(&row)?)
}
