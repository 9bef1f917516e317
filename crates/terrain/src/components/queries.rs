//! Questions about bodies, each answered strip by strip on all threads.

use fearless_simd::dispatch;
use gridwright_base::{Control, Stop};
use gridwright_grid::simd::level;
use gridwright_grid::{BitGrid, TILE_SIZE};

use super::strip::Strip;
use super::{Components, Poles, Run, runs};

/// The runs of each body, in reading order.
#[derive(Debug, Clone)]
pub struct Grouped {
    runs: Vec<Run>,
    ends: Vec<usize>,
}

impl Grouped {
    /// From the runs of each body.
    pub fn new(bodies: impl IntoIterator<Item = Vec<Run>>) -> Self {
        let mut runs = Vec::new();
        let end = |body| {
            runs.extend(body);
            runs.len()
        };
        let ends = bodies.into_iter().map(end).collect();
        Self { runs, ends }
    }

    /// How many bodies there are.
    pub fn count(&self) -> usize {
        self.ends.len()
    }

    pub fn of(&self, body: usize) -> &[Run] {
        &self.runs[body.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[body]]
    }

    /// The same bodies without the `hidden` cells. Some may be left with none.
    pub fn without(self, hidden: &BitGrid, control: &Control) -> Result<Self, Stop> {
        control.ensure_memory(size_of_val(&self.runs[..]) as u64)?;
        let (mut runs, mut ends) = (Vec::with_capacity(self.runs.len()), self.ends);
        let mut start = 0;
        for end in &mut ends {
            for &run in &self.runs[start..*end] {
                control.checkpoint()?;
                run.without(hidden, &mut |part| runs.push(part));
            }
            start = std::mem::replace(end, runs.len());
        }
        Ok(Self { runs, ends })
    }
}

