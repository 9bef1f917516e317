//! Telling a gun, a puffer or a wickstretcher, and its true period.
//!
//! Steady growth of the population only suggests a period. Take away every object that goes on
//! undisturbed for that long, and what is left is the engine. It must have the same cells a period
//! later, and nothing may lie in its way or in that of the ships at the front of its streams.

use gridwright_base::{Control, Stop};
use rustc_hash::FxHashSet;

use super::engine::{Cluster, Engine, is_within};
use super::{Cycle, Growth, commonest_first, count, prime_factors};
use crate::ash::growth::Linear;
use crate::ash::{Catalogue, Cell, Moment, Object, PASS, Plane, Watch, normalise};

/// The cells can take this many times as long to repeat as the growth of their number does.
const MAX_MULTIPLE: u64 = 4;
/// The envelopes to cluster by. A short one keeps a stream's ships apart, and a long one keeps an
/// oscillator's sparks with it.
const ENVELOPES: [u64; 3] = [PASS, 32, 128];
/// The longest period that an object of the output may have.
const MAX_PERIOD: u64 = 480;

#[derive(Debug, Default)]
pub struct GrowthFinder {
    /// A look at the cells is dear, so after one that fails the run has to grow by half.
    next_generation: u64,
}

impl GrowthFinder {
    pub fn look(&mut self, watch: &mut Watch, control: &Control) -> Result<Option<Growth>, Stop> {
        const FEWEST_POPULATIONS: usize = 64;
        let (now, populations) = (watch.generation(), watch.populations());
        let lengths = [4 * populations.len() / 5, populations.len() / 2, populations.len() / 4];
        let mut ends =
            lengths.into_iter().filter(|&n| n >= FEWEST_POPULATIONS && now >= self.next_generation);
        let Some(linear) = ends.find_map(|n| Linear::of(&populations[populations.len() - n..]))
        else {
            return Ok(None);
        };
        let Some(after) = start_of_growth(populations, linear.period) else { return Ok(None) };
        self.next_generation = now + now / 2;

        let cells = watch.plane().cells_at(now, control)?;
        let mut inspector = Inspector {
            cells,
            catalogue: &mut watch.catalogue,
            unstable: FxHashSet::default(),
            control,
        };
        for multiple in 1..=MAX_MULTIPLE {
            let period = multiple * linear.period as u64;
            let Some(mut growth) = inspector.growth(period, Way::MustBeClear)? else { continue };
            // An oscillator nearby lengthens the population's period, and not the engine's.
            let mut failed = None;
            for factor in prime_factors(period) {
                let mut counts = growth.output.iter().map(|(_, count)| count);
                let divides = counts.all(|count| count.is_multiple_of(factor));
                if !divides || failed == Some(factor) {
                    continue;
                }
                let adds_up = |part: &Growth| {
                    let whole = part.output.iter().map(|(name, count)| (name, count * factor));
                    whole.eq(growth.output.iter().map(|(name, count)| (name, *count)))
                };
                let part = inspector.growth(growth.cycle.period / factor, Way::IsKnownClear)?;
                match part.filter(adds_up) {
                    Some(part) => growth = part,
                    None => failed = Some(factor),
                }
            }
            growth.cycle = Cycle { after, apgcode: Some(linear.name), ..growth.cycle };
            return Ok(Some(growth));
        }
        Ok(None)
    }
}

/// The generation from which every `period` adds as many cells as the one before, if the last three
/// periods have.
fn start_of_growth(populations: &[u32], period: usize) -> Option<u64> {
    let gain = |at: usize| populations[at + period].wrapping_sub(populations[at]);
    let end = populations.len() - 2 * period;
    let start = (0..end).rfind(|&at| gain(at) != gain(at + period)).map_or(0, |at| at + 1);
    (start + period <= end).then_some(start as u64)
}

/// What lies ahead of the engine and of its first ships.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Way {
    MustBeClear,
    IsKnownClear,
}

struct Inspector<'a> {
    /// The pattern at what is generation 0 here.
    cells: Vec<Cell>,
    catalogue: &'a mut Catalogue,
    /// The shapes that have not repeated alone.
    unstable: FxHashSet<Vec<Cell>>,
    control: &'a Control,
}

/// A generation's clusters.
#[derive(Default)]
struct Parts {
    /// Those that go on for a period as they would alone.
    free: Vec<Object>,
    /// The others, each by its shape and its place, in order.
    engine: Vec<Cluster>,
}

impl Inspector<'_> {
    /// The growth, but for its start and its name, if the engine repeats after `period`.
    fn growth(&mut self, period: u64, way: Way) -> Result<Option<Growth>, Stop> {
        let mut plane = self.plane(&self.cells)?;
        let mut later = |generation| {
            plane.advance(generation - generation % PASS, None, self.control)?;
            plane.cells_at(generation, self.control)
        };
        let states = [self.cells.clone(), later(period)?, later(2 * period)?];
        for envelope in ENVELOPES {
            let first = self.parts(&states[0], &states[1], period, envelope)?;
            let second = self.parts(&states[1], &states[2], period, envelope)?;
            if let Some(growth) = self.compare([&first, &second], &states, period, way) {
                return Ok(Some(growth));
            }
        }
        Ok(None)
    }

    fn plane(&self, cells: &[Cell]) -> Result<Plane, Stop> {
        let mut plane = Plane::new(self.catalogue);
        plane.reset(cells, self.control).map(|()| plane)
    }

    fn parts(
        &mut self,
        now: &[Cell],
        next: &[Cell],
        period: u64,
        envelope: u64,
    ) -> Result<Parts, Stop> {
        let (mut plane, mut parts) = (self.plane(now)?, Parts::default());
        plane.mark(envelope, self.control)?;
        for cells in plane.clusters(Moment::First, self.catalogue).iter_mut() {
            let place = normalise(cells);
            let kind = match self.unstable.contains(&*cells) {
                true => None,
                false => self.catalogue.identify(cells, MAX_PERIOD, self.control)?,
            };
            if kind.is_none() {
                self.unstable.insert(cells.to_vec());
            }
            match kind.map(|kind| Object { kind, place, generation: 0 }) {
                Some(object) if is_within(object.cells_at(period), next) => parts.free.push(object),
                _ => parts.engine.push((cells.to_vec(), place)),
            }
        }
        parts.engine.sort_unstable();
        Ok(parts)
    }

    fn compare(
        &self,
        [first, second]: [&Parts; 2],
        states: &[Vec<Cell>; 3],
        period: u64,
        way: Way,
    ) -> Option<Growth> {
        let engine = Engine::of(&first.engine, &second.engine, states)?;
        if way == Way::MustBeClear && !engine.has_clear_way(&first.free, states, period) {
            return None;
        }

        let names = |parts: &Parts| {
            let ids = parts.free.iter().flat_map(|object| &object.kind.names);
            count(ids.map(|&id| self.catalogue.name(id)))
        };
        let mut output = names(second);
        for (name, before) in names(first) {
            let added = output.remove(name).unwrap_or(0).checked_sub(before)?;
            output.extend((added > 0).then_some((name, added)));
        }
        let cycle = Cycle { after: 0, period, displacement: engine.shift.into(), apgcode: None };
        let gain = states[1].len().checked_sub(states[0].len())? as u64;
        (engine.stretches || !output.is_empty()).then(|| Growth {
            cycle,
            output: commonest_first(output),
            gain,
        })
    }
}
