//! How far each cell is from a set of cells, for any part of a map by itself.
//!
//! The nearest cell of a set lies on its shore. Those cells, the sites, stay in their tiles as bits.
//! All that is kept beside them is a short list for each block of the map: the tiles that may hold
//! the nearest site to one of its cells. So the memory follows the coast, and not the area.

mod block;
mod buffer;
mod embedding;
mod ground;
mod layout;
mod nearby;
mod search;
mod sites;

use std::sync::OnceLock;

use fearless_simd::{Simd, dispatch};
use gridwright_base::{Control, Stop};
use gridwright_grid::bytes::sieve;
use gridwright_grid::simd::level;
use gridwright_grid::{BitGrid, Shape, TILE_SIZE, Tile, set_bits};
use gridwright_raster::Vector;

pub use self::block::{BLOCK, Block};
use self::buffer::{Buffer, is_within};
pub use self::embedding::Embedding;
use self::layout::LANES;
use self::nearby::Stencil;
use self::search::{Search, Stack};
use self::sites::{Cluster, clusters, shore};

/// The side of the squares that each start from all clusters, on any thread.
const REGION: usize = 16 * BLOCK;

/// The memory that a thread searches in.
#[derive(Debug)]
pub struct Scratch {
    stack: Stack,
    pub buffer: Buffer,
}

impl Scratch {
    pub fn new(map: Shape) -> Self {
        Self { stack: Stack::default(), buffer: Buffer::new(map.height) }
    }
}

/// The distances to a set.
#[derive(Debug, Clone)]
pub struct Nearest {
    set: BitGrid,
    sites: BitGrid,
    clusters: Vec<Cluster>,
    /// The clusters that matter to each block, in reading order.
    lists: Vec<Vec<u32>>,
    /// Those of the rows of each row of blocks, once one is speckled.
    stencils: Vec<OnceLock<Vec<Stencil>>>,
}

impl Nearest {
    pub fn new(set: BitGrid, embedding: &Embedding, control: &Control) -> Result<Self, Stop> {
        let shape = set.shape();
        let sites = shore(&set, embedding, control)?;
        let clusters = clusters(&sites, embedding, control)?;
        let stencils = vec![OnceLock::new(); shape.height.div_ceil(BLOCK)];
        let mut nearest = Self { set, sites, clusters, lists: Vec::new(), stencils };
        let all = Vec::from_iter(0..nearest.clusters.len() as u32);
        let regions = Vec::from_iter(Block::whole(shape).cut(REGION));
        control.begin(regions.len() as u64);
        let lists: Result<Vec<_>, Stop> = shape.share(regions, |region| {
            let mut lists = Vec::new();
            nearest.share_out(embedding, region, REGION, &all, &mut lists);
            control.advance(1).map(|()| lists)
        });
        nearest.lists =
            vec![Vec::new(); shape.width.div_ceil(BLOCK) * shape.height.div_ceil(BLOCK)];
        lists?.into_iter().flatten().for_each(|(index, list)| nearest.lists[index] = list);
        control.ensure_memory(nearest.working_memory())?;
        Ok(nearest)
    }

    /// What a search of the most crowded block stacks: its sites, and the parts that halving keeps.
    fn working_memory(&self) -> u64 {
        let sites = |&index: &u32| self.clusters[index as usize].sites as u64;
        let most = self.lists.iter().map(|list| list.iter().map(sites).sum::<u64>()).max();
        2 * size_of::<[f32; 3]>() as u64 * most.unwrap_or(0)
    }

    /// Appends the index and the list of each block of a square with this `size`, whose nearest
    /// sites are among `clusters`.
    fn share_out(
        &self,
        embedding: &Embedding,
        square: Block,
        size: usize,
        clusters: &[u32],
        lists: &mut Vec<(usize, Vec<u32>)>,
    ) {
        if is_within(&self.set, &square) {
            return;
        }
        let bounds = embedding.bounds(&square);
        let (centre, radius) = (bounds.centre, bounds.radius());
        let cluster = |index: &u32| &self.clusters[*index as usize];
        let samples = clusters.iter().map(|it| cluster(it).sample - centre);
        let samples = samples.map(|sample| (sample.length(), sample));
        let Some((near, favourite)) = samples.min_by(|a, b| a.0.total_cmp(&b.0)) else { return };
        let may_win = |index: &u32| {
            let toward = cluster(index).centre - centre;
            let far = toward.length();
            let handicap = (far - cluster(index).radius) * (1.0 - 1e-9) - near;
            // A move within the square gains little on the favourite if both lie the same way.
            let turn = || (toward / far - favourite / near).length();
            handicap <= 0.0
                || handicap <= 2.0 * radius
                    && handicap <= radius * (turn() + radius / (2.0 * near)).min(2.0)
        };
        let kept = Vec::from_iter(clusters.iter().copied().filter(may_win));
        if size == BLOCK {
            return lists.push((self.index(&square), kept));
        }
        for quarter in square.cut(size / 2) {
            self.share_out(embedding, quarter, size / 2, &kept, lists);
        }
    }

    /// Writes `sign` times the distance of each cell of a block that is not in the set. It is
    /// infinite if the set is empty.
    pub fn measure(&self, embedding: &Embedding, block: Block, sign: f32, scratch: &mut Scratch) {
        self.search(embedding, block, sign, None, scratch);
    }

