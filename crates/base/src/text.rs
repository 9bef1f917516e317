//! Text as people save it, and errors that say where it went wrong.

use std::io::{self, Read};

/// Reads UTF-8 or, by its byte order mark, UTF-16 as UTF-8 without the mark.
pub fn decoded<R: Read>(bytes: R) -> impl Read + use<R> {
    encoding_rs_io::DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes)
}

/// Text that could not be read.
#[derive(Debug, thiserror::Error)]
pub enum TextError {
    /// The bytes did not arrive.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The text does not say what it should.
    #[error("line {line}: {cause}")]
    Invalid {
        /// Counted from 1.
        line: u64,
        /// What was found, and what was expected.
        cause: String,
    },
}

impl TextError {
    /// A fault on `line`. Input that `cause` repeats must go through [`quoted`].
    pub fn at(line: u64, cause: impl Into<String>) -> Self {
        Self::Invalid { line, cause: cause.into() }
    }
}

/// Text with its control characters escaped, so that it cannot drive a terminal.
///
/// ```
/// assert_eq!(gridwright_base::text::printable("é\x1b[2J"), r"é\u{1b}[2J");
/// ```
pub fn printable(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '\\' | '\'' | '"' => safe.push(character),
            _ if character.is_alphanumeric() => safe.push(character),
            _ => safe.extend(character.escape_debug()),
        }
    }
    safe
}

/// A piece of input as a message shows it: short, [`printable`] and in quotes.
pub fn quoted(input: impl AsRef<[u8]>) -> String {
    const SHOWN: usize = 40;
    let input = input.as_ref();
    let start = String::from_utf8_lossy(&input[..input.len().min(SHOWN)]);
    format!("`{}{}`", printable(&start), if input.len() > SHOWN { "…" } else { "" })
}
