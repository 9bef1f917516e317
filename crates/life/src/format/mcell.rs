//! Mirek's Cellebration, in which every line has a tag.
//!
//! ```text
//! #MCell 4.20
//! #RULE 345/2/4       or #GOLLY and a name; the first of them counts
//! #BOARD 60x40
//! #WRAP 1
//! #D a comment
//! #L .A$2.B$3C        runs, in which `a` to `j` add 24 to 240 to the next letter's state
//! ```

use gridwright_base::text::quoted;
use num_bigint::BigInt;

use super::builder::PatternBuilder;
use super::lines::Lines;
use crate::error::Result;
use crate::patch::low_bits;
use crate::quadtree::Layers;
use crate::text::numbers;

/// MCell's own tables for the two rules that Golly knows them by.
const LIFE: &str = "1,0,0,0,0,0,1,0,0,0,0,0,0,0,0,1,1";
const HISTORY: &str = "1,0,1,0,0,0,1,0,0,0,0,0,0,2,2,1,1,2,2,2,2,2,0,2,2,2,1,2,2,2,2,2";
/// MCell's boards are far smaller.
const MAX_EXTENT: i64 = 1 << 30;

#[derive(Default)]
struct Reader {
    rule: Option<(u64, String)>,
    board: Option<[i64; 2]>,
    wraps: bool,
    /// Whether the lines above have been made into a rule.
    has_started: bool,
    /// A longer table of the History rule numbers its marks in another way.
    has_extended_marks: bool,
    x: i64,
    y: i64,
    count: i64,
    prefix: u32,
}

pub fn read(lines: &mut Lines, builder: &mut PatternBuilder) -> Result<Layers> {
    let mut reader = Reader::default();
    while lines.advance()? {
        let line = lines.line();
        let (tag, text) =
            line.split_at(line.iter().position(u8::is_ascii_whitespace).unwrap_or(line.len()));
        match (&*tag.to_ascii_uppercase(), text.trim_ascii()) {
            (b"#L", runs) => {
                reader.start(builder)?;
                runs.iter().try_for_each(|&byte| reader.take(byte, lines, builder))?;
            }
            (b"#GOLLY" | b"#RULE", rule) => {
                reader.rule.get_or_insert((lines.number(), String::from_utf8_lossy(rule).into()));
            }
            (b"#BOARD", size) => {
                let size = numbers(&Vec::from_iter(
                    size.iter().map(|&it| if it | 32 == b'x' { b' ' } else { it }),
                ));
                reader.board = Some(size.ok_or_else(|| lines.expected("`#BOARD 60x40`"))?);
            }
            (b"#WRAP", flag) => reader.wraps = flag != b"0",
            (b"#D" | b"#N", _) => builder.add_comment(line)?,
            (tag, _) if tag.is_empty() || tag.starts_with(b"#") => {}
            _ if super::prose::ends_rows(line) => {
                lines.put_back();
                break;
            }
            _ => return Err(lines.expected("a line that starts with a tag such as `#L`")),
        }
    }
    reader.start(builder)?;
    if reader.count > 0 || reader.prefix > 0 {
        return Err(lines.fault("the pattern is cut short: it ends within a run"));
    }
    let cells = builder.cells()?;
    let (Some((width, height)), Some(bounds)) =
        (builder.rule.topology()?.map(|it| it.size()), cells.occupied().bounds())
    else {
        return Ok(cells);
    };
    // As in MCell and Golly, an odd cell to spare goes before the pattern.
    let shift =
        |room: i64, size| ((room + 1 - BigInt::from(size)) / 2u8).max(BigInt::ZERO) - room / 2;
    Ok(cells.shifted(
        &shift(width, bounds.width),
        &shift(height, bounds.height),
        builder.control,
    )?)
}

impl Reader {
    fn start(&mut self, builder: &mut PatternBuilder) -> Result<()> {
        if std::mem::replace(&mut self.has_started, true) {
            return Ok(());
        }
        let (line, rule) = self.rule.as_ref().map_or((1, "Life"), |(line, rule)| (*line, rule));
        self.has_extended_marks = rule.strip_prefix(HISTORY).is_some_and(|rest| !rest.is_empty());
        let rule = match rule {
            _ if rule.starts_with(HISTORY) => "LifeHistory",
            _ if rule.trim_end_matches([',', '0']) == LIFE => "Life",
            _ => rule,
        };
        let grid = self.board.filter(|_| !rule.contains(':')).map(|[width, height]| {
            format!(":{}{width},{height}", if self.wraps { 'T' } else { 'P' })
        });
        builder.rule.state(&format!("{rule}{}", grid.unwrap_or_default()), line);
        builder.rule.topology().map(drop)
    }

    fn take(&mut self, byte: u8, lines: &Lines, builder: &mut PatternBuilder) -> Result<()> {
        let run = self.count.max(1);
        match byte {
            b'A'..=b'X' => {
                let state = match 24 * std::mem::take(&mut self.prefix) + u32::from(byte - b'A') + 1
                {
                    3 if self.has_extended_marks => 5,
                    5 if self.has_extended_marks => 3,
                    8 if self.has_extended_marks => 4,
                    state => state,
                };
                // MCell colours the cells of a two-state rule by their age, and saves that.
                let known = if state < builder.rule.states() { state } else { 1 };
                let state = builder.rule.allow(known, lines.number()).unwrap_or(1);
                for done in (0..run).step_by(64) {
                    let bits = low_bits((run - done).min(64) as u32);
                    builder.paint_state(self.x + done, self.y, bits, state, lines)?;
                }
                (self.x, self.count) = (self.x + run, 0);
            }
            b'0'..=b'9' if self.prefix == 0 => {
                self.count = 10 * self.count + i64::from(byte - b'0')
            }
            b'a'..=b'j' if self.prefix == 0 => self.prefix = u32::from(byte - b'a') + 1,
            b'.' if self.prefix == 0 => (self.x, self.count) = (self.x + run, 0),
            b'$' if self.prefix == 0 => (self.x, self.y, self.count) = (0, self.y + run, 0),
            b' ' | b'\t' => {}
            _ => {
                let cause = format!(
                    "expected a count, `.`, `$` or a state's letter, found {}",
                    quoted([byte])
                );
                return Err(lines.fault(cause));
            }
        }
        if self.count.max(self.x).max(self.y) > MAX_EXTENT {
            return Err(lines.fault("a pattern in MCell's format spans at most 2^30 cells"));
        }
        Ok(())
    }
}
