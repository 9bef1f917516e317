//! One thread's way through soups.

use std::ops::Range;
use std::{array, mem};

use gridwright_base::{Control, Stop};

use super::ranges::Ranges;
use super::slow;
use super::soup::Soups;
use super::tally::Tally;
use crate::Rule;
use crate::ash::{Catalogue, NameId, Object, PASS, Patience, Plane, Row};

/// The soups that run at once, so that one's gates fill the gaps between another's.
const DISHES: usize = 2;
/// Generations from one look at a soup to the next. They bring a glider to every place in a tile.
const STRETCH: u64 = 68;
/// A population has to repeat for this many looks before the cells are examined.
const LOOKS: usize = 6;
/// A soup that passes either limit starts again on the [slow] way, which gives the same objects.
const MAX_GENERATIONS: u64 = 18_000;
const MAX_WORK: u64 = 1 << 18;
/// A batch ends early once it has stepped this many tiles, so that news comes in slow rules too.
const MAX_BATCH_WORK: u64 = 1 << 19;

pub struct Searcher<'a> {
    soups: &'a Soups,
    catalogue: Catalogue,
    dishes: [Dish; DISHES],
    /// Of the soup that has just settled.
    objects: Vec<Object>,
    counts: Counts,
}

/// What has been counted since the last report.
#[derive(Default)]
struct Counts {
    soups: Ranges,
    by_name: Vec<Tally>,
    names: Vec<NameId>,
}

/// Where one soup after another runs.
struct Dish {
    soup: Option<u64>,
    rows: Vec<Row>,
    plane: Plane,
    populations: Vec<u64>,
    patience: Patience,
    next_look: usize,
}

impl<'a> Searcher<'a> {
    pub fn new(soups: &'a Soups) -> Self {
        let catalogue = Catalogue::new(soups.rule());
        let dishes = array::from_fn(|_| Dish::new(&catalogue));
        Self { soups, catalogue, dishes, objects: Vec::new(), counts: Counts::default() }
    }

    /// Takes soups off the front of `batch` and counts them. After an error some are left out.
    pub fn search(&mut self, batch: &mut Range<u64>, control: &Control) -> Result<(), Stop> {
        let mut work = 0;
        loop {
            for dish in self.dishes.iter_mut().filter(|dish| dish.soup.is_none()) {
                if work < MAX_BATCH_WORK
                    && let Some(soup) = batch.next()
                {
                    dish.fill(self.soups, soup, control)?;
                }
            }
            if self.dishes.iter().all(|dish| dish.soup.is_none()) {
                return Ok(());
            }
            Plane::advance_all(self.dishes.each_mut().map(Dish::next_run), None, control)?;
            for dish in &mut self.dishes {
                let Some(soup) = dish.soup else { continue };
                let has_settled = dish.look(&mut self.catalogue, &mut self.objects, control)?;
                if has_settled && !dish.may_be_a_record(self.soups.rule(), &self.objects) {
                    let names = self.objects.iter().flat_map(|object| &object.kind.names);
                    self.counts.add(soup, names.copied());
                } else if has_settled || dish.is_overdue() {
                    let cells: Vec<_> = dish.rows.iter().flat_map(|row| row.cells()).collect();
                    let names = slow::names(self.soups, &cells, control)?;
                    self.counts.add(soup, names.iter().map(|name| self.catalogue.id(name)));
                } else {
                    continue;
                }
                (dish.soup, work) = (None, work + dish.plane.board().work());
            }
        }
    }

    /// The soups that have been counted since the last call, and their objects.
    pub fn report(&mut self) -> (Ranges, impl Iterator<Item = (&str, Tally)>) {
        let (Counts { soups, by_name, names }, catalogue) = (&mut self.counts, &self.catalogue);
        let tallies =
            names.drain(..).map(|name| (catalogue.name(name), mem::take(&mut by_name[name])));
        (mem::take(soups), tallies)
    }
}

impl Counts {
    fn add(&mut self, soup: u64, names: impl Iterator<Item = NameId>) {
        self.soups.insert(soup..soup + 1);
        names.for_each(|name| {
            if name >= self.by_name.len() {
                self.by_name.resize_with(name + 1, Tally::default);
            }
            if self.by_name[name].count == 0 {
                self.names.push(name);
            }
            self.by_name[name].add(soup);
        });
    }
}

impl Dish {
    fn new(catalogue: &Catalogue) -> Self {
        let (plane, patience) = (Plane::new(catalogue), Patience::new(LOOKS));
        Self {
            soup: None,
            rows: Vec::new(),
            plane,
            populations: Vec::new(),
            patience,
            next_look: 0,
        }
    }

    fn fill(&mut self, soups: &Soups, soup: u64, control: &Control) -> Result<(), Stop> {
        soups.rows(soup, &mut self.rows);
        self.populations.clear();
        (self.soup, self.patience, self.next_look) = (Some(soup), Patience::new(LOOKS), LOOKS);
        // Around a corner of the tiles, a soup keeps within four of them the longest.
        let middle = soups.symmetry().middle();
        self.plane
            .reset(self.rows.iter().map(|&row| Row { start: row.start - middle, ..row }), control)
    }

    /// The plane, and the generation of the next look at it.
    fn next_run(&mut self) -> (&mut Plane, u64) {
        let goal = self.soup.map_or(0, |_| self.plane.generation() + STRETCH);
        (&mut self.plane, goal)
    }

    /// Whether the soup has settled. If so, `objects` are its ash.
    fn look(
        &mut self,
        catalogue: &mut Catalogue,
        objects: &mut Vec<Object>,
        control: &Control,
    ) -> Result<bool, Stop> {
        if self.plane.board().is_asleep() {
            return self.plane.settle(PASS, catalogue, objects, control);
        }
        self.populations.push(self.plane.release_ships(catalogue, None, control)?);
        if self.populations.len() < self.next_look {
            return Ok(false);
        }
        self.next_look += self.next_look / 4;
        let Some(found) = self.patience.repetition(&self.populations) else { return Ok(false) };
        self.plane.settle(found.length as u64 / 2 * STRETCH, catalogue, objects, control)
    }

    fn is_overdue(&self) -> bool {
        self.plane.generation() >= MAX_GENERATIONS || self.plane.board().work() >= MAX_WORK
    }

    fn may_be_a_record(&self, rule: Rule, objects: &[Object]) -> bool {
        let most = |object: &Object| object.kind.orbit.populations.iter().copied().max();
        rule == Rule::CONWAY
            && slow::may_be_a_record(self.plane.generation(), objects.iter().filter_map(most).sum())
    }
}
