//! Removes specks, as `gdal_sieve` does: a body that is too small joins its largest neighbour, or
//! if that is too small as well, whatever that one joins. One that never gets to a large body stays.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use gridwright_base::Control;
use gridwright_grid::BitGrid;

use crate::components::{Components, Run};
use crate::{Element, Error, Rules, limits};

/// Components are numbered together, water before land.
type Labelled = [(Run, u32)];

pub fn removed(land: &BitGrid, rules: &Rules, control: &Control) -> Result<BitGrid, Error> {
    limits::ensure_grids(4, land, control)?;
    let water = land.inverse();
    let waters = Components::of(&water, rules.topology(Element::Water), control)?;
    let lands = Components::of(land, rules.topology(Element::Land), control)?;
    let first_land = waters.count();
    if u32::try_from(first_land + lands.count()).is_err() {
        return Err(Error::ManyComponents);
    }
    control.ensure_memory(32 * (first_land + lands.count()) as u64)?;
    let sizes = [waters.sizes()?, lands.sizes()?].concat();
    let largest = sizes.iter().map(|_| AtomicU64::new(0)).collect();
    let neighbours = Neighbours { sizes, largest, first_land, min_area: rules.min_area };

    let meet_in_strip = |strip| {
        let mut runs = waters.runs(strip);
        runs.extend(lands.runs(strip).iter().map(|&(run, body)| (run, first_land as u32 + body)));
        runs.sort();
        let rows = Vec::from_iter(runs.chunk_by(|a, b| a.0.y == b.0.y));
        rows.iter().for_each(|row| neighbours.meet_along(row, rules.wraps()));
        rows.array_windows().for_each(|[above, below]| neighbours.meet_across(above, below));
        (rows[0].to_vec(), rows[rows.len() - 1].to_vec())
    };
    let mut above = Vec::new();
    lands.by_strips(meet_in_strip, |_, (top, bottom)| {
        neighbours.meet_across(&std::mem::replace(&mut above, bottom), &top);
    })?;

    let is_land = neighbours.outcome();
    let filled = waters.keep(|body| is_land[body])?;
    let kept = lands.keep(|body| is_land[first_land + body])?;
    Ok(BitGrid::combine([&filled, &kept], |[filled, kept]| filled | kept))
}

struct Neighbours {
    sizes: Vec<u64>,
    /// For each small body, the rank of its largest neighbour so far, or 0.
    largest: Vec<AtomicU64>,
    first_land: usize,
    min_area: u64,
}

impl Neighbours {
    fn meet(&self, a: u32, b: u32) {
        if (a < self.first_land as u32) == (b < self.first_land as u32) {
            return;
        }
        for (small, other) in [(a as usize, b), (b as usize, a)] {
            if self.sizes[small] < self.min_area {
                // The larger wins, and of equals the earlier.
                let rank =
                    self.sizes[other as usize].min(u32::MAX.into()) << 32 | u64::from(!other);
                if rank > self.largest[small].load(Relaxed) {
                    self.largest[small].fetch_max(rank, Relaxed);
                }
            }
        }
    }

    fn meet_along(&self, row: &Labelled, wrap: bool) {
        row.array_windows().for_each(|[west, east]| self.meet(west.1, east.1));
        if wrap {
            self.meet(row[0].1, row[row.len() - 1].1);
        }
    }

    fn meet_across(&self, above: &Labelled, below: &Labelled) {
        let (mut upper, mut lower) = (0, 0);
        while let (Some((up, a)), Some((down, b))) = (above.get(upper), below.get(lower)) {
            self.meet(*a, *b);
            upper += usize::from(up.end <= down.end);
            lower += usize::from(down.end <= up.end);
        }
    }

    /// Whether each body ends as land.
    fn outcome(&self) -> Vec<bool> {
        let next = |body: usize| match self.largest[body].load(Relaxed) {
            0 => body,
            rank => !(rank as u32) as usize,
        };
        // Neighbours only get larger along a path, so it ends at a large body or in a pair.
        let mut ends = vec![None::<u32>; self.sizes.len()];
        let mut path = Vec::new();
        let is_land = |start: usize| {
            let mut body = start;
            while ends[body].is_none() && next(next(body)) != body {
                path.push(body);
                body = next(body);
            }
            let end = ends[body].unwrap_or(body as u32);
            path.drain(..).for_each(|passed| ends[passed] = Some(end));
            let is_large = self.sizes[end as usize] >= self.min_area;
            (if is_large { end as usize } else { start }) >= self.first_land
        };
        (0..self.sizes.len()).map(is_land).collect()
    }
}
