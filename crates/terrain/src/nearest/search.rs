//! The nearest site to each cell of a block, by halving the block until few sites are left.
//!
//! The site nearest to a block's centre is its favourite. Another is of use only if the plane
//! midway between the two cuts the block, which is one dot product to test. Far from the shore a
//! handful of sites serves thousands of cells, and each is then tried on whole vectors of them.
//!
//! ```text
//!      a        b ╲      c         a is the favourite. b may be nearer to the east end,
//!   ┌─────────╱─┐  ╲               and c is nearer to none of the block.
//!   │     ∙  ╱  │   ╲
//!   └───────╱───┘    ╲
//! ```

use std::array;
use std::f32::consts::FRAC_PI_2;
use std::ops::Range;

use fearless_simd::{dispatch, f32x16, mask32x16, prelude::*, u32x16};
use gridwright_grid::TILE_SIZE;
use gridwright_grid::simd::level;
use gridwright_raster::Vector;

use super::block::{Block, Bounds};
use super::buffer::Buffer;
use super::embedding::{Embedding, Vectors};
use super::layout::LANES;

/// The rows that are measured together, so that no sum waits for another.
const ROWS: usize = 4;

/// Lists of sites, each a part of the one before. Each is followed by a vector of copies of one of
/// its sites, so that it can be read in whole vectors.
#[derive(Debug, Default)]
pub struct Stack {
    axes: [Vec<f32>; 3],
}

impl Stack {
    /// Puts the sites in some `lanes` at `end`, and returns where they end in turn.
    #[inline(always)]
    pub fn append<S: Simd>(&mut self, end: usize, [x, y, z]: Vectors<S>, lanes: u16) -> usize {
        let mask = mask32x16::from_bitmask(x.simd, lanes.into());
        self.make_room(end);
        self.store(end, [x.compress(mask), y.compress(mask), z.compress(mask)]);
        end + lanes.count_ones() as usize
    }

    /// Closes the list that ends here.
    #[inline(always)]
    pub fn close<S: Simd>(&mut self, simd: S, end: usize) {
        self.store(end, splat(simd, self.site(end - 1)));
    }

    #[inline(always)]
    fn make_room(&mut self, end: usize) {
        if self.axes[0].len() < end + 2 * LANES {
            self.axes.iter_mut().for_each(|axis| axis.resize(end + end / 8 + 64 * LANES, 0.0));
        }
    }

    #[inline(always)]
    fn load<S: Simd>(&self, simd: S, at: usize) -> Vectors<S> {
        let [x, y, z] = &self.axes;
        let lanes = at..at + LANES;
        [
            f32x16::from_slice(simd, &x[lanes.clone()]),
            f32x16::from_slice(simd, &y[lanes.clone()]),
            f32x16::from_slice(simd, &z[lanes]),
        ]
    }

    #[inline(always)]
    fn store<S: Simd>(&mut self, at: usize, sites: Vectors<S>) {
        for (axis, sites) in self.axes.iter_mut().zip(sites) {
            sites.store_slice(&mut axis[at..at + LANES]);
        }
    }

    #[inline(always)]
    fn site(&self, at: usize) -> [f32; 3] {
        [self.axes[0][at], self.axes[1][at], self.axes[2][at]]
    }
}

/// Writes the distances of the cells that are pending.
pub struct Search<'a> {
    pub embedding: &'a Embedding,
    /// Sites and cells are seen from here, so that 32 bits are enough for short distances.
    pub origin: Vector,
    pub stack: &'a mut Stack,
    /// What each distance is multiplied by.
    pub sign: f32,
    /// A chord, if it only matters on which side of it each distance lies.
    pub threshold: Option<f32>,
    pub buffer: &'a mut Buffer,
}

