//! Rows of 0 and 1, as people type them and as spreadsheets, NumPy and JSON write them.

use super::builder::PatternBuilder;
use super::lines::Lines;
use super::prose::{ends_rows, is_mostly_digits};
use super::reading::{Evidence, Reading};
use crate::error::Result;

/// A cell, or `None` where a spreadsheet has left it blank.
type Field = Option<bool>;

/// The rows in a line, of which brackets allow several.
fn rows_of(line: &[u8]) -> Option<Vec<Vec<Field>>> {
    // Most files are this plain, and a branch on each cell would go wrong half the time.
    let is_digit = |byte: &u8| matches!(byte, b'0' | b'1');
    if let [_, gap @ (b',' | b';' | b' ' | b'\t'), ..] = line
        && line.len() % 2 == 1
        && line
            .chunks(2)
            .all(|field| is_digit(&field[0]) && field.get(1).is_none_or(|it| it == gap))
    {
        return Some(vec![line.iter().step_by(2).map(|&digit| Some(digit == b'1')).collect()]);
    }
    if !line.iter().all(|byte| b"01,; \t[]\".eE+-".contains(byte)) {
        return None;
    }
    let text = str::from_utf8(line).ok()?;
    if !text.contains(['[', ']']) {
        return Some(vec![fields(text)?]);
    }
    let rows = text.split(['[', ']']).map(|row| row.trim_matches([',', ' ', '\t']));
    rows.filter(|row| !row.is_empty()).map(fields).collect()
}

fn fields(row: &str) -> Option<Vec<Field>> {
    let field = |text: &str| match text.trim().trim_matches('"') {
        "" => Some(None),
        number => number
            .parse()
            .ok()
            .filter(|value| [0.0, 1.0].contains(value) && !number.starts_with('.'))
            .map(|value: f64| Some(value == 1.0)),
    };
    match [',', ';', '\t']
        .into_iter()
        .find(|&gap| row.trim().contains(gap) && (gap != '\t' || !row.contains(' ')))
    {
        Some(gap) => row.split(gap).map(field).collect(),
        None if row.trim().contains([' ', '\t', '.']) => {
            row.split_whitespace().map(field).collect()
        }
        None if row.starts_with('\t') && row.trim().len() == 1 => {
            row.split('\t').map(field).collect()
        }
        None => {
            row.trim().chars().map(|digit| digit.to_digit(2).map(|bit| Some(bit == 1))).collect()
        }
    }
}

pub fn is_row(line: &[u8]) -> bool {
    rows_of(line).is_some()
}

pub fn read(lines: &mut Lines, builder: &mut PatternBuilder) -> Result<Reading> {
    builder.rule.topology()?;
    let (mut y, mut width, mut is_csv, mut has_zeros) = (0, None, false, false);
    while lines.advance()? {
        let Some(rows) = rows_of(lines.untrimmed()).filter(|_| !lines.line().is_empty()) else {
            if lines.line().is_empty() && is_csv {
                continue;
            } else if lines.line().is_empty() || ends_rows(lines.line()) {
                lines.put_back();
                break;
            } else if !is_mostly_digits(lines.line()) && builder.take_remark(lines)? {
                continue;
            }
            return Err(lines.expected("a row of 0 and 1"));
        };
        is_csv =
            lines.line().iter().any(|byte| b",;".contains(byte)) && !lines.line().contains(&b']');
        for row in rows {
            has_zeros |= row.contains(&Some(false));
            if row.iter().all(Option::is_none) && (y == 0 || has_zeros) {
                // A spreadsheet's margin, and no row of dead cells.
                continue;
            }
            let found = row.len();
            if !row.contains(&None) && *width.get_or_insert(found) != found {
                let width = width.unwrap_or(found);
                return Err(
                    lines.fault(format!("expected a row of {width} cells, found one of {found}"))
                );
            }
            for (x, cells) in (0..).step_by(64).zip(row.chunks(64)) {
                let bits =
                    cells.iter().rfold(0, |bits, &cell| 2 * bits + u64::from(cell == Some(true)));
                builder.paint(x, y, bits, lines)?;
            }
            y += 1;
        }
    }
    let evidence = if y > 1 { Evidence::Plain } else { Evidence::Slight };
    Ok(Reading { cells: builder.unplaced_cells(), evidence })
}
