//! Short distances, straight from the bits.
//!
//! On a speckled map nearly every cell is a site, and nearly every cell has one close by. All cells
//! of a row have their neighbours at the same distances. So those are tried in order, each as one
//! shift of 64 cells, and only the cells that are left need a search.

use fearless_simd::{f32x16, mask32x16, prelude::*};
use gridwright_grid::{BitGrid, TILE_SIZE};

use super::block::Block;
use super::buffer::Buffer;
use super::embedding::Embedding;
use super::layout::LANES;

/// The farthest neighbour that is tried, in columns and in rows.
const REACH: usize = 6;

/// The two neighbours that lie so many `columns` to either side.
#[derive(Debug, Clone, Copy)]
struct Offset {
    columns: u8,
    /// Counted from the first row within reach.
    row: u8,
    distance: f32,
}

/// The neighbours of a row's cells, nearest first, that are nearer than all beyond reach.
#[derive(Debug, Clone)]
pub struct Stencil(Vec<Offset>);

impl Stencil {
    /// The embedding must be [regular](Embedding::is_regular).
    pub fn of(y: usize, height: usize, embedding: &Embedding) -> Self {
        let chord = |x, row| (embedding.position(x, row) - embedding.position(0, y)).length();
        let rows = |reach: usize| y.saturating_sub(reach)..height.min(y + reach + 1);
        let rim = rows(REACH + 1).map(|row| match row.abs_diff(y) > REACH {
            true => chord(0, row),
            false => chord(REACH + 1, row),
        });
        let beyond = rim.fold(f64::INFINITY, f64::min);
        let near = rows(REACH).flat_map(|row| (0..=REACH).map(move |x| (chord(x, row), x, row)));
        let offset = |(chord, x, row): (f64, usize, usize)| Offset {
            columns: x as u8,
            row: (row + REACH - y) as u8,
            distance: embedding.distance(chord),
        };
        let mut offsets = Vec::from_iter(near.filter(|it| it.0 <= beyond).map(offset));
        offsets.sort_by(|a, b| a.distance.total_cmp(&b.distance));
        Self(offsets)
    }
}

/// Writes `sign` times the distance of each pending cell of a block that has a set cell within
/// reach. There is a stencil for each of the block's rows.
#[inline(always)]
pub fn measure<S: Simd>(
    simd: S,
    set: &BitGrid,
    Block { xs, ys }: &Block,
    stencils: &[Stencil],
    sign: f32,
    buffer: &mut Buffer,
) {
    let shape = set.shape();
    for column in xs.start / TILE_SIZE..xs.end.div_ceil(TILE_SIZE) {
        // The shortest way from a cell near the edge may cross the seam.
        let is_inner = |x: usize| x > REACH && x + REACH + 1 < shape.width;
        let inner = (0..TILE_SIZE)
            .fold(0, |bits, x| bits | u64::from(is_inner(column * TILE_SIZE + x)) << x);
        let widened = |y: usize| {
            let tiles = if y < shape.height { set.strip(y / TILE_SIZE) } else { &[] };
            let word =
                |at: usize| u128::from(tiles.get(at).map_or(0, |it| it.rows()[y % TILE_SIZE]));
            let west = word(column.wrapping_sub(1)) >> (TILE_SIZE - REACH);
            west | word(column) << REACH | word(column + 1) << (TILE_SIZE + REACH)
        };
        let rows =
            Vec::from_iter((ys.start..ys.end + 2 * REACH).map(|y| widened(y.wrapping_sub(REACH))));
        for ((y, rows), stencil) in ys.clone().zip(rows.windows(2 * REACH + 1)).zip(stencils) {
            let x = column * TILE_SIZE;
            let asked = *buffer.pending(x, y) & inner;
            let (mut left, mut distances) = (asked, [f32x16::splat(simd, 0.0); TILE_SIZE / LANES]);
            for (vector, distances) in distances.iter_mut().enumerate() {
                *distances = f32x16::load_array_ref(simd, buffer.vector(x + vector * LANES, y));
            }
            for &Offset { columns, row, distance } in &stencil.0 {
                if left == 0 {
                    break;
                }
                let (row, columns) = (rows[usize::from(row)], usize::from(columns));
                let found = left & (row >> (REACH - columns) | row >> (REACH + columns)) as u64;
                for (vector, distances) in distances.iter_mut().enumerate() {
                    let found = mask32x16::from_bitmask(simd, found >> (vector * LANES) & 0xffff);
                    *distances = found.select(f32x16::splat(simd, sign * distance), *distances);
                }
                left ^= found;
            }
            for (vector, distances) in distances.into_iter().enumerate() {
                distances.store_array(buffer.vector(x + vector * LANES, y));
            }
            *buffer.pending(x, y) ^= asked ^ left;
        }
    }
}
