//! The cells of a set that can be the nearest to another, and what is kept of each tile of them.

use std::array;

use gridwright_base::{Control, Stop};
use gridwright_grid::bytes::sieve;
use gridwright_grid::{Beyond, BitGrid, TILE_SIZE, Tile, Wrap};
use gridwright_raster::Vector;

use super::block::Block;
use super::embedding::Embedding;
use super::layout::LANES;

/// The sites of one tile.
#[derive(Debug, Clone, Copy)]
pub struct Cluster {
    pub column: u32,
    pub strip: u32,
    pub sites: u32,
    /// For each vector of its columns, the rows that have a site there.
    pub occupied: [u64; TILE_SIZE / LANES],
    /// How far its copy is moved, on a plane that repeats.
    pub shift: Vector,
    /// A ball that holds them.
    pub centre: Vector,
    pub radius: f64,
    /// One of them.
    pub sample: Vector,
}

/// The cells of a set that can be the nearest to a cell outside it. Those on the map's edge are
/// among them, since the shortest way may leave the map.
pub fn shore(set: &BitGrid, embedding: &Embedding, control: &Control) -> Result<BitGrid, Stop> {
    // Where a projection shears the grid, the nearest cell need not be a neighbour.
    const DEPTH_WHEN_SHEARED: usize = 3;
    control.ensure_memory(2 * set.bytes())?;
    let grounded = embedding
        .ground()
        .map(|ground| BitGrid::combine([set, ground], |[set, ground]| set & ground));
    let set = grounded.as_ref().unwrap_or(set);
    let mut inside = eroded(set);
    for _ in 1..if embedding.is_regular() { 1 } else { DEPTH_WHEN_SHEARED } {
        control.checkpoint()?;
        inside = eroded(&inside);
    }
    Ok(set.without(&inside))
}

/// The cells of a set that have it on all four sides.
fn eroded(set: &BitGrid) -> BitGrid {
    let (shape, slice) = (set.shape(), set.as_slice());
    BitGrid::from_strips(shape, |strip| {
        let erode = |(column, tile): (usize, &Tile)| {
            if *tile == Tile::Empty || slice.is_flat(column, strip, Beyond::Clear, Wrap::None) {
                return tile.clone();
            }
            let [north, south, west, east] =
                slice.neighbours(column, strip, Beyond::Clear, Wrap::None);
            Tile::new(&array::from_fn(|y| tile.rows()[y] & north[y] & south[y] & west[y] & east[y]))
        };
        set.strip(strip).iter().enumerate().map(erode).collect()
    })
}

pub fn clusters(
    sites: &BitGrid,
    embedding: &Embedding,
    control: &Control,
) -> Result<Vec<Cluster>, Stop> {
    let shape = sites.shape();
    let copies: &[f64] = if embedding.period.is_some() { &[0.0, -1.0, 1.0] } else { &[0.0] };
    let mut clusters = Vec::new();
    for strip in 0..shape.strips() {
        control.checkpoint()?;
        for column in (0..shape.across()).filter(|&it| sites.strip(strip)[it] != Tile::Empty) {
            let words = sites.strip(strip)[column].rows();
            let occupied = array::from_fn(|vector| {
                let mut rows = [0];
                sieve(words, |word| (word >> (vector * LANES)) as u16 != 0, &mut rows);
                rows[0]
            });
            let sites = words.iter().map(|word| word.count_ones()).sum();
            let row = words.iter().position(|&word| word != 0).unwrap_or_default();
            let (x, y) = (
                column * TILE_SIZE + words[row].trailing_zeros() as usize,
                strip * TILE_SIZE + row,
            );
            let xs = column * TILE_SIZE..shape.width.min((column + 1) * TILE_SIZE);
            let bounds = embedding.bounds(&Block { xs, ys: shape.rows_of(strip) });
            clusters.extend(copies.iter().map(|&copy| {
                let shift = embedding.period.unwrap_or_default() * copy;
                let (centre, sample) = (bounds.centre + shift, embedding.position(x, y) + shift);
                let (column, strip) = (column as u32, strip as u32);
                Cluster {
                    column,
                    strip,
                    sites,
                    occupied,
                    shift,
                    centre,
                    radius: bounds.radius(),
                    sample,
                }
            }));
        }
    }
    Ok(clusters)
}
