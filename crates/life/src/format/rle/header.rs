//! How RLE starts: with a header, which a paste may have run into the cells, or with bare runs.

use crate::error::Result;
use crate::format::builder::PatternBuilder;
use crate::format::lines::Lines;
use crate::text::{after, numbers};

/// Whether a line is meant for a header, sound or not.
pub fn is_header(line: &[u8]) -> bool {
    after(line, "x").is_some_and(|rest| rest.starts_with(b"="))
}

/// Whether a line is a header with a sound size.
pub fn has_size(line: &[u8]) -> bool {
    is_header(line) && Header::of(line).size.is_some()
}

/// What stands before any `!`, if all of it can be runs of two states or of History's.
fn runs(line: &[u8]) -> Option<&[u8]> {
    let in_runs = |byte: &u8| byte.is_ascii_digit() || b"bo$.xyzABCDEFO \t".contains(byte);
    let end = line.iter().position(|byte| !in_runs(byte)).unwrap_or(line.len());
    line.get(end).is_none_or(|&byte| byte == b'!').then(|| &line[..end])
}

/// Whether a line is runs, and no word or price could be spelled so.
pub fn is_plain_runs(line: &[u8]) -> bool {
    const LONGEST_WORD: usize = 20;
    runs(line).is_some_and(|runs| {
        let is_counted_and_ended = runs.iter().any(u8::is_ascii_digit) && runs.len() < line.len();
        let is_long = runs.len() > LONGEST_WORD && !runs.contains(&b' ');
        runs.iter().any(u8::is_ascii_alphabetic)
            && (runs.contains(&b'$') || is_counted_and_ended || is_long)
    })
}

/// The same for a line that has no words before it, such as `o!` or the start of a wrapped row.
pub fn may_be_runs(line: &[u8]) -> bool {
    runs(line).is_some_and(|runs| {
        let is_plain = runs.iter().all(|byte| byte.is_ascii_digit() || b"bo".contains(byte));
        let is_marked = runs.len() < line.len() || runs.contains(&b'$');
        !runs.is_empty() && (is_marked || is_plain && runs.iter().any(u8::is_ascii_alphabetic))
    })
}

/// Where a header with a rule or cells after it starts among other words.
pub fn inline_header(line: &[u8]) -> Option<usize> {
    // The first few are enough, and each takes a pass over the rest of the line.
    let starts = word_starts(line).filter(|&at| is_header(&line[at..]));
    starts.take(8).find(|&at| {
        let Header { size, rule, cells_at } = Header::of(&line[at..]);
        size.is_some() && (rule.is_some() || cells_at.is_some())
    })
}

/// Where a word such as `bo$2bo$3o!` starts.
pub fn inline_runs(line: &[u8]) -> Option<usize> {
    word_starts(line).find(|&at| {
        let word = line[at..].split(u8::is_ascii_whitespace).next().unwrap_or_default();
        runs(word).is_some_and(|runs| runs.len() < word.len() && runs.contains(&b'$'))
            && is_plain_runs(word)
    })
}

fn word_starts(line: &[u8]) -> impl Iterator<Item = usize> {
    (1..line.len())
        .filter(|&at| line[at - 1].is_ascii_whitespace() && !line[at].is_ascii_whitespace())
}

struct Header<'a> {
    size: Option<[u64; 2]>,
    rule: Option<&'a [u8]>,
    /// Where the cells start, if they share the line.
    cells_at: Option<usize>,
}

impl<'a> Header<'a> {
    fn of(line: &'a [u8]) -> Self {
        // The cells are the words after the last one that cannot be runs. One word is the value of
        // the last `=`, whatever it looks like.
        let text = line.split(|&byte| byte == b'!').next().unwrap_or_default();
        let in_runs = |byte: &u8| {
            byte.is_ascii_digit()
                || matches!(byte, b'A'..=b'X' | b'p'..=b'z')
                || b"bo$. \t".contains(byte)
        };
        let last_other = text.iter().rposition(|byte| !in_runs(byte)).unwrap_or(0);
        let first_word = usize::from(text[last_other..].starts_with(b"= "));
        let cells_at = word_starts(line).filter(|&at| at > last_other).nth(first_word);
        let cells_at = cells_at.filter(|&at| {
            at <= text.len() && (text.len() < line.len() || text[at..].contains(&b'$'))
        });

        let line = line[..cells_at.unwrap_or(line.len())].trim_ascii();
        let rule_at = line.windows(4).position(|word| word.eq_ignore_ascii_case(b"rule"));
        let (sizes, rule) = line.split_at(rule_at.unwrap_or(line.len()));
        let rule = after(rule, "rule").map(|rule| rule.strip_prefix(b"=").unwrap_or(rule));
        let blank = |&byte: &u8| if b"xXyY=;".contains(&byte) { b' ' } else { byte };
        let size = numbers(&Vec::from_iter(sizes.iter().map(blank)));
        Self { size, rule: rule.map(|rule| rule.strip_suffix(b",").unwrap_or(rule)), cells_at }
    }
}

/// Reads `x = 3, y = 3, rule = B3/S23`, and returns the size.
pub fn read(lines: &mut Lines, builder: &mut PatternBuilder) -> Result<[u64; 2]> {
    let Header { size, rule, cells_at } = Header::of(lines.line());
    let size =
        size.ok_or_else(|| lines.expected("a header such as `x = 3, y = 3, rule = B3/S23`"))?;
    if let Some(rule) = rule {
        builder.state_rule(rule, lines);
        builder.is_rule_final = true;
    }
    cells_at.into_iter().for_each(|at| lines.resume_at(at));
    Ok(size)
}