impl Search<'_> {
    /// The nearest site to each cell of `block` must be among `sites`. The block starts at a
    /// multiple of 16 columns and of 4 rows.
    pub fn run(&mut self, block: Block, sites: Range<usize>) {
        // Halving costs about as much as trying this many sites on a vector.
        const WORTH_HALVING: usize = 200;
        const FEW_SITES: usize = 3;
        if self.buffer.is_done(&block) {
            return;
        }
        let (bounds, sites) = dispatch!(level(), simd => {
            let bounds = self.embedding.bounds(&block);
            (bounds, self.prune(simd, &bounds, sites))
        });
        let Block { xs, ys } = block.clone();
        let vectors = xs.len().div_ceil(LANES);
        if sites.len().saturating_sub(FEW_SITES) * vectors * ys.len() <= WORTH_HALVING
            || (vectors == 1 && ys.len() <= ROWS)
        {
            return dispatch!(level(), simd => self.measure(simd, &block, sites));
        }
        let halves = if vectors > 1 && (ys.len() <= ROWS || bounds.is_wide(&block)) {
            let middle = xs.start + vectors / 2 * LANES;
            [xs.start..middle, middle..xs.end].map(|xs| Block { xs, ys: ys.clone() })
        } else {
            let middle = ys.start + ys.len().div_ceil(ROWS) / 2 * ROWS;
            [ys.start..middle, middle..ys.end].map(|ys| Block { xs: xs.clone(), ys })
        };
        halves.into_iter().for_each(|half| self.run(half, sites.clone()));
    }

    /// Stacks the sites that may be the nearest to a point within `bounds`.
    #[inline(always)]
    fn prune<S: Simd>(&mut self, simd: S, bounds: &Bounds, sites: Range<usize>) -> Range<usize> {
        let single = |Vector(point)| splat(simd, point.map(|it| it as f32));
        let centre = single(bounds.centre - self.origin);
        let (across, down) = (single(bounds.across), single(bounds.down));
        let (favourite, distance) = self.nearest(centre, sites.clone());
        let is_settled = |chord: f32| (distance - chord).abs() > bounds.radius() as f32 * 1.001;

        let start = sites.end + LANES;
        let mut end = start;
        if !self.threshold.is_some_and(is_settled) {
            let favoured = sub(favourite, centre);
            for at in sites.clone().step_by(LANES) {
                let site = self.stack.load(simd, at);
                let apart = sub(site, favourite);
                let square = dot(apart, apart);
                let handicap = dot(apart, favoured) + square * 0.5;
                let leeway = dot(apart, across).abs()
                    + dot(apart, down).abs()
                    + square.sqrt() * bounds.slack as f32;
                let kept = handicap.simd_lt(leeway).to_bitmask() as u16;
                let real = u16::MAX >> (at + LANES).saturating_sub(sites.end);
                end = self.stack.append(end, site, kept & real);
            }
        }
        self.stack.make_room(end);
        self.stack.store(end, favourite);
        self.stack.store(end + 1, favourite);
        start..end + 1
    }

    /// The site nearest to a point, in every lane, and how far it is.
    #[inline(always)]
    fn nearest<S: Simd>(&self, point: Vectors<S>, sites: Range<usize>) -> (Vectors<S>, f32) {
        let simd = point[0].simd;
        let mut least = f32x16::splat(simd, f32::INFINITY);
        let mut best = u32x16::splat(simd, sites.start as u32);
        for at in sites.step_by(LANES) {
            let apart = sub(self.stack.load(simd, at), point);
            let square = dot(apart, apart);
            let is_nearer = square.simd_lt(least);
            least = least.min(square);
            best = is_nearer.select(u32x16::splat(simd, at as u32), best);
        }
        let square = least.reduce_min();
        let lane = least.simd_eq(square).to_bitmask().trailing_zeros() as usize % LANES;
        (splat(simd, self.stack.site(best[lane] as usize + lane)), square.sqrt())
    }

    /// Tries every site on every cell.
    #[inline(always)]
    fn measure<S: Simd>(&mut self, simd: S, block: &Block, sites: Range<usize>) {
        let [xs, ys, zs] = &self.stack.axes;
        let (xs, ys, zs) = (&xs[sites.clone()], &ys[sites.clone()], &zs[sites]);
        let (unit, is_round) = (self.sign * self.embedding.unit as f32, self.embedding.is_round);
        for top in block.ys.clone().step_by(ROWS) {
            let rows: [_; ROWS] = array::from_fn(|row| (top + row).min(block.ys.end - 1));
            for x in block.xs.clone().step_by(LANES) {
                let wanted = rows.map(|y| (*self.buffer.pending(x, y) >> (x % TILE_SIZE)) as u16);
                if wanted == [0; ROWS] {
                    continue;
                }
                let mut cells = [splat(simd, [0.0; 3]); ROWS];
                for row in 0..ROWS {
                    cells[row] = self.embedding.positions(simd, x, rows[row], self.origin);
                }
                let mut least = [f32x16::splat(simd, f32::INFINITY); ROWS];
                for ((&x, &y), &z) in xs.iter().zip(ys).zip(zs) {
                    for row in 0..ROWS {
                        let apart = sub(cells[row], splat(simd, [x, y, z]));
                        least[row] = least[row].min(dot(apart, apart));
                    }
                }
                for row in 0..ROWS {
                    let distance = if is_round { arc(least[row]) } else { least[row].sqrt() };
                    let wanted = mask32x16::from_bitmask(simd, wanted[row].into());
                    let cells = self.buffer.vector(x, rows[row]);
                    let old = f32x16::load_array_ref(simd, cells);
                    wanted.select(distance * unit, old).store_array(cells);
                }
            }
        }
    }
}

#[inline(always)]
fn splat<S: Simd>(simd: S, [x, y, z]: [f32; 3]) -> Vectors<S> {
    [f32x16::splat(simd, x), f32x16::splat(simd, y), f32x16::splat(simd, z)]
}

#[inline(always)]
fn sub<S: Simd>(a: Vectors<S>, b: Vectors<S>) -> Vectors<S> {
    [a[0] - b[0], a[1] - b[1], a[2] - b[2]]
}

/// Not fused, since only some processors could, and the results must not depend on that.
#[inline(always)]
fn dot<S: Simd>(a: Vectors<S>, b: Vectors<S>) -> f32x16<S> {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

/// The arc of the unit sphere over a chord with this square: `2·asin(chord / 2)`.
#[inline(always)]
fn arc<S: Simd>(square: f32x16<S>) -> f32x16<S> {
    /// Taylor's series of `asin(s) / s` in `s²`, which has all 24 bits right up to `s = ½`.
    const SERIES: [f32; 9] = {
        let (mut terms, mut n) = ([1.0; 9], 1);
        while n < terms.len() {
            let odd = (2 * n - 1) as f32;
            terms[n] = terms[n - 1] * odd * odd / ((odd + 1.0) * (odd + 2.0));
            n += 1;
        }
        terms
    };
    let near = square * 0.25;
    let is_far = near.simd_gt(0.25);
    // Beyond that, asin(s) = π/2 - 2·asin(√((1 - s) / 2)).
    let small = match is_far.any_true() {
        true => is_far.select((near.sqrt() * -0.5 + 0.5).max(0.0), near),
        false => near,
    };
    let (mut sum, square) = (f32x16::splat(square.simd, SERIES[8]), small * small);
    for pair in SERIES.as_chunks::<2>().0.iter().rev() {
        sum = sum * square + (small * pair[1] + pair[0]);
    }
    let angle = sum * small.sqrt();
    is_far.select(angle * -2.0 + FRAC_PI_2, angle) * 2.0
}
