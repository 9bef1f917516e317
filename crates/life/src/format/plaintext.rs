//! Pictures of `.` and `O`: plaintext, and Life 1.05, whose `#P` lines place blocks of rows.

use std::io::Write;

use gridwright_base::Control;
use gridwright_grid::set_bits;
use num_traits::ToPrimitive;

use super::builder::PatternBuilder;
use super::lines::Lines;
use super::write::{MAX_CELLS, spelled_out};
use crate::error::Result;
use crate::patch::Patches;
use crate::quadtree::Layers;
use crate::{Error, Pattern};

fn is_live(byte: u8) -> bool {
    matches!(byte, b'O' | b'*' | b'o' | b'X')
}

pub fn is_row(line: &[u8]) -> bool {
    line.iter().all(|&byte| is_live(byte) || matches!(byte, b'.' | b' ' | b'\t'))
}

pub fn read(lines: &mut Lines, builder: &mut PatternBuilder) -> Result<Layers> {
    builder.rule.topology()?;
    let (mut left, mut y, mut placed, mut indent) = (0, 0, false, None);
    while lines.advance()? {
        if builder.take_remark(lines)? {
            continue;
        }
        if let Some(position) = builder.position.take() {
            let near = position[0].to_i64().zip(position[1].to_i64());
            (left, y) =
                near.ok_or_else(|| lines.fault("a block is more than 2^61 from the origin"))?;
            placed = true;
        }
        let row = lines.line();
        if row.is_empty() {
            // Life 1.05 writes an empty row as a dot, so there a blank line means nothing.
            y = y.saturating_add(i64::from(!placed));
            continue;
        }
        if !is_row(row) {
            return Err(lines.expected("a row of `.` and `O` or `*`"));
        }
        let margin = lines.untrimmed().len() - lines.untrimmed().trim_ascii_start().len();
        if *indent.get_or_insert(margin) != margin || row.iter().any(u8::is_ascii_whitespace) {
            return Err(
                lines.fault("spaces in a row could be cells or padding: write dead cells as `.`")
            );
        }
        for (index, cells) in row.chunks(64).enumerate() {
            let bits = cells.iter().rfold(0, |bits, &cell| 2 * bits + u64::from(cell != b'.'));
            builder.paint(left.saturating_add(64 * index as i64), y, bits, lines)?;
        }
        y += 1;
    }
    let cells = if placed { builder.cells()? } else { builder.unplaced_cells()? };
    if builder.has_row_of_hashes && cells.is_empty() {
        return Err(lines.fault("`#` starts a comment: write live cells as `O` or `*`"));
    }
    Ok(cells)
}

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