impl Components<'_> {
    /// How many bodies there are.
    pub fn count(&self) -> usize {
        self.count
    }

    /// The runs of one strip, in reading order, each with its body.
    pub fn runs(&self, strip: usize) -> Vec<(Run, u32)> {
        let (labels, bodies) = (self.labels_of_runs(strip), self.in_strip(strip));
        let bodies = labels.iter().map(|&label| bodies[label as usize]);
        runs(self.grid, strip).into_iter().zip(bodies).collect()
    }

    /// The body that holds each of some cells, if it is set.
    pub fn locate(&self, cells: &[(usize, usize)]) -> Vec<Option<usize>> {
        let shape = self.grid.shape();
        let is_inside = |&at: &usize| cells[at].0 < shape.width && cells[at].1 < shape.height;
        let mut order = Vec::from_iter((0..cells.len()).filter(is_inside));
        let strip_of = |&at: &usize| cells[at].1 / TILE_SIZE;
        order.sort_by_key(strip_of);
        let in_strips = order.chunk_by(|a, b| strip_of(a) == strip_of(b));
        let found: Vec<Vec<_>> = shape.share(in_strips, |in_strip| {
            let runs = self.runs(strip_of(&in_strip[0]));
            let body = |(x, y)| {
                let before =
                    runs.partition_point(|(run, _)| (run.y as usize, run.end as usize) <= (y, x));
                let (run, body) = runs.get(before)?;
                (run.y as usize == y && run.columns().contains(&x)).then_some(*body as usize)
            };
            in_strip.iter().map(|&at| body(cells[at])).collect()
        });
        let mut bodies = vec![None; cells.len()];
        order.iter().zip(found.iter().flatten()).for_each(|(&at, &body)| bodies[at] = body);
        bodies
    }

    /// For each body, whether it touches the map's edge.
    pub fn on_edge(&self) -> Vec<bool> {
        self.on_open_edge(Poles::default())
    }

    /// The same, where a pole is no edge.
    pub fn on_open_edge(&self, poles: Poles) -> Vec<bool> {
        let mut on_edge = vec![false; self.count];
        let mut mark = |strip, labels: &[u32]| {
            let bodies = self.in_strip(strip);
            labels.iter().for_each(|&label| on_edge[bodies[label as usize] as usize] = true);
        };
        let last = self.strips.len() - 1;
        if !poles.first_row {
            mark(0, &self.strips[0].top);
        }
        if !poles.last_row {
            mark(last, &self.strips[last].bottom);
        }
        if !self.topology.wrap {
            self.strips.iter().enumerate().for_each(|(strip, labels)| mark(strip, &labels.sides));
        }
        on_edge
    }

    /// Does `work` on all threads for each strip, and hands the results to `take` in order. Only a
    /// few are held at once.
    pub fn by_strips<T: Send>(
        &self,
        work: impl Fn(usize) -> T + Send + Sync,
        mut take: impl FnMut(usize, T),
    ) -> Result<(), Stop> {
        let shape = self.grid.shape();
        let batch = 8 * shape.threads();
        self.control.begin(shape.strips() as u64);
        for first in (0..shape.strips()).step_by(batch) {
            let strips = first..shape.strips().min(first + batch);
            self.control.advance(strips.len() as u64)?;
            let results: Vec<T> = shape.share(strips.clone(), &work);
            strips.zip(results).for_each(|(strip, result)| take(strip, result));
        }
        Ok(())
    }

    /// A measure of each body: `add` takes its runs, and `merge` the measure of a later part.
    pub fn measure<T: Clone + Default + Send>(
        &self,
        add: impl Fn(&mut T, Run) + Send + Sync,
        merge: impl Fn(&mut T, T),
    ) -> Result<Vec<T>, Stop> {
        self.control.ensure_memory((self.count * size_of::<T>()) as u64)?;
        let mut measures = vec![T::default(); self.count];
        let of_labels = |strip: usize| {
            let mut parts = vec![T::default(); self.strips[strip].count];
            for (run, &label) in
                runs(self.grid, strip).into_iter().zip(&*self.labels_of_runs(strip))
            {
                add(&mut parts[label as usize], run);
            }
            parts
        };
        self.by_strips(of_labels, |strip, parts| {
            for (&body, part) in self.in_strip(strip).iter().zip(parts) {
                merge(&mut measures[body as usize], part);
            }
        })?;
        Ok(measures)
    }

    /// How many cells each body has.
    pub fn sizes(&self) -> Result<Vec<u64>, Stop> {
        self.measure(|size, run| *size += run.cells(), |size, part| *size += part)
    }

    /// All runs, body after body.
    pub fn grouped(&self) -> Result<Grouped, Stop> {
        let mut ends =
            self.measure(|runs, _| *runs += 1, |runs: &mut usize, more| *runs += more)?;
        let mut total = 0;
        // Each body's entry starts as its first place, and moves to its end as it fills.
        ends.iter_mut().for_each(|entry| total += std::mem::replace(entry, total));
        self.control.ensure_memory((total * size_of::<Run>()) as u64)?;
        let mut runs = vec![Run::default(); total];
        let place = |_, in_strip: Vec<(Run, u32)>| {
            for (run, body) in in_strip {
                runs[ends[body as usize]] = run;
                ends[body as usize] += 1;
            }
        };
        self.by_strips(|strip| self.runs(strip), place)?;
        Ok(Grouped { runs, ends })
    }

    /// The cells of the bodies that are `chosen`.
    pub fn keep(&self, chosen: impl Fn(usize) -> bool + Sync) -> Result<BitGrid, Stop> {
        let shape = self.grid.shape();
        self.control.begin(shape.strips() as u64);
        BitGrid::try_from_strips(shape, |strip| {
            self.control.advance(1)?;
            let chosen: Vec<_> =
                self.in_strip(strip).iter().map(|&it| chosen(it as usize)).collect();
            let (cells, labels) = (Strip::of(self.grid, strip), self.labels_of_runs(strip));
            Ok(dispatch!(level(), _ => cells.keep(&labels, &chosen)))
        })
    }
}