    /// The set, and the cells that are at most `distance` from it.
    pub fn within(
        &self,
        embedding: &Embedding,
        distance: f64,
        control: &Control,
    ) -> Result<BitGrid, Stop> {
        let (shape, chord) = (self.set.shape(), embedding.chord(distance));
        // A cell at just that distance is within it, however the sum is rounded.
        let limit = (distance * (1.0 + 1e-6)) as f32;
        control.begin(self.lists.len() as u64);
        let parts: Result<Vec<_>, Stop> = shape.share(Block::rows(shape), |blocks| {
            let mut words = vec![0; blocks.ys.len() * shape.across()];
            let mut scratch = Scratch::new(shape);
            for block in blocks.cut(BLOCK) {
                control.advance(1)?;
                let Block { xs, ys } = block.clone();
                let uniform = self.settle(embedding, &block, chord);
                if uniform.is_none() {
                    self.search(embedding, block, 1.0, Some(chord as f32), &mut scratch);
                }
                for (words, y) in words.chunks_mut(shape.across()).zip(ys) {
                    let words = &mut words[xs.start / TILE_SIZE..xs.end.div_ceil(TILE_SIZE)];
                    match uniform {
                        Some(is_near) => words.fill(if is_near { u64::MAX } else { 0 }),
                        None => sieve(scratch.buffer.row(&xs, y), |it| it <= limit, words),
                    }
                    words[words.len() - 1] &= u64::MAX >> (xs.end.wrapping_neg() % TILE_SIZE);
                }
            }
            let strips = words.chunks(TILE_SIZE * shape.across());
            Ok(Vec::from_iter(strips.flat_map(|strip| Tile::cut(strip, shape.across()))))
        });
        let near = BitGrid::from_tiles(shape, parts?.into_iter().flatten().collect());
        Ok(BitGrid::combine([&near, &self.set], |[near, set]| near | set))
    }

    /// Whether the cells of a block outside the set are within `chord` of it, if they all agree.
    fn settle(&self, embedding: &Embedding, block: &Block, chord: f64) -> Option<bool> {
        let bounds = embedding.bounds(block);
        let away = |point: Vector| (point - bounds.centre).length();
        if self.list(block).any(|it| away(it.sample) + bounds.radius() <= chord) {
            return Some(true);
        }
        let is_far = |it: &Cluster| away(it.centre) - it.radius - bounds.radius() > chord * 1.001;
        self.list(block).all(is_far).then_some(false)
    }

    fn index(&self, block: &Block) -> usize {
        block.ys.start / BLOCK * self.set.shape().width.div_ceil(BLOCK) + block.xs.start / BLOCK
    }

    fn list(&self, block: &Block) -> impl Iterator<Item = &Cluster> {
        self.lists[self.index(block)].iter().map(|&index| &self.clusters[index as usize])
    }

    /// Stacks the sites that matter to a block, and says how many there are.
    #[inline(always)]
    fn gather<S: Simd>(
        &self,
        simd: S,
        embedding: &Embedding,
        block: &Block,
        origin: Vector,
        stack: &mut Stack,
    ) -> usize {
        let mut count = 0;
        for cluster in self.list(block) {
            let (column, strip) = (cluster.column as usize, cluster.strip as usize);
            let (words, origin) = (self.sites.strip(strip)[column].rows(), origin - cluster.shift);
            for (bit, rows) in (0..TILE_SIZE).step_by(LANES).zip(cluster.occupied) {
                for row in set_bits(rows) {
                    let cells = embedding.positions(
                        simd,
                        column * TILE_SIZE + bit,
                        strip * TILE_SIZE + row,
                        origin,
                    );
                    count = stack.append(count, cells, (words[row] >> bit) as u16);
                }
            }
        }
        if count > 0 {
            stack.close(simd, count);
        }
        count
    }

    fn search(
        &self,
        embedding: &Embedding,
        block: Block,
        sign: f32,
        threshold: Option<f32>,
        Scratch { stack, buffer }: &mut Scratch,
    ) {
        if is_within(&self.set, &block) {
            return;
        }
        buffer.begin(&block, &self.set);
        if self.is_speckled(&block) && embedding.is_regular() {
            let (top, height) = (block.ys.start / BLOCK * BLOCK, self.set.shape().height);
            let stencils = self.stencils[top / BLOCK].get_or_init(|| {
                (top..height.min(top + BLOCK)).map(|y| Stencil::of(y, height, embedding)).collect()
            });
            let (set, stencils) = (&self.set, &stencils[block.ys.start - top..]);
            dispatch!(level(), simd => nearby::measure(simd, set, &block, stencils, sign, buffer));
            if buffer.is_done(&block) {
                return;
            }
        }
        let origin = embedding.bounds(&block).centre;
        let sites =
            0..dispatch!(level(), simd => self.gather(simd, embedding, &block, origin, stack));
        if !sites.is_empty() {
            return Search { embedding, origin, stack, sign, threshold, buffer }.run(block, sites);
        }
        for y in block.ys {
            let outside = block.xs.clone().filter(|&x| !self.set.get(x, y));
            outside.for_each(|x| buffer.vector(x, y)[x % LANES] = sign * f32::INFINITY);
        }
    }

    /// Whether a block has so many sites of its own that most cells lie near one.
    fn is_speckled(&self, block @ Block { xs, ys }: &Block) -> bool {
        const CELLS_A_SITE: usize = 16;
        let is_own = |it: &&Cluster| {
            xs.contains(&(it.column as usize * TILE_SIZE))
                && ys.contains(&(it.strip as usize * TILE_SIZE))
        };
        let own = self.list(block).filter(is_own);
        let sites: u32 = own.filter(|it| it.shift == Vector::default()).map(|it| it.sites).sum();
        CELLS_A_SITE * sites as usize > xs.len() * ys.len()
    }
}
