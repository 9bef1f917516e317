//! The formats, each of which makes a [`Raster`](crate::Raster) from a header.

mod array;
pub mod ascii_grid;
pub mod hgt;
pub mod letters;
pub mod netcdf;
pub mod netpbm;
pub mod png;
pub mod tiff;

use std::io::Read;

use gridwright_base::Control;

use crate::Error;

pub const BUFFER: usize = 1 << 16;

pub fn read_whole(mut bytes: impl Read, control: &Control) -> Result<Vec<u8>, Error> {
    let mut whole = Vec::new();
    loop {
        let more = BUFFER.max(whole.len() / 2);
        control.ensure_memory(more as u64)?;
        whole.reserve_exact(more);
        if bytes.by_ref().take(more as u64).read_to_end(&mut whole)? < more {
            return Ok(whole);
        }
    }
}

/// Puts a picture's 16-bit samples in this machine's byte order.
fn from_big_endian(row: &mut [u8], bits: usize) {
    if bits == 16 {
        row.as_chunks_mut().0.iter_mut().for_each(|it| *it = u16::from_be_bytes(*it).to_ne_bytes());
    }
}
