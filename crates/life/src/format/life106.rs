//! Life 1.06: a line `x y` for each live cell.

use std::io::Write;

use gridwright_base::Control;
use gridwright_grid::set_bits;

use super::builder::PatternBuilder;
use super::lines::Lines;
use super::prose::ends_rows;
use super::reading::{Evidence, Reading};
use super::spelling::spelled_out;
use crate::error::Result;
use crate::patch::Patches;
use crate::text::numbers;
use crate::{Error, Pattern};

pub fn read(lines: &mut Lines, builder: &mut PatternBuilder) -> Result<Reading> {
    builder.rule.topology()?;
    let (mut count, mut is_binary) = (0u64, true);
    while lines.advance()? {
        if let Some([x, y]) = numbers(lines.line()) {
            builder.paint(x, y, 1, lines)?;
            (count, is_binary) = (count + 1, is_binary && (x | y) & !1 == 0);
        } else if ends_rows(lines.line()) {
            lines.put_back();
            break;
        } else if !lines.line().is_empty() && !builder.take_remark(lines)? {
            return Err(lines.expected("a cell's `x y`, each within 2^61"));
        }
    }
    if is_binary && count > 1 && !builder.is_life_10x {
        return Err(lines.fault(
            "pairs of 0 and 1 could be cells or coordinates: write rows with no gaps, or start with `#Life 1.06`",
        ));
    }
    let evidence =
        if count > 1 || builder.is_life_10x { Evidence::Plain } else { Evidence::Slight };
    Ok(Reading { cells: builder.cells(), evidence })
}

pub fn write(pattern: &Pattern, out: &mut impl Write, control: &Control) -> Result<()> {
    if !spelled_out(pattern)?.is_within_reach() {
        let cause =
            "Life 1.06 holds no cell more than 2^61 from the origin: write RLE or macrocell";
        return Err(Error::Unsupported(cause.into()));
    }
    writeln!(out, "#Life 1.06")?;
    let (mut column, mut row) = (itoa::Buffer::new(), itoa::Buffer::new());
    pattern.cells.words((0, 0), |x, y, bits| {
        control.checkpoint()?;
        let row = row.format(y);
        for bit in set_bits(bits) {
            let line = [column.format(x + bit as i64), " ", row, "\n"];
            line.iter().try_for_each(|piece| out.write_all(piece.as_bytes()))?;
        }
        Ok(())
    })
}
