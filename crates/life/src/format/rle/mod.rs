//! Run-length encoding, and Golly's Extended RLE.
//!
//! ```text
//! #CXRLE Pos=-1,-1 Gen=4
//! x = 3, y = 3, rule = B3/S23
//! bo$2bo$3o!
//! ```

mod decode;
mod encode;
mod header;
mod short_runs;
mod states;

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use super::builder::PatternBuilder;
use super::lines::Lines;
use super::markup::FENCE;
use crate::error::Result;
use crate::patch::REACH;
use crate::quadtree::Layers;
use decode::Decoder;
pub use encode::write;
pub use header::{has_size, inline_header, inline_runs, is_header, is_plain_runs, may_be_runs};

pub fn read(lines: &mut Lines, builder: &mut PatternBuilder) -> Result<Layers> {
    lines.advance()?;
    let size = if is_header(lines.line()) {
        Some(header::read(lines, builder)?)
    } else {
        lines.put_back();
        None
    };
    let (mut decoder, mut far) = (None, None);
    let mut ended = false;
    while !ended && lines.advance()? {
        let line = lines.line();
        if line == FENCE || is_header(line) {
            lines.put_back();
            break;
        } else if line.is_empty() || line[0] == b'#' && builder.take_remark(lines)? {
            continue;
        }
        let decoder = match &mut decoder {
            Some(decoder) => decoder,
            None => {
                let start = start(builder, size)?;
                let near =
                    |at: &BigInt| at.to_i64().filter(|at| at.unsigned_abs() < REACH as u64 / 2);
                let origin = near(&start[0]).zip(near(&start[1]));
                far = origin.is_none().then_some(start);
                decoder.insert(Decoder::new(origin.unwrap_or_default(), line, builder))
            }
        };
        ended = decoder.decode(lines, builder)?;
    }
    builder.rule.topology()?;
    let rows = decoder.as_ref().map_or(0, Decoder::rows);
    match size {
        _ if ended => {}
        Some([_, height]) if rows < height => {
            return Err(lines.fault(format!(
                "the file is cut short: it ends in row {rows} of {height}, with no `!`"
            )));
        }
        None if rows < 2 => {
            return Err(lines.fault("expected a pattern: an RLE with no header ends with `!`"));
        }
        _ => {}
    }
    decoder.map_or(Ok(()), |decoder| decoder.finish(lines, builder))?;
    if let Some(end) = memchr::memchr(b'!', lines.line()).filter(|_| ended) {
        lines.resume_at(end + 1);
    }
    match far {
        Some([x, y]) => Ok(builder.cells()?.shifted(&x, &y, builder.control)?),
        None if size.is_none() && builder.position.is_none() => builder.unplaced_cells(),
        None => builder.cells(),
    }
}

/// Where the first row starts. On a bounded grid this follows Golly: a pattern whose stated size
/// fits is centred, and any other starts in the grid's corner.
fn start(builder: &PatternBuilder, size: Option<[u64; 2]>) -> Result<[BigInt; 2]> {
    let grid = builder.rule.topology()?.map(|topology| <[i64; 2]>::from(topology.size()));
    Ok(match (&builder.position, grid, size) {
        (Some(position), ..) => position.clone(),
        (None, Some(grid), Some(size)) => {
            let grid = grid.map(i64::unsigned_abs);
            let fits = (0..2).all(|i| size[i] > 0 && (size[i] <= grid[i] || grid[i] == 0));
            if fits { size } else { grid }.map(|length| -BigInt::from(length / 2))
        }
        _ => Default::default(),
    })
}
