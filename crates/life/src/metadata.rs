//! What a file says about its pattern in words.

use std::borrow::Cow;
use std::io::{self, Write};

use crate::text::after;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Name,
    Author,
    Comment,
}

/// Kept as bytes, since old files are not always UTF-8.
#[derive(Debug, Clone, Default)]
pub struct Metadata {
    lines: Vec<(Kind, Vec<u8>)>,
    bytes: u64,
    /// How many more patterns stood among the comments.
    pub unread_patterns: usize,
}

impl Metadata {
    pub const NONE: Self = Self { lines: Vec::new(), bytes: 0, unread_patterns: 0 };

    /// Adds a line that starts with `#` or `!`, or is plain prose.
    pub fn add(&mut self, line: &[u8]) {
        let tagged =
            |tag| after(line, tag).filter(|_| line.get(2).is_none_or(u8::is_ascii_whitespace));
        let (kind, text) = match (tagged("#N"), tagged("#O")) {
            (Some(name), _) => (Kind::Name, name),
            (_, Some(author)) => (Kind::Author, author),
            _ => {
                // Only one space goes, since comments hold diagrams.
                let markers: [&[u8]; 8] = [b"#C ", b"#D ", b"#c ", b"#C", b"#D", b"# ", b"#", b"!"];
                let text = markers.iter().find_map(|marker| line.strip_prefix(*marker));
                let text = text.unwrap_or(line);
                match (after(text.trim_ascii(), "Name:"), after(text.trim_ascii(), "Author:")) {
                    (Some(name), _) if !line.starts_with(b"#C") => (Kind::Name, name),
                    (_, Some(author)) if !line.starts_with(b"#C") => (Kind::Author, author),
                    _ => (Kind::Comment, text),
                }
            }
        };
        if kind == Kind::Comment || !text.is_empty() {
            self.bytes += (text.len() + 64) as u64;
            self.lines.push((kind, without_controls(text)));
        }
    }

    /// The memory that it takes.
    pub fn bytes(&self) -> u64 {
        self.bytes
    }

    pub fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }

    /// Writes each line after the marker for a name, an author or a comment.
    pub fn write(&self, out: &mut impl Write, markers: [&str; 3]) -> io::Result<()> {
        self.lines.iter().try_for_each(|(kind, text)| {
            out.write_all([markers[*kind as usize].as_bytes(), text].concat().trim_ascii_end())?;
            out.write_all(b"\n")
        })
    }

    pub fn of_kind(&self, wanted: Kind) -> impl Iterator<Item = Cow<'_, str>> {
        let lines = self.lines.iter().filter(move |(kind, _)| *kind == wanted);
        lines.map(|(_, text)| String::from_utf8_lossy(text))
    }
}

/// A pattern written to a terminal must not be able to drive it.
fn without_controls(text: &[u8]) -> Vec<u8> {
    let mut safe = Vec::with_capacity(text.len());
    for chunk in text.utf8_chunks() {
        safe.extend(chunk.valid().replace(|c: char| c.is_control() && c != '\t', " ").bytes());
        safe.extend(chunk.invalid());
    }
    safe
}
