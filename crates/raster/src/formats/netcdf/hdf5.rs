//! The large variable of a NetCDF-4 file, a row of chunks at a time.
//!
//! The library can only write what it holds whole. So it makes the file with that variable empty.
//! The chunks and their B-tree follow, and the variable's header is then pointed at the tree.

use std::io::{self, Seek, SeekFrom, Write};
use std::ops::Range;

use flate2::Compression;
use flate2::write::ZlibEncoder;
use gridwright_grid::Shape;
use hdf5_reader::checksum::jenkins_lookup3;

use crate::Sample;

/// The side of a chunk, unless the variable's is shorter.
pub const CHUNK: usize = 256;
pub const DEFLATE_LEVEL: u8 = 2;

const UNDEFINED: u64 = u64::MAX;

/// Whether the variable has a `_FillValue`. The library gives one to any that is empty.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum FillValue {
    Declared,
    Undeclared,
}

pub struct ChunkWriter<T, W> {
    out: W,
    /// What the library made.
    start: Vec<u8>,
    /// As stored. Any other dimension of the variable has a length of 1.
    shape: Shape,
    /// The rows that no chunk has taken yet.
    rows: Vec<T>,
    /// Where each chunk lies in the file.
    chunks: Vec<Range<u64>>,
}

impl<T: Sample, W: Write + Seek> ChunkWriter<T, W> {
    pub fn new(start: Vec<u8>, shape: Shape, mut out: W) -> io::Result<Self> {
        out.write_all(&start)?;
        Ok(Self { out, start, shape, rows: Vec::new(), chunks: Vec::new() })
    }

    /// Takes some whole rows.
    pub fn append(&mut self, rows: &[T]) -> io::Result<()> {
        self.rows.extend(rows);
        while self.rows.len() >= CHUNK * self.shape.width {
            self.write_chunks()?;
        }
        Ok(())
    }

    /// Ends the file, whose variable has dimensions of these `lengths`.
    pub fn finish(mut self, lengths: &[u64], fill: FillValue) -> io::Result<()> {
        if !self.rows.is_empty() {
            self.write_chunks()?;
        }
        let (tree, root) = b_tree(&self.chunks, lengths, self.end());
        self.out.write_all(&tree)?;
        let end = self.end() + tree.len() as u64;
        let mended = point_to_tree(&mut self.start, root, fill);
        mended
            .ok_or_else(|| io::Error::other("the HDF5 library's header is of an unknown form"))?;
        let superblock = &mut self.start[..48];
        superblock[28..36].copy_from_slice(&end.to_le_bytes());
        seal(superblock);
        self.out.seek(SeekFrom::Start(0))?;
        self.out.write_all(&self.start)
    }

    fn end(&self) -> u64 {
        self.chunks.last().map_or(self.start.len() as u64, |last| last.end)
    }

    fn write_chunks(&mut self) -> io::Result<()> {
        let Shape { width, height } = self.shape;
        let rows = &self.rows[..self.rows.len().min(CHUNK * width)];
        let (across, cells) = (width.min(CHUNK), width.min(CHUNK) * height.min(CHUNK));
        let deflated: io::Result<Vec<_>> = self.shape.share((0..width).step_by(CHUNK), |x| {
            // The shuffle filter: all the lowest bytes come first.
            let mut bytes = vec![0; cells * size_of::<T>()];
            for (plane, bytes) in bytes.chunks_mut(cells).enumerate() {
                let at =
                    if cfg!(target_endian = "big") { size_of::<T>() - 1 - plane } else { plane };
                for (bytes, row) in bytes.chunks_mut(across).zip(rows.chunks(width)) {
                    let pairs = bytes.iter_mut().zip(&row[x..]);
                    pairs.for_each(|(byte, sample)| *byte = bytemuck::bytes_of(sample)[at]);
                }
            }
            let mut deflater = ZlibEncoder::new(Vec::new(), Compression::new(DEFLATE_LEVEL.into()));
            deflater.write_all(&bytes)?;
            deflater.finish()
        });
        self.rows.drain(..rows.len());
        for chunk in deflated? {
            self.out.write_all(&chunk)?;
            self.chunks.push(self.end()..self.end() + chunk.len() as u64);
        }
        Ok(())
    }
}

