//! The CCITT's codes for rows of bits. A block is held as the columns where its rows change.

use std::io::{self, Read};

use gridwright_grid::Shape;
use hayro_ccitt::{DecodeSettings, Decoder, EncodingMode};
use tiff_reader::Ifd;

/// The most that is held for a stored byte, each of whose bits may be a change or a row.
pub const MAX_EXPANSION: u64 = 2 * 8 * size_of::<u32>() as u64;

const END_OF_ROW: u32 = u32::MAX;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Fax {
    mode: EncodingMode,
    /// Whether each row starts on a byte, and has no code to end it.
    is_bare: bool,
}

impl Fax {
    pub fn of(image: &Ifd) -> Self {
        const T4_OPTIONS: u16 = 292;
        let options = image.tag(T4_OPTIONS).and_then(|tag| tag.value.as_u32()).unwrap_or(0);
        let mode = match image.compression() {
            4 => EncodingMode::Group4,
            3 if options & 1 == 1 => EncodingMode::Group3_2D,
            _ => EncodingMode::Group3_1D,
        };
        Self { mode, is_bare: image.compression() == 2 }
    }

    pub fn open(self, block: &[u8], shape: Shape) -> io::Result<impl Read + use<>> {
        let settings = DecodeSettings {
            columns: shape.width as u32,
            rows: shape.height as u32,
            end_of_block: !self.is_bare,
            end_of_line: !self.is_bare && self.mode != EncodingMode::Group4,
            rows_are_byte_aligned: self.is_bare,
            encoding: self.mode,
            strict: true,
            cancel: None,
        };
        let mut changes = Changes(Vec::new());
        hayro_ccitt::decode(block, &mut changes, &settings).map_err(io::Error::other)?;
        let row = vec![0; shape.width.div_ceil(8)];
        Ok(Bits { changes: changes.0.into_iter(), width: shape.width, sent: row.len(), row })
    }
}

struct Changes(Vec<u32>);

impl Decoder for Changes {
    fn push_row(&mut self, changes: &[u32]) {
        self.0.extend(changes.iter().chain([&END_OF_ROW]));
    }
}

struct Bits {
    changes: std::vec::IntoIter<u32>,
    width: usize,
    row: Vec<u8>,
    sent: usize,
}

impl Read for Bits {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.sent == self.row.len() && self.changes.len() > 0 {
            // Each change of colour flips the rest of its byte, and a running flip does the others.
            self.row.fill(0);
            let changes = self.changes.by_ref().take_while(|&x| x != END_OF_ROW);
            for x in changes.filter(|&x| (x as usize) < self.width) {
                self.row[x as usize / 8] ^= u8::MAX >> (x % 8);
            }
            let mut flip = 0;
            for byte in &mut self.row {
                *byte ^= flip;
                flip = (*byte & 1).wrapping_neg();
            }
            self.sent = 0;
        }
        let count = (&self.row[self.sent..]).read(buffer)?;
        self.sent += count;
        Ok(count)
    }
}
