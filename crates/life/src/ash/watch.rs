//! A run that counts every generation, and looks from time to time whether it has settled.

use gridwright_base::{Control, Stop};
use num_integer::lcm;

use super::catalogue::Catalogue;
use super::cell::{Cell, normalise};
use super::observers::{Counter, PeriodicSum};
use super::orbit::Object;
use super::phases::Phases;
use super::plane::{Moment, Plane};
use super::series::{Patience, whole_period};
use super::tile::PASS;
use crate::Rule;

/// The fewest generations from one search for escaping ships to the next.
const STRETCH: u64 = 32;

const GLIDER: [Cell; 5] =
    [Cell::new(0, 0), Cell::new(1, 1), Cell::new(-1, 2), Cell::new(0, 2), Cell::new(1, 2)];

/// What a pattern has settled into.
#[derive(Debug)]
pub struct Settled {
    pub objects: Vec<Object>,
    /// The generation from which the population is periodic.
    pub lifespan: u64,
    /// The population of that generation.
    pub population: u32,
}

/// It starts from a catalogue of its own, so that its work depends on nothing but the pattern.
pub struct Watch {
    plane: Plane,
    pub catalogue: Catalogue,
    counter: Counter,
    patience: Patience,
    next_look: u64,
}

impl Watch {
    pub fn new(cells: &[Cell], rule: Rule, control: &Control) -> Result<Self, Stop> {
        let catalogue = Catalogue::new(rule);
        let mut plane = Plane::new(&catalogue);
        plane.reset(cells, control)?;
        let (counter, patience) = (Counter::default(), Patience::new(STRETCH as usize));
        Ok(Self { plane, catalogue, counter, patience, next_look: STRETCH })
    }

    pub fn plane(&self) -> &Plane {
        &self.plane
    }

    pub fn generation(&self) -> u64 {
        self.plane.generation()
    }

    /// How many times a tile has been stepped, in the run and in the looks at it.
    pub fn work(&self) -> u64 {
        self.plane.board().shared_work()
    }

    /// Of each generation before the present one.
    pub fn populations(&self) -> &[u32] {
        &self.counter.populations
    }

    /// Runs a little way, and no farther than the pass that reaches `goal`.
    pub fn step(&mut self, goal: u64, control: &Control) -> Result<(), Stop> {
        // Gliders are what most patterns send out, and short runs never pay for knowing them.
        const MEET_GLIDERS: u64 = 1024;
        let (start, work) = (self.generation(), self.work());
        let tiles = self.plane.board().tiles().len() as u64;
        // The search takes time for every tile, however few are awake.
        while self.generation() < goal
            && (self.generation() < start + STRETCH
                || (self.generation() < self.next_look && self.work() < work + tiles))
        {
            let populations = &self.counter.populations;
            if populations.len() + STRETCH as usize > populations.capacity() {
                control.ensure_memory(size_of_val(&**populations) as u64)?;
            }
            self.plane.advance(
                goal.min(self.generation() + STRETCH),
                Some(&mut self.counter),
                control,
            )?;
        }
        if (start..self.generation()).contains(&MEET_GLIDERS) {
            self.meet_gliders(control)?;
        }
        self.plane.release_ships(&self.catalogue, Some(&mut self.counter), control).map(drop)
    }

    fn meet_gliders(&mut self, control: &Control) -> Result<(), Stop> {
        let Some(glider) = self.catalogue.identify(&GLIDER, PASS, control)? else { return Ok(()) };
        for orientation in self.catalogue.orientations().to_vec() {
            for phase in glider.orbit.phases.iter().flat_map(Phases::iter).take(2) {
                let mut cells = orientation.of_all(&phase);
                normalise(&mut cells);
                self.catalogue.identify(&cells, PASS, control)?;
            }
        }
        Ok(())
    }

    /// Whether the run has grown by an eighth since this was last true.
    pub fn is_time_to_look(&mut self) -> bool {
        let is_time = self.generation() >= self.next_look;
        if is_time {
            self.next_look = self.generation() + STRETCH.max(self.generation() / 8);
        }
        is_time
    }

    /// The ash, if the population suggests that there is one and the cells bear it out.
    pub fn look(&mut self, control: &Control) -> Result<Option<Settled>, Stop> {
        if self.plane.board().is_asleep() {
            return self.settle(PASS, control);
        }
        let Some(found) = self.patience.repetition(&self.counter.populations) else {
            return Ok(None);
        };
        // The cells can take longer to repeat than their number does.
        self.settle(lcm(found.period as u64, PASS).max(found.length as u64 / 2), control)
    }

    /// The ash, if all is objects that repeat after some passes within `duration` generations.
    pub fn settle(&mut self, duration: u64, control: &Control) -> Result<Option<Settled>, Stop> {
        let (mut fork, mut objects) = (self.plane.fork(control)?, Vec::new());
        if !fork.settle(
            duration.next_multiple_of(PASS),
            &mut self.catalogue,
            &mut objects,
            control,
        )? {
            return Ok(None);
        }
        Ok(Some(self.account_for(objects)))
    }

    /// The period that the population seems to have had from the first generation on.
    pub fn period_from_start(&self) -> Option<u64> {
        whole_period(self.populations()).map(|period| period as u64)
    }

    /// The ash of a pattern that is known to be back in its place after `period`.
    pub fn settle_oscillator(&mut self, period: u64, control: &Control) -> Result<Settled, Stop> {
        let (generation, mut plane) = (self.generation(), Plane::new(&self.catalogue));
        plane.reset(self.plane.cells_at(generation, control)?, control)?;
        plane.mark(period, control)?;
        let clusters = plane.clusters(Moment::First, &self.catalogue).iter_mut();
        let objects = clusters.map(|cells| self.periodic_object(cells, control));
        let objects = objects.collect::<Result<_, _>>()?;
        Ok(self.account_for(objects))
    }

    /// The ash of a pattern that is known to travel. It is not cut into clusters, since a spark that
    /// it has left behind would be one.
    pub fn settle_ship(&mut self, control: &Control) -> Result<Settled, Stop> {
        let mut cells = self.plane.cells_at(self.generation(), control)?;
        let whole = self.periodic_object(&mut cells, control)?;
        Ok(self.account_for(vec![whole]))
    }

    fn periodic_object(&mut self, cells: &mut [Cell], control: &Control) -> Result<Object, Stop> {
        let place = normalise(cells);
        let kind = self.catalogue.identify_periodic(cells, control)?;
        Ok(Object { kind, place, generation: self.generation() })
    }

    fn account_for(&self, objects: Vec<Object>) -> Settled {
        let mut ash = PeriodicSum::default();
        objects.iter().for_each(|object| ash.add(object));
        let mut counts = self.populations().iter().enumerate();
        let last_other = counts.rfind(|&(generation, &count)| count != ash.at(generation as u64));
        let lifespan = last_other.map_or(0, |(generation, _)| generation as u64 + 1);
        Settled { objects, lifespan, population: ash.at(lifespan) }
    }
}
