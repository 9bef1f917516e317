//! How far each cell is from a set of cells, for any part of a map by itself.
//!
//! The nearest cell of a set lies on its shore. Those cells, the sites, stay in their tiles as bits.
//! All that is kept beside them is a short list for each block of the map: the tiles that may hold
//! the nearest site to one of its cells. So the memory follows the coast, and not the area.

mod ground;
mod search;
mod surface;

use std::array;

use fearless_simd::{Simd, dispatch};
use gridwright_base::{Control, Stop};
use gridwright_grid::bytes::sieve;
use gridwright_grid::simd::level;
use gridwright_grid::{Beyond, BitGrid, SIDE, Shape, Tile, set_bits};

use self::search::{Canvas, Search, Stack, is_within};
pub use self::surface::{BLOCK, Block, Surface};
use self::surface::{LANES, Point, length, minus};

/// The side of the squares that each start from all clusters, on any thread.
const REGION: usize = 16 * BLOCK;

/// The sites of one tile.
#[derive(Debug, Clone, Copy)]
struct Cluster {
    column: u32,
    band: u32,
    sites: u32,
    /// For each vector of its columns, the rows that have a site there.
    occupied: [u64; SIDE / LANES],
    /// How far its copy is moved, on a plane that repeats.
    shift: Point,
    /// A ball that holds them.
    centre: Point,
    radius: f64,
    /// One of them.
    sample: Point,
}

/// The memory that a thread searches in.
#[derive(Debug)]
pub struct Scratch {
    stack: Stack,
    pub canvas: Canvas,
}

