//! Pictures with a character for each cell: plaintext; Life 1.05, whose `#P` lines place blocks of
//! rows; dblife, whose rows have counts; and rows of `#`.

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use super::builder::PatternBuilder;
use super::lines::Lines;
use super::prose::ends_rows;
use super::reading::{Evidence, Reading};
use crate::error::Result;
use crate::patch::low_bits;

const LIVE_LETTERS: &[u8] = b"O*oX";
/// The longest run in a dblife row.
const MAX_COUNT: u32 = 1 << 24;

/// How a row writes its live cells.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Alphabet {
    /// It has none.
    Dots,
    Letters,
    Hashes,
    Counts,
}

fn alphabet(row: &[u8]) -> Option<Alphabet> {
    let mut seen = [false; 256];
    row.iter().for_each(|&byte| seen[usize::from(byte)] = true);
    let mut take = |bytes: &[u8]| {
        bytes.iter().filter(|&&byte| std::mem::take(&mut seen[usize::from(byte)])).count() > 0
    };
    let (spaces, dots, counts, hashes) =
        (take(b" \t"), take(b"."), take(b"0123456789"), take(b"#"));
    let (capital, others) = (take(&LIVE_LETTERS[..1]), take(&LIVE_LETTERS[1..]));
    match (counts, hashes, capital || others) {
        _ if seen.contains(&true) => None,
        (false, false, false) => Some(Alphabet::Dots),
        (false, false, true) => Some(Alphabet::Letters),
        (false, true, false) => Some(Alphabet::Hashes),
        (true, false, _)
            if (capital || dots) && !others && !spaces && !row[row.len() - 1].is_ascii_digit() =>
        {
            Some(Alphabet::Counts)
        }
        _ => None,
    }
}

pub fn is_row(line: &[u8]) -> bool {
    alphabet(line).is_some()
}

/// Whether a row's cells have a space between each two, and nowhere else.
fn is_spaced(row: &[u8]) -> bool {
    row.iter().enumerate().all(|(index, byte)| byte.is_ascii_whitespace() == (index % 2 == 1))
}

#[derive(Default)]
struct Reader {
    left: i64,
    y: i64,
    rows: u64,
    /// What the last tag before the rows said.
    position: Option<[BigInt; 2]>,
    indent: Option<usize>,
    has_dots: bool,
    has_letters: bool,
    has_hashes: bool,
    /// Whether a letter has come that prose does not use as a mark, as it does `*`.
    has_plain_letter: bool,
    /// Whether rows of more than one cell have spaces between them, and the first line that does.
    spacing: Option<(bool, u64)>,
}

pub fn read(lines: &mut Lines, builder: &mut PatternBuilder) -> Result<Reading> {
    builder.rule.topology()?;
    let mut reader = Reader::default();
    while lines.advance()? {
        let row = lines.line();
        let alphabet = alphabet(row);
        // A row that starts with `#` is a comment, unless `#` is how this picture writes its cells.
        let is_row = alphabet.is_some()
            && (!row.starts_with(b"#") || !reader.has_letters && !builder.is_life_10x);
        if row.is_empty() {
            // Life 1.05 writes an empty row as a dot, so there a blank line means nothing.
            reader.y = reader
                .y
                .saturating_add(i64::from(reader.position.is_none() && !builder.is_life_10x));
        } else if let Some(alphabet) = alphabet.filter(|_| is_row) {
            reader.take(alphabet, lines, builder)?;
        } else if ends_rows(row)
            || !row.starts_with(b"#")
                && !row.starts_with(b"!")
                && reader.evidence() != Evidence::Plain
        {
            lines.put_back();
            break;
        } else if !builder.take_remark(lines)? {
            return Err(lines.expected("a row of `.` and `O`, `*` or `#`"));
        }
    }
    let evidence = if builder.is_life_10x { Evidence::Plain } else { reader.evidence() };
    let cells =
        if reader.position.is_some() { builder.cells()? } else { builder.unplaced_cells()? };
    if matches!(evidence, Evidence::Hashes { .. }) {
        reader.give_back_position(builder);
    }
    // With no dot to show it, `O O` may be three cells or two.
    let cells = match reader.spacing {
        Some((true, line)) if !reader.has_dots => Err(ambiguous_spaces(line)),
        _ => Ok(cells),
    };
    Ok(Reading { cells, evidence })
}

