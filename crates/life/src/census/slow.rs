//! The few soups that last long, set a record, or never settle.

use std::cmp::Reverse;

use gridwright_base::{Control, Stop};

use super::Soups;
use super::apgsearch::{self, LATE_CHECKS, LATE_INTERVAL, Tiling};
use crate::Rule;
use crate::ash::growth::{self, Linear, PATHOLOGICAL, POPULATIONS_NEEDED};
use crate::ash::{Cell, Moment, PASS, Plane, Settled, Watch, normalise};

/// The tile steps that a soup may take, and those for each cell that it starts with.
const MAX_WORK: u64 = 1 << 23;
const WORK_PER_CELL: u64 = 64;
/// Outside B3/S23, the generation of the first attempt to count a soup that does not settle.
const HORIZON: u64 = 20_000;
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
pub fn names(soups: &Soups, cells: &[Cell], control: &Control) -> Result<Vec<String>, Stop> {
    let is_conway = soups.rule() == Rule::CONWAY;
    let mut run = Trial::new(cells, soups.rule(), control)?;
    match run.count_growth(is_conway.then(|| soups.symmetry().tiling())) {
        Ok(names) => Ok(names),
        Err(End::Stopped(stop)) => Err(stop),
        Err(End::Spent) => {
            Ok(vec![growth::irregular_name(run.watch.populations(), HORIZON as usize).into()])
        }
        Err(End::Settled(ash)) => {
            let ids = ash.objects.iter().flat_map(|object| &object.kind.names);
            let objects = ids.map(|&id| run.watch.catalogue.name(id).to_owned());
            Ok(objects.chain(records(&ash).filter(|_| is_conway)).collect())
        }
    }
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
    /// It has taken all the work that it may.
    Spent,
    Stopped(Stop),
}

impl From<Stop> for End {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

struct Trial<'a> {
    watch: Watch,
    max_work: u64,
    control: &'a Control,
}

impl<'a> Trial<'a> {
    fn new(cells: &[Cell], rule: Rule, control: &'a Control) -> Result<Self, Stop> {
        let max_work = MAX_WORK + WORK_PER_CELL * cells.len() as u64;
        Ok(Self { watch: Watch::new(cells, rule, control)?, max_work, control })
    }

    fn advance(&mut self, goal: u64) -> Result<(), End> {
        while self.watch.generation() < goal {
            self.watch.step(goal, self.control)?;
            if self.watch.is_time_to_look()
                && let Some(ash) = self.watch.look(self.control)?
            {
                return Err(End::Settled(ash));
            }
            if self.watch.work() > self.max_work {
                return Err(End::Spent);
            }
        }
        Ok(())
    }

    /// Runs to the start of the pass that holds `generation`, and returns that generation's cells.
    fn cells_at(&mut self, generation: u64) -> Result<Vec<Cell>, End> {
        self.advance(generation - generation % PASS)?;
        Ok(self.watch.plane().cells_at(generation, self.control)?)
    }

    /// The generation at which apgsearch first tries to count a soup that does not settle.
    fn first_attempt(&mut self, tiling: Tiling) -> Result<u64, End> {
        let mut generation = loop {
            match apgsearch::end_of_early_checks(self.watch.populations()) {
                Ok(generation) => break generation + LATE_INTERVAL,
                Err(needed) => self.advance(needed + 1)?,
            }
        };
        let last = generation + LATE_CHECKS * LATE_INTERVAL;
        let mut before = self.cells_at(generation)?;
        while generation < last {
            generation += LATE_INTERVAL;
            let after = self.cells_at(generation)?;
            before = match tiling.checks_to_come(&before, &after) {
                0 => break,
                1 => after,
                checks => {
                    generation += (checks - 1) * LATE_INTERVAL;
                    self.cells_at(generation)?
                }
            };
        }
        Ok(generation + LATE_INTERVAL)
    }

    fn count_growth(&mut self, tiling: Option<Tiling>) -> Result<Vec<String>, End> {
        let mut start = tiling.map_or(Ok(HORIZON), |tiling| self.first_attempt(tiling))?;
        for (attempts_left, (duration, pause)) in (0..ATTEMPTS.len()).rev().zip(ATTEMPTS) {
            let mut plane = Plane::new(&self.watch.catalogue);
            plane.reset(&self.cells_at(start)?, self.control)?;
            plane.mark(duration, self.control)?;
            if let Some(tiling) = tiling {
                let live = plane.cells_at(plane.generation(), self.control)?;
                plane.retain_marks(tiling.remembers(&live));
            }
            if let Some(names) = self.count(&mut plane, duration, attempts_left)? {
                return Ok(names);
            }
            start += duration + pause;
        }
        unreachable!("the last attempt always counts")
    }

    /// The objects and the growth of a plane that has been marked, unless it is better to wait.
    fn count(
        &mut self,
        plane: &mut Plane,
        duration: u64,
        attempts_left: usize,
    ) -> Result<Option<Vec<String>>, Stop> {
        let control = self.control;
        let catalogue = &mut self.watch.catalogue;
        let mut clusters: Vec<_> = plane.clusters(Moment::Last, catalogue).iter_mut().collect();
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
    let mut alone = Trial::new(cells, rule, control)?;
    let end = alone.advance(POPULATIONS_NEEDED as u64);
    let populations = alone.watch.populations();
    Ok(match end {
        Err(End::Stopped(stop)) => return Err(stop),
        Err(End::Settled(_)) => PATHOLOGICAL.into(),
        Ok(()) if let Some(linear) = Linear::of(populations) => linear.name,
        _ => growth::irregular_name(populations, 0).into(),
    })
}
