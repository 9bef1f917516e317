//! One thread's way through soups.

use gridwright_base::{Control, Stop};

use super::slow;
use super::soup::Soups;
use super::tally::Tally;
use crate::Rule;
use crate::ash::{Catalogue, NameId, Object, PASS, Patience, Plane, Row};

/// Generations from one look at a soup to the next.
const STRETCH: u64 = 64;
/// A population has to repeat for this many looks before the cells are examined.
const LOOKS: usize = 6;
/// A soup that passes either limit starts again on the [slow] way, which gives the same objects.
const MAX_GENERATIONS: u64 = 18_000;
const MAX_WORK: u64 = 1 << 18;

pub struct Searcher<'a> {
    soups: &'a Soups,
    catalogue: Catalogue,
    plane: Plane,
    rows: Vec<Row>,
    populations: Vec<u64>,
    objects: Vec<Object>,
    /// By name, since the last report.
    tallies: Vec<Tally>,
    counted: Vec<NameId>,
    work: u64,
}

impl<'a> Searcher<'a> {
    pub fn new(soups: &'a Soups) -> Self {
        let catalogue = Catalogue::new(soups.rule());
        let plane = Plane::new(&catalogue);
        let (rows, populations, objects, tallies, counted) = Default::default();
        Self { soups, catalogue, plane, rows, populations, objects, tallies, counted, work: 0 }
    }

    /// Counts the objects of a soup: all of them, or on an error none.
    pub fn search(&mut self, soup: u64, control: &Control) -> Result<(), Stop> {
        self.soups.rows(soup, &mut self.rows);
        let is_done = self.settle(control)? && !self.may_be_a_record();
        self.work += self.plane.board().work();
        let mut count = |name: NameId| {
            if name >= self.tallies.len() {
                self.tallies.resize_with(name + 1, Tally::default);
            }
            if self.tallies[name].count == 0 {
                self.counted.push(name);
            }
            self.tallies[name].add(soup);
        };
        if is_done {
            self.objects.iter().flat_map(|object| &object.kind.names).copied().for_each(count);
        } else {
            let cells: Vec<_> = self.rows.iter().flat_map(|row| row.cells()).collect();
            let names = slow::names(self.soups, &cells, control)?;
            names.iter().for_each(|name| count(self.catalogue.id(name)));
        }
        Ok(())
    }

    /// The tiles stepped since the last report, leaving out the slow way.
    pub fn work(&self) -> u64 {
        self.work
    }

    /// What has been counted since the last call.
    pub fn report(&mut self) -> impl Iterator<Item = (&str, Tally)> {
        self.work = 0;
        let (catalogue, tallies) = (&self.catalogue, &mut self.tallies);
        self.counted
            .drain(..)
            .map(|name| (catalogue.name(name), std::mem::take(&mut tallies[name])))
    }

    fn settle(&mut self, control: &Control) -> Result<bool, Stop> {
        let Self { plane, catalogue, objects, populations, .. } = self;
        plane.reset(&self.rows, control)?;
        populations.clear();
        let (mut patience, mut next_look) = (Patience::new(LOOKS), LOOKS);
        while plane.generation() < MAX_GENERATIONS && plane.board().work() < MAX_WORK {
            plane.advance(plane.generation() + STRETCH, &mut (), control)?;
            let duration = if plane.board().is_asleep() {
                PASS
            } else {
                populations.push(plane.release_ships(catalogue, &mut (), control)?);
                if populations.len() < next_look {
                    continue;
                }
                next_look += next_look / 4;
                let Some(found) = patience.repetition(populations) else { continue };
                found.length as u64 / 2 * STRETCH
            };
            if plane.settle(duration, catalogue, objects, control)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn may_be_a_record(&self) -> bool {
        let most = |object: &Object| object.kind.orbit.populations.iter().copied().max();
        self.soups.rule() == Rule::CONWAY
            && slow::may_be_a_record(
                self.plane.generation(),
                self.objects.iter().filter_map(most).sum(),
            )
    }
}