fn ambiguous_spaces(line: u64) -> crate::Error {
    let cause = "spaces in a row could be cells or padding: write dead cells as `.`";
    gridwright_base::text::TextError::at(line, cause).into()
}

impl Reader {
    fn evidence(&self) -> Evidence {
        match self.rows {
            _ if self.has_plain_letter => Evidence::Plain,
            _ if self.has_hashes && !self.has_dots => Evidence::Hashes { rows: self.rows },
            2.. if self.has_letters || self.has_hashes => Evidence::Plain,
            _ => Evidence::Slight,
        }
    }

    /// Rows of `#` that were only comments leave the position to the pattern that follows them.
    fn give_back_position(&mut self, builder: &mut PatternBuilder) {
        builder.position = builder.position.take().or(self.position.take());
    }

    fn take(
        &mut self,
        alphabet: Alphabet,
        lines: &Lines,
        builder: &mut PatternBuilder,
    ) -> Result<()> {
        let row = lines.line();
        if self.has_hashes
            && !self.has_dots
            && matches!(alphabet, Alphabet::Letters | Alphabet::Counts)
        {
            // Those were a rule across a comment.
            self.give_back_position(builder);
            *self = Self::default();
            builder.cells()?;
        }
        self.has_dots |= row.contains(&b'.');
        self.has_hashes |= alphabet == Alphabet::Hashes;
        self.has_letters |= matches!(alphabet, Alphabet::Letters | Alphabet::Counts);
        self.has_plain_letter =
            self.has_plain_letter || row.len() > 1 && row.iter().any(u8::is_ascii_alphabetic);
        if self.has_hashes && self.has_letters {
            return Err(lines.fault("the rows mix `#` with other letters for live cells"));
        }
        if let Some(position) = builder.position.take() {
            let near = position[0].to_i64().zip(position[1].to_i64());
            (self.left, self.y) =
                near.ok_or_else(|| lines.fault("a block is more than 2^61 from the origin"))?;
            self.position = Some(position);
        }

        let margin = lines.untrimmed().len() - lines.untrimmed().trim_ascii_start().len();
        let has_spaces = memchr::memchr2(b' ', b'\t', row).is_some();
        let is_even = row.len() == 1
            || self.spacing.get_or_insert((has_spaces, lines.number())).0 == has_spaces;
        if *self.indent.get_or_insert(margin) != margin || !is_even || has_spaces && !is_spaced(row)
        {
            return Err(ambiguous_spaces(lines.number()));
        }
        match alphabet {
            Alphabet::Counts => self.paint_runs(lines, builder),
            _ if has_spaces => {
                self.paint(&Vec::from_iter(row.iter().step_by(2).copied()), lines, builder)
            }
            _ => self.paint(row, lines, builder),
        }?;
        (self.y, self.rows) = (self.y + 1, self.rows + 1);
        Ok(())
    }

    fn paint(&self, row: &[u8], lines: &Lines, builder: &mut PatternBuilder) -> Result<()> {
        row.chunks(64).enumerate().try_for_each(|(index, cells)| {
            let bits = cells.iter().rfold(0, |bits, &cell| 2 * bits + u64::from(cell != b'.'));
            builder.paint(self.left.saturating_add(64 * index as i64), self.y, bits, lines)
        })
    }

    fn paint_runs(&self, lines: &Lines, builder: &mut PatternBuilder) -> Result<()> {
        let mut x = self.left;
        for run in lines.line().split_inclusive(|byte| !byte.is_ascii_digit()) {
            let (digits, cell) = run.split_at(run.len() - 1);
            let count = if digits.is_empty() {
                Some(1)
            } else {
                String::from_utf8_lossy(digits).parse().ok()
            };
            let count = count.filter(|count| (1..=MAX_COUNT).contains(count));
            let count =
                count.ok_or_else(|| lines.fault(format!("a count is from 1 to {MAX_COUNT}")))?;
            for done in (0..count).step_by(64).filter(|_| cell != b".") {
                builder.paint(
                    x.saturating_add(done.into()),
                    self.y,
                    low_bits((count - done).min(64)),
                    lines,
                )?;
            }
            x = x.saturating_add(count.into());
        }
        Ok(())
    }
}
