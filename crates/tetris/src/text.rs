//! The rows of a board as people type, export and paste them, this crate's own drawing included.

use std::io::Read;

use gridwright_base::text::TextError;
use gridwright_base::words::{LONGEST_WORD, Word, Words};

use crate::Stage;
use crate::stage::MAX_DRAWN_ROWS;

/// What the command prints before a drawing starts with this word.
const REPORT: &[u8] = b"points";
const PIECE: u8 = b'@';

/// `.` or `#` for each letter that stands for a cell, and any other as itself.
const CELLS: [u8; 256] = {
    let (mut cells, mut letter) = ([0; 256], 0);
    while letter < cells.len() {
        cells[letter] = match (letter as u8).to_ascii_uppercase() {
            b'_' | b'0' => b'.',
            b'X' | b'1' | b'I' | b'J' | b'L' | b'O' | b'S' | b'T' | b'Z' | b'G' | b'=' | PIECE => {
                b'#'
            }
            _ => letter as u8,
        };
        letter += 1;
    }
    cells
};

pub(crate) struct RowReader<'a> {
    words: Words<'a>,
    letters: Vec<u8>,
    /// Lines are skipped until one has walls.
    in_report: bool,
    /// The board is shown with a piece just dropped on it, which is no part of it.
    is_drop: bool,
    walled_rows: usize,
}

impl<'a> RowReader<'a> {
    pub fn new(text: impl Read + 'a) -> Self {
        let (letters, in_report, is_drop, walled_rows) = Default::default();
        Self { words: Words::new(text), letters, in_report, is_drop, walled_rows }
    }

    /// The next row, spelled with `.` and `#` if it is sound.
    pub fn next_row(&mut self) -> Result<Option<Word<'_>>, TextError> {
        while let Some(Word { bytes, line }) = self.words.read()? {
            let is_title = bytes == Stage::Drop.name().as_bytes();
            self.is_drop |= is_title;
            self.in_report =
                (self.in_report || bytes == REPORT) && !matches!(bytes[0], b'|' | b':');
            if self.in_report || is_title || is_floor(bytes) || is_fence(bytes) {
                self.skip_line(line)?;
                continue;
            }
            self.letters.clear();
            self.letters.extend_from_slice(bytes);
            self.gather_single_cells(line)?;
            self.remove_walls(line)?;
            self.letters.iter_mut().for_each(|letter| *letter = CELLS[usize::from(*letter)]);
            return Ok(Some(Word { bytes: &self.letters, line }));
        }
        Ok(None)
    }

    /// Makes one row of `0,1,1`, `0 1 1` or `[0, 1, 1]`.
    fn gather_single_cells(&mut self, line: u64) -> Result<(), TextError> {
        let ends_row = |word: &[u8]| word.ends_with(b"]") || word.ends_with(b"],");
        let (mut has_ended, inner) = (ends_row(&self.letters), unbracketed(&self.letters));
        if inner.len() != 1 {
            if inner.len() > 1 && inner.iter().skip(1).step_by(2).all(|gap| b",;".contains(gap)) {
                self.letters = inner.iter().step_by(2).copied().collect();
            }
            return Ok(());
        }
        self.letters = inner.into();
        while !has_ended
            && let Some(word) = self.words.peek()?.filter(|word| word.line == line)
            && let [cell] = unbracketed(word.bytes)
        {
            has_ended = ends_row(word.bytes);
            self.letters.push(*cell);
            self.words.read()?;
            if self.letters.len() > LONGEST_WORD {
                return Err(TextError::at(line, format!("a row has at most {LONGEST_WORD} cells")));
            }
        }
        Ok(())
    }

    /// Of boards side by side, as in a drawing, the first is the one.
    fn remove_walls(&mut self, line: u64) -> Result<(), TextError> {
        let cut_off = || TextError::at(line, "this drawing shows only part of its board");
        match self.letters[..] {
            [b':', _, ..] | [b'|', .., b':'] => return Err(cut_off()),
            [b'|', _, .., b'|'] => {}
            _ => return Ok(()),
        }
        self.letters.pop();
        self.letters.remove(0);
        self.walled_rows += 1;
        self.is_drop |= self.skip_line(line)? > 0;
        if self.is_drop {
            // A whole board is drawn with an empty row on top.
            if self.walled_rows == MAX_DRAWN_ROWS {
                return Err(cut_off());
            }
            self.letters
                .iter_mut()
                .filter(|letter| **letter == PIECE)
                .for_each(|letter| *letter = b'.');
        }
        Ok(())
    }

    /// Returns how many words the rest of the line had.
    fn skip_line(&mut self, line: u64) -> Result<usize, TextError> {
        let mut count = 0;
        while self.words.peek()?.is_some_and(|word| word.line == line) {
            self.words.read()?;
            count += 1;
        }
        Ok(count)
    }
}

fn unbracketed(word: &[u8]) -> &[u8] {
    let is_mark = |letter: &&u8| b"[],;".contains(letter);
    let word = &word[word.iter().take_while(|&&letter| letter == b'[').count()..];
    &word[..word.len() - word.iter().rev().take_while(is_mark).count()]
}

fn is_floor(word: &[u8]) -> bool {
    word.len() > 2 && word.iter().all(|letter| b"-^+".contains(letter))
}

fn is_fence(word: &[u8]) -> bool {
    word.starts_with(b"```")
        || [&b"[code]"[..], b"[/code]"].iter().any(|tag| word.eq_ignore_ascii_case(tag))
}