impl Scratch {
    pub fn new(map: Shape) -> Self {
        Self { stack: Stack::default(), canvas: Canvas::new(map.height) }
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
}

impl Nearest {
    pub fn new(set: BitGrid, surface: &Surface, control: &Control) -> Result<Self, Stop> {
        let shape = set.shape();
        let sites = shore(&set, surface, control)?;
        let clusters = clusters(&sites, surface, control)?;
        let mut nearest = Self { set, sites, clusters, lists: Vec::new() };
        let all = Vec::from_iter(0..nearest.clusters.len() as u32);
        let regions = Vec::from_iter(Block::whole(shape).cut(REGION));
        control.begin(regions.len() as u64);
        let lists: Result<Vec<_>, Stop> = shape.share(regions, |region| {
            let mut lists = Vec::new();
            nearest.share_out(surface, region, REGION, &all, &mut lists);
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

    /// Appends the index and the list of each block of a square with this `side`, whose nearest
    /// sites are among `clusters`.
    fn share_out(
        &self,
        surface: &Surface,
        square: Block,
        side: usize,
        clusters: &[u32],
        lists: &mut Vec<(usize, Vec<u32>)>,
    ) {
        if is_within(&self.set, &square) {
            return;
        }
        let bounds = surface.bounds(&square);
        let (centre, radius) = (bounds.centre, bounds.radius());
        let cluster = |index: &u32| &self.clusters[*index as usize];
        let samples = clusters.iter().map(|it| minus(cluster(it).sample, centre));
        let samples = samples.map(|sample| (length(sample), sample));
        let Some((near, favourite)) = samples.min_by(|a, b| a.0.total_cmp(&b.0)) else { return };
        let may_win = |index: &u32| {
            let toward = minus(cluster(index).centre, centre);
            let far = length(toward);
            let handicap = (far - cluster(index).radius) * (1.0 - 1e-9) - near;
            // A move within the square gains little on the favourite if both lie the same way.
            let turn = || length(minus(toward.map(|it| it / far), favourite.map(|it| it / near)));
            handicap <= 0.0
                || handicap <= 2.0 * radius
                    && handicap <= radius * (turn() + radius / (2.0 * near)).min(2.0)
        };
        let kept = Vec::from_iter(clusters.iter().copied().filter(may_win));
        if side == BLOCK {
            return lists.push((self.index(&square), kept));
        }
        for quarter in square.cut(side / 2) {
            self.share_out(surface, quarter, side / 2, &kept, lists);
        }
    }

    /// Writes `sign` times the distance of each cell of a block that is not in the set. It is
    /// infinite if the set is empty.
    pub fn measure(&self, surface: &Surface, block: Block, sign: f32, scratch: &mut Scratch) {
        self.search(surface, block, sign, None, scratch);
    }

    /// The set, and the cells that are at most `distance` from it.
    pub fn within(
        &self,
        surface: &Surface,
        distance: f64,
        control: &Control,
    ) -> Result<BitGrid, Stop> {
        let (shape, chord) = (self.set.shape(), surface.chord(distance));
        // A cell at just that distance is within it, however the sum is rounded.
        let limit = (distance * (1.0 + 1e-6)) as f32;
        control.begin(self.lists.len() as u64);
        let strips: Result<Vec<_>, Stop> = shape.share(Block::strips(shape), |strip| {
            let mut words = vec![0; strip.ys.len() * shape.across()];
            let mut scratch = Scratch::new(shape);
            for block in strip.cut(BLOCK) {
                control.advance(1)?;
                let Block { xs, ys } = block.clone();
                let uniform = self.settle(surface, &block, chord);
                if uniform.is_none() {
                    self.search(surface, block, 1.0, Some(chord as f32), &mut scratch);
                }
                for (words, y) in words.chunks_mut(shape.across()).zip(ys) {
                    let words = &mut words[xs.start / SIDE..xs.end.div_ceil(SIDE)];
                    match uniform {
                        Some(is_near) => words.fill(if is_near { u64::MAX } else { 0 }),
                        None => sieve(scratch.canvas.row(&xs, y), |it| it <= limit, words),
                    }
                    words[words.len() - 1] &= u64::MAX >> (xs.end.wrapping_neg() % SIDE);
                }
            }
            let bands = words.chunks(SIDE * shape.across());
            Ok(Vec::from_iter(bands.flat_map(|band| Tile::cut(band, shape.across()))))
        });
        let near = BitGrid::from_tiles(shape, strips?.into_iter().flatten().collect());
        Ok(BitGrid::combine([&near, &self.set], |[near, set]| near | set))
    }

    /// Whether the cells of a block outside the set are within `chord` of it, if they all agree.
    fn settle(&self, surface: &Surface, block: &Block, chord: f64) -> Option<bool> {
        let bounds = surface.bounds(block);
        let away = |point| length(minus(point, bounds.centre));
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
        surface: &Surface,
        block: &Block,
        origin: Point,
        stack: &mut Stack,
    ) -> usize {
        let mut count = 0;
        for cluster in self.list(block) {
            let (column, band) = (cluster.column as usize, cluster.band as usize);
            let (words, origin) =
                (self.sites.band(band)[column].rows(), minus(origin, cluster.shift));
            for (bit, rows) in (0..SIDE).step_by(LANES).zip(cluster.occupied) {
                for row in set_bits(rows) {
                    let cells =
                        surface.positions(simd, column * SIDE + bit, band * SIDE + row, origin);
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
        surface: &Surface,
        block: Block,
        sign: f32,
        threshold: Option<f32>,
        Scratch { stack, canvas }: &mut Scratch,
    ) {
        let origin = surface.bounds(&block).centre;
        let sites =
            0..dispatch!(level(), simd => self.gather(simd, surface, &block, origin, stack));
        if !sites.is_empty() {
            let set = &self.set;
            return Search { surface, set, origin, stack, sign, threshold, canvas }
                .run(block, sites);
        }
        if !is_within(&self.set, &block) {
            for y in block.ys {
                let outside = block.xs.clone().filter(|&x| !self.set.get(x, y));
                outside.for_each(|x| canvas.vector(x, y)[x % LANES] = sign * f32::INFINITY);
            }
        }
    }
}

/// The cells of a set that can be the nearest to a cell outside it. Those on the map's edge are
/// among them, since the shortest way may leave the map.
fn shore(set: &BitGrid, surface: &Surface, control: &Control) -> Result<BitGrid, Stop> {
    // Where a projection shears the grid, the nearest cell need not be a neighbour.
    const DEPTH_WHEN_SHEARED: usize = 3;
    control.ensure_memory(2 * set.bytes())?;
    let grounded = surface
        .ground()
        .map(|ground| BitGrid::combine([set, ground], |[set, ground]| set & ground));
    let set = grounded.as_ref().unwrap_or(set);
    let mut inside = eroded(set);
    for _ in 1..if surface.is_regular() { 1 } else { DEPTH_WHEN_SHEARED } {
        control.checkpoint()?;
        inside = eroded(&inside);
    }
    Ok(set.without(&inside))
}

/// The cells of a set that have it on all four sides.
fn eroded(set: &BitGrid) -> BitGrid {
    let (shape, sheet) = (set.shape(), set.sheet());
    BitGrid::from_bands(shape, |band| {
        let erode = |(column, tile): (usize, &Tile)| {
            if *tile == Tile::Empty || sheet.is_flat(column, band, Beyond::Clear, false) {
                return tile.clone();
            }
            let [north, south, west, east] = sheet.neighbours(column, band, Beyond::Clear, false);
            Tile::new(&array::from_fn(|y| tile.rows()[y] & north[y] & south[y] & west[y] & east[y]))
        };
        set.band(band).iter().enumerate().map(erode).collect()
    })
}

fn clusters(sites: &BitGrid, surface: &Surface, control: &Control) -> Result<Vec<Cluster>, Stop> {
    let shape = sites.shape();
    let copies: &[f64] = if surface.period.is_some() { &[0.0, -1.0, 1.0] } else { &[0.0] };
    let mut clusters = Vec::new();
    for band in 0..shape.bands() {
        control.checkpoint()?;
        for column in (0..shape.across()).filter(|&it| sites.band(band)[it] != Tile::Empty) {
            let words = sites.band(band)[column].rows();
            let occupied = array::from_fn(|vector| {
                let mut rows = [0];
                sieve(words, |word| (word >> (vector * LANES)) as u16 != 0, &mut rows);
                rows[0]
            });
            let sites = words.iter().map(|word| word.count_ones()).sum();
            let row = words.iter().position(|&word| word != 0).unwrap_or_default();
            let (x, y) = (column * SIDE + words[row].trailing_zeros() as usize, band * SIDE + row);
            let xs = column * SIDE..shape.width.min((column + 1) * SIDE);
            let bounds = surface.bounds(&Block { xs, ys: shape.rows_of(band) });
            clusters.extend(copies.iter().map(|copy| {
                let shift = surface.period.unwrap_or_default().map(|it| it * copy);
                let moved = |point| minus(point, shift.map(|it| -it));
                let (centre, sample) = (moved(bounds.centre), moved(surface.position(x, y)));
                let (column, band) = (column as u32, band as u32);
                Cluster {
                    column,
                    band,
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
