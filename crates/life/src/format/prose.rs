//! Telling words from cells. Words around a pattern are passed over, so a damaged row, or a row in
//! some unknown alphabet, must never be taken for them.

use super::builder::is_heading;
use super::markup::FENCE;
use super::rle;
use crate::text::after;

/// Whether a line has a word that is no run of cells, or is a rule across the page.
pub fn is_prose(line: &[u8]) -> bool {
    let is_word = |word: &str| {
        !word.is_ascii()
            || word.len() > 1 && !word.bytes().all(|letter| b"oOxXbB".contains(&letter))
    };
    let count = |marks: &[u8]| line.iter().filter(|byte| marks.contains(byte)).count();
    let is_mostly_cells =
        !line.contains(&b' ') && (count(b"$") > 1 || 2 * count(b".*#O") > line.len());
    let is_rule =
        line.len() > 1 && [b"-", b"=", b"_"].iter().any(|mark| count(*mark) == line.len());
    let is_column_names =
        matches!(line, [b'x' | b'X', b',' | b' ' | b'\t', .., b'y' | b'Y'] if line.len() <= 4);
    is_rule
        || is_column_names
        || !is_mostly_cells
            && !is_mostly_digits(line)
            && String::from_utf8_lossy(line).split(|c: char| !c.is_alphabetic()).any(is_word)
}

/// Whether a line is a table's row of 0 and 1, even with `NaN` or `#N/A` in some fields.
pub fn is_mostly_digits(line: &[u8]) -> bool {
    let gaps: &[u8] = if line.starts_with(b"#") { b",;" } else { b",;\t " };
    let fields = line.split(|byte| gaps.contains(byte)).filter(|field| !field.is_empty());
    let digits = fields.clone().filter(|field| matches!(field, [b'0' | b'1'])).count();
    digits > 1 && 2 * digits >= fields.count()
}

/// Whether a line ends a pattern whose format has no mark for its end.
pub fn ends_rows(line: &[u8]) -> bool {
    match line.first() {
        Some(b'#' | b'!') => is_heading(line),
        _ => {
            line == FENCE || rle::is_header(line) || after(line, "[M2]").is_some() || is_prose(line)
        }
    }
}

/// The rule in `Rule: B36/S23`, or in what is left of a header that has lost its start.
pub fn stated_rule(line: &[u8]) -> Option<&[u8]> {
    let mut after_word = (0..line.len()).filter_map(|at| after(&line[at..], "rule"));
    after(line, "rule:").or_else(|| after_word.find_map(|rest| after(rest, "=")))
}
