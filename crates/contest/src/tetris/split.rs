//! Cuts a large file between boards. Rows hold no digits, so from anywhere in the file the first
//! digit after a cell opens a case.

use std::fs::File;
use std::io::{Read, Seek};
use std::ops::Range;

use positioned_io::{Cursor, ReadAt};
use rayon::prelude::*;

/// Less than this is read before a thread has started.
const SMALLEST_PART: u64 = 1 << 21;

/// Readers of whole cases that together are the rest of the file, which keeps its position.
/// `None` if it is too small to share, or a pipe.
pub fn into_parts(mut file: &File) -> Option<Vec<impl Read + Send>> {
    let (start, end) = (file.stream_position().ok()?, file.metadata().ok()?.len());
    let length = end.checked_sub(start).filter(|&length| length >= 2 * SMALLEST_PART)?;
    let parts = (length / SMALLEST_PART).min(rayon::current_num_threads() as u64);
    let even_cut = |part| start + length / parts * part;
    let cuts = (1..parts).into_par_iter();
    let cuts: Vec<_> =
        cuts.filter_map(|it| next_case(file, even_cut(it)..even_cut(it + 1))).collect();
    let cuts = [&[start], &cuts[..], &[end]].concat();
    let part = |cut: &[u64]| Cursor::new_pos(file, cut[0]).take(cut[1] - cut[0]);
    (cuts.len() > 2).then(|| cuts.windows(2).map(part).collect())
}

/// The place within `range` of the white space before a case.
fn next_case(file: &File, range: Range<u64>) -> Option<u64> {
    let cell = find(file, range.clone(), |byte| byte == b'.' || byte == b'#')?;
    let before_digit = find(file, cell..range.end, |byte| byte.is_ascii_digit())? - 1;
    find(file, before_digit..before_digit + 1, |byte| byte == b'\n' || byte == b' ')
}

fn find(file: &File, mut range: Range<u64>, wanted: impl Fn(u8) -> bool) -> Option<u64> {
    let mut buffer = [0; 1 << 16];
    loop {
        let room = (range.end - range.start).min(buffer.len() as u64) as usize;
        let count = file.read_at(range.start, &mut buffer[..room]).ok().filter(|&it| it > 0)?;
        let bytes = &buffer[..count];
        // Without an early exit, this test compiles to vector instructions.
        if bytes.iter().fold(false, |any, &byte| any | wanted(byte)) {
            return Some(range.start + bytes.iter().position(|&byte| wanted(byte))? as u64);
        }
        range.start += count as u64;
    }
}