/// The nodes of a version 1 B-tree that starts at `start`, from the leaves up, and the last's address.
fn b_tree(chunks: &[Range<u64>], lengths: &[u64], start: u64) -> (Vec<u8>, u64) {
    const CHILDREN: usize = 64;
    // A chunk's size, no filter skipped, and its first cell. Past the last it is the far corner.
    let key = |index: usize| {
        let (chunk, mut rest) = (chunks.get(index), index as u64);
        let mut words = vec![0];
        for &length in lengths.iter().rev() {
            let chunk_length = length.min(CHUNK as u64);
            let count = length.div_ceil(chunk_length);
            words.push(chunk_length * if chunk.is_some() { rest % count } else { count });
            rest /= count;
        }
        words.push(chunk.map_or(0, |it| it.end - it.start));
        words.into_iter().rev()
    };
    let node_words = 2 + CHILDREN + (CHILDREN + 1) * (lengths.len() + 2);
    let node_bytes = 8 + 8 * node_words as u64;
    let (mut bytes, mut children) = (Vec::new(), Vec::from_iter(chunks.iter().map(|it| it.start)));
    let mut level = 0;
    loop {
        let first = start + bytes.len() as u64;
        let count = children.len().div_ceil(CHILDREN) as u64;
        let nodes = Vec::from_iter((0..count).map(|node| first + node * node_bytes));
        let first_chunk = |child: usize| child * CHILDREN.pow(level.into());
        for (node, own) in children.chunks(CHILDREN).enumerate() {
            bytes.extend(b"TREE\x01".iter().chain(&[level, own.len() as u8, 0]));
            let siblings = [node.wrapping_sub(1), node + 1];
            let mut words = Vec::from(siblings.map(|it| nodes.get(it).map_or(UNDEFINED, |&it| it)));
            for (child, &address) in (node * CHILDREN..).zip(own) {
                words.extend(key(first_chunk(child)).chain([address]));
            }
            words.extend(key(first_chunk(node * CHILDREN + own.len())));
            words.resize(node_words, 0);
            bytes.extend(words.into_iter().flat_map(u64::to_le_bytes));
        }
        if let [root] = nodes[..] {
            return (bytes, root);
        }
        (children, level) = (nodes, level + 1);
    }
}

/// Mends the header of the one variable that is chunked and has no tree.
fn point_to_tree(file: &mut [u8], root: u64, fill: FillValue) -> Option<()> {
    const NOTHING: u8 = 0;
    const LAYOUT: u8 = 8;
    const ATTRIBUTE: u8 = 12;
    let number = |bytes: &[u8]| bytes.iter().rfold(0, |sum, &it| sum << 8 | usize::from(it));
    let is_unwanted = |attribute: &[u8]| {
        let mut names = attribute.windows(11).take(13);
        fill == FillValue::Undeclared && names.any(|name| name == b"_FillValue\0")
    };
    let mut rest = file;
    loop {
        let start = rest.windows(5).position(|it| it == b"OHDR\x02")?;
        let first = 6 + (1 << (rest.get(start + 5)? & 3));
        let end = first + number(rest.get(start + 6..start + first)?);
        let header = &mut rest.split_off_mut(..start + end + 4)?[start..];
        let (mut messages, mut is_found) = (&mut header[first..end], false);
        while let Some(size) = messages.get(1..3).map(number) {
            match messages.split_off_mut(..4 + size)? {
                [LAYOUT, _, _, _, 3, 2, _, tree @ ..]
                    if tree.starts_with(&UNDEFINED.to_le_bytes()) =>
                {
                    tree[..8].copy_from_slice(&root.to_le_bytes());
                    is_found = true;
                }
                [kind @ ATTRIBUTE, attribute @ ..] if is_found && is_unwanted(attribute) => {
                    *kind = NOTHING;
                }
                _ => {}
            }
        }
        if is_found {
            seal(header);
            return Some(());
        }
    }
}

/// Renews the checksum that ends a structure.
fn seal(bytes: &mut [u8]) {
    let (rest, checksum) = bytes.split_at_mut(bytes.len() - 4);
    checksum.copy_from_slice(&jenkins_lookup3(rest).to_le_bytes());
}
