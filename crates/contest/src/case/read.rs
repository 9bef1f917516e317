//! Reading what the three formats share: some cases and then, perhaps, a closing line of zeros.

use std::ops::RangeInclusive;

use gridwright_base::text::TextError;
use gridwright_base::words::Words;

/// Refuses an input of nothing, which is more likely a mistake than a list of no cases.
pub fn ensure_text(words: &mut Words) -> Result<(), TextError> {
    words.peek()?.map(drop).ok_or_else(|| TextError::at(1, "the input is empty"))
}

/// Reads the number that opens a case, or `None` at the `closing` zeros or the end of the input.
pub fn open_case(
    words: &mut Words,
    what: &str,
    range: RangeInclusive<i64>,
    closing: &str,
) -> Result<Option<usize>, TextError> {
    let Some(first) = words.read()? else { return Ok(None) };
    if first.bytes != b"0" {
        return Ok(Some(first.integer(what, range)? as usize));
    }
    let mut zeros_left = closing.split(' ').count() - 1;
    while let Some(word) = words.read()? {
        match (zeros_left, word.bytes) {
            (0, _) => {
                return Err(word.unexpected(&format!("nothing after the closing `{closing}`")));
            }
            (_, b"0") => zeros_left -= 1,
            _ => return Err(word.unexpected(&format!("the rest of the closing `{closing}`"))),
        }
    }
    Ok(None)
}
