//! The few soups that last long, set a record, or never settle.
//!
//! A soup that grows leaves debris without end, so its count depends on when it is taken. It is
//! taken when apgsearch takes it, which makes the two comparable.

use std::cmp::Reverse;
use std::ops::ControlFlow::{self, Break, Continue};

use gridwright_base::{Control, Stop};

use crate::Rule;
use crate::ash::growth::{self, Linear, PATHOLOGICAL, POPULATIONS_NEEDED};
use crate::ash::{Cell, Moment, PASS, Plane, Settled, Watch, normalise};

/// The tile steps that a soup may take, and those for each cell that it starts with.
const MAX_WORK: u64 = 1 << 23;
const WORK_PER_CELL: u64 = 64;
/// About the generation of the first count.
const HORIZON: usize = 21_000;
/// For each attempt at a count: the generations of its envelope, and those until the next starts.
const ATTEMPTS: [(u64, u64); 6] =
    [(1280, 120), (960, 480), (3840, 1920), (7680, 7680), (7680, 30_720), (7680, 0)];

/// Catagolue's records in B3/S23: the least lifespan, the least for a soup that dies, and the
/// least final population.
const METHUSELAH: u64 = 25_000;
const MESSLESS: u64 = 500;
const MEGASIZED: u32 = 3000;

/// For a soup that has settled by this generation, and has at most this population from then on.
pub fn may_be_a_record(generation: u64, population: u32) -> bool {
    generation >= METHUSELAH
        || population >= MEGASIZED
        || (population == 0 && generation >= MESSLESS)
}

/// The name of each object that a soup leaves, and of each record that it sets.
pub fn names(cells: &[Cell], rule: Rule, control: &Control) -> Result<Vec<String>, Stop> {
    let mut run = Run::new(cells, rule, control)?;
    Ok(match run.count_growth()? {
        Continue(names) => names,
        Break(End::Spent) => vec![growth::irregular_name(run.watch.populations(), HORIZON).into()],
        Break(End::Settled(ash)) => {
            let ids = ash.objects.iter().flat_map(|object| &object.kind.names);
            let objects = ids.map(|&id| run.watch.catalogue.name(id).to_owned());
            objects.chain(records(&ash).filter(|_| rule == Rule::CONWAY)).collect()
        }
    })
}

fn records(&Settled { lifespan, population, .. }: &Settled) -> impl Iterator<Item = String> {
    [
        (lifespan >= METHUSELAH).then(|| format!("methuselah_{}k", lifespan / 1000)),
        (population == 0 && lifespan >= MESSLESS).then(|| format!("messless_{}h", lifespan / 100)),
        (population >= MEGASIZED).then(|| format!("megasized_{}h", population / 100)),
    ]
    .into_iter()
    .flatten()
}

/// Why a run ends before the generation that was asked for.
enum End {
    Settled(Settled),
    Spent,
}

struct Run<'a> {
    watch: Watch,
    max_work: u64,
    control: &'a Control,
}

impl<'a> Run<'a> {
    fn new(cells: &[Cell], rule: Rule, control: &'a Control) -> Result<Self, Stop> {
        let max_work = MAX_WORK + WORK_PER_CELL * cells.len() as u64;
        Ok(Self { watch: Watch::new(cells, rule, control)?, max_work, control })
    }

    fn advance(&mut self, goal: u64) -> Result<Option<End>, Stop> {
        while self.watch.generation() < goal {
            self.watch.step(goal, self.control)?;
            if self.watch.is_time_to_look()
                && let Some(ash) = self.watch.look(self.control)?
            {
                return Ok(Some(End::Settled(ash)));
            }
            if self.watch.work() > self.max_work {
                return Ok(Some(End::Spent));
            }
        }
        Ok(None)
    }

    fn count_growth(&mut self) -> Result<ControlFlow<End, Vec<String>>, Stop> {
        let mut start = loop {
            match first_count(self.watch.populations()) {
                Ok(generation) => break generation,
                Err(needed) => {
                    if let Some(end) = self.advance(needed + 1)? {
                        return Ok(Break(end));
                    }
                }
            }
        };
        let mut attempts = ATTEMPTS.iter();
        while let Some(&(duration, pause)) = attempts.next() {
            if let Some(end) = self.advance(start - start % PASS)? {
                return Ok(Break(end));
            }
            if let Some(names) = self.count(start, duration, attempts.len())? {
                return Ok(Continue(names));
            }
            start += duration + pause;
        }
        Ok(Continue(vec![PATHOLOGICAL.into()]))
    }

    /// The objects and the growth at the end of an envelope, unless it is better to wait.
    fn count(
        &mut self,
        start: u64,
        duration: u64,
        attempts_left: usize,
    ) -> Result<Option<Vec<String>>, Stop> {
        let (control, mut plane) = (self.control, Plane::new(&self.watch.catalogue));
        plane.reset(&self.watch.plane().cells_at(start, control)?, control)?;
        let catalogue = &mut self.watch.catalogue;
        let mut clusters: Vec<_> =
            plane.clusters(duration, Moment::Last, catalogue, control)?.iter_mut().collect();
        clusters.sort_by_key(|cells| Reverse(cells.len()));

        let (rule, is_last) = (catalogue.rule(), attempts_left == 0);
        let (mut names, mut grows, mut is_irregular) = (Vec::new(), false, false);
        for cells in clusters {
            normalise(cells);
            if let Some(kind) = catalogue.identify(cells, duration, control)? {
                names.extend(kind.names.iter().map(|&id| catalogue.name(id).to_owned()));
            } else if !is_irregular {
                let name = growth_name(cells, rule, control)?;
                // All that is irregular gets one name, that of its largest part.
                is_irregular = !name.starts_with("yl");
                // In B3/S23 that is far more likely to be a methuselah.
                if is_irregular && !is_last && (name == PATHOLOGICAL || rule == Rule::CONWAY) {
                    return Ok(None);
                }
                names.push(name);
                grows = true;
            }
        }
        Ok((grows || is_last).then_some(names))
    }
}

/// The name of a cluster that is not periodic.
fn growth_name(cells: &[Cell], rule: Rule, control: &Control) -> Result<String, Stop> {
    let mut alone = Run::new(cells, rule, control)?;
    let end = alone.advance(POPULATIONS_NEEDED as u64)?;
    let populations = alone.watch.populations();
    Ok(match end {
        Some(End::Settled(_)) => PATHOLOGICAL.into(),
        None if let Some(linear) = Linear::of(populations) => linear.name,
        _ => growth::irregular_name(populations, 0).into(),
    })
}

/// The generation at which apgsearch stops waiting for a soup whose population never repeats, or
/// else a generation whose population it takes to tell.
///
/// It makes a thousand checks at two intervals that take turns whenever the population has
/// changed, and then three more, 30 generations apart.
fn first_count(populations: &[u32]) -> Result<u64, u64> {
    const CHECKS: [(usize, [u64; 2]); 4] =
        [(400, [12, 8]), (100, [18, 22]), (100, [24, 28]), (400, [30, 26])];
    // The thousand checks take at least this long.
    const EARLIEST: u64 = 17_800;
    let population = |at: u64| populations.get(at as usize).copied().ok_or(at.max(EARLIEST));
    let (mut generation, mut last) = (0, 0);
    for (checks, mut intervals) in CHECKS {
        for _ in 0..checks {
            generation += intervals[0];
            if std::mem::replace(&mut last, population(generation)?) != population(generation)? {
                intervals.reverse();
            }
        }
    }
    Ok(generation + 90)
}
